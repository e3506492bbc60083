/* Each piece of wiring does its work, and stops with its bit. */
#include "country.h"

TEST(facilities_suit_a_towns_land_and_age)
{
    lw_realm *realm = empty_realm(NULL, 0);
    lw_realm_town_desc young = town_at("Newton", 1000, 0, 0), old = town_at("Elder", 1000, 9e4, 0);
    young.age = 10;
    young.features = LW_TOWN_MARKET;
    young.pasture = 1;
    old.age = 400;
    old.features |= LW_TOWN_MINE;
    old.pasture = 0;
    uint64_t towns[] = {add_town(realm, young), add_town(realm, old)};
    static const struct {
        const char *type;
        bool young, old;
    } expected[] = {{"homes", 1, 1},  {"market", 1, 1},   {"inn", 1, 1},
                    {"farm", 0, 1},   {"pasture", 1, 0},  {"weavery", 1, 0},
                    {"querns", 1, 0}, {"mill", 0, 1},     {"mine", 0, 1},
                    {"smithy", 0, 1}, {"workshop", 1, 0}, {"guild workshop", 0, 1},
                    {"temple", 0, 1}};
    pass(realm, 20 * DAY);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        EXPECT((block_in(realm, towns[0], expected[i].type).id != 0) == expected[i].young &&
                   (block_in(realm, towns[1], expected[i].type).activity > 0) == expected[i].old,
               "%s", expected[i].type);
    }
    EXPECT(block_in(realm, towns[1], "granary").scale > block_in(realm, towns[0], "granary").scale);
    lw_realm_destroy(realm);
}

TEST(without_facilities_a_town_lives_on_what_the_host_builds)
{
    row r = three_towns(NULL, LW_REALM_FACILITIES | LW_REALM_TRADE);
    EXPECT(!block_in(r.realm, r.towns[0], "farm").id);
    uint64_t farm = build(r.realm, r.towns[0], "farm", 2.2);
    build(r.realm, r.towns[0], "mill", 2);
    build(r.realm, r.towns[0], "workshop", 2);
    pass(r.realm, 300 * DAY);
    EXPECT(fortune_of(r.realm, r.towns[0]).fed > 0.98 &&
           fortune_of(r.realm, r.towns[2]).fed < 0.01);
    EXPECT(fortune_of(r.realm, r.towns[2]).bread_price == 0);
    lw_circuit_block block = block_in(r.realm, r.towns[0], "farm");
    EXPECT(block.id == farm && block.weather != 1 &&
           fabs(block.weather - fortune_of(r.realm, r.towns[0]).harvest) < 1e-6);
    lw_realm_destroy(r.realm);
}

TEST(without_the_harvest_a_drought_does_nothing)
{
    row r = three_towns(NULL, 0);
    parch(r.realm, r.towns[0], 20000, YEAR);
    pass(r.realm, 170 * DAY);
    lw_circuit_block farm = block_in(r.realm, r.towns[0], "farm");
    EXPECT(farm.weather < 0.7);
    EXPECT_OK(lw_realm_set_wiring(r.realm, LW_REALM_HARVEST, &test_error));
    pass(r.realm, 10 * DAY);
    EXPECT(block_in(r.realm, r.towns[0], "farm").weather == 1);
    double own = 0.5;
    EXPECT_OK(lw_circuit_adjust(modules_of(r.realm).circuit, LW_CIRCUIT_WEATHER, &farm.id, &own, 1,
                                &test_error));
    pass(r.realm, 2 * DAY);
    EXPECT(block_in(r.realm, r.towns[0], "farm").weather == own);
    lw_realm_destroy(r.realm);
}

TEST(without_the_roads_a_village_needs_none)
{
    lw_realm *realm = empty_realm(NULL, 0);
    lw_realm_town_desc market = town_at("Castle", 500, 0, 0), farms = town_at("Cote", 500, 9e3, 0);
    market.food = 0;
    farms.features = 0;
    uint64_t town = add_town(realm, market), village = add_town(realm, farms);
    EXPECT(town_of(realm, village).city == town_of(realm, town).city);
    pass(realm, 2 * DAY);
    EXPECT(block_in(realm, town, "farm").position[0] == 9e3);
    EXPECT(block_in(realm, town, "farm").activity == 0);
    EXPECT_OK(lw_realm_set_wiring(realm, LW_REALM_ROADS, &test_error));
    pass(realm, 2 * DAY);
    EXPECT(block_in(realm, town, "farm").activity > 0.5);
    EXPECT_OK(lw_realm_set_wiring(realm, 0, &test_error));
    pass(realm, 2 * DAY);
    EXPECT(block_in(realm, town, "farm").activity == 0);
    join(realm, town, village);
    pass(realm, 2 * DAY);
    EXPECT(block_in(realm, town, "farm").activity > 0.5);
    lw_realm_destroy(realm);
}

static size_t prices_at(lw_realm *realm, uint64_t town)
{
    size_t count = 0;
    EXPECT_OK(
        lw_news_list_prices(modules_of(realm).news, town_of(realm, town).place, NULL, 0, &count));
    return count;
}

/* With nothing heard, merchants have nothing to trade on. */
TEST(without_price_news_no_price_is_seen_and_nothing_is_bought)
{
    row r = three_towns(NULL, LW_REALM_PRICE_NEWS);
    build(r.realm, r.towns[0], "farm", 3);
    pass(r.realm, 260 * DAY);
    EXPECT(!count_known_at(r.realm, r.towns[0], "price") && !balance_of(r.realm, "grain").taken[0]);
    EXPECT_OK(lw_realm_set_wiring(r.realm, 0, &test_error));
    pass(r.realm, 15 * DAY);
    double seen = price_known_at(r.realm, r.towns[0], r.towns[0], "food").amount;
    EXPECT(fabs(seen / fortune_of(r.realm, r.towns[0]).bread_price - 1) < 0.04);
    EXPECT(prices_at(r.realm, r.towns[0]) == 5 && balance_of(r.realm, "grain").taken[0]);
    EXPECT_OK(lw_realm_set_wiring(r.realm, LW_REALM_PRICE_NEWS, &test_error));
    pass(r.realm, DAY);
    EXPECT(prices_at(r.realm, r.towns[0]) == 0);
    lw_realm_destroy(r.realm);
}

TEST(without_life_news_nobody_is_said_to_die_marry_or_rule)
{
    row r = three_towns(NULL, LW_REALM_LIFE_NEWS);
    static const char *const kinds[] = {"death", "marriage", "ruler"};
    pass(r.realm, 200 * DAY);
    EXPECT(!fortune_of(r.realm, r.towns[1]).ruler);
    for (int i = 0; i < 3; i++)
        EXPECT(!count_known_at(r.realm, r.towns[1], kinds[i]));
    EXPECT_OK(lw_realm_set_wiring(r.realm, 0, &test_error));
    pass(r.realm, 200 * DAY);
    for (int i = 0; i < 3; i++)
        EXPECT(count_known_at(r.realm, r.towns[1], kinds[i]));
    lw_realm_destroy(r.realm);
}

TEST(without_merchants_news_stays_where_it_happened)
{
    row r = three_towns(NULL, LW_REALM_MERCHANTS);
    uint64_t item = flag_event(r.realm, r.towns[0]);
    pass(r.realm, 30 * DAY);
    EXPECT(item_known_at(r.realm, r.towns[0], item).item);
    EXPECT(!item_known_at(r.realm, r.towns[1], item).item);
    EXPECT_OK(lw_realm_set_wiring(r.realm, 0, &test_error));
    pass(r.realm, 30 * DAY);
    EXPECT(item_known_at(r.realm, r.towns[2], item).hands >= 2);
    lw_realm_destroy(r.realm);
}

TEST(without_trade_merchants_carry_only_news)
{
    row r = three_towns(NULL, LW_REALM_TRADE);
    build(r.realm, r.towns[0], "farm", 3);
    pass(r.realm, 260 * DAY);
    EXPECT(price_known_at(r.realm, r.towns[1], r.towns[0], "grain").item);
    EXPECT(!balance_of(r.realm, "grain").taken[0]);
    EXPECT_OK(lw_realm_set_wiring(r.realm, 0, &test_error));
    pass(r.realm, 10 * DAY);
    EXPECT(balance_of(r.realm, "grain").taken[0]);
    lw_realm_destroy(r.realm);
}
