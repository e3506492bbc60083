/* Each cell's receiver by the steepest descent. A cell with no lower neighbour, and an outlet, is
 * its own receiver. Two such steps never cross, even along a square grid's diagonals. */
#include "planet/drainage.h"

#include "core/jobs.h"
#include "core/maths.h"

typedef struct descent {
    lwi_drainage *drainage;
    const float *height;
} descent;

static inline void descend_cell(const lwi_drainage *drainage, const float *height, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    uint32_t bits = cell;
    bits = drainage->wander ? LWI_WANDER_BITS(bits, drainage->wander) : 0;
    /* A positive float's bits sort as it does, and integers are chosen without a branch. */
    int32_t steepest = 0;
    uint32_t chosen = 0;
    for (uint32_t k = 0; k < ring.count; k++, bits = bits >> 4 | bits << 28) {
        float slope = (height[cell] - height[cell + (uint32_t)ring.step[k]]) * ring.reach[k];
        slope *= 1 + (float)(bits & 15) * LWI_WANDER_STEP;
        int32_t steepness = (int32_t)lwi_float_bits(slope);
        chosen = steepness > steepest ? k : chosen;
        steepest = LWI_MAX(steepness, steepest);
    }
    drainage->receiver[cell] = steepest > 0 ? cell + (uint32_t)ring.step[chosen] : cell;
    drainage->reach[cell] = steepest > 0 ? ring.reach[chosen] : 0;
}

static void descend_cells(void *data, size_t begin, size_t end)
{
    const descent *job = data;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        if (job->drainage->outlet[cell])
            job->drainage->receiver[cell] = cell;
        else
            descend_cell(job->drainage, job->height, cell);
    }
}

static void descend_rows(void *data, size_t begin, size_t end)
{
    const descent *job = data;
    const lwi_drainage *drainage = job->drainage;
    const lw_surface *surface = drainage->surface;
    const uint8_t *outlet = drainage->outlet;
    uint32_t *receiver = drainage->receiver;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        uint32_t first = row * surface->columns, last = first + surface->columns - 1;
        if (!lwi_row_has_run(surface, row)) {
            descend_cells(data, first, last + 1);
            continue;
        }
        descend_cells(data, first, first + 1);
        drainage->kernels->descend(lwi_surface_ring(surface, first + 1), job->height,
                                   drainage->wander, first + 1, last, receiver, drainage->reach);
        for (uint32_t cell = first + 1; cell < last; cell++)
            receiver[cell] = outlet[cell] ? cell : receiver[cell];
        descend_cells(data, last, last + 1);
    }
}

void lwi_descend_cell(lwi_drainage *drainage, const float *height, uint32_t cell)
{
    descend_cell(drainage, height, cell);
}

void lwi_descend(lwi_drainage *drainage, const float *height)
{
    const lw_surface *surface = drainage->surface;
    descent job = {drainage, height};
    if (surface->kind == LW_SURFACE_GRID)
        lwi_parallel(drainage->jobs, surface->rows, lwi_row_grain(surface), descend_rows, &job);
    else
        lwi_parallel(drainage->jobs, surface->count, LWI_CELL_GRAIN, descend_cells, &job);
}
