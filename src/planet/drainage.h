/* Routing water over a surface, in time linear in its cells.
 *
 * Each cell drains down its steepest slope, and the cells that end in one pit form a basin. Only
 * the small graph of basins and the passes between them is then flooded in order of height
 * (Cordonnier, Bovy and Braun 2019), where a priority flood would queue every cell. */
#ifndef LWI_DRAINAGE_H
#define LWI_DRAINAGE_H

#include "core/maths.h"
#include "planet/drainage_kernels.h"
#include "planet/outlets.h"

/* A place where two basins meet. The lowest between each pair is always among those found. */
typedef struct lwi_pass {
    uint32_t basin[2];
    float height;
} lwi_pass;

typedef struct lwi_drainage {
    const lw_surface *surface;
    const lwi_drainage_table *kernels;
    lw_context *jobs; /* Runs the parallel loops: the surface's context, or NULL inside a job. */

    /* Set by the caller. */
    uint8_t *outlet;
    /* 0 for the steepest descent. Any other value seeds a choice that leans to the steepest, which
     * keeps a grid's eight directions from being carved into the land. */
    uint32_t wander;

    /* What lwi_drainage_route() gives. `order` lists the cells that are not outlets, each before
     * its receiver. */
    uint32_t *receiver, *order;
    uint32_t order_count;
    float *filled;
    float *reach; /* 1 / distance to the receiver. */

    /* What lwi_drainage_basins() gives, and routing then uses up. Basin 0 is all that reaches an
     * outlet, and `pass_order` holds indices into `passes` in its low halves, the lowest pass
     * first. */
    uint32_t *basin;
    uint32_t basin_count;
    lwi_pass *passes;
    uint64_t *pass_order;
    size_t pass_count;

    uint8_t *tally;
    float *spill; /* Each basin's level when it is full. */
    size_t pass_capacity, pass_order_capacity, spill_capacity;
} lwi_drainage;

/* Heights this near 0 count as 0, so that no slope between two cells is denormal. */
static inline float lwi_tidy_height(float height)
{
    return fabsf(height) < 1e-15f ? 0 : height;
}

/* Rows in a piece of a parallel loop over a grid. */
static inline size_t lwi_row_grain(const lw_surface *surface)
{
    return 1 + 4 * LWI_CELL_GRAIN / surface->columns;
}

/* Takes the arrays from `scratch`, where a failure shows. Those that are given are the caller's,
 * and `filled` and `receiver` may be NULL. */
void lwi_drainage_init(lwi_drainage *drainage, const lw_surface *surface, float *filled,
                       uint32_t *receiver, lwi_scratch *scratch);

/* Frees what routing allocated. */
void lwi_drainage_free(lwi_drainage *drainage);

/* Marks the sea and the border as outlets; failing those, the lowest cell, and then gives false. */
bool lwi_drainage_find_outlets(lwi_drainage *drainage, const float *height);

/* These two give false if memory is short. */
bool lwi_drainage_basins(lwi_drainage *drainage, const float *height);
bool lwi_drainage_route(lwi_drainage *drainage, const float *height);

/* Sums the cells' areas downstream. `sum` is working room. */
void lwi_drainage_areas(const lwi_drainage *drainage, double *sum, float *drained_area);

/* The parts of routing. */
void lwi_descend(lwi_drainage *drainage, const float *height);
void lwi_descend_cell(lwi_drainage *drainage, const float *height, uint32_t cell);
void lwi_route_flats(lwi_drainage *drainage, const float *height, const uint32_t *flats,
                     uint32_t count);

#endif
