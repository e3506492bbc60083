/* What a game sees as it adds, removes, cuts off and deals. */
#include "rig.h"

/* A block that reuses a slot has its ports at the end of their pools, until a load. */
TEST(a_load_changes_nothing_after_blocks_have_come_and_gone)
{
    lw_circuit *c = rig(24);
    uint64_t pool = add(c, "pipe", 1), pipes[8];
    for (int i = 0; i < 8; i++)
        pipes[i] = add(c, "pipe", 1);
    EXPECT_OK(lw_circuit_remove(c, &pipes[0], 1, &test_error));
    pipes[0] = add(c, "pipe", 1);
    for (int i = 0; i < 8; i++)
        join(c, pipes[i], pool, 0, 0);
    lw_circuit *both[] = {c, copy_by_saving(c)};
    for (uint64_t beat = 0; beat < 20; beat++) {
        for (uint64_t i = 0; i < 16; i++)
            EXPECT_OK(lw_circuit_add_fluid(both[i / 8], pipes[i % 8], "water", UNIT,
                                           test_chance(beat, i % 8), &test_error));
        step(both[0], 1);
        step(both[1], 1);
        EXPECT(lw_circuit_hash(both[0]) == lw_circuit_hash(both[1]), "beat %d", (int)beat);
    }
    lw_circuit_destroy(both[0]);
    lw_circuit_destroy(both[1]);
}

TEST(a_block_that_no_road_reaches_blames_the_road_for_its_workers_and_its_buyers)
{
    lw_circuit *c = rig(24);
    lw_roads *roads;
    EXPECT_OK(lw_roads_create(NULL, NULL, &roads, &test_error));
    uint64_t city = add_town(c, (town_plan){.people = 5000});
    lw_circuit_block_desc desc = block_desc("mine", 1);
    desc.parent = city;
    desc.position[0] = 20000;
    uint64_t mine = add_desc(c, desc), field = add_at(c, "field", 1, city, 20000, 0);
    add_at(c, "eater", 1, city, 0, 0);
    connect_all(c, 0);
    EXPECT_OK(lw_circuit_set_roads(c, roads));
    step(c, 5);
    lw_circuit *loaded = copy_by_saving(c);
    EXPECT(block_of(c, mine).limit == LW_CIRCUIT_LIMIT_ROAD);
    EXPECT(block_of(loaded, field).limit == LW_CIRCUIT_LIMIT_ROAD);
    EXPECT_OK(lw_circuit_set_roads(c, NULL));
    uint64_t hash = lw_circuit_hash(c);
    EXPECT_OK(lw_circuit_prepare(c, &test_error));
    EXPECT(lw_circuit_hash(c) == hash);
    for (int beat = 0; beat < 3; beat++) {
        step(c, 1);
        EXPECT(block_of(c, mine).limit != LW_CIRCUIT_LIMIT_ROAD);
    }
    lw_circuit_destroy(loaded);
    lw_circuit_destroy(c);
    lw_roads_destroy(roads);
}

TEST(a_village_does_not_starve_while_its_first_grocery_is_built)
{
    lw_circuit *c = rig(24);
    uint64_t city = add_town(c, (town_plan){.people = 5000}), old = find(c, city, "grocery");
    EXPECT_OK(lw_circuit_remove(c, &old, 1, &test_error));
    lw_circuit_block_desc desc = block_desc("grocery", 5);
    desc.parent = city;
    desc.built = 0;
    uint64_t grocery = add_desc(c, desc);
    connect_all(c, 0);
    step(c, 29);
    EXPECT(census_of(c, city).fed > 0.9, "%g", census_of(c, city).fed);
    step(c, 30);
    EXPECT(port_of(c, grocery, 1).flow > 0);
    lw_circuit_destroy(c);
}

TEST(a_deal_has_the_quality_of_the_goods_that_were_bought)
{
    lw_circuit *c = rig(24);
    uint64_t city = add(c, "city", 1), silos[2];
    for (int i = 0; i < 2; i++) {
        lw_circuit_block_desc desc = block_desc("silo", 1);
        desc.parent = city;
        silos[i] = add_desc(c, desc);
    }
    EXPECT_OK(lw_circuit_add_fluid(c, silos[0], "corn", 30 * UNIT, 0.25, &test_error));
    EXPECT_OK(lw_circuit_add_fluid(c, silos[1], "corn", 10 * UNIT, 1.25, &test_error));
    lw_circuit_order_desc order = order_for(city, "corn", 99 * UNIT, 0);
    lw_circuit_deal deal;
    EXPECT_OK(lw_circuit_trade(c, &order, &deal, &test_error));
    EXPECT(deal.amount == 40 * UNIT && deal.quality == 0.5, "%g", deal.quality);
    lw_circuit_destroy(c);
}

static int32_t obey(void *result, const uint64_t *blocks, size_t count, lw_circuit_port *ports,
                    uint32_t port_count)
{
    (void)blocks, (void)count, (void)ports, (void)port_count;
    return *(int32_t *)result;
}

TEST(the_blocks_of_a_callback_that_fails_are_idle)
{
    lw_circuit *c = rig(24);
    read_json(c, "{\"types\": [{\"name\": \"own\", \"function\": \"callback\"}]}");
    uint64_t own = add(c, "own", 1);
    int32_t result = 0;
    EXPECT_OK(lw_circuit_bind(c, "own", obey, &result, &test_error));
    for (; result < 2; result++) {
        EXPECT(lw_circuit_step(c, 1, NULL) == (result ? LW_ERROR_CALLBACK : LW_OK));
        EXPECT(block_of(c, own).activity == !result);
    }
    lw_circuit_destroy(c);
}

TEST(a_town_whose_settings_are_all_at_their_limits_balances_and_loads)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        lw_circuit *c = rig(24);
        uint64_t city = add_town(c, (town_plan){.people = 5000});
        connect_all(c, 0);
        lw_circuit_block blocks[32];
        size_t count;
        EXPECT_OK(lw_circuit_list_blocks(c, city, blocks, sizeof *blocks, 32, &count));
        for (uint64_t i = 0; i < 6 * count; i++) {
            uint32_t setting = (uint32_t)(i % 6);
            bool is_share = setting == LW_CIRCUIT_CONDITION || setting == LW_CIRCUIT_UPKEEP;
            double most = is_share ? 1 : LW_CIRCUIT_MAX_NUMBER;
            if (blocks[i / 6].function != LW_CIRCUIT_HOUSEHOLDS)
                set(c, setting, blocks[i / 6].id,
                    test_chance(seed, i) < 0.4 * (double)seed ? 0 : most);
        }
        step(c, 250);
        expect_balance(c);
        lw_circuit_destroy(copy_by_saving(c));
        lw_circuit_destroy(c);
    }
}
