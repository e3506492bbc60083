/* Where things are in space: on a route, beside it, and on the way to it. */
#include "traffic/map.h"
#include "traffic/state.h"

/* A corner is rounded from twice the offset before it, but at least so many metres. */
#define LEAST_ROUNDING 1.0

/* How far the path inside a corner is drawn toward the chord. With this, one beside a right angle
 * passes through the point where its two straight paths would meet. */
#define CHORD_PULL 0.3

/* A point on a route's middle line. */
typedef struct footing {
    const lwi_street *street;
    const lwi_span *span;
    double metres; /* Along the street's line. */
    double t;      /* Along the span. */
    bool against;
} footing;

uint32_t lwi_likely_leg(const lwi_route *route, double metres)
{
    return (uint32_t)lwi_clamp(metres / (route->goal + 1) * (route->count - 0.5), route->first,
                               route->count - 1);
}

/* The search widens from the likely leg, so that it reads few lines of the cache. */
uint32_t lwi_leg_at(const lwi_route *route, double metres)
{
    uint32_t low = lwi_likely_leg(route, metres), high = low, last = route->count - 1;
    for (uint32_t step = 1; low > route->first && route->legs[low].start > metres; step *= 2)
        low -= LWI_MIN(step, low - route->first);
    for (uint32_t step = 1; high < last && route->legs[high + 1].start <= metres; step *= 2)
        high += LWI_MIN(step, last - high);
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (route->legs[middle].start <= metres)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static footing find_footing(const lw_traffic *traffic, const lwi_route *route, double metres)
{
    const lwi_leg *leg = &route->legs[lwi_leg_at(route, metres)];
    const lwi_street *street = lwi_street_of(traffic, leg->lane);
    metres = lwi_clamp(metres - leg->start, 0, street->length);
    if (leg->lane & 1)
        metres = street->length - metres;
    uint32_t low = 0, high = street->piece_count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (street->pieces[middle].start <= metres)
            low = middle;
        else
            high = middle - 1;
    }
    const lwi_piece *piece = &street->pieces[low];
    double t = piece->span.length > 0 ? (metres - piece->start) / piece->span.length : 0;
    return (footing){street, &piece->span, metres, lwi_clamp(t, 0, 1), leg->lane & 1};
}

static lwi_vec3 middle_line(const lw_traffic *traffic, const lwi_route *route, double metres)
{
    footing at = find_footing(traffic, route, metres);
    return lwi_span_point(&traffic->roads->desc, at.span, at.t);
}

const lw_roads_desc *lwi_traffic_map(const lw_traffic *traffic)
{
    return &traffic->roads->desc;
}

lwi_vec3 lwi_way_to(const lw_traffic *traffic, lwi_vec3 a, lwi_vec3 b)
{
    const lw_roads_desc *map = &traffic->roads->desc;
    lwi_vec3 half = {map->wrap_x / 2, 0, map->wrap_z / 2};
    return lwi_sub(lwi_point_wrap(map, lwi_add(lwi_sub(b, a), half)), half);
}

lwi_vec3 lwi_part_way(const lw_traffic *traffic, lwi_vec3 a, lwi_vec3 b, double part)
{
    return lwi_point_wrap(&traffic->roads->desc,
                          lwi_add(a, lwi_scale(lwi_way_to(traffic, a, b), part)));
}

lwi_vec3 lwi_right_of(const lw_traffic *traffic, lwi_vec3 position, lwi_vec3 heading)
{
    lwi_vec3 up = traffic->roads->desc.round ? position : (lwi_vec3){0, 1, 0};
    lwi_vec3 tries[] = {heading, {0, 0, -1}, {1, 0, 0}};
    for (size_t i = 0; i < LWI_COUNT(tries); i++) {
        lwi_vec3 right = lwi_cross(tries[i], up);
        if (lwi_dot(right, right) > 1e-12 * lwi_dot(up, up))
            return lwi_unit(right);
    }
    return (lwi_vec3){1, 0, 0};
}

lwi_stance lwi_beside_route(const lw_traffic *traffic, const lwi_route *route, double metres,
                            double offset)
{
    const lw_roads_desc *map = &traffic->roads->desc;
    footing at = find_footing(traffic, route, metres);
    lwi_vec3 point = lwi_span_point(map, at.span, at.t), heading;
    double rounding = LWI_MAX(2 * fabs(offset), LEAST_ROUNDING);
    if (LWI_MIN(at.t, 1 - at.t) * at.span->length >= rounding) {
        heading = lwi_scale(lwi_span_heading(map, at.span, at.t), at.against ? -1 : 1);
    } else {
        lwi_vec3 back = lwi_way_to(traffic, point, middle_line(traffic, route, metres - rounding));
        lwi_vec3 on = lwi_way_to(traffic, point, middle_line(traffic, route, metres + rounding));
        lwi_vec3 chord = lwi_sub(on, back);
        double length = lwi_length(chord), spread = lwi_length(back) + lwi_length(on);
        bool folded = !(length > 1e-6);
        heading = folded ? lwi_right_of(traffic, point, on) : lwi_scale(chord, 1 / length);
        /* In a hairpin the two sides change places, so the path crosses the middle. */
        double spare = folded ? 0 : LWI_MIN(2 * length / spread, 1);
        offset *= spare;
        lwi_vec3 inward = lwi_add(back, on);
        if (lwi_dot(inward, lwi_right_of(traffic, point, heading)) * offset > 0)
            point = lwi_add(point, lwi_scale(inward, CHORD_PULL / 2 * spare));
    }
    point = lwi_add(point, lwi_scale(lwi_right_of(traffic, point, heading), offset));
    return (lwi_stance){lwi_point_wrap(map, point), heading};
}

void lwi_anchor_to_route(const lw_traffic *traffic, const lwi_route *route, double metres,
                         lwi_anchor *anchor)
{
    const lw_roads_desc *map = &traffic->roads->desc;
    footing at = find_footing(traffic, route, metres);
    double length = at.street->length;
    anchor->place = (lw_roads_place){at.street->id, length > 0 ? at.metres / length : 0};
    anchor->road = lwi_point_wrap(map, lwi_span_point(map, at.span, at.t));
}
