/* Finding the reaches of river near a place, and the ranges of what they do there. */
#include "terrain/features/rivers.h"

/* Metres from its channel at which a reach's say stops growing. */
#define SOFTNESS 0.1

typedef struct indexing {
    const lwi_datum *datum;
    const lwi_reach *reaches;
} indexing;

/* What reaches vote on. */
enum {
    LEVEL,
    TOP,
    WEIGHT,
    MATTERS
};

/* What one reach may give within a ball. */
typedef struct vote {
    lwi_span say, values[MATTERS];
} vote;

static lwi_vec3 vector_of(const float v[3])
{
    return (lwi_vec3){v[0], v[1], v[2]};
}

/* The square of that distance. A channel that has faded no longer has the last word. */
static double softness_of(const lwi_reach *reach, double resolution)
{
    double blur = LWI_MIN(resolution, 1e6) * (1 - lwi_fade(reach->size, resolution));
    return SOFTNESS * SOFTNESS + blur * blur;
}

static lwi_extent reach_box(const void *data, uint32_t item, double *coarsest)
{
    const indexing *job = data;
    const lwi_reach *reach = &job->reaches[item];
    lwi_vec3 ends[2] = {reach->from,
                        lwi_add(reach->from, lwi_scale(vector_of(reach->along), reach->length))};
    *coarsest = LWI_FADED * lwi_valley_size(reach);
    return lwi_widen(lwi_extent_of(ends, 2),
                     1.001 * reach->valley +
                         lwi_datum_sag(job->datum, (double)reach->length + reach->valley));
}

bool lwi_rivers_index(lw_context *context, const lwi_datum *datum, lwi_rivers *rivers)
{
    indexing job = {datum, rivers->reaches};
    rivers->altitudes = lwi_no_span();
    double deepest = 0;
    for (uint32_t i = 0; i < rivers->count; i++) {
        const lwi_reach *reach = &rivers->reaches[i];
        lwi_span level = lwi_span_of(reach->level[0], reach->level[1]);
        lwi_span bank = lwi_span_of(reach->bank[0], reach->bank[1]);
        double lead = LWI_MOST_LEAD * (level.high - level.low);
        level.low += LWI_MIN(bank.low, 0) - lead;
        level.high += LWI_MAX(bank.high, 0) + lead + reach->side * reach->valley;
        rivers->altitudes = lwi_span_join(rivers->altitudes, level);
        deepest = LWI_MAX(deepest, LWI_BED_SHAPE * reach->depth);
    }
    rivers->altitudes.low -= deepest;
    rivers->kernels = LWI_PICK_KERNELS(lwi_river_kernel, lwi_simd_level(context));
    return lwi_box_tree_build(context, &rivers->tree, rivers->count, reach_box, &job);
}

bool lwi_rivers_sample(const lwi_rivers *rivers, const lwi_datum *datum, const lwi_hit *hits,
                       uint32_t hit_count, const lwi_vec3 *points, size_t count, double resolution,
                       bool flows, lwi_river_samples *out)
{
    if (hit_count == 0)
        return false;
    lwi_near_reach near[LWI_MOST_REACHES];
    for (uint32_t i = 0; i < hit_count; i++) {
        const lwi_reach *reach = near[i].reach = &rivers->reaches[hits[i].item];
        lwi_vec3 from = lwi_add(reach->from, lwi_hit_shift(datum, hits[i]));
        const double xyz[3] = {from.x, from.y, from.z};
        for (int axis = 0; axis < 3; axis++) {
            double scaled = xyz[axis] * (0x1p29 + 1), high = scaled - (scaled - xyz[axis]);
            near[i].high[axis] = (float)high;
            near[i].low[axis] = (float)(xyz[axis] - high);
        }
        near[i].valley_fade = lwi_fade(lwi_valley_size(reach), resolution);
        near[i].channel_fade = lwi_fade(reach->size, resolution);
        near[i].per_side = 1 / lwi_up_side(reach, reach->valley);
        near[i].softness = (float)softness_of(reach, resolution);
    }
    lwi_river_job job = {near, hit_count, (float)lwi_clamp(resolution, 0, LWI_FARTHEST),
                         datum->radius > 0 ? (float)(1.3 * datum->radius) : 1e30f, flows};
    return rivers->kernels->sample(&job, points, count, out);
}

static double valley_weight(const lwi_reach *reach, double from_axis, double gap)
{
    double x = 1 - (double)lwi_up_side(reach, (float)from_axis) / lwi_up_side(reach, reach->valley);
    return x * x * (2 - x) *
           (1 - lwi_roll(reach) * lwi_smoothstep(0, reach->plain, gap - reach->bank_width));
}

static lwi_span between(const float ends[2], lwi_span share)
{
    return lwi_span_of(lwi_lerp(ends[0], ends[1], share.low),
                       lwi_lerp(ends[0], ends[1], share.high));
}

static double say_of(const lwi_reach *reach, double weight, double gap, double beyond,
                     double resolution)
{
    gap = LWI_MAX(gap, 0);
    double say = weight / (gap * gap + beyond * beyond + softness_of(reach, resolution));
    return say * say * reach->size;
}

/* What leading on past the ends adds to the altitude. */
static lwi_span lead_of(const lwi_reach *reach, double along, double across, double radius)
{
    double longest = LWI_MOST_LEAD * reach->length;
    double least = lwi_clamp(fabs(across) - radius - lwi_belt(reach), 0, longest);
    double most = lwi_clamp(fabs(across) + radius - lwi_belt(reach), 0, longest);
    double first = along - radius - lwi_clamp(along - radius, 0, reach->length);
    double last = along + radius - lwi_clamp(along + radius, 0, reach->length);
    return lwi_span_of(lwi_grade(reach) * lwi_clamp(first, -most, least),
                       lwi_grade(reach) * lwi_clamp(last, -least, most));
}

/* False if the reach has no effect in the ball, whose centre is `offset` from its start. */
static bool weigh(const lwi_reach *reach, lwi_vec3 offset, double radius, double resolution,
                  vote *out, lwi_river_bounds *bounds, double *bed)
{
    radius += 1e-3 + 1e-6 * (reach->length + reach->valley);
    radius = LWI_MIN(radius, 1e18);
    double along = lwi_dot(offset, vector_of(reach->along));
    double across = lwi_dot(offset, vector_of(reach->across));
    double beyond = fabs(along - lwi_clamp(along, 0, reach->length));
    double from_axis = sqrt(across * across + beyond * beyond);
    double nearest = LWI_MAX(from_axis - radius, 0), farthest = from_axis + radius;
    if (!(nearest < reach->valley))
        return false;
    lwi_span share = {lwi_clamp((along - radius - reach->start) * reach->per_span, 0, 1),
                      lwi_clamp((along + radius - reach->start) * reach->per_span, 0, 1)};
    lwi_span half_width = between(reach->half_width, share), bank = between(reach->bank, share);
    half_width = (lwi_span){half_width.low * (1 - LWI_BAYS), half_width.high * (1 + LWI_BAYS)};
    double from_belt = nearest - reach->amplitude;
    lwi_span gap = {from_belt - half_width.high, farthest + reach->amplitude - half_width.low};
    lwi_span weight = {valley_weight(reach, farthest, gap.high) *
                           lwi_fade(lwi_valley_size(reach), resolution),
                       valley_weight(reach, nearest, gap.low)};
    weight.low = weight.low > 1e-3 ? weight.low : 0;
    bounds->pull.weight.low = LWI_MAX(bounds->pull.weight.low, weight.low);
    bounds->pull.weight.high = LWI_MAX(bounds->pull.weight.high, weight.high);
    out->say = (lwi_span){say_of(reach, weight.low, gap.high, beyond + radius, resolution),
                          say_of(reach, weight.high, gap.low, LWI_MAX(beyond - radius, 0), 0)};
    lwi_span level = between(reach->level, share), lead = lead_of(reach, along, across, radius);
    out->values[LEVEL] = level;
    out->values[WEIGHT] = weight;
    out->values[TOP] = (lwi_span){
        level.low + bank.low + reach->side * lwi_up_side(reach, (float)nearest) + lead.low,
        level.high + bank.high + reach->side * lwi_up_side(reach, (float)farthest) + lead.high};

    double coarsest = LWI_MIN(resolution, LWI_FADED * reach->size);
    double from_water = from_belt - LWI_MAX(half_width.high, LWI_LEAST_HALF_WIDTH * coarsest);
    if (from_water < LWI_SHORE_WIDTHS * LWI_MAX(reach->bank_width, LWI_LEAST_BANK_WIDTH * coarsest))
        bounds->shore = true;
    if (from_water < 0)
        *bed = LWI_MAX(*bed, LWI_BED_SHAPE * reach->depth);
    return true;
}

/* The greatest mean that the votes' says allow, of `sign` times their values. No mean
 * exceeds a trial value by more than the most that can lie above it, over the least total say. */
static double greatest_mean(const vote *votes, uint32_t count, int matter, double sign)
{
    double values[LWI_MOST_REACHES], greatest = -INFINITY, least_total = 0, trial = 0;
    for (uint32_t i = 0; i < count; i++) {
        lwi_span value = votes[i].values[matter];
        values[i] = sign > 0 ? value.high : -value.low;
        greatest = LWI_MAX(greatest, values[i]);
        least_total += votes[i].say.low;
        trial += votes[i].say.low * values[i];
    }
    if (!(least_total > 1e-100))
        return greatest;
    trial /= least_total;
    for (int round = 0; round < 3; round++) {
        double excess = 0, total = 0;
        for (uint32_t i = 0; i < count; i++) {
            double say = values[i] > trial ? votes[i].say.high : votes[i].say.low;
            excess += say * (values[i] - trial);
            total += say;
        }
        greatest = LWI_MIN(greatest, trial + LWI_MAX(excess, 0) / least_total);
        trial += excess / total + 1e-3;
    }
    return greatest;
}

static lwi_span mean_of(const vote *votes, uint32_t count, int matter)
{
    return (lwi_span){-greatest_mean(votes, count, matter, -1),
                      greatest_mean(votes, count, matter, 1)};
}

/* As the kernel's. It grows with both the greatest weight and the mean. */
static double joint_weight(double most, double mean)
{
    double x = LWI_MAX(1 - (1 - most) / LWI_PLAIN_MARGIN, 0);
    return most + (lwi_clamp(mean, 0, most) - most) * (1 - x * x);
}

lwi_river_bounds lwi_rivers_bounds(const lwi_rivers *rivers, const lwi_datum *datum, lwi_vec3 point,
                                   double radius, double resolution)
{
    lwi_hit hits[LWI_MOST_REACHES];
    lwi_extent box = lwi_extent_about(point, radius);
    uint32_t found = lwi_box_tree_find(&rivers->tree, datum, &box, 0, hits, LWI_MOST_REACHES);
    if (found > LWI_MOST_REACHES)
        return (lwi_river_bounds){{rivers->altitudes, {0, 1}}, rivers->altitudes, true};

    vote votes[LWI_MOST_REACHES];
    lwi_river_bounds bounds = {.level = lwi_no_span()};
    uint32_t count = 0;
    double bed = 0;
    for (uint32_t i = 0; i < found; i++) {
        const lwi_reach *reach = &rivers->reaches[hits[i].item];
        lwi_vec3 offset = lwi_sub(point, lwi_add(reach->from, lwi_hit_shift(datum, hits[i])));
        /* A ball this large may hold the far side, where the reach's own axes mislead. */
        bool vast = datum->radius > 0 && radius > 0.05 * datum->radius;
        count += weigh(reach, offset, radius, vast ? INFINITY : resolution, &votes[count], &bounds,
                       &bed);
    }
    if (count == 0)
        return bounds;
    bounds.pull.altitude = mean_of(votes, count, TOP);
    lwi_span most = bounds.pull.weight, mean = mean_of(votes, count, WEIGHT);
    bounds.pull.weight =
        (lwi_span){joint_weight(most.low, mean.low), joint_weight(most.high, mean.high)};
    if (bounds.shore) {
        bounds.level = mean_of(votes, count, LEVEL);
        bounds.pull.altitude.low = LWI_MIN(bounds.pull.altitude.low, bounds.level.low) - bed;
    }
    return bounds;
}
