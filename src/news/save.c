/* The news in a save. Counts of references, clues and ranks are left out, and derived again. */
#include "news/news.h"

static void write_log(lwi_writer *writer, const lwi_news_log *log, size_t size)
{
    lwi_write_u64(writer, log->end - log->first);
    if (log->end > log->first)
        lwi_write(writer, log->records + log->first * size, (log->end - log->first) * size);
}

static void write_subject(lwi_writer *writer, const lwi_subject *subject)
{
    const lwi_traits *traits = &subject->traits;
    lwi_write(writer, traits, sizeof *traits);
    lwi_write_text(writer, subject->name);
    lwi_write(writer, lwi_memories(subject), traits->item_count * sizeof(lwi_memory));
    lwi_write(writer, lwi_acquaintances(subject), traits->attitude_count * sizeof(uint32_t));
    lwi_write(writer, lwi_attitudes(subject), traits->attitude_count * sizeof(float));
    if (subject->extra && traits->role == LW_NEWS_PLACE) {
        const lwi_market *market = subject->extra;
        lwi_write_u64(writer, market->node);
        lwi_write_u32(writer, market->offer_count);
        if (market->offer_count)
            lwi_write(writer, market->offers, market->offer_count * sizeof *market->offers);
    } else if (subject->extra) {
        const lwi_merchant *merchant = subject->extra;
        lwi_write(writer, merchant, sizeof *merchant + merchant->stop_count * sizeof(uint32_t));
    }
}

static void write_news(lwi_writer *writer, const void *object)
{
    const lw_news *news = object;
    lwi_write(writer, &news->rules, LWI_NEWS_RULE_BYTES);
    lwi_write_u64(writer, news->meetings);
    lwi_write_u64(writer, news->tellings);
    lwi_write_u64(writer, news->reports);
    lwi_write_u32(writer, news->step != lwi_news_next_step(news));
    lwi_write_u32(writer, news->cursor);
    lwi_write_u32(writer, (uint32_t)news->kind_count);
    for (size_t i = 0; i < news->kind_count; i++)
        lwi_write(writer, &news->kinds[i], offsetof(lwi_news_kind, fade));
    lwi_ids_write(writer, &news->subject_ids);
    lwi_ids_write(writer, &news->item_ids);
    for (uint32_t i = 0; i < news->item_ids.used; i++) {
        if (!lwi_ids_lives(&news->item_ids, i))
            continue;
        lwi_write(writer, &news->items[i].tale, sizeof(lwi_tale));
        const lwi_footnote *note = &news->footnotes[i];
        lwi_write_u64(writer, note->serial);
        lwi_write_f64(writer, note->significance);
        lwi_write_text(writer, note->text ? note->text : "");
    }
    for (uint32_t i = 0; i < news->subject_ids.used; i++) {
        if (lwi_ids_lives(&news->subject_ids, i))
            write_subject(writer, &news->subjects[i]);
    }
    write_log(writer, &news->meeting_log, sizeof(lw_news_meeting));
    write_log(writer, &news->journey_log, sizeof(lw_news_journey));
}

/* These go into a save whole. */
_Static_assert(sizeof(lwi_tale) == 48 && sizeof(lwi_traits) == 72 && sizeof(lwi_offer) == 16 &&
                   sizeof(lwi_merchant) == 104 && offsetof(lwi_news_kind, fade) == 240 &&
                   LWI_NEWS_RULE_BYTES == 176 && sizeof(lw_news_journey) == 112,
               "a saved record has changed, and needs a new version");

lw_status lw_news_save(const lw_news *news, lw_archive *archive, const char *name, lw_error *error)
{
    LWI_REQUIRE(news, error);
    return lwi_archive_store(archive, name, LWI_NEWS_TAG, LWI_NEWS_VERSION, write_news, news,
                             error);
}

uint64_t lw_news_hash(const lw_news *news)
{
    return news ? lwi_hash_object(write_news, news) : 0;
}
