/* Holding each seed against those in the bins about it.
 *
 * Vectors are read whole and aligned. The lanes beyond a row's bins hold other seeds, for which the
 * test is just as true, so the result does not depend on the width. */
#include "flora/thinning.h"

#include "core/simd.h"

typedef struct contender {
    uint32_t index, foot[3], order;
    const float *squares;
} contender;

/* Marks the rivals that it beats; gives the lanes of those that beat it. Equals beat each other. */
LWI_INLINE vi meet(const lwi_rivals *all, const contender *self, uint32_t first)
{
    vf square = vf_set(0), least = vf_set(0);
    for (int axis = 0; axis < 3; axis++) {
        vf gap = vf_from_int((vi)((vu)vi_load(all->feet[axis] + first) - self->foot[axis]));
        square += gap * gap;
    }
    for (int lane = 0; lane < LWI_LANES; lane++)
        LWI_LANE(least, lane) = self->squares[(all->species + first)[lane]];
    vi near =
        vf_less(square, least) & ~vi_equal(vi_lanes(), vi_set((int32_t)(self->index - first)));
    vi order = vi_load(all->order + first), own = vi_set((int32_t)self->order);
    vi_store(all->lost + first, vi_load(all->lost + first) | (near & ~vi_less(own, order)));
    return near & ~vi_less(order, own);
}

static void contend(const lwi_rivals *rivals)
{
    const lwi_rivals all = *rivals;
    for (uint32_t i = 0; i < all.count; i++) {
        contender self = {i,
                          {all.feet[0][i], all.feet[1][i], all.feet[2][i]},
                          all.order[i],
                          all.squares + (size_t)all.species[i] * all.species_count};
        const float *sight = all.sights + (size_t)2 * all.species[i];
        float u = lwi_bin_place(&all.bins, self.foot, 0),
              v = lwi_bin_place(&all.bins, self.foot, 1);
        uint32_t left = lwi_bin_at(&all.bins, u - sight[0], 0),
                 right = lwi_bin_at(&all.bins, u + sight[0], 0);
        uint32_t last = lwi_bin_at(&all.bins, v + sight[1], 1);
        vi beaten = vi_set(0);
        for (uint32_t row = lwi_bin_at(&all.bins, v - sight[1], 1); row <= last; row++) {
            const uint32_t *starts = all.starts + (size_t)row * all.bins.count[0];
            for (uint32_t at = starts[left] / LWI_LANES * LWI_LANES, end = starts[right + 1];
                 at < end; at += LWI_LANES)
                beaten |= meet(&all, &self, at);
        }
        uint32_t first = i / LWI_LANES * LWI_LANES;
        vi own = vi_equal(vi_lanes(), vi_set((int32_t)(i - first)));
        vi_store(all.lost + first,
                 vi_load(all.lost + first) | (own & vi_set(-(vi_mask_bits(beaten) != 0))));
    }
}

const lwi_thinning_kernels LWI_KERNEL(lwi_thinning) = {contend};
