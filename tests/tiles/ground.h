/* Rough terrains, cut into tiles. */
#ifndef TILES_GROUND_H
#define TILES_GROUND_H

#include <world/voxel.h>

#include "core/vec3.h"
#include "test.h"

typedef struct ground {
    double radius;
    lw_terrain *terrain;
    lw_tiling *tiling;
    lw_tiling_info info;
    lw_mesh *mesh;
} ground;

/* Random hills of up to `relief` metres; with none, the ground is perfectly even. */
ground ground_make(double radius, double relief, double cell_size, double max_error, double growth);
void ground_free(ground *g);

lw_mesh_data ground_mesh(ground *g, const lw_tile_layout *layout, lw_tile tile, double *error);
lw_tile *ground_tiles(const lw_tile_layout *layout, size_t *count);

/* Covers a planet, or four of the largest tiles round the origin, and splits tiles down to level 0
 * at each place and no further, so that neighbours differ by any number of levels. */
lw_tile_layout *ground_layout(const ground *g, const lwi_vec3 *places, size_t count);

static inline lwi_vec3 ground_up(const ground *g, lwi_vec3 at)
{
    return g->radius > 0 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
}

static inline const lw_vertex *corner_vertex(const lw_mesh_data *mesh, size_t corner)
{
    return &mesh->vertices[((const uint32_t *)mesh->indices)[corner]];
}

static inline lwi_vec3 corner_position(const lw_mesh_data *mesh, size_t corner)
{
    const float *at = corner_vertex(mesh, corner)->position;
    return (lwi_vec3){mesh->origin[0] + at[0], mesh->origin[1] + at[1], mesh->origin[2] + at[2]};
}

#endif
