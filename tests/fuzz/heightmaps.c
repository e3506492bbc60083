/* One heightmap reader, which FORMAT names. What it takes must be all finite heights. */
#include "fuzz.h"

#include <math.h>

#include "formats/checksum.h"
#include "formats/heightmap.h"
#include "formats/png.h"

static bool is(const char *format)
{
    return strcmp(FORMAT, format) == 0;
}

static void seed_text(const char *text)
{
    fuzz_seed(-1, text, strlen(text));
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    uint8_t slope[8 * 8 * 4];
    for (size_t i = 0; i < sizeof slope; i++)
        slope[i] = (uint8_t)(i % 2 ? i / 16 + i % 16 : 1);
    if (is("asc")) {
        seed_text("ncols 3\nnrows 2\nxllcorner 10\nyllcenter 60\ncellsize 0.01\nNODATA_value "
                  "-1\n1.5 -1 3\n4 5e1 6\n");
        seed_text("\xef\xbb\xbfNCOLS;2\r\nNROWS;2\r\ndx;30\r\ndy;20\r\n1,5;nan\r\n3;4\r\n");
    } else if (is("pgm")) {
        seed_text("P2\n# a comment\n3 2\n1000\n1 2 3\n4 5 6\n");
        seed_text("P5 2 2 65535 abcdefgh");
    } else if (is("png")) {
        const png_pixels kinds[] = {PNG_PIXELS_GREY16, PNG_PIXELS_RGB8};
        for (size_t i = 0; i < 2; i++) {
            buffer file = {0};
            REQUIRE(png_encode(slope, kinds[i], 8, 8, &file));
            fuzz_seed(-1, file.bytes, file.size);
            buffer_free(&file);
        }
    } else if (!is("tif")) {
        fuzz_seed(-1, slope, sizeof slope / 2);
    }
    return 0;
}

/* Or hardly any change would get past the chunks' checksums. */
static void mend_png(uint8_t *bytes, size_t size)
{
    for (size_t at = 8; at + 12 <= size && read_big_u32(bytes + at) <= size - at - 12;) {
        size_t length = read_big_u32(bytes + at);
        uint32_t sum = checksum_crc32(bytes + at + 4, length + 4);
        for (int i = 0; i < 4; i++)
            bytes[at + 8 + length + i] = (uint8_t)(sum >> (24 - 8 * i));
        at += length + 12;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = fuzz_copy(bytes, size, 0), last = size ? bytes[size - 1] : 0;
    heightmap_options options = {
        .no_data = (no_data_rule)(last % 3), .flip = last & 4, .packed_rgb = last & 8};
    if (is("png"))
        mend_png(copy, size);
    if (is("raw") && last & 16) {
        options.raw_bits = 8u << last / 32 % 3;
        options.raw_columns = 1 + last % 7;
        options.raw_rows = (uint32_t)size / options.raw_columns / (options.raw_bits / 8);
        options.raw_columns *= options.raw_rows > 0;
    }
    heightmap map;
    char message[300] = "";
    if (heightmap_decode(copy, size, "N44W072." FORMAT, &options, &map, message, sizeof message)) {
        for (size_t i = 0; i < (size_t)map.columns * map.rows; i++)
            REQUIRE(isfinite(map.samples[i]));
        REQUIRE(isfinite(map.cell_x) && isfinite(map.cell_z));
    }
    REQUIRE(map.samples || message[0]);
    heightmap_free(&map);
    free(copy);
    return 0;
}
