#include "town.h"

#include "core/vec3.h"

#define STREET_SPEED 12.0
#define SETBACK 9.0 /* Of doors, from the middle of the street. */
#define CAR_WIDTH 1.8

void town_point(const town *place, double x, double z, double *position)
{
    lwi_vec3 point = {x, 0, z};
    if (place->plan.flags & TOWN_PLANET)
        point = lwi_scale(lwi_unit((lwi_vec3){TOWN_RADIUS, x, z}), TOWN_RADIUS);
    memcpy(position, &point, sizeof point);
}

static void add_street(town *place, uint32_t x, uint32_t z, bool along_x)
{
    const town_plan *plan = &place->plan;
    uint32_t side = plan->side, to_x = x + along_x, to_z = z + !along_x, row = along_x ? z : x;
    if (!(plan->flags & TOWN_WRAPS) && (to_x == side || to_z == side))
        return;
    uint64_t ends[2] = {place->nodes[z * side + x], place->nodes[to_z % side * side + to_x % side]};
    bool one_way = plan->flags & TOWN_ONE_WAY && row > 0 && row < side - 1;
    uint64_t draw = 2 * (z * side + x) + along_x;
    double bend[3];
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = ends[one_way && row % 2];
    line.to = ends[!(one_way && row % 2)];
    line.flags = one_way ? LW_ROADS_ONE_WAY : 0;
    line.speed = STREET_SPEED * (0.9 + 0.2 * test_chance(plan->seed + 1, draw));
    if (plan->flags & TOWN_BENT) {
        town_point(place, (x + (along_x ? 0.5 : 0.08)) * plan->block,
                   (z + (along_x ? -0.08 : 0.5)) * plan->block, bend);
        line.bends = bend;
        line.bend_count = 1;
    }
    lw_roads_place cut;
    EXPECT_OK(lw_roads_add_lines(place->roads, &line, 1, &cut.id, &test_error));
    for (uint64_t i = 0; i < 4 && plan->flags & TOWN_CHOPPED; i++) {
        double chance = test_chance(plan->seed + 2, 4 * draw + i);
        lw_roads_junction made;
        cut.fraction = chance * chance + 1e-4;
        if (chance > 0.7)
            break;
        EXPECT_OK(lw_roads_split(place->roads, &cut, NULL, 1, &made, &test_error));
        cut.id = made.after;
    }
}

static void lay_streets(town *place, lw_context *context)
{
    const town_plan *plan = &place->plan;
    uint32_t side = plan->side;
    lw_roads_desc map;
    lw_roads_desc_init(&map, sizeof map);
    map.round = (plan->flags & TOWN_PLANET) != 0;
    map.wrap_x = map.wrap_z = plan->flags & TOWN_WRAPS ? side * plan->block : 0;
    EXPECT_OK(lw_roads_create(context, &map, &place->roads, &test_error));
    for (uint32_t z = 0; z < side; z++) {
        for (uint32_t x = 0; x < side; x++) {
            double position[3];
            town_point(place, x * plan->block, z * plan->block, position);
            EXPECT_OK(lw_roads_add_nodes(place->roads, position, NULL, 1,
                                         &place->nodes[z * side + x], &test_error));
        }
    }
    for (uint32_t i = 0; i < 2 * side * side; i++)
        add_street(place, i / 2 % side, i / 2 / side, i % 2);
}

uint64_t town_add_building(town *place, double x, double z, uint32_t parking)
{
    lw_traffic_building_desc building;
    lw_traffic_parking_desc spot;
    lw_traffic_building_desc_init(&building, sizeof building);
    lw_traffic_parking_desc_init(&spot, sizeof spot);
    town_point(place, x, z, building.door);
    EXPECT_OK(lw_traffic_add_buildings(place->traffic, &building, 1, &spot.building, &test_error));
    for (uint32_t i = 0; i < parking; i++) {
        town_point(place, x + 5 + i % 4 * 5, z, spot.position);
        EXPECT_OK(lw_traffic_add_parking(place->traffic, &spot, 1, NULL, &test_error));
    }
    return spot.building;
}

static uint64_t add_somewhere(town *place, uint64_t draw, uint32_t parking)
{
    const town_plan *plan = &place->plan;
    double blocks = plan->side - !(plan->flags & TOWN_WRAPS);
    double x = test_chance(plan->seed, 3 * draw) * blocks * plan->block;
    double z = floor(test_chance(plan->seed, 3 * draw + 1) * plan->side) * plan->block;
    z += test_chance(plan->seed, 3 * draw + 2) < 0.5 ? SETBACK : -SETBACK;
    return town_add_building(place, x, z, parking);
}

static void add_person(town *place, uint32_t i)
{
    lw_traffic_traveller_desc person;
    lw_traffic_traveller_desc_init(&person, sizeof person);
    person.key = i;
    person.building = place->homes[i];
    EXPECT_OK(
        lw_traffic_add_travellers(place->traffic, &person, 1, &place->people[i], &test_error));
}

static void add_cars(town *place)
{
    size_t count;
    EXPECT_OK(lw_traffic_list_sites(place->traffic, NULL, 0, 0, &count));
    lw_traffic_site *sites = test_alloc(count + 1, sizeof *sites);
    EXPECT_OK(lw_traffic_list_sites(place->traffic, sites, sizeof *sites, count, NULL));
    for (uint32_t i = 0; i < place->plan.drivers; i++) {
        lw_traffic_vehicle_desc car;
        lw_traffic_vehicle_desc_init(&car, sizeof car);
        car.key = i;
        car.parking = sites[place->plan.people + i].id;
        if (place->plan.flags & TOWN_LORRIES && i % 5 == 0) {
            car.length = 9;
            car.speed = 8;
        }
        place->lengths[i] = car.length;
        EXPECT_OK(lw_traffic_add_vehicles(place->traffic, &car, 1, &place->cars[i], &test_error));
    }
}

town town_make(lw_context *context, town_plan plan)
{
    size_t room = plan.people + 1;
    town place = {.plan = plan,
                  .nodes = test_alloc((size_t)plan.side * plan.side, sizeof(uint64_t)),
                  .homes = test_alloc(room, sizeof(uint64_t)),
                  .works = test_alloc(room, sizeof(uint64_t)),
                  .people = test_alloc(room, sizeof(uint64_t)),
                  .cars = test_alloc(room, sizeof(uint64_t)),
                  .lengths = test_alloc(room, sizeof(double)),
                  .poses = test_alloc(room, sizeof(lw_traffic_pose))};
    lay_streets(&place, context);
    lw_traffic_desc desc;
    lw_traffic_desc_init(&desc, sizeof desc);
    desc.step = plan.step ? plan.step : desc.step;
    desc.roads = place.roads;
    EXPECT_OK(lw_traffic_create(context, &desc, &place.traffic, &test_error));
    for (uint32_t i = 0; i < plan.people; i++) {
        place.homes[i] = add_somewhere(&place, i, i < plan.drivers);
        add_person(&place, i);
    }
    add_cars(&place);
    for (uint32_t i = 0; i < plan.people && plan.workplaces; i++)
        place.works[i] = i < plan.workplaces ? add_somewhere(&place, plan.people + i,
                                                             plan.drivers / plan.workplaces + 1)
                                             : place.works[i - plan.workplaces];
    return place;
}

void town_free(town *place)
{
    lw_traffic_destroy(place->traffic);
    lw_roads_destroy(place->roads);
}

void town_send(town *place, uint32_t person, uint64_t building)
{
    lw_traffic_trip trip = {.traveller = place->people[person],
                            .building = building,
                            .vehicle = place->cars[person],
                            .key = person};
    EXPECT_OK(lw_traffic_send(place->traffic, &trip, 1, &test_error));
}

void town_send_all(town *place, bool to_work)
{
    for (uint32_t i = 0; i < place->plan.people; i++)
        town_send(place, i, to_work ? place->works[i] : place->homes[i]);
}

void town_pass(town *place, int64_t span)
{
    place->time += span;
    EXPECT_OK(lw_traffic_advance(place->traffic, place->time, &test_error));
    lw_traffic_outcome outcome;
    for (size_t count;
         lw_traffic_poll_outcomes(place->traffic, &outcome, 1, &count) == LW_OK && count;)
        place->results[outcome.result]++;
}

void town_settle(town *place, int64_t most, bool check_overlaps)
{
    for (int64_t end = place->time + most; town_info(place).journey_count;) {
        EXPECT(place->time < end, "%u are still travelling, %u in a lane; flags %u, seed %u",
               town_info(place).journey_count, town_info(place).driving_count, place->plan.flags,
               (unsigned)place->plan.seed);
        town_pass(place, 370000);
        if (check_overlaps)
            town_check_overlaps(place);
    }
    town_pass(place, 0);
}

lw_traffic_info town_info(const town *place)
{
    lw_traffic_info info;
    EXPECT_OK(lw_traffic_get_info(place->traffic, &info, sizeof info));
    return info;
}

lw_traffic_pose town_pose(const town *place, uint64_t id)
{
    lw_traffic_pose pose;
    EXPECT_OK(lw_traffic_poses(place->traffic, &id, 1, &pose, sizeof pose));
    return pose;
}

static lwi_vec3 vector(const double *xyz)
{
    return (lwi_vec3){xyz[0], xyz[1], xyz[2]};
}

static lwi_vec3 apart(const town *place, const double *a, const double *b)
{
    lwi_vec3 way = lwi_sub(vector(b), vector(a));
    if (place->plan.flags & TOWN_WRAPS) {
        way.x = remainder(way.x, place->plan.side * place->plan.block);
        way.z = remainder(way.z, place->plan.side * place->plan.block);
    }
    return way;
}

double town_distance(const town *place, const double *a, const double *b)
{
    return lwi_length(apart(place, a, b));
}

/* By separating axes. */
static bool overlap(const town *place, const lw_traffic_pose *a, const lw_traffic_pose *b)
{
    lwi_vec3 way = apart(place, a->position, b->position), axes[4];
    if (lwi_dot(way, way) > 100)
        return false;
    lwi_vec3 up = place->plan.flags & TOWN_PLANET ? vector(a->position) : (lwi_vec3){0, 1, 0};
    double sizes[4] = {place->lengths[a->key], place->lengths[b->key], CAR_WIDTH, CAR_WIDTH};
    for (int i = 0; i < 2; i++) {
        axes[i] = vector((i ? b : a)->heading);
        axes[i + 2] = lwi_unit(lwi_cross(axes[i], up));
    }
    for (int i = 0; i < 4; i++) {
        double reach = 0;
        for (int j = 0; j < 4; j++)
            reach += fabs(lwi_dot(axes[i], axes[j])) * sizes[j] / 2;
        if (fabs(lwi_dot(way, axes[i])) >= reach)
            return false;
    }
    return true;
}

void town_check_overlaps(const town *place)
{
    lw_traffic_pose *poses = place->poses;
    size_t count, driving = 0;
    if (town_info(place).driving_count < 2)
        return;
    EXPECT_OK(
        lw_traffic_list_vehicles(place->traffic, poses, sizeof *poses, place->plan.people, &count));
    for (size_t i = 0; i < count; i++) {
        if (poses[i].stage != LW_TRAFFIC_DRIVING)
            continue;
        const lw_traffic_pose *a = &poses[i];
        for (const lw_traffic_pose *b = poses; b < poses + driving; b++)
            EXPECT(!overlap(place, a, b),
                   "flags %u, seed %u, %.2f s: %u at %.1f, %.1f toward %.1f, %.1f and %u at %.1f, "
                   "%.1f toward %.1f, %.1f",
                   place->plan.flags, (unsigned)place->plan.seed, (double)place->time / 1e6,
                   (unsigned)a->key, a->position[0], a->position[2], a->heading[0], a->heading[2],
                   (unsigned)b->key, b->position[0], b->position[2], b->heading[0], b->heading[2]);
        poses[driving++] = *a;
    }
}

void town_reload(town *place)
{
    lw_archive *archive;
    uint64_t hash = lw_traffic_hash(place->traffic);
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_roads_save(place->roads, archive, "roads", &test_error));
    EXPECT_OK(lw_traffic_save(place->traffic, archive, "traffic", &test_error));
    town_free(place);
    EXPECT_OK(lw_roads_load(NULL, archive, "roads", &place->roads, &test_error));
    EXPECT_OK(
        lw_traffic_load(NULL, place->roads, archive, "traffic", &place->traffic, &test_error));
    EXPECT(lw_traffic_hash(place->traffic) == hash);
    lw_archive_destroy(archive);
}

void write_section(lwi_writer *writer, const void *object)
{
    const lw_archive_section *section = object;
    lwi_write(writer, section->bytes, (size_t)section->size);
}
