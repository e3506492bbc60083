/* The density that the edits leave, and its gradient.
 *
 * Together they hold the source's density between a floor and a ceiling. Where those are equal, the
 * source is not asked. */
#include "voxel/edits/walk.h"

/* Voxels from a point to the samples that give a shape's gradient there. */
#define EXACT_REACH 0x1p-13
#define FORMULA_REACH 0x1p-7 /* Its values are rounded to floats. */
#define STAMP_REACH 0.125

/* With `lower` and `upper` the same, it is one density. */
static void apply_leaf(const lwi_walk *job, const lwi_visit *at, float *lower, float *upper)
{
    const lwi_shape_table *kernels = lwi_shape_kernels(job->voxel);
    if (at->leaf->baked)
        lwi_baked_densities(job->voxel, at->leaf->baked, at->cube.corner, at->strip, lower, upper);
    for (size_t k = 0; k < at->leaf->count; k++) {
        const lwi_shape *shape = at->leaf->items[k].shape;
        if (shape->figure.action != LWI_PAINTS && lwi_boxes_meet(&shape->box, &at->box))
            kernels->apply(shape, at->strip, lower, upper);
    }
}

void lwi_apply_densities(const lwi_walk *job, const lwi_visit *at)
{
    float *out = job->data, densities[LWI_STRIP_POINTS] = {0};
    for (size_t i = 0; i < at->strip->count; i++)
        densities[i] = lwi_sound_density(out[at->owners[i]]);
    apply_leaf(job, at, densities, densities);
    for (size_t i = 0; i < at->strip->count; i++)
        out[at->owners[i]] = densities[i];
}

lw_status lwi_edit_densities(const lw_voxel *voxel, const double *positions, size_t count,
                             float *densities, lw_error *error)
{
    for (size_t first = 0; first < count; first += LWI_PROBES)
        LWI_TRY(lwi_walk_edits(&(lwi_walk){voxel, positions + 3 * first, lwi_apply_densities,
                                           densities + first, error},
                               LWI_MIN(count - first, LWI_PROBES)));
    return LW_OK;
}

typedef struct clamps {
    float *floor, *ceiling;
    bool reached;
} clamps;

static void find_clamps(const lwi_walk *job, const lwi_visit *at)
{
    clamps *out = job->data;
    float floor[LWI_STRIP_POINTS], ceiling[LWI_STRIP_POINTS];
    size_t count = at->strip->count;
    for (size_t i = 0; i < count || i % LWI_STRIP_BLOCK; i++) {
        floor[i] = -LWI_DENSEST;
        ceiling[i] = LWI_DENSEST;
    }
    apply_leaf(job, at, floor, ceiling);
    for (size_t i = 0; i < count; i++) {
        out->floor[at->owners[i]] = floor[i];
        out->ceiling[at->owners[i]] = ceiling[i];
    }
    out->reached = true;
}

static lw_status sample_batch(const lw_voxel *voxel, const double *positions, size_t count,
                              uint32_t level, float *out, lw_error *error)
{
    float ceiling[LWI_PROBES];
    for (size_t i = 0; i < count; i++) {
        out[i] = -LWI_DENSEST;
        ceiling[i] = LWI_DENSEST;
    }
    clamps found = {out, ceiling, false};
    LWI_TRY(lwi_walk_edits(&(lwi_walk){voxel, positions, find_clamps, &found, error}, count));
    if (!found.reached)
        return lwi_source_densities(voxel, positions, count, level, out, error);
    for (size_t next = 0; next < count;) {
        double places[3 * LWI_GATHERED];
        float values[LWI_GATHERED];
        size_t owners[LWI_GATHERED], asked = 0;
        for (; next < count && asked < LWI_GATHERED; next++) {
            if (out[next] >= ceiling[next])
                continue;
            memcpy(places + 3 * asked, positions + 3 * next, 3 * sizeof *places);
            owners[asked++] = next;
        }
        LWI_TRY(lwi_source_densities(voxel, places, asked, level, values, error));
        for (size_t i = 0; i < asked; i++)
            out[owners[i]] = lwi_clampf(values[i], out[owners[i]], ceiling[owners[i]]);
    }
    return LW_OK;
}

lw_status lwi_voxel_densities(const lw_voxel *voxel, const double *positions, size_t count,
                              uint32_t level, float *out, lw_error *error)
{
    if (!voxel->edits)
        return lwi_source_densities(voxel, positions, count, level, out, error);
    for (size_t first = 0; first < count; first += LWI_PROBES)
        LWI_TRY(sample_batch(voxel, positions + 3 * first, LWI_MIN(count - first, LWI_PROBES),
                             level, out + first, error));
    return LW_OK;
}

typedef struct slopes {
    const float *densities;
    double length;
    float *gradients;
} slopes;

/* From a tetrahedron round each of the strip's positions that `won` lists. */
static void shape_gradients(const lwi_walk *job, const lwi_visit *at, const lwi_shape *shape,
                            const uint8_t *won, size_t count)
{
    const slopes *out = job->data;
    uint8_t kind = shape->figure.kind;
    double reach = job->voxel->desc.voxel_size * (kind == LWI_STAMP     ? STAMP_REACH
                                                  : kind == LWI_FORMULA ? FORMULA_REACH
                                                                        : EXACT_REACH);
    double scale = (shape->figure.action == LWI_ADDS ? 1 : -1) * out->length / (4 * reach);
    lwi_strip round;
    float d[LWI_STRIP_POINTS];
    for (round.count = 0; round.count < 4 * count; round.count++) {
        for (size_t axis = 0, k = round.count % 4; axis < 3; axis++)
            round.at[axis][round.count] = at->strip->at[axis][won[round.count / 4]] +
                                          (k == 0 || k == axis + 1 ? reach : -reach);
    }
    lwi_pad_strip(&round);
    lwi_shape_kernels(job->voxel)->distances(shape, &round, d);
    for (size_t i = 0; i < 4 * count; i += 4) {
        double sum = ((double)d[i] + d[i + 1]) + ((double)d[i + 2] + d[i + 3]);
        for (size_t axis = 0; axis < 3; axis++)
            out->gradients[3 * (size_t)at->owners[won[i / 4]] + axis] = lwi_tidy(
                lwi_clamp((2 * ((double)d[i] + d[i + 1 + axis]) - sum) * scale, -1e30, 1e30));
    }
}

/* A density is that of the last shape whose own is exactly the same. */
static void find_gradients(const lwi_walk *job, const lwi_visit *at)
{
    const slopes *out = job->data;
    size_t count = at->strip->count, left = count;
    float wanted[LWI_STRIP_POINTS], distances[LWI_STRIP_POINTS];
    for (size_t i = 0; i < count; i++)
        wanted[i] = out->densities[at->owners[i]];
    for (size_t k = at->leaf->count; k-- > 0 && left;) {
        const lwi_shape *shape = at->leaf->items[k].shape;
        if (shape->figure.action == LWI_PAINTS || !lwi_boxes_meet(&shape->box, &at->box))
            continue;
        lwi_shape_kernels(job->voxel)->distances(shape, at->strip, distances);
        float sign = shape->figure.action == LWI_ADDS ? 1 : -1;
        uint8_t won[LWI_STRIP_POINTS + 1] = {0};
        size_t wins = 0;
        for (size_t i = 0; i < count; i++) {
            won[wins] = (uint8_t)i;
            wins += (sign * distances[i] == wanted[i]) & (distances[i] < (float)shape->band);
        }
        for (size_t first = 0; first < wins; first += LWI_STRIP_POINTS / 4)
            shape_gradients(job, at, shape, won + first,
                            LWI_MIN(wins - first, LWI_STRIP_POINTS / 4));
        for (size_t i = 0; i < wins; i++)
            wanted[won[i]] = INFINITY;
        left -= wins;
    }
    for (size_t i = 0; i < count && at->leaf->baked; i++) {
        if (wanted[i] != INFINITY)
            lwi_baked_gradient(job->voxel, at->leaf->baked, at->cube.corner, at->strip, i,
                               wanted[i], out->length, out->gradients + 3 * (size_t)at->owners[i]);
    }
}

lw_status lwi_edit_gradients(const lw_voxel *voxel, const double *positions, const float *densities,
                             size_t count, double length, float *gradients, lw_error *error)
{
    slopes out = {densities, length, gradients};
    return lwi_walk_edits(&(lwi_walk){voxel, positions, find_gradients, &out, error}, count);
}
