/* The host's array of samples as a field. A coarser level takes every second sample. */
#include "voxel/field.h"

#include "core/mesh.h"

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

/* The materials of the solid corners of the cell, each by its nearness. */
lw_material_mix lwi_volume_mix(const lw_voxel *voxel, const double position[3], uint32_t level)
{
    int64_t cell[3], step = (int64_t)1 << level;
    float share[3][2];
    for (int axis = 0; axis < 3; axis++) {
        double at = lwi_clamp(position[axis] / lwi_voxel_size(voxel, level), -0x1p34, 0x1p34);
        cell[axis] = (int64_t)floor(at);
        share[axis][1] = (float)(at - floor(at)) + LEAST_WEIGHT;
        share[axis][0] = (float)(1 - (at - floor(at))) + LEAST_WEIGHT;
    }
    uint8_t materials[8];
    float weights[8] = {0};
    uint32_t count = 0;
    for (int k = 0; k < 8; k++) {
        int64_t corner[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = (cell[axis] + (k >> axis & 1)) * step;
            weight *= share[axis][k >> axis & 1];
        }
        size_t place = lwi_volume_place(&voxel->desc, corner);
        materials[count] = voxel->desc.sample_materials[place];
        uint32_t same = 0;
        while (materials[same] != materials[count])
            same++;
        count += same == count;
        weights[same] += lwi_is_solid(voxel->desc.samples[place]) ? weight : 0;
    }
    lw_vertex vertex;
    lw_material_mix mix;
    lwi_vertex_mix(&vertex, materials, weights, count);
    memcpy(mix.material, vertex.material, sizeof mix.material);
    memcpy(mix.weight, vertex.weight, sizeof mix.weight);
    return mix;
}
