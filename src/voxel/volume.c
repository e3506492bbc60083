/* The host's array of samples as a field. A coarser level takes every second sample. */
#include "voxel/field.h"

/* How much of the weight a solid corner keeps however far it is, so that there is always some. */
#define LEAST_WEIGHT 1e-4f

const float *lwi_volume_window(const lw_voxel_desc *desc, const lwi_lattice *lattice)
{
    bool inside = lattice->level == 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t first = lattice->first[axis] - desc->sample_origin[axis];
        inside = inside && first >= 0 && first + lattice->count[axis] <= desc->sample_count[axis];
    }
    return inside ? desc->samples + lwi_volume_place(desc, lattice->first) : NULL;
}

void lwi_volume_copy(const lw_voxel_desc *desc, const lwi_lattice *lattice, float *out)
{
    size_t places[3][LWI_CORNERS] = {{0}}, stride = 1;
    int64_t step = (int64_t)1 << lattice->level;
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < lattice->count[axis]; i++)
            places[axis][i] =
                stride * lwi_volume_index(desc, axis, (lattice->first[axis] + i) * step);
        stride *= desc->sample_count[axis];
    }
    for (uint32_t z = 0; z < lattice->count[2]; z++) {
        for (uint32_t y = 0; y < lattice->count[1]; y++) {
            const float *row = desc->samples + places[2][z] + places[1][y];
            for (uint32_t x = 0; x < lattice->count[0]; x++)
                *out++ = row[places[0][x]];
        }
    }
}

uint16_t lwi_volume_content(const lw_voxel_desc *desc, const lw_chunk *chunk)
{
    size_t least[3], most[3];
    int64_t side = (int64_t)LW_CHUNK_SIDE << chunk->level;
    for (int axis = 0; axis < 3; axis++) {
        least[axis] = lwi_volume_index(desc, axis, chunk->index[axis] * side);
        most[axis] = lwi_volume_index(desc, axis, chunk->index[axis] * side + side);
    }
    int solid = 0, air = 0;
    for (size_t z = least[2]; z <= most[2] && !(solid && air); z++) {
        for (size_t y = least[1]; y <= most[1] && !(solid && air); y++) {
            const float *row =
                desc->samples + (z * desc->sample_count[1] + y) * desc->sample_count[0];
            for (size_t x = least[0]; x <= most[0]; x++) {
                solid |= lwi_is_solid(row[x]);
                air |= !lwi_is_solid(row[x]);
            }
        }
    }
    return !solid ? LW_CHUNK_EMPTY : !air ? LW_CHUNK_SOLID : LW_CHUNK_SURFACE;
}

/* The places in the array of the corners of a position's cell, and each one's nearness. */
static void find_corners(const lw_voxel *voxel, const double position[3], uint32_t level,
                         float least, size_t places[8], float weights[8])
{
    int64_t cell[3], step = (int64_t)1 << level;
    float share[3][2];
    for (int axis = 0; axis < 3; axis++) {
        double at = lwi_clamp(position[axis] / lwi_voxel_size(voxel, level), -0x1p34, 0x1p34);
        cell[axis] = (int64_t)floor(at);
        float beyond = at - floor(at) > 1e-9 ? (float)(at - floor(at)) : 0;
        share[axis][1] = beyond + least;
        share[axis][0] = 1 - beyond + least;
    }
    for (int k = 0; k < 8; k++) {
        int64_t corner[3];
        weights[k] = 1;
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = (cell[axis] + (k >> axis & 1)) * step;
            weights[k] *= share[axis][k >> axis & 1];
        }
        places[k] = lwi_volume_place(&voxel->desc, corner);
    }
}

float lwi_volume_density(const lw_voxel *voxel, const double position[3], uint32_t level)
{
    size_t places[8];
    float nearness[8];
    find_corners(voxel, position, level, 0, places, nearness);
    double sum = 0;
    for (int k = 0; k < 8; k++)
        sum += (double)nearness[k] * lwi_sound_density(voxel->desc.samples[places[k]]);
    return lwi_tidy(sum);
}

/* The materials of the solid corners of the cell, each by its nearness. */
lw_material_mix lwi_volume_mix(const lw_voxel *voxel, const double position[3], uint32_t level)
{
    size_t places[8];
    uint8_t materials[8];
    float nearness[8], weights[8] = {0};
    find_corners(voxel, position, level, LEAST_WEIGHT, places, nearness);
    uint32_t count = 0;
    for (int k = 0; k < 8; k++) {
        size_t place = places[k];
        materials[count] = voxel->desc.sample_materials[place];
        uint32_t same = 0;
        while (materials[same] != materials[count])
            same++;
        count += same == count;
        weights[same] += lwi_is_solid(voxel->desc.samples[place]) ? nearness[k] : 0;
    }
    return lwi_heaviest_mix(materials, weights, count);
}
