/* Reading the sheets, from the uppermost down until every point is covered. */
#include "terrain/run.h"

/* Where the points fall on one sheet. */
typedef struct footing {
    lwi_row nearest[2], offset[2]; /* A texel's column and row, and from -0.5 to 0.5 beside it. */
    lwi_row weight;
    lwi_row wild, wild_below; /* The share of its relief that this sheet keeps, and the next. */
} footing;

LWI_INLINE vd along(const lwi_terrain_run *run, uint32_t i, lwi_vec3 axis)
{
    return run->up[0].v[i] * axis.x + run->up[1].v[i] * axis.y + run->up[2].v[i] * axis.z;
}

static bool project_sphere(const lwi_terrain_run *run, const lwi_sheet_place *place, footing *f)
{
    LWI_EACH(run, i)
        f->weight.v[i] = along(run, i, place->centre) - place->horizon;
    if (!lwi_row_any_positive(run, &f->weight))
        return false;
    LWI_EACH(run, i) {
        vd inverse = 1 / (vd_max(f->weight.v[i], vd_set(0)) + (place->bias + place->horizon));
        f->weight.v[i] = vd_clamp(f->weight.v[i] * 1e30, 0, 1);
        for (int axis = 0; axis < 2; axis++)
            f->offset[axis].v[i] = along(run, i, place->axes[axis]) * inverse;
    }
    return true;
}

static void project_flat(const lwi_terrain_run *run, const lwi_sheet_place *place, footing *f)
{
    lwi_row_fill(run, &f->weight, 1);
    for (int axis = 0; axis < 2; axis++) {
        double period = lwi_terrain_period(run->terrain, axis);
        LWI_EACH(run, i) {
            vd x =
                axis ? run->datum[2].v[i] - place->centre.z : run->datum[0].v[i] - place->centre.x;
            f->offset[axis].v[i] = period > 0 ? x - vd_round(x / period) * period : x;
        }
    }
}

LWI_INLINE void calm_below(const lwi_terrain_run *run, const lwi_sheet_place *place, footing *f)
{
    double rate = 1 / place->calm;
    LWI_EACH(run, i) {
        vd near = f->weight.v[i];
        for (int axis = 0; axis < 2; axis++) {
            double edge = lwi_sheet_middle(place, axis) - place->margin;
            near *= vd_step(1 + (edge - vd_abs(f->offset[axis].v[i] * place->scale[axis])) * rate);
        }
        f->wild_below.v[i] *= 1 - near;
    }
}

/* False if the sheet has no weight at any point. */
static bool find_footing(const lwi_terrain_run *run, const lwi_sheet_place *place, footing *f)
{
    if (run->terrain->radius == 0)
        project_flat(run, place, f);
    else if (!project_sphere(run, place, f))
        return false;
    LWI_EACH(run, i)
        f->wild.v[i] = f->wild_below.v[i];
    if (place->calm > 0)
        calm_below(run, place, f);
    for (int axis = 0; axis < 2; axis++) {
        double middle = lwi_sheet_middle(place, axis), rate = place->fade > 0 ? 1 / place->fade : 0;
        LWI_EACH(run, i) {
            vd x = f->offset[axis].v[i] * place->scale[axis];
            if (rate > 0)
                f->weight.v[i] *= vd_step((middle - place->margin - vd_abs(x)) * rate);
            x = vd_clamp(x + middle, 1, 2 * middle - 1);
            f->nearest[axis].v[i] = vd_round(x);
            f->offset[axis].v[i] = x - f->nearest[axis].v[i];
        }
    }
    return lwi_row_any_positive(run, &f->weight);
}

LWI_INLINE const lwi_texel *texel_under(const lwi_sheet *sheet, const footing *f, uint32_t point)
{
    return sheet->texels + (size_t)(int64_t)(f->nearest[1].at[point] * sheet->place.size[0] +
                                             f->nearest[0].at[point]);
}

LWI_INLINE void fetch(lwi_patch *patch, const lwi_sheet *sheet, const lwi_texel *middle)
{
    if (patch->middle == middle)
        return;
    patch->middle = middle;
    for (int k = 0; k < 9; k++) {
        const lwi_texel *texel =
            middle + (k / 3 - 1) * (ptrdiff_t)sheet->place.size[0] + (k % 3 - 1);
        for (int channel = 0; channel < LWI_SMOOTH_CHANNELS; channel++)
            patch->values[k][channel] = lwi_texel_number(texel, channel);
    }
}

LWI_INLINE void spline_weights(const footing *f, uint32_t i, vd weights[9])
{
    vd sides[2][3];
    for (int axis = 0; axis < 2; axis++) {
        vd x = f->offset[axis].v[i];
        sides[axis][0] = (0.5 - x) * (0.5 - x) * 0.5;
        sides[axis][1] = 0.75 - x * x;
        sides[axis][2] = (0.5 + x) * (0.5 + x) * 0.5;
    }
    for (int k = 0; k < 9; k++)
        weights[k] = sides[0][k % 3] * sides[1][k / 3];
}

/* The two forms add the same terms in the same order. */
LWI_INLINE void sum_vector(lwi_terrain_run *run, uint32_t i, const vd weights[9], int channels)
{
    for (int channel = 0; channel < channels; channel++) {
        vd sum = weights[0] * run->patch.values[0][channel];
        for (int k = 1; k < 9; k++)
            sum += weights[k] * run->patch.values[k][channel];
        run->registers[channel].v[i] = sum;
    }
}

LWI_INLINE void sum_point(lwi_terrain_run *run, uint32_t point, const vd weights[9])
{
    double sums[LWI_SMOOTH_CHANNELS];
    for (int channel = 0; channel < LWI_SMOOTH_CHANNELS; channel++)
        sums[channel] =
            LWI_LANE(weights[0], point % LWI_DOUBLE_LANES) * run->patch.values[0][channel];
    for (int k = 1; k < 9; k++)
        for (int channel = 0; channel < LWI_SMOOTH_CHANNELS; channel++)
            sums[channel] +=
                LWI_LANE(weights[k], point % LWI_DOUBLE_LANES) * run->patch.values[k][channel];
    for (int channel = 0; channel < LWI_SMOOTH_CHANNELS; channel++)
        run->registers[channel].at[point] = sums[channel];
}

static void interpolate(lwi_terrain_run *run, const lwi_sheet *sheet, const footing *f,
                        int channels)
{
    LWI_EACH(run, i) {
        uint32_t first = i * LWI_DOUBLE_LANES;
        vd weights[9];
        spline_weights(f, i, weights);
        bool apart = vd_any_positive(vd_abs(f->nearest[0].v[i] - f->nearest[0].at[first]) +
                                     vd_abs(f->nearest[1].v[i] - f->nearest[1].at[first]));
        if (!apart) {
            fetch(&run->patch, sheet, texel_under(sheet, f, first));
            sum_vector(run, i, weights, channels);
        }
        for (uint32_t point = first; apart && point < first + LWI_DOUBLE_LANES; point++) {
            fetch(&run->patch, sheet, texel_under(sheet, f, point));
            sum_point(run, point, weights);
        }
    }
    for (int channel = LWI_RUGGEDNESS; channel < channels; channel++) {
        double step = lwi_codings[channel].step * (channel == LWI_ROOM ? run->terrain->detail : 1);
        LWI_EACH(run, i)
            run->registers[channel].v[i] =
                run->registers[channel].v[i] * step + lwi_codings[channel].least;
    }
    run->type = NULL;
    const lwi_row *relief = lwi_run_formula(run, sheet->relief, &sheet->relief->height);
    LWI_EACH(run, i)
        run->registers[LWI_GROUND].v[i] +=
            vd_clamp(relief->v[i], -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT) * f->wild.v[i];
    const lwi_row *room = lwi_run_formula(run, sheet->relief, &sheet->relief->occurs);
    LWI_EACH(run, i)
        run->registers[LWI_ROOM].v[i] *= vd_clamp(room->v[i], 0, 1);
}

/* Kinds of rock cannot be blended, so the sheet that completes half of the weight names them. */
static void name_rock(lwi_terrain_run *run, const lwi_sheet *sheet, const footing *f,
                      const lwi_row *left)
{
    for (uint32_t point = 0; point < run->vectors * LWI_DOUBLE_LANES; point++)
        for (int channel = LWI_STONE; left->at[point] >= 0.5 && channel < LWI_CHANNELS; channel++)
            run->registers[channel].at[point] =
                lwi_texel_number(texel_under(sheet, f, point), channel);
}

void lwi_run_sheets(lwi_terrain_run *run, int channels)
{
    const lw_terrain *terrain = run->terrain;
    int smooth = LWI_MIN(channels, LWI_SMOOTH_CHANNELS);
    lwi_row sums[LWI_SMOOTH_CHANNELS], left = {0};
    lwi_row_fill(run, &left, 1);
    bool summing = false, covered = false;
    footing f = {0};
    lwi_row_fill(run, &f.wild_below, 1);
    for (uint32_t s = terrain->sheet_count; s-- > 0 && !covered;) {
        if (!find_footing(run, &terrain->sheets[s].place, &f))
            continue;
        interpolate(run, &terrain->sheets[s], &f, smooth);
        if (channels > smooth)
            name_rock(run, &terrain->sheets[s], &f, &left);
        LWI_EACH(run, i) {
            vd taken = left.v[i] * f.weight.v[i];
            left.v[i] -= taken;
            f.weight.v[i] = taken;
        }
        covered = !lwi_row_any_positive(run, &left);
        for (int channel = 0; channel < smooth && (summing || !covered); channel++)
            LWI_EACH(run, i)
                sums[channel].v[i] = (summing ? sums[channel].v[i] : vd_set(0)) +
                                     f.weight.v[i] * run->registers[channel].v[i];
        summing |= !covered;
    }
    if (summing)
        memcpy(run->registers, sums, (size_t)smooth * sizeof *sums);
    else if (!covered) /* Only a made-up save leaves a place bare. */
        memset(run->registers, 0, LWI_CHANNELS * sizeof *sums);
    LWI_EACH(run, i)
        run->registers[LWI_TEMPERATURE].v[i] -=
            LWI_LAPSE * vd_max(run->registers[LWI_GROUND].v[i], vd_set(0));
}
