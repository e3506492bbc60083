/* Each kind of world, from the command line to the save and back. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <world/world.h>

#include "program.h"

TEST(help_and_version_write_no_files)
{
    EXPECT(strstr(run("--help").out, "--heightmap FILE"));
    EXPECT(strstr(run("--version").out, lw_version()));
    EXPECT(!exists("out"));
}

TEST(a_run_says_what_it_wrote_and_nothing_else)
{
    outcome result = run(SMALL_PLANET " --until water --out=a/b");
    ck_assert_str_eq(result.out, "Wrote map.png, globe.png, world.lw and summary.json to a/b\n");
    ck_assert_str_eq(result.err, "");
    EXPECT(read_png("a/b/map.png").width == 128 && read_png("a/b/globe.png").width == 64);
    EXPECT(summary_number("a/b", "cells") == 3000 && summary_number("a/b", "peak_bytes") > 3000);
}

TEST(the_save_is_the_library_s_and_has_the_summary_s_hash)
{
    run(SMALL_PLANET " --seed 18446744073709551615 --radius 50000");
    lw_archive *archive;
    lw_planet *planet;
    lw_planet_desc desc;
    EXPECT_OK(lw_archive_read_file(NULL, test_scratch_path("out/world.lw"), &archive, &test_error));
    if (lw_planet_load(NULL, archive, "realm.planet", &planet, NULL) != LW_OK)
        EXPECT_OK(lw_planet_load(NULL, archive, "planet", &planet, &test_error));
    EXPECT_OK(lw_planet_get_desc(planet, &desc, sizeof desc));
    EXPECT(desc.seed == UINT64_MAX && desc.radius == 50000);
    char hash[32];
    snprintf(hash, sizeof hash, "\"%016llx\"", (unsigned long long)lw_planet_hash(planet));
    ck_assert_str_eq(summary_text("out", "hash"), hash);
    lw_planet_destroy(planet);
    lw_archive_destroy(archive);
}

HEAVY_TEST(threads_simd_and_loading_change_no_output)
{
    static const char *const WORLDS[] = {"--cells 3000", "--island 48x40", "--hex 30x20 --wrap"};
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        run("%s --map-size 90x60 --threads 1 --simd plain --out a", WORLDS[i]);
        run("%s --map-size 90x60 --threads 3 --out b", WORLDS[i]);
        run("--load b/world.lw --map-size 90x60 --out c");
        expect_same_file("a/world.lw", "b/world.lw");
        expect_same_file("a/world.lw", "c/world.lw");
        expect_same_file("a/map.png", "c/map.png");
        run("%s --map-size 8x8 --seed 1 --out b", WORLDS[i]);
        EXPECT(strcmp(summary_text("a", "hash"), summary_text("b", "hash")) != 0);
    }
}

TEST(eroding_a_save_equals_eroding_from_the_start)
{
    run(SMALL_ISLAND " --erosion 2 --out a");
    run(SMALL_ISLAND " --erosion 0 --out b");
    run("--load b/world.lw --erosion 2 --map-size 8x8 --out b");
    ck_assert_str_eq(summary_text("a", "hash"), summary_text("b", "hash"));
}

TEST(a_heightmap_keeps_its_heights_and_its_place_through_a_save)
{
    static const char GRID[] = "ncols 4\nnrows 3\nxllcenter 500005\nyllcenter 4100005\n"
                               "cellsize 10\n9 8 7,5 6\n9 2 5 4\n9 8 7 -1\n";
    static const char PROJECTION[] = "PROJCS[\"Somewhere\",PROJECTION[\"X\"],UNIT[\"Foot\",0.25]]";
    write_bytes("dem.asc", GRID, strlen(GRID));
    write_bytes("dem.prj", PROJECTION, strlen(PROJECTION));
    run("--heightmap dem.asc --height-scale 2 --height-offset 100 --map-size 8x6 --out a");
    run("--load a/world.lw --layers elevation,filled --export geojson --map-size 8x6");
    heightmap given = read_grid("dem.asc"), elevation = read_grid("out/elevation.asc");
    for (size_t i = 0; i < 12; i++)
        EXPECT(elevation.samples[i] == 2 * given.samples[i] + 100);
    EXPECT(read_grid("out/filled.asc").samples[5] == 110);
    EXPECT(elevation.place.west == 500000 && elevation.place.south == 4100000);
    EXPECT(elevation.place.step_x == 10 && summary_number("out", "cell_size_x") == 2.5);
    ck_assert_str_eq(read_text("out/elevation.prj"), PROJECTION);
    EXPECT(strstr(read_text("out/rivers.geojson"), "PROJCS[\\\"Somewhere\\\""));
}

TEST(only_8_bit_relief_is_warned_of_terraces)
{
    static const char COARSE[] = "P2 3 3 255 1 2 3 4 5 6 7 8 9";
    static const char FINE[] = "P2 3 3 65535 1 2 3 4 5 6 7 8 9";
    write_bytes("coarse.pgm", COARSE, strlen(COARSE));
    write_bytes("fine.pgm", FINE, strlen(FINE));
    EXPECT(strstr(run("--heightmap coarse.pgm --cell-size 5 --map-size 9x9").err, "terrace"));
    ck_assert_str_eq(run("--heightmap fine.pgm --cell-size 5 --map-size 9x9").err, "");
}

TEST(a_globe_s_heights_land_at_their_latitude_and_longitude)
{
    /* Height is a smooth function of direction, which differs under any flip or turn. */
    enum {
        COLUMNS = 180,
        ROWS = 90
    };
    const double degree = acos(-1) / 180;
    float *heights = test_alloc(COLUMNS * ROWS, sizeof *heights);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double north = (89 - 2 * row) * degree, east = (2 * column - 179) * degree;
            heights[row * COLUMNS + column] =
                (float)(1000 * sin(north) + 700 * cos(north) * sin(east + 1));
        }
    }
    write_bytes("planet.r32", heights, sizeof *heights * COLUMNS * ROWS);
    run("--heightmap planet.r32 --raw-size 180x90 --globe --cells 5000 --map-size 180x90 "
        "--layers elevation --export cells");
    heightmap back = read_grid("out/elevation.asc");
    EXPECT(back.place.west == -180 && back.place.south == -90 && back.place.step_x == 2);
    for (size_t i = 0; i < COLUMNS * ROWS; i++)
        EXPECT(fabsf(back.samples[i] - heights[i]) < 5);
    size_t rows;
    double *north = read_column("latitude", &rows), *east = read_column("longitude", &rows);
    double *elevation = read_column("elevation", &rows);
    for (size_t i = 0; i < rows; i++)
        EXPECT(fabs(1000 * sin(north[i] * degree) +
                    700 * cos(north[i] * degree) * sin(east[i] * degree + 1) - elevation[i]) < 5);
}

static void expect_reference_fill(const char *dem, const char *options, const char *filled)
{
    run("--heightmap %s %s --layers filled --map-size 64x64", test_data_path(dem), options);
    heightmap ours = read_grid("out/filled.asc"), theirs = read_grid(test_data_path(filled));
    EXPECT(ours.columns == theirs.columns && ours.rows == theirs.rows);
    for (size_t i = 0; i < (size_t)ours.columns * ours.rows; i++)
        EXPECT(ours.samples[i] == theirs.samples[i], "cell %zu of %s", i, dem);
}

DATA_TEST(a_real_dem_is_filled_as_the_reference_is)
{
    expect_reference_fill("dem/fortworth.png", "--cell-size 78,92.66", "dem/fortworth.png");
}

TEST_WITH(the_large_real_dems_are_filled_as_their_references_are, TEST_NEEDS_DATA | TEST_LONG)
{
    expect_reference_fill("dem/bigtujunga.png", "--cell-size 30", "dem/bigtujunga_filled.png");
    expect_reference_fill("dem/N44W072.hgt", "", "dem/N44W072_filled.png");
}
