/* Affine arithmetic (Comba and Stolfi 1993) over a box, with a plain interval kept beside it.
 *
 * Knowing how a value leans lets a hillside cancel against altitude, which intervals cannot do.
 * Rounding is left to a margin at the end. */
#ifndef LWI_AFFINE_H
#define LWI_AFFINE_H

#include "core/maths.h"

/* At a point t of the box, with each coordinate from -1 to 1, the value is within `error` of
 * middle + lean . t, and also from `low` to `high`. */
typedef struct lwi_affine {
    double middle, lean[3], error, low, high;
} lwi_affine;

static inline lwi_affine lwi_affine_range(double low, double high)
{
    return (lwi_affine){(low + high) / 2, {0, 0, 0}, (high - low) / 2, low, high};
}

static inline double lwi_affine_radius(const lwi_affine *a)
{
    return fabs(a->lean[0]) + fabs(a->lean[1]) + fabs(a->lean[2]) + a->error;
}

/* Takes in that the value is from `low` to `high`, and gives up a lean that says less than that. */
static inline lwi_affine lwi_affine_within(lwi_affine a, double low, double high)
{
    double radius = lwi_affine_radius(&a);
    a.low = lwi_clamp(a.middle - radius, low, high);
    a.high = lwi_clamp(a.middle + radius, low, high);
    return 2 * a.error >= a.high - a.low ? lwi_affine_range(a.low, a.high) : a;
}

/* a * scale + offset. */
static inline lwi_affine lwi_affine_map(lwi_affine a, double scale, double offset)
{
    double one = a.low * scale + offset, other = a.high * scale + offset;
    return (lwi_affine){a.middle * scale + offset,
                        {a.lean[0] * scale, a.lean[1] * scale, a.lean[2] * scale},
                        a.error * fabs(scale),
                        LWI_MIN(one, other),
                        LWI_MAX(one, other)};
}

static inline lwi_affine lwi_affine_add(lwi_affine a, lwi_affine b)
{
    lwi_affine sum = {.middle = a.middle + b.middle,
                      .lean = {a.lean[0] + b.lean[0], a.lean[1] + b.lean[1], a.lean[2] + b.lean[2]},
                      .error = a.error + b.error};
    return lwi_affine_within(sum, a.low + b.low, a.high + b.high);
}

static inline lwi_affine lwi_affine_subtract(lwi_affine a, lwi_affine b)
{
    return lwi_affine_add(a, lwi_affine_map(b, -1, 0));
}

lwi_affine lwi_affine_multiply(lwi_affine a, lwi_affine b);
lwi_affine lwi_affine_square(lwi_affine a);
/* The range must not hold 0. */
lwi_affine lwi_affine_reciprocal(lwi_affine a);
lwi_affine lwi_affine_abs(lwi_affine a);
lwi_affine lwi_affine_max(lwi_affine a, lwi_affine b);
lwi_affine lwi_affine_min(lwi_affine a, lwi_affine b);
lwi_affine lwi_affine_clamp(lwi_affine a, double least, double most);
/* For a share `t` within 0 and 1. */
lwi_affine lwi_affine_mix(lwi_affine a, lwi_affine b, lwi_affine t);
/* These are the operations of a formula that have those names. */
lwi_affine lwi_affine_sqrt(lwi_affine a);
lwi_affine lwi_affine_step(lwi_affine a);
lwi_affine lwi_affine_terrace(lwi_affine a, double steepness);
lwi_affine lwi_affine_wave(lwi_affine a);

/* A staircase through the whole numbers, whose risers lie halfway between them. */
static inline double lwi_terrace(double x, double steepness)
{
    double below = floor(x);
    return below + lwi_smoothstep(0, 1, (x - below - 0.5) * steepness + 0.5);
}

#endif
