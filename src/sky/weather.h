/* The weather's fields.
 *
 * Rain and temperature are straight lines between their values on the hour, so a day's totals are
 * exact sums of 25 values. An hour is a 24th of the calendar's day. Forcing acts on the result. */
#ifndef LWI_SKY_WEATHER_H
#define LWI_SKY_WEATHER_H

#include "sky/field.h"

#define LWI_HOURS 24
#define LWI_WATCH 3 /* Hours between the times at which fronts are looked at. */
#define LWI_WATCHES (LWI_HOURS / LWI_WATCH)
#define LWI_MAX_THUNDER 10 /* Strikes a minute. */

/* Each has a key of its own. */
enum {
    LWI_SEASONS,
    LWI_SPELLS,
    LWI_FRONTS,
    LWI_SHOWERS,
    LWI_VAPOUR,
    LWI_GUSTS,
    LWI_LIGHTNING,
    LWI_CLOUDS, /* And one for each further layer. */
    LWI_WEATHER_KEYS = LWI_CLOUDS + 3
};

typedef struct lwi_forcing {
    uint64_t id;
    lw_sky_forcing_desc desc;
} lwi_forcing;

struct lw_sky_weather {
    lw_context *context;
    lw_sky_weather_desc desc;
    lwi_forcing *forcings; /* Oldest first, which is the order of their ids. */
    size_t forcing_count, forcing_capacity;
    uint64_t forcings_made;

    double hour_seconds;
    uint64_t keys[LWI_WEATHER_KEYS];
    double clock[LWI_HOURS][2]; /* The cosine and sine of each hour's angle from mid-afternoon. */
    lwi_normal normal;
};

/* A place, worked out. The fields fill a space in which a flat map is a plane, a wrapped one a
 * cylinder and a planet a sphere, with north toward +Y. */
typedef struct lwi_site {
    const lw_sky_weather *weather;
    lw_sky_climate_desc place;
    lwi_vec3 point;    /* In that space. */
    lwi_axes axes;     /* East, up and south in it. */
    lwi_vec3 steering; /* The velocity of fronts and showers in it, in m/s. */
    double bearing[2]; /* The cosine and sine of its clock's lead; smaller near a pole. */
    double calm;       /* Multiplies the wind, which has no direction at a pole itself. */
} lwi_site;

lw_status lwi_sky_check_position(const char *name, const double *position, lw_error *error);

/* Checks an array of places. After that, reading one cannot fail. */
lw_status lwi_sky_check_places(const lw_sky_weather *weather, const lw_sky_climate_desc *places,
                               size_t count, lw_error *error);
void lwi_sky_read_site(const lw_sky_weather *weather, const lw_sky_climate_desc *places,
                       size_t index, lwi_site *site);

/* The same climate, so many metres away. */
void lwi_sky_shift_site(const lwi_site *site, double east, double south, lwi_site *shifted);

/* A vector in the host's frame. */
lwi_vec3 lwi_sky_site_vector(const lwi_site *site, double east, double up, double north);

/* A pattern that the wind carries would be sheared without end where winds differ. So patterns
 * are born in turn, and each fades in, drifts and fades out. Two are alive at any time. */
typedef struct lwi_generations {
    int64_t elder;
    double age;        /* Of the elder since its prime, in generations: from 0 up to 1. */
    double weights[2]; /* Their squares sum to 1. */
} lwi_generations;

/* At a time that is `ticks` and a `part` of one, with a birth every `period` ticks. */
static inline lwi_generations lwi_generations_at(int64_t ticks, double part, int64_t period)
{
    int64_t into = lwi_time_into(ticks, period);
    double age = ((double)into + part) / (double)period;
    double scale = 1 / sqrt(1 - 2 * age * (1 - age));
    return (lwi_generations){(ticks - into) / period, age, {(1 - age) * scale, age * scale}};
}

/* What changes over many days, at one midnight and the next. */
typedef struct lwi_outlook {
    int64_t day;
    double month, months_a_day; /* From 0 at the year's start to 12. */
    double season[2], spell[2]; /* Standard normal: above 0 is wet. */
} lwi_outlook;

/* What changes over hours, at the start of a watch. */
typedef struct lwi_front {
    double wetness, temperature;
    double rain;       /* mm an hour, before showers share it out. */
    double nearness;   /* Of rain: from 0 in the finest weather to 1 where it falls. */
    double raininess;  /* The share of the time for which that is 1. */
    double convection; /* From 0 for steady, cold rain to 1 for tropical showers. */
    double wind_east, wind_north;
} lwi_front;

lwi_outlook lwi_sky_outlook_of(const lwi_site *site, int64_t day);
/* `watch` is from 0 to LWI_WATCHES, which is the next day's first. */
lwi_front lwi_sky_front_at(const lwi_site *site, const lwi_outlook *outlook, int watch);
lwi_front lwi_sky_front_between(const lwi_front *a, const lwi_front *b, double t);

/* The weather's values before they become a sample. */
typedef struct lwi_moment {
    double temperature, rain, wetness, thunder, wind_east, wind_north;
    double cover[3];
    double afternoon; /* From -1 before dawn to 1. */
} lwi_moment;

/* Gives the temperature, rain, wetness and afternoon on an hour, which is counted from time 0. */
lwi_moment lwi_sky_hour_at(const lwi_site *site, const lwi_front *front, int64_t hour);
lwi_moment lwi_sky_moment_between(const lwi_moment *a, const lwi_moment *b, double t);

/* Standard normal values for what is seen but never summed, at an hour and a part of one. */
void lwi_sky_vapour_at(const lwi_site *site, int64_t hour, double part, float *values);

/* All of it, forced. */
lwi_moment lwi_sky_moment_at(const lwi_site *site, int64_t time);

/* A layer's velocity, east and north. */
void lwi_sky_layer_drift(const lwi_site *site, const lwi_moment *moment, uint32_t layer,
                         double *drift);

static inline double lwi_snow_share(double temperature)
{
    return lwi_smoothstep(2.5, -0.5, temperature);
}

lw_status lwi_sky_check_forcing(const lw_sky_forcing_desc *desc, lw_error *error);

/* A forcing's strength, from 0 to 1, is the product of these. */
double lwi_sky_forcing_reach(const lw_sky_forcing_desc *forcing, const lwi_site *site);
double lwi_sky_forcing_ease(const lw_sky_forcing_desc *forcing, int64_t time);

void lwi_sky_apply_forcing(const lw_sky_forcing_desc *forcing, double strength, lwi_moment *moment);

#endif
