/* Star catalogues in CSV, as people and spreadsheets save it.
 *
 * The header is the first line that names the columns, under whichever separator makes it so.
 * No value here reaches a thousand, so a comma within a number can only be a decimal one. */
#include "sky/sky.h"

#include "core/memory.h"
#include "core/text.h"
#include "core/unicode.h"

#define MAX_TITLE_LINES 100
#define MAX_NUMBER_BYTES 63
#define ABSENT SIZE_MAX
#define USUAL_COLOUR 0.6f

enum {
    DECLINATION,
    HOURS,
    DEGREES,
    MAGNITUDE,
    COLOUR,
    COLUMNS
};

static const struct column {
    const char *name, *other_name;
    double least, most, unit;
} columns[COLUMNS] = {
    {"declination_deg", "dec_deg", -90, 90, LWI_DEGREE},
    {"right_ascension_hours", "ra_hours", 0, 24, 15 * LWI_DEGREE},
    {"right_ascension_deg", "ra_deg", 0, 360, LWI_DEGREE},
    {"magnitude", "mag", -30, 30, 1},
    {"colour_index", "color_index", -1, 6, 1},
};

typedef struct table {
    const char *text, *at;
    char separator;
    size_t places[COLUMNS], width;
    lw_error *error;
} table;

typedef struct row {
    const char *start;
    lwi_word cells[COLUMNS];
    size_t width; /* Up to its last cell that holds anything. */
    bool unclosed;
} row;

#define FAIL_AT(in, place, ...)                                                                    \
    (lwi_report((in)->error, LW_ERROR_ARGUMENT, __VA_ARGS__),                                      \
     lwi_locate_error((in)->error, (in)->text, place), (lw_status)LW_ERROR_ARGUMENT)

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

/* Quotes, a no-break space's bytes, and what spreadsheets put before text all count. */
static bool is_padding(char c)
{
    return c != '\0' && strchr(" \t\"'=\xc2\xa0\x1a", c);
}

/* Reads a cell, and tells whether another follows on the line. */
static bool next_cell(table *in, lwi_word *cell, bool *unclosed)
{
    while (*in->at == ' ')
        in->at++;
    const char *start = in->at;
    bool has_quotes = *start == '"', quoted = false;
    for (; *in->at && (quoted || (*in->at != in->separator && !ends_line(*in->at))); in->at++)
        quoted ^= has_quotes && *in->at == '"';
    *unclosed |= quoted;
    const char *end = in->at;
    while (start < end && is_padding(*start))
        start++;
    while (start < end && is_padding(end[-1]))
        end--;
    *cell = (lwi_word){start, (size_t)(end - start)};
    bool more = *in->at == in->separator;
    in->at += *in->at != '\0';
    return more;
}

static char letter_or_0(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c >= 'a' && c <= 'z' ? c : 0);
}

/* By their letters alone, so that "Declination (deg)" will do. */
static bool is_named(lwi_word cell, const char *name)
{
    for (size_t i = 0; i < cell.length; i++) {
        name += *name == '_';
        if (letter_or_0(cell.at[i]) && letter_or_0(cell.at[i]) != *name++)
            return false;
    }
    return *name == '\0';
}

/* The count of known columns on the next line. `twice` gets one that is there more than once. */
static int try_header(table *in, const char **twice)
{
    int known = 0;
    bool more = true, unclosed = false;
    for (int c = 0; c < COLUMNS; c++)
        in->places[c] = ABSENT;
    for (in->width = 0; more; in->width++) {
        lwi_word cell;
        more = next_cell(in, &cell, &unclosed);
        for (int c = 0; c < COLUMNS; c++) {
            if (!is_named(cell, columns[c].name) && !is_named(cell, columns[c].other_name))
                continue;
            if (in->places[c] != ABSENT)
                *twice = columns[c].name;
            in->places[c] = in->width;
            known++;
        }
    }
    return known;
}

static lw_status check_header(table *in, const char *line, const char *twice)
{
    if (twice)
        return FAIL_AT(in, line, "the header has %s twice", twice);
    if (in->places[HOURS] != ABSENT)
        in->places[DEGREES] = ABSENT;
    for (int c = 0; c < COLOUR; c++)
        if (in->places[c] == ABSENT && c != DEGREES &&
            (c != HOURS || in->places[DEGREES] == ABSENT))
            return FAIL_AT(in, line, "the header has no column %s", columns[c].name);
    return LW_OK;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + strspn(at, "\r\n");
}

static lw_status find_header(table *in)
{
    const char *line = lwi_skip_mark(in->text);
    for (int i = 0; i < MAX_TITLE_LINES && *line; i++, line = next_line(line)) {
        for (const char *separator = ",;\t| "; *separator; separator++) {
            const char *twice = NULL;
            in->at = line;
            in->separator = *separator;
            /* Between spaces, a title's words could pass for some of the names. */
            if (try_header(in, &twice) >= (*separator == ' ' ? 3 : 2))
                return check_header(in, line, twice);
        }
    }
    return lwi_fail(in->error, LW_ERROR_ARGUMENT,
                    "the catalogue has no header; its first line must name the columns, such as "
                    "declination_deg,right_ascension_hours,magnitude");
}

static row next_row(table *in)
{
    row read = {.start = in->at};
    bool more = true;
    for (size_t place = 0; more; place++) {
        lwi_word cell;
        more = next_cell(in, &cell, &read.unclosed);
        read.width = cell.length ? place + 1 : read.width;
        for (int c = 0; c < COLUMNS; c++)
            if (in->places[c] == place)
                read.cells[c] = cell;
    }
    return read;
}

static bool read_number(lwi_word cell, double *value)
{
    size_t minus = *cell.at == '-' ? 1 : strncmp(cell.at, "\xe2\x88\x92", 3) == 0 ? 3 : 0;
    size_t sign = *cell.at == '+' ? 1 : minus;
    if (cell.length <= sign || cell.length > MAX_NUMBER_BYTES)
        return false;
    char digits[MAX_NUMBER_BYTES + 1] = {0};
    for (size_t i = sign; i < cell.length; i++)
        digits[i - sign] = (char)(cell.at[i] == ',' ? '.' : cell.at[i]);
    if (lwi_read_number(digits, value) != cell.length - sign)
        return false;
    *value = minus ? -*value : *value;
    return true;
}

static lw_status read_star(table *in, const row *from, lw_sky_catalogue_star *star)
{
    if (from->unclosed)
        return FAIL_AT(in, from->start, "a quote is never closed");
    if (from->width > in->width)
        return FAIL_AT(in, from->start, "this row has %zu values, and the header %zu", from->width,
                       in->width);
    float values[COLUMNS] = {[COLOUR] = USUAL_COLOUR};
    for (int c = 0; c < COLUMNS; c++) {
        lwi_word cell = from->cells[c];
        const struct column *column = &columns[c];
        double value;
        if (in->places[c] == ABSENT || (c == COLOUR && cell.length == 0))
            continue;
        if (cell.length == 0)
            return FAIL_AT(in, from->start, "this row has no %s", column->name);
        if (!read_number(cell, &value))
            return FAIL_AT(in, cell.at, "%s is not a decimal number", column->name);
        if (lwi_check_range(column->name, value, column->least, column->most, in->error) != LW_OK) {
            lwi_locate_error(in->error, in->text, cell.at);
            return LW_ERROR_ARGUMENT;
        }
        values[c] = lwi_tidy(value * column->unit);
    }
    *star = (lw_sky_catalogue_star){values[HOURS] + values[DEGREES], values[DECLINATION],
                                    values[MAGNITUDE], values[COLOUR]};
    return LW_OK;
}

static bool repeats_header(const row *read)
{
    const struct column *column = &columns[MAGNITUDE];
    return is_named(read->cells[MAGNITUDE], column->name) ||
           is_named(read->cells[MAGNITUDE], column->other_name);
}

/* A comment, but not a spreadsheet's #N/A; or, before the first star, a row of units or a rule. */
static bool is_remark(const char *line, bool before_stars)
{
    if (line[0] == '#' && (line[1] == ' ' || line[1] == '#' || ends_line(line[1])))
        return true;
    return before_stars && !memchr(line, '"', strcspn(line, "\r\n")) &&
           ends_line(line[strcspn(line, "0123456789\r\n")]);
}

/* The caller frees `stars`, even on failure. */
static lw_status read_table(lw_sky *sky, table *in, lw_sky_catalogue_star **stars)
{
    LWI_TRY(find_header(in));
    size_t count = 0, capacity = 0;
    while (*in->at) {
        if (is_remark(in->at, count == 0)) {
            in->at = next_line(in->at);
            continue;
        }
        row read = next_row(in);
        if (read.width == 0 || repeats_header(&read))
            continue;
        if (count == LW_SKY_MAX_STARS)
            return FAIL_AT(in, read.start, "there are more than %d stars", LW_SKY_MAX_STARS);
        if (!lwi_grow(sky->context, stars, &capacity, count + 1, sizeof **stars))
            return lwi_fail_memory(in->error);
        LWI_TRY(read_star(in, &read, &(*stars)[count++]));
    }
    if (count == 0)
        return lwi_fail(in->error, LW_ERROR_ARGUMENT, "the catalogue has a header but no stars");
    return lw_sky_set_stars(sky, *stars, count, in->error);
}

lw_status lw_sky_read_stars_csv(lw_sky *sky, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(sky, error);
    LWI_REQUIRE(text, error);
    LWI_TRY(lwi_check_range("size", (double)size, 0, LW_SKY_MAX_CSV_BYTES, error));
    char *copy = lwi_copy_as_utf8(sky->context, text, &size);
    if (!copy)
        return lwi_fail_memory(error);
    table in = {.text = copy, .error = error};
    lw_sky_catalogue_star *stars = NULL;
    size_t length = strlen(copy);
    lw_status status = length < size ? FAIL_AT(&in, copy + length, "the catalogue is not text")
                                     : read_table(sky, &in, &stars);
    lwi_free(stars);
    lwi_free(copy);
    return status;
}
