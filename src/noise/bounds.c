/* Bounds of a fractal field over a box.
 *
 * Each octave is sampled at the box's centre, and can stray from there only as fast as its family's
 * limits allow. The octaves' intervals then go through the fractal's own arithmetic. */
#include "core/maths.h"
#include "noise/noise.h"

/* Covers the rounding of a few dozen float operations on numbers near 1. */
#define ROUNDING 4e-6

/* The same for a few double operations, as a share of a coordinate. */
#define COORDINATE_ROUNDING 0x1p-48

/* Cells from the origin beyond which an octave is no longer continuous, or may overflow. */
#define FARTHEST 0x1p50

typedef struct interval {
    double low, high;
} interval;

/* The most that an octave's first and second derivatives can be along any line, by the cell. */
typedef struct limits {
    double slope, curve;
} limits;

/* By smooth family, then dimensions. A derivative is a sum of one term a lattice point, so it is
 * largest when each point has the slope or height that makes its own term largest. These are the
 * maxima of that sum over a fine grid of places and directions, with 5% added for what lies
 * between. */
static const limits smooth_limits[3][2] = {
    [LW_FAMILY_GRADIENT] = {{3.1, 13.9}, {3.51, 12.9}},
    [LW_FAMILY_VALUE] = {{3.94, 14.8}, {3.94, 14.8}},
    [LW_FAMILY_SIMPLEX] = {{4.9, 28.9}, {6.5, 47.9}},
};

/* What is known of one octave over the box. */
typedef struct octave_bounds {
    interval value;
    double slope[3];     /* The slope anywhere is within... */
    double slope_radius; /* ...this distance of that one. */
} octave_bounds;

static interval about(double centre, double radius)
{
    return (interval){LWI_MAX(centre - radius, -1) - ROUNDING,
                      LWI_MIN(centre + radius, 1) + ROUNDING};
}

static double length(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* `half` is half the box's size, in the octave's cells. */
static octave_bounds bound_smooth(const lw_noise *noise, const lwi_octave *octave,
                                  const double centre[3], const double half[3])
{
    limits most = smooth_limits[noise->desc.family][noise->desc.dimensions - 2];
    double reach = length(half);
    octave_bounds bounds = {about(0, 1), {0, 0, 0}, most.slope};
    if (most.slope * reach >= 2)
        return bounds;
    lwi_probe probe;
    noise->sampler->probe(noise, octave, centre, &probe);
    double by_taylor = most.curve * reach * reach / 2;
    for (int axis = 0; axis < 3; axis++)
        by_taylor += fabs((double)probe.slope[axis]) * half[axis];
    bounds.value = about(probe.value, LWI_MIN(most.slope * reach, by_taylor));
    if (most.curve * reach < most.slope) {
        for (int axis = 0; axis < 3; axis++)
            bounds.slope[axis] = probe.slope[axis];
        bounds.slope_radius = most.curve * reach + 8 * ROUNDING;
    }
    return bounds;
}

/* The distance to the nearest or second nearest site changes no faster than the sample moves. */
static octave_bounds bound_cellular(const lw_noise *noise, const lwi_octave *octave,
                                    const double centre[3], const double half[3])
{
    const lw_noise_desc *desc = &noise->desc;
    double reach =
        desc->cell_distance == LW_DISTANCE_MANHATTAN ? half[0] + half[1] + half[2] : length(half);
    double change =
        reach * noise->cell_slope * (desc->cell_result == LW_NOISE_CELL_DIFFERENCE ? 2 : 1);
    if (desc->cell_result == LW_NOISE_CELL_VALUE || change >= 2)
        return (octave_bounds){.value = about(0, 1)};
    lwi_probe probe;
    noise->sampler->probe(noise, octave, centre, &probe);
    return (octave_bounds){.value = about(probe.value, change)};
}

static interval size_of(interval x)
{
    return (interval){LWI_MAX(LWI_MAX(x.low, -x.high), 0), LWI_MAX(-x.low, x.high)};
}

/* What a fractal keeps between octaves. */
typedef struct fractal_bounds {
    interval detail;
    double steepness[3], steepness_radius;
} fractal_bounds;

static interval ridged_term(const lw_noise_desc *desc, interval value, interval *detail)
{
    interval size = size_of(value);
    double low = lwi_clamp(1 - size.high / desc->ridge_offset - ROUNDING, 0, 1);
    double high = lwi_clamp(1 - size.low / desc->ridge_offset + ROUNDING, 0, 1);
    interval signal = {low * low * detail->low, high * high * detail->high};
    detail->low = lwi_clamp(signal.low * desc->ridge_gain - ROUNDING, 0, 1);
    detail->high = lwi_clamp(signal.high * desc->ridge_gain + ROUNDING, 0, 1);
    return (interval){2 * signal.low - 1, 2 * signal.high - 1};
}

static interval damped_term(double damping, const octave_bounds *octave, fractal_bounds *state)
{
    for (int axis = 0; axis < 3; axis++)
        state->steepness[axis] += octave->slope[axis];
    state->steepness_radius += octave->slope_radius;
    double middle = length(state->steepness);
    double least = LWI_MAX(middle - state->steepness_radius, 0);
    double most = middle + state->steepness_radius;
    double weak = 1 + damping * least * least, strong = 1 + damping * most * most;
    interval value = octave->value;
    return (interval){value.low / (value.low < 0 ? weak : strong),
                      value.high / (value.high > 0 ? weak : strong)};
}

/* An octave's term in the weighted mean. */
static interval term_of(const lw_noise_desc *desc, const octave_bounds *octave,
                        fractal_bounds *state)
{
    interval size = size_of(octave->value);
    switch (desc->fractal) {
    case LW_FRACTAL_RIDGED:
        return ridged_term(desc, octave->value, &state->detail);
    case LW_FRACTAL_BILLOW:
        return (interval){2 * size.low - 1, 2 * size.high - 1};
    case LW_FRACTAL_DAMPED:
        return damped_term(desc->damping, octave, state);
    default:
        return octave->value;
    }
}

/* Apart from the warp. An axis that the field lacks is 0 in both arrays. */
static interval bound_octaves(const lw_noise *noise, const double centre[3], const double half[3])
{
    fractal_bounds state = {.detail = {1, 1}};
    interval total = {0, 0};
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        const lwi_octave *octave = &noise->octaves[i];
        double cells[3];
        for (int axis = 0; axis < 3; axis++) {
            double frequency = octave->frequency[axis];
            if (!((fabs(centre[axis]) + half[axis]) * frequency < FARTHEST))
                return (interval){-1, 1};
            cells[axis] = half[axis] * frequency * lwi_cell_length(&noise->desc, axis) + ROUNDING;
        }
        octave_bounds bounds = noise->desc.family == LW_FAMILY_CELLULAR
                                   ? bound_cellular(noise, octave, centre, cells)
                                   : bound_smooth(noise, octave, centre, cells);
        interval term = term_of(&noise->desc, &bounds, &state);
        total.low += term.low * octave->weight - ROUNDING / 4;
        total.high += term.high * octave->weight + ROUNDING / 4;
    }
    return (interval){lwi_clamp(total.low - ROUNDING, -1, 1),
                      lwi_clamp(total.high + ROUNDING, -1, 1)};
}

void lwi_noise_bounds(const lw_noise *noise, const double least[3], const double most[3],
                      float *low, float *high)
{
    int dimensions = noise->desc.dimensions == 2 ? 2 : 3;
    double centre[3] = {0, 0, 0}, half[3] = {0, 0, 0}, warp = noise->desc.warp;
    for (int axis = 0; axis < dimensions; axis++) {
        centre[axis] = (least[axis] + most[axis]) / 2;
        half[axis] = fabs(most[axis] - least[axis]) / 2 +
                     (fabs(least[axis]) + fabs(most[axis]) + warp) * COORDINATE_ROUNDING;
    }
    if (noise->warp[0]) {
        interval pushes[3];
        for (int axis = 0; axis < dimensions; axis++)
            pushes[axis] = bound_octaves(noise->warp[axis], centre, half);
        for (int axis = 0; axis < dimensions; axis++) {
            centre[axis] += warp * (pushes[axis].low + pushes[axis].high) / 2;
            half[axis] += warp * (pushes[axis].high - pushes[axis].low) / 2;
        }
    }
    interval bounds = bound_octaves(noise, centre, half);
    *low = lwi_tidy(bounds.low);
    *high = lwi_tidy(bounds.high);
}
