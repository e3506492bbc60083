/* Encodes PNG. Each row takes the filter that leaves the smallest residuals. */
#include <string.h>

#include "checksum.h"
#include "deflate.h"
#include "png.h"
#include "png_filter.h"

enum {
    /* Zeros before each working row stand for the pixel left of the image. */
    MARGIN = 3,
    /* Bytes in a data chunk, so that a reader which buffers one needs little memory. */
    MAX_CHUNK = 1 << 20
};

void png_put_chunk(buffer *out, const char *name, const uint8_t *data, size_t size)
{
    buffer_append_big_u32(out, (uint32_t)size);
    size_t start = out->size;
    buffer_append(out, name, 4);
    buffer_append(out, data, size);
    if (!out->failed)
        buffer_append_big_u32(out, checksum_crc32(out->bytes + start, size + 4));
}

/* Returns the sum of the residuals' magnitudes. */
static inline uint32_t apply_filter(int filter, const uint8_t *row, const uint8_t *above,
                                    size_t size, size_t pixel, uint8_t *restrict out)
{
    const uint8_t *left = row - pixel, *up_left = above - pixel;
    uint32_t cost = 0;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(row[i] - png_predict(filter, left[i], above[i], up_left[i]));
        cost += out[i] < 128 ? out[i] : 256u - out[i];
    }
    return cost;
}

static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t pixel,
                       uint8_t *out)
{
    /* Each filter is named as a constant so that it gets a vectorised loop of its own. */
    uint32_t cost[FILTER_COUNT];
    cost[FILTER_NONE] = apply_filter(FILTER_NONE, row, above, size, pixel, out + 1);
    cost[FILTER_LEFT] = apply_filter(FILTER_LEFT, row, above, size, pixel, out + 1);
    cost[FILTER_UP] = apply_filter(FILTER_UP, row, above, size, pixel, out + 1);
    cost[FILTER_AVERAGE] = apply_filter(FILTER_AVERAGE, row, above, size, pixel, out + 1);
    cost[FILTER_PAETH] = apply_filter(FILTER_PAETH, row, above, size, pixel, out + 1);
    int best = FILTER_NONE;
    for (int filter = 1; filter < FILTER_COUNT; filter++)
        if (cost[filter] < cost[best])
            best = filter;
    out[0] = (uint8_t)best;
    if (best != FILTER_PAETH)
        apply_filter(best, row, above, size, pixel, out + 1);
}

static void load_row(const void *pixels, png_pixels format, size_t y, size_t size, uint8_t *row)
{
    if (format != PNG_PIXELS_GREY16) {
        memcpy(row, (const uint8_t *)pixels + y * size, size);
        return;
    }
    const uint16_t *samples = (const uint16_t *)pixels + y * (size / 2);
    for (size_t i = 0; i < size / 2; i++) {
        row[2 * i] = (uint8_t)(samples[i] >> 8);
        row[2 * i + 1] = (uint8_t)samples[i];
    }
}

static bool compress_rows(const void *pixels, png_pixels format, size_t width, size_t height,
                          buffer *out)
{
    size_t pixel = format == PNG_PIXELS_RGB8 ? 3 : format == PNG_PIXELS_GREY16 ? 2 : 1;
    size_t size = width * pixel, stride = MARGIN + size;
    uint8_t *filtered = malloc((size + 1) * height), *rows = calloc(2, stride);
    bool ok = filtered && rows;
    for (size_t y = 0; ok && y < height; y++) {
        uint8_t *row = rows + y % 2 * stride + MARGIN;
        load_row(pixels, format, y, size, row);
        filter_row(row, rows + (y + 1) % 2 * stride + MARGIN, size, pixel,
                   filtered + y * (size + 1));
    }
    ok = ok && deflate_zlib(filtered, (size + 1) * height, out);
    free(filtered);
    free(rows);
    return ok;
}

bool png_encode(const void *pixels, png_pixels format, uint32_t width, uint32_t height, buffer *out)
{
    if (!png_size_fits(width, height))
        return false;
    uint8_t header[13] = {0};
    for (int i = 0; i < 4; i++) {
        header[i] = (uint8_t)(width >> (24 - 8 * i));
        header[4 + i] = (uint8_t)(height >> (24 - 8 * i));
    }
    header[8] = format == PNG_PIXELS_GREY16 ? 16 : 8;
    header[9] = format == PNG_PIXELS_RGB8 ? PNG_RGB : PNG_GREY;

    buffer data = {0};
    bool ok = compress_rows(pixels, format, width, height, &data);
    if (ok) {
        buffer_append(out, PNG_SIGNATURE, 8);
        png_put_chunk(out, "IHDR", header, sizeof header);
        for (size_t at = 0; at < data.size; at += MAX_CHUNK)
            png_put_chunk(out, "IDAT", data.bytes + at,
                          data.size - at < MAX_CHUNK ? data.size - at : MAX_CHUNK);
        png_put_chunk(out, "IEND", NULL, 0);
    }
    buffer_free(&data);
    return ok && !out->failed;
}
