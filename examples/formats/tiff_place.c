/* What GeoTIFF's tags and GDAL's say: where a grid lies, and what its samples mean. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "number.h"
#include "tiff.h"

enum {
    TAG_ORIENTATION = 274,
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINT = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_KEYS = 34735,
    TAG_KEY_TEXTS = 34737,
    TAG_METADATA = 42112,
    TAG_NO_DATA = 42113,

    KEY_MODEL = 1024,
    KEY_RASTER = 1025,
    KEY_PROJECTION = 3072,
    KEY_LINEAR_UNIT = 3076,
    KEY_VERTICAL_UNIT = 4099,

    MODEL_PROJECTED = 1,
    MODEL_GEOGRAPHIC = 2,
    RASTER_IS_POINTS = 2,
    BOTTOM_LEFT = 4,
    METRE = 9001,
    FOOT = 9002,
    SURVEY_FOOT = 9003,
    WEB_MERCATOR = 3857,
    USER_DEFINED = 32767
};

#define MERCATOR_RADIUS 6378137.0
#define WARP_ADVICE "convert it with: gdalwarp IN.tif OUT.tif"

/* 0 if it is not there. */
static uint64_t geo_key(const tiff *file, uint32_t key)
{
    tiff_tag keys = tiff_find(file, TAG_KEYS);
    for (size_t i = 4; i + 3 < keys.count; i += 4)
        if (tiff_integer(file, keys, i, 0) == key && tiff_integer(file, keys, i + 1, 1) == 0)
            return tiff_integer(file, keys, i + 3, 0);
    return 0;
}

/* GeoTIFF 1.1 leaves out the units that a system's code implies, but they are in its name, as in
 * "NAD83 / Texas Central (ftUS) + NAVD88 height (ftUS)". */
static uint64_t unit_of(const tiff *file, uint32_t key)
{
    tiff_tag texts = tiff_find(file, TAG_KEY_TEXTS);
    uint64_t unit = geo_key(file, key);
    char name[256] = "";
    if (unit || texts.count == 0)
        return unit;
    memcpy(name, texts.values, texts.count < sizeof name ? texts.count : sizeof name - 1);
    name[strcspn(name, "|")] = 0;
    char *vertical = name + strcspn(name, "+");
    if (*vertical)
        *vertical++ = 0;
    const char *part = key == KEY_VERTICAL_UNIT ? vertical : name;
    return strstr(part, "(ftUS)") ? SURVEY_FOOT : strstr(part, "(ft)") ? FOOT : METRE;
}

/* 0 for a unit that is not known. */
static double metres_in(uint64_t unit)
{
    return unit == 0 || unit == METRE ? 1
           : unit == FOOT             ? 0.3048
           : unit == SURVEY_FOOT      ? 1200.0 / 3937
                                      : 0;
}

/* The text of the first band's item in GDAL's XML that has this role; empty if there is none. */
static word metadata(const tiff *file, const char *role)
{
    tiff_tag xml = tiff_find(file, TAG_METADATA);
    char start[48];
    size_t length = (size_t)snprintf(start, sizeof start, "sample=\"0\" role=\"%s\">", role);
    for (size_t at = 0; at + length < xml.count; at++) {
        if (memcmp(xml.values + at, start, length) != 0)
            continue;
        const char *text = (const char *)xml.values + at + length;
        const char *end = memchr(text, '<', xml.count - at - length);
        return (word){.text = text, .length = end ? (size_t)(end - text) : 0};
    }
    return (word){.text = ""};
}

static double number_or(word w, double otherwise)
{
    double value;
    return w.length && number_parse(w.text, w.length, &value) ? value : otherwise;
}

static void read_meaning(const tiff *file, tiff_meaning *meaning)
{
    tiff_tag no_data = tiff_find(file, TAG_NO_DATA);
    word text = {.text = (const char *)no_data.values, .length = no_data.count};
    while (text.length > 0 &&
           (text.text[text.length - 1] == 0 || text.text[text.length - 1] == ' '))
        text.length--;
    word unit = metadata(file, "unittype");
    double metres = word_is(unit, "us survey foot") ? metres_in(SURVEY_FOOT)
                    : word_is(unit, "ft") || word_is(unit, "foot") || word_is(unit, "feet")
                        ? metres_in(FOOT)
                        : metres_in(unit_of(file, KEY_VERTICAL_UNIT));
    metres = metres > 0 ? metres : 1;
    meaning->no_data = number_or(text, NAN);
    meaning->scale = metres * number_or(metadata(file, "scale"), 1);
    meaning->offset = metres * number_or(metadata(file, "offset"), 0);
}

static bool read_units(const tiff *file, heightmap *map, report *why)
{
    georeference *p = &map->place;
    uint64_t model = geo_key(file, KEY_MODEL), code = geo_key(file, KEY_PROJECTION);
    uint64_t unit = unit_of(file, KEY_LINEAR_UNIT);
    if (model == MODEL_GEOGRAPHIC)
        p->units = MAP_UNITS_DEGREES;
    if (model != MODEL_PROJECTED)
        return true;
    p->units = MAP_UNITS_PROJECTED;
    map->metres_per_unit = metres_in(unit);
    if (map->metres_per_unit == 0)
        return FAIL(why, "its unit of length, EPSG:%u, is not the metre or a foot", (unsigned)unit);
    if (code == WEB_MERCATOR)
        map->metres_per_unit /= cosh((p->south + map->rows * p->step_y / 2) / MERCATOR_RADIUS);
    map->epsg = code < USER_DEFINED ? (uint32_t)code : 0;
    return true;
}

bool tiff_read_place(const tiff *file, heightmap *map, tiff_meaning *meaning, report *why)
{
    read_meaning(file, meaning);
    uint64_t orientation = tiff_integer(file, tiff_find(file, TAG_ORIENTATION), 0, 1);
    tiff_tag scale = tiff_find(file, TAG_PIXEL_SCALE), tie = tiff_find(file, TAG_TIE_POINT);
    tiff_tag matrix = tiff_find(file, TAG_TRANSFORMATION);
    meaning->south_first = orientation == BOTTOM_LEFT;
    if (scale.count == 0 && matrix.count == 0)
        return orientation <= 1 || meaning->south_first ||
               FAIL(why, "the image is stored turned or mirrored; save it upright");

    /* Coordinates at the first cell, and from one column or row to the next. */
    double east = tiff_double(file, scale, 0, tiff_double(file, matrix, 0, 0));
    double north = -tiff_double(file, scale, 1, -tiff_double(file, matrix, 5, 0));
    double x = tiff_double(file, tie, 3, tiff_double(file, matrix, 3, 0));
    double y = tiff_double(file, tie, 4, tiff_double(file, matrix, 7, 0));
    double inset = geo_key(file, KEY_RASTER) == RASTER_IS_POINTS ? 0.5 : 0;
    x -= east * (tiff_double(file, tie, 0, 0) + inset);
    y -= north * (tiff_double(file, tie, 1, 0) + inset);
    if (tiff_double(file, matrix, 1, 0) != 0 || tiff_double(file, matrix, 4, 0) != 0 || east < 0)
        return FAIL(why, "its grid is turned from north; " WARP_ADVICE);
    if (!(east > 0 && fabs(north) > 0 && east + fabs(north) + fabs(x) + fabs(y) < 1e15))
        return FAIL(why, "its tags give no valid cell size or corner");
    meaning->south_first = north > 0;
    georeference *p = &map->place;
    p->step_x = east;
    p->step_y = fabs(north);
    p->west = x;
    p->south = meaning->south_first ? y : y + north * map->rows;
    return read_units(file, map, why);
}
