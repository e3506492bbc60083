/* Fifty markets on a highway and its byways, with two or three merchants to each. */
#include "news_world.h"

#include <stdio.h>
#include <stdlib.h>

#define DAY INT64_C(86400000000)
#define HIGHWAY 2 /* The row that it runs along. */

lw_error last_error;

void fail(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(1);
}

void check(lw_status status)
{
    if (status != LW_OK)
        fail(last_error.message);
}

lw_news_subject subject_of(const country *c, uint64_t id)
{
    lw_news_subject subject = {.name = ""};
    lw_news_get_subject(c->news, id, &subject, sizeof subject);
    return subject;
}

static int below(country *c, int bound)
{
    return (int)(lw_random(2008, 0, c->draws++) % (uint64_t)bound);
}

static lw_news_subject_desc describe(uint32_t role, const char *name, uint64_t home)
{
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = role;
    desc.name = name;
    desc.home = home;
    return desc;
}

static uint64_t add(country *c, const lw_news_subject_desc *desc)
{
    uint64_t id;
    check(lw_news_add_subjects(c->news, desc, 1, &id, &last_error));
    return id;
}

static uint64_t add_named(country *c, lw_news_subject_desc desc)
{
    static const char *const given[] = {"Adam",  "Agnes", "Hugh",   "Edith", "Ralph", "Maud",
                                        "Piers", "Joan",  "Walter", "Sibyl", "Giles", "Avice"};
    static const char *const family[] = {"Cooper", "Webb",     "Thatcher", "Dyer",
                                         "Marsh",  "Fletcher", "Ward",     "Baker",
                                         "Lovell", "Frost",    "Pike",     "Underhill"};
    char name[32];
    int first = below(c, 12);
    snprintf(name, sizeof name, "%s %s", given[first], family[below(c, 12)]);
    desc.name = name;
    desc.gender = first % 2 ? LW_NEWS_FEMININE : LW_NEWS_MASCULINE;
    return add(c, &desc);
}

static void join(country *c, uint64_t from, uint64_t to, bool highway)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = from;
    line.to = to;
    line.kind = highway;
    line.speed = highway ? 2.2 : 0.9;
    check(lw_roads_add_lines(c->roads, &line, 1, NULL, &last_error));
}

static void found_markets(country *c)
{
    static const char *const trees[COLUMNS] = {"Ash",   "Birch", "Elm",  "Fern",  "Hazel",
                                               "Holly", "Oak",   "Reed", "Thorn", "Yew"};
    static const char *const endings[ROWS] = {"by", "dale", "ford", "ton", "wick"};
    uint64_t nodes[MARKETS];
    for (int i = 0; i < MARKETS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        double position[3] = {(column + 0.3) * SPACING + below(c, 12000), 0, 0};
        position[2] = (row + 0.3) * SPACING + below(c, 12000);
        check(lw_roads_add_nodes(c->roads, position, NULL, 1, &nodes[i], &last_error));
        if (column > 0 && (row == HIGHWAY || below(c, 3) == 0))
            join(c, nodes[i], nodes[i - 1], row == HIGHWAY);
        if (row > 0)
            join(c, nodes[i], nodes[i - COLUMNS], false);
        char name[32];
        snprintf(name, sizeof name, "%s%s", trees[column], endings[row]);
        lw_news_subject_desc market = describe(LW_NEWS_PLACE, name, 0);
        market.node = nodes[i];
        c->markets[i] = add(c, &market);
        c->keepers[i] = add_named(c, describe(LW_NEWS_INNKEEPER, NULL, c->markets[i]));
    }
}

static void stock_markets(country *c)
{
    static const char *const goods[GOODS] = {"grain", "salt", "apples"};
    for (int good = 0; good < GOODS; good++) {
        lw_news_subject_desc desc = describe(LW_NEWS_THING, goods[good], 0);
        desc.flags = good == 2 ? LW_NEWS_PLURAL : 0;
        c->goods[good] = add(c, &desc);
        for (int i = 0; i < MARKETS; i++) {
            lw_news_price price = {c->markets[i], c->goods[good], 8 + below(c, 6), 0};
            check(lw_news_set_prices(c->news, &price, 1, &last_error));
        }
    }
}

/* Each market has one merchant who goes to the highway and along it, and others who follow prices
 * or go to the next town toward the highway. */
static void hire_merchants(country *c)
{
    for (int i = 0; i < MERCHANTS; i++) {
        int home = i < 2 * MARKETS ? i % MARKETS : 2 * (i % MARKETS), row = home / COLUMNS;
        int stop = row < HIGHWAY ? home + COLUMNS : home - COLUMNS;
        if (i < MARKETS || row == HIGHWAY)
            stop = HIGHWAY * COLUMNS + below(c, COLUMNS);
        lw_news_subject_desc desc =
            describe(i < 2 * MARKETS ? LW_NEWS_MERCHANT : LW_NEWS_TRADER, NULL, c->markets[home]);
        desc.stops = &c->markets[stop];
        desc.stop_count = 1;
        c->merchants[i] = add_named(c, desc);
    }
}

void country_found(country *c)
{
    check(lw_roads_create(NULL, NULL, &c->roads, &last_error));
    lw_news_desc rules;
    lw_news_desc_init(&rules, sizeof rules);
    rules.roads = c->roads;
    check(lw_news_create(NULL, &rules, &c->news, &last_error));
    found_markets(c);
    stock_markets(c);
    hire_merchants(c);
    for (int i = 0; i < RESIDENTS; i++)
        c->residents[i] =
            add_named(c, describe(LW_NEWS_PERSON, NULL, c->markets[i / RESIDENTS_EACH]));
    lw_news_subject_desc desc = describe(LW_NEWS_PERSON, "Fred", 0);
    desc.gender = LW_NEWS_MASCULINE;
    desc.significance = 2;
    c->killer = add(c, &desc);
    desc.name = "Joe";
    c->victim = add(c, &desc);
    desc = describe(LW_NEWS_PLAYER, "the traveller", 0);
    c->player = add(c, &desc);

    /* Joe is well liked, though not by all. */
    for (int i = 0; i < MARKETS; i++) {
        float liking = i % 5 == 0 ? -0.8f : i % 2 ? 0 : 0.7f;
        check(lw_news_set_attitudes(c->news, &c->keepers[i], &c->victim, &liking, 1, &last_error));
    }
}

/* With something to talk about besides the killing. */
void country_live_a_day(country *c)
{
    static const char *const kinds[] = {"marriage", "theft", "rescue",
                                        "marriage", "theft", "ruler"};
    int market = below(c, MARKETS), first = below(c, RESIDENTS_EACH - 1);
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = kinds[below(c, 6)];
    event.place = c->markets[market];
    event.actors[0] = c->residents[market * RESIDENTS_EACH + first];
    event.actors[1] =
        event.kind == kinds[5] ? 0 : c->residents[market * RESIDENTS_EACH + first + 1];
    check(lw_news_report(c->news, &event, NULL, &last_error));
    lw_news_info info;
    check(lw_news_get_info(c->news, &info, sizeof info));
    check(lw_news_advance(c->news, info.time + DAY, &last_error));
}
