/* Making and saving the heavens. */
#include "sky/sky.h"

#include "core/memory.h"
#include "core/serial.h"

#define TAG "SKY "
#define VERSION 1
#define DESC_BYTES offsetof(lw_sky_desc, orbits) /* What lies before the pointers. */

static lw_status check_desc(const lw_sky_desc *desc, lw_error *error)
{
    LWI_SKY_CHECK(earth, 0, 1);
    LWI_SKY_CHECK(julian_day, 0, 1e7);
    LWI_SKY_CHECK(air, 0, 4);
    LWI_SKY_CHECK(haze, 0, 10);
    LWI_SKY_CHECK(stars, 0, LW_SKY_MAX_STARS);
    LWI_SKY_CHECK(reserved, 0, 0);
    LWI_SKY_CHECK(radius, 100, 1e9);
    LWI_SKY_CHECK(tilt, 0, LWI_PI / 2);
    LWI_SKY_CHECK(sunlight, 0.1, 3);
    LWI_SKY_CHECK(eccentricity, 0, 0.9);
    LWI_SKY_CHECK(perihelion, 0, 1);
    LWI_TRY(lwi_check_range("moons + planets + orbit_count",
                            (double)desc->moons + desc->planets + desc->orbit_count, 0,
                            LW_SKY_MAX_ORBITS, error));
    return lwi_sky_check_turning(desc->day_length, desc->year_length, desc->spin, error);
}

static lw_status check_orbit(const lw_sky *sky, const lw_sky_orbit_desc *desc, lw_error *error)
{
    LWI_SKY_CHECK(kind, LW_SKY_MOON, LW_SKY_PLANET);
    LWI_SKY_CHECK(period, LWI_SECOND, LW_MAX_TIME);
    LWI_SKY_CHECK(radius, 1, 1e9);
    LWI_SKY_CHECK(eccentricity, 0, 0.9);
    double nearest = (sky->desc.radius + desc->radius) / (1 - desc->eccentricity);
    LWI_SKY_CHECK(distance, desc->kind == LW_SKY_MOON ? nearest : 0, 1e11);
    LWI_SKY_CHECK(inclination, -LWI_TURN, LWI_TURN);
    LWI_SKY_CHECK(node, -LWI_TURN, LWI_TURN);
    LWI_SKY_CHECK(periapsis, -LWI_TURN, LWI_TURN);
    LWI_SKY_CHECK(longitude, -LWI_TURN, LWI_TURN);
    LWI_SKY_CHECK(albedo, 0.000999, 1);
    for (int c = 0; c < 3; c++)
        LWI_SKY_CHECK(colour[c], 0.00999, 2);
    return LW_OK;
}

static lw_status add_host_orbits(lw_sky *sky, const lw_sky_orbit_desc *orbits, lw_error *error)
{
    if (sky->desc.orbit_count)
        LWI_REQUIRE(orbits, error);
    for (size_t i = 0; i < sky->desc.orbit_count; i++) {
        lw_sky_orbit_desc *orbit = &sky->orbits[sky->orbit_count++];
        lw_sky_orbit_desc_init(orbit, sizeof *orbit);
        LWI_TRY(lwi_desc_read(orbit, sizeof *orbit, (const char *)orbits + i * orbits->size,
                              "lw_sky_orbit_desc", error));
        LWI_TRY(check_orbit(sky, orbit, error));
    }
    return LW_OK;
}

static void put_moons_first(lw_sky *sky)
{
    for (uint32_t i = 0, moons = 0; i < sky->orbit_count; i++) {
        lw_sky_orbit_desc orbit = sky->orbits[i];
        if (orbit.kind != LW_SKY_MOON)
            continue;
        memmove(&sky->orbits[moons + 1], &sky->orbits[moons], (i - moons) * sizeof orbit);
        sky->orbits[moons++] = orbit;
    }
}

static lw_status populate(lw_sky *sky, const lw_sky_orbit_desc *orbits, lw_error *error)
{
    if (sky->desc.earth) {
        lwi_sky_earth_describe(sky);
    } else {
        LWI_TRY(add_host_orbits(sky, orbits, error));
        lwi_sky_invent_orbits(sky);
        put_moons_first(sky);
    }
    lwi_sky_place_galaxy(sky);
    return lwi_sky_invent_stars(sky, error);
}

/* Hands out a sky whose state is whole, or frees one that failed. */
static lw_status finish(lw_sky *made, lw_status status, lw_sky **sky)
{
    if (status != LW_OK) {
        lw_sky_destroy(made);
        return status;
    }
    lwi_sky_normal_init(&made->normal);
    made->air.amount = made->desc.air;
    made->air.haze = made->desc.haze;
    lwi_sky_air_prepare(&made->air);
    *sky = made;
    return LW_OK;
}

static void write_sky(lwi_writer *writer, const void *object)
{
    const lw_sky *sky = object;
    lwi_write(writer, &sky->desc.earth, DESC_BYTES - sizeof sky->desc.size);
    lwi_write_u32(writer, sky->orbit_count);
    lwi_write(writer, sky->orbits, sky->orbit_count * sizeof *sky->orbits);
    lwi_write_u32(writer, sky->star_count);
    lwi_write(writer, sky->stars, sky->star_count * sizeof *sky->stars);
}

static lw_status read_orbits(lwi_reader *reader, lw_sky *sky, lw_error *error)
{
    const lw_sky_desc *desc = &sky->desc;
    uint32_t count = lwi_read_u32(reader);
    if (count != desc->moons + desc->planets + desc->orbit_count || (desc->earth && count != 6))
        return lwi_fail_damaged(reader, "it has the wrong number of orbits", error);
    sky->orbit_count = count;
    lwi_read(reader, sky->orbits, count * sizeof *sky->orbits);
    for (uint32_t i = 0; i < count; i++) {
        LWI_TRY(check_orbit(sky, &sky->orbits[i], error));
        if (i > 0 && sky->orbits[i].kind < sky->orbits[i - 1].kind)
            return lwi_fail_damaged(reader, "its orbits are out of order", error);
    }
    return LW_OK;
}

static lw_status read_sky(lwi_reader *reader, lw_sky *sky, lw_error *error)
{
    lw_sky_desc_init(&sky->desc, sizeof sky->desc);
    lwi_read(reader, (char *)&sky->desc + sizeof sky->desc.size,
             DESC_BYTES - sizeof sky->desc.size);
    LWI_TRY(check_desc(&sky->desc, error));
    LWI_TRY(read_orbits(reader, sky, error));
    sky->star_count = lwi_read_u32(reader);
    if (sky->star_count > LW_SKY_MAX_STARS ||
        !lwi_reader_has(reader, sky->star_count, sizeof *sky->stars))
        return lwi_fail_damaged(reader, "its stars are cut short", error);
    sky->stars = lwi_alloc(sky->context, sky->star_count, sizeof *sky->stars);
    if (!sky->stars)
        return lwi_fail_memory(error);
    lwi_read(reader, sky->stars, sky->star_count * sizeof *sky->stars);
    LWI_TRY(lwi_sky_check_stars(sky, error));
    lwi_sky_place_galaxy(sky);
    return lwi_reader_finish(reader, error);
}

void lw_sky_orbit_desc_init(lw_sky_orbit_desc *desc, size_t size)
{
    const lw_sky_orbit_desc defaults = {.kind = LW_SKY_MOON,
                                        .period = 2360591 * LWI_SECOND,
                                        .distance = 384400000,
                                        .radius = 1737400,
                                        .eccentricity = 0.055,
                                        .inclination = 0.09,
                                        .albedo = 0.12f,
                                        .colour = {1.12f, 0.98f, 0.82f}};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

void lw_sky_desc_init(lw_sky_desc *desc, size_t size)
{
    const lw_sky_desc defaults = {.julian_day = 2451544.5,
                                  .air = 1,
                                  .haze = 1,
                                  .stars = 9000,
                                  .day_length = LWI_EARTH_DAY,
                                  .year_length = LWI_EARTH_YEAR,
                                  .radius = LWI_EARTH_RADIUS,
                                  .tilt = 0.409,
                                  .sunlight = 1,
                                  .spin = 1,
                                  .moons = 1,
                                  .planets = 5};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_sky_create(lw_context *context, const lw_sky_desc *desc, lw_sky **sky, lw_error *error)
{
    LWI_REQUIRE_OUT(sky, error);
    lw_sky_desc used;
    lw_sky_desc_init(&used, sizeof used);
    LWI_TRY(lwi_desc_read(&used, sizeof used, desc, "lw_sky_desc", error));
    if (used.earth == 1) {
        lw_sky_desc defaults;
        size_t unused = offsetof(lw_sky_desc, day_length);
        lw_sky_desc_init(&defaults, sizeof defaults);
        memcpy((char *)&used + unused, (char *)&defaults + unused, DESC_BYTES - unused);
    }
    LWI_TRY(check_desc(&used, error));
    lw_sky *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    memcpy(&made->desc, &used, DESC_BYTES);
    return finish(made, populate(made, used.orbits, error), sky);
}

void lw_sky_destroy(lw_sky *sky)
{
    if (sky)
        lwi_free(sky->stars);
    lwi_free(sky);
}

lw_status lw_sky_save(const lw_sky *sky, lw_archive *archive, const char *name, lw_error *error)
{
    LWI_REQUIRE(sky, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_sky, sky, error);
}

lw_status lw_sky_load(lw_context *context, const lw_archive *archive, const char *name,
                      lw_sky **sky, lw_error *error)
{
    LWI_REQUIRE_OUT(sky, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_sky *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    return finish(made, lwi_sky_blame_save(&reader, read_sky(&reader, made, error), error), sky);
}

uint64_t lw_sky_hash(const lw_sky *sky)
{
    return sky ? lwi_hash_object(write_sky, sky) : 0;
}
