/* The language of templates.
 *
 *     {a}  {a.genitive}        a part, or a form of it
 *     {a?me=I|plural=they|it}  the first branch whose tags, joined by +, the part has
 *     {?this|that}             a branch by chance
 *     {#phrase}  {#phrase a}   another phrase, in which `it` is that part
 *     ^  ~{                    a capital next; a sign as it stands
 *
 * One parser checks a template, skips a branch and speaks. Names are never parsed. */
#include "news/phrases.h"

#include "core/desc.h"

#define MOST_DEPTH 40         /* Of braces and phrases within one another. */
#define MOST_EXPANSIONS 10000 /* Phrases in one sentence. */

static const char *const part_names[LWI_PART_COUNT] = {
    "a",    "b",     "c",      "speaker", "listener", "teller",  "place", "amount", "hands",
    "days", "weeks", "months", "years",   "age",      "feeling", "text",  "kind",   "it"};

typedef struct template_reader {
    lwi_speech *speech;
    const char *at;
    lwi_part it;
} template_reader;

static lw_status read_run(template_reader *r, bool spoken);

static lwi_word read_name(template_reader *r)
{
    lwi_word name = {r->at, strcspn(r->at, "{}|?.#=+^~ ")};
    r->at += name.length;
    return name;
}

static bool skip_sign(template_reader *r, char sign)
{
    bool found = *r->at == sign;
    r->at += found;
    return found;
}

static lw_status read_part(template_reader *r, lwi_part *part)
{
    lwi_suggestion suggestion = {.wrong = read_name(r)};
    for (int i = 0; i < LWI_PART_COUNT; i++) {
        if (lwi_word_is(suggestion.wrong, part_names[i])) {
            *part = i == LWI_PART_IT ? r->it : (lwi_part)i;
            return LW_OK;
        }
    }
    for (int i = 0; i < LWI_PART_COUNT; i++)
        lwi_suggest(&suggestion, lwi_word_of(part_names[i]));
    lwi_report_unknown(r->speech->error, "part", &suggestion);
    return LW_ERROR_ARGUMENT;
}

static lw_status read_template(lwi_speech *speech, const char *text, lwi_part it, bool spoken)
{
    template_reader r = {speech, text, it};
    LWI_TRY(read_run(&r, spoken));
    if (*r.at)
        return lwi_fail(speech->error, LW_ERROR_ARGUMENT,
                        "a %c stands outside braces; write ~%c for the sign itself", *r.at, *r.at);
    return LW_OK;
}

static lw_status speak_phrase(lwi_speech *speech, const lwi_json_value *phrase, lwi_part it)
{
    if (++speech->expansions > MOST_EXPANSIONS)
        return lwi_fail(speech->error, LW_ERROR_ARGUMENT, "a sentence uses more than %d phrases",
                        MOST_EXPANSIONS);
    const lwi_json_value *wording = phrase;
    if (phrase->kind == LWI_JSON_ARRAY)
        wording += 1 + lwi_below(speech->key, speech->draws++, phrase->count);
    return read_template(speech, wording->text, it, true);
}

/* {#kind} is the phrase that has the name of the item's kind, or else "other". */
static lw_status read_call(template_reader *r, bool spoken)
{
    lwi_speech *speech = r->speech;
    lwi_word name = read_name(r);
    lwi_part it = r->it;
    if (skip_sign(r, ' '))
        LWI_TRY(read_part(r, &it));
    bool by_kind = lwi_word_is(name, "kind");
    if (!spoken && (speech->news || by_kind))
        return LW_OK;
    const lwi_json_value *phrase =
        lwi_find_phrase(speech->phrases, by_kind ? lwi_word_of(speech->account.kind) : name);
    if (!phrase && by_kind)
        phrase = lwi_find_phrase(speech->phrases, lwi_word_of("other"));
    if (!phrase)
        return lwi_fail(speech->error, LW_ERROR_ARGUMENT, "there is no phrase \"%.*s\"",
                        (int)name.length, name.at);
    return spoken ? speak_phrase(speech, phrase, it) : LW_OK;
}

/* Reads a branch's tags, if it has any, and gives whether the part has them all. */
static bool read_tags(template_reader *r, lwi_part part, bool asked)
{
    if (r->at[strcspn(r->at, "{}|?.#=^~ ")] != '=')
        return asked;
    do {
        lwi_word tag = read_name(r);
        asked = asked && lwi_part_has_tag(r->speech, part, tag);
    } while (skip_sign(r, '+'));
    r->at++;
    return asked;
}

static lw_status read_choice(template_reader *r, lwi_part part, bool spoken)
{
    do {
        bool chosen = read_tags(r, part, spoken);
        LWI_TRY(read_run(r, chosen));
        spoken = spoken && !chosen;
    } while (skip_sign(r, '|'));
    return LW_OK;
}

/* Gives the count of branches, and speaks the one numbered `chosen`. */
static lw_status read_branches(template_reader *r, uint32_t chosen, uint32_t *count)
{
    *count = 0;
    do
        LWI_TRY(read_run(r, (*count)++ == chosen));
    while (skip_sign(r, '|'));
    return LW_OK;
}

static lw_status read_chance(template_reader *r, bool spoken)
{
    const char *start = r->at;
    uint32_t count;
    LWI_TRY(read_branches(r, UINT32_MAX, &count));
    if (!spoken)
        return LW_OK;
    r->at = start;
    uint32_t chosen = lwi_below(r->speech->key, r->speech->draws++, count);
    return read_branches(r, chosen, &count);
}

static lw_status read_directive(template_reader *r, bool spoken)
{
    if (skip_sign(r, '#'))
        return read_call(r, spoken);
    if (skip_sign(r, '?'))
        return read_chance(r, spoken);
    lwi_part part;
    LWI_TRY(read_part(r, &part));
    if (skip_sign(r, '?'))
        return read_choice(r, part, spoken);
    lwi_word form = skip_sign(r, '.') ? read_name(r) : lwi_word_of("name");
    if (spoken)
        lwi_utter_part(r->speech, part, form);
    return LW_OK;
}

static lw_status read_braces(template_reader *r, bool spoken)
{
    lwi_speech *speech = r->speech;
    if (++speech->depth > MOST_DEPTH)
        return lwi_fail(speech->error, LW_ERROR_ARGUMENT,
                        "phrases lie more than %d deep; does one use itself?", MOST_DEPTH);
    LWI_TRY(read_directive(r, spoken));
    speech->depth--;
    if (!skip_sign(r, '}'))
        return lwi_fail(speech->error, LW_ERROR_ARGUMENT, "a { lacks its }");
    return LW_OK;
}

/* Up to the end of the template or of the branch. */
static lw_status read_run(template_reader *r, bool spoken)
{
    while (*r->at && *r->at != '|' && *r->at != '}') {
        if (skip_sign(r, '{')) {
            LWI_TRY(read_braces(r, spoken));
        } else if (skip_sign(r, '^')) {
            r->speech->capital |= spoken;
        } else {
            size_t length = skip_sign(r, '~') && *r->at;
            length += strcspn(r->at + length, "{}|^~");
            if (spoken)
                lwi_utter_phrase(r->speech, r->at, length);
            r->at += length;
        }
    }
    return LW_OK;
}

lw_status lwi_check_template(const lw_news_phrases *phrases, const char *text, lw_error *error)
{
    lwi_speech speech = {.phrases = phrases, .error = error};
    return read_template(&speech, text, LWI_PART_A, false);
}

static lw_status cast_speech(lwi_speech *speech, uint64_t listener)
{
    const lw_news_account *account = &speech->account;
    const uint64_t ids[LWI_SUBJECT_PARTS] = {
        account->actors[0], account->actors[1], account->actors[2], account->knower,
        listener,           account->teller,    account->place};
    for (int i = 0; i < LWI_SUBJECT_PARTS; i++)
        LWI_TRY(lwi_find_subject_or_none(speech->news, ids[i], LWI_WANT_MENTIONED, part_names[i],
                                         &speech->subjects[i], speech->error));
    LWI_REQUIRE(account->kind, speech->error);
    return lwi_check_range("amount", account->amount, -LW_NEWS_MAX_AMOUNT, LW_NEWS_MAX_AMOUNT,
                           speech->error);
}

lw_status lw_news_say(const lw_news *news, const lw_news_phrases *phrases,
                      const lw_news_account *account, size_t size, uint64_t listener,
                      uint64_t variation, char *text, size_t capacity, size_t *count,
                      lw_error *error)
{
    LWI_REQUIRE(news, error);
    LWI_REQUIRE(phrases, error);
    LWI_REQUIRE(account, error);
    lwi_speech speech = {.news = news, .phrases = phrases, .error = error};
    lwi_record_write(&speech.account, sizeof speech.account, account, size);
    LWI_TRY(cast_speech(&speech, listener));
    speech.key = lwi_draw(lwi_key(speech.account.knower, speech.account.item), variation);

    const lwi_json_value *sentence = lwi_find_phrase(phrases, lwi_word_of("sentence"));
    lwi_speech measure = speech;
    LWI_TRY(speak_phrase(&measure, sentence, LWI_PART_A));
    if (count)
        *count = measure.length + 1;
    if (!text)
        return LW_OK;
    if (capacity <= measure.length)
        return lwi_fail(error, LW_ERROR_CAPACITY, "the sentence needs %zu bytes, and has %zu",
                        measure.length + 1, capacity);
    speech.text = text;
    text[measure.length] = '\0';
    return speak_phrase(&speech, sentence, LWI_PART_A);
}
