/* The planes on which seeds are sown: y = 0 on flat ground, and round a planet the six faces of the
 * cube that holds it, projected from the centre. Their coordinates are in metres. */
#ifndef LWI_FLORA_FACES_H
#define LWI_FLORA_FACES_H

#include "terrain/features/datum.h"

#include <world/flora.h>

#define LWI_FACES 6

typedef struct lwi_spot {
    uint32_t face;
    double at[2];
} lwi_spot;

/* From `least` up to but not at `most`. */
typedef struct lwi_rect {
    uint32_t face;
    double least[2], most[2];
} lwi_rect;

/* Three directions at a place: x, y and z on flat ground. */
typedef struct lwi_level_frame {
    lwi_vec3 across, up, along;
} lwi_level_frame;

static inline bool lwi_rect_holds(const lwi_rect *rect, lwi_spot spot)
{
    return (rect->face == spot.face) & (spot.at[0] >= rect->least[0]) &
           (spot.at[0] < rect->most[0]) & (spot.at[1] >= rect->least[1]) &
           (spot.at[1] < rect->most[1]);
}

/* The point of the datum at a spot. */
static inline lwi_vec3 lwi_spot_foot(const lwi_datum *datum, lwi_spot spot)
{
    double radius = datum->radius, u = spot.at[0], v = spot.at[1];
    if (radius == 0)
        return (lwi_vec3){u, 0, v};
    double out = spot.face % 2 ? -radius : radius,
           shrink = radius / sqrt(radius * radius + u * u + v * v);
    return lwi_scale(spot.face < 2   ? (lwi_vec3){out, u, v}
                     : spot.face < 4 ? (lwi_vec3){v, out, u}
                                     : (lwi_vec3){u, v, out},
                     shrink);
}

lwi_spot lwi_spot_of(const lwi_datum *datum, lwi_vec3 position);

/* Square metres of the datum to one of the face. */
double lwi_spot_area(const lwi_datum *datum, lwi_spot spot);

/* Lists rectangles that hold the spots of all of a box but a planet's core; gives their
 * count, up to LWI_FACES. */
uint32_t lwi_rects_of_box(const lwi_datum *datum, const lw_box *box, lwi_rect *rects);

/* Likewise for all of the datum within so many metres of a point of it, or of a rectangle. */
uint32_t lwi_rects_of_ball(const lwi_datum *datum, lwi_vec3 centre, double radius, lwi_rect *rects);
uint32_t lwi_rects_round(const lwi_datum *datum, const lwi_rect *rect, double margin,
                         lwi_rect *rects);

/* A ball that holds a rectangle's part of the datum; gives its radius. */
double lwi_rect_ball(const lwi_datum *datum, const lwi_rect *rect, lwi_vec3 *centre);

lwi_level_frame lwi_level_frame_at(const lwi_datum *datum, lwi_vec3 position);

#endif
