/* The geometry of blocks. */
#include "structure/structure.h"

/* Metres within a surface at which a point is surely inside. */
#define SKIN 1e-3

uint32_t lwi_block_faces(const lwi_block_shape *block, lwi_face *faces)
{
    const lwi_pose *pose = &block->pose;
    for (uint32_t i = 0; i < 6; i++)
        faces[i] = (lwi_face){lwi_scale(pose->axes[i / 2], i % 2 ? -1 : 1), block->half[i / 2]};
    for (uint32_t i = 0; i < block->cut_count; i++)
        faces[6 + i] = (lwi_face){lwi_pose_way(pose, block->cuts[i].normal), block->cuts[i].offset};
    for (uint32_t i = 0; i < 6 + block->cut_count; i++)
        faces[i].offset += lwi_dot(faces[i].normal, pose->origin);
    return 6 + block->cut_count;
}

lw_box lwi_block_box(const lwi_block_shape *block, const lwi_pose *pose)
{
    lwi_vec3 centre = lwi_pose_point(pose, block->pose.origin), reach = {0};
    for (int axis = 0; axis < 3; axis++) {
        lwi_vec3 arm = lwi_scale(lwi_pose_way(pose, block->pose.axes[axis]), block->half[axis]);
        reach = lwi_add(reach, (lwi_vec3){fabs(arm.x), fabs(arm.y), fabs(arm.z)});
    }
    return (lw_box){{centre.x - reach.x, centre.y - reach.y, centre.z - reach.z},
                    {centre.x + reach.x, centre.y + reach.y, centre.z + reach.z}};
}

/* Where the upright line at x and z is in a block. */
static bool span_of(const lwi_block_shape *block, double x, double z, double span[2])
{
    const double *half = block->half;
    double east = x - block->pose.origin.x, south = z - block->pose.origin.z;
    if (east * east + south * south > half[0] * half[0] + half[1] * half[1] + half[2] * half[2])
        return false;
    lwi_face faces[LWI_BLOCK_FACES];
    span[0] = -INFINITY;
    span[1] = INFINITY;
    for (uint32_t i = lwi_block_faces(block, faces); i-- > 0;) {
        double rise = faces[i].normal.y;
        double room = faces[i].offset - faces[i].normal.x * x - faces[i].normal.z * z;
        if (rise > 1e-9)
            span[1] = LWI_MIN(span[1], room / rise);
        else if (rise < -1e-9)
            span[0] = LWI_MAX(span[0], room / rise);
        else if (room < 0)
            return false;
    }
    return span[0] < span[1];
}

static const lwi_block_shape *solid_at(const lw_structure *structure, double x, double y, double z)
{
    for (size_t i = structure->block_count; i-- > 0;) {
        const lwi_block_shape *block = &structure->blocks[i];
        double span[2];
        if (span_of(block, x, z, span) && y > span[0] && y < span[1])
            return block->material == LWI_HOLLOW ? NULL : block;
    }
    return NULL;
}

const lwi_block_shape *lwi_structure_top(const lw_structure *structure, double x, double z,
                                         double *top)
{
    const lwi_block_shape *highest = NULL;
    for (size_t i = 0; i < structure->block_count; i++) {
        double span[2];
        if (!span_of(&structure->blocks[i], x, z, span))
            continue;
        double y = span[structure->blocks[i].material != LWI_HOLLOW];
        const lwi_block_shape *below =
            !highest || y > *top ? solid_at(structure, x, y - SKIN, z) : NULL;
        if (below) {
            highest = below;
            *top = y;
        }
    }
    return highest;
}
