/* The weather at a moment: rain and warmth, and the cloud, mist and wind that go with them. */
#include "sky/weather.h"

#include "core/random.h"

#define SHOWERY_COVER                                                                              \
    0.7                  /* The least cloud from which it rains: the sun shines between showers.   \
                          */
#define FINE_SKIES 0.6   /* The more, the clearer is the sky far from rain. */
#define THUNDER_RAIN 3.0 /* mm an hour at which warm air starts to thunder. */

#define GUST_SIZE 60.0 /* Metres. */
#define GUST_PERIOD (8 * LWI_SECOND)
#define GUST_SHARE 0.2 /* Of the steady wind: the spread along each level axis. */

/* Extinction in a metre. Rain's and snow's are for 1 mm an hour, and grow more slowly than it. */
#define HAZE_EXTINCTION 1e-4
#define RAIN_EXTINCTION 3e-4
#define SNOW_EXTINCTION 2.5e-3
#define FOG_EXTINCTION 0.06
#define KOSCHMIEDER 3.912 /* The optical depth at which a dark thing is lost to sight. */

#define FLAKE_SPEED 1.0 /* m/s. */

enum {
    CIRRUS,
    DAMP
};

/* The watch in hand is from the second to the third. */
static void fronts_around(const lwi_site *site, int64_t day, int watch, lwi_front *fronts)
{
    lwi_outlook today = lwi_sky_outlook_of(site, day);
    for (int i = 0; i < 4; i++) {
        int at = watch - 1 + i, days = at < 0 ? -1 : at > LWI_WATCHES;
        lwi_outlook outlook = days ? lwi_sky_outlook_of(site, day + days) : today;
        fronts[i] = lwi_sky_front_at(site, &outlook, at - days * LWI_WATCHES);
    }
}

/* Cloud at a watch's start is full if it rains then or a watch either side, so it has closed
 * before the first drop and stays until the last. */
static double low_cover(const lwi_front *three)
{
    double near = LWI_MAX(LWI_MAX(three[0].nearness, three[1].nearness), three[2].nearness);
    double closed = near / (near + FINE_SKIES / three[1].raininess * (1 - near));
    double broken = three[1].convection / (1 + 2 * three[1].rain);
    return closed * lwi_lerp(1, SHOWERY_COVER, broken);
}

/* Mist lies on damp, still nights, and rises from the ground in rain. */
static double mist_cover(const lwi_front *front, const lwi_moment *moment, double damp)
{
    double wind = sqrt(front->wind_east * front->wind_east + front->wind_north * front->wind_north);
    double chill = 0.55 * damp - 0.7 * moment->afternoon + 3 * sqrt(front->raininess) - 0.17 * wind;
    double lying = lwi_smoothstep(1.6, 3.2, chill);
    return lying + (1 - lying) * 0.3 * moment->rain / (moment->rain + 4);
}

static lwi_moment natural_moment(const lwi_site *site, int64_t time)
{
    int64_t length = site->weather->desc.day_length, into = lwi_time_into(time, length);
    int64_t day = (time - into) / length;
    int hour = (int)(into * LWI_HOURS / length), in_watch = hour % LWI_WATCH;
    double part = (double)(into * LWI_HOURS % length) / (double)length;
    lwi_front fronts[4];
    fronts_around(site, day, hour / LWI_WATCH, fronts);
    lwi_moment ends[2];
    for (int i = 0; i < 2; i++) {
        lwi_front then =
            lwi_sky_front_between(&fronts[1], &fronts[2], (double)(in_watch + i) / LWI_WATCH);
        ends[i] = lwi_sky_hour_at(site, &then, day * LWI_HOURS + hour + i);
    }
    lwi_moment moment = lwi_sky_moment_between(&ends[0], &ends[1], part);

    double t = (in_watch + part) / LWI_WATCH;
    lwi_front front = lwi_sky_front_between(&fronts[1], &fronts[2], t);
    float vapour[LWI_CHANNELS];
    lwi_sky_vapour_at(site, day * LWI_HOURS + hour, part, vapour);
    /* Cirrus runs ahead of a front. */
    double coming = lwi_lerp(fronts[2].nearness, fronts[3].nearness, t);
    moment.cover[LW_SKY_HIGH] =
        0.9 * lwi_smoothstep(0.4, 3.6, 0.7 * vapour[CIRRUS] + 1.3 * coming + 1.5 * front.raininess);
    moment.cover[LW_SKY_LOW] = lwi_lerp(low_cover(fronts), low_cover(fronts + 1), t);
    moment.cover[LW_SKY_MIST] = mist_cover(&front, &moment, vapour[DAMP]);
    moment.wind_east = front.wind_east;
    moment.wind_north = front.wind_north;
    double violence = LWI_MAX(moment.rain - THUNDER_RAIN, 0);
    moment.thunder = LWI_MAX_THUNDER * front.convection * violence / (violence + 25);
    return moment;
}

lwi_moment lwi_sky_moment_at(const lwi_site *site, int64_t time)
{
    lwi_moment moment = natural_moment(site, time);
    for (size_t i = 0; i < site->weather->forcing_count; i++) {
        const lw_sky_forcing_desc *forcing = &site->weather->forcings[i].desc;
        double ease = lwi_sky_forcing_ease(forcing, time);
        if (ease > 0)
            lwi_sky_apply_forcing(forcing, ease * lwi_sky_forcing_reach(forcing, site), &moment);
    }
    return moment;
}

/* East, up and north, in m/s. Gusts are eddies that the prevailing wind carries past. */
static lwi_vec3 gusting_wind(const lwi_site *site, const lwi_moment *moment, int64_t time)
{
    const lw_sky_weather *weather = site->weather;
    lwi_generations alive = lwi_generations_at(time, 0, GUST_PERIOD);
    lwi_vec3 wind = {moment->wind_east, 0, moment->wind_north};
    double spread = GUST_SHARE * lwi_length(wind) * (1 + 0.6 * moment->rain / (moment->rain + 5));
    for (int i = 0; i < 2; i++) {
        double seconds = (alive.age - i) * (double)GUST_PERIOD / LWI_SECOND;
        lwi_vec3 point = lwi_sub(site->point, lwi_scale(site->steering, seconds));
        float eddy[LWI_CHANNELS];
        lwi_sky_fields(&weather->normal,
                       lwi_draw(weather->keys[LWI_GUSTS], (uint64_t)(alive.elder + i)),
                       lwi_scale(point, 1 / GUST_SIZE), eddy);
        wind = lwi_add(wind, lwi_scale((lwi_vec3){eddy[0], 0.3 * eddy[1], eddy[2]},
                                       spread * alive.weights[i]));
    }
    return wind;
}

static double visibility(const lwi_moment *moment, double snow)
{
    double mist = moment->cover[LW_SKY_MIST], squared = mist * mist;
    double falling = lwi_lerp(RAIN_EXTINCTION, SNOW_EXTINCTION, snow) * lwi_pow(moment->rain, 0.67);
    return KOSCHMIEDER / (HAZE_EXTINCTION + falling + FOG_EXTINCTION * squared * squared);
}

static void describe_clouds(const lwi_site *site, const lwi_moment *moment,
                            lw_sky_weather_sample *sample)
{
    const double *cover = moment->cover;
    double heavy = moment->rain / (moment->rain + 2);
    const double depths[3] = {0.5, 8 + 14 * cover[LW_SKY_LOW] + 90 * heavy, 3};
    const double heights[3] = {lwi_clamp(7500 + 130 * moment->temperature, 5000, 12000),
                               (1700 - 800 * cover[LW_SKY_LOW]) * (1 - 0.55 * heavy),
                               16 + 8 * moment->afternoon};
    double clear = 1, depth = 0;
    for (uint32_t layer = 0; layer < 3; layer++) {
        double drift[2];
        lwi_sky_layer_drift(site, moment, layer, drift);
        lwi_store_floats(sample->drift + 3 * layer,
                         lwi_sky_site_vector(site, drift[0], 0, drift[1]));
        sample->cover[layer] = lwi_tidy(cover[layer]);
        sample->height[layer] = lwi_tidy(heights[layer]);
        clear *= 1 - cover[layer] * (1 - lwi_exp(-depths[layer]));
        depth += cover[layer] * depths[layer];
    }
    sample->cloud = lwi_tidy(1 - clear);
    sample->cloud_depth = lwi_tidy(3 + depth);
}

static lw_sky_weather_sample sample_at(const lwi_site *site, int64_t time)
{
    lwi_moment moment = lwi_sky_moment_at(site, time);
    double snow = lwi_snow_share(moment.temperature);
    lw_sky_weather_sample sample = {.temperature = lwi_tidy(moment.temperature),
                                    .rain = lwi_tidy(moment.rain),
                                    .snow = lwi_tidy(snow),
                                    .thunder = lwi_tidy(moment.thunder),
                                    .visibility = lwi_tidy(visibility(&moment, snow)),
                                    .wetness = lwi_tidy(moment.wetness)};
    lwi_vec3 wind = gusting_wind(site, &moment, time);
    /* Drizzle's drops fall at 2 m/s, and a downpour's at 8. */
    double speed = lwi_lerp(2 + 6.5 * moment.rain / (moment.rain + 2), FLAKE_SPEED, snow);
    lwi_store_floats(sample.wind, lwi_sky_site_vector(site, wind.x, wind.y, wind.z));
    lwi_store_floats(sample.steady_wind,
                     lwi_sky_site_vector(site, moment.wind_east, 0, moment.wind_north));
    lwi_store_floats(sample.fall, lwi_sky_site_vector(site, wind.x, -speed, wind.z));
    describe_clouds(site, &moment, &sample);
    return sample;
}

lw_status lw_sky_weather_samples(const lw_sky_weather *weather, const lw_sky_climate_desc *climates,
                                 size_t count, int64_t time, lw_sky_weather_sample *samples,
                                 size_t size, lw_error *error)
{
    LWI_TRY(lwi_sky_check_places(weather, climates, count, error));
    LWI_TRY(lwi_sky_check_time("time", time, error));
    if (count)
        LWI_TRY(lwi_sky_check_record(samples, size, error));
    for (size_t i = 0; i < count; i++) {
        lwi_site site;
        lwi_sky_read_site(weather, climates, i, &site);
        lw_sky_weather_sample sample = sample_at(&site, time);
        lwi_record_write((char *)samples + i * size, size, &sample, sizeof sample);
    }
    return LW_OK;
}
