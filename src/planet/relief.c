/* Heights and rock, from the crust and from what the plates do to it.
 *
 * Continents float a little above the sea, and ocean floor sinks with the root of its age (Parsons
 * and Sclater 1977), which gives Earth's two humps. */
#include "planet/land.h"

/* Metres. */
#define PLAINS_HEIGHT 380.0
#define TABLELAND_HEIGHT 1100.0
#define RANGE_HEIGHT 5200.0
#define PLATEAU_HEIGHT 3600.0
#define OLD_RANGE_HEIGHT 1900.0
#define SHOULDER_HEIGHT 1100.0
#define VOLCANO_HEIGHT 1700.0
#define SHELF_DEPTH 170.0
#define RIDGE_DEPTH 2300.0
#define TRENCH_DEPTH 3800.0

/* Metres that the floor sinks, for each root of a million years. */
#define SUBSIDENCE 250.0

/* Millions of years. */
#define SHIELD_AGE 3200.0
#define OLD_RANGE_AGE 350.0
#define YOUNG_RANGE_AGE 30.0

/* The fields at one place. */
typedef struct setting {
    const lwi_tectonics *plates;
    lwi_plume plume;
    double inland, margin, swell, hills, peaks;
    double ridge;     /* From 0 in a valley to 1 on a crest. */
    double old_range; /* From 0 to 1. */
} setting;

double lwi_crust_at(const lwi_land_batch *batch, uint32_t i, const lwi_tectonics *tectonics)
{
    double raggedness = 0.45 + 1.1 * lwi_smoothstep(-0.25, 0.3, batch->field[LWI_FIELD_MARGIN][i]);
    return 0.5 * batch->continent[i] + tectonics->crust + 2.3 * batch->field[LWI_FIELD_COAST][i] +
           raggedness * batch->field[LWI_FIELD_RAGGED][i];
}

static double land_height(const setting *at, double old_ranges)
{
    const lwi_tectonics *plates = at->plates;
    double interior = at->inland / (at->inland + 0.6), ashore = at->inland / (at->inland + 0.12);
    double basin = lwi_smoothstep(0.05, -0.25, at->swell);
    double tableland = lwi_smoothstep(0.03, 0.33, at->swell + 0.3 * at->hills);
    double lowland = (PLAINS_HEIGHT * interior * (1 - 0.6 * basin) * (1.1 + 1.6 * at->hills) +
                      TABLELAND_HEIGHT * ashore * tableland * (0.7 + at->hills + 0.4 * at->ridge)) *
                     (1 - 0.7 * LWI_MIN(plates->foreland, 1));
    double crests = 0.3 + 0.9 * at->ridge * at->ridge;
    double young = RANGE_HEIGHT * plates->range * crests * (1 - 0.45 * plates->plateau) +
                   PLATEAU_HEIGHT * plates->plateau * (0.85 + 0.4 * at->hills + 0.2 * at->ridge);
    double old =
        (old_ranges * OLD_RANGE_HEIGHT * at->old_range + SHOULDER_HEIGHT * plates->shoulder) *
        crests;
    double volcanoes =
        VOLCANO_HEIGHT * (at->plume.height * at->plume.heat + plates->arc * LWI_MAX(at->peaks, 0));
    double height = lowland + ashore * (young + old + volcanoes);
    return LWI_MAX(height, 20 * interior) * (1 - 0.8 * plates->rift);
}

/* From 0 on a continent and its shelf to 1 at the foot of its slope. */
static double oceanic(const setting *at, double *shelf_share)
{
    double shelf = (0.07 + 0.3 * lwi_smoothstep(-0.2, 0.3, at->margin));
    *shelf_share = LWI_MIN(-at->inland / shelf, 1);
    double down = lwi_clamp((-at->inland - shelf) / 0.6, 0, 1), left = 1 - down;
    return 1 - left * left * left * (1 + 2.2 * down);
}

static double sea_height(const setting *at, double deep, double shelf_share)
{
    const lwi_tectonics *plates = at->plates;
    double youth = 1 - plates->floor_age / LWI_OLDEST_FLOOR;
    double floor_depth = RIDGE_DEPTH + SUBSIDENCE * sqrt(plates->floor_age) - 1300 * at->swell -
                         (300 + 700 * youth * youth) * (at->hills + 0.5 * at->ridge - 0.25) -
                         2200 * lwi_smoothstep(0.25, 0.7, at->peaks + 0.5 * at->margin - 0.1);
    double height = -lwi_lerp(SHELF_DEPTH * shelf_share, floor_depth, deep) -
                    TRENCH_DEPTH * plates->trench * deep;
    /* Volcanoes grow from the floor, and only the tallest break the surface. */
    double arc = plates->arc * lwi_clamp(0.68 + 0.7 * at->peaks + 0.6 * at->hills, 0, 1);
    double built = 1 - (1 - arc) * (1 - LWI_MIN(at->plume.height * (1 + 0.6 * at->hills), 1));
    double top = VOLCANO_HEIGHT * lwi_smoothstep(0, -0.3, at->inland);
    return lwi_lerp(height, top, built * (0.35 + 0.65 * LWI_MAX(deep, built)));
}

static double continent_age(const setting *at)
{
    double core = lwi_smoothstep(-0.2, 1.5, at->inland + 2 * at->swell);
    double age = lwi_lerp(lwi_lerp(150, SHIELD_AGE, core), OLD_RANGE_AGE, at->old_range);
    return lwi_lerp(age, YOUNG_RANGE_AGE,
                    lwi_smoothstep(0, 0.4, at->plates->range + at->plates->plateau));
}

lwi_ground lwi_ground_at(const lwi_land_batch *batch, uint32_t i, const lwi_tectonics *tectonics,
                         lwi_plume plume, double inland, double old_ranges)
{
    setting at = {
        .plates = tectonics,
        .plume = plume,
        .inland = inland,
        .margin = batch->field[LWI_FIELD_MARGIN][i],
        .swell = batch->field[LWI_FIELD_SWELL][i],
        .hills = batch->field[LWI_FIELD_HILLS][i],
        .peaks = batch->field[LWI_FIELD_PEAKS][i],
        .ridge = 0.5 + 0.5 * batch->field[LWI_FIELD_RIDGES][i],
        .old_range = lwi_bell(batch->field[LWI_FIELD_SUTURE][i] / 0.075) *
                     lwi_smoothstep(-0.08, 0.2, batch->field[LWI_FIELD_OROGENY][i]),
    };
    double shelf_share = 0, deep = inland < 0 ? oceanic(&at, &shelf_share) : 0;
    double fire = tectonics->arc * (0.75 + at.peaks) + 0.6 * tectonics->rift +
                  0.15 * tectonics->shoulder + plume.heat;
    lwi_ground ground = {
        .height = inland < 0 ? sea_height(&at, deep, shelf_share) : land_height(&at, old_ranges),
        .volcanism = lwi_clamp(fire, 0, 1),
    };
    double age = lwi_lerp(continent_age(&at), tectonics->floor_age, lwi_smoothstep(0, 0.6, deep));
    ground.rock_age = age * (1 - 0.98 * lwi_smoothstep(0.1, 0.7, ground.volcanism));
    /* Shields and the roots of old ranges resist water; young sediment does not. */
    double root = 1 + 0.8 * batch->field[LWI_FIELD_ROCK][i] + 0.15 * at.old_range +
                  0.2 * (ground.rock_age / SHIELD_AGE - 0.4);
    ground.hardness = lwi_clamp(root * root, 0.2, 5);
    return ground;
}
