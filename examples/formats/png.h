/* Reads every kind of PNG, and writes the kinds that maps and heightmaps need. */
#ifndef FORMATS_PNG_H
#define FORMATS_PNG_H

#include "buffer.h"
#include "report.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define PNG_MAX_SIDE 1000000u
#define PNG_MAX_PIXELS (1u << 28)

/** Colour types, by their numbers in the file. */
enum {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_PALETTE = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6
};

typedef struct png_image {
    uint32_t width, height, bit_depth, colour_type, channels;
    bool interlaced;
    /** Top row first, `channels` a pixel, as in the file: not scaled, and indices not looked up. */
    uint16_t *samples;
    uint32_t palette_size;
    uint8_t palette[256][4]; /**< Red, green, blue and alpha. */
    bool has_transparent_colour;
    uint16_t transparent_colour[3]; /**< A grey image uses the first. */
} png_image;

/** On failure `out` holds nothing to free. */
bool png_decode(const uint8_t *bytes, size_t size, png_image *out, report *why);

void png_free(png_image *image);

/** What png_encode() is given: uint8_t samples, or uint16_t for PNG_PIXELS_GREY16. */
typedef enum png_pixels {
    PNG_PIXELS_GREY8,
    PNG_PIXELS_GREY16,
    PNG_PIXELS_RGB8
} png_pixels;

/** Appends a PNG file to `out`. False if memory ran out, or the size is 0 or beyond the limits. */
bool png_encode(const void *pixels, png_pixels format, uint32_t width, uint32_t height,
                buffer *out);

/** Appends a chunk, with its length and its checksum. */
void png_put_chunk(buffer *out, const char *name, const uint8_t *data, size_t size);

static inline bool png_size_fits(uint32_t width, uint32_t height)
{
    return width > 0 && height > 0 && width <= PNG_MAX_SIDE && height <= PNG_MAX_SIDE &&
           (uint64_t)width * height <= PNG_MAX_PIXELS;
}

#endif
