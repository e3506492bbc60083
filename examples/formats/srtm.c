/* SRTM tiles: one degree square, in big-endian 16-bit metres. The outer samples lie on the tile's
 * edges, and the name gives its south-west corner. */
#include <math.h>

#include "readers.h"

enum {
    VOID = -32768,
    ONE_SECOND_SIDE = 3601,
    HALF_WIDTH = 1801
};

static bool read_digits(const char *text, int count, int *value)
{
    *value = 0;
    for (int i = 0; i < count; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        *value = 10 * *value + (text[i] - '0');
    }
    return true;
}

/* 1 or -1 for a hemisphere's letter in either case, otherwise 0. */
static int hemisphere(char letter, char positive, char negative)
{
    int lower = letter | ('a' - 'A');
    return (lower == positive) - (lower == negative);
}

/* Finds a corner such as N44W072 anywhere in the name. */
static bool find_corner(const char *name, int *latitude, int *longitude)
{
    for (const char *at = name; *at; at++) {
        if (hemisphere(at[0], 'n', 's') && read_digits(at + 1, 2, latitude) &&
            hemisphere(at[3], 'e', 'w') && read_digits(at + 4, 3, longitude)) {
            *latitude *= hemisphere(at[0], 'n', 's');
            *longitude *= hemisphere(at[3], 'e', 'w');
            return *latitude >= -90 && *latitude < 90 && *longitude >= -180 && *longitude <= 180;
        }
    }
    return false;
}

bool srtm_read(const uint8_t *bytes, size_t size, const char *name, heightmap *map, report *why)
{
    /* Beyond 50 degrees of latitude some one-second tiles have every other column. */
    bool half_width = size == 2 * (size_t)ONE_SECOND_SIDE * HALF_WIDTH;
    uint32_t rows = half_width ? ONE_SECOND_SIDE : square_side(size / 2);
    uint32_t columns = half_width ? HALF_WIDTH : rows;
    if (size % 2 != 0 || rows < 2 || 3600 % (rows - 1) != 0)
        return FAIL(why,
                    "it has %zu bytes, but an SRTM tile has 2884802 (1201 a side) or 25934402 "
                    "(3601); it may be cut short",
                    size);
    if (!heightmap_allocate(map, columns, rows, why))
        return false;
    for (size_t i = 0; i < size / 2; i++) {
        int32_t metres = (int32_t)(read_big_u16(bytes + 2 * i) ^ 0x8000) - 0x8000;
        map->samples[i] = metres == VOID ? NAN : (float)metres;
    }
    map->bit_depth = 16;

    int latitude, longitude;
    if (find_corner(name, &latitude, &longitude)) {
        georeference *p = &map->place;
        p->units = MAP_UNITS_DEGREES;
        p->step_x = 1.0 / (columns - 1);
        p->step_y = 1.0 / (rows - 1);
        p->west = longitude - p->step_x / 2;
        p->south = latitude - p->step_y / 2;
    }
    return true;
}
