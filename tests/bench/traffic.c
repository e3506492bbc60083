/* Travel and flocks, on one thread. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 80, /* Junctions. */
    CARS = 10000,
    PEOPLE = 2 * CARS,
    BIRDS = 10000,
    TICKS = 40,
    RUNS = 7
};

#define BLOCK 100.0 /* Metres. */

static double chance(uint64_t purpose, uint64_t index)
{
    return (double)(lw_random(1, purpose, index) >> 11) * 0x1p-53;
}

static void must(lw_status status)
{
    bench_require(status == LW_OK, lw_status_name(status));
}

typedef struct city {
    lw_roads *roads;
    lw_traffic *traffic;
    int64_t time, step;
    bool restless;
    uint64_t buildings[PEOPLE], people[PEOPLE], cars[CARS], sent;
    lw_traffic_pose poses[PEOPLE];
} city;

static void lay_streets(lw_context *context, city *town)
{
    uint64_t *nodes = bench_alloc((size_t)SIDE * SIDE, sizeof *nodes);
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    must(lw_roads_create(context, NULL, &town->roads, NULL));
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, z = i / SIDE;
        must(lw_roads_add_nodes(town->roads, (double[]){x * BLOCK, 0, z * BLOCK}, NULL, 1,
                                &nodes[i], NULL));
        for (uint32_t way = 0; way < 2; way++) {
            if ((way ? z : x) == 0)
                continue;
            line.from = nodes[i - (way ? SIDE : 1)];
            line.to = nodes[i];
            line.speed = 13 + chance(1, 2 * i + way);
            must(lw_roads_add_lines(town->roads, &line, 1, NULL, NULL));
        }
    }
    must(lw_roads_prepare(town->roads, NULL));
    free(nodes);
}

static void add_household(city *town, uint32_t i)
{
    lw_traffic_building_desc building;
    lw_traffic_parking_desc place;
    lw_traffic_vehicle_desc car;
    lw_traffic_traveller_desc person;
    lw_traffic_building_desc_init(&building, sizeof building);
    lw_traffic_parking_desc_init(&place, sizeof place);
    lw_traffic_vehicle_desc_init(&car, sizeof car);
    lw_traffic_traveller_desc_init(&person, sizeof person);
    place.position[i % 2 ? 0 : 2] = chance(2, i) * (SIDE - 1) * BLOCK;
    place.position[i % 2 ? 2 : 0] = floor(chance(3, i) * SIDE) * BLOCK + 6;
    building.door[0] = place.position[0] + 2;
    building.door[2] = place.position[2] + 2;
    must(lw_traffic_add_buildings(town->traffic, &building, 1, &town->buildings[i], NULL));
    place.building = person.building = town->buildings[i];
    for (uint32_t n = 0; n < 8; n++)
        must(lw_traffic_add_parking(town->traffic, &place, 1, &car.parking, NULL));
    if (i < CARS)
        must(lw_traffic_add_vehicles(town->traffic, &car, 1, &town->cars[i], NULL));
    must(lw_traffic_add_travellers(town->traffic, &person, 1, &town->people[i], NULL));
}

static void send_anywhere(city *town, uint64_t i)
{
    lw_traffic_trip trip = {.traveller = town->people[i],
                            .building = town->buildings[lw_random(1, 4, town->sent++) % PEOPLE],
                            .vehicle = i < CARS ? town->cars[i] : 0,
                            .key = i};
    must(lw_traffic_send(town->traffic, &trip, 1, NULL));
}

/* In a restless city whoever arrives sets out again, so finding routes is part of the time. */
static void commute(void *data)
{
    city *town = data;
    for (int tick = 0; tick < TICKS; tick++) {
        must(lw_traffic_advance(town->traffic, town->time += town->step, NULL));
        lw_traffic_outcome outcome;
        for (size_t count;
             lw_traffic_poll_outcomes(town->traffic, &outcome, 1, &count) == LW_OK && count;) {
            if (town->restless)
                send_anywhere(town, outcome.key);
        }
    }
}

static void pose_all(void *data)
{
    city *town = data;
    must(lw_traffic_list_travellers(town->traffic, town->poses, sizeof *town->poses, PEOPLE, NULL));
}

static void measure_commute(lw_context *context)
{
    city *town = bench_alloc(1, sizeof *town);
    lay_streets(context, town);
    lw_traffic_desc desc;
    lw_traffic_desc_init(&desc, sizeof desc);
    town->step = desc.step;
    town->restless = true;
    desc.roads = town->roads;
    must(lw_traffic_create(context, &desc, &town->traffic, NULL));
    for (uint32_t i = 0; i < PEOPLE; i++)
        add_household(town, i);
    for (uint32_t i = 0; i < PEOPLE; i++)
        send_anywhere(town, i);
    while (town->time < 400 * (int64_t)1000000)
        commute(town);
    double tick = bench_best(RUNS, commute, town) / TICKS, poses = bench_best(RUNS, pose_all, town);
    uint32_t driving = 0, rolling = 0, walking = 0;
    for (uint32_t i = 0; i < PEOPLE; i++) {
        const lw_traffic_pose *pose = &town->poses[i];
        driving += pose->stage == LW_TRAFFIC_DRIVING;
        rolling += pose->stage == LW_TRAFFIC_DRIVING && pose->speed > 0;
        walking += i >= CARS && pose->speed > 0;
    }
    bench_require(driving > CARS * 0.95 && walking > CARS * 0.99, "too few are on the move");
    town->restless = false;
    double moving = bench_best(3, commute, town) / TICKS;
    bench_report("ai.commute_ms", tick * 1e3,
                 "%u cars driving, %u of them rolling, and %u walkers; %.2f with no new journeys; "
                 "all poses take %.2f more",
                 driving, rolling, walking, moving * 1e3, poses * 1e3);
    lw_traffic_destroy(town->traffic);
    lw_roads_destroy(town->roads);
    free(town);
}

typedef struct sky {
    lw_flock *flock;
    int64_t time, step;
} sky;

static int32_t valley(void *user, const double *positions, size_t count, double *heights)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        heights[i] = 0.2 * fabs(positions[3 * i]);
    return 0;
}

static void fly(void *data)
{
    sky *air = data;
    must(lw_flock_advance(air->flock, air->time += TICKS * air->step, valley, NULL, NULL));
}

static double mean_neighbours(const lw_flock_bird *birds, double sight)
{
    double seen = 0;
    for (uint32_t i = 0; i < BIRDS; i += 50) {
        for (uint32_t j = 0; j < BIRDS; j++) {
            const double *a = birds[i].position, *b = birds[j].position;
            seen += i != j && hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]) < sight;
        }
    }
    return seen * 50 / BIRDS;
}

static void measure_flock(lw_context *context)
{
    lw_flock_desc desc;
    lw_flock_desc_init(&desc, sizeof desc);
    sky air = {.step = desc.step};
    lw_flock_bird *birds = bench_alloc(BIRDS, sizeof *birds);
    for (uint32_t i = 0; i < 3 * BIRDS; i++) {
        birds[i / 3].position[i % 3] = 100 * chance(5, i) + (i % 3 == 1 ? 20 : -50);
        birds[i / 3].velocity[i % 3] = 16 * chance(6, i) - 8;
    }
    must(lw_flock_create(context, &desc, &air.flock, NULL));
    must(lw_flock_add_birds(air.flock, birds, BIRDS, NULL, NULL));
    must(lw_flock_set_goal(air.flock, (double[]){0, 50, 0}, 100, 3, NULL));
    while (air.time < 30 * (int64_t)1000000)
        fly(&air);
    double tick = bench_best(RUNS, fly, &air) / TICKS;
    must(lw_flock_list_birds(air.flock, birds, BIRDS, NULL));
    bench_report("ai.flock_ms", tick * 1e3, "%d birds about one goal, each with %.0f neighbours",
                 BIRDS, mean_neighbours(birds, desc.sight));
    lw_flock_destroy(air.flock);
    free(birds);
}

int main(void)
{
    lw_context *context = bench_context(1);
    measure_commute(context);
    measure_flock(context);
    lw_context_destroy(context);
    return 0;
}
