/* A population's life, and the room in its columns. */
#include "ai/population.h"
#include "traffic/map.h"

#define HOUR 3600000000

static const lw_ai_desc default_desc = {
    .period = 8, .tick = 250000, .day_length = 24 * HOUR, .history = 4};

bool lwi_ai_fit(lw_context *context, void *array, size_t *capacity, size_t needed, size_t size)
{
    size_t before = *capacity;
    if (needed <= before)
        return true;
    if (!lwi_grow(context, array, capacity, needed, size))
        return false;
    char *items;
    memcpy(&items, array, sizeof items);
    memset(items + before * size, 0, (*capacity - before) * size);
    return true;
}

static bool fit_store(lw_ai *ai, lwi_ai_store *store, uint32_t type, size_t room)
{
    if (type == LW_AI_INPUT_GOOD)
        return LWI_AI_FIT(ai, store->held, room) && LWI_AI_FIT(ai, store->reserved, room);
    if (type == LW_AI_INPUT_LINK)
        return LWI_AI_FIT(ai, store->links, room);
    return type != LW_AI_INPUT_SOUL || LWI_AI_FIT(ai, store->numbers, room);
}

static bool fit_holders(lw_ai *ai, lwi_ai_holders *holders, const lwi_ai_desire *desire,
                        size_t blocks)
{
    bool cools = desire->cooldown > 0 || desire->retry > 0 || holders->ready.at;
    return LWI_AI_FIT(ai, holders->has, blocks) && LWI_AI_FIT(ai, holders->cooling, blocks) &&
           (!cools || LWI_AI_FIT(ai, holders->ready, blocks * LWI_AI_BLOCK));
}

bool lwi_ai_fit_content(lw_ai *ai, const lwi_ai_content *draft, size_t blocks)
{
    bool fits = LWI_AI_FIT(ai, ai->stores, draft->inputs.count) &&
                LWI_AI_FIT(ai, ai->members, draft->kinds.count) &&
                LWI_AI_FIT(ai, ai->holders, draft->desires.count) &&
                LWI_AI_FIT(ai, ai->bindings, draft->words.count);
    for (uint32_t i = 0; fits && i < draft->inputs.count; i++)
        fits = fit_store(ai, &ai->stores.at[i], lwi_ai_input_at(draft, i)->type,
                         blocks * LWI_AI_BLOCK);
    for (uint32_t i = 0; fits && i < draft->desires.count; i++)
        fits = fit_holders(ai, &ai->holders.at[i], lwi_ai_desire_at(draft, i), blocks);
    return fits;
}

bool lwi_ai_make_room(lw_ai *ai, size_t indexes)
{
    size_t blocks = (indexes + LWI_AI_BLOCK - 1) / LWI_AI_BLOCK, room = blocks * LWI_AI_BLOCK;
    if (blocks <= ai->block_room)
        return true;
    bool fits = ai->desc.history <= SIZE_MAX / room && LWI_AI_FIT(ai, ai->souls, room) &&
                LWI_AI_FIT(ai, ai->ties, room) && LWI_AI_FIT(ai, ai->following, room) &&
                LWI_AI_FIT(ai, ai->due, room) && LWI_AI_FIT(ai, ai->timed, blocks) &&
                LWI_AI_FIT(ai, ai->soonest, blocks) && LWI_AI_FIT(ai, ai->ordered, blocks) &&
                LWI_AI_FIT(ai, ai->choices, room * ai->desc.history) &&
                lwi_ai_fit_content(ai, &ai->content, blocks);
    if (fits)
        ai->block_room = blocks;
    return fits;
}

void lwi_ai_set_time(lw_ai *ai, int64_t time)
{
    int64_t day = ai->desc.day_length, since_midnight = (time % day + day) % day;
    float hour = (float)(LWI_AI_DAY_HOURS * (double)since_midnight / (double)day);
    ai->desc.time = time;
    ai->stores.at[LWI_AI_HOUR].world = hour < LWI_AI_DAY_HOURS ? hour : 0;
}

static lw_status check_desc(const lw_ai_desc *desc, lw_error *error)
{
    if (desc->time < -LW_MAX_TIME || desc->time > LW_MAX_TIME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "time is beyond LW_MAX_TIME");
    LWI_TRY(lwi_check_range("period", desc->period, 1, 65536, error));
    LWI_TRY(lwi_check_range("tick", (double)desc->tick, 1, 1e12, error));
    LWI_TRY(lwi_check_range("day_length", (double)desc->day_length, 1e6, 0x1p56, error));
    LWI_TRY(lwi_check_range("history", desc->history, 0, 256, error));
    LWI_TRY(lwi_check_range("wrap_x", desc->wrap_x, 0, LW_ROADS_MAX_COORDINATE, error));
    LWI_TRY(lwi_check_range("wrap_z", desc->wrap_z, 0, LW_ROADS_MAX_COORDINATE, error));
    return lwi_check_range("quiet", desc->quiet, 0, 1, error);
}

void lw_ai_desc_init(lw_ai_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

lw_status lw_ai_create(lw_context *context, const lw_ai_desc *desc, lw_ai **ai, lw_error *error)
{
    LWI_REQUIRE_OUT(ai, error);
    lw_ai_desc d = default_desc;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_desc", error));
    LWI_TRY(check_desc(&d, error));
    if (d.traffic) {
        d.wrap_x = lwi_traffic_map(d.traffic)->wrap_x;
        d.wrap_z = lwi_traffic_map(d.traffic)->wrap_z;
    }
    lw_ai *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    made->context = made->content.context = context;
    made->kernels = LWI_PICK_KERNELS(lwi_ai, level);
    made->desc = d;
    made->ids.kind = LWI_ID_AI_SOUL;
    if (lwi_ai_start_content(&made->content, error) != LW_OK ||
        !lwi_ai_fit_content(made, &made->content, 0)) {
        lw_ai_destroy(made);
        return lwi_fail_memory(error);
    }
    lwi_ai_set_time(made, d.time);
    *ai = made;
    return LW_OK;
}

/* By capacity, since a definition that failed may have left columns beyond the content. */
static void free_inner_columns(lw_ai *ai)
{
    for (size_t i = 0; i < ai->stores.capacity; i++) {
        lwi_free(ai->stores.at[i].numbers.at);
        lwi_free(ai->stores.at[i].held.at);
        lwi_free(ai->stores.at[i].reserved.at);
        lwi_free(ai->stores.at[i].links.at);
    }
    for (size_t i = 0; i < ai->holders.capacity; i++) {
        lwi_free(ai->holders.at[i].has.at);
        lwi_free(ai->holders.at[i].cooling.at);
        lwi_free(ai->holders.at[i].ready.at);
    }
    for (size_t i = 0; i < ai->members.capacity; i++)
        lwi_free(ai->members.at[i].souls.at);
    for (size_t i = 0; i < ai->ties.capacity; i++)
        lwi_free(ai->ties.at[i].pairs.at);
}

void lw_ai_destroy(lw_ai *ai)
{
    if (!ai)
        return;
    free_inner_columns(ai);
    void *blocks[] = {ai->stores.at,  ai->members.at, ai->holders.at, ai->bindings.at,
                      ai->ids.slots,  ai->souls.at,   ai->ties.at,    ai->following.at,
                      ai->due.at,     ai->timed.at,   ai->soonest.at, ai->ordered.at,
                      ai->choices.at, ai->events.at,  ai->answers.at, ai->verdicts.at,
                      ai->asked.at,   ai->told.at};
    for (size_t i = 0; i < LWI_COUNT(blocks); i++)
        lwi_free(blocks[i]);
    lwi_ai_free_content(&ai->content);
    lwi_free(ai);
}

lw_status lw_ai_get_info(const lw_ai *ai, lw_ai_info *info, size_t size)
{
    LWI_REQUIRE(ai, NULL);
    lw_ai_info record = {ai->desc.time, ai->ids.living, ai->ids.used};
    return lwi_record_write(info, size, &record, sizeof record);
}
