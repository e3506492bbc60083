/* The climate's laws, on worlds made for the purpose. */
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

#define DEGREE (3.14159265358979323846 / 180)

/* A map of the whole globe, three degrees to a cell. */
enum {
    COLUMNS = 120,
    ROWS = 60,
    CELLS = COLUMNS * ROWS
};

int koppen_group(int class)
{
    return (class >= LW_KOPPEN_BWH) + (class >= LW_KOPPEN_CSA) + (class >= LW_KOPPEN_DSA) +
           (class >= LW_KOPPEN_ET);
}

static lw_planet *with_climate(lw_planet *planet, const float *elevation)
{
    set_layer(planet, "elevation", elevation);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_CLIMATE, LW_STAGE_CLIMATE, NULL, NULL, &test_error));
    return planet;
}

static lw_planet *globe(lw_planet_desc desc, const float *elevation)
{
    desc.north_latitude = 90 * DEGREE;
    desc.south_latitude = -90 * DEGREE;
    return with_climate(
        make_planet(desc, test_flat_surface(LW_SURFACE_GRID, COLUMNS, ROWS, 333600, LW_WRAP_X)),
        elevation);
}

static int cell_at(int latitude, int longitude)
{
    return (90 - latitude) / 3 * COLUMNS + longitude / 3;
}

/* Land from 60 to 150 degrees east and from 30 south to 70 north, with a range near its west. */
static float *one_continent(void)
{
    float *heights = test_alloc(CELLS, sizeof *heights);
    for (int cell = 0; cell < CELLS; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS;
        bool land = column >= 20 && column < 50 && row >= 7 && row < 40;
        heights[cell] = !land ? -3000.0f : column / 2 == 12 ? 2000.0f : 200.0f;
    }
    return heights;
}

static const float *month_of(const lw_planet *planet, const char *name, int month)
{
    char layer[48];
    snprintf(layer, sizeof layer, "%s_%02d", name, month % LW_MONTHS + 1);
    return layer_of(planet, layer);
}

static float at(const lw_planet *planet, const char *name, int cell)
{
    return ((const float *)layer_of(planet, name))[cell];
}

static int warmest_month(const lw_planet *planet, int cell)
{
    int warmest = 0;
    for (int month = 1; month < LW_MONTHS; month++) {
        if (month_of(planet, "temperature", month)[cell] >
            month_of(planet, "temperature", warmest)[cell])
            warmest = month;
    }
    return warmest;
}

static float swing(const lw_planet *planet, int cell)
{
    int warmest = warmest_month(planet, cell);
    return month_of(planet, "temperature", warmest)[cell] -
           month_of(planet, "temperature", warmest + 6)[cell];
}

TEST(heat_lags_over_the_sea_and_swings_inland)
{
    lw_planet *planet = globe(default_desc(0, 0), one_continent());
    int inland = cell_at(50, 120), ocean = cell_at(50, 300);
    EXPECT(warmest_month(planet, inland) == 6 && warmest_month(planet, ocean) > 6);
    EXPECT(warmest_month(planet, cell_at(-50, 300)) < 3);
    EXPECT(swing(planet, inland) > 25 && swing(planet, ocean) < 15);
    /* The westerlies bring the sea's mildness to the west coast. */
    EXPECT(at(planet, "temperature_01", cell_at(50, 61)) >
           at(planet, "temperature_01", cell_at(50, 148)) + 4);
    EXPECT(at(planet, "wind_east", ocean) > 2 && at(planet, "wind_east", cell_at(15, 300)) < -2);
    lw_planet_destroy(planet);
}

TEST(the_orbit_sets_the_seasons)
{
    int inland = cell_at(50, 120), pole = cell_at(-85, 0), equator = cell_at(0, 300);
    lw_planet_desc descs[6];
    for (int i = 0; i < 6; i++)
        descs[i] = default_desc(0, 0);
    descs[1].tilt = 0;
    descs[2].tilt = 85 * DEGREE;
    descs[3].year_days = 30;
    descs[4].sunlight = 0.6;
    descs[5].sunlight = 1.2;
    lw_planet *planets[6];
    for (int i = 0; i < 6; i++)
        planets[i] = globe(descs[i], one_continent());
    EXPECT(swing(planets[1], inland) < 0.01);
    /* Beyond a tilt of 54 degrees the poles get more sun in a year than the equator does. */
    EXPECT(at(planets[2], "temperature", pole) > at(planets[2], "temperature", equator));
    EXPECT(swing(planets[3], inland) < 0.5 * swing(planets[0], inland));
    EXPECT(at(planets[4], "sea_ice", equator) > 0.99 && at(planets[5], "sea_ice", pole) < 0.3);
    for (int i = 0; i < 6; i++)
        lw_planet_destroy(planets[i]);
}

/* The twin of the cell at (column, row) is at (turn + eastward * column, upright * row). */
static void expect_twin(const lw_planet *usual, int turn, int eastward, int upright)
{
    const float *heights = layer_of(usual, "elevation");
    float *moved = test_alloc(CELLS, sizeof *moved);
    int *twin = test_alloc(CELLS, sizeof *twin);
    for (int cell = 0; cell < CELLS; cell++) {
        int column = eastward > 0 ? cell % COLUMNS : COLUMNS - 1 - cell % COLUMNS;
        int row = upright > 0 ? cell / COLUMNS : ROWS - 1 - cell / COLUMNS;
        twin[cell] = row * COLUMNS + (column + turn) % COLUMNS;
        moved[twin[cell]] = heights[cell];
    }
    lw_planet_desc desc = default_desc(0, 0);
    desc.spin = eastward;
    lw_planet *other = globe(desc, moved);
    for (int month = 0; month < LW_MONTHS; month++) {
        int later = upright > 0 ? month : month + 6;
        const float *warmth = month_of(usual, "temperature", month),
                    *rain = month_of(usual, "rainfall", month);
        const float *twin_warmth = month_of(other, "temperature", later),
                    *twin_rain = month_of(other, "rainfall", later);
        for (int cell = 0; cell < CELLS; cell++) {
            EXPECT(fabsf(warmth[cell] - twin_warmth[twin[cell]]) < 0.5, "cell %d: %g, %g", cell,
                   warmth[cell], twin_warmth[twin[cell]]);
            EXPECT(fabsf(rain[cell] - twin_rain[twin[cell]]) < 2 + 0.1 * rain[cell],
                   "cell %d: %g, %g", cell, rain[cell], twin_rain[twin[cell]]);
        }
    }
    lw_planet_destroy(other);
}

TEST(the_climate_turns_and_mirrors_with_the_ground)
{
    lw_planet *usual = globe(default_desc(0, 0), one_continent());
    expect_twin(usual, 80, 1, 1);
    expect_twin(usual, 0, -1, 1);
    expect_twin(usual, 0, 1, -1);
    lw_planet_destroy(usual);
}

static void expect_sound_climate(const lw_planet *planet, uint32_t cells)
{
    static const struct {
        const char *name;
        float least, most;
    } ranges[] = {
        {"temperature", -273, 1000}, {"rainfall", 0, 1e6f},   {"potential_evaporation", 1, 1e5f},
        {"wind_east", -60, 60},      {"wind_north", -60, 60}, {"current_east", -3, 3},
        {"current_north", -3, 3},    {"sea_ice", 0, 1}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        const float *values = layer_of(planet, ranges[i].name);
        for (uint32_t cell = 0; cell < cells; cell++)
            EXPECT(values[cell] >= ranges[i].least && values[cell] <= ranges[i].most, "%s is %g",
                   ranges[i].name, values[cell]);
    }
    for (int cell = 0; cell < (int)cells; cell += 37) {
        double warmth = 0, rain = 0;
        for (int month = 0; month < LW_MONTHS; month++) {
            EXPECT(month_of(planet, "rainfall", month)[cell] >= 0);
            EXPECT(month_of(planet, "temperature", month)[cell] > -273);
            warmth += month_of(planet, "temperature", month)[cell] / LW_MONTHS;
            rain += month_of(planet, "rainfall", month)[cell];
        }
        EXPECT(fabs(warmth - at(planet, "temperature", cell)) < 1e-3);
        EXPECT(fabs(rain - at(planet, "rainfall", cell)) <= 1e-5 * rain);
    }
}

TEST(no_orbit_or_ground_breaks_the_climate)
{
    static const double years[] = {10, 365, 100000}, suns[] = {0.1, 1, 3};
    static const double latitudes[][2] = {{90, -90}, {90, 90}, {-20, 35}, {0, 0}, {-84, -90}};
    for (uint32_t i = 0; i < 189; i++) {
        lw_planet_desc desc = default_desc(i, 600);
        desc.tilt = i % 7 * 15 * DEGREE;
        desc.year_days = years[i % 3];
        desc.sunlight = suns[i / 3 % 3];
        desc.spin = i % 2 ? 1 : -1;
        desc.wetness = i % 11;
        desc.north_latitude = latitudes[i % 5][0] * DEGREE;
        desc.south_latitude = latitudes[i % 5][1] * DEGREE;
        float *heights = random_heights(i, 600, i % 13 ? 4000 : LW_PLANET_MAX_HEIGHT);
        for (int cell = 0; cell < 600; cell++) /* All land, all sea, and both. */
            heights[cell] *= i / 9 % 3 == 0 || (i / 9 % 3 == 2 && cell % 50 < 20) ? 1.0f : -1.0f;
        lw_surface *flat = i % 4 == 0 ? NULL
                           : i % 4 == 1
                               ? test_flat_surface(LW_SURFACE_GRID, i % 8 == 1 ? 600 : 1,
                                                   i % 8 == 1 ? 1 : 600, 1e5, 0)
                               : test_flat_surface(LW_SURFACE_GRID + i % 3, 30, 20, 30, i / 4 % 4);
        lw_planet *planet = with_climate(make_planet(desc, flat), heights);
        expect_sound_climate(planet, 600);
        lw_planet_destroy(planet);
    }
}

TEST(a_small_map_has_its_latitudes_seasons)
{
    for (int north = -1; north <= 1; north += 2) {
        lw_planet_desc desc = default_desc(0, 0);
        desc.north_latitude = desc.south_latitude = north * 45 * DEGREE;
        float *heights = random_heights(0, 400, 10);
        heights[210] = 1000;
        lw_planet *planet = with_climate(
            make_planet(desc, test_flat_surface(LW_SURFACE_GRID, 20, 20, 30, 0)), heights);
        EXPECT(warmest_month(planet, 0) == (north > 0 ? 6 : 0));
        EXPECT(swing(planet, 0) > 15 && swing(planet, 0) < 35);
        EXPECT(at(planet, "temperature", 0) > 5 && at(planet, "temperature", 0) < 14);
        EXPECT(fabsf(at(planet, "temperature", 0) - at(planet, "temperature", 210) - 6) < 0.1);
        EXPECT(at(planet, "rainfall", 0) > 500 && at(planet, "rainfall", 0) < 1300);
        lw_planet_destroy(planet);
    }
}

TEST(square_and_hex_maps_span_their_latitudes)
{
    enum {
        SIDE = 60,
        AREA = SIDE * SIDE,
        ARCTIC = 2 * SIDE + 30,
        SUBTROPIC = 41 * SIDE + 30,
        EQUATOR = 59 * SIDE + 30
    };
    static const uint32_t kinds[] = {LW_SURFACE_GRID, LW_SURFACE_HEX_POINTY};
    for (int i = 0; i < 2; i++) {
        lw_planet_desc desc = default_desc(0, 0);
        desc.north_latitude = 80 * DEGREE;
        desc.south_latitude = 0;
        float *heights = test_alloc(AREA, sizeof *heights);
        for (int cell = 0; cell < AREA; cell++)
            heights[cell] = abs(cell % SIDE - 35) < 15 ? 100.0f : -1000.0f;
        lw_planet *planet = with_climate(
            make_planet(desc, test_flat_surface(kinds[i], SIDE, SIDE, 1000, 0)), heights);
        EXPECT(at(planet, "temperature", ARCTIC) < -8 && at(planet, "temperature", EQUATOR) > 22);
        EXPECT(swing(planet, ARCTIC) > 15 && swing(planet, EQUATOR) < 4);
        EXPECT(at(planet, "rainfall", EQUATOR) > 3 * at(planet, "rainfall", SUBTROPIC));
        EXPECT(at(planet, "sea_ice", ARCTIC - 25) > 0.5 &&
               at(planet, "sea_ice", SUBTROPIC - 25) == 0);
        lw_planet_destroy(planet);
    }
}

TEST(a_ridge_casts_its_rain_shadow_downwind)
{
    enum {
        WIDTH = 80,
        DEPTH = 20,
        AREA = WIDTH * DEPTH,
        CREST = 10 * WIDTH + 40
    };
    /* Westerlies, trades, and both again with the spin reversed. */
    for (int i = 0; i < 4; i++) {
        lw_planet_desc desc = default_desc(0, 0);
        desc.north_latitude = desc.south_latitude = (i % 2 ? 22 : 50) * DEGREE;
        desc.spin = i < 2 ? 1 : -1;
        float *heights = test_alloc(AREA, sizeof *heights);
        for (int cell = 0; cell < AREA; cell++)
            heights[cell] = fmaxf(10, (float)(2000 - 200 * abs(cell % WIDTH - 40)));
        lw_planet *planet = with_climate(
            make_planet(desc, test_flat_surface(LW_SURFACE_GRID, WIDTH, DEPTH, 1000, 0)), heights);
        int downwind = (i % 2 ? -7 : 7) * desc.spin;
        float wet = at(planet, "rainfall", CREST - downwind),
              dry = at(planet, "rainfall", CREST + downwind);
        EXPECT(wet > (i % 2 ? 1.2 : 2) * dry, "case %d: %g, %g", i, wet, dry);
        lw_planet_destroy(planet);
    }
}

TEST(every_koppen_group_occurs_on_planets_large_and_small)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        lw_planet_desc desc = default_desc(seed, 12000);
        desc.radius = seed % 2 ? 7700 : desc.radius;
        desc.erosion_steps = 4;
        world made = make_world(desc, NULL);
        const uint8_t *koppen = layer_of(made.planet, "koppen");
        int cells[5] = {0};
        for (uint32_t cell = 0; cell < desc.cells; cell++)
            cells[koppen_group(koppen[cell])] += made.water[cell] != LW_WATER_SEA;
        for (int group = 0; group < 5; group++)
            EXPECT(cells[group] > 0, "seed %d has no %c", (int)seed, 'A' + group);
        lw_planet_destroy(made.planet);
    }
}
