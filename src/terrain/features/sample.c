/* All features together, at points and within balls. Lakes act first, then rivers, then overlays.
 *
 * Points are taken in runs. A run near too many features is halved, so that scattered points do
 * not each pay for the features of all the others. */
#include "terrain/features/internal.h"

/* A run of more than a few points is halved if more features of a kind than this are near it. */
#define FEW_POINTS 8
#define CROWD 40

/* A lake's fill from which its shore is wet, and its level is told to the materials. */
#define WET_FILL 0.9f

/* Water is offered up to this share of a bank's height, so that its edge lies in the ground. */
#define COVERED_RISE 0.7f

/* One of the three results is asked for. */
typedef struct query {
    const lwi_features *features;
    const lwi_vec3 *points;
    double resolution;
    lwi_pull *pulls;
    lwi_paint *paints;
    lwi_cover *covers;
    size_t written; /* Results before this are in place. It stays 0 until a feature is met. */
} query;

typedef struct nearby {
    lwi_extent box;
    lwi_hit reaches[LWI_MOST_REACHES], discs[LWI_MOST_DISCS];
    lwi_near_overlay overlays[LWI_MOST_OVERLAYS_NEAR];
    uint32_t reach_count, disc_count, overlay_count;
} nearby;

static const lwi_pull no_pull = {0, 0, LWI_NO_FLOOR};
static const lwi_paint no_paint = {LWI_NO_FLOOR, 0, 0, 0};

/* False if the run should be halved. */
static bool gather(const query *q, size_t first, size_t count, nearby *near)
{
    const lwi_features *f = q->features;
    uint32_t reaches = count > FEW_POINTS ? CROWD : LWI_MOST_REACHES;
    uint32_t discs = count > 1 ? CROWD : LWI_MOST_DISCS;
    near->box = f->rivers.kernels->extent(q->points + first, count);
    near->reach_count = lwi_box_tree_find(&f->rivers.tree, &f->datum, &near->box, q->resolution,
                                          near->reaches, reaches);
    if (near->reach_count > reaches && count > 1)
        return false;
    near->disc_count =
        lwi_box_tree_find(&f->lakes.tree, &f->datum, &near->box, 0, near->discs, discs);
    if (near->disc_count > discs && count > 1)
        return false;
    near->reach_count = LWI_MIN(near->reach_count, reaches);
    near->disc_count = LWI_MIN(near->disc_count, discs);
    near->overlay_count = 0;
    if (q->covers || f->overlays.count == 0)
        return true;
    uint32_t found = lwi_overlays_find(&f->overlays, &f->datum, &near->box, q->resolution,
                                       q->pulls ? LW_OVERLAY_LEVEL : LW_OVERLAY_PAINT,
                                       near->overlays, &near->overlay_count);
    return count == 1 || found <= (count > FEW_POINTS ? CROWD / 4 : LWI_MOST_OVERLAYS_NEAR);
}

static void fill_up_to(query *q, size_t end)
{
    for (; q->written < end; q->written++) {
        if (q->pulls)
            q->pulls[q->written] = no_pull;
        else if (q->paints)
            q->paints[q->written] = no_paint;
    }
}

static bool pull_run(const query *q, const nearby *near, const lwi_river_samples *river,
                     const lwi_lake_sample *lakes, const lwi_vec3 *points, size_t count,
                     lwi_pull *out)
{
    bool reached = river || lakes;
    if (!lakes) {
        for (size_t i = 0; i < count; i++) {
            bool in_valley = river && river->weight[i] > 0;
            out[i] = in_valley ? (lwi_pull){river->altitude[i], river->weight[i], LWI_NO_FLOOR}
                               : no_pull;
        }
    }
    for (size_t i = 0; lakes && i < count; i++) {
        out[i] = lakes[i].pull;
        if (!river || !(river->weight[i] > 0))
            continue;
        lwi_pull_over(&out[i], river->altitude[i], river->weight[i]);
        /* Only a channel cuts a lake's rim. Its whole valley would let the lake out. */
        if (out[i].floor > river->altitude[i] && river->shore[i] < 1)
            out[i].floor =
                river->altitude[i] + (out[i].floor - river->altitude[i]) * river->shore[i];
    }
    if (near->overlay_count == 0)
        return reached;
    lwi_pull laid[LWI_BATCH];
    for (size_t i = 0; i < count; i++)
        laid[i] = no_pull;
    for (uint32_t k = 0; k < near->overlay_count; k++)
        reached |= lwi_overlay_apply(&near->overlays[k], &q->features->datum, &near->box, points,
                                     count, q->resolution, laid, NULL);
    for (size_t i = 0; i < count; i++) {
        /* A road neither dams a river nor breaks its banks. */
        float room = river && river->weight[i] > 0 ? river->shore[i] : 1;
        lwi_pull_over(&out[i], laid[i].altitude, laid[i].weight * room * room);
    }
    return reached;
}

static bool paint_run(const query *q, const nearby *near, const lwi_river_samples *river,
                      const lwi_lake_sample *lakes, const lwi_vec3 *points, size_t count,
                      lwi_paint *out)
{
    bool reached = river || lakes;
    for (size_t i = 0; i < count; i++) {
        out[i] = no_paint;

        if (river && river->weight[i] > 0) {
            out[i].water_level = river->level[i];
            out[i].wet = 1 - river->shore[i];
        }
        if (lakes && lakes[i].fill > WET_FILL && out[i].wet == 0)
            out[i].water_level = lakes[i].level;
    }
    for (uint32_t k = 0; k < near->overlay_count; k++)
        reached |= lwi_overlay_apply(&near->overlays[k], &q->features->datum, &near->box, points,
                                     count, q->resolution, NULL, out);
    return reached;
}

static void cover_run(const query *q, const lwi_river_samples *river, const lwi_lake_sample *lakes,
                      size_t count, lwi_cover *out)
{
    for (size_t i = 0; i < count; i++) {
        lwi_lake_sample lake = lakes ? lakes[i] : (lwi_lake_sample){.fill = 0};
        lw_water_sample water = {.level = LWI_NO_FLOOR, .kind = LW_WATER_NONE};
        if (lake.fill > 1)
            water = (lw_water_sample){.level = lake.level, .kind = LW_WATER_LAKE};
        else if (q->features->has_sea && !lake.hollow)
            water = (lw_water_sample){.level = 0, .kind = LW_WATER_SEA};
        bool in_valley = river && river->weight[i] > 0;
        if (in_valley && river->rise[i] < COVERED_RISE) {
            if (river->plain[i] > 0 || water.kind == LW_WATER_NONE) {
                water.kind = LW_WATER_RIVER;
                water.level = LWI_MAX(water.level, river->level[i]);
            }
            for (int axis = 0; axis < 3; axis++)
                water.flow[axis] = river->flow[axis][i];
        }
        out[i] = (lwi_cover){water, in_valley ? river->level[i] : LWI_NO_FLOOR};
    }
}

static void sample_run(query *q, const nearby *near, size_t first, size_t count)
{
    if (!q->covers && near->reach_count + near->disc_count + near->overlay_count == 0)
        return;
    const lwi_features *f = q->features;
    const lwi_vec3 *points = q->points + first;
    lwi_river_samples samples;
    const lwi_river_samples *river =
        lwi_rivers_sample(&f->rivers, &f->datum, near->reaches, near->reach_count, points, count,
                          q->resolution, q->covers != NULL, &samples)
            ? &samples
            : NULL;
    lwi_lake_sample lake_samples[LWI_BATCH];
    const lwi_lake_sample *lakes = lwi_lakes_sample(f, near->discs, near->disc_count, points, count,
                                                    q->resolution, lake_samples)
                                       ? lake_samples
                                       : NULL;
    if (q->covers) {
        cover_run(q, river, lakes, count, q->covers + first);
        return;
    }
    /* Unless a result is sure, it is made aside: a call that reaches nothing writes nothing. */
    union {
        lwi_pull pulls[LWI_BATCH];
        lwi_paint paints[LWI_BATCH];
    } aside;
    bool reached = q->pulls ? pull_run(q, near, river, lakes, points, count,
                                       river ? q->pulls + first : aside.pulls)
                            : paint_run(q, near, river, lakes, points, count,
                                        river ? q->paints + first : aside.paints);
    if (!reached)
        return;
    fill_up_to(q, first);
    if (!river && q->pulls)
        memcpy(q->pulls + first, aside.pulls, count * sizeof *q->pulls);
    else if (!river)
        memcpy(q->paints + first, aside.paints, count * sizeof *q->paints);
    q->written = first + count;
}

static bool sample(query *q, size_t count)
{
    const lwi_features *f = q->features;
    if (!q->covers && f->rivers.count + f->lakes.count + f->overlays.count == 0)
        return false;
    nearby near;
    size_t run = LWI_BATCH;
    for (size_t first = 0; first < count;) {
        run = LWI_MIN(run, count - first);
        if (!gather(q, first, run, &near)) {
            run = run > FEW_POINTS ? LWI_MAX(run / 2, FEW_POINTS) : 1;
            continue;
        }
        sample_run(q, &near, first, run);
        first += run;
        if (first % (run > 1 ? 4 * run : FEW_POINTS) == 0)
            run = LWI_MIN(LWI_MAX(2 * run, FEW_POINTS), LWI_BATCH);
    }
    if (q->written > 0)
        fill_up_to(q, count);
    return q->written > 0;
}

bool lwi_features_pull(const lwi_features *features, const lwi_vec3 *points, size_t count,
                       double resolution, lwi_pull *out)
{
    return sample(&(query){features, points, resolution, .pulls = out}, count);
}

bool lwi_features_paint(const lwi_features *features, const lwi_vec3 *points, size_t count,
                        double resolution, lwi_paint *out)
{
    return sample(&(query){features, points, resolution, .paints = out}, count);
}

void lwi_features_cover(const lwi_features *features, const lwi_vec3 *points, size_t count,
                        double resolution, lwi_cover *out)
{
    sample(&(query){features, points, resolution, .covers = out}, count);
}

void lwi_lake_at(const lwi_features *features, lwi_vec3 point, lwi_lake_sample *out)
{
    lwi_hit hits[LWI_MOST_DISCS];
    lwi_extent box = {point, point};
    uint32_t found =
        lwi_box_tree_find(&features->lakes.tree, &features->datum, &box, 0, hits, LWI_MOST_DISCS);
    *out = (lwi_lake_sample){.fill = 0};
    lwi_lakes_sample(features, hits, LWI_MIN(found, LWI_MOST_DISCS), &point, 1, 0, out);
}
