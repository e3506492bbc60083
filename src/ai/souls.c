/* Adding souls, and reading their records. */
#include "ai/acting.h"

#define WALKING_SPEED 1.4 /* Metres a second. */

static const lw_ai_soul_desc default_soul = {.speed = WALKING_SPEED};

lw_status lwi_ai_check_souls(const lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    if (count > 0)
        LWI_REQUIRE(souls, error);
    for (size_t i = 0; i < count; i++) {
        if (lwi_ids_find(&ai->ids, souls[i]) == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "id %llu, at %zu, is no living soul's",
                            (unsigned long long)souls[i], i);
    }
    return LW_OK;
}

lw_status lwi_ai_check_body(const double position[3], double speed, lw_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("a position", position[axis], -LW_ROADS_MAX_COORDINATE,
                                LW_ROADS_MAX_COORDINATE, error));
    return speed == 0 ? LW_OK : lwi_check_range("speed", speed, 0.01, 1000, error);
}

void lwi_ai_enlist(lw_ai *ai, uint32_t soul)
{
    uint32_t kind = ai->souls.at[soul].kind;
    if (kind == LWI_NO_INDEX)
        return;
    lwi_ai_members *members = &ai->members.at[kind];
    ai->ties.at[soul].member = members->count;
    members->souls.at[members->count++] = soul;
}

static lw_status read_soul(const lw_ai *ai, const lw_ai_soul_desc *descs, size_t i,
                           lwi_ai_soul *soul, uint64_t *key, lw_error *error)
{
    lw_ai_soul_desc d = default_soul;
    LWI_TRY(lwi_desc_read(&d, sizeof d, (const char *)descs + i * descs->size, "lw_ai_soul_desc",
                          error));
    LWI_TRY(lwi_ai_check_body(d.position, d.speed, error));
    *key = d.key;
    *soul = (lwi_ai_soul){.building = d.building, .speed = d.speed, .kind = LWI_NO_INDEX};
    memcpy(soul->position, d.position, sizeof d.position);
    if (d.building && !lwi_ai_find_door(ai, d.building, soul->position) && lwi_ai_travels(ai, soul))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the traffic has no building %llu for soul %zu",
                        (unsigned long long)d.building, i);
    if (!d.kind)
        return LW_OK;
    return lwi_ai_find(&ai->content.kinds, sizeof(lwi_ai_kind), "kind", d.kind, &soul->kind, error);
}

static lw_status reserve_souls(lw_ai *ai, const lw_ai_soul_desc *descs, size_t count,
                               lw_error *error)
{
    uint32_t joining[LW_AI_MAX_KINDS] = {0};
    if (count > LW_AI_MAX_SOULS - ai->ids.living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%zu more souls would pass the limit of %d",
                        count, LW_AI_MAX_SOULS);
    for (size_t i = 0; i < count; i++) {
        lwi_ai_soul soul;
        uint64_t key;
        LWI_TRY(read_soul(ai, descs, i, &soul, &key, error));
        if (soul.kind != LWI_NO_INDEX)
            joining[soul.kind]++;
    }
    bool fits = lwi_ids_reserve(ai->context, &ai->ids, count) &&
                lwi_ai_make_room(ai, lwi_ids_room(&ai->ids, count));
    for (uint32_t kind = 0; fits && kind < ai->content.kinds.count; kind++) {
        lwi_ai_members *members = &ai->members.at[kind];
        fits = LWI_AI_FIT(ai, members->souls, members->count + joining[kind]);
    }
    return fits ? LW_OK : lwi_fail_memory(error);
}

static uint64_t add_soul(lw_ai *ai, const lwi_ai_soul *made, uint64_t key)
{
    const lwi_ai_content *content = &ai->content;
    uint32_t soul = lwi_ids_take(&ai->ids, key);
    ai->souls.at[soul] = *made;
    lwi_ai_set_building(ai, soul, made->building);
    lwi_ai_enlist(ai, soul);
    for (uint32_t i = LWI_AI_BUILT_IN_INPUTS; i < content->inputs.count; i++) {
        if (lwi_ai_input_at(content, i)->type == LW_AI_INPUT_SOUL)
            ai->stores.at[i].numbers.at[soul] = lwi_ai_initial(ai, i, soul);
    }
    for (uint32_t i = 0; i < content->desires.count; i++)
        lwi_ai_put_in(ai->holders.at[i].has.at, soul,
                      lwi_ai_kind_has(lwi_ai_desire_at(content, i), made->kind));
    return lwi_ai_id(ai, soul);
}

static lw_ai_soul describe(const lw_ai *ai, uint32_t soul)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    const lwi_ai_desire *desire = lwi_ai_followed(ai, soul);
    const lwi_ai_action *action = lwi_ai_running(ai, soul);
    lw_ai_soul record = {
        .id = lwi_ai_id(ai, soul),
        .key = ai->ids.slots[soul].key,
        .building = s->building,
        .target = s->target,
        .destination = s->destination,
        .traveller = s->traveller,
        .action_type = action ? action->type : 0,
        .ticket = s->phase == LWI_AI_HOSTED ? s->ticket : 0,
        .kind = s->kind != LWI_NO_INDEX ? lwi_ai_kind_at(&ai->content, s->kind)->name.text : NULL,
        .desire = desire ? desire->name.text : NULL,
        .action = action ? lwi_ai_word_at(&ai->content, action->word) : NULL};
    lwi_ai_position(ai, soul, record.position);
    return record;
}

void lw_ai_soul_desc_init(lw_ai_soul_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_soul, sizeof default_soul);
}

lw_status lw_ai_add_souls(lw_ai *ai, const lw_ai_soul_desc *souls, size_t count, uint64_t *ids,
                          lw_error *error)
{
    LWI_REQUIRE(ai, error);
    if (count > 0)
        LWI_REQUIRE(souls, error);
    LWI_TRY(reserve_souls(ai, souls, count, error));
    for (size_t i = 0; i < count; i++) {
        lwi_ai_soul soul;
        uint64_t key;
        LWI_TRY(read_soul(ai, souls, i, &soul, &key, error)); /* It passed once already. */
        uint64_t id = add_soul(ai, &soul, key);
        if (ids)
            ids[i] = id;
    }
    return LW_OK;
}

lw_status lw_ai_get_soul(const lw_ai *ai, uint64_t id, lw_ai_soul *soul, size_t size)
{
    LWI_TRY(lwi_ai_check_souls(ai, &id, 1, NULL));
    lw_ai_soul record = describe(ai, (uint32_t)id);
    return lwi_record_write(soul, size, &record, sizeof record);
}

lw_status lw_ai_list_souls(const lw_ai *ai, lw_ai_soul *souls, size_t size, size_t capacity,
                           size_t *count)
{
    LWI_REQUIRE(ai, NULL);
    LWI_TRY(lwi_list_open(souls, size, capacity, count, ai->ids.living));
    for (uint32_t soul = 0, listed = 0; souls && soul < ai->ids.used; soul++) {
        if (!lwi_ids_lives(&ai->ids, soul))
            continue;
        lw_ai_soul record = describe(ai, soul);
        lwi_record_write((char *)souls + size * listed++, size, &record, sizeof record);
    }
    return LW_OK;
}
