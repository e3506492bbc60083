/* Checking rules and entering them in the book. */
#include "core/desc.h"
#include "settlement/automaton/internal.h"

static const lw_automaton_rule_desc defaults = {.size = sizeof defaults, .chance = 1};

static lw_status check_bounds(const lw_automaton_condition *condition, lw_error *error)
{
    double low = condition->low, high = condition->high;
    if (condition->use != LW_AUTOMATON_RAMP) {
        if (!(low <= high))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "nothing lies from %g to %g", low, high);
        return LW_OK;
    }
    LWI_TRY(lwi_book_check_number("a ramp's start", low, error));
    LWI_TRY(lwi_book_check_number("a ramp's end", high, error));
    if (lwi_book_number(low) == lwi_book_number(high))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a ramp starts and ends at %g", low);
    return LW_OK;
}

static lw_status check_condition(const lw_automaton_condition *condition, lw_error *error)
{
    LWI_TRY(lwi_check_range("measure", condition->measure, 0, LW_AUTOMATON_AGE, error));
    LWI_TRY(lwi_check_range("use", condition->use, 0, LW_AUTOMATON_TIMES, error));
    if (condition->measure == LW_AUTOMATON_COUNT) {
        LWI_TRY(lwi_check_range("radius", condition->radius, 1, LW_AUTOMATON_MAX_RADIUS, error));
        LWI_TRY(lwi_check_range("shape", condition->shape, 0, LW_AUTOMATON_DIAMOND, error));
    } else if (condition->use == LW_AUTOMATON_TIMES) {
        return lwi_fail(error, LW_ERROR_ARGUMENT, "only a count multiplies a chance; use a ramp");
    }
    if (condition->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved_pointer must be NULL");
    return check_bounds(condition, error);
}

/* The shelf that a layer's or a global's name is on. */
static bool has_source(uint32_t measure, lwi_shelf_kind *kind)
{
    *kind = measure == LW_AUTOMATON_LAYER ? LWI_SHELF_LAYERS : LWI_SHELF_GLOBALS;
    return measure == LW_AUTOMATON_LAYER || measure == LW_AUTOMATON_GLOBAL;
}

lw_status lwi_book_make_condition(const lwi_book *book, const lw_automaton_condition *given,
                                  lwi_book_condition *made, lw_error *error)
{
    LWI_TRY(check_condition(given, error));
    bool counts = given->measure == LW_AUTOMATON_COUNT;
    *made = (lwi_book_condition){.measure = (uint8_t)given->measure,
                                 .use = (uint8_t)given->use,
                                 .radius = (uint8_t)(counts ? given->radius : 0),
                                 .shape = (uint8_t)(counts ? given->shape : 0),
                                 .low = lwi_book_number(given->low),
                                 .high = lwi_book_number(given->high)};
    lwi_shelf_kind kind;
    if (has_source(given->measure, &kind))
        return lwi_book_find(book, kind, given->name, &made->source, error);
    return LW_OK;
}

lw_status lwi_book_check_rule(const lwi_book *book, const lwi_book_rule *rule, lw_error *error)
{
    LWI_TRY(lwi_check_range("chance", rule->chance, 0, 1, error));
    LWI_TRY(lwi_book_check_number("priority", rule->priority, error));
    if (rule->to >= lwi_book_count(book, LWI_SHELF_STATES))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no state %u", rule->to);
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        const lwi_book_condition *kept = &rule->conditions[i];
        lw_automaton_condition condition = {.measure = kept->measure,
                                            .use = kept->use,
                                            .radius = kept->radius,
                                            .shape = kept->shape,
                                            .low = kept->low,
                                            .high = kept->high};
        LWI_TRY(check_condition(&condition, error));
        lwi_shelf_kind kind;
        if (has_source(kept->measure, &kind) && kept->source >= lwi_book_count(book, kind))
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "a rule reads what does not exist");
    }
    return LW_OK;
}

lw_status lwi_book_add_rule(lwi_book *book, const char *name, lwi_book_rule *rule, uint32_t *index,
                            lw_error *error)
{
    LWI_TRY(lwi_book_check_rule(book, rule, error));
    uint32_t entered;
    LWI_TRY(lwi_book_enter(book, LWI_SHELF_RULES, lwi_word_of(name), &entered, error));
    lwi_book_rule *kept = lwi_book_item(book, LWI_SHELF_RULES, entered);
    memcpy(rule->name, kept->name, sizeof rule->name);
    rule->chance = lwi_book_number(rule->chance);
    rule->priority = lwi_book_number(rule->priority);
    *kept = *rule;
    if (index)
        *index = entered;
    return LW_OK;
}

static lw_status make_conditions(const lwi_book *book, const lw_automaton_rule_desc *desc,
                                 lwi_book_rule *rule, lw_error *error)
{
    LWI_TRY(lwi_check_range("condition_count", desc->condition_count, 0,
                            LW_AUTOMATON_MAX_CONDITIONS, error));
    rule->condition_count = desc->condition_count;
    for (uint32_t i = 0; i < desc->condition_count; i++) {
        LWI_REQUIRE(desc->conditions, error);
        const lw_automaton_condition *condition = &desc->conditions[i];
        LWI_TRY(lwi_book_make_condition(book, condition, &rule->conditions[i], error));
        if (condition->measure == LW_AUTOMATON_COUNT) {
            LWI_REQUIRE(condition->name, error);
            LWI_TRY(lwi_book_parse_set(book, condition->name, &rule->conditions[i].set, error));
        }
    }
    return LW_OK;
}

void lw_automaton_rule_desc_init(lw_automaton_rule_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_automaton_define_rule(lw_automaton *automaton, const lw_automaton_rule_desc *desc,
                                   uint32_t *index, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    lw_automaton_rule_desc rule = defaults;
    LWI_TRY(lwi_desc_read(&rule, sizeof rule, desc, "lw_automaton_rule_desc", error));
    LWI_REQUIRE(rule.name, error);
    LWI_REQUIRE(rule.from, error);
    LWI_REQUIRE(rule.to, error);
    lwi_book *book = &automaton->book;
    lwi_book_rule made = {.chance = rule.chance, .priority = rule.priority};
    LWI_TRY(lwi_book_parse_set(book, rule.from, &made.from, error));
    LWI_TRY(lwi_book_find(book, LWI_SHELF_STATES, rule.to, &made.to, error));
    LWI_TRY(make_conditions(book, &rule, &made, error));
    LWI_TRY(lwi_book_add_rule(book, rule.name, &made, index, error));
    automaton->plan.current = false;
    return LW_OK;
}

lw_status lw_automaton_find_rule(const lw_automaton *automaton, const char *name, uint32_t *index,
                                 lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(index, error);
    return lwi_book_find(&automaton->book, LWI_SHELF_RULES, name, index, error);
}

lw_status lw_automaton_get_rule(const lw_automaton *automaton, uint32_t index,
                                lw_automaton_rule *info, size_t size)
{
    LWI_REQUIRE(automaton, NULL);
    if (index >= lwi_book_count(&automaton->book, LWI_SHELF_RULES))
        return LW_ERROR_NOT_FOUND;
    const lwi_book_rule *rule = lwi_book_item(&automaton->book, LWI_SHELF_RULES, index);
    lw_automaton_rule made = {.chance = rule->chance,
                              .priority = rule->priority,
                              .to = rule->to,
                              .condition_count = rule->condition_count,
                              .name = rule->name};
    return lwi_record_write(info, size, &made, sizeof made);
}
