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
    float place = (float)(strip->at[axis][index] * per_metre - (double)corner[axis]);
    return (LWI_MIN(LWI_MAX(place, 0), LWI_TILE_SIDE) + 4) - 4;
}

/* Gives the voxel, and the shares of its sides. */
static inline int locate(const float place[3], float share[3])
{
    int which = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int cell = LWI_MIN((int)place[axis], LWI_TILE_SIDE - 1);
        share[axis] = place[axis] - (float)cell;
        which = which * LWI_TILE_SIDE + cell;
    }
    return which;
}

static float in_metres(float sample, float metres)
{
    return sample * metres + 0.0f;
}

/* As interpolate(). A mesher's positions lie on the lattice's lines, where most of the eight
 * samples have no weight, and reading them would only miss the cache. */
static inline float sample_at(const lwi_baked *baked, int bound, int which, const float share[3])
{
    int cuts = baked->form.cuts[bound][which], row = cuts + 1, strides[3] = {1, row, row * row};
    const int16_t *at = baked->samples + baked->first[bound][which];
    float rest[3];
    for (int axis = 0; axis < 3; axis++) {
        float place = share[axis] * (float)cuts;
        int cell = LWI_MIN((int)place, cuts - 1);
        rest[axis] = place - (float)cell;
        at += cell * strides[axis];
        strides[axis] = rest[axis] > 0 ? strides[axis] : 0;
    }
    int x = strides[0], y = strides[1], z = strides[2];
    if (!x + !y + !z >= 2)
        return between(at[0], at[x + y + z], rest[0] + rest[1] + rest[2]);
    octet all = {{at[0], at[x], at[y], at[x + y], at[z], at[x + z], at[y + z], at[x + y + z]},
                 {rest[0], rest[1], rest[2]}};
    return interpolate(&all);
}

void lwi_baked_densities(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                         const lwi_strip *strip, float *lower, float *upper)
{
    float metres = (float)(voxel->desc.voxel_size / LWI_BAKED_UNIT), places[3][LWI_STRIP_POINTS];
    float floors[LWI_STRIP_POINTS], ceilings[LWI_STRIP_POINTS];
    double per_metre = 1 / voxel->desc.voxel_size;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < strip->count; i++)
            places[axis][i] = place_in_tile(per_metre, corner, strip, axis, i);
    }
    for (size_t i = 0; i < strip->count; i++) {
        float share[3];
        int which = locate((float[3]){places[0][i], places[1][i], places[2][i]}, share);
        floors[i] = sample_at(baked, 0, which, share);
        ceilings[i] = baked->form.cuts[1][which] ? sample_at(baked, 1, which, share) : floors[i];
    }
    for (size_t i = 0; i < strip->count; i++) {
        floors[i] = floors[i] > -LWI_UNBOUND ? in_metres(floors[i], metres) : -LWI_DENSEST;
        ceilings[i] = ceilings[i] < LWI_UNBOUND ? in_metres(ceilings[i], metres) : LWI_DENSEST;
    }
    for (int k = 0; k < 1 + (upper != lower); k++) {
        float *out = k ? upper : lower;
        for (size_t i = 0; i < strip->count; i++)
            out[i] = LWI_MIN(LWI_MAX(out[i], floors[i]), ceilings[i]);
    }
}

void lwi_baked_gradient(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                        const lwi_strip *strip, size_t index, float density, double length,
                        float gradient[3])
{
    float share[3], metres = (float)(voxel->desc.voxel_size / LWI_BAKED_UNIT);
    float place[3];
    for (int axis = 0; axis < 3; axis++)
        place[axis] = place_in_tile(1 / voxel->desc.voxel_size, corner, strip, axis, index);
    int which = locate(place, share);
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
