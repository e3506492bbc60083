/* The vectorised loops that build a sphere. */
#ifndef LWI_SURFACE_KERNELS_H
#define LWI_SURFACE_KERNELS_H

#include "core/dispatch.h"
#include "surface/surface.h"

/* Items that a kernel may read beyond an array's end: the widest vector. */
#define LWI_SURFACE_PAD 16

/* One round of repulsion. Point i feels the points at i + offsets[k]. */
typedef struct lwi_repulsion {
    const float *from[3];
    float *to[3];
    const int32_t *offsets;
    uint32_t offset_count;
    float range;     /* Points nearer than this push each other. */
    float stiffness; /* The share of the shortfall by which each gives way. */
} lwi_repulsion;

#define LWI_PATCH_POINTS 768

/* A piece of the sphere, projected onto a plane so that circles stay circles. The unit is the
 * mean spacing. */
typedef struct lwi_patch {
    uint32_t count;
    uint32_t cell[LWI_PATCH_POINTS];
    float x[LWI_PATCH_POINTS + LWI_SURFACE_PAD], y[LWI_PATCH_POINTS + LWI_SURFACE_PAD];
} lwi_patch;

/* A cell's Delaunay neighbours, counter-clockwise. A count of 0 means that they are not known. */
typedef struct lwi_star {
    uint32_t count;
    uint32_t cell[LWI_MAX_RING];
} lwi_star;

/* A patch must hold every point within this many spacings of the cells whose stars are sought.
 * Fewer than one cell in a hundred has a circumcircle that is wider. */
#define LWI_STAR_RANGE 1.8f

#define LWI_EDGE_BATCH 128

/* Delaunay edges on the unit sphere, each seen from one of its ends. */
typedef struct lwi_edges {
    /* In: squared chords of the edge, and of the other sides of the triangle on either hand. */
    double chord[LWI_EDGE_BATCH];
    double left_near[LWI_EDGE_BATCH], left_far[LWI_EDGE_BATCH];
    double right_near[LWI_EDGE_BATCH], right_far[LWI_EDGE_BATCH];
    /* Out: the area between that end and the Voronoi side across the edge. */
    double area[LWI_EDGE_BATCH];
} lwi_edges;

typedef struct lwi_surface_kernel_table {
    /* Moves the points from `begin` up to `end`, both multiples of LWI_SURFACE_PAD. */
    void (*repel)(const lwi_repulsion *round, size_t begin, size_t end);
    /* The stars of up to LWI_SURFACE_PAD points of a patch that lie close together, given by their
     * coordinates. It gives no star that rounding could have changed. */
    void (*stars)(const lwi_patch *patch, const float *x, const float *y, uint32_t count,
                  lwi_star *stars);
    /* Fills in each edge's area, and its reach and border on a sphere of that radius. */
    void (*measure)(lwi_edges *edges, uint32_t count, double radius, float *reach, float *border);
} lwi_surface_kernel_table;

LWI_DECLARE_KERNELS(lwi_surface_kernel_table, lwi_surface_kernels);

#endif
