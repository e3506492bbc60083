/* Signed distances from shapes, in loops that the compiler makes wide. They are in doubles, since a
 * shape may be a million voxels across. */
#include "core/simd.h"
#include "noise/formula.h"
#include "voxel/edits/shape.h"

LWI_INLINE double positive(double x)
{
    return x > 0 ? x : 0;
}

LWI_INLINE double box_distance(const double half[3], double x, double y, double z)
{
    double a = fabs(x) - half[0], b = fabs(y) - half[1], c = fabs(z) - half[2];
    double farthest = LWI_MAX(LWI_MAX(a, b), c);
    a = positive(a), b = positive(b), c = positive(c);
    return sqrt(a * a + b * b + c * c) + LWI_MIN(farthest, 0);
}

/* In the plane of the axis, the nearer of a cap and the side. */
LWI_INLINE double frustum_distance(const double size[3], double out, double y)
{
    double cap_out = positive(out - (y < 0 ? size[0] : size[2])), cap_y = fabs(y) - size[1];
    double lean = size[2] - size[0], height = 2 * size[1];
    double along =
        ((out - size[0]) * lean + (y + size[1]) * height) / (lean * lean + height * height);
    along = LWI_MIN(positive(along), 1);
    double side_out = out - size[0] - lean * along, side_y = y + size[1] - height * along;
    double cap = cap_out * cap_out + cap_y * cap_y, side = side_out * side_out + side_y * side_y;
    double distance = sqrt(LWI_MIN(cap, side));
    return LWI_MAX(side_out, cap_y) < 0 ? -distance : distance;
}

static double stamp_value(const lwi_shape *shape, const double own[3])
{
    const lwi_figure *figure = &shape->figure;
    size_t place = 0, row = figure->counts[0], slice = row * figure->counts[1];
    double share[3];
    for (int axis = 2; axis >= 0; axis--) {
        int last = figure->counts[axis] - 1;
        double at = lwi_clamp((own[axis] / figure->size[axis] + 1) / 2 * last, 0, last);
        int cell = LWI_MIN((int)at, last - 1);
        share[axis] = at - cell;
        place = place * figure->counts[axis] + (size_t)cell;
    }
    double along[4];
    for (size_t k = 0; k < 4; k++) {
        const int16_t *pair =
            (const int16_t *)shape->data + place + (k & 1) * row + (k >> 1) * slice;
        along[k] = lwi_lerp(pair[0], pair[1], share[0]);
    }
    double value = lwi_lerp(lwi_lerp(along[0], along[1], share[1]),
                            lwi_lerp(along[2], along[3], share[1]), share[2]);
    return value * (figure->action == LWI_REMOVES ? -figure->gain : figure->gain);
}

static void sampled_distances(const lwi_shape *shape, const lwi_strip *strip, float *out)
{
    const lwi_figure *figure = &shape->figure;
    size_t count = lwi_padded(strip->count);
    double own[3][LWI_STRIP_POINTS];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            own[axis][i] =
                lwi_own_place(figure, axis, strip->at[0][i], strip->at[1][i], strip->at[2][i]);
    }
    float cut[LWI_STRIP_POINTS];
    for (size_t i = 0; i < count; i++)
        cut[i] = (float)box_distance(figure->size, own[0][i], own[1][i], own[2][i]);
    if (shape->formula) {
        for (int axis = 0; axis < 3; axis++) {
            for (size_t i = 0; i < count; i++)
                own[axis][i] /= figure->unit[axis];
        }
        lwi_formula_run(shape->formula, (const double *const[3]){own[0], own[1], own[2]}, count,
                        out);
    }
    for (size_t i = 0; i < count; i++) {
        double value = shape->formula ? out[i] * figure->gain
                       : cut[i] < (float)shape->band
                           ? stamp_value(shape, (double[3]){own[0][i], own[1][i], own[2][i]})
                           : 0;
        out[i] = (float)LWI_MIN(LWI_MAX(value, cut[i]), LWI_DENSEST);
    }
}

LWI_INLINE void solid_distances(const lwi_figure *shared, lwi_shape_kind kind,
                                const lwi_strip *strip, float *restrict out)
{
    const lwi_figure figure = *shared;
    for (size_t i = 0, count = lwi_padded(strip->count); i < count; i++) {
        double at[3] = {strip->at[0][i], strip->at[1][i], strip->at[2][i]}, own[3];
        for (int axis = 0; axis < 3; axis++)
            own[axis] = kind == LWI_SPHERE ? at[axis] - figure.centre[axis]
                                           : lwi_own_place(&figure, axis, at[0], at[1], at[2]);
        double x = own[0],
               y = kind == LWI_CAPSULE ? positive(fabs(own[1]) - figure.size[1]) : own[1],
               z = own[2];
        out[i] =
            (float)(kind == LWI_BOX       ? box_distance(figure.size, x, y, z)
                    : kind == LWI_FRUSTUM ? frustum_distance(figure.size, sqrt(x * x + z * z), y)
                                          : sqrt(x * x + y * y + z * z) - figure.size[0]);
    }
}

static void distances(const lwi_shape *shape, const lwi_strip *strip, float *out)
{
    const lwi_figure *figure = &shape->figure;
    if (figure->kind == LWI_SPHERE)
        solid_distances(figure, LWI_SPHERE, strip, out);
    else if (figure->kind == LWI_BOX)
        solid_distances(figure, LWI_BOX, strip, out);
    else if (figure->kind == LWI_FRUSTUM)
        solid_distances(figure, LWI_FRUSTUM, strip, out);
    else if (figure->kind == LWI_CAPSULE)
        solid_distances(figure, LWI_CAPSULE, strip, out);
    else
        sampled_distances(shape, strip, out);
}

static void apply(const lwi_shape *shape, const lwi_strip *strip, float *lower, float *upper)
{
    float from[LWI_STRIP_POINTS], band = (float)shape->band;
    distances(shape, strip, from);
    bool adds = shape->figure.action == LWI_ADDS;
    for (size_t i = 0, count = lwi_padded(strip->count); i < count; i++) {
        float distance = from[i] < band ? from[i] : LWI_DENSEST;
        distance = fabsf(distance) > LWI_FAINTEST ? distance : 0;
        from[i] = adds ? distance : 0 - distance;
    }
    for (int k = 0; k < 1 + (upper != lower); k++) {
        float *restrict out = k ? upper : lower;
        for (size_t i = 0, count = lwi_padded(strip->count); i < count && adds; i++)
            out[i] = LWI_MIN(from[i], out[i]);
        for (size_t i = 0, count = lwi_padded(strip->count); i < count && !adds; i++)
            out[i] = LWI_MAX(from[i], out[i]);
    }
}

const lwi_shape_table LWI_KERNEL(lwi_shapes) = {distances, apply};
