/* Bridges, and the lines that they split. */
#include "core/desc.h"
#include "core/random.h"
#include "realm/works/ways.h"

#define PURPOSE_BRIDGE 0x62726467

/* Metres. */
#define PARAPETS 1.8 /* By which a deck is wider than its way. */
#define HEADROOM                                                                                   \
    1.3           /* From the water to the deck, and so much more for each metre of its length, */
#define RISE 0.05 /* up to the next. */
#define MOST_HEADROOM 9.0

void lwi_ways_seat_bridge(const lw_realm *realm, lwi_bridge *bridge)
{
    for (int end = 0; end < 2; end++)
        bridge->ends[end] = lwi_realm_ground(realm, bridge->ends[end]);
}

lw_status lwi_works_design_bridge(const lw_realm *realm, uint32_t index, lw_structure **structure,
                                  lw_error *error)
{
    const lwi_bridge *bridge = &realm->works->bridges[index];
    const lwi_datum *datum = &realm->works->datum;
    lwi_vec3 run = lwi_sub(bridge->ends[1], bridge->ends[0]);
    lwi_vec3 middle = lwi_add(bridge->ends[0], lwi_scale(run, 0.5));
    lwi_compass compass = lwi_compass_of(lwi_datum_up(datum, middle));
    run = lwi_sub(run, lwi_scale(compass.up, lwi_dot(run, compass.up)));
    lw_water_sample water;
    LWI_TRY(lw_terrain_water(realm->terrain, (const double *)&middle, 1, 0, &water));

    lw_structure_desc desc;
    lw_structure_desc_init(&desc, sizeof desc);
    desc.kind = LW_STRUCTURE_BRIDGE;
    desc.seed = lwi_draw(lwi_key(realm->facts.seed, PURPOSE_BRIDGE), index);
    memcpy(desc.position, &middle, sizeof middle);
    desc.heading = lwi_compass_heading(&compass, run);
    desc.width = bridge->width;
    desc.depth = lwi_clamp(lwi_length(run), LWI_SHORTEST_BRIDGE, LWI_LONGEST_BRIDGE);
    /* It is placed between its ends, from where both banks can be sounded, and not on the water. */
    double clear = water.level + LWI_MIN(HEADROOM + RISE * desc.depth, MOST_HEADROOM);
    desc.height = lwi_clamp(clear - lwi_datum_altitude(datum, middle), 0.5, 100);
    return lw_structure_design(realm->bare, &desc, structure, error);
}

typedef struct splitting {
    lw_realm *realm;
    const lw_roads_line *line;
    const lwi_course *course;
    size_t spans;
    lwi_vec3 *points;          /* The course's, as the roads take them. */
    lwi_vec3 *joints;          /* Where the new nodes go, */
    uint64_t *nodes;           /* and their ids. */
    lw_roads_line_desc *lines; /* Each one's `from` and `to` are first indexes of points. */
    uint64_t *ids;
    size_t count;
} splitting;

/* A span is a line of its own. Each line takes the time and the cells that its length covers. */
static void divide(splitting *job)
{
    const lwi_waypoint *points = job->course->points;
    const lw_roads_line *whole = job->line;
    size_t last = job->course->count - 1;
    double total = 1e-9, gone = 0, start = 0;
    for (size_t i = 0; i < last; i++)
        total += lwi_apart(points[i].at, points[i + 1].at);
    for (size_t first = 0, i = 1; i <= last; i++) {
        gone += lwi_apart(points[i - 1].at, points[i].at);
        bool is_span = points[first].stretch == LWI_STRETCH_SPAN;
        if (i < last && !is_span && points[i].stretch != LWI_STRETCH_SPAN)
            continue;
        double end = i == last ? 1 : gone / total, cells = LWI_MAX(whole->cell_count, 1) - 1;
        uint32_t from_cell = (uint32_t)(start * cells + 0.5),
                 to_cell = (uint32_t)(end * cells + 0.5);
        lw_roads_line_desc *line = &job->lines[job->count];
        lw_roads_line_desc_init(line, sizeof *line);
        line->kind = is_span ? LW_WAY_BRIDGE : whole->kind;
        line->key = whole->key;
        line->flags = whole->flags;
        line->time = (int64_t)LWI_MAX((end - start) * (double)whole->time + 0.5, 1);
        line->bend_count = (uint32_t)(i - first - 1);
        line->bends = (const double *)(job->points + first + 1);
        line->cell_count = whole->cell_count ? to_cell - from_cell + 1 : 0;
        line->cells = whole->cell_count ? whole->cells + from_cell : NULL;
        job->joints[job->count++] = points[i].at;
        first = i;
        start = end;
    }
}

static void record_bridges(splitting *job)
{
    lwi_works *works = job->realm->works;
    const lwi_waypoint *point = job->course->points;
    for (size_t i = 0; i < job->count; point += job->lines[i++].bend_count + 1) {
        if (point->stretch != LWI_STRETCH_SPAN)
            continue;
        /* On a map that repeats, it is built in the first copy. */
        lwi_vec3 home = {works->datum.period_x / 2, 0, works->datum.period_z / 2};
        lwi_vec3 start = lwi_beside(&works->datum, point->at, home);
        lwi_bridge *bridge = &works->bridges[works->bridge_count++];
        *bridge = (lwi_bridge){.line = job->ids[i],
                               .nodes = {job->lines[i].from, job->lines[i].to},
                               .ends = {start, lwi_beside(&works->datum, point[1].at, start)},
                               .width = lwi_way_width(job->line->kind) + PARAPETS};
        lwi_ways_seat_bridge(job->realm, bridge);
    }
}

static lw_status add_pieces(splitting *job, lw_error *error)
{
    lw_roads *roads = job->realm->roads;
    for (size_t i = 0; i < job->course->count; i++)
        job->points[i] = job->course->points[i].at;
    divide(job);
    size_t joints = job->count - 1;
    LWI_TRY(
        lw_roads_add_nodes(roads, (const double *)job->joints, NULL, joints, job->nodes, error));
    for (size_t i = 0; i < job->count; i++) {
        job->lines[i].from = i > 0 ? job->nodes[i - 1] : job->line->from;
        job->lines[i].to = i < joints ? job->nodes[i] : job->line->to;
    }
    lw_status status = lw_roads_add_lines(roads, job->lines, job->count, job->ids, error);
    if (status == LW_OK)
        record_bridges(job);
    else
        lw_roads_remove(roads, job->nodes, joints, NULL);
    return status;
}

lw_status lwi_ways_add_lines(lw_realm *realm, const lw_roads_line *line, const lwi_course *course,
                             lw_error *error)
{
    lwi_works *works = realm->works;
    splitting job = {realm, line, course, .spans = 0};
    for (size_t i = 0; i + 1 < course->count; i++)
        job.spans += course->points[i].stretch == LWI_STRETCH_SPAN;
    size_t most = 2 * job.spans + 1;
    lwi_scratch scratch = {.context = realm->context};
    job.points = lwi_scratch_alloc(&scratch, course->count + most, sizeof *job.points);
    job.nodes = lwi_scratch_alloc(&scratch, 2 * most, sizeof *job.nodes);
    job.lines = lwi_scratch_alloc(&scratch, most, sizeof *job.lines);
    lw_status status;
    if (scratch.failed || !lwi_grow(realm->context, &works->bridges, &works->bridge_capacity,
                                    works->bridge_count + job.spans, sizeof *works->bridges)) {
        status = lwi_fail_memory(error);
    } else {
        job.joints = job.points + course->count;
        job.ids = job.nodes + most;
        status = add_pieces(&job, error);
    }
    lwi_scratch_free(&scratch);
    return status;
}

static lw_status trace_line(const lw_realm *realm, const lw_roads_line *line, uint32_t flags,
                            lwi_course *course, lw_error *error)
{
    bool whole = flags & LW_REALM_WHOLE_LINE;
    lw_roads_node from, to;
    LWI_TRY(lw_roads_get_node(realm->roads, line->from, &from, sizeof from));
    LWI_TRY(lw_roads_get_node(realm->roads, line->to, &to, sizeof to));
    lwi_vec3 start = lwi_works_foot(realm, from.position), at = start;
    lwi_course_add(course, at, whole ? LWI_STRETCH_SPAN : LWI_STRETCH_OPEN);
    for (size_t i = whole ? line->bend_count : 0; i <= line->bend_count; i++) {
        const double *next = i < line->bend_count ? line->bends + 3 * i : to.position;
        at = lwi_beside(&realm->works->datum, lwi_works_foot(realm, next), at);
        lwi_course_add(course, at, LWI_STRETCH_OPEN);
    }
    if (whole)
        LWI_TRY(lwi_check_range("the distance between the line's nodes", lwi_apart(start, at),
                                LWI_SHORTEST_BRIDGE, LWI_LONGEST_BRIDGE, error));
    bool crosses = whole || lwi_ways_span_rivers(realm, course) > 0;
    if (course->failed)
        return lwi_fail_memory(error);
    return crosses ? LW_OK
                   : lwi_fail(error, LW_ERROR_NOT_FOUND,
                              "line crosses no river that a bridge can span");
}

lw_status lw_realm_add_bridge(lw_realm *realm, uint64_t line, uint32_t flags, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_TRY(lwi_check_range("flags", flags, 0, LW_REALM_WHOLE_LINE, error));
    lw_roads_line old;
    if (!realm->works)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the realm has no ground to build on");
    if (lw_roads_get_line(realm->roads, line, &old, sizeof old) != LW_OK)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "line is none of the realm's roads");
    for (uint32_t i = 0; i < realm->works->bridge_count; i++) {
        if (realm->works->bridges[i].line == line)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "line is a bridge already");
    }
    old.kind = old.kind == LW_WAY_BRIDGE ? LW_WAY_ROAD : old.kind;
    lwi_course course = {.context = realm->context};
    lw_status status = trace_line(realm, &old, flags, &course, error);
    if (status == LW_OK)
        status = lwi_ways_add_lines(realm, &old, &course, error);
    lwi_free(course.points);
    return status == LW_OK ? lw_roads_remove(realm->roads, &line, 1, error) : status;
}

lw_status lw_realm_list_bridges(const lw_realm *realm, lw_realm_bridge *bridges, size_t size,
                                size_t capacity, size_t *count)
{
    if (!realm || (bridges && !size))
        return LW_ERROR_ARGUMENT;
    size_t needed = realm->works ? realm->works->bridge_count : 0;
    if (count)
        *count = needed;
    if (bridges && capacity < needed)
        return LW_ERROR_CAPACITY;
    for (size_t i = 0; bridges && i < needed; i++) {
        const lwi_bridge *own = &realm->works->bridges[i];
        lw_realm_bridge record = {own->line, .nodes = {own->nodes[0], own->nodes[1]},
                                  .width = own->width, .built = own->state & LWI_WORK_BUILT};
        memcpy(record.ends, own->ends, sizeof record.ends);
        lwi_record_write((char *)bridges + i * size, size, &record, sizeof record);
    }
    return LW_OK;
}
