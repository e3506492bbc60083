/* Words, numbers and places in text. */
#include "core/text.h"

#include "core/error.h"
#include "core/maths.h"

/* Bytes past this many do not count toward a suggestion. */
#define COMPARED LW_MAX_NAME

static double scale_by_ten(double value, long exponent)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (exponent = LWI_MAX(LWI_MIN(exponent, 400), -400); exponent != 0;) {
        long step = LWI_MAX(LWI_MIN(exponent, 22), -22);
        if (step < 0 && value < 0x1p-1021 * exact[-step])
            return 0;
        value = step > 0 ? value * exact[step] : value / exact[-step];
        exponent -= step;
    }
    return value;
}

static const char *read_exponent(const char *at, long *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!lwi_is_digit(*digit))
        return at;
    long power = 0;
    for (; lwi_is_digit(*digit); digit++)
        power = LWI_MIN(power * 10 + (*digit - '0'), 100000000);
    *exponent += at[1] == '-' ? -power : power;
    return digit;
}

static char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the letters' case. */
static size_t edit_distance(lwi_word a, lwi_word b)
{
    size_t rows = LWI_MIN(a.length, COMPARED), columns = LWI_MIN(b.length, COMPARED);
    uint8_t cost[COMPARED + 1][COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                int changed =
                    cost[i - 1][j - 1] + (lower_case(a.at[i - 1]) != lower_case(b.at[j - 1]));
                best = LWI_MIN(changed, 1 + LWI_MIN(cost[i - 1][j], cost[i][j - 1]));
            }
            if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] && a.at[i - 2] == b.at[j - 1])
                best = LWI_MIN(best, 1 + cost[i - 2][j - 2]);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

lwi_word lwi_word_of(const char *text)
{
    return (lwi_word){text, strlen(text)};
}

bool lwi_words_match(lwi_word a, lwi_word b)
{
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

bool lwi_word_is(lwi_word word, const char *text)
{
    return lwi_words_match(word, lwi_word_of(text));
}

const char *lwi_skip_mark(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

size_t lwi_read_number(const char *text, double *value)
{
    if (!lwi_is_digit(text[*text == '.']))
        return 0;
    const char *at = text;
    uint64_t digits = 0;
    long exponent = 0;
    for (bool fraction = false; lwi_is_digit(*at) || (*at == '.' && !fraction); at++) {
        bool fits = digits < UINT64_MAX / 10;
        if (*at == '.')
            fraction = true;
        else if (fits)
            digits = digits * 10 + (uint64_t)(*at - '0');
        if (*at != '.')
            exponent += !fits - fraction;
    }
    at = read_exponent(at, &exponent);
    *value = scale_by_ten((double)digits, exponent);
    return (size_t)(at - text);
}

void lwi_locate_error(lw_error *error, const char *text, const char *at)
{
    if (!error)
        return;
    uint32_t line = 1, column = 1;
    for (const char *c = lwi_skip_mark(text); c < at; c++) {
        bool line_end = *c == '\n' || (*c == '\r' && c[1] != '\n');
        line += line_end;
        column = line_end ? 1 : column + (((unsigned char)*c & 0xc0) != 0x80);
    }
    lwi_report(error, error->status, "line %u, column %u: %s", line, column, error->message);
    error->line = line;
    error->column = column;
}

void lwi_suggest(lwi_suggestion *suggestion, lwi_word known)
{
    size_t distance = edit_distance(suggestion->wrong, known);
    if (!suggestion->best.at || distance < suggestion->distance) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

void lwi_report_unknown(lw_error *error, const char *what, const lwi_suggestion *suggestion)
{
    lwi_word wrong = suggestion->wrong, best = suggestion->best;
    int shown = (int)LWI_MIN(wrong.length, COMPARED);
    if (best.at)
        lwi_report(error, LW_ERROR_ARGUMENT, "unknown %s \"%.*s\"; the nearest is \"%.*s\"", what,
                   shown, wrong.at, (int)best.length, best.at);
    else
        lwi_report(error, LW_ERROR_ARGUMENT, "unknown %s \"%.*s\"", what, shown, wrong.at);
}
