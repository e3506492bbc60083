/* Classes, biomes, soils and rocks, held against Earth's. */
#include "world.h"

#include "formats/png.h"

#include <stdio.h>

enum {
    COLUMNS = 720,
    ROWS = 360,
    CELLS = COLUMNS * ROWS
};

static const double degree = 3.14159265358979323846 / 180;

static void set_months(lw_planet *planet, const char *file, const char *name, float zero,
                       float unit, float *sum)
{
    size_t size;
    const uint8_t *bytes = test_read_file(test_data_path(file), &size);
    png_image image;
    char message[256];
    report why = {message, sizeof message};
    EXPECT(png_decode(bytes, size, &image, &why), "%s", message);
    float *values = test_alloc(CELLS, sizeof *values);
    for (int month = 0; month < LW_MONTHS; month++) {
        for (int cell = 0; cell < CELLS; cell++) {
            uint16_t sample = image.samples[month * CELLS + cell];
            values[cell] = sample ? ((float)sample - zero) * unit : 0;
            sum[cell] += values[cell];
        }
        set_layer(planet, month_name(name, month), values);
    }
    png_free(&image);
}

/* Oudin's law from the sun above the air, with a tenth more for open water. */
static void set_evaporation(lw_planet *planet)
{
    float *sum = test_alloc(CELLS, sizeof *sum);
    for (int month = 0; month < LW_MONTHS; month++) {
        char name[32];
        snprintf(name, sizeof name, "temperature_%02d", month + 1);
        const float *temperature = layer_of(planet, name);
        double sun = 23.44 * degree * cos((month - 5.2) * 30 * degree);
        for (int row = 0; row < ROWS; row++) {
            double latitude = (89.75 - row / 2.0) * degree;
            double dusk = acos(fmin(fmax(-tan(latitude) * tan(sun), -1), 1));
            double mm_a_day =
                15.3 * (dusk * sin(latitude) * sin(sun) + cos(latitude) * cos(sun) * sin(dusk));
            for (int cell = row * COLUMNS; cell < (row + 1) * COLUMNS; cell++)
                sum[cell] += (float)(1.1 * 30.44 * mm_a_day * fmax(temperature[cell] + 5, 1) / 100);
        }
    }
    set_layer(planet, "potential_evaporation", sum);
}

/* Earth's relief under the months that were observed. */
static lw_planet *observed_earth(void)
{
    lw_planet *planet = make_planet(
        default_desc(0, 0), test_flat_surface(LW_SURFACE_GRID, COLUMNS, ROWS, 5e4, LW_WRAP_X));
    const int16_t *metres = test_read_file(test_data_path("earth/elevation_m.i16"), NULL);
    float *values = test_alloc(CELLS, sizeof *values), *rain = test_alloc(CELLS, sizeof *rain);
    for (int cell = 0; cell < CELLS; cell++)
        values[cell] = (float)(metres[cell] > 0 ? metres[cell] : metres[cell] - 1);
    set_layer(planet, "elevation", values);
    memset(values, 0, CELLS * sizeof *values);
    set_months(planet, "earth/temp_monthly.png", "temperature", 1000, 0.1f, values);
    set_months(planet, "earth/precip_monthly.png", "rainfall", 1, 1, rain);
    for (int cell = 0; cell < CELLS; cell++)
        values[cell] /= LW_MONTHS;
    set_layer(planet, "temperature", values);
    set_layer(planet, "rainfall", rain);
    set_evaporation(planet);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return planet;
}

static int cell_at(double latitude, double longitude)
{
    return (int)(2 * (90 - latitude)) * COLUMNS + (int)(2 * (longitude + 180));
}

static int group_of(int koppen)
{
    return (koppen >= LW_KOPPEN_BWH) + (koppen >= LW_KOPPEN_CSA) + (koppen >= LW_KOPPEN_DSA) +
           (koppen >= LW_KOPPEN_ET);
}

static void expect_known_places(const lw_planet *planet)
{
    static const struct {
        const char *name;
        double latitude, longitude;
        uint8_t biome;
    } places[] = {
        {"the Amazon", -6, -66, LW_BIOME_RAINFOREST},
        {"Borneo", 1, 114, LW_BIOME_RAINFOREST},
        {"the Sahara", 24, 10, LW_BIOME_HOT_DESERT},
        {"the Gobi", 41, 102, LW_BIOME_COLD_DESERT},
        {"the Sudan's savanna", 11.5, -2, LW_BIOME_SAVANNA},
        {"the Great Plains", 42, -103, LW_BIOME_GRASSLAND},
        {"the Kazakh steppe", 50, 68, LW_BIOME_GRASSLAND},
        {"Siberia", 61, 95, LW_BIOME_BOREAL_FOREST},
        {"Quebec", 50, -73, LW_BIOME_BOREAL_FOREST},
        {"Germany", 50.5, 9, LW_BIOME_TEMPERATE_FOREST},
        {"the Appalachians", 37.5, -82, LW_BIOME_TEMPERATE_FOREST},
        {"the Olympic coast", 47.7, -124.2, LW_BIOME_TEMPERATE_RAINFOREST},
        {"Andalusia", 37.6, -4.5, LW_BIOME_SHRUBLAND},
        {"Taymyr", 75, 102, LW_BIOME_TUNDRA},
        {"Tibet", 34, 90, LW_BIOME_ALPINE},
        {"Greenland", 72, -40, LW_BIOME_ICE_CAP},
    };
    const uint8_t *biome = layer_of(planet, "biome");
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        uint8_t got = biome[cell_at(places[i].latitude, places[i].longitude)];
        EXPECT(got == places[i].biome, "%s is %d", places[i].name, got);
    }
    const float *fertility = layer_of(planet, "fertility"), *snow = layer_of(planet, "snow");
    float iowa = fertility[cell_at(42, -93.5)], ukraine = fertility[cell_at(49, 33)];
    EXPECT(fminf(iowa, ukraine) > 1.5f * fertility[cell_at(-6, -66)]);
    EXPECT(fertility[cell_at(24, 10)] < 0.05f && fertility[cell_at(75, 102)] < 0.05f);
    /* Snow lies in Moscow for about 140 days, and hardly at all in Paris. */
    EXPECT(fabsf(365 * snow[cell_at(55.8, 37.6)] - 140) < 25, "%g", snow[cell_at(55.8, 37.6)]);
    EXPECT(365 * snow[cell_at(48.9, 2.3)] < 15);
}

/* The published map was made from other observations. These months match 91.2% of its groups and
 * 80.0% of its classes. */
DATA_TEST(the_observed_months_give_the_earths_classes_and_biomes)
{
    lw_planet *planet = observed_earth();
    const uint8_t *published = test_read_file(test_data_path("earth/koppen.u8"), NULL);
    const uint8_t *koppen = layer_of(planet, "koppen");
    const float *rain = layer_of(planet, "rainfall"), *height = layer_of(planet, "elevation");
    const float *trees = layer_of(planet, "forest"), *bog = layer_of(planet, "marsh");
    double land = 0, groups = 0, exact = 0, forest = 0, marsh = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (height[cell] <= 0 || rain[cell] == 0 || published[cell] == 0)
            continue;
        int row = cell / COLUMNS;
        double area = cos((89.75 - row / 2.0) * degree);
        int ours = koppen[cell] + (koppen[cell] == LW_KOPPEN_AS);
        land += area;
        groups += area * (group_of(ours) == group_of(published[cell]));
        exact += area * (ours == published[cell] + (published[cell] == LW_KOPPEN_AS));
        forest += area * trees[cell];
        marsh += area * bog[cell];
    }
    printf("observed months: groups %.1f%%, exact %.1f%%, forest %.1f%%, marsh %.1f%%\n",
           100 * groups / land, 100 * exact / land, 100 * forest / land, 100 * marsh / land);
    fflush(stdout);
    EXPECT(groups / land > 0.9 && exact / land > 0.78, "%g, %g", groups / land, exact / land);
    /* Before farming, forest covered about 45% of the land, and wetland 5 to 12%. */
    EXPECT(fabs(forest / land - 0.45) < 0.08, "%g", forest / land);
    EXPECT(marsh / land > 0.04 && marsh / land < 0.12, "%g", marsh / land);
    expect_known_places(planet);
    lw_planet_destroy(planet);
}

TEST(stone_and_ore_follow_the_geology)
{
    lw_planet_desc desc = default_desc(1, 0);
    lw_planet *planet = make_planet(desc, test_flat_surface(LW_SURFACE_GRID, 300, 100, 1000, 0));
    /* From west to east: volcanoes, a young range, and a plain. */
    float *lava = test_alloc(30000, sizeof *lava), *ground = test_alloc(30000, sizeof *ground);
    for (int cell = 0; cell < 30000; cell++) {
        lava[cell] = cell % 300 < 100 ? 1.0f : 0.0f;
        ground[cell] = cell % 300 < 200 ? 3000.0f : 50.0f;
    }
    set_layer(planet, "volcanism", lava);
    set_layer(planet, "elevation", ground);
    set_even_layer(planet, "rock_age", 20);
    set_even_layer(planet, "temperature", 12);
    set_even_layer(planet, "rainfall", 800);
    set_even_layer(planet, "potential_evaporation", 700);
    for (int month = 0; month < LW_MONTHS; month++) {
        set_even_layer(planet, month_name("temperature", month), 12);
        set_even_layer(planet, month_name("rainfall", month), 800.0f / LW_MONTHS);
    }
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    const uint8_t *stone = layer_of(planet, "stone"), *ore = layer_of(planet, "ore");
    int fitting[3] = {0}, ores[3][LW_ORE_BAUXITE + 1] = {{0}}, alike = 0;
    for (int cell = 1; cell < 30000; cell++) {
        bool volcanic = stone[cell] == LW_STONE_BASALT || stone[cell] == LW_STONE_ANDESITE;
        int zone = cell % 300 / 100, setting = volcanic                           ? 0
                                               : stone[cell] < LW_STONE_LIMESTONE ? 1
                                                                                  : 2;
        fitting[zone] += setting == zone;
        ores[zone][ore[cell]]++;
        alike += stone[cell] == stone[cell - 1];
    }
    EXPECT(fitting[0] > 9900 && fitting[1] > 6000 && fitting[2] > 9500);
    EXPECT(alike > 24000, "%d", alike);
    EXPECT(ores[0][LW_ORE_COAL] == 0 && ores[2][LW_ORE_COAL] > 0);
    EXPECT(ores[0][LW_ORE_COPPER] > ores[2][LW_ORE_COPPER] && ores[1][LW_ORE_TIN] > 0);
    for (int zone = 0; zone < 3; zone++)
        EXPECT(ores[zone][LW_ORE_NONE] > 9400 && ores[zone][LW_ORE_NONE] < 9950);
    lw_planet_destroy(planet);
}
