#include "place.h"

#include <math.h>

#include "scalar.h"

static const char WGS84[] = "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\","
                            "6378137.0,298.257223563]],PRIMEM[\"Greenwich\",0.0],"
                            "UNIT[\"Degree\",0.0174532925199433]]";

/* Without it, QGIS would take metres for degrees. */
static const char LOCAL_METRES[] = "LOCAL_CS[\"Local metres\",UNIT[\"metre\",1]]";

map_frame place_frame(const world *w)
{
    const georeference *p = &w->place;
    map_frame frame = {.width = w->shape.width, .height = w->shape.depth};
    if (world_is_round(w))
        frame = (map_frame){.west = -180, .south = -90, .width = 360, .height = 180};
    else if (p->units != MAP_UNITS_NONE)
        frame = (map_frame){.west = p->west,
                            .south = p->south,
                            .width = w->shape.columns * p->step_x,
                            .height = w->shape.rows * p->step_y};
    frame.in_degrees = world_is_round(w) || p->units == MAP_UNITS_DEGREES;
    frame.wraps = world_is_round(w) || (w->shape.wrap & LW_WRAP_X);
    frame.is_wgs84 = frame.in_degrees && !p->projection[0];
    frame.projection = p->projection[0] ? p->projection : frame.in_degrees ? WGS84 : LOCAL_METRES;
    return frame;
}

void place_locate(const world *w, const map_frame *frame, const double position[3], double xy[2])
{
    if (world_is_round(w)) {
        xy[0] = degrees(atan2(position[0], position[2]));
        xy[1] = degrees(atan2(position[1], hypot(position[0], position[2])));
        return;
    }
    double east = position[0] / w->shape.width;
    xy[0] = frame->west + (frame->wraps ? east - floor(east) : east) * frame->width;
    xy[1] = frame->south + (1 - position[2] / w->shape.depth) * frame->height;
}
