/* What souls have heard changes what they do. */
#include "borough.h"

static bool knows(const borough *b, uint64_t subject, uint64_t item)
{
    size_t count = 0;
    EXPECT_OK(lw_news_trace(b->modules.news, subject, item, NULL, 0, 0, &count));
    return count > 0;
}

/* Of those within 20 m of the viewer. */
typedef struct bystanders {
    size_t knowing, shunning, ignorant;
} bystanders;

static bystanders watch(const borough *b, uint64_t item)
{
    bystanders seen = {0};
    crowd all = people_of(b);
    lw_realm_viewer killer = viewer_of(b);
    for (const lw_realm_person *p = all.at; p < all.at + all.count; p++) {
        bool shuns = follows(b, p->soul, "shun"), has_heard = knows(b, p->subject, item);
        EXPECT(has_heard || !shuns);
        if (distance(p->position, killer.position) > 20)
            continue;
        EXPECT(!shuns || (soul_of(b, p->soul).target == killer.soul &&
                          explanation_has(b, p->soul, "dread 0.25")));
        /* Nobody leaves a meal or their place in a queue. */
        if (follows(b, p->soul, "eat") || follows(b, p->soul, "buy bread"))
            continue;
        seen.knowing += has_heard;
        seen.ignorant += !has_heard;
        seen.shunning += shuns;
    }
    return seen;
}

/* The viewer kills someone at home, before their household alone. */
static uint64_t do_murder(borough *b)
{
    wait_for(b, 21.6);
    visit(b, 500);
    crowd all = people_of(b);
    const lw_realm_person *victim = all.at;
    while (!follows(b, victim->soul, "home"))
        victim++;
    uint64_t item;
    move_to(b, victim->position);
    EXPECT_OK(lw_realm_kill(b->realm, victim->id, viewer_of(b).subject, 2, &item, &test_error));
    pass(b, 5 * SECOND);
    return item;
}

TEST(a_killer_is_shunned_by_those_who_have_heard_and_by_no_others)
{
    borough b = make_borough(NULL, 400, DAY);
    uint64_t item = do_murder(&b);
    bystanders first = watch(&b, item);
    EXPECT(first.knowing > 0 && first.shunning == first.knowing && first.ignorant > 0);
    pass(&b, 50 * MINUTE + 20 * SECOND);
    bystanders later = watch(&b, item);
    EXPECT(later.knowing > first.knowing && later.shunning >= later.knowing - 1);
    lw_realm_destroy(b.realm);
}

TEST(a_killer_among_the_townspeople_is_shunned_too)
{
    borough b = make_borough(NULL, 100, DAY);
    wait_for(&b, 2);
    visit(&b, 500);
    crowd all = people_of(&b);
    const lw_realm_person *victim = all.at, *killer = all.at + 1, *witness = all.at + 2;
    EXPECT(killer->home == victim->home && witness->home == victim->home);
    EXPECT_OK(lw_realm_kill(b.realm, victim->id, killer->subject, 2, NULL, &test_error));
    pass(&b, 5 * SECOND);
    EXPECT(follows(&b, witness->soul, "shun") && soul_of(&b, witness->soul).target == killer->soul);
    EXPECT(!follows(&b, killer->soul, "shun"));
    lw_realm_destroy(b.realm);
}

TEST(without_hearsay_wired_a_known_killer_is_not_shunned)
{
    borough b = make_borough(NULL, 400, DAY);
    EXPECT_OK(lw_realm_set_wiring(b.realm, LW_REALM_HEARSAY, &test_error));
    bystanders seen = watch(&b, do_murder(&b));
    EXPECT(seen.knowing > 0 && seen.shunning == 0);
    lw_realm_destroy(b.realm);
}

TEST(a_town_remembers_a_killer_though_all_who_saw_it_have_been_fluid_since)
{
    borough b = make_borough(NULL, 100, DAY);
    uint64_t item = do_murder(&b);
    lw_realm_viewer killer = viewer_of(&b);
    move_to(&b, far_away);
    settle(&b);
    move_to(&b, killer.position);
    pass(&b, 8 * SECOND);
    bystanders seen = watch(&b, item);
    EXPECT(seen.shunning > 0 && seen.ignorant == 0);
    lw_realm_destroy(b.realm);
}

/* Every other person hears that one shop is cheap, and then all run out of bread. Gives the shares
 * of each half who make for that shop. */
static void spread_rumour(uint32_t without, double shares[2])
{
    borough b = make_borough(NULL, 500, DAY);
    EXPECT_OK(lw_realm_set_wiring(b.realm, without, &test_error));
    wait_for(&b, 11);
    visit(&b, 1000);
    move_to(&b, (double[]){0, 600, 0}); /* Too far for gossip. */
    lw_realm_shop shops[16];
    size_t shop_count = list_shops(&b, shops, 16);
    EXPECT(shop_count >= 4 && shops[0].price != shops[1].price);
    const lw_realm_shop *cheap = &shops[shop_count - 1];

    crowd all = people_of(&b);
    uint64_t *told = test_alloc(all.count, sizeof *told);
    lw_news_event_desc rumour;
    lw_news_event_desc_init(&rumour, sizeof rumour);
    for (size_t i = 1; i < all.count; i += 2)
        told[rumour.witness_count++] = all.at[i].subject;
    rumour.witnesses = told;
    rumour.kind = "price";
    rumour.actors[0] = cheap->good;
    rumour.place = cheap->place;
    rumour.amount = cheap->price / 2;
    EXPECT_OK(lw_news_report(b.modules.news, &rumour, NULL, &test_error));
    pass(&b, 65 * SECOND);
    for (size_t i = 0; i < all.count; i++) {
        int64_t bread;
        EXPECT_OK(lw_ai_get_goods(b.modules.ai, "bread", &all.at[i].soul, 1, &bread, NULL, NULL));
        bread = -bread;
        EXPECT_OK(lw_ai_add_goods(b.modules.ai, "bread", &all.at[i].soul, &bread, 1, NULL));
    }
    pass(&b, 3 * SECOND);
    shares[0] = shares[1] = 0;
    for (size_t i = 0; i < all.count; i++) {
        bool drawn = soul_of(&b, all.at[i].soul).target == cheap->soul;
        shares[i % 2] += drawn / ((double)all.count / 2);
        EXPECT(!drawn || explanation_has(&b, all.at[i].soul, "said price"));
    }
    balance_of(&b, "food");
    lw_realm_destroy(b.realm);
}

TEST(cheap_bread_draws_those_who_have_heard_of_it)
{
    double shares[2];
    spread_rumour(0, shares);
    EXPECT(shares[1] > 0.6 && shares[0] < 0.3, "%g and %g", shares[1], shares[0]);
    spread_rumour(LW_REALM_HEARSAY, shares);
    EXPECT(shares[1] < 0.3, "%g", shares[1]);
}

TEST(customers_see_what_a_shop_asks_and_tell_only_townsfolk)
{
    borough b = make_borough(NULL, 150, 2 * HOUR);
    wait_for(&b, 9);
    visit(&b, 500);
    wait_for(&b, 11);
    lw_realm_shop shops[16];
    list_shops(&b, shops, 16);
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.place = shops[0].place;
    query.limit = 1;
    size_t saw = 0, heard = 0;
    crowd all = people_of(&b);
    for (size_t i = 0; i < all.count; i++) {
        lw_news_account account = {0};
        EXPECT_OK(lw_news_recall(b.modules.news, all.at[i].subject, &query, &account,
                                 sizeof account, 1, NULL, &test_error));
        EXPECT(!account.item || fabs(account.amount / shops[0].price - 1) < 0.15);
        saw += account.item && account.hands == 0;
        heard += account.hands > 0;
    }
    EXPECT(saw > 2 && heard > saw, "%zu and %zu", saw, heard);
    lw_realm_fortune fortune;
    size_t known;
    EXPECT_OK(lw_realm_get_fortune(b.realm, b.town.id, &fortune, sizeof fortune));
    EXPECT_OK(lw_news_recall(b.modules.news, fortune.innkeeper, &query, NULL, 0, 0, &known, NULL));
    EXPECT(known == 0);
    lw_realm_destroy(b.realm);
}
