/* Travel times between markets, as traders ask for them day after day. The answers are kept until
 * the roads change, in a table where a newer one takes an older one's slot. */
#include "news/news.h"

#define SLOTS_A_PLACE 128 /* More than the markets that a trader there has heard of. */
#define MOST_SLOTS 262144
#define WAYS                                                                                       \
    4 /* Slots that an answer may be in, so that two in daily use rarely push each other out. */

/* The slot that has the answer, or else an unused one, or else any. */
static lwi_trip_time *slot_for(const lw_news *news, uint64_t from, uint64_t to, uint64_t revision)
{
    uint64_t hash = lwi_mix(lwi_mix(from) + to);
    lwi_trip_time *set = &news->trip_times[(size_t)(hash & (news->trip_slots - WAYS))];
    for (int way = 0; way < WAYS; way++) {
        if (!set[way].from || set[way].revision != revision ||
            (set[way].from == from && set[way].to == to))
            return &set[way];
    }
    return &set[hash % WAYS];
}

bool lwi_reserve_trip_times(lw_news *news)
{
    size_t slots = SLOTS_A_PLACE;
    while (slots < MOST_SLOTS &&
           slots / SLOTS_A_PLACE < LWI_MIN(news->stand_count, news->priced_count))
        slots *= 2;
    if (slots <= news->trip_slots)
        return true;
    lwi_trip_time *table = lwi_alloc_zero(news->context, slots, sizeof *table);
    if (!table)
        return false;
    lwi_free(news->trip_times);
    news->trip_times = table;
    news->trip_slots = slots;
    return true;
}

lw_status lwi_times_to_places(lw_news *news, uint64_t from, const uint32_t *places, uint32_t count,
                              lw_error *error)
{
    if (!lwi_reserve_trip_times(news) ||
        !lwi_grow(news->context, &news->goals, &news->goal_room, count, sizeof *news->goals) ||
        !lwi_grow(news->context, &news->times, &news->time_room, 2 * count, sizeof *news->times))
        return lwi_fail_memory(error);
    const int64_t unknown = LW_ROADS_NO_ROUTE - 1;
    lw_roads_info roads = {0};
    lw_roads_get_info(news->roads, &roads, sizeof roads);
    uint32_t asked = 0;
    for (uint32_t i = 0; i < count; i++) {
        const lwi_market *market = lwi_market_at(news, places[i]);
        uint64_t to = market ? market->node : 0;
        const lwi_trip_time *slot = slot_for(news, from, to, roads.revision);
        if (slot->from == from && slot->to == to && slot->revision == roads.revision) {
            news->times[i] = slot->time;
        } else if (lwi_node_of_place(news, places[i])) {
            news->times[i] = unknown;
            news->goals[asked++] = (lw_roads_place){to, 0};
        } else {
            news->times[i] = LW_ROADS_NO_ROUTE;
        }
    }
    if (asked == 0)
        return LW_OK;
    int64_t *found = news->times + count;
    LWI_TRY(lw_roads_time_table(news->roads, &(lw_roads_place){from, 0}, 1, news->goals, asked,
                                found, error));
    for (uint32_t i = 0, answer = 0; i < count; i++) {
        if (news->times[i] != unknown)
            continue;
        uint64_t to = news->goals[answer].id;
        news->times[i] = found[answer++];
        *slot_for(news, from, to, roads.revision) =
            (lwi_trip_time){from, to, roads.revision, news->times[i]};
    }
    return LW_OK;
}
