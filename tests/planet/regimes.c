/* Rivers through the year, and rivers from beyond the map. */
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 21,
    ROWS = 40,
    CELLS = COLUMNS * ROWS,
    SOURCE = COLUMNS + COLUMNS / 2,
    MOUTH = (ROWS - 1) * COLUMNS + COLUMNS / 2
};

/* One valley that falls to the south, and may hold a lake. The year is warmest in July. */
static lw_planet *valley(float mean, float swing, int wet_month, bool with_lake)
{
    lw_planet *planet =
        make_planet(default_desc(0, 0), test_flat_surface(LW_SURFACE_GRID, COLUMNS, ROWS, 1000, 0));
    float *ground = test_alloc(CELLS, sizeof *ground);
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / COLUMNS, across = abs(cell % COLUMNS - COLUMNS / 2);
        bool hollow = with_lake && row > 10 && row < 35 && across < 8;
        ground[cell] = hollow ? 1.0f : (float)(10 + ROWS - row + 20 * across);
    }
    set_layer(planet, "elevation", ground);
    set_even_layer(planet, "temperature", mean);
    set_even_layer(planet, "rainfall", 1200);
    set_even_layer(planet, "potential_evaporation", 500);
    for (int month = 0; month < LW_MONTHS; month++) {
        set_even_layer(planet, month_name("temperature", month),
                       mean + swing * cosf((float)(month - 6) * 0.5236f));
        set_even_layer(planet, month_name("rainfall", month),
                       wet_month < 0 ? 100.0f : (month == wet_month ? 1090.0f : 10.0f));
    }
    return planet;
}

/* The month of the flood at the mouth, and its height over the mean. Destroys the planet. */
static int flood_month(lw_planet *planet, double *height)
{
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, &test_error));
    const float *mean = layer_of(planet, "discharge");
    int peak = 0;
    *height = 0;
    for (int month = 0; month < LW_MONTHS; month++) {
        const float *flow = layer_of(planet, month_name("discharge", month));
        peak = flow[MOUTH] / mean[MOUTH] > *height ? month : peak;
        *height = fmax(*height, flow[MOUTH] / mean[MOUTH]);
    }
    lw_planet_destroy(planet);
    return peak;
}

TEST(rivers_flood_with_the_monsoon_the_winter_rain_or_the_thaw)
{
    double height;
    EXPECT(flood_month(valley(25, 2, 7, false), &height) == 7 && height > 3, "%g", height);
    int month = flood_month(valley(12, 6, -1, false), &height);
    EXPECT(month <= 2 && height < 1.3, "%d, %g", month, height);
    month = flood_month(valley(-2, 18, -1, false), &height);
    EXPECT((month == 3 || month == 4) && height > 2, "%d, %g", month, height);
}

TEST(a_lake_flattens_a_flood)
{
    double bare, below_lake;
    flood_month(valley(25, 2, 7, false), &bare);
    flood_month(valley(25, 2, 7, true), &below_lake);
    EXPECT(below_lake < 0.6 * bare, "%g and %g", below_lake, bare);
}

TEST(a_river_from_beyond_the_map_arrives_whole)
{
    lw_planet *planet = valley(10, 5, -1, false);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, &test_error));
    float before = read_world(planet).discharge[MOUTH], *inflow = test_alloc(CELLS, sizeof *inflow);
    inflow[SOURCE] = 700;
    set_layer(planet, "inflow", inflow);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, &test_error));
    world made = read_world(planet);
    EXPECT(fabsf(made.discharge[MOUTH] - before - 700) < 1e-3f, "%g", made.discharge[MOUTH]);
    EXPECT(fabs(made.info.rain - made.info.outflow - made.info.evaporation) < 1e-6);
    lw_planet_destroy(planet);
}

TEST(the_months_of_every_river_average_to_its_discharge)
{
    world made = make_world(default_desc(5, 10000), NULL);
    double *sum = test_alloc(made.shape.cell_count, sizeof *sum);
    for (int month = 0; month < LW_MONTHS; month++) {
        const float *flow = layer_of(made.planet, month_name("discharge", month));
        for (uint32_t cell = 0; cell < made.shape.cell_count; cell++) {
            EXPECT(flow[cell] >= 0);
            sum[cell] += flow[cell] / LW_MONTHS;
        }
    }
    for (uint32_t cell = 0; cell < made.shape.cell_count; cell++)
        EXPECT(fabs(sum[cell] - made.discharge[cell]) <= 1e-5 * made.discharge[cell]);
    lw_planet_destroy(made.planet);
}
