/* Reading parsed JSON into structs. */
#include "core/json.h"

#include "core/maths.h"
#include "core/text.h"
#include "core/unicode.h"

const lwi_json_value *lwi_json_find(const lwi_json_value *object, const char *key)
{
    const lwi_json_value *member = lwi_json_first(object);
    while (member && !(member->key && strcmp(member->key, key) == 0))
        member = lwi_json_next(member);
    return member;
}

/* Where in the source a line and column of a string's own text were written. */
static const char *place_within(const char *source, const char *text, uint32_t line,
                                uint32_t column)
{
    for (source++; *text && (line > 1 || column > 1); text += lwi_utf8_length(text)) {
        if (line > 1)
            line -= *text == '\n';
        else
            column--;
        size_t length = lwi_utf8_length(text);
        source += *source != '\\' ? length : source[1] != 'u' ? 2 : length == 4 ? 12 : 6;
    }
    return source;
}

lw_status lwi_json_locate(const lwi_json *json, const lwi_json_value *value, lw_status status)
{
    lw_error *error = json->error;
    if (status == LW_OK || status == LW_ERROR_MEMORY || !error)
        return status;
    const char *at = json->source + value->at;
    const char *cause = error->line ? strstr(error->message, ": ") : NULL;
    if (cause && value->kind == LWI_JSON_STRING) {
        at = place_within(at, value->text, error->line, error->column);
        memmove(error->message, cause + 2, strlen(cause + 2) + 1);
    }
    lwi_locate_error(error, json->source, at);
    return status;
}

lw_status lwi_json_expect(const lwi_json *json, const lwi_json_value *value, lwi_json_kind kind)
{
    static const char *const names[] = {"null", "true or false", "a number",
                                        "text", "a list in [ ]", "an object in { }"};
    if (value->kind == kind)
        return LW_OK;
    if (!value->key)
        return lwi_json_fail(json, value, "this must be %s, not %s", names[kind],
                             names[value->kind]);
    return lwi_json_fail(json, value, "\"%s\" must be %s, not %s", value->key, names[kind],
                         names[value->kind]);
}

static lw_status read_doubles(const lwi_json *json, const lwi_json_value *list, uint32_t count,
                              double *out)
{
    if (list->count != count)
        return lwi_json_fail(json, list, "\"%s\" must hold %u numbers, not %u", list->key, count,
                             list->count);
    for (const lwi_json_value *item = lwi_json_first(list); item; item = lwi_json_next(item)) {
        LWI_TRY(lwi_json_expect(json, item, LWI_JSON_NUMBER));
        *out++ = item->number;
    }
    return LW_OK;
}

static lw_status read_choice(const lwi_json *json, const lwi_json_value *value,
                             const char *const *choices, uint32_t *out)
{
    lwi_suggestion nearest = {.wrong = lwi_word_of(value->text)};
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(choices[i], value->text) == 0) {
            *out = i;
            return LW_OK;
        }
        lwi_suggest(&nearest, lwi_word_of(choices[i]));
    }
    lwi_report_unknown(json->error, value->key, &nearest);
    return lwi_json_locate(json, value, LW_ERROR_ARGUMENT);
}

static lw_status read_field(const lwi_json *json, const lwi_json_value *value,
                            const lwi_json_field *field, void *out)
{
    static const lwi_json_kind kinds[] = {
        [LWI_FIELD_DOUBLE] = LWI_JSON_NUMBER, [LWI_FIELD_DOUBLES] = LWI_JSON_ARRAY,
        [LWI_FIELD_U32] = LWI_JSON_NUMBER,    [LWI_FIELD_FLAG] = LWI_JSON_BOOLEAN,
        [LWI_FIELD_CHOICE] = LWI_JSON_STRING, [LWI_FIELD_TEXT] = LWI_JSON_STRING,
        [LWI_FIELD_ARRAY] = LWI_JSON_ARRAY,   [LWI_FIELD_OBJECT] = LWI_JSON_OBJECT,
    };
    if (field->kind != LWI_FIELD_ANY)
        LWI_TRY(lwi_json_expect(json, value, kinds[field->kind]));
    switch (field->kind) {
    case LWI_FIELD_DOUBLE:
        *(double *)out = value->number;
        return LW_OK;
    case LWI_FIELD_DOUBLES:
        return read_doubles(json, value, field->count, out);
    case LWI_FIELD_U32:
    case LWI_FIELD_FLAG:
        if (value->number != floor(lwi_clamp(value->number, 0, UINT32_MAX)))
            return lwi_json_fail(json, value,
                                 "\"%s\" is %g; it must be a whole number from 0 to %u", value->key,
                                 value->number, (unsigned)UINT32_MAX);
        *(uint32_t *)out = (uint32_t)value->number;
        return LW_OK;
    case LWI_FIELD_CHOICE:
        return read_choice(json, value, field->choices, out);
    case LWI_FIELD_TEXT:
        *(const char **)out = value->text;
        return LW_OK;
    default:
        *(const lwi_json_value **)out = value;
        return LW_OK;
    }
}

static lw_status refuse_key(const lwi_json *json, const lwi_json_value *member,
                            const lwi_json_field *fields, size_t count, bool repeated)
{
    lwi_suggestion nearest = {.wrong = lwi_word_of(member->key)};
    for (size_t i = 0; i < count; i++)
        lwi_suggest(&nearest, lwi_word_of(fields[i].key));
    if (repeated)
        lwi_report(json->error, LW_ERROR_ARGUMENT, "\"%s\" is given twice", member->key);
    else
        lwi_report_unknown(json->error, "key", &nearest);
    lwi_locate_error(json->error, json->source, json->source + member->key_at);
    return LW_ERROR_ARGUMENT;
}

lw_status lwi_json_read(const lwi_json *json, const lwi_json_value *object,
                        const lwi_json_field *fields, size_t count, void *out)
{
    LWI_TRY(lwi_json_expect(json, object, LWI_JSON_OBJECT));
    uint64_t seen = 0;
    for (const lwi_json_value *at = lwi_json_first(object); at; at = lwi_json_next(at)) {
        size_t i = 0;
        while (i < count && strcmp(fields[i].key, at->key) != 0)
            i++;
        if (i == count || (seen >> i & 1))
            return refuse_key(json, at, fields, count, i < count);
        seen |= (uint64_t)1 << i;
        LWI_TRY(read_field(json, at, &fields[i], (char *)out + fields[i].offset));
    }
    for (size_t i = 0; i < count; i++) {
        if (fields[i].required && !(seen >> i & 1))
            return lwi_json_fail(json, object, "this object needs \"%s\"", fields[i].key);
    }
    return LW_OK;
}
