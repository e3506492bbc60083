/* Three doubles. */
#ifndef LWI_VEC3_H
#define LWI_VEC3_H

#include "core/maths.h"

typedef struct lwi_vec3 {
    double x, y, z;
} lwi_vec3;

static inline lwi_vec3 lwi_add(lwi_vec3 a, lwi_vec3 b)
{
    return (lwi_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline lwi_vec3 lwi_sub(lwi_vec3 a, lwi_vec3 b)
{
    return (lwi_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline lwi_vec3 lwi_scale(lwi_vec3 a, double s)
{
    return (lwi_vec3){a.x * s, a.y * s, a.z * s};
}

static inline double lwi_dot(lwi_vec3 a, lwi_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lwi_vec3 lwi_cross(lwi_vec3 a, lwi_vec3 b)
{
    return (lwi_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double lwi_length(lwi_vec3 a)
{
    return sqrt(lwi_dot(a, a));
}

/* The zero vector stays as it is. */
static inline lwi_vec3 lwi_unit(lwi_vec3 a)
{
    double length = lwi_length(a);
    return length > 0 ? lwi_scale(a, 1 / length) : a;
}

#endif
