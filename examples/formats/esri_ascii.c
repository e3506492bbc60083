/* ESRI ASCII grids: a header of keywords and numbers, then the cells from the north-west. */
#include <math.h>
#include <string.h>

#include "number.h"
#include "readers.h"

/* What the format takes for no data when the header names nothing. */
#define DEFAULT_NO_DATA (-9999.0)

typedef enum field {
    COLUMNS,
    ROWS,
    WEST,
    SOUTH,
    STEP,
    STEP_X,
    STEP_Y,
    NO_DATA,
    FIELDS
} field;

typedef struct keyword {
    const char *name;
    field sets;
    bool centred;
} keyword;

static const keyword KEYWORDS[] = {
    {"ncols", COLUMNS, false},  {"nrows", ROWS, false},
    {"xllcorner", WEST, false}, {"xllcenter", WEST, true},
    {"xllcentre", WEST, true},  {"yllcorner", SOUTH, false},
    {"yllcenter", SOUTH, true}, {"yllcentre", SOUTH, true},
    {"cellsize", STEP, false},  {"dx", STEP_X, false},
    {"dy", STEP_Y, false},      {"xdim", STEP_X, false},
    {"ydim", STEP_Y, false},    {"nodata_value", NO_DATA, false},
    {"nodata", NO_DATA, false},
};

typedef struct header {
    double value[FIELDS];
    bool given[FIELDS], centred[FIELDS];
} header;

/* How the cells are laid out in lines. */
typedef struct census {
    size_t values, lines, first_line_values;
    size_t odd_line, odd_line_values; /* the first that is not one row long */
} census;

/* Evidence of what commas within numbers mean. */
typedef struct commas {
    word first, first_point;
    bool surely_decimal, bare_integers;
} commas;

static const keyword *find_keyword(word w)
{
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (word_is(w, KEYWORDS[i].name))
            return &KEYWORDS[i];
    return NULL;
}

bool esri_is_keyword(word w)
{
    return find_keyword(w) != NULL;
}

static bool parse_value(word w, double *value)
{
    static const char *const MISSING[] = {"nan", "-nan", "na", "null"};
    if (number_parse(w.text, w.length, value))
        return true;
    *value = NAN;
    for (size_t i = 0; i < COUNT_OF(MISSING); i++)
        if (word_is(w, MISSING[i]))
            return true;
    return false;
}

/* A spreadsheet leaves commas around numbers: "ncols,4,,". */
static word next_value(scanner *text)
{
    word w;
    do {
        w = scanner_next(text);
        for (; w.length > 0 && w.text[0] == ','; w.length--)
            w.text++;
        while (w.length > 0 && w.text[w.length - 1] == ',')
            w.length--;
    } while (w.length == 0 && text->at < text->end);
    return w;
}

static bool read_field(scanner *text, word name, const keyword *key, header *h, report *why)
{
    field f = key->sets;
    word w = next_value(text);
    if (h->given[f])
        return FAIL(why, "line %zu: %.*s repeats an earlier line", name.line, QUOTE(name));
    if (w.length == 0 || w.line != name.line)
        return FAIL(why, "line %zu: %.*s has no value", name.line, QUOTE(name));
    double value;
    bool valid = parse_value(w, &value) && (f == NO_DATA || isfinite(value));
    const char *needed = "a number";
    if (f == COLUMNS || f == ROWS) {
        valid = valid && value >= 1 && value == floor(value);
        needed = "a whole number from 1 up";
    } else if (f == STEP || f == STEP_X || f == STEP_Y) {
        valid = valid && value > 0;
        needed = "a number above 0";
    }
    if (!valid)
        return FAIL(why, "line %zu: %.*s is \"%.*s\"; it must be %s", w.line, QUOTE(name), QUOTE(w),
                    needed);
    h->value[f] = value;
    h->given[f] = true;
    h->centred[f] = key->centred;

    /* Some programs write both sides of a cell after cellsize. */
    scanner rest = *text;
    word second = next_value(&rest);
    if (f == STEP && second.line == w.line && parse_value(second, &value) && value > 0 &&
        isfinite(value)) {
        h->value[STEP_Y] = value;
        h->given[STEP_Y] = true;
        *text = rest;
    }
    return true;
}

/* Leaves `text` before the first cell. */
static bool read_header(scanner *text, header *h, report *why)
{
    for (;;) {
        scanner rest = *text;
        rest.commas_separate = true;
        word name = scanner_next(&rest);
        const keyword *key = find_keyword(name);
        double number;
        if (name.length == 0 || parse_value(name, &number))
            break;
        if (!key)
            return FAIL(why, "line %zu: \"%.*s\" is neither a number nor a keyword such as ncols",
                        name.line, QUOTE(name));
        rest.commas_separate = false;
        *text = rest;
        if (!read_field(text, name, key, h, why))
            return false;
    }
    if (!h->given[COLUMNS] || !h->given[ROWS])
        return FAIL(why, "the header has no %s", h->given[COLUMNS] ? "nrows" : "ncols");
    if (!h->given[STEP] && h->given[STEP_X] != h->given[STEP_Y])
        return FAIL(why, "the header must have both dx and dy, or neither");
    return heightmap_check_size(h->value[COLUMNS], h->value[ROWS], why);
}

static census take_census(scanner text, size_t columns)
{
    census c = {0};
    for (word w = next_value(&text); w.length > 0; c.lines++) {
        size_t line = w.line, in_line = 0;
        for (; w.length > 0 && w.line == line; w = next_value(&text))
            in_line++;
        c.values += in_line;
        if (c.lines == 0)
            c.first_line_values = in_line;
        if (in_line != columns && c.odd_line == 0) {
            c.odd_line = line;
            c.odd_line_values = in_line;
        }
    }
    return c;
}

/* Checks the count of cells before any memory is taken for them. Commas are separators only if
 * that alone makes the count right, row by row. */
static bool check_layout(scanner *text, size_t columns, size_t rows, report *why)
{
    census c = take_census(*text, columns);
    if (c.values != columns * rows) {
        text->commas_separate = true;
        census split = take_census(*text, columns);
        if (split.odd_line == 0 || c.first_line_values == 1)
            c = split;
    }
    if (c.values == columns * rows && c.odd_line && c.lines == columns &&
        c.first_line_values == rows && rows > 1 && columns > 1)
        return FAIL(why, "it has %zu lines of %zu values, so ncols and nrows seem to be swapped",
                    columns, rows);
    if (c.odd_line && (c.values != columns * rows || c.lines == rows))
        return FAIL(why, "line %zu has %zu values but ncols is %zu; the grid has %zu of %zu",
                    c.odd_line, c.odd_line_values, columns, c.values, columns * rows);
    if (c.values != columns * rows)
        return FAIL(why, "%sit has %zu rows, but nrows is %zu",
                    c.lines < rows ? "the grid is cut short: " : "", c.lines, rows);
    return true;
}

static void note_commas(commas *seen, word w, double value)
{
    const char *comma = memchr(w.text, ',', w.length);
    if (comma) {
        bool grouped = w.text + w.length - comma == 4 && fabs(value) >= 1 && fabs(value) < 1000;
        seen->surely_decimal |= !grouped;
        if (!seen->first.text)
            seen->first = w;
    } else if (memchr(w.text, '.', w.length)) {
        if (!seen->first_point.text)
            seen->first_point = w;
    } else {
        seen->bare_integers = true;
        seen->surely_decimal |= fabs(value) >= 1000;
    }
}

static bool check_commas(const commas *seen, report *why)
{
    if (seen->first.text && seen->first_point.text)
        return FAIL(why, "line %zu has \"%.*s\" and line %zu \"%.*s\"; use one decimal mark",
                    seen->first.line, QUOTE(seen->first), seen->first_point.line,
                    QUOTE(seen->first_point));
    if (seen->first.text && seen->bare_integers && !seen->surely_decimal)
        return FAIL(why,
                    "line %zu: the comma in \"%.*s\" may mark thousands or decimals; remove it, "
                    "or write a point",
                    seen->first.line, QUOTE(seen->first));
    return true;
}

static bool read_cells(scanner text, const header *h, heightmap *map, report *why)
{
    double no_data = h->given[NO_DATA] ? h->value[NO_DATA] : DEFAULT_NO_DATA;
    float rounded_no_data = fabs(no_data) < NO_DATA_MAGNITUDE ? (float)no_data : NAN;
    commas seen = {0};
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) {
        word w = next_value(&text);
        double value;
        if (!parse_value(w, &value) || isinf(value))
            return FAIL(why, "line %zu: \"%.*s\" is not a number", w.line, QUOTE(w));
        bool known = fabs(value) < NO_DATA_MAGNITUDE && (float)value != rounded_no_data;
        map->samples[i] = known ? (float)value : NAN;
        if (known)
            note_commas(&seen, w, value);
    }
    return check_commas(&seen, why);
}

bool esri_read(scanner text, heightmap *map, report *why)
{
    header h = {0};
    if (!read_header(&text, &h, why))
        return false;
    uint32_t columns = (uint32_t)h.value[COLUMNS], rows = (uint32_t)h.value[ROWS];
    georeference *p = &map->place;
    p->step_x = h.value[h.given[STEP_X] ? STEP_X : STEP];
    p->step_y = h.value[h.given[STEP_Y] ? STEP_Y : STEP];
    p->west = h.value[WEST] - (h.centred[WEST] ? p->step_x / 2 : 0);
    p->south = h.value[SOUTH] - (h.centred[SOUTH] ? p->step_y / 2 : 0);
    return check_layout(&text, columns, rows, why) && heightmap_allocate(map, columns, rows, why) &&
           read_cells(text, &h, map, why);
}
