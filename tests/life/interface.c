/* The host's facilities, the annals, and bad input. */
#include "country.h"

static lw_realm_facility_desc facility(uint64_t town, const char *type)
{
    lw_realm_facility_desc desc;
    lw_realm_facility_desc_init(&desc, sizeof desc);
    desc.town = town;
    desc.type = type;
    return desc;
}

TEST(a_players_mill_is_built_sells_and_pays_its_owner)
{
    row r = three_towns(NULL, 0);
    lw_circuit *circuit = modules_of(r.realm).circuit;
    lw_circuit_block_desc purse;
    lw_circuit_block_desc_init(&purse, sizeof purse);
    purse.type = "account";
    lw_realm_facility_desc desc = facility(r.towns[0], "mill");
    uint64_t mill = 0;
    lw_circuit_block block;
    EXPECT_OK(lw_circuit_add_blocks(circuit, &purse, 1, &desc.owner, &test_error));
    EXPECT_OK(lw_realm_add_facility(r.realm, &desc, &mill, &test_error));
    pass(r.realm, 80 * DAY);
    EXPECT_OK(lw_circuit_get_block(circuit, mill, &block, sizeof block));
    EXPECT(block.state == LW_CIRCUIT_BUILDING);
    pass(r.realm, 100 * DAY);
    EXPECT_OK(lw_circuit_get_block(circuit, mill, &block, sizeof block));
    EXPECT(block.activity > 0.2);
    EXPECT_OK(lw_circuit_get_block(circuit, desc.owner, &block, sizeof block));
    EXPECT(block.money > 0);
    lw_realm_destroy(r.realm);
}

TEST(the_hosts_homes_count_and_its_farms_may_be_removed)
{
    row r = three_towns(NULL, 0);
    build(r.realm, r.towns[0], "homes", 0.5);
    EXPECT(fabs(town_of(r.realm, r.towns[0]).population - 2500.0) <= 1);
    uint64_t farm = build(r.realm, r.towns[0], "farm", 1);
    EXPECT_OK(lw_circuit_remove(modules_of(r.realm).circuit, &farm, 1, &test_error));
    pass(r.realm, 3 * DAY);
    lw_realm_destroy(copy_of(r.realm));
    lw_realm_destroy(r.realm);
}

#define EXPECT_REFUSED(field, value, status, words)                                                \
    do {                                                                                           \
        lw_realm_facility_desc desc = facility(r.towns[0], "farm");                                \
        desc.field = value;                                                                        \
        EXPECT_ERROR(lw_realm_add_facility(r.realm, &desc, NULL, &test_error), status, words);     \
    } while (0)

TEST(bad_input_is_named_and_changes_nothing)
{
    row r = three_towns(NULL, 0);
    uint64_t hash = lw_realm_hash(r.realm);
    EXPECT_REFUSED(town, 7, LW_ERROR_NOT_FOUND, "town");
    EXPECT_REFUSED(type, NULL, LW_ERROR_ARGUMENT, "type");
    EXPECT_REFUSED(type, "fram", LW_ERROR_NOT_FOUND, "farm");
    EXPECT_REFUSED(type, "city", LW_ERROR_ARGUMENT, "parent");
    EXPECT_REFUSED(scale, NAN, LW_ERROR_ARGUMENT, "scale");
    EXPECT_REFUSED(exposure, 1.5, LW_ERROR_ARGUMENT, "exposure");
    EXPECT_REFUSED(position[1], INFINITY, LW_ERROR_ARGUMENT, "position");
    EXPECT_REFUSED(owner, 7, LW_ERROR_NOT_FOUND, "owner");
    EXPECT_ERROR(lw_realm_add_facility(r.realm, NULL, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "desc");
    lw_realm_fortune fortune;
    EXPECT(lw_realm_get_fortune(r.realm, 7, &fortune, sizeof fortune) == LW_ERROR_NOT_FOUND);
    EXPECT(lw_realm_get_fortune(NULL, 7, &fortune, sizeof fortune) == LW_ERROR_ARGUMENT);
    EXPECT(lw_realm_list_cargoes(NULL, NULL, 0, 0, NULL) == LW_ERROR_ARGUMENT);
    EXPECT(lw_realm_list_happenings(NULL, 0, NULL, 0, 0, NULL) == LW_ERROR_ARGUMENT);
    EXPECT(!lw_realm_good(r.realm, "ale") && !lw_realm_good(r.realm, NULL));
    EXPECT(lw_realm_hash(r.realm) == hash);
    lw_realm_destroy(r.realm);
}

TEST(the_content_can_be_printed_and_read_back)
{
    row r = three_towns(NULL, 0);
    uint64_t hash = lw_realm_hash(r.realm);
    const char *text = lw_realm_built_in_economy(0);
    EXPECT_OK(lw_circuit_read_json(modules_of(r.realm).circuit, text, strlen(text), &test_error));
    EXPECT(lw_realm_hash(r.realm) == hash);
    lw_realm_destroy(r.realm);
}

TEST(towns_at_the_ends_of_every_range_live_together)
{
    static const struct {
        uint32_t population;
        double food, pasture, age;
    } ends[] = {{1, 1.1, 0.2, 0},       {1, 0, 0, 1e6},    {LW_REALM_MAX_POPULATION, 100, 1, 0},
                {1000000, 1.1, 0, 200}, {3000, 0, 1, 1e6}, {30, 100, 0, 0}};
    lw_realm *realm = empty_realm(NULL, 0);
    uint64_t towns[6];
    for (int i = 0; i < 6; i++) {
        lw_realm_town_desc desc = town_at("End", ends[i].population, 20000 * i, 0);
        desc.food = ends[i].food;
        desc.pasture = ends[i].pasture;
        desc.age = ends[i].age;
        towns[i] = add_town(realm, desc);
        if (i > 0)
            join(realm, towns[i - 1], towns[i]);
    }
    pass(realm, 120 * DAY);
    for (int i = 0; i < 6; i++) {
        double people = town_of(realm, towns[i]).population;
        EXPECT(fabs(people - ends[i].population) <= 1 + 0.1 * ends[i].population, "town %d has %g",
               i, people);
    }
    lw_realm_destroy(copy_of(realm));
    lw_realm_destroy(realm);
}

/* A road that is cut and mended on alternate days. */
LONG_TEST(the_annals_keep_the_newest_in_order)
{
    row r = three_towns(NULL, LW_REALM_HARVEST);
    for (int i = 0; i < LW_REALM_MAX_HAPPENINGS / 2 + 10; i++) {
        pass(r.realm, DAY);
        EXPECT_OK(lw_roads_remove(modules_of(r.realm).roads, r.roads, 1, &test_error));
        pass(r.realm, DAY);
        r.roads[0] = join(r.realm, r.towns[0], r.towns[1]);
    }
    lw_realm *copy = copy_of(r.realm);
    lw_realm_happening *all = test_alloc(LW_REALM_MAX_HAPPENINGS, sizeof *all), last[2];
    size_t count = 0;
    EXPECT(lw_realm_list_happenings(copy, 0, all, sizeof *all, 9, &count) == LW_ERROR_CAPACITY);
    EXPECT_OK(lw_realm_list_happenings(copy, 0, all, sizeof *all, count, NULL));
    EXPECT(count == LW_REALM_MAX_HAPPENINGS && all[0].number > 10);
    for (size_t i = 1; i < count; i++)
        EXPECT(all[i].number == all[i - 1].number + 1 && all[i].time >= all[i - 1].time);
    uint64_t newest = all[count - 1].number;
    EXPECT_OK(lw_realm_list_happenings(r.realm, newest - 2, last, sizeof *last, 2, &count));
    EXPECT(count == 2 && last[1].number == newest && now(copy) - last[1].time <= DAY);
    lw_realm_destroy(r.realm);
    lw_realm_destroy(copy);
}
