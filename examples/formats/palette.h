/* Chooses a few colours to stand for a picture's many. */
#ifndef FORMATS_PALETTE_H
#define FORMATS_PALETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** One less than a byte can name, so that an index is left for "unchanged". */
#define PALETTE_MAX_COLOURS 255
/** Colours that agree in this many bits of each primary count as one. */
#define PALETTE_BITS 6

typedef struct palette {
    uint32_t count;
    uint8_t colours[PALETTE_MAX_COLOURS][3];
    uint8_t
        nearest[1 << 3 * PALETTE_BITS]; /**< By palette_key(), for the colours that were seen. */
} palette;

/** For `count` pixels of red, green and blue; at least one. The caller frees it; or NULL. */
palette *palette_choose(const uint8_t *pixels, size_t count);

static inline uint32_t palette_key(const uint8_t rgb[3])
{
    uint32_t key = 0;
    for (int k = 0; k < 3; k++)
        key = key << PALETTE_BITS | (uint32_t)rgb[k] >> (8 - PALETTE_BITS);
    return key;
}

#endif
