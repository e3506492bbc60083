/* Heights and rock, from the crust and from what the plates do to it.
 *
 * Continents float a little above the sea, and ocean floor sinks with the root of its age (Parsons
 * and Sclater 1977), which gives Earth's two humps. */
#include "planet/land.h"

/* Metres. */
#define PLAINS_HEIGHT 380.0
#define TABLELAND_HEIGHT 1500.0
#define RANGE_HEIGHT 5200.0
#define PLATEAU_HEIGHT 3600.0
#define OLD_RANGE_HEIGHT 2500.0
#define SHOULDER_HEIGHT 1100.0
#define VOLCANO_HEIGHT 1700.0
#define SHELF_DEPTH 170.0
#define RIDGE_DEPTH 2250.0
#define TRENCH_DEPTH 3800.0

/* Crust spreads under its own weight above the first height, and never passes it by the second. */
#define SAGGING_HEIGHT 3800.0
#define MOST_EXCESS 4000.0

/* How much faster than the rest the belts rise where plates meet today. */
#define ACTIVE_UPLIFT 0.3

/* Metres that the floor sinks, for each root of a million years. */
#define SUBSIDENCE 280.0

/* Millions of years. */
#define SHIELD_AGE 3200.0
#define OLD_RANGE_AGE 350.0
#define YOUNG_RANGE_AGE 30.0

void lwi_find_crust(const lwi_land_batch *batch, double *crust)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        double raggedness = 0.55 + lwi_ease(-0.25, 0.3, batch->field[LWI_FIELD_MARGIN][i]);
        crust[i] = 0.42 * batch->continent[i] + batch->effect[LWI_CRUST][i] +
                   1.85 * batch->field[LWI_FIELD_COAST][i] +
                   raggedness * batch->field[LWI_FIELD_RAGGED][i];
    }
}

void lwi_read_setting(const lwi_land_batch *batch, uint32_t i, lwi_setting *at)
{
    at->image = batch->image[i];
    for (int effect = 0; effect < LWI_EFFECTS; effect++)
        at->effect[effect] = batch->effect[effect][i];
    at->margin = batch->field[LWI_FIELD_MARGIN][i];
    at->swell = batch->field[LWI_FIELD_SWELL][i];
    at->hills = batch->field[LWI_FIELD_HILLS][i];
    at->peaks = batch->field[LWI_FIELD_PEAKS][i];
    at->rock = batch->field[LWI_FIELD_ROCK][i];
    at->ridge = 0.5 + 0.5 * batch->field[LWI_FIELD_RIDGES][i];
    at->old_range = lwi_bell(batch->field[LWI_FIELD_SUTURE][i], 0.085) *
                    lwi_ease(-0.2, 0.2, batch->field[LWI_FIELD_OROGENY][i]);
}

double lwi_land_height(const lwi_setting *at, const lwi_land_levels *levels)
{
    double inland = at->crust - levels->coast;
    double interior = inland / (inland + 0.6), ashore = inland / (inland + 0.1);
    double basin = lwi_ease(0.05, -0.25, at->swell);
    double tableland = interior * (2 - interior) *
                       lwi_ease(-0.2, 0.2, at->swell + 0.3 * at->hills - levels->tableland);
    double lowland = (PLAINS_HEIGHT * interior * (1 - 0.6 * basin) * (1.1 + 1.6 * at->hills) +
                      TABLELAND_HEIGHT * tableland * (0.8 + 0.6 * at->hills + 0.3 * at->ridge)) *
                     (1 - 0.7 * LWI_MIN(at->effect[LWI_FORELAND] + at->effect[LWI_PLATEAU], 1));
    double crests = 0.35 + 0.8 * at->ridge * at->ridge;
    double young =
        RANGE_HEIGHT * at->effect[LWI_RANGE] * crests * (1 - 0.55 * at->effect[LWI_PLATEAU]) +
        PLATEAU_HEIGHT * at->effect[LWI_PLATEAU] * (0.85 + 0.4 * at->hills + 0.2 * at->ridge);
    double old = crests * (levels->old_ranges * OLD_RANGE_HEIGHT * at->old_range *
                               (1 - LWI_MIN(at->effect[LWI_RANGE] + at->effect[LWI_PLATEAU], 1)) +
                           SHOULDER_HEIGHT * at->effect[LWI_SHOULDER]);
    double volcanoes = VOLCANO_HEIGHT * (at->plume.height * at->plume.heat +
                                         at->effect[LWI_ARC] * LWI_MAX(at->peaks, 0));
    double height = lowland + ashore * (young + old + volcanoes);
    if (height > SAGGING_HEIGHT)
        height = SAGGING_HEIGHT +
                 MOST_EXCESS * (1 - MOST_EXCESS / (MOST_EXCESS + height - SAGGING_HEIGHT));
    return LWI_MAX(height, 20 * interior) * (1 - 0.8 * at->effect[LWI_RIFT]);
}

/* From 0 on a continent and its shelf to 1 at the foot of its slope. */
static double oceanic(const lwi_setting *at, double offshore, double *shelf_share)
{
    double shelf = 0.06 + 0.26 * lwi_ease(-0.2, 0.3, at->margin);
    *shelf_share = LWI_MIN(offshore / shelf, 1);
    double down = lwi_clamp((offshore - shelf) * 2.2, 0, 1), left = 1 - down;
    return 1 - left * left * left * (1 + 2.2 * down);
}

static double sea_height(const lwi_setting *at, double offshore, double deep, double shelf_share)
{
    double youth = 1 - at->effect[LWI_FLOOR_AGE] * (1 / LWI_OLDEST_FLOOR);
    double floor_depth = RIDGE_DEPTH + SUBSIDENCE * sqrtf(at->effect[LWI_FLOOR_AGE]) -
                         1300 * at->swell - (400 + 1100 * youth * youth) * at->hills -
                         2200 * lwi_ease(0.25, 0.7, at->peaks + 0.5 * at->margin - 0.1);
    double height = -lwi_lerp(SHELF_DEPTH * shelf_share, floor_depth, deep) -
                    TRENCH_DEPTH * at->effect[LWI_TRENCH] * deep;
    /* Volcanoes grow from the floor, and only the tallest break the surface. */
    double arc = at->effect[LWI_ARC] * lwi_clamp(0.74 + 0.8 * at->peaks + 0.6 * at->hills, 0, 1);
    double built = 1 - (1 - arc) * (1 - LWI_MIN(at->plume.height * (1 + 0.6 * at->hills), 1));
    double top = VOLCANO_HEIGHT * lwi_ease(0, 0.3, offshore);
    return lwi_lerp(height, top, built * (0.35 + 0.65 * LWI_MAX(deep, built)));
}

static double continent_age(const lwi_setting *at, double inland)
{
    double core = lwi_ease(-0.2, 1.5, inland + 2 * at->swell);
    double age = lwi_lerp(lwi_lerp(150, SHIELD_AGE, core), OLD_RANGE_AGE, at->old_range);
    return lwi_lerp(age, YOUNG_RANGE_AGE,
                    lwi_ease(0, 0.4, at->effect[LWI_RANGE] + at->effect[LWI_PLATEAU]));
}

lwi_ground lwi_ground_at(const lwi_setting *at, const lwi_land_levels *levels)
{
    double inland = at->crust - levels->coast;
    double shelf_share = 0, deep = inland < 0 ? oceanic(at, -inland, &shelf_share) : 0;
    double fire = at->effect[LWI_ARC] * (0.75 + at->peaks) + 0.6 * at->effect[LWI_RIFT] +
                  0.15 * at->effect[LWI_SHOULDER] + at->plume.heat;
    lwi_ground ground = {
        .height =
            inland < 0 ? sea_height(at, -inland, deep, shelf_share) : lwi_land_height(at, levels),
        .volcanism = lwi_clamp(fire, 0, 1),
        .rising = 1 + ACTIVE_UPLIFT * LWI_MIN(at->effect[LWI_RANGE] + at->effect[LWI_PLATEAU], 1),
    };
    double age = at->effect[LWI_FLOOR_AGE], grain = 0;
    if (deep < 0.6) {
        double continental = lwi_ease(0.6, 0, deep);
        age = lwi_lerp(age, continent_age(at, inland), continental);
        grain = continental * (0.75 * at->rock + 0.15 * at->old_range);
    }
    ground.rock_age = age * (1 - 0.98 * lwi_ease(0.1, 0.7, ground.volcanism));
    /* Shields and the roots of old ranges resist water; young sediment does not. */
    double root = 0.92 + grain + 0.2 / SHIELD_AGE * ground.rock_age;
    ground.hardness = lwi_clamp(root * root, 0.2, 5);
    return ground;
}
