/* Making and reading the worlds that the planet's tests look at. */
#include "world.h"

#include <stdio.h>

lw_planet_desc default_desc(uint64_t seed, uint32_t cells)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.seed = seed;
    desc.cells = cells;
    return desc;
}

lw_planet *make_planet(lw_planet_desc desc, lw_surface *surface)
{
    lw_planet *planet;
    desc.surface = surface;
    EXPECT_OK(lw_planet_create(NULL, &desc, &planet, &test_error));
    lw_surface_destroy(surface);
    return planet;
}

world make_world(lw_planet_desc desc, lw_surface *surface)
{
    lw_planet *planet = make_planet(desc, surface);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return read_world(planet);
}

world make_island(uint64_t seed, uint32_t side, double cell_size)
{
    lw_planet_desc desc = default_desc(seed, 0);
    desc.shape = LW_PLANET_SHAPE_ISLAND;
    desc.ocean_fraction = 0.5;
    return make_world(desc, test_flat_surface(LW_SURFACE_GRID, side, side, cell_size, 0));
}

world flood(lw_surface *surface, const float *elevation, float rain, float evaporation)
{
    lw_planet_desc desc = default_desc(0, 0);
    desc.lake_depth = 0;
    lw_planet *planet = make_planet(desc, surface);
    set_layer(planet, "elevation", elevation);
    set_even_layer(planet, "rainfall", rain);
    set_even_layer(planet, "potential_evaporation", evaporation);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, &test_error));
    return read_world(planet);
}

world read_world(lw_planet *planet)
{
    world made = {
        .planet = planet,
        .surface = lw_planet_surface(planet),
        .elevation = layer_of(planet, "elevation"),
        .filled = layer_of(planet, "filled"),
        .level = layer_of(planet, "water_level"),
        .drained_area = layer_of(planet, "drained_area"),
        .discharge = layer_of(planet, "discharge"),
        .receiver = layer_of(planet, "receiver"),
        .lake = layer_of(planet, "lake"),
        .water = layer_of(planet, "water"),
    };
    EXPECT_OK(lw_surface_get_info(made.surface, &made.shape, sizeof made.shape));
    EXPECT_OK(lw_planet_get_info(planet, &made.info, sizeof made.info));
    made.positions = test_alloc(made.shape.cell_count, 3 * sizeof(double));
    made.areas = test_alloc(made.shape.cell_count, sizeof(double));
    EXPECT_OK(lw_surface_positions(made.surface, 0, made.shape.cell_count, made.positions));
    EXPECT_OK(lw_surface_areas(made.surface, 0, made.shape.cell_count, made.areas));

    size_t chained;
    EXPECT_OK(lw_planet_list_river_cells(planet, NULL, 0, &chained));
    made.lakes = test_alloc(made.info.lake_count, sizeof(lw_lake));
    made.rivers = test_alloc(made.info.river_count, sizeof(lw_river));
    made.river_cells = test_alloc(chained, sizeof(uint32_t));
    made.river_points = test_alloc(made.info.river_point_count, sizeof(lw_river_point));
    EXPECT_OK(
        lw_planet_list_lakes(planet, made.lakes, sizeof(lw_lake), made.info.lake_count, NULL));
    EXPECT_OK(
        lw_planet_list_rivers(planet, made.rivers, sizeof(lw_river), made.info.river_count, NULL));
    EXPECT_OK(lw_planet_list_river_cells(planet, made.river_cells, chained, NULL));
    EXPECT_OK(lw_planet_list_river_points(planet, made.river_points, sizeof(lw_river_point),
                                          made.info.river_point_count, NULL));
    return made;
}

static uint32_t cells_of(const lw_planet *planet)
{
    lw_surface_info info;
    EXPECT_OK(lw_surface_get_info(lw_planet_surface(planet), &info, sizeof info));
    return info.cell_count;
}

const void *layer_of(const lw_planet *planet, const char *name)
{
    lw_layer layer;
    EXPECT(lw_surface_find_layer(lw_planet_surface(planet), name, &layer, sizeof layer) == LW_OK,
           "no layer %s", name);
    return layer.values;
}

void set_layer(lw_planet *planet, const char *name, const float *values)
{
    EXPECT_OK(lw_surface_set_layer(lw_planet_edit_surface(planet), name, LW_LAYER_F32, values,
                                   cells_of(planet), &test_error));
}

const char *month_name(const char *name, int month)
{
    char *text = test_alloc(64, 1);
    snprintf(text, 64, "%s_%02d", name, month + 1);
    return text;
}

void set_even_layer(lw_planet *planet, const char *name, float value)
{
    uint32_t cells = cells_of(planet);
    float *values = test_alloc(cells, sizeof *values);
    for (uint32_t cell = 0; cell < cells; cell++)
        values[cell] = value;
    set_layer(planet, name, values);
}

float *random_heights(uint64_t seed, uint32_t count, uint32_t top)
{
    float *heights = test_alloc(count, sizeof *heights);
    for (uint32_t cell = 0; cell < count; cell++)
        heights[cell] = (float)(1 + lw_random(seed, 0, cell) % top);
    return heights;
}

uint32_t neighbours_of(const lw_surface *surface, uint32_t cell, uint32_t *neighbours)
{
    size_t count;
    EXPECT(lw_surface_list_neighbours(surface, cell, 1, NULL, neighbours, LW_SURFACE_MAX_NEIGHBOURS,
                                      &count) == LW_OK);
    return (uint32_t)count;
}
