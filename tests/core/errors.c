/* Error messages, and structs from older and newer callers. */
#include "test.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TEST(numbers_in_messages_read_back_to_seven_digits)
{
    lw_error error;
    for (uint64_t i = 0; i < 20000; i++) {
        double value = (double)(int64_t)lw_random(0, 0, i) * pow(10, (double)(i % 60) - 45);
        lwi_report(&error, LW_ERROR_ARGUMENT, "%g", value);
        EXPECT(fabs(strtod(error.message, NULL) / value - 1) < 6e-7, "%s for %.9g", error.message,
               value);
    }
    lwi_report(&error, LW_ERROR_IO, "%g %g %g %g %g %g %d %u %lld %zu %c %.*s 5%%", 1.4, 0.001,
               -2e-7, 0.99999999, -INFINITY, 0x1p40, -3, 4u, (long long)INT64_MIN, (size_t)6, 'x',
               2, "abc");
    ck_assert_str_eq(
        error.message,
        "1.4 0.001 -2e-7 1 -infinity 1099511627776 -3 4 -9223372036854775808 6 x ab 5%");
}

TEST(a_long_message_is_one_line_of_whole_characters)
{
    char name[1000] = "a\n";
    for (int at = 2; at < 990; at += 3)
        memcpy(name + at, "\xe6\xb0\xb4", 4);
    lw_error error;
    lwi_report(&error, LW_ERROR_ARGUMENT, "%s", name);
    size_t length = strlen(error.message);
    EXPECT(length > 490 && (length - 2) % 3 == 0 && !strchr(error.message, '\n'));
}

TEST(an_older_callers_descriptor_gets_the_defaults_that_it_lacks)
{
    lw_calendar_desc older;
    memset(&older, 0xff, sizeof older);
    lw_calendar_desc_init(&older, offsetof(lw_calendar_desc, year_length));
    EXPECT(older.year_length == -1 && older.months == 12);
    lw_date date;
    EXPECT_OK(lw_calendar_date(&older, 366 * older.day_length, &date, &test_error));
    EXPECT(date.year == 1);
}

TEST(a_newer_callers_unknown_fields_must_be_zero)
{
    struct {
        lw_calendar_desc known;
        uint64_t unknown;
    } newer = {.unknown = 5};
    lw_date date;
    lw_calendar_desc_init(&newer.known, sizeof newer);
    EXPECT_OK(lw_calendar_date(&newer.known, 0, &date, &test_error));
    newer.unknown = 1;
    EXPECT_ERROR(lw_calendar_date(&newer.known, 0, &date, &test_error), LW_ERROR_UNSUPPORTED,
                 "does not know");
}
