/* Many vehicles at once. */
#include "town.h"

static const uint32_t layouts[] = {0,
                                   TOWN_PLANET | TOWN_LORRIES,
                                   TOWN_WRAPS | TOWN_ONE_WAY,
                                   TOWN_CHOPPED,
                                   TOWN_BENT,
                                   TOWN_CHOPPED | TOWN_LORRIES | TOWN_ONE_WAY | TOWN_WRAPS};

#define LAYOUT_COUNT (sizeof layouts / sizeof *layouts)

/* Everyone sets out at the same instant, there and back. Gives how often a vehicle pulled over. */
static uint64_t rush(town_plan plan, bool check_overlaps)
{
    town place = town_make(NULL, plan);
    for (int to_work = 1; to_work >= 0; to_work--) {
        town_send_all(&place, to_work);
        town_settle(&place, 2 * HOUR, check_overlaps);
        for (uint32_t i = 0; i < plan.people; i++)
            EXPECT(town_pose(&place, place.people[i]).within ==
                   (to_work ? place.works : place.homes)[i]);
    }
    lw_traffic_info info = town_info(&place);
    EXPECT(place.results[LW_TRAFFIC_ARRIVED] == 2 * plan.people);
    EXPECT(info.reserved_count == 0 && info.driving_count == 0);
    town_free(&place);
    return info.pull_overs;
}

TEST(at_rush_hour_all_arrive_and_no_vehicles_overlap)
{
    for (uint32_t i = 0; i < LAYOUT_COUNT; i++)
        rush((town_plan){4, 60, 60, 50, 10, layouts[i], i, 0}, true);
}

LONG_TEST(all_arrive_and_none_overlap_in_many_towns)
{
    static const int64_t steps[] = {SECOND / 4, SECOND / 10, SECOND, 4 * SECOND, SECOND / 2};
    for (uint32_t i = 0; i < 60; i++)
        rush((town_plan){3 + i % 4, 45 + i, 150, 140, 30, layouts[i % LAYOUT_COUNT], 100 + i,
                         steps[i % 5]},
             true);
}

TEST(gridlock_is_undone_by_pulling_over)
{
    /* Each street holds two vehicles, and one-way rings of them fill. */
    EXPECT(rush((town_plan){4, 25, 200, 200, 100, TOWN_ONE_WAY | TOWN_WRAPS, 1, SECOND}, false) >
           0);
}

/* People leave within an hour of 8 and of 18. */
static void week(town_plan plan)
{
    town place = town_make(NULL, plan);
    for (int half_day = 0; half_day < 14; half_day++) {
        bool to_work = half_day % 2 == 0;
        town_pass(&place, (half_day / 2 * 24 + (to_work ? 7 : 17)) * HOUR - place.time);
        for (uint32_t i = 0; i < plan.people; i++) {
            town_send(&place, i, to_work ? place.works[i] : place.homes[i]);
            town_pass(&place, HOUR / plan.people);
        }
        town_pass(&place, 45 * MINUTE);
        EXPECT(place.results[LW_TRAFFIC_ARRIVED] == (half_day + 1u) * plan.people);
    }
    EXPECT(town_info(&place).pull_overs == 0);
    town_free(&place);
}

TEST(for_a_week_everyone_gets_to_work_and_home)
{
    week((town_plan){6, 100, 100, 60, 10, 0, 5, 0});
}

LONG_TEST(for_a_week_five_thousand_get_to_work_and_home)
{
    week((town_plan){15, 100, 5000, 3000, 200, 0, 5, 0});
}
