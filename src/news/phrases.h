/* Phrase tables, and the state of one sentence as it is made. */
#ifndef LWI_PHRASES_H
#define LWI_PHRASES_H

#include "core/json.h"
#include "core/text.h"
#include "news/news.h"

/* One JSON text of a table. Later ones hide what earlier ones say. */
typedef struct lwi_phrase_book {
    lwi_json json;
    const lwi_json_value *phrases, *words, *plurals, *initials;
    const char *decimal_mark;
} lwi_phrase_book;

struct lw_news_phrases {
    lw_context *context;
    lwi_phrase_book *books;
    size_t count, room;
};

typedef struct lwi_plural_rule {
    const char *tag;
    uint32_t modulo, from, to;
} lwi_plural_rule;

lw_status lwi_read_plural_rule(const lwi_json *json, const lwi_json_value *object,
                               lwi_plural_rule *rule);

/* A member of an object, which may be NULL; or NULL. */
const lwi_json_value *lwi_find_member(const lwi_json_value *object, lwi_word key);
const lwi_json_value *lwi_find_phrase(const lw_news_phrases *phrases, lwi_word name);

/* What a template can name, in the order of part_names. */
typedef enum lwi_part {
    LWI_PART_A,
    LWI_PART_B,
    LWI_PART_C,
    LWI_PART_SPEAKER,
    LWI_PART_LISTENER,
    LWI_PART_TELLER,
    LWI_PART_PLACE,
    LWI_PART_AMOUNT,
    LWI_PART_HANDS,
    LWI_PART_DAYS,
    LWI_PART_WEEKS,
    LWI_PART_MONTHS,
    LWI_PART_YEARS,
    LWI_PART_AGE,
    LWI_PART_FEELING,
    LWI_PART_TEXT,
    LWI_PART_KIND,
    LWI_PART_IT, /* Stands for whichever part the phrase was given. */
    LWI_PART_COUNT
} lwi_part;

#define LWI_SUBJECT_PARTS (LWI_PART_PLACE + 1)

typedef struct lwi_speech {
    const lw_news *news; /* NULL while a table is being checked. */
    const lw_news_phrases *phrases;
    lw_news_account account;
    uint32_t subjects[LWI_SUBJECT_PARTS];
    bool named[LWI_SUBJECT_PARTS];
    uint64_t key, draws;
    uint32_t depth, expansions;
    bool capital; /* Whether the table's next letter is to be one. */
    char *text;   /* NULL to measure. */
    size_t length;
    lw_error *error;
} lwi_speech;

/* Adds bytes as they are. */
void lwi_utter(lwi_speech *speech, const char *bytes, size_t length);

/* Adds a table's own text, with the capital that is due. */
void lwi_utter_phrase(lwi_speech *speech, const char *bytes, size_t length);

void lwi_utter_part(lwi_speech *speech, lwi_part part, lwi_word form);
bool lwi_part_has_tag(const lwi_speech *speech, lwi_part part, lwi_word tag);

/* Refuses a template that is malformed, or names what the table lacks. */
lw_status lwi_check_template(const lw_news_phrases *phrases, const char *text, lw_error *error);

#endif
