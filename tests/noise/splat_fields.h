/* What the splat tests share. */
#ifndef SPLAT_FIELDS_H
#define SPLAT_FIELDS_H

#include "fields.h"

/* Each profile and placement on each domain. */
enum {
    SPLAT_KINDS = 3 * 6 * 3
};

/* The defaults for a domain and profile, with a table for the profile that needs one. */
lw_splat_desc splats_on(uint32_t domain, uint32_t profile, uint64_t seed);

/* One of the kinds, with its other settings drawn from the seed. */
lw_splat_desc varied_splats(uint32_t kind, uint64_t seed);

/* The caller destroys it. */
lw_splat *make_splats(lw_context *context, const lw_splat_desc *desc);

/* Positions spread evenly over the sphere or the square of `extent`, until the test ends. */
double *spread_over(const lw_splat_desc *desc, size_t count);

/* Values at interleaved positions, until the test ends. */
float *splat_values(const lw_splat_desc *desc, const double *positions, size_t count);

static inline uint32_t dimensions_of(const lw_splat_desc *desc)
{
    return desc->domain == LW_SPLAT_SPHERE ? 3 : 2;
}

/* The side of a flat domain's square, or the sphere's radius. */
static inline double span_of(const lw_splat_desc *desc)
{
    return desc->domain == LW_SPLAT_SPHERE ? 1 : desc->extent;
}

#endif
