/* Reading phrase tables. A table is kept as its parsed JSON, all of which is checked here. */
#include "news/phrases.h"

const lwi_json_value *lwi_find_member(const lwi_json_value *object, lwi_word key)
{
    const lwi_json_value *member = lwi_json_first(object);
    while (member && !lwi_word_is(key, member->key))
        member = lwi_json_next(member);
    return member;
}

const lwi_json_value *lwi_find_phrase(const lw_news_phrases *phrases, lwi_word name)
{
    const lwi_json_value *found = NULL;
    for (size_t i = phrases->count; !found && i-- > 0;)
        found = lwi_find_member(phrases->books[i].phrases, name);
    return found;
}

lw_status lwi_read_plural_rule(const lwi_json *json, const lwi_json_value *object,
                               lwi_plural_rule *rule)
{
    static const lwi_json_field fields[] = {
        {"tag", LWI_FIELD_TEXT, offsetof(lwi_plural_rule, tag), .required = true},
        {"modulo", LWI_FIELD_U32, offsetof(lwi_plural_rule, modulo), .required = false},
        {"from", LWI_FIELD_U32, offsetof(lwi_plural_rule, from), .required = false},
        {"to", LWI_FIELD_U32, offsetof(lwi_plural_rule, to), .required = false},
    };
    *rule = (lwi_plural_rule){.tag = "", .to = UINT32_MAX};
    return lwi_json_read(json, object, fields, LWI_COUNT(fields), rule);
}

static lw_status check_texts(const lwi_json *json, const lwi_json_value *list)
{
    LWI_TRY(lwi_json_expect(json, list, LWI_JSON_ARRAY));
    for (const lwi_json_value *at = lwi_json_first(list); at; at = lwi_json_next(at))
        LWI_TRY(lwi_json_expect(json, at, LWI_JSON_STRING));
    return LW_OK;
}

static lw_status check_word(const lwi_json *json, const lwi_json_value *word)
{
    LWI_TRY(lwi_json_expect(json, word, LWI_JSON_OBJECT));
    for (const lwi_json_value *at = lwi_json_first(word); at; at = lwi_json_next(at))
        LWI_TRY(strcmp(at->key, "tags") == 0 ? check_texts(json, at)
                                             : lwi_json_expect(json, at, LWI_JSON_STRING));
    return LW_OK;
}

static lw_status check_wording(const lw_news_phrases *phrases, const lwi_json *json,
                               const lwi_json_value *wording)
{
    return lwi_json_locate(json, wording, lwi_check_template(phrases, wording->text, json->error));
}

static lw_status check_phrase(const lw_news_phrases *phrases, const lwi_json *json,
                              const lwi_json_value *phrase)
{
    if (phrase->kind == LWI_JSON_STRING)
        return check_wording(phrases, json, phrase);
    LWI_TRY(check_texts(json, phrase));
    if (phrase->count == 0)
        return lwi_json_fail(json, phrase, "\"%s\" has no wording", phrase->key);
    for (const lwi_json_value *at = lwi_json_first(phrase); at; at = lwi_json_next(at))
        LWI_TRY(check_wording(phrases, json, at));
    return LW_OK;
}

static lw_status check_unique(const lwi_json *json, const lwi_json_value *object,
                              const lwi_json_value *member)
{
    if (lwi_json_find(object, member->key) != member)
        return lwi_json_fail(json, member, "\"%s\" comes twice", member->key);
    return LW_OK;
}

static lw_status read_book(const lw_news_phrases *phrases, lwi_phrase_book *book)
{
    static const lwi_json_field fields[] = {
        {"phrases", LWI_FIELD_OBJECT, offsetof(lwi_phrase_book, phrases), .required = false},
        {"words", LWI_FIELD_OBJECT, offsetof(lwi_phrase_book, words), .required = false},
        {"plurals", LWI_FIELD_ARRAY, offsetof(lwi_phrase_book, plurals), .required = false},
        {"initials", LWI_FIELD_OBJECT, offsetof(lwi_phrase_book, initials), .required = false},
        {"decimal_mark", LWI_FIELD_TEXT, offsetof(lwi_phrase_book, decimal_mark),
         .required = false},
    };
    const lwi_json *json = &book->json;
    LWI_TRY(lwi_json_read(json, json->root, fields, LWI_COUNT(fields), book));
    lwi_plural_rule rule;
    for (const lwi_json_value *at = lwi_json_first(book->plurals); at; at = lwi_json_next(at))
        LWI_TRY(lwi_read_plural_rule(json, at, &rule));
    for (const lwi_json_value *at = lwi_json_first(book->initials); at; at = lwi_json_next(at))
        LWI_TRY(check_texts(json, at));
    for (const lwi_json_value *at = lwi_json_first(book->words); at; at = lwi_json_next(at))
        LWI_TRY(check_word(json, at));
    for (const lwi_json_value *at = lwi_json_first(book->phrases); at; at = lwi_json_next(at)) {
        LWI_TRY(check_unique(json, book->phrases, at));
        LWI_TRY(check_phrase(phrases, json, at));
    }
    if (!lwi_find_phrase(phrases, lwi_word_of("sentence")) ||
        !lwi_find_phrase(phrases, lwi_word_of("other")))
        return lwi_json_fail(json, json->root,
                             "a table needs the phrases \"sentence\" and \"other\"");
    return LW_OK;
}

lw_status lw_news_phrases_read_json(lw_news_phrases *phrases, const char *text, size_t size,
                                    lw_error *error)
{
    LWI_REQUIRE(phrases, error);
    LWI_REQUIRE(text, error);
    if (!lwi_grow(phrases->context, &phrases->books, &phrases->room, phrases->count + 1,
                  sizeof *phrases->books))
        return lwi_fail_memory(error);
    lwi_phrase_book *book = &phrases->books[phrases->count];
    *book = (lwi_phrase_book){0};
    LWI_TRY(lwi_json_parse(phrases->context, text, size, &book->json, error));
    phrases->count++;
    lw_status status = read_book(phrases, book);
    book->json.error = NULL;
    if (status != LW_OK) {
        lwi_json_free(&book->json);
        phrases->count--;
    }
    return status;
}

lw_status lw_news_phrases_create(lw_context *context, const char *text, size_t size,
                                 lw_news_phrases **phrases, lw_error *error)
{
    LWI_REQUIRE_OUT(phrases, error);
    lw_news_phrases *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    const char *source = text ? text : lw_news_phrases_built_in(0);
    lw_status status = lw_news_phrases_read_json(made, source, text ? size : strlen(source), error);
    if (status == LW_OK)
        *phrases = made;
    else
        lw_news_phrases_destroy(made);
    return status;
}

void lw_news_phrases_destroy(lw_news_phrases *phrases)
{
    if (!phrases)
        return;
    for (size_t i = 0; i < phrases->count; i++)
        lwi_json_free(&phrases->books[i].json);
    lwi_free(phrases->books);
    lwi_free(phrases);
}
