/* What stands on a plot, if anything does. */
#include "realm/works/works.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

#define OVERGROWN 40.0 /* Years after which a ruin's streets and yards are gone. */

/* A ruined temple is a pyramid where it is this old, hot and wet: years, degrees C and mm. */
#define PYRAMID_AGE 60.0
#define PYRAMID_HEAT 20.0
#define PYRAMID_RAIN 1500.0

/* Metres. */
#define WAY_PROBE 1.4 /* Between the points at which a wall is tried: less than a path's width. */
#define GRAZE 0.4     /* By which a street or a neighbour may overlap a plot. */

#define MOST_PROBES 64 /* Along one side. */

void lwi_works_climate(const lwi_town_facts *town, double *temperature, double *rainfall)
{
    *temperature = *rainfall = 0;
    for (int month = 0; month < LW_MONTHS; month++) {
        *temperature += town->climate.temperature[month] / (double)LW_MONTHS;
        *rainfall += town->climate.rainfall[month];
    }
}

bool lwi_works_is_tended(const lwi_town_facts *town)
{
    return town->abandoned < OVERGROWN;
}

static bool raises_pyramids(const lwi_town_facts *town)
{
    double temperature, rainfall;
    lwi_works_climate(town, &temperature, &rainfall);
    return town->abandoned >= PYRAMID_AGE && temperature >= PYRAMID_HEAT &&
           rainfall >= PYRAMID_RAIN;
}

uint32_t lwi_works_pyramid(const lw_realm *realm, uint32_t town)
{
    size_t count =
        raises_pyramids(&realm->towns[town].facts) ? lwi_works_plot_count(realm, town) : 0;
    for (uint32_t plot = 0; plot < count; plot++) {
        if (realm->towns[town].plan->plots[plot].use == LW_STRUCTURE_USE_TEMPLE)
            return plot;
    }
    return LWI_NO_INDEX;
}

static lw_structure_desc building_on(const lw_realm *realm, uint32_t town, uint32_t plot)
{
    const lwi_town_facts *facts = &realm->towns[town].facts;
    lw_structure_desc desc;
    lw_structure_plan_get_building(realm->towns[town].plan, plot, &desc, sizeof desc);
    if (desc.kind == LW_STRUCTURE_TEMPLE && raises_pyramids(facts)) {
        desc.kind = LW_STRUCTURE_PYRAMID;
        desc.width = desc.depth = lwi_clamp(22 + sqrt(facts->population) / 2, 30, 64);
        desc.height = 0.55 * desc.width;
    }
    return desc;
}

lwi_footprint lwi_works_footprint(const lw_realm *realm, uint32_t town, uint32_t plot)
{
    lw_structure_desc desc = building_on(realm, town, plot);
    lwi_vec3 middle = lwi_vec3_at(desc.position);
    lwi_compass compass = lwi_compass_of(lwi_datum_up(&realm->works->datum, middle));
    lwi_vec3 front = lwi_compass_way(&compass, desc.heading);
    /* A roof, or a shrine, rises by less than half of the narrower side. */
    double top = desc.height + LWI_MIN(desc.width, desc.depth) / 2;
    return (lwi_footprint){
        middle, lwi_cross(compass.up, front), compass.up, front, desc.width / 2, desc.depth / 2,
        top};
}

static double extent_along(const lwi_footprint *base, lwi_vec3 way)
{
    return fabs(lwi_dot(base->across, way)) * base->half_width +
           fabs(lwi_dot(base->front, way)) * base->half_depth;
}

static bool overlap(const lwi_footprint *a, const lwi_footprint *b)
{
    const lwi_vec3 axes[] = {a->across, a->front, b->across, b->front};
    for (size_t i = 0; i < LWI_COUNT(axes); i++) {
        if (fabs(lwi_dot(lwi_sub(a->middle, b->middle), axes[i])) >
            extent_along(a, axes[i]) + extent_along(b, axes[i]) - GRAZE)
            return false;
    }
    return true;
}

static bool overlaps_town(const lw_realm *realm, const lwi_footprint *base, uint32_t town)
{
    const lw_structure_plan *plan = realm->towns[town].plan;
    double reach = base->half_width + base->half_depth;
    if (!plan || lwi_length(lwi_sub(lwi_vec3_at(plan->info.centre), base->middle)) >
                     plan->info.radius + reach + LWI_LARGEST_PLOT)
        return false;
    for (uint32_t i = 0; i < plan->plot_count; i++) {
        if (lwi_length(lwi_sub(lwi_vec3_at(plan->plots[i].position), base->middle)) >
            reach + LWI_LARGEST_PLOT)
            continue;
        lwi_footprint other = lwi_works_footprint(realm, town, i);
        if (overlap(base, &other))
            return true;
    }
    return false;
}

/* Where two plans overlap, the living come before the ruins, and the older before the newer. */
static bool yields_to_neighbour(const lw_realm *realm, const lwi_footprint *base, uint32_t town)
{
    bool ruin = realm->towns[town].facts.abandoned > 0;
    for (uint32_t other = 0; other < realm->town_ids.used; other++) {
        bool other_ruin = realm->towns[other].facts.abandoned > 0;
        if ((ruin == other_ruin ? other < town : ruin) && overlaps_town(realm, base, other))
            return true;
    }
    return false;
}

static bool side_is_crossed(const lw_realm *realm, lwi_vec3 middle, lwi_vec3 way, double half)
{
    const lwi_features *features = realm->terrain->features;
    lwi_vec3 points[MOST_PROBES + 1];
    double gaps[MOST_PROBES + 1];
    size_t steps = (size_t)lwi_clamp(ceil(2 * half / WAY_PROBE), 1, MOST_PROBES);
    for (size_t i = 0; i <= steps; i++) {
        lwi_vec3 at = lwi_add(middle, lwi_scale(way, half * (2.0 * (double)i / (double)steps - 1)));
        points[i] = lwi_datum_foot(&features->datum, at);
    }
    lwi_overlays_gaps(&features->overlays, &features->datum, points, steps + 1, gaps);
    bool crossed = false;
    for (size_t i = 0; i <= steps; i++)
        crossed |= gaps[i] < 0;
    return crossed;
}

static bool is_crossed(const lw_realm *realm, const lwi_footprint *base)
{
    double x = LWI_MAX(base->half_width - GRAZE, 0), z = LWI_MAX(base->half_depth - GRAZE, 0);
    for (int side = -1; side <= 1; side += 2) {
        if (side_is_crossed(realm, lwi_add(base->middle, lwi_scale(base->front, side * z)),
                            base->across, x) ||
            side_is_crossed(realm, lwi_add(base->middle, lwi_scale(base->across, side * x)),
                            base->front, z))
            return true;
    }
    return false;
}

bool lwi_works_is_taken(const lw_realm *realm, uint32_t town, uint32_t plot)
{
    const lw_structure_plot *lot = &realm->towns[town].plan->plots[plot];
    lwi_footprint base = lwi_works_footprint(realm, town, plot);
    uint32_t pyramid = lwi_works_pyramid(realm, town);
    if (pyramid != LWI_NO_INDEX && pyramid != plot) {
        lwi_footprint mound = lwi_works_footprint(realm, town, pyramid);
        if (overlap(&base, &mound))
            return true;
    }
    bool belongs_on_street = lot->use == LW_STRUCTURE_USE_LAMP || lot->flags & LW_STRUCTURE_GATE;
    return yields_to_neighbour(realm, &base, town) ||
           (!belongs_on_street && is_crossed(realm, &base));
}

lw_status lwi_works_design_plot(const lw_realm *realm, lwi_work work, lw_structure **structure,
                                lw_error *error)
{
    lw_structure_desc desc = building_on(realm, work.town, work.index);
    return lw_structure_design(realm->bare, &desc, structure, error);
}
