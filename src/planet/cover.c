/* What covers the ground: snow, soil, marsh and forest, and the biome that they add up to.
 *
 * Each is a smooth function of the climate and the slope, and only the biome has borders. Trees
 * need a warm month, as at the polar and alpine tree lines, and rain near what the air can
 * evaporate, as in Holdridge's life zones. */
#include "planet/biomes.h"

#include "core/maths.h"
#include "planet/climate.h"
#include "planet/koppen.h"
#include "planet/snowpack.h"

/* Metres of rock that weather in place on level ground in a temperate climate, and the slope that
 * holds none of it. */
#define WEATHERED_DEPTH 1.5
#define BARE_SLOPE 0.9

/* What lies deeper than this, in m, has been pressed into rock. */
#define DEEPEST_SOIL 30.0

/* Ground that falls less than this, measured over 30 m, drains badly. Coarser cells see gentler
 * slopes on the same ground, by about this power of their size. */
#define MARSH_SLOPE 0.05
#define SLOPE_SCALING (-0.4)

/* A stream waters the land beside it in full when it carries this many metres a year over the
 * cell, and the share of the cell that it then reaches is what a strip this many metres wide is. */
#define FULL_STREAM 150.0
#define RIVERSIDE 1500.0

typedef struct place {
    float mean, warmest, coldest; /* deg C */
    float rain;                   /* mm a year */
    float moisture;               /* Rain over potential evaporation. */
    float drought;                /* The share of the year that is warm and dry. */
    float slope;
    float stream; /* From 0 to 1: how much water passes through from elsewhere. */
    float volcanism, sediment;
} place;

static float ramp(float from, float to, float x)
{
    float t = lwi_clampf((x - from) / (to - from), 0, 1);
    return t < 1e-6f ? 0 : t * t * (3 - 2 * t);
}

static float slope_at(const lwi_biomes *biomes, uint32_t cell)
{
    const float *level = biomes->level;
    lwi_ring ring = lwi_surface_ring(biomes->stage->surface, cell);
    float sum = 0;
    for (uint32_t k = 0; k < ring.count; k++)
        sum += fabsf(level[cell] - level[cell + (uint32_t)ring.step[k]]) * ring.reach[k];
    /* The mean over all directions on a plane is 2 / pi of its slope. */
    return ring.count ? (float)(LWI_PI / 2) * sum / (float)ring.count : 0;
}

static place survey(const lwi_biomes *biomes, uint32_t cell, const float *temperature,
                    const float *rain)
{
    place here = {.warmest = temperature[0], .coldest = temperature[0]};
    for (int month = 0; month < LW_MONTHS; month++) {
        here.warmest = LWI_MAX(here.warmest, temperature[month]);
        here.coldest = LWI_MIN(here.coldest, temperature[month]);
        /* Gaussen's dry month has fewer millimetres than twice its degrees. */
        here.drought += lwi_clampf(
            (3 * temperature[month] - rain[month]) / (2 * LWI_MAX(temperature[month], 5)), 0, 1);
    }
    here.drought /= LW_MONTHS;
    here.mean = biomes->seasons.year_temperature[cell];
    here.rain = biomes->seasons.year_rain[cell];
    here.moisture = here.rain / LWI_MAX(biomes->potential_evaporation[cell], 1);
    here.slope = slope_at(biomes, cell);
    double area = lwi_surface_area(biomes->stage->surface, cell);
    double passing = biomes->discharge[cell] / (area * LWI_MM_A_YEAR * 1000);
    here.stream = ramp(0.15f, 1, (float)sqrt(LWI_MIN(passing / FULL_STREAM, 1)));
    here.volcanism = biomes->volcanism ? biomes->volcanism[cell] : 0;
    here.sediment = biomes->sediment ? biomes->sediment[cell] : 0;
    return here;
}

/* From 0 to 1. Rock rots, and its salts wash out, fastest where it is hot and wet. */
static float weathering(const place *here)
{
    return ramp(-10, 28, here->mean) * ramp(0, 2500, here->rain);
}

static float soil_of(const place *here)
{
    double weathered = WEATHERED_DEPTH * ramp((float)BARE_SLOPE, 0, here->slope) *
                       (0.3 + 1.7 * sqrtf(weathering(here)));
    return lwi_tidy(LWI_MIN(here->sediment + weathered, DEEPEST_SOIL));
}

static float marsh_of(const place *here, float marsh_slope, float watered)
{
    float level = ramp(marsh_slope, 0.1f * marsh_slope, here->slope);
    /* Frozen subsoil and slow decay hold the water in cold lowlands. */
    float sodden = (0.25f + 0.4f * ramp(6, -3, here->mean)) * ramp(0.5f, 1.4f, here->moisture) +
                   0.9f * watered * (0.5f + 0.5f * ramp(0.2f, 1, here->moisture));
    return LWI_MIN(level * sodden, 1) * ramp(0, 6, here->warmest);
}

static float forest_of(const place *here, float watered, float soil, float marsh)
{
    float moist = ramp(0.35f, 0.95f, here->moisture) * (1 - 0.8f * ramp(0.2f, 0.7f, here->drought));
    return ramp(9, 12.5f, here->warmest) * LWI_MAX(moist, 0.7f * watered) * ramp(0, 0.4f, soil) *
           (1 - 0.7f * marsh);
}

/* Silt and ash renew what the rain leaches, and grassland builds the deepest humus. */
static float fertility_of(const place *here, float watered, float soil, float marsh)
{
    float renewed = LWI_MAX(ramp(0.5f, 5, here->sediment), ramp(0, 0.5f, here->volcanism));
    float humus = 1 - 0.3f * ramp(0.9f, 2, here->moisture);
    float nutrients = (float)lwi_lerp(0.85f * humus * (1 - 0.6f * weathering(here)), 1, renewed);
    return nutrients * ramp(5, 18, here->warmest) *
           LWI_MAX(ramp(0.1f, 0.65f, here->moisture), watered) * ramp(0, 1, soil) *
           (1 - 0.6f * marsh);
}

static uint8_t woodland(const place *here)
{
    if (here->coldest >= 15)
        return here->drought < 0.22f ? LW_BIOME_RAINFOREST : LW_BIOME_DRY_FOREST;
    if (here->mean < 4)
        return LW_BIOME_BOREAL_FOREST;
    return here->moisture > 2 && here->coldest > -3 ? LW_BIOME_TEMPERATE_RAINFOREST
                                                    : LW_BIOME_TEMPERATE_FOREST;
}

static uint8_t open_country(const place *here, uint8_t koppen)
{
    if (koppen == LW_KOPPEN_BWH || koppen == LW_KOPPEN_BWK)
        return koppen == LW_KOPPEN_BWH ? LW_BIOME_HOT_DESERT : LW_BIOME_COLD_DESERT;
    bool winter_rain = koppen >= LW_KOPPEN_CSA && koppen <= LW_KOPPEN_CSC;
    if (winter_rain || (here->coldest > 5 && here->moisture < 0.25f))
        return LW_BIOME_SHRUBLAND;
    return here->coldest >= 13 ? LW_BIOME_SAVANNA : LW_BIOME_GRASSLAND;
}

static uint8_t biome_of(const lwi_biomes *biomes, uint32_t cell, const place *here, float lapse)
{
    if (biomes->snow[cell] == 1)
        return LW_BIOME_ICE_CAP;
    if (biomes->marsh[cell] > LWI_MAX(biomes->forest[cell], 0.5f))
        return LW_BIOME_MARSH;
    if (here->warmest < 10.5f) {
        /* It is the height that keeps the trees off if they would thrive at the sea's level. */
        bool high = here->warmest + lapse * biomes->elevation[cell] > 17;
        return high ? LW_BIOME_ALPINE : LW_BIOME_TUNDRA;
    }
    return biomes->forest[cell] > 0.45f ? woodland(here) : open_country(here, biomes->koppen[cell]);
}

static void cover_water(const lwi_biomes *biomes, uint32_t cell)
{
    bool frozen = biomes->sea_ice && biomes->sea_ice[cell] > 0.5f;
    biomes->biome[cell] = biomes->water[cell] == LW_WATER_LAKE ? LW_BIOME_LAKE
                          : frozen                             ? LW_BIOME_SEA_ICE
                                                               : LW_BIOME_SEA;
    biomes->snow[cell] = biomes->fertility[cell] = biomes->marsh[cell] = biomes->forest[cell] = 0;
    biomes->soil_depth[cell] =
        biomes->sediment ? lwi_tidy(LWI_MIN(biomes->sediment[cell], DEEPEST_SOIL)) : 0;
}

void lwi_cover_cells(void *data, size_t begin, size_t end)
{
    const lwi_biomes *biomes = data;
    const lw_surface *surface = biomes->stage->surface;
    float marsh_slope = (float)(MARSH_SLOPE * lwi_pow(surface->spacing / 30, SLOPE_SCALING));
    float riverside = (float)sqrt(RIVERSIDE / (RIVERSIDE + surface->spacing));
    float lapse = (float)lwi_lapse_rate(surface);
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        float temperature[LW_MONTHS], rain[LW_MONTHS], released[LW_MONTHS];
        lwi_seasons_of(&biomes->seasons, cell, temperature, rain);
        biomes->koppen[cell] = lwi_koppen(temperature, rain);
        if (biomes->water[cell] == LW_WATER_SEA || biomes->water[cell] == LW_WATER_LAKE) {
            cover_water(biomes, cell);
            continue;
        }
        place here = survey(biomes, cell, temperature, rain);
        float snow = lwi_snowpack(temperature, rain, released);
        float thawed = snow < 1 ? 1.0f : 0.0f, watered = here.stream * riverside;
        float soil = thawed * soil_of(&here),
              marsh = thawed * marsh_of(&here, marsh_slope, watered);
        biomes->snow[cell] = lwi_tidy(snow);
        biomes->soil_depth[cell] = soil;
        biomes->marsh[cell] = lwi_tidy(marsh);
        biomes->forest[cell] = lwi_tidy(forest_of(&here, watered, soil, marsh));
        biomes->fertility[cell] = lwi_tidy(fertility_of(&here, watered, soil, marsh));
        biomes->biome[cell] = biome_of(biomes, cell, &here, lapse);
    }
}
