/* Lakes: their levels against evaporation, and the sea against hollows. */
#include "world.h"

enum {
    SIDE = 101,
    CELLS = SIDE * SIDE,
    MIDDLE = CELLS / 2
};

/* A cone 1 m deep for each cell, with its rim 45 cells out, on ground that then falls away. */
static float *crater(float floor)
{
    float *heights = test_alloc(CELLS, sizeof *heights);
    for (int cell = 0; cell < CELLS; cell++) {
        int column = cell % SIDE - SIDE / 2, row = cell / SIDE - SIDE / 2;
        double out = hypot(column, row);
        heights[cell] = (float)(floor + (out <= 45 ? out : 45 - 0.1 * (out - 45)));
    }
    return heights;
}

static world flood_grid(const float *heights, float rain, float evaporation)
{
    world made =
        flood(test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 100, 0), heights, rain, evaporation);
    expect_sound_water(&made);
    return made;
}

TEST(a_wet_crater_fills_to_its_rim_and_spills)
{
    world made = flood_grid(crater(100), 1500, 600);
    const lw_lake *lake = &made.lakes[made.lake[MIDDLE]];
    EXPECT(lake->outlet_cell != LW_NO_CELL && lake->level == made.filled[MIDDLE]);
    EXPECT(fabs(lake->level - 145) < 0.2 && lake->deepest_cell == MIDDLE);
    EXPECT(fabs(lake->volume / (lake->area * lake->depth / 3) - 1) < 0.02, "it is a cone");
    EXPECT(fabs(lake->evaporation / lake->inflow - 0.4) < 0.02);
    EXPECT(made.rivers[lake->river].discharge >= (float)lake->outflow);
    lw_planet_destroy(made.planet);
}

TEST(a_dry_crater_holds_the_lake_that_its_runoff_can_feed)
{
    for (int rain = 300; rain <= 1200; rain += 300) {
        world made = flood_grid(crater(100), (float)rain, 1500);
        const lw_lake *lake = &made.lakes[made.lake[MIDDLE]];
        double from_land = rain * 1500 / hypot(rain, 1500);
        double expected = made.drained_area[MIDDLE] * (rain - from_land) / (1500 - from_land);
        EXPECT(lake->outlet_cell == LW_NO_CELL && made.receiver[MIDDLE] == MIDDLE);
        EXPECT(fabs(lake->area - expected) < 20 * made.areas[0], "%g against %g", lake->area,
               expected);
        EXPECT(lake->level < made.filled[MIDDLE]);
        lw_planet_destroy(made.planet);
    }
}

TEST(a_hollow_below_sea_level_is_no_sea_until_it_reaches_the_border)
{
    float *heights = crater(-20);
    world made = flood_grid(heights, 100, 2000);
    EXPECT(made.info.land_fraction == 1 && made.water[MIDDLE] == LW_WATER_LAKE);
    EXPECT(heights[MIDDLE + 10] < 0 && made.water[MIDDLE + 10] != LW_WATER_LAKE);
    lw_planet_destroy(made.planet);

    for (int column = 0; column <= SIDE / 2; column++)
        heights[MIDDLE + column] = -5;
    made = flood_grid(heights, 100, 2000);
    EXPECT(made.water[MIDDLE - 10] == LW_WATER_SEA && made.level[MIDDLE] == 0);
    lw_planet_destroy(made.planet);
}

/* Nested hollows under any climate: a lake is closed only if it could not be a step larger, and
 * open only if it has the water. */
TEST(every_lake_on_rough_ground_evaporates_what_its_area_allows)
{
    uint32_t closed = 0, open = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        float *heights = random_heights(seed, 40 * 40, 1000000);
        for (int cell = 0; cell < 40 * 40; cell++)
            heights[cell] = 500 + heights[cell] * 1e-4f +
                            (float)(30 * sin(cell % 40 * 0.3) * sin(cell * 0.008));
        float rain = 400 + 100 * (float)(seed % 12);
        world made = flood(test_flat_surface(LW_SURFACE_GRID + seed % 3, 40, 40, 100, seed % 4),
                           heights, rain, 1500);
        expect_sound_water(&made);
        const float *evaporation = layer_of(made.planet, "evaporation");
        double possible = 0, lost = 0;
        for (const lw_lake *lake = made.lakes; lake < made.lakes + made.info.lake_count; lake++) {
            bool is_closed = lake->outlet_cell == LW_NO_CELL;
            closed += is_closed;
            open += !is_closed;
            if (!is_closed)
                EXPECT(evaporation[lake->deepest_cell] < 1500.01);
            possible += 1500.0 * lake->cell_count;
            lost += (double)evaporation[lake->deepest_cell] * lake->cell_count;
        }
        /* A lake's last cell is only partly needed. */
        if (rain < 1500)
            EXPECT(lost > possible - 1500.0 * made.info.lake_count && lost < 1.05 * possible,
                   "seed %u: %g of %g", seed, lost, possible);
        lw_planet_destroy(made.planet);
    }
    EXPECT(closed > 500 && open > 500, "%u closed, %u open", closed, open);
}

TEST(water_is_sound_on_ground_full_of_ties)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        float *heights = random_heights(seed, 24 * 20, 1 + seed % 7);
        for (int cell = 0; cell < 24 * 20 && seed % 5 == 0; cell++)
            heights[cell] -= 2;
        world made = flood(test_flat_surface(LW_SURFACE_GRID + seed % 3, 24, 20, 1000, seed % 4),
                           heights, (float)(seed % 11 * 200), (float)(seed % 13 * 200));
        expect_sound_water(&made);
        lw_planet_destroy(made.planet);
    }
}
