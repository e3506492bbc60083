/* The host's calls that cut short what souls are doing: it removes, moves or overrules them. */
#include "ai/acting.h"
#include "ai/explain.h"
#include "ai/scoring.h"

static void end_each(lw_ai *ai, const uint64_t *souls, size_t count, uint32_t state, uint32_t cause)
{
    for (size_t i = 0; i < count; i++)
        lwi_ai_end(ai, (uint32_t)souls[i], state, cause);
}

static void delist(lw_ai *ai, uint32_t soul)
{
    uint32_t kind = ai->souls.at[soul].kind, place = ai->ties.at[soul].member;
    if (kind == LWI_NO_INDEX)
        return;
    lwi_ai_members *members = &ai->members.at[kind];
    uint32_t last = members->souls.at[--members->count];
    members->souls.at[place] = last;
    ai->ties.at[last].member = place;
}

/* Leaves the index as a new soul expects it. */
static void erase(lw_ai *ai, uint32_t soul)
{
    for (uint32_t i = 0; i < ai->content.inputs.count; i++) {
        lwi_ai_store *store = &ai->stores.at[i];
        uint32_t type = lwi_ai_input_at(&ai->content, i)->type;
        if (type == LW_AI_INPUT_LINK)
            store->links.at[soul] = 0;
        if (type != LW_AI_INPUT_GOOD)
            continue;
        store->ledger.held -= (uint64_t)store->held.at[soul];
        store->ledger.taken += (uint64_t)store->held.at[soul];
        store->held.at[soul] = 0;
    }
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        lwi_ai_put_in(ai->holders.at[i].has.at, soul, false);
        lwi_ai_put_in(ai->holders.at[i].cooling.at, soul, false);
    }
    delist(ai, soul);
    lwi_ai_order(ai, soul, LWI_AI_NO_ORDER);
    lwi_free(ai->ties.at[soul].pairs.at);
    memset(&ai->ties.at[soul], 0, sizeof *ai->ties.at);
    memset(&ai->souls.at[soul], 0, sizeof *ai->souls.at);
    lwi_ids_release(&ai->ids, soul);
}

static bool is_tallied(const lw_ai *ai, uint64_t id)
{
    return id && ai->ties.at[(uint32_t)id].tally;
}

lw_status lw_ai_remove_souls(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error)
{
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    uint64_t suitors = 0;
    for (size_t i = 0; i < count; i++)
        suitors += ai->ties.at[(uint32_t)souls[i]].suitors;
    if (!lwi_ai_reserve_events(ai, (size_t)LWI_MIN(suitors + count, ai->ids.living), 1))
        return lwi_fail_memory(error);
    LWI_TRY(lwi_ai_remove_travellers(ai, souls, count, error));
    end_each(ai, souls, count, LW_AI_FAILED, LW_AI_CAUSE_GONE);
    for (size_t i = 0; i < count; i++)
        ai->ties.at[(uint32_t)souls[i]].tally = 1;
    for (uint32_t soul = 0; suitors && soul < ai->ids.used; soul++) {
        if (is_tallied(ai, ai->souls.at[soul].target) || is_tallied(ai, ai->souls.at[soul].party))
            lwi_ai_end(ai, soul, LW_AI_FAILED, LW_AI_CAUSE_GONE);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_tallied(ai, souls[i]))
            erase(ai, (uint32_t)souls[i]);
    }
    return LW_OK;
}

/* A set of ids in a table that is never full. */
typedef struct id_set {
    uint64_t *slots;
    size_t size;
} id_set;

static uint64_t *slot_of(id_set set, uint64_t id)
{
    size_t at = (size_t)(lw_random(id, 0, 0) % set.size);
    while (set.slots[at] && set.slots[at] != id)
        at = (at + 1) % set.size;
    return &set.slots[at];
}

static bool needs_building(const lwi_ai_soul *soul, id_set buildings)
{
    return *slot_of(buildings, soul->building) || *slot_of(buildings, soul->destination);
}

static void evict(lw_ai *ai, id_set buildings)
{
    for (uint32_t soul = 0; soul < ai->ids.used; soul++) {
        if (needs_building(&ai->souls.at[soul], buildings))
            lwi_ai_end(ai, soul, LW_AI_FAILED, LW_AI_CAUSE_GONE);
        if (*slot_of(buildings, ai->souls.at[soul].building))
            lwi_ai_set_building(ai, soul, 0);
    }
    for (uint32_t i = 0; i < ai->content.inputs.count; i++) {
        bool is_link = lwi_ai_input_at(&ai->content, i)->type == LW_AI_INPUT_LINK;
        for (uint32_t soul = 0; is_link && soul < ai->ids.used; soul++) {
            if (*slot_of(buildings, ai->stores.at[i].links.at[soul]))
                ai->stores.at[i].links.at[soul] = 0;
        }
    }
}

/* `in_traffic` has room for `count`. */
static lw_status demolish(lw_ai *ai, const uint64_t *buildings, size_t count, id_set set,
                          uint64_t *in_traffic, lw_error *error)
{
    size_t traffic_count = 0, failing = 0;
    for (size_t i = 0; i < count; i++) {
        double door[3];
        bool is_traffics = lwi_ai_find_door(ai, buildings[i], door);
        if (!is_traffics && (buildings[i] == 0 || buildings[i] >> 56))
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "id %llu, at %zu, is no building's",
                            (unsigned long long)buildings[i], i);
        uint64_t *slot = slot_of(set, buildings[i]);
        if (is_traffics && !*slot)
            in_traffic[traffic_count++] = buildings[i];
        *slot = buildings[i];
    }
    for (uint32_t soul = 0; soul < ai->ids.used; soul++)
        failing += needs_building(&ai->souls.at[soul], set);
    if (!lwi_ai_reserve_events(ai, failing, 1))
        return lwi_fail_memory(error);
    if (traffic_count > 0)
        LWI_TRY(lw_traffic_remove(ai->desc.traffic, in_traffic, traffic_count, error));
    evict(ai, set);
    return LW_OK;
}

lw_status lw_ai_remove_buildings(lw_ai *ai, const uint64_t *buildings, size_t count,
                                 lw_error *error)
{
    LWI_REQUIRE(ai, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(buildings, error);
    uint64_t *room = lwi_alloc_zero(ai->context, count, 5 * sizeof *room);
    if (!room)
        return lwi_fail_memory(error);
    lw_status status =
        demolish(ai, buildings, count, (id_set){room + count, 4 * count}, room, error);
    lwi_free(room);
    return status;
}

/* Where the best of a soul's desires that begin by going somewhere would take it; or 0. */
static lw_status find_haunt(const lw_ai *ai, uint32_t soul, uint64_t *haunt, lw_error *error)
{
    lw_ai_score best = {.score = 0};
    *haunt = 0;
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        const lwi_ai_desire *desire = lwi_ai_desire_at(&ai->content, i);
        if (!lwi_ai_is_in(ai->holders.at[i].has.at, soul) || desire->action_count == 0)
            continue;
        /* Reserving may come first. */
        const lwi_ai_action *go = desire->actions;
        while (go->type == LW_AI_ACTION_RESERVE && go + 1 < desire->actions + desire->action_count)
            go++;
        if (go->type != LW_AI_ACTION_GO)
            continue;
        lw_ai_score score;
        LWI_TRY(lwi_ai_score_one(ai, i, soul, &score, error));
        uint64_t building = lwi_ai_destination(ai, soul, go, score.target);
        double door[3];
        bool reachable = lwi_ai_travels(ai, &ai->souls.at[soul])
                             ? lwi_ai_find_door(ai, building, door)
                             : building != 0;
        if (reachable && lwi_ai_outranks(&score, &best)) {
            best = score;
            *haunt = building;
        }
    }
    return LW_OK;
}

/* `movers` and `haunts` have room for `count`. */
static lw_status place(lw_ai *ai, const uint64_t *souls, size_t count, uint64_t *movers,
                       uint64_t *haunts, lw_error *error)
{
    size_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(find_haunt(ai, (uint32_t)souls[i], &haunts[moving], error));
        if (haunts[moving])
            movers[moving++] = souls[i];
    }
    if (!lwi_ai_reserve_events(ai, count, 1))
        return lwi_fail_memory(error);
    LWI_TRY(lwi_ai_remove_travellers(ai, movers, moving, error));
    end_each(ai, souls, count, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
    for (size_t i = 0; i < moving; i++) {
        uint32_t soul = (uint32_t)movers[i];
        lwi_ai_set_building(ai, soul, haunts[i]);
        lwi_ai_find_door(ai, haunts[i], ai->souls.at[soul].position);
    }
    return LW_OK;
}

lw_status lw_ai_place_souls(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error)
{
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    uint64_t *room = lwi_alloc(ai->context, count, 2 * sizeof *room);
    if (!room)
        return lwi_fail_memory(error);
    lw_status status = place(ai, souls, count, room, room + count, error);
    lwi_free(room);
    return status;
}

lw_status lw_ai_set_desire(lw_ai *ai, const char *desire, const uint64_t *souls, size_t count,
                           uint32_t has, lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    LWI_TRY(
        lwi_ai_find(&ai->content.desires, sizeof(lwi_ai_desire), "desire", desire, &index, error));
    LWI_TRY(lwi_check_range("has", has, 0, 1, error));
    if (!has && !lwi_ai_reserve_events(ai, count, 1))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = (uint32_t)souls[i];
        if (!has && ai->following.at[soul] == (int32_t)index + 1)
            lwi_ai_end(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
        lwi_ai_put_in(ai->holders.at[index].has.at, soul, has);
    }
    return LW_OK;
}

lw_status lw_ai_cancel(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error)
{
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    if (!lwi_ai_reserve_events(ai, count, 1))
        return lwi_fail_memory(error);
    end_each(ai, souls, count, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
    return LW_OK;
}
