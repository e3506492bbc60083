/* The laws by which splats are drawn and scaled, which all domains share. */
#ifndef LWI_SPLAT_LAW_H
#define LWI_SPLAT_LAW_H

#include "core/random.h"
#include "noise/splat.h"

/* A splat's draws under its own key. */
enum {
    LWI_DRAW_TRAITS,
    LWI_DRAW_RADIUS,
    LWI_DRAW_Y,
    LWI_DRAW_X,
    LWI_DRAW_SCATTER
};

/* The fractional part of the golden ratio. Its multiples fill an interval most evenly. */
#define LWI_GOLDEN_STEP 0.6180339887498949

static inline uint64_t lwi_splat_key(const lw_splat_desc *desc, uint64_t index)
{
    return lwi_draw(lwi_key(desc->seed, 0x73706c6174u /* "splat" */), index);
}

static inline uint64_t lwi_cluster_key(const lw_splat_desc *desc, uint64_t index)
{
    return lwi_draw(lwi_key(desc->seed, 0x636c756d70u /* "clump" */), index);
}

static inline uint32_t lwi_splat_traits(uint64_t key)
{
    return (uint32_t)(lwi_draw(key, LWI_DRAW_TRAITS) >> 32);
}

/* The radius below which a share `u` of the splats lie, and the reverse. */
double lwi_splat_radius(const lw_splat_desc *desc, double u);
double lwi_splat_share_below(const lw_splat_desc *desc, double radius);

/* A point of the unit disc, likelier near its centre. */
void lwi_splat_scatter(uint64_t key, double offset[2]);

/* The profile at a share `t` of the way to the rim, from 0 to 1, without a kernel's rounding. */
double lwi_splat_profile(const lw_splat *splat, double t);

/* Adds up what splats contribute to a field, in full heights. */
typedef struct lwi_splat_tally {
    double profile_mean, profile_mean_square; /* Over a splat's area. */
    double mean, variance;
    double bulk; /* The mean if every splat raised the ground. */
} lwi_splat_tally;

lwi_splat_tally lwi_splat_tally_start(const lw_splat *splat);

/* `area` is a share of the domain. */
void lwi_splat_tally_add(lwi_splat_tally *tally, double area, uint32_t traits);

/* Sets the field's mean, scale and guide gain. */
void lwi_splat_normalise(lw_splat *splat, const lwi_splat_tally *tally);

/* The traits of a splat once the guide has had its say. The guide spans 0 to 1 in `u` and `v`. */
uint32_t lwi_splat_steer(const lw_splat *splat, double u, double v, uint32_t traits);

#endif
