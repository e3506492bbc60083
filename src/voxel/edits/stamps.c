/* Edits that depend on the ground as it is, and so are kept as samples of it: copies, smoothing,
 * and a crater's rim. Once made they are shapes like any other. */
#include "core/memory.h"
#include "voxel/edits/ledger.h"

/* Samples along a side. A larger brush has coarser ones. */
#define MOST_BRUSH_SAMPLES 40
#define MOST_CLIP_SAMPLES (LW_EDIT_MAX_CLIP + 1)

/* A stamp's values reach this many of its spacings from 0, or its gain's own limit. */
#define VALUE_RANGE 4
#define MOST_VALUE 32000

/* A rim is highest at the crater's edge, and ends this many radii from the centre. */
#define RIM_REACH 1.9
#define RIM_HEIGHT 0.25

/* The field on a stamp's lattice. */
typedef struct casting {
    lwi_scratch scratch;
    lwi_figure figure;
    size_t count;
    double spacing; /* The widest, in metres. */
    double *positions;
    float *densities;
    uint16_t *data;
} casting;

static double own_place(const lwi_figure *figure, int axis, size_t index)
{
    return figure->size[axis] * (2 * (double)index / (figure->counts[axis] - 1) - 1);
}

static void own_position(const lwi_figure *figure, size_t sample, double own[3])
{
    for (int axis = 0; axis < 3; sample /= figure->counts[axis++])
        own[axis] = own_place(figure, axis, sample % figure->counts[axis]);
}

static double distance_from_centre(const lwi_figure *figure, size_t sample)
{
    double own[3];
    own_position(figure, sample, own);
    return sqrt(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]);
}

/* Samples the field about `spacing` apart in the figure's box. */
static lw_status cast(const lw_voxel *field, lwi_figure figure, double spacing, int most,
                      casting *out, lw_error *error)
{
    *out = (casting){.scratch = {.context = field->context}};
    figure.kind = LWI_STAMP;
    for (int axis = 0; axis < 3; axis++) {
        figure.counts[axis] =
            (uint8_t)lwi_clamp(ceil(2 * figure.size[axis] / spacing) + 1, 2, most);
        out->spacing = LWI_MAX(out->spacing, 2 * figure.size[axis] / (figure.counts[axis] - 1));
    }
    figure.gain = VALUE_RANGE * out->spacing / MOST_VALUE;
    out->figure = figure;
    out->count = lwi_stamp_samples(&figure);
    out->positions = lwi_scratch_alloc(&out->scratch, out->count, 3 * sizeof(double));
    out->densities = lwi_scratch_alloc(&out->scratch, out->count, 2 * sizeof(float));
    out->data = lwi_scratch_alloc(&out->scratch, out->count, 2 * sizeof(uint16_t));
    if (out->scratch.failed)
        return lwi_fail_memory(error);
    for (size_t i = 0; i < out->count; i++) {
        double own[3];
        own_position(&figure, i, own);
        for (size_t axis = 0; axis < 3; axis++)
            out->positions[3 * i + axis] = figure.centre[axis] + (own[0] * figure.axes[0][axis] +
                                                                  own[1] * figure.axes[1][axis] +
                                                                  own[2] * figure.axes[2][axis]);
    }
    return lwi_voxel_densities(field, out->positions, out->count, 0, out->densities, error);
}

static void set_value(const casting *stamp, size_t sample, double metres)
{
    stamp->data[sample] = (uint16_t)(int16_t)floor(
        lwi_clamp(metres / stamp->figure.gain, -MOST_VALUE, MOST_VALUE) + 0.5);
}

static lw_status plan_stamp(lwi_plan *plan, lwi_figure figure, uint8_t action, const uint16_t *data)
{
    figure.action = action;
    figure.has_materials &= action == LWI_ADDS;
    return lwi_plan_shape(plan, &figure, data,
                          lwi_stamp_samples(&figure) * (figure.has_materials ? 4 : 2));
}

static void set_cube(lwi_figure *figure, double half)
{
    figure->size[0] = figure->size[1] = figure->size[2] = half;
}

/* Weights of 1, 2, 1 along each axis, `rounds` times. */
static void blur(const casting *stamp, float *values, int rounds)
{
    for (int pass = 0; pass < 3 * rounds; pass++) {
        const uint8_t *counts = stamp->figure.counts;
        size_t length = counts[pass % 3], stride = pass % 3 == 0   ? 1
                                                   : pass % 3 == 1 ? counts[0]
                                                                   : (size_t)counts[0] * counts[1];
        for (size_t line = 0; line < stamp->count / length; line++) {
            float *at = values + line / stride * stride * length + line % stride;
            double before = at[0];
            for (size_t i = 1; i + 1 < length; i++) {
                double here = at[i * stride];
                at[i * stride] = lwi_tidy((before + 2 * here + at[(i + 1) * stride]) / 4);
                before = here;
            }
        }
    }
}

/* Both stamps stop short of the ground where the brush fades out, so that they leave no step. */
static lw_status smooth(lwi_plan *plan, const lw_edit_desc *edit, casting *stamp)
{
    /* Beyond an edit's band the density jumps, which would drag the blurred surface one way. */
    float limit = (float)LWI_MAX(LWI_BAND * plan->field.desc.voxel_size, stamp->spacing);
    float *blurred = stamp->densities + stamp->count;
    for (size_t i = 0; i < stamp->count; i++)
        blurred[i] = stamp->densities[i] = lwi_clampf(stamp->densities[i], -limit, limit);
    double width = edit->radius / 3 / stamp->spacing;
    blur(stamp, blurred, (int)ceil(2 * width * width));
    LWI_TRY(lwi_edit_materials(&plan->field, stamp->positions, stamp->count,
                               stamp->data + stamp->count, plan->change.error));
    for (size_t i = 0; i < stamp->count; i++)
        stamp->figure.has_materials |= stamp->data[stamp->count + i] != LW_SOURCE_MATERIAL;
    stamp->figure.material = LW_SOURCE_MATERIAL;
    for (int adding = 0; adding < 2; adding++) {
        for (size_t i = 0; i < stamp->count; i++) {
            double out = distance_from_centre(&stamp->figure, i) / edit->radius;
            double value = lwi_lerp(stamp->densities[i], blurred[i],
                                    edit->strength * lwi_smoothstep(1, 0.4, out));
            double shy = LWI_MAX(out - 0.85, 0) * 2 * edit->radius;
            set_value(stamp, i,
                      adding ? LWI_MAX(value + shy, (out - 1) * edit->radius)
                             : LWI_MIN(value - shy, (1 - out) * edit->radius));
        }
        LWI_TRY(plan_stamp(plan, stamp->figure, adding ? LWI_ADDS : LWI_REMOVES, stamp->data));
    }
    return LW_OK;
}

lw_status lwi_plan_smoothing(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    double size = plan->field.desc.voxel_size;
    set_cube(&figure, edit->radius + size / 2);
    casting stamp;
    lw_status status =
        cast(&plan->field, figure, size / 2, MOST_BRUSH_SAMPLES, &stamp, plan->change.error);
    if (status == LW_OK && edit->strength > 0)
        status = smooth(plan, edit, &stamp);
    lwi_scratch_free(&stamp.scratch);
    return status;
}

/* The rim is a blanket on whatever ground is there, which thins as the cube of the distance does
 * round real craters, and ends by sinking into the ground. */
lw_status lwi_plan_rim(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    set_cube(&figure, RIM_REACH * edit->radius);
    casting stamp;
    lw_status status =
        cast(&plan->field, figure, LWI_MIN(plan->field.desc.voxel_size, edit->radius / 3),
             MOST_BRUSH_SAMPLES, &stamp, plan->change.error);
    double height = edit->strength * RIM_HEIGHT * edit->radius,
           last = 1 / (RIM_REACH * RIM_REACH * RIM_REACH) * 1.3;
    for (size_t i = 0; i < stamp.count && status == LW_OK; i++) {
        double out = LWI_MAX(distance_from_centre(&stamp.figure, i) / edit->radius, 1);
        double thickness = height * (1 / (out * out * out) - last) / (1 - last);
        double top = stamp.densities[i] - thickness,
               bottom = -stamp.densities[i] - height - stamp.spacing;
        set_value(&stamp, i, LWI_MAX(LWI_MAX(top, bottom), (out - RIM_REACH + 0.1) * edit->radius));
    }
    if (status == LW_OK)
        status = plan_stamp(plan, stamp.figure, LWI_ADDS, stamp.data);
    lwi_scratch_free(&stamp.scratch);
    return status;
}

lw_status lwi_plan_paste(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    LWI_REQUIRE(edit->clip, plan->change.error);
    lwi_figure stamp = edit->clip->figure;
    memcpy(stamp.centre, figure.centre, sizeof stamp.centre);
    memcpy(stamp.axes, figure.axes, sizeof stamp.axes);
    if (edit->action == LW_EDIT_PASTE)
        LWI_TRY(plan_stamp(plan, stamp, LWI_REMOVES, edit->clip->data));
    return plan_stamp(plan, stamp, LWI_ADDS, edit->clip->data);
}

static lw_status fill_clip(const lw_voxel *voxel, casting *stamp, lw_clip **clip, lw_error *error)
{
    lw_material_mix *mixes = lwi_scratch_alloc(&stamp->scratch, stamp->count, sizeof *mixes);
    lw_clip *made = lwi_scratch_alloc(&stamp->scratch, 1, sizeof *made);
    if (stamp->scratch.failed)
        return lwi_fail_memory(error);
    LWI_TRY(lwi_voxel_mixes(voxel, stamp->positions, NULL, stamp->count, 1, mixes, error));
    for (size_t i = 0; i < stamp->count; i++) {
        set_value(stamp, i, stamp->densities[i]);
        stamp->data[stamp->count + i] = mixes[i].material[0];
    }
    stamp->figure.has_materials = true;
    *made = (lw_clip){stamp->figure, lwi_scratch_keep(&stamp->scratch, stamp->data)};
    *clip = lwi_scratch_keep(&stamp->scratch, made);
    return LW_OK;
}

lw_status lw_voxel_copy(const lw_voxel *voxel, const lw_edit_desc *box, lw_clip **clip,
                        lw_error *error)
{
    LWI_REQUIRE_OUT(clip, error);
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(box, error);
    lw_edit_desc edit;
    lwi_figure figure;
    LWI_TRY(lwi_read_edit(voxel, box, &edit, &figure, error));
    double size = voxel->desc.voxel_size;
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("half_size", edit.half_size[axis], size / 4,
                                size * LW_EDIT_MAX_CLIP / 2, error));
    memcpy(figure.size, edit.half_size, sizeof figure.size);
    casting stamp;
    lw_status status = cast(voxel, figure, size / 2, MOST_CLIP_SAMPLES, &stamp, error);
    if (status == LW_OK)
        status = fill_clip(voxel, &stamp, clip, error);
    lwi_scratch_free(&stamp.scratch);
    return status;
}

void lw_clip_destroy(lw_clip *clip)
{
    if (clip)
        lwi_free(clip->data);
    lwi_free(clip);
}
