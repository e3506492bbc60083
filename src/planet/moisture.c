/* Water vapour and rain. The sea and wet land give vapour to the wind. It falls as showers, which
 * grow steeply with the air's humidity (Bretherton, Peters and Back 2004), in the storm tracks,
 * and where the wind climbs. */
#include "planet/weather.h"

#define VAPOUR_AT_FREEZING 15.8f /* mm in a saturated column at 0 deg C, */
#define VAPOUR_GROWTH 0.0511f    /* and its growth a K, after Clausius and Clapeyron. */
#define VAPOUR_THINNING 0.0476f  /* Its fall for each km of ground. */
#define SEA_EVAPORATION 0.0712f  /* The share of the air's deficit that the sea fills in a day. */
#define SOIL_LAG 50.3f           /* Days for which the soil keeps rain. */
#define VAPOUR_SPREAD 0.000559f  /* Square radians a day, by eddies, */
#define STORM_SPREAD 0.0126f     /* and more in the storm track. */
#define VAPOUR_STEERING 1.69f    /* The wind that carries vapour, beside that at the ground. */
#define VAPOUR_WESTERLY 2.08f    /* m/s more from the west above the storm track. */
#define BLOCKING 0.355f          /* A km: how mountains hinder the vapour, which lies low. */
#define SINKING_DRYING 0.0211f   /* The share of vapour that sinking air displaces in a day. */
#define CONVERGENCE 0.192f       /* The share of a shower that its own inflow replaces. */

/* The rates are the share of the vapour that falls in a day, at a humidity of 0.4. */
#define SHOWER_RATE 1.2f
#define SHOWER_STEEPNESS 6.42f /* The growth of their logarithm with humidity. */
#define LAND_SHOWERS 0.0909f   /* More in the logarithm over land, which heats by day. */
#define STORM_RATE 0.063f
#define STORM_SEASON 0.309f /* Less in the logarithm at midsummer, when fronts are weak. */
#define STORM_STEEPNESS 3.3f
#define STORM_ASCENT 0.681f /* How much of the ascent that favours showers favours storms too. */
#define SLOPE_RATE 0.0759f  /* For each km that the wind climbs in a day. */
#define LEE_DRYING 0.163f   /* Less in the logarithm for each km that it descends. */

#define VAPOUR_ROWS_A_SWEEP 8
#define USUAL_HUMIDITY 0.4
#define FIRST_RAIN 2 /* mm a day. */

static inline float saturation(float temperature, float height)
{
    return VAPOUR_AT_FREEZING *
           lwi_growth(VAPOUR_GROWTH * lwi_clampf(temperature, -70, 45) - VAPOUR_THINNING * height);
}

/* Rain in mm a day, and its derivative by the vapour. */
typedef struct fall {
    lwi_year rain, slope;
} fall;

static fall condense(const lwi_atlas *atlas, const lwi_node *node)
{
    uint32_t at = node->at;
    const float *height = atlas->height;
    float rise_east = (height[node->east] - height[node->west]) / (2 * node->zone->width);
    float rise_north = (height[node->north] - height[node->south]) / (2 * atlas->row_step);
    float over_land = LAND_SHOWERS * atlas->land[at];
    float westerly = VAPOUR_WESTERLY * (float)atlas->desc->spin;
    fall out;
    LWI_EACH_MONTH(m) {
        float vapour = atlas->vapour[at].in[m], ascent = atlas->ascent[at].in[m];
        float track = atlas->storms[at].in[m];
        float humidity = vapour / saturation(atlas->air[at].in[m], height[at]);
        humidity = LWI_MIN(humidity, 1.1f);
        float excess = humidity - (float)USUAL_HUMIDITY;
        float climb = LWI_ARC_A_DAY * ((atlas->east[at].in[m] + westerly * track) * rise_east +
                                       atlas->north[at].in[m] * rise_north);
        float lee = LEE_DRYING * lwi_clampf(climb, -4, 0);
        float showers =
            SHOWER_RATE * lwi_growth(SHOWER_STEEPNESS * excess + ascent + over_land + lee);
        float steady = (STORM_RATE * track * lwi_growth(-STORM_SEASON * node->zone->summer.in[m]) +
                        SLOPE_RATE * lwi_clampf(climb, 0, 10)) *
                       lwi_growth(STORM_STEEPNESS * excess + STORM_ASCENT * ascent + lee);
        out.rain.in[m] = vapour * (showers + steady);
        out.slope.in[m] =
            showers * (1 + SHOWER_STEEPNESS * humidity) + steady * (1 + STORM_STEEPNESS * humidity);
    }
    return out;
}

/* One of Newton's steps: the rain is taken as linear in the vapour about its last value. */
static void describe_vapour(const lwi_atlas *atlas, const lwi_node *node,
                            lwi_transport *restrict terms)
{
    uint32_t at = node->at;
    fall last = condense(atlas, node);
    lwi_year soil = lwi_lagged(&atlas->soil_lag, &atlas->rain[at]);
    float passage = 1 / (1 + BLOCKING * atlas->height[at]), speed = LWI_ARC_A_DAY * passage;
    float land = atlas->land[at], cooling = LWI_EARTH_LAPSE_RATE * atlas->height[at];
    float westerly = VAPOUR_WESTERLY * (float)atlas->desc->spin;
    LWI_EACH_MONTH(m) {
        float sea = atlas->sea[at].in[m], track = atlas->storms[at].in[m];
        float uptake = SEA_EVAPORATION * atlas->water[at] * (1 - 0.9f * lwi_ice_cover(sea));
        float demand =
            lwi_evaporative_demand(node->zone->sun.in[m], atlas->air[at].in[m] - cooling);
        float transpired = soil.in[m] * demand / sqrtf(soil.in[m] * soil.in[m] + demand * demand);
        float sinking = SINKING_DRYING * lwi_clampf(-atlas->ascent[at].in[m], 0.05f, 3);
        float spent = 1 - CONVERGENCE * lwi_onset(atlas->ascent[at].in[m]);
        terms->east.in[m] = speed * (VAPOUR_STEERING * atlas->east[at].in[m] + westerly * track);
        terms->north.in[m] = speed * VAPOUR_STEERING * atlas->north[at].in[m];
        terms->spread.in[m] = (VAPOUR_SPREAD + STORM_SPREAD * track) * passage * passage;
        terms->loss.in[m] = uptake + sinking + spent * last.slope.in[m];
        terms->gain.in[m] = uptake * saturation(sea, 0) + land * transpired + 1e-4f +
                            spent * (last.slope.in[m] * atlas->vapour[at].in[m] - last.rain.in[m]);
    }
}

static void rain_on_node(const lwi_atlas *atlas, const lwi_node *node)
{
    fall now = condense(atlas, node);
    LWI_EACH_MONTH(m)
        now.rain.in[m] = 1e-3f + now.rain.in[m] / (1 + now.rain.in[m] / 60);
    atlas->rain[node->at] = now.rain;
}

static void start_node(const lwi_atlas *atlas, const lwi_node *node)
{
    LWI_EACH_MONTH(m) {
        atlas->vapour[node->at].in[m] =
            (float)USUAL_HUMIDITY * saturation(node->zone->sea.in[m], atlas->height[node->at]);
        atlas->rain[node->at].in[m] = FIRST_RAIN;
    }
}

void lwi_start_moisture(lwi_atlas *atlas)
{
    atlas->soil_lag = lwi_lag_of(atlas, SOIL_LAG);
    lwi_atlas_visit(atlas, start_node);
}

void lwi_carry_moisture(const lwi_atlas *atlas)
{
    lwi_atlas_carry(atlas, atlas->vapour, describe_vapour, VAPOUR_ROWS_A_SWEEP);
    lwi_atlas_visit(atlas, rain_on_node);
}
