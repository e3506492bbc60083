/* The geometry of lines: straight on flat ground, along great circles on a planet. */
#ifndef LWI_ROADS_SHAPE_H
#define LWI_ROADS_SHAPE_H

#include "roads/network.h"

/* The stretch of a line between two of its points. */
typedef struct lwi_span {
    lwi_vec3 start, end; /* As they were given. */
    double length;
    lwi_vec3 origin, step; /* Flat: the start on the map, and the shorter way to the end. */
    lwi_vec3 up, ahead;    /* On a planet: unit vectors at the start, in the circle's plane. */
    double angle, radius, rise;
} lwi_span;

/* A point on a line, as a span and a fraction of that. */
typedef struct lwi_spot {
    uint32_t span;
    double t;
} lwi_spot;

static inline lwi_vec3 lwi_point_read(const double *xyz)
{
    return (lwi_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline void lwi_point_write(double *xyz, lwi_vec3 point)
{
    xyz[0] = point.x;
    xyz[1] = point.y;
    xyz[2] = point.z;
}

/* A step along an axis that repeats after `period`, or never if that is 0. */
static inline double lwi_shorter_way(double step, double period)
{
    return period == 0 ? step : step - floor(step / period + 0.5) * period;
}

/* The same point, from 0 up to the wrap on each axis that has one. */
lwi_vec3 lwi_point_wrap(const lw_roads_desc *desc, lwi_vec3 point);

/* Why a node or a bend cannot be there, or NULL. */
const char *lwi_point_fault(const lw_roads_desc *desc, lwi_vec3 point);

lwi_span lwi_line_span(const lw_roads *roads, const lwi_line *line, uint32_t span);

/* Not wrapped, so it runs smoothly from `origin`. */
lwi_vec3 lwi_span_point(const lw_roads_desc *desc, const lwi_span *span, double t);
lwi_vec3 lwi_span_heading(const lw_roads_desc *desc, const lwi_span *span, double t);
double lwi_span_nearest(const lw_roads_desc *desc, const lwi_span *span, lwi_vec3 point);

/* Metres from the line's start to one of its points, of which there are bend_count + 2. */
double lwi_line_mark(const lwi_line *line, uint32_t point);

/* At a bend, it is on the span that a traveller takes next. */
lwi_spot lwi_line_spot(const lwi_line *line, double fraction, bool backwards);

/* The index in the line's chain of the cell at a point. The chain is not empty. */
uint32_t lwi_line_cell_at(const lwi_line *line, double fraction);

/* Gives a draft a copy of the bends and cells, and its length between `ends`. The arrays need no
 * alignment. `at` is the line's number, for the error. On failure the draft has no shape. */
lw_status lwi_line_draw(const lw_roads *roads, lwi_line *draft, const lwi_vec3 ends[2],
                        const void *bends, const void *cells, size_t at, lw_error *error);

#endif
