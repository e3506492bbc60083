#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/number.h"
#include "test.h"

static void expect_floats_read_back(uint32_t step)
{
    for (uint64_t wide = 0; wide <= UINT32_MAX; wide += step) {
        uint32_t bits = (uint32_t)wide;
        float value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        char text[NUMBER_CAPACITY + 1] = "";
        size_t length = number_print_float(text, value);
        double parsed;
        EXPECT(strtof(text, NULL) == value, "%s for %.9g", text, value);
        EXPECT(number_parse(text, length, &parsed) && parsed == strtod(text, NULL), "%s", text);
        EXPECT((float)parsed == value, "%s for %.9g", text, value);
    }
}

TEST(printed_floats_read_back_exactly)
{
    expect_floats_read_back(9973);
    expect_floats_read_back(1u << 23); /* powers of two, where the step below is halved */
}

LONG_TEST(fifty_million_printed_floats_read_back_exactly)
{
    expect_floats_read_back(83);
}

TEST(numbers_print_as_a_person_would_write_them)
{
    static const char *const TEXTS[] = {"0", "1", "-0.1", "1200.5", "65535", "0.00025", "3e12"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        char shortest[NUMBER_CAPACITY + 1] = "", fixed[NUMBER_CAPACITY + 1] = "";
        number_print_float(shortest, strtof(TEXTS[i], NULL));
        number_print_fixed(fixed, strtod(TEXTS[i], NULL) + 1e-9, 6);
        ck_assert_str_eq(shortest, TEXTS[i]);
        ck_assert_str_eq(fixed, TEXTS[i]);
    }
}

TEST(only_whole_numerals_are_parsed)
{
    static const char *const BAD[] = {"", "-", ".", "1e", "1e+", "1.2.3", "1,2,3", "0x10", "12m"};
    double value;
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        EXPECT(!number_parse(BAD[i], strlen(BAD[i]), &value), "%s", BAD[i]);
    EXPECT(number_parse("+1,5E2", 6, &value) && value == 150);
    EXPECT(number_parse("1e999", 5, &value) && isinf(value));
}
