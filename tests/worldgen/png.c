#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/checksum.h"
#include "formats/heightmap.h"
#include "formats/png.h"
#include "test.h"

static const char *suite_path(const char *name)
{
    char relative[64];
    snprintf(relative, sizeof relative, "pngsuite/%s", name);
    return test_data_path(relative);
}

/* The file's row in PngSuite's list. */
static void describe(const char *name, const png_image *image, char *row, size_t capacity)
{
    size_t count = (size_t)image->width * image->height * image->channels;
    uint8_t *little_endian = test_alloc(count, 2);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += image->samples[i];
        little_endian[2 * i] = (uint8_t)image->samples[i];
        little_endian[2 * i + 1] = (uint8_t)(image->samples[i] >> 8);
    }
    snprintf(row, capacity, "%s,%u,%u,%u,%u,%d,%" PRIu64 ",%08x", name, image->width, image->height,
             image->bit_depth, image->colour_type, image->interlaced, sum,
             checksum_crc32(little_endian, 2 * count));
}

DATA_TEST(every_valid_file_of_pngsuite_reads_right)
{
    int files = 0;
    strtok(test_read_file(suite_path("expected.csv"), NULL), "\r\n");
    for (char *expected; (expected = strtok(NULL, "\r\n")); files++) {
        char name[32], row[128], message[200];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(expected, ","), expected);
        size_t size;
        const uint8_t *bytes = test_read_file(suite_path(name), &size);
        png_image image;
        EXPECT(png_decode(bytes, size, &image, &(report){message, sizeof message}), "%s: %s", name,
               message);
        describe(name, &image, row, sizeof row);
        ck_assert_str_eq(row, expected);
        png_free(&image);

        heightmap map;
        EXPECT(heightmap_read(suite_path(name), &map, message, sizeof message), "%s", message);
        heightmap_free(&map);
    }
    EXPECT(files == 161);
}

DATA_TEST(every_corrupt_file_of_pngsuite_is_refused_for_its_fault)
{
    static const char *const CASES[][2] = {
        {"xc1n0g08.png", "colour type 1"}, {"xc9n2c08.png", "colour type 9"},
        {"xcrn0g04.png", "signature"},     {"xcsn0g01.png", "IDAT chunk"},
        {"xd0n2c08.png", "0 bits"},        {"xd3n2c08.png", "3 bits"},
        {"xd9n2c08.png", "99 bits"},       {"xdtn0g01.png", "no image data"},
        {"xhdn0g08.png", "IHDR chunk"},    {"xlfn0g04.png", "signature"},
        {"xs1n0g01.png", "signature"},     {"xs2n0g01.png", "signature"},
        {"xs4n0g01.png", "signature"},     {"xs7n0g01.png", "signature"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char message[500];
        heightmap map;
        EXPECT(!heightmap_read(suite_path(CASES[i][0]), &map, message, sizeof message));
        EXPECT(strstr(message, CASES[i][1]), "%s", message);
    }
}

TEST(a_written_png_holds_its_pixels_and_any_cut_is_refused)
{
    for (uint32_t seed = 0; seed < 30; seed++) {
        png_pixels format = (png_pixels)(seed % 3);
        uint32_t width = 1 + lw_random(seed, 0, 0) % 40, height = 1 + lw_random(seed, 0, 1) % 20;
        size_t count = (size_t)width * height * (format == PNG_PIXELS_RGB8 ? 3 : 1);
        uint16_t *wide = test_alloc(count, 2);
        uint8_t *narrow = test_alloc(count, 1);
        for (size_t i = 0; i < count; i++) {
            wide[i] = (uint16_t)(i * seed + lw_random(seed, 1, i) % (1 + seed * seed));
            narrow[i] = (uint8_t)wide[i];
        }
        bool deep = format == PNG_PIXELS_GREY16;
        buffer file = {0};
        png_image image;
        EXPECT(png_encode(deep ? (void *)wide : narrow, format, width, height, &file));
        EXPECT(png_decode(file.bytes, file.size, &image, &(report){0}));
        EXPECT(image.width == width && image.height == height);
        for (size_t i = 0; i < count; i++)
            EXPECT(image.samples[i] == (deep ? wide[i] : narrow[i]));
        png_free(&image);
        for (size_t size = 0; size < file.size; size += 1 + size / 16)
            EXPECT(!png_decode(file.bytes, size, &image, &(report){0}));
        buffer_free(&file);
    }
}

DATA_TEST(real_relief_is_written_no_larger_than_the_reference_file)
{
    size_t size;
    const uint8_t *bytes = test_read_file(test_data_path("dem/bigtujunga.png"), &size);
    png_image image;
    buffer file = {0};
    EXPECT(png_decode(bytes, size, &image, &(report){0}));
    EXPECT(png_encode(image.samples, PNG_PIXELS_GREY16, image.width, image.height, &file));
    EXPECT(file.size < size + size / 50, "%zu against %zu", file.size, size);
    png_free(&image);
    buffer_free(&file);
}
