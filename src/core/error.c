/* Error messages. They are formatted here because printf's numbers follow the host's locale. */
#include "core/error.h"

#include "core/maths.h"

#include <stdarg.h>
#include <stdbool.h>

typedef struct text {
    char *at, *end;
} text;

static void put_char(text *out, char c)
{
    /* A message is one line, whatever a name from the user holds. */
    if (out->at < out->end)
        *out->at++ = (char)((unsigned char)c < ' ' ? '?' : c);
}

static void put_text(text *out, const char *string, size_t most)
{
    for (size_t i = 0; i < most && string[i]; i++)
        put_char(out, string[i]);
}

static void put_unsigned(text *out, unsigned long long value)
{
    char digits[20];
    int count = 0;
    do
        digits[count++] = (char)('0' + value % 10);
    while ((value /= 10) != 0);
    while (count > 0)
        put_char(out, digits[--count]);
}

static void put_signed(text *out, long long value)
{
    if (value < 0)
        put_char(out, '-');
    put_unsigned(out, value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value);
}

/* Seven significant digits, which shows a float as it was typed. */
static void put_fraction(text *out, double value)
{
    int exponent = 0;
    for (; value >= 10; exponent++)
        value /= 10;
    for (; value < 1; exponent--)
        value *= 10;
    uint32_t rounded = (uint32_t)(value * 1e6 + 0.5);
    if (rounded == 10000000) {
        rounded /= 10;
        exponent++;
    }
    char digits[7];
    put_unsigned(&(text){digits, digits + 7}, rounded);
    int count = 7;
    while (count > 1 && digits[count - 1] == '0')
        count--;

    bool scientific = exponent < -4 || exponent > 6;
    int whole = scientific ? 1 : exponent + 1;
    if (whole <= 0)
        put_text(out, "0.000", (size_t)(2 - whole));
    for (int i = 0; i < LWI_MAX(count, whole); i++) {
        if (i == whole && i > 0)
            put_char(out, '.');
        put_char(out, digits[i]);
    }
    if (scientific) {
        put_char(out, 'e');
        put_signed(out, exponent);
    }
}

static void put_number(text *out, double value)
{
    if (value < 0)
        put_char(out, '-');
    value = fabs(value);
    if (!isfinite(value))
        put_text(out, isnan(value) ? "NaN" : "infinity", SIZE_MAX);
    else if (value < 1e15 && value == floor(value))
        put_unsigned(out, (unsigned long long)value);
    else
        put_fraction(out, value);
}

/* Formats the conversion that starts at `spec`, and gives its length. */
static size_t put_argument(text *out, const char *spec, va_list *arguments)
{
    if (strncmp(spec, ".*s", 3) == 0) {
        size_t most = (size_t)va_arg(*arguments, int);
        put_text(out, va_arg(*arguments, const char *), most);
        return 3;
    }
    if (strncmp(spec, "lld", 3) == 0) {
        put_signed(out, va_arg(*arguments, long long));
        return 3;
    }
    if (strncmp(spec, "llu", 3) == 0) {
        put_unsigned(out, va_arg(*arguments, unsigned long long));
        return 3;
    }
    if (strncmp(spec, "zu", 2) == 0) {
        put_unsigned(out, va_arg(*arguments, size_t));
        return 2;
    }
    if (*spec == 's')
        put_text(out, va_arg(*arguments, const char *), SIZE_MAX);
    else if (*spec == 'c')
        put_char(out, (char)va_arg(*arguments, int));
    else if (*spec == 'd')
        put_signed(out, va_arg(*arguments, int));
    else if (*spec == 'u')
        put_unsigned(out, va_arg(*arguments, unsigned));
    else if (*spec == 'g')
        put_number(out, va_arg(*arguments, double));
    else
        put_char(out, '%');
    return *spec != '\0';
}

/* A message that filled its buffer may end inside a UTF-8 character. */
static void drop_last_character(text *out, const char *start)
{
    while (out->at > start && ((unsigned char)*--out->at & 0xc0) == 0x80)
        continue;
}

void lwi_report(lw_error *error, lw_status status, const char *format, ...)
{
    if (!error)
        return;
    /* Built aside, since an argument may be the message that is being replaced. */
    lw_error made = {.status = status};
    text out = {made.message, made.message + sizeof made.message - 1};
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format == '%')
            format += put_argument(&out, format + 1, &arguments);
        else
            put_char(&out, *format);
    }
    va_end(arguments);
    if (out.at == out.end)
        drop_last_character(&out, made.message);
    *out.at = '\0';
    *error = made;
}

lw_status lwi_check_range(const char *name, double value, double least, double most,
                          lw_error *error)
{
    if (value >= least && value <= most)
        return LW_OK;
    return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %g; it must be from %g to %g", name, value,
                    least, most);
}

lw_status lwi_check_time(int64_t time, int64_t least, lw_error *error)
{
    if (time >= least && time <= LW_MAX_TIME)
        return LW_OK;
    return lwi_fail(error, LW_ERROR_ARGUMENT, "time is %lld; it must be from %lld to LW_MAX_TIME",
                    (long long)time, (long long)least);
}

lw_status lwi_check_name(const char *what, const char *name, lw_error *error)
{
    if (!name || !*name)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %s", what, name ? "empty" : "NULL");
    if (strlen(name) > LW_MAX_NAME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %zu bytes long; the limit is %d", what,
                        strlen(name), LW_MAX_NAME);
    return LW_OK;
}

lw_status lwi_progress_report(const lwi_progress *progress, double fraction, lw_error *error)
{
    if (progress && progress->callback &&
        progress->callback(progress->user, progress->task, (float)fraction) != 0)
        return lwi_fail(error, LW_ERROR_CANCELLED, "cancelled during %s", progress->task);
    return LW_OK;
}

const char *lw_status_name(lw_status status)
{
    static const char *const names[] = {"no error",
                                        "invalid argument",
                                        "out of memory",
                                        "cancelled",
                                        "input or output failed",
                                        "damaged save",
                                        "not supported",
                                        "not found",
                                        "buffer too small",
                                        "a callback failed"};
    return status >= 0 && status < (lw_status)LWI_COUNT(names) ? names[status] : "unknown status";
}
