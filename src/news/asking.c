/* Questions: what someone knows, what they will say, and who told them. */
#include "news/news.h"

#include "core/desc.h"

typedef struct question {
    lw_news_query_desc desc;
    uint32_t subject, place, kind, item;
    uint32_t bits; /* That a fitting item has. */
} question;

void lw_news_query_desc_init(lw_news_query_desc *desc, size_t size)
{
    const lw_news_query_desc defaults = {.since = -LW_MAX_TIME, .until = LW_MAX_TIME};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status read_question(const lw_news *news, const lw_news_query_desc *query, question *q,
                               lw_error *error)
{
    lw_news_query_desc_init(&q->desc, sizeof q->desc);
    LWI_TRY(lwi_desc_read(&q->desc, sizeof q->desc, query, "lw_news_query_desc", error));
    LWI_TRY(lwi_find_subject_or_none(news, q->desc.subject, LWI_WANT_MENTIONED, "subject",
                                     &q->subject, error));
    LWI_TRY(lwi_find_subject_or_none(news, q->desc.place, LWI_WANT_MENTIONED, "place", &q->place,
                                     error));
    bool is_actor = q->desc.subject && news->subjects[q->subject].traits.role != LW_NEWS_PLACE;
    q->bits = is_actor ? lwi_actor_bits(q->subject) : 0;
    q->kind = q->item = LWI_NOBODY;
    if (q->desc.kind)
        LWI_TRY(lwi_news_find_kind(news, q->desc.kind, &q->kind, error));
    return q->desc.item ? lwi_find_item(news, q->desc.item, &q->item, error) : LW_OK;
}

static bool answers(const lw_news *news, const lwi_subject *person, uint32_t at, const question *q)
{
    if ((lwi_clues(person)[at] & q->bits) != q->bits)
        return false;
    const lwi_tale *tale = &news->items[lwi_item_of(lwi_memories(person)[at])].tale;
    int64_t time = lwi_believed_time(news, tale);
    return (q->subject == LWI_NOBODY || lwi_tale_is_about(tale, q->subject)) &&
           (q->place == LWI_NOBODY || tale->place == q->place) &&
           (q->kind == LWI_NOBODY || tale->kind == q->kind) &&
           (q->item == LWI_NOBODY || tale->origin == q->item) && time >= q->desc.since &&
           time <= q->desc.until;
}

static double feeling_about(const lw_news *news, uint32_t person, const lwi_tale *tale)
{
    double feeling = 0;
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        feeling +=
            news->kinds[tale->kind].fortunes[i] * lwi_attitude_to(news, person, tale->actors[i]);
    return lwi_news_tidy(lwi_clamp(feeling, -1, 1));
}

/* Where the accounts go. With no `records` it only counts. */
typedef struct answer {
    lw_news_account *records;
    size_t size, count;
} answer;

static void add_account(const lw_news *news, uint32_t person, lwi_memory memory, uint32_t item,
                        answer *out)
{
    size_t index = out->count++;
    if (!out->records)
        return;
    const lwi_tale *tale = &news->items[item].tale;
    const lwi_footnote *note = &news->footnotes[tale->origin];
    int64_t time = lwi_believed_time(news, tale);
    lw_news_account account = {.item = lwi_id_at(&news->item_ids, tale->origin),
                               .key = news->item_ids.slots[tale->origin].key,
                               .knower = lwi_subject_id(news, person),
                               .teller = lwi_subject_id(news, lwi_teller_of(memory)),
                               .place = lwi_subject_id(news, tale->place),
                               .time = time,
                               .age = news->rules.time - time,
                               .amount = tale->amount,
                               .significance = note->significance,
                               .feeling = feeling_about(news, person, tale),
                               .hands = lwi_hands_of(memory),
                               .flags = (tale->flags & ~LWI_ONCE_LOST) |
                                        (lwi_freshness(news, tale) > 0 ? 0u : LW_NEWS_TOO_OLD),
                               .secret = tale->secret,
                               .kind = news->kinds[tale->kind].name,
                               .text = note->text ? note->text : ""};
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        account.actors[i] = lwi_subject_id(news, tale->actors[i]);
    lwi_record_write((char *)out->records + index * out->size, out->size, &account, sizeof account);
}

typedef void gather_fn(const lw_news *news, uint32_t person, const question *q, answer *out);

/* Counts, then copies if there is room. */
static lw_status copy_accounts(const lw_news *news, uint32_t person, const question *q,
                               gather_fn *gather, answer out, size_t capacity, size_t *count)
{
    if (out.records && out.size == 0)
        return LW_ERROR_ARGUMENT;
    answer counted = {0};
    gather(news, person, q, &counted);
    if (count)
        *count = counted.count;
    if (out.records && capacity < counted.count)
        return LW_ERROR_CAPACITY;
    if (out.records)
        gather(news, person, q, &out);
    return LW_OK;
}

static void gather_answers(const lw_news *news, uint32_t person, const question *q, answer *out)
{
    const lwi_subject *subject = &news->subjects[person];
    size_t limit = q->desc.limit ? q->desc.limit : SIZE_MAX;
    for (uint32_t at = 0; at < subject->traits.item_count && out->count < limit; at++) {
        lwi_memory memory = lwi_memories(subject)[at];
        if (answers(news, subject, at, q))
            add_account(news, person, memory, lwi_item_of(memory), out);
    }
}

lw_status lw_news_recall(const lw_news *news, uint64_t person, const lw_news_query_desc *query,
                         lw_news_account *accounts, size_t size, size_t capacity, size_t *count,
                         lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, &person, 1, LWI_WANT_PERSON, "person", error));
    question q;
    LWI_TRY(read_question(news, query, &q, error));
    lw_status status = copy_accounts(news, (uint32_t)person, &q, gather_answers,
                                     (answer){accounts, size, 0}, capacity, count);
    if (status != LW_OK)
        lwi_report(error, status, "%zu records of %zu bytes are too few for the answer", capacity,
                   size);
    return status;
}

/* A teller who has since heard the story anew, through other hands, is no link in this chain. The
 * hands fall at each link, so it ends. */
static void gather_chain(const lw_news *news, uint32_t person, const question *q, answer *out)
{
    for (uint32_t due = LWI_NOBODY; person != LWI_NOBODY;) {
        const lwi_subject *subject = &news->subjects[person];
        uint32_t at = lwi_find_topic(news, subject, &news->items[q->item]);
        if (at == LWI_NOBODY)
            return;
        lwi_memory memory = lwi_memories(subject)[at];
        uint32_t hands = lwi_hands_of(memory);
        if (news->items[lwi_item_of(memory)].tale.origin != q->item ||
            (due != LWI_NOBODY && hands != due && hands != 0))
            return;
        add_account(news, person, memory, lwi_item_of(memory), out);
        person = lwi_teller_of(memory);
        due = hands - 1;
    }
}

lw_status lw_news_trace(const lw_news *news, uint64_t person, uint64_t item,
                        lw_news_account *accounts, size_t size, size_t capacity, size_t *count)
{
    LWI_TRY(lwi_check_subjects(news, &person, 1, LWI_WANT_PERSON, "person", NULL));
    question q = {0};
    LWI_TRY(lwi_find_item(news, item, &q.item, NULL));
    return copy_accounts(news, (uint32_t)person, &q, gather_chain, (answer){accounts, size, 0},
                         capacity, count);
}

static void give_answers(lw_news *news, uint32_t speaker, uint32_t listener, const question *q,
                         size_t limit, answer *out)
{
    const lwi_subject *subject = &news->subjects[speaker];
    uint32_t groups = listener == LWI_NOBODY ? 0 : news->subjects[listener].traits.groups;
    uint32_t learnt = 0;
    uint64_t key = lwi_meeting_key(news, 0);
    for (uint32_t at = 0; at < subject->traits.item_count && out->count < limit; at++) {
        lwi_memory memory = lwi_memories(subject)[at];
        if (!answers(news, subject, at, q) || !lwi_may_tell(news, memory, groups))
            continue;
        uint64_t luck = lwi_draw(key, at);
        uint32_t told = lwi_distort(news, speaker, lwi_item_of(memory), luck);
        add_account(news, speaker, memory, told, out);
        if (listener != LWI_NOBODY)
            learnt += lwi_pass_on(news, speaker, listener, memory, told, luck) == LWI_LEARNT;
        lwi_release_item(news, told);
    }
    lwi_end_meeting(news, speaker, listener, LW_NEWS_TELL, learnt);
}

lw_status lw_news_ask(lw_news *news, uint64_t speaker, uint64_t listener,
                      const lw_news_query_desc *query, lw_news_account *accounts, size_t size,
                      size_t capacity, size_t *count, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, &speaker, 1, LWI_WANT_PERSON, "speaker", error));
    uint32_t asker;
    LWI_TRY(lwi_find_subject_or_none(news, listener, LWI_WANT_PERSON, "listener", &asker, error));
    LWI_REQUIRE(accounts, error);
    LWI_REQUIRE(count, error);
    if (speaker == listener || size == 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s",
                        size ? "the speaker is the listener" : "size is 0");
    question q;
    LWI_TRY(read_question(news, query, &q, error));
    if (!lwi_reserve_meetings(news, 1, news->subjects[(uint32_t)speaker].traits.item_count, 0))
        return lwi_fail_memory(error);
    answer out = {accounts, size, 0};
    size_t limit = q.desc.limit ? LWI_MIN(q.desc.limit, capacity) : capacity;
    give_answers(news, (uint32_t)speaker, asker, &q, limit, &out);
    *count = out.count;
    return LW_OK;
}
