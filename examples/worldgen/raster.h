/* Arithmetic on arrays of a float a pixel. They wrap as their view does. */
#ifndef WORLDGEN_RASTER_H
#define WORLDGEN_RASTER_H

#include "view.h"

/** Zeros, or NULL. */
float *raster_create(const view *v);

/** Blurs with a tent that reaches `metres` over the ground. `spare` is another raster. */
void raster_blur(const view *v, float *values, double metres, float *spare);

/** Turns a field that is positive inside a region into the share of each pixel that is inside. */
void raster_to_coverage(const view *v, float *values, float *spare);

/** The change for each pixel to the right, and downward. */
static inline void raster_gradient(const view *v, const float *values, uint32_t x, uint32_t y,
                                   float gradient[2])
{
    size_t width = v->size.width, last = width - 1;
    size_t left = x > 0 ? x - 1 : v->wraps ? last : 0;
    size_t right = x < last ? x + 1 : v->wraps ? 0 : last;
    size_t up = y > 0 ? y - 1 : 0, down = y + 1 < v->size.height ? y + 1 : y;
    gradient[0] = (values[y * width + right] - values[y * width + left]) *
                  (left == x || right == x ? 1 : 0.5f);
    gradient[1] =
        (values[down * width + x] - values[up * width + x]) * (up == y || down == y ? 1 : 0.5f);
}

#endif
