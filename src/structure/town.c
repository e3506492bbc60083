/* Planning a town from its record, and reading the plan. */
#include "structure/town.h"

#include "core/desc.h"
#include "core/memory.h"
#include "core/random.h"

#define SEARCH_REACH 1000 /* Metres, for a square. */
#define SEARCH_SPACING 14
#define SQUARE_REACH 16
#define SQUARE_GRADE 0.2

static const lw_structure_plan_desc defaults = {.size = sizeof defaults, .population = 200};

void lw_structure_plan_desc_init(lw_structure_plan_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_position(const char *name, const double *position, lw_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range(name, position[axis], -1e12, 1e12, error));
    return LW_OK;
}

static lw_status read_desc(lw_structure_plan_desc *desc, const lw_structure_plan_desc *given,
                           lw_error *error)
{
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_structure_plan_desc", error));
    LWI_TRY(lwi_check_range("population", desc->population, 1, LW_STRUCTURE_MAX_POPULATION, error));
    LWI_TRY(lwi_check_range("age", desc->age, 0, LWI_MAX_STRUCTURE_AGE, error));
    LWI_TRY(lwi_check_range("road_count", desc->road_count, 0, LW_STRUCTURE_MAX_ROADS, error));
    LWI_TRY(check_position("position", desc->position, error));
    if (desc->road_count)
        LWI_REQUIRE(desc->roads, error);
    for (size_t i = 0; i < desc->road_count; i++)
        LWI_TRY(check_position("a road", desc->roads + 3 * i, error));
    return LW_OK;
}

static void centre_sheet(lwi_planner *plan, lwi_vec3 origin)
{
    bool round = plan->planet_radius > 0;
    lwi_vec3 up = round && lwi_length(origin) > 1e-30 ? lwi_unit(origin) : (lwi_vec3){0, 1, 0};
    plan->origin = round ? lwi_scale(up, plan->planet_radius) : origin;
    plan->compass = lwi_compass_of(up);
}

/* The first place on a spiral with dry and gentle ground all round it. */
static bool find_square(lwi_planner *plan, double *altitude)
{
    for (int i = 0; SEARCH_SPACING * sqrt(i) < SEARCH_REACH; i++) {
        lwi_flat points[7];
        double altitudes[7];
        points[6] =
            lwi_flat_step((lwi_flat){0}, lwi_flat_way(2.39996 * i), SEARCH_SPACING * sqrt(i));
        for (int j = 0; j < 6; j++)
            points[j] = lwi_flat_step(points[6], lwi_flat_way(j * LWI_PI / 3), SQUARE_REACH);
        lwi_town_sound(plan, points, LWI_COUNT(points), true, altitudes);
        bool good = true;
        for (int j = 0; good && j < 6; j++)
            good = fabs(altitudes[j] - altitudes[6]) < SQUARE_GRADE * SQUARE_REACH;
        if (good) {
            *altitude = altitudes[6];
            centre_sheet(plan, lwi_town_position(plan, points[6], altitudes[6]));
            return true;
        }
    }
    return false;
}

static void settle_shape(lwi_planner *plan)
{
    lw_structure_plan_desc *desc = &plan->desc;
    plan->urbanity = lwi_clamp(lwi_log(desc->population / 150.0) / lwi_log(100), 0, 1);
    /* Square metres to a person, streets and gardens included. */
    double room = lwi_lerp(60, 13, sqrt(plan->urbanity));
    plan->radius = 25 + sqrt(desc->population * room / LWI_PI);
    plan->extent = 4 * plan->radius + 300;
    if (plan->planet_radius > 0)
        plan->extent = LWI_MIN(plan->extent, plan->planet_radius / 5);
    plan->wall = desc->features & LW_STRUCTURE_USE_WALL ? LWI_MAX(0.9 * plan->radius, 58) : 0;
    plan->side = (int32_t)(2 * plan->extent / LWI_TOWN_CELL) + 1;

    for (size_t i = 0; i < desc->road_count; i++) {
        const double *far = desc->roads + 3 * i;
        lwi_vec3 way = lwi_sub((lwi_vec3){far[0], far[1], far[2]}, plan->origin);
        plan->road_angles[i] = LWI_PI / 2 - lwi_compass_heading(&plan->compass, way);
    }
    if (desc->road_count)
        return;
    desc->road_count =
        2 + (uint32_t)(2.5 * plan->urbanity + lwi_uniform(plan->key, UINT64_MAX - 1));
    for (uint32_t i = 0; i < desc->road_count; i++) {
        double turns = lwi_uniform(plan->key, UINT64_MAX - 2) +
                       (i + 0.25 * lwi_uniform(plan->key, UINT64_MAX - 3 - i)) / desc->road_count;
        plan->road_angles[i] = 2 * LWI_PI * turns;
    }
}

/* More streets take land from the lots that were there, so each round places those anew. */
static void draw_plan(lwi_planner *plan, double altitude)
{
    lwi_town_start_streets(plan, altitude);
    size_t wanted = plan->desc.population / (size_t)lwi_lerp(14, 36, plan->urbanity) + 8, needed;
    do {
        lwi_town_grow_streets(plan, wanted);
        needed = lwi_town_place_buildings(plan);
        wanted += wanted / 2;
    } while (needed > plan->street_count && plan->shoot_count && plan->status == LW_OK);

    /* Every road keeps its first stretch, and a wall its gates. */
    for (size_t i = needed; i < plan->street_count; i++) {
        const lwi_street *street = &plan->streets[i];
        if (street->road && lwi_flat_length(plan->corners[street->corners[0]].at) <= plan->wall)
            needed = i + 1;
    }
    plan->street_count = LWI_MIN(plan->street_count, needed);
    if (plan->wall > 0)
        lwi_town_place_walls(plan);
    if (plan->desc.age == 0)
        lwi_town_place_lamps(plan);
}

static void put(const lwi_planner *plan, lwi_flat at, double altitude, double *position)
{
    lwi_vec3 laid = lwi_town_position(plan, at, altitude);
    memcpy(position, &laid, sizeof laid);
}

static void lay_plot(const lwi_planner *plan, const lwi_lot *lot, lw_structure_plot *plot)
{
    lwi_flat points[] = {lot->at, lwi_flat_step(lot->at, lot->front, lot->plot.depth / 2 + 0.6)};
    double altitudes[2] = {0};
    lwi_town_sound(plan, points, 2, false, altitudes);
    *plot = lot->plot;
    put(plan, points[0], altitudes[0], plot->position);
    put(plan, points[1], altitudes[1], plot->door);
    lwi_vec3 here = lwi_town_position(plan, points[0], 0);
    lwi_compass compass = plan->planet_radius > 0 ? lwi_compass_of(lwi_unit(here)) : plan->compass;
    plot->heading =
        lwi_compass_heading(&compass, lwi_sub(lwi_town_position(plan, points[1], 0), here));
}

static void lay_out(const lwi_planner *plan, lw_structure_plan *town)
{
    lw_structure_plan_info *info = &town->info;
    put(plan, plan->corners[0].at, plan->corners[0].altitude, info->centre);
    info->housed = plan->housed;
    for (size_t i = 0; i < 2 * town->street_count; i++) {
        const lwi_street *street = &plan->streets[i / 2];
        const lwi_corner *corner = &plan->corners[street->corners[i % 2]];
        lw_structure_street *laid = &town->streets[i / 2];
        double altitude = 0;
        lwi_town_sound(plan, &corner->at, 1, false, &altitude);
        put(plan, corner->at, altitude, laid->ends[i % 2]);
        laid->corners[i % 2] = street->corners[i % 2];
        laid->width = (float)street->width;
        laid->road = street->road;
        info->corner_count = LWI_MAX(info->corner_count, street->corners[i % 2] + 1);
        info->radius = LWI_MAX(info->radius, lwi_flat_length(corner->at) + street->width);
    }
    for (size_t i = 0; i < town->plot_count; i++) {
        const lwi_lot *lot = &plan->lots[i];
        lay_plot(plan, lot, &town->plots[i]);
        info->radius = LWI_MAX(info->radius,
                               lwi_flat_length(lot->at) + (lot->plot.width + lot->plot.depth) / 2);
    }
}

static lw_status plan_town(lwi_planner *plan, lw_structure_plan *town, lw_error *error)
{
    const double *at = plan->desc.position;
    lw_terrain_info ground = {0};
    double altitude = 0;
    if (plan->desc.terrain)
        LWI_TRY(lw_terrain_get_info(plan->desc.terrain, &ground, sizeof ground));
    plan->planet_radius = ground.radius;
    plan->key = lwi_key(plan->desc.seed, LW_STRUCTURE_USE_LAMP);
    centre_sheet(plan, (lwi_vec3){at[0], at[1], at[2]});
    if (find_square(plan, &altitude)) {
        settle_shape(plan);
        plan->cells = lwi_alloc_zero(plan->context, (size_t)plan->side * (size_t)plan->side,
                                     sizeof *plan->cells);
        if (!plan->cells)
            return lwi_fail_memory(error);
        draw_plan(plan, altitude);
    }
    if (plan->status == LW_OK && !plan->housed)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "no ground near position is dry and gentle enough");
    town->street_count = plan->street_count;
    town->plot_count = plan->lot_count;
    town->streets = lwi_alloc(plan->context, town->street_count, sizeof *town->streets);
    town->plots = lwi_alloc(plan->context, town->plot_count, sizeof *town->plots);
    if (plan->status != LW_OK || !town->streets || !town->plots)
        return lwi_fail_memory(error);
    lay_out(plan, town);
    return LW_OK;
}

lw_status lw_structure_plan_create(lw_context *context, const lw_structure_plan_desc *desc,
                                   lw_structure_plan **plan, lw_error *error)
{
    LWI_REQUIRE_OUT(plan, error);
    lwi_planner planner = {.context = context, .desc = defaults};
    LWI_TRY(read_desc(&planner.desc, desc, error));
    lw_structure_plan *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    planner.desc.age = planner.desc.age > 1e-30 ? planner.desc.age : 0;
    *made = (lw_structure_plan){.seed = planner.desc.seed, .age = planner.desc.age};
    lw_status status = plan_town(&planner, made, error);
    lwi_free(planner.cells);
    lwi_free(planner.corners);
    lwi_free(planner.streets);
    lwi_free(planner.lots);
    lwi_free(planner.shoots);
    lwi_free(planner.patches);
    if (status == LW_OK)
        *plan = made;
    else
        lw_structure_plan_destroy(made);
    return status;
}
