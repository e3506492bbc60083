/* Short forms of the calls that every test makes. */
#include "fixtures.h"

lw_status read_content(lw_ai *ai, const char *text)
{
    size_t size = strlen(text);
    char *json = test_alloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return lw_ai_read_json(ai, json, size, &test_error);
}

lw_ai_desc brisk_desc(void)
{
    lw_ai_desc desc;
    lw_ai_desc_init(&desc, sizeof desc);
    desc.tick = SECOND;
    desc.period = 1;
    return desc;
}

lw_ai *make_ai(const char *content)
{
    lw_ai_desc desc = brisk_desc();
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(read_content(ai, content));
    return ai;
}

uint64_t add_soul(lw_ai *ai, const char *kind)
{
    lw_ai_soul_desc desc;
    lw_ai_soul_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    uint64_t id;
    EXPECT_OK(lw_ai_add_souls(ai, &desc, 1, &id, &test_error));
    return id;
}

void set_input(lw_ai *ai, const char *input, uint64_t soul, float value)
{
    EXPECT_OK(lw_ai_set_inputs(ai, input, soul ? &soul : NULL, &value, 1, &test_error));
}

float input_of(const lw_ai *ai, const char *input, uint64_t soul)
{
    float value;
    EXPECT_OK(lw_ai_get_inputs(ai, input, soul ? &soul : NULL, 1, &value, &test_error));
    return value;
}

void set_link(lw_ai *ai, const char *input, uint64_t soul, uint64_t link)
{
    EXPECT_OK(lw_ai_set_links(ai, input, &soul, &link, 1, &test_error));
}

void give(lw_ai *ai, const char *good, uint64_t soul, int64_t amount)
{
    EXPECT_OK(lw_ai_add_goods(ai, good, &soul, &amount, 1, &test_error));
}

int64_t held(const lw_ai *ai, const char *good, uint64_t soul)
{
    int64_t amount;
    EXPECT_OK(lw_ai_get_goods(ai, good, &soul, 1, &amount, NULL, &test_error));
    return amount;
}

lw_ai_balance ledger_of(const lw_ai *ai, const char *good)
{
    lw_ai_balance ledger;
    EXPECT_OK(lw_ai_get_balance(ai, good, &ledger, sizeof ledger, &test_error));
    return ledger;
}

lw_ai_soul soul_of(const lw_ai *ai, uint64_t soul)
{
    lw_ai_soul record;
    EXPECT_OK(lw_ai_get_soul(ai, soul, &record, sizeof record));
    return record;
}

bool follows(const lw_ai *ai, uint64_t soul, const char *desire)
{
    const char *followed = soul_of(ai, soul).desire;
    return followed && desire ? strcmp(followed, desire) == 0 : followed == desire;
}

lw_ai_score score_of(const lw_ai *ai, uint64_t soul, const char *desire)
{
    lw_ai_score scores[16];
    size_t count, i = 0;
    EXPECT_OK(lw_ai_list_scores(ai, soul, scores, sizeof *scores, 16, &count, &test_error));
    while (i < count && strcmp(scores[i].desire, desire) != 0)
        i++;
    EXPECT(i < count, "%s", desire);
    return scores[i];
}

int64_t time_of(const lw_ai *ai)
{
    lw_ai_info info;
    EXPECT_OK(lw_ai_get_info(ai, &info, sizeof info));
    return info.time;
}

void pass(lw_ai *ai, int64_t span)
{
    EXPECT_OK(lw_ai_advance(ai, time_of(ai) + span, &test_error));
}

const char *explanation(const lw_ai *ai, uint64_t soul)
{
    size_t size;
    EXPECT_OK(lw_ai_explain(ai, soul, NULL, 0, &size, &test_error));
    char *text = test_alloc(size, 1);
    EXPECT_OK(lw_ai_explain(ai, soul, text, size, NULL, &test_error));
    return text;
}

lw_ai_event *events_of(const lw_ai *ai, size_t *count)
{
    EXPECT_OK(lw_ai_list_events(ai, NULL, 0, 0, count));
    lw_ai_event *events = test_alloc(*count + 1, sizeof *events);
    EXPECT_OK(lw_ai_list_events(ai, events, sizeof *events, *count, count));
    return events;
}

lw_ai_event last_event(const lw_ai *ai, uint64_t soul)
{
    size_t count;
    const lw_ai_event *events = events_of(ai, &count);
    while (count > 0 && events[count - 1].soul != soul)
        count--;
    EXPECT(count > 0);
    return events[count - 1];
}
