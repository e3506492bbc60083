/* The coordinates in which a GIS program sees the world, the same in every export.
 *
 * A planet is in degrees. A heightmap keeps its file's coordinates. Any other flat world is in
 * metres east and north of its south-west corner. */
#ifndef WORLDGEN_PLACE_H
#define WORLDGEN_PLACE_H

#include "world.h"

typedef struct map_frame {
    double west, south, width, height;
    bool in_degrees;
    bool wraps;             /**< The east edge joins the west. */
    const char *projection; /**< Well-known text. */
    bool is_wgs84;          /**< What GeoJSON assumes. */
} map_frame;

map_frame place_frame(const world *w);

/** A position's x and y in the frame. On a world that wraps, x is brought inside it. */
void place_locate(const world *w, const map_frame *frame, const double position[3], double xy[2]);

#endif
