/* Small arithmetic that many files share. */
#ifndef WORLDGEN_SCALAR_H
#define WORLDGEN_SCALAR_H

#define PI 3.14159265358979323846

static inline double radians(double angle)
{
    return angle * (PI / 180);
}

static inline double degrees(double angle)
{
    return angle * (180 / PI);
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

/** NaN gives `low`. */
static inline float clamp(float value, float low, float high)
{
    float raised = larger(value, low);
    return raised < high ? raised : high;
}

static inline float lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

/** Eases from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float ease(float from, float to, float value)
{
    float t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

#endif
