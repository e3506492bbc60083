/* Making and saving the weather. */
#include "sky/weather.h"

#include "core/ids.h"
#include "core/memory.h"
#include "core/random.h"

#define TAG "WTHR"
#define VERSION 1
#define PURPOSE 0x6100
#define WARMEST_HOUR 15

static lw_status check_desc(const lw_sky_weather_desc *desc, lw_error *error)
{
    LWI_SKY_CHECK(round, 0, 1);
    LWI_SKY_CHECK(radius, 100, 1e9);
    if (desc->wrap_x != 0)
        LWI_SKY_CHECK(wrap_x, 1, LW_SKY_MAX_COORDINATE);
    if (desc->round && desc->wrap_x != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "wrap_x is set; it must be 0 on a planet");
    LWI_SKY_CHECK(longitude, -LWI_MAX_LONGITUDE, LWI_MAX_LONGITUDE);
    LWI_SKY_CHECK(scale, 1e-6, 100);
    LWI_SKY_CHECK(variability, 0, 3);
    LWI_SKY_CHECK(reserved, 0, 0);
    return lwi_sky_check_turning(desc->day_length, desc->year_length, desc->spin, error);
}

static lw_status make(lw_context *context, const lw_sky_weather_desc *desc,
                      lw_sky_weather **weather, lw_error *error)
{
    LWI_TRY(check_desc(desc, error));
    lw_sky_weather *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    made->desc = *desc;
    made->hour_seconds = (double)desc->day_length / LWI_SECOND / LWI_HOURS;
    for (uint64_t i = 0; i < LWI_WEATHER_KEYS; i++)
        made->keys[i] = lwi_key(desc->seed, PURPOSE + i);
    for (int hour = 0; hour < LWI_HOURS; hour++) {
        double angle = LWI_TURN * (hour - WARMEST_HOUR) / LWI_HOURS;
        made->clock[hour][0] = lwi_cos(angle);
        made->clock[hour][1] = lwi_sin(angle);
    }
    lwi_sky_normal_init(&made->normal);
    *weather = made;
    return LW_OK;
}

static void write_weather(lwi_writer *writer, const void *object)
{
    const lw_sky_weather *weather = object;
    lwi_write(writer, &weather->desc, sizeof weather->desc);
    lwi_write_u64(writer, weather->forcings_made);
    lwi_write_u32(writer, (uint32_t)weather->forcing_count);
    if (weather->forcing_count)
        lwi_write(writer, weather->forcings, weather->forcing_count * sizeof *weather->forcings);
}

static lw_status read_forcings(lwi_reader *reader, lw_sky_weather *weather, lw_error *error)
{
    weather->forcings_made = lwi_read_u64(reader);
    uint32_t count = lwi_read_u32(reader);
    if (weather->forcings_made >> 55 || count > LW_SKY_MAX_FORCINGS ||
        !lwi_reader_has(reader, count, sizeof *weather->forcings))
        return lwi_fail_damaged(reader, "its count of forcings is wrong", error);
    if (!lwi_grow(weather->context, &weather->forcings, &weather->forcing_capacity, count,
                  sizeof *weather->forcings))
        return lwi_fail_memory(error);
    uint64_t first = (uint64_t)LWI_ID_SKY_FORCING << 56, last = first;
    for (; weather->forcing_count < count; weather->forcing_count++) {
        lwi_forcing *forcing = &weather->forcings[weather->forcing_count];
        lwi_read(reader, forcing, sizeof *forcing);
        if (forcing->id <= last || forcing->id > first + weather->forcings_made ||
            forcing->desc.size != sizeof forcing->desc)
            return lwi_fail_damaged(reader, "its forcings are inconsistent", error);
        last = forcing->id;
        LWI_TRY(lwi_sky_check_forcing(&forcing->desc, error));
    }
    return lwi_reader_finish(reader, error);
}

void lw_sky_weather_desc_init(lw_sky_weather_desc *desc, size_t size)
{
    const lw_sky_weather_desc defaults = {.day_length = LWI_EARTH_DAY,
                                          .year_length = LWI_EARTH_YEAR,
                                          .radius = LWI_EARTH_RADIUS,
                                          .scale = 1,
                                          .variability = 1,
                                          .spin = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_sky_weather_create(lw_context *context, const lw_sky_weather_desc *desc,
                                lw_sky_weather **weather, lw_error *error)
{
    LWI_REQUIRE_OUT(weather, error);
    lw_sky_weather_desc used;
    lw_sky_weather_desc_init(&used, sizeof used);
    LWI_TRY(lwi_desc_read(&used, sizeof used, desc, "lw_sky_weather_desc", error));
    return make(context, &used, weather, error);
}

void lw_sky_weather_destroy(lw_sky_weather *weather)
{
    if (weather)
        lwi_free(weather->forcings);
    lwi_free(weather);
}

lw_status lw_sky_weather_save(const lw_sky_weather *weather, lw_archive *archive, const char *name,
                              lw_error *error)
{
    LWI_REQUIRE(weather, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_weather, weather, error);
}

lw_status lw_sky_weather_load(lw_context *context, const lw_archive *archive, const char *name,
                              lw_sky_weather **weather, lw_error *error)
{
    LWI_REQUIRE_OUT(weather, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_sky_weather_desc desc;
    lwi_read(&reader, &desc, sizeof desc);
    if (desc.size != sizeof desc)
        return lwi_fail_damaged(&reader, "its description has the wrong size", error);
    lw_sky_weather *made = NULL;
    lw_status status = make(context, &desc, &made, error);
    if (status == LW_OK)
        status = read_forcings(&reader, made, error);
    if (status == LW_OK)
        *weather = made;
    else
        lw_sky_weather_destroy(made);
    return lwi_sky_blame_save(&reader, status, error);
}

uint64_t lw_sky_weather_hash(const lw_sky_weather *weather)
{
    return weather ? lwi_hash_object(write_weather, weather) : 0;
}
