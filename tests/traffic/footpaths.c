/* Who takes which line. A street runs three sides round a park, and a path crosses it. */
#include "town.h"

#define PARK 200.0 /* Metres across. */

typedef struct park {
    town place;
    uint64_t path, shop;
} park;

static void pace_path(const park *it, double speed, uint32_t flags)
{
    lw_roads_change change = {it->path, speed, 0, 0, flags};
    EXPECT_OK(lw_roads_change_lines(it->place.roads, &change, 1, &test_error));
}

/* The path runs along z = 0. Home, car and shop are all nearer to it than to the street. */
static park park_make(double speed, uint32_t flags)
{
    park it = {.place = town_make(NULL, (town_plan){2, PARK, 1, 0, 0, 0, 1, 0})};
    town *place = &it.place;
    lw_roads_hit hit;
    EXPECT_OK(lw_roads_nearest(place->roads, (double[]){PARK / 2, 0, 0}, 1, 1, &hit));
    it.path = hit.place.id;
    pace_path(&it, speed, flags);
    lw_traffic_traveller_desc person;
    lw_traffic_vehicle_desc car;
    lw_traffic_traveller_desc_init(&person, sizeof person);
    lw_traffic_vehicle_desc_init(&car, sizeof car);
    person.building = town_add_building(place, 10, 5, 0);
    town_point(place, 12, 5, car.position);
    EXPECT_OK(lw_traffic_add_travellers(place->traffic, &person, 1, place->people, &test_error));
    EXPECT_OK(lw_traffic_add_vehicles(place->traffic, &car, 1, place->cars, &test_error));
    it.shop = town_add_building(place, PARK - 15, 5, 1);
    return it;
}

/* To the end of the journey. Gives the greatest z that `id` came to. */
static double farthest_round(park *it, uint64_t id)
{
    double farthest = 0;
    while (town_info(&it->place).journey_count) {
        EXPECT(it->place.time < HOUR);
        town_pass(&it->place, SECOND);
        farthest = fmax(farthest, town_pose(&it->place, id).position[2]);
    }
    return farthest;
}

TEST(a_walker_takes_a_short_slow_path_rather_than_a_long_fast_street)
{
    park it = park_make(1.4, 0);
    it.place.cars[0] = 0;
    town_send(&it.place, 0, it.shop);
    EXPECT(farthest_round(&it, it.place.people[0]) < 10);
    EXPECT(it.place.results[LW_TRAFFIC_ARRIVED] == 1);
    town_free(&it.place);
}

TEST(a_vehicle_goes_round_a_footpath_however_quick)
{
    for (uint32_t barred = 0; barred < 2; barred++) {
        park it = park_make(12, barred ? LW_ROADS_FOOTPATH : 0);
        town_reload(&it.place);
        town_send(&it.place, 0, it.shop);
        EXPECT((farthest_round(&it, it.place.cars[0]) > PARK - 10) == barred);
        EXPECT(it.place.results[LW_TRAFFIC_ARRIVED] == 1);
        town_free(&it.place);
    }
}

TEST(a_vehicle_leaves_a_street_that_becomes_a_footpath)
{
    /* It finds another within reach only while it is still near the corner. */
    for (int late = 0; late < 2; late++) {
        park it = park_make(12, 0);
        town_send(&it.place, 0, it.shop);
        while (town_pose(&it.place, it.place.cars[0]).position[0] < (late ? PARK / 2 : 15))
            town_pass(&it.place, SECOND / 4);
        pace_path(&it, 12, LW_ROADS_FOOTPATH);
        EXPECT((farthest_round(&it, it.place.cars[0]) > PARK - 10) == !late);
        EXPECT(it.place.results[late ? LW_TRAFFIC_NO_ROUTE : LW_TRAFFIC_ARRIVED] == 1);
        town_free(&it.place);
    }
}

static bool is_driving_on_a_footpath(const town *place, uint64_t vehicle)
{
    lw_traffic_pose pose = town_pose(place, vehicle);
    lw_roads_hit hit;
    lw_roads_line line;
    EXPECT_OK(lw_roads_nearest(place->roads, pose.position, 1, INFINITY, &hit));
    EXPECT_OK(lw_roads_get_line(place->roads, hit.place.id, &line, sizeof line));
    /* At a junction any line may be the nearest. */
    return pose.stage == LW_TRAFFIC_DRIVING && line.flags & LW_ROADS_FOOTPATH &&
           fabs(hit.place.fraction - 0.5) * line.length < line.length / 2 - 6;
}

TEST(while_footpaths_come_and_go_none_is_driven_on_and_all_arrive)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        town place = town_make(NULL, (town_plan){5, 60, 30, 20, 4, seed * TOWN_CHOPPED, seed, 0});
        lw_roads_line lines[200];
        size_t count;
        EXPECT_OK(lw_roads_list_lines(place.roads, lines, sizeof *lines, 200, &count));
        for (uint32_t i = 0; i < place.plan.people; i++) {
            lw_traffic_trip trip = {place.people[i], place.works[i], place.cars[i],
                                    .flags = LW_TRAFFIC_OR_WALK};
            EXPECT_OK(lw_traffic_send(place.traffic, &trip, 1, &test_error));
        }
        for (uint64_t second = 0; town_info(&place).journey_count; second++) {
            EXPECT(place.time < HOUR);
            const lw_roads_line *line = &lines[lw_random(seed, 0, second) % count];
            uint32_t barred = test_chance(seed, second) < 0.3 ? LW_ROADS_FOOTPATH : 0;
            lw_roads_change change = {line->id, 0, line->time, 0, line->flags | barred};
            EXPECT_OK(lw_roads_change_lines(place.roads, &change, 1, &test_error));
            if (second % 16 == 0)
                town_reload(&place);
            town_pass(&place, SECOND);
            for (uint32_t i = 0; i < place.plan.drivers; i++)
                EXPECT(!is_driving_on_a_footpath(&place, place.cars[i]));
        }
        EXPECT(place.results[LW_TRAFFIC_ARRIVED] == place.plan.people &&
               town_info(&place).reserved_count == 0);
        town_free(&place);
    }
}
