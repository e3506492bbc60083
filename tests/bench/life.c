/* A million people in fifty markets and their villages, with the weather, the news and trade. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

#define COLUMNS 10
#define MARKETS 50
#define VILLAGES 11 /* Round each market, as in the default world. */
#define MARKET_PEOPLE 11200
#define VILLAGE_PEOPLE 800
#define SPACING 30000.0

#define HOUR INT64_C(3600000000)
#define WARM_UP_DAYS 240 /* Memories have filled by then, and the harvest is on the road. */
#define SPAN_DAYS 30
#define RUNS 3

typedef struct country {
    lw_realm *realm;
    lw_realm_modules modules;
    int64_t time;
} country;

static double chance(uint64_t purpose, uint64_t index)
{
    return (double)(lw_random(1, purpose, index) >> 11) * 0x1p-53;
}

/* Gives its node. */
static uint64_t add_town(country *c, lw_realm_town_desc *desc, uint32_t people, double x, double z)
{
    lw_realm_town town;
    uint64_t id = 0;
    desc->name = "Town";
    desc->population = people;
    desc->position[0] = x;
    desc->position[2] = z;
    bench_require(!lw_realm_add_town(c->realm, desc, &id, NULL) &&
                      !lw_realm_get_town(c->realm, id, &town, sizeof town),
                  "adding a town");
    return town.node;
}

static void join(country *c, uint64_t from, uint64_t to)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = from;
    line.to = to;
    bench_require(!lw_roads_add_lines(c->modules.roads, &line, 1, NULL, NULL), "adding a road");
}

static void settle(country *c)
{
    uint64_t nodes[MARKETS];
    for (uint32_t m = 0; m < MARKETS; m++) {
        uint32_t column = m % COLUMNS, row = m / COLUMNS;
        double x = (column + 0.3 * chance(0, m)) * SPACING,
               z = (row + 0.3 * chance(1, m)) * SPACING;
        lw_realm_town_desc desc;
        lw_realm_town_desc_init(&desc, sizeof desc);
        desc.food = 0.3;
        desc.features |= m % 7 ? 0 : LW_TOWN_MINE;
        nodes[m] = add_town(c, &desc, MARKET_PEOPLE, x, z);
        if (column > 0)
            join(c, nodes[m - 1], nodes[m]);
        if (row > 0)
            join(c, nodes[m - COLUMNS], nodes[m]);
        desc.features = 0;
        desc.food = 1.7 + chance(2, m);
        for (uint32_t v = 0; v < VILLAGES; v++) {
            double angle = 6.283 * v / VILLAGES, reach = 4000 + 5000 * chance(3, m * VILLAGES + v);
            join(
                c, nodes[m],
                add_town(c, &desc, VILLAGE_PEOPLE, x + reach * cos(angle), z + reach * sin(angle)));
        }
    }
}

static void pass_days(country *c, int days)
{
    c->time += days * 24 * HOUR;
    bench_require(!lw_realm_advance(c->realm, c->time, NULL, NULL, NULL), "advancing");
}

static void pass_span(void *data)
{
    pass_days(data, SPAN_DAYS);
}

static double count_people(const country *c)
{
    static lw_realm_town towns[MARKETS * (VILLAGES + 1)];
    size_t count = 0;
    double people = 0;
    bench_require(
        !lw_realm_list_towns(c->realm, towns, sizeof *towns, sizeof towns / sizeof *towns, &count),
        "listing towns");
    for (size_t i = 0; i < count; i++)
        people += towns[i].population;
    return people;
}

int main(void)
{
    lw_context *context = bench_context(1);
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    country c = {0};
    bench_require(!lw_realm_create(context, &desc, &c.realm, NULL) &&
                      !lw_realm_get_modules(c.realm, &c.modules, sizeof c.modules),
                  "creating");
    settle(&c);
    pass_days(&c, WARM_UP_DAYS);
    lw_news_info before, after;
    lw_news_get_info(c.modules.news, &before, sizeof before);
    double seconds = bench_best(RUNS, pass_span, &c), people = count_people(&c);
    lw_news_get_info(c.modules.news, &after, sizeof after);
    size_t cargoes = 0;
    lw_realm_list_cargoes(c.realm, NULL, 0, 0, &cargoes);
    bench_require(people > 0.99e6 && cargoes > 0 && after.tellings > before.tellings,
                  "living, trading and talking");
    bench_report("realm.times_real_time", SPAN_DAYS * 86400.0 / seconds,
                 "%.2f ms an hour; %.0f people in %d markets and %d villages, %zu cargoes",
                 seconds / (SPAN_DAYS * 24) * 1e3, people, MARKETS, MARKETS * VILLAGES, cargoes);
    lw_realm_destroy(c.realm);
    lw_context_destroy(context);
    return 0;
}
