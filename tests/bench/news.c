/* News: exchanges in a crowd, and a year of markets, merchants and residents. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define DAY INT64_C(86400000000)
#define CROWD 100000
#define KNOWN 32
#define STORIES 4096 /* That the crowd's memories are drawn from, so that most talk is new. */
#define EXCHANGES 200000
#define GOODS 4
#define SPACING 20000.0 /* Metres between markets: half a day's road. */

static uint64_t draws;

static size_t below(size_t bound)
{
    return (size_t)((lw_random(1, 0, draws++) >> 32) * bound >> 32);
}

static void check(lw_status status)
{
    bench_require(status == LW_OK, lw_status_name(status));
}

static lw_news_subject_desc *describe(size_t count, uint32_t role)
{
    lw_news_subject_desc *descs = bench_alloc(count, sizeof *descs);
    for (size_t i = 0; i < count; i++) {
        lw_news_subject_desc_init(&descs[i], sizeof *descs);
        descs[i].role = role;
        descs[i].name = "Alice Thatcher";
    }
    return descs;
}

/* Frees the descriptors. */
static uint64_t *add(lw_news *news, lw_news_subject_desc *descs, size_t count)
{
    uint64_t *ids = bench_alloc(count, sizeof *ids);
    check(lw_news_add_subjects(news, descs, count, ids, NULL));
    free(descs);
    return ids;
}

static lw_news_info info_of(const lw_news *news)
{
    lw_news_info info;
    check(lw_news_get_info(news, &info, sizeof info));
    return info;
}

/* Each person sees 32 of the stories, which are of four kinds, two of them with effects. */
static void fill_memories(lw_news *news, const uint64_t *people)
{
    static const char *const kinds[] = {"killing", "death", "marriage", "theft"};
    uint64_t *stories = bench_alloc(STORIES, sizeof *stories);
    for (size_t i = 0; i < STORIES; i++) {
        lw_news_event_desc event;
        lw_news_event_desc_init(&event, sizeof event);
        event.kind = kinds[i % 4];
        event.actors[0] = people[below(CROWD)];
        event.actors[1] = i % 4 == 1 ? 0 : people[below(CROWD)];
        event.age = (int64_t)below(20 * 1440) * (DAY / 1440);
        event.witnesses = &people[i];
        event.witness_count = 1;
        check(lw_news_report(news, &event, &stories[i], NULL));
    }
    for (size_t i = 0; i < CROWD; i++) {
        for (lw_news_subject person = {0}; person.item_count < KNOWN;) {
            check(lw_news_witness(news, stories[below(STORIES)], &people[i], 1, NULL));
            check(lw_news_get_subject(news, people[i], &person, sizeof person));
        }
    }
    free(stories);
}

static void measure_crowd(void)
{
    lw_context *context = bench_context(1);
    lw_news *news;
    check(lw_news_create(context, NULL, &news, NULL));
    uint64_t *people = add(news, describe(CROWD, LW_NEWS_PERSON), CROWD);
    fill_memories(news, people);

    uint64_t *first = bench_alloc(2 * EXCHANGES, sizeof *first), *second = first + EXCHANGES;
    double best = INFINITY;
    for (int run = 0; run < 5; run++) {
        for (size_t i = 0; i < EXCHANGES; i++) {
            size_t one = below(CROWD);
            first[i] = people[one];
            second[i] = people[(one + 1 + below(CROWD - 1)) % CROWD];
        }
        double start = bench_cpu_seconds();
        check(lw_news_meet(news, first, second, EXCHANGES, LW_NEWS_SWAP, NULL));
        best = fmin(best, bench_cpu_seconds() - start);
    }
    lw_news_info info = info_of(news);
    bench_require(info.tellings > info.meetings, "the crowd learnt too little");
    bench_report("news.exchange_ns", best * 1e9 / EXCHANGES,
                 "random pairs of 100,000 people who know 32 items; %.1f items learnt in each",
                 (double)info.tellings / (double)info.meetings);
    lw_context_info held;
    check(lw_context_get_info(context, &held, sizeof held));
    bench_report("news.bytes_per_person", (double)held.bytes / CROWD,
                 "all that is held there, with 12 attitudes and a name each");
    free(first);
    free(people);
    lw_news_destroy(news);
    lw_context_destroy(context);
}

typedef struct country {
    size_t markets, columns, residents;
    lw_roads *roads;
    lw_news *news;
    uint64_t *places, *people, *goods;
} country;

/* A lattice of markets, with a third of its north-south roads missing. */
static void lay_roads(country *c)
{
    check(lw_roads_create(NULL, NULL, &c->roads, NULL));
    lw_news_subject_desc *descs = describe(c->markets, LW_NEWS_PLACE);
    for (size_t i = 0; i < c->markets; i++) {
        size_t column = i % c->columns, row = i / c->columns;
        double position[3] = {(double)column * SPACING + (double)below(8000), 0,
                              (double)row * SPACING + (double)below(8000)};
        check(lw_roads_add_nodes(c->roads, position, NULL, 1, &descs[i].node, NULL));
        lw_roads_line_desc line;
        lw_roads_line_desc_init(&line, sizeof line);
        line.from = descs[i].node;
        if (column > 0) {
            line.to = descs[i - 1].node;
            check(lw_roads_add_lines(c->roads, &line, 1, NULL, NULL));
        }
        if (row > 0 && (column == 0 || below(3))) {
            line.to = descs[i - c->columns].node;
            check(lw_roads_add_lines(c->roads, &line, 1, NULL, NULL));
        }
    }
    lw_news_desc rules;
    lw_news_desc_init(&rules, sizeof rules);
    rules.roads = c->roads;
    check(lw_news_create(NULL, &rules, &c->news, NULL));
    c->places = add(c->news, descs, c->markets);
}

static uint64_t market_near(const country *c, size_t market)
{
    size_t rows = c->markets / c->columns;
    double column = (double)(market % c->columns + below(7)) - 3;
    size_t own_row = market / c->columns;
    double row = (double)(own_row + below(7)) - 3;
    return c->places[(size_t)fmin(fmax(row, 0), (double)rows - 1) * c->columns +
                     (size_t)fmin(fmax(column, 0), (double)c->columns - 1)];
}

/* Of each market's three merchants, one is led by prices. */
static void populate(country *c)
{
    lw_news_subject_desc *descs = describe(4 * c->markets, LW_NEWS_MERCHANT);
    uint64_t *stops = bench_alloc(8 * c->markets, sizeof *stops);
    for (size_t i = 0; i < 4 * c->markets; i++) {
        descs[i].role = i % 4 == 0   ? LW_NEWS_INNKEEPER
                        : i % 4 == 1 ? LW_NEWS_TRADER
                                     : descs[i].role;
        descs[i].home = c->places[i / 4];
        stops[2 * i] = market_near(c, i / 4);
        stops[2 * i + 1] = market_near(c, i / 4);
        descs[i].stops = &stops[2 * i];
        descs[i].stop_count = 2;
    }
    free(add(c->news, descs, 4 * c->markets));
    free(stops);
    descs = describe(c->residents, LW_NEWS_PERSON);
    for (size_t i = 0; i < c->residents; i++)
        descs[i].home = c->places[i * c->markets / c->residents];
    c->people = add(c->news, descs, c->residents);
    c->goods = add(c->news, describe(GOODS, LW_NEWS_THING), GOODS);
    for (size_t i = 0; i < GOODS * c->markets; i++) {
        lw_news_price price = {c->places[i / GOODS], c->goods[i % GOODS], 8 + (double)below(5), 0};
        check(lw_news_set_prices(c->news, &price, 1, NULL));
    }
}

/* Each market has a death, a marriage or a killing every ten days. */
static void report_the_day(const country *c)
{
    static const char *const kinds[] = {"death", "marriage", "death", "killing"};
    size_t each = c->residents / c->markets;
    for (size_t i = 0; i < c->markets / 10; i++) {
        size_t market = below(c->markets);
        lw_news_event_desc event;
        lw_news_event_desc_init(&event, sizeof event);
        event.kind = kinds[below(4)];
        event.place = c->places[market];
        event.actors[0] = c->people[market * each + below(each)];
        event.actors[1] = event.kind[0] == 'd' ? 0 : c->people[market * each + below(each)];
        check(lw_news_report(c->news, &event, NULL, NULL));
    }
}

/* The slowest of a day's steps. */
static double worst_step(const country *c)
{
    double worst = 0;
    for (int step = 0; step < LW_NEWS_STEPS_A_DAY; step++) {
        double start = bench_cpu_seconds();
        check(lw_news_advance(c->news, 365 * DAY + (step + 1) * (DAY / LW_NEWS_STEPS_A_DAY), NULL));
        worst = fmax(worst, bench_cpu_seconds() - start);
    }
    return worst;
}

/* `step` gets the slowest step of a further day, with a player among 2,000 of the people. */
static double time_a_year(size_t markets, size_t columns, double *step)
{
    country c = {.markets = markets, .columns = columns, .residents = 200 * markets};
    draws = 0;
    lay_roads(&c);
    populate(&c);
    double start = bench_cpu_seconds();
    for (int day = 0; day < 365; day++) {
        report_the_day(&c);
        check(lw_news_advance(c.news, (day + 1) * DAY, NULL));
    }
    double seconds = bench_cpu_seconds() - start;
    lw_news_info info = info_of(c.news);
    bench_require(info.meetings > 120 * c.residents && info.tellings > info.meetings / 2,
                  "the country talked too little");
    if (step) {
        double *origins = bench_alloc(3 * 2000, sizeof *origins);
        uint64_t *player = add(c.news, describe(1, LW_NEWS_PLAYER), 1);
        check(lw_news_set_positions(c.news, c.people, origins, 2000, NULL));
        check(lw_news_set_positions(c.news, player, origins, 1, NULL));
        *step = fmin(*step, worst_step(&c));
        free(player);
        free(origins);
    }
    lw_news_destroy(c.news);
    lw_roads_destroy(c.roads);
    free(c.places);
    free(c.people);
    free(c.goods);
    return seconds;
}

/* With "crowd" or "year" it measures only that. */
int main(int count, char **words)
{
    int only = count > 1 ? words[1][0] : 0;
    if (!only || only == 'c')
        measure_crowd();
    if (only == 'c')
        return 0;
    double year = INFINITY, large = INFINITY, step = INFINITY;
    for (int run = 0; run < 3; run++)
        year = fmin(year, time_a_year(50, 10, &step));
    bench_report("news.year_ms", year * 1e3,
                 "50 markets of 4 goods, 150 merchants (50 led by prices), 10,000 residents");
    bench_report("news.worst_step_ms", step * 1e3, "there, with a player among 2,000 people");
    if (only == 'y')
        return 0;
    for (int run = 0; run < 2; run++)
        large = fmin(large, time_a_year(500, 25, NULL));
    bench_report("news.growth", large / year, "ten times that world, over that");
    return 0;
}
