/* Markets that change, and places on a round world. */
#include "shire.h"

static double cheapest(uint64_t person, uint64_t good)
{
    lw_news_price price;
    EXPECT_OK(lw_news_cheapest(s.news, &person, 1, good, &price));
    return price.price;
}

static void reload(void)
{
    lw_archive *archive;
    uint64_t hash = lw_news_hash(s.news);
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_news_save(s.news, archive, "news", &test_error));
    lw_news_destroy(s.news);
    EXPECT_OK(lw_news_load(NULL, s.roads, archive, "news", &s.news, &test_error));
    lw_archive_destroy(archive);
    EXPECT(lw_news_hash(s.news) == hash);
}

TEST(that_a_good_is_no_longer_sold_is_news)
{
    lw_news_desc rules = usual_rules();
    rules.logs = LW_NEWS_LOG_JOURNEYS;
    open_shire(NULL, rules, 2);
    uint64_t salt = add(subject_of(LW_NEWS_THING, "salt", 0));
    set_price(0, salt, 30);
    set_price(1, salt, 5);
    uint64_t trader = add_merchant(LW_NEWS_TRADER, 0, 0);
    meet(s.keepers[1], trader, LW_NEWS_BRIEF);
    set_price(1, salt, 0);
    EXPECT(cheapest(trader, salt) == 5 && cheapest(s.keepers[1], salt) == 0);
    reload();

    pass_days(20);
    size_t count;
    EXPECT_OK(lw_news_poll_journeys(s.news, NULL, 0, 0, &count));
    EXPECT(count == 4, "%zu stages, for one wasted journey and the way home", count);
    EXPECT(cheapest(s.keepers[0], salt) == 30);
    EXPECT_OK(lw_news_list_prices(s.news, s.places[1], NULL, 0, &count));
    EXPECT(count == 0);

    lw_news_phrases *english;
    lw_news_account word;
    char text[200];
    EXPECT_OK(lw_news_phrases_create(NULL, NULL, 0, &english, &test_error));
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.place = s.places[1];
    EXPECT_OK(lw_news_recall(s.news, s.keepers[1], &query, &word, sizeof word, 1, NULL, NULL));
    EXPECT_OK(lw_news_say(s.news, english, &word, sizeof word, 0, 0, text, 200, NULL, NULL));
    EXPECT(strstr(text, "there was no salt to be had here"), "%s", text);
    lw_news_phrases_destroy(english);

    set_price(1, salt, 7);
    EXPECT(true_price(1) == 7 && cheapest(s.keepers[1], salt) == 7);
    close_shire();
}

TEST(a_merchant_at_a_place_that_is_nowhere_is_nowhere)
{
    open_shire(NULL, usual_rules(), 2);
    uint64_t merchant = add_merchant(LW_NEWS_MERCHANT, 0, 1);
    EXPECT_OK(lw_news_set_positions(s.news, &s.places[1], NULL, 1, &test_error));
    pass_days(2);
    EXPECT(record_of(merchant).at == s.places[1] && !(record_of(merchant).flags & LW_NEWS_LOCATED));
    close_shire();
}

#define RADIUS 60000.0
#define RING 8

/* On the great circle through both poles. */
static void set_on_ring(uint64_t subject, double angle, double position[3])
{
    position[0] = RADIUS * sin(angle);
    position[1] = RADIUS * cos(angle);
    position[2] = 0;
    if (subject)
        EXPECT_OK(lw_news_set_positions(s.news, &subject, position, 1, &test_error));
}

static void open_planet(void)
{
    lw_roads_desc globe;
    lw_roads_desc_init(&globe, sizeof globe);
    globe.round = 1;
    lw_news_desc rules = eager_rules();
    s = (shire){.towns = RING};
    EXPECT_OK(lw_roads_create(NULL, &globe, &s.roads, &test_error));
    rules.roads = s.roads;
    EXPECT_OK(lw_news_create(NULL, &rules, &s.news, &test_error));
    for (uint32_t i = 0; i < RING; i++) {
        double position[3];
        set_on_ring(0, 2 * acos(-1) * i / RING, position);
        EXPECT_OK(lw_roads_add_nodes(s.roads, position, NULL, 1, &s.nodes[i], &test_error));
        lw_news_subject_desc place = subject_of(LW_NEWS_PLACE, NULL, 0);
        place.node = s.nodes[i];
        s.places[i] = add(place);
        s.keepers[i] = add(subject_of(LW_NEWS_INNKEEPER, NULL, s.places[i]));
    }
    for (uint32_t i = 0; i < RING; i++)
        join_towns(i, (i + 1) % RING, 2 * DAYS_ROAD);
}

TEST(on_a_planet_merchants_keep_to_the_ground_and_news_goes_the_short_way_round)
{
    open_planet();
    uint64_t merchant = add_merchant(LW_NEWS_MERCHANT, 1, 6);
    lw_news_event_desc plot = event_of("plot", 0, 0, s.places[1]);
    plot.flags = LW_NEWS_PINNED;
    uint64_t item = report(plot, merchant);
    for (int day = 0; day < 7; day++) {
        EXPECT(!knows(s.keepers[6], item));
        pass_days(1);
        lw_news_subject now = record_of(merchant);
        double expected[3];
        set_on_ring(0, acos(-1) * (2 - day) / RING, expected);
        for (int axis = 0; axis < 3; axis++)
            EXPECT(fabs(now.position[axis] - expected[axis]) < 1, "day %d", day);
    }
    for (uint32_t town = 0; town < RING; town++)
        EXPECT(knows(s.keepers[town], item) == (town <= 1 || town >= 6));
    close_shire();
}

/* The poles differ only in y, which on a flat map is height. */
TEST(on_a_planet_witnesses_and_bubbles_reach_across_a_pole_but_not_to_the_other)
{
    open_planet();
    uint64_t player = add(subject_of(LW_NEWS_PLAYER, NULL, 0));
    uint64_t near = add_person(NULL), beyond = add_person(NULL), far = add_person(NULL);
    double position[3];
    set_on_ring(player, 5 / RADIUS, position);
    set_on_ring(near, -10 / RADIUS, position);
    set_on_ring(beyond, -90 / RADIUS, position);
    set_on_ring(far, 110 / RADIUS, position);
    lw_news_event_desc deed = event_of("killing", player, 0, 0);
    deed.radius = 20;
    uint64_t item = report(deed, 0);
    EXPECT(knows(near, item) && knows(s.keepers[0], item) && !knows(beyond, item));
    pass_days(1);
    EXPECT(knows(beyond, item) && !knows(far, item) && !knows(s.keepers[RING / 2], item));
    close_shire();
}
