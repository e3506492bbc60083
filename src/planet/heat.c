/* The air's temperature. Wind and eddies carry it, while the sea draws it quickly to the water's
 * and land draws it slowly to what the month's sun alone would give. */
#include "planet/weather.h"

#define SEA_COUPLING 1.35f    /* A day: how fast air takes the temperature of open water, */
#define LAND_COUPLING 0.406f  /* and of land or ice. */
#define HEAT_SPREAD 0.00123f  /* Square radians a day, by eddies. */
#define HEAT_STEERING 1.62f   /* The share of the ground's wind that carries heat. */
#define HEAT_WESTERLY 1.75f   /* m/s more from the west above the storm track. */
#define SHELTER 0.222f        /* A km: how mountains hinder the air from outside. */
#define LAND_LAG 18.0f        /* Days for land to follow the sun. */
#define LAND_DAMPING 7.13f    /* W/m^2 that hold land 1 K from its latitude's mean. */
#define LAND_ALBEDO 0.257f    /* Of land and its air under a high sun. */
#define LOW_SUN_ALBEDO 0.106f /* More at the poles. */
#define SNOW_ALBEDO 0.0819f   /* More under snow. */
#define SNOW_COOLING 14.4f    /* K by which the still air over snow is colder besides. */
/* How much the year's cold counts beside the month's, as snow lingers. */
#define SNOW_MEMORY 0.0906f
#define CAP_TEMPERATURE (-16.0f) /* deg C: in a colder year the snow outlasts the summer. */
#define CAP_MARGIN 2.0f          /* K over which that sets in. */
#define RAIN_COOLING 0.194f      /* The share of sunlight lost to cloud and evaporation when wet. */
#define DRY_WARMING 1.55f        /* K by which dry land is warmer than the sea. */
#define PLATEAU_WARMING 4.15f    /* K a km: broad high ground is warmer than free air as high. */
#define ICE_INSULATION 0.786f    /* The share of the sea's warmth that ice holds back. */

#define HEAT_ROWS_A_SWEEP 12

/* What the land would come to with no air from elsewhere. */
static lwi_year land_temperature(const lwi_atlas *atlas, const lwi_node *node)
{
    const lwi_zone *zone = node->zone;
    const lwi_year *air = &atlas->air[node->at], *rain = &atlas->rain[node->at];
    float height = atlas->height[node->at];
    float clear = 1 - LAND_ALBEDO - LOW_SUN_ALBEDO * zone->sine * zone->sine;
    float mean = zone->temperature + DRY_WARMING + PLATEAU_WARMING * height;
    float year = lwi_year_mean(air), lingering = SNOW_MEMORY * year;
    float thaw = LWI_EARTH_LAPSE_RATE * height;
    float cap = lwi_clampf((CAP_TEMPERATURE + thaw - year) / (2 * CAP_MARGIN) + 0.5f, 0, 1);
    lwi_year balance;
    LWI_EACH_MONTH(m) {
        float warmth = lingering + (1 - SNOW_MEMORY) * air->in[m] - thaw;
        float snow = lwi_onset((-3 - warmth) * 0.2f);
        float wet = rain->in[m] / (rain->in[m] + 3);
        float absorbed = zone->sun.in[m] * (clear - SNOW_ALBEDO * snow - RAIN_COOLING * wet);
        balance.in[m] =
            mean + (absorbed - zone->absorbed) * (1 / LAND_DAMPING) - SNOW_COOLING * snow;
        /* An ice cap melts rather than warm past freezing. */
        balance.in[m] -= cap * LWI_MAX(balance.in[m] - thaw, 0);
    }
    return lwi_lagged(&atlas->land_lag, &balance);
}

static void describe_heat(const lwi_atlas *atlas, const lwi_node *node,
                          lwi_transport *restrict terms)
{
    uint32_t at = node->at;
    lwi_year land = land_temperature(atlas, node);
    float sea_share = 1 - atlas->land[at], exposure = 1 / (1 + SHELTER * atlas->height[at]);
    float speed = LWI_ARC_A_DAY * exposure, westerly = HEAT_WESTERLY * (float)atlas->desc->spin;
    LWI_EACH_MONTH(m) {
        float sea = atlas->sea[at].in[m];
        float open = sea_share * (1 - ICE_INSULATION * lwi_ice_cover(sea));
        float to_sea = SEA_COUPLING * open, to_land = LAND_COUPLING * (1 - open);
        terms->east.in[m] =
            speed * (HEAT_STEERING * atlas->east[at].in[m] + westerly * atlas->storms[at].in[m]);
        terms->north.in[m] = speed * HEAT_STEERING * atlas->north[at].in[m];
        terms->spread.in[m] = HEAT_SPREAD * exposure;
        terms->loss.in[m] = to_sea + to_land;
        /* Ice melts rather than warm past freezing. */
        float melting = LAND_COUPLING * (sea_share - open) * LWI_MAX(land.in[m], 0);
        terms->gain.in[m] = to_sea * sea + to_land * land.in[m] - melting;
    }
}

static void start_node(const lwi_atlas *atlas, const lwi_node *node)
{
    atlas->air[node->at] = atlas->sea[node->at] = node->zone->sea;
}

void lwi_start_heat(lwi_atlas *atlas)
{
    atlas->land_lag = lwi_lag_of(atlas, LAND_LAG);
    lwi_atlas_visit(atlas, start_node);
}

void lwi_carry_heat(const lwi_atlas *atlas)
{
    lwi_atlas_carry(atlas, atlas->air, describe_heat, HEAT_ROWS_A_SWEEP);
}
