/* The surface at altitude 0, on which features lie: a sphere, or the plane y = 0. */
#ifndef LWI_DATUM_H
#define LWI_DATUM_H

#include "core/maths.h"
#include "core/vec3.h"

#include <stdbool.h>

/* Metres from the origin within which every feature lies. */
#define LWI_FARTHEST 1e13

typedef struct lwi_datum {
    double radius;             /* 0 if it is flat. */
    double period_x, period_z; /* Of a map that wraps; otherwise 0. */
} lwi_datum;

static inline lwi_vec3 lwi_vec3_at(const double *xyz)
{
    return (lwi_vec3){xyz[0], xyz[1], xyz[2]};
}

/* False for NaN too. */
static inline bool lwi_is_near(lwi_vec3 at)
{
    return fabs(at.x) <= LWI_FARTHEST && fabs(at.y) <= LWI_FARTHEST && fabs(at.z) <= LWI_FARTHEST;
}

static inline lwi_vec3 lwi_datum_up(const lwi_datum *datum, lwi_vec3 at)
{
    return datum->radius > 0 && lwi_dot(at, at) > 1e-60 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
}

/* The point of the datum straight above or below a position. */
static inline lwi_vec3 lwi_datum_foot(const lwi_datum *datum, lwi_vec3 at)
{
    return datum->radius > 0 ? lwi_scale(lwi_datum_up(datum, at), datum->radius)
                             : (lwi_vec3){at.x, 0, at.z};
}

static inline double lwi_datum_altitude(const lwi_datum *datum, lwi_vec3 at)
{
    return datum->radius > 0 ? lwi_length(at) - datum->radius : at.y;
}

/* The position at an altitude above a point of the datum. */
static inline lwi_vec3 lwi_datum_lift(const lwi_datum *datum, lwi_vec3 foot, double altitude)
{
    return datum->radius > 0 ? lwi_scale(foot, 1 + altitude / datum->radius)
                             : (lwi_vec3){foot.x, altitude, foot.z};
}

/* The shortest vector between two points, across a seam if that is nearer. */
static inline lwi_vec3 lwi_datum_offset(const lwi_datum *datum, lwi_vec3 from, lwi_vec3 to)
{
    lwi_vec3 offset = lwi_sub(to, from);
    if (datum->period_x > 0)
        offset.x -= datum->period_x * floor(offset.x / datum->period_x + 0.5);
    if (datum->period_z > 0)
        offset.z -= datum->period_z * floor(offset.z / datum->period_z + 0.5);
    return offset;
}

/* At most how far the datum falls below its tangent plane, so many metres along that plane. */
static inline double lwi_datum_sag(const lwi_datum *datum, double distance)
{
    return datum->radius > 0 ? distance * distance / datum->radius : 0;
}

/* 1 while samples are no further apart than a feature's size, and 0 from 2.5 times that. */
#define LWI_FADED 2.5

static inline float lwi_fade(double size, double resolution)
{
    return resolution <= size ? 1 : (float)lwi_smoothstep(LWI_FADED * size, size, resolution);
}

#endif
