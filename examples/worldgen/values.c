#include "values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/number.h"

/* On the command line a comma separates values, and is never a decimal mark. */
static bool parse_within(const char *text, size_t length, double least, double most, double *number)
{
    return !memchr(text, ',', length) && number_parse(text, length, number) && *number >= least &&
           *number <= most;
}

static bool parse_count(const char *text, size_t length, uint32_t least, uint32_t most,
                        uint32_t *count)
{
    double number;
    if (!parse_within(text, length, least, most, &number) || number != floor(number))
        return false;
    *count = (uint32_t)number;
    return true;
}

bool value_number(argument a, double least, double most, double *number)
{
    return parse_within(a.value, strlen(a.value), least, most, number) ||
           FAIL(a.why, "%s is \"%.60s\"; it must be a number from %.10g to %.10g", a.name, a.value,
                least, most);
}

bool value_pair(argument a, double least, double most, double pair[2])
{
    size_t length = strcspn(a.value, ",");
    const char *second = a.value[length] ? a.value + length + 1 : a.value;
    return (parse_within(a.value, length, least, most, &pair[0]) &&
            parse_within(second, strlen(second), least, most, &pair[1])) ||
           FAIL(a.why, "%s is \"%.60s\"; it must be one or two numbers from %.10g to %.10g", a.name,
                a.value, least, most);
}

bool value_count(argument a, uint32_t least, uint32_t most, uint32_t *count)
{
    return parse_count(a.value, strlen(a.value), least, most, count) ||
           FAIL(a.why, "%s is \"%.60s\"; it must be a whole number from %u to %u", a.name, a.value,
                least, most);
}

bool value_seed(argument a, uint64_t *seed)
{
    bool negative = a.value[0] == '-';
    const char *digits = a.value + negative;
    bool hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, hexadecimal ? 16 : 10);
    if (digits[0] < '0' || digits[0] > '9' || *end || errno ||
        (negative && magnitude > UINT64_C(1) << 63))
        return FAIL(a.why, "%s is \"%.60s\"; it must be a whole number that fits in 64 bits",
                    a.name, a.value);
    *seed = negative ? 0 - magnitude : magnitude;
    return true;
}

bool value_extent(argument a, uint32_t least_side, uint32_t most_side, uint32_t most_area,
                  extent *size)
{
    size_t length = strcspn(a.value, "xX");
    const char *second = a.value + length + (a.value[length] != 0);
    return (parse_count(a.value, length, least_side, most_side, &size->width) &&
            parse_count(second, strlen(second), least_side, most_side, &size->height) &&
            (uint64_t)size->width * size->height <= most_area) ||
           FAIL(a.why,
                "%s is \"%.60s\"; it must be WxH, with %u to %u a side and at most %u in all",
                a.name, a.value, least_side, most_side, most_area);
}

bool value_choice(argument a, const char *choices, uint32_t *index)
{
    *index = 0;
    for (const char *at = choices; *at; ++*index) {
        size_t length = strcspn(at, "|");
        if (length == strlen(a.value) && memcmp(at, a.value, length) == 0)
            return true;
        at += length + (at[length] != 0);
    }
    return FAIL(a.why, "%s is \"%.60s\"; it must be one of %s", a.name, a.value, choices);
}

bool value_names(argument a, name_list *list)
{
    for (const char *at = a.value;; at++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ",");
        if (length == 0 || length > MAX_ITEM_LENGTH || list->count == MAX_LIST_ITEMS)
            return FAIL(a.why, "%s is \"%.60s\"; it must be 1 to %d names, separated by commas",
                        a.name, a.value, MAX_LIST_ITEMS);
        char *item = list->items[list->count];
        memcpy(item, at, length);
        item[length] = 0;
        int first = 0;
        while (strcmp(list->items[first], item) != 0)
            first++;
        list->count += first == list->count;
        at += length;
        if (!*at)
            return true;
    }
}
