/* The ranges of all features together, within a ball. */
#include "terrain/features/internal.h"

/* Samples are worked out in floats, so a range is widened by this share of its values. */
#define ROUNDING 1e-5

static lwi_span padded(lwi_span span)
{
    double pad = 2e-3 + ROUNDING * LWI_MAX(fabs(span.low), fabs(span.high));
    return (lwi_span){span.low - pad, span.high + pad};
}

bool lwi_features_bounds(const lwi_features *features, lwi_vec3 point, double reach,
                         double resolution, lwi_pull *least, lwi_pull *most)
{
    const lwi_datum *datum = &features->datum;
    lwi_lake_bounds lakes = lwi_lakes_bounds(features, point, reach, resolution);
    lwi_river_bounds rivers = lwi_rivers_bounds(&features->rivers, datum, point, reach, resolution);
    lwi_pull_span laid = lwi_overlays_bounds(&features->overlays, datum, point, reach, resolution);
    lwi_pull_span pull = lakes.pull;
    lwi_span floor = lakes.floor;
    if (rivers.shore) {
        laid.weight.low = 0;
        floor.low = LWI_MIN(floor.low, rivers.pull.altitude.low);
    }
    lwi_pull_span_over(&pull, rivers.pull);
    lwi_pull_span_over(&pull, laid);
    if (!(pull.weight.high > 0) && !(floor.high > LWI_NO_FLOOR))
        return false;

    lwi_span altitude = pull.weight.high > 0 ? padded(pull.altitude) : (lwi_span){0, 0};
    double low = pull.weight.low < 1 ? pull.weight.low - 2 * ROUNDING : 1;
    double high = pull.weight.high > 0 ? pull.weight.high + 2 * ROUNDING : 0;
    *least = (lwi_pull){lwi_tidy(altitude.low), (float)lwi_clamp(low, 0, 1), LWI_NO_FLOOR};
    *most = (lwi_pull){lwi_tidy(altitude.high), (float)lwi_clamp(high, 0, 1), LWI_NO_FLOOR};
    if (floor.low > LWI_NO_FLOOR / 2)
        least->floor = lwi_tidy(padded((lwi_span){floor.low, floor.low}).low);
    if (floor.high > LWI_NO_FLOOR)
        most->floor = lwi_tidy(padded((lwi_span){floor.high, floor.high}).high);
    return true;
}

static bool overlap(lwi_span levels, lwi_span altitudes)
{
    if (levels.low > levels.high)
        return false;
    levels = padded(levels);
    return levels.low <= altitudes.high && altitudes.low <= levels.high;
}

bool lwi_features_may_hold_water(const lwi_features *features, lwi_vec3 point, double reach,
                                 double resolution, lwi_span altitudes)
{
    return (features->has_sea && overlap((lwi_span){0, 0}, altitudes)) ||
           overlap(lwi_lakes_bounds(features, point, reach, resolution).level, altitudes) ||
           overlap(lwi_rivers_bounds(&features->rivers, &features->datum, point, reach, resolution)
                       .level,
                   altitudes);
}
