/* Text as editors and spreadsheets save it, read word by word. */
#ifndef FORMATS_TEXT_H
#define FORMATS_TEXT_H

#include "buffer.h"

/** Appends the text to `out` as ASCII with '\n' line ends. It reads UTF-8, UTF-16 and one-byte
 * code pages, drops byte-order marks, turns no-break spaces and the minus sign into their plain
 * forms, and any other character into '?'. False if memory ran out. */
bool text_to_ascii(const uint8_t *bytes, size_t size, buffer *out);

typedef struct word {
    const char *text; /**< Not terminated. */
    size_t length;    /**< 0 at the end of the text. */
    size_t line;      /**< From 1. */
} word;

/** The arguments for "%.*s" that quote the start of a word. */
#define QUOTE(w) (int)((w).length < 40 ? (w).length : 40), (w).text

typedef struct scanner {
    const char *at, *end;
    size_t line;
    bool commas_separate;
} scanner;

scanner scanner_start(const uint8_t *bytes, size_t size);

/** The next word. White space, quotes, ';', '=', ':' and comments from '#' on lie between words. */
word scanner_next(scanner *s);

/** Whether a word, or a string, is `lower_case` in any letter case. */
bool word_is(word w, const char *lower_case);
bool text_is(const char *text, const char *lower_case);

#endif
