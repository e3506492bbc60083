/* Weather systems, from droughts down to showers.
 *
 * Rain is the climate's rate times three independent factors, for the season, the front and the
 * shower, each of which has a mean of exactly 1. Temperature is the climate's plus terms whose
 * mean is 0. So the long run gives the climate back with nothing to calibrate. */
#include "sky/weather.h"

#include "core/random.h"

#define MONTH_HOURS 730.4844 /* In a twelfth of one of Earth's years. */

/* A kind of system: its key, the metres between its lattice's points, the hours between births,
 * and how much of the steering wind it follows. */
typedef struct system {
    int key;
    double size;
    int64_t period;
    double carried;
} system;

static const system seasons = {LWI_SEASONS, 1500e3, 270 * LWI_HOURS, 0};
static const system spells = {LWI_SPELLS, 1500e3, 8 * LWI_HOURS, 0};
static const system fronts = {LWI_FRONTS, 350e3, 36, 1};
static const system showers = {LWI_SHOWERS, 50e3, 4, 1};
static const system vapour = {LWI_VAPOUR, 150e3, 12, 1};

/* The spread of the logarithm of a season's rain: more where there is little. */
#define WET_SPREAD 0.14
#define ARID_SPREAD 0.5
#define ARID_RAINFALL 10.0 /* mm a month, at which it is half way between them. */
#define DROUGHT_WARMTH 0.4 /* Kelvins for each standard deviation of dryness. */

/* The shares of a front's strength that are a long spell's and its own. Their squares sum to 1. */
#define SPELL_SHARE 0.4
#define FRONT_SHARE 0.916515139

/* The share of the time under fronts nears its most as rain grows; it is half that at so many mm
 * a month. Warm air gives the same rain in fewer hours. */
#define MOST_RAININESS 0.7
#define LEAST_RAININESS 0.01
#define COLD_HALF_RAIN 70.0
#define WARM_HALF_RAIN 200.0
#define COLD_SHOWER_SHARE 0.85 /* Of the time under a front, that for which it rains. */
#define WARM_SHOWER_SHARE 0.3
#define AFTERNOON_SHOWERS 0.7 /* How much of warm air's rain follows the day's heat. */

#define CLEAR_SWING 7.5 /* Kelvins either way between afternoon and dawn, in dry, clear air. */
#define WIND_SPREAD 2.2 /* m/s along each axis in fine weather; half as much again in rain. */

static inline lwi_vec3 carried_point(const lwi_site *site, const system *kind, double generations)
{
    const lw_sky_weather *weather = site->weather;
    double seconds = generations * (double)kind->period * weather->hour_seconds * kind->carried;
    return lwi_sub(lwi_scale(site->point, 1 / (kind->size * weather->desc.scale)),
                   lwi_scale(site->steering, seconds / kind->size));
}

static inline double system_at(const lwi_site *site, const system *kind, int64_t hour)
{
    const lw_sky_weather *weather = site->weather;
    lwi_generations alive = lwi_generations_at(hour, 0, kind->period);
    double sum = 0;
    for (int i = 0; i < 2; i++)
        if (alive.weights[i] > 0)
            sum += alive.weights[i] *
                   lwi_sky_field(&weather->normal,
                                 lwi_draw(weather->keys[kind->key], (uint64_t)(alive.elder + i)),
                                 carried_point(site, kind, alive.age - i));
    return sum;
}

static inline void systems_at(const lwi_site *site, const system *kind, int64_t hour, double part,
                              float *values)
{
    const lw_sky_weather *weather = site->weather;
    lwi_generations alive = lwi_generations_at(hour, part, kind->period);
    float each[2][LWI_CHANNELS];
    for (int i = 0; i < 2; i++)
        lwi_sky_fields(&weather->normal,
                       lwi_draw(weather->keys[kind->key], (uint64_t)(alive.elder + i)),
                       carried_point(site, kind, alive.age - i), each[i]);
    for (int c = 0; c < LWI_CHANNELS; c++)
        values[c] = (float)(alive.weights[0] * each[0][c] + alive.weights[1] * each[1][c]);
}

void lwi_sky_vapour_at(const lwi_site *site, int64_t hour, double part, float *values)
{
    systems_at(site, &vapour, hour, part, values);
}

/* By the calendar, so that its months have the climate's means; or by the orbit, in a year too
 * short to have twelve. */
static lwi_outlook date_of(const lw_sky_weather_desc *desc, int64_t day)
{
    lw_calendar_desc calendar = {sizeof calendar, LW_SKY_MONTHS, desc->day_length,
                                 desc->year_length};
    lw_date date;
    if (lw_calendar_date(&calendar, day * desc->day_length, &date, NULL) == LW_OK)
        return (lwi_outlook){.day = day,
                             .month = date.month + (double)date.day / date.days_in_month,
                             .months_a_day = 1.0 / date.days_in_month};
    return (lwi_outlook){
        .day = day,
        .month = LW_SKY_MONTHS * lwi_share_of(day * desc->day_length, desc->year_length),
        .months_a_day = LW_SKY_MONTHS * (double)desc->day_length / (double)desc->year_length};
}

lwi_outlook lwi_sky_outlook_of(const lwi_site *site, int64_t day)
{
    lwi_outlook outlook = date_of(&site->weather->desc, day);
    for (int i = 0; i < 2; i++) {
        outlook.season[i] = system_at(site, &seasons, (day + i) * LWI_HOURS);
        outlook.spell[i] = system_at(site, &spells, (day + i) * LWI_HOURS);
    }
    return outlook;
}

/* The parabola over a month that has these ends and this mean (Colella and Woodward 1984). */
static double through_month(double start, double mean, double end, double t)
{
    return lwi_lerp(start, end, t) + (6 * mean - 3 * (start + end)) * t * (1 - t);
}

/* No more than twice the lesser, which keeps that parabola from going below 0. */
static double harmonic_mean(double a, double b)
{
    return a + b > 0 ? 2 * a * b / (a + b) : 0;
}

static void climate_at(const lwi_site *site, double months, double *temperature, double *rainfall)
{
    months -= months >= LW_SKY_MONTHS ? LW_SKY_MONTHS : 0;
    int now = LWI_MIN((int)months, LW_SKY_MONTHS - 1);
    int last = now ? now - 1 : LW_SKY_MONTHS - 1, next = now < LW_SKY_MONTHS - 1 ? now + 1 : 0;
    const float *warmth = site->place.temperature, *rain = site->place.rainfall;
    *temperature = through_month(((double)warmth[last] + warmth[now]) / 2, warmth[now],
                                 ((double)warmth[now] + warmth[next]) / 2, months - now);
    double rate = through_month(harmonic_mean(rain[last], rain[now]), rain[now],
                                harmonic_mean(rain[now], rain[next]), months - now);
    *rainfall = rate > 1e-9 ? rate : 0;
}

/* How far a rank lies within the top `share` of ranks: even from 0 to 1 there, and 0 below. */
static double depth_within(double rank, double share)
{
    return LWI_MAX(rank - (1 - share), 0) / share;
}

/* Kelvins: the tropics barely vary from day to day, and a continent's winter varies most. */
static double temperature_spread(double temperature)
{
    return lwi_clamp(1 + 0.12 * (27 - temperature), 1, 5);
}

lwi_front lwi_sky_front_at(const lwi_site *site, const lwi_outlook *outlook, int watch)
{
    const lw_sky_weather *weather = site->weather;

    double t = (double)watch * LWI_WATCH / LWI_HOURS, temperature, rainfall;
    climate_at(site, outlook->month + t * outlook->months_a_day, &temperature, &rainfall);

    double season = outlook->season[0] * (1 - t) + outlook->season[1] * t;
    double spell = outlook->spell[0] * (1 - t) + outlook->spell[1] * t;
    float own[LWI_CHANNELS];
    systems_at(site, &fronts, outlook->day * LWI_HOURS + watch * LWI_WATCH, 0, own);

    lwi_front front;
    double spread = weather->desc.variability *
                    lwi_lerp(WET_SPREAD, ARID_SPREAD, ARID_RAINFALL / (ARID_RAINFALL + rainfall));
    front.wetness = lwi_exp(spread * (season - spread / 2));
    rainfall *= front.wetness;
    front.convection = lwi_smoothstep(5, 26, temperature);
    double half = lwi_lerp(COLD_HALF_RAIN, WARM_HALF_RAIN, front.convection);
    front.raininess = LEAST_RAININESS + MOST_RAININESS * rainfall / (rainfall + half);
    double rank = lwi_sky_normal_rank(&weather->normal, SPELL_SHARE * spell + FRONT_SHARE * own[0]);
    front.rain =
        rainfall * (2 / MONTH_HOURS) * depth_within(rank, front.raininess) / front.raininess;
    front.nearness = LWI_MIN(rank / (1 - front.raininess), 1);

    /* Wet spells are cool in a warm season and mild in a cold one. */
    double wet_warmth = lwi_clamp((8 - temperature) / 30, -0.45, 0.45);
    front.temperature = temperature - DROUGHT_WARMTH * weather->desc.variability * season +
                        temperature_spread(temperature) * (0.9 * own[1] + wet_warmth * spell);
    double gale = WIND_SPREAD * (1 + 0.5 * rank * rank * rank);
    front.wind_east = (site->place.wind_east + gale * own[2]) * site->calm;
    front.wind_north = (site->place.wind_north + gale * own[3]) * site->calm;
    return front;
}

lwi_front lwi_sky_front_between(const lwi_front *a, const lwi_front *b, double t)
{
#define BLEND(field) .field = (a->field * (1 - t) + b->field * t)
    return (lwi_front){BLEND(wetness),   BLEND(temperature), BLEND(rain),      BLEND(nearness),
                       BLEND(raininess), BLEND(convection),  BLEND(wind_east), BLEND(wind_north)};
}

lwi_moment lwi_sky_moment_between(const lwi_moment *a, const lwi_moment *b, double t)
{
    return (lwi_moment){BLEND(temperature), BLEND(rain), BLEND(wetness), BLEND(afternoon)};
#undef BLEND
}

lwi_moment lwi_sky_hour_at(const lwi_site *site, const lwi_front *front, int64_t hour)
{
    const double *clock = site->weather->clock[lwi_time_into(hour, LWI_HOURS)];
    double afternoon = clock[0] * site->bearing[0] - clock[1] * site->bearing[1];
    /* Vapour and cloud both hold the night's heat in, and keep the day's out. */
    double swing =
        CLEAR_SWING * (1 - 0.6 * front->raininess) * (1 - 0.55 * front->nearness * front->nearness);
    lwi_moment moment = {.temperature = front->temperature + swing * afternoon,
                         .wetness = front->wetness,
                         .afternoon = afternoon};
    if (front->rain > 0) {
        double share = lwi_lerp(COLD_SHOWER_SHARE, WARM_SHOWER_SHARE, front->convection);
        double rank = lwi_sky_normal_rank(&site->weather->normal, system_at(site, &showers, hour));
        double depth = depth_within(rank, share);
        moment.rain = front->rain * 3 * depth * depth / share *
                      (1 + AFTERNOON_SHOWERS * front->convection * afternoon);
    }
    return moment;
}
