/* What ice carves. */
#include "world.h"

static world island_at(float sea_level_temperature)
{
    lw_planet_desc desc = default_desc(3, 0);
    desc.shape = LW_PLANET_SHAPE_ISLAND;
    desc.ocean_fraction = 0.5;
    desc.erosion_steps = 12;
    lw_planet *planet = make_planet(desc, test_flat_surface(LW_SURFACE_GRID, 160, 160, 200, 0));
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_LAND, NULL, NULL, &test_error));
    const float *relief = layer_of(planet, "relief");
    float *temperature = test_alloc(160 * 160, sizeof *temperature);
    for (int cell = 0; cell < 160 * 160; cell++)
        temperature[cell] = sea_level_temperature - 0.0065f * fmaxf(relief[cell], 0);
    set_layer(planet, "past_temperature", temperature);
    set_even_layer(planet, "past_rainfall", 1200);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_EROSION, LW_STAGE_WATER, NULL, NULL, &test_error));
    return read_world(planet);
}

static bool on_ridge(const world *made, uint32_t cell)
{
    uint32_t neighbours[LW_SURFACE_MAX_NEIGHBOURS], higher = 0;
    for (uint32_t k = neighbours_of(made->surface, cell, neighbours); k-- > 0;)
        higher += made->elevation[neighbours[k]] > made->elevation[cell];
    return higher <= 1;
}

TEST(ice_deepens_valleys_into_fjords_and_spares_ridges)
{
    world hot = island_at(60), warm = island_at(30), cold = island_at(-3);
    EXPECT(memcmp(hot.elevation, warm.elevation, sizeof(float) * hot.shape.cell_count) == 0);

    double cut[2] = {0}, cells[2] = {0}, gained = 0;
    uint32_t fjord_cells = 0;
    const float *relief = layer_of(cold.planet, "relief");
    for (uint32_t cell = 0; cell < warm.shape.cell_count; cell++) {
        gained += ((double)cold.elevation[cell] - relief[cell]) * cold.areas[cell];
        EXPECT(cold.elevation[cell] <= warm.elevation[cell]);
        if (warm.water[cell] == LW_WATER_SEA)
            continue;
        double upstream = warm.drained_area[cell] / warm.areas[cell];
        if (on_ridge(&warm, cell) || upstream > 100) {
            cut[upstream > 100] += warm.elevation[cell] - cold.elevation[cell];
            cells[upstream > 100]++;
        }
        fjord_cells += cold.water[cell] == LW_WATER_SEA && cold.elevation[cell] < -20;
    }
    EXPECT(cut[1] / cells[1] > 30 && cut[1] / cells[1] > 3 * cut[0] / cells[0], "%g m and %g m",
           cut[1] / cells[1], cut[0] / cells[0]);
    EXPECT(fjord_cells > 50, "%u", fjord_cells);
    EXPECT(fabs(gained - (cold.info.uplifted - cold.info.exported)) < 1e-5 * cold.info.eroded);
    lw_planet_destroy(hot.planet);
    lw_planet_destroy(warm.planet);
    lw_planet_destroy(cold.planet);
}
