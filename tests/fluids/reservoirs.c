/* The terrain's own waters. */
#include "sites.h"

typedef struct coast {
    site s;
    lw_terrain *terrain;
    double shore; /* How far east it is. The lake is to the west. */
} coast;

#define LAKE 20.0
#define SIDE 16

static double height_at(const coast *c, double x)
{
    double height;
    EXPECT(lw_terrain_heights(c->terrain, at(&c->s, x, 0, 0), 1, 0, &height) == LW_OK);
    return height;
}

/* A lake, a bank, and lower land behind it. */
static coast make_coast(void)
{
    static const float PROFILE[SIDE] = {30, 14, 12, 12, 12, 12, 12, 16,
                                        23, 23, 23, 16, 12, 10, 12, 30};
    float elevation[SIDE * SIDE], level[SIDE * SIDE];
    uint8_t water[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        elevation[i] = i / SIDE % (SIDE - 1) ? PROFILE[i % SIDE] : 30;
        water[i] = elevation[i] < LAKE && i % SIDE < 8 ? LW_WATER_LAKE : LW_WATER_NONE;
        level[i] = water[i] ? (float)LAKE : elevation[i];
    }
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = SIDE;
    grid.cell_size_x = 10;
    lw_surface *map;
    EXPECT_OK(lw_surface_create(NULL, &grid, &map, &test_error));
    EXPECT_OK(lw_surface_set_layer(map, "elevation", LW_LAYER_F32, elevation, LWI_COUNT(level),
                                   &test_error));
    EXPECT_OK(lw_surface_set_layer(map, "water_level", LW_LAYER_F32, level, LWI_COUNT(level),
                                   &test_error));
    EXPECT_OK(
        lw_surface_set_layer(map, "water", LW_LAYER_U8, water, LWI_COUNT(level), &test_error));
    coast c = {
        .s = {.east = {1, 0, 0}, .up = {0, 1, 0}, .north = {0, 0, -1}, .middle = {80, 0, 80}},
        .shore = -40};
    lw_terrain_desc desc = {sizeof desc, .surface = map};
    EXPECT_OK(lw_terrain_create(NULL, &desc, &c.terrain, &test_error));
    lw_surface_destroy(map);
    lw_voxel_desc_init(&c.s.desc, sizeof c.s.desc);
    c.s.desc.terrain = c.terrain;
    EXPECT_OK(lw_voxel_create(NULL, &c.s.desc, &c.s.voxel, &test_error));
    EXPECT(height_at(&c, c.shore) < LAKE - 4, "%g", height_at(&c, c.shore));
    while (height_at(&c, c.shore) < LAKE)
        c.shore++;
    return c;
}

static void free_coast(coast *c)
{
    lw_voxel_destroy(c->s.voxel);
    lw_terrain_destroy(c->terrain);
}

TEST(a_lake_fills_what_is_opened_to_it_and_takes_what_is_poured)
{
    coast c = make_coast();
    const site *s = &c.s;
    put_ball(s, LW_EDIT_REMOVE, at(s, -30, 2, 0), 3);
    dig_tunnel(s, at(s, c.shore + 8, LAKE, 0), at(s, c.shore + 18, LAKE, 0), 2.5);
    settle(s->voxel, 3);
    EXPECT(info_of(s->voxel).water.held == 0);

    dig_tunnel(s, at(s, c.shore - 5, LAKE, 0), at(s, c.shore + 8, LAKE, 0), 2.5);
    settle(s->voxel, 15);
    EXPECT(amount_near(s->voxel, at(s, c.shore + 17, LAKE - 1, 0), 0) == LW_FLUID_FULL);
    uint64_t channel = info_of(s->voxel).water.held;
    pour(s, LW_FLUID_WATER, at(s, c.shore + 15, LAKE + 1, 0), 20);
    pour(s, LW_FLUID_WATER, at(s, -30, LAKE + 5, 0), 20);
    settle(s->voxel, 15);
    EXPECT(fabs((double)info_of(s->voxel).water.held - (double)channel) < LW_FLUID_FULL / 2.0);

    double bed = height_at(&c, -30), low, high;
    dig_tunnel(s, at(s, -30, bed, 0), at(s, -30, 2, 0), 1.5);
    settle(s->voxel, 15);
    EXPECT(amount_near(s->voxel, at(s, -30, 2, 0), 1) == 27 * LW_FLUID_FULL);
    soup all = fluid_near(s->voxel, at(s, c.shore, LAKE, 0), 40, 0);
    visible_levels(s, &all, &low, &high);
    EXPECT(low > LAKE - 0.01 && low <= high && high < LAKE + 0.01, "%g to %g", low, high);
    for (size_t i = 0; i < all.count; i++)
        EXPECT(all.corners[i].x > s->middle.x + c.shore - 2 || all.corners[i].y < LAKE - 1,
               "the lake's own mesh is there");
    soup_free(&all);

    pour(s, LW_FLUID_LAVA, at(s, -45, LAKE - 3, 0), 1);
    EXPECT_OK(test_pass_fluids(s->voxel, LW_FLUID_STEP, &test_error));
    float density;
    lw_material_mix mix;
    uint32_t rock;
    EXPECT_OK(lw_voxel_sample(s->voxel, at(s, -45, LAKE - 3, 0), 1, &density, &mix, &test_error));
    EXPECT_OK(lw_terrain_find_material(c.terrain, "cooled_lava", &rock, &test_error));
    EXPECT(density < 0 && mix.material[0] == rock && info_of(s->voxel).lava.held == 0);
    free_coast(&c);
}

LONG_TEST(a_breach_floods_no_more_than_the_settings_allow)
{
    coast c = make_coast();
    const site *s = &c.s;
    dig_tunnel(s, at(s, c.shore - 5, LAKE, 0), at(s, c.shore + 40, LAKE - 2, 0), 2);
    lw_fluid_desc desc;
    lw_fluid_desc_init(&desc, sizeof desc);
    desc.refills = 1;
    EXPECT_OK(lw_fluid_configure(s->voxel, &desc, &test_error));
    settle(s->voxel, 300);
    EXPECT(amount_near(s->voxel, at(s, 55, 10, 0), 3) > 0);
    EXPECT(info_of(s->voxel).water.held < (uint64_t)32 * 512 * LW_FLUID_FULL);
    free_coast(&c);
}
