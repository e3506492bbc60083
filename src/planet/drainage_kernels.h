/* Drainage along a run of a square grid's cells, none of which is on an edge. */
#ifndef LWI_DRAINAGE_KERNELS_H
#define LWI_DRAINAGE_KERNELS_H

#include "core/dispatch.h"
#include "surface/surface.h"

/* The shortest run that a kernel takes: the widest vector. */
#define LWI_SHORTEST_RUN 16

/* The weight of neighbour k when rivers wander is 1 + this times four random bits. */
#define LWI_WANDER_STEP 0.25f

/* 32 random bits for a cell, from a variable that holds its index; for integers or vectors. */
#define LWI_WANDER_BITS(bits, wander)                                                              \
    ((bits) = ((bits) ^ (wander)) * 0x9e3779b1u, (bits) = ((bits) ^ (bits) >> 15) * 0x85ebca6bu,   \
     (bits) ^ (bits) >> 13)

typedef struct lwi_drainage_table {
    /* Sets each cell's receiver and reach, as lwi_descend_cell() does. */
    void (*descend)(lwi_ring ring, const float *height, uint32_t wander, uint32_t begin,
                    uint32_t end, uint32_t *receiver, float *reach);

    /* Lists the cells that have a neighbour in a basin of lower number, and gives their count.
     * `cells` has room for the run. */
    uint32_t (*divides)(lwi_ring ring, const uint32_t *basin, uint32_t begin, uint32_t end,
                        uint32_t *cells);

    /* Gives each cell's gain from diffusion: `rate` times the sum over its land neighbours of
     * conductance times the difference in height. `land` is 1 or 0. */
    void (*diffuse)(lwi_ring ring, const float *conductance, const float *height, const float *land,
                    float rate, uint32_t begin, uint32_t end, float *gain);
} lwi_drainage_table;

LWI_DECLARE_KERNELS(lwi_drainage_table, lwi_drainage_kernels);

/* Whether the kernels can take the cells between the two ends of a row. */
static inline bool lwi_row_has_run(const lw_surface *surface, uint32_t row)
{
    return surface->kind == LW_SURFACE_GRID && surface->columns >= LWI_SHORTEST_RUN + 2 &&
           row > 0 && row + 1 < surface->rows;
}

#endif
