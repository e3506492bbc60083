/* Giving vertices their materials. One that a finer chunk shares is seen at that chunk's level. */
#include "voxel/mesher.h"

#define BATCH 512

static lw_status paint(lwi_mesher *mesher, size_t count, uint32_t depth)
{
    lwi_probes *probes = &mesher->probes;
    lw_vertex *vertices = mesher->draft->vertices;
    float normals[3 * BATCH];
    lw_material_mix mixes[BATCH];
    for (size_t i = 0; i < count; i++) {
        const lw_vertex *vertex = &vertices[probes->owners[i]];
        for (size_t axis = 0; axis < 3; axis++) {
            probes->positions[3 * i + axis] = mesher->origin[axis] + vertex->position[axis];
            normals[3 * i + axis] = vertex->normal[axis];
        }
    }
    LWI_TRY(lwi_voxel_mixes(mesher->voxel, probes->positions, normals, count,
                            mesher->chunk.level - depth, mixes, mesher->error));
    for (size_t i = 0; i < count; i++) {
        memcpy(vertices[probes->owners[i]].material, mixes[i].material, sizeof mixes[i].material);
        memcpy(vertices[probes->owners[i]].weight, mixes[i].weight, sizeof mixes[i].weight);
    }
    return LW_OK;
}

lw_status lwi_paint_vertices(lwi_mesher *mesher)
{
    uint32_t total = mesher->draft->vertex_count;
    uint32_t left = lwi_voxel_has_materials(mesher->voxel) ? total : 0;
    for (uint32_t depth = 0; left; depth++) {
        for (uint32_t vertex = 0; vertex < total;) {
            uint32_t count = 0;
            for (; vertex < total && count < BATCH; vertex++) {
                mesher->probes.owners[count] = vertex;
                count += mesher->depths.at[vertex] == depth;
            }
            if (count)
                LWI_TRY(paint(mesher, count, depth));
            left -= count;
        }
    }
    return LW_OK;
}
