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

/* An octave's value with its first and second derivatives, by the cell. */
typedef struct lwi_jet {
    vf value, slope[3], curve[3][3];
} lwi_jet;

/* All three functions work out the same values, bit for bit. */
typedef struct lwi_family {
    void (*add_run)(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                    lwi_sum *sums);
    void (*add_tile)(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                     lwi_sum *sums);
    /* For one vector of samples; it sets `curve` only if `curved`. NULL unless smooth. */
    void (*find_jet)(const lwi_octave *octave, const double *const axes[3], bool curved,
                     lwi_jet *jet);
} lwi_family;

/* These make a family's functions from inline ones, which take a constant `kind` before their last
 * argument. */
#define LWI_DEFINE_RUN(name, body, kind)                                                           \
    static void name(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,          \
                     lwi_sum *sums)                                                                \
    {                                                                                              \
        body(noise, octave, run, kind, sums);                                                      \
    }

#define LWI_DEFINE_TILE(name, body, kind)                                                          \
    static void name(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,        \
                     lwi_sum *sums)                                                                \
    {                                                                                              \
        body(noise, octave, tile, kind, sums);                                                     \
    }

#define LWI_DEFINE_JET(name, body, kind)                                                           \
    static void name(const lwi_octave *octave, const double *const axes[3], bool curved,           \
                     lwi_jet *jet)                                                                 \
    {                                                                                              \
        body(octave, axes, curved, kind, jet);                                                     \
    }

/* Each in two dimensions, then three. */
extern const lwi_family LWI_KERNEL(lwi_gradient)[2], LWI_KERNEL(lwi_value)[2];
extern const lwi_family LWI_KERNEL(lwi_simplex)[2], LWI_KERNEL(lwi_cellular)[2];

LWI_INLINE const lwi_family *lwi_family_of(const lw_noise *noise)
{
    static const lwi_family *const families[] = {LWI_KERNEL(lwi_gradient), LWI_KERNEL(lwi_value),
                                                 LWI_KERNEL(lwi_simplex), LWI_KERNEL(lwi_cellular)};
    return &families[noise->desc.family][noise->desc.dimensions - 2];
}

/* Moves whole vectors of coordinates by whole periods, if there is one. The lattice repeats anyway;
 * this makes the rounding repeat too. The cut is at no simple fraction of the period, where a grid
 * would have samples. */
LWI_INLINE void lwi_into_period(double period, double *coordinates, size_t count)
{
    for (size_t i = 0; period > 0 && i < count; i += LWI_DOUBLE_LANES) {
        vd x = vd_load(coordinates + i);
        vd_store(coordinates + i, x - vd_round(x / period - 0.3183098861837907) * period);
    }
}

/* In derivatives.c. The first adds every octave of a damped field; lwi_sampler has the others. */
void LWI_KERNEL(lwi_noise_sum_damped)(const lw_noise *noise, const lwi_run *run, lwi_sum *sums);
void LWI_KERNEL(lwi_noise_gradients)(const lw_noise *noise, const double *positions, size_t count,
                                     float *values, float *gradients);
void LWI_KERNEL(lwi_noise_probe)(const lw_noise *noise, const lwi_octave *octave,
                                 const double position[3], lwi_probe *probe);

#endif
