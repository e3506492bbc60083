/* What content must satisfy, whether it comes from a descriptor or from a save. */
#include "ai/content.h"

#include "core/error.h"
#include "core/maths.h"

#define MAX_SECONDS 1e9
#define MAX_TIER 255
#define LEAST_SPAN 1e-9f /* Between two inputs that a curve divides by. */

static lw_status check_number(const char *name, double value, lw_error *error)
{
    return lwi_check_range(name, value, -LWI_AI_MAX_NUMBER, LWI_AI_MAX_NUMBER, error);
}

lw_status lwi_ai_check_input(const lwi_ai_input *input, lw_error *error)
{
    LWI_TRY(lwi_check_range("type", input->type, 0, LW_AI_INPUT_LINK, error));
    LWI_TRY(check_number("initial", input->initial, error));
    LWI_TRY(check_number("spread", input->spread, error));
    LWI_TRY(check_number("drift", input->drift, error));
    LWI_TRY(check_number("least", input->least, error));
    LWI_TRY(lwi_check_range("most", input->most, input->least, LWI_AI_MAX_NUMBER, error));
    const char *type = lwi_ai_input_types[input->type];
    if (input->type != LW_AI_INPUT_SOUL && (input->spread != 0 || input->drift != 0))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a %s input has no spread or drift", type);
    if (input->type >= LW_AI_INPUT_GOOD && input->initial != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a %s input has no initial value", type);
    return LW_OK;
}

lw_status lwi_ai_check_kind(const lwi_ai_kind *kind, lw_error *error)
{
    LWI_TRY(lwi_check_range("choices", kind->choices, 1, LW_AI_MAX_CHOICES, error));
    return lwi_check_range("cutoff", kind->cutoff, 0, 1, error);
}

lw_status lwi_ai_check_type(const lwi_ai_content *content, uint32_t input, uint32_t type,
                            lw_error *error)
{
    if (input >= content->inputs.count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "this needs an input of type \"%s\"",
                        lwi_ai_input_types[type]);
    const lwi_ai_input *found = lwi_ai_input_at(content, input);
    if (input < LWI_AI_BUILT_IN_INPUTS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "input \"%s\" is built in, and only considered",
                        found->name.text);
    if (found->type != type)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "input \"%s\" has type \"%s\", not \"%s\"",
                        found->name.text, lwi_ai_input_types[found->type],
                        lwi_ai_input_types[type]);
    return LW_OK;
}

static lw_status check_optional(const lwi_ai_content *content, uint32_t input, uint32_t type,
                                lw_error *error)
{
    return input == LWI_NO_INDEX ? LW_OK : lwi_ai_check_type(content, input, type, error);
}

static bool is_absent_or_in(uint32_t index, const lwi_ai_table *table)
{
    return index == LWI_NO_INDEX || index < table->count;
}

lw_status lwi_ai_check_desire(const lwi_ai_content *content, const lwi_ai_desire *desire,
                              lw_error *error)
{
    LWI_TRY(lwi_check_range("combine", desire->combine, 0, LW_AI_COMBINE_GREATEST, error));
    LWI_TRY(lwi_check_range("tier", desire->tier, 0, MAX_TIER, error));
    LWI_TRY(lwi_check_range("repeat", desire->repeat, 0, 1, error));
    LWI_TRY(lwi_check_range("weight", desire->weight, 0, LWI_AI_MAX_SCORE, error));
    LWI_TRY(lwi_check_range("threshold", desire->threshold, 0, LWI_AI_MAX_SCORE, error));
    LWI_TRY(lwi_check_range("momentum", desire->momentum, 0, 1000, error));
    LWI_TRY(lwi_check_range("cooldown", desire->cooldown, 0, MAX_SECONDS, error));
    LWI_TRY(lwi_check_range("retry", desire->retry, 0, MAX_SECONDS, error));
    if (!is_absent_or_in(desire->targets, &content->kinds) ||
        !is_absent_or_in(desire->callback, &content->words))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a desire names what does not exist");
    if (lwi_ai_check_type(content, desire->among, LW_AI_INPUT_LINK, NULL) == LW_OK)
        return LW_OK;
    return check_optional(content, desire->among, LW_AI_INPUT_PAIR, error);
}

static lw_status check_points(const lwi_ai_curve *curve, lw_error *error)
{
    bool wanted = curve->type == LW_AI_CURVE_POINTS;
    if (!wanted && curve->point_count > 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a %s curve has no points",
                        lwi_ai_curve_types[curve->type]);
    LWI_TRY(lwi_check_range("the count of points", curve->point_count, wanted ? 2 : 0,
                            LW_AI_MAX_POINTS, error));
    for (uint32_t i = 0; i < curve->point_count; i++) {
        LWI_TRY(check_number("a point's input", curve->points[i][0], error));
        LWI_TRY(lwi_check_range("a point's response", curve->points[i][1], 0, 1, error));
        if (i > 0 && curve->points[i][0] - curve->points[i - 1][0] < LEAST_SPAN)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "points must rise, but %g follows %g",
                            curve->points[i][0], curve->points[i - 1][0]);
    }
    return LW_OK;
}

/* It errs upward, so that a curve reaches its end. */
float lwi_ai_scale_of(const lwi_ai_curve *curve)
{
    float span = curve->to - curve->from;
    if (!(fabsf(span) >= LEAST_SPAN))
        return 0;
    float scale = 1 / span;
    return span * scale < 1 ? scale * (1 + 0x1p-23f) : scale;
}

static lw_status check_curve(const lwi_ai_curve *curve, lw_error *error)
{
    LWI_TRY(lwi_check_range("curve", curve->type, 0, LW_AI_CURVE_WINDOW, error));
    bool window = curve->type == LW_AI_CURVE_WINDOW;
    double least = window ? 0 : -LWI_AI_MAX_NUMBER;
    double most = window ? LWI_AI_DAY_HOURS : LWI_AI_MAX_NUMBER;
    LWI_TRY(lwi_check_range("from", curve->from, least, most, error));
    LWI_TRY(lwi_check_range("to", curve->to, least, most, error));
    if (curve->type <= LW_AI_CURVE_BELL && fabsf(curve->to - curve->from) < LEAST_SPAN)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "from and to are both %g; they must differ",
                        curve->from);
    LWI_TRY(lwi_check_range("exponent", curve->exponent, 1.0 / 64, 64, error));
    LWI_TRY(lwi_check_range("steepness", curve->steepness, -1000, 1000, error));
    LWI_TRY(lwi_check_range("middle", curve->middle, 0, 1, error));
    LWI_TRY(lwi_check_range("width", curve->width, 0.0001f, LWI_AI_DAY_HOURS, error));
    LWI_TRY(lwi_check_range("low", curve->low, 0, 1, error));
    LWI_TRY(lwi_check_range("high", curve->high, 0, 1, error));
    LWI_TRY(lwi_check_range("scale", curve->scale, lwi_ai_scale_of(curve), lwi_ai_scale_of(curve),
                            error));
    return check_points(curve, error);
}

static lw_status refuse_without_target(const lwi_ai_desire *desire, const char *what,
                                       lw_error *error)
{
    return lwi_fail(error, LW_ERROR_ARGUMENT,
                    "\"%s\" needs a target, but desire \"%s\" has no targets, among or callback",
                    what, desire->name.text);
}

lw_status lwi_ai_check_consideration(const lwi_ai_content *content, const lwi_ai_desire *desire,
                                     uint32_t index, lw_error *error)
{
    const lwi_ai_consideration *c = &desire->considerations[index];
    LWI_TRY(lwi_check_range("input", c->input, 0, content->inputs.count - 1, error));
    LWI_TRY(lwi_check_range("of_target", c->of_target, 0, 1, error));
    LWI_TRY(check_optional(content, c->offset, LW_AI_INPUT_SOUL, error));
    if (lwi_ai_needs_target(content, c) && !lwi_ai_is_aimed(desire))
        return refuse_without_target(desire, lwi_ai_input_at(content, c->input)->name.text, error);
    return check_curve(&c->curve, error);
}

/* Whether the actions up to `last` reserve more goods than a soul can hold claims on. */
static bool reserves_too_many(const lwi_ai_desire *desire, uint32_t last)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i <= last; i++)
        count += desire->actions[i].type == LW_AI_ACTION_RESERVE;
    return count > LW_AI_MAX_RESERVATIONS;
}

static lw_status check_goods(const lwi_ai_content *content, const lwi_ai_action *action,
                             lw_error *error)
{
    LWI_TRY(lwi_ai_check_type(content, action->input, LW_AI_INPUT_GOOD, error));
    LWI_TRY(lwi_check_range("amount", action->amount, 1, LW_AI_MAX_AMOUNT, error));
    if (action->amount != floor(action->amount))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "amount is %g; goods are whole", action->amount);
    if (action->type != LW_AI_ACTION_BUY)
        return LW_OK;
    if (action->money == action->input)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a good cannot be bought with itself");
    LWI_TRY(lwi_ai_check_type(content, action->money, LW_AI_INPUT_GOOD, error));
    return lwi_ai_check_type(content, action->price, LW_AI_INPUT_SOUL, error);
}

lw_status lwi_ai_check_action(const lwi_ai_content *content, const lwi_ai_desire *desire,
                              uint32_t index, lw_error *error)
{
    const lwi_ai_action *action = &desire->actions[index];
    uint32_t type = action->type;
    LWI_TRY(lwi_check_range("type", type, 0, LW_AI_ACTION_USE, error));
    LWI_TRY(lwi_check_range("flags", action->flags, 0, 2 * LW_AI_OR_WALK - 1, error));
    LWI_TRY(lwi_check_range("name", action->word, 0, content->words.count - 1.0, error));
    LWI_TRY(lwi_check_range("seconds", action->seconds, 0, MAX_SECONDS, error));
    LWI_TRY(check_number("amount", action->amount, error));
    LWI_TRY(check_optional(content, action->link, LW_AI_INPUT_LINK, error));
    LWI_TRY(check_optional(content, action->vehicle, LW_AI_INPUT_LINK, error));
    if (type != LW_AI_ACTION_WAIT && action->seconds != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "only a wait has seconds");
    if (type == LW_AI_ACTION_RESERVE && action->link != LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "only a target's goods can be reserved");
    if (reserves_too_many(desire, index))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a desire may reserve at most %d times",
                        LW_AI_MAX_RESERVATIONS);
    bool has_party =
        type == LW_AI_ACTION_GO || (type >= LW_AI_ACTION_RESERVE && type <= LW_AI_ACTION_BUY);
    if (has_party && action->link == LWI_NO_INDEX && !lwi_ai_is_aimed(desire))
        return refuse_without_target(desire, lwi_ai_action_types[type], error);
    if (type == LW_AI_ACTION_CHANGE)
        return lwi_ai_check_type(content, action->input, LW_AI_INPUT_SOUL, error);
    return type >= LW_AI_ACTION_RESERVE ? check_goods(content, action, error) : LW_OK;
}
