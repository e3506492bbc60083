#include "fields.h"

#define MOST_CHUNKS 4096

static int32_t sample_shape(void *user, const double *positions, size_t count, float *values)
{
    const shape *solid = user;
    for (size_t i = 0; i < count; i++, positions += 3)
        values[i] = (float)solid->density(solid->data,
                                          (lwi_vec3){positions[0], positions[1], positions[2]});
    return 0;
}

lw_voxel *field_of_shape(const shape *solid, double voxel_size, double max_slope)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.density = sample_shape;
    desc.user = (void *)solid;
    desc.voxel_size = voxel_size;
    desc.max_slope = max_slope;
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    return voxel;
}

double ball_density(const void *data, lwi_vec3 at)
{
    const ball *it = data;
    return lwi_length(lwi_sub(at, it->centre)) - it->radius;
}

static bool holds(const lw_chunk *chunk, double corner, const lwi_vec3 *focus)
{
    double side = LW_CHUNK_SIDE << chunk->level;
    return focus && floor((corner + focus->x) / side) == chunk->index[0] &&
           floor((corner + focus->y) / side) == chunk->index[1] &&
           floor((corner + focus->z) / side) == chunk->index[2];
}

lw_chunk_layout *random_layout(uint64_t seed, uint32_t level, int32_t middle, double odds,
                               const lwi_vec3 *focus)
{
    lw_chunk *chunks = test_alloc(MOST_CHUNKS, sizeof *chunks);
    size_t count = 0, draws = 0;
    for (int k = 0; k < 8; k++)
        chunks[count++] = (lw_chunk){
            {middle - (k & 1), middle - (k >> 1 & 1), middle - (k >> 2)}, (uint16_t)level, 0};
    for (size_t i = 0; i < count;) {
        lw_chunk parent = chunks[i];
        bool wanted = test_chance(seed, draws++) < odds ||
                      holds(&parent, (double)middle * (LW_CHUNK_SIDE << level), focus);
        if (!wanted || parent.level == 0) {
            i++;
            continue;
        }
        EXPECT(count + 7 <= MOST_CHUNKS);
        for (int k = 0; k < 8; k++) {
            lw_chunk *child = k ? &chunks[count++] : &chunks[i];
            child->level = parent.level - 1;
            for (int axis = 0; axis < 3; axis++)
                child->index[axis] = 2 * parent.index[axis] + (k >> axis & 1);
        }
    }
    lw_chunk_layout *layout;
    EXPECT_OK(lw_chunk_layout_create(NULL, chunks, count, &layout, &test_error));
    return layout;
}
