/* Spans, and the points on them. On a planet the height changes evenly along a span. */
#include "roads/shape.h"

/* Metres. A point nearer than this to a planet's centre has no direction from it. */
#define LEAST_RADIUS 1e-3

static double wrap(double x, double period)
{
    if (period == 0 || (x >= 0 && x < period))
        return x;
    x -= floor(x / period) * period;
    return x >= 0 && x < period ? x : 0;
}

lwi_vec3 lwi_point_wrap(const lw_roads_desc *desc, lwi_vec3 point)
{
    return (lwi_vec3){wrap(point.x, desc->wrap_x), point.y, wrap(point.z, desc->wrap_z)};
}

const char *lwi_point_fault(const lw_roads_desc *desc, lwi_vec3 point)
{
    const double most = LW_ROADS_MAX_COORDINATE;
    if (!(fabs(point.x) <= most && fabs(point.y) <= most && fabs(point.z) <= most))
        return "is not a number, or is beyond LW_ROADS_MAX_COORDINATE";
    if (desc->round && lwi_length(point) < LEAST_RADIUS)
        return "is at the planet's centre";
    return NULL;
}

static lwi_span span_between(const lw_roads_desc *desc, lwi_vec3 start, lwi_vec3 end)
{
    lwi_span span = {.start = start, .end = end};
    if (!desc->round) {
        lwi_vec3 step = lwi_sub(end, start);
        span.origin = lwi_point_wrap(desc, start);
        span.step = (lwi_vec3){lwi_shorter_way(step.x, desc->wrap_x), step.y,
                               lwi_shorter_way(step.z, desc->wrap_z)};
        span.length = lwi_length(span.step);
        return span;
    }
    span.radius = lwi_length(start);
    span.rise = lwi_length(end) - span.radius;
    span.up = lwi_scale(start, 1 / span.radius);
    lwi_vec3 chord = lwi_sub(end, start);
    lwi_vec3 level = lwi_sub(chord, lwi_scale(span.up, lwi_dot(chord, span.up)));
    span.ahead = lwi_unit(level);
    span.angle = lwi_atan2(lwi_length(level), lwi_dot(end, span.up));
    double arc = span.angle * (span.radius + span.rise / 2);
    span.length = sqrt(arc * arc + span.rise * span.rise);
    return span;
}

static lwi_vec3 line_point(const lw_roads *roads, const lwi_line *line, uint32_t point)
{
    if (point == 0 || point > line->bend_count)
        return roads->nodes[line->node[point != 0]].position;
    return lwi_point_read(line->shape + 3 * (size_t)(point - 1));
}

lwi_span lwi_line_span(const lw_roads *roads, const lwi_line *line, uint32_t span)
{
    return span_between(&roads->desc, line_point(roads, line, span),
                        line_point(roads, line, span + 1));
}

static lwi_vec3 in_plane(const lwi_span *span, double up, double ahead)
{
    return lwi_add(lwi_scale(span->up, up), lwi_scale(span->ahead, ahead));
}

/* The ends are exact, so that all the lines at a node are equally near to it. */
lwi_vec3 lwi_span_point(const lw_roads_desc *desc, const lwi_span *span, double t)
{
    if (desc->round) {
        if (t == 0 || t == 1)
            return t == 0 ? span->start : span->end;
        double radius = span->radius + t * span->rise, angle = t * span->angle;
        return in_plane(span, radius * lwi_cos(angle), radius * lwi_sin(angle));
    }
    lwi_vec3 point = lwi_add(span->origin, lwi_scale(span->step, t));
    if (t == 1) {
        lwi_vec3 off = lwi_sub(point, span->end);
        point = span->end;
        point.x += off.x - lwi_shorter_way(off.x, desc->wrap_x);
        point.z += off.z - lwi_shorter_way(off.z, desc->wrap_z);
    }
    return point;
}

lwi_vec3 lwi_span_heading(const lw_roads_desc *desc, const lwi_span *span, double t)
{
    if (!desc->round)
        return lwi_unit(span->step);
    double arc = span->angle * (span->radius + t * span->rise);
    double cosine = lwi_cos(t * span->angle), sine = lwi_sin(t * span->angle);
    return lwi_unit(
        in_plane(span, span->rise * cosine - arc * sine, span->rise * sine + arc * cosine));
}

/* Exact for a level span. A sloping one is taken as straight in angle and height. */
static double nearest_on_arc(const lwi_span *span, lwi_vec3 point)
{
    double up = lwi_dot(point, span->up), ahead = lwi_dot(point, span->ahead);
    double radius = sqrt(up * up + ahead * ahead), angle = lwi_atan2(ahead, up);
    if (angle < span->angle / 2 - LWI_PI)
        angle += 2 * LWI_PI;
    double stretch = (span->radius + span->rise / 2) * radius * span->angle;
    double whole = stretch * span->angle + span->rise * span->rise;
    return whole > 0 ? (stretch * angle + span->rise * (radius - span->radius)) / whole : 0;
}

double lwi_span_nearest(const lw_roads_desc *desc, const lwi_span *span, lwi_vec3 point)
{
    if (desc->round)
        return lwi_clamp(nearest_on_arc(span, point), 0, 1);
    double whole = lwi_dot(span->step, span->step);
    double part = lwi_dot(lwi_sub(point, span->origin), span->step);
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

double lwi_line_mark(const lwi_line *line, uint32_t point)
{
    if (point == 0)
        return 0;
    return point > line->bend_count ? line->length : lwi_line_marks(line)[point - 1];
}

lwi_spot lwi_line_spot(const lwi_line *line, double fraction, bool backwards)
{
    double metres = fraction * line->length;
    /* At the far end there is no next span, so it is the last one that has any length. */
    if (metres == (backwards ? 0 : line->length))
        backwards = !backwards;
    uint32_t low = 0, high = line->bend_count;
    while (low < high) {
        uint32_t middle = low + (high - low + 1) / 2;
        double mark = lwi_line_mark(line, middle);
        if (backwards ? mark < metres : mark <= metres)
            low = middle;
        else
            high = middle - 1;
    }
    double start = lwi_line_mark(line, low), length = lwi_line_mark(line, low + 1) - start;
    return (lwi_spot){low, length > 0 ? lwi_clamp((metres - start) / length, 0, 1) : 0};
}

uint32_t lwi_line_cell_at(const lwi_line *line, double fraction)
{
    if (fraction == 0 || fraction == 1 || line->cell_count != line->bend_count + 2)
        return (uint32_t)(fraction * (line->cell_count - 1) + 0.5);
    lwi_spot spot = lwi_line_spot(line, fraction, false);
    return spot.span + (spot.t > 0.5);
}

static lw_status measure(const lw_roads_desc *desc, lwi_line *draft, const lwi_vec3 ends[2],
                         size_t at, lw_error *error)
{
    lwi_vec3 start = ends[0];
    draft->length = 0;
    for (uint32_t i = 0; i <= draft->bend_count; i++) {
        bool bend = i < draft->bend_count;
        lwi_vec3 end = bend ? lwi_point_read(draft->shape + 3 * (size_t)i) : ends[1];
        const char *fault = bend ? lwi_point_fault(desc, end) : NULL;
        if (fault)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "bend %u of line %zu %s", i, at, fault);
        if (desc->round && !(lwi_dot(start, end) > 0))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "line %zu goes a quarter turn or more round the planet with no bend",
                            at);
        draft->length += span_between(desc, start, end).length;
        if (bend)
            lwi_line_marks(draft)[i] = draft->length;
        start = end;
    }
    return LW_OK;
}

lw_status lwi_line_draw(const lw_roads *roads, lwi_line *draft, const lwi_vec3 ends[2],
                        const void *bends, const void *cells, size_t at, lw_error *error)
{
    size_t bend_bytes = draft->bend_count * sizeof(double);
    size_t cell_bytes = draft->cell_count * sizeof(uint32_t);
    draft->shape = NULL;
    if (draft->bend_count || draft->cell_count) {
        draft->shape = lwi_alloc(roads->context, 4 * bend_bytes + cell_bytes, 1);
        if (!draft->shape)
            return lwi_fail_memory(error);
        if (bend_bytes)
            memcpy(draft->shape, bends, 3 * bend_bytes);
        if (cell_bytes)
            memcpy(lwi_line_cells(draft), cells, cell_bytes);
    }
    lw_status status = measure(&roads->desc, draft, ends, at, error);
    if (status != LW_OK) {
        lwi_free(draft->shape);
        draft->shape = NULL;
    }
    return status;
}
