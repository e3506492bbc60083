/* What a border between two plates does, as profiles across it. For plate_kernel.c alone.
 *
 * Where they close, the less buoyant plate dives: a trench, then a range or an arc on the other,
 * or a broad range and a plateau if both are continents. Where they part, a rift opens into an
 * ocean whose floor is older the farther it has come. Widths are radians, and near Earth's. */
#ifndef LWI_PLATE_BORDERS_H
#define LWI_PLATE_BORDERS_H

#include "core/random.h"
#include "core/simd.h"
#include "planet/land.h"

/* How much of the crust's field is the plate's own buoyancy. */
#define PLATE_CRUST 0.7f

/* What the same field loses between two continents that have not met. */
#define SEAWAY 1.4f

/* Millions of years in which floor moves a radian from a ridge that opens at a speed of 1. */
#define SPREADING_TIME 230.0f

/* The length of a ridge between transform faults, and the most by which they shift it. */
#define RIDGE_SEGMENT 0.075f
#define TRANSFORM_SHIFT 0.06f

typedef struct border {
    const lwi_plate *lower, *upper; /* The upper is the more buoyant. */
    uint64_t key;
    vf across, along;   /* As if belts had Earth's breadth; `across` is positive on the upper. */
    vf closing;         /* The speed at which the plates meet; negative if they part. */
    vf vigour, scallop; /* Noise. */
} border;

LWI_INLINE vf within(vf x, float least, float most)
{
    return vf_min(vf_max(x, vf_set(least)), vf_set(most));
}

/* As lwi_bell() and lwi_ease(). */
LWI_INLINE vf bell(vf x, float reach)
{
    vf rest = vf_max(1.0f - x * x * (1 / (reach * reach)), vf_set(0));
    return rest * rest;
}

LWI_INLINE vf ease(float from, float to, vf x)
{
    vf t = within((x - from) * (1 / (to - from)), 0, 1);
    return t * t * (3.0f - 2.0f * t);
}

/* Two continents: a high front, and a plateau with a second range at its back. */
LWI_INLINE void collide(const border *at, vf x, vf force, vf height, vf *sum)
{
    vf back = 0.07f + 0.17f * (float)lwi_uniform(at->key, 0) * ease(-0.3f, 0.3f, at->vigour);
    sum[LWI_RANGE] += height * (bell(x - 0.02f, 0.06f) + 0.55f * bell(x - back, 0.045f));
    sum[LWI_PLATEAU] += force * ease(0.3f, 1.3f, at->closing) * ease(-0.01f, 0.05f, x) *
                        ease(0.05f, -0.03f, x - back);
    sum[LWI_FORELAND] += force * bell(x + 0.08f, 0.08f);
    sum[LWI_CRUST] += force * 0.3f * bell(x - 0.06f, 0.2f);
    sum[LWI_TRENCH] += force * 0.5f * bell(x + 0.03f, 0.025f);
    sum[LWI_ARC] += force * 0.3f * bell(x - 0.02f, 0.04f);
}

/* Ocean floor dives: a cordillera on a continent, or else an arc of islands. */
LWI_INLINE void subduct(const border *at, vf x, vf force, vf height, vf *sum)
{
    sum[LWI_TRENCH] += force * bell(x, 0.028f);
    sum[LWI_ARC] += force * bell(x - 0.05f, 0.04f);
    if (at->upper->buoyancy <= 0) {
        sum[LWI_RANGE] += height * 0.5f * bell(x - 0.055f, 0.05f);
        sum[LWI_CRUST] += force * 0.35f * bell(x - 0.06f, 0.07f);
        return;
    }
    vf back = 0.15f + 0.14f * at->vigour;
    sum[LWI_RANGE] += height * (0.9f * bell(x - 0.08f, 0.055f) + 0.5f * bell(x - back, 0.045f));
    sum[LWI_PLATEAU] += force * 0.45f * ease(0, 0.3f, at->vigour) * bell(x - 0.12f, 0.09f);
    sum[LWI_FORELAND] += force * bell(x - 0.27f, 0.12f);
    sum[LWI_CRUST] += force * (0.7f * bell(x - 0.11f, 0.14f) - 0.5f * bell(x + 0.03f, 0.08f));
}

LWI_INLINE void converge(const border *at, vf share, vf *sum)
{
    vf force = share * ease(0, 0.5f, at->closing);
    vf x = at->across + 0.16f * vf_abs(at->scallop) - 0.035f;
    vf height = force * within(0.85f + 1.2f * at->vigour, 0.3f, 1.2f);
    if (at->lower->buoyancy > 0)
        collide(at, x, force, height, sum);
    else
        subduct(at, x, force, height, sum);
}

LWI_INLINE void diverge(const border *at, vf share, vf *sum)
{
    vf force = share * ease(0, -0.45f, at->closing);
    float maturity = (float)lwi_uniform(at->key, 1);
    sum[LWI_CRUST] -= force * (0.3f + maturity) * bell(at->across, 0.1f + 0.3f * maturity);
    sum[LWI_RIFT] += force * bell(at->across, 0.02f);
    sum[LWI_SHOULDER] += force * bell(at->across, 0.11f);
}

/* From -0.5 to 0.5. */
LWI_INLINE vf segment_shift(const border *at, vi segment)
{
    vu bits = ((vu)segment + (uint32_t)at->key) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return vf_from_int((vi)(bits >> 16)) * 0x1p-16f - 0.5f;
}

LWI_INLINE vf floor_age(const border *at)
{
    const float usual = 0.55f * LWI_OLDEST_FLOOR;
    vf segments = within(at->along * (1 / RIDGE_SEGMENT) + 512.0f, 0, 1024);
    vi whole = vf_to_int(segments);
    vf shift = segment_shift(at, whole);
    shift += (segment_shift(at, whole + 1) - shift) * ease(0.75f, 1, segments - vf_from_int(whole));
    vf travelled = vf_abs(at->across + TRANSFORM_SHIFT * shift);
    vf age = SPREADING_TIME * travelled / (0.7f + 0.3f * vf_abs(at->closing));
    return usual + (within(age, 0, LWI_OLDEST_FLOOR) - usual) * ease(0, -0.3f, at->closing);
}

/* A continent ends at a trench, but thins out slowly towards any other border. Two continents
 * have a sea between them unless they have been driven together. */
LWI_INLINE vf crust_across(const border *at)
{
    float lower = (float)at->lower->buoyancy, upper = (float)at->upper->buoyancy;
    vf margin = 0.35f - 0.2f * ease(0, 0.7f, at->closing);
    vf crust = PLATE_CRUST * (lower + (upper - lower) * ease(-1, 1, at->across / margin));
    if (lower > 0 && at->lower->index != at->upper->index)
        crust -= SEAWAY * ease(1.2f, 0.5f, at->closing) * bell(at->across, 0.3f);
    return crust;
}

/* Adds a share of what the border does to each of the LWI_EFFECTS in `sum`. */
LWI_INLINE void add_border(const border *at, vf share, vf *sum)
{
    sum[LWI_CRUST] += share * crust_across(at);
    sum[LWI_FLOOR_AGE] += share * floor_age(at);
    converge(at, share, sum);
    diverge(at, share, sum);
}

#endif
