/* From the settlement's chains of cells to ways that wind over the terrain. Every point here is on
 * the datum, and a way's points run on past the seam of a map that repeats. */
#ifndef LWI_WAYS_H
#define LWI_WAYS_H

#include "realm/works/works.h"
#include "terrain/features/box_tree.h"

/* What a way does between one point and the next. */
enum {
    LWI_STRETCH_STREET = 0, /* It follows a town's streets, or the sea, and leaves no mark. */
    LWI_STRETCH_LEAD = 1,   /* It runs straight out between the last houses. */
    LWI_STRETCH_OPEN = 2,
    LWI_STRETCH_SPAN = 3
};

typedef struct lwi_waypoint {
    lwi_vec3 at;
    uint32_t stretch; /* That starts here. */
} lwi_waypoint;

/* When memory is short it sets `failed` and takes no more. It starts with only its context, and
 * lwi_free() takes `points`. */
typedef struct lwi_course {
    lw_context *context;
    lwi_waypoint *points;
    size_t count, capacity;
    bool failed;
} lwi_course;

static inline void lwi_course_add(lwi_course *course, lwi_vec3 at, uint32_t stretch)
{
    course->failed =
        course->failed || !lwi_grow(course->context, &course->points, &course->capacity,
                                    LWI_MAX(course->count + 1, 32), sizeof *course->points);
    if (!course->failed)
        course->points[course->count++] = (lwi_waypoint){at, stretch};
}

static inline double lwi_apart(lwi_vec3 a, lwi_vec3 b)
{
    return lwi_length(lwi_sub(a, b));
}

static inline lwi_vec3 lwi_step(const lwi_datum *datum, lwi_vec3 from, lwi_vec3 way, double times)
{
    return lwi_datum_foot(datum, lwi_add(from, lwi_scale(way, times)));
}

/* The copy of a point that is nearest to another. */
static inline lwi_vec3 lwi_beside(const lwi_datum *datum, lwi_vec3 point, lwi_vec3 other)
{
    bool wraps = datum->period_x > 0 || datum->period_z > 0;
    return wraps ? lwi_add(other, lwi_datum_offset(datum, other, point)) : point;
}

/* ---- belts.c ---- */

#define LWI_MOST_BELTS 24

/* The strip within which a stretch of river meanders. */
typedef struct lwi_river_belt {
    lwi_vec3 from, along, across;
    double length, half_width;
    double channel; /* Its width. */
} lwi_river_belt;

typedef struct lwi_belts {
    lwi_river_belt at[LWI_MOST_BELTS];
    uint32_t count;
} lwi_belts;

void lwi_belts_near(const lw_realm *realm, lwi_vec3 point, double reach, lwi_belts *belts);

/* Metres from a point to a belt, and below 0 within it. */
double lwi_belt_gap(const lwi_river_belt *belt, lwi_vec3 point);

/* The share of a straight line that is within `margin` of each belt, summed. */
double lwi_belts_share(const lwi_belts *belts, lwi_vec3 from, lwi_vec3 to, double margin);

/* ---- The rest is for the making of a realm ---- */

typedef struct lwi_surveyor {
    const lw_realm *realm;
    const lwi_datum *datum;
    double spacing; /* Metres between the settlement's cells. */
    uint64_t key;
    lwi_box_tree towns;
} lwi_surveyor;

/* Where a node has been moved to. */
typedef struct lwi_junction {
    lwi_vec3 at;
    uint32_t town; /* On whose square it is, or LWI_NO_INDEX. */
    uint64_t id;
} lwi_junction;

/* junctions.c: fills one for each node, by its index. The lines are the network's. */
void lwi_ways_place_junctions(const lwi_surveyor *survey, const lw_roads_node *nodes,
                              size_t node_count, lwi_junction *junctions);

/* exits.c: appends the streets from a town's square to the corner by which a way best leaves for
 * `aim`, and the end of its lead, which is at most `share` of the way there. */
void lwi_ways_leave_town(const lwi_surveyor *survey, const lwi_junction *square, lwi_vec3 aim,
                         double share, lwi_course *course);

/* routing.c: appends a curve from the first point of a guide to its last, without those two. */
void lwi_ways_route(const lwi_surveyor *survey, const lwi_course *guide, uint64_t key,
                    lwi_course *course);

/* courses.c: the whole course of a line, without its bridges. */
void lwi_ways_find_course(const lwi_surveyor *survey, const lw_roads_line *line,
                          const lwi_junction *junctions, lwi_course *course);

/* crossings.c: gives a course a span wherever it crosses a river; and says how many. */
uint32_t lwi_ways_span_rivers(const lw_realm *realm, lwi_course *course);

/* bridges.c: adds the lines and bridges of a course, all or none. `line` gives its ends, key, time,
 * flags and cells, and the kind of all but its spans. */
lw_status lwi_ways_add_lines(lw_realm *realm, const lw_roads_line *line, const lwi_course *course,
                             lw_error *error);

/* Sets a bridge's ends on the ground as it now is. */
void lwi_ways_seat_bridge(const lw_realm *realm, lwi_bridge *bridge);

/* ways.c: metres, by a way's kind. */
double lwi_way_width(uint32_t kind);

#endif
