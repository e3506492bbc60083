/* The parent's values over a region, without the facets of its cells.
 *
 * They are interpolated at the nodes of a lattice that reaches beyond the region, and blurred. */
#ifndef LWI_REGION_PATCH_H
#define LWI_REGION_PATCH_H

#include "planet/region.h"

/* A place among the nodes, with a quadratic B-spline's weights. */
typedef struct lwi_patch_place {
    uint32_t first;
    float across[3], down[3];
} lwi_patch_place;

typedef struct lwi_patch {
    uint32_t columns, rows, count;
    uint32_t blur;    /* Nodes either side. */
    double per_metre; /* Nodes. */
    lwi_stencil *stencils;
    lwi_patch_place *top_row; /* Each column's place along the first row of nodes. */
    float *nodes, *spare;     /* Working room. */
} lwi_patch;

/* A layer that a region takes from its parent, with the range of its values. */
typedef struct lwi_inherited {
    const char *name;
    float least, most;
} lwi_inherited;

typedef double lwi_cell_value_fn(const void *data, uint32_t cell);

/* Takes its memory from the stage, and gives false if there is too little. */
bool lwi_patch_init(lwi_patch *patch, lwi_stage *stage);

/* Gives the nodes of a function of the parent's cells, or NULL if memory is short. */
float *lwi_patch_of(const lwi_patch *patch, lwi_stage *stage, lwi_cell_value_fn *value,
                    const void *data);

/* The function whose data is a layer of floats. */
lwi_cell_value_fn lwi_layer_value;

lwi_patch_place lwi_patch_locate(const lwi_patch *patch, double x, double z);

static inline float lwi_patch_at(const lwi_patch *patch, const lwi_patch_place *place,
                                 const float *nodes)
{
    float sum = 0;
    nodes += place->first;
    for (int k = 0; k < 3; k++, nodes += patch->columns)
        sum += place->down[k] * (place->across[0] * nodes[0] + place->across[1] * nodes[1] +
                                 place->across[2] * nodes[2]);
    return sum;
}

/* Sets each of the region's cells in `out` from the parent's `values`. */
void lwi_patch_spread(const lwi_patch *patch, lwi_stage *stage, const float *values,
                      const lwi_inherited *layer, float *out);

/* Writes each of the layers that the parent, seen through `view`, has. */
lw_status lwi_inherit_layers(lwi_stage *stage, const lwi_stage *view, const lwi_patch *patch,
                             const lwi_inherited *layers, size_t count);

/* Blurs a grid with a tent made of two boxes that reach `reach` cells either side. */
void lwi_blur_grid(float *values, uint32_t columns, uint32_t rows, uint32_t reach, float *spare);

/* What is smaller than this counts as 0, so that no product of a few values is denormal. */
static inline float lwi_drop_trace(double value)
{
    return fabs(value) < 1e-7 ? 0 : (float)value;
}

#endif
