/* Lines of text as a raster, in worldgen's font. */
#ifndef VIEWER_LETTERING_H
#define VIEWER_LETTERING_H

/** The share of each pixel that is ink, top row first. That of a heading is below 0. */
typedef struct inking {
    float *coverage; /**< For the caller to free. */
    int width, height;
} inking;

/** A line that starts with # is a heading, and a tab starts a second column.
 *
 * @param size    Pixels: a capital's height.
 * @param widest  Pixels beyond which a line is broken.
 */
inking letter(const char *text, float size, float widest);

#endif
