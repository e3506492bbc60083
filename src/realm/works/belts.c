/* Where rivers run. Most are too narrow for samples to find, so ways keep clear of their belts. */
#include "realm/works/ways.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

static lwi_vec3 widened(const float way[3])
{
    return (lwi_vec3){way[0], way[1], way[2]};
}

double lwi_belt_gap(const lwi_river_belt *belt, lwi_vec3 point)
{
    lwi_vec3 gap = lwi_sub(point, belt->from);
    double along = lwi_dot(gap, belt->along), across = lwi_dot(gap, belt->across);
    along -= lwi_clamp(along, 0, belt->length);
    return sqrt(along * along + across * across) - belt->half_width;
}

void lwi_belts_near(const lw_realm *realm, lwi_vec3 point, double reach, lwi_belts *belts)
{
    const lwi_features *features = realm->terrain->features;
    lwi_hit hits[LWI_MOST_REACHES];
    lwi_extent box = lwi_extent_about(point, reach);
    uint32_t found = lwi_box_tree_find(&features->rivers.tree, &features->datum, &box, 0, hits,
                                       LWI_MOST_REACHES);
    double gaps[LWI_MOST_BELTS];
    belts->count = 0;
    for (uint32_t i = 0; i < LWI_MIN(found, LWI_MOST_REACHES); i++) {
        const lwi_reach *river = &features->rivers.reaches[hits[i].item];
        lwi_river_belt belt = {lwi_add(river->from, lwi_hit_shift(&features->datum, hits[i])),
                               widened(river->along),
                               widened(river->across),
                               river->length,
                               lwi_belt(river),
                               river->size};
        double gap = lwi_belt_gap(&belt, point);
        if (gap > reach)
            continue;
        /* When the list is full, the farthest gives way. */
        uint32_t place = belts->count;
        for (uint32_t k = 0; belts->count == LWI_MOST_BELTS && k < LWI_MOST_BELTS; k++)
            place = gaps[k] > (place < LWI_MOST_BELTS ? gaps[place] : gap) ? k : place;
        if (place == LWI_MOST_BELTS)
            continue;
        belts->at[place] = belt;
        gaps[place] = gap;
        belts->count += place == belts->count;
    }
}

/* Narrows a range of shares to where a value that runs from `a` to `b` is within bounds. */
static bool clip(double a, double b, double least, double most, double range[2])
{
    if ((a < least && b < least) || (a > most && b > most))
        return false;
    if (fabs(b - a) > 1e-9) {
        double one = (least - a) / (b - a), other = (most - a) / (b - a);
        range[0] = LWI_MAX(range[0], LWI_MIN(one, other));
        range[1] = LWI_MIN(range[1], LWI_MAX(one, other));
    }
    return range[0] < range[1];
}

double lwi_belts_share(const lwi_belts *belts, lwi_vec3 from, lwi_vec3 to, double margin)
{
    double share = 0;
    for (const lwi_river_belt *belt = belts->at; belt < belts->at + belts->count; belt++) {
        lwi_vec3 a = lwi_sub(from, belt->from), b = lwi_sub(to, belt->from);
        double range[2] = {0, 1}, half = belt->half_width + margin;
        if (clip(lwi_dot(a, belt->across), lwi_dot(b, belt->across), -half, half, range) &&
            clip(lwi_dot(a, belt->along), lwi_dot(b, belt->along), -margin, belt->length + margin,
                 range))
            share += range[1] - range[0];
    }
    return share;
}
