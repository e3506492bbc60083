/* Netpbm's grey maps: P2 in decimal text, P5 in binary. */
#include "number.h"
#include "readers.h"

typedef struct pgm_header {
    double columns, rows, maximum;
} pgm_header;

static bool read_whole_number(scanner *text, const char *what, double *value, report *why)
{
    word w = scanner_next(text);
    if (w.length == 0)
        return FAIL(why, "line %zu: the PGM is cut short where %s should be", w.line, what);
    bool digits = true;
    for (size_t i = 0; i < w.length; i++)
        digits = digits && w.text[i] >= '0' && w.text[i] <= '9';
    if (!digits || !number_parse(w.text, w.length, value))
        return FAIL(why, "line %zu: %s is \"%.*s\", which is not a whole number from 0 up", w.line,
                    what, QUOTE(w));
    return true;
}

static bool read_header(scanner *text, pgm_header *header, heightmap *map, report *why)
{
    scanner_next(text);
    if (!read_whole_number(text, "the width", &header->columns, why) ||
        !read_whole_number(text, "the height", &header->rows, why) ||
        !read_whole_number(text, "the maximum value", &header->maximum, why))
        return false;
    if (header->maximum < 1 || header->maximum > 65535)
        return FAIL(why, "line %zu: the maximum value is %.15g; it must be from 1 to 65535",
                    text->line, header->maximum);
    map->bit_depth = header->maximum > 255 ? 16 : 8;
    return heightmap_check_size(header->columns, header->rows, why);
}

bool pgm_read_plain(scanner text, heightmap *map, report *why)
{
    pgm_header header;
    text.commas_separate = true;
    if (!read_header(&text, &header, map, why))
        return false;
    size_t count = (size_t)(header.columns * header.rows);
    if ((size_t)(text.end - text.at) / 2 < count)
        return FAIL(why, "the PGM is cut short: it has no room for %zu samples", count);
    if (!heightmap_allocate(map, (uint32_t)header.columns, (uint32_t)header.rows, why))
        return false;
    for (size_t i = 0; i < count; i++) {
        double sample;
        if (!read_whole_number(&text, "a sample", &sample, why))
            return false;
        if (sample > header.maximum)
            return FAIL(why, "line %zu: the sample %.15g is above the maximum value, %.15g",
                        text.line, sample, header.maximum);
        map->samples[i] = (float)sample;
    }
    word extra = scanner_next(&text);
    return extra.length == 0 || FAIL(why, "line %zu: \"%.*s\" follows the last of %u x %u samples",
                                     extra.line, QUOTE(extra), map->columns, map->rows);
}

bool pgm_read_binary(const uint8_t *bytes, size_t size, heightmap *map, report *why)
{
    pgm_header header;
    scanner text = scanner_start(bytes, size);
    if (!read_header(&text, &header, map, why))
        return false;
    size_t count = (size_t)(header.columns * header.rows), needed = count * (map->bit_depth / 8);
    size_t left = (size_t)(text.end - text.at);
    if (left <= needed)
        return FAIL(why, "the PGM is cut short: its samples take %zu bytes, and %zu are there",
                    needed, left ? left - 1 : 0);
    /* One white-space byte ends the header, but a program on Windows may have written two. */
    bool two_byte_end = left > needed + 1 && text.at[0] == '\r' && text.at[1] == '\n';
    const uint8_t *data = (const uint8_t *)text.at + 1 + two_byte_end;
    if (left - needed > 4 && data[needed] != 'P')
        return FAIL(why, "the PGM has more bytes than the %zu that its samples take", needed);
    if (!heightmap_allocate(map, (uint32_t)header.columns, (uint32_t)header.rows, why))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t sample = map->bit_depth == 16 ? read_big_u16(data + 2 * i) : data[i];
        if (sample > header.maximum)
            return FAIL(why, "row %zu, column %zu: the sample %u is above the maximum value, %.15g",
                        i / map->columns + 1, i % map->columns + 1, sample, header.maximum);
        map->samples[i] = (float)sample;
    }
    return true;
}
