#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/heightmap.h"
#include "formats/png.h"
#include "test.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 30\n"

enum {
    SIDE = 64,
    CELLS = SIDE * SIDE
};

static char message[500];

static heightmap decode(const void *bytes, size_t size, const char *name, heightmap_options options)
{
    heightmap map;
    EXPECT(heightmap_decode(bytes, size, name, &options, &map, message, sizeof message), "%s: %s",
           name, message);
    return map;
}

static heightmap decode_text(const char *text)
{
    return decode(text, strlen(text), "", (heightmap_options){0});
}

static void expect_refused(const void *bytes, size_t size, const char *name, const char *words)
{
    heightmap map;
    EXPECT(!heightmap_decode(bytes, size, name, NULL, &map, message, sizeof message), "%s", words);
    EXPECT(strstr(message, words) && !map.samples, "\"%s\" lacks \"%s\"", message, words);
}

static void expect_the_sample_grid(heightmap map)
{
    static const float HEIGHTS[] = {1.5f, 2, -3, 1400.25f, 5, 6};
    EXPECT(map.columns == 3 && map.rows == 2 && map.cell_x == 30 && map.cell_z == 30);
    EXPECT(map.place.west == 1000 && map.place.south == 2000);
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++)
        EXPECT(map.samples[i] == HEIGHTS[i]);
    heightmap_free(&map);
}

TEST(an_esri_grid_reads_the_same_however_it_was_saved)
{
    static const char *const FORMS[] = {
        HEADER "1.5 2 -3\n1400.25 5 6\n",
        HEADER "1,5 2 -3\n1400,25 5 6",
        HEADER "1,5;2;-3\n1400,25;5;6\n\n\x1a",
        HEADER "1.5, 2, -3,\n1400.25, 5, 6\n",
        HEADER "15e-1 +2 \xe2\x88\x92\x33 1.40025E+03\n5\n6\n",
        ("\xef\xbb\xbfNCOLS\t3\r\nNRows 2\r\nXLLCENTER 1015\r\nYLLCENTER 2015,0\r\nCellSize "
         "30,0\r\n"
         "NODATA_VALUE -1\r\n 1.5 2 -3 \r\n 1400.25 5 6 \r\n"),
        "nrows 2\rncols 3\rdx 30\rdy 30\rxllcorner 1e3\ryllcorner 2e3\r1.5 2 -3\r1400.25 5 6\r",
        "ncols,3,\nnrows,2,\nxllcorner,1000,\nyllcorner,2000,\ncellsize,30,\n1.5,2,-3\n1400.25,5,6",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        expect_the_sample_grid(decode_text(FORMS[i]));
    for (size_t big = 0; big < 2; big++) {
        uint8_t wide[256] = {big ? 0xfe : 0xff, big ? 0xff : 0xfe};
        size_t length = strlen(FORMS[0]);
        for (size_t i = 0; i < length; i++)
            wide[2 + 2 * i + big] = (uint8_t)FORMS[0][i];
        expect_the_sample_grid(decode(wide, 2 + 2 * length, "", (heightmap_options){0}));
    }
}

TEST(bad_text_is_refused_with_its_line_and_cause)
{
    static const char *const CASES[][2] = {
        {"", "empty"},
        {"hello", "not a GeoTIFF"},
        {HEADER "1 2 3\n4 x 6\n", "line 7: \"x\""},
        {HEADER "1 2\n4 5 6\n", "line 6 has 2 values"},
        {HEADER "1 2 3\n", "cut short"},
        {HEADER "1 2\n3 4\n5 6\n", "swapped"},
        {HEADER "1 2 3\n4 inf 6\n", "line 7"},
        {HEADER "998 999 1,002\n4 5 6\n", "thousands"},
        {HEADER "1.5 2,5 3\n4 5 6\n", "one decimal mark"},
        {HEADER "nodata_value 0\n0 0 0\n0 0 0\n", "every cell"},
        {"ncols 0\nnrows 2\n", "line 1: ncols"},
        {"ncols 1099511627776\nnrows 2\n", "1099511627776 x 2"},
        {"ncols 16000\nnrows 16000\n1 2 3\n", "3 values"},
        {"ncols 1\nnrows 1\ncellsize nan\n1", "line 3: cellsize"},
        {"P2 2 2 255\n1 2\n3 256\n", "line 3: the sample 256"},
        {"P2 16000 16000 255\n1 2", "cut short"},
        {"P5 2 2 255\nabc", "cut short"},
        {"P5 0 2 255\nabc", "0 x 2"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        expect_refused(CASES[i][0], strlen(CASES[i][0]), "", CASES[i][1]);
}

TEST(plain_and_binary_pgm_agree)
{
    static const char *const FORMS[] = {"P2\n# note\n2 1\n65535\n2570 258\n",
                                        "P5\n# note\n2 1\n65535\n\n\n\1\2",
                                        "P5\r\n2 1\r\n65535\r\n\n\n\1\2"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        heightmap map = decode_text(FORMS[i]);
        EXPECT(map.columns == 2 && map.rows == 1 && map.bit_depth == 16 && map.cell_x == 0);
        EXPECT(map.samples[0] == 2570 && map.samples[1] == 258);
        heightmap_free(&map);
    }
}

TEST(a_cell_size_in_degrees_becomes_metres)
{
    heightmap map = decode_text("ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59.999\n"
                                "cellsize 0.001\n1 2\n3 4\n");
    EXPECT(map.place.units == MAP_UNITS_DEGREES && map.units_guessed);
    EXPECT(fabs(map.cell_z - 111.195) < 0.01 && fabs(map.cell_x - map.cell_z / 2) < 0.01);
    heightmap_free(&map);
    map = decode_text("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.5\n1 2\n3 4\n");
    EXPECT(map.place.units == MAP_UNITS_PROJECTED && map.cell_x == 0.5);
    heightmap_free(&map);
}

DATA_TEST(an_srtm_tile_takes_its_cell_size_from_its_name)
{
    heightmap map;
    EXPECT(heightmap_read(test_data_path("dem/N44W072.hgt"), &map, message, sizeof message));
    EXPECT(map.columns == 1201 && map.rows == 1201);
    EXPECT(fabs(map.cell_x - 66.09) < 0.005 && fabs(map.cell_z - 92.66) < 0.005);
    heightmap_free(&map);
}

static double hills(size_t cell)
{
    size_t column = cell % SIDE, row = cell / SIDE;
    return 30000 + 20000 * sin((double)column / 9) * cos((double)row / 7);
}

static uint8_t *encode_hills(uint32_t bits, bool big_endian)
{
    uint8_t *bytes = test_alloc(CELLS, bits / 8);
    for (size_t i = 0; i < CELLS; i++) {
        float height = floorf((float)hills(i) / (bits == 8 ? 256.0f : 1.0f));
        uint32_t value = (uint32_t)height;
        if (bits == 32)
            memcpy(&value, &height, sizeof value);
        for (uint32_t k = 0; k < bits / 8; k++)
            bytes[i * bits / 8 + (big_endian ? bits / 8 - 1 - k : k)] = (uint8_t)(value >> 8 * k);
    }
    return bytes;
}

TEST(a_raw_file_s_depth_and_byte_order_are_worked_out)
{
    for (uint32_t form = 0; form < 6; form++) {
        uint32_t bits = 8u << form / 2;
        heightmap map =
            decode(encode_hills(bits, form % 2), CELLS * bits / 8, "a.RAW", (heightmap_options){0});
        EXPECT(map.columns == SIDE && map.rows == SIDE, "%u bits", bits);
        for (size_t i = 0; i < CELLS; i++)
            EXPECT(map.samples[i] == floorf((float)hills(i) / (bits == 8 ? 256.0f : 1.0f)));
        heightmap_free(&map);
    }
}

TEST(an_ambiguous_raw_file_asks_for_the_option_that_settles_it)
{
    uint8_t *bytes = encode_hills(16, false);
    expect_refused(bytes, 2 * CELLS - 2, "a.r16", "--raw-size");
    expect_refused(bytes, CELLS, "half.raw", "--raw-size");
    heightmap map = decode(bytes, CELLS, "half.raw",
                           (heightmap_options){.raw_columns = SIDE, .raw_rows = SIDE / 2});
    EXPECT(map.samples[SIDE + 1] == floor(hills(SIDE + 1)));
    heightmap_free(&map);

    for (size_t i = 0; i < CELLS; i++)
        bytes[2 * i] = 0;
    expect_refused(bytes, 2 * CELLS, "a.raw", "--raw-order");
    map = decode(bytes, 2 * CELLS, "a.raw",
                 (heightmap_options){.raw_order = BYTE_ORDER_BIG, .scale = 2, .flip = true});
    EXPECT(map.samples[CELLS - SIDE] == 2 * bytes[1]);
    heightmap_free(&map);
}

/* An SRTM tile whose heights depend on the distance from its middle, and on the column. */
static heightmap decode_tile(int (*height_at)(double radius, int column))
{
    enum {
        TILE = 61
    };
    uint8_t *bytes = test_alloc(TILE * TILE, 2);
    for (int row = 0; row < TILE; row++) {
        for (int column = 0; column < TILE; column++) {
            unsigned height = (unsigned)height_at(hypot(row - 30, column - 30), column);
            bytes[2 * (row * TILE + column)] = (uint8_t)(height >> 8);
            bytes[2 * (row * TILE + column) + 1] = (uint8_t)height;
        }
    }
    return decode(bytes, 2 * TILE * TILE, "tile.hgt", (heightmap_options){0});
}

static int slope_with_a_void(double radius, int column)
{
    return radius < 20 ? -32768 : 10 * column - 100;
}

static int island(double radius, int column)
{
    return radius > 20 ? -32768 : (int)(5 * (20 - radius)) + column % 2;
}

static int clipped_upland(double radius, int column)
{
    return radius > 20 ? -32768 : 500 + column;
}

TEST(a_void_in_a_plane_is_filled_with_that_plane)
{
    heightmap map = decode_tile(slope_with_a_void);
    EXPECT(map.no_data_cells > 1200 && map.filled_cells == map.no_data_cells);
    for (uint32_t i = 0; i < map.columns * map.rows; i++)
        EXPECT(fabs(map.samples[i] - (10.0 * (i % map.columns) - 100)) < 3, "%g", map.samples[i]);
    heightmap_free(&map);
}

TEST(no_data_beyond_a_coast_becomes_sea)
{
    heightmap map = decode_tile(island);
    size_t below = 0;
    for (uint32_t i = 0; i < map.columns * map.rows; i++)
        below += map.samples[i] < 0;
    EXPECT(below > 2000 && map.sea_cells == below && map.no_data_cells == below);
    heightmap_free(&map);
}

TEST(no_data_around_clipped_land_dams_no_river)
{
    heightmap map = decode_tile(clipped_upland);
    size_t lowest = 0;
    for (uint32_t i = 0; i < map.columns * map.rows; i++)
        lowest += map.samples[i] == 510;
    EXPECT(map.outside_cells > 2000 && lowest == map.outside_cells + 1);
    heightmap_free(&map);
}

TEST(damaged_text_is_read_as_finite_heights_or_refused)
{
    static const char *const SAMPLES[] = {HEADER "nodata_value -9\n1.5 -9 3\n4e2 5 6\n",
                                          "P2 3 2 99 1 2 3 4 5 6", "P5 3 2 255\nabcdef"};
    static const char NOISE[] = "0123456789 \n\r,.-e#;n\xff\xc2";
    for (uint64_t seed = 0; seed < 30000; seed++) {
        char text[128];
        size_t size = (size_t)snprintf(text, sizeof text, "%s", SAMPLES[seed % 3]);
        for (uint64_t k = 0; k <= seed % 4; k++)
            text[lw_random(seed, 0, k) % size] = NOISE[lw_random(seed, 1, k) % sizeof NOISE];
        heightmap map;
        message[0] = 0;
        if (!heightmap_decode(text, size, "", NULL, &map, message, sizeof message))
            EXPECT(message[0] && !strchr(message, '\n'));
        for (uint32_t i = 0; i < map.columns * map.rows; i++)
            EXPECT(isfinite(map.samples[i]));
        heightmap_free(&map);
    }
}
