/* A structure is convex blocks that are added and removed in order, in a frame of its own: +y is
 * up, its front faces +z, and its lowest floor is at y = 0. */
#ifndef LWI_STRUCTURE_H
#define LWI_STRUCTURE_H

#include "core/compass.h"
#include "core/error.h"

#include <stdbool.h>
#include <world/structure.h>

#define LWI_BLOCK_CUTS 4
#define LWI_BLOCK_FACES (6 + LWI_BLOCK_CUTS)
#define LWI_MAX_BLOCKS 16384
#define LWI_MAX_STRUCTURE_AGE 1e6
#define LWI_HOLLOW LW_SOURCE_MATERIAL /* As a block's material: it is removed. */

/* It keeps the points p at which dot(normal, p) is `offset` or less. */
typedef struct lwi_face {
    lwi_vec3 normal;
    double offset;
} lwi_face;

typedef struct lwi_pose {
    lwi_vec3 origin, axes[3];
} lwi_pose;

/* A box, less what its cuts take off. Blocks overlap rather than abut, since a field has a crack of
 * no width where two solids only touch. */
typedef struct lwi_block_shape {
    lwi_pose pose;
    double half[3];
    lwi_face cuts[LWI_BLOCK_CUTS]; /* In its own axes. */
    uint32_t cut_count, material;
} lwi_block_shape;

struct lw_structure {
    lw_context *context;
    lwi_pose pose;
    double decay, voxel_size;
    uint32_t kind, roofless;
    lwi_block_shape *blocks;
    lw_structure_spot *spots;
    size_t block_count, block_capacity, spot_count, spot_capacity;
    lw_edit_desc *edits; /* One for each block, followed by their formulas. */
};

static inline lwi_vec3 lwi_pose_way(const lwi_pose *pose, lwi_vec3 way)
{
    return lwi_add(lwi_add(lwi_scale(pose->axes[0], way.x), lwi_scale(pose->axes[1], way.y)),
                   lwi_scale(pose->axes[2], way.z));
}

static inline lwi_vec3 lwi_pose_point(const lwi_pose *pose, lwi_vec3 point)
{
    return lwi_add(pose->origin, lwi_pose_way(pose, point));
}

/* All of a block's faces, in the structure's frame. Gives their number. */
uint32_t lwi_block_faces(const lwi_block_shape *block, lwi_face *faces);

/* A box round a block, in the frame that `pose` leads to. */
lw_box lwi_block_box(const lwi_block_shape *block, const lwi_pose *pose);

/* The block whose top is the uppermost solid at x and z, or NULL; and that top. */
const lwi_block_shape *lwi_structure_top(const lw_structure *structure, double x, double z,
                                         double *top);

/* Makes `edits` from the blocks. */
lw_status lwi_structure_write_edits(lw_structure *structure, lw_error *error);

#endif
