/* Where a course really crosses a river, and how a bridge there lies. */
#include "realm/works/ways.h"

/* Metres. */
#define SCAN 200.0     /* Of a course, for which the belts are looked up at once. */
#define LEAST_STEP 0.4 /* Between samples of the water. */
#define ABUTMENT 3.0   /* From the water's edge to the deck's end, at least. */
#define APPROACH 7.0   /* Straight on from there. */

#define ABUTMENT_SHARE 0.12 /* Of the water's width, since a wide river has wide banks. */
#define MOST_SPANS 64

typedef struct crossing {
    lwi_vec3 banks[2];
    size_t pieces[2]; /* Of the course, in which they lie. */
} crossing;

static lw_water_sample water_at(const lw_realm *realm, lwi_vec3 point)
{
    lw_water_sample water = {.kind = LW_WATER_NONE};
    lw_terrain_water(realm->terrain, (const double *)&point, 1, 0, &water);
    return water;
}

/* Metres along a straight line to the first place that is in a river, or to the first that is dry;
 * `length` or more if there is none. It strides over the ground between belts. */
static double run_until(const lw_realm *realm, lwi_vec3 from, lwi_vec3 way, double length, bool wet)
{
    const lwi_datum *datum = &realm->works->datum;
    lwi_belts belts = {.count = 0};
    double gone = 0, known = 0;
    while (gone < length) {
        if (gone >= known) {
            double ahead = LWI_MIN(length - gone, LWI_MAX(SCAN, length / 64));
            lwi_belts_near(realm, lwi_step(datum, from, way, gone + ahead / 2), ahead / 2, &belts);
            known = gone + LWI_MAX(ahead, LEAST_STEP);
        }
        lwi_vec3 at = lwi_step(datum, from, way, gone);
        double gap = INFINITY, step = INFINITY;
        for (uint32_t i = 0; i < belts.count; i++) {
            double own = lwi_belt_gap(&belts.at[i], at);
            gap = LWI_MIN(gap, own);
            step = LWI_MIN(step, LWI_MAX(own, belts.at[i].channel / 16));
        }
        uint32_t kind = gap <= 0 || !wet ? water_at(realm, at).kind : LW_WATER_NONE;
        if (wet ? kind == LW_WATER_RIVER : kind == LW_WATER_NONE)
            break;
        gone += LWI_MAX(LWI_MIN(step, wet ? known - gone : ABUTMENT), LEAST_STEP);
    }
    return gone;
}

/* Moves a place along a course until it is wet or dry; false if that is over `limit` metres on. */
static bool go_until(const lw_realm *realm, const lwi_course *course, size_t *piece, lwi_vec3 *at,
                     double limit, bool wet)
{
    for (; *piece + 1 < course->count && limit > 0; *at = course->points[++*piece].at) {
        if (course->points[*piece].stretch == LWI_STRETCH_STREET)
            continue;
        lwi_vec3 run = lwi_sub(course->points[*piece + 1].at, *at);
        double length = LWI_MIN(lwi_length(run), limit);
        double gone = run_until(realm, *at, lwi_unit(run), length, wet);
        if (gone < length) {
            *at = lwi_step(&realm->works->datum, *at, lwi_unit(run), gone);
            return true;
        }
        limit -= length;
    }
    return false;
}

static double abutment_of(const lwi_vec3 banks[2])
{
    return ABUTMENT + ABUTMENT_SHARE * lwi_apart(banks[0], banks[1]);
}

/* Channels with no room for two abutments between them are one crossing. */
static bool find_crossing(const lw_realm *realm, const lwi_course *course, size_t piece,
                          lwi_vec3 at, crossing *out)
{
    if (!go_until(realm, course, &piece, &at, INFINITY, true))
        return false;
    *out = (crossing){{at, at}, {piece, piece}};
    do {
        if (!go_until(realm, course, &piece, &at, INFINITY, false))
            return false;
        out->banks[1] = at;
        out->pieces[1] = piece;
    } while (go_until(realm, course, &piece, &at, 2 * (abutment_of(out->banks) + APPROACH), true));
    return true;
}

static bool is_dry(const lw_realm *realm, lwi_vec3 from, lwi_vec3 to)
{
    double length = lwi_apart(from, to);
    return run_until(realm, from, lwi_unit(lwi_sub(to, from)), length, true) >= length;
}

/* The start of its approach, the ends of its deck, and the end of its other approach; and the
 * points of the course that it joins. */
typedef struct layout {
    lwi_vec3 points[4];
    size_t before, after;
} layout;

/* No point before `first` may be passed over. */
static layout lay_out(const lw_realm *realm, const lwi_course *course, const crossing *site,
                      size_t first)
{
    const lwi_datum *datum = &realm->works->datum;
    lwi_vec3 way = lwi_unit(lwi_sub(site->banks[1], site->banks[0]));
    double abutment = abutment_of(site->banks);
    layout out = {{lwi_step(datum, site->banks[0], way, -abutment - APPROACH),
                   lwi_step(datum, site->banks[0], way, -abutment),
                   lwi_step(datum, site->banks[1], way, abutment),
                   lwi_step(datum, site->banks[1], way, abutment + APPROACH)},
                  site->pieces[0],
                  site->pieces[1] + 1};
    const lwi_waypoint *points = course->points;
    double room = abutment + 2 * APPROACH;
    while (out.before > first && points[out.before - 1].stretch == LWI_STRETCH_OPEN &&
           lwi_apart(points[out.before].at, site->banks[0]) < room)
        out.before--;
    while (out.after + 1 < course->count && points[out.after].stretch == LWI_STRETCH_OPEN &&
           lwi_apart(points[out.after].at, site->banks[1]) < room)
        out.after++;
    /* With no room for an approach, the way comes straight to the deck. */
    if (lwi_apart(points[out.before].at, site->banks[0]) < room)
        out.points[0] = out.points[1];
    if (lwi_apart(points[out.after].at, site->banks[1]) < room)
        out.points[3] = out.points[2];
    return out;
}

/* Turns a crossing square to the current, if the way can then still reach it dry. */
static bool lay_square(const lw_realm *realm, const lwi_course *course, crossing site, size_t first,
                       layout *out)
{
    const lwi_datum *datum = &realm->works->datum;
    lwi_vec3 run = lwi_sub(site.banks[1], site.banks[0]);
    lwi_vec3 middle = lwi_step(datum, site.banks[0], run, 0.5);
    lw_water_sample water = water_at(realm, middle);
    lwi_vec3 flow = {water.flow[0], water.flow[1], water.flow[2]};
    lwi_vec3 way = lwi_unit(lwi_cross(lwi_datum_up(datum, middle), flow));
    if (water.kind != LW_WATER_RIVER || lwi_length(way) < 0.5)
        return false;
    for (int bank = 0; bank < 2; bank++) {
        lwi_vec3 toward = lwi_scale(way, (lwi_dot(way, run) > 0) == bank ? 1 : -1);
        double limit = lwi_length(run), gone = run_until(realm, middle, toward, limit, false);
        if (gone >= limit)
            return false;
        site.banks[bank] = lwi_step(datum, middle, toward, gone);
    }
    *out = lay_out(realm, course, &site, first);
    return is_dry(realm, course->points[out->before].at, out->points[0]) &&
           is_dry(realm, out->points[0], out->points[1]) &&
           is_dry(realm, out->points[2], out->points[3]) &&
           is_dry(realm, out->points[3], course->points[out->after].at);
}

/* Gives the index of the last point that it puts in. */
static size_t splice(lwi_course *course, const layout *span)
{
    lwi_course made = {.context = course->context};
    for (size_t i = 0; i <= span->before; i++)
        lwi_course_add(&made, course->points[i].at, course->points[i].stretch);
    uint32_t near = course->points[span->before].stretch;
    uint32_t far = course->points[span->after - 1].stretch;
    if (lwi_apart(span->points[0], span->points[1]) > 0)
        lwi_course_add(&made, span->points[0], near);
    lwi_course_add(&made, span->points[1], LWI_STRETCH_SPAN);
    lwi_course_add(&made, span->points[2], far);
    if (lwi_apart(span->points[2], span->points[3]) > 0)
        lwi_course_add(&made, span->points[3], far);
    size_t last = made.count - 1;
    for (size_t i = span->after; i < course->count; i++)
        lwi_course_add(&made, course->points[i].at, course->points[i].stretch);
    lwi_free(course->points);
    *course = made;
    return last;
}

uint32_t lwi_ways_span_rivers(const lw_realm *realm, lwi_course *course)
{
    uint32_t spans = 0;
    size_t first = 0, piece = 0;
    lwi_vec3 at = course->failed ? (lwi_vec3){0, 0, 0} : course->points[0].at;
    crossing site;
    for (int i = 0;
         i < MOST_SPANS && !course->failed && find_crossing(realm, course, piece, at, &site); i++) {
        layout span;
        if (!lay_square(realm, course, site, first, &span))
            span = lay_out(realm, course, &site, first);
        double length = lwi_apart(span.points[1], span.points[2]);
        piece = site.pieces[1];
        at = site.banks[1];
        if (length < LWI_SHORTEST_BRIDGE || length > LWI_LONGEST_BRIDGE)
            continue;
        first = piece = splice(course, &span);
        at = span.points[3];
        spans++;
    }
    return spans;
}
