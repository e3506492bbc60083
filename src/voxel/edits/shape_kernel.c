/* Signed distances from shapes, in loops that the compiler makes wide. They are in doubles, since a
 * shape may be a million voxels across. */
#include "core/simd.h"
#include "noise/formula.h"
#include "voxel/edits/shape.h"

typedef double own_places[3][LWI_STRIP_POINTS];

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
    return (side_out < 0) & (cap_y < 0) ? -distance : distance;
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

static void sampled_distances(const lwi_shape *shape, own_places own, size_t count, float *out)
{
    const lwi_figure *figure = &shape->figure;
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

static void turned_distances(const lwi_shape *shape, const lwi_strip *strip, float *out)
{
    const lwi_figure figure = shape->figure;
    size_t count = strip->count;
    own_places own;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            own[axis][i] =
                lwi_own_place(&figure, axis, strip->at[0][i], strip->at[1][i], strip->at[2][i]);
    }
    const double *x = own[0], *y = own[1], *z = own[2];
    if (figure.kind == LWI_BOX) {
        for (size_t i = 0; i < count; i++)
            out[i] = (float)box_distance(figure.size, x[i], y[i], z[i]);
    } else if (figure.kind == LWI_FRUSTUM) {
        for (size_t i = 0; i < count; i++)
            out[i] = (float)frustum_distance(figure.size, sqrt(x[i] * x[i] + z[i] * z[i]), y[i]);
    } else if (figure.kind == LWI_CAPSULE) {
        for (size_t i = 0; i < count; i++) {
            double beyond = positive(fabs(y[i]) - figure.size[1]);
            out[i] = (float)(sqrt(x[i] * x[i] + beyond * beyond + z[i] * z[i]) - figure.size[0]);
        }
    } else {
        sampled_distances(shape, own, count, out);
    }
}

static void distances(const lwi_shape *shape, const lwi_strip *strip, float *restrict out)
{
    const lwi_figure *figure = &shape->figure;
    if (figure->kind != LWI_SPHERE) {
        turned_distances(shape, strip, out);
        return;
    }
    for (size_t i = 0; i < strip->count; i++) {
        double x = strip->at[0][i] - figure->centre[0], y = strip->at[1][i] - figure->centre[1],
               z = strip->at[2][i] - figure->centre[2];
        out[i] = (float)(sqrt(x * x + y * y + z * z) - figure->size[0]);
    }
}

static void apply(const lwi_shape *shape, const float *restrict from, size_t count,
                  float *restrict densities)
{
    float band = (float)shape->band, sign = shape->figure.action == LWI_ADDS ? 1 : -1;
    for (size_t i = 0; i < count; i++) {
        float distance = fabsf(from[i]) > LWI_FAINTEST ? LWI_MAX(from[i], -LWI_DENSEST) : 0;
        bool wins = (distance < band) & (distance < sign * densities[i]);
        densities[i] = wins ? sign * distance + 0.0f : densities[i];
    }
}

const lwi_shape_table LWI_KERNEL(lwi_shapes) = {distances, apply};
