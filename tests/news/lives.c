/* Busy worlds over a long time, through saves, and under bad input. */
#include "shire.h"

#include "core/archive.h"

#include <stdlib.h>

#define FOLK 24

typedef struct bustle {
    uint64_t folk[FOLK], goods[2];
    uint64_t day;
} bustle;

static uint64_t add_villager(uint64_t luck)
{
    lw_news_subject_desc desc = subject_of(LW_NEWS_PERSON, "Hob", s.places[luck % s.towns]);
    desc.lying = luck % 5 == 0 ? 0.3 : 0;
    desc.memory = 8;
    desc.attitudes = 4;
    return add(desc);
}

/* Every feature is on. */
static bustle open_bustle(lw_context *context, uint32_t logs)
{
    lw_news_desc rules = usual_rules();
    rules.blur = 0.1;
    rules.scrutiny = 0.5;
    rules.stifling = 0.05;
    rules.notoriety_gain = 0.05;
    rules.bubble_meetings = 2;
    rules.logs = logs;
    open_shire(context, rules, 3);
    bustle b = {0};
    for (uint32_t i = 0; i < 2; i++) {
        b.goods[i] = add(subject_of(LW_NEWS_THING, "wool", 0));
        for (uint32_t town = 0; town < 3; town++)
            set_price(town, b.goods[i], 5 + 4 * ((town + i) % 3));
        add_merchant(LW_NEWS_MERCHANT + i, 2 * i, 2 - 2 * i);
    }
    for (uint64_t i = 0; i < FOLK; i++)
        b.folk[i] = add_villager(i);
    add(subject_of(LW_NEWS_PLAYER, "You", s.places[1]));
    return b;
}

/* Each day the same villain kills someone, who is removed, and another is born. */
static void live(bustle *b, int days, int64_t steps)
{
    for (int i = 0; i < days; i++, b->day++) {
        uint64_t luck = lw_random(3, 0, b->day), *victim = &b->folk[1 + luck % (FOLK - 1)];
        lw_news_event_desc event = event_of("killing", b->folk[0], *victim, s.places[b->day % 3]);
        event.text = b->day % 2 ? "foul play" : NULL;
        report(event, 0);
        EXPECT_OK(lw_news_remove_subjects(s.news, victim, 1, &test_error));
        *victim = add_villager(luck >> 32);
        EXPECT_OK(lw_news_catch_up(s.news, victim, 1, &test_error));
        for (int64_t step = 0; step < steps; step++)
            EXPECT_OK(test_pass_news(s.news, DAY * (step + 1) / steps - DAY * step / steps, NULL));
    }
}

static void check_flat_memory(int days)
{
    lw_context *context = test_context(1, LW_SIMD_BEST);
    bustle b = open_bustle(context, 0);
    lw_context_info early, late;
    live(&b, 300, 1);
    lw_context_get_info(context, &early, sizeof early);
    live(&b, days - 300, 1);
    lw_context_get_info(context, &late, sizeof late);
    EXPECT(late.bytes < early.bytes + early.bytes / 4, "%llu then %llu",
           (unsigned long long)early.bytes, (unsigned long long)late.bytes);
    double significance = record_of(b.folk[0]).significance;
    EXPECT(significance > 5 && significance <= 10, "%g", significance);

    /* Nothing is left over once everyone has gone. */
    lw_news_subject all[64];
    size_t count;
    EXPECT_OK(lw_news_list_subjects(s.news, all, sizeof *all, 64, &count));
    for (size_t i = 0; i < count; i++) {
        EXPECT_OK(lw_news_remove_subjects(s.news, &all[i].id, 1, &test_error));
        pass_days(i < 12);
    }
    EXPECT(info_of().item_count == 0 && info_of().removed_count == 0);
    close_shire();
    lw_context_destroy(context);
}

HEAVY_TEST(after_two_years_memory_is_flat_and_no_significance_has_run_away)
{
    check_flat_memory(730);
}

LONG_TEST(after_a_hundred_years_memory_is_flat_and_no_significance_has_run_away)
{
    check_flat_memory(36525);
}

static lw_archive *save(void)
{
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_news_save(s.news, archive, "news", &test_error));
    return archive;
}

static void save_and_load(void)
{
    lw_archive *archive = save();
    lw_news_destroy(s.news);
    EXPECT_OK(lw_news_load(NULL, s.roads, archive, "news", &s.news, &test_error));
    lw_archive_destroy(archive);
}

TEST(neither_a_save_nor_the_length_of_steps_changes_anything)
{
    uint64_t hashes[2];
    for (int cut = 0; cut < 2; cut++) {
        bustle b = open_bustle(NULL, LW_NEWS_LOG_JOURNEYS | LW_NEWS_LOG_MEETINGS);
        for (int i = 0; i < 10; i++) {
            live(&b, 6, cut ? 1777 : 1);
            if (cut)
                save_and_load();
        }
        hashes[cut] = lw_news_hash(s.news);
        close_shire();
    }
    EXPECT(hashes[0] == hashes[1]);
}

static bool refusing;
static uint64_t requests;

static void *allocate_fitfully(void *user, size_t size)
{
    (void)user;
    return refusing && requests++ % 2 == 0 ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

TEST(an_advance_that_runs_out_of_memory_goes_on_to_the_same_end)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 1;
    desc.allocate = allocate_fitfully;
    desc.release = release;
    lw_context *context;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    uint64_t hashes[2] = {0};
    int stops = 0;
    for (int fitful = 0; fitful < 2; fitful++) {
        open_bustle(context, LW_NEWS_LOG_JOURNEYS | LW_NEWS_LOG_MEETINGS);
        refusing = fitful;
        while (lw_news_advance(s.news, 30 * DAY, NULL) == LW_ERROR_MEMORY) {
            refusing = false;
            lw_archive *archive = save();
            lw_news *copy;
            EXPECT_OK(lw_news_load(NULL, s.roads, archive, "news", &copy, &test_error));
            EXPECT_OK(lw_news_advance(copy, 30 * DAY, &test_error));
            EXPECT(lw_news_hash(copy) == hashes[0]);
            lw_news_destroy(copy);
            lw_archive_destroy(archive);
            refusing = ++stops;
        }
        refusing = false;
        hashes[fitful] = lw_news_hash(s.news);
        close_shire();
    }
    EXPECT(stops > 10 && hashes[0] == hashes[1]);
    lw_context_destroy(context);
}

static void check_damage(int trials)
{
    bustle b = open_bustle(NULL, LW_NEWS_LOG_JOURNEYS);
    live(&b, 8, 1);
    lw_archive *archive = save();
    lwi_section *section = &archive->sections[0];
    lw_news_phrases *english;
    EXPECT_OK(lw_news_phrases_create(NULL, NULL, 0, &english, &test_error));
    int refused = 0;
    for (int i = 0; i < trials; i++) {
        uint64_t luck = lw_random(9, 0, (uint64_t)i);
        unsigned char *byte = &section->bytes[luck % section->size], flip = 1 << (luck >> 61);
        *byte ^= flip;
        lw_news *news = NULL;
        lw_status status = lw_news_load(NULL, s.roads, archive, "news", &news, NULL);
        *byte ^= flip;
        EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED);
        refused += status != LW_OK;
        lw_news_account a;
        if (lw_news_recall(news, s.keepers[1], &(lw_news_query_desc){8, .limit = 1}, &a, sizeof a,
                           1, NULL, NULL) == LW_OK)
            lw_news_say(news, english, &a, sizeof a, 0, 0, NULL, 0, NULL, NULL);
        if (news)
            test_pass_news(news, DAY, NULL);
        lw_news_remove_subjects(news, b.folk, FOLK, NULL);
        lw_news_destroy(news);
    }
    EXPECT(refused > trials / 8);
    section->size--;
    lw_news *news;
    EXPECT_ERROR(lw_news_load(NULL, s.roads, archive, "news", &news, &test_error), LW_ERROR_DAMAGED,
                 "damaged");
    lw_news_phrases_destroy(english);
    lw_archive_destroy(archive);
    close_shire();
}

TEST(a_damaged_save_is_refused_or_harmless)
{
    check_damage(200);
}

LONG_TEST(a_damaged_save_is_refused_or_harmless_in_many_trials)
{
    check_damage(20000);
}

#define REFUSED(call, words) EXPECT_ERROR(call, LW_ERROR_ARGUMENT, words)

TEST(bad_input_is_named_and_changes_nothing)
{
    bustle b = open_bustle(NULL, 0);
    uint64_t inn = add(subject_of(LW_NEWS_PLACE, "The Bell", 0)), hash = lw_news_hash(s.news);
    lw_error *e = &test_error;
    lw_news_desc rules = usual_rules();
    rules.blur = NAN;
    lw_news *other;
    REFUSED(lw_news_create(NULL, &rules, &other, e), "blur");

    lw_news_subject_desc two[2] = {subject_of(LW_NEWS_INNKEEPER, "A", inn),
                                   subject_of(LW_NEWS_INNKEEPER, "B", inn)};
    REFUSED(lw_news_add_subjects(s.news, two, 2, NULL, e), "already has an innkeeper");
    two[1] = subject_of(LW_NEWS_PERSON, "\xff", 0);
    REFUSED(lw_news_add_subjects(s.news, two, 2, NULL, e), "not UTF-8");
    two[1] = subject_of(LW_NEWS_MERCHANT, "B", inn);
    REFUSED(lw_news_add_subjects(s.news, two, 2, NULL, e), "must have a node");
    two[1] = subject_of(LW_NEWS_PLACE, "B", 0);
    two[1].node = s.nodes[0];
    REFUSED(lw_news_add_subjects(s.news, two, 2, NULL, e), "already has a place");
    EXPECT(record_of(inn).innkeeper == 0);

    lw_news_event_desc event = event_of("kiling", 0, 0, 0);
    REFUSED(lw_news_report(s.news, &event, NULL, e), "\"killing\"");
    event = event_of("death", 0, 0, b.folk[0]);
    REFUSED(lw_news_report(s.news, &event, NULL, e), "is not a place");
    event = event_of("death", 12345, 0, 0);
    EXPECT_ERROR(lw_news_report(s.news, &event, NULL, e), LW_ERROR_NOT_FOUND, "an actor");
    REFUSED(lw_news_meet(s.news, b.folk, b.folk, 1, 0, e), "same person");
    REFUSED(lw_news_meet(s.news, b.folk, b.goods, 1, 0, e), "not a person");
    REFUSED(lw_news_advance(s.news, -1, e), "time");
    REFUSED(lw_news_set_positions(s.news, b.folk, (double[]){0, INFINITY, 0}, 1, e), "coordinate");
    lw_news_price prices[2] = {{inn, b.goods[0], 1, 0}, {inn, b.goods[1], -1, 0}};
    REFUSED(lw_news_set_prices(s.news, prices, 2, e), "price is -1");
    const char *kinds = "{\"kinds\": [{\"name\": \"a\"},\n{\"name\": \"b\", \"weight\": 0}]}";
    REFUSED(lw_news_read_json(s.news, kinds, strlen(kinds), e), "line 2");
    EXPECT(lw_news_hash(s.news) == hash);
    close_shire();
}
