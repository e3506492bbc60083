/* The fill, the rim and the bed of lakes. */
#include "terrain/features/internal.h"

/* The sum of discs at which the fill is 1: a little more than a shore cell's centre gets. */
#define RIM_SUM 0.35

/* The fill at which the rim's inner side has fallen away for good. */
#define DEEP_FILL 3.5

/* Discs are looked up through a warp of this share of a cell, which hides their round outline. */
#define WARP 0.05

/* The most that the warp moves a point, and stretches a length, over its own size. */
#define WARP_REACH (1.4 * 1.74 * WARP)
#define WARP_STRETCH 4.5

/* Lakes that may meet at one point. */
#define MOST_LAKES 6

/* Points that are summed together. */
#define GROUP 32

/* Cells larger than this, in metres, leave room for hills that would fill a shallow lake. The
 * ground is pulled toward the bed from there, and fully from ten times the size. */
#define COARSE_CELL 500.0
#define BED_WEIGHT 0.9

typedef struct lake {
    float level;
    bool hollow;
    double sum, bed, spacing; /* The last two are sums over the discs' weights. */
} lake;

/* The lakes that one point meets. */
typedef struct tally {
    lake lakes[MOST_LAKES];
    uint32_t count;
} tally;

typedef struct lake_span {
    float level;
    bool hollow;
    lwi_span sum, bed, spacing;
} lake_span;

/* A smooth wave from -1 to 1, of period 1. Adding 2^52 rounds, faster than floor() does. */
static double wave(double phase)
{
    double z = 2 * (phase - ((phase + 0x1.8p52) - 0x1.8p52));
    return z * (1 - z * z) * 2.598;
}

static lwi_vec3 warp(const lwi_datum *datum, lwi_vec3 point, double spacing)
{
    /* On a map that wraps, each copy has to be warped alike, without a jump at the seam. */
    lwi_vec3 at = lwi_scale(point, 1 / spacing);
    if (datum->period_x > 0)
        at.x = wave(point.x / datum->period_x) * datum->period_x / (10.4 * spacing);
    if (datum->period_z > 0)
        at.z = wave(point.z / datum->period_z) * datum->period_z / (10.4 * spacing);
    double a = wave(0.5 * at.x + 0.9 * at.y + 1.1 * at.z);
    double b = wave(1.2 * at.x + 0.6 * at.y - 0.4 * at.z);
    double c = wave(2.1 * at.x - 2.3 * at.y + 1.7 * at.z + 0.2 * a);
    double d = wave(1.5 * at.x + 2.2 * at.y - 2.6 * at.z + 0.2 * b);
    lwi_vec3 shift = {a + 0.4 * d, datum->radius > 0 ? 0.5 * (a - b) + 0.4 * c : 0, b + 0.4 * c};
    return lwi_add(point, lwi_scale(shift, WARP * spacing));
}

static double disc_weight(double square, double per_square)
{
    double left = 1 - square * per_square;
    return left > 1e-6 ? left * left : 0;
}

static double freeboard(double spacing)
{
    return 0.3 + 2e-4 * spacing;
}

/* From 0 on the rim to 1 where it has fallen away, on either side. */
static double off_rim(double fill)
{
    return fill > 1 ? (fill - 1) / (DEEP_FILL - 1) : 1 - sqrt(fill);
}

/* How far the rim's side has fallen, in metres. It starts gently, as a natural shore does. */
static double drop(double off, double spacing)
{
    double scale = LWI_MIN(0.3 * spacing, 0.03 * spacing + 20);
    return off < 1 ? scale * off * off / (1 - off) : INFINITY;
}

static double bed_weight(double fill, double spacing)
{
    return BED_WEIGHT * lwi_smoothstep(1, 2.8, fill) *
           lwi_smoothstep(COARSE_CELL, 10 * COARSE_CELL, spacing);
}

static lwi_extent disc_box(const void *data, uint32_t item, double *coarsest)
{
    const lwi_disc *disc = (const lwi_disc *)data + item;
    *coarsest = INFINITY;
    return lwi_extent_about(disc->centre, disc->radius + WARP_REACH * disc->spacing);
}

bool lwi_lakes_index(lw_context *context, lwi_lakes *lakes)
{
    lakes->levels = lakes->beds = lwi_no_span();
    lakes->highest_rim = LWI_NO_FLOOR;
    for (uint32_t i = 0; i < lakes->count; i++) {
        const lwi_disc *disc = &lakes->discs[i];
        lakes->levels = lwi_span_join(lakes->levels, (lwi_span){disc->level, disc->level});
        lakes->beds = lwi_span_join(lakes->beds, (lwi_span){disc->bed, disc->bed});
        lakes->highest_rim = LWI_MAX(lakes->highest_rim, disc->level + freeboard(disc->spacing));
    }
    return lwi_box_tree_build(context, &lakes->tree, lakes->count, disc_box, lakes->discs);
}

static void add_weight(tally *t, const lwi_disc *disc, double weight)
{
    bool hollow = disc->flags & LWI_DISC_HOLLOW;
    uint32_t k = 0;
    while (k < t->count && (t->lakes[k].level != disc->level || t->lakes[k].hollow != hollow))
        k++;
    if (k == MOST_LAKES)
        return;
    if (k == t->count)
        t->lakes[t->count++] = (lake){.level = disc->level, .hollow = hollow};
    t->lakes[k].sum += weight;
    t->lakes[k].bed += weight * disc->bed;
    t->lakes[k].spacing += weight * disc->spacing;
}

static void sum_discs(const lwi_features *features, const lwi_hit *hits, uint32_t hit_count,
                      const lwi_vec3 *points, size_t count, tally *tallies)
{
    const lwi_datum *datum = &features->datum;
    lwi_vec3 warped[GROUP];
    double openness[GROUP], spacing = 0;
    lwi_extent box = lwi_extent_of(points, count);
    lwi_hit plot;
    bool by_region = lwi_box_tree_find(&features->plots.tree, datum, &box, 0, &plot, 1) > 0;
    for (size_t i = 0; i < count; i++) {
        tallies[i].count = 0;
        openness[i] = by_region ? lwi_plots_openness(&features->plots, datum, points[i], 0).low : 1;
    }
    for (uint32_t k = 0; k < hit_count; k++) {
        const lwi_disc *disc = &features->lakes.discs[hits[k].item];
        if (disc->spacing != spacing) {
            spacing = disc->spacing;
            for (size_t i = 0; i < count; i++)
                warped[i] = warp(datum, points[i], spacing);
            box = lwi_extent_of(warped, count);
        }
        lwi_vec3 centre = lwi_add(disc->centre, lwi_hit_shift(datum, hits[k]));
        lwi_vec3 gap = {centre.x - lwi_clamp(centre.x, box.least.x, box.most.x),
                        centre.y - lwi_clamp(centre.y, box.least.y, box.most.y),
                        centre.z - lwi_clamp(centre.z, box.least.z, box.most.z)};
        double per_square = 1 / ((double)disc->radius * disc->radius);
        if (lwi_dot(gap, gap) * per_square >= 1)
            continue;
        for (size_t i = 0; i < count; i++) {
            lwi_vec3 offset = lwi_sub(warped[i], centre);
            double weight = disc_weight(lwi_dot(offset, offset), per_square) *
                            (disc->flags & LWI_DISC_PARENT ? openness[i] : 1);
            if (weight > 0)
                add_weight(&tallies[i], disc, weight);
        }
    }
}

static lwi_lake_sample sample_of(const tally *t, double resolution)
{
    lwi_lake_sample out = {.pull.floor = LWI_NO_FLOOR, .level = LWI_NO_FLOOR};
    for (const lake *l = t->lakes; l < t->lakes + t->count; l++) {
        double share = 1 / l->sum, fill = l->sum * (1 / RIM_SUM), spacing = l->spacing * share;
        double fade = lwi_fade(spacing, resolution);
        double rim = l->level + freeboard(spacing) - drop(off_rim(fill) + (1 - fade), spacing);
        out.pull.floor = rim > out.pull.floor ? lwi_tidy(rim) : out.pull.floor;
        if (l->hollow) {
            out.hollow |= fill > 1;
            continue;
        }
        lwi_pull_over(&out.pull, lwi_tidy(l->bed * share),
                      lwi_tidy(bed_weight(fill, spacing) * fade));
        if (fill > 1 && out.fill > 1 ? l->level > out.level : fill > out.fill) {
            out.level = l->level;
            out.fill = lwi_tidy(fill);
        }
    }
    return out;
}

bool lwi_lakes_sample(const lwi_features *features, const lwi_hit *hits, uint32_t hit_count,
                      const lwi_vec3 *points, size_t count, double resolution, lwi_lake_sample *out)
{
    bool reached = false;
    for (size_t first = 0; first < count && hit_count > 0; first += GROUP) {
        tally tallies[GROUP];
        size_t part = LWI_MIN(count - first, GROUP);
        sum_discs(features, hits, hit_count, points + first, part, tallies);
        for (size_t i = 0; i < part; i++) {
            out[first + i] = sample_of(&tallies[i], resolution);
            reached |= tallies[i].count > 0;
        }
    }
    return reached;
}

static void bound_lake(const lake_span *l, double resolution, lwi_lake_bounds *bounds)
{
    lwi_span fill = {l->sum.low / RIM_SUM, l->sum.high / RIM_SUM}, spacing = l->spacing;
    lwi_span off = lwi_span_of(off_rim(fill.low), off_rim(fill.high));
    off.low = fill.low <= 1 && fill.high >= 1 ? 0 : off.low;
    double fade = lwi_fade(spacing.low, resolution);
    double low = l->level + freeboard(spacing.low) - drop(off.high + (1 - fade), spacing.high);
    double high = l->level + freeboard(spacing.high) - drop(off.low, spacing.low);
    bounds->floor = (lwi_span){LWI_MAX(bounds->floor.low, low), LWI_MAX(bounds->floor.high, high)};
    if (l->hollow || fill.high <= 1)
        return;
    bounds->level = lwi_span_join(bounds->level, (lwi_span){l->level, l->level});
    lwi_pull_span pull = {
        l->bed, {bed_weight(fill.low, spacing.low) * fade, bed_weight(fill.high, spacing.high)}};
    /* Lakes act in the order in which a point meets them, which is not known here. */
    if (bounds->pull.weight.high > 0 && pull.weight.high > 0)
        pull.altitude = bounds->pull.altitude = lwi_span_join(bounds->pull.altitude, l->bed);
    lwi_pull_span_over(&bounds->pull, pull);
}

lwi_lake_bounds lwi_lakes_bounds(const lwi_features *features, lwi_vec3 point, double radius,
                                 double resolution)
{
    const lwi_lakes *all = &features->lakes;
    const lwi_datum *datum = &features->datum;
    lwi_lake_bounds bounds = {.floor = {LWI_NO_FLOOR, LWI_NO_FLOOR}, .level = lwi_no_span()};
    const lwi_lake_bounds anything = {
        {all->beds, {0, 1}}, {LWI_NO_FLOOR, all->highest_rim}, all->levels};
    lwi_hit hits[LWI_MOST_DISCS];
    lwi_extent box = lwi_extent_about(point, radius);
    uint32_t found = lwi_box_tree_find(&all->tree, datum, &box, 0, hits, LWI_MOST_DISCS), count = 0;
    if (found == 0 || found > LWI_MOST_DISCS)
        return found ? anything : bounds;

    lake_span lakes[MOST_LAKES];
    lwi_span open = lwi_plots_openness(&features->plots, datum, point, radius);
    for (uint32_t i = 0; i < found; i++) {
        const lwi_disc *disc = &all->discs[hits[i].item];
        lwi_vec3 centre = lwi_add(disc->centre, lwi_hit_shift(datum, hits[i]));
        double distance = lwi_length(lwi_sub(warp(datum, point, disc->spacing), centre));
        double slack = LWI_MIN(WARP_STRETCH * radius, radius + 2 * WARP_REACH * disc->spacing);
        double nearest = LWI_MAX(distance - slack, 0), farthest = distance + slack;
        lwi_span share = disc->flags & LWI_DISC_PARENT ? open : (lwi_span){1, 1};
        double per_square = 1 / ((double)disc->radius * disc->radius);
        lwi_span weight = {share.low * disc_weight(farthest * farthest, per_square),
                           share.high * disc_weight(nearest * nearest, per_square)};
        if (!(weight.high > 0))
            continue;
        bool hollow = disc->flags & LWI_DISC_HOLLOW;
        uint32_t k = 0;
        while (k < count && (lakes[k].level != disc->level || lakes[k].hollow != hollow))
            k++;
        if (k == MOST_LAKES)
            return anything;
        if (k == count)
            lakes[count++] = (lake_span){disc->level, hollow, {0, 0}, lwi_no_span(), lwi_no_span()};
        lake_span *l = &lakes[k];
        l->sum = (lwi_span){l->sum.low + weight.low, l->sum.high + weight.high};
        l->bed = lwi_span_join(l->bed, (lwi_span){disc->bed, disc->bed});
        l->spacing = lwi_span_join(l->spacing, (lwi_span){disc->spacing, disc->spacing});
    }
    for (uint32_t k = 0; k < count; k++)
        bound_lake(&lakes[k], resolution, &bounds);
    return bounds;
}
