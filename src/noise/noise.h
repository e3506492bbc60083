/* A fractal noise field, as its kernels see it.
 *
 * Three parts meet here and know little of each other. sample.c cuts a request into blocks, a
 * family (family.h) gives one octave's values over a block, and fractal.h folds those into the
 * block's sums. Every constant and every order of operations in them is frozen. */
#ifndef LWI_NOISE_H
#define LWI_NOISE_H

#include "core/dispatch.h"

#include <world/noise.h>

/* Along an axis, position p is at lattice coordinate p * frequency + shift. Without the shifts
 * every octave would have a lattice point, and so a zero, at the origin. */
typedef struct lwi_octave {
    double frequency[3];    /* Cells a metre. */
    double shift[3];        /* Cells, from 1 to 2, which rounds any tiny product away. */
    uint32_t first_cell[3]; /* The number of the cell about coordinate 0. */
    uint32_t wrap[3];       /* Cells after which the numbers start again, or 0. */
    float rate[3];          /* Turns the family's derivatives into ones by the metre. */
    float weight;           /* The octave's share; all of them add up to 1. */
} lwi_octave;

/* One octave at one position. Cellular noise has a slope of 0. */
typedef struct lwi_probe {
    float value, slope[3];
} lwi_probe;

typedef struct lwi_sampler {
    /* Takes coordinates in an array an axis. For two dimensions axes[2] is not read. */
    void (*planar)(const lw_noise *noise, const double *const axes[3], size_t count, float *out);
    void (*points)(const lw_noise *noise, const double *positions, size_t count, float *out);
    /* The box is valid, and one sample deep for two dimensions. */
    void (*grid)(const lw_noise *noise, const lw_noise_grid_desc *box, float *out);
    /* For the smooth families. `values` may be NULL. */
    void (*gradients)(const lw_noise *noise, const double *positions, size_t count, float *values,
                      float *gradients);
    void (*probe)(const lw_noise *noise, const lwi_octave *octave, const double position[3],
                  lwi_probe *probe);
} lwi_sampler;

LWI_DECLARE_KERNELS(lwi_sampler, lwi_sample);

struct lw_noise {
    lw_noise_desc desc;
    const lwi_sampler *sampler;
    const lw_noise *warp[3]; /* The field that moves each axis, in this one's block; or NULL. */
    float jitter;
    float cell_slope;      /* Cellular: the rise in value over one cell of distance. */
    uint32_t octave_count; /* Those of the descriptor's that have any weight. */
    lwi_octave octaves[];
};

/* The height of a cell of 2D simplex noise, which is two rows of triangles with sides of 1. */
#define LWI_SIMPLEX_ROWS 1.7320508075688772

/* A cell's length along an axis, in the units of its family's derivatives. */
static inline double lwi_cell_length(const lw_noise_desc *desc, int axis)
{
    return desc->family == LW_FAMILY_SIMPLEX && desc->dimensions == 2 && axis == 1
               ? LWI_SIMPLEX_ROWS
               : 1;
}

/* A field for a valid descriptor, or NULL if memory runs out. */
lw_noise *lwi_noise_make(lw_context *context, const lw_noise_desc *desc);

/* No sample from `least` to `most` is below `low` or above `high`. Corners may be infinite; one
 * that is NaN gives the whole range. */
void lwi_noise_bounds(const lw_noise *noise, const double least[3], const double most[3],
                      float *low, float *high);

#endif
