#include "country.h"

#define MOST 1024 /* Of any list that is read here. */

lw_realm *empty_realm(lw_context *context, uint32_t without)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    desc.without = without;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(context, &desc, &realm, &test_error));
    return realm;
}

lw_realm *generated_realm(const lw_planet_desc *planet, uint64_t seed, uint32_t years)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = seed;
    desc.years = years;
    desc.without = NO_WORKS;
    desc.planet_desc = planet;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(NULL, &desc, &realm, &test_error));
    return realm;
}

row three_towns(lw_context *context, uint32_t without)
{
    static const char *const names[] = {"Ashford", "Bramley", "Colwick"};
    row made = {.realm = empty_realm(context, without)};
    for (int i = 0; i < 3; i++)
        made.towns[i] = add_town(made.realm, town_at(names[i], 2000, 60000 * i, 0));
    for (int i = 0; i < 2; i++)
        made.roads[i] = join(made.realm, made.towns[i], made.towns[i + 1]);
    return made;
}

lw_realm_town_desc town_at(const char *name, uint32_t population, double x, double z)
{
    lw_realm_town_desc desc;
    lw_realm_town_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.population = population;
    desc.position[0] = x;
    desc.position[2] = z;
    return desc;
}

uint64_t add_town(lw_realm *realm, lw_realm_town_desc desc)
{
    uint64_t id = 0;
    EXPECT_OK(lw_realm_add_town(realm, &desc, &id, &test_error));
    return id;
}

uint64_t join(lw_realm *realm, uint64_t from, uint64_t to)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = town_of(realm, from).node;
    line.to = town_of(realm, to).node;
    uint64_t id = 0;
    EXPECT_OK(lw_roads_add_lines(modules_of(realm).roads, &line, 1, &id, &test_error));
    return id;
}

uint64_t build(lw_realm *realm, uint64_t town, const char *type, double scale)
{
    lw_realm_facility_desc desc;
    lw_realm_facility_desc_init(&desc, sizeof desc);
    desc.town = town;
    desc.type = type;
    desc.scale = scale;
    desc.built = 1;
    desc.filled = 1;
    uint64_t id = 0;
    EXPECT_OK(lw_realm_add_facility(realm, &desc, &id, &test_error));
    return id;
}

void parch(lw_realm *realm, uint64_t town, double radius, int64_t span)
{
    lw_sky_forcing_desc drought;
    lw_sky_forcing_desc_init(&drought, sizeof drought);
    lw_realm_town centre = town_of(realm, town);
    memcpy(drought.centre, centre.position, sizeof drought.centre);
    drought.radius = radius;
    drought.edge = radius / 10;
    drought.start = now(realm);
    drought.end = drought.start + span;
    drought.rain_factor = 0.1f;
    EXPECT_OK(lw_sky_weather_add_forcing(modules_of(realm).weather, &drought, NULL, &test_error));
}

void pass(lw_realm *realm, int64_t span)
{
    EXPECT_OK(lw_realm_advance(realm, now(realm) + span, NULL, NULL, &test_error));
}

lw_realm *copy_of(lw_realm *realm)
{
    lw_archive *archive = NULL;
    lw_realm *copy = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_realm_save(realm, archive, "realm", &test_error));
    EXPECT_OK(lw_realm_load(NULL, archive, "realm", &copy, &test_error));
    lw_archive_destroy(archive);
    return copy;
}

int64_t now(const lw_realm *realm)
{
    lw_realm_info info;
    EXPECT_OK(lw_realm_get_info(realm, &info, sizeof info));
    return info.time;
}

lw_realm_modules modules_of(lw_realm *realm)
{
    lw_realm_modules modules;
    EXPECT_OK(lw_realm_get_modules(realm, &modules, sizeof modules));
    return modules;
}

lw_realm_town town_of(const lw_realm *realm, uint64_t id)
{
    lw_realm_town town;
    EXPECT_OK(lw_realm_get_town(realm, id, &town, sizeof town));
    return town;
}

lw_realm_fortune fortune_of(const lw_realm *realm, uint64_t town)
{
    lw_realm_fortune fortune;
    EXPECT_OK(lw_realm_get_fortune(realm, town, &fortune, sizeof fortune));
    return fortune;
}

int64_t road_time(lw_realm *realm, uint64_t from, uint64_t to)
{
    lw_roads_place ends[2] = {{town_of(realm, from).node, 0}, {town_of(realm, to).node, 0}};
    int64_t time = 0;
    EXPECT_OK(lw_roads_times(modules_of(realm).roads, ends, ends + 1, 1, &time, &test_error));
    return time;
}

lw_realm_town *markets_of(const lw_realm *realm, size_t *count)
{
    size_t all = 0;
    EXPECT_OK(lw_realm_list_towns(realm, NULL, 0, 0, &all));
    lw_realm_town *towns = test_alloc(all + 1, sizeof *towns);
    EXPECT_OK(lw_realm_list_towns(realm, towns, sizeof *towns, all, NULL));
    *count = 0;
    for (size_t i = 0; i < all; i++) {
        if (towns[i].market == towns[i].id)
            towns[(*count)++] = towns[i];
    }
    return towns;
}

lw_circuit_block block_in(lw_realm *realm, uint64_t town, const char *type)
{
    static lw_circuit_block blocks[MOST];
    size_t count = 0;
    EXPECT_OK(lw_circuit_list_blocks(modules_of(realm).circuit, town_of(realm, town).city, blocks,
                                     sizeof *blocks, MOST, &count));
    for (size_t i = 0; i < count; i++) {
        if (strcmp(blocks[i].type, type) == 0)
            return blocks[i];
    }
    return (lw_circuit_block){0};
}

static lw_news_query_desc any_query(void)
{
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    return query;
}

static lw_news_account recall(lw_realm *realm, uint64_t town, lw_news_query_desc query)
{
    lw_news_account account = {0};
    query.limit = 1;
    EXPECT_OK(lw_news_recall(modules_of(realm).news, fortune_of(realm, town).innkeeper, &query,
                             &account, sizeof account, 1, NULL, &test_error));
    return account;
}

lw_news_account price_known_at(lw_realm *realm, uint64_t town, uint64_t market, const char *fluid)
{
    lw_news_query_desc query = any_query();
    query.kind = "price";
    query.subject = lw_realm_good(realm, fluid);
    query.place = town_of(realm, market).place;
    return recall(realm, town, query);
}

lw_news_account item_known_at(lw_realm *realm, uint64_t town, uint64_t item)
{
    lw_news_query_desc query = any_query();
    query.item = item;
    return recall(realm, town, query);
}

size_t count_known_at(lw_realm *realm, uint64_t town, const char *kind)
{
    lw_news_query_desc query = any_query();
    query.kind = kind;
    size_t count = 0;
    EXPECT_OK(lw_news_recall(modules_of(realm).news, fortune_of(realm, town).innkeeper, &query,
                             NULL, 0, 0, &count, &test_error));
    return count;
}

uint64_t flag_event(lw_realm *realm, uint64_t town)
{
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.flags = LW_NEWS_PINNED;
    event.place = town_of(realm, town).place;
    event.text = "a dragon was seen";
    uint64_t item = 0;
    EXPECT_OK(lw_news_report(modules_of(realm).news, &event, &item, &test_error));
    return item;
}

lw_realm_happening happening_at(const lw_realm *realm, uint32_t kind, uint64_t town)
{
    static lw_realm_happening all[LW_REALM_MAX_HAPPENINGS];
    size_t count = 0;
    EXPECT_OK(
        lw_realm_list_happenings(realm, 0, all, sizeof *all, LW_REALM_MAX_HAPPENINGS, &count));
    while (count-- > 0) {
        if (all[count].kind == kind && (!town || all[count].town == town))
            return all[count];
    }
    return (lw_realm_happening){0};
}

lw_circuit_balance balance_of(lw_realm *realm, const char *name)
{
    lw_circuit_balance all[32];
    size_t count = 0, at = 0;
    EXPECT_OK(lw_circuit_list_balances(modules_of(realm).circuit, all, sizeof *all, 32, &count));
    while (at < count && strcmp(all[at].name, name) != 0)
        at++;
    EXPECT(at < count, "no balance of %s", name);
    return all[at];
}

int64_t carried(const lw_realm *realm, const char *fluid)
{
    static lw_realm_cargo cargoes[MOST];
    size_t count = 0;
    int64_t sum = 0;
    EXPECT_OK(lw_realm_list_cargoes(realm, cargoes, sizeof *cargoes, MOST, &count));
    for (size_t i = 0; i < count; i++)
        sum += strcmp(cargoes[i].fluid, fluid) == 0 ? cargoes[i].amount : 0;
    return sum;
}
