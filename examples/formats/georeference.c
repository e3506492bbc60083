/* Works out what a grid's coordinates measure, and so its cell size in metres. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "number.h"
#include "readers.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
/* Along a meridian, on a sphere of Earth's mean radius. */
#define METRES_PER_DEGREE (6371000 * RADIANS_PER_DEGREE)
/* No terrain is surveyed in cells of under 5 cm, so a smaller step is in degrees. */
#define LEAST_STEP_IN_METRES 0.05

static bool fits_the_globe(const heightmap *map)
{
    const georeference *p = &map->place;
    return p->west >= -180 - p->step_x && p->west + (map->columns - 2.0) * p->step_x <= 360 &&
           p->south >= -90 - p->step_y && p->south + (map->rows - 2.0) * p->step_y <= 90;
}

static bool looks_like_degrees(const heightmap *map)
{
    const georeference *p = &map->place;
    bool at_origin = fabs(p->west) <= p->step_x && fabs(p->south) <= p->step_y;
    bool whole_globe = p->south <= -89 && map->columns * p->step_x >= 359;
    return fits_the_globe(map) &&
           (p->step_y < LEAST_STEP_IN_METRES || whole_globe || (p->step_y < 1 && !at_origin));
}

/* The first unit after the geographic system's angle is the projection's: UNIT["Foot",0.3048]. */
static double metres_per_unit(const char *projection)
{
    const char *method = strstr(projection, "PROJECTION[");
    const char *unit = method ? strstr(method, "UNIT[") : NULL;
    const char *comma = unit ? strchr(unit, ',') : NULL;
    if (!comma)
        return 1;
    const char *number = comma + 1 + strspn(comma + 1, " ");
    double metres;
    bool valid = number_parse(number, strcspn(number, ",] "), &metres);
    return valid && metres > 0 && isfinite(metres) ? metres : 1;
}

static void settle_units(heightmap *map)
{
    georeference *p = &map->place;
    if (strstr(p->projection, "PROJCS[") || strstr(p->projection, "PROJCRS[") ||
        strstr(p->projection, "LOCAL_CS[")) {
        p->units = MAP_UNITS_PROJECTED;
    } else if (strstr(p->projection, "GEOGCS[") || strstr(p->projection, "GEOGCRS[")) {
        p->units = MAP_UNITS_DEGREES;
    } else {
        memset(p->projection, 0, sizeof p->projection);
        map->units_guessed = looks_like_degrees(map);
        p->units = map->units_guessed ? MAP_UNITS_DEGREES : MAP_UNITS_PROJECTED;
    }
}

bool georeference_resolve(heightmap *map, report *why)
{
    georeference *p = &map->place;
    if (p->step_x == 0) {
        *p = (georeference){0};
        return true;
    }
    if (p->units == MAP_UNITS_NONE)
        settle_units(map);
    else
        memset(p->projection, 0, sizeof p->projection);

    if (p->units == MAP_UNITS_PROJECTED) {
        double metres =
            map->metres_per_unit > 0 ? map->metres_per_unit : metres_per_unit(p->projection);
        map->cell_x = p->step_x * metres;
        map->cell_z = p->step_y * metres;
        if (map->epsg)
            snprintf(p->projection, sizeof p->projection, "EPSG:%u", map->epsg);
        return true;
    }
    if (!fits_the_globe(map))
        return FAIL(
            why, "its coordinates are said to be degrees, but the grid does not fit on the globe");
    double latitude = p->south + map->rows * p->step_y / 2;
    map->cell_x = p->step_x * METRES_PER_DEGREE * fabs(cos(latitude * RADIANS_PER_DEGREE));
    map->cell_z = p->step_y * METRES_PER_DEGREE;
    return true;
}
