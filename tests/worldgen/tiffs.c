/* GeoTIFFs as GDAL writes them, by tiffs/make. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/heightmap.h"
#include "formats/report.h"
#include "test.h"

static char message[500];

static uint8_t *tiff_file(const char *name, size_t *size)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.tif", TIFFS_PATH, name);
    return test_read_file(path, size);
}

static bool decodes(const char *name, heightmap *map)
{
    size_t size;
    const uint8_t *bytes = tiff_file(name, &size);
    return heightmap_decode(bytes, size, "", NULL, map, message, sizeof message);
}

/* The file must have the heights that GDAL was given, times `scale` plus `offset`. */
static heightmap expect_heights(const char *name, double scale, double offset)
{
    heightmap map;
    EXPECT(decodes(name, &map), "%s: %s", name, message);
    size_t voids = 0;
    for (uint32_t y = 0; y < map.rows; y++) {
        uint32_t row = strcmp(name, "south_first") == 0 ? map.rows - 1 - y : y;
        for (uint32_t x = 0; x < map.columns; x++) {
            bool is_void = (x == 5 && y == 4) || (x >= 16 && y >= 16 && map.columns == 21);
            double height = ((x * x * 37 + y * y * 11 + x * y) % 250 - 50.0) * scale + offset;
            voids += is_void;
            EXPECT(is_void || map.samples[row * map.columns + x] == (float)height, "%s at %u, %u",
                   name, x, y);
        }
    }
    EXPECT(voids > 0 && map.no_data_cells == (offset == 0 ? voids : 0), "%s", name);
    heightmap facts = map;
    heightmap_free(&map);
    return facts;
}

TEST(a_geotiff_reads_the_same_in_every_encoding)
{
    static const char *const NAMES[] = {"int16",
                                        "int16_big_endian_lzw_2",
                                        "int16_pack_bits",
                                        "int16_sparse",
                                        "int32_tiled_deflate_2",
                                        "int64_bigtiff",
                                        "uint16_scaled",
                                        "float32_tiled_lzw_3",
                                        "float32_big_endian",
                                        "float32_two_bands",
                                        "float32_band_by_band",
                                        "float32_cloud_optimised",
                                        "float64_deflate_3",
                                        "points",
                                        "south_first",
                                        "large_lzw"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        heightmap map = expect_heights(NAMES[i], 1, 0);
        EXPECT(map.cell_x == 30 && map.cell_z == 20 && map.place.west == 500000 &&
                   map.place.south == 4000000 && strcmp(map.place.projection, "EPSG:32611") == 0,
               "%s", NAMES[i]);
    }
}

TEST(a_geotiffs_cells_and_heights_become_metres)
{
    const double foot = 1200.0 / 3937;
    heightmap map = expect_heights("feet", foot, 0);
    EXPECT(fabs(map.cell_x - 30 * foot) < 1e-9 && fabs(map.cell_z - 20 * foot) < 1e-9);
    /* Both of these lie at 60 degrees north, where a parallel is half as long as the equator. */
    map = expect_heights("degrees", 1, 0);
    EXPECT(map.place.units == MAP_UNITS_DEGREES && !map.units_guessed);
    EXPECT(fabs(map.cell_x - 55.6) < 0.1 && fabs(map.cell_z - 111.2) < 0.1);
    map = expect_heights("mercator", 1, 0);
    EXPECT(fabs(map.cell_x - 15) < 0.01 && fabs(map.cell_z - 10) < 0.01);
    map = expect_heights("bytes", 1, 51);
    EXPECT(map.cell_x == 0 && map.place.units == MAP_UNITS_NONE && map.bit_depth == 8);
}

TEST(a_tiff_that_is_not_read_says_why)
{
    heightmap map;
    EXPECT(!decodes("zstd", &map) && strstr(message, "gdal_translate"), "%s", message);
    EXPECT(!decodes("colour", &map) && strstr(message, "colour picture"), "%s", message);
    static const char *const NAMES[] = {"int16", "float32_tiled_lzw_3", "int64_bigtiff"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        size_t size;
        const uint8_t *bytes = tiff_file(NAMES[i], &size);
        for (size_t cut = 4; cut < size; cut++)
            EXPECT(!heightmap_decode(bytes, cut, "", NULL, &map, message, sizeof message) &&
                       strstr(message, "cut short"),
                   "%s at %zu: %s", NAMES[i], cut, message);
    }
}
