/* Rivers, as straight reaches of valley in which a channel meanders.
 *
 * Every reach near a point has a say in the water's level there, which grows without bound toward
 * its own channel. The bed and the banks are measured from that same level, so water cannot leave
 * them, however reaches meet. */
#ifndef LWI_RIVERS_H
#define LWI_RIVERS_H

#include "core/dispatch.h"
#include "terrain/features/box_tree.h"
#include "terrain/features/span.h"

/* Points that are sampled together, and the most reaches that one point feels. */
#define LWI_BATCH 128
#define LWI_MOST_REACHES 160

/* A parabola's greatest depth over its mean. */
#define LWI_BED_SHAPE 1.5f

/* A channel's half width and its bank's width are at least these shares of the resolution, so that
 * samples cannot miss them. */
#define LWI_LEAST_HALF_WIDTH 0.6f
#define LWI_LEAST_BANK_WIDTH 0.5f

/* The share of a half width by which a bank wanders. */
#define LWI_BAYS 0.14f

/* How many banks' widths from the water the ground is wet, and overlays give way. */
#define LWI_SHORE_WIDTHS 2.5f

/* A reach whose weight is within this of 1 starts to overrule the others' weights. */
#define LWI_PLAIN_MARGIN 0.2f

/* Lengths are in metres. A pair holds the values at the upper and lower end. It is saved whole. */
typedef struct lwi_reach {
    lwi_vec3 from;
    float along[3], across[3]; /* Unit vectors. */
    float length;
    float start, per_span; /* The level falls and the channel meanders only along this part. */
    float level[2], half_width[2];
    float bank[2]; /* The flood plain's height over the water; below 0 in a lake or the sea. */
    float bank_width, depth, speed;
    float size;          /* The resolution at which the channel starts to fade. */
    float plain, valley; /* From the axis to the edge of the flood plain, and of all effect. */
    float side;          /* The slope of the valley's sides. */
    float amplitude;     /* The channel strays no further than this from the axis. */
    float waves[2], phase[2], ramp; /* Two sines along the span; `ramp` is 1 / their fade-in. */
    float toe;                      /* The width over which the plain bends up into the sides. */
    uint32_t zero;                  /* In the place of padding, which would be saved unset. */
} lwi_reach;

/* A reach as one call sees it. Its start is the sum of two floats, to keep a double's precision. */
typedef struct lwi_near_reach {
    const lwi_reach *reach;
    float high[3], low[3];
    float valley_fade, channel_fade, softness, per_side;
} lwi_near_reach;

typedef struct lwi_river_samples {
    float weight[LWI_BATCH];   /* Where it is 0, no other value means anything. */
    float altitude[LWI_BATCH]; /* Of the ground. */
    float level[LWI_BATCH];    /* Of the water. */
    float plain[LWI_BATCH];    /* The height of the ground beside the channel over the water. */
    float rise[LWI_BATCH];     /* From 0 in the channel to 1 at the top of the bank. */
    float shore[LWI_BATCH];    /* Likewise, to the end of the wet ground. */
    float flow[3][LWI_BATCH];  /* m/s; only on request. */
} lwi_river_samples;

typedef struct lwi_river_job {
    const lwi_near_reach *reaches;
    uint32_t reach_count;
    float resolution;
    float horizon; /* Metres beyond which a point is on the far side of a sphere. */
    bool flows;
} lwi_river_job;

typedef struct lwi_river_kernels {
    /* Gives whether any weight is above 0. */
    bool (*sample)(const lwi_river_job *job, const lwi_vec3 *points, size_t count,
                   lwi_river_samples *out);
    lwi_extent (*extent)(const lwi_vec3 *points, size_t count);
} lwi_river_kernels;

LWI_DECLARE_KERNELS(lwi_river_kernels, lwi_river_kernel);

typedef struct lwi_rivers {
    lwi_reach *reaches;
    uint32_t count;
    lwi_box_tree tree;
    lwi_span altitudes; /* Of all beds, valleys and water. */
    const lwi_river_kernels *kernels;
} lwi_rivers;

/* Beside its belt, a reach's slope leads on past its ends, by up to this many of its lengths.
 * Otherwise each would be a tread, and a steep valley's sides a stair. */
#define LWI_MOST_LEAD 2.0f

/* From the axis to the top of the furthest bank. */
static inline float lwi_belt(const lwi_reach *reach)
{
    return reach->amplitude + 0.5f * (1 + LWI_BAYS) * reach->size + reach->bank_width;
}

/* The water's mean rise in a metre downstream. */
static inline float lwi_grade(const lwi_reach *reach)
{
    return (reach->level[1] - reach->level[0]) / reach->length;
}

/* How far up a valley's side a point is. It starts gently, which rounds the flood plain's edge. */
static inline float lwi_up_side(const lwi_reach *reach, float from_axis)
{
    float out = lwi_clampf(from_axis, reach->plain, reach->valley) - reach->plain;
    return out * out / (out + reach->toe);
}

/* The share of the land's own relief that a flood plain has, away from the channel. It comes in
 * half as steeply as the valley's sides bring in the rest. */
static inline float lwi_roll(const lwi_reach *reach)
{
    return 0.35f * reach->plain / reach->valley;
}

/* The resolution at which a valley starts to fade. */
static inline double lwi_valley_size(const lwi_reach *reach)
{
    return LWI_MAX(0.4 * reach->valley, LWI_FADED * reach->size);
}

bool lwi_rivers_index(lw_context *context, const lwi_datum *datum, lwi_rivers *rivers);

/* Samples up to LWI_BATCH points near the given reaches. Gives false if none reaches them. */
bool lwi_rivers_sample(const lwi_rivers *rivers, const lwi_datum *datum, const lwi_hit *hits,
                       uint32_t hit_count, const lwi_vec3 *points, size_t count, double resolution,
                       bool flows, lwi_river_samples *out);

typedef struct lwi_river_bounds {
    lwi_pull_span pull;
    lwi_span level;
    bool shore; /* Whether a channel or its shore may be in reach. */
} lwi_river_bounds;

lwi_river_bounds lwi_rivers_bounds(const lwi_rivers *rivers, const lwi_datum *datum, lwi_vec3 point,
                                   double radius, double resolution);

#endif
