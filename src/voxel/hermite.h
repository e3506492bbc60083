/* Hermite data: where on its edge each crossing lies, and the surface's normal there. This is what
 * its two kernels share. */
#ifndef LWI_HERMITE_H
#define LWI_HERMITE_H

#include "core/simd.h"
#include "voxel/mesher.h"

LWI_INLINE vf sound(vf density)
{
    vf bounded = vf_max(vf_min(density, vf_set(LWI_DENSEST)), vf_set(-LWI_DENSEST));
    return vf_from_bits(vf_bits(bounded) & vf_less(vf_set(LWI_FAINTEST), vf_abs(bounded)));
}

LWI_INLINE vf keep_off_ends(vf share)
{
    return vf_min(vf_max(share, vf_set(LWI_EDGE_MARGIN)), vf_set(1 - LWI_EDGE_MARGIN));
}

/* Makes the ends sound, and puts each crossing where a straight line between them is 0. */
LWI_INLINE void interpolate(const lwi_crossings *all)
{
    for (uint32_t i = 0; i < all->count; i += LWI_LANES) {
        vf low = sound(vf_load(all->ends[0] + i)), high = sound(vf_load(all->ends[1] + i));
        vf_store(all->ends[0] + i, low);
        vf_store(all->ends[1] + i, high);
        vf span = vf_max(vf_abs(low - high), vf_set(LWI_FAINTEST));
        vf_store(all->share + i, keep_off_ends(vf_abs(low) / span));
    }
}

/* Scales a gradient to length 1. It is rounded on the way, so that no part is denormal. Where there
 * is none, the normal follows the edge. */
LWI_INLINE void normalise(vf gradient[3], vi edge_axis, vf rise)
{
    vf largest = vf_max(vf_max(vf_abs(gradient[0]), vf_abs(gradient[1])), vf_abs(gradient[2]));
    vi flat = vf_equal(largest, vf_set(0));
    vf scale = 1 / vf_max(largest, vf_set(0x1p-125f)),
       along = vf_flip_sign(vf_set(1), (vu)vf_bits(rise));
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] = vf_select(flat & vi_equal(edge_axis, vi_set(axis)), along,
                                   (gradient[axis] * scale + 768) - 768);
    vf square = gradient[0] * gradient[0] + gradient[1] * gradient[1] + gradient[2] * gradient[2];
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] *= 1 / vf_sqrt(square);
}

/* The lower end of a crossing's edge, as a corner of level 0. */
LWI_INLINE void lwi_finest_corner(const lwi_mesher *mesher, uint32_t crossing, int64_t corner[3])
{
    int64_t voxel = (int64_t)1 << mesher->chunk.level;
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = mesher->lattice.first[axis] * voxel +
                       mesher->crossings.corner[axis][crossing] * voxel / LWI_STEPS;
}

#endif
