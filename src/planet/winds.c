/* The wind near the ground, and where air rises.
 *
 * Three belts follow the thermal equator through the year. On them lie lows over warm land and
 * highs over cool seas, round which the wind is a balance of pressure, spin and friction (Lindzen
 * and Nigam 1987). Those make the monsoons and the subtropical highs. */
#include "planet/weather.h"

/* Latitudes and widths are in degrees, and winds in m/s. */
/* K: air this much cooler counts 1/e as much towards the equator. */
#define EQUATOR_SHARPNESS 5.08f
#define EQUATOR_BLUR 7.71f  /* How far east and west one meridian's warmth is felt. */
#define LOCAL_SHIFT 0.934f  /* The share of the thermal equator's bends that the trades follow, */
#define STORM_SHIFT 0.773f  /* and of its mean shift that the outer belts follow. */
#define TRADE_WIND 1.05f    /* From the east. */
#define TRADE_INFLOW 3.04f  /* Towards the thermal equator. */
#define TRADE_TURNING 22.7f /* How spin turns that inflow, so a monsoon blows from the west. */
#define TRADE_WIDTH 15.6f
#define WESTERLY_WIND 2.7f
#define STORM_LATITUDE 55.7f
#define STORM_WIDTH 17.5f
#define POLAR_WIND 2.97f     /* From the east. */
#define WINTER_STORMS 0.529f /* The share by which storms are stronger in winter. */

#define THERMAL_LOW 1.23f      /* hPa for each K by which the air is warmer than its latitude. */
#define PLATEAU_LOW 1.08f      /* hPa a km, as high ground heats the air above it in summer. */
#define SUBTROPICAL_HIGH 4.17f /* hPa more over the sea than over land, under the sinking air. */
#define PRESSURE_BLUR 6.76f
#define FRICTION 1.03f        /* Beside the Coriolis parameter at the pole. */
#define PRESSURE_WIND 0.0509f /* m/s from 1 hPa a radian, at the pole. */
#define LAND_DRAG 0.3         /* The share of the wind that rough land takes. */

/* Terms of the logarithm of the rate of showers. */
#define EQUATORIAL_ASCENT 3.5f
#define EQUATORIAL_WIDTH 6.04f
#define SUBSIDENCE 3.13f
#define SUBSIDENCE_LATITUDE 20.9f
#define SUBSIDENCE_WIDTH 15.6f
#define LOW_ASCENT 0.08f       /* For each hPa of a low. */
#define POLEWARD_ASCENT 0.778f /* For each m/s of poleward flow (Sverdrup balance). */
#define INVERSION 1.24f        /* For each K of a cold sea, which caps the air above it. */
#define SUMMER_ASCENT 0.835f   /* Over land at midsummer. */

#define MEAN_PRESSURE 100 /* Any level will do that keeps the blur's tails from being denormal. */
#define FARTHEST_EQUATOR 35
#define FASTEST_MONSOON 15

/* The centre of the warmest air on each meridian. */
static void find_thermal_equator(const lwi_atlas *atlas)
{
    lwi_year *equator = atlas->thermal_equator, mean = {{0}};
    for (uint32_t column = 0; column < atlas->columns; column++) {
        const lwi_year *air = atlas->air + column;
        lwi_year warmest = *air, moment = {{0}}, total = {{0}};
        for (size_t row = 0; row < atlas->rows; row++) {
            LWI_EACH_MONTH(m)
                warmest.in[m] = LWI_MAX(warmest.in[m], air[row * atlas->columns].in[m]);
        }
        for (size_t row = 0; row < atlas->rows; row++) {
            const lwi_zone *zone = &atlas->zones[row];
            float cosine = zone->cosine * zone->cosine;
            LWI_EACH_MONTH(m) {
                float cooler = air[row * atlas->columns].in[m] - warmest.in[m];
                float weight = cosine * lwi_growth(cooler * (1 / EQUATOR_SHARPNESS));
                moment.in[m] += weight * zone->latitude;
                total.in[m] += weight;
            }
        }
        LWI_EACH_MONTH(m) {
            equator[column].in[m] =
                lwi_clampf(moment.in[m] / total.in[m], -FARTHEST_EQUATOR, FARTHEST_EQUATOR);
            mean.in[m] += equator[column].in[m] / (float)atlas->columns;
        }
    }
    equator[atlas->columns] = mean;
    lwi_atlas ring = *atlas;
    ring.zones += atlas->rows / 2;
    ring.rows = 1;
    lwi_atlas_blur(&ring, equator, EQUATOR_BLUR, 0);
}

static void press_node(const lwi_atlas *atlas, const lwi_node *node)
{
    const lwi_zone *zone = node->zone;
    float high = SUBTROPICAL_HIGH * lwi_bell(fabsf(zone->latitude), 30, 15);
    float level = high * (1 - atlas->land[node->at]), low = PLATEAU_LOW * atlas->height[node->at];
    lwi_year pressure;
    LWI_EACH_MONTH(m)
        pressure.in[m] =
            level - THERMAL_LOW * atlas->air[node->at].in[m] - low * zone->summer.in[m];
    atlas->pressure[node->at] = pressure;
}

/* The belts stand for each latitude's mean. */
static void remove_zonal_mean(const lwi_atlas *atlas, lwi_year *field)
{
    for (size_t row = 0; row < atlas->rows; row++) {
        lwi_year *line = field + row * atlas->columns, sum = {{0}};
        for (uint32_t column = 0; column < atlas->columns; column++) {
            LWI_EACH_MONTH(m)
                sum.in[m] += line[column].in[m];
        }
        LWI_EACH_MONTH(m)
            sum.in[m] = MEAN_PRESSURE - sum.in[m] / (float)atlas->columns;
        for (uint32_t column = 0; column < atlas->columns; column++) {
            LWI_EACH_MONTH(m)
                line[column].in[m] += sum.in[m];
        }
    }
}

typedef struct airflow {
    lwi_year east, north, ascent, storms;
} airflow;

static airflow belts(const lwi_atlas *atlas, const lwi_node *node)
{
    const lwi_zone *zone = node->zone;
    const lwi_year *local = &atlas->thermal_equator[node->column];
    const lwi_year *mean = &atlas->thermal_equator[atlas->columns];
    float tropical = lwi_bell(zone->latitude, 0, 35), spin = (float)atlas->desc->spin;
    float polar = POLAR_WIND * lwi_bell(fabsf(zone->latitude), 78, 10);
    airflow flow;
    LWI_EACH_MONTH(m) {
        float inner = mean->in[m] + LOCAL_SHIFT * (local->in[m] - mean->in[m]);
        float outer = STORM_SHIFT * mean->in[m];
        float latitude = zone->latitude - outer - tropical * (inner - outer),
              away = fabsf(latitude);
        float trades = lwi_bell(latitude, 0, TRADE_WIDTH);
        float inflow = -TRADE_INFLOW * trades * (2 * lwi_onset(latitude * 0.2f) - 1);
        float storms = lwi_bell(away, STORM_LATITUDE, STORM_WIDTH) *
                       lwi_growth(-WINTER_STORMS * zone->summer.in[m]);
        flow.east.in[m] = spin * (WESTERLY_WIND * storms - TRADE_WIND * trades - polar) +
                          TRADE_TURNING * zone->coriolis * inflow;
        flow.north.in[m] = inflow + 0.2f * WESTERLY_WIND * storms * zone->sine;
        flow.ascent.in[m] = EQUATORIAL_ASCENT * lwi_bell(latitude, 0, EQUATORIAL_WIDTH) -
                            SUBSIDENCE * lwi_bell(away, SUBSIDENCE_LATITUDE, SUBSIDENCE_WIDTH);
        flow.storms.in[m] = storms;
    }
    return flow;
}

static void blow_node(const lwi_atlas *atlas, const lwi_node *node)
{
    const lwi_zone *zone = node->zone;
    const lwi_year *pressure = atlas->pressure;
    uint32_t at = node->at;
    float f = zone->coriolis, response = PRESSURE_WIND / (FRICTION * FRICTION + f * f);
    float per_column = response / (2 * zone->width), per_row = response / (2 * atlas->row_step);
    float poleward = POLEWARD_ASCENT * lwi_clampf(zone->latitude / 15, -1, 1) * zone->cosine;
    float land = atlas->land[at], drag = 1 - (float)LAND_DRAG * land;
    float inversion = INVERSION * lwi_bell(zone->latitude, 0, 40);
    airflow flow = belts(atlas, node);
    LWI_EACH_MONTH(m) {
        float x = (pressure[node->west].in[m] - pressure[node->east].in[m]) * per_column;
        float y = (pressure[node->south].in[m] - pressure[node->north].in[m]) * per_row;
        float east = lwi_clampf(FRICTION * x + f * y, -FASTEST_MONSOON, FASTEST_MONSOON);
        float north = lwi_clampf(FRICTION * y - f * x, -FASTEST_MONSOON, FASTEST_MONSOON);
        float rising = LOW_ASCENT * (MEAN_PRESSURE - pressure[at].in[m]) + poleward * north +
                       inversion * (atlas->sea[at].in[m] - zone->sea.in[m]) +
                       SUMMER_ASCENT * land * zone->summer.in[m];
        flow.east.in[m] = drag * (flow.east.in[m] + east);
        flow.north.in[m] = drag * (flow.north.in[m] + north);
        flow.ascent.in[m] = lwi_clampf(flow.ascent.in[m] + rising, -5, 2.5f);
    }
    atlas->east[at] = flow.east;
    atlas->north[at] = flow.north;
    atlas->ascent[at] = flow.ascent;
    atlas->storms[at] = flow.storms;
}

void lwi_blow_winds(const lwi_atlas *atlas)
{
    find_thermal_equator(atlas);
    lwi_atlas_visit(atlas, press_node);
    remove_zonal_mean(atlas, atlas->pressure);
    lwi_atlas_blur(atlas, atlas->pressure, PRESSURE_BLUR, PRESSURE_BLUR);
    lwi_atlas_visit(atlas, blow_node);
}
