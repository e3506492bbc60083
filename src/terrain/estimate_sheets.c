/* The channels within a box: by a tangent plane where it is small, otherwise by the hulls. */
#include "terrain/estimate.h"
#include "terrain/terrain.h"

/* A tangent plane is tried for a box that spans at most so many texels. */
#define TANGENT_SPAN 5

/* Where the box falls on one sheet. */
typedef struct footing {
    lwi_affine at[2], weight;
    lwi_affine wild, wild_below; /* The share of its relief that this sheet keeps, and the next. */
    uint32_t first[2], last[2];  /* The texels that it reads. */
} footing;

static lwi_affine along(const lwi_estimate *e, lwi_vec3 axis)
{
    lwi_affine sum =
        lwi_affine_add(lwi_affine_map(e->up[0], axis.x, 0), lwi_affine_map(e->up[1], axis.y, 0));
    return lwi_affine_add(sum, lwi_affine_map(e->up[2], axis.z, 0));
}

static bool project_sphere(const lwi_estimate *e, const lwi_sheet_place *place, footing *f)
{
    lwi_affine facing = along(e, place->centre);
    if (facing.high < place->horizon - 1e-12)
        return false;
    f->weight = lwi_affine_range(facing.low > place->horizon + 1e-12, 1);
    facing = lwi_affine_max(facing, lwi_affine_range(place->horizon, place->horizon));
    lwi_affine inverse = lwi_affine_reciprocal(lwi_affine_map(facing, 1, place->bias));
    for (int axis = 0; axis < 2; axis++)
        f->at[axis] = lwi_affine_multiply(along(e, place->axes[axis]), inverse);
    return true;
}

static void project_flat(const lw_terrain *terrain, const lwi_estimate *e,
                         const lwi_sheet_place *place, footing *f)
{
    f->weight = lwi_affine_range(1, 1);
    for (int axis = 0; axis < 2; axis++) {
        double period = lwi_terrain_period(terrain, axis);
        lwi_affine x =
            lwi_affine_map(e->datum[axis ? 2 : 0], 1, axis ? -place->centre.z : -place->centre.x);
        if (period > 0) {
            x = lwi_affine_map(x, 1, -floor(x.middle / period + 0.5) * period);
            /* The apron repeats the far side, so a box may reach a little over the seam. */
            double limit =
                period / 2 + (place->fade > 0 ? 0 : (LWI_APRON - 2) / place->scale[axis]);
            if (!(x.low > -limit && x.high < limit))
                x = lwi_affine_range(-period / 2, period / 2);
        }
        f->at[axis] = x;
    }
}

static void calm_below(const lwi_sheet_place *place, footing *f)
{
    lwi_affine near = f->weight;
    for (int axis = 0; axis < 2; axis++) {
        double edge = lwi_sheet_middle(place, axis) - place->margin;
        lwi_affine inside =
            lwi_affine_map(lwi_affine_abs(f->at[axis]), -fabs(place->scale[axis]) / place->calm,
                           1 + edge / place->calm);
        near = lwi_affine_multiply(near, lwi_affine_step(inside));
    }
    f->wild_below = lwi_affine_multiply(f->wild_below, lwi_affine_map(near, -1, 1));
}

static bool find_footing(const lw_terrain *terrain, const lwi_estimate *e,
                         const lwi_sheet_place *place, footing *f)
{
    if (terrain->radius == 0)
        project_flat(terrain, e, place, f);
    else if (!project_sphere(e, place, f))
        return false;
    f->wild = f->wild_below;
    if (place->calm > 0)
        calm_below(place, f);
    for (int axis = 0; axis < 2; axis++) {
        double middle = lwi_sheet_middle(place, axis);
        lwi_affine x = lwi_affine_map(f->at[axis], place->scale[axis], 0);
        if (place->fade > 0) {
            lwi_affine inside = lwi_affine_map(lwi_affine_abs(x), -1 / place->fade,
                                               (middle - place->margin) / place->fade);
            f->weight = lwi_affine_multiply(f->weight, lwi_affine_step(inside));
        }
        x = f->at[axis] = lwi_affine_clamp(lwi_affine_map(x, 1, middle), 1, 2 * middle - 1);
        f->first[axis] = (uint32_t)lwi_clamp(x.low + 0.499, 1, 2 * middle - 1) - 1;
        f->last[axis] = (uint32_t)lwi_clamp(x.high + 0.501, 1, 2 * middle - 1) + 1;
    }
    return f->weight.high > 0;
}

/* One channel's texels under a small box. */
typedef struct window {
    double numbers[TANGENT_SPAN + 2][TANGENT_SPAN + 2];
    uint32_t size[2];
} window;

/* A spline's second derivatives are blends of its coefficients' second differences. */
static double bending(const window *w, const double reach[2])
{
    double across = 0, down = 0, twist = 0;
    for (uint32_t row = 1; row < w->size[1]; row++) {
        const double *here = w->numbers[row], *above = w->numbers[row - 1];
        for (uint32_t column = 1; column < w->size[0]; column++)
            twist = LWI_MAX(
                twist, fabs(here[column] - here[column - 1] - above[column] + above[column - 1]));
        for (uint32_t column = 0; row > 1 && column < w->size[0]; column++)
            down =
                LWI_MAX(down, fabs(here[column] - 2 * above[column] + w->numbers[row - 2][column]));
    }
    for (uint32_t row = 0; row < w->size[1]; row++)
        for (const double *at = w->numbers[row] + 2; at < w->numbers[row] + w->size[0]; at++)
            across = LWI_MAX(across, fabs(at[0] - 2 * at[-1] + at[-2]));
    return (across * reach[0] * reach[0] + down * reach[1] * reach[1]) / 2 +
           twist * reach[0] * reach[1];
}

/* The spline's weights and their slopes in the middle of the box, along each axis. */
typedef struct tangent {
    double weights[2][3], slopes[2][3], reach[2];
    uint32_t first[2]; /* Within the window. */
    lwi_affine offset[2];
} tangent;

static tangent find_tangent(const footing *f)
{
    tangent t;
    for (int axis = 0; axis < 2; axis++) {
        double middle = (f->at[axis].low + f->at[axis].high) / 2;
        uint32_t nearest = (uint32_t)lwi_clamp(middle + 0.5, f->first[axis] + 1, f->last[axis] - 1);
        double x = middle - nearest;
        double weights[3] = {(0.5 - x) * (0.5 - x) / 2, 0.75 - x * x, (0.5 + x) * (0.5 + x) / 2};
        double slopes[3] = {x - 0.5, -2 * x, x + 0.5};
        memcpy(t.weights[axis], weights, sizeof weights);
        memcpy(t.slopes[axis], slopes, sizeof slopes);
        t.first[axis] = nearest - 1 - f->first[axis];
        t.offset[axis] = lwi_affine_map(f->at[axis], 1, -middle);
        t.reach[axis] = t.offset[axis].high;
    }
    return t;
}

static lwi_affine estimate_channel(const lwi_sheet *sheet, const footing *f, const tangent *t,
                                   int channel)
{
    window w = {.size = {f->last[0] - f->first[0] + 1, f->last[1] - f->first[1] + 1}};
    const lwi_texel *row = sheet->texels + (size_t)f->first[1] * sheet->place.size[0] + f->first[0];
    double low = lwi_texel_number(row, channel), high = low;
    for (uint32_t j = 0; j < w.size[1]; j++) {
        for (uint32_t i = 0; i < w.size[0]; i++) {
            double number = w.numbers[j][i] =
                lwi_texel_number(row + (size_t)j * sheet->place.size[0] + i, channel);
            low = LWI_MIN(low, number);
            high = LWI_MAX(high, number);
        }
    }
    if (low == high)
        return lwi_affine_range(low, high);
    double value = 0, slope[2] = {0, 0};
    for (uint32_t j = 0; j < 3; j++) {
        for (uint32_t i = 0; i < 3; i++) {
            double number = w.numbers[t->first[1] + j][t->first[0] + i];
            value += number * t->weights[0][i] * t->weights[1][j];
            slope[0] += number * t->slopes[0][i] * t->weights[1][j];
            slope[1] += number * t->weights[0][i] * t->slopes[1][j];
        }
    }
    lwi_affine plane = lwi_affine_add(lwi_affine_map(t->offset[0], slope[0], value),
                                      lwi_affine_map(t->offset[1], slope[1], 0));
    plane.error += bending(&w, t->reach);
    return lwi_affine_within(plane, low, high);
}

static void estimate_sheet(const lw_terrain *terrain, lwi_estimate *e, const lwi_sheet *sheet,
                           const footing *f)
{
    lwi_affine *channels = e->registers;
    if (f->last[0] - f->first[0] <= TANGENT_SPAN + 1 &&
        f->last[1] - f->first[1] <= TANGENT_SPAN + 1) {
        tangent t = find_tangent(f);
        for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++)
            channels[channel] = estimate_channel(sheet, f, &t, channel);
    } else {
        lwi_hull hull = lwi_sheet_hull(sheet, f->first, f->last);
        for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++)
            channels[channel] = lwi_affine_range(hull.low[channel], hull.high[channel]);
    }
    for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++) {
        double step = lwi_codings[channel].step * (channel == LWI_ROOM ? terrain->detail : 1);
        channels[channel] = lwi_affine_map(channels[channel], step, lwi_codings[channel].least);
    }
    e->type = NULL;
    lwi_affine relief = lwi_estimate_formula(e, sheet->relief, &sheet->relief->height);
    relief = lwi_affine_clamp(relief, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT);
    channels[LWI_GROUND] =
        lwi_affine_add(channels[LWI_GROUND], lwi_affine_multiply(relief, f->wild));
    lwi_affine room = lwi_estimate_formula(e, sheet->relief, &sheet->relief->occurs);
    channels[LWI_ROOM] = lwi_affine_multiply(channels[LWI_ROOM], lwi_affine_clamp(room, 0, 1));
}

void lwi_estimate_sheets(const lw_terrain *terrain, lwi_estimate *e)
{
    lwi_affine blend[LWI_SHAPING_CHANNELS] = {{0}};
    /* Each sheet is mixed under those above it, by the share of the weight so far that it takes. */
    double least_covered = 0, most_covered = 0;
    footing f = {.wild_below = lwi_affine_range(1, 1)};
    for (uint32_t s = terrain->sheet_count; s-- > 0 && least_covered < 1;) {
        if (!find_footing(terrain, e, &terrain->sheets[s].place, &f))
            continue;
        estimate_sheet(terrain, e, &terrain->sheets[s], &f);
        double least = f.weight.low * (1 - most_covered),
               most = f.weight.high * (1 - least_covered);
        lwi_affine share = lwi_affine_range(most_covered > 0 ? least / (least + most_covered) : 1,
                                            most / (most + least_covered));
        for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++)
            blend[channel] = lwi_affine_mix(blend[channel], e->registers[channel], share);
        least_covered = f.weight.low >= 1 ? 1 : lwi_lerp(least_covered, 1, f.weight.low);
        most_covered = lwi_lerp(most_covered, 1, f.weight.high);
    }
    memcpy(e->registers, blend, sizeof blend);
    lwi_affine above = lwi_affine_max(blend[LWI_GROUND], lwi_affine_range(0, 0));
    e->registers[LWI_TEMPERATURE] =
        lwi_affine_add(blend[LWI_TEMPERATURE], lwi_affine_map(above, -LWI_LAPSE, 0));
}
