/* Nothing is lost: not in trade, not to the souls, not by a save, and not when memory runs out. */
#include "country.h"
#include "realm/life/stake.h"

#include <stdlib.h>

static const char *const names[] = {"money", "people", "grain", "food", "cloth", "tools", "wares"};
#define NAMES (sizeof names / sizeof *names)

/* What there would be of something if no block had made or used any. */
static uint64_t endowment(lw_realm *realm, const char *name)
{
    lw_circuit_balance b = balance_of(realm, name);
    EXPECT(b.held[0] == b.made[0] + b.added[0] - b.consumed[0] - b.taken[0]);
    return b.held[0] + (uint64_t)carried(realm, name) - b.made[0] + b.consumed[0];
}

/* Three markets that differ enough to trade in everything, and a village. */
static row busy_towns(lw_context *context)
{
    row r = {.realm = empty_realm(context, 0)};
    lw_realm_town_desc descs[] = {town_at("Castle", 6000, 0, 0), town_at("Barnby", 2000, 30000, 0),
                                  town_at("Fell", 1000, 0, 30000), town_at("Cote", 300, 8000, 0)};
    descs[0].food = 0.7;
    descs[1].food = 2;
    descs[2].pasture = 0.8;
    descs[2].features |= LW_TOWN_MINE;
    descs[3].features = 0;
    for (int i = 0; i < 3; i++)
        r.towns[i] = add_town(r.realm, descs[i]);
    for (int i = 0; i < 2; i++)
        r.roads[i] = join(r.realm, r.towns[0], r.towns[i + 1]);
    join(r.realm, r.towns[0], add_town(r.realm, descs[3]));
    return r;
}

TEST(the_circuit_and_the_cargoes_balance_exactly)
{
    row r = busy_towns(NULL);
    uint64_t at_first[NAMES];
    bool travelled[NAMES] = {0};
    for (size_t i = 0; i < NAMES; i++)
        at_first[i] = endowment(r.realm, names[i]);
    for (int step = 0; step < 1200; step++) {
        pass(r.realm, 7 * HOUR);
        if (step == 1000)
            EXPECT_OK(lw_roads_remove(modules_of(r.realm).roads, r.roads, 1, &test_error));
        for (size_t i = 0; i < NAMES; i++) {
            EXPECT(endowment(r.realm, names[i]) == at_first[i], "%s, step %d", names[i], step);
            travelled[i] |= carried(r.realm, names[i]) > 0;
        }
    }
    EXPECT(travelled[2] && travelled[4] && travelled[5] && travelled[6]);
    lw_realm_destroy(r.realm);
}

TEST(a_town_of_souls_still_has_their_work_and_room_for_them)
{
    lw_realm *realm = empty_realm(NULL, 0);
    uint64_t town = add_town(realm, town_at("Ashford", 500, 0, 0));
    uint64_t money = endowment(realm, "money"), food = endowment(realm, "food");
    lwi_stake held = {0};
    uint32_t out = 0;
    for (int64_t savings; lwi_life_take_person(realm, 0, &savings, NULL) == LW_OK;) {
        held.money += savings;
        out++;
    }
    EXPECT(out >= 499 && out <= 500 && town_of(realm, town).population == 0);
    int64_t earned = 0, eaten = 0;
    for (int day = 0; day < 20; day++) {
        int64_t wages = 0;
        pass(realm, DAY);
        EXPECT_OK(lwi_life_draw_wages(realm, 0, &wages, &test_error));
        earned += wages;
        held.money += wages;
        EXPECT_OK(lwi_life_buy_bread(realm, 0, out * LW_CIRCUIT_UNIT, &held, &test_error));
        eaten += day < 19 ? held.bread : 0;
        held.bread = day < 19 ? 0 : held.bread;
        EXPECT(endowment(realm, "money") + (uint64_t)held.money == money);
    }
    EXPECT(eaten == 19 * (int64_t)out * LW_CIRCUIT_UNIT);
    EXPECT(earned > eaten / LW_CIRCUIT_UNIT * lwi_life_bread_price(realm, 0));

    lwi_stake poor = {.money = 3 * LW_CIRCUIT_UNIT};
    EXPECT_OK(lwi_life_buy_bread(realm, 0, 5 * LW_CIRCUIT_UNIT, &poor, &test_error));
    EXPECT(poor.money >= 0 && poor.money < LW_CIRCUIT_UNIT / 10 && poor.bread > 0);
    held = (lwi_stake){held.money + poor.money - 3 * LW_CIRCUIT_UNIT, held.bread + poor.bread};
    for (uint32_t i = 0; i < out; i++)
        EXPECT_OK(lwi_life_return_person(realm, 0, i ? (lwi_stake){0} : held, &test_error));
    EXPECT(endowment(realm, "money") == money &&
           endowment(realm, "food") + (uint64_t)eaten == food);
    pass(realm, 60 * DAY);
    EXPECT(abs((int)town_of(realm, town).population - 500) < 5 &&
           fortune_of(realm, town).fed > 0.95);
    lw_realm_destroy(realm);
}

TEST(a_save_with_goods_on_the_road_goes_on_as_the_realm_does)
{
    row r = busy_towns(NULL);
    pass(r.realm, 100 * DAY + HOUR / 3);
    for (int day = 0; !carried(r.realm, "cloth"); day++) {
        EXPECT(day < 100);
        pass(r.realm, DAY);
    }
    EXPECT_OK(lw_roads_remove(modules_of(r.realm).roads, r.roads, 1, &test_error));
    lw_realm *copy = copy_of(r.realm);
    EXPECT(lw_realm_hash(copy) == lw_realm_hash(r.realm));
    pass(r.realm, 60 * DAY);
    for (int i = 0; i < 180; i++)
        pass(copy, DAY / 3);
    EXPECT(lw_realm_hash(copy) == lw_realm_hash(r.realm));
    lw_realm_destroy(r.realm);
    lw_realm_destroy(copy);
}

/* Lets so many allocations through, and then refuses one. */
typedef struct ration {
    int left;
} ration;

static void *allocate(void *user, size_t size)
{
    return ((ration *)user)->left-- == 0 ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

static lw_context *rationed(ration *r)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 1;
    desc.allocate = allocate;
    desc.release = release;
    desc.allocator_user = r;
    lw_context *context = NULL;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    return context;
}

static void remove_notables(const row *r)
{
    lw_realm_fortune fortune = fortune_of(r->realm, r->towns[1]);
    uint64_t both[] = {fortune.ruler, fortune.innkeeper};
    EXPECT_OK(lw_news_remove_subjects(modules_of(r->realm).news, both, 2, &test_error));
}

TEST(an_hour_that_runs_out_of_memory_goes_on_as_if_it_had_not)
{
    ration memory = {-1};
    lw_context *context = rationed(&memory);
    row plain = busy_towns(NULL), pinched = busy_towns(context);
    int failures = 0;
    for (int hour = 1; hour <= 100 * 24; hour++) {
        pass(plain.realm, HOUR);
        for (int allowed = 0;; allowed++, failures++) {
            memory.left = allowed;
            lw_status status = lw_realm_advance(pinched.realm, now(plain.realm), NULL, NULL, NULL);
            memory.left = -1;
            if (status == LW_OK)
                break;
            EXPECT(status == LW_ERROR_MEMORY);
        }
        if (hour == 1000) {
            remove_notables(&plain);
            remove_notables(&pinched);
        }
    }
    EXPECT(failures > 20 && lw_realm_hash(pinched.realm) == lw_realm_hash(plain.realm), "%d",
           failures);
    lw_realm_destroy(plain.realm);
    lw_realm_destroy(pinched.realm);
    lw_context_destroy(context);
}

TEST(a_town_that_finds_no_memory_leaves_nothing_behind)
{
    ration memory = {-1};
    lw_context *context = rationed(&memory);
    row r = three_towns(context, 0);
    for (uint32_t features = 0; features <= LW_TOWN_MARKET; features++) {
        lw_realm_town_desc desc = town_at("Newton", 20, 5000, 5000 * features);
        desc.features = features;
        lw_status status = LW_ERROR_MEMORY;
        for (int allowed = 0; status != LW_OK; allowed++) {
            uint64_t held[NAMES];
            for (size_t i = 0; i < NAMES; i++)
                held[i] = balance_of(r.realm, names[i]).held[0];
            memory.left = allowed;
            status = lw_realm_add_town(r.realm, &desc, NULL, NULL);
            memory.left = -1;
            for (size_t i = 0; i < NAMES && status != LW_OK; i++)
                EXPECT(balance_of(r.realm, names[i]).held[0] == held[i], "%s", names[i]);
        }
        pass(r.realm, 2 * DAY);
    }
    lw_realm_destroy(copy_of(r.realm));
    lw_realm_destroy(r.realm);
    lw_context_destroy(context);
}
