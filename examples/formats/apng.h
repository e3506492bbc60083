/* Writes animated PNG. */
#ifndef FORMATS_APNG_H
#define FORMATS_APNG_H

#include "buffer.h"

typedef struct animation {
    const uint8_t *pixels; /**< Red, green and blue, a frame after another. */
    uint32_t width, height, frames;
    uint16_t first_milliseconds,
        milliseconds; /**< How long the first frame shows, and each other. */
    /** A pixel is left as it is while no primary is further than this from its colour. */
    uint8_t tolerance;
} animation;

/** Appends a file that loops for ever, in at most 255 colours. A program that knows only still
 * PNG shows the first frame. False if memory ran out, or a size is 0 or beyond PNG's limits. */
bool apng_encode(const animation *a, buffer *out);

#endif
