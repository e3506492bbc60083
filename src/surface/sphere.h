/* The steps that build a sphere: points, their Delaunay stars, then Voronoi measures. */
#ifndef LWI_SURFACE_SPHERE_H
#define LWI_SURFACE_SPHERE_H

#include "surface/bins.h"
#include "surface/kernels.h"

/* A sphere of radius 1 while it is being built. */
typedef struct lwi_sphere {
    lw_context *context;
    const lwi_points_table *points;
    const lwi_delaunay_table *delaunay;
    const lwi_voronoi_table *voronoi;
    uint32_t count;
    double spacing;
    lwi_bins *bins;
    lwi_vec3 *directions;
    uint32_t *first;
    int32_t *step;
    /* Each step's temporary arrays. The last step fills it with reaches and borders, so no memory
     * is touched that the surface does not keep. */
    void *workspace;
} lwi_sphere;

/* Rounds to a multiple of 2^-51, as lwi_orient() needs. */
static inline lwi_vec3 lwi_snap(lwi_vec3 direction)
{
    return (lwi_vec3){direction.x + 3 - 3, direction.y + 3 - 3, direction.z + 3 - 3};
}

/* The snapped direction of a point whose length is within 10^-6 of 1. */
static inline lwi_vec3 lwi_refine(float x, float y, float z)
{
    lwi_vec3 point = {x, y, z};
    double excess = lwi_dot(point, point) - 1;
    return lwi_snap(lwi_scale(point, 1 - excess * (0.5 - 0.375 * excess)));
}

/* The exact sign of ((b - a) x (c - a)) . (d - a), for snapped unit vectors. It is positive when d
 * lies inside the circle through a, b and c, which run counter-clockwise. */
int lwi_orient(lwi_vec3 a, lwi_vec3 b, lwi_vec3 c, lwi_vec3 d);

/* Fills in the directions, in the order of their bins, and the bins' starts. */
void lwi_sphere_scatter(lwi_sphere *sphere, uint64_t seed, double jitter);
size_t lwi_sphere_scatter_bytes(uint32_t count);

/* Fills in `first` and `step`. False if the points are too uneven: two all but coincide, a gap is
 * wider than four spacings, a ring is too long, or four points of an empty circle tie exactly. */
bool lwi_sphere_triangulate(lwi_sphere *sphere);
size_t lwi_sphere_triangulate_bytes(uint32_t count, const lwi_bins *bins);

#endif
