/* Rays. A call on the field costs as much as a dozen samples, so a ray is not marched: it is
 * sampled coarsely in batches, and the spans that might hide solid are cut finer, nearest first. */
#include "voxel/queries/queries.h"

#define BATCH 32
#define MOST_MARKS 128
#define MOST_CUTS 8

/* The rest are in voxels. Where densities say how far solid is, the first samples are this far
 * apart; and where the slope is the host's promise, as much farther as it allows. */
#define COARSE_STEP 3.3
#define FINEST_STEP (1.0 / 64) /* Where a ray seems to clip a corner. */
#define TOLERANCE (1.0 / 1024)
#define LEAST_LEAP 8.0
#define LEAST_TERRAIN_LEAP 128.0 /* Its bounds cost as much as sampling that far. */

/* Second differences below this share of the first are no kink. */
#define SMOOTH 0.03

typedef struct mark {
    double distance;
    float density;
} mark;

typedef struct tracer {
    const lw_voxel *voxel;
    lwi_vec3 origin, direction;
    double length, size, leap;
    lwi_gauge gauge;
    /* Samples in order. All before the first is air, and only the last may be solid. */
    mark marks[MOST_MARKS + BATCH];
    uint32_t count;
    lw_error *error;
} tracer;

static lwi_vec3 point_at(const tracer *t, double distance)
{
    return lwi_along(t->origin, t->direction, distance);
}

static lw_box box_of(const tracer *t, double from, double to)
{
    return lwi_box_between(point_at(t, from), point_at(t, to), 0);
}

/* Samples at rising distances, and merges them with the marks. Far marks that do not fit are
 * forgotten, to be taken again. */
static lw_status take(tracer *t, const double *distances, uint32_t count)
{
    double positions[BATCH][3];
    float densities[BATCH];
    if (count == 0)
        return LW_OK;
    for (uint32_t i = 0; i < count; i++)
        lwi_vec3_write(positions[i], point_at(t, distances[i]));
    LWI_TRY(lwi_voxel_densities(t->voxel, (double *)positions, count, 0, densities, t->error));
    uint32_t old = t->count, total = LWI_MIN(old + count, MOST_MARKS);
    while (count) {
        mark *to = &t->marks[old + count - 1];
        if (old && t->marks[old - 1].distance > distances[count - 1]) {
            *to = t->marks[--old];
        } else {
            count--;
            *to = (mark){distances[count], densities[count]};
        }
    }
    for (t->count = 1; t->count < total && !lwi_is_solid(t->marks[t->count - 1].density);)
        t->count++;
    return LW_OK;
}

/* The farthest distance to which the source's bounds show air. */
static double leap_from(tracer *t, double from)
{
    double least = t->size * (t->voxel->desc.terrain ? LEAST_TERRAIN_LEAP : LEAST_LEAP);
    t->leap = LWI_MAX(t->leap, least);
    while (t->length - from >= least) {
        double to = LWI_MIN(from + t->leap, t->length);
        lw_box box = box_of(t, from, to);
        if (lwi_box_is_air(t->voxel, &box)) {
            from = to;
            t->leap *= 2;
        } else if (t->leap > least) {
            t->leap = LWI_MAX(t->leap / 4, least);
        } else {
            break;
        }
    }
    return from;
}

/* Starts a new stretch, from the one mark that is left if there is one. */
static lw_status extend(tracer *t)
{
    double from = leap_from(t, t->count ? t->marks[0].distance : 0), step = COARSE_STEP * t->size;
    if (t->count && t->voxel->desc.density) {
        double far = LWI_MIN(t->marks[0].density * t->gauge.metres_per_unit, t->length);
        step = LWI_MAX(step, far);
    }
    lw_box box = box_of(t, from, LWI_MIN(from + step * (BATCH - 1), t->length));
    t->gauge = lwi_gauge_in(t->voxel, &box);
    if (t->gauge.metres_per_unit == 0)
        step = LWI_SURE_STEP * t->size;
    double distances[BATCH] = {from};
    uint32_t count = 1;
    for (; count < BATCH && distances[count - 1] < t->length; count++)
        distances[count] = LWI_MIN(from + step * count, t->length);
    t->count = 0;
    return take(t, distances, count);
}

/* How fast the density changes along the span that starts at a mark, or 0 if there is none. */
static double slope_after(const tracer *t, uint32_t first)
{
    if (first >= t->count - 1)
        return 0;
    const mark *a = &t->marks[first];
    return ((double)a[1].density - a->density) / LWI_MAX(a[1].distance - a->distance, 1e-12);
}

/* Whether a short span lies in a dip that may reach 0, as where a ray clips a corner. */
static bool may_dip(const tracer *t, uint32_t first, double span)
{
    double falling = -slope_after(t, first - 1), rising = slope_after(t, first + 1);
    double slope = 2 * LWI_MIN(falling, rising) > 0 ? 2 * LWI_MAX(falling, rising) : 0;
    double sum = (double)t->marks[first].density + t->marks[first + 1].density;
    return sum < span * LWI_MAX(slope, t->gauge.edited ? 1 : 0);
}

/* Into how many parts a span must be cut; 1 if it need not be. */
static uint32_t cuts_for(const tracer *t, uint32_t first)
{
    const mark *a = &t->marks[first], *b = a + 1;
    double span = b->distance - a->distance, sure = LWI_SURE_STEP * t->size;
    bool crosses = lwi_is_solid(b->density);
    if (span <= sure * 1.001)
        return !crosses && span > FINEST_STEP * t->size && may_dip(t, first, span) ? 4 : 1;
    double clear =
        crosses ? 0 : lwi_clearance(&t->gauge, a->density) + lwi_clearance(&t->gauge, b->density);
    if (clear >= span)
        return 1;
    return (uint32_t)lwi_clamp(ceil(span / LWI_MAX(clear, sure)), 2, MOST_CUTS);
}

/* Drops the marks that have only air up to the next, and lists where to sample. */
static uint32_t plan_cuts(tracer *t, double distances[BATCH])
{
    uint32_t count = 0, settled = 0;
    for (uint32_t i = 0; i + 1 < t->count; i++) {
        uint32_t cuts = cuts_for(t, i);
        if (count + cuts - 1 > BATCH)
            break;
        for (uint32_t k = 1; k < cuts; k++)
            distances[count++] =
                lwi_lerp(t->marks[i].distance, t->marks[i + 1].distance, (double)k / cuts);
        settled += count == 0 && !lwi_is_solid(t->marks[i + 1].density);
    }
    t->count -= settled;
    memmove(t->marks, t->marks + settled, t->count * sizeof *t->marks);
    return count;
}

/* Narrows the span from air to solid. Most samples crowd round the secant's guess, and one halves
 * the span, for a field that jumps. */
static lw_status close_in(tracer *t)
{
    static const double OFFSETS[] = {-24, -5, -0.49, 0.49, 5, 24}; /* In tolerances. */
    for (;;) {
        mark air = t->marks[0] = t->marks[t->count - 2],
             solid = t->marks[1] = t->marks[t->count - 1];
        t->count = 2;
        double span = solid.distance - air.distance, distances[LWI_COUNT(OFFSETS) + 1];
        if (span <= TOLERANCE * t->size)
            return LW_OK;
        double guess = air.distance + span * air.density / ((double)air.density - solid.density);
        uint32_t count = 0;
        for (size_t i = 0; i < LWI_COUNT(OFFSETS); i++) {
            distances[count] = guess + OFFSETS[i] * TOLERANCE * t->size;
            count += distances[count] > air.distance && distances[count] < solid.distance;
        }
        double middle = air.distance + span / 2;
        uint32_t place = count++;
        for (; place && distances[place - 1] > middle; place--)
            distances[place] = distances[place - 1];
        distances[place] = middle;
        LWI_TRY(take(t, distances, count));
    }
}

lw_status lwi_trace(const lw_voxel *voxel, lwi_vec3 origin, lwi_vec3 direction, double length,
                    lwi_hit *hit, lw_error *error)
{
    tracer t;
    t.voxel = voxel, t.origin = origin, t.direction = direction, t.length = length;
    t.size = voxel->desc.voxel_size, t.leap = 0, t.count = 0, t.error = error;
    LWI_TRY(extend(&t));
    for (;;) {
        double distances[BATCH];
        uint32_t count = plan_cuts(&t, distances);
        if (count)
            LWI_TRY(take(&t, distances, count));
        else if (lwi_is_solid(t.marks[t.count - 1].density) || t.marks[0].distance >= length)
            break;
        else
            LWI_TRY(extend(&t));
    }
    *hit = (lwi_hit){LW_HIT_NOTHING, .distance = length};
    if (!lwi_is_solid(t.marks[t.count - 1].density))
        return LW_OK;
    if (t.count > 1)
        LWI_TRY(close_in(&t));
    hit->distance = t.marks[0].distance;
    hit->kind = t.count == 1 && hit->distance == 0 ? LW_HIT_INSIDE : LW_HIT_SURFACE;
    hit->position = point_at(&t, hit->distance);
    return LW_OK;
}

/* The field has a kink at an edge and along a seam between edits, where differences mean nothing.
 * There the normal is taken a little to one side. */
lw_status lwi_normal_at(const lw_voxel *voxel, lwi_vec3 at, lwi_vec3 *normal, lw_error *error)
{
    static const lwi_vec3 ASIDE[] = {{0, 0, 0}, {4, 1, 2}, {-2, 1, -4}, {-4, -1, 2}, {2, -1, -4}};
    double step = lwi_difference_step(voxel, voxel->desc.voxel_size), least_kink = LWI_FAR;
    for (size_t k = 0; k < LWI_COUNT(ASIDE) && least_kink > SMOOTH; k++) {
        double positions[7][3], kink = 0;
        float d[7];
        for (int i = 0; i < 7; i++) {
            lwi_vec3_write(positions[i], lwi_along(at, ASIDE[k], step));
            if (i < 6)
                positions[i][i / 2] += i % 2 ? -step : step;
        }
        LWI_TRY(lwi_voxel_densities(voxel, (double *)positions, 7, 0, d, error));
        lwi_vec3 gradient = {(double)d[0] - d[1], (double)d[2] - d[3], (double)d[4] - d[5]};
        for (int i = 0; i < 6; i += 2)
            kink += fabs((double)d[i] + d[i + 1] - 2.0 * d[6]);
        if (kink < least_kink * lwi_length(gradient)) {
            least_kink = kink / lwi_length(gradient);
            *normal = lwi_unit(gradient);
        }
    }
    return LW_OK;
}
