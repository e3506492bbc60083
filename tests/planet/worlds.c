/* Whole worlds of every shape. */
#include "world.h"

static void expect_sound(world made, uint32_t least_rivers)
{
    EXPECT(made.info.river_count >= least_rivers, "%u rivers", made.info.river_count);
    expect_sound_water(&made);
    lw_planet_destroy(made.planet);
}

HEAVY_TEST(water_is_sound_on_planets)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        lw_planet_desc desc = default_desc(seed, 30000);
        desc.radius = seed == 2 ? 7700 : desc.radius;
        desc.river_discharge = 1e-6; /* Every cell, over the poles and the date line too. */
        expect_sound(make_world(desc, NULL), 1000);
    }
}

LONG_TEST(water_is_sound_on_large_planets)
{
    for (uint64_t seed = 0; seed < 6; seed++)
        expect_sound(make_world(default_desc(seed, seed ? 200000 : 2000000), NULL), 500);
}

TEST(water_is_sound_on_maps_that_wrap_any_way)
{
    for (uint32_t i = 0; i < 12; i++) {
        lw_planet_desc desc = default_desc(i, 0);
        desc.north_latitude = 1.5;
        desc.south_latitude = -1.5;
        desc.river_discharge = 1e-6;
        expect_sound(
            make_world(desc, test_flat_surface(LW_SURFACE_GRID + i % 3, 64, 40, 1e5, i / 3)), 100);
    }
}

TEST(the_ocean_covers_the_share_asked_for)
{
    for (int fifth = 0; fifth <= 5; fifth++) {
        lw_planet_desc desc = default_desc(7, 10000);
        desc.ocean_fraction = fifth / 5.0;
        world made = make_world(desc, NULL);
        const float *relief = layer_of(made.planet, "relief");
        double below = 0;
        for (uint32_t cell = 0; cell < desc.cells; cell++)
            below += relief[cell] < 0 ? made.areas[cell] / made.shape.area : 0;
        EXPECT(fabs(below - desc.ocean_fraction) < 0.005, "%g is below the sea", below);
        /* Deltas then add a little land. */
        EXPECT(fabs(1 - made.info.land_fraction - desc.ocean_fraction) < 0.04, "%g is land",
               made.info.land_fraction);
        expect_sound(made, 0);
    }
}

TEST(an_island_has_sea_all_round)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        world made = make_island(seed, 64, 200);
        for (int i = 0; i < 64; i++)
            EXPECT(made.water[i] == LW_WATER_SEA && made.water[64 * i] == LW_WATER_SEA &&
                   made.water[64 * i + 63] == LW_WATER_SEA &&
                   made.water[63 * 64 + i] == LW_WATER_SEA);
        expect_sound(made, 10);
    }
}

TEST(the_smallest_planet_and_extreme_settings_work)
{
    for (int i = 0; i < 8; i++) {
        lw_planet_desc desc = default_desc((uint64_t)i, i < 4 ? 100 : 3000);
        desc.radius = i & 1 ? 100 : 1e9;
        desc.erosion = i & 2 ? 10 : 1e-30;
        desc.wetness = i % 3 * 5;
        desc.height_scale = i % 3 ? 10 : 0.01;
        expect_sound(make_world(desc, NULL), 0);
    }
}

TEST(rain_falls_on_the_windward_side_of_a_range)
{
    /* At 45 degrees the wind is from the west, and at 15 from the east. */
    for (int westerly = 0; westerly < 2; westerly++) {
        float *heights = test_alloc(128 * 64, sizeof *heights);
        for (int cell = 0; cell < 128 * 64; cell++)
            heights[cell] = (float)(2600 - 50 * fabs(cell % 128 - 63.5));
        lw_planet_desc desc = default_desc(0, 0);
        desc.north_latitude = desc.south_latitude = westerly ? 0.79 : 0.26;
        lw_planet *planet = make_planet(desc, test_flat_surface(LW_SURFACE_GRID, 128, 64, 1000, 0));
        set_layer(planet, "elevation", heights);
        EXPECT_OK(
            lw_planet_run(planet, LW_STAGE_CLIMATE, LW_STAGE_CLIMATE, NULL, NULL, &test_error));
        const float *rain = (const float *)layer_of(planet, "rainfall") + 32 * 128;
        double ratio = rain[40] / rain[87];
        EXPECT(westerly ? ratio > 1.5 : ratio < 1 / 1.5, "%g", ratio);
        lw_planet_destroy(planet);
    }
}
