/* Reading a baked tile. */
#include "voxel/edits/baked.h"

#include "core/checksum.h"
#include "core/memory.h"

size_t lwi_baked_sample_count(const lwi_baked_form *form)
{
    size_t count = 0;
    for (int i = 0; i < 2 * LWI_TILE_VOXELS; i++) {
        uint32_t cuts = form->cuts[i % 2][i / 2];
        if (cuts == 0 || cuts > LWI_FINEST_CUTS || (cuts & (cuts - 1)))
            return 0;
        count += lwi_samples_for(cuts);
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
        baked->first[i % 2][i / 2] = baked->sample_count;
        baked->sample_count += (uint32_t)lwi_samples_for(form->cuts[i % 2][i / 2]);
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

float lwi_between_samples(const int16_t *samples, uint32_t cuts, const float share[3])
{
    size_t row = cuts + 1, place = 0;
    float rest[3], along[4];
    for (int axis = 2; axis >= 0; axis--) {
        float at = share[axis] * (float)cuts;
        uint32_t cell = LWI_MIN((uint32_t)(int32_t)at, cuts - 1);
        rest[axis] = at - (float)cell;
        place = place * row + cell;
    }
    for (size_t k = 0; k < 4; k++) {
        const int16_t *pair = samples + place + ((k & 1) + (k >> 1) * row) * row;
        along[k] = between(pair[0], pair[1], rest[0]);
    }
    return between(between(along[0], along[1], rest[1]), between(along[2], along[3], rest[1]),
                   rest[2]);
}

/* Voxels from the tile's corner, rounded so that no product of shares is denormal. */
static float place_in_tile(double per_metre, const int64_t corner[3], const lwi_strip *strip,
                           int axis, size_t index)
{
    double place = strip->at[axis][index] * per_metre - (double)corner[axis];
    return ((float)lwi_clamp(place, 0, LWI_TILE_SIDE) + 4) - 4;
}

void lwi_baked_densities(const lw_voxel *voxel, const lwi_baked *baked, const int64_t corner[3],
                         const lwi_strip *strip, float *densities)
{
    float metres = (float)(voxel->desc.voxel_size / LWI_BAKED_UNIT);
    double per_metre = 1 / voxel->desc.voxel_size;
    for (size_t i = 0; i < strip->count; i++) {
        float share[3], bounds[2];
        int which = 0;
        for (int axis = 2; axis >= 0; axis--) {
            float place = place_in_tile(per_metre, corner, strip, axis, i);
            int cell = LWI_MIN((int)place, LWI_TILE_SIDE - 1);
            share[axis] = place - (float)cell;
            which = which * LWI_TILE_SIDE + cell;
        }
        for (int k = 0; k < 2; k++)
            bounds[k] = lwi_between_samples(baked->samples + baked->first[k][which],
                                            baked->form.cuts[k][which], share);
        if (bounds[0] > -LWI_UNBOUND)
            densities[i] = LWI_MAX(densities[i], lwi_sound_density(bounds[0] * metres));
        if (bounds[1] < LWI_UNBOUND)
            densities[i] = LWI_MIN(densities[i], lwi_sound_density(bounds[1] * metres));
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
