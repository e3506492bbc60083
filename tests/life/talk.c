/* Notables, and what people say. */
#include "country.h"

static lw_news_subject subject_of(lw_realm *realm, uint64_t id)
{
    lw_news_subject subject;
    EXPECT_OK(lw_news_get_subject(modules_of(realm).news, id, &subject, sizeof subject));
    return subject;
}

static uint64_t add_player(lw_realm *realm)
{
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = LW_NEWS_PLAYER;
    desc.name = "Kit";
    uint64_t id = 0;
    EXPECT_OK(lw_news_add_subjects(modules_of(realm).news, &desc, 1, &id, &test_error));
    return id;
}

TEST(a_ruler_who_is_killed_is_succeeded_and_the_next_town_hears_who_did_it)
{
    row r = three_towns(NULL, 0);
    pass(r.realm, 2 * DAY);
    lw_news *news = modules_of(r.realm).news;
    uint64_t player = add_player(r.realm), victim = fortune_of(r.realm, r.towns[0]).ruler;
    char name[LW_MAX_NAME + 1], text[4096];
    snprintf(name, sizeof name, "%s", subject_of(r.realm, victim).name);
    lw_news_event_desc deed;
    lw_news_event_desc_init(&deed, sizeof deed);
    deed.kind = "killing";
    deed.actors[0] = player;
    deed.actors[1] = victim;
    deed.place = town_of(r.realm, r.towns[0]).place;
    EXPECT_OK(lw_news_report(news, &deed, NULL, &test_error));
    EXPECT_OK(lw_news_remove_subjects(news, &victim, 1, &test_error));
    pass(r.realm, 20 * DAY);

    uint64_t heir = fortune_of(r.realm, r.towns[0]).ruler;
    lw_realm_happening noted = happening_at(r.realm, LW_REALM_NEW_RULER, r.towns[0]);
    EXPECT(heir != victim && strstr(noted.sentence, name) &&
           strstr(noted.sentence, subject_of(r.realm, heir).name));
    EXPECT(item_known_at(r.realm, r.towns[1], noted.item).actors[0] == heir);
    EXPECT_OK(lw_realm_ask(r.realm, fortune_of(r.realm, r.towns[1]).innkeeper, player, 3, NULL,
                           text, sizeof text, NULL, &test_error));
    EXPECT(strstr(text, name) && strstr(text, "you") && strstr(text, "Ashford"), "%s", text);
    lw_realm_destroy(r.realm);
}

TEST(an_answer_is_learnt_only_once_it_has_been_given)
{
    row r = three_towns(NULL, 0);
    pass(r.realm, 10 * DAY);
    uint64_t player = add_player(r.realm), keeper = fortune_of(r.realm, r.towns[0]).innkeeper;
    size_t needed = 0, given = 0, lines = 0;
    EXPECT_OK(lw_realm_ask(r.realm, keeper, player, 4, NULL, NULL, 0, &needed, &test_error));
    char *text = test_alloc(needed, 1);
    EXPECT_ERROR(
        lw_realm_ask(r.realm, keeper, player, 4, NULL, text, needed - 1, NULL, &test_error),
        LW_ERROR_CAPACITY, "bytes");
    EXPECT(subject_of(r.realm, player).item_count == 0);
    EXPECT_OK(lw_realm_ask(r.realm, keeper, player, 4, NULL, text, needed, &given, &test_error));
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    EXPECT(given == needed && strlen(text) + 1 == needed && lines == 4);
    EXPECT(subject_of(r.realm, player).item_count == 4);
    EXPECT_OK(lw_realm_ask(r.realm, keeper, 0, 0, NULL, text, 1, &given, &test_error));
    EXPECT(given == 1 && !text[0]);
    EXPECT(lw_realm_ask(r.realm, r.towns[0], 0, 4, NULL, NULL, 0, NULL, NULL) != LW_OK);
    lw_realm_destroy(r.realm);
}

TEST(towns_that_come_late_join_the_trade_and_the_talk)
{
    row r = three_towns(NULL, 0);
    uint64_t item = flag_event(r.realm, r.towns[0]);
    pass(r.realm, 40 * DAY);
    lw_realm_town_desc desc = town_at("Cote", 1500, 120000, 9000);
    desc.features = 0;
    double bread = fortune_of(r.realm, r.towns[2]).bread_price;
    uint64_t village = add_town(r.realm, desc);
    uint64_t market = add_town(r.realm, town_at("Newton", 1000, 160000, 0));
    pass(r.realm, 3 * DAY);
    join(r.realm, village, r.towns[2]);
    join(r.realm, market, r.towns[2]);
    pass(r.realm, 40 * DAY);
    EXPECT(item_known_at(r.realm, village, item).item && item_known_at(r.realm, market, item).item);
    EXPECT(price_known_at(r.realm, r.towns[2], market, "grain").item);
    lw_realm_fortune fortune = fortune_of(r.realm, village);
    EXPECT(fortune.ruler == fortune_of(r.realm, r.towns[2]).ruler && fortune.fed > 0.99);
    EXPECT(fabs(fortune.bread_price / bread - 1) < 0.2);
    EXPECT(fabs(town_of(r.realm, village).population / 1500.0 - 1) < 0.01);
    lw_realm_destroy(r.realm);
}

TEST(the_host_may_put_in_its_own_innkeeper)
{
    row r = three_towns(NULL, 0);
    lw_news *news = modules_of(r.realm).news;
    uint64_t old = fortune_of(r.realm, r.towns[0]).innkeeper, own = 0;
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = LW_NEWS_INNKEEPER;
    desc.home = town_of(r.realm, r.towns[0]).place;
    EXPECT_OK(lw_news_remove_subjects(news, &old, 1, &test_error));
    EXPECT_OK(lw_news_add_subjects(news, &desc, 1, &own, &test_error));
    pass(r.realm, 20 * DAY);
    EXPECT(fortune_of(r.realm, r.towns[0]).innkeeper == own);
    EXPECT(price_known_at(r.realm, r.towns[0], r.towns[1], "grain").item);
    EXPECT_OK(lw_news_remove_subjects(news, &own, 1, &test_error));
    pass(r.realm, DAY);
    EXPECT(subject_of(r.realm, desc.home).innkeeper);
    lw_realm_destroy(r.realm);
}

/* A year of twelve days, so that lives pass quickly. */
TEST(generations_pass_in_bounded_memory_and_the_inn_remembers)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    desc.year_length = 12 * DAY;
    lw_realm *realm = NULL;
    EXPECT_OK(lw_realm_create(NULL, &desc, &realm, &test_error));
    uint64_t town = add_town(realm, town_at("Ashford", 1000, 0, 0));
    uint64_t item = flag_event(realm, town), keeper = fortune_of(realm, town).innkeeper;
    int keepers = 1;
    for (int year = 0; year < 200; year++) {
        pass(realm, desc.year_length);
        keepers += fortune_of(realm, town).innkeeper != keeper;
        keeper = fortune_of(realm, town).innkeeper;
        lw_news_info info;
        EXPECT_OK(lw_news_get_info(modules_of(realm).news, &info, sizeof info));
        EXPECT(info.subject_count == 8 && info.removed_count < 300 && info.item_count < 170);
    }
    lw_realm_happening all[64];
    size_t count = 0, rulers = 0;
    EXPECT_OK(lw_realm_list_happenings(realm, 0, all, sizeof *all, 64, &count));
    for (size_t i = 0; i < count; i++)
        rulers += all[i].kind == LW_REALM_NEW_RULER;
    /* Reigns and tenures of 12 to 50 years. */
    EXPECT(keepers >= 4 && keepers <= 16 && rulers >= 4 && rulers <= 16, "%d, %zu", keepers,
           rulers);
    EXPECT(item_known_at(realm, town, item).item);
    lw_realm_destroy(realm);
}
