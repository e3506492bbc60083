/* Content from JSON, through the same descriptors as a host's. */
#include "ai/population.h"

#include "core/json.h"

#define FIELD(type, name, kind)                                                                    \
    {                                                                                              \
#name, LWI_FIELD_##kind, offsetof(type, name), .required = false                           \
    }
#define NEEDED(type, name)                                                                         \
    {                                                                                              \
#name, LWI_FIELD_TEXT, offsetof(type, name), .required = true                              \
    }
#define CHOICE(type, name, words)                                                                  \
    {                                                                                              \
#name, LWI_FIELD_CHOICE, offsetof(type, name), .choices = (words)                          \
    }

/* Each of these begins with its descriptor, so the two share their offsets. */
typedef struct consideration_text {
    lw_ai_consideration_desc desc;
    const lwi_json_value *points;
} consideration_text;

typedef struct action_text {
    lw_ai_action_desc desc;
    uint32_t firm, optional, partial, or_walk;
} action_text;

typedef struct desire_text {
    lw_ai_desire_desc desc;
    const lwi_json_value *kinds, *considerations, *actions;
} desire_text;

typedef struct content_text {
    const lwi_json_value *inputs, *kinds, *desires;
} content_text;

typedef struct loader {
    const lwi_json *json;
    lwi_ai_content *draft;
    lwi_ai_desire *desire; /* The one being read. */
} loader;

typedef lw_status read_fn(const loader *l, const lwi_json_value *value);

static lw_status read_each(const loader *l, const lwi_json_value *list, read_fn *read)
{
    for (const lwi_json_value *item = lwi_json_first(list); item; item = lwi_json_next(item))
        LWI_TRY(read(l, item));
    return LW_OK;
}

static lw_status read_input(const loader *l, const lwi_json_value *value)
{
    static const lwi_json_field fields[] = {
        NEEDED(lw_ai_input_desc, name),
        CHOICE(lw_ai_input_desc, type, lwi_ai_input_types),
        FIELD(lw_ai_input_desc, initial, DOUBLE),
        FIELD(lw_ai_input_desc, spread, DOUBLE),
        FIELD(lw_ai_input_desc, drift, DOUBLE),
        FIELD(lw_ai_input_desc, least, DOUBLE),
        FIELD(lw_ai_input_desc, most, DOUBLE),
    };
    lw_ai_input_desc desc;
    lw_ai_input_desc_init(&desc, sizeof desc);
    LWI_TRY(lwi_json_read(l->json, value, fields, LWI_COUNT(fields), &desc));
    return lwi_json_locate(l->json, value, lwi_ai_draft_input(l->draft, &desc, l->json->error));
}

static lw_status read_kind(const loader *l, const lwi_json_value *value)
{
    static const lwi_json_field fields[] = {
        NEEDED(lw_ai_kind_desc, name),
        FIELD(lw_ai_kind_desc, choices, U32),
        FIELD(lw_ai_kind_desc, cutoff, DOUBLE),
    };
    lw_ai_kind_desc desc;
    lw_ai_kind_desc_init(&desc, sizeof desc);
    LWI_TRY(lwi_json_read(l->json, value, fields, LWI_COUNT(fields), &desc));
    return lwi_json_locate(l->json, value, lwi_ai_draft_kind(l->draft, &desc, l->json->error));
}

static lw_status read_owner(const loader *l, const lwi_json_value *value)
{
    LWI_TRY(lwi_json_expect(l->json, value, LWI_JSON_STRING));
    return lwi_json_locate(l->json, value,
                           lwi_ai_draft_owner(l->draft, value->text, l->desire, l->json->error));
}

static lw_status read_points(const lwi_json *json, const lwi_json_value *list, double *points)
{
    if (list->count > LW_AI_MAX_POINTS)
        return lwi_json_fail(json, list, "a curve has at most %d points", LW_AI_MAX_POINTS);
    for (const lwi_json_value *point = lwi_json_first(list); point; point = lwi_json_next(point)) {
        if (point->kind != LWI_JSON_ARRAY || point->count != 2)
            return lwi_json_fail(json, point, "a point must be [input, response]");
        for (const lwi_json_value *at = lwi_json_first(point); at; at = lwi_json_next(at)) {
            LWI_TRY(lwi_json_expect(json, at, LWI_JSON_NUMBER));
            *points++ = at->number;
        }
    }
    return LW_OK;
}

static lw_status read_consideration(const loader *l, const lwi_json_value *value)
{
    typedef lw_ai_consideration_desc desc;
    static const lwi_json_field fields[] = {
        NEEDED(desc, input),
        CHOICE(desc, curve, lwi_ai_curve_types),
        FIELD(desc, of_target, FLAG),
        FIELD(desc, offset, TEXT),
        FIELD(desc, from, DOUBLE),
        FIELD(desc, to, DOUBLE),
        FIELD(desc, exponent, DOUBLE),
        FIELD(desc, steepness, DOUBLE),
        FIELD(desc, middle, DOUBLE),
        FIELD(desc, width, DOUBLE),
        FIELD(desc, low, DOUBLE),
        FIELD(desc, high, DOUBLE),
        FIELD(consideration_text, points, ARRAY),
    };
    consideration_text text = {.points = NULL};
    double points[2 * LW_AI_MAX_POINTS];
    lw_ai_consideration_desc_init(&text.desc, sizeof text.desc);
    LWI_TRY(lwi_json_read(l->json, value, fields, LWI_COUNT(fields), &text));
    if (text.points) {
        LWI_TRY(read_points(l->json, text.points, points));
        text.desc.points = points;
        text.desc.point_count = text.points->count;
    }
    return lwi_json_locate(
        l->json, value,
        lwi_ai_draft_consideration(l->draft, &text.desc, l->desire, l->json->error));
}

static lw_status read_action(const loader *l, const lwi_json_value *value)
{
    typedef lw_ai_action_desc desc;
    static const lwi_json_field fields[] = {
        CHOICE(desc, type, lwi_ai_action_types),
        FIELD(desc, name, TEXT),
        FIELD(desc, seconds, DOUBLE),
        FIELD(desc, amount, DOUBLE),
        FIELD(desc, input, TEXT),
        FIELD(desc, link, TEXT),
        FIELD(desc, vehicle, TEXT),
        FIELD(desc, price, TEXT),
        FIELD(desc, money, TEXT),
        FIELD(action_text, firm, FLAG),
        FIELD(action_text, optional, FLAG),
        FIELD(action_text, partial, FLAG),
        FIELD(action_text, or_walk, FLAG),
    };
    action_text text = {.firm = 0};
    lw_ai_action_desc_init(&text.desc, sizeof text.desc);
    LWI_TRY(lwi_json_read(l->json, value, fields, LWI_COUNT(fields), &text));
    text.desc.flags = text.firm * LW_AI_FIRM | text.optional * LW_AI_OPTIONAL |
                      text.partial * LW_AI_PARTIAL | text.or_walk * LW_AI_OR_WALK;
    return lwi_json_locate(l->json, value,
                           lwi_ai_draft_action(l->draft, &text.desc, l->desire, l->json->error));
}

static lw_status read_desire(const loader *l, const lwi_json_value *value)
{
    typedef lw_ai_desire_desc desc;
    static const lwi_json_field fields[] = {
        NEEDED(desc, name),
        CHOICE(desc, combine, lwi_ai_combinations),
        FIELD(desc, tier, U32),
        FIELD(desc, repeat, FLAG),
        FIELD(desc, weight, DOUBLE),
        FIELD(desc, threshold, DOUBLE),
        FIELD(desc, momentum, DOUBLE),
        FIELD(desc, cooldown, DOUBLE),
        FIELD(desc, retry, DOUBLE),
        FIELD(desc, targets, TEXT),
        FIELD(desc, among, TEXT),
        FIELD(desc, callback, TEXT),
        FIELD(desire_text, kinds, ARRAY),
        FIELD(desire_text, considerations, ARRAY),
        FIELD(desire_text, actions, ARRAY),
    };
    desire_text text = {.kinds = NULL};
    lw_error *error = l->json->error;
    lw_ai_desire_desc_init(&text.desc, sizeof text.desc);
    LWI_TRY(lwi_json_read(l->json, value, fields, LWI_COUNT(fields), &text));
    LWI_TRY(lwi_json_locate(l->json, value,
                            lwi_ai_begin_desire(l->draft, &text.desc, l->desire, error)));
    LWI_TRY(read_each(l, text.kinds, read_owner));
    LWI_TRY(read_each(l, text.considerations, read_consideration));
    LWI_TRY(read_each(l, text.actions, read_action));
    return lwi_json_locate(l->json, value, lwi_ai_end_desire(l->draft, l->desire, error));
}

static lw_status read_content(lwi_ai_content *draft, const void *source, lw_error *error)
{
    static const lwi_json_field fields[] = {
        FIELD(content_text, inputs, ARRAY),
        FIELD(content_text, kinds, ARRAY),
        FIELD(content_text, desires, ARRAY),
    };
    (void)error; /* The text has it already. */
    lwi_ai_desire desire;
    const loader l = {source, draft, &desire};
    content_text text = {NULL, NULL, NULL};
    LWI_TRY(lwi_json_read(l.json, l.json->root, fields, LWI_COUNT(fields), &text));
    LWI_TRY(read_each(&l, text.inputs, read_input));
    LWI_TRY(read_each(&l, text.kinds, read_kind));
    return read_each(&l, text.desires, read_desire);
}

lw_status lw_ai_read_json(lw_ai *ai, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    LWI_REQUIRE(text, error);
    lwi_json json;
    LWI_TRY(lwi_json_parse(ai->context, text, size, &json, error));
    lw_status status = lwi_ai_revise(ai, read_content, &json, error);
    lwi_json_free(&json);
    return status;
}
