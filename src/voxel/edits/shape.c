/* Making a shape, and its bounds. */
#include "voxel/edits/shape.h"

#include "core/checksum.h"
#include "core/memory.h"

/* A large shape's band is this share of its least half size, so that coarse levels find its
 * normals. */
#define BAND_SHARE 0.125

/* Voxels inside a shape from which nothing that came before it can show. */
#define WELL_INSIDE 0.75

/* Half the sides of the box that holds it, along its own axes. */
static void own_extent(const lwi_figure *figure, double half[3])
{
    const double *size = figure->size;
    memcpy(half, size, sizeof figure->size);
    if (figure->kind == LWI_SPHERE || figure->kind == LWI_CAPSULE) {
        half[1] = size[0] + (figure->kind == LWI_CAPSULE ? size[1] : 0);
        half[2] = size[0];
    } else if (figure->kind == LWI_FRUSTUM) {
        half[0] = half[2] = LWI_MAX(size[0], size[2]);
    }
}

static void find_box(const lw_voxel *voxel, lwi_shape *shape)
{
    const lwi_figure *figure = &shape->figure;
    double half[3];
    own_extent(figure, half);
    shape->band = LWI_MAX(LWI_BAND * voxel->desc.voxel_size,
                          BAND_SHARE * LWI_MIN(LWI_MIN(half[0], half[1]), half[2]));
    for (int axis = 0; axis < 3; axis++) {
        double reach = shape->band;
        for (int own = 0; own < 3; own++)
            reach += fabs(figure->axes[own][axis]) * half[own];
        if (figure->kind == LWI_SPHERE || figure->kind == LWI_CAPSULE)
            reach = shape->band + half[0] + fabs(figure->axes[1][axis]) * (half[1] - half[0]);
        shape->box.least[axis] = figure->centre[axis] - reach;
        shape->box.most[axis] = figure->centre[axis] + reach;
    }
}

static bool has_sound_data(const lwi_figure *figure, const unsigned char *data, size_t size)
{
    if (figure->kind == LWI_FORMULA)
        return size > 0 && memchr(data, 0, size) == data + size - 1;
    if (figure->kind != LWI_STAMP)
        return size == 0 && !figure->has_materials;
    size_t samples = lwi_stamp_samples(figure);
    bool sound = figure->counts[0] > 1 && figure->counts[1] > 1 && figure->counts[2] > 1 &&
                 size == samples * (figure->has_materials ? 4 : 2);
    for (size_t i = 0; sound && figure->has_materials && i < samples; i++) {
        uint16_t material;
        memcpy(&material, data + 2 * (samples + i), sizeof material);
        sound = material <= LW_SOURCE_MATERIAL;
    }
    return sound;
}

static bool is_sound(const lw_voxel *voxel, const lwi_figure *figure)
{
    double longest = 4.0 * LW_EDIT_MAX_BRUSH * voxel->desc.voxel_size,
           shortest = 1e-3 * voxel->desc.voxel_size;
    bool sound = figure->kind <= LWI_STAMP && figure->material <= LW_SOURCE_MATERIAL &&
                 (figure->action == LWI_ADDS || figure->action == LWI_REMOVES ||
                  figure->action == LWI_PAINTS) &&
                 figure->gain > 1e-12 && figure->gain <= 1e12 &&
                 (figure->kind == LWI_STAMP || !figure->has_materials);
    for (int axis = 0; axis < 3; axis++) {
        const double *own = figure->axes[axis], *next = figure->axes[(axis + 1) % 3];
        sound = sound && fabs(figure->centre[axis]) < 1e15 && figure->size[axis] >= shortest &&
                figure->size[axis] <= longest && figure->unit[axis] > 1e-12 &&
                figure->unit[axis] <= 1e12 &&
                fabs(own[0] * own[0] + own[1] * own[1] + own[2] * own[2] - 1) < 1e-9 &&
                fabs(own[0] * next[0] + own[1] * next[1] + own[2] * next[2]) < 1e-9;
    }
    return sound;
}

lw_status lwi_shape_create(const lw_voxel *voxel, const lwi_figure *figure, const void *data,
                           size_t data_size, uint64_t revision, lwi_shape **shape, lw_error *error)
{
    if (!is_sound(voxel, figure) || !has_sound_data(figure, data, data_size))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a shape is malformed");
    lwi_shape *made = lwi_alloc(voxel->context, 1, sizeof *made + data_size);
    if (!made)
        return lwi_fail_memory(error);
    *made = (lwi_shape){{1}, *figure, .revision = revision, .data_size = data_size};
    if (data_size)
        memcpy(made->data, data, data_size);
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = data};
    lw_status status = figure->kind == LWI_FORMULA
                           ? lw_formula_create(voxel->context, &source, &made->formula, error)
                           : LW_OK;
    if (status != LW_OK) {
        lwi_free(made);
        return status;
    }
    lwi_checksum sum = {0};
    lwi_checksum_add(&sum, figure, sizeof *figure);
    lwi_checksum_add(&sum, made->data, data_size);
    made->hash = lwi_checksum_value(&sum);
    find_box(voxel, made);
    *shape = made;
    return LW_OK;
}

lwi_shape *lwi_shape_share(lwi_shape *shape)
{
    lwi_atomic_add(&shape->users, 1);
    return shape;
}

void lwi_shape_release(lwi_shape *shape)
{
    if (!shape || lwi_atomic_add(&shape->users, -1) > 0)
        return;
    lw_formula_destroy(shape->formula);
    lwi_free(shape);
}

/* Bounds of a formula within `radius` of a point, in metres. */
static void formula_range(const lwi_shape *shape, const double centre[3], double radius,
                          double range[2])
{
    const lwi_figure *figure = &shape->figure;
    double least[3], most[3], outside = -LWI_FAR;
    for (int axis = 0; axis < 3; axis++) {
        double place = lwi_own_place(figure, axis, centre[0], centre[1], centre[2]);
        least[axis] = (place - radius) / figure->unit[axis];
        most[axis] = (place + radius) / figure->unit[axis];
        outside = LWI_MAX(outside, fabs(place) + radius - figure->size[axis]);
    }
    float low = -LWI_DENSEST, high = LWI_DENSEST;
    lw_formula_bounds(shape->formula, least, most, &low, &high);
    range[0] = low * figure->gain;
    range[1] = LWI_MAX(high * figure->gain, outside);
}

lwi_reach lwi_shape_reach(const lw_voxel *voxel, const lwi_shape *shape, const lw_box *box)
{
    if (!lwi_boxes_meet(&shape->box, box))
        return LWI_MISSES;
    if (shape->figure.kind == LWI_STAMP)
        return LWI_TOUCHES;
    double centre[3], range[2], square = 0;
    lwi_box_centre(box, centre);
    for (int axis = 0; axis < 3; axis++)
        square += (box->most[axis] - centre[axis]) * (box->most[axis] - centre[axis]);
    /* The margin allows for a distance's rounding to a float. */
    double radius = sqrt(square) * (1 + 1e-6);
    if (shape->formula) {
        formula_range(shape, centre, radius, range);
    } else {
        lwi_strip strip;
        strip.count = 1;
        for (int axis = 0; axis < 3; axis++)
            strip.at[axis][0] = centre[axis];
        float distances[LWI_STRIP_BLOCK];
        lwi_pad_strip(&strip);
        lwi_shape_kernels(voxel)->distances(shape, &strip, distances);
        range[0] = distances[0] - radius;
        range[1] = distances[0] + radius;
    }
    return range[0] > shape->band * (1 + 1e-6)                ? LWI_MISSES
           : range[1] < -WELL_INSIDE * voxel->desc.voxel_size ? LWI_COVERS
                                                              : LWI_TOUCHES;
}

uint16_t lwi_shape_material(const lwi_shape *shape, const lwi_strip *strip, size_t index)
{
    const lwi_figure *figure = &shape->figure;
    if (!figure->has_materials)
        return figure->material;
    size_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        double own = lwi_own_place(figure, axis, strip->at[0][index], strip->at[1][index],
                                   strip->at[2][index]);
        double last = figure->counts[axis] - 1;
        place = place * figure->counts[axis] +
                (size_t)(lwi_clamp((own / figure->size[axis] + 1) / 2 * last, 0, last) + 0.5);
    }
    return ((const uint16_t *)shape->data)[lwi_stamp_samples(figure) + place];
}

lw_status lwi_shapes_add(lw_context *context, lwi_shapes *list, lwi_shape *shape, lw_error *error)
{
    if (!lwi_grow(context, &list->at, &list->capacity, list->count + 1, sizeof(lwi_shape *))) {
        lwi_shape_release(shape);
        return lwi_fail_memory(error);
    }
    list->at[list->count++] = shape;
    return LW_OK;
}

void lwi_shapes_free(lwi_shapes *list)
{
    for (size_t i = 0; i < list->count; i++)
        lwi_shape_release(list->at[i]);
    lwi_free(list->at);
    *list = (lwi_shapes){0};
}
