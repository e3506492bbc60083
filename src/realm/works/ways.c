/* Laying the settlement's ways on the ground, and giving the realm's roads the same courses. */
#include "realm/works/ways.h"

#include "core/jobs.h"
#include "core/random.h"

#include <stdio.h>

#define PURPOSE_WAYS 0x77617973

/* Metres. */
#define ROAD_SMOOTHING 60.0
#define LEVELLED_SPACING                                                                           \
    1000.0 /* Of cells. On a coarser map there are too many miles to level.                        \
            */

typedef struct way_name {
    char text[32];
} way_name;

typedef struct laying {
    lw_realm *realm;
    lwi_surveyor survey;
    lwi_scratch scratch;
    lw_roads_node *nodes;
    lw_roads_line *lines;
    lwi_junction *junctions;
    lwi_course *courses;
    lw_settlement_way *ways; /* The settlement's, by the keys of the lines. */
    size_t node_count, line_count, way_count;
} laying;

double lwi_way_width(uint32_t kind)
{
    return kind == LW_WAY_PATH ? 1.8 : kind == LW_WAY_TRACK ? 3.2 : 5;
}

static uint32_t grade_of(const laying *job, const lw_roads_line *line)
{
    return line->key < job->way_count ? job->ways[line->key].grade : LW_WAY_TRACK;
}

static lwi_extent town_box(const void *data, uint32_t item, double *coarsest)
{
    const lw_realm *realm = data;
    const lw_structure_plan *plan = realm->towns[item].plan;
    *coarsest = plan ? INFINITY : 0;
    return plan ? lwi_extent_about(lwi_works_foot(realm, plan->info.centre), plan->info.radius)
                : lwi_no_extent();
}

static lw_status read_network(laying *job, lw_error *error)
{
    lw_realm *realm = job->realm;
    lw_surface_info shape;
    LWI_TRY(lw_surface_get_info(lw_settlement_surface(realm->settlement), &shape, sizeof shape));
    LWI_TRY(lw_settlement_list_ways(realm->settlement, NULL, 0, 0, &job->way_count));
    job->survey = (lwi_surveyor){realm, &realm->works->datum, shape.spacing,
                                 .key = lwi_key(realm->facts.seed, PURPOSE_WAYS)};
    job->nodes = lwi_scratch_alloc(&job->scratch, job->node_count, sizeof *job->nodes);
    job->lines = lwi_scratch_alloc(&job->scratch, job->line_count, sizeof *job->lines);
    job->ways = lwi_scratch_alloc(&job->scratch, job->way_count, sizeof *job->ways);
    /* No node has been removed, so their indexes have no gaps. */
    job->junctions = lwi_scratch_alloc(&job->scratch, job->node_count, sizeof *job->junctions);
    job->courses = lwi_scratch_zero(&job->scratch, job->line_count, sizeof *job->courses);
    if (job->scratch.failed || !lwi_box_tree_build(realm->context, &job->survey.towns,
                                                   realm->town_ids.used, town_box, realm))
        return lwi_fail_memory(error);
    LWI_TRY(
        lw_roads_list_nodes(realm->roads, job->nodes, sizeof *job->nodes, job->node_count, NULL));
    LWI_TRY(
        lw_roads_list_lines(realm->roads, job->lines, sizeof *job->lines, job->line_count, NULL));
    return lw_settlement_list_ways(realm->settlement, job->ways, sizeof *job->ways, job->way_count,
                                   NULL);
}

static void find_courses(void *data, size_t begin, size_t end)
{
    const laying *job = data;
    for (size_t i = begin; i < end; i++) {
        job->courses[i].context = job->realm->context;
        lwi_ways_find_course(&job->survey, &job->lines[i], job->junctions, &job->courses[i]);
        if (job->lines[i].kind == LW_WAY_BRIDGE)
            lwi_ways_span_rivers(job->realm, &job->courses[i]);
    }
}

static bool is_marked(uint32_t stretch)
{
    return stretch == LWI_STRETCH_LEAD || stretch == LWI_STRETCH_OPEN;
}

/* Only a road is levelled, and only where no house stands by it. */
static bool is_levelled(const laying *job, size_t line, uint32_t stretch)
{
    return stretch == LWI_STRETCH_OPEN && grade_of(job, &job->lines[line]) == LW_WAY_ROAD &&
           job->survey.spacing <= LEVELLED_SPACING;
}

typedef struct marks {
    lw_overlay_desc *overlays; /* NULL while they are only counted. */
    way_name *names;
    lwi_vec3 *points;
    size_t count, point_count;
} marks;

static void add_mark(const laying *job, size_t line, size_t first, size_t last, marks *out)
{
    const lwi_waypoint *points = job->courses[line].points;
    size_t index = out->count++, start = out->point_count;
    out->point_count += last - first + 1;
    if (!out->overlays)
        return;
    lw_overlay_desc *overlay = &out->overlays[index];
    lw_overlay_desc_init(overlay, sizeof *overlay);
    snprintf(out->names[index].text, sizeof out->names->text, "realm way %u", (unsigned)index);
    overlay->name = out->names[index].text;
    overlay->material = "road";
    overlay->flags =
        LW_OVERLAY_PAINT | (is_levelled(job, line, points[first].stretch) ? LW_OVERLAY_LEVEL : 0);
    overlay->width = lwi_way_width(grade_of(job, &job->lines[line]));
    overlay->shoulder = overlay->width + 2;
    overlay->smoothing = ROAD_SMOOTHING;
    overlay->points = (const double *)(out->points + start);
    overlay->point_count = (uint32_t)(last - first + 1);
    for (size_t i = first; i <= last; i++)
        out->points[start++] = points[i].at;
}

static void find_marks(const laying *job, marks *out)
{
    out->count = out->point_count = 0;
    for (size_t line = 0; line < job->line_count; line++) {
        const lwi_waypoint *points = job->courses[line].points;
        size_t end = job->courses[line].count - 1;
        for (size_t first = 0, last = 1; first < end; first = last++) {
            if (!is_marked(points[first].stretch))
                continue;
            bool levelled = is_levelled(job, line, points[first].stretch);
            while (last < end && is_marked(points[last].stretch) &&
                   is_levelled(job, line, points[last].stretch) == levelled)
                last++;
            add_mark(job, line, first, last, out);
        }
    }
}

static lw_status mark_ground(laying *job, lw_error *error)
{
    marks all = {.overlays = NULL};
    find_marks(job, &all);
    all.overlays = lwi_scratch_alloc(&job->scratch, all.count, sizeof *all.overlays);
    all.names = lwi_scratch_alloc(&job->scratch, all.count, sizeof *all.names);
    all.points = lwi_scratch_alloc(&job->scratch, all.point_count, sizeof *all.points);
    if (job->scratch.failed)
        return lwi_fail_memory(error);
    find_marks(job, &all);
    return lw_terrain_set_overlays(job->realm->terrain, all.overlays, all.count, NULL, error);
}

/* Nothing refers to the nodes yet but the towns. */
static lw_status replace_network(laying *job, lw_error *error)
{
    lw_realm *realm = job->realm;
    for (size_t i = 0; i < job->node_count; i++) {
        lwi_junction *junction = &job->junctions[i];
        LWI_TRY(lw_roads_add_nodes(realm->roads, (const double *)&junction->at, &job->nodes[i].key,
                                   1, &junction->id, error));
    }
    for (size_t i = 0; i < job->line_count; i++) {
        lw_roads_line line = job->lines[i];
        line.from = job->junctions[(uint32_t)line.from].id;
        line.to = job->junctions[(uint32_t)line.to].id;
        line.kind = line.kind == LW_WAY_BRIDGE ? grade_of(job, &line) : line.kind;
        LWI_TRY(lwi_ways_add_lines(realm, &line, &job->courses[i], error));
    }
    for (uint32_t i = 0; i < realm->town_ids.used; i++) {
        lwi_town_facts *town = &realm->towns[i].facts;
        if (!town->node)
            continue;
        town->site = job->junctions[(uint32_t)town->node].at;
        town->node = job->junctions[(uint32_t)town->node].id;
    }
    for (size_t i = 0; i < job->node_count; i++)
        LWI_TRY(lw_roads_remove(realm->roads, &job->nodes[i].id, 1, error));
    return LW_OK;
}

static lw_status lay(laying *job, lw_error *error)
{
    LWI_TRY(read_network(job, error));
    lwi_ways_place_junctions(&job->survey, job->nodes, job->node_count, job->junctions);
    lwi_parallel(job->realm->context, job->line_count, 16, find_courses, job);
    for (size_t i = 0; i < job->line_count; i++) {
        if (job->courses[i].failed)
            return lwi_fail_memory(error);
    }
    if (lwi_realm_wired(job->realm, LW_REALM_GROUND))
        LWI_TRY(mark_ground(job, error));
    return replace_network(job, error);
}

lw_status lwi_works_lay_ways(lw_realm *realm, lw_error *error)
{
    lw_roads_info info;
    LWI_TRY(lw_roads_get_info(realm->roads, &info, sizeof info));
    if (info.node_count == 0)
        return LW_OK;
    laying job = {realm, .scratch.context = realm->context, .node_count = info.node_count,
                  .line_count = info.line_count};
    lw_status status = lay(&job, error);
    for (size_t i = 0; job.courses && i < job.line_count; i++)
        lwi_free(job.courses[i].points);
    lwi_box_tree_free(&job.survey.towns);
    lwi_scratch_free(&job.scratch);
    return status;
}
