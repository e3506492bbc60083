/* Making a world of news, and checking what it is given. */
#include "news/news.h"

#include "core/desc.h"
#include "core/unicode.h"

enum {
    PURPOSE_MEETING = 0x6e657773,
    PURPOSE_VISIT,
    PURPOSE_BUBBLE
};

typedef struct rule_range {
    const char *name;
    size_t offset;
    double least, most;
} rule_range;

#define RULE(field, least, most)                                                                   \
    {                                                                                              \
#field, offsetof(lw_news_desc, field), least, most                                         \
    }

static const rule_range rule_ranges[] = {
    RULE(talkativeness, 0, 1),
    RULE(hearsay, 0, 1),
    RULE(half_life, 0.01, 1e6),
    RULE(curiosity, 0, 1),
    RULE(stifling, 0, 1),
    RULE(notoriety_gain, 0, 1),
    RULE(max_notoriety, 0, 1000),
    RULE(notoriety_half_life, 0.01, 1e6),
    RULE(blur, 0, 1),
    RULE(scrutiny, 0, 1),
    RULE(trust, 0, 1000),
    RULE(bubble_radius, 0, LW_NEWS_MAX_AMOUNT),
    RULE(bubble_meetings, 0, LW_NEWS_STEPS_A_DAY),
    RULE(wrap_x, 0, LW_NEWS_MAX_AMOUNT),
    RULE(wrap_z, 0, LW_NEWS_MAX_AMOUNT),
    RULE(price_impact, 0, 1),
    RULE(price_recovery, 0, 1),
};

static double *rule_at(const lw_news_desc *rules, size_t index)
{
    return (double *)((const char *)rules + rule_ranges[index].offset);
}

lw_status lwi_news_check_rules(const lw_news_desc *rules, lw_error *error)
{
    LWI_TRY(lwi_check_range("logs", rules->logs, 0, LW_NEWS_LOG_JOURNEYS | LW_NEWS_LOG_MEETINGS,
                            error));
    if (rules->time <= -LW_MAX_TIME || rules->time > LW_MAX_TIME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "time is %lld; it must be within 2^62 of 0",
                        (long long)rules->time);
    LWI_TRY(lwi_check_range("day_length", (double)rules->day_length, 1e6, 0x1p56, error));
    LWI_TRY(lwi_check_range("items_told", rules->items_told, 0, LWI_MOST_ITEMS_TOLD, error));
    LWI_TRY(lwi_check_range("prices_told", rules->prices_told, 0, LW_NEWS_MAX_MEMORY, error));
    for (size_t i = 0; i < LWI_COUNT(rule_ranges); i++)
        LWI_TRY(lwi_check_range(rule_ranges[i].name, *rule_at(rules, i), rule_ranges[i].least,
                                rule_ranges[i].most, error));
    return LW_OK;
}

lw_status lwi_news_check_text(const char *what, const char *text, lw_error *error)
{
    for (size_t at = 0; text && text[at];) {
        size_t length = lwi_utf8_length(text + at);
        if (length == 0)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is not UTF-8 at byte %zu", what, at);
        at += length;
        if (at > LW_NEWS_MAX_TEXT)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is longer than %d bytes", what,
                            LW_NEWS_MAX_TEXT);
    }
    return LW_OK;
}

void lwi_news_apply_rules(lw_news *news)
{
    news->meeting_key = lwi_key(news->rules.seed, PURPOSE_MEETING);
    news->visit_key = lwi_key(news->rules.seed, PURPOSE_VISIT);
    news->bubble_key = lwi_key(news->rules.seed, PURPOSE_BUBBLE);
    lwi_derive_eagerness(news);
    lwi_news_set_time(news, news->rules.time);
    news->step = lwi_news_next_step(news);
}

lw_news *lwi_news_make_empty(lw_context *context, const lw_roads *roads)
{
    uint32_t level = lwi_simd_level(context);
    lw_news *news = lwi_alloc(context, 1, sizeof *news);
    if (news)
        *news = (lw_news){.context = context,
                          .roads = roads,
                          .kernels = LWI_PICK_KERNELS(lwi_news_clues, level),
                          .minds.chunks.context = context,
                          .names.chunks.context = context,
                          .subject_ids.kind = LWI_ID_NEWS_SUBJECT,
                          .item_ids.kind = LWI_ID_NEWS_ITEM};
    return news;
}

void lw_news_desc_init(lw_news_desc *desc, size_t size)
{
    const lw_news_desc defaults = {
        .day_length = INT64_C(86400000000),
        .items_told = 3,
        .prices_told = 24,
        .talkativeness = 0.9,
        .hearsay = 0.7,
        .half_life = 10,
        .curiosity = 0.1,
        .notoriety_gain = 0.001,
        .max_notoriety = 9,
        .notoriety_half_life = 30,
        .trust = 3,
        .bubble_radius = 100,
        .bubble_meetings = 48,
        .price_impact = 0.03,
        .price_recovery = 0.02,
    };
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_news_create(lw_context *context, const lw_news_desc *desc, lw_news **news,
                         lw_error *error)
{
    LWI_REQUIRE_OUT(news, error);
    lw_news_desc rules;
    lw_news_desc_init(&rules, sizeof rules);
    LWI_TRY(lwi_desc_read(&rules, sizeof rules, desc, "lw_news_desc", error));
    LWI_TRY(lwi_news_check_rules(&rules, error));
    for (size_t i = 0; i < LWI_COUNT(rule_ranges); i++)
        *rule_at(&rules, i) = lwi_news_tidy(*rule_at(&rules, i));

    lw_news *made = lwi_news_make_empty(context, rules.roads);
    if (!made)
        return lwi_fail_memory(error);
    memcpy(&made->rules, &rules, LWI_NEWS_RULE_BYTES);
    made->rules.size = LWI_NEWS_RULE_BYTES;
    lwi_news_apply_rules(made);
    const char *kinds = lw_news_built_in(0);
    lw_status status = lw_news_read_json(made, kinds, strlen(kinds), error);
    if (status == LW_OK)
        *news = made;
    else
        lw_news_destroy(made);
    return status;
}

void lw_news_destroy(lw_news *news)
{
    if (!news)
        return;
    /* A load that failed may have ids without their arrays. */
    for (uint32_t i = 0; news->subjects && i < news->subject_ids.used; i++) {
        if (lwi_ids_lives(&news->subject_ids, i))
            lwi_free_subject_extra(&news->subjects[i]);
    }
    for (uint32_t i = 0; news->footnotes && i < news->item_ids.used; i++) {
        if (lwi_ids_lives(&news->item_ids, i))
            lwi_free(news->footnotes[i].text);
    }
    lwi_scratch_free(&news->minds.chunks);
    lwi_scratch_free(&news->names.chunks);
    void *blocks[] = {news->mentions,
                      news->kinds,
                      news->subject_ids.slots,
                      news->item_ids.slots,
                      news->subjects,
                      news->items,
                      news->footnotes,
                      news->ranks,
                      news->meeting_log.records,
                      news->journey_log.records,
                      news->stands,
                      news->trips,
                      news->legs,
                      news->goals,
                      news->times,
                      news->crowd,
                      news};
    for (size_t i = 0; i < LWI_COUNT(blocks); i++)
        lwi_free(blocks[i]);
}

lw_status lw_news_get_info(const lw_news *news, lw_news_info *info, size_t size)
{
    LWI_REQUIRE(news, NULL);
    lw_news_info record = {.time = news->rules.time,
                           .meetings = news->meetings,
                           .tellings = news->tellings,
                           .subject_count = news->subject_ids.living - news->removed_count,
                           .removed_count = news->removed_count,
                           .item_count = news->item_ids.living,
                           .kind_count = (uint32_t)news->kind_count};
    return lwi_record_write(info, size, &record, sizeof record);
}
