/* Parsing JSON (RFC 8259, with comments and trailing commas) by recursive descent. */
#include "core/json.h"

#include "core/maths.h"
#include "core/memory.h"
#include "core/text.h"
#include "core/unicode.h"

typedef struct parser {
    lw_context *context;
    lwi_json *json;
    const char *at, *end;
    char *free_text;
    size_t count, capacity;
} parser;

#define FAIL_AT(in, place, ...)                                                                    \
    (lwi_report((in)->json->error, LW_ERROR_ARGUMENT, __VA_ARGS__),                                \
     lwi_locate_error((in)->json->error, (in)->json->source, place), (lw_status)LW_ERROR_ARGUMENT)

static bool is_letter(char c)
{
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
}

static lw_status unexpected(parser *in, const char *wanted)
{
    if (in->at == in->end)
        return FAIL_AT(in, in->at, "expected %s, but the text ends", wanted);
    size_t length = lwi_utf8_length(in->at);
    if (length == 0 || (unsigned char)*in->at < ' ')
        return FAIL_AT(in, in->at, "expected %s, but found the byte %u, which is not UTF-8 text",
                       wanted, (unsigned)(unsigned char)*in->at);
    while (is_letter(*in->at) && length < 32 && is_letter(in->at[length]))
        length++;
    bool quote = *in->at == '\'' || (length == 3 && memcmp(in->at, "\xe2\x80", 2) == 0);
    return FAIL_AT(in, in->at, "expected %s, but found %.*s%s", wanted, (int)length, in->at,
                   quote ? "; text goes in straight double quotes" : "");
}

static lw_status skip_space(parser *in)
{
    for (;;) {
        in->at += strspn(in->at, " \t\r\n");
        if (strncmp(in->at, "\xc2\xa0", 2) == 0) {
            in->at += 2; /* The no-break space that comes with text pasted from a page. */
        } else if (strncmp(in->at, "//", 2) == 0) {
            in->at += strcspn(in->at, "\r\n");
        } else if (strncmp(in->at, "/*", 2) == 0) {
            const char *close = strstr(in->at + 2, "*/");
            if (!close)
                return FAIL_AT(in, in->at, "this comment is never closed");
            in->at = close + 2;
        } else {
            return LW_OK;
        }
    }
}

/* The four digits after \u, or 0 if that is not what stands there. */
static uint32_t escaped_unit(const char *at)
{
    uint32_t unit = 0;
    if (at[0] != '\\' || at[1] != 'u')
        return 0;
    for (int i = 2; i < 6; i++) {
        int letter = (at[i] | 32) - 'a';
        if (!lwi_is_digit(at[i]) && (letter < 0 || letter > 5))
            return 0;
        unit = unit << 4 | (uint32_t)(lwi_is_digit(at[i]) ? at[i] - '0' : letter + 10);
    }
    return unit;
}

static lw_status parse_escape(parser *in)
{
    static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
    const char *simple = in->at[1] ? strchr(written, in->at[1]) : NULL;
    if (simple) {
        *in->free_text++ = meant[simple - written];
        in->at += 2;
        return LW_OK;
    }
    uint32_t code = escaped_unit(in->at);
    bool half = code >> 11 == 0x1b;
    code = half ? lwi_join_surrogates(code, escaped_unit(in->at + 6)) : code;
    if (code == 0)
        return FAIL_AT(in, in->at, "this escape stands for no character; a backslash is \\\\");
    in->free_text += lwi_utf8_put(in->free_text, code);
    in->at += half ? 12 : 6;
    return LW_OK;
}

static lw_status parse_string(parser *in, const char **text)
{
    const char *start = in->at++;
    *text = in->free_text;
    while (*in->at != '"') {
        size_t length = lwi_utf8_length(in->at);
        if (in->at == in->end || *in->at == '\n' || *in->at == '\r')
            return FAIL_AT(in, start, "this string is not closed on its line");
        if (length == 0 || ((unsigned char)*in->at < ' ' && *in->at != '\t'))
            return unexpected(in, "a character");
        if (*in->at == '\\') {
            LWI_TRY(parse_escape(in));
            continue;
        }
        memcpy(in->free_text, in->at, length);
        in->free_text += length;
        in->at += length;
    }
    in->at++;
    *in->free_text++ = '\0';
    return LW_OK;
}

static bool take_word(parser *in, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(in->at, word, length) == 0 && !is_letter(in->at[length]);
    in->at += found ? length : 0;
    return found;
}

static lw_status parse_number(parser *in, lwi_json_value *value)
{
    bool negative = *in->at == '-';
    const char *digits = in->at + (negative || *in->at == '+');
    size_t length = lwi_read_number(digits, &value->number);
    if (length == 0)
        return unexpected(in, "a value");
    /* In a list, 1,000 would otherwise be read as two numbers. */
    if (digits[0] == '0' && lwi_is_digit(digits[1]))
        return FAIL_AT(in, in->at, "a number has no leading zero, and no commas");
    if (!isfinite(value->number))
        return FAIL_AT(in, in->at, "this number is too large");
    value->kind = LWI_JSON_NUMBER;
    value->number = negative ? 0 - value->number : value->number;
    in->at = digits + length;
    return LW_OK;
}

static lw_status parse_key(parser *in, lwi_json_value *member)
{
    if (*in->at != '"')
        return unexpected(in, lwi_is_digit(*in->at) ? "a key (a number has a point, not a comma)"
                                                    : "a key in double quotes");
    member->key_at = (uint32_t)(in->at - in->json->source);
    LWI_TRY(parse_string(in, &member->key));
    LWI_TRY(skip_space(in));
    if (*in->at != ':')
        return unexpected(in, "a colon");
    in->at++;
    return skip_space(in);
}

static lw_status parse_value(parser *in, lwi_json_value value, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static lw_status parse_members(parser *in, size_t parent, char close, int depth)
{
    if (depth >= LW_MAX_JSON_DEPTH)
        return FAIL_AT(in, in->at, "brackets are nested more than %d deep", LW_MAX_JSON_DEPTH);
    in->at++;
    LWI_TRY(skip_space(in));
    for (size_t previous = parent; *in->at != close;) {
        lwi_json_value member = {0};
        size_t index = in->count;
        if (close == '}')
            LWI_TRY(parse_key(in, &member));
        LWI_TRY(parse_value(in, member, depth + 1));
        if (in->json->root[parent].count++)
            in->json->root[previous].next = (uint32_t)(index - previous);
        previous = index;
        LWI_TRY(skip_space(in));
        if (*in->at == close)
            break;
        if (*in->at != ',')
            return unexpected(in, close == '}' ? "a comma or }" : "a comma or ]");
        in->at++;
        LWI_TRY(skip_space(in));
    }
    in->at++;
    return LW_OK;
}

/* `value` comes with its key. NOLINTNEXTLINE(misc-no-recursion) */
static lw_status parse_value(parser *in, lwi_json_value value, int depth)
{
    char first = *in->at;
    value.at = (uint32_t)(in->at - in->json->source);
    if (first == '[' || first == '{') {
        value.kind = first == '[' ? LWI_JSON_ARRAY : LWI_JSON_OBJECT;
    } else if (first == '"') {
        value.kind = LWI_JSON_STRING;
        LWI_TRY(parse_string(in, &value.text));
    } else if (take_word(in, "true") || take_word(in, "false")) {
        value.kind = LWI_JSON_BOOLEAN;
        value.number = first == 't';
    } else if (!take_word(in, "null")) {
        LWI_TRY(parse_number(in, &value));
    }
    if (!lwi_grow(in->context, &in->json->root, &in->capacity, LWI_MAX(in->count + 1, 256),
                  sizeof value))
        return lwi_fail_memory(in->json->error);
    in->json->root[in->count++] = value;
    if (value.kind < LWI_JSON_ARRAY)
        return LW_OK;
    return parse_members(in, in->count - 1, first == '[' ? ']' : '}', depth);
}

static lw_status parse_document(parser *in)
{
    LWI_TRY(skip_space(in));
    LWI_TRY(parse_value(in, (lwi_json_value){0}, 0));
    LWI_TRY(skip_space(in));
    /* A size that counts a C string's terminator is an easy slip, and a harmless one. */
    bool done = in->at == in->end || (in->at + 1 == in->end && *in->at == '\0');
    return done ? LW_OK : unexpected(in, "nothing more");
}

lw_status lwi_json_parse(lw_context *context, const char *text, size_t size, lwi_json *json,
                         lw_error *error)
{
    *json = (lwi_json){.error = error};
    LWI_REQUIRE(text, error);
    LWI_TRY(lwi_check_range("the text's size", (double)size, 0, LW_MAX_JSON_BYTES, error));
    json->source = lwi_copy_as_utf8(context, text, &size);
    json->strings = lwi_alloc(context, size + 1, 1);
    lw_status status = json->source && json->strings ? LW_OK : lwi_fail_memory(error);
    if (status == LW_OK) {
        parser in = {context, json, lwi_skip_mark(json->source), json->source + size, json->strings,
                     0,       0};
        status = parse_document(&in);
    }
    if (status != LW_OK)
        lwi_json_free(json);
    return status;
}

void lwi_json_free(lwi_json *json)
{
    lwi_free(json->root);
    lwi_free(json->source);
    lwi_free(json->strings);
    *json = (lwi_json){0};
}
