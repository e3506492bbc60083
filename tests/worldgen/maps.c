/* What can be measured of the pictures. */
#include <math.h>
#include <stdlib.h>
#include <world/planet.h>

#include "program.h"

static const uint16_t *pixel(const png_image *image, size_t x, size_t y)
{
    return image->samples + 3 * (y * image->width + x);
}

static int brightness(const png_image *image, size_t x, size_t y)
{
    const uint16_t *p = pixel(image, x, y);
    return p[0] + p[1] + p[2];
}

static bool is_blue(const png_image *image, size_t x, size_t y)
{
    return pixel(image, x, y)[2] > pixel(image, x, y)[0] + 40;
}

static double column_difference(const png_image *image, size_t a, size_t b)
{
    double sum = 0;
    for (size_t y = 0; y < image->height; y++)
        sum += abs(brightness(image, a, y) - brightness(image, b, y));
    return sum;
}

HEAVY_TEST(a_planet_s_map_has_no_seam_at_the_date_line)
{
    double seam = 0, beside = 0;
    for (int seed = 0; seed < 3; seed++) {
        run("--cells 2000 --ocean 0.4 --map-size 400x200 --seed %d", seed);
        png_image map = read_png("out/map.png");
        seam += column_difference(&map, 399, 0);
        beside += (column_difference(&map, 398, 399) + column_difference(&map, 0, 1)) / 2;
    }
    EXPECT(seam < 1.3 * beside, "%g against %g", seam, beside);
}

TEST(the_map_is_blue_where_there_is_open_water)
{
    run("--cells 5000 --map-size 256x128 --layers water,sea_ice");
    png_image map = read_png("out/map.png");
    heightmap water = read_grid("out/water.asc"), ice = read_grid("out/sea_ice.asc");
    double agree = 0, all = 0;
    for (size_t i = 0; i < 256 * 128; i++) {
        if (water.samples[i] == LW_WATER_RIVER || ice.samples[i] > 0.5)
            continue;
        all++;
        agree += is_blue(&map, i % 256, i / 256) == (water.samples[i] != LW_WATER_NONE);
    }
    EXPECT(agree > 0.95 * all, "%g of %g agree", agree, all);
}

TEST(a_hill_is_lit_from_the_north_west_at_any_scale)
{
    enum {
        SIDE = 64
    };
    static const int CELL_SIZES[] = {30, 50000};
    float *heights = test_alloc(SIDE * SIDE, sizeof *heights);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row * SIDE + column] = (float)(700 - 15 * hypot(column - 31.5, row - 31.5));
    write_bytes("hill.r32", heights, sizeof *heights * SIDE * SIDE);
    for (size_t i = 0; i < COUNT_OF(CELL_SIZES); i++) {
        run("--heightmap hill.r32 --cell-size %d --wetness 0 --map-size 64x64", CELL_SIZES[i]);
        png_image map = read_png("out/map.png");
        double contrast = (double)brightness(&map, 20, 20) / brightness(&map, 43, 43);
        EXPECT(contrast > 1.25 && contrast < 2.5, "%g at %d m", contrast, CELL_SIZES[i]);
    }
}

TEST(a_hex_map_outlines_its_tiles)
{
    run("--hex 10x8 --wrap --ocean 1 --sunlight 2 --map-size 400x277"); /* Too warm for ice. */
    png_image map = read_png("out/map.png");
    /* Row 0's tiles are 40 pixels wide, and the first is centred at 10, 17. */
    for (size_t x = 30; x < 380; x += 40)
        EXPECT(brightness(&map, x, 17) < brightness(&map, x + 20, 17) - 8, "at %zu", x);
}

TEST(odd_worlds_and_sizes_are_drawn)
{
    static const char *const CASES[] = {
        "--cells 100 --map-size 1x1",           "--cells 100 --map-size 3x500",
        "--cells 20000 --map-size 2x2",         "--cells 500 --ocean 0 --map-size 64x32",
        "--cells 500 --ocean 1 --map-size 9x4", "--cells 500 --wetness 0 --map-size 64x32",
        "--island 3x3 --map-size 64x64",        "--island 300x3 --map-size 7x7",
        "--hex 3x3 --wrap --map-size 1x40",     "--hex 5x4 --map-size 64x64"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        run("%s --layers discharge,lake --export cells,heightmap,geojson", CASES[i]);
        png_image map = read_png("out/map.png");
        EXPECT(brightness(&map, map.width / 2, map.height / 2) > 100, "%s", CASES[i]);
    }
}
