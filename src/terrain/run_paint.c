/* Materials. Coats are read from the top down, so that what is hidden is never worked out. */
#include "terrain/features/farms.h"
#include "terrain/run.h"

/* Materials kept for a point until its heaviest four are chosen. */
#define KEPT 8

/* A weight too small to show. */
#define TRACE 1e-4

/* Of two types, one whose own ground is this many metres higher hides the other. */
#define STANDING_OUT 4.0

/* Metres between the heights from which a slope is taken, at the finest. */
#define LEAST_SLOPE_STEP 0.25
#define STEEPEST 100

/* Metres of depth over which an overlay's paint thins out. */
#define WHOLE_COAT 0.5
#define NO_COAT 1.5

typedef struct tally {
    float weight[KEPT];
    uint8_t material[KEPT];
    int count;
} tally;

static void add_to_tally(tally *t, uint32_t material, double weight)
{
    if (!(weight > TRACE))
        return;
    int slot = 0;
    while (slot < t->count && t->material[slot] != material)
        slot++;
    if (slot < t->count) {
        t->weight[slot] += (float)weight;
        return;
    }
    if (t->count < KEPT) {
        t->count++;
    } else {
        slot = 0;
        for (int other = 1; other < KEPT; other++)
            slot = t->weight[other] < t->weight[slot] ? other : slot;
        if (t->weight[slot] >= weight)
            return;
    }
    t->material[slot] = (uint8_t)material;
    t->weight[slot] = (float)weight;
}

static lw_material_mix heaviest_four(tally *t)
{
    lw_material_mix mix = {{0}, {0}};
    float weights[4], total = 0;
    int count = LWI_MIN(t->count, 4);
    for (int rank = 0; rank < count; rank++) {
        int best = 0;
        for (int slot = 1; slot < t->count; slot++)
            best = t->weight[slot] > t->weight[best] ? slot : best;
        mix.material[rank] = t->material[best];
        total += weights[rank] = t->weight[best];
        t->weight[best] = -1;
    }
    /* The others round down, so the first stays the heaviest. */
    mix.weight[0] = UINT8_MAX;
    for (int rank = 1; rank < 4; rank++) {
        mix.weight[rank] = rank < count ? (uint8_t)(UINT8_MAX * (weights[rank] / total)) : 0;
        mix.weight[0] = (uint8_t)(mix.weight[0] - mix.weight[rank]);
        mix.material[rank] = mix.material[mix.weight[rank] ? rank : 0];
    }
    return mix;
}

/* Gives each coat its part of what is `left`. Unless it is a cover, the lowest takes the rest. */
static void paint_type(lwi_terrain_run *run, const lwi_type *type, lwi_row *left, tally *tallies)
{
    uint32_t lowest = 0;
    for (uint32_t p = type->part_count; p-- > 0;) {
        const lwi_part *part = &type->parts[p];
        if (part->source.kind != LW_TERRAIN_PART_PAINT)
            continue;
        if (!lwi_row_any_positive(run, left))
            return;
        lowest = part->material;
        lwi_row *taken = lwi_run_formula(run, type, &part->where);
        LWI_EACH(run, i) {
            taken->v[i] = left->v[i] * vd_clamp(taken->v[i], 0, 1);
            left->v[i] -= taken->v[i];
        }
        if (lwi_row_any_positive(run, taken))
            for (uint32_t i = 0; i < run->count; i++)
                add_to_tally(&tallies[i], lowest, taken->at[i]);
    }
    for (uint32_t i = 0; !(type->flags & LW_TERRAIN_TYPE_COVER) && i < run->count; i++)
        add_to_tally(&tallies[i], lowest, left->at[i]);
}

/* A type shows most where its own ground is higher than the blend: rock stands through sand. */
static void find_prominence(lwi_terrain_run *run, uint32_t type, const lwi_row *height,
                            lwi_row *out)
{
    const lwi_row *own = lwi_run_type_height(run, run->terrain->content.types[type]);
    LWI_EACH(run, i) {
        vd standing = vd_clamp(1 + (own->v[i] - height->v[i]) * (1 / STANDING_OUT), 0.05, 4);
        out->v[i] = lwi_share(run, type, i) * (standing * standing);
    }
}

static void paint_types(lwi_terrain_run *run, const lwi_row *height, const lwi_row *left,
                        tally *tallies)
{
    lwi_row total, part = *left;
    lwi_row_fill(run, &total, 0);
    for (uint32_t k = 0; run->present_count > 1 && k < run->present_count; k++) {
        find_prominence(run, run->present[k], height, &part);
        LWI_EACH(run, i)
            total.v[i] += part.v[i];
    }
    for (uint32_t k = 0; k < run->present_count; k++) {
        if (run->present_count > 1) {
            find_prominence(run, run->present[k], height, &part);
            LWI_EACH(run, i)
                part.v[i] = left->v[i] * (part.v[i] / total.v[i]);
        }
        paint_type(run, run->terrain->content.types[run->present[k]], &part, tallies);
    }
    for (uint32_t i = 0; run->present_count == 0 && i < run->count; i++)
        add_to_tally(&tallies[i], 0, left->at[i]);
}

/* Gives what the types add, and the altitude of the ground without its shapes. */
static void find_surface(lwi_terrain_run *run, const double *positions, size_t count, int channels,
                         lwi_row *height, lwi_row *surface)
{
    lwi_run_load(run, positions, count, channels);
    lwi_run_pull(run);
    lwi_run_height(run, height);
    LWI_EACH(run, i)
        surface->v[i] = run->registers[LWI_GROUND].v[i] + height->v[i];
    for (uint32_t i = 0; run->pulled && i < run->count; i++)
        surface->at[i] = lwi_pulled_height(run, i, surface->at[i]);
}

/* The surface a step away, along each of two level directions. */
static void find_beside(lwi_terrain_run *run, const double *positions, size_t count, double step,
                        lwi_row beside[2])
{
    double radius = run->terrain->radius;
    lwi_vec3 moved[2][LWI_RUN];
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 p = {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]};
        lwi_vec3 up = radius > 0 ? lwi_unit(p) : (lwi_vec3){0, 1, 0};
        lwi_vec3 level =
            lwi_unit(lwi_cross(up, fabs(up.z) < 0.9 ? (lwi_vec3){0, 0, 1} : (lwi_vec3){1, 0, 0}));
        p = radius > 0 ? lwi_scale(up, radius) : p;
        moved[0][i] = lwi_add(p, lwi_scale(level, step));
        moved[1][i] = lwi_add(p, lwi_scale(lwi_cross(up, level), step));
    }
    for (int side = 0; side < 2; side++) {
        lwi_row height = {0};
        find_surface(run, (const double *)moved[side], count, LWI_SHAPING_CHANNELS, &height,
                     &beside[side]);
    }
}

static void slope_from_normals(lwi_terrain_run *run, const float *normals)
{
    lwi_row *slope = &run->registers[LWI_SLOPE];
    lwi_row_fill(run, slope, 0);
    for (size_t i = 0; i < run->count; i++) {
        lwi_vec3 normal = {normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]};
        double rise =
            lwi_dot(normal, (lwi_vec3){run->up[0].at[i], run->up[1].at[i], run->up[2].at[i]});
        double square = lwi_dot(normal, normal) / (rise * rise) - 1;
        slope->at[i] = rise < 0 ? STEEPEST : sqrt(lwi_clamp(square, 0, STEEPEST * STEEPEST));
    }
}

/* Overlays coat the uppermost ground, which a shape may have carved below `surface`: a path runs on
 * through a gully, but leaves the cave under it bare. True if the run must be loaded again. */
static bool thin_by_depth(lwi_terrain_run *run, const lwi_row *surface, lwi_paint *paints)
{
    lwi_row *altitude = &run->registers[LWI_ALTITUDE], raised = {0};
    LWI_EACH(run, i)
        raised.v[i] = altitude->v[i] + run->resolution / 2;
    bool moved = false;
    for (uint32_t i = 0; i < run->count; i++) {
        if (!(paints[i].weight > 0 && surface->at[i] - raised.at[i] > WHOLE_COAT))
            continue;
        if (!moved)
            lwi_run_find_top(run);
        moved = true;
        double depth = LWI_MIN(surface->at[i], altitude->at[i]) - raised.at[i];
        paints[i].weight *= (float)lwi_smoothstep(NO_COAT, WHOLE_COAT, depth);
    }
    return moved;
}

/* Sets the inputs that tell of water, and lays the overlays. `paints` may be NULL. */
static void paint_features(lwi_terrain_run *run, const lwi_paint *paints, lwi_row *left,
                           tally *tallies)
{
    const lwi_row *altitude = &run->registers[LWI_ALTITUDE];
    lwi_row_fill(run, left, 1);
    lwi_row_fill(run, &run->registers[LWI_WET], 0);
    run->registers[LWI_ABOVE_WATER] = *altitude;
    for (uint32_t i = 0; paints && i < run->count; i++) {
        add_to_tally(&tallies[i], paints[i].material, paints[i].weight);
        left->at[i] -= paints[i].weight;
        run->registers[LWI_WET].at[i] = paints[i].wet;
        if (paints[i].water_level > LWI_NO_FLOOR)
            run->registers[LWI_ABOVE_WATER].at[i] -= paints[i].water_level;
    }
}

/* Crops keep to gentle, dry topsoil. Elsewhere a farm only clears the forest. */
static void paint_farms(lwi_terrain_run *run, lwi_row *left, tally *tallies)
{
    const lwi_features *features = run->terrain->features;
    if (!lwi_farms_reach(features, lwi_extent_of(run->points, run->count)))
        return;
    lwi_farm_cursor cursor = {.features = features};
    lwi_row *in = run->registers;
    for (uint32_t i = 0; i < run->count; i++) {
        lwi_farm_paint paint = lwi_farm_paint_at(&cursor, run->points[i], run->resolution);
        double fit = left->at[i] * lwi_smoothstep(0.7, 0.2, in[LWI_DEPTH].at[i]) *
                     lwi_smoothstep(0.45, 0.25, in[LWI_SLOPE].at[i]) * (1 - in[LWI_WET].at[i]) *
                     lwi_smoothstep(0, 0.25, in[LWI_ABOVE_WATER].at[i]) *
                     lwi_smoothstep(1, 2.5, in[LWI_ALTITUDE].at[i]);
        in[LWI_FOREST].at[i] *= 1 - paint.cleared;
        for (int k = 0; k < 2; k++) {
            add_to_tally(&tallies[i], paint.materials[k], fit * paint.weights[k]);
            left->at[i] -= fit * paint.weights[k];
        }
    }
}

static void mix_run(lwi_terrain_run *run, const double *positions, const float *normals,
                    size_t count, lw_material_mix *mixes)
{
    double step = LWI_MAX(run->resolution / 2, LEAST_SLOPE_STEP);
    lwi_row beside[2] = {0}, height = {0}, surface = {0}, left = {0};
    if (!normals)
        find_beside(run, positions, count, step, beside);
    find_surface(run, positions, count, LWI_CHANNELS, &height, &surface);
    lwi_paint paints[LWI_RUN];
    bool painted = lwi_features_paint(run->terrain->features, run->points, run->count,
                                      run->resolution, paints);
    if (painted && thin_by_depth(run, &surface, paints))
        find_surface(run, positions, count, LWI_CHANNELS, &height, &surface);
    if (normals)
        slope_from_normals(run, normals);
    LWI_EACH(run, i) {
        /* A mesh's vertex may be a sample's spacing from the true surface. */
        vd depth = surface.v[i] - run->registers[LWI_ALTITUDE].v[i] - run->resolution / 2;
        run->registers[LWI_DEPTH].v[i] = vd_max(depth, vd_set(0));
        if (normals)
            continue;
        vd x = beside[0].v[i] - surface.v[i], z = beside[1].v[i] - surface.v[i];
        run->registers[LWI_SLOPE].v[i] = vd_clamp(vd_sqrt(x * x + z * z) / step, 0, STEEPEST);
    }
    tally tallies[LWI_RUN];
    for (size_t i = 0; i < LWI_RUN; i++)
        tallies[i].count = 0;
    paint_features(run, painted ? paints : NULL, &left, tallies);
    paint_farms(run, &left, tallies);
    const lwi_content *content = &run->terrain->content;
    for (uint32_t t = content->type_count; t-- > 0;)
        if (content->types[t]->flags & LW_TERRAIN_TYPE_COVER)
            paint_type(run, content->types[t], &left, tallies);
    paint_types(run, &height, &left, tallies);
    for (size_t i = 0; i < count; i++)
        mixes[i] = heaviest_four(&tallies[i]);
}

void lwi_run_mixes(const lw_terrain *terrain, const double *positions, const float *normals,
                   size_t count, double resolution, lw_material_mix *mixes)
{
    lwi_terrain_run run;
    lwi_run_begin(&run, terrain, resolution);
    for (size_t first = 0; first < count; first += LWI_RUN)
        mix_run(&run, positions + 3 * first, normals ? normals + 3 * first : NULL,
                LWI_MIN(count - first, LWI_RUN), mixes + first);
}
