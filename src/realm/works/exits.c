/* How a way leaves a town: along its streets, and then straight out between the last houses. */
#include "realm/works/ways.h"

/* What a metre costs, against one of open country. */
#define MAIN_COST 0.3
#define LANE_COST 1.1
#define RIVER_COST 6.0

/* Metres. */
#define BERTH 3.2      /* From a way's middle to a wall. */
#define NEIGHBOUR 45.0 /* Beside the lead, within which a house makes it go straight on. */
#define LEAST_LEAD 12.0

#define MOST_TRIES 96

typedef struct corner {
    lwi_vec3 at;
    double cost; /* Of the streets from the square. */
    double rank; /* Of the whole way out by this corner, so far as it is known. */
    double lead; /* Metres; 0 until it has been tried. */
    uint32_t before;
} corner;

typedef struct leaving {
    const lwi_surveyor *survey;
    uint32_t town;
    const lw_structure_plan *plan;
    corner *corners;
    lwi_vec3 aim;
    double share;
} leaving;

/* Streets are listed as they grew, so each starts at a corner that has been reached. */
static void walk_streets(const leaving *job)
{
    for (uint32_t i = 0; i < job->plan->info.corner_count; i++)
        job->corners[i] = (corner){.cost = i ? INFINITY : 0};
    job->corners[0].at = lwi_works_foot(job->survey->realm, job->plan->info.centre);
    for (size_t i = 0; i < job->plan->street_count; i++) {
        const lw_structure_street *street = &job->plan->streets[i];
        corner *from = &job->corners[street->corners[0]], *to = &job->corners[street->corners[1]];
        lwi_vec3 end = lwi_works_foot(job->survey->realm, street->ends[1]);
        double cost =
            from->cost + lwi_apart(from->at, end) * (street->road ? MAIN_COST : LANE_COST);
        if (cost < to->cost)
            *to = (corner){end, cost, .before = street->corners[0]};
    }
    for (corner *one = job->corners; one < job->corners + job->plan->info.corner_count; one++)
        one->rank = one->cost + lwi_apart(one->at, job->aim);
}

static bool blocks(const lwi_footprint *base, lwi_vec3 gap, lwi_vec3 way, lwi_vec3 side)
{
    double across = fabs(lwi_dot(base->across, side)) * base->half_width +
                    fabs(lwi_dot(base->front, side)) * base->half_depth;
    if (fabs(lwi_dot(gap, side)) > across + BERTH)
        return false;
    /* It is no hindrance if the way starts beyond one of its walls, and heads away. */
    const lwi_vec3 axes[] = {base->across, base->front};
    const double halves[] = {base->half_width, base->half_depth};
    for (int i = 0; i < 2; i++) {
        double toward = lwi_dot(gap, axes[i]);
        if (fabs(toward) > halves[i] + BERTH && toward * lwi_dot(way, axes[i]) <= 0)
            return false;
    }
    return true;
}

/* Finds how far the lead must go, and adds what is in its way to the corner's rank. */
static void try_corner(const leaving *job, corner *from)
{
    const lwi_surveyor *survey = job->survey;
    lwi_vec3 way = lwi_unit(lwi_sub(job->aim, from->at));
    lwi_vec3 side = lwi_cross(lwi_datum_up(survey->datum, from->at), way);
    double far = lwi_apart(job->aim, from->at), lead = LEAST_LEAD;
    uint32_t hindrances = 0;
    for (uint32_t i = 0; i < job->plan->plot_count; i++) {
        const lw_structure_plot *plot = &job->plan->plots[i];
        double size = (plot->width + plot->depth) / 2;
        lwi_vec3 gap = lwi_sub(lwi_works_foot(survey->realm, plot->position), from->at);
        double along = lwi_dot(gap, way), off = fabs(lwi_dot(gap, side));
        if (along < -size || along > far || off > size + NEIGHBOUR)
            continue;
        lead = LWI_MAX(lead, along + size);
        if (off > size + BERTH || plot->use == LW_STRUCTURE_USE_LAMP)
            continue;
        lwi_footprint base = lwi_works_footprint(survey->realm, job->town, i);
        hindrances += blocks(&base, gap, way, side);
    }
    from->lead = LWI_MAX(LWI_MIN(lead, job->share * far), 1);
    lwi_vec3 end = lwi_step(survey->datum, from->at, way, from->lead);
    lwi_belts belts;
    lwi_belts_near(survey->realm, lwi_step(survey->datum, from->at, way, from->lead / 2),
                   from->lead / 2, &belts);
    from->rank += hindrances * (4 * job->plan->info.radius + 1000) +
                  RIVER_COST * from->lead * lwi_belts_share(&belts, from->at, end, 0);
}

/* Trying a corner only worsens its rank, so the first to be best twice is the best. */
static uint32_t best_corner(const leaving *job)
{
    for (int tries = 0;; tries++) {
        uint32_t best = LWI_NO_INDEX;
        for (uint32_t i = 0; i < job->plan->info.corner_count; i++) {
            if ((tries < MOST_TRIES || job->corners[i].lead > 0) &&
                (best == LWI_NO_INDEX || job->corners[i].rank < job->corners[best].rank))
                best = i;
        }
        if (best == LWI_NO_INDEX || job->corners[best].lead > 0)
            return best;
        try_corner(job, &job->corners[best]);
    }
}

static void add_exit(const leaving *job, uint32_t last, lwi_vec3 shift, lwi_course *course)
{
    size_t first = course->count;
    for (uint32_t i = last;; i = job->corners[i].before) {
        lwi_course_add(course, lwi_add(job->corners[i].at, shift),
                       i == last ? LWI_STRETCH_LEAD : LWI_STRETCH_STREET);
        if (i == 0)
            break;
    }
    for (size_t a = first, b = course->count; a + 1 < b; a++) {
        lwi_waypoint swapped = course->points[a];
        course->points[a] = course->points[--b];
        course->points[b] = swapped;
    }
    const corner *out = &job->corners[last];
    lwi_vec3 end =
        lwi_step(job->survey->datum, out->at, lwi_unit(lwi_sub(job->aim, out->at)), out->lead);
    lwi_course_add(course, lwi_add(end, shift), LWI_STRETCH_OPEN);
}

void lwi_ways_leave_town(const lwi_surveyor *survey, const lwi_junction *square, lwi_vec3 aim,
                         double share, lwi_course *course)
{
    const lw_structure_plan *plan = survey->realm->towns[square->town].plan;
    /* The way may have come to a copy of the town, across a seam. */
    lwi_vec3 shift = lwi_sub(square->at, lwi_works_foot(survey->realm, plan->info.centre));
    leaving job = {survey, square->town, plan, NULL, lwi_sub(aim, shift), share};
    if (plan->info.corner_count == 0) {
        lwi_course_add(course, square->at, LWI_STRETCH_OPEN);
        return;
    }
    job.corners = lwi_alloc(course->context, plan->info.corner_count, sizeof *job.corners);
    course->failed |= !job.corners;
    if (job.corners) {
        walk_streets(&job);
        add_exit(&job, best_corner(&job), shift, course);
    }
    lwi_free(job.corners);
}
