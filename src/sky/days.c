/* A day's totals. The middle of a straight line is its mean, so one step an hour is exact; more
 * are taken only while a forcing eases or rain turns to snow. */
#include "sky/weather.h"

#define STEPS_AN_EASE 24
#define MOST_STEPS 360 /* In an hour. */
#define SLEET_STEPS 4

/* The forcings that touch a place on a day. */
typedef struct forced {
    size_t count;
    struct touch {
        uint32_t index;
        float reach;
    } items[LW_SKY_MAX_FORCINGS];
} forced;

typedef struct totals {
    double rain, snow, temperature, wetness, coldest, warmest;
} totals;

static bool overlaps(int64_t start, int64_t length, int64_t from, int64_t to)
{
    return start < to && (double)from - (double)start < (double)length;
}

static void find_forcings(const lwi_site *site, int64_t from, int64_t to, forced *found)
{
    found->count = 0;
    for (uint32_t i = 0; i < site->weather->forcing_count; i++) {
        const lw_sky_forcing_desc *forcing = &site->weather->forcings[i].desc;
        if (forcing->start >= to || (double)from - (double)forcing->end >= (double)forcing->ease)
            continue;
        float reach = lwi_tidy(lwi_sky_forcing_reach(forcing, site));
        if (reach > 0)
            found->items[found->count++] = (struct touch){i, reach};
    }
}

static int steps_for_easing(const lw_sky_weather *weather, const forced *by, int64_t from,
                            int64_t to)
{
    double steps = 1;
    for (size_t i = 0; i < by->count; i++) {
        const lw_sky_forcing_desc *forcing = &weather->forcings[by->items[i].index].desc;
        if (overlaps(forcing->start, forcing->ease, from, to) ||
            overlaps(forcing->end, forcing->ease, from, to))
            steps = LWI_MAX(steps, STEPS_AN_EASE * (double)(to - from) / (double)forcing->ease);
    }
    return (int)ceil(LWI_MIN(steps, MOST_STEPS));
}

static inline lwi_moment under(const lw_sky_weather *weather, const forced *by, lwi_moment moment,
                               int64_t time)
{
    for (size_t i = 0; i < by->count; i++) {
        const lw_sky_forcing_desc *forcing = &weather->forcings[by->items[i].index].desc;
        lwi_sky_apply_forcing(forcing, by->items[i].reach * lwi_sky_forcing_ease(forcing, time),
                              &moment);
    }
    return moment;
}

static void note_extremes(totals *sum, double temperature)
{
    sum->coldest = LWI_MIN(sum->coldest, temperature);
    sum->warmest = LWI_MAX(sum->warmest, temperature);
}

static void add_hour(const lw_sky_weather *weather, const forced *by, const lwi_moment *start,
                     const lwi_moment *end, int64_t from, int64_t to, totals *sum)
{
    int steps = steps_for_easing(weather, by, from, to);
    if (start->rain + end->rain > 0 &&
        lwi_snow_share(start->temperature) != lwi_snow_share(end->temperature))
        steps = LWI_MAX(steps, SLEET_STEPS);
    double step = 1.0 / steps;
    for (int i = 0; i < steps; i++) {
        double t = (i + 0.5) * step;
        lwi_moment moment = under(weather, by, lwi_sky_moment_between(start, end, t),
                                  from + (int64_t)(t * (double)(to - from)));
        sum->rain += moment.rain * step;
        if (moment.rain > 0)
            sum->snow += moment.rain * lwi_snow_share(moment.temperature) * step;
        sum->temperature += moment.temperature * step;
        sum->wetness += moment.wetness * step;
        note_extremes(sum, moment.temperature);
    }
    note_extremes(sum, under(weather, by, *end, to).temperature);
}

static lw_sky_weather_day total_day(const lwi_site *site, int64_t day)
{
    const lw_sky_weather *weather = site->weather;
    int64_t length = weather->desc.day_length, midnight = day * length, from = midnight;
    forced by;
    find_forcings(site, midnight, midnight + length, &by);
    lwi_outlook outlook = lwi_sky_outlook_of(site, day);
    lwi_front before = lwi_sky_front_at(site, &outlook, 0);
    lwi_moment start = lwi_sky_hour_at(site, &before, day * LWI_HOURS);
    double first = under(weather, &by, start, midnight).temperature;
    totals sum = {.coldest = first, .warmest = first};
    for (int watch = 0; watch < LWI_WATCHES; watch++) {
        lwi_front after = lwi_sky_front_at(site, &outlook, watch + 1);
        for (int i = 1; i <= LWI_WATCH; i++) {
            int hour = watch * LWI_WATCH + i;
            int64_t to = midnight + length * hour / LWI_HOURS;
            lwi_front front = lwi_sky_front_between(&before, &after, (double)i / LWI_WATCH);
            lwi_moment end = lwi_sky_hour_at(site, &front, day * LWI_HOURS + hour);
            add_hour(weather, &by, &start, &end, from, to, &sum);
            start = end;
            from = to;
        }
        before = after;
    }
    double hours = weather->hour_seconds / 3600;
    return (lw_sky_weather_day){.rain = lwi_tidy(sum.rain * hours),
                                .snow = lwi_tidy(sum.snow * hours),
                                .temperature = lwi_tidy(sum.temperature / LWI_HOURS),
                                .coldest = lwi_tidy(sum.coldest),
                                .warmest = lwi_tidy(sum.warmest),
                                .wetness = lwi_tidy(sum.wetness / LWI_HOURS)};
}

lw_status lw_sky_weather_days(const lw_sky_weather *weather, const lw_sky_climate_desc *climates,
                              size_t count, int64_t time, lw_sky_weather_day *days, size_t size,
                              lw_error *error)
{
    LWI_TRY(lwi_sky_check_places(weather, climates, count, error));
    LWI_TRY(lwi_sky_check_time("time", time, error));
    if (count)
        LWI_TRY(lwi_sky_check_record(days, size, error));
    int64_t length = weather->desc.day_length, day = (time - lwi_time_into(time, length)) / length;
    for (size_t i = 0; i < count; i++) {
        lwi_site site;
        lwi_sky_read_site(weather, climates, i, &site);
        lw_sky_weather_day total = total_day(&site, day);
        lwi_record_write((char *)days + i * size, size, &total, sizeof total);
    }
    return LW_OK;
}
