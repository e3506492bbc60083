/* The built-in rules, and a user's. */
#include "country.h"

#include <stdio.h>

#define YEARS 500

/* Hills, a coast, bogs and ore, on few cells. */
static lw_surface *varied_land(void)
{
    enum {
        SIDE = 88,
        CELLS = SIDE * SIDE
    };
    lw_surface *surface = island(5, SIDE, 1000);
    float *marsh = test_alloc(CELLS, sizeof *marsh), *snow = test_alloc(CELLS, sizeof *snow);
    uint8_t *ore = test_alloc(CELLS, 1), *water = test_alloc(CELLS, 1);
    EXPECT_OK(lw_surface_list_values(surface, "water", LW_LAYER_U8, water, CELLS, NULL, NULL));
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        double draw = test_chance(5, cell);
        marsh[cell] = draw < 0.04 ? 0.7f : 0;
        snow[cell] = draw > 0.99 ? 1.0f : 0;
        ore[cell] = draw > 0.5 && draw < 0.7;
        water[cell] = !water[cell] && draw > 0.4 && draw < 0.405 ? LW_WATER_LAKE : water[cell];
    }
    set_even_layer(surface, "fertility", 0.85f);
    EXPECT_OK(lw_surface_set_layer(surface, "marsh", LW_LAYER_F32, marsh, CELLS, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "snow", LW_LAYER_F32, snow, CELLS, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "ore", LW_LAYER_U8, ore, CELLS, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "water", LW_LAYER_U8, water, CELLS, &test_error));
    return surface;
}

TEST(every_built_in_state_and_event_occurs)
{
    lw_surface *surface = varied_land();
    lw_settlement *settlement = settle(surface, seeded(5), 0);
    lw_settlement_state states[64];
    uint32_t seen[64] = {0};
    size_t count = 0;
    for (int year = 0; year < YEARS; year++) {
        EXPECT_OK(lw_settlement_run(settlement, 1, NULL, NULL, &test_error));
        EXPECT_OK(lw_settlement_list_states(settlement, states, sizeof *states, 64, &count));
        for (size_t state = 0; state < count; state++)
            seen[state] += states[state].cell_count;
    }
    EXPECT(count >= 30);
    for (size_t state = 0; state < count; state++)
        EXPECT(seen[state], "%s never occurs", states[state].name);
    country land = read_country(settlement);
    for (uint32_t kind = LW_SETTLEMENT_EVENT_WAVE; kind <= LW_SETTLEMENT_EVENT_SEA_LANE; kind++)
        EXPECT(count_events(&land, kind) || kind == LW_SETTLEMENT_EVENT_RAZED,
               "no event of kind %u", kind);
    for (size_t i = 0; i < land.event_count; i++) {
        char text[LW_SETTLEMENT_SENTENCE_SIZE];
        lw_settlement_town town;
        EXPECT_OK(lw_settlement_describe(settlement, &land.events[i], sizeof land.events[i], text,
                                         sizeof text, NULL));
        if (lw_settlement_get_town(settlement, land.events[i].town, &town, sizeof town) == LW_OK)
            EXPECT(strstr(text, town.name), "%s", text);
    }
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

/* The built-in rules, with each rule that leads to `state` leading to grassland instead. */
static const char *rules_without(const char *state)
{
    const char *from = lw_settlement_built_in(0), *found;
    char *rules = test_alloc(2 * strlen(from), 1), *at = rules, wanted[80];
    snprintf(wanted, sizeof wanted, "\"to\": \"%s\"", state);
    for (; (found = strstr(from, wanted)); from = found + strlen(wanted))
        at += sprintf(at, "%.*s\"to\": \"%s\"", (int)(found - from), from,
                      strcmp(state, "grassland") ? "grassland" : "scrub");
    memcpy(at, from, strlen(from) + 1);
    return rules;
}

static lw_settlement_info outcome(const lw_surface *surface, const char *rules)
{
    lw_settlement_desc desc = seeded(5);
    desc.rules = rules;
    lw_settlement *settlement = settle(surface, desc, YEARS);
    lw_settlement_info info;
    EXPECT_OK(lw_settlement_get_info(settlement, &info, sizeof info));
    lw_settlement_destroy(settlement);
    return info;
}

LONG_TEST(every_built_in_state_changes_how_many_people_there_are)
{
    lw_surface *surface = varied_land();
    lw_settlement *settlement = settle(surface, seeded(5), YEARS);
    country land = read_country(settlement);
    EXPECT(outcome(surface, rules_without("nothing")).population == land.info.population);
    for (const lw_settlement_state *state = land.states;
         state < land.states + land.info.state_count; state++)
        EXPECT(outcome(surface, rules_without(state->name)).population != land.info.population,
               "%s makes no difference", state->name);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

static lw_status patch(lw_settlement *settlement, const char *text)
{
    return lw_settlement_read_json(settlement, text, strlen(text), &test_error);
}

TEST(rules_can_be_patched_but_a_state_keeps_its_meaning)
{
    lw_surface *surface = island(5, 24, 1000);
    lw_settlement *settlement = settle(surface, seeded(5), 20), *loaded = NULL;
    uint64_t hash = lw_settlement_hash(settlement);
    EXPECT_ERROR(
        patch(settlement, "{\"states\": [{\"name\": \"grassland\", \"groups\": \"dwelling\"}]}"),
        LW_ERROR_ARGUMENT, "\"grassland\" must keep");
    EXPECT_ERROR(patch(settlement, "{\"rules\": [{}]}"), LW_ERROR_ARGUMENT, "line 1");
    EXPECT(lw_settlement_hash(settlement) == hash);
    EXPECT_OK(patch(settlement,
                    "{\"states\": [{\"name\": \"blighted\"}], \"rules\": [{\"name\": \"blight\", "
                    "\"from\": \"* !water !dwelling !ruin !building\", \"to\": \"blighted\", "
                    "\"chance\": 0.1}]}"));
    lw_archive *archive = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_settlement_save(settlement, archive, "people", &test_error));
    EXPECT_OK(lw_settlement_load(NULL, archive, "people", &loaded, &test_error));
    EXPECT_OK(lw_settlement_run(settlement, 15, NULL, NULL, &test_error));
    EXPECT_OK(lw_settlement_run(loaded, 15, NULL, NULL, &test_error));
    country land = read_country(settlement);
    const lw_settlement_state *blighted = &land.states[land.info.state_count - 1];
    EXPECT(strcmp(blighted->name, "blighted") == 0 && blighted->cell_count > 50, "%u",
           blighted->cell_count);
    EXPECT(lw_settlement_hash(loaded) == lw_settlement_hash(settlement));
    lw_archive_destroy(archive);
    lw_settlement_destroy(loaded);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

TEST(a_users_rules_settle_by_a_users_layer)
{
    enum {
        SIDE = 16,
        OASIS = 5 * SIDE + 9
    };
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 1000, 0);
    uint8_t springs[SIDE * SIDE] = {[OASIS] = 1};
    EXPECT_OK(lw_surface_set_layer(surface, "spring", LW_LAYER_U8, springs, SIDE * SIDE, NULL));
    set_even_layer(surface, "fertility", 1);
    lw_settlement_desc desc = seeded(0);
    desc.rules = "{\"layers\": [\"spring\"], \"states\": [{\"name\": \"sand\"},"
                 " {\"name\": \"tents\", \"groups\": \"dwelling\", \"traits\": {\"rank\": 3}},"
                 " {\"name\": \"palms\", \"groups\": \"field\", \"traits\": {\"yield\": 100}}],"
                 " \"rules\": [{\"name\": \"camp\", \"from\": \"sand\", \"to\": \"tents\","
                 "   \"when\": [{\"layer\": \"spring\", \"least\": 1}]},"
                 "  {\"name\": \"plant\", \"from\": \"sand\", \"to\": \"palms\","
                 "   \"when\": [{\"count\": \"tents\", \"radius\": 1, \"least\": 1}]}]}";
    lw_settlement *settlement = settle(surface, desc, 400);
    country land = read_country(settlement);
    EXPECT(land.info.town_count == 1 && land.towns[0].cell == OASIS && land.towns[0].founded == 1);
    EXPECT(land.towns[0].rank == LW_RANK_VILLAGE && land.towns[0].food == 800);
    EXPECT(land.towns[0].population >= 800 && land.towns[0].population < 830);
    EXPECT_ERROR(lw_settlement_raze(settlement, land.towns[0].id, &test_error), LW_ERROR_ARGUMENT,
                 "no ruin");
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

TEST(rules_that_build_everywhere_at_once_do_no_harm)
{
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, 12, 12, 500, LW_WRAP_X);
    lw_settlement_desc desc = seeded(0);
    desc.rules = "{\"states\": [{\"name\": \"off\"},"
                 " {\"name\": \"on\", \"groups\": [\"dwelling\", \"market\", \"temple\"]}],"
                 " \"rules\": [{\"name\": \"up\", \"from\": \"off\", \"to\": \"on\"},"
                 "  {\"name\": \"down\", \"from\": \"on\", \"to\": \"off\", \"chance\": 0.3}]}";
    lw_settlement *settlement = settle(surface, desc, 40);
    country land = read_country(settlement);
    EXPECT(land.info.town_count > 1000 && land.info.living_count == land.states[1].cell_count);
    for (uint32_t i = 0; i < land.info.town_count; i++)
        for (uint32_t k = 0; k < i; k++)
            EXPECT(strcmp(land.towns[i].name, land.towns[k].name) != 0);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}
