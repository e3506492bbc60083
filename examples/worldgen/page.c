#include "page.h"

#include <stdarg.h>
#include <string.h>

#define LINE_LENGTH 88

void say(page *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(p->words + p->length, sizeof p->words - p->length,
              format, // NOLINT(clang-analyzer-valist.*)
              arguments);
    va_end(arguments);
    p->length = strlen(p->words);
}

void end_paragraph(page *p, int indent)
{
    const char *rest = p->words;
    for (int margin = 0; *rest; margin = indent) {
        size_t length = strlen(rest), room = (size_t)(LINE_LENGTH - margin);
        if (length > room) {
            for (length = room; length > 1 && rest[length] != ' ';)
                length--;
        }
        output_format(p->out, "%*s%.*s\n", margin, "", (int)length, rest);
        rest += length + (rest[length] == ' ');
    }
    p->length = 0;
    p->words[0] = 0;
}

void say_count(page *p, uint64_t count, const char *one, const char *many)
{
    char text[COUNT_TEXT_SIZE];
    say(p, "%s %s",
        count == 0   ? "no"
        : count == 1 ? "one"
                     : count_text(count, text),
        count == 1 ? one : many);
}
