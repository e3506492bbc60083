/* Lands to settle. */
#include "country.h"

#include "formats/heightmap.h"

void set_even_layer(lw_surface *surface, const char *name, float value)
{
    lw_surface_info info;
    EXPECT_OK(lw_surface_get_info(surface, &info, sizeof info));
    float *values = test_alloc(info.cell_count, sizeof *values);
    for (uint32_t cell = 0; cell < info.cell_count; cell++)
        values[cell] = value;
    EXPECT_OK(
        lw_surface_set_layer(surface, name, LW_LAYER_F32, values, info.cell_count, &test_error));
}

static lw_planet_desc planet_desc(uint64_t seed)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.seed = seed;
    return desc;
}

/* Destroys `surface`, which may be NULL. */
static lw_planet *run_planet(lw_planet_desc desc, lw_surface *surface, uint32_t first)
{
    lw_planet *planet;
    desc.surface = surface;
    EXPECT_OK(lw_planet_create(NULL, &desc, &planet, &test_error));
    lw_surface_destroy(surface);
    EXPECT_OK(lw_planet_run(planet, first, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return planet;
}

/* Of the planet's first region, if it has one. Destroys the planet. */
static lw_surface *take_surface(lw_planet *planet)
{
    const lw_planet *region = lw_planet_region(planet, 0);
    lw_surface *surface;
    EXPECT_OK(lw_surface_copy(lw_planet_surface(region ? region : planet), &surface, &test_error));
    lw_planet_destroy(planet);
    return surface;
}

lw_surface *island(uint64_t seed, uint32_t side, double cell_size)
{
    lw_planet_desc desc = planet_desc(seed);
    desc.shape = LW_PLANET_SHAPE_ISLAND;
    desc.ocean_fraction = 0.35;
    desc.erosion_steps = 8;
    desc.height_scale = 0.2;
    lw_surface *grid = test_flat_surface(LW_SURFACE_GRID, side, side, cell_size, 0);
    return take_surface(run_planet(desc, grid, LW_STAGE_LAND));
}

lw_surface *planet_region(uint64_t seed, uint32_t side)
{
    lw_planet_desc desc = planet_desc(seed);
    desc.cells = 40000;
    lw_planet *planet = run_planet(desc, NULL, LW_STAGE_LAND);
    lw_region_desc region;
    lw_region_desc_init(&region, sizeof region);
    region.columns = region.rows = side;
    double centre[3];
    EXPECT_OK(lw_planet_suggest_region(planet, &region, centre, &test_error));
    memcpy(region.centre, centre, sizeof centre);
    EXPECT_OK(lw_planet_add_region(planet, &region, NULL, NULL, NULL, &test_error));
    return take_surface(planet);
}

lw_surface *hexagon_world(uint64_t seed)
{
    lw_planet_desc desc = planet_desc(seed);
    desc.north_latitude = 1.2;
    desc.south_latitude = -1.2;
    desc.ocean_fraction = 0.6;
    lw_surface *hexagons = test_flat_surface(LW_SURFACE_HEX_POINTY, 128, 80, 50000, LW_WRAP_X);
    return take_surface(run_planet(desc, hexagons, LW_STAGE_LAND));
}

lw_surface *white_mountains(void)
{
    heightmap map;
    char message[512];
    EXPECT(heightmap_read(test_data_path("dem/N44W072.hgt"), &map, message, sizeof message), "%s",
           message);
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = map.columns;
    grid.rows = map.rows;
    grid.cell_size_x = 66.09;
    grid.cell_size_z = 92.66;
    lw_surface *surface;
    EXPECT_OK(lw_surface_create(NULL, &grid, &surface, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "relief", LW_LAYER_F32, map.samples,
                                   (size_t)map.columns * map.rows, &test_error));
    heightmap_free(&map);
    lw_planet_desc desc = planet_desc(0);
    desc.erosion = 0;
    desc.north_latitude = 0.7854;
    desc.south_latitude = 0.7679;
    return take_surface(run_planet(desc, surface, LW_STAGE_EROSION));
}

lw_settlement_desc seeded(uint64_t seed)
{
    lw_settlement_desc desc;
    lw_settlement_desc_init(&desc, sizeof desc);
    desc.seed = seed;
    return desc;
}

lw_settlement *settle(const lw_surface *surface, lw_settlement_desc desc, uint32_t years)
{
    lw_settlement *settlement;
    desc.surface = surface;
    EXPECT_OK(lw_settlement_create(NULL, &desc, &settlement, &test_error));
    EXPECT_OK(lw_settlement_run(settlement, years, NULL, NULL, &test_error));
    return settlement;
}

static void read_ways(country *land)
{
    const lw_settlement *s = land->settlement;
    size_t cells;
    EXPECT_OK(lw_settlement_list_ways(s, NULL, sizeof *land->ways, 0, &land->way_count));
    land->ways = test_alloc(land->way_count + 1, sizeof *land->ways);
    EXPECT_OK(lw_settlement_list_ways(s, land->ways, sizeof *land->ways, land->way_count, NULL));
    EXPECT_OK(lw_settlement_list_way_cells(s, NULL, 0, &cells));
    land->way_cells = test_alloc(cells + 1, sizeof *land->way_cells);
    EXPECT_OK(lw_settlement_list_way_cells(s, land->way_cells, cells, NULL));
}

country read_country(const lw_settlement *settlement)
{
    const lw_settlement *s = settlement;
    const lw_surface *surface = lw_settlement_surface(s);
    country land = {.settlement = s};
    EXPECT_OK(lw_surface_get_info(surface, &land.shape, sizeof land.shape));
    EXPECT_OK(lw_settlement_get_info(s, &land.info, sizeof land.info));
    uint32_t cells = land.shape.cell_count;
    land.towns = test_alloc(land.info.town_count + 1, sizeof *land.towns);
    EXPECT_OK(
        lw_settlement_list_towns(s, land.towns, sizeof *land.towns, land.info.town_count, NULL));
    land.states = test_alloc(land.info.state_count, sizeof *land.states);
    EXPECT_OK(lw_settlement_list_states(s, land.states, sizeof *land.states, land.info.state_count,
                                        NULL));
    land.cells = test_alloc(cells, 1);
    EXPECT_OK(lw_settlement_list_cells(s, land.cells, cells, NULL));
    uint8_t *water = test_alloc(cells, 1);
    EXPECT_OK(
        lw_surface_list_values(surface, "water", LW_LAYER_U8, water, cells, NULL, &test_error));
    land.water = water;
    land.positions = test_alloc(cells, 3 * sizeof *land.positions);
    EXPECT_OK(lw_surface_positions(surface, 0, cells, land.positions));
    size_t size = sizeof *land.events;
    EXPECT_OK(lw_settlement_list_events(s, 0, UINT32_MAX, NULL, size, 0, &land.event_count));
    land.events = test_alloc(land.event_count + 1, size);
    EXPECT_OK(
        lw_settlement_list_events(s, 0, UINT32_MAX, land.events, size, land.event_count, NULL));
    read_ways(&land);
    return land;
}
