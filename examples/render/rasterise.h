/* Finds the nearest triangle at each sample of a grid. */
#ifndef RENDER_RASTERISE_H
#define RENDER_RASTERISE_H

#include "scene.h"

/** One coordinate of a projection, as a function of the position from the eye. */
typedef struct gauge {
    vec along;
    double offset;
} gauge;

/** A point falls x / w samples right of the grid's middle and y / w below it, and its nearness is
 * z / w. In perspective that is one over its depth, which a float holds as well in orbit as at
 * arm's length. */
typedef struct projection {
    vec eye;
    gauge x, y, z, w;
} projection;

/** A triangle of a scene. */
typedef struct triangle_id {
    uint32_t thing, first_index;
} triangle_id;

typedef struct sample_grid {
    int32_t width, height;
    float *nearness;        /**< Starts as 0, which is nothing. */
    triangle_id *triangles; /**< May be NULL. */
} sample_grid;

bool sample_grid_create(sample_grid *grid, uint32_t width, uint32_t height, bool with_triangles);
void sample_grid_free(sample_grid *grid);

/** Draws both sides of the water, or of all else. False if memory ran out. */
bool rasterise(const scene *world, bool water, const projection *view, sample_grid *grid);

static inline double gauge_read(const gauge *g, vec from_eye)
{
    return vec_dot(g->along, from_eye) + g->offset;
}

#endif
