/* Triangles from many meshes, in world positions, and what can be said of them as one surface. */
#ifndef SOUP_H
#define SOUP_H

#include "core/vec3.h"
#include "test.h"

#include <world/voxel.h>

typedef struct soup {
    lwi_vec3 *corners; /* Three for each triangle. */
    lw_vertex *vertices;
    size_t count, capacity; /* Of corners. */
} soup;

/* Fails the test for a repeated index, a NaN, no area, a normal not of length 1, weights that do
 * not sum to 255, or a position that the origin cannot be added to exactly. */
void soup_add(soup *all, const lw_mesh *mesh);

/* The whole of a layout. `desc` may be NULL. */
soup soup_of_layout(const lw_voxel *voxel, const lw_chunk_layout *layout, const lw_mesh_desc *desc,
                    double max_error);

/* Once equal positions are welded: the edges that do not have exactly two triangles, in opposite
 * directions. */
size_t soup_bad_edges(const soup *all);

/* Positive if the triangles face outward. */
double soup_volume(const soup *all);

void soup_free(soup *all);

#endif
