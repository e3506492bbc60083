/* Inside a square grid every cell has the same eight steps, so a vector takes a row at a time. A
 * run's last vector overlaps the one before it. */
#include "planet/drainage_kernels.h"

#include "core/maths.h"
#include "core/simd.h"

#define NEIGHBOURS 8

LWI_INLINE void descend_run(lwi_ring ring, const float *height, uint32_t wander, uint32_t begin,
                            uint32_t end, uint32_t *receiver, float *reach)
{
    for (uint32_t next = begin; next < end; next += LWI_LANES) {
        uint32_t cell = LWI_MIN(next, end - LWI_LANES);
        vi cells = vi_lanes() + (int32_t)cell, step = vi_set(0);
        vu bits = (vu)cells;
        bits = LWI_WANDER_BITS(bits, wander);
        vf here = vf_load(height + cell), steepest = vf_set(0), near = vf_set(0);
        for (int k = 0; k < NEIGHBOURS; k++) {
            vf slope = (here - vf_load(height + cell + ring.step[k])) * ring.reach[k];
            if (wander)
                slope *= 1 + vf_from_int((vi)(bits >> 4 * k & 15)) * LWI_WANDER_STEP;
            vi steeper = vf_less(steepest, slope);
            steepest = vf_max(slope, steepest);
            step = vi_select(steeper, vi_set(ring.step[k]), step);
            near = vf_select(steeper, vf_set(ring.reach[k]), near);
        }
        vi_store(receiver + cell, cells + step);
        vf_store(reach + cell, near);
    }
}

static void descend(lwi_ring ring, const float *height, uint32_t wander, uint32_t begin,
                    uint32_t end, uint32_t *receiver, float *reach)
{
    if (wander)
        descend_run(ring, height, wander, begin, end, receiver, reach);
    else
        descend_run(ring, height, 0, begin, end, receiver, reach);
}

static uint32_t divides(lwi_ring ring, const uint32_t *basin, uint32_t begin, uint32_t end,
                        uint32_t *cells)
{
    uint32_t count = 0;
    for (uint32_t next = begin; next < end; next += LWI_LANES) {
        uint32_t cell = LWI_MIN(next, end - LWI_LANES);
        vi here = vi_load(basin + cell), beside_lower = vi_set(0);
        for (int k = 0; k < NEIGHBOURS; k++)
            beside_lower |= vi_less(vi_load(basin + cell + ring.step[k]), here);
        uint32_t found = vi_mask_bits(beside_lower) >> (next - cell);
        if (found == 0)
            continue;
        for (uint32_t lane = 0; lane < LWI_LANES - (next - cell); lane++) {
            cells[count] = next + lane;
            count += found >> lane & 1;
        }
    }
    return count;
}

static void diffuse(lwi_ring ring, const float *conductance, const float *height, const float *land,
                    float rate, uint32_t begin, uint32_t end, float *gain)
{
    for (uint32_t next = begin; next < end; next += LWI_LANES) {
        uint32_t cell = LWI_MIN(next, end - LWI_LANES);
        vf here = vf_load(height + cell), inflow = vf_set(0);
        for (int k = 0; k < NEIGHBOURS; k++) {
            if (conductance[k] > 0)
                inflow += conductance[k] * vf_load(land + cell + ring.step[k]) *
                          (vf_load(height + cell + ring.step[k]) - here);
        }
        vf_store(gain + cell, inflow * rate * vf_load(land + cell));
    }
}

const lwi_drainage_table LWI_KERNEL(lwi_drainage_kernels) = {descend, divides, diffuse};
