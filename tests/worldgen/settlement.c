/* The settlement stage: its save, its exports, its chronicle and its map. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/world.h>

#include "program.h"

#define ISLAND "--island 48x40 --cell-size 600 --ocean 0.3"
#define HEX_MAP "--hex 24x16 --wrap --cell-size 50000 --ocean 0.2 --latitude 50,35"
#define REGION "--cells 1000 --region-size 96x16"
#define NO_MAP " --map-size 8x8"

static double number_after(const char *text, const char *key)
{
    const char *at = strstr(text, key);
    EXPECT(at, "no %s", key);
    return strtod(at + strlen(key), NULL);
}

/* Each feature is a line of its file. */
static const char *next_feature(const char *text)
{
    return strstr(text + 1, "\n{\"type\":\"Feature\"");
}

static void read_point(const char *text, double xy[2])
{
    char *end;
    xy[0] = strtod(text + strcspn(text, "-0123456789"), &end);
    xy[1] = strtod(end + 1, NULL);
}

static void read_town(const char *feature, double xy[2])
{
    read_point(strstr(feature, "\"coordinates\""), xy);
}

HEAVY_TEST(further_years_on_a_save_equal_one_longer_run)
{
    static const char *const WORLDS[] = {ISLAND, HEX_MAP, REGION, "--cells 1000 --radius 9000"};
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        run("%s" NO_MAP " --years 40 --threads 1 --simd plain --out whole", WORLDS[i]);
        run("%s" NO_MAP " --years 17 --out part", WORLDS[i]);
        EXPECT(strcmp(summary_text("whole", "hash"), summary_text("part", "hash")) != 0);
        run("--load part/world.lw" NO_MAP " --years 23 --threads 3 --out part");
        EXPECT(summary_number("part", "population") > 0, "%s", WORLDS[i]);
        ck_assert_str_eq(summary_text("whole", "hash"), summary_text("part", "hash"));
        expect_same_file("whole/world.lw", "part/world.lw");
        expect_same_file("whole/chronicle.txt", "part/chronicle.txt");
    }
}

TEST(a_save_keeps_its_people_until_its_land_is_made_again)
{
    run(ISLAND NO_MAP " --years 20 --out a");
    run("--load a/world.lw" NO_MAP " --until settlement --out b");
    expect_same_file("a/world.lw", "b/world.lw");
    run("--load a/world.lw" NO_MAP " --until climate --out b");
    expect_same_file("a/world.lw", "b/world.lw");
    run("--load a/world.lw" NO_MAP " --until climate --erosion 2 --out b");
    run("--load b/world.lw" NO_MAP " --years 20 --out b");
    run(ISLAND NO_MAP " --erosion 2 --years 20 --out a");
    expect_same_file("a/world.lw", "b/world.lw");
}

TEST(an_ice_world_and_an_ocean_world_stay_empty)
{
    static const char *const WORLDS[] = {"--island 16x16 --cell-size 500 --sunlight 0.2",
                                         "--hex 8x8 --ocean 1", "--cells 300 --ocean 1"};
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        run("%s --map-size 160x80 --until settlement --export geojson", WORLDS[i]);
        EXPECT(summary_number("out", "years") == 500 && summary_number("out", "population") == 0);
        EXPECT(strstr(read_text("out/chronicle.txt"), "nobody"));
        EXPECT(!next_feature(read_text("out/towns.geojson")));
    }
}

TEST(the_printed_rules_are_the_built_in_ones_and_bad_rules_are_named)
{
    const char *rules = run("--print-rules").out;
    EXPECT(!exists("out"));
    write_bytes("rules.json", rules, strlen(rules));
    run(ISLAND NO_MAP " --years 20 --out a");
    run(ISLAND NO_MAP " --years 20 --rules rules.json --out b");
    expect_same_file("a/chronicle.txt", "b/chronicle.txt");
    write_bytes("rules.json", rules, strlen(rules) / 2);
    expect_failure(run_limited(0, "--rules rules.json"), "rules.json");
    expect_failure(run_limited(0, "--load a/world.lw --rules rules.json"), "rules.json");
    EXPECT(!exists("out"));
}

TEST(the_towns_the_cells_and_the_summary_agree)
{
    static const char *const WORLDS[] = {ISLAND, "--island 96x80 --cell-size 140 --ocean 0.3"};
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        run("%s" NO_MAP " --years 80 --export cells,geojson --layers population", WORLDS[i]);
        heightmap grid = read_grid("out/population.asc");
        double people = 0, markets = 0, in_cells = 0, at[2];
        for (const char *f = read_text("out/towns.geojson"); (f = next_feature(f));) {
            read_town(f, at);
            size_t column = (size_t)(at[0] / grid.place.step_x);
            size_t row = (size_t)(grid.rows - at[1] / grid.place.step_y);
            EXPECT(grid.samples[row * grid.columns + column] == number_after(f, "\"population\":"));
            people += number_after(f, "\"population\":");
            markets += strstr(f, "\"market\":")[9] == 't';
        }
        size_t rows;
        double *population = read_column("population", &rows);
        for (size_t k = 0; k < rows; k++)
            in_cells += population[k];
        EXPECT(people > 0 && people == in_cells && people == summary_number("out", "population"));
        EXPECT(markets == summary_number("out", "markets"));
    }
}

TEST(exports_leave_the_save_as_it_is)
{
    run(HEX_MAP NO_MAP " --years 10 --out a");
    run(HEX_MAP NO_MAP " --years 10 --export cells --layers land_use,way --out b");
    expect_same_file("a/world.lw", "b/world.lw");
}

TEST(a_region_s_towns_lie_about_its_place_on_the_planet)
{
    run(REGION NO_MAP " --years 40 --export geojson");
    double north = summary_number("out", "region_latitude"), at[2], towns = 0;
    double east = summary_number("out", "region_longitude"), degree = acos(-1) / 180;
    for (const char *f = read_text("out/towns.geojson"); (f = next_feature(f)); towns++) {
        read_town(f, at);
        double across = remainder(at[0] - east, 360) * cos(north * degree);
        double metres = degree * 6371000;
        EXPECT(fabs(across) * metres < 19300 && fabs(at[1] - north) * metres < 3300);
    }
    EXPECT(towns > 0 && towns == summary_number("out", "towns"));
}

TEST(roads_are_smoother_than_a_grid_and_keep_out_of_the_sea)
{
    run(ISLAND NO_MAP " --years 150 --export geojson --layers water");
    heightmap water = read_grid("out/water.asc");
    double steps = 0, along_the_grid = 0;
    for (const char *f = read_text("out/roads.geojson"); (f = next_feature(f));) {
        const char *kind = strstr(f, "\"kind\":") + 8, *end = strchr(f + 1, '\n');
        if (strncmp(kind, "sea_lane", 8) == 0 || strncmp(kind, "bridge", 6) == 0)
            continue;
        double last[2] = {-1, -1}, at[2];
        for (const char *p = strstr(f, "[[") + 1; p && p < end; p = strchr(p + 1, '[')) {
            read_point(p, at);
            size_t cell = (size_t)(40 - at[1] / 600) * 48 + (size_t)(at[0] / 600);
            double dx = fabs(at[0] - last[0]), dy = fabs(at[1] - last[1]);
            EXPECT(water.samples[cell] != LW_WATER_SEA, "at %g, %g", at[0], at[1]);
            steps += last[0] >= 0;
            along_the_grid += last[0] >= 0 && fmin(fmin(dx, dy), fabs(dx - dy)) < 1;
            memcpy(last, at, sizeof last);
        }
    }
    EXPECT(steps > 50 && along_the_grid < 0.5 * steps, "%g of %g", along_the_grid, steps);
}

TEST(the_chronicle_is_short_and_the_map_marks_the_greatest_place)
{
    run(ISLAND " --map-size 480x400 --years 200 --export geojson --out a");
    run(ISLAND " --map-size 480x400 --until climate --out b");
    const char *town = next_feature(read_text("a/towns.geojson"));
    const char *chronicle = read_text("a/chronicle.txt");
    char name[LW_TOWN_NAME_SIZE];
    EXPECT(town && sscanf(strstr(town, "\"name\":"), "\"name\":\"%31[^\"]", name) == 1);
    EXPECT(strstr(chronicle, name) && strstr(chronicle, "YEARS 101 TO 200"));
    EXPECT(strlen(chronicle) < 8000);

    double at[2];
    read_town(town, at);
    size_t pixel = 3 * ((size_t)(400 - at[1] / 60) * 480 + (size_t)(at[0] / 60));
    const uint16_t *sign = read_png("a/map.png").samples + pixel;
    const uint16_t *bare = read_png("b/map.png").samples + pixel;
    EXPECT(abs(sign[0] - bare[0]) + abs(sign[1] - bare[1]) > 80);
}
