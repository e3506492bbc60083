/* What the noise tests share. */
#ifndef FIELDS_H
#define FIELDS_H

#include "test.h"

#include <world/noise.h>

/* Each fractal in each number of dimensions. */
enum {
    FIELD_KINDS = 4
};

/* The defaults, for one of the kinds. */
lw_noise_desc field_desc(int kind, uint64_t seed, uint32_t octaves);

/* Values at interleaved positions, until the test ends. `context` may be NULL. */
float *field_points(lw_context *context, const lw_noise_desc *desc, const double *positions,
                    size_t count);

/* Numbers spread evenly within `reach` of `centre`, until the test ends. */
double *random_numbers(uint64_t seed, size_t count, double centre, double reach);

double mean_of(const float *values, size_t count);
double deviation_of(const float *values, size_t count);
double correlation_of(const float *a, const float *b, size_t count);
bool same_bits(const void *a, const void *b, size_t floats);

#endif
