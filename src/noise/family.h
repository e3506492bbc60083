/* What a family of noise provides: one octave over a block of samples. For kernels alone. */
#ifndef LWI_NOISE_FAMILY_H
#define LWI_NOISE_FAMILY_H

#include "noise/fractal.h"

/* Samples in a run: enough to hide the cost of a call, and few enough to stay in the cache. */
#define LWI_RUN_SAMPLES 64

/* A tile's size balances the share of lattice points on its border, which the next tile works out
 * again, against the stack that its sums take (16 KB at most). */
#define LWI_TILE_ROWS 16
#define LWI_TILE_SLICES (LWI_LANES > 8 ? 8 : 16)

/* Scattered samples, in whole vectors. */
typedef struct lwi_run {
    const double *axes[3];
    uint32_t vectors;
} lwi_run;

/* A piece of a grid, one vector wide. It has at least one row and slice; coordinates past them are
 * set but of no interest. The sums of a tile are in the order slice * rows + row. */
typedef struct lwi_tile {
    double x[LWI_LANES];
    double y[LWI_TILE_ROWS];
    double z[LWI_TILE_ROWS];
    uint32_t rows, slices;
} lwi_tile;

/* Both functions fold the same values into `sums`, bit for bit. */
typedef struct lwi_family {
    void (*add_run)(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                    lwi_sum *sums);
    void (*add_tile)(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                     lwi_sum *sums);
} lwi_family;

extern const lwi_family LWI_KERNEL(lwi_gradient2), LWI_KERNEL(lwi_gradient3);

#endif
