/* qhull's triangulation of a sphere's points, as a peer. */
#ifndef QHULL_H
#define QHULL_H

#include "bench.h"

#define QHULL_CELLS 1000000

/* The better of two CPU times that qconvex reports for the hull alone, without reading or printing.
 * Its triangles are checked against those of the sphere, which has QHULL_CELLS and radius 1. */
double qhull_seconds(const lw_surface *sphere);

#endif
