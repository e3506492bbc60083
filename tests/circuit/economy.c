/* The built-in economy, and the article's cases. */
#include "rig.h"

static double people_of(const lw_circuit *c, uint64_t city)
{
    return (double)census_of(c, city).people / UNIT;
}

static double occupancy(const lw_circuit *c, uint64_t city)
{
    lw_circuit_census census = census_of(c, city);
    return (double)census.people / (double)census.places;
}

TEST(a_bad_building_empties_into_better_ones)
{
    for (int dear = 0; dear < 2; dear++) {
        lw_circuit *c = rig(24);
        uint64_t city = add_town(c, (town_plan){.people = 10000});
        uint64_t bad = add_at(c, "lower class home", 1, city, 4000, 0);
        lw_circuit_block_desc desc = block_desc("lower class home", 4);
        desc.parent = city;
        desc.position[0] = -4000;
        uint64_t good = add_desc(c, desc);
        set(c, LW_CIRCUIT_UPKEEP, bad, dear);
        set(c, dear ? LW_CIRCUIT_MARKUP : LW_CIRCUIT_CONDITION, bad, dear ? 4 : 0.2);
        connect_all(c, 0);
        step(c, 6 * YEAR);
        EXPECT(block_of(c, bad).activity < 0.3, "%g", block_of(c, bad).activity);
        EXPECT(block_of(c, good).activity > 0.5, "%g", block_of(c, good).activity);
        lw_circuit_destroy(c);
    }
}

TEST(bankruptcy_in_one_city_fills_homes_in_another)
{
    double full[2][2];
    for (int fails = 0; fails < 2; fails++) {
        lw_circuit *c = rig(24);
        uint64_t world = add(c, "world", 1), cities[2];
        for (int i = 0; i < 2; i++)
            cities[i] = add_town(c, (town_plan){.world = world, .x = i * 5e4, .people = 50000});
        connect_all(c, 0);
        set(c, LW_CIRCUIT_OPEN, find(c, cities[0], "factory"), !fails);
        step(c, 4 * YEAR);
        for (int i = 0; i < 2; i++) {
            lw_circuit_census census = census_of(c, cities[i]);
            int64_t change = census.births - census.deaths + census.arrivals - census.departures;
            EXPECT(fabs((double)(census.people - change) / UNIT - 49938) < 20);
            full[fails][i] = occupancy(c, cities[i]);
        }
        lw_circuit_destroy(c);
    }
    EXPECT(full[1][0] < full[0][0] - 0.06, "%g against %g", full[1][0], full[0][0]);
    EXPECT(full[1][1] > full[0][1] + 0.06, "%g against %g", full[1][1], full[0][1]);
}

static double sales(const lw_circuit *c, uint64_t store)
{
    return (double)port_of(c, store, 1).flow;
}

TEST(two_equal_stores_halve_a_market_and_advertising_tips_it)
{
    lw_circuit *c = rig(1);
    uint64_t city = add_town(c, (town_plan){.people = 10000, .width = 500});
    uint64_t old = find(c, city, "shop"), first = add_at(c, "shop", 10, city, 100, 0);
    EXPECT_OK(lw_circuit_remove(c, &old, 1, &test_error));
    connect_all(c, 0);
    step(c, 5);
    double whole = sales(c, first);
    EXPECT(fabs(block_of(c, first).market_share - 1) < 1e-5);
    uint64_t second = add_at(c, "shop", 10, city, 100, 0);
    connect_all(c, 0);
    step(c, 245);
    EXPECT(fabs(block_of(c, first).market_share - 0.5) < 0.01);
    EXPECT(fabs(sales(c, first) / sales(c, second) - 1) < 0.05);
    EXPECT(fabs(sales(c, first) / whole - 0.5) < 0.1, "%g", sales(c, first) / whole);
    set(c, LW_CIRCUIT_ADVERTISING, second, 3);
    step(c, 480);
    EXPECT(fabs(block_of(c, second).market_share - 0.75) < 0.01);
    EXPECT(sales(c, second) > 1.5 * sales(c, first));
    lw_circuit_destroy(c);
}

TEST(a_bargain_draws_customers_from_afar)
{
    lw_circuit *c = rig(1);
    uint64_t city = add_town(c, (town_plan){.people = 10000, .width = 500});
    uint64_t cheap = add_at(c, "shop", 5, city, 4000, 0),
             plain = add_at(c, "shop", 5, city, -4000, 0);
    set(c, LW_CIRCUIT_MARKUP, cheap, 0.75);
    connect_all(c, 0);
    step(c, 10);
    EXPECT(sales(c, cheap) > 4 * sales(c, plain) && sales(c, plain) > 0);
    lw_circuit_destroy(c);
}

/* The appeal of a home with these neighbours, and in `sum` its integrator number `plane`. */
static double appeal_beside(const char *a, const char *b, uint32_t plane, double *sum)
{
    lw_circuit *c = rig(1);
    uint64_t city = add_town(c, (town_plan){.people = 20000});
    uint64_t home = add_at(c, "middle class home", 0.1, city, 20000, 0);
    if (a)
        add_at(c, a, 3, city, 20200, 0);
    if (b)
        add_at(c, b, 3, city, 20200, 0);
    connect_all(c, 0);
    step(c, 500);
    double sums[LW_CIRCUIT_MAX_PORTS], appeal = block_of(c, home).appeal;
    EXPECT_OK(lw_circuit_list_integrals(c, home, sums, LW_CIRCUIT_MAX_PORTS, NULL));
    *sum = sums[plane];
    lw_circuit_destroy(c);
    return appeal;
}

TEST(a_park_offsets_a_factory)
{
    double clean, dirty, both, alone = appeal_beside(NULL, NULL, 0, &clean);
    double spoilt = appeal_beside("factory", NULL, 0, &dirty);
    EXPECT(spoilt < 0.85 * alone);
    EXPECT(appeal_beside("factory", "park", 0, &both) > alone * 0.98);
    EXPECT(dirty > 5 * clean && both < clean + 0.2 * (dirty - clean));
}

TEST(police_schools_and_hospitals_act_nearby_and_the_poor_repel)
{
    double sum, alone = appeal_beside(NULL, NULL, 0, &sum);
    EXPECT(appeal_beside("school", NULL, 4, &sum) > 1.05 * alone && sum > 0);
    EXPECT(appeal_beside("hospital", NULL, 5, &sum) > 1.02 * alone && sum > 0);
    double poor = appeal_beside("lower class home", NULL, 6, &sum);
    EXPECT(poor < 0.7 * alone && sum > 0);
    EXPECT(appeal_beside("lower class home", "police station", 1, &sum) > 1.05 * poor);
}

TEST(a_museum_draws_people_to_its_whole_city)
{
    lw_circuit *c = rig(24);
    uint64_t world = add(c, "world", 1), cities[2];
    for (int i = 0; i < 2; i++) {
        cities[i] = add_town(c, (town_plan){.world = world, .x = i * 5e4, .people = 50000});
        set(c, LW_CIRCUIT_OPEN, find(c, cities[i], "museum"), 0);
    }
    add_at(c, "museum", 50, cities[1], 6e4, 0);
    connect_all(c, 0);
    step(c, 2 * YEAR);
    EXPECT(people_of(c, cities[1]) > 1.015 * people_of(c, cities[0]));
    lw_circuit_destroy(c);
}

TEST(a_poor_harvest_raises_the_price_and_a_merchant_eases_it_at_a_profit)
{
    lw_circuit *c = rig(24);
    uint64_t dry = add_town(c, (town_plan){.people = 5000});
    uint64_t wet = add_town(c, (town_plan){.people = 5000, .x = 5e4}), purse = add(c, "account", 1);
    connect_all(c, 0);
    set(c, LW_CIRCUIT_WEATHER, find(c, dry, "farm"), 0.5);
    step(c, 330);
    double dear = price_of(c, dry, "grain");
    EXPECT(dear > 1.5 * price_of(c, wet, "grain"), "%g", dear / price_of(c, wet, "grain"));
    EXPECT(price_of(c, dry, "food") > 1.3 * price_of(c, wet, "food"));

    EXPECT_OK(lw_circuit_pay(c, 0, purse, 10000 * UNIT, &test_error));
    lw_circuit_order_desc order = order_for(wet, "grain", 100000000 * UNIT, 0);
    order.account = purse;
    lw_circuit_deal quoted, bought, sold;
    EXPECT_OK(lw_circuit_quote(c, &order, &quoted, &test_error));
    EXPECT_OK(lw_circuit_trade(c, &order, &bought, &test_error));
    EXPECT(quoted.amount == bought.amount && quoted.money == bought.money);
    EXPECT(block_of(c, purse).money < 10 && bought.amount > 0);
    step(c, 3);
    order = order_for(dry, "grain", bought.amount, 1);
    order.account = purse;
    dear = price_of(c, dry, "grain");
    EXPECT_OK(lw_circuit_trade(c, &order, &sold, &test_error));
    EXPECT(sold.amount == bought.amount && sold.money > 1.2 * (double)bought.money);
    step(c, 3);
    EXPECT(price_of(c, dry, "grain") < 0.92 * dear);
    expect_balance(c);
    lw_circuit_destroy(c);
}

TEST(buying_and_selling_back_never_makes_money_and_a_limit_holds)
{
    lw_circuit *c = rig(24);
    uint64_t city = add_town(c, (town_plan){.people = 5000, .copies = 3});
    connect_all(c, 0);
    step(c, 100);
    for (int64_t amount = 1; amount < 1000000 * UNIT; amount *= 30) {
        lw_circuit_order_desc order = order_for(city, "grain", amount, 0);
        lw_circuit_deal bought, sold;
        EXPECT_OK(lw_circuit_trade(c, &order, &bought, &test_error));
        order = order_for(city, "grain", bought.amount, 1);
        EXPECT_OK(lw_circuit_trade(c, &order, &sold, &test_error));
        EXPECT(sold.amount == bought.amount && sold.money < bought.money);
    }
    lw_circuit_order_desc order = order_for(find(c, city, "mine"), "ore", 1000000 * UNIT, 0);
    order.limit = 2 * price_of(c, order.place, "ore");
    EXPECT_OK(lw_circuit_trade(c, &order, NULL, &test_error));
    EXPECT(fabs(price_of(c, order.place, "ore") / order.limit - 1) < 1e-6);
    lw_circuit_destroy(c);
}

TEST(trade_between_cities_softens_a_famine)
{
    double fed[2];
    for (uint32_t neighbours = 0; neighbours < 2; neighbours++) {
        lw_circuit *c = rig(24);
        uint64_t dry = add_town(c, (town_plan){.people = 2000});
        add_town(c, (town_plan){.people = 50000, .x = 3e4});
        connect_all(c, neighbours);
        set(c, LW_CIRCUIT_WEATHER, find(c, dry, "farm"), 0.1);
        step(c, 2 * YEAR + 120);
        fed[neighbours] = census_of(c, dry).fed;
        EXPECT((people_of(c, dry) > 1900) == neighbours, "%g", people_of(c, dry));
        lw_circuit_destroy(c);
    }
    EXPECT(fed[0] < 0.7 && fed[1] > 0.9, "%g, %g", fed[0], fed[1]);
}

TEST(people_are_taken_out_and_put_back_exactly)
{
    lw_circuit *c = rig(1);
    uint64_t city = add_town(c, (town_plan){.people = 200, .homes = 3});
    connect_all(c, 0);
    step(c, 10);
    int64_t before = census_of(c, city).people;
    EXPECT_OK(lw_circuit_add_fluid(c, city, "lower class", -100 * UNIT, 1, &test_error));
    EXPECT(census_of(c, city).people == before - 100 * UNIT);
    EXPECT_ERROR(lw_circuit_add_fluid(c, city, "lower class", -100 * UNIT, 1, &test_error),
                 LW_ERROR_CAPACITY, "too little");
    EXPECT_OK(lw_circuit_add_fluid(c, city, "lower class", 100 * UNIT, 1, &test_error));
    uint64_t home = find(c, city, "lower class home");
    EXPECT_OK(lw_circuit_remove(c, &home, 1, &test_error));
    EXPECT(census_of(c, city).people == before && census_of(c, city).homeless > 40 * UNIT);
    expect_balance(c);
    lw_circuit_destroy(c);
}

TEST(a_facility_is_built_wears_is_repaired_and_goes_bankrupt)
{
    lw_circuit *c = rig(24);
    read_json(c,
              "{\"types\": [{\"name\": \"hut\", \"build_days\": 10, \"wear\": 0.5, \"cost\": 100,"
              " \"overhead\": 1, \"grace_days\": 5, \"ports\": [{\"kind\": \"pull output\","
              " \"fluid\": \"corn\", \"rate\": 1, \"days\": 9999}]}]}");
    lw_circuit_block_desc desc = block_desc("hut", 1);
    desc.built = 0;
    desc.money = 1000 * UNIT;
    uint64_t hut = add_desc(c, desc);
    set(c, LW_CIRCUIT_UPKEEP, hut, 0);
    step(c, 9);
    EXPECT(block_of(c, hut).state == LW_CIRCUIT_BUILDING && port_of(c, hut, 0).stock == 0);
    step(c, 1 + YEAR);
    lw_circuit_block worn = block_of(c, hut);
    EXPECT(fabs(worn.condition - exp(-0.5)) < 0.005 && worn.limit == LW_CIRCUIT_LIMIT_CONDITION);
    EXPECT(fabs((double)port_of(c, hut, 0).stock / UNIT - 2 * YEAR * (1 - exp(-0.5))) < 1);
    set(c, LW_CIRCUIT_UPKEEP, hut, 1);
    step(c, YEAR);
    EXPECT(block_of(c, hut).condition > 0.85 && block_of(c, hut).money < worn.money - 350 * UNIT);
    EXPECT_OK(lw_circuit_pay(c, hut, 0, block_of(c, hut).money, &test_error));
    step(c, 5);
    EXPECT(block_of(c, hut).state == LW_CIRCUIT_WORKING);
    step(c, 1);
    EXPECT(block_of(c, hut).state == LW_CIRCUIT_BANKRUPT);
    expect_balance(c);
    lw_circuit_destroy(c);
}

TEST(an_owner_gets_the_profits_and_a_city_reopens_what_fails)
{
    lw_circuit *c = rig(24);
    uint64_t city = add_town(c, (town_plan){.people = 5000}), player = add(c, "account", 1);
    connect_all(c, 0);
    uint64_t shop = find(c, city, "shop"), unlinked = add_at(c, "mine", 1, city, 0, 0);
    EXPECT_OK(lw_circuit_set_owner(c, shop, player, &test_error));
    EXPECT_OK(lw_circuit_set_owner(c, unlinked, player, &test_error));
    EXPECT_OK(lw_circuit_pay(c, unlinked, 0, block_of(c, unlinked).money, &test_error));
    step(c, 100);
    EXPECT(block_of(c, unlinked).state == LW_CIRCUIT_BANKRUPT);
    step(c, 30);
    EXPECT(block_of(c, unlinked).state == LW_CIRCUIT_WORKING && block_of(c, unlinked).money > 0);
    EXPECT(block_of(c, player).money > 1000 * UNIT);
    lw_circuit_destroy(c);
}

/* From a hamlet to a metropolis, each with every kind of facility at the wrong size. */
static void leave_alone(int hours, uint32_t years, uint64_t seed, uint32_t neighbours)
{
    lw_circuit *c = rig(hours);
    const double people[] = {200, 20000, 3e6};
    uint64_t world = add(c, "world", 1), cities[3];
    for (uint32_t i = 0; i < 3; i++)
        cities[i] =
            add_town(c, (town_plan){3 * seed + i, world, i * 4e4, 0, 500 + sqrt(people[i]) * 4,
                                    people[i], 1 + (i > 0), 1, 1.5});
    connect_all(c, neighbours);
    for (uint32_t year = 0; year < years; year++) {
        step(c, YEAR * 24 / (uint32_t)hours);
        for (int i = 0; i < 3; i++) {
            lw_circuit_census census = census_of(c, cities[i]);
            double size = people_of(c, cities[i]) / people[i];
            double bread = price_of(c, cities[i], "food") / census.wage;
            EXPECT(size > 0.7 && size < 1.2 && census.employment > 0.5 && census.fed > 0.8 &&
                       census.wage > 0.2 && census.wage < 5 && bread > 0.02 && bread < 1,
                   "seed %d, year %u, city %d: size %g, work %g, fed %g, wage %g, bread %g",
                   (int)seed, year, i, size, census.employment, census.fed, census.wage, bread);
        }
    }
    expect_balance(c);
    lw_circuit_destroy(c);
}

TEST(three_cities_last_twenty_years_of_daily_beats)
{
    leave_alone(24, 20, 0, 2);
}

LONG_TEST(three_cities_neither_die_nor_explode_in_a_century)
{
    leave_alone(1, 100, 0, 2);
}

LONG_TEST(other_cities_last_a_century_with_trade_or_without)
{
    for (uint64_t seed = 1; seed <= 12; seed++)
        leave_alone(24, 100, seed, seed % 2 * 2);
}
