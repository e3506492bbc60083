/* JSON as people write it: with comments, trailing commas, a byte-order mark, any line ending, and
 * in UTF-8 or UTF-16. Every error has its line and column.
 *
 * A loader parses the text, and reads each object into a descriptor through a table of fields:
 *
 *     static const lwi_json_field fields[] = {
 *         {"name", LWI_FIELD_TEXT, offsetof(lw_thing_desc, name), .required = true},
 *         {"weight", LWI_FIELD_DOUBLE, offsetof(lw_thing_desc, weight), .required = false},
 *     };
 *     LWI_TRY(lwi_json_read(json, object, fields, LWI_COUNT(fields), &desc));
 *     LWI_TRY(lwi_json_locate(json, object, lw_thing_add(things, &desc, json->error)));
 */
#ifndef LWI_JSON_H
#define LWI_JSON_H

#include "core/error.h"

#include <stdbool.h>

typedef enum lwi_json_kind {
    LWI_JSON_NULL,
    LWI_JSON_BOOLEAN,
    LWI_JSON_NUMBER,
    LWI_JSON_STRING,
    LWI_JSON_ARRAY,
    LWI_JSON_OBJECT
} lwi_json_kind;

/* Values lie in the order of the text, each before its members. */
typedef struct lwi_json_value {
    double number;    /* 1 or 0 for a boolean. */
    const char *text; /* A string, without its escapes. */
    const char *key;  /* Within an object; otherwise NULL. */
    lwi_json_kind kind;
    uint32_t count;      /* Of members. */
    uint32_t next;       /* How far on the next member of the same parent is; 0 after the last. */
    uint32_t at, key_at; /* Offsets in the source. */
} lwi_json_value;

typedef struct lwi_json {
    lwi_json_value *root;
    char *source, *strings;
    lw_error *error; /* Where the calls below report; may be NULL. */
} lwi_json;

/* `size` is in bytes. On failure there is nothing to free. */
lw_status lwi_json_parse(lw_context *context, const char *text, size_t size, lwi_json *json,
                         lw_error *error);
void lwi_json_free(lwi_json *json);

/* The first member of `parent`, which may be NULL, and the one after `member`; or NULL. */
static inline const lwi_json_value *lwi_json_first(const lwi_json_value *parent)
{
    return parent && parent->count ? parent + 1 : NULL;
}

static inline const lwi_json_value *lwi_json_next(const lwi_json_value *member)
{
    return member->next ? member + member->next : NULL;
}

/* NULL if there is no such key. */
const lwi_json_value *lwi_json_find(const lwi_json_value *object, const char *key);

/* What a key holds, and what it becomes in a struct. */
typedef enum lwi_field_kind {
    LWI_FIELD_DOUBLE,
    LWI_FIELD_DOUBLES, /* An array of exactly `count` numbers. */
    LWI_FIELD_U32,
    LWI_FIELD_FLAG,   /* true or false, as a uint32_t. */
    LWI_FIELD_CHOICE, /* One of `choices`, as its index in a uint32_t. */
    LWI_FIELD_TEXT,   /* A const char * that lasts as long as the lwi_json does. */
    /* These three are a const lwi_json_value *, for the loader to read on. */
    LWI_FIELD_ARRAY,
    LWI_FIELD_OBJECT,
    LWI_FIELD_ANY
} lwi_field_kind;

typedef struct lwi_json_field {
    const char *key;
    lwi_field_kind kind;
    size_t offset;
    bool required;
    uint32_t count;
    const char *const *choices; /* Ends with NULL. */
} lwi_json_field;

/* Sets the fields of `out` whose keys the object has, of which there are at most 64. It refuses
 * a key that is unknown, repeated or missing, and a value of the wrong kind. */
lw_status lwi_json_read(const lwi_json *json, const lwi_json_value *object,
                        const lwi_json_field *fields, size_t count, void *out);

/* Refuses a value of another kind. */
lw_status lwi_json_expect(const lwi_json *json, const lwi_json_value *value, lwi_json_kind kind);

/* Gives `status` back, having put the value's line and column on its error. If that error already
 * has a place and the value is a string, as a formula is, it becomes that place in the file. */
lw_status lwi_json_locate(const lwi_json *json, const lwi_json_value *value, lw_status status);

#define lwi_json_fail(json, value, ...)                                                            \
    (lwi_json_locate(json, value, lwi_fail((json)->error, LW_ERROR_ARGUMENT, __VA_ARGS__)),        \
     (lw_status)LW_ERROR_ARGUMENT)

#endif
