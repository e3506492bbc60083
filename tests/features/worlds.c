#include "worlds.h"

#include "planet/planet.h"

static double bowl(double x, double z, double radius)
{
    return lwi_smoothstep(radius, 0, sqrt(x * x + z * z));
}

static void set_hills(lw_surface *grid, uint32_t side)
{
    float *relief = test_alloc((size_t)side * side, sizeof *relief);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = (double)column / side, z = (double)row / side;
            double hills = 14 * lwi_sin(23 * x + 2 * lwi_sin(9 * z)) * lwi_sin(19 * z + 5 * x);
            relief[row * side + column] =
                (float)floor(260 * x - 25 + hills - 90 * bowl(x - 0.7, z - 0.3, 0.16) -
                             170 * bowl(x - 0.4, z - 0.72, 0.14));
        }
    }
    EXPECT_OK(lw_surface_set_layer(grid, "relief", LW_LAYER_F32, relief, (size_t)side * side,
                                   &test_error));
}

static lw_surface *make_map(world_kind kind, uint32_t scale)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind == HEXAGONS ? LW_SURFACE_HEX_POINTY : LW_SURFACE_GRID;
    desc.wrap = kind == HEXAGONS ? LW_WRAP_X : 0;
    desc.columns = desc.rows = 64 * scale;
    desc.cell_size_x = kind == HEXAGONS ? 50000 : kind == ISLAND ? 150 : 90;
    lw_surface *map = NULL;
    EXPECT_OK(lw_surface_create(NULL, &desc, &map, &test_error));
    if (kind == HEIGHTMAP)
        set_hills(map, desc.rows);
    return map;
}

static void add_region(lw_planet *planet, uint32_t scale)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.columns = desc.rows = 64 * scale;
    desc.cell_size = 8000.0 / (scale * scale);
    desc.erosion_steps = 6;
    /* Half way along the longest river, which then runs both in and out. */
    const lwi_waters *waters = &planet->waters;
    const lw_river *longest = waters->rivers;
    for (const lw_river *r = waters->rivers; r < waters->rivers + waters->river_count; r++)
        longest = r->length > longest->length ? r : longest;
    memcpy(desc.centre,
           waters->river_points[longest->first_point + longest->point_count / 2].position,
           sizeof desc.centre);
    EXPECT_OK(lw_planet_add_region(planet, &desc, NULL, NULL, NULL, &test_error));
}

void add_terrain(world *w, uint64_t seed)
{
    lw_terrain_destroy(w->terrain);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = w->planet;
    desc.seed = seed;
    EXPECT_OK(lw_terrain_create(NULL, &desc, &w->terrain, &test_error));
    w->features = w->terrain->features;
    w->datum = &w->features->datum;
}

world make_world(world_kind kind, uint64_t seed, uint32_t scale)
{
    static const char *const names[] = {"island", "heightmap", "hexagons", "small planet",
                                        "planet"};
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    lw_surface *map = kind <= HEXAGONS ? make_map(kind, scale) : NULL;
    desc.surface = map;
    desc.seed = seed;
    desc.cells = 8000 * scale * scale;
    desc.radius = kind == SMALL_PLANET ? 7700 : desc.radius;
    desc.shape = kind == ISLAND ? LW_PLANET_SHAPE_ISLAND : LW_PLANET_SHAPE_CONTINENTS;
    desc.erosion = kind == HEIGHTMAP ? 0 : 1;
    desc.erosion_steps = 8;
    desc.ocean_fraction = 0.5;
    world w = {.name = names[kind]};
    EXPECT_OK(lw_planet_create(NULL, &desc, &w.planet, &test_error));
    lw_surface_destroy(map);
    EXPECT_OK(lw_planet_run(w.planet, kind == HEIGHTMAP ? LW_STAGE_EROSION : LW_STAGE_LAND,
                            LW_STAGE_BIOMES, NULL, NULL, &test_error));
    if (kind == PLANET)
        add_region(w.planet, scale);
    add_terrain(&w, seed);
    return w;
}

world make_real_world(void)
{
    enum {
        TILE = 1201,
        SIDE = 300,
        CORNER = 700
    };
    const unsigned char *tile = test_read_file(test_data_path("dem/N44W072.hgt"), NULL);
    float *relief = test_alloc((size_t)SIDE * SIDE, sizeof *relief);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const unsigned char *at = tile + 2 * ((CORNER + i / SIDE) * TILE + CORNER + i % SIDE);
        relief[i] = (float)(at[0] << 8 | at[1]);
    }
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = SIDE;
    grid.cell_size_x = 66.09;
    grid.cell_size_z = 92.66;
    lw_surface *map = NULL;
    EXPECT_OK(lw_surface_create(NULL, &grid, &map, &test_error));
    EXPECT_OK(lw_surface_set_layer(map, "relief", LW_LAYER_F32, relief, (size_t)SIDE * SIDE,
                                   &test_error));
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.surface = map;
    desc.erosion = 0;
    world w = {.name = "real ground"};
    EXPECT_OK(lw_planet_create(NULL, &desc, &w.planet, &test_error));
    lw_surface_destroy(map);
    EXPECT_OK(lw_planet_run(w.planet, LW_STAGE_EROSION, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    add_terrain(&w, 0);
    return w;
}

void free_world(world *w)
{
    lw_terrain_destroy(w->terrain);
    lw_planet_destroy(w->planet);
}

double height_at(const world *w, lwi_vec3 at, double resolution)
{
    double height;
    EXPECT(lw_terrain_heights(w->terrain, &at.x, 1, resolution, &height) == LW_OK);
    return height;
}

lw_water_sample water_at(const world *w, lwi_vec3 at, double resolution)
{
    lw_water_sample water;
    EXPECT(lw_terrain_water(w->terrain, &at.x, 1, resolution, &water) == LW_OK);
    return water;
}

lwi_vec3 moved(const world *w, lwi_vec3 from, double first, double second)
{
    lwi_vec3 up = lwi_datum_up(w->datum, from);
    lwi_vec3 east = lwi_unit(lwi_cross(up, (lwi_vec3){0, 0, 1})), south = lwi_cross(east, up);
    return lwi_datum_foot(w->datum,
                          lwi_add(from, lwi_add(lwi_scale(east, first), lwi_scale(south, second))));
}

lwi_vec3 scattered(const world *w, lwi_vec3 from, double reach, uint64_t key)
{
    return moved(w, from, reach * (2 * lwi_uniform(key, 10) - 1),
                 reach * (2 * lwi_uniform(key, 11) - 1));
}

lwi_vec3 by_the_water(const world *w, uint64_t key, double *size)
{
    const lwi_lakes *lakes = &w->features->lakes;
    if (lakes->count > 0 && lwi_below(key, 0, 4) == 0) {
        const lwi_disc *disc = &lakes->discs[lwi_below(key, 1, lakes->count)];
        *size = disc->spacing / 4;
        return scattered(w, disc->centre, disc->radius, key);
    }
    const lwi_rivers *rivers = &w->features->rivers;
    EXPECT(rivers->count > 0, "the %s has no river", w->name);
    const lwi_reach *reach = &rivers->reaches[lwi_below(key, 1, rivers->count)];
    /* Half are at a reach's start, where rivers meet. */
    double along = reach->length * LWI_MAX(2 * lwi_uniform(key, 2) - 1, 0);
    lwi_vec3 run = {reach->along[0], reach->along[1], reach->along[2]};
    *size = reach->size;
    return scattered(w, lwi_add(reach->from, lwi_scale(run, along)), reach->size, key);
}
