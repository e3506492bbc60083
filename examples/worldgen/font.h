/* Lettering, in strokes that suit any size and weight. */
#ifndef WORLDGEN_FONT_H
#define WORLDGEN_FONT_H

#include "pen.h"

/** Of a capital's height: how far the tails of g and y reach below the line. */
#define FONT_DESCENT 0.32f

/** All in pixels. */
typedef struct lettering {
    float height;  /**< Of a capital. */
    float weight;  /**< The width of a stroke. */
    float spacing; /**< Added between letters. */
} lettering;

float font_width(const lettering *style, const char *text);

/** Writes UTF-8 from the left end of its line. A letter that the font lacks is a small box.
 * `spread` widens each stroke on both sides and moves nothing, which makes a halo. */
void font_write(const pen *p, const lettering *style, const char *text, float left, float baseline,
                float spread);

/** The strokes of a sign, in the language of font.c, with its origin at a place. */
void font_sign(const pen *p, const char *strokes, const float origin[2], float height, float width);

#endif
