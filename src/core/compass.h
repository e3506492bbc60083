/* The level directions at a place, and turns. */
#ifndef LWI_COMPASS_H
#define LWI_COMPASS_H

#include "core/maths.h"
#include "core/vec3.h"

typedef struct lwi_compass {
    lwi_vec3 east, north, up;
} lwi_compass;

/* `up` is of length 1. Where it is +y, as on flat ground, north is -z. */
static inline lwi_compass lwi_compass_of(lwi_vec3 up)
{
    lwi_vec3 east = fabs(up.x) + fabs(up.z) > 1e-30 ? lwi_unit((lwi_vec3){up.z, 0, -up.x})
                                                    : (lwi_vec3){1, 0, 0};
    return (lwi_compass){east, lwi_cross(up, east), up};
}

/* The direction that is so many radians clockwise from north. */
static inline lwi_vec3 lwi_compass_way(const lwi_compass *compass, double heading)
{
    return lwi_add(lwi_scale(compass->north, lwi_cos(heading)),
                   lwi_scale(compass->east, lwi_sin(heading)));
}

static inline double lwi_compass_heading(const lwi_compass *compass, lwi_vec3 way)
{
    return lwi_atan2(lwi_dot(way, compass->east), lwi_dot(way, compass->north));
}

#endif
