#include "report.h"

#include <stdarg.h>
#include <stdio.h>

void report_write(report *why, const char *format, ...)
{
    if (!why->text || why->capacity == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is started on the line above.
    vsnprintf(why->text, why->capacity, format, arguments);
    va_end(arguments);
    for (char *c = why->text; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = '?';
}

void report_prefix(report *why, const char *subject)
{
    if (!why->text || why->capacity == 0)
        return;
    char cause[512];
    snprintf(cause, sizeof cause, "%s", why->text);
    report_write(why, "%s: %s", subject, cause);
}
