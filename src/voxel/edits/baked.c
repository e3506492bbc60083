/* Reading a baked tile. */
#include "voxel/edits/baked.h"

#include "core/checksum.h"
#include "core/memory.h"

size_t lwi_baked_sample_count(const lwi_baked_form *form)
{
    size_t count = 0;
    for (int i = 0; i < 2 * LWI_TILE_VOXELS; i++) {
        uint32_t cuts = form->cuts[i % 2][i / 2];
        if ((cuts == 0 && i % 2 == 0) || cuts > LWI_FINEST_CUTS || (cuts & (cuts - 1)))
            return 0;
        count += cuts ? lwi_samples_for(cuts) : 0;
    }
    for (int i = 0; i < LWI_PAINT_CELLS; i++) {
        if (form->materials[i] > LW_SOURCE_MATERIAL)
            return 0;
    }
    return count;
}

lwi_baked *lwi_baked_create(lw_context *context, const lwi_baked_form *form, const void *samples)
{
    size_t size = lwi_baked_sample_count(form) * sizeof(int16_t);
    lwi_baked *baked = lwi_alloc(context, 1, sizeof *baked + size);
    if (!baked)
        return NULL;
    *baked = (lwi_baked){{1}, .form = *form};
    memcpy(baked->samples, samples, size);
    for (int i = 0; i < 2 * LWI_TILE_VOXELS; i++) {
        uint32_t cuts = form->cuts[i % 2][i / 2];
        baked->first[i % 2][i / 2] = cuts ? baked->sample_count : baked->first[0][i / 2];
        baked->sample_count += cuts ? (uint32_t)lwi_samples_for(cuts) : 0;
    }
    lwi_checksum sum = {0};
    lwi_checksum_add(&sum, form, sizeof *form);
    lwi_checksum_add(&sum, samples, size);
    baked->hash = lwi_checksum_value(&sum);
    return baked;
}

void lwi_baked_release(lwi_baked *baked)
{
    if (baked && lwi_atomic_add(&baked->users, -1) == 0)
        lwi_free(baked);
}

static float between(float a, float b, float share)
{
    return a + (b - a) * share;
}

/* The eight samples round a place in a voxel, x fastest, and the place among them. */
typedef struct octet {
    float value[8], rest[3];
} octet;

static inline octet octet_at(const lwi_baked *baked, int bound, int which, const float share[3])
{
    uint32_t cuts = lwi_baked_cuts(&baked->form, bound, which);
    size_t row = cuts + 1, place = 0;
    octet out;
    for (int axis = 2; axis >= 0; axis--) {
        float at = share[axis] * (float)cuts;
        uint32_t cell = LWI_MIN((uint32_t)(int32_t)at, cuts - 1);
        out.rest[axis] = at - (float)cell;
        place = place * row + cell;
    }
    const int16_t *samples = baked->samples + baked->first[bound][which] + place;
    for (size_t k = 0; k < 8; k++)
        out.value[k] = samples[(k & 1) + ((k >> 1 & 1) + (k >> 2) * row) * row];
    return out;
}

static inline float interpolate(const octet *at)
{
    float along[4];
    for (size_t k = 0; k < 4; k++)
        along[k] = between(at->value[k], at->value[k + 4], at->rest[2]);
    return between(between(along[0], along[2], at->rest[1]),
                   between(along[1], along[3], at->rest[1]), at->rest[0]);
}

/* Voxels from the tile's corner, rounded so that no product of shares is denormal. */
static float place_in_tile(double per_metre, const int64_t corner[3], const lwi_strip *strip,
                           int axis, size_t index)
{
    double place = strip->at[axis][index] * per_metre - (double)corner[axis];
    return ((float)lwi_clamp(place, 0, LWI_TILE_SIDE) + 4) - 4;
}

/* Gives the voxel, and the shares of its sides. */
static inline int locate(double per_metre, const int64_t corner[3], const lwi_strip *strip,
                         size_t index, float share[3])
{
    int which = 0;
    for (int axis = 2; axis >= 0; axis--) {
        float place = place_in_tile(per_metre, corner, strip, axis, index);
        int cell = LWI_MIN((int)place, LWI_TILE_SIDE - 1);
        share[axis] = place - (float)cell;
        which = which * LWI_TILE_SIDE + cell;
    }
    return which;
}

static float in_metres(float sample, float metres)
{
    return sample * metres + 0.0f;
}

void lwi_baked_densities(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                         const lwi_strip *strip, float *lower, float *upper)
{
    float metres = (float)(voxel->desc.voxel_size / LWI_BAKED_UNIT);
    double per_metre = 1 / voxel->desc.voxel_size;
    for (size_t i = 0; i < strip->count; i++) {
        float share[3];
        int which = locate(per_metre, corner, strip, i, share);
        octet at = octet_at(baked, 0, which, share);
        float floor = interpolate(&at), ceiling = floor;
        if (baked->form.cuts[1][which]) {
            at = octet_at(baked, 1, which, share);
            ceiling = interpolate(&at);
        }
        floor = floor > -LWI_UNBOUND ? in_metres(floor, metres) : -LWI_DENSEST;
        ceiling = ceiling < LWI_UNBOUND ? in_metres(ceiling, metres) : LWI_DENSEST;
        lower[i] = LWI_MIN(LWI_MAX(lower[i], floor), ceiling);
        upper[i] = LWI_MIN(LWI_MAX(upper[i], floor), ceiling);
    }
}

void lwi_baked_gradient(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                        const lwi_strip *strip, size_t index, float density, double length,
                        float gradient[3])
{
    float share[3], metres = (float)(voxel->desc.voxel_size / LWI_BAKED_UNIT);
    int which = locate(1 / voxel->desc.voxel_size, corner, strip, index, share);
    for (int bound = 0; bound < 2; bound++) {
        octet at = octet_at(baked, bound, which, share);
        if (in_metres(interpolate(&at), metres) != density)
            continue;
        float scale = (float)(length * lwi_baked_cuts(&baked->form, bound, which) / LWI_BAKED_UNIT);
        for (int axis = 0; axis < 3; axis++) {
            int step = 1 << axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
            float rise[4];
            for (int k = 0; k < 4; k++) {
                int low = (k & 1) << u | (k >> 1) << v;
                rise[k] = at.value[low + step] - at.value[low];
            }
            gradient[axis] = scale * between(between(rise[0], rise[1], at.rest[u]),
                                             between(rise[2], rise[3], at.rest[u]), at.rest[v]);
        }
        return;
    }
}

uint16_t lwi_baked_material(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                            const lwi_strip *strip, size_t index)
{
    int which = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int cell = (int)(2 * place_in_tile(1 / voxel->desc.voxel_size, corner, strip, axis, index));
        which = which * LWI_PAINT_SIDE + LWI_MIN(cell, LWI_PAINT_SIDE - 1);
    }
    return baked->form.materials[which];
}
