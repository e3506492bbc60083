/* Finding a way's line over the ground. Stations are set along a guide, each with a row of places
 * across it, and the cheapest path through the rows (Viterbi's) is rounded into a curve. */
#include "core/random.h"
#include "realm/works/ways.h"

#define LANES 7
#define MIDDLE_LANE 3
#define MOST_SWERVE 2 /* Lanes, from one station to the next. */
#define MOST_STATIONS 65536
#define MOST_TOWNS 8

#define STATION_SHARE 0.4  /* Of the spacing of cells. */
#define LANE_SHARE 0.38    /* Of that. */
#define LEAST_STATION 30.0 /* Metres, as the next two are. */
#define RIVER_BERTH 12.0
#define TOWN_BERTH 25.0

/* What a metre costs, against one on the level. */
#define EASY_GRADE 0.09 /* Which doubles it. */
#define RIVER_COST 9.0
#define WATER_COST 40.0
#define TOWN_COST 30.0
#define WHIM_COST 0.12 /* For each lane away from where it would rather wander. */

#define SMOOTH_TURN 0.16 /* Radians between one piece of a curve and the next. */
#define MOST_PIECES 6

typedef struct station {
    lwi_vec3 middle;
    lwi_vec3 places[LANES];
    double altitudes[LANES], dislikes[LANES], costs[LANES];
    uint8_t before[LANES];
    uint8_t lane;
} station;

typedef struct hazards {
    lwi_belts belts;
    lwi_vec3 centres[MOST_TOWNS];
    double radii[MOST_TOWNS];
    uint32_t town_count;
} hazards;

static void set_stations(const lwi_surveyor *survey, const lwi_course *guide, double step,
                         station *stations, size_t count)
{
    const lwi_waypoint *from = guide->points, *last = guide->points + guide->count - 1;
    double gone = 0;
    for (size_t i = 0; i + 1 < count; i++, gone += step) {
        for (; from + 1 < last && gone > lwi_apart(from->at, from[1].at); from++)
            gone -= lwi_apart(from->at, from[1].at);
        stations[i].middle =
            lwi_step(survey->datum, from->at, lwi_unit(lwi_sub(from[1].at, from->at)), gone);
    }
    stations[count - 1].middle = last->at;
}

/* From -1 to 1, and changing over a few stations. */
static double whim(uint64_t key, size_t index)
{
    size_t knot = index / 2;
    double share = (double)(index % 2) / 2;
    return 2 * lwi_lerp(lwi_uniform(key, knot), lwi_uniform(key, knot + 1), share) - 1;
}

static void sound(const lwi_surveyor *survey, station *stations, size_t index, size_t count,
                  double step, uint64_t key)
{
    station *at = &stations[index];
    bool is_end = index == 0 || index == count - 1;
    lwi_vec3 way = is_end ? (lwi_vec3){0, 0, 0} : lwi_sub(at[1].middle, at[-1].middle);
    lwi_vec3 side = lwi_unit(lwi_cross(lwi_datum_up(survey->datum, at->middle), way));
    double slip = 0.6 * (lwi_uniform(lwi_mix(key), index) - 0.5), wish = 1.5 * whim(key, index);
    for (int lane = 0; lane < LANES; lane++)
        at->places[lane] = lwi_step(survey->datum, at->middle, side,
                                    (lane - MIDDLE_LANE + slip) * LANE_SHARE * step);
    const lw_terrain *terrain = survey->realm->terrain;
    lw_water_sample waters[LANES];
    lw_terrain_heights(terrain, (const double *)at->places, LANES, step / 8, at->altitudes);
    lw_terrain_water(terrain, (const double *)at->places, LANES, step / 8, waters);
    for (int lane = 0; lane < LANES; lane++) {
        at->dislikes[lane] = WHIM_COST * fabs(lane - MIDDLE_LANE - wish) +
                             (waters[lane].kind != LW_WATER_NONE ? WATER_COST : 0);
        at->costs[lane] = index == 0 ? 0 : INFINITY;
        at->before[lane] = MIDDLE_LANE;
    }
}

static void find_hazards(const lwi_surveyor *survey, lwi_vec3 centre, double reach, hazards *out)
{
    lwi_belts_near(survey->realm, centre, reach, &out->belts);
    lwi_hit hits[MOST_TOWNS];
    lwi_extent box = lwi_extent_about(centre, reach);
    uint32_t found = lwi_box_tree_find(&survey->towns, survey->datum, &box, 0, hits, MOST_TOWNS);
    out->town_count = LWI_MIN(found, MOST_TOWNS);
    for (uint32_t i = 0; i < out->town_count; i++) {
        const lw_structure_plan_info *town = &survey->realm->towns[hits[i].item].plan->info;
        out->centres[i] = lwi_add(lwi_works_foot(survey->realm, town->centre),
                                  lwi_hit_shift(survey->datum, hits[i]));
        out->radii[i] = town->radius + TOWN_BERTH;
    }
}

static double cost_between(const hazards *near, lwi_vec3 from, lwi_vec3 to, double rise)
{
    lwi_vec3 run = lwi_sub(to, from);
    double square = lwi_dot(run, run) + 1e-9;
    double cost = 1 + rise * rise / (square * EASY_GRADE * EASY_GRADE) +
                  RIVER_COST * lwi_belts_share(&near->belts, from, to, RIVER_BERTH);
    for (uint32_t i = 0; i < near->town_count; i++) {
        lwi_vec3 gap = lwi_sub(near->centres[i], from);
        gap = lwi_sub(gap, lwi_scale(run, lwi_clamp(lwi_dot(gap, run) / square, 0, 1)));
        cost += TOWN_COST * LWI_MAX(1 - lwi_dot(gap, gap) / (near->radii[i] * near->radii[i]), 0);
    }
    return cost * sqrt(square);
}

static void reach_station(const lwi_surveyor *survey, station *to, double step)
{
    const station *from = to - 1;
    hazards near;
    find_hazards(survey,
                 lwi_step(survey->datum, from->middle, lwi_sub(to->middle, from->middle), 0.5),
                 (MIDDLE_LANE * LANE_SHARE + 0.25) * step, &near);
    for (int lane = 0; lane < LANES; lane++) {
        for (int last = LWI_MAX(lane - MOST_SWERVE, 0);
             last <= LWI_MIN(lane + MOST_SWERVE, LANES - 1); last++) {
            double cost = from->costs[last] + to->dislikes[lane] * step;
            if (cost + step / 2 >= to->costs[lane])
                continue;
            cost += cost_between(&near, from->places[last], to->places[lane],
                                 to->altitudes[lane] - from->altitudes[last]);
            if (cost < to->costs[lane]) {
                to->costs[lane] = cost;
                to->before[lane] = (uint8_t)last;
            }
        }
    }
}

static lwi_vec3 chosen(const station *at)
{
    return at->places[at->lane];
}

/* A parabola round each station, from half way to the one before to half way to the next. */
static void round_off(const lwi_surveyor *survey, const station *stations, size_t count,
                      lwi_course *course)
{
    for (size_t i = 1; i + 1 < count; i++) {
        lwi_vec3 at = chosen(&stations[i]);
        lwi_vec3 back = lwi_scale(lwi_sub(chosen(&stations[i - 1]), at), 0.5);
        lwi_vec3 on = lwi_scale(lwi_sub(chosen(&stations[i + 1]), at), 0.5);
        double turn = lwi_length(lwi_add(lwi_unit(back), lwi_unit(on)));
        int pieces = (int)lwi_clamp(ceil(turn / SMOOTH_TURN), 1, MOST_PIECES);
        for (int k = 0; k < pieces; k++) {
            double t = (k + 0.5) / pieces;
            lwi_vec3 bend = lwi_add(lwi_scale(back, (1 - t) * (1 - t)), lwi_scale(on, t * t));
            lwi_course_add(course, lwi_step(survey->datum, at, bend, 1), LWI_STRETCH_OPEN);
        }
    }
}

void lwi_ways_route(const lwi_surveyor *survey, const lwi_course *guide, uint64_t key,
                    lwi_course *course)
{
    double length = 0, step = LWI_MAX(STATION_SHARE * survey->spacing, LEAST_STATION);
    for (size_t i = 1; i < guide->count; i++)
        length += lwi_apart(guide->points[i - 1].at, guide->points[i].at);
    if (length < LEAST_STATION)
        return;
    size_t count = (size_t)lwi_clamp(ceil(length / step), 3, MOST_STATIONS) + 1;
    station *stations = lwi_alloc(course->context, count, sizeof *stations);
    course->failed |= !stations;
    if (!stations)
        return;
    step = length / (double)(count - 1);
    set_stations(survey, guide, step, stations, count);
    for (size_t i = 0; i < count; i++) {
        sound(survey, stations, i, count, step, key);
        if (i > 0)
            reach_station(survey, &stations[i], step);
    }
    station *last = &stations[count - 1];
    last->lane = 0;
    for (uint8_t lane = 1; lane < LANES; lane++)
        last->lane = last->costs[lane] < last->costs[last->lane] ? lane : last->lane;
    for (station *at = last; at > stations; at--)
        at[-1].lane = at->before[at->lane];
    round_off(survey, stations, count, course);
    lwi_free(stations);
}
