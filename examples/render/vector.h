/* Three doubles: a position, a direction, or a colour in linear light. */
#ifndef RENDER_VECTOR_H
#define RENDER_VECTOR_H

#include <math.h>

#define HALF_TURN 3.14159265358979323846
#define DEGREE (HALF_TURN / 180)

typedef struct vec {
    double x, y, z;
} vec;

static inline vec vec_of(const float *v)
{
    return (vec){v[0], v[1], v[2]};
}

static inline vec vec_add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec vec_sub(vec a, vec b)
{
    return (vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec vec_mul(vec a, vec b)
{
    return (vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vec vec_scale(vec a, double s)
{
    return (vec){a.x * s, a.y * s, a.z * s};
}

/** a + b s. */
static inline vec vec_step(vec a, vec b, double s)
{
    return vec_add(a, vec_scale(b, s));
}

static inline vec vec_mix(vec a, vec b, double share)
{
    return vec_step(a, vec_sub(b, a), share);
}

static inline double vec_dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec vec_cross(vec a, vec b)
{
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(vec a)
{
    return sqrt(vec_dot(a, a));
}

/** The zero vector stays as it is. */
static inline vec vec_unit(vec a)
{
    double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

/** What each channel keeps of its light on passing `amount` of something that absorbs it. */
static inline vec vec_fade(vec rate, double amount)
{
    return (vec){expf((float)(-rate.x * amount)), expf((float)(-rate.y * amount)),
                 expf((float)(-rate.z * amount))};
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/** NaN gives `least`. */
static inline double within(double value, double least, double most)
{
    return lesser(greater(value, least), most);
}

/** Rises smoothly from 0 at `from` to 1 at `to`. */
static inline double smooth_step(double from, double to, double value)
{
    double t = within((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

#endif
