#include "borough.h"

const double far_away[3] = {0, 0, 1e6};

uint64_t add_town(lw_realm *realm, const char *name, uint32_t population, double x)
{
    lw_realm_town_desc desc;
    lw_realm_town_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.population = population;
    desc.position[0] = x;
    uint64_t id;
    EXPECT_OK(lw_realm_add_town(realm, &desc, &id, &test_error));
    return id;
}

borough make_borough(lw_context *context, uint32_t population, int64_t day_length)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    desc.seed = 5;
    desc.day_length = day_length;
    borough b = {0};
    EXPECT_OK(lw_realm_create(context, &desc, &b.realm, &test_error));
    uint64_t town = add_town(b.realm, "Ashby", population, 0);
    EXPECT_OK(lw_realm_get_town(b.realm, town, &b.town, sizeof b.town));
    EXPECT_OK(lw_realm_get_modules(b.realm, &b.modules, sizeof b.modules));
    return b;
}

borough copy_borough(lw_context *context, const borough *original)
{
    borough b = *original;
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_realm_save(original->realm, archive, "realm", &test_error));
    EXPECT_OK(lw_realm_load(context, archive, "realm", &b.realm, &test_error));
    EXPECT_OK(lw_realm_get_modules(b.realm, &b.modules, sizeof b.modules));
    lw_archive_destroy(archive);
    return b;
}

static lw_realm_info info_of(const borough *b)
{
    lw_realm_info info;
    EXPECT_OK(lw_realm_get_info(b->realm, &info, sizeof info));
    return info;
}

int64_t now(const borough *b)
{
    return info_of(b).time;
}

void pass(const borough *b, int64_t span)
{
    EXPECT_OK(lw_realm_advance(b->realm, now(b) + span, NULL, NULL, &test_error));
}

void wait_for(const borough *b, double hour)
{
    int64_t day = info_of(b).day_length;
    pass(b, ((int64_t)(hour / 24 * (double)day) - now(b) % day + 2 * day) % day);
}

void move_to(const borough *b, const double *position)
{
    EXPECT_OK(lw_realm_move_viewer(b->realm, b->viewer, position, &test_error));
}

void visit(borough *b, double reach)
{
    EXPECT_OK(lw_realm_add_viewer(b->realm, b->town.position, reach, &b->viewer, &test_error));
    settle(b);
}

void settle(const borough *b)
{
    size_t before;
    do {
        before = count_people(b);
        pass(b, 2 * SECOND);
    } while (count_people(b) != before);
}

size_t count_people(const borough *b)
{
    size_t count;
    EXPECT_OK(lw_realm_list_people(b->realm, NULL, 0, 0, &count));
    return count;
}

crowd people_of(const borough *b)
{
    crowd all = {.count = count_people(b)};
    all.at = test_alloc(all.count + 1, sizeof *all.at);
    EXPECT_OK(lw_realm_list_people(b->realm, all.at, sizeof *all.at, all.count, NULL));
    return all;
}

lw_realm_person person_of(const borough *b, uint64_t id)
{
    lw_realm_person person;
    EXPECT_OK(lw_realm_get_person(b->realm, id, &person, sizeof person));
    return person;
}

lw_realm_viewer viewer_of(const borough *b)
{
    lw_realm_viewer viewer;
    EXPECT_OK(lw_realm_get_viewer(b->realm, b->viewer, &viewer, sizeof viewer));
    return viewer;
}

lw_ai_soul soul_of(const borough *b, uint64_t soul)
{
    lw_ai_soul record;
    EXPECT(lw_ai_get_soul(b->modules.ai, soul, &record, sizeof record) == LW_OK);
    return record;
}

bool follows(const borough *b, uint64_t soul, const char *desire)
{
    const char *followed = soul_of(b, soul).desire;
    return followed && strcmp(followed, desire) == 0;
}

bool explanation_has(const borough *b, uint64_t soul, const char *words)
{
    char text[8192];
    EXPECT_OK(lw_ai_explain(b->modules.ai, soul, text, sizeof text, NULL, &test_error));
    return strstr(text, words);
}

size_t list_shops(const borough *b, lw_realm_shop *shops, size_t capacity)
{
    size_t count;
    EXPECT_OK(lw_realm_list_shops(b->realm, shops, sizeof *shops, capacity, &count));
    return count;
}

uint32_t population_of(const borough *b)
{
    lw_realm_town town;
    EXPECT_OK(lw_realm_get_town(b->realm, b->town.id, &town, sizeof town));
    return town.population;
}

lw_realm_balance balance_of(const borough *b, const char *name)
{
    lw_realm_balance all[64], wanted = {0};
    size_t count;
    EXPECT_OK(lw_realm_list_balances(b->realm, all, sizeof *all, 64, &count));
    for (const lw_realm_balance *x = all; x < all + count; x++) {
        EXPECT(x->circuit + x->souls + x->cargo == x->added + x->made - x->consumed, "%s", x->name);
        if (strcmp(x->name, name) == 0)
            wanted = *x;
    }
    EXPECT(wanted.name);
    return wanted;
}

bool is_deserted(const borough *b)
{
    lw_ai_info ai;
    lw_traffic_info traffic;
    size_t viewers;
    EXPECT_OK(lw_ai_get_info(b->modules.ai, &ai, sizeof ai));
    EXPECT_OK(lw_traffic_get_info(b->modules.traffic, &traffic, sizeof traffic));
    EXPECT_OK(lw_realm_list_viewers(b->realm, NULL, 0, 0, &viewers));
    return ai.soul_count == viewers && traffic.building_count + traffic.traveller_count == 0 &&
           balance_of(b, "money").souls + balance_of(b, "food").souls == 0;
}

double distance(const double *a, const double *b)
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}
