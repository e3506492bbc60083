/* The materials that the edits lay over the source's. */
#include "voxel/edits/walk.h"

/* Voxels of the level in hand over which one material fades into the next. */
#define BLUR 0.2

/* What the edits lay at a position: up to two materials, either of which may be the source's. */
typedef struct coats {
    uint16_t top, under;
    float share; /* Of the top. */
} coats;

typedef struct painting {
    uint32_t level;
    coats laid[LWI_PROBES];
} painting;

static void find_coats(const lwi_walk *job, const lwi_visit *visit)
{
    painting *all = job->data;
    const lwi_node *leaf = visit->leaf;
    const lwi_strip *strip = visit->strip;
    float distances[LWI_STRIP_POINTS],
        blur = (float)(BLUR * lwi_voxel_size(job->voxel, all->level));
    for (size_t i = 0; i < strip->count; i++) {
        uint16_t material =
            leaf->baked ? lwi_baked_material(job->voxel, leaf->baked, visit->cube.corner, strip, i)
                        : LW_SOURCE_MATERIAL;
        all->laid[visit->owners[i]] = (coats){material, material, 1};
    }
    for (size_t k = 0; k < leaf->count; k++) {
        const lwi_shape *shape = leaf->items[k].shape;
        if (!lwi_boxes_meet(&shape->box, &visit->box))
            continue;
        lwi_shape_kernels(job->voxel)->distances(shape, strip, distances);
        for (size_t i = 0; i < strip->count; i++) {
            float share = distances[i] < 2 * blur ? lwi_shape_cover(shape, distances[i], blur) : 0;
            if (share == 0)
                continue;
            coats *at = &all->laid[visit->owners[i]];
            uint16_t material = lwi_shape_material(shape, strip, i);
            *at = material == at->top
                      ? (coats){material, at->under, LWI_MAX(share, at->share)}
                      : (coats){material, at->share >= 0.5f ? at->top : at->under, share};
        }
    }
}

static lw_material_mix coat(lw_material_mix source, coats laid)
{
    uint8_t materials[6];
    float weights[6], shares[2] = {laid.share, 1 - laid.share};
    uint32_t count = 0;
    for (int layer = 0; layer < 2; layer++) {
        uint16_t material = layer ? laid.under : laid.top;
        for (int k = 0; k < (material == LW_SOURCE_MATERIAL ? 4 : 1); k++) {
            materials[count] =
                material == LW_SOURCE_MATERIAL ? source.material[k] : (uint8_t)material;
            weights[count] = 0;
            uint32_t same = 0;
            while (materials[same] != materials[count])
                same++;
            count += same == count;
            weights[same] +=
                shares[layer] * (float)(material == LW_SOURCE_MATERIAL ? source.weight[k] : 255);
        }
    }
    return lwi_heaviest_mix(materials, weights, count);
}

static lw_status paint(const lw_voxel *voxel, const double *positions, size_t count, painting *all,
                       lw_error *error)
{
    for (size_t i = 0; i < count; i++)
        all->laid[i] = (coats){LW_SOURCE_MATERIAL, LW_SOURCE_MATERIAL, 1};
    return lwi_walk_edits(&(lwi_walk){voxel, positions, find_coats, all, error}, count);
}

static bool is_bare(coats laid)
{
    return laid.top == LW_SOURCE_MATERIAL && (laid.under == LW_SOURCE_MATERIAL || laid.share == 1);
}

static bool shows_source(coats laid)
{
    return laid.top == LW_SOURCE_MATERIAL || (laid.under == LW_SOURCE_MATERIAL && laid.share < 1);
}

static lw_status mix_batch(const lw_voxel *voxel, const double *positions, const float *normals,
                           size_t count, painting *all, lw_material_mix *out, lw_error *error)
{
    LWI_TRY(paint(voxel, positions, count, all, error));
    for (size_t next = 0; next < count;) {
        double places[3 * LWI_GATHERED];
        float ways[3 * LWI_GATHERED];
        lw_material_mix mixes[LWI_GATHERED];
        size_t first = next, asked = 0;
        for (; next < count && asked < LWI_GATHERED; next++) {
            memcpy(places + 3 * asked, positions + 3 * next, 3 * sizeof *places);
            memcpy(ways + 3 * asked, normals ? normals + 3 * next : (float[3]){0},
                   3 * sizeof *ways);
            asked += shows_source(all->laid[next]);
        }
        LWI_TRY(lwi_source_mixes(voxel, places, normals ? ways : NULL, asked, all->level, mixes,
                                 error));
        for (size_t i = first, k = 0; i < next; i++) {
            out[i] =
                k < asked && shows_source(all->laid[i]) ? mixes[k++] : (lw_material_mix){{0}, {0}};
            if (!is_bare(all->laid[i]))
                out[i] = coat(out[i], all->laid[i]);
        }
    }
    return LW_OK;
}

lw_status lwi_voxel_mixes(const lw_voxel *voxel, const double *positions, const float *normals,
                          size_t count, uint32_t level, lw_material_mix *out, lw_error *error)
{
    if (!voxel->edits)
        return lwi_source_mixes(voxel, positions, normals, count, level, out, error);
    painting all;
    all.level = level;
    for (size_t first = 0; first < count; first += LWI_PROBES)
        LWI_TRY(mix_batch(voxel, positions + 3 * first, normals ? normals + 3 * first : NULL,
                          LWI_MIN(count - first, LWI_PROBES), &all, out + first, error));
    return LW_OK;
}

lw_status lwi_edit_materials(const lw_voxel *voxel, const double *positions, size_t count,
                             uint16_t *materials, lw_error *error)
{
    painting all;
    all.level = 1;
    for (size_t first = 0; first < count; first += LWI_PROBES) {
        size_t length = LWI_MIN(count - first, LWI_PROBES);
        LWI_TRY(paint(voxel, positions + 3 * first, length, &all, error));
        for (size_t i = 0; i < length; i++)
            materials[first + i] = all.laid[i].share >= 0.5f ? all.laid[i].top : all.laid[i].under;
    }
    return LW_OK;
}
