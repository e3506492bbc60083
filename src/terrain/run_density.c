/* Density, and the height at which it first turns solid. */
#include "terrain/run.h"

/* The search downward steps by this share of the density, and by at least so many metres. It ends
 * within SETTLED metres of the ground. */
#define STRIDE 0.7
#define LEAST_STRIDE 0.3
#define MOST_STRIDES 100
#define MOST_REFINEMENTS 12
#define SETTLED 1e-3

/* Metres by which a feature has lowered the ground, over which caves close. */
#define LEAST_LOWERED 0.5
#define MOST_LOWERED 4.0

/* How much of a shape there is at each point; NULL if none at any. */
static const lwi_row *shape_presence(lwi_terrain_run *run, const lwi_type *type,
                                     const lwi_part *part)
{
    if (part->source.kind != LW_TERRAIN_PART_SHAPE)
        return NULL;
    double showing =
        lwi_showing(part->source.extent, run->resolution) * LWI_MIN(run->terrain->detail, 1);
    if (showing == 0)
        return NULL;
    lwi_row *where = lwi_run_formula(run, type, &part->where);
    LWI_EACH(run, i)
        where->v[i] = vd_clamp(where->v[i], 0, 1) * showing;
    return lwi_row_any_positive(run, where) ? where : NULL;
}

/* The most by which a shape may change the density. It is 0 from twice the shape's reach on. */
LWI_INLINE vd leeway(vd density, double reach)
{
    return vd_clamp(2 * reach - vd_abs(density), 0, reach);
}

/* A cave raises the density of the rock for many metres round it. Where a valley has lowered the
 * ground into that rock, this would open a scar, so shapes there remove nothing. Gives the share
 * that they may still remove. */
static void find_hollowing(const lwi_terrain_run *run, const lwi_row *height, lwi_row *share)
{
    lwi_row_fill(run, share, 1);
    for (uint32_t i = 0; run->pulled && i < run->count; i++) {
        double above = run->registers[LWI_GROUND].at[i] + height->at[i] - run->pulls[i].altitude;
        share->at[i] = lwi_smoothstep(MOST_LOWERED, LEAST_LOWERED, run->pulls[i].weight * above);
    }
}

static void apply_shapes(lwi_terrain_run *run, const lwi_type *type, const lwi_row *hollowing)
{
    lwi_row *density = &run->registers[LWI_DENSITY];
    for (const lwi_part *part = type->parts; part < type->parts + type->part_count; part++) {
        double adds = part->source.adds, removes = part->source.removes;
        if (part->source.kind != LW_TERRAIN_PART_SHAPE)
            continue;
        lwi_row where;
        LWI_EACH(run, i)
            where.v[i] = leeway(density->v[i], LWI_MAX(adds, removes));
        const lwi_row *presence =
            lwi_row_any_positive(run, &where) ? shape_presence(run, type, part) : NULL;
        if (!presence)
            continue;
        where = *presence;
        run->known_lets &= ~type->upright_lets;
        const lwi_row *shaped = lwi_run_formula(run, type, &part->formula);
        LWI_EACH(run, i) {
            vd d = density->v[i], change = vd_max(shaped->v[i] - d, -leeway(d, adds));
            density->v[i] = d + where.v[i] * vd_min(change, leeway(d, removes) * hollowing->v[i]);
        }
    }
}

/* At the altitudes in the register. */
static void find_density(lwi_terrain_run *run, lwi_row *density)
{
    const lwi_row *altitude = &run->registers[LWI_ALTITUDE], *ground = &run->registers[LWI_GROUND];
    lwi_row *own = &run->registers[LWI_DENSITY];
    LWI_EACH(run, i)
        density->v[i] = run->present_count ? vd_set(0) : altitude->v[i] - ground->v[i];
    for (uint32_t k = 0; k < run->present_count; k++) {
        const lwi_type *type = run->terrain->content.types[run->present[k]];
        const lwi_row *height = lwi_run_type_height(run, type);
        LWI_EACH(run, i)
            own->v[i] = altitude->v[i] - ground->v[i] - height->v[i];
        lwi_row hollowing;
        find_hollowing(run, height, &hollowing);
        apply_shapes(run, type, &hollowing);
        LWI_EACH(run, i)
            density->v[i] += lwi_share(run, run->present[k], i) * own->v[i];
    }
    for (uint32_t i = 0; run->pulled && i < run->count; i++) {
        const lwi_pull *pull = &run->pulls[i];
        double d = lwi_lerp(density->at[i], altitude->at[i] - pull->altitude, pull->weight);
        density->at[i] = pull->floor > LWI_NO_FLOOR ? LWI_MIN(d, altitude->at[i] - pull->floor) : d;
    }
}

static void sample_density(const lw_terrain *terrain, const double *positions, size_t count,
                           double resolution, float *densities)
{
    lwi_terrain_run run;
    lwi_run_begin(&run, terrain, resolution);
    for (size_t first = 0; first < count; first += LWI_RUN) {
        lwi_row density = {0};
        lwi_run_load(&run, positions + 3 * first, count - first, LWI_SHAPING_CHANNELS);
        lwi_run_pull(&run);
        find_density(&run, &density);
        for (uint32_t i = 0; i < run.count; i++)
            densities[first + i] = lwi_tidy(density.at[i]);
    }
}

/* The highest and the lowest that the uppermost ground can be. Without shapes they are equal. */
static void bracket(lwi_terrain_run *run, lwi_row *top, lwi_row *bottom)
{
    *top = *bottom = run->registers[LWI_GROUND];
    for (uint32_t k = 0; k < run->present_count; k++) {
        const lwi_type *type = run->terrain->content.types[run->present[k]];
        const lwi_row *height = lwi_run_type_height(run, type);
        lwi_row share = {0};
        LWI_EACH(run, i) {
            share.v[i] = lwi_share(run, run->present[k], i);
            top->v[i] += share.v[i] * height->v[i];
            bottom->v[i] += share.v[i] * height->v[i];
        }
        for (const lwi_part *part = type->parts; part < type->parts + type->part_count; part++) {
            const lwi_row *where = shape_presence(run, type, part);
            for (uint32_t i = 0; where && i < run->vectors; i++) {
                top->v[i] += share.v[i] * where->v[i] * (double)part->source.adds;
                bottom->v[i] -= share.v[i] * where->v[i] * (double)part->source.removes;
            }
        }
    }
    for (uint32_t i = 0; i < run->count; i++) {
        top->at[i] = lwi_pulled_height(run, i, top->at[i]);
        bottom->at[i] = lwi_pulled_height(run, i, bottom->at[i]);
    }
}

/* One point's search: down to the first solid, then by false position (the Illinois way). */
typedef struct search {
    double air, air_density, solid, solid_density, stride;
    int tries, last_side;
    bool found_solid, done;
} search;

/* Takes in the density at an altitude, and gives the next to try. */
static double advance(search *s, double altitude, double density)
{
    int side = density > 0 ? 1 : -1;
    s->tries = s->found_solid || side > 0 ? s->tries + 1 : 0;
    s->done = fabs(density) < SETTLED || (side < 0 && s->last_side == 0) ||
              s->tries > (s->found_solid ? MOST_REFINEMENTS : MOST_STRIDES + 1);
    if (s->done)
        return altitude;
    double relaxed = side == s->last_side ? 0.5 : 1;
    s->last_side = side;
    if (side > 0) {
        s->air = altitude;
        s->air_density = density;
        s->solid_density *= relaxed;
    } else {
        s->solid = altitude;
        s->solid_density = density;
        s->air_density *= relaxed;
        s->found_solid = true;
    }
    if (!s->found_solid)
        return altitude - LWI_MAX(STRIDE * density, s->stride);
    return lwi_lerp(s->air, s->solid, s->air_density / (s->air_density - s->solid_density));
}

void lwi_run_find_top(lwi_terrain_run *run)
{
    lwi_row *altitude = &run->registers[LWI_ALTITUDE], bottom, density = {0};
    bracket(run, altitude, &bottom);
    search searches[LWI_RUN];
    bool done = true;
    for (uint32_t i = 0; i < run->count; i++) {
        double span = altitude->at[i] - bottom.at[i];
        searches[i] = (search){.stride = LWI_MAX(span / MOST_STRIDES, LEAST_STRIDE),
                               .done = !(span > SETTLED)};
        done &= searches[i].done;
    }
    while (!done) {
        find_density(run, &density);
        done = true;
        for (uint32_t i = 0; i < run->count; i++) {
            if (!searches[i].done)
                altitude->at[i] = advance(&searches[i], altitude->at[i], density.at[i]);
            done &= searches[i].done;
        }
    }
}

static void sample_heights(const lw_terrain *terrain, const double *positions, size_t count,
                           double resolution, double *altitudes)
{
    lwi_terrain_run run;
    lwi_run_begin(&run, terrain, resolution);
    for (size_t first = 0; first < count; first += LWI_RUN) {
        lwi_run_load(&run, positions + 3 * first, count - first, LWI_SHAPING_CHANNELS);
        lwi_run_pull(&run);
        lwi_run_find_top(&run);
        for (uint32_t i = 0; i < run.count; i++) {
            double altitude = run.registers[LWI_ALTITUDE].at[i];
            altitudes[first + i] = fabs(altitude) > 1e-30 ? altitude : 0;
        }
    }
}

static void sample_shares(const lw_terrain *terrain, uint32_t type, const double *positions,
                          size_t count, float *shares)
{
    lwi_terrain_run run;
    lwi_run_begin(&run, terrain, 0);
    for (size_t first = 0; first < count; first += LWI_RUN) {
        lwi_row share = {0};
        lwi_run_load(&run, positions + 3 * first, count - first, LWI_SHAPING_CHANNELS);
        LWI_EACH(&run, i)
            share.v[i] = lwi_share(&run, type, i);
        for (uint32_t i = 0; i < run.count; i++)
            shares[first + i] = lwi_tidy(share.at[i]);
    }
}

static void sample_climate(const lw_terrain *terrain, const double *positions, size_t count,
                           lwi_local_climate *out)
{
    lwi_terrain_run run;
    lwi_run_begin(&run, terrain, 0);
    for (size_t first = 0; first < count; first += LWI_RUN) {
        lwi_run_load(&run, positions + 3 * first, count - first, LWI_SMOOTH_CHANNELS);
        for (uint32_t i = 0; i < run.count; i++)
            out[first + i] = (lwi_local_climate){lwi_tidy(run.registers[LWI_TEMPERATURE].at[i]),
                                                 lwi_tidy(run.registers[LWI_RAINFALL].at[i]),
                                                 lwi_tidy(run.registers[LWI_FOREST].at[i])};
    }
}

const lwi_terrain_kernels LWI_KERNEL(lwi_terrain) = {sample_density, sample_heights, lwi_run_mixes,
                                                     sample_shares, sample_climate};
