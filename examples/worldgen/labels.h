/* Finds room for names beside their signs, so that none covers another. First come, first served.
 */
#ifndef WORLDGEN_LABELS_H
#define WORLDGEN_LABELS_H

#include "view.h"

/** Pixels. */
typedef struct label_box {
    float left, top, right, bottom;
} label_box;

/** Which parts of a picture are spoken for. */
typedef struct label_space {
    extent size;
    uint8_t *taken; /**< A byte a pixel. */
} label_space;

/** False if memory ran out. The caller frees `taken`. */
bool labels_open(label_space *s, extent size);

/** True if the box lies within the picture and touches nothing that is taken. */
bool labels_is_free(const label_space *s, label_box box);

void labels_take(label_space *s, label_box box);

/** Frees all of the picture again. */
void labels_clear(label_space *s);

/** Takes a box of that width and height beside a sign, or is false if there is no room. Of the free
 * places it prefers the customary ones, and those that hide least of `clutter`, a share a pixel. */
bool labels_place(label_space *s, label_box sign, float width, float height, const float *clutter,
                  label_box *placed);

#endif
