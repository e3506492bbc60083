/* Making a field, and asking its source. */
#include "voxel/field.h"

#include "core/desc.h"
#include "core/dispatch.h"
#include "core/memory.h"
#include "noise/formula.h"

#define MOST_SAMPLES_A_SIDE 65536

/* An estimate made from estimates needs this margin beyond the field's own slope. */
#define SKIPPING_MARGIN 1.25

static const lw_voxel_desc defaults = {.size = sizeof defaults, .voxel_size = 1};

static lw_status callback_failed(const char *which, lw_error *error)
{
    return lwi_fail(error, LW_ERROR_CALLBACK, "the %s callback failed", which);
}

lw_status lwi_voxel_densities(const lw_voxel *voxel, const double *positions, size_t count,
                              uint32_t level, float *out, lw_error *error)
{
    const lw_voxel_desc *desc = &voxel->desc;
    if (count == 0)
        return LW_OK;
    if (desc->formula)
        return lw_formula_points(desc->formula, positions, count, out) == LW_OK
                   ? LW_OK
                   : callback_failed("formula's", error);
    if (desc->terrain) {
        if (lw_terrain_density(desc->terrain, positions, count, lwi_voxel_size(voxel, level), out))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "the chunk lies beyond the terrain's reach");
    } else if (desc->density(desc->user, positions, count, out)) {
        return callback_failed("density", error);
    }
    for (size_t i = 0; i < count; i++)
        out[i] = lwi_sound_density(out[i]);
    return LW_OK;
}

lw_status lwi_voxel_mixes(const lw_voxel *voxel, const double *positions, const float *normals,
                          size_t count, uint32_t level, lw_material_mix *out, lw_error *error)
{
    const lw_voxel_desc *desc = &voxel->desc;
    if (count == 0)
        return LW_OK;
    if (desc->mixes)
        return desc->mixes(desc->user, positions, count, out) ? callback_failed("mixes", error)
                                                              : LW_OK;
    if (desc->terrain)
        return lw_terrain_mixes(desc->terrain, positions, normals, count,
                                lwi_voxel_size(voxel, level), out);
    for (size_t i = 0; i < count; i++)
        out[i] = desc->sample_materials ? lwi_volume_mix(voxel, positions + 3 * i, level)
                                        : (lw_material_mix){.weight = {255}};
    return LW_OK;
}

lw_status lwi_voxel_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t *content,
                            lw_error *error)
{
    const lw_voxel_desc *desc = &voxel->desc;
    double size = lwi_voxel_size(voxel, chunk->level), least[3], most[3], centre[3];
    for (int axis = 0; axis < 3; axis++) {
        least[axis] = (double)chunk->index[axis] * LW_CHUNK_SIDE * size;
        most[axis] = ((double)chunk->index[axis] + 1) * LW_CHUNK_SIDE * size;
        centre[axis] = (least[axis] + most[axis]) / 2;
    }
    float low = -1, high = 1;
    if (desc->samples) {
        *content = lwi_volume_content(desc, chunk);
        return LW_OK;
    }
    if (desc->terrain) {
        lw_terrain_bounds(desc->terrain, least, most, size, &low, &high);
    } else if (desc->formula) {
        lw_formula_bounds(desc->formula, least, most, &low, &high);
    } else if (desc->max_slope > 0) {
        float middle = 0;
        LWI_TRY(lwi_voxel_densities(voxel, centre, 1, chunk->level, &middle, error));
        double reach = desc->max_slope * size * LW_CHUNK_SIDE * 0.867; /* To a corner. */
        low = middle > reach ? 1 : -1;
        high = middle < -reach ? -1 : 1;
    }
    *content = !lwi_is_solid(low)   ? LW_CHUNK_EMPTY
               : lwi_is_solid(high) ? LW_CHUNK_SOLID
                                    : LW_CHUNK_SURFACE;
    return LW_OK;
}

static lw_status check_samples(const lw_voxel_desc *desc, lw_error *error)
{
    double total = 1;
    for (int axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("sample_count", desc->sample_count[axis], 2, MOST_SAMPLES_A_SIDE,
                                error));
        total *= desc->sample_count[axis];
    }
    return lwi_check_range("the number of samples", total, 8, (double)(PTRDIFF_MAX / sizeof(float)),
                           error);
}

static lw_status check(const lw_voxel_desc *desc, lw_error *error)
{
    int sources = !!desc->terrain + !!desc->formula + !!desc->density + !!desc->samples;
    if (sources != 1)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "%d of terrain, formula, density and samples are set; one must be",
                        sources);
    if (desc->reserved)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved is not NULL");
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_VOXEL_THREAD_SAFE, error));
    LWI_TRY(lwi_check_range("voxel_size", desc->voxel_size, 0.001, 10000, error));
    LWI_TRY(lwi_check_range("max_slope", desc->max_slope, 0, 1e15, error));
    if (desc->formula && desc->formula->dimensions != 3)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "formula has 2 dimensions; it must have 3");
    if (desc->sample_materials && !desc->samples)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "sample_materials is set without samples");
    return desc->samples ? check_samples(desc, error) : LW_OK;
}

static bool calls_the_host(const lw_voxel_desc *desc)
{
    bool calls = desc->density || desc->mixes;
    for (size_t i = 0; desc->formula && i < desc->formula->input_count; i++)
        calls |= desc->formula->inputs[i].desc.kind >= LW_INPUT_CALLBACK;
    return calls;
}

void lw_voxel_desc_init(lw_voxel_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_voxel_create(lw_context *context, const lw_voxel_desc *desc, lw_voxel **voxel,
                          lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    lw_voxel_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_voxel_desc", error));
    LWI_TRY(check(&read, error));
    lw_voxel *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    double slope = read.terrain ? 1 : read.density ? read.max_slope : 0;
    *made = (lw_voxel){
        .context = context,
        .desc = read,
        .simd = lwi_simd_level(context),
        .thread_safe = (read.flags & LW_VOXEL_THREAD_SAFE) || !calls_the_host(&read),
        .skipping_slope = SKIPPING_MARGIN * slope,
    };
    *voxel = made;
    return LW_OK;
}

void lw_voxel_destroy(lw_voxel *voxel)
{
    lwi_free(voxel);
}
