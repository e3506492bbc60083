/* News on the roads: the article's claims, and trade on hearsay. */
#include "shire.h"

#include <stdlib.h>

static void add_shuttles(void)
{
    for (uint32_t i = 1; i < s.towns; i++) {
        add_merchant(LW_NEWS_MERCHANT, i - 1, i);
        add_merchant(LW_NEWS_MERCHANT, i, i - 1);
    }
}

TEST(people_answer_about_events_that_nobody_scripted)
{
    open_shire(NULL, usual_rules(), 4);
    add_shuttles();
    uint64_t *far = add_people(50, subject_of(LW_NEWS_PERSON, NULL, s.places[3]));
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.subject = add_person("Joe");
    report(event_of("killing", add_person("Fred"), query.subject, s.places[0]), 0);
    pass_days(40);
    lw_news_phrases *english;
    EXPECT_OK(lw_news_phrases_create(NULL, NULL, 0, &english, &test_error));
    size_t answers = 0, count;
    for (int i = 0; i < 50; i++) {
        lw_news_account a;
        char text[256];
        EXPECT_OK(lw_news_ask(s.news, far[i], 0, &query, &a, sizeof a, 1, &count, &test_error));
        if (count == 0)
            continue;
        EXPECT_OK(lw_news_say(s.news, english, &a, sizeof a, 0, 0, text, sizeof text, NULL, NULL));
        EXPECT(strstr(text, "Fred") && strstr(text, "Joe") && strstr(text, "5 weeks ago"), "%s",
               text);
        answers++;
    }
    EXPECT(answers > 40, "%zu", answers);
    lw_news_phrases_destroy(english);
    close_shire();
}

/* In how many of the towns that a killer rides through the innkeeper already thinks ill of them. */
static int towns_forewarned(int64_t time_between, uint64_t seed)
{
    lw_news_desc rules = usual_rules();
    rules.seed = seed;
    open_shire(NULL, rules, 9);
    add_shuttles();
    uint64_t rider = add(subject_of(LW_NEWS_PLAYER, "Rider", 0));
    report(event_of("killing", rider, add_person("Joe"), s.places[0]), 0);
    int forewarned = 0;
    for (uint32_t town = 1; town < s.towns; town++) {
        EXPECT_OK(test_pass_news(s.news, time_between, &test_error));
        forewarned += attitude(s.keepers[town], rider) < 0;
    }
    close_shire();
    return forewarned;
}

TEST(a_fast_rider_outruns_their_notoriety_and_a_slow_one_does_not)
{
    int slow = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        EXPECT(towns_forewarned(DAY / 2, seed) == 0);
        slow += towns_forewarned(6 * DAY, seed);
    }
    EXPECT(slow >= 28, "%d of 32", slow);
}

/* Towns 1 and 3 are each a day from town 2, where things happen. Six merchants ply the one road,
 * and a slow pedlar the other. */
TEST(trade_routes_know_more_and_sooner_than_backwaters)
{
    open_shire(NULL, usual_rules(), 4);
    for (int i = 0; i < 6; i++)
        add_merchant(LW_NEWS_MERCHANT, 0, 2);
    lw_news_subject_desc pedlar = subject_of(LW_NEWS_MERCHANT, NULL, s.places[3]);
    pedlar.stops = &s.places[2];
    pedlar.stop_count = 1;
    pedlar.day_share = 0.1;
    add(pedlar);
    uint64_t items[60];
    bool heard[2][60] = {{0}};
    double known[2] = {0}, delay[2] = {0};
    for (int day = 0; day < 60; day++) {
        items[day] = report(event_of("death", 0, 0, s.places[2]), 0);
        pass_days(1);
        for (int i = 0; i < 2 * (day + 1); i++) {
            int side = i % 2, item = i / 2;
            if (heard[side][item] || !knows(s.keepers[1 + 2 * side], items[item]))
                continue;
            heard[side][item] = true;
            known[side]++;
            delay[side] += day + 1 - item;
        }
    }
    EXPECT(known[1] > 0 && known[0] > 2 * known[1], "%g %g", known[0], known[1]);
    EXPECT(delay[0] / known[0] < delay[1] / known[1] / 1.5, "%g %g", delay[0], delay[1]);
    close_shire();
}

TEST(nobody_knows_a_thing_without_a_chain_of_meetings)
{
    lw_news_desc rules = usual_rules();
    rules.logs = LW_NEWS_LOG_MEETINGS;
    rules.blur = 0.1;
    open_shire(NULL, rules, 8);
    add_shuttles();
    for (uint32_t town = 0; town < 8; town++)
        add_people(10, subject_of(LW_NEWS_PERSON, NULL, s.places[town]));
    /* For each person and item, a bit for each number of hands that the log makes possible. */
    uint64_t(*possible)[30] = test_alloc(256, sizeof *possible), items[30];
    for (uint32_t day = 0; day < 30; day++) {
        items[day] = report(event_of("theft", s.keepers[0], 0, s.places[day % 8]), 0);
        possible[(uint32_t)s.keepers[day % 8]][day] = 1;
        uint64_t newcomer = add(subject_of(LW_NEWS_PERSON, NULL, s.places[day % 5]));
        EXPECT_OK(lw_news_catch_up(s.news, &newcomer, 1, &test_error));
        pass_days(1);
        lw_news_meeting m;
        for (size_t got; lw_news_poll_meetings(s.news, &m, 1, &got) == LW_OK && got;) {
            for (uint32_t i = 0; i <= day; i++) {
                uint64_t *a = &possible[(uint32_t)m.first][i],
                         *b = &possible[(uint32_t)m.second][i];
                uint64_t before = *b;
                *b |= *a << 1;
                *a |= m.manner == LW_NEWS_SWAP ? before << 1 : 0;
            }
        }
    }
    lw_news_subject *all = test_alloc(256, sizeof *all);
    size_t count, held = 0, unreached = 0;
    EXPECT_OK(lw_news_list_subjects(s.news, all, sizeof *all, 256, &count));
    for (size_t i = 0; i < count * 30; i++) {
        if (all[i / 30].role == LW_NEWS_PLACE)
            continue;
        lw_news_account a = account_of(all[i / 30].id, items[i % 30]);
        uint64_t hands = possible[(uint32_t)all[i / 30].id][i % 30];
        EXPECT(!a.item || hands >> a.hands & 1);
        held += a.hands > 0;
        unreached += hands == 0;
    }
    EXPECT(held > 500 && unreached > 300, "%zu %zu", held, unreached);
    close_shire();
}

static bool next_journey(lw_news_journey *journey)
{
    size_t count;
    EXPECT_OK(lw_news_poll_journeys(s.news, journey, sizeof *journey, 1, &count));
    return count;
}

TEST(traders_narrow_the_gap_to_the_cost_of_carriage_once_they_have_heard)
{
    for (int carriage = 1; carriage <= 3; carriage += 2) {
        lw_news_desc rules = usual_rules();
        rules.price_impact = 0.005;
        rules.price_recovery = 0;
        open_shire(NULL, rules, 3);
        uint64_t grain = add(subject_of(LW_NEWS_THING, "grain", 0));
        set_price(0, grain, 10);
        set_price(2, grain, 20);
        lw_news_subject_desc trader = subject_of(LW_NEWS_TRADER, NULL, s.places[0]);
        trader.carriage = carriage;
        uint64_t *traders = add_people(3, trader);
        pass_days(20);
        EXPECT(true_price(0) == 10 && true_price(2) == 20);

        uint64_t courier = add_merchant(LW_NEWS_MERCHANT, 2, 0);
        while (true_price(0) == 10 && info_of().time < 40 * DAY)
            EXPECT_OK(test_pass_news(s.news, DAY / 24, &test_error));
        lw_news_query_desc query;
        lw_news_query_desc_init(&query, sizeof query);
        query.place = s.places[2];
        lw_news_account word;
        EXPECT_OK(lw_news_recall(s.news, s.keepers[0], &query, &word, sizeof word, 1, NULL, NULL));
        EXPECT(word.teller == courier && info_of().time >= 22 * DAY && true_price(2) == 20);

        pass_days(150);
        double gap = true_price(2) - true_price(0);
        EXPECT(gap <= 2 * carriage && gap > 2 * carriage - 0.6, "%g", gap);
        EXPECT(record_of(traders[0]).at == s.places[0] && !record_of(traders[0]).destination);
        close_shire();
    }
}

TEST(a_host_with_its_own_economy_is_told_what_traders_carry_and_why)
{
    lw_news_desc rules = usual_rules();
    rules.logs = LW_NEWS_LOG_JOURNEYS;
    rules.price_impact = 0;
    open_shire(NULL, rules, 2);
    uint64_t salt = add(subject_of(LW_NEWS_THING, "salt", 0));
    uint64_t wine = add(subject_of(LW_NEWS_THING, "wine", 0));
    lw_news_price prices[] = {{s.places[0], salt, 4, 0},
                              {s.places[1], salt, 6, 0},
                              {s.places[0], wine, 30, 0},
                              {s.places[1], wine, 10, 0}};
    EXPECT_OK(lw_news_set_prices(s.news, prices, 4, &test_error));
    uint64_t trader = add_merchant(LW_NEWS_TRADER, 0, 0);
    meet(s.keepers[1], trader, LW_NEWS_BRIEF);
    pass_days(3);
    lw_news_journey j;
    EXPECT(next_journey(&j) && j.stage == LW_NEWS_DEPARTED && j.reason == LW_NEWS_TO_BUY);
    EXPECT(next_journey(&j) && j.stage == LW_NEWS_ARRIVED && j.to_key == 101 && j.good == wine);
    EXPECT(next_journey(&j) && j.reason == LW_NEWS_TO_SELL && j.merchant == trader);
    EXPECT(j.good == wine && j.price == 10 && j.heard_price == 30 && j.profit == 19);
    int64_t left = j.time;
    EXPECT(next_journey(&j) && j.stage == LW_NEWS_ARRIVED && j.time == left + DAY);
    EXPECT_OK(lw_news_list_prices(s.news, s.places[0], prices, 2, NULL));
    EXPECT(prices[0].price == 4 && prices[1].price == 30);
    close_shire();
}

TEST(a_cut_road_stops_merchants_and_news_until_it_is_mended)
{
    lw_news_desc rules = eager_rules();
    rules.logs = LW_NEWS_LOG_JOURNEYS;
    open_shire(NULL, rules, 4);
    uint64_t merchant = add_merchant(LW_NEWS_MERCHANT, 0, 3);
    lw_news_event_desc plot = event_of("plot", 0, 0, s.places[0]);
    plot.flags = LW_NEWS_PINNED;
    uint64_t item = report(plot, 0);
    pass_days(2);
    EXPECT(knows(s.keepers[1], item) && !knows(s.keepers[2], item));
    EXPECT(record_of(merchant).position[0] == 40000);
    EXPECT_OK(lw_roads_remove(s.roads, &s.lines[3], 1, &test_error));
    pass_days(5);
    s.lines[3] = join_towns(2, 3, DAYS_ROAD);
    pass_days(1);
    EXPECT(knows(s.keepers[2], item));
    EXPECT_OK(lw_roads_remove(s.roads, &s.lines[3], 1, &test_error));
    pass_days(30);
    EXPECT(!knows(s.keepers[3], item) && record_of(merchant).position[0] == 0);
    join_towns(2, 3, DAYS_ROAD);
    pass_days(4);
    EXPECT(knows(s.keepers[3], item));

    const uint32_t stages[] = {LW_NEWS_DEPARTED, LW_NEWS_HALTED,  LW_NEWS_RESUMED,
                               LW_NEWS_HALTED,   LW_NEWS_RESUMED, LW_NEWS_ARRIVED,
                               LW_NEWS_DEPARTED, LW_NEWS_ARRIVED};
    for (int i = 0; i < 8; i++) {
        lw_news_journey j;
        EXPECT(next_journey(&j) && j.stage == stages[i], "%d", i);
        EXPECT((j.reason == LW_NEWS_TURNING_BACK) == (i == 4 || i == 5));
    }
    close_shire();
}

TEST(residents_visit_every_few_days_at_all_hours)
{
    lw_news_desc rules = usual_rules();
    rules.time = -2 * DAY;
    open_shire(NULL, rules, 1);
    add_people(3000, subject_of(LW_NEWS_PERSON, NULL, s.places[0]));
    for (int hour = 0; hour < 72; hour++) {
        uint64_t before = info_of().meetings;
        EXPECT_OK(test_pass_news(s.news, DAY / 24, &test_error));
        EXPECT(info_of().meetings - before < 80);
    }
    EXPECT(info_of().meetings == 3000);
    close_shire();
}
