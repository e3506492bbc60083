/* What readers of text share. None of it follows the C locale. */
#ifndef LWI_TEXT_H
#define LWI_TEXT_H

#include <stdbool.h>
#include <world/core.h>

/* A run of bytes that need not be terminated. */
typedef struct lwi_word {
    const char *at;
    size_t length;
} lwi_word;

lwi_word lwi_word_of(const char *text);
bool lwi_words_match(lwi_word a, lwi_word b);
bool lwi_word_is(lwi_word word, const char *text);

static inline bool lwi_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Skips a UTF-8 byte-order mark. */
const char *lwi_skip_mark(const char *text);

/* Reads digits with an optional point and exponent, and no sign. Gives the bytes read, or 0 if no
 * number starts there. The value is correctly rounded for up to 15 digits and a power of ten within
 * 22 of them, and otherwise within a few units; what would be denormal is 0. */
size_t lwi_read_number(const char *text, double *value);

/* Puts "line 2, column 7: " before an error's message, and sets those fields. */
void lwi_locate_error(lw_error *error, const char *text, const char *at);

/* Finds the known name that is nearest to a wrong one. Start it with `wrong` alone. */
typedef struct lwi_suggestion {
    lwi_word wrong, best;
    size_t distance;
} lwi_suggestion;

void lwi_suggest(lwi_suggestion *suggestion, lwi_word known);

/* Reports: unknown `what` "wrong"; the nearest is "best". */
void lwi_report_unknown(lw_error *error, const char *what, const lwi_suggestion *suggestion);

#endif
