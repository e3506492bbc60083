/* What links carry. Beats are a day long, and a field's first harvest is pulled in the second. */
#include "rig.h"

TEST(a_farm_serves_its_buyers_in_the_order_of_their_ranks)
{
    lw_circuit *c = rig(24);
    uint64_t farm = add(c, "field", 10), links[3];
    for (uint32_t i = 3; i-- > 0;)
        links[i] = join(c, farm, add(c, "eater", 6), i, 0);
    step(c, 2);
    EXPECT(flow_of(c, links[0]) == 6 * UNIT && flow_of(c, links[1]) == 4 * UNIT);
    EXPECT(flow_of(c, links[2]) == 0 && port_of(c, farm, 0).flow == 10 * UNIT);
    lw_circuit_destroy(c);
}

TEST(a_favoured_buyer_who_comes_late_displaces_another_who_then_goes_elsewhere)
{
    lw_circuit *c = rig(24);
    uint64_t small = add(c, "field", 2), farm = add(c, "field", 10), far = add(c, "field", 50);
    uint64_t b = add(c, "eater", 9), d = add(c, "eater", 10);
    uint64_t links[] = {join(c, small, b, 0, 0), join(c, farm, b, 0, 1), join(c, farm, d, 1, 0),
                        join(c, far, d, 0, 1)};
    step(c, 2);
    const int64_t expected[] = {2, 7, 3, 7};
    for (int i = 0; i < 4; i++)
        EXPECT(flow_of(c, links[i]) == expected[i] * UNIT, "link %d", i);
    lw_circuit_destroy(c);
}

TEST(equal_ranks_get_the_same_share_of_what_they_want)
{
    lw_circuit *c = rig(24);
    uint64_t farm = add(c, "field", 10);
    uint64_t a = join(c, farm, add(c, "eater", 10), 0, 0),
             b = join(c, farm, add(c, "eater", 30), 0, 0);
    step(c, 2);
    EXPECT(flow_of(c, a) == 2500000 && flow_of(c, b) == 7500000);
    lw_circuit_destroy(c);
}

TEST(remainders_rotate)
{
    lw_circuit *c = rig(24);
    uint64_t farm = add(c, "field", 1.0 / UNIT), links[5];
    int64_t got[5] = {0};
    for (int i = 0; i < 5; i++)
        links[i] = join(c, farm, add(c, "eater", 1), 0, 0);
    for (int beat = 0; beat <= 500; beat++) {
        step(c, 1);
        for (int i = 0; i < 5; i++)
            got[i] += flow_of(c, links[i]);
    }
    for (int i = 0; i < 5; i++)
        EXPECT(got[i] >= 97 && got[i] <= 103, "buyer %d got %d", i, (int)got[i]);
    lw_circuit_destroy(c);
}

TEST(a_push_splits_by_resistance_and_overflows_to_those_with_room)
{
    lw_circuit *c = rig(24);
    uint64_t spring = add(c, "spring", 14), drains[3], links[3];
    for (int i = 0; i < 3; i++) {
        drains[i] = add(c, "drain", 100);
        links[i] = join(c, spring, drains[i], 0, 0);
        EXPECT_OK(lw_circuit_set_port(c, drains[i], "water", 0, 1 << i, &test_error));
    }
    step(c, 1);
    for (int i = 0; i < 3; i++)
        EXPECT(flow_of(c, links[i]) == (8 >> i) * UNIT);
    EXPECT(block_of(c, drains[0]).activity == 0, "what is pushed is used in the next beat");
    set(c, LW_CIRCUIT_SCALE, drains[0], 2);
    step(c, 5);
    EXPECT(flow_of(c, links[0]) == 2 * UNIT && flow_of(c, links[1]) == 8 * UNIT);
    lw_circuit_destroy(c);
}

TEST(no_resistance_takes_all_and_infinite_resistance_nothing)
{
    lw_circuit *c = rig(24);
    const double resistances[] = {1, 0, INFINITY, 0};
    uint64_t spring = add(c, "spring", 10), links[4];
    for (int i = 0; i < 4; i++) {
        uint64_t drain = add(c, "drain", 8);
        links[i] = join(c, spring, drain, 0, 0);
        EXPECT_OK(lw_circuit_set_port(c, drain, "water", 0, resistances[i], &test_error));
    }
    step(c, 1);
    EXPECT(flow_of(c, links[0]) == 0 && flow_of(c, links[1]) == 5 * UNIT);
    set(c, LW_CIRCUIT_SCALE, spring, 100);
    step(c, 1);
    EXPECT(flow_of(c, links[0]) == 8 * UNIT && flow_of(c, links[2]) == 0);
    lw_circuit_destroy(c);
}

TEST(fluid_goes_round_a_cycle_or_a_self_link_one_step_a_beat)
{
    lw_circuit *c = rig(24);
    uint64_t a = add(c, "pipe", 1), b = add(c, "pipe", 1), loop = add(c, "pipe", 1);
    uint64_t out = join(c, a, b, 0, 0), back = join(c, b, a, 0, 0),
             self = join(c, loop, loop, 0, 0);
    EXPECT_OK(lw_circuit_add_fluid(c, a, "water", 7, 1, &test_error));
    EXPECT_OK(lw_circuit_add_fluid(c, loop, "water", 5, 1, &test_error));
    for (int beat = 0; beat < 6; beat++) {
        step(c, 1);
        EXPECT(flow_of(c, beat % 2 ? back : out) == 7 && flow_of(c, beat % 2 ? out : back) == 0);
        EXPECT(flow_of(c, self) == 5);
    }
    lw_circuit_destroy(c);
}

TEST(huge_quantities_stop_at_the_limit_and_their_sums_do_not_wrap)
{
    lw_circuit *c = rig(24);
    uint64_t eater = add(c, "eater", 1e15), pipe = add(c, "pipe", 1);
    for (int i = 0; i < 3; i++) {
        join(c, add(c, "field", 1e15), eater, 0, 0);
        join(c, add(c, "spring", 1e15), pipe, 0, 0);
    }
    step(c, 4098);
    EXPECT(port_of(c, eater, 0).flow >= LW_CIRCUIT_MAX_AMOUNT - 4);
    EXPECT(port_of(c, pipe, 1).stock == LW_CIRCUIT_MAX_AMOUNT);
    lw_circuit_balance corn = balance_of(c, "corn");
    EXPECT(corn.consumed[1] == 1 &&
           fabs((double)corn.consumed[0] / LW_CIRCUIT_MAX_AMOUNT - 1) < 1e-9);
    expect_balance(c);
    EXPECT_OK(lw_circuit_pay(c, 0, eater, LW_CIRCUIT_MAX_MONEY, &test_error));
    EXPECT_ERROR(lw_circuit_pay(c, 0, pipe, 1, &test_error), LW_ERROR_CAPACITY, "only 0");
    lw_circuit_destroy(c);
}

TEST(mixing_averages_quality)
{
    lw_circuit *c = rig(24);
    uint64_t silo = add(c, "silo", 1), quern = add(c, "quern", 1);
    EXPECT_OK(lw_circuit_add_fluid(c, silo, "corn", 30 * UNIT, 2, &test_error));
    EXPECT_OK(lw_circuit_add_fluid(c, silo, "corn", 10 * UNIT, 6, &test_error));
    join(c, silo, quern, 0, 0);
    step(c, 1);
    EXPECT(port_of(c, silo, 1).quality == 3 && port_of(c, quern, 1).quality == 3);
    EXPECT(port_of(c, quern, 1).stock == UNIT / 2);
    uint64_t basin = add(c, "pipe", 1);
    for (int i = 0; i < 2; i++) {
        uint64_t pipe = add(c, "pipe", 1);
        EXPECT_OK(lw_circuit_add_fluid(c, pipe, "water", i ? 10 : 30, i ? 6 : 2, &test_error));
        join(c, pipe, basin, 0, 0);
    }
    step(c, 1);
    EXPECT(port_of(c, basin, 0).quality == 3);
    lw_circuit_destroy(c);
}

TEST(a_link_keeps_its_terms_and_money_moves_with_the_goods)
{
    const struct {
        double top, least;
        bool carries;
    } cases[] = {{2.5, 1, true}, {2.4, 1, false}, {9, 1.1, false}};
    for (int i = 0; i < 3; i++) {
        lw_circuit *c = rig(24);
        uint64_t city = add(c, "city", 1), farm = add(c, "field", 10);
        uint64_t eater = add_at(c, "eater", 4, city, 0, 0);
        EXPECT_OK(lw_circuit_pay(c, 0, eater, 100 * UNIT, &test_error));
        EXPECT_OK(lw_circuit_set_port(c, farm, "corn", 2, 1, &test_error));
        lw_circuit_link_desc link = link_desc(farm, eater);
        link.max_price = cases[i].top;
        link.min_quality = cases[i].least;
        link.transport = 0.5;
        join_desc(c, link);
        step(c, 2);
        int64_t sold = cases[i].carries ? 4 * UNIT : 0;
        EXPECT(block_of(c, farm).money == 2 * sold && block_of(c, city).money == sold / 2);
        EXPECT(block_of(c, eater).money == 100 * UNIT - sold * 5 / 2);
        lw_circuit_destroy(c);
    }
}

TEST(a_block_says_what_limits_it)
{
    lw_circuit *c = rig(24);
    uint64_t farm = add(c, "field", 1), quern = add(c, "quern", 2);
    join(c, farm, quern, 0, 0);
    step(c, 3);
    EXPECT(block_of(c, quern).limit == LW_CIRCUIT_LIMIT_INPUT &&
           block_of(c, quern).activity == 0.5);
    EXPECT(block_of(c, farm).limit == LW_CIRCUIT_LIMIT_NONE);
    EXPECT_OK(lw_circuit_set_port(c, farm, "corn", 1, 1, &test_error));
    step(c, 1);
    EXPECT(block_of(c, quern).limit == LW_CIRCUIT_LIMIT_MONEY);
    EXPECT_OK(lw_circuit_pay(c, 0, quern, 100 * UNIT, &test_error));
    step(c, 20);
    EXPECT(block_of(c, quern).limit == LW_CIRCUIT_LIMIT_OUTPUT &&
           block_of(c, quern).limit_port == 1);
    lw_circuit_destroy(c);
}

static uint64_t add_line(lw_roads *roads, uint64_t from, uint64_t to)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = from;
    line.to = to;
    uint64_t id;
    EXPECT_OK(lw_roads_add_lines(roads, &line, 1, &id, &test_error));
    return id;
}

TEST(a_cut_road_stops_trade_and_a_mended_one_restores_it)
{
    lw_circuit *c = rig(24);
    lw_roads *roads;
    uint64_t nodes[4];
    EXPECT_OK(lw_roads_create(NULL, NULL, &roads, &test_error));
    const double points[] = {0, 0, 0, 3000, 0, 0, 6000, 0, 0, 9000, 0, 0};
    EXPECT_OK(lw_roads_add_nodes(roads, points, NULL, 4, nodes, &test_error));
    add_line(roads, nodes[0], nodes[1]);
    add_line(roads, nodes[2], nodes[3]);
    uint64_t bridge = add_line(roads, nodes[1], nodes[2]), farm = add_at(c, "field", 9, 0, 0, 100);
    uint64_t city = add_at(c, "city", 1, 0, 9000, 0),
             eater = add_at(c, "eater", 1, city, 9000, 2000);
    uint64_t trade = join(c, farm, eater, 0, 0);
    uint64_t roadless = join(c, farm, add_at(c, "eater", 1, 0, 0, 600), 0, 0);
    EXPECT_OK(lw_circuit_set_roads(c, roads));
    step(c, 2);
    EXPECT(flow_of(c, trade) == UNIT && flow_of(c, roadless) == 0);
    EXPECT_OK(lw_roads_remove(roads, &bridge, 1, &test_error));
    step(c, 1);
    EXPECT(flow_of(c, trade) == 0 && block_of(c, eater).limit == LW_CIRCUIT_LIMIT_ROAD);

    lw_circuit *copy = copy_by_saving(c);
    EXPECT_ERROR(lw_circuit_step(copy, 1, &test_error), LW_ERROR_ARGUMENT, "set_roads");
    EXPECT_OK(lw_circuit_set_roads(copy, roads));
    add_line(roads, nodes[1], nodes[2]);
    step(c, 1);
    step(copy, 1);
    EXPECT(flow_of(c, trade) == UNIT && lw_circuit_hash(c) == lw_circuit_hash(copy));
    lw_circuit_destroy(copy);
    lw_circuit_destroy(c);
    lw_roads_destroy(roads);
}

TEST(a_warehouse_steadies_a_seasonal_farm)
{
    for (int stored = 0; stored < 2; stored++) {
        lw_circuit *c = rig(24);
        read_json(
            c, "{\"types\": [{\"name\": \"field\", \"season\": [0,0,0,0,0,0,1,1,1,0,0,0],"
               "\"ports\": [{\"kind\": \"pull output\", \"fluid\": \"corn\", \"rate\": 1.05}]}]}");
        uint64_t source = add(c, "field", 1), eater = add(c, "eater", 1);
        if (stored) {
            uint64_t silo = add(c, "silo", 1);
            join(c, source, silo, 0, 0);
            source = silo;
        }
        uint64_t meals = join(c, source, eater, 0, 0);
        step(c, YEAR);
        int fed = 0;
        for (int day = 0; day < YEAR; day++) {
            step(c, 1);
            fed += flow_of(c, meals) == UNIT;
        }
        EXPECT(stored ? fed == YEAR : fed > 85 && fed < 100, "%d days", fed);
        lw_circuit_destroy(c);
    }
}

enum {
    SELLERS = 12,
    BLOCKS = 2 * SELLERS,
    LINKS = 40
};

typedef struct web {
    uint32_t from[LINKS], to[LINKS], ranks[LINKS][2];
    double sizes[BLOCKS];
} web;

static web random_web(uint64_t seed)
{
    web w;
    for (uint32_t i = 0; i < BLOCKS; i++) {
        double size = 1 + 9 * test_chance(seed, i);
        w.sizes[i] = seed % 4 < 2 ? floor(size) : floor(size * 1000) / 1000;
    }
    for (uint32_t i = 0; i < LINKS; i++) {
        uint64_t bits = lw_random(seed, 1, i);
        w.from[i] = (uint32_t)(bits % SELLERS);
        w.to[i] = SELLERS + (uint32_t)((bits >> 16) % SELLERS);
        w.ranks[i][0] = (uint32_t)((bits >> 32) % (1 + seed % 3));
        w.ranks[i][1] = (uint32_t)((bits >> 48) % (1 + seed % 3));
    }
    return w;
}

/* Creates things in the order 0, stride, 2 stride and so on, and removes them again. */
static void run_web(lw_circuit *c, const web *w, bool push, uint32_t stride, int64_t flows[LINKS])
{
    static const char *const types[2][2] = {{"field", "eater"}, {"spring", "drain"}};
    uint64_t blocks[BLOCKS], links[LINKS];
    for (uint32_t n = 0, i = 0; n < BLOCKS; n++, i = (i + stride) % BLOCKS)
        blocks[i] = add(c, types[push][i >= SELLERS], w->sizes[i]);
    for (uint32_t n = 0, i = 0; n < LINKS; n++, i = (i + stride) % LINKS)
        links[i] = join(c, blocks[w->from[i]], blocks[w->to[i]], w->ranks[i][0], w->ranks[i][1]);
    step(c, push ? 1 : 2);
    for (uint32_t i = 0; i < LINKS; i++)
        flows[i] = flow_of(c, links[i]);
    EXPECT_OK(lw_circuit_remove(c, blocks, BLOCKS, &test_error));
}

/* What a block has unused, or on links that it ranks below `link`. */
static int64_t would_switch(const web *w, const int64_t flows[LINKS], uint32_t link, uint32_t end)
{
    const uint32_t *blocks = end ? w->to : w->from;
    int64_t amount = llround(w->sizes[blocks[link]] * UNIT);
    for (uint32_t i = 0; i < LINKS; i++)
        amount -=
            blocks[i] == blocks[link] && w->ranks[i][end] <= w->ranks[link][end] ? flows[i] : 0;
    return amount;
}

/* The links of its buyer's sellers and of its seller's buyers. */
static int64_t count_rivals(const web *w, uint32_t link)
{
    uint32_t near = 0;
    int64_t count = 0;
    for (uint32_t i = 0; i < LINKS; i++) {
        if (w->from[i] == w->from[link] || w->to[i] == w->to[link])
            near |= 1u << w->from[i] | 1u << w->to[i];
    }
    for (uint32_t i = 0; i < LINKS; i++)
        count += (near >> w->from[i] | near >> w->to[i]) & 1;
    return count;
}

TEST(flows_are_stable_and_do_not_depend_on_the_order_of_creation)
{
    lw_circuit *c = rig(24);
    for (uint64_t seed = 0; seed < 300; seed++) {
        web w = random_web(seed);
        int64_t first[LINKS], second[LINKS];
        run_web(c, &w, seed % 2, 1, first);
        run_web(c, &w, seed % 2, 7, second);
        for (uint32_t i = 0; i < LINKS; i++) {
            int64_t rivals = count_rivals(&w, i), gap = first[i] - second[i];
            EXPECT(gap <= rivals && -gap <= rivals, "seed %d: %d apart with %d rivals", (int)seed,
                   (int)gap, (int)rivals);
            int64_t giver = would_switch(&w, first, i, 0), taker = would_switch(&w, first, i, 1);
            EXPECT(giver >= 0 && taker >= 0);
            EXPECT(giver < UNIT / 100 || taker < UNIT / 100,
                   "seed %d: both ends would rather trade more: %d, %d", (int)seed, (int)giver,
                   (int)taker);
        }
    }
    lw_circuit_destroy(c);
}
