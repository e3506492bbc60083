#include "basics.h"

#include <stdarg.h>
#include <stdio.h>

void give_up(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("viewer: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    /* The stream's threads are still at work, so nothing may be torn down under them. */
    fflush(NULL);
    _Exit(EXIT_FAILURE);
}

void must_succeed(lw_status status, const lw_error *error, const char *call)
{
    if (status != LW_OK && error->message[0])
        give_up("%s", error->message);
    if (status != LW_OK)
        give_up("%.*s: %s", (int)strcspn(call, "("), call, lw_status_name(status));
}

void *zeros(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        give_up("out of memory");
    return block;
}

void *list_grown(void *items, size_t *capacity, size_t count, size_t size)
{
    if (items && count <= *capacity)
        return items;
    *capacity = count + count / 2 + 8;
    void *grown = *capacity <= SIZE_MAX / size ? realloc(items, *capacity * size) : NULL;
    if (!grown)
        give_up("out of memory");
    return grown;
}
