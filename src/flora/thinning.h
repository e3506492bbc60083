/* Seeds as the thinning holds them: in the order of their bins, a row of which lies together.
 *
 * Feet are whole quanta from the world's origin, wrapping round. So the gap between two has the
 * same bits in any block, and yet fits a float. */
#ifndef LWI_FLORA_THINNING_H
#define LWI_FLORA_THINNING_H

#include "core/dispatch.h"
#include "core/maths.h"

#define LWI_QUANTA 1024.0 /* To a metre. */

/* The columns are padded to a multiple of this, the most lanes of any level. */
#define LWI_RIVAL_PADDING 16

typedef struct lwi_bins {
    uint32_t origin[3];
    float axes[2][3]; /* Bins to a quantum. */
    float shift[2];
    uint32_t count[2];
} lwi_bins;

typedef struct lwi_rivals {
    lwi_bins bins;
    uint32_t count;
    const uint32_t *starts; /* The first rival of each bin, and one beyond. */
    uint32_t *feet[3], *species;
    uint32_t *order; /* Below 2^31, and 0 in the padding alone. */
    uint32_t *lost;  /* All bits or none. */

    uint32_t species_count;
    const float *squares; /* Of the quanta between each two species. */
    const float *sights;  /* Bins along each axis out to which each species looks. */
} lwi_rivals;

typedef struct lwi_thinning_kernels {
    void (*contend)(const lwi_rivals *rivals);
} lwi_thinning_kernels;

LWI_DECLARE_KERNELS(lwi_thinning_kernels, lwi_thinning);

/* Where a foot lies along an axis of the bins. No two are farther apart there than in space. */
static inline float lwi_bin_place(const lwi_bins *bins, const uint32_t foot[3], int axis)
{
    float place = bins->shift[axis];
    for (int i = 0; i < 3; i++)
        place += (float)(int32_t)(foot[i] - bins->origin[i]) * bins->axes[axis][i];
    return place;
}

static inline uint32_t lwi_bin_at(const lwi_bins *bins, float place, int axis)
{
    int32_t bin = (int32_t)place, last = (int32_t)bins->count[axis] - 1;
    return (uint32_t)LWI_MIN(LWI_MAX(bin, 0), last);
}

#endif
