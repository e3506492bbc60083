/* A town whose host never leaves it alone. */
#include "fixtures.h"

#include <stdlib.h>

static void replace_person(town *t, size_t i, int64_t *money)
{
    *money -= held(t->ai, "money", t->people[i]);
    EXPECT_OK(lw_ai_remove_souls(t->ai, &t->people[i], 1, &test_error));
    uint64_t person = t->people[i] = add_soul(t->ai, "townsperson");
    set_link(t->ai, "home", person, t->homes[i]);
    set_link(t->ai, "workplace", person, t->workplaces[i]);
    set_link(t->ai, "vehicle", person, t->vehicles[i]);
    set_link(t->ai, "employer", person, t->bakery);
    give(t->ai, "money", person, 100);
    *money += 100;
    EXPECT_OK(lw_ai_place_souls(t->ai, &person, 1, &test_error));
}

static void replace_shop(town *t, size_t i, int64_t *money)
{
    *money -= held(t->ai, "money", t->shops[i]);
    lw_ai_soul_desc desc;
    lw_ai_soul_desc_init(&desc, sizeof desc);
    desc.kind = "shop";
    desc.building = soul_of(t->ai, t->shops[i]).building;
    EXPECT_OK(lw_ai_remove_souls(t->ai, &t->shops[i], 1, &test_error));
    EXPECT_OK(lw_ai_add_souls(t->ai, &desc, 1, &t->shops[i], &test_error));
    give(t->ai, "bread", t->shops[i], 20);
}

static void meddle(town *t, uint64_t draw, int64_t *money)
{
    size_t i = (size_t)(draw >> 8) % t->count;
    const char *content = lw_ai_built_in(0);
    uint64_t traveller = soul_of(t->ai, t->people[i]).traveller;
    switch (draw % 32) {
    case 0:
        replace_shop(t, i % TOWN_SHOPS, money);
        break;
    case 1:
        EXPECT_OK(lw_ai_read_json(t->ai, content, strlen(content), &test_error));
        break;
    case 2: /* These three may be gone already. */
        lw_ai_remove_buildings(t->ai, &t->homes[i], 1, NULL);
        break;
    case 3:
        lw_traffic_remove(t->traffic, &t->vehicles[i], 1, NULL);
        break;
    case 4:
        lw_traffic_remove(t->traffic, &traveller, 1, NULL);
        break;
    case 5:
        EXPECT_OK(lw_ai_place_souls(t->ai, &t->people[i], 1, &test_error));
        break;
    case 6:
        EXPECT_OK(lw_ai_cancel(t->ai, t->people, t->count, &test_error));
        break;
    default:
        replace_person(t, i, money);
    }
}

/* A load works out again what is reserved, and refuses a soul that is out of step. */
static void expect_sound(const town *t, int64_t money)
{
    town copy = copy_town(t);
    EXPECT(lw_ai_hash(copy.ai) == lw_ai_hash(t->ai));
    EXPECT(ledger_of(copy.ai, "bread").reserved == ledger_of(t->ai, "bread").reserved);
    EXPECT(ledger_of(copy.ai, "money").held == (uint64_t)money);
    pass(copy.ai, 40 * SECOND);
    pass(t->ai, 40 * SECOND);
    EXPECT(lw_ai_hash(copy.ai) == lw_ai_hash(t->ai));
    free_town(&copy);
}

static void run_upheaval(uint64_t seed, uint64_t rounds)
{
    town t = make_town(NULL, 70, 16 * HOUR + 30 * MINUTE, SECOND, seed % 2);
    int64_t money = (int64_t)ledger_of(t.ai, "money").held;
    for (uint64_t round = 0; round < rounds; round++) {
        pass(t.ai, (int64_t)(lw_random(seed, 0, round) % MINUTE));
        meddle(&t, lw_random(seed, 1, round), &money);
        expect_sound(&t, money);
    }
    EXPECT_OK(lw_ai_remove_souls(t.ai, t.people, t.count, &test_error));
    EXPECT_OK(lw_ai_cancel(t.ai, t.shops, TOWN_SHOPS, &test_error));
    lw_traffic_info info;
    EXPECT_OK(lw_traffic_get_info(t.traffic, &info, sizeof info));
    EXPECT(info.traveller_count == 0 && info.reserved_count == 0);
    EXPECT(ledger_of(t.ai, "bread").reserved == 0);
    free_town(&t);
}

TEST(a_town_stays_sound_while_souls_and_buildings_come_and_go)
{
    run_upheaval(0, 100);
}

LONG_TEST(many_towns_stay_sound_while_souls_and_buildings_come_and_go)
{
    for (uint64_t seed = 1; seed <= 10; seed++)
        run_upheaval(seed, 1000);
}

typedef struct miser {
    uint64_t calls;
    bool refusing;
} miser;

static void *grudge(void *user, size_t size)
{
    miser *m = user;
    return m->refusing && lw_random(0, 0, m->calls++) % 4 == 0 ? NULL : malloc(size);
}

static void take_back(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

TEST(an_advance_that_runs_out_of_memory_goes_on_as_if_it_had_not)
{
    miser m = {0, false};
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 1;
    desc.allocate = grudge;
    desc.release = take_back;
    desc.allocator_user = &m;
    lw_context *context;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    town poor = make_town(context, 20, 17 * HOUR, SECOND, false);
    town rich = make_town(NULL, 20, 17 * HOUR, SECOND, false);
    EXPECT_OK(lw_roads_prepare(poor.roads, &test_error));
    m.refusing = true;
    int failures = 0;
    while (lw_ai_advance(poor.ai, 19 * HOUR, NULL) == LW_ERROR_MEMORY)
        EXPECT(++failures < 100000);
    EXPECT_OK(lw_ai_advance(rich.ai, 19 * HOUR, &test_error));
    size_t counts[2];
    events_of(poor.ai, &counts[0]);
    events_of(rich.ai, &counts[1]);
    EXPECT(failures > 10 && counts[0] == counts[1] && lw_ai_hash(poor.ai) == lw_ai_hash(rich.ai));
    free_town(&poor);
    free_town(&rich);
    lw_context_destroy(context);
}
