/* Bad input, the ends of every range, and saves. */
#include "fixtures.h"

#include "core/archive.h"

#define REFUSED(call, words) EXPECT_ERROR(call, LW_ERROR_ARGUMENT, words)

TEST(bad_descriptions_are_refused_by_name)
{
    lw_sky *sky;
    lw_sky_desc desc = sky_desc();
    desc.spin = 0;
    REFUSED(lw_sky_create(NULL, &desc, &sky, &test_error), "spin is 0");
    desc = sky_desc();
    desc.moons = UINT32_MAX;
    REFUSED(lw_sky_create(NULL, &desc, &sky, &test_error), "moons");
    lw_sky_orbit_desc moon;
    lw_sky_orbit_desc_init(&moon, sizeof moon);
    moon.distance = 7e6;
    desc = sky_desc();
    desc.orbit_count = 1;
    REFUSED(lw_sky_create(NULL, &desc, &sky, &test_error), "orbits is NULL");
    desc.orbits = &moon;
    REFUSED(lw_sky_create(NULL, &desc, &sky, &test_error), "distance");

    sky = make_earth();
    lw_sky_view_desc view = view_from(91, 0, 0);
    lw_sky_body body;
    size_t count;
    float zero[3] = {0};
    REFUSED(lw_sky_list_bodies(sky, &view, NULL, 0, 0, &count, &test_error), "latitude");
    EXPECT_ERROR(lw_sky_list_bodies(sky, NULL, &body, sizeof body, 1, &count, &test_error),
                 LW_ERROR_CAPACITY, "7 or more");
    REFUSED(lw_sky_colours(sky, NULL, zero, 1, zero, &test_error), "direction 0");
    REFUSED(lw_sky_set_stars(sky, &(lw_sky_catalogue_star){.declination = 2}, 1, &test_error),
            "star 0: declination");
    lw_sky_destroy(sky);

    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc places[2] = {even_climate(1, 1), even_climate(1, NAN)};
    lw_sky_weather_day days[2] = {{.rain = -1}};
    REFUSED(lw_sky_weather_days(weather, places, 2, 0, days, sizeof *days, &test_error),
            "place 1: rainfall");
    EXPECT(days[0].rain == -1);
    REFUSED(lw_sky_weather_days(weather, places, 1, INT64_MAX, days, sizeof *days, &test_error),
            "time");
    REFUSED(lw_sky_weather_list_strikes(weather, places, 0, 2 * DAY, NULL, 0, &count, &test_error),
            "24 hours");
    lw_sky_forcing_desc forcing = forcing_desc();
    forcing.end = -1;
    REFUSED(lw_sky_weather_add_forcing(weather, &forcing, NULL, &test_error), "before start");
    for (int i = 0; i < LW_SKY_MAX_FORCINGS; i++)
        force(weather, NULL);
    REFUSED(lw_sky_weather_add_forcing(weather, NULL, NULL, &test_error), "1024 forcings");
    lw_sky_weather_destroy(weather);
}

static void expect_sound(const void *record, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)record + i, sizeof value);
        EXPECT(value == 0 || isnormal(value), "%g at byte %zu", value, i);
    }
}

static double either(uint64_t round, uint64_t *draw, double a, double b)
{
    return test_chance(round, ++*draw) < 0.5 ? a : b;
}

static void expect_sound_sky(const lw_sky *sky, uint64_t round)
{
    uint64_t draw = 100;
    lw_sky_view_desc view = view_from(either(round, &draw, -90, 20), 0,
                                      round % 3 == 0   ? LW_MAX_TIME
                                      : round % 3 == 1 ? -LW_MAX_TIME
                                                       : 0);
    view.height = either(round, &draw, 0, 1e9);
    lw_sky_light light = light_seen(sky, view);
    expect_sound(&light, sizeof light);
    lw_sky_daylight daylight;
    EXPECT_OK(lw_sky_get_daylight(sky, &view, &daylight, sizeof daylight, &test_error));
    EXPECT(daylight.length >= 0);
}

TEST(skies_at_the_ends_of_their_ranges_stay_finite)
{
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t draw = 0;
        lw_sky_desc desc = sky_desc();
        desc.earth = round == 0;
        desc.air = round & 1 ? 0 : 4;
        desc.haze = round & 2 ? 0 : 10;
        desc.day_length = (int64_t)either(round, &draw, SECOND, 0x1p56);
        desc.year_length = desc.day_length * (int64_t)either(round, &draw, 1, 16);
        desc.radius = either(round, &draw, 100, 1e9);
        desc.eccentricity = either(round, &draw, 0, 0.9);
        desc.moons = (uint32_t)either(round, &draw, 0, 32);
        desc.planets = 32 - desc.moons;
        desc.stars = 0;
        lw_sky *sky = make_sky(&desc), *loaded;
        for (uint64_t i = 0; i < 6; i++)
            expect_sound_sky(sky, 6 * round + i);
        lw_archive *archive;
        EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
        EXPECT_OK(lw_sky_save(sky, archive, "sky", &test_error));
        EXPECT_OK(lw_sky_load(NULL, archive, "sky", &loaded, &test_error));
        EXPECT(lw_sky_hash(loaded) == lw_sky_hash(sky));
        EXPECT(light_seen(loaded, view_from(1, 2, 3)).ambient[0] ==
               light_seen(sky, view_from(1, 2, 3)).ambient[0]);
        lw_archive_destroy(archive);
        lw_sky_destroy(loaded);
        lw_sky_destroy(sky);
    }
}

static void expect_sound_weather(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                                 int64_t time)
{
    lw_sky_weather_sample sample = sample_at(weather, place, time);
    lw_sky_weather_day day;
    float map[4];
    EXPECT_OK(lw_sky_weather_days(weather, place, 1, time, &day, sizeof day, &test_error));
    EXPECT_OK(
        lw_sky_weather_cloud_map(weather, place, time, LW_SKY_MIST, 1e7, 2, map, &test_error));
    EXPECT_OK(lw_sky_weather_list_strikes(weather, place, time, time, NULL, 0, NULL, &test_error));
    expect_sound(&sample, sizeof sample);
    expect_sound(&day, sizeof day);
    expect_sound(map, sizeof map);
    EXPECT(sample.rain >= 0 && day.rain >= 0);
}

TEST(weather_at_the_ends_of_its_ranges_stays_finite)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t draw = 0;
        lw_sky_weather_desc desc = weather_desc();
        desc.round = round % 3 == 0;
        desc.wrap_x = round % 3 == 1 ? either(round, &draw, 1, 1e12) : 0;
        desc.day_length = (int64_t)either(round, &draw, SECOND, 0x1p56);
        desc.year_length = desc.day_length * (int64_t)either(round, &draw, 1, 16);
        desc.scale = either(round, &draw, 1e-6, 100);
        desc.variability = 3;
        lw_sky_weather *weather = make_weather(&desc);
        lw_sky_forcing_desc forcing = forcing_desc();
        forcing.start = -LW_MAX_TIME;
        forcing.ease = (int64_t)either(round, &draw, 1, 0x1p62);
        forcing.rain_factor = 100;
        force(weather, &forcing);
        lw_sky_climate_desc place = even_climate((float)either(round, &draw, -250, 250), 0);
        for (int month = 0; month < LW_SKY_MONTHS; month++)
            place.rainfall[month] = (float)either(round, &draw, 0, 1e6);
        for (int axis = 0; axis < 3; axis++)
            place.position[axis] = either(round, &draw, 0, -1e12);
        place.wind_north = 200;
        expect_sound_weather(weather, &place, (int64_t)either(round, &draw, -0x1p62, 0x1p62));
        lw_sky_weather_destroy(weather);
    }
}

TEST(forcings_survive_a_save_and_a_damaged_one_is_refused_or_sound)
{
    lw_sky_weather *weather = make_weather(NULL), *loaded;
    lw_sky_forcing_desc heat = forcing_desc(), read;
    heat.warming = 9;
    heat.key = 77;
    uint64_t gone = force(weather, &heat), kept = force(weather, &heat), listed;
    EXPECT_OK(lw_sky_weather_remove_forcing(weather, gone, &test_error));
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_sky_weather_save(weather, archive, "w", &test_error));
    EXPECT_OK(lw_sky_weather_load(NULL, archive, "w", &loaded, &test_error));
    lw_sky_climate_desc place = even_climate(10, 50);
    EXPECT(day_at(loaded, &place, 3).temperature == day_at(weather, &place, 3).temperature);
    EXPECT_OK(lw_sky_weather_list_forcings(loaded, &listed, 1, NULL));
    EXPECT_OK(lw_sky_weather_get_forcing(loaded, kept, &read, sizeof read));
    EXPECT(listed == kept && read.key == 77 && force(loaded, NULL) == force(weather, NULL));
    EXPECT(lw_sky_weather_hash(loaded) == lw_sky_weather_hash(weather));
    lw_sky_weather_destroy(loaded);

    lwi_section *section = &archive->sections[0];
    size_t refused = 0;
    for (size_t i = 0; i < section->size; i++) {
        section->bytes[i] ^= 0xff;
        lw_status status = lw_sky_weather_load(NULL, archive, "w", &loaded, NULL);
        EXPECT(status == LW_OK || (status == LW_ERROR_DAMAGED && !loaded), "byte %zu", i);
        if (loaded)
            expect_sound_weather(loaded, &place, DAY);
        refused += !loaded;
        lw_sky_weather_destroy(loaded);
        section->bytes[i] ^= 0xff;
    }
    EXPECT(refused > 30);
    lw_archive_destroy(archive);
    lw_sky_weather_destroy(weather);
}

static void damage_skies(size_t first, size_t step)
{
    lw_sky_desc desc = sky_desc();
    desc.stars = 2;
    desc.planets = 1;
    lw_sky *sky = make_sky(&desc), *loaded;
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_sky_save(sky, archive, "s", &test_error));
    lwi_section *section = &archive->sections[0];
    for (size_t i = first; i < section->size; i += step) {
        section->bytes[i] ^= 0xff;
        lw_status status = lw_sky_load(NULL, archive, "s", &loaded, NULL);
        EXPECT(status == LW_OK || (status == LW_ERROR_DAMAGED && !loaded), "byte %zu", i);
        if (loaded)
            expect_sound_sky(loaded, i);
        lw_sky_destroy(loaded);
        section->bytes[i] ^= 0xff;
    }
    for (section->size--; section->size > 0; section->size--)
        EXPECT_ERROR(lw_sky_load(NULL, archive, "s", &loaded, &test_error), LW_ERROR_DAMAGED,
                     "\"s\"");
    lw_archive_destroy(archive);
    lw_sky_destroy(sky);
}

TEST(a_damaged_sky_is_refused_or_sound)
{
    damage_skies(3, 24);
}

LONG_TEST(a_sky_damaged_at_any_byte_is_refused_or_sound)
{
    damage_skies(0, 1);
}
