/* Making a field, and asking its source. */
#include "voxel/field.h"

#include "core/desc.h"
#include "core/dispatch.h"
#include "core/memory.h"
#include "noise/formula.h"
#include "voxel/edits/ledger.h"
#include "voxel/fluids/fluids.h"

#define MOST_SAMPLES_A_SIDE 65536

/* An estimate made from estimates needs this margin beyond the field's own slope. */
#define SKIPPING_MARGIN 1.25

static const lw_voxel_desc defaults = {.size = sizeof defaults, .voxel_size = 1, .undo_depth = 32};

static lw_status callback_failed(const char *which, lw_error *error)
{
    return lwi_fail(error, LW_ERROR_CALLBACK, "the %s callback failed", which);
}

lw_status lwi_source_densities(const lw_voxel *voxel, const double *positions, size_t count,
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
    } else if (desc->samples) {
        for (size_t i = 0; i < count; i++)
            out[i] = lwi_volume_density(voxel, positions + 3 * i, level);
    } else if (desc->density(desc->user, positions, count, out)) {
        return callback_failed("density", error);
    }
    for (size_t i = 0; i < count; i++)
        out[i] = lwi_sound_density(out[i]);
    return LW_OK;
}

lw_status lwi_source_mixes(const lw_voxel *voxel, const double *positions, const float *normals,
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

static lw_status source_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t *content,
                                lw_error *error)
{
    const lw_voxel_desc *desc = &voxel->desc;
    lw_box box = lwi_chunk_box(voxel, chunk, 0);
    double size = lwi_voxel_size(voxel, chunk->level), centre[3];
    lwi_box_centre(&box, centre);
    float low = -1, high = 1;
    if (desc->samples) {
        *content = lwi_volume_content(desc, chunk);
        return LW_OK;
    }
    if (desc->terrain) {
        lw_terrain_bounds(desc->terrain, &box, size, &low, &high);
    } else if (desc->formula) {
        lw_formula_bounds(desc->formula, box.least, box.most, &low, &high);
    } else if (desc->max_slope > 0) {
        float middle = 0;
        LWI_TRY(lwi_source_densities(voxel, centre, 1, chunk->level, &middle, error));
        double reach = desc->max_slope * size * LW_CHUNK_SIDE * 0.867; /* To a corner. */
        low = middle > reach ? 1 : -1;
        high = middle < -reach ? -1 : 1;
    }
    *content = !lwi_is_solid(low)   ? LW_CHUNK_EMPTY
               : lwi_is_solid(high) ? LW_CHUNK_SOLID
                                    : LW_CHUNK_SURFACE;
    return LW_OK;
}

uint16_t lwi_edited_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t content)
{
    lw_box box = lwi_chunk_box(voxel, chunk, 0);
    uint32_t opposite = content == LW_CHUNK_EMPTY ? LWI_ADDS : LWI_REMOVES;
    return content == LW_CHUNK_SURFACE || (lwi_edits_in(voxel, &box) & opposite) ? LW_CHUNK_SURFACE
                                                                                 : content;
}

lw_status lwi_voxel_content(const lw_voxel *voxel, const lw_chunk *chunk, uint16_t *content,
                            lw_error *error)
{
    LWI_TRY(source_content(voxel, chunk, content, error));
    *content = lwi_edited_content(voxel, chunk, *content);
    return LW_OK;
}

lwi_vec3 lwi_voxel_up(const lw_voxel *voxel, lwi_vec3 at)
{
    return voxel->round && lwi_dot(at, at) > 1e-60 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
}

lw_status lwi_check_position(const lw_voxel *voxel, const char *name, const double position[3],
                             lw_error *error)
{
    double edge = lwi_voxel_size(voxel, LW_CHUNK_MAX_LEVEL) * LW_CHUNK_SIDE;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(position[axis]) <= edge))
            return lwi_check_range(name, position[axis], -edge, edge, error);
    }
    return LW_OK;
}

lw_status lw_voxel_sample(const lw_voxel *voxel, const double *positions, size_t count,
                          float *densities, lw_material_mix *mixes, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (count)
        LWI_REQUIRE(positions, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_check_position(voxel, "a position", positions + 3 * i, error));
    if (densities)
        LWI_TRY(lwi_voxel_densities(voxel, positions, count, 0, densities, error));
    return mixes ? lwi_voxel_mixes(voxel, positions, NULL, count, 0, mixes, error) : LW_OK;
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
    if (desc->reserved || desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a reserved field is set");
    LWI_TRY(lwi_check_range("undo_depth", desc->undo_depth, 0, LW_VOXEL_MAX_UNDO, error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_VOXEL_THREAD_SAFE | LW_VOXEL_ROUND, error));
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
        calls |= desc->formula->inputs[i].desc.kind >= LW_FORMULA_INPUT_CALLBACK;
    return calls;
}

void lw_voxel_desc_init(lw_voxel_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_voxel_create(lw_context *context, const lw_voxel_desc *desc, lw_voxel **voxel,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(voxel, error);
    lw_voxel_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_voxel_desc", error));
    LWI_TRY(check(&read, error));
    lw_voxel *made = lwi_alloc(context, 1, sizeof *made);
    lwi_ledger *ledger = lwi_ledger_create(context, read.undo_depth);
    if (!made || !ledger) {
        lwi_free(made);
        lwi_ledger_destroy(ledger);
        return lwi_fail_memory(error);
    }
    lw_terrain_info ground = {0};
    if (read.terrain)
        lw_terrain_get_info(read.terrain, &ground, sizeof ground);
    double slope = read.terrain ? 1 : read.density ? read.max_slope : 0;
    *made = (lw_voxel){
        .context = context,
        .desc = read,
        .simd = lwi_simd_level(context),
        .has_waters = ground.radius > 0 || ground.width > 0,
        .sea_radius = ground.radius,
        .thread_safe = (read.flags & LW_VOXEL_THREAD_SAFE) || !calls_the_host(&read),
        .skipping_slope = SKIPPING_MARGIN * slope,
        .round = (read.flags & LW_VOXEL_ROUND) || ground.radius > 0,
        .ledger = ledger,
    };
    *voxel = made;
    return LW_OK;
}

void lw_voxel_destroy(lw_voxel *voxel)
{
    if (!voxel)
        return;
    lwi_fluids_destroy(voxel->fluids);
    lwi_node_release(voxel->edits);
    lwi_ledger_destroy(voxel->ledger);
    lwi_free(voxel);
}

lw_voxel lwi_voxel_snapshot(const lw_voxel *voxel)
{
    lw_voxel copy = *voxel;
    copy.edits = lwi_node_share(voxel->edits);
    copy.ledger = NULL;
    copy.fluids = NULL;
    return copy;
}

void lwi_voxel_release(lw_voxel *snapshot)
{
    lwi_node_release(snapshot->edits);
    snapshot->edits = NULL;
}
