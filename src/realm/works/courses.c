/* The whole course of one line: out of a town, across country, and into the next. */
#include "core/random.h"
#include "realm/works/ways.h"

#define SMOOTHINGS 2    /* Passes, which take the steps of the lattice out of a chain of cells. */
#define OUTSKIRTS 120.0 /* Metres beyond a town, within which its way heeds no cells. */

static bool is_in_town(const lwi_surveyor *survey, const lwi_junction *end, lwi_vec3 point)
{
    return end->town != LWI_NO_INDEX &&
           lwi_apart(end->at, point) <
               survey->realm->towns[end->town].plan->info.radius + OUTSKIRTS;
}

static void smooth(const lwi_datum *datum, lwi_course *guide)
{
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        lwi_vec3 before = guide->points[0].at;
        for (size_t i = 1; i + 1 < guide->count; i++) {
            lwi_vec3 at = guide->points[i].at;
            lwi_vec3 pull = lwi_add(lwi_sub(before, at), lwi_sub(guide->points[i + 1].at, at));
            guide->points[i].at = lwi_step(datum, at, pull, 0.25);
            before = at;
        }
    }
}

/* Moves the second end to the copy of it that the line comes to. */
static void follow_cells(const lwi_surveyor *survey, const lw_roads_line *line,
                         lwi_junction ends[2], lwi_course *guide)
{
    lwi_vec3 at = ends[0].at;
    lwi_course_add(guide, at, LWI_STRETCH_STREET);
    for (size_t i = 0; i < line->bend_count; i++) {
        at = lwi_beside(survey->datum, lwi_works_foot(survey->realm, line->bends + 3 * i), at);
        lwi_course_add(guide, at, LWI_STRETCH_STREET);
    }
    ends[1].at = lwi_beside(survey->datum, ends[1].at, at);
    lwi_course_add(guide, ends[1].at, LWI_STRETCH_STREET);
}

static void drop_outskirts(const lwi_surveyor *survey, const lwi_junction ends[2],
                           lwi_course *guide)
{
    size_t first = 1, end = guide->count - 1;
    while (first < end && is_in_town(survey, &ends[0], guide->points[first].at))
        first++;
    while (first < end && is_in_town(survey, &ends[1], guide->points[end - 1].at))
        end--;
    guide->points[end] = guide->points[guide->count - 1];
    memmove(guide->points + 1, guide->points + first, (end - first + 1) * sizeof *guide->points);
    guide->count = end - first + 2;
}

/* Appends the way out from one end, and starts the guide where that stops. */
static void set_out(const lwi_surveyor *survey, const lwi_junction *end, lwi_vec3 aim, double share,
                    lwi_waypoint *start, lwi_course *course)
{
    if (end->town == LWI_NO_INDEX)
        lwi_course_add(course, end->at, LWI_STRETCH_OPEN);
    else
        lwi_ways_leave_town(survey, end, aim, share, course);
    if (!course->failed)
        start->at = course->points[course->count - 1].at;
}

static void cross_country(const lwi_surveyor *survey, const lwi_junction ends[2], uint64_t key,
                          lwi_course *guide, lwi_course *course)
{
    lwi_waypoint *first = guide->points, *last = guide->points + guide->count - 1;
    lwi_course arrival = {.context = course->context};
    set_out(survey, &ends[0], first[1].at, guide->count > 2 ? 0.9 : 0.45, first, course);
    set_out(survey, &ends[1], last[-1].at, 0.9, last, &arrival);
    smooth(survey->datum, guide);
    lwi_ways_route(survey, guide, key, course);
    course->failed |= arrival.failed;
    for (size_t i = arrival.count; i-- > 0;)
        lwi_course_add(course, arrival.points[i].at, arrival.points[i ? i - 1 : 0].stretch);
    lwi_free(arrival.points);
}

void lwi_ways_find_course(const lwi_surveyor *survey, const lw_roads_line *line,
                          const lwi_junction *junctions, lwi_course *course)
{
    lwi_junction ends[2] = {junctions[(uint32_t)line->from], junctions[(uint32_t)line->to]};
    lwi_course guide = {.context = course->context};
    follow_cells(survey, line, ends, &guide);
    if (!guide.failed && line->kind != LW_WAY_SEA_LANE)
        drop_outskirts(survey, ends, &guide);
    bool stays_in_town =
        guide.count == 2 && ends[0].town == ends[1].town && ends[0].town != LWI_NO_INDEX;
    if (guide.failed || line->kind == LW_WAY_SEA_LANE || stays_in_town) {
        *course = guide;
        return;
    }
    cross_country(survey, ends, lwi_draw(survey->key, line->id), &guide, course);
    lwi_free(guide.points);
}
