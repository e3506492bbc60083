/* A TIFF's samples, from its strips or tiles. A strip is a tile as wide as the image. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tiff.h"

enum {
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_BITS = 258,
    TAG_COMPRESSION = 259,
    TAG_PHOTOMETRIC = 262,
    TAG_STRIP_OFFSETS = 273,
    TAG_BANDS = 277,
    TAG_STRIP_ROWS = 278,
    TAG_STRIP_SIZES = 279,
    TAG_PLANAR = 284,
    TAG_PREDICTOR = 317,
    TAG_TILE_WIDTH = 322,
    TAG_TILE_HEIGHT = 323,
    TAG_TILE_OFFSETS = 324,
    TAG_TILE_SIZES = 325,
    TAG_FORMAT = 339,

    UNSIGNED = 1,
    SIGNED = 2,
    FLOATING = 3,
    BY_DIFFERENCES = 2,
    BY_BYTE_PLANES = 3,
    BLACK_IS_ZERO = 1,
    BAND_BY_BAND = 2,
    MOST_BANDS = 64
};

#define MOST_TILE_BYTES 0x1p31
/* A sparse file leaves out empty tiles. Even so each takes some bytes, for its offset and size. */
#define MOST_CELLS_A_BYTE 65536

typedef struct layout {
    const tiff *file;
    uint64_t compression, predictor, format;
    size_t sample_size, bands; /* The bands that lie together in a tile. */
    size_t tile_columns, tile_rows;
    bool is_tiled;
    tiff_tag offsets, sizes;
    tiff_meaning meaning;
} layout;

static uint64_t value_of(const tiff *file, uint32_t code, uint64_t otherwise)
{
    return tiff_integer(file, tiff_find(file, code), 0, otherwise);
}

static bool read_encoding(const tiff *file, layout *l, report *why)
{
    uint64_t bits = value_of(file, TAG_BITS, 1), bands = value_of(file, TAG_BANDS, 1);
    l->compression = value_of(file, TAG_COMPRESSION, TIFF_PLAIN);
    l->format = value_of(file, TAG_FORMAT, UNSIGNED);
    bool is_predicted = l->compression != TIFF_PLAIN && l->compression != TIFF_PACK_BITS;
    l->predictor = is_predicted ? value_of(file, TAG_PREDICTOR, 1) : 1;
    if (!tiff_most_expansion(l->compression) || l->predictor > BY_BYTE_PLANES)
        return FAIL(why,
                    "its compression (%u) is not LZW, deflate or PackBits; convert it with: "
                    "gdal_translate -co COMPRESS=DEFLATE IN.tif OUT.tif",
                    (unsigned)l->compression);
    if (value_of(file, TAG_PHOTOMETRIC, BLACK_IS_ZERO) > BLACK_IS_ZERO || !bands ||
        bands > MOST_BANDS)
        return FAIL(why, "it is a colour picture, and not a grid of heights");
    bool is_whole = l->format == UNSIGNED || l->format == SIGNED;
    if (!((bits == 32 || bits == 64) && (is_whole || l->format == FLOATING)) &&
        !((bits == 8 || bits == 16) && is_whole))
        return FAIL(why,
                    "its samples, of %u bits, are not plain integers or floats; convert it with: "
                    "gdal_translate -ot Float32 -co NBITS=32 IN.tif OUT.tif",
                    (unsigned)bits);
    l->sample_size = (size_t)bits / 8;
    l->bands = value_of(file, TAG_PLANAR, 1) == BAND_BY_BAND ? 1 : (size_t)bands;
    return true;
}

static bool read_tiling(const tiff *file, uint32_t columns, uint32_t rows, layout *l, report *why)
{
    uint64_t strip = value_of(file, TAG_STRIP_ROWS, rows);
    uint64_t width = value_of(file, TAG_TILE_WIDTH, columns);
    uint64_t height = value_of(file, TAG_TILE_HEIGHT, strip < rows ? strip : rows);
    l->is_tiled = tiff_find(file, TAG_TILE_WIDTH).count > 0;
    l->offsets = tiff_find(file, l->is_tiled ? TAG_TILE_OFFSETS : TAG_STRIP_OFFSETS);
    l->sizes = tiff_find(file, l->is_tiled ? TAG_TILE_SIZES : TAG_STRIP_SIZES);
    double bytes = (double)width * (double)height * (double)(l->sample_size * l->bands);
    if (bytes < 1 || bytes >= MOST_TILE_BYTES)
        return FAIL(why, "its strips or tiles have no size, or one of 2 GB or more");
    l->tile_columns = (size_t)width;
    l->tile_rows = (size_t)height;
    uint64_t count = ((columns - 1) / width + 1) * ((rows - 1) / height + 1);
    return (l->offsets.count >= count && l->sizes.count >= count &&
            (uint64_t)columns * rows / MOST_CELLS_A_BYTE <= file->size) ||
           FAIL(why, "the TIFF is cut short in its list of strips or tiles");
}

static double sample_value(const layout *l, uint64_t bits)
{
    uint64_t sign = UINT64_C(1) << (8 * l->sample_size - 1) % 64, all = 2 * sign - 1;
    if (l->format != FLOATING)
        return l->format == SIGNED && bits & sign ? -(double)((0 - bits) & all)
                                                  : (double)(bits & all);
    uint32_t low = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return l->sample_size == 4 ? narrow : wide;
}

static float height_of(const layout *l, double sample)
{
    double no_data = l->meaning.no_data, height = sample * l->meaning.scale + l->meaning.offset;
    if (!(fabs(sample) < NO_DATA_MAGNITUDE && fabs(height) < NO_DATA_MAGNITUDE))
        return NAN;
    /* The tag's text may have more digits than a float holds, or fewer. */
    bool is_rounded =
        l->format == FLOATING && l->sample_size == 4 && fabs(no_data) < NO_DATA_MAGNITUDE;
    return sample == (is_rounded ? (float)no_data : no_data) ? NAN : (float)height;
}

static void read_row(const layout *l, uint8_t *row, float *heights, size_t count)
{
    size_t plane = l->tile_columns * l->bands;
    for (size_t i = l->bands; l->predictor == BY_BYTE_PLANES && i < plane * l->sample_size; i++)
        row[i] = (uint8_t)(row[i] + row[i - l->bands]);
    uint64_t bits = 0;
    for (size_t x = 0; x < count; x++) {
        uint64_t before = l->predictor == BY_DIFFERENCES ? bits : 0;
        bits = 0;
        if (l->predictor != BY_BYTE_PLANES)
            bits = before + tiff_bits(row + x * l->bands * l->sample_size, l->sample_size,
                                      l->file->big_endian);
        for (size_t k = 0; l->predictor == BY_BYTE_PLANES && k < l->sample_size; k++)
            bits = bits << 8 | row[k * plane + x * l->bands];
        heights[x] = height_of(l, sample_value(l, bits));
    }
}

static size_t least_of(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Gives NULL for a tile that a sparse file leaves out. */
static bool expand_tile(const layout *l, size_t index, size_t size, uint8_t **tile, report *why)
{
    uint64_t offset = tiff_integer(l->file, l->offsets, index, 0);
    uint64_t stored = tiff_integer(l->file, l->sizes, index, 0);
    if (stored == 0)
        return true;
    if (offset > l->file->size || stored > l->file->size - offset ||
        stored < size / tiff_most_expansion(l->compression))
        return FAIL(why, "the TIFF is cut short in strip or tile %zu", index + 1);
    *tile = malloc(size + 1);
    return *tile ? tiff_expand(l->compression, l->file->bytes + offset, (size_t)stored, *tile, size,
                               why)
                 : FAIL(why, "out of memory");
}

static bool read_tile(const layout *l, size_t index, size_t left, size_t top, heightmap *map,
                      report *why)
{
    size_t columns = least_of(l->tile_columns, map->columns - left);
    size_t rows = least_of(l->tile_rows, map->rows - top);
    size_t row_size = l->tile_columns * l->bands * l->sample_size;
    uint8_t *tile = NULL;
    bool ok = expand_tile(l, index, row_size * (l->is_tiled ? l->tile_rows : rows), &tile, why);
    for (size_t y = 0; ok && y < rows; y++) {
        size_t row = l->meaning.south_first ? map->rows - 1 - (top + y) : top + y;
        float *heights = map->samples + row * map->columns + left;
        if (tile)
            read_row(l, tile + y * row_size, heights, columns);
        for (size_t x = 0; !tile && x < columns; x++)
            heights[x] = isnan(l->meaning.no_data) ? height_of(l, 0) : NAN;
    }
    free(tile);
    return ok;
}

bool tiff_read(const uint8_t *bytes, size_t size, heightmap *map, report *why)
{
    tiff file;
    if (!tiff_open(bytes, size, &file, why))
        return false;
    layout l = {.file = &file};
    uint64_t columns = value_of(&file, TAG_WIDTH, 0), rows = value_of(&file, TAG_HEIGHT, 0);
    if (!heightmap_check_size((double)columns, (double)rows, why) ||
        !read_encoding(&file, &l, why) ||
        !read_tiling(&file, (uint32_t)columns, (uint32_t)rows, &l, why) ||
        !heightmap_allocate(map, (uint32_t)columns, (uint32_t)rows, why) ||
        !tiff_read_place(&file, map, &l.meaning, why))
        return false;
    map->bit_depth = l.format == FLOATING ? 0 : 8 * (uint32_t)l.sample_size;
    for (size_t top = 0, index = 0; top < rows; top += l.tile_rows)
        for (size_t left = 0; left < columns; left += l.tile_columns)
            if (!read_tile(&l, index++, left, top, map, why))
                return false;
    return true;
}
