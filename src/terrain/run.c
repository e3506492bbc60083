/* From positions to the types that share them. */
#include "terrain/run.h"

void lwi_run_begin(lwi_terrain_run *run, const lw_terrain *terrain, double resolution)
{
    run->terrain = terrain;
    run->resolution = resolution;
    run->patch.middle = NULL;
    memset(&run->registers[LWI_ZERO], 0, sizeof(lwi_row));
}

static void place_vector(lwi_terrain_run *run, uint32_t i, const double *positions)
{
    double radius = run->terrain->radius;
    vd p[3];
    vd_load_triples(positions, p);
    if (radius > 0) {
        /* The nudge gives the very centre a direction, and changes no other position. */
        p[1] += 1e-100;
        vd length = vd_sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
        vd inverse = 1 / vd_max(length, vd_set(1e-100));
        run->registers[LWI_ALTITUDE].v[i] = length - radius;
        for (int axis = 0; axis < 3; axis++) {
            run->up[axis].v[i] = p[axis] * inverse;
            run->datum[axis].v[i] = run->up[axis].v[i] * radius;
        }
    } else {
        run->registers[LWI_ALTITUDE].v[i] = p[1];
        for (int axis = 0; axis < 3; axis++) {
            run->up[axis].v[i] = vd_set(axis == 1);
            run->datum[axis].v[i] = axis == 1 ? vd_set(0) : p[axis];
        }
    }
    run->registers[LWI_DOWNWIND].v[i] = run->datum[0].v[i] * lwi_wind[0] +
                                        run->datum[1].v[i] * lwi_wind[1] +
                                        run->datum[2].v[i] * lwi_wind[2];
}

static void place(lwi_terrain_run *run, const double *positions)
{
    uint32_t whole = run->count / LWI_DOUBLE_LANES;
    for (uint32_t i = 0; i < whole; i++)
        place_vector(run, i, positions + (size_t)3 * LWI_DOUBLE_LANES * i);
    for (uint32_t i = whole; i < run->vectors; i++) {
        double padded[LWI_DOUBLE_LANES][3];
        for (uint32_t lane = 0; lane < LWI_DOUBLE_LANES; lane++) {
            size_t point = LWI_MIN(i * LWI_DOUBLE_LANES + lane, run->count - 1);
            memcpy(padded[lane], positions + 3 * point, sizeof padded[lane]);
        }
        place_vector(run, i, (const double *)padded);
    }
}

static void find_strengths(lwi_terrain_run *run)
{
    const lw_terrain *terrain = run->terrain;
    double least = LWI_LEAST_STRENGTH;
    lwi_row_fill(run, &run->strongest, least);
    run->present_count = 0;
    for (uint32_t t = 0; t < terrain->content.type_count; t++) {
        const lwi_type *type = terrain->content.types[t];
        if (!lwi_type_competes(terrain, t)) {
            lwi_row_fill(run, &run->strengths[t], 0);
            continue;
        }
        const lwi_row *strength = terrain->only_type == t
                                      ? &run->registers[LWI_ZERO]
                                      : lwi_run_formula(run, type, &type->occurs);
        LWI_EACH(run, i) {
            run->strengths[t].v[i] = vd_clamp(strength->v[i], least, LWI_MOST_STRENGTH);
            run->strongest.v[i] = vd_max(run->strongest.v[i], run->strengths[t].v[i]);
        }
        run->present[run->present_count++] = (uint8_t)t;
        least = 0;
    }
}

static void find_shares(lwi_terrain_run *run)
{
    uint32_t candidates = run->present_count;
    lwi_row_fill(run, &run->per_claim, 0);
    run->present_count = 0;
    for (uint32_t k = 0; k < candidates; k++) {
        vd most = vd_set(0);
        LWI_EACH(run, i) {
            vd claim = lwi_claim(run, run->present[k], i);
            run->per_claim.v[i] += claim;
            most = vd_max(most, claim);
        }
        if (vd_any_positive(most))
            run->present[run->present_count++] = run->present[k];
    }
    LWI_EACH(run, i)
        run->per_claim.v[i] = candidates ? 1 / run->per_claim.v[i] : vd_set(0);
}

void lwi_run_load(lwi_terrain_run *run, const double *positions, size_t count, int channels)
{
    run->count = (uint32_t)LWI_MIN(count, LWI_RUN);
    run->vectors = (run->count + LWI_LANES - 1) / LWI_LANES * LWI_DOUBLE_PARTS;
    run->type = NULL;
    place(run, positions);
    lwi_run_sheets(run, channels);
    find_strengths(run);
    find_shares(run);
}

void lwi_run_pull(lwi_terrain_run *run)
{
    for (uint32_t i = 0; i < run->count; i++)
        run->points[i] = (lwi_vec3){run->datum[0].at[i], run->datum[1].at[i], run->datum[2].at[i]};
    run->pulled = lwi_features_pull(run->terrain->features, run->points, run->count,
                                    run->resolution, run->pulls);
}

const lwi_row *lwi_run_type_height(lwi_terrain_run *run, const lwi_type *type)
{
    lwi_row *height = lwi_run_formula(run, type, &type->height);
    LWI_EACH(run, i)
        height->v[i] = vd_clamp(height->v[i], -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT) *
                       run->registers[LWI_ROOM].v[i];
    return height;
}

void lwi_run_height(lwi_terrain_run *run, lwi_row *height)
{
    lwi_row_fill(run, height, 0);
    for (uint32_t k = 0; k < run->present_count; k++) {
        const lwi_row *own = lwi_run_type_height(run, run->terrain->content.types[run->present[k]]);
        LWI_EACH(run, i)
            height->v[i] += lwi_share(run, run->present[k], i) * own->v[i];
    }
}
