/* Turning a desire's descriptors into the record that is kept. */
#include "ai/content.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"

static const lw_ai_consideration_desc default_consideration = {
    .to = 1, .exponent = 2, .steepness = 10, .middle = 0.5, .width = 0.25, .high = 1};
static const lw_ai_action_desc default_action = {.amount = 1, .price = "price", .money = "money"};
static const lw_ai_desire_desc default_desire = {.weight = 1, .momentum = 0.25};

static lw_status find_optional(const lwi_ai_content *draft, const char *name, uint32_t *index,
                               lw_error *error)
{
    *index = LWI_NO_INDEX;
    return name ? lwi_ai_find_input(draft, name, index, error) : LW_OK;
}

static lw_status put_word(lwi_ai_content *draft, const char *what, const char *text,
                          uint32_t *index, lw_error *error)
{
    lwi_ai_name word;
    LWI_TRY(lwi_ai_make_name(what, text, &word, error));
    return lwi_ai_put(draft->context, &draft->words, &word, sizeof word, LWI_AI_MAX_WORDS, index,
                      error);
}

lw_status lwi_ai_begin_desire(lwi_ai_content *draft, const lw_ai_desire_desc *desc,
                              lwi_ai_desire *desire, lw_error *error)
{
    *desire = (lwi_ai_desire){.cooldown = desc->cooldown,
                              .retry = desc->retry,
                              .weight = lwi_tidy(desc->weight),
                              .threshold = lwi_tidy(desc->threshold),
                              .momentum = lwi_tidy(desc->momentum),
                              .combine = desc->combine,
                              .tier = desc->tier,
                              .repeat = desc->repeat,
                              .targets = LWI_NO_INDEX,
                              .callback = LWI_NO_INDEX,
                              .fresh = 1};
    LWI_TRY(lwi_ai_make_name("the desire's name", desc->name, &desire->name, error));
    if (desc->targets)
        LWI_TRY(lwi_ai_find(&draft->kinds, sizeof(lwi_ai_kind), "kind", desc->targets,
                            &desire->targets, error));
    LWI_TRY(find_optional(draft, desc->among, &desire->among, error));
    if (desc->callback)
        LWI_TRY(put_word(draft, "the callback's name", desc->callback, &desire->callback, error));
    return lwi_ai_check_desire(draft, desire, error);
}

lw_status lwi_ai_draft_owner(const lwi_ai_content *draft, const char *kind, lwi_ai_desire *desire,
                             lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_ai_find(&draft->kinds, sizeof(lwi_ai_kind), "kind", kind, &index, error));
    desire->kinds[index / 64] |= (uint64_t)1 << index % 64;
    return LW_OK;
}

static lw_status copy_points(const lw_ai_consideration_desc *desc, lwi_ai_curve *curve,
                             lw_error *error)
{
    LWI_TRY(lwi_check_range("point_count", desc->point_count, 0, LW_AI_MAX_POINTS, error));
    if (desc->point_count > 0)
        LWI_REQUIRE(desc->points, error);
    curve->point_count = desc->point_count;
    for (uint32_t i = 0; i < 2 * desc->point_count; i++)
        curve->points[i / 2][i % 2] = lwi_tidy(desc->points[i]);
    return LW_OK;
}

lw_status lwi_ai_draft_consideration(const lwi_ai_content *draft, const void *desc,
                                     lwi_ai_desire *desire, lw_error *error)
{
    lw_ai_consideration_desc d = default_consideration;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_consideration_desc", error));
    LWI_TRY(lwi_check_range("the count of considerations", desire->consideration_count + 1, 0,
                            LW_AI_MAX_CONSIDERATIONS, error));
    lwi_ai_consideration *made = &desire->considerations[desire->consideration_count];
    made->of_target = d.of_target;
    made->curve = (lwi_ai_curve){.type = d.curve,
                                 .from = lwi_tidy(d.from),
                                 .to = lwi_tidy(d.to),
                                 .exponent = lwi_tidy(d.exponent),
                                 .steepness = lwi_tidy(d.steepness),
                                 .middle = lwi_tidy(d.middle),
                                 .width = lwi_tidy(d.width),
                                 .low = lwi_tidy(d.low),
                                 .high = lwi_tidy(d.high)};
    made->curve.scale = lwi_ai_scale_of(&made->curve);
    LWI_TRY(copy_points(&d, &made->curve, error));
    LWI_TRY(lwi_ai_find_input(draft, d.input, &made->input, error));
    LWI_TRY(find_optional(draft, d.offset, &made->offset, error));
    return lwi_ai_check_consideration(draft, desire, desire->consideration_count++, error);
}

lw_status lwi_ai_draft_action(lwi_ai_content *draft, const void *desc, lwi_ai_desire *desire,
                              lw_error *error)
{
    lw_ai_action_desc d = default_action;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_action_desc", error));
    LWI_TRY(lwi_check_range("the count of actions", desire->action_count + 1, 0, LW_AI_MAX_ACTIONS,
                            error));
    LWI_TRY(lwi_check_range("type", d.type, 0, LW_AI_ACTION_USE, error));
    lwi_ai_action *made = &desire->actions[desire->action_count];
    *made =
        (lwi_ai_action){.seconds = d.seconds, .amount = d.amount, .type = d.type, .flags = d.flags};
    bool buys = d.type == LW_AI_ACTION_BUY;
    LWI_TRY(put_word(draft, "the action's name", d.name ? d.name : lwi_ai_action_types[d.type],
                     &made->word, error));
    LWI_TRY(find_optional(draft, d.input, &made->input, error));
    LWI_TRY(find_optional(draft, d.link, &made->link, error));
    LWI_TRY(find_optional(draft, d.vehicle, &made->vehicle, error));
    LWI_TRY(find_optional(draft, buys ? d.price : NULL, &made->price, error));
    LWI_TRY(find_optional(draft, buys ? d.money : NULL, &made->money, error));
    return lwi_ai_check_action(draft, desire, desire->action_count++, error);
}

lw_status lwi_ai_end_desire(lwi_ai_content *draft, const lwi_ai_desire *desire, lw_error *error)
{
    return lwi_ai_put(draft->context, &draft->desires, desire, sizeof *desire, LW_AI_MAX_DESIRES,
                      NULL, error);
}

lw_status lwi_ai_draft_desire(lwi_ai_content *draft, const void *desc, lw_error *error)
{
    lw_ai_desire_desc d = default_desire;
    lwi_ai_desire desire;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_desire_desc", error));
    LWI_TRY(lwi_ai_begin_desire(draft, &d, &desire, error));
    for (size_t i = 0; i < d.kind_count; i++) {
        LWI_REQUIRE(d.kinds, error);
        LWI_TRY(lwi_ai_draft_owner(draft, d.kinds[i], &desire, error));
    }
    for (size_t i = 0; i < d.consideration_count; i++) {
        LWI_REQUIRE(d.considerations, error);
        const char *item = (const char *)d.considerations + i * d.considerations->size;
        LWI_TRY(lwi_ai_draft_consideration(draft, item, &desire, error));
    }
    for (size_t i = 0; i < d.action_count; i++) {
        LWI_REQUIRE(d.actions, error);
        const char *item = (const char *)d.actions + i * d.actions->size;
        LWI_TRY(lwi_ai_draft_action(draft, item, &desire, error));
    }
    return lwi_ai_end_desire(draft, &desire, error);
}

void lw_ai_consideration_desc_init(lw_ai_consideration_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_consideration, sizeof default_consideration);
}

void lw_ai_action_desc_init(lw_ai_action_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_action, sizeof default_action);
}

void lw_ai_desire_desc_init(lw_ai_desire_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desire, sizeof default_desire);
}
