/* Travel times and routes between nodes, as merchants ask for them day after day. The answers are
 * kept until the roads change, in a table where a newer one takes an older one's slot. */
#include "news/news.h"

#define SLOTS_A_PLACE 128 /* More than the markets that a trader there has heard of. */
#define MOST_SLOTS 262144
#define WAYS 4 /* Slots that an answer may be in, so that two in daily use rarely clash. */
#define AWAITED                                                                                    \
    (LW_ROADS_NO_ROUTE - 1) /* For a time: the first answer to come; less for later ones. */

/* One node's answers lie in one stretch of the table. */
static lwi_trip *set_for(const lw_news *news, uint64_t from, uint64_t to)
{
    uint64_t start = lwi_mix(from), offset = lwi_mix(start + to) % (2 * (uint64_t)SLOTS_A_PLACE);
    return &news->trips[(size_t)((start + offset) & (news->trip_slots - WAYS))];
}

static bool is_trip(const lwi_trip *trip, uint64_t from, uint64_t to)
{
    return trip->from == from && trip->to == to;
}

/* The slot that has the answer, or else an unused one, or else any. */
static lwi_trip *slot_for(const lw_news *news, uint64_t from, uint64_t to)
{
    lwi_trip *set = set_for(news, from, to);
    for (int way = 0; way < WAYS; way++) {
        if (!set[way].from || is_trip(&set[way], from, to))
            return &set[way];
    }
    return &set[to % WAYS];
}

bool lwi_reserve_trip_times(lw_news *news)
{
    size_t slots = SLOTS_A_PLACE;
    while (slots < MOST_SLOTS &&
           slots / SLOTS_A_PLACE < LWI_MIN(news->stand_count, news->priced_count))
        slots *= 2;
    if (slots <= news->trip_slots)
        return true;
    lwi_trip *table = lwi_alloc_zero(news->context, slots, sizeof *table);
    if (!table)
        return false;
    lwi_free(news->trips);
    news->trips = table;
    news->trip_slots = slots;
    news->leg_count = 0;
    news->has_trips = false;
    return true;
}

/* Empties the table if the roads have changed, or it has gathered too many legs. */
static bool prepare_table(lw_news *news)
{
    if (!lwi_reserve_trip_times(news))
        return false;
    lw_roads_info roads = {0};
    lw_roads_get_info(news->roads, &roads, sizeof roads);
    if (news->has_trips &&
        (roads.revision != news->trip_revision || news->leg_count > 2 * news->trip_slots)) {
        memset(news->trips, 0, news->trip_slots * sizeof *news->trips);
        news->leg_count = 0;
    }
    news->trip_revision = roads.revision;
    news->has_trips = true;
    return true;
}

static uint64_t stand_of(const lw_news *news, uint32_t place)
{
    const lwi_market *market = lwi_market_at(news, place);
    return market ? market->node : 0;
}

lw_status lwi_times_to_places(lw_news *news, uint64_t from, const uint32_t *places, uint32_t count,
                              lw_error *error)
{
    if (!prepare_table(news) ||
        !lwi_grow(news->context, &news->goals, &news->goal_room, count, sizeof *news->goals) ||
        !lwi_grow(news->context, &news->times, &news->time_room, 2 * count, sizeof *news->times))
        return lwi_fail_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        news->goals[i] = (lw_roads_place){stand_of(news, places[i]), 0};
        LWI_PREFETCH(set_for(news, from, news->goals[i].id));
    }
    uint32_t asked = 0;
    for (uint32_t i = 0; i < count; i++) {
        const lwi_trip *slot = slot_for(news, from, news->goals[i].id);
        if (is_trip(slot, from, news->goals[i].id)) {
            news->times[i] = slot->time;
        } else if (lwi_node_of_place(news, places[i])) {
            /* A market is asked for once, however many of its prices are known. */
            uint32_t answer = 0;
            while (answer < asked && news->goals[answer].id != news->goals[i].id)
                answer++;
            news->goals[answer] = news->goals[i];
            asked += answer == asked;
            news->times[i] = AWAITED - (int64_t)answer;
        } else {
            news->times[i] = LW_ROADS_NO_ROUTE;
        }
    }
    if (asked == 0)
        return LW_OK;
    int64_t *found = news->times + count;
    LWI_TRY(lw_roads_time_table(news->roads, &(lw_roads_place){from, 0}, 1, news->goals, asked,
                                found, error));
    for (uint32_t i = 0; i < count; i++) {
        if (news->times[i] <= AWAITED)
            news->times[i] = found[AWAITED - news->times[i]];
    }
    for (uint32_t answer = 0; answer < asked; answer++) {
        uint64_t to = news->goals[answer].id;
        *slot_for(news, from, to) = (lwi_trip){.from = from, .to = to, .time = found[answer]};
    }
    return LW_OK;
}

/* Adds a route's legs to those that are kept. */
static lw_status ask_the_way(lw_news *news, lwi_trip *trip, lw_error *error)
{
    for (size_t count = 1;;) {
        if (!lwi_grow(news->context, &news->legs, &news->leg_room, news->leg_count + count,
                      sizeof *news->legs))
            return lwi_fail_memory(error);
        lw_status status =
            lw_roads_route(news->roads, &(lw_roads_place){trip->from, 0},
                           &(lw_roads_place){trip->to, 0}, news->legs + news->leg_count,
                           news->leg_room - news->leg_count, &count, &trip->time, NULL);
        if (status == LW_ERROR_CAPACITY)
            continue;
        if (status != LW_OK)
            return lwi_fail_memory(error);
        trip->first_leg = (uint32_t)news->leg_count;
        trip->leg_count = (uint32_t)count;
        news->leg_count += count;
        return LW_OK;
    }
}

lw_status lwi_news_find_trip(lw_news *news, uint64_t from, uint64_t to, lwi_trip *trip,
                             lw_error *error)
{
    if (!prepare_table(news))
        return lwi_fail_memory(error);
    lwi_trip *slot = slot_for(news, from, to);
    if (!is_trip(slot, from, to) || slot->leg_count == 0) {
        lwi_trip found = {.from = from, .to = to, .time = LW_ROADS_NO_ROUTE};
        LWI_TRY(ask_the_way(news, &found, error));
        *slot = found;
    }
    *trip = *slot;
    return LW_OK;
}
