/* A whole realm: its making, its clock, its places and its save. */
#include "core/vec3.h"
#include "test.h"

#include <string.h>
#include <world/realm.h>

#define DAY 86400000000

static lw_realm_info info_of(const lw_realm *realm)
{
    lw_realm_info info;
    EXPECT_OK(lw_realm_get_info(realm, &info, sizeof info));
    return info;
}

static lw_realm_modules modules_of(lw_realm *realm)
{
    lw_realm_modules modules;
    EXPECT_OK(lw_realm_get_modules(realm, &modules, sizeof modules));
    return modules;
}

static lw_realm_town *towns_of(const lw_realm *realm, size_t *count)
{
    EXPECT_OK(lw_realm_list_towns(realm, NULL, 0, 0, count));
    lw_realm_town *towns = test_alloc(*count + 1, sizeof *towns);
    EXPECT_OK(lw_realm_list_towns(realm, towns, sizeof *towns, *count, count));
    return towns;
}

static void pass(lw_realm *realm, int64_t span)
{
    EXPECT_OK(lw_realm_advance(realm, info_of(realm).time + span, NULL, NULL, &test_error));
}

/* A planet of few cells has a small region. */
static lw_realm *small_world(lw_context *context, uint32_t cells, uint32_t years)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = cells;
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = 3;
    desc.years = years;
    desc.planet_desc = &planet;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(context, &desc, &realm, &test_error));
    return realm;
}

/* Through a save's bytes. It destroys the realm that it is given. */
static lw_realm *reloaded(lw_realm *realm, lw_context *context)
{
    lw_archive *archive = NULL;
    size_t size = 0;
    uint64_t hash = lw_realm_hash(realm);
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_realm_save(realm, archive, "world", &test_error));
    EXPECT_OK(lw_archive_write_memory(archive, NULL, 0, &size));
    void *bytes = test_alloc(size, 1);
    EXPECT_OK(lw_archive_write_memory(archive, bytes, size, &size));
    lw_archive_destroy(archive);
    lw_realm_destroy(realm);
    EXPECT_OK(lw_archive_read_memory(NULL, bytes, size, &archive, &test_error));
    EXPECT_OK(lw_realm_load(context, archive, "world", &realm, &test_error));
    lw_archive_destroy(archive);
    EXPECT(lw_realm_hash(realm) == hash);
    return realm;
}

static void expect_a_save_changes_nothing(uint32_t cells, uint32_t years)
{
    lw_context *one = test_context(1, LW_SIMD_BASELINE), *three = test_context(3, LW_SIMD_BEST);
    lw_realm *whole = small_world(one, cells, years), *parted = small_world(three, cells, years);
    uint64_t at_first = lw_realm_hash(whole);
    EXPECT(info_of(whole).town_count > 3 && lw_realm_hash(parted) == at_first);
    pass(whole, 60 * DAY);
    for (int64_t left = 30 * DAY, i = 0; left > 0; i++) {
        int64_t span = (int64_t)fmin((double)left, pow(3.0 * DAY, test_chance(1, (uint64_t)i)));
        pass(parted, span);
        left -= span;
    }
    parted = reloaded(parted, three);
    pass(parted, 30 * DAY);
    EXPECT(lw_realm_hash(parted) == lw_realm_hash(whole) && lw_realm_hash(whole) != at_first);
    lw_realm_destroy(whole);
    lw_realm_destroy(parted);
    lw_context_destroy(one);
    lw_context_destroy(three);
}

THREAD_TEST(thirty_days_a_save_and_thirty_more_are_sixty_for_any_threads)
{
    expect_a_save_changes_nothing(2000, 200);
}

LONG_TEST(so_they_are_in_the_default_world)
{
    expect_a_save_changes_nothing(200000, 500);
}

TEST(towns_and_roads_are_the_settlements_brought_onto_the_planet)
{
    lw_realm *realm = small_world(NULL, 2000, 300);
    lw_realm_modules modules = modules_of(realm);
    const lw_roads *ways = lw_settlement_roads(modules.settlement);
    lw_settlement_info history;
    EXPECT_OK(lw_settlement_get_info(modules.settlement, &history, sizeof history));
    size_t count = 0, living = 0, joined = 0;
    lw_realm_town *towns = towns_of(realm, &count);
    lw_settlement_town first = {0};
    uint64_t first_node = 0;
    for (size_t i = 0; i < count; i++) {
        lw_settlement_town record;
        lw_realm_place place;
        EXPECT_OK(
            lw_settlement_get_town(modules.settlement, towns[i].record, &record, sizeof record));
        EXPECT_OK(lw_realm_places(realm, towns[i].position, 1, &place, sizeof place, &test_error));
        EXPECT(strcmp(record.name, towns[i].name) == 0 && !record.population == !towns[i].market);
        EXPECT(fabs(record.population - (double)towns[i].population) <= 1);
        if (!record.population)
            continue;
        EXPECT(place.town == towns[i].id && place.town_distance < 0.01 && place.water_depth == 0);
        if (!living++) {
            first = record;
            first_node = towns[i].node;
        }
        int64_t times[2];
        EXPECT_OK(lw_roads_times(ways, &(lw_roads_place){first.road_node, 0},
                                 &(lw_roads_place){record.road_node, 0}, 1, times, &test_error));
        EXPECT_OK(lw_roads_times(modules.roads, &(lw_roads_place){first_node, 0},
                                 &(lw_roads_place){towns[i].node, 0}, 1, times + 1, &test_error));
        EXPECT(fabs((double)(times[0] - times[1])) <= 1e-3 * fabs((double)times[0]));
        joined += times[0] > 0;
    }
    EXPECT(living == history.living_count && joined > 2);
    lw_realm_destroy(realm);
}

TEST(a_place_agrees_with_the_planets_layers_and_the_sun)
{
    lw_realm *realm = small_world(NULL, 2000, 0);
    lw_realm_modules modules = modules_of(realm);
    const lw_surface *surface = lw_planet_surface(modules.planet);
    lw_layer biomes, warmth;
    EXPECT_OK(lw_surface_find_layer(surface, "biome", &biomes, sizeof biomes));
    EXPECT_OK(lw_surface_find_layer(surface, "temperature_07", &warmth, sizeof warmth));
    int agreeing = 0;
    for (uint32_t cell = 0; cell < 2000; cell += 50) {
        double at[3], degrees[2];
        lw_realm_place place;
        lw_sky_climate_desc climate;
        lw_sky_view_desc view;
        lw_sky_body bodies[LW_SKY_MAX_ORBITS + 1];
        EXPECT_OK(lw_surface_positions(surface, cell, 1, at));
        EXPECT_OK(lw_surface_to_lat_lon(surface, at, 1, degrees, &test_error));
        EXPECT_OK(lw_realm_places(realm, at, 1, &place, sizeof place, &test_error));
        EXPECT_OK(lw_realm_get_climate(realm, at, &climate, sizeof climate, &test_error));
        EXPECT_OK(lw_realm_get_sky_view(realm, at, &view, sizeof view, &test_error));
        EXPECT_OK(lw_sky_list_bodies(modules.sky, &view, bodies, sizeof *bodies,
                                     LW_SKY_MAX_ORBITS + 1, NULL, &test_error));
        EXPECT(fabs(place.latitude - degrees[0]) < 1e-9 &&
               fabs(place.longitude - degrees[1]) < 1e-9);
        lwi_vec3 up = lwi_unit((lwi_vec3){at[0], at[1], at[2]});
        const double *sun = bodies[0].direction;
        EXPECT(fabs(lwi_dot(up, (lwi_vec3){sun[0], sun[1], sun[2]}) - sin(bodies[0].altitude)) <
               1e-6);
        agreeing += place.biome == ((const uint8_t *)biomes.values)[cell] &&
                    fabsf(climate.temperature[6] - ((const float *)warmth.values)[cell]) < 0.01f;
    }
    /* The region may hold one of them, and has layers of its own. */
    EXPECT(agreeing >= 39);
    lw_realm_destroy(realm);
}

static int32_t cancel_soon(void *user, const char *task, float fraction)
{
    (void)fraction;
    return strcmp(task, "life") == 0 && ++*(int *)user % 7 == 0;
}

static lw_realm *two_towns(void)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    desc.day_length = DAY / 10 + 7;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(NULL, &desc, &realm, &test_error));
    lw_realm_town_desc town;
    lw_realm_town_desc_init(&town, sizeof town);
    town.name = "Ash";
    EXPECT_OK(lw_realm_add_town(realm, &town, NULL, &test_error));
    town.name = "Ōmachi";
    town.population = 90;
    town.features = 0;
    town.position[0] = 3000;
    EXPECT_OK(lw_realm_add_town(realm, &town, NULL, &test_error));
    return realm;
}

TEST(a_cancelled_advance_goes_on_as_if_it_had_not_stopped)
{
    lw_realm *whole = two_towns(), *halting = two_towns();
    pass(whole, DAY);
    int calls = 0, stops = 0;
    while (lw_realm_advance(halting, DAY, cancel_soon, &calls, NULL) == LW_ERROR_CANCELLED)
        stops++;
    EXPECT(stops > 30 && lw_realm_hash(whole) == lw_realm_hash(halting));
    halting = reloaded(halting, NULL);
    size_t count = 0;
    lw_realm_town *towns = towns_of(halting, &count);
    EXPECT(count == 2 && towns[1].market == towns[0].id && strcmp(towns[1].name, "Ōmachi") == 0);
    lw_realm_destroy(whole);
    lw_realm_destroy(halting);
}

TEST(bad_input_is_named_and_changes_nothing)
{
    lw_realm *realm = two_towns(), *other = NULL;
    uint64_t hash = lw_realm_hash(realm);
    lw_realm_town_desc town;
    lw_realm_town_desc_init(&town, sizeof town);
    EXPECT_ERROR(lw_realm_add_town(realm, &town, NULL, &test_error), LW_ERROR_ARGUMENT, "name");
    town.name = "Elm";
    town.node = towns_of(realm, &(size_t){0})[0].node;
    EXPECT_ERROR(lw_realm_add_town(realm, &town, NULL, &test_error), LW_ERROR_ARGUMENT, "Ash");
    lw_sky_climate_desc climate;
    lw_sky_climate_desc_init(&climate, sizeof climate);
    climate.rainfall[3] = -1;
    town.node = 0;
    town.climate = &climate;
    EXPECT_ERROR(lw_realm_add_town(realm, &town, NULL, &test_error), LW_ERROR_ARGUMENT, "rainfall");
    EXPECT_ERROR(lw_realm_advance(realm, -1, NULL, NULL, &test_error), LW_ERROR_ARGUMENT, "time");
    EXPECT_ERROR(lw_realm_set_wiring(realm, 1u << 30, &test_error), LW_ERROR_ARGUMENT, "without");
    EXPECT(lw_realm_hash(realm) == hash);
    lw_realm_destroy(realm);

    /* A planet that is refused stays the host's. */
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    lw_planet_desc small;
    lw_planet_desc_init(&small, sizeof small);
    small.cells = 100;
    EXPECT_OK(lw_planet_create(NULL, &small, &desc.planet, &test_error));
    EXPECT_ERROR(lw_realm_create(NULL, &desc, &other, &test_error), LW_ERROR_ARGUMENT, "biomes");
    lw_planet_destroy(desc.planet);
}
