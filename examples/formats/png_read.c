/* Decodes PNG (ISO/IEC 15948). Gamma and colour profiles are ignored: samples are data here. */
#include <string.h>

#include "checksum.h"
#include "deflate.h"
#include "png.h"
#include "png_filter.h"

/* The pixels of one pass: the first, and the steps between them. */
typedef struct pass {
    uint8_t x, y, step_x, step_y;
} pass;

static const pass WHOLE[] = {{0, 0, 1, 1}};
static const pass ADAM7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct pass_size {
    uint32_t columns, rows;
    size_t row_bytes; /* without the filter's byte */
} pass_size;

static bool read_header(png_image *image, const uint8_t *data, uint32_t size, report *why)
{
    static const uint8_t CHANNELS[] = {
        [PNG_GREY] = 1, [PNG_RGB] = 3, [PNG_PALETTE] = 1, [PNG_GREY_ALPHA] = 2, [PNG_RGBA] = 4};
    if (size != 13)
        return FAIL(why, "the PNG header is %u bytes long; it must be 13", size);
    uint32_t width = read_big_u32(data), height = read_big_u32(data + 4);
    uint32_t depth = data[8], type = data[9];
    if (width == 0 || height == 0 || width > PNG_MAX_SIDE || height > PNG_MAX_SIDE ||
        (uint64_t)width * height > PNG_MAX_PIXELS)
        return FAIL(why, "the PNG is %u x %u; it must have 1 to %u pixels a side and %u in all",
                    width, height, PNG_MAX_SIDE, PNG_MAX_PIXELS);
    if (type >= COUNT_OF(CHANNELS) || CHANNELS[type] == 0)
        return FAIL(why, "PNG has no colour type %u", type);
    uint32_t least = CHANNELS[type] == 1 ? 1 : 8, most = type == PNG_PALETTE ? 8 : 16;
    if (depth < least || depth > most || (depth & (depth - 1)))
        return FAIL(why, "PNG colour type %u cannot have %u bits a sample", type, depth);
    if (data[10] != 0 || data[11] != 0 || data[12] > 1)
        return FAIL(why, "the PNG has an unknown compression, filter or interlace method");
    *image = (png_image){.width = width,
                         .height = height,
                         .bit_depth = depth,
                         .colour_type = type,
                         .channels = CHANNELS[type],
                         .interlaced = data[12]};
    return true;
}

static bool read_palette(png_image *image, const uint8_t *data, uint32_t size, report *why)
{
    if (size == 0 || size % 3 != 0 || size / 3 > COUNT_OF(image->palette))
        return FAIL(why, "the PNG palette is %u bytes long, which is not 1 to 256 colours", size);
    image->palette_size = size / 3;
    for (uint32_t i = 0; i < image->palette_size; i++) {
        memcpy(image->palette[i], data + 3 * i, 3);
        image->palette[i][3] = 255;
    }
    return true;
}

static void read_transparency(png_image *image, const uint8_t *data, uint32_t size)
{
    if (image->colour_type == PNG_PALETTE) {
        for (uint32_t i = 0; i < size && i < image->palette_size; i++)
            image->palette[i][3] = data[i];
    } else if (image->colour_type <= PNG_RGB && size == 2 * image->channels) {
        image->has_transparent_colour = true;
        for (uint32_t i = 0; i < image->channels; i++)
            image->transparent_colour[i] = (uint16_t)read_big_u16(data + 2 * i);
    }
}

static bool read_chunk(png_image *image, const char *name, const uint8_t *data, uint32_t size,
                       buffer *compressed, report *why)
{
    bool is_header = strcmp(name, "IHDR") == 0;
    if (is_header != (image->width == 0))
        return FAIL(why, "a PNG must have one IHDR chunk, and have it first");
    if (is_header)
        return read_header(image, data, size, why);
    if (strcmp(name, "PLTE") == 0)
        return read_palette(image, data, size, why);
    if (strcmp(name, "tRNS") == 0)
        read_transparency(image, data, size);
    else if (strcmp(name, "IDAT") == 0)
        buffer_append(compressed, data, size);
    else if (name[0] < 'a' && strcmp(name, "IEND") != 0)
        return FAIL(why, "the PNG depends on a chunk of the unknown kind %s", name);
    return !compressed->failed || FAIL(why, "out of memory");
}

static bool read_chunks(const uint8_t *bytes, size_t size, png_image *image, buffer *compressed,
                        report *why)
{
    enum {
        FRAME = 12
    }; /* a chunk's length, name and checksum */
    if (size < 8 || memcmp(bytes, PNG_SIGNATURE, 8) != 0)
        return FAIL(why, "the PNG signature is missing or damaged");
    char name[5] = "";
    for (size_t at = 8; strcmp(name, "IEND") != 0;) {
        if (size - at < FRAME || read_big_u32(bytes + at) > size - at - FRAME)
            return FAIL(why, "the PNG is cut short: it ends in the chunk at byte %zu", at);
        uint32_t length = read_big_u32(bytes + at);
        const uint8_t *data = bytes + at + 8;
        for (size_t i = 0; i < 4; i++) {
            uint8_t letter = bytes[at + 4 + i];
            name[i] = (char)(letter >= 'A' && letter <= 'z' ? letter : '?');
        }
        if (checksum_crc32(data - 4, (size_t)length + 4) != read_big_u32(data + length))
            return FAIL(why, "the PNG is damaged: the %s chunk at byte %zu fails its checksum",
                        name, at);
        if (!read_chunk(image, name, data, length, compressed, why))
            return false;
        at += FRAME + (size_t)length;
    }
    return compressed->size > 0 || FAIL(why, "the PNG has no image data");
}

static pass_size measure_pass(const png_image *image, pass p)
{
    pass_size size = {(image->width + p.step_x - 1 - p.x) / p.step_x,
                      (image->height + p.step_y - 1 - p.y) / p.step_y, 0};
    size.row_bytes = ((size_t)size.columns * image->channels * image->bit_depth + 7) / 8;
    if (size.columns == 0)
        size.rows = 0;
    return size;
}

/* `above` is NULL for the first row of a pass. */
static void unfilter_row(int filter, uint8_t *row, const uint8_t *above, size_t size, size_t pixel)
{
    for (size_t i = 0; i < size; i++) {
        int left = i >= pixel ? row[i - pixel] : 0;
        int up = above ? above[i] : 0, up_left = above && i >= pixel ? above[i - pixel] : 0;
        row[i] = (uint8_t)(row[i] + png_predict(filter, left, up, up_left));
    }
}

static uint16_t sample_in_row(const uint8_t *row, size_t index, uint32_t depth)
{
    if (depth == 16)
        return (uint16_t)read_big_u16(row + 2 * index);
    size_t bit = index * depth;
    return (uint16_t)(row[bit / 8] >> (8 - depth - bit % 8) & ((1u << depth) - 1));
}

static bool read_pass(png_image *image, pass p, uint8_t **cursor, report *why)
{
    pass_size size = measure_pass(image, p);
    size_t channels = image->channels, pixel = (channels * image->bit_depth + 7) / 8;
    const uint8_t *above = NULL;
    for (uint32_t r = 0; r < size.rows; r++, *cursor += size.row_bytes + 1) {
        uint8_t filter = **cursor, *row = *cursor + 1;
        size_t y = p.y + (size_t)r * p.step_y;
        if (filter >= FILTER_COUNT)
            return FAIL(why, "row %zu of the PNG has the unknown filter %d", y + 1, filter);
        unfilter_row(filter, row, above, size.row_bytes, pixel);
        above = row;
        uint16_t *to = image->samples + (y * image->width + p.x) * channels;
        for (size_t x = 0; x < size.columns; x++)
            for (size_t k = 0; k < channels; k++)
                to[x * p.step_x * channels + k] =
                    sample_in_row(row, x * channels + k, image->bit_depth);
    }
    return true;
}

static bool read_pixels(png_image *image, const buffer *compressed, report *why)
{
    const pass *passes = image->interlaced ? ADAM7 : WHOLE;
    size_t pass_count = image->interlaced ? COUNT_OF(ADAM7) : 1, filtered_size = 0;
    for (size_t i = 0; i < pass_count; i++) {
        pass_size size = measure_pass(image, passes[i]);
        filtered_size += size.rows * (size.row_bytes + 1);
    }
    if (filtered_size / DEFLATE_MAX_RATIO > compressed->size)
        return FAIL(why, "the PNG has too little data for %u x %u pixels", image->width,
                    image->height);
    uint8_t *filtered = calloc(filtered_size + 1, 1), *cursor = filtered;
    image->samples = calloc((size_t)image->width * image->height * image->channels + 1, 2);
    bool ok = (filtered && image->samples) || FAIL(why, "out of memory");
    ok = ok && inflate_zlib(compressed->bytes, compressed->size, filtered, filtered_size, why);
    for (size_t i = 0; ok && i < pass_count; i++)
        ok = read_pass(image, passes[i], &cursor, why);
    free(filtered);
    return ok;
}

static bool check_indices(const png_image *image, report *why)
{
    if (image->colour_type != PNG_PALETTE)
        return true;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->samples[i] >= image->palette_size)
            return FAIL(why, "the PNG uses colour %d of a palette of %u", image->samples[i],
                        image->palette_size);
    return true;
}

bool png_decode(const uint8_t *bytes, size_t size, png_image *out, report *why)
{
    buffer compressed = {0};
    *out = (png_image){0};
    bool ok = read_chunks(bytes, size, out, &compressed, why) &&
              read_pixels(out, &compressed, why) && check_indices(out, why);
    buffer_free(&compressed);
    if (!ok)
        png_free(out);
    return ok;
}

void png_free(png_image *image)
{
    free(image->samples);
    *image = (png_image){0};
}
