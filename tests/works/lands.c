#include "lands.h"

#define VALLEY_SIDE 15

static lw_surface *grid_of(lw_context *context, uint32_t side)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = LW_SURFACE_GRID;
    desc.columns = desc.rows = side;
    desc.cell_size_x = 400;
    lw_surface *grid = NULL;
    EXPECT_OK(lw_surface_create(context, &desc, &grid, &test_error));
    return grid;
}

static lw_realm *settled(lw_context *context, const lw_planet_desc *planet, uint32_t years,
                         uint32_t without)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = planet->surface ? 1 : 10; /* The small planet then has a bridge. */
    desc.years = years;
    desc.without = without;
    desc.planet_desc = planet;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(context, &desc, &realm, &test_error));
    return realm;
}

lw_realm *island(lw_context *context, uint32_t side, uint32_t without)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    lw_surface *grid = grid_of(context, side);
    planet.surface = grid;
    planet.shape = LW_PLANET_SHAPE_ISLAND;
    planet.ocean_fraction = 0.4;
    planet.erosion_steps = 10;
    planet.wetness = 2;
    lw_realm *realm = settled(context, &planet, 400, without);
    lw_surface_destroy(grid);
    return realm;
}

lw_realm *small_planet(uint32_t cells, double radius)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = cells;
    planet.radius = radius;
    planet.ocean_fraction = 0.4;
    planet.erosion_steps = 10;
    planet.wetness = 2;
    return settled(NULL, &planet, 400, 0);
}

lw_realm *valley(lw_context *context, uint32_t without, double latitude)
{
    float relief[VALLEY_SIDE * VALLEY_SIDE];
    for (int cell = 0; cell < VALLEY_SIDE * VALLEY_SIDE; cell++) {
        int column = cell % VALLEY_SIDE, aside = cell / VALLEY_SIDE - VALLEY_SIDE / 2;
        relief[cell] = column == 0 ? -10.0f : (float)(2 * column + 5 * fabs((double)aside));
    }
    lw_surface *grid = grid_of(context, VALLEY_SIDE);
    EXPECT_OK(lw_surface_set_layer(grid, "relief", LW_LAYER_F32, relief,
                                   sizeof relief / sizeof *relief, &test_error));
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.surface = grid;
    planet.erosion = 0;
    planet.wetness = 3;
    planet.north_latitude = (latitude + 0.1) * acos(-1) / 180;
    planet.south_latitude = latitude * acos(-1) / 180;
    lw_realm *realm = settled(context, &planet, 0, without);
    lw_surface_destroy(grid);
    return realm;
}

banks two_banks(lw_context *context, uint32_t without, uint32_t population)
{
    banks made = {.realm = valley(context, without, 45)};
    lw_realm_town_desc city = town_at("Castle", population, 1200, VALLEY_AXIS - 1500);
    lw_realm_town_desc country = town_at("Barnby", population, 1200, VALLEY_AXIS + 1500);
    city.food = 0.7;
    country.food = 1.6;
    made.towns[0] = add_town(made.realm, city);
    made.towns[1] = add_town(made.realm, country);
    made.line = join(made.realm, made.towns[0], made.towns[1]);
    return made;
}

lwi_vec3 up_at(const lw_realm *realm, lwi_vec3 at)
{
    lw_realm_info info;
    EXPECT_OK(lw_realm_get_info(realm, &info, sizeof info));
    return info.radius > 0 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
}

lwi_vec3 above(const lw_realm *realm, lwi_vec3 at, double metres)
{
    return lwi_add(at, lwi_scale(up_at(realm, at), metres));
}

lwi_vec3 ground_at(const lw_realm *realm, lwi_vec3 at)
{
    lw_realm_place place;
    EXPECT_OK(lw_realm_places(realm, (const double *)&at, 1, &place, sizeof place, &test_error));
    return vec(place.ground);
}

lw_realm_town *towns_in(const lw_realm *realm, size_t *count)
{
    EXPECT_OK(lw_realm_list_towns(realm, NULL, 0, 0, count));
    lw_realm_town *towns = test_alloc(*count + 1, sizeof *towns);
    EXPECT_OK(lw_realm_list_towns(realm, towns, sizeof *towns, *count, count));
    return towns;
}

lw_realm_bridge *bridges_in(const lw_realm *realm, size_t *count)
{
    EXPECT_OK(lw_realm_list_bridges(realm, NULL, 0, 0, count));
    lw_realm_bridge *bridges = test_alloc(*count + 1, sizeof *bridges);
    EXPECT_OK(lw_realm_list_bridges(realm, bridges, sizeof *bridges, *count, count));
    return bridges;
}

lw_roads_line *lines_in(lw_realm *realm, size_t *count)
{
    const lw_roads *roads = modules_of(realm).roads;
    EXPECT_OK(lw_roads_list_lines(roads, NULL, 0, 0, count));
    lw_roads_line *lines = test_alloc(*count + 1, sizeof *lines);
    EXPECT_OK(lw_roads_list_lines(roads, lines, sizeof *lines, *count, count));
    return lines;
}

lw_structure_plot *plots_in(const lw_realm *realm, uint64_t town, size_t *count)
{
    const lw_structure_plan *plan = lw_realm_town_plan(realm, town);
    *count = 0;
    if (plan)
        EXPECT_OK(lw_structure_plan_list_plots(plan, NULL, 0, 0, count));
    lw_structure_plot *plots = test_alloc(*count + 1, sizeof *plots);
    if (plan)
        EXPECT_OK(lw_structure_plan_list_plots(plan, plots, sizeof *plots, *count, count));
    return plots;
}

lw_flora_plant *plants_about(lw_realm *realm, lwi_vec3 at, double reach, size_t *count)
{
    lw_box box = {{at.x - reach, at.y - reach, at.z - reach},
                  {at.x + reach, at.y + reach, at.z + reach}};
    lw_flora_stand *list = NULL;
    EXPECT_OK(lw_flora_stand_create(NULL, &list, &test_error));
    EXPECT_OK(lw_flora_in_box(modules_of(realm).flora, &box, NULL, list, &test_error));
    const lw_flora_plant *found = lw_flora_stand_plants(list, count);
    lw_flora_plant *plants = test_alloc(*count + 1, sizeof *plants);
    for (size_t i = 0; i < *count; i++)
        plants[i] = found[i];
    lw_flora_stand_destroy(list);
    return plants;
}

lw_flora_species_desc species_of(lw_realm *realm, const lw_flora_plant *plant)
{
    lw_flora_species_desc desc;
    EXPECT_OK(lw_flora_get_species(modules_of(realm).flora, plant->species, &desc, sizeof desc));
    return desc;
}

static lwi_vec3 terrain_at(lw_realm *realm, lwi_vec3 at)
{
    lw_realm_info info;
    double altitude;
    EXPECT_OK(lw_realm_get_info(realm, &info, sizeof info));
    EXPECT_OK(lw_terrain_heights(modules_of(realm).terrain, (const double *)&at, 1, 0, &altitude));
    return above(realm, at, altitude - (info.radius > 0 ? lwi_length(at) - info.radius : at.y));
}

bool is_made_of(lw_realm *realm, lwi_vec3 at, const char *material)
{
    const lw_terrain *terrain = modules_of(realm).terrain;
    lw_material_mix mix;
    uint32_t id;
    at = terrain_at(realm, at);
    EXPECT_OK(lw_terrain_find_material(terrain, material, &id, &test_error));
    EXPECT_OK(lw_terrain_mixes(terrain, (const double *)&at, NULL, 1, 0, &mix));
    return mix.material[0] == id;
}

uint32_t water_at(lw_realm *realm, lwi_vec3 at)
{
    lw_water_sample water;
    EXPECT_OK(lw_terrain_water(modules_of(realm).terrain, (const double *)&at, 1, 0, &water));
    return water.kind;
}

bool is_solid(lw_realm *realm, lwi_vec3 at)
{
    float density;
    EXPECT_OK(lw_voxel_sample(modules_of(realm).voxel, (const double *)&at, 1, &density, NULL,
                              &test_error));
    return density < 0;
}

bool is_built_on(lw_realm *realm, lwi_vec3 at)
{
    lwi_vec3 from = above(realm, terrain_at(realm, at), 80);
    lw_voxel_hit hit;
    EXPECT_OK(lw_voxel_ground_below(modules_of(realm).voxel, (const double *)&from, 1, 79, 0, &hit,
                                    &test_error));
    return hit.kind != LW_HIT_NOTHING;
}

void edit_ball(lw_realm *realm, uint32_t action, lwi_vec3 at, double radius)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = action;
    edit.radius = radius;
    memcpy(edit.position, &at, sizeof at);
    EXPECT_OK(lw_voxel_edit(modules_of(realm).voxel, &edit, 1, NULL, 0, &test_error));
}

void build_near(lw_realm *realm, lwi_vec3 at, double reach)
{
    EXPECT_OK(lw_realm_build_near(realm, (const double *)&at, reach, &test_error));
}

bool walk_to(lw_realm *realm, lw_character *who, lwi_vec3 goal)
{
    lwi_vec3 up = up_at(realm, goal);
    for (int frames = 40 + (int)(20 * apart(goal, vec(who->position))); frames > 0; frames--) {
        lwi_vec3 way = lwi_sub(goal, vec(who->position));
        double rise = lwi_dot(way, up);
        way = lwi_sub(way, lwi_scale(up, rise));
        if (lwi_length(way) < 0.12 && who->state & LW_CHARACTER_GROUNDED)
            return fabs(rise) < 0.5;
        way = lwi_scale(lwi_unit(way), fmin(3, 20 * lwi_length(way)));
        memcpy(who->walk, &way, sizeof way);
        EXPECT_OK(lw_voxel_move(modules_of(realm).voxel, NULL, NULL, 0, 0.05, who, sizeof *who, 1,
                                &test_error));
    }
    return false;
}
