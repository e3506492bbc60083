/* The vectorised loops that build a sphere. */
#ifndef LWI_SURFACE_KERNELS_H
#define LWI_SURFACE_KERNELS_H

#include "core/dispatch.h"
#include "surface/bins.h"
#include "surface/surface.h"

struct lwi_sphere;

/* Lanes in the widest vector. */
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

typedef struct lwi_points_table {
    /* Moves the points from `begin` up to `end`, both multiples of LWI_SURFACE_PAD. */
    void (*repel)(const lwi_repulsion *round, size_t begin, size_t end);
    /* Finds the bin of each point from `begin` up to `end`. */
    void (*place)(const lwi_bins *bins, const float *const from[3], size_t begin, size_t end,
                  uint32_t *places);
} lwi_points_table;

/* A stereographic projection that is true to scale at its centre and enlarges all else, so a
 * circle that is small on the plane is no larger on the sphere. */
typedef struct lwi_projection {
    lwi_vec3 centre, x_axis, y_axis;
} lwi_projection;

#define LWI_PATCH_POINTS 768

/* A piece of the sphere, projected onto a plane so that circles stay circles. The unit is the
 * mean spacing. */
typedef struct lwi_patch {
    uint32_t count;
    uint32_t cell[LWI_PATCH_POINTS];
    float x[LWI_PATCH_POINTS], y[LWI_PATCH_POINTS]; /* Far away up to a multiple of 32. */
} lwi_patch;

/* A cell's Delaunay neighbours, counter-clockwise. A count of 0 means that they are not known. */
typedef struct lwi_star {
    uint32_t count;
    uint32_t lowest;                 /* Where the lowest cell is among them. */
    uint32_t cell[2 * LWI_MAX_RING]; /* With room to repeat them. */
} lwi_star;

/* A patch must hold every point within this many spacings of the cells whose stars are sought.
 * Fewer than one cell in a hundred has a circumcircle that is wider. */
#define LWI_STAR_RANGE 1.85f

typedef struct lwi_delaunay_table {
    void (*project)(const lwi_projection *plane, const lwi_vec3 *points, size_t count, float *x,
                    float *y);
    /* The stars of a run of cells from `first` on, given their coordinates in the patch. The arrays
     * are padded to a multiple of LWI_SURFACE_PAD. It gives no star that rounding could change. */
    void (*stars)(const lwi_patch *patch, const float *x, const float *y, uint32_t first,
                  uint32_t count, lwi_star *stars);
} lwi_delaunay_table;

#define LWI_EDGE_BATCH 240 /* An index into a batch fits a byte. */

/* Delaunay edges on the unit sphere, each seen from one of its ends. */
typedef struct lwi_edges {
    /* In: squared chords of the edge, and of the other sides of the triangle on either hand. */
    double chord[LWI_EDGE_BATCH];
    double left_near[LWI_EDGE_BATCH], left_far[LWI_EDGE_BATCH];
    double right_near[LWI_EDGE_BATCH], right_far[LWI_EDGE_BATCH];
    /* Out: the area between that end and the Voronoi side across the edge. */
    double area[LWI_EDGE_BATCH];
} lwi_edges;

/* Fills in each edge's area, and its reach and border on a sphere of that radius. */
typedef void lwi_measure_fn(lwi_edges *edges, uint32_t count, double radius, float *reach,
                            float *border);

/* From this many cells on, `measure_fine` is good to 10^-9 of an area, and twice as fast. */
#define LWI_FINE_CELLS 100000

typedef struct lwi_voronoi_table {
    /* Fills in the chords for a run of cells whose edges fit one batch. */
    void (*list_edges)(const struct lwi_sphere *sphere, size_t begin, size_t end, lwi_edges *edges);
    lwi_measure_fn *measure_coarse, *measure_fine;
} lwi_voronoi_table;

LWI_DECLARE_KERNELS(lwi_points_table, lwi_points);
LWI_DECLARE_KERNELS(lwi_delaunay_table, lwi_delaunay);
LWI_DECLARE_KERNELS(lwi_voronoi_table, lwi_voronoi);

#endif
