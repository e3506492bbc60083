/* Going to a building, by the traffic.
 *
 * The traffic may run out of memory and a tick may not, so a tick only leaves orders, which are
 * passed on after it. A soul gets its traveller when it first sets out. */
#include "ai/acting.h"

#define OUTCOMES_A_POLL 32

void lwi_ai_order(lw_ai *ai, uint32_t soul, uint8_t order)
{
    ai->souls.at[soul].order = order;
    lwi_ai_put_in(ai->ordered.at, soul, order != LWI_AI_NO_ORDER);
    ai->has_orders |= order != LWI_AI_NO_ORDER;
}

/* False for 0, and for what the host has taken out of the traffic. */
static bool find_pose(const lw_ai *ai, uint64_t id, lw_traffic_pose *pose)
{
    return id && lw_traffic_poses(ai->desc.traffic, &id, 1, pose, sizeof *pose) == LW_OK;
}

bool lwi_ai_find_door(const lw_ai *ai, uint64_t building, double door[3])
{
    lw_traffic_site site;
    if (!ai->desc.traffic || building >> 56 != LWI_ID_TRAFFIC_BUILDING ||
        lw_traffic_get_site(ai->desc.traffic, building, &site, sizeof site) != LW_OK)
        return false;
    memcpy(door, site.position, sizeof site.position);
    return true;
}

void lwi_ai_position(const lw_ai *ai, uint32_t soul, double position[3])
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    lw_traffic_pose pose;
    bool abroad = !s->building && find_pose(ai, s->traveller, &pose);
    memcpy(position, abroad ? pose.position : s->position, sizeof s->position);
}

static void come_to_rest(lw_ai *ai, uint32_t soul)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    lw_traffic_pose pose;
    if (!find_pose(ai, s->traveller, &pose))
        return;
    lwi_ai_set_building(ai, soul, pose.stage == LW_TRAFFIC_INSIDE ? pose.within : 0);
    for (int axis = 0; axis < 3; axis++)
        s->position[axis] =
            lwi_clamp(pose.position[axis], -LW_ROADS_MAX_COORDINATE, LW_ROADS_MAX_COORDINATE);
}

static lw_status embody(lw_ai *ai, uint32_t soul)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    lw_traffic_pose pose;
    if (find_pose(ai, s->traveller, &pose))
        return LW_OK;
    lw_traffic_traveller_desc desc;
    lw_traffic_traveller_desc_init(&desc, sizeof desc);
    desc.key = ai->ids.slots[soul].key;
    desc.speed = s->speed;
    memcpy(desc.position, s->position, sizeof desc.position);
    desc.building = lwi_ai_find_door(ai, s->building, desc.position) ? s->building : 0;
    return lw_traffic_add_travellers(ai->desc.traffic, &desc, 1, &s->traveller, NULL);
}

/* The trip's key tells which soul's journey has ended, and which of its journeys. */
static uint64_t trip_key(const lw_ai *ai, uint32_t soul)
{
    return (uint64_t)ai->souls.at[soul].ticket << 32 | soul;
}

static lw_status halt(lw_ai *ai, uint32_t soul, lw_error *error)
{
    const uint64_t *traveller = &ai->souls.at[soul].traveller;
    lw_traffic_pose pose;
    if (find_pose(ai, *traveller, &pose))
        LWI_TRY(lw_traffic_cancel(ai->desc.traffic, traveller, 1, error));
    come_to_rest(ai, soul);
    return LW_OK;
}

static lw_status stay(lw_ai *ai, uint32_t soul, uint32_t cause, lw_error *error)
{
    LWI_TRY(halt(ai, soul, error));
    lwi_ai_conclude(ai, soul, LW_AI_FAILED, cause);
    return LW_OK;
}

static lw_status send(lw_ai *ai, uint32_t soul, const lwi_ai_action *go, lw_error *error)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    bool or_walk = go->flags & LW_AI_OR_WALK;
    uint64_t vehicle = go->vehicle == LWI_NO_INDEX ? 0 : lwi_ai_link(ai, go->vehicle, soul);
    lw_traffic_pose pose;
    bool drives = vehicle >> 56 == LWI_ID_TRAFFIC_VEHICLE && find_pose(ai, vehicle, &pose);
    double door[3];
    if (!lwi_ai_find_door(ai, s->destination, door) || (vehicle && !drives && !or_walk))
        return stay(ai, soul, LW_AI_CAUSE_GONE, error);
    /* One soul that the traffic refuses, as at a planet's centre, must not stop all the others. */
    lw_status status = embody(ai, soul);
    if (status != LW_OK)
        return status == LW_ERROR_MEMORY ? lwi_fail_memory(error)
                                         : stay(ai, soul, LW_AI_CAUSE_NO_ROUTE, error);
    lw_traffic_trip trip = {.traveller = s->traveller,
                            .building = s->destination,
                            .vehicle = drives ? vehicle : 0,
                            .key = trip_key(ai, soul),
                            .flags = or_walk ? LW_TRAFFIC_OR_WALK : 0};
    LWI_TRY(lw_traffic_send(ai->desc.traffic, &trip, 1, error));
    lwi_ai_set_building(ai, soul, 0);
    return LW_OK;
}

static lw_status pass_orders(lw_ai *ai, lw_error *error)
{
    for (uint32_t block = 0; block < lwi_ai_block_count(ai); block++) {
        LWI_AI_EACH(lane, ai->ordered.at[block]) {
            uint32_t soul = block * LWI_AI_BLOCK + (uint32_t)lane;
            const lwi_ai_action *go = lwi_ai_running(ai, soul);
            bool sends = go && ai->souls.at[soul].order == LWI_AI_SEND;
            LWI_TRY(sends ? send(ai, soul, go, error) : halt(ai, soul, error));
            lwi_ai_order(ai, soul, LWI_AI_NO_ORDER);
        }
    }
    ai->has_orders = false;
    return LW_OK;
}

lw_status lwi_ai_move(lw_ai *ai, int64_t time, lw_error *error)
{
    lw_traffic_info info;
    if (!ai->desc.traffic)
        return LW_OK;
    if (ai->has_orders)
        LWI_TRY(pass_orders(ai, error));
    LWI_TRY(lw_traffic_get_info(ai->desc.traffic, &info, sizeof info));
    /* At its own time it may still have to finish a step that failed. */
    return time >= info.time ? lw_traffic_advance(ai->desc.traffic, time, error) : LW_OK;
}

static void hear_outcome(lw_ai *ai, const lw_traffic_outcome *outcome)
{
    uint32_t soul = (uint32_t)outcome->key;
    const lwi_ai_soul *s = lwi_ids_lives(&ai->ids, soul) ? &ai->souls.at[soul] : NULL;
    if (!s || s->phase != LWI_AI_TRAVELLING || s->traveller != outcome->traveller ||
        trip_key(ai, soul) != outcome->key)
        return;
    come_to_rest(ai, soul);
    switch (outcome->result) {
    case LW_TRAFFIC_ARRIVED:
        lwi_ai_conclude(ai, soul, LW_AI_DONE, LW_AI_CAUSE_NONE);
        break;
    case LW_TRAFFIC_CANCELLED:
        lwi_ai_conclude(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
        break;
    case LW_TRAFFIC_NO_ROUTE:
        lwi_ai_conclude(ai, soul, LW_AI_FAILED, LW_AI_CAUSE_NO_ROUTE);
        break;
    case LW_TRAFFIC_REMOVED:
        lwi_ai_conclude(ai, soul, LW_AI_FAILED, LW_AI_CAUSE_GONE);
        break;
    default:
        lwi_ai_conclude(ai, soul, LW_AI_FAILED, LW_AI_CAUSE_TAKEN);
    }
}

void lwi_ai_hear_outcomes(lw_ai *ai)
{
    lw_traffic_outcome outcomes[OUTCOMES_A_POLL];
    size_t count = ai->desc.traffic ? OUTCOMES_A_POLL : 0;
    while (count == OUTCOMES_A_POLL &&
           lw_traffic_poll_outcomes(ai->desc.traffic, outcomes, OUTCOMES_A_POLL, &count) == LW_OK) {
        for (size_t i = 0; i < count; i++)
            hear_outcome(ai, &outcomes[i]);
    }
}

lw_status lwi_ai_remove_travellers(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error)
{
    if (!ai->desc.traffic || count == 0)
        return LW_OK;
    uint64_t *travellers = lwi_alloc(ai->context, count, sizeof *travellers);
    if (!travellers)
        return lwi_fail_memory(error);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = (uint32_t)souls[i];
        lw_traffic_pose pose;
        if (!ai->ties.at[soul].tally++ && find_pose(ai, ai->souls.at[soul].traveller, &pose))
            travellers[found++] = ai->souls.at[soul].traveller;
    }
    lw_status status = lw_traffic_remove(ai->desc.traffic, travellers, found, error);
    lwi_free(travellers);
    for (size_t i = 0; i < count; i++) {
        ai->ties.at[(uint32_t)souls[i]].tally = 0;
        if (status == LW_OK)
            ai->souls.at[(uint32_t)souls[i]].traveller = 0;
    }
    return status;
}
