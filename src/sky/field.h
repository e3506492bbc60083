/* Smooth random fields whose value at every point is a standard normal variable.
 *
 * Noise's own fields have a spread that varies across a cell. These do not, so a threshold is
 * passed exactly as often as the normal law says, which is what makes the weather average to its
 * climate. */
#ifndef LWI_SKY_FIELD_H
#define LWI_SKY_FIELD_H

#include "sky/common.h"

#define LWI_CHANNELS 4
#define LWI_NORMAL_STEPS 256

typedef struct lwi_normal {
    float values[256];                 /* Equally likely, with mean 0 and variance 1. */
    float ranks[LWI_NORMAL_STEPS + 1]; /* The distribution function, at even steps. */
} lwi_normal;

void lwi_sky_normal_init(lwi_normal *normal);

/* The share of values that are below `value`. */
double lwi_sky_normal_rank(const lwi_normal *normal, double value);

/* Features are about 2 across. Coordinates are below 2^62. */
double lwi_sky_field(const lwi_normal *normal, uint64_t key, lwi_vec3 point);

/* LWI_CHANNELS independent fields, for little more than the price of one. */
void lwi_sky_fields(const lwi_normal *normal, uint64_t key, lwi_vec3 point, float *values);

/* Octaves of halving size, each `gain` times as strong as the last, with variance 1 together. */
double lwi_sky_fractal_field(const lwi_normal *normal, uint64_t key, lwi_vec3 point, int octaves,
                             double gain);

#endif
