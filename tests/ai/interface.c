/* Bad input is refused with its cause, and changes nothing. */
#include "fixtures.h"

static const char basics[] =
    "{'inputs': [{'name': 'hunger', 'spread': 1}, {'name': 'bread', 'type': 'good'}],"
    " 'kinds': [{'name': 'man'}]}";

#define DESIRE(keys) "{'inputs': [{'name': 'new'}],\n'desires': [{'name': 'x', " keys "}]}"
#define PART(keys) DESIRE("'considerations': [{" keys "}]")
#define ACTION(keys) DESIRE("'actions': [{" keys "}]")
#define RESERVE "{'type': 'reserve', 'input': 'bread'},"

TEST(bad_content_is_refused_with_its_line_and_none_of_it_is_kept)
{
    static const char *const cases[][2] = {
        {PART("'input': 'hungr'"), "the nearest is \"hunger\""},
        {PART("'input': 'hunger', 'curve': 'bel'"), "\"bell\""},
        {PART("'input': 'hunger', 'from': 1"), "must differ"},
        {PART("'input': 'hunger', 'to': 1e99"), "to is"},
        {PART("'input': 'hour', 'curve': 'window', 'to': 25"), "to is 25"},
        {PART("'input': 'hunger', 'curve': 'points'"), "count of points"},
        {PART("'input': 'hunger', 'curve': 'points', 'points': [[1, 0], [1, 1]]"), "must rise"},
        {PART("'input': 'hunger', 'curve': 'points', 'points': [1, 0]"), "[input, response]"},
        {PART("'input': 'hunger', 'points': [[0, 0], [1, 1]]"), "has no points"},
        {PART("'input': 'hunger', 'offset': 'bread'"), "has type \"good\""},
        {PART("'input': 'distance'"), "needs a target"},
        {ACTION("'type': 'go'"), "needs a target"},
        {ACTION("'type': 'use'"), "needs an input of type \"good\""},
        {ACTION("'type': 'use', 'input': 'bread', 'amount': 1.5"), "whole"},
        {ACTION("'type': 'change', 'input': 'indoors'"), "built in"},
        {ACTION("'seconds': 3"), "only a wait"},
        {DESIRE("'targets': 'man', 'actions': [" RESERVE RESERVE RESERVE RESERVE RESERVE "]"),
         "at most 4"},
        {DESIRE("'kinds': ['woman']"), "unknown kind"},
        {DESIRE("'among': 'hunger'"), "not \"pair\""},
        {DESIRE("'weight': -1"), "weight is -1"},
        {"{'inputs':\n[{'name': 'bread'}]}", "has type \"good\""},
        {"{'inputs':\n[{'name': 'hour', 'type': 'world'}]}", "built in"},
        {"{'inputs':\n[{'name': 'y', 'type': 'good', 'drift': 1}]}", "no spread or drift"},
        {"{'kinds':\n[{'name': 'y', 'choices': 9}]}", "choices is 9"},
    };
    lw_ai *ai = make_ai(basics);
    uint64_t hash = lw_ai_hash(ai);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT(read_content(ai, cases[i][0]) != LW_OK, "%s", cases[i][0]);
        EXPECT(strstr(test_error.message, cases[i][1]) && test_error.line == 2, "%s: %s",
               cases[i][0], test_error.message);
        EXPECT(lw_ai_hash(ai) == hash);
    }
    lw_ai_destroy(ai);
}

TEST(a_bad_call_on_many_souls_changes_none)
{
    lw_ai *ai = make_ai(basics);
    uint64_t men[2] = {add_soul(ai, "man"), add_soul(ai, "man")}, mixed[2] = {men[0], 77};
    uint64_t hash = lw_ai_hash(ai);
    const float values[3] = {1, 2, 3};
    lw_error *e = &test_error;
    lw_ai_soul_desc descs[2];
    lw_ai_soul_desc_init(&descs[0], sizeof *descs);
    descs[1] = descs[0];
    descs[1].position[1] = NAN;
    EXPECT_ERROR(lw_ai_add_souls(ai, descs, 2, NULL, e), LW_ERROR_ARGUMENT, "position is NaN");
    EXPECT_ERROR(lw_ai_remove_souls(ai, mixed, 2, e), LW_ERROR_NOT_FOUND, "id 77, at 1");
    EXPECT_ERROR(lw_ai_set_inputs(ai, "hunger", mixed, values, 2, e), LW_ERROR_NOT_FOUND, "77");
    EXPECT_ERROR(lw_ai_set_inputs(ai, "hunger", NULL, values, 3, e), LW_ERROR_ARGUMENT,
                 "count is 3");
    EXPECT_ERROR(lw_ai_set_inputs(ai, "bread", men, values, 2, e), LW_ERROR_ARGUMENT, "\"good\"");
    EXPECT_ERROR(lw_ai_set_inputs(ai, "hour", NULL, values, 1, e), LW_ERROR_ARGUMENT, "built in");
    EXPECT_ERROR(lw_ai_add_goods(ai, "bread", men, (int64_t[]){5, INT64_MIN}, 2, e),
                 LW_ERROR_ARGUMENT, "free");
    EXPECT_ERROR(lw_ai_add_goods(ai, "bread", men, (int64_t[]){5, LW_AI_MAX_GOODS}, 2, e),
                 LW_ERROR_ARGUMENT, "LW_AI_MAX_GOODS");
    EXPECT_ERROR(lw_ai_remove_buildings(ai, men, 1, e), LW_ERROR_NOT_FOUND, "no building");
    EXPECT_ERROR(lw_ai_report(ai, &(lw_ai_outcome){men[0], 1, LW_AI_RUNNING}, 1, e),
                 LW_ERROR_ARGUMENT, "state is 0");
    EXPECT_ERROR(lw_ai_advance(ai, -1, e), LW_ERROR_ARGUMENT, "last tick");
    EXPECT_ERROR(lw_ai_explain(ai, men[0], (char[4]){0}, 4, NULL, e), LW_ERROR_CAPACITY, "needed");
    EXPECT(lw_ai_hash(ai) == hash);
    lw_ai_destroy(ai);
}

TEST(a_soul_that_returns_with_its_key_has_the_same_traits)
{
    lw_ai *ai = make_ai(basics);
    lw_ai_soul_desc desc;
    lw_ai_soul_desc_init(&desc, sizeof desc);
    float hunger[3];
    for (uint64_t i = 0, id; i < 3; i++) {
        desc.key = 5 + i % 2;
        EXPECT_OK(lw_ai_add_souls(ai, &desc, 1, &id, &test_error));
        hunger[i] = input_of(ai, "hunger", id);
        EXPECT_OK(lw_ai_remove_souls(ai, &id, 1, &test_error));
    }
    EXPECT(hunger[0] == hunger[2] && hunger[0] != hunger[1]);
    lw_ai_destroy(ai);
}

/* A population with a reservation, a cooldown, a pair, a gap in its ids and an unread event. */
static lw_ai *make_busy_ai(void)
{
    lw_ai *ai = make_ai(basics);
    EXPECT_OK(read_content(
        ai, "{'inputs': [{'name': 'love', 'type': 'pair'}], 'desires': ["
            " {'name': 'beg', 'kinds': ['man'], 'among': 'love', 'retry': 4, 'repeat': true,"
            "  'considerations': [{'input': 'love'}],"
            "  'actions': [{'type': 'reserve', 'input': 'bread'}, {'type': 'wait', 'seconds': 3},"
            "              {'type': 'take', 'input': 'bread'}]}]}"));
    uint64_t men[4];
    for (int i = 0; i < 4; i++)
        men[i] = add_soul(ai, "man");
    give(ai, "bread", men[3], 2);
    for (int i = 0; i < 3; i++)
        EXPECT_OK(lw_ai_set_pairs(ai, "love", &men[i], &men[3], (float[]){1}, 1, &test_error));
    pass(ai, 2 * SECOND);
    EXPECT_OK(lw_ai_remove_souls(ai, &men[1], 1, &test_error));
    return ai;
}

static void use_hard(lw_ai *ai)
{
    lw_ai_soul souls[4];
    size_t count;
    lw_ai_info info;
    EXPECT_OK(lw_ai_get_info(ai, &info, sizeof info));
    for (int i = 0; i < 8; i++)
        lw_ai_advance(ai, info.time + i * SECOND / 1000 * (i < 4 ? 1 : 1000), NULL);
    events_of(ai, &count);
    EXPECT_OK(lw_ai_list_souls(ai, souls, sizeof *souls, 4, &count));
    for (size_t i = 0; i < count; i++) {
        lw_ai_explain(ai, souls[i].id, NULL, 0, NULL, NULL);
        EXPECT_OK(lw_ai_remove_souls(ai, &souls[i].id, 1, &test_error));
    }
    lw_ai_balance ledger = {0};
    lw_ai_get_balance(ai, "bread", &ledger, sizeof ledger, NULL);
    EXPECT(ledger.held == 0 && ledger.reserved == 0);
}

/* A host's section has another tag, so the changed bytes go back into the archive's own. */
TEST(a_save_with_any_byte_changed_is_refused_or_is_safe_to_use)
{
    lw_ai *ai = make_busy_ai(), *loaded;
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_ai_save(ai, archive, "souls", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "souls", &section, sizeof section));
    unsigned char *bytes = (unsigned char *)section.bytes;
    lw_context *context = test_context(1, LW_SIMD_BEST);
    int refused = 0;
    for (size_t i = 0; i < 2 * section.size; i++) {
        unsigned char flip = i % 2 ? 0x01 : 0x42;
        bytes[i / 2] ^= flip;
        lw_status status = lw_ai_load(context, NULL, archive, "souls", &loaded, &test_error);
        EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED ||
               strstr(test_error.message, "traffic"));
        refused += status != LW_OK;
        if (status == LW_OK) {
            use_hard(loaded);
            lw_ai_destroy(loaded);
        }
        bytes[i / 2] ^= flip;
    }
    EXPECT(refused > 500, "%d", refused);
    EXPECT_OK(lw_ai_load(NULL, NULL, archive, "souls", &loaded, &test_error));
    pass(ai, MINUTE);
    pass(loaded, MINUTE);
    size_t counts[2];
    events_of(ai, &counts[0]);
    events_of(loaded, &counts[1]);
    EXPECT(lw_ai_hash(loaded) == lw_ai_hash(ai) && counts[0] == counts[1]);
    lw_ai_destroy(loaded);
    lw_ai_destroy(ai);
    lw_archive_destroy(archive);
    lw_context_destroy(context);
}

TEST(years_without_souls_pass_at_once_and_as_they_would_tick_by_tick)
{
    lw_ai *whole = make_ai(basics), *cut = make_ai(basics);
    pass(whole, 100 * SECOND);
    for (int i = 0; i < 100; i++)
        pass(cut, SECOND);
    EXPECT(lw_ai_hash(whole) == lw_ai_hash(cut));
    pass(whole, 365000 * DAY);
    EXPECT(time_of(whole) == time_of(cut) + 365000 * DAY);
    lw_ai_destroy(whole);
    lw_ai_destroy(cut);
}
