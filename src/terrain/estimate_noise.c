/* Noise within a box: each long octave by its tangent plane, and each short one by its range. */
#include "terrain/estimate.h"
#include "terrain/gradients.h"

/* The greatest second derivative in any direction, for any gradients, by the cell. A search of
 * the cell finds 17.3. */
#define MOST_CURVATURE 18.0

/* Beyond so many cells from its point, a tangent plane says less than the range does. */
#define TANGENT_REACH 0.3

/* What the kernel's floats may lose. */
#define ROUNDING 4e-6

/* Gradient noise and its slope, at a position in cells. */
static double probe(const lwi_terrain_octave *octave, const double at[3], double slope[3])
{
    uint32_t keys[3][2];
    double offset[3], high[3], rate[3];
    for (int axis = 0; axis < 3; axis++) {
        double whole = vd_round(at[axis]), x = offset[axis] = at[axis] - whole;
        lwi_corner_keys(axis, lwi_lattice_number(&whole, octave->first_cell[axis]), keys[axis]);
        high[axis] = 0.5 + x * ((x * x * 6 - 5) * x * x + 1.875);
        rate[axis] = (x * x * 30 - 15) * x * x + 1.875;
    }
    /* Each corner's value and slope, merged along one axis at a time. */
    double corners[8][4];
    for (int c = 0; c < 8; c++) {
        uint32_t bits = lwi_corner_bits(keys[0][c & 1], keys[1][c >> 1 & 1] ^ keys[2][c >> 2]);
        corners[c][3] = 0;
        for (int axis = 0; axis < 3; axis++) {
            corners[c][axis] = lwi_corner_gradient(bits, axis);
            corners[c][3] += corners[c][axis] * (offset[axis] + 0.5 - (c >> axis & 1));
        }
    }
    for (int axis = 2; axis >= 0; axis--) {
        for (int c = 0; c < 1 << axis; c++) {
            double *near = corners[c], *far = corners[c + (1 << axis)], rise = far[3] - near[3];
            for (int i = 0; i < 4; i++)
                near[i] = lwi_lerp(near[i], far[i], high[axis]);
            near[axis] += rise * rate[axis];
        }
    }
    memcpy(slope, corners[0], 3 * sizeof *slope);
    return corners[0][3];
}

/* From -1 to 1. The point is never more than `reach` metres from its middle. */
static lwi_affine estimate_octave(const lwi_terrain_octave *octave, const lwi_affine point[3],
                                  double reach)
{
    double cells = reach / octave->wavelength, at[3], slope[3];
    if (!(cells < TANGENT_REACH))
        return lwi_affine_range(-1, 1);
    double far = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = octave->axes[axis];
        at[axis] = row[0] * point[0].middle + row[1] * point[1].middle + row[2] * point[2].middle +
                   octave->shift[axis];
        far += fabs(at[axis]);
    }
    lwi_affine value = {.middle = probe(octave, at, slope),
                        .error = MOST_CURVATURE / 2 * cells * cells + ROUNDING + far * 1e-14};
    for (int k = 0; k < 3; k++) {
        double along = slope[0] * octave->axes[0][k] + slope[1] * octave->axes[1][k] +
                       slope[2] * octave->axes[2][k];
        for (int axis = 0; axis < 3; axis++)
            value.lean[axis] += along * point[k].lean[axis];
        value.error += fabs(along) * point[k].error;
    }
    value = lwi_affine_map(lwi_affine_within(value, -1.5, 1.5), 0.5, 0.5);
    return lwi_affine_map(lwi_affine_step(value), 2, -1);
}

double lwi_estimate_reach(const lwi_affine *point)
{
    double farthest = 0, error = 0;
    for (int corner = 0; corner < 4; corner++) {
        double square = 0;
        for (int k = 0; k < 3; k++) {
            const double *lean = point[k].lean;
            double x =
                lean[0] + (corner & 1 ? lean[1] : -lean[1]) + (corner & 2 ? lean[2] : -lean[2]);
            square += x * x;
        }
        farthest = LWI_MAX(farthest, square);
    }
    for (int k = 0; k < 3; k++)
        error += point[k].error * point[k].error;
    return sqrt(farthest) + sqrt(error);
}

lwi_affine lwi_estimate_noise(const lwi_estimate *e, const lwi_operation *op, lwi_affine lift)
{
    lwi_affine point[3] = {e->datum[0], e->datum[1], e->datum[2]};
    for (int k = 0; k < 3 && (lift.low != 0 || lift.high != 0); k++)
        point[k] = lwi_affine_add(point[k], lwi_affine_multiply(e->up[k], lift));
    double reach = lwi_estimate_reach(point), mean = lwi_octave_mean(op->action);
    lwi_affine sum = lwi_affine_range(0, 0);
    for (uint32_t i = 0; i < op->count; i++) {
        const lwi_terrain_octave *octave = &e->type->octaves[op->first + i];
        lwi_affine value = estimate_octave(octave, point, reach);
        if (op->action != LWI_DO_FBM)
            value = lwi_affine_abs(value);
        if (op->action == LWI_DO_RIDGED)
            value = lwi_affine_square(lwi_affine_map(value, -1, 1));
        value = lwi_estimate_fading(lwi_affine_map(value, 1, -mean),
                                    lwi_showing(octave->wavelength, e->resolution));
        sum =
            lwi_affine_add(sum, lwi_affine_map(value, octave->amplitude, octave->amplitude * mean));
    }
    return sum;
}
