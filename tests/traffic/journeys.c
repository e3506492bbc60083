/* One or two travellers at a time. */
#include "town.h"

/* Person 0 lives at (30, 9) with a car, and person 1 next door with another. The shop is two blocks
 * along the street and one across. */
typedef struct errand {
    town place;
    uint64_t shop, parking;
} errand;

static errand errand_make(uint32_t flags, uint32_t parking)
{
    errand it = {.place = town_make(NULL, (town_plan){3, 100, 2, 0, 0, flags, 1, 0})};
    town *place = &it.place;
    for (uint32_t i = 0; i < 2; i++) {
        lw_traffic_traveller_desc person;
        lw_traffic_vehicle_desc car;
        lw_traffic_traveller_desc_init(&person, sizeof person);
        lw_traffic_vehicle_desc_init(&car, sizeof car);
        person.building = place->homes[i] = town_add_building(place, 30 - 10.0 * i, 9, 0);
        town_point(place, 50 - 10.0 * i, 5, car.position);
        EXPECT_OK(lw_traffic_add_travellers(place->traffic, &person, 1, &place->people[i], NULL));
        EXPECT_OK(lw_traffic_add_vehicles(place->traffic, &car, 1, &place->cars[i], NULL));
    }
    it.shop = town_add_building(place, 150, 109, parking);
    lw_traffic_site sites[16];
    size_t count;
    EXPECT_OK(lw_traffic_list_sites(place->traffic, sites, sizeof *sites, 16, &count));
    it.parking = sites[count - 1].id;
    return it;
}

static void pass_until(town *place, uint32_t stage)
{
    while (town_pose(place, place->people[0]).stage != stage) {
        EXPECT(place->time < HOUR, "stage %u never came", stage);
        town_pass(place, SECOND / 10);
    }
}

static lw_traffic_site site(const town *place, uint64_t id)
{
    lw_traffic_site record;
    EXPECT_OK(lw_traffic_get_site(place->traffic, id, &record, sizeof record));
    return record;
}

static const uint32_t stages[] = {LW_TRAFFIC_LEAVING,   LW_TRAFFIC_WALKING_TO_VEHICLE,
                                  LW_TRAFFIC_UNPARKING, LW_TRAFFIC_DRIVING,
                                  LW_TRAFFIC_PARKING,   LW_TRAFFIC_WALKING,
                                  LW_TRAFFIC_ENTERING,  LW_TRAFFIC_INSIDE};

TEST(a_drive_goes_through_every_stage_with_no_jump_between_frames)
{
    for (uint32_t flags = 0; flags <= TOWN_WRAPS; flags++) {
        errand it = errand_make(flags, 1);
        town *place = &it.place;
        town_send(place, 0, it.shop);
        lw_traffic_pose last = town_pose(place, place->people[0]);
        uint32_t seen = 0;
        while (!place->results[LW_TRAFFIC_ARRIVED]) {
            town_pass(place, SECOND / 60);
            lw_traffic_pose now = town_pose(place, place->people[0]);
            double moved = town_distance(place, last.position, now.position);
            EXPECT(moved < (now.within == place->cars[0] ? 14.0 : 3.0) / 60, "%g m", moved);
            EXPECT(fabs(hypot(hypot(now.heading[0], now.heading[1]), now.heading[2]) - 1) < 1e-9);
            if (now.stage != last.stage && now.stage != LW_TRAFFIC_WAITING)
                EXPECT(now.stage == stages[seen++]);
            last = now;
        }
        EXPECT(seen == 8 && last.within == it.shop && last.goal == 0);
        EXPECT(town_pose(place, place->cars[0]).within == it.parking);
        EXPECT(site(place, it.parking).vehicle == place->cars[0]);
        town_free(place);
    }
}

TEST(cars_keep_to_the_right_hand_lane_and_walkers_to_the_side)
{
    errand it = errand_make(0, 1);
    town *place = &it.place;
    place->cars[1] = 0;
    town_send(place, 0, it.shop);
    town_send(place, 1, it.shop);
    pass_until(place, LW_TRAFFIC_DRIVING);
    town_pass(place, 2 * SECOND);
    /* Facing +X with Y up, the right hand is +Z. */
    lw_traffic_pose car = town_pose(place, place->cars[0]);
    lw_traffic_pose walker = town_pose(place, place->people[1]);
    EXPECT(car.heading[0] == 1 && car.position[2] == 1.75);
    EXPECT(fabs(car.speed - 2 * 2) < 0.6);
    EXPECT(walker.heading[0] == 1 && fabs(walker.position[2] - 4.5) < 0.6);
    town_free(place);
}

TEST(a_walk_takes_its_length_over_its_speed_and_ignores_one_way_streets)
{
    town place = town_make(NULL, (town_plan){3, 100, 1, 0, 0, TOWN_ONE_WAY, 1, 0});
    uint64_t ends[2] = {town_add_building(&place, 20, 104.5, 0),
                        town_add_building(&place, 160, 104.5, 0)};
    town_send(&place, 0, ends[0]);
    town_settle(&place, HOUR, false);
    for (int leg = 1; leg >= 0; leg--) {
        int64_t start = place.time;
        town_send(&place, 0, ends[leg]);
        town_settle(&place, HOUR, false);
        /* One way, it crosses the street and back. */
        double metres = (double)(place.time - start) / SECOND * 1.4;
        EXPECT(fabs(metres - (leg ? 140 : 158)) < 2.5, "%g m", metres);
    }
    town_free(&place);
}

TEST(the_last_parking_place_goes_to_one_and_the_other_is_told)
{
    errand it = errand_make(0, 1);
    town *place = &it.place;
    lw_traffic_trip trips[2] = {{place->people[0], it.shop, place->cars[0], 0, 70, 0, 0},
                                {place->people[1], it.shop, place->cars[1], 0, 71, 0, 0}};
    lw_traffic_outcome told[4];
    size_t count;
    EXPECT_OK(lw_traffic_send(place->traffic, trips, 2, &test_error));
    trips[1].parking = it.parking;
    EXPECT_OK(lw_traffic_send(place->traffic, &trips[1], 1, &test_error));
    trips[1].vehicle = place->cars[0];
    EXPECT_OK(lw_traffic_send(place->traffic, &trips[1], 1, &test_error));
    EXPECT_OK(lw_traffic_poll_outcomes(place->traffic, told, 4, &count));
    EXPECT(count == 3 && told[0].traveller == place->people[1] && told[0].key == 71);
    EXPECT(told[0].result == LW_TRAFFIC_NO_PARKING && told[1].result == LW_TRAFFIC_NO_PARKING);
    EXPECT(told[2].result == LW_TRAFFIC_VEHICLE_IN_USE);
    EXPECT(site(place, it.shop).free_parking == 0);
    EXPECT(town_pose(place, place->people[1]).within == place->homes[1]);

    trips[1].flags = LW_TRAFFIC_OR_WALK;
    EXPECT_OK(lw_traffic_send(place->traffic, &trips[1], 1, &test_error));
    town_settle(place, HOUR, false);
    EXPECT(place->results[LW_TRAFFIC_ARRIVED] == 2);
    EXPECT(site(place, it.parking).vehicle == place->cars[0]);
    town_free(place);
}

static void interrupt(uint32_t stage, uint32_t how)
{
    errand it = errand_make(0, 1);
    town *place = &it.place;
    uint64_t victims[] = {place->people[0], it.shop, place->cars[0], it.parking};
    town_send(place, 0, it.shop);
    for (uint32_t i = 0; i <= stage; i++)
        pass_until(place, stages[i]);
    lw_traffic_pose before = town_pose(place, place->people[0]);
    if (how < 4)
        EXPECT_OK(lw_traffic_remove(place->traffic, &victims[how], 1, &test_error));
    else
        EXPECT_OK(lw_traffic_cancel(place->traffic, place->people, 1, &test_error));
    bool parked = stages[stage] >= LW_TRAFFIC_WALKING, spared = parked && (how == 2 || how == 3);
    lw_traffic_info info = town_info(place);
    EXPECT(info.journey_count == spared && info.reserved_count == 0 && info.driving_count == 0);
    if (how != 1 && how != 3)
        EXPECT(site(place, it.shop).free_parking == (!parked || how == 2));
    if (how != 0)
        EXPECT(town_distance(place, town_pose(place, victims[0]).position, before.position) < 8);
    town_reload(place);
    town_settle(place, HOUR, false);
    uint32_t result = spared    ? LW_TRAFFIC_ARRIVED
                      : how < 4 ? LW_TRAFFIC_REMOVED
                                : LW_TRAFFIC_CANCELLED;
    EXPECT(place->results[result] == 1, "stage %u, way %u", stage, how);

    /* The lanes, the junction and the car are free for the neighbour. */
    uint32_t arrived = place->results[LW_TRAFFIC_ARRIVED];
    place->cars[1] = place->cars[how == 2];
    town_send(place, 1, town_add_building(place, 170, 109, 1));
    town_settle(place, 10 * MINUTE, false);
    EXPECT(place->results[LW_TRAFFIC_ARRIVED] == arrived + 1);
    town_free(place);
}

TEST(removing_or_cancelling_at_any_stage_fails_the_journey_and_leaves_nothing_reserved)
{
    for (uint32_t stage = 0; stage < 7; stage++) {
        for (uint32_t how = 0; how < 5; how++)
            interrupt(stage, how);
    }
}

TEST(those_inside_a_removed_building_stand_at_its_door)
{
    errand it = errand_make(0, 1);
    EXPECT_OK(lw_traffic_remove(it.place.traffic, it.place.homes, 1, &test_error));
    lw_traffic_pose pose = town_pose(&it.place, it.place.people[0]);
    EXPECT(pose.stage == LW_TRAFFIC_STANDING && pose.within == 0 && pose.position[0] == 30);
    town_free(&it.place);
}

static lw_roads_place road_at(const town *place, double x, double z)
{
    lw_roads_hit hit;
    EXPECT_OK(lw_roads_nearest(place->roads, (double[]){x, 0, z}, 1, 20, &hit));
    return hit.place;
}

static void cut(town *place, double x, double z)
{
    uint64_t line = road_at(place, x, z).id;
    EXPECT_OK(lw_roads_remove(place->roads, &line, 1, &test_error));
}

/* Gives the greatest X that it came to. */
static double follow(town *place, double longest_jump)
{
    lw_traffic_pose last = town_pose(place, place->people[0]);
    double farthest = 0;
    while (town_info(place).journey_count) {
        EXPECT(place->time < HOUR);
        town_pass(place, SECOND / 10);
        lw_traffic_pose now = town_pose(place, place->people[0]);
        EXPECT(town_distance(place, last.position, now.position) < longest_jump);
        farthest = fmax(farthest, now.position[0]);
        last = now;
    }
    return farthest;
}

static errand under_way(bool driving)
{
    errand it = errand_make(0, 1);
    it.place.cars[0] *= driving;
    town_send(&it.place, 0, it.shop);
    pass_until(&it.place, driving ? LW_TRAFFIC_DRIVING : LW_TRAFFIC_WALKING);
    return it;
}

TEST(a_road_that_is_cut_or_slowed_ahead_is_gone_round_without_a_jump)
{
    for (int i = 0; i < 6; i++) {
        errand it = under_way(i % 2);
        lw_roads_change flood = {.line = road_at(&it.place, 100, 50).id, .speed = 0.1};
        if (i / 2 == 1)
            cut(&it.place, 100, 50);
        if (i / 2 == 2)
            EXPECT_OK(lw_roads_change_lines(it.place.roads, &flood, 1, &test_error));
        cut(&it.place, 0, 50);
        EXPECT((follow(&it.place, 1.5) > 190) == (i >= 2));
        EXPECT(it.place.results[LW_TRAFFIC_ARRIVED] == 1);
        town_free(&it.place);
    }
}

TEST(a_journey_goes_on_when_the_lines_under_it_and_its_goal_are_split)
{
    for (int driving = 0; driving < 2; driving++) {
        errand it = under_way(driving);
        lw_roads_place places[2] = {road_at(&it.place, 55, 0), road_at(&it.place, 152, 100)};
        lw_traffic_pose before = town_pose(&it.place, it.place.people[0]);
        EXPECT_OK(lw_roads_split(it.place.roads, places, NULL, 2, NULL, &test_error));
        lw_traffic_pose after = town_pose(&it.place, it.place.people[0]);
        EXPECT(town_distance(&it.place, before.position, after.position) == 0);
        follow(&it.place, driving ? 4 : 0.3);
        EXPECT(it.place.results[LW_TRAFFIC_ARRIVED] == 1);
        town_free(&it.place);
    }
}

TEST(with_no_road_left_a_journey_fails_where_the_traveller_is)
{
    for (int i = 0; i < 4; i++) {
        errand it = under_way(i % 2);
        town_pass(&it.place, i % 2 ? 0 : 10 * SECOND);
        if (i < 2) {
            cut(&it.place, 50, 0);
        } else {
            for (int x = 0; x <= 200; x += 100)
                cut(&it.place, x, 50);
        }
        follow(&it.place, 4);
        EXPECT(it.place.results[LW_TRAFFIC_NO_ROUTE] == 1);
        EXPECT(town_pose(&it.place, it.place.people[0]).stage == LW_TRAFFIC_STANDING);
        EXPECT(site(&it.place, it.shop).free_parking == 1);
        town_free(&it.place);
    }
}

TEST(a_step_finds_only_so_many_routes_and_an_idle_age_takes_no_steps)
{
    town place = town_make(NULL, (town_plan){3, 100, 40, 0, 4, 0, 1, 0});
    town_send_all(&place, true);
    town_pass(&place, SECOND / 4);
    EXPECT(town_info(&place).planning_count == 40 - 16);
    town_pass(&place, LW_MAX_TIME - place.time);
    EXPECT(place.results[LW_TRAFFIC_ARRIVED] == 40);
    town_free(&place);
}

TEST(bad_input_to_traffic_is_refused_and_changes_nothing)
{
    errand it = errand_make(0, 1);
    lw_traffic *traffic = it.place.traffic, *other;
    uint64_t hash = lw_traffic_hash(traffic), ids[2] = {it.shop, it.place.nodes[0]};
    lw_traffic_desc desc;
    lw_traffic_desc_init(&desc, sizeof desc);
    desc.gap = NAN;
    desc.roads = it.place.roads;
    EXPECT_ERROR(lw_traffic_create(NULL, &desc, &other, &test_error), LW_ERROR_ARGUMENT, "gap");
    lw_traffic_vehicle_desc cars[2];
    lw_traffic_vehicle_desc_init(&cars[0], sizeof *cars);
    cars[0].parking = it.parking;
    cars[1] = cars[0];
    EXPECT_ERROR(lw_traffic_add_vehicles(traffic, cars, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "vehicles[1] is taken");
    lw_traffic_building_desc building = {.size = sizeof building, .door = {INFINITY}};
    EXPECT_ERROR(lw_traffic_add_buildings(traffic, &building, 1, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "buildings[0]");
    lw_traffic_trip trips[2] = {{.traveller = it.place.people[0], .building = it.shop},
                                {.traveller = it.place.people[1], .building = it.parking}};
    EXPECT_ERROR(lw_traffic_send(traffic, trips, 2, &test_error), LW_ERROR_NOT_FOUND, "trips[1]");
    EXPECT_ERROR(lw_traffic_remove(traffic, ids, 2, &test_error), LW_ERROR_NOT_FOUND, "ids[1]");
    EXPECT_ERROR(lw_traffic_cancel(traffic, ids, 1, &test_error), LW_ERROR_NOT_FOUND, "traveller");
    EXPECT_ERROR(lw_traffic_advance(traffic, -1, &test_error), LW_ERROR_ARGUMENT, "time");
    lw_traffic_pose pose;
    EXPECT(lw_traffic_poses(traffic, ids, 1, &pose, sizeof pose) == LW_ERROR_NOT_FOUND);
    EXPECT(lw_traffic_list_vehicles(traffic, &pose, sizeof pose, 1, NULL) == LW_ERROR_CAPACITY);
    EXPECT(lw_traffic_hash(traffic) == hash && site(&it.place, it.shop).free_parking == 1);
    town_free(&it.place);
}

TEST(a_vehicle_that_pulls_over_does_not_jump)
{
    const uint32_t in_lane[] = {LW_TRAFFIC_UNPARKING, LW_TRAFFIC_DRIVING, LW_TRAFFIC_PARKING};
    for (int i = 0; i < 6; i++) {
        errand it = errand_make(i % 2 ? TOWN_PLANET : 0, 1);
        town *place = &it.place;
        town_send(place, 0, it.shop);
        pass_until(place, in_lane[i / 2]);
        town_pass(place, SECOND + SECOND / 2);
        lw_traffic_pose last = town_pose(place, place->cars[0]);
        EXPECT_OK(lw_traffic_cancel(place->traffic, place->people, 1, &test_error));
        for (int frame = 0; frame < 100; frame++) {
            if (frame == 10)
                town_reload(place);
            if (frame == 20 && i % 2)
                town_send(place, 0, it.shop);
            lw_traffic_pose pose = town_pose(place, place->cars[0]);
            double moved = town_distance(place, last.position, pose.position);
            EXPECT(moved < 0.4, "%g m in frame %d of case %d", moved, frame, i);
            last = pose;
            town_pass(place, SECOND / 25);
        }
        town_free(place);
    }
}
