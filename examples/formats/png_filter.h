/* PNG's row filters, shared by the reader and the writer. */
#ifndef FORMATS_PNG_FILTER_H
#define FORMATS_PNG_FILTER_H

#include <stdlib.h>

enum {
    FILTER_NONE,
    FILTER_LEFT,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
    FILTER_COUNT
};

/** What a filter expects a byte to be, from the same byte of three neighbouring pixels. */
static inline int png_predict(int filter, int left, int up, int up_left)
{
    if (filter == FILTER_PAETH) {
        int from_left = abs(up - up_left), from_up = abs(left - up_left);
        int from_corner = abs(left + up - 2 * up_left);
        int other = from_up <= from_corner ? up : up_left;
        return from_left <= from_up && from_left <= from_corner ? left : other;
    }
    if (filter == FILTER_AVERAGE)
        return (left + up) / 2;
    return filter == FILTER_LEFT ? left : filter == FILTER_UP ? up : 0;
}

#endif
