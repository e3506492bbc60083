/* Stepping, founding, razing, records, saves and refusals. */
#include "country.h"

#include "core/archive.h"

#include <math.h>

static lw_settlement *small_country(uint32_t years)
{
    enum {
        SIDE = 32,
        CELLS = SIDE * SIDE
    };
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 1000, 0);
    uint8_t water[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        water[cell] = cell < 4 * SIDE ? LW_WATER_SEA : cell % SIDE == 13 ? LW_WATER_RIVER : 0;
    EXPECT_OK(lw_surface_set_layer(surface, "water", LW_LAYER_U8, water, CELLS, &test_error));
    lw_settlement *settlement = settle(surface, seeded(9), years);
    lw_surface_destroy(surface);
    return settlement;
}

static lw_settlement *reloaded(lw_settlement *settlement)
{
    lw_archive *archive;
    lw_settlement *loaded;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_settlement_save(settlement, archive, "people", &test_error));
    EXPECT_OK(lw_settlement_load(NULL, archive, "people", &loaded, &test_error));
    EXPECT(lw_settlement_hash(loaded) == lw_settlement_hash(settlement));
    EXPECT(lw_roads_hash(lw_settlement_roads(loaded)) ==
           lw_roads_hash(lw_settlement_roads(settlement)));
    lw_archive_destroy(archive);
    lw_settlement_destroy(settlement);
    return loaded;
}

TEST(saving_loading_and_stepping_equals_stepping)
{
    lw_settlement *whole = small_country(333), *cut = small_country(0);
    for (int part = 0; part < 9; part++) {
        cut = reloaded(cut);
        EXPECT(lw_settlement_hash(cut) != lw_settlement_hash(whole));
        EXPECT_OK(lw_settlement_run(cut, 37, NULL, NULL, &test_error));
    }
    EXPECT(lw_settlement_hash(cut) == lw_settlement_hash(whole));
    lw_settlement_destroy(whole);
    lw_settlement_destroy(cut);
}

LONG_TEST(a_damaged_save_is_refused_or_runs_on)
{
    lw_settlement *settlement = small_country(200);
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_settlement_save(settlement, archive, "people", &test_error));
    lw_settlement_destroy(settlement);
    const lwi_section *section = lwi_archive_find(archive, "people");
    uint32_t refused = 0, trials = 1000;
    for (uint32_t trial = 0; trial < trials; trial++) {
        /* Most of the damage falls on the towns and ways, which come last. */
        double from_end = pow(test_chance(1, trial), 2);
        unsigned char *byte =
            section->bytes + section->size - 1 - (size_t)(from_end * (double)section->size);
        unsigned char flip = (unsigned char)(1 + 255 * test_chance(2, trial));
        *byte ^= flip;
        if (lw_settlement_load(NULL, archive, "people", &settlement, NULL) == LW_OK)
            EXPECT_OK(lw_settlement_run(settlement, 21, NULL, NULL, &test_error));
        else
            refused++;
        lw_settlement_destroy(settlement);
        *byte ^= flip;
    }
    EXPECT(refused > trials / 10);
    lw_archive_destroy(archive);
}

static int32_t stop_half_way(void *user, const char *task, float fraction)
{
    (void)user;
    EXPECT(strcmp(task, "settlement") == 0);
    return fraction >= 0.5f;
}

TEST(a_cancelled_run_stops_after_a_whole_year)
{
    lw_settlement *cancelled = small_country(0), *half = small_country(32);
    EXPECT_ERROR(lw_settlement_run(cancelled, 64, stop_half_way, NULL, &test_error),
                 LW_ERROR_CANCELLED, "");
    EXPECT(lw_settlement_hash(cancelled) == lw_settlement_hash(half));
    lw_settlement_destroy(cancelled);
    lw_settlement_destroy(half);
}

static void expect_history_to_match(const country *land, const lw_settlement_town *town)
{
    lw_settlement_event events[200];
    uint32_t census[40], rank = LW_RANK_CAMP, features = 0;
    size_t count;
    EXPECT_OK(lw_settlement_list_history(land->settlement, town->id, events, sizeof *events, 200,
                                         &count));
    EXPECT(events[0].kind == LW_SETTLEMENT_EVENT_FOUNDED && events[0].year == town->founded &&
           events[0].other == town->parent);
    for (const lw_settlement_event *event = events; event < events + count; event++) {
        if (event->kind == LW_SETTLEMENT_EVENT_GREW || event->kind == LW_SETTLEMENT_EVENT_SHRANK)
            rank = event->detail;
        if (event->kind == LW_SETTLEMENT_EVENT_BUILT || event->kind == LW_SETTLEMENT_EVENT_LOST)
            features ^= event->detail;
        if (event->kind == LW_SETTLEMENT_EVENT_ABANDONED)
            rank = features = 0;
    }
    EXPECT(rank == town->rank && features == town->features);
    EXPECT_OK(lw_settlement_list_census(land->settlement, town->id, census, 40, &count));
    uint32_t last = rank ? land->info.year : town->ended - 1;
    EXPECT(count ==
           last / LW_SETTLEMENT_CENSUS_YEARS - (town->founded - 1) / LW_SETTLEMENT_CENSUS_YEARS);
    EXPECT(!rank || census[count - 1] == town->population);
}

TEST(a_towns_history_adds_up_to_its_record)
{
    lw_settlement *settlement = small_country(300);
    country land = read_country(settlement);
    uint32_t daughters = 0;
    for (const lw_settlement_town *town = land.towns; town < land.towns + land.info.town_count;
         town++) {
        expect_history_to_match(&land, town);
        EXPECT(!town->rank || land.states[land.cells[town->cell]].land == LW_LAND_DWELLING);
        lw_settlement_town parent;
        if (lw_settlement_get_town(settlement, town->parent, &parent, sizeof parent) != LW_OK)
            continue;
        daughters++;
        EXPECT(parent.founded <= town->founded && (parent.rank || parent.ended >= town->founded));
    }
    size_t sum = 0, count;
    for (uint32_t year = 0; year <= 300; year++, sum += count)
        EXPECT_OK(lw_settlement_list_events(settlement, year, year, NULL, 1, 0, &count));
    EXPECT(daughters > 5 && sum == land.event_count);
    lw_settlement_destroy(settlement);
}

TEST(the_host_founds_and_razes)
{
    lw_settlement *s = small_country(0);
    uint64_t id;
    lw_settlement_town town;
    EXPECT_OK(lw_settlement_found(s, 500, "Ys", 400, 42, &id, &test_error));
    EXPECT_OK(lw_settlement_get_town(s, id, &town, sizeof town));
    EXPECT(!strcmp(town.name, "Ys") && town.key == 42 && town.population == 400 && town.road_node);
    s = reloaded(s);
    uint64_t before = lw_settlement_hash(s);
    lw_error *e = &test_error;
    EXPECT_ERROR(lw_settlement_found(s, 500, NULL, 9, 0, NULL, e), LW_ERROR_ARGUMENT, "Ys stands");
    EXPECT_ERROR(lw_settlement_found(s, 600, "Ys", 9, 0, NULL, e), LW_ERROR_ARGUMENT, "called");
    EXPECT_ERROR(lw_settlement_found(s, 600, "", 9, 0, NULL, e), LW_ERROR_ARGUMENT, "length");
    EXPECT_ERROR(lw_settlement_found(s, 3, NULL, 9, 0, NULL, e), LW_ERROR_ARGUMENT, "water");
    EXPECT_ERROR(lw_settlement_found(s, 5000, NULL, 9, 0, NULL, e), LW_ERROR_ARGUMENT, "cell");
    EXPECT_ERROR(lw_settlement_found(s, 600, NULL, 0, 0, NULL, e), LW_ERROR_ARGUMENT, "population");
    EXPECT_ERROR(lw_settlement_raze(s, id + 1, e), LW_ERROR_NOT_FOUND, "no town");
    EXPECT_ERROR(lw_settlement_run(s, UINT32_MAX, NULL, NULL, e), LW_ERROR_ARGUMENT, "years");
    EXPECT(lw_settlement_hash(s) == before);
    EXPECT_OK(lw_settlement_run(s, 45, NULL, NULL, e));
    EXPECT_OK(lw_settlement_get_town(s, id, &town, sizeof town));
    EXPECT(town.rank == LW_RANK_VILLAGE && town.food > 100);
    EXPECT_OK(lw_settlement_raze(s, id, e));
    s = reloaded(s);
    country land = read_country(s);
    town = land.towns[0];
    EXPECT(town.ended == 45 && !town.population && land.states[town.state].land == LW_LAND_RUIN);
    EXPECT(land.events[land.event_count - 1].kind == LW_SETTLEMENT_EVENT_RAZED);
    EXPECT_ERROR(lw_settlement_raze(s, id, e), LW_ERROR_ARGUMENT, "ruin already");
    lw_settlement_destroy(s);
}

static void expect_refusal(const lw_surface *surface, lw_settlement_desc desc, const char *words)
{
    lw_settlement *settlement;
    desc.surface = surface;
    EXPECT_ERROR(lw_settlement_create(NULL, &desc, &settlement, &test_error), LW_ERROR_ARGUMENT,
                 words);
    EXPECT(!settlement);
}

TEST(bad_settings_rules_and_layers_are_refused_by_name)
{
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, 4, 4, 500, 0);
    lw_settlement_desc desc = seeded(0);
    expect_refusal(NULL, desc, "surface");
    desc.newcomers = NAN;
    expect_refusal(surface, desc, "newcomers");
    desc = seeded(0);
    desc.rules = "{}";
    expect_refusal(surface, desc, "no states");
    desc.rules = "{\n\"states\": [";
    expect_refusal(surface, desc, "line 2");
    desc.rules = "{\"states\": [{\"name\": \"keep\", \"traits\": {\"rank\": 9}}]}";
    expect_refusal(surface, desc, "rank of state \"keep\"");
    set_even_layer(surface, "marsh", INFINITY);
    expect_refusal(surface, seeded(0), "\"marsh\" is not finite");
    lw_surface_destroy(surface);
}

TEST(the_smallest_and_oddest_surfaces_run)
{
    const struct {
        uint32_t columns, rows, wrap;
        double cell_size, least;
    } shapes[] = {{1, 1, 0, 1, 300},   {1, 9, 0, 2000, 300},  {3, 3, 3, 5000, 300},
                  {9, 9, 3, 0.001, 0}, {8, 8, 1, 0.001, 300}, {9, 9, 0, 1e9, 300}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, shapes[i].columns, shapes[i].rows,
                                                shapes[i].cell_size, shapes[i].wrap);
        lw_settlement_desc desc = seeded(i);
        desc.min_cell_size = shapes[i].least;
        lw_settlement *settlement = settle(surface, desc, 0);
        EXPECT_OK(lw_settlement_found(settlement, 0, NULL, 100000000, 0, NULL, &test_error));
        EXPECT_OK(lw_settlement_run(settlement, 120, NULL, NULL, &test_error));
        lw_settlement_destroy(reloaded(settlement));
        lw_surface_destroy(surface);
    }
}
