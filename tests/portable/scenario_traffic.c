/* Two drivers and a walker on a planet, whose road is split under them; and a small flock. */
#include "scenario.h"

#include "../../src/core/error.h"

enum {
    PEOPLE = 3,
    BIRDS = 70
};

#define SECOND ((int64_t)1000000)

typedef struct village {
    lw_roads *roads;
    lw_traffic *traffic, *loaded;
    lw_archive *archive;
    uint64_t lines[2];
} village;

static lw_status lay_roads(lw_context *context, village *place, lw_error *error)
{
    static const double corners[] = {900, 0, 0, 900, 70, 5, 901, 75, 60};
    uint64_t nodes[3];
    lw_roads_desc map = {.size = sizeof map, .round = 1};
    LWI_TRY(lw_roads_create(context, &map, &place->roads, error));
    LWI_TRY(lw_roads_add_nodes(place->roads, corners, NULL, 3, nodes, error));
    lw_roads_line_desc lines[2];
    for (int i = 0; i < 2; i++)
        lines[i] = (lw_roads_line_desc){
            .size = sizeof *lines, .from = nodes[i], .to = nodes[i + 1], .speed = 9};
    return lw_roads_add_lines(place->roads, lines, 2, place->lines, error);
}

static lw_status set_out(lw_traffic *traffic, lw_error *error)
{
    uint64_t inn, cars[PEOPLE] = {0}, people[PEOPLE];
    lw_traffic_building_desc door = {.size = sizeof door, .door = {900, 82, 45}};
    LWI_TRY(lw_traffic_add_buildings(traffic, &door, 1, &inn, error));
    lw_traffic_parking_desc places[PEOPLE];
    lw_traffic_vehicle_desc vehicles[PEOPLE];
    lw_traffic_traveller_desc travellers[PEOPLE];
    lw_traffic_trip trips[PEOPLE];
    for (int i = 0; i < PEOPLE; i++) {
        places[i] = (lw_traffic_parking_desc){
            .size = sizeof *places, .building = inn, .position = {900, 80, 30 + 5 * i}};
        vehicles[i] = (lw_traffic_vehicle_desc){.size = sizeof *vehicles,
                                                .position = {900, 9 * i, 5},
                                                .length = 4 + 4 * i,
                                                .speed = 20};
        travellers[i] = (lw_traffic_traveller_desc){
            .size = sizeof *travellers, .position = {900, 9 * i, 7}, .speed = 3};
    }
    LWI_TRY(lw_traffic_add_parking(traffic, places, PEOPLE, NULL, error));
    LWI_TRY(lw_traffic_add_vehicles(traffic, vehicles, PEOPLE - 1, cars, error));
    LWI_TRY(lw_traffic_add_travellers(traffic, travellers, PEOPLE, people, error));
    for (int i = 0; i < PEOPLE; i++)
        trips[i] = (lw_traffic_trip){.traveller = people[i], .building = inn, .vehicle = cars[i]};
    return lw_traffic_send(traffic, trips, PEOPLE, error);
}

static lw_status travel(lw_context *context, village *place, uint64_t *hash, lw_error *error)
{
    LWI_TRY(lay_roads(context, place, error));
    lw_traffic_desc rules;
    lw_traffic_desc_init(&rules, sizeof rules);
    rules.roads = place->roads;
    LWI_TRY(lw_traffic_create(context, &rules, &place->traffic, error));
    LWI_TRY(set_out(place->traffic, error));
    LWI_TRY(lw_traffic_advance(place->traffic, 6 * SECOND, error));
    LWI_TRY(lw_roads_split(place->roads, &(lw_roads_place){place->lines[1], 0.2}, NULL, 1, NULL,
                           error));
    LWI_TRY(lw_archive_create(context, &place->archive, error));
    LWI_TRY(lw_traffic_save(place->traffic, place->archive, "traffic", error));
    LWI_TRY(
        lw_traffic_load(context, place->roads, place->archive, "traffic", &place->loaded, error));
    for (int64_t time = 7 * SECOND; time < 60 * SECOND; time += 1300000) {
        lw_traffic_pose poses[PEOPLE];
        LWI_TRY(lw_traffic_advance(place->loaded, time, error));
        LWI_TRY(lw_traffic_list_travellers(place->loaded, poses, sizeof *poses, PEOPLE, NULL));
        scenario_fold(hash, poses, sizeof poses);
    }
    uint64_t state = lw_traffic_hash(place->loaded);
    scenario_fold(hash, &state, sizeof state);
    return LW_OK;
}

lw_status scenario_traffic(lw_context *context, uint64_t *hash, lw_error *error)
{
    village place = {0};
    lw_status status = travel(context, &place, hash, error);
    lw_archive_destroy(place.archive);
    lw_traffic_destroy(place.loaded);
    lw_traffic_destroy(place.traffic);
    lw_roads_destroy(place.roads);
    return status;
}

static int32_t slope(void *user, const double *positions, size_t count, double *heights)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        heights[i] = positions[3 * i] / 3 - 5;
    return 0;
}

static lw_status fly(lw_context *context, lw_flock *flocks[2], lw_archive **archive,
                     lw_error *error)
{
    lw_flock_bird birds[BIRDS] = {{0}};
    for (uint64_t i = 0; i < BIRDS; i++) {
        for (int axis = 0; axis < 3; axis++)
            birds[i].position[axis] = (double)(lw_random(1, axis, i) % 1500) / 100;
    }
    LWI_TRY(lw_flock_create(context, NULL, &flocks[0], error));
    LWI_TRY(lw_flock_add_birds(flocks[0], birds, BIRDS, NULL, error));
    LWI_TRY(lw_flock_set_goal(flocks[0], (double[]){40, 20, 0}, 10, 3, error));
    LWI_TRY(lw_flock_advance(flocks[0], SECOND / 3, slope, NULL, error));
    LWI_TRY(lw_archive_create(context, archive, error));
    LWI_TRY(lw_flock_save(flocks[0], *archive, "flock", error));
    LWI_TRY(lw_flock_load(context, *archive, "flock", &flocks[1], error));
    return lw_flock_advance(flocks[1], SECOND, slope, NULL, error);
}

lw_status scenario_flock(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_flock *flocks[2] = {NULL, NULL};
    lw_archive *archive = NULL;
    lw_status status = fly(context, flocks, &archive, error);
    uint64_t state = lw_flock_hash(flocks[1]);
    scenario_fold(hash, &state, sizeof state);
    lw_archive_destroy(archive);
    lw_flock_destroy(flocks[0]);
    lw_flock_destroy(flocks[1]);
    return status;
}
