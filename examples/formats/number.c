#include "number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_EXACT_POWER = 22,
    FLOAT_DIGITS = 9
};

static const double POWERS_OF_TEN[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double times_power_of_ten(double value, int exponent)
{
    for (; exponent > MAX_EXACT_POWER; exponent -= MAX_EXACT_POWER)
        value *= POWERS_OF_TEN[MAX_EXACT_POWER];
    for (; exponent < -MAX_EXACT_POWER; exponent += MAX_EXACT_POWER)
        value /= POWERS_OF_TEN[MAX_EXACT_POWER];
    return exponent < 0 ? value / POWERS_OF_TEN[-exponent] : value * POWERS_OF_TEN[exponent];
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Steps past a sign, and says whether it was a minus. */
static bool take_sign(const char **at, const char *end)
{
    bool negative = *at < end && **at == '-';
    *at += negative || (*at < end && **at == '+');
    return negative;
}

static bool parse_exponent(const char *at, const char *end, int *exponent)
{
    enum {
        BEYOND_ANY_DOUBLE = 100000
    };
    if (*at != 'e' && *at != 'E')
        return false;
    at++;
    bool negative = take_sign(&at, end);
    const char *first = at;
    int value = 0;
    for (; at < end && is_digit(*at); at++)
        if (value < BEYOND_ANY_DOUBLE)
            value = 10 * value + (*at - '0');
    *exponent += negative ? -value : value;
    return at == end && at > first;
}

static double nearest_double(uint64_t digits, int exponent)
{
    /* With both factors exact, the one operation rounds correctly (Clinger 1990). */
    if (digits < UINT64_C(1) << 53 && abs(exponent) <= MAX_EXACT_POWER)
        return times_power_of_ten((double)digits, exponent);
    /* Text without a decimal mark means the same in every locale. */
    char text[2 * NUMBER_CAPACITY];
    size_t length = number_print_integer(text, (int64_t)digits);
    snprintf(text + length, NUMBER_CAPACITY, "e%d", exponent);
    return strtod(text, NULL);
}

bool number_parse(const char *text, size_t length, double *value)
{
    enum {
        MAX_LENGTH = 1000
    };
    const uint64_t full = UINT64_C(100000000000000000); /* further digits are past a double's */
    const char *at = text, *end = text + length;
    bool negative = take_sign(&at, end), past_mark = false, any_digit = false;
    uint64_t digits = 0;
    int exponent = 0;
    if (length > MAX_LENGTH)
        return false;
    for (; at < end; at++) {
        if (is_digit(*at)) {
            any_digit = true;
            exponent += (digits >= full) - past_mark;
            if (digits < full)
                digits = 10 * digits + (uint64_t)(*at - '0');
        } else if ((*at == '.' || *at == ',') && !past_mark) {
            past_mark = true;
        } else {
            break;
        }
    }
    if (!any_digit || (at < end && !parse_exponent(at, end, &exponent)))
        return false;
    *value = negative ? -nearest_double(digits, exponent) : nearest_double(digits, exponent);
    return true;
}

size_t number_print_integer(char *text, int64_t value)
{
    char reversed[NUMBER_CAPACITY];
    size_t count = 0, length = 0;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        reversed[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        text[length++] = '-';
    while (count > 0)
        text[length++] = reversed[--count];
    return length;
}

/* Prints digits x 10^exponent. Ten figures or more take an exponent, since GIS programs read a
 * grid of plain integers into 32 bits. */
static size_t print_decimal(char *text, int64_t digits, int exponent)
{
    char figures[NUMBER_CAPACITY];
    size_t count = number_print_integer(figures, digits), length = 0;
    int point = (int)count + exponent, power = 0;
    if (point < -9 || (point > 9 && exponent >= 0)) {
        power = point - 1;
        point = 1;
    }
    for (int i = point > 0 ? 0 : point - 1; i < (int)count || i < point; i++) {
        if (i == point)
            text[length++] = '.';
        text[length++] = (char)(i >= 0 && i < (int)count ? figures[i] : '0');
    }
    if (power != 0) {
        text[length++] = 'e';
        length += number_print_integer(text + length, power);
    }
    return length;
}

static size_t print_word(char *text, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        text[length] = word[length];
    return length;
}

/* Halfway to the next float above or below a positive one. */
static double halfway(float value, int direction)
{
    uint32_t bits;
    float next;
    memcpy(&bits, &value, sizeof bits);
    bits += (uint32_t)direction;
    memcpy(&next, &bits, sizeof next);
    return isinf(next) ? value : ((double)value + next) / 2;
}

size_t number_print_float(char *text, float value)
{
    /* In units of the last digit: far above a double's rounding, far below a float's step. */
    const double margin = 1e-4;
    if (isnan(value))
        return print_word(text, "nan");
    size_t sign = signbit(value) ? print_word(text, "-") : 0;
    value = fabsf(value);
    if (value == 0 || isinf(value))
        return sign + print_word(text + sign, value == 0 ? "0" : "inf");

    /* Scale to nine or ten figures, then drop the last while the nearest number that is left
     * still lies between the halfway points. */
    int binary_exponent;
    frexpf(value, &binary_exponent);
    int exponent = (int)floor((binary_exponent - 1) * 0.30102999566398) - (FLOAT_DIGITS - 1);
    double scale = times_power_of_ten(1, -exponent), exact = value * scale;
    double low = halfway(value, -1) * scale + margin, high = halfway(value, 1) * scale - margin;
    int64_t digits = (int64_t)(exact + 0.5);
    int dropped = 0;
    for (; dropped <= FLOAT_DIGITS; dropped++) {
        double unit = POWERS_OF_TEN[dropped + 1];
        int64_t shorter = (int64_t)(exact / unit + 0.5);
        if ((double)shorter * unit < low || (double)shorter * unit > high)
            break;
        digits = shorter;
    }
    return sign + print_decimal(text + sign, digits, exponent + dropped);
}

size_t number_print_fixed(char *text, double value, int decimals)
{
    const double most = 1e17;
    if (!isfinite(value))
        return print_word(text, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    while (times_power_of_ten(fabs(value), decimals) > most)
        decimals--;
    int64_t digits = (int64_t)(times_power_of_ten(fabs(value), decimals) + 0.5);
    if (digits == 0)
        return print_word(text, "0");
    for (; digits % 10 == 0; decimals--)
        digits /= 10;
    size_t sign = value < 0 ? print_word(text, "-") : 0;
    return sign + print_decimal(text + sign, digits, -decimals);
}
