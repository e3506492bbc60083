/* Kinds of news, from descriptors or from JSON. */
#include "news/news.h"

#include "core/desc.h"
#include "core/json.h"
#include "core/text.h"

static size_t index_of_kind(const lw_news *news, const char *name)
{
    size_t index = 0;
    while (index < news->kind_count && strcmp(news->kinds[index].name, name) != 0)
        index++;
    return index;
}

lw_status lwi_news_find_kind(const lw_news *news, const char *name, uint32_t *kind, lw_error *error)
{
    *kind = (uint32_t)index_of_kind(news, name);
    if (*kind < news->kind_count)
        return LW_OK;
    lwi_suggestion suggestion = {.wrong = lwi_word_of(name)};
    for (size_t i = 0; i < news->kind_count; i++)
        lwi_suggest(&suggestion, lwi_word_of(news->kinds[i].name));
    lwi_report_unknown(error, "kind", &suggestion);
    return LW_ERROR_ARGUMENT;
}

static lw_status check_effect(const lw_news_effect *effect, lw_error *error)
{
    LWI_TRY(lwi_check_range("toward", effect->toward, 0, LW_NEWS_MAX_ACTORS - 1, error));
    LWI_TRY(lwi_check_range("because_of", effect->because_of, 0, LW_NEWS_MAX_ACTORS - 1, error));
    LWI_TRY(lwi_check_range("if_friend", effect->if_friend, -2, 2, error));
    LWI_TRY(lwi_check_range("if_stranger", effect->if_stranger, -2, 2, error));
    return lwi_check_range("if_enemy", effect->if_enemy, -2, 2, error);
}

lw_status lwi_news_check_kind(const lwi_news_kind *kind, lw_error *error)
{
    LWI_TRY(lwi_check_range("replaces", kind->replaces, 0, LW_NEWS_REPLACES_BY_BOTH, error));
    LWI_TRY(lwi_check_range("weight", kind->weight, LWI_LEAST_WEIGHT, LWI_MOST_WEIGHT, error));
    LWI_TRY(lwi_check_range("lifetime", kind->lifetime, 0, 1e6, error));
    LWI_TRY(lwi_check_range("effect_count", kind->effect_count, 0, LW_NEWS_MAX_EFFECTS, error));
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        LWI_TRY(lwi_check_range("a fortune", kind->fortunes[i], -1, 1, error));
    for (uint32_t i = 0; i < kind->effect_count; i++)
        LWI_TRY(check_effect(&kind->effects[i], error));
    return LW_OK;
}

void lwi_derive_fade(const lw_news *news, lwi_news_kind *kind)
{
    /* Rounded up, so that nothing is left at the very end of the lifetime. */
    double lifetime = LWI_MAX(kind->lifetime * (double)news->rules.day_length, 1);
    kind->fade = kind->lifetime > 0 ? (1 + 0x1p-50) / lifetime : 0;
}

void lw_news_kind_desc_init(lw_news_kind_desc *desc, size_t size)
{
    const lw_news_kind_desc defaults = {.weight = 1, .lifetime = 90};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_news_define_kind(lw_news *news, const lw_news_kind_desc *desc, lw_error *error)
{
    LWI_REQUIRE(news, error);
    lw_news_kind_desc used;
    lw_news_kind_desc_init(&used, sizeof used);
    LWI_TRY(lwi_desc_read(&used, sizeof used, desc, "lw_news_kind_desc", error));
    LWI_TRY(lwi_check_name("the kind's name", used.name, error));
    lwi_news_kind kind = {.replaces = used.replaces,
                          .effect_count = used.effect_count,
                          .weight = used.weight,
                          .lifetime = lwi_news_tidy(used.lifetime)};
    memcpy(kind.name, used.name, strlen(used.name));
    memcpy(kind.fortunes, used.fortunes, sizeof kind.fortunes);
    if (used.effect_count > 0 && used.effect_count <= LW_NEWS_MAX_EFFECTS) {
        LWI_REQUIRE(used.effects, error);
        memcpy(kind.effects, used.effects, used.effect_count * sizeof *used.effects);
    }
    LWI_TRY(lwi_news_check_kind(&kind, error));

    size_t index = index_of_kind(news, kind.name);
    LWI_TRY(lwi_check_range("the count of kinds", (double)index + 1, 1, LW_NEWS_MAX_KINDS, error));
    if (!lwi_grow(news->context, &news->kinds, &news->kind_room, index + 1, sizeof kind))
        return lwi_fail_memory(error);
    lwi_derive_fade(news, &kind);
    news->kinds[index] = kind;
    news->kind_count = LWI_MAX(news->kind_count, index + 1);
    return LW_OK;
}

static lw_status read_effects(const lwi_json *json, const lwi_json_value *list,
                              lw_news_effect *effects, uint32_t *count)
{
    static const lwi_json_field fields[] = {
        {"toward", LWI_FIELD_U32, offsetof(lw_news_effect, toward), .required = true},
        {"because_of", LWI_FIELD_U32, offsetof(lw_news_effect, because_of), .required = true},
        {"if_friend", LWI_FIELD_DOUBLE, offsetof(lw_news_effect, if_friend), .required = false},
        {"if_stranger", LWI_FIELD_DOUBLE, offsetof(lw_news_effect, if_stranger), .required = false},
        {"if_enemy", LWI_FIELD_DOUBLE, offsetof(lw_news_effect, if_enemy), .required = false},
    };
    for (const lwi_json_value *at = lwi_json_first(list); at; at = lwi_json_next(at)) {
        if (*count == LW_NEWS_MAX_EFFECTS)
            return lwi_json_fail(json, at, "a kind has at most %d effects", LW_NEWS_MAX_EFFECTS);
        lw_news_effect *effect = &effects[(*count)++];
        LWI_TRY(lwi_json_read(json, at, fields, LWI_COUNT(fields), effect));
        LWI_TRY(lwi_json_locate(json, at, check_effect(effect, json->error)));
    }
    return LW_OK;
}

static lw_status read_fortunes(const lwi_json *json, const lwi_json_value *list, double *fortunes)
{
    int count = 0;
    for (const lwi_json_value *at = lwi_json_first(list); at; at = lwi_json_next(at)) {
        if (count == LW_NEWS_MAX_ACTORS)
            return lwi_json_fail(json, at, "an item has at most %d actors", LW_NEWS_MAX_ACTORS);
        LWI_TRY(lwi_json_expect(json, at, LWI_JSON_NUMBER));
        fortunes[count++] = at->number;
    }
    return LW_OK;
}

typedef struct kind_source {
    lw_news_kind_desc desc;
    const lwi_json_value *fortunes, *effects;
} kind_source;

static lw_status read_kind(lw_news *news, const lwi_json *json, const lwi_json_value *object)
{
    static const char *const scopes[] = {"nothing", "by_place", "by_actor", "by_both", NULL};
    static const lwi_json_field fields[] = {
        {"name", LWI_FIELD_TEXT, offsetof(kind_source, desc.name), .required = true},
        {"weight", LWI_FIELD_DOUBLE, offsetof(kind_source, desc.weight), .required = false},
        {"lifetime", LWI_FIELD_DOUBLE, offsetof(kind_source, desc.lifetime), .required = false},
        {"replaces", LWI_FIELD_CHOICE, offsetof(kind_source, desc.replaces), .choices = scopes},
        {"fortunes", LWI_FIELD_ARRAY, offsetof(kind_source, fortunes), .required = false},
        {"effects", LWI_FIELD_ARRAY, offsetof(kind_source, effects), .required = false},
    };
    kind_source source = {0};
    lw_news_effect effects[LW_NEWS_MAX_EFFECTS] = {{0}};
    lw_news_kind_desc_init(&source.desc, sizeof source.desc);
    source.desc.effects = effects;
    LWI_TRY(lwi_json_read(json, object, fields, LWI_COUNT(fields), &source));
    LWI_TRY(read_fortunes(json, source.fortunes, source.desc.fortunes));
    LWI_TRY(read_effects(json, source.effects, effects, &source.desc.effect_count));
    return lwi_json_locate(json, object, lw_news_define_kind(news, &source.desc, json->error));
}

/* Works on a copy of the kinds, so that a fault halfway changes nothing. */
static lw_status read_all_kinds(lw_news *news, const lwi_json *json)
{
    static const lwi_json_field fields[] = {{"kinds", LWI_FIELD_ARRAY, 0, .required = true}};
    const lwi_json_value *list = NULL;
    LWI_TRY(lwi_json_read(json, json->root, fields, LWI_COUNT(fields), (void *)&list));
    lw_news draft = {
        .context = news->context, .rules = news->rules, .kind_count = news->kind_count};
    if (!lwi_grow(news->context, &draft.kinds, &draft.kind_room, news->kind_count + 1,
                  sizeof *draft.kinds))
        return lwi_fail_memory(json->error);
    if (news->kind_count)
        memcpy(draft.kinds, news->kinds, news->kind_count * sizeof *draft.kinds);
    for (const lwi_json_value *at = lwi_json_first(list); at; at = lwi_json_next(at)) {
        lw_status status = read_kind(&draft, json, at);
        if (status != LW_OK) {
            lwi_free(draft.kinds);
            return status;
        }
    }
    lwi_free(news->kinds);
    news->kinds = draft.kinds;
    news->kind_count = draft.kind_count;
    news->kind_room = draft.kind_room;
    return LW_OK;
}

lw_status lw_news_read_json(lw_news *news, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(news, error);
    LWI_REQUIRE(text, error);
    lwi_json json;
    LWI_TRY(lwi_json_parse(news->context, text, size, &json, error));
    lw_status status = read_all_kinds(news, &json);
    lwi_json_free(&json);
    return status;
}
