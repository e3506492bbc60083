/* Where a function that fails says why. */
#ifndef FORMATS_REPORT_H
#define FORMATS_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** The caller's room for one line. `text` may be NULL. */
typedef struct report {
    char *text;
    size_t capacity;
} report;

/** Writes the line. Control characters become '?', so that it stays one line whatever it quotes. */
void report_write(report *why, const char *format, ...) PRINTF_LIKE(2, 3);

/** Puts "subject: " before the line. */
void report_prefix(report *why, const char *subject);

/** Writes the line and is false: `return FAIL(why, "row %u is short", row);` */
#define FAIL(why, ...) (report_write(why, __VA_ARGS__), false)

#endif
