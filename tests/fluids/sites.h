/* Places to pour fluid, on flat ground and at 45 degrees north and east on two planets. */
#ifndef FLUIDS_SITES_H
#define FLUIDS_SITES_H

#include "core/maths.h"
#include "soup.h"

#include <world/world.h>

#define SITES 3
#define SECOND INT64_C(1000000)
#define GROUND 0.3 /* Its altitude at a site's middle. */

typedef struct site {
    double radius; /* 0 for flat ground. */
    double slope;  /* The ground's rise toward the east. */
    lwi_vec3 east, up, north;
    lwi_vec3 middle; /* On flat ground. */
    int calls_left;  /* If above 0, counts down to a failure of the ground's callback. */
    lw_voxel_desc desc;
    lw_voxel *voxel;
} site;

/* It lasts until the test ends, but its field is the caller's to destroy. */
site *make_site(int which, double slope);

/* A position, which lasts until the test ends. */
const double *at(const site *s, double east, double altitude, double north);
double altitude_of(const site *s, lwi_vec3 position);

/* Adds or removes a ball; an upright cylinder; and a tunnel. */
void put_ball(const site *s, uint32_t action, const double *centre, double radius);
void put_cylinder(const site *s, uint32_t action, const double *centre, double radius,
                  double height);
void dig_tunnel(const site *s, const double *from, const double *to, double radius);

void pour(const site *s, uint32_t kind, const double *position, double cubic_metres);

/* Fails unless the books balance. */
lw_fluid_info info_of(const lw_voxel *voxel);

/* Advances until all is at rest, which must be within so many seconds. */
void settle(lw_voxel *voxel, int seconds);

/* What the cells within so many metres of a position hold, along each axis. */
uint64_t amount_near(const lw_voxel *voxel, const double *position, int reach);

/* The fluid's meshes in the chunks that come so near. */
soup fluid_near(const lw_voxel *voxel, const double *position, double reach, uint16_t level);

/* The range of altitudes of the meshes' corners that are in the air. */
void visible_levels(const site *s, const soup *all, double *low, double *high);

#endif
