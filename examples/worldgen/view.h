/* How pixels and places correspond, in a map or on a globe. A pixel's centre is at x + 0.5. */
#ifndef WORLDGEN_VIEW_H
#define WORLDGEN_VIEW_H

#include "world.h"

typedef enum projection {
    VIEW_FLAT,
    VIEW_EQUIRECTANGULAR,
    VIEW_GLOBE
} projection;

typedef struct view {
    projection projection;
    extent size;
    bool wraps;              /**< The right edge joins the left. */
    double pixel_x, pixel_y; /**< Metres of ground a pixel, at the middle of the picture. */
    double radius;           /**< Metres, of a planet. */
    double disc;             /**< Pixels: a globe's radius. */
    double right[3], up[3], front[3]; /**< A globe's axes, as directions in the world. */
} view;

/** The whole world, north up. */
view view_of_map(const world *w, extent size);

/** A planet from far away, above a latitude and longitude in radians. */
view view_of_globe(const world *w, uint32_t side, double latitude, double longitude);

/** The positions of a row's pixels. Those beyond a globe's rim get the rim's. */
void view_row_positions(const view *v, uint32_t y, double *positions);

/** The position at any place in the picture. */
void view_position(const view *v, float x, float y, double position[3]);

/** A position's place in the picture. False on the far side of a globe. */
bool view_project(const view *v, const double position[3], float pixel[2]);

/** By how much a row is stretched sideways, beyond the middle of the picture. */
float view_row_stretch(const view *v, uint32_t y);

/** A globe's surface direction at a pixel, along `right`, `up` and `front`. Returns the pixel's
 * distance from the centre, in radii. */
float view_globe_normal(const view *v, uint32_t x, uint32_t y, float normal[3]);

#endif
