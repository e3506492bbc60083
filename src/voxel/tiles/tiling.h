/* The lattice that tiles lie on. Its unit is a cell of level 0. */
#ifndef LWI_TILING_H
#define LWI_TILING_H

#include "core/vec3.h"

#include <stdbool.h>
#include <world/voxel.h>

#define LWI_TILE_ROW (LW_TILE_SIDE + 1)
#define LWI_TILE_BATCH 64 /* Positions in a call to the terrain. */

struct lw_tiling {
    lw_context *context;
    const lw_terrain *terrain;
    lw_tiling_info info;
    double radius;
    double max_error[LW_TILE_LEVELS];
};

/* A point of the lattice in space: on the cube, from its centre, or in y = 0. Faces that meet give
 * it the same coordinates, so whatever is worked out from it has the same bits on both. */
typedef struct lwi_grid_node {
    int64_t at[3];
} lwi_grid_node;

/* The ground at a node. */
typedef struct lwi_ground {
    lwi_vec3 position;
    double altitude;
    /* What varies linearly over the lattice across a flat triangle: the altitude on flat ground,
     * and on a planet the cube's distance from the centre over the ground's. */
    double lift;
} lwi_ground;

lwi_grid_node lwi_face_node(uint32_t face_tiles, uint32_t face, int64_t u, int64_t v);

/* `u` and `v` count from the tile's first corner. */
lwi_grid_node lwi_tile_node(const lw_tiling *tiling, const lw_tile *tile, int32_t u, int32_t v);

/* The tile of level 0 at an index that may lie one step over a face's edge. False past a corner of
 * the cube, where there is none. */
bool lwi_tile_wrap(uint32_t face_tiles, lw_tile *tile);

/* The point at the sea's level that is straight above or below a node, or a position. */
lwi_vec3 lwi_node_foot(const lw_tiling *tiling, lwi_grid_node node);
lwi_vec3 lwi_position_foot(const lw_tiling *tiling, lwi_vec3 position);

/* Samples `count` nodes in a line. */
lw_status lwi_ground_line(const lw_tiling *tiling, lwi_grid_node first, lwi_grid_node second,
                          uint32_t count, lwi_ground *ground, lw_error *error);

/* Metres by which a triangle passes above or below the ground, given its lift there. */
static inline double lwi_ground_miss(double radius, const lwi_ground *ground, double lift)
{
    double gap = fabs(lift - ground->lift);
    return radius > 0 ? (radius + ground->altitude) * gap / lift : gap;
}

lw_status lwi_tile_check(const lw_tiling *tiling, const lw_tile *tile, lw_error *error);

#endif
