/* Tries places on land, looks all round from each, and keeps the best view: one that has ground at
 * many distances, heights on the skyline and some water, with nothing close in the way.
 * On settled land the places are towns. */
#include "viewpoint.h"

#include "region.h"

#define NEAREST 25.0              /* metres to the first step of a line of sight */
#define CLIMB 200.0               /* metres about a place within which its highest point is taken */
#define WALL (10 * DEGREE)        /* ground that rises above this blocks the view */
#define BAND (1.2 * DEGREE)       /* more ground than this at one distance adds nothing */
#define FURTHEST_PLACE 1e9        /* metres from the origin, within the reach of small voxels */
#define TOWN_GAP 55.0             /* metres from a town's edge to the eye, or so */
#define TOWN_OFFSET (11 * DEGREE) /* the most by which a town lies off the picture's middle */
#define SIZE_WORTH                                                                                 \
    0.1 /* of a town, against the merit of its view, for each e-fold of its people                 \
         */

enum {
    TOWNS = 48,
    PLACES = 256,
    DRAWS = 64 * PLACES, /* of cells, to find them */
    HEADINGS = 24,
    ABREAST = 2, /* headings either side of the middle that a picture takes in */
    STEPS = 28
};

typedef struct scout {
    const lw_terrain *terrain;
    lw_terrain_info shape;
    double eye_height;
} scout;

/* What is seen along one heading, or several. All but the skyline are radians of the picture. */
typedef struct sight {
    double land, water, relief, blocked, skyline;
} sight;

/* The altitude of the ground, or of the water on it, at up to STEPS places. */
static void measure_heights(const scout *s, const vec *places, size_t count, double resolution,
                            double *heights, bool *wet)
{
    lw_water_sample water[STEPS];
    const double *at = (const double *)places;
    bool known = lw_terrain_heights(s->terrain, at, count, resolution, heights) == LW_OK &&
                 lw_terrain_water(s->terrain, at, count, resolution, water) == LW_OK;
    for (size_t i = 0; i < count; i++) {
        wet[i] = !known || water[i].kind != LW_WATER_NONE;
        heights[i] = known ? greater(heights[i], water[i].level) : 0;
    }
}

static bool is_beyond_the_edge(const scout *s, vec place)
{
    return s->shape.radius == 0 &&
           (place.x < 0 || place.z < 0 || place.x > s->shape.width || place.z > s->shape.depth);
}

static sight look(const scout *s, vec eye, double heading)
{
    double radius = s->shape.radius,
           far = radius > 0 ? lesser(VIEW_DISTANCE, radius) : VIEW_DISTANCE;
    compass c = compass_at(radius, eye);
    vec way = compass_direction(&c, heading, 0), places[STEPS];
    double heights[STEPS], distance = NEAREST, growth = pow(far / NEAREST, 1.0 / (STEPS - 1));
    for (int i = 0; i < STEPS; i++, distance *= growth)
        places[i] = at_altitude(radius, vec_step(eye, way, distance), 0);
    bool wet[STEPS];
    measure_heights(s, places, STEPS, NEAREST, heights, wet);

    sight seen = {.skyline = -20 * DEGREE};
    for (int i = 1; i < STEPS; i++) {
        vec to = vec_sub(at_altitude(radius, places[i], heights[i]), eye);
        double range = vec_length(to), angle = asin(within(vec_dot(to, c.up) / range, -1, 1));
        double shown = greater(angle - seen.skyline, 0),
               depth = smooth_step(log(100), log(8000), log(range));
        double allowed = WALL * depth - 2 * DEGREE;
        double slope =
            (heights[i] - heights[i - 1]) / vec_length(vec_sub(places[i], places[i - 1]));
        seen.skyline += shown;
        depth *= BAND / greater(shown, BAND);
        seen.blocked += greater(angle - allowed, 0) * (shown > 0);
        if (wet[i]) {
            seen.water += shown * depth;
        } else if (is_beyond_the_edge(s, places[i])) {
            seen.blocked += shown;
        } else {
            seen.land += shown * depth;
            seen.relief += shown * depth * within(lesser(slope, 1.1 - slope), 0, 0.4);
        }
    }
    return seen;
}

/* Roots, so that some of each is worth more than much of one. */
static double merit(const sight *v)
{
    return sqrt(v->land) + 1.2 * sqrt(lesser(v->water, 4 * DEGREE)) + 2 * sqrt(v->relief) -
           3 * v->blocked;
}

/* Turns the viewpoint to its best heading, unless it is `fixed`, and gives the view's merit. */
static double look_round(const scout *s, viewpoint *v, bool fixed)
{
    sight sights[HEADINGS];
    double first = v->heading, best = -INFINITY, turn = 2 * HALF_TURN / HEADINGS;
    for (int i = 0; i < HEADINGS; i++)
        sights[i] = look(s, v->eye, first + i * turn);
    for (int i = 0; i < (fixed ? 1 : HEADINGS); i++) {
        sight all = {0};
        for (int k = -ABREAST; k <= ABREAST; k++) {
            const sight *one = &sights[(i + k + HEADINGS) % HEADINGS];
            double share = 1.0 / (2 * ABREAST + 1);
            all = (sight){all.land + share * one->land, all.water + share * one->water,
                          all.relief + share * one->relief, all.blocked + share * one->blocked,
                          all.skyline + share * one->skyline};
        }
        if (merit(&all) > best) {
            best = merit(&all);
            v->heading = first + i * turn;
            v->pitch =
                all.skyline - 8 * DEGREE; /* which leaves a third of the picture to the sky */
        }
    }
    return best;
}

static vec eye_over(const scout *s, vec place)
{
    double ground;
    bool wet;
    place = at_altitude(s->shape.radius, place, 0);
    measure_heights(s, &place, 1, 0, &ground, &wet);
    return at_altitude(s->shape.radius, place, ground + s->eye_height);
}

static vec highest_near(const scout *s, vec place, bool *is_wet)
{
    compass c = compass_at(s->shape.radius, place);
    vec places[STEPS];
    double heights[STEPS];
    for (int i = 0; i < STEPS; i++) {
        vec way = compass_direction(&c, 2.4 * i, 0); /* The golden angle spreads them evenly. */
        places[i] = vec_step(place, way, CLIMB * sqrt((double)i / STEPS));
    }
    bool wet[STEPS];
    measure_heights(s, places, STEPS, 0, heights, wet);
    int best = 0;
    for (int i = 1; i < STEPS; i++)
        best = heights[i] > heights[best] && !is_beyond_the_edge(s, places[i]) ? i : best;
    *is_wet = wet[best];
    return places[best];
}

static void search(const scout *s, const world *area, bool is_region, viewpoint *chosen)
{
    const uint8_t *water = world_layer(area, "water", LW_LAYER_U8);
    const float *snow = world_layer(area, "snow", LW_LAYER_F32);
    double best = -INFINITY;
    for (uint32_t draw = 0, tried = 0; draw < DRAWS && tried < PLACES; draw++) {
        uint32_t cell = (uint32_t)(lw_random(0, 0, draw) % area->shape.cell_count);
        double at[3];
        bool wet;
        if ((water && water[cell] != LW_WATER_NONE) ||
            lw_surface_positions(area->surface, cell, 1, at) != LW_OK ||
            (is_region && lw_region_to_parent(area->planet, at, 1, at, NULL) != LW_OK) ||
            (s->shape.radius == 0 && greater(at[0], at[2]) > FURTHEST_PLACE))
            continue;
        tried++;
        viewpoint v = {.eye = eye_over(s, highest_near(s, (vec){at[0], at[1], at[2]}, &wet))};
        /* A white waste shows little of a world, and open water less. */
        double worth = look_round(s, &v, false) - (snow ? 0.4 * snow[cell] : 0) - 10 * wet;
        if (worth > best) {
            best = worth;
            *chosen = v;
        }
    }
}

static bool plan_nearest_town(const scout *s, townscape *towns, vec place, report *why)
{
    size_t nearest = SIZE_MAX;
    double least = VIEW_DISTANCE;
    for (size_t i = 0; i < towns->people.town_count; i++) {
        double distance = vec_length(vec_sub(towns->places[i], place));
        nearest = distance < least ? i : nearest;
        least = lesser(least, distance);
    }
    return nearest == SIZE_MAX || townscape_plan(towns, nearest, s->terrain, why);
}

/* Of the largest towns, that with the best view which has ground to build on. */
static bool plan_best_town(const scout *s, townscape *towns, report *why)
{
    size_t count = towns->people.town_count < TOWNS ? towns->people.town_count : TOWNS;
    double worths[TOWNS];
    for (size_t i = 0; i < count; i++) {
        viewpoint v = {.eye = eye_over(s, towns->places[i])};
        worths[i] =
            look_round(s, &v, false) + SIZE_WORTH * log(towns->people.towns[i].population + 1.0);
        if (s->shape.radius == 0 && greater(v.eye.x, v.eye.z) > FURTHEST_PLACE)
            worths[i] = -INFINITY;
    }
    while (count > 0 && !towns->plan) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = worths[i] > worths[best] ? i : best;
        if (worths[best] == -INFINITY)
            break;
        worths[best] = -INFINITY;
        if (!townscape_plan(towns, best, s->terrain, why))
            return false;
    }
    return true;
}

/* Radians by which the line to a point clears the ground between. */
static double clearance(const scout *s, vec eye, vec target)
{
    vec places[STEPS], line = vec_sub(target, eye);
    double heights[STEPS], least = INFINITY;
    bool wet[STEPS];
    for (int i = 0; i < STEPS; i++)
        places[i] = vec_step(eye, line, 0.8 * (i + 1) / STEPS);
    measure_heights(s, places, STEPS, 0, heights, wet);
    for (int i = 0; i < STEPS; i++)
        least = lesser(least, (altitude_of(s->shape.radius, places[i]) - heights[i]) /
                                  vec_length(vec_sub(places[i], eye)));
    return least;
}

/* Stands outside the town, on the side from which it shows against the best view. */
static void face_town(const scout *s, const townscape *town, viewpoint *chosen)
{
    compass about = compass_at(s->shape.radius, town->centre);
    double best = -INFINITY, range = lesser(TOWN_GAP + town->radius, 4 * TOWN_GAP) + s->eye_height;
    for (int i = 0; i < HEADINGS; i++) {
        vec way = compass_direction(&about, 2 * HALF_TURN * i / HEADINGS, 0);
        viewpoint v = {.eye = eye_over(s, vec_step(town->centre, way, range))};
        compass c = compass_at(s->shape.radius, v.eye);
        vec to = vec_unit(vec_sub(town->centre, v.eye));
        v.heading = atan2(-vec_dot(to, c.east), -vec_dot(to, c.north)) + HALF_TURN;
        double worth = look_round(s, &v, true) - 10 * is_beyond_the_edge(s, v.eye) +
                       10 * lesser(clearance(s, v.eye, town->centre), 1.5 * DEGREE);
        double pitch = asin(within(vec_dot(to, c.up), -1, 1));
        v.pitch = within(v.pitch, pitch - TOWN_OFFSET, pitch + TOWN_OFFSET);
        if (worth > best) {
            best = worth;
            *chosen = v;
        }
    }
}

static bool find_place(const world *w, const view_options *o, vec *place, report *why)
{
    double at[3] = {o->place[0], 0, o->place[1]};
    const double lat_lon[2] = {o->place[0] * DEGREE, o->place[1] * DEGREE};
    if (world_is_round(w)) {
        if (fabs(o->place[0]) > 90 || fabs(o->place[1]) > 360 ||
            lw_surface_from_lat_lon(w->surface, lat_lon, 1, at, NULL) != LW_OK)
            return FAIL(why, "--view on a planet is LAT,LON in degrees, with LAT from -90 to 90");
    } else if (at[0] < 0 || at[2] < 0 || at[0] > w->shape.width || at[2] > w->shape.depth) {
        return FAIL(why, "--view on this world is X,Z in metres, from 0,0 to %g,%g", w->shape.width,
                    w->shape.depth);
    }
    *place = (vec){at[0], at[1], at[2]};
    return true;
}

bool viewpoint_check(const world *w, const view_options *o, report *why)
{
    vec place;
    return o->choice != VIEW_AT_PLACE || find_place(w, o, &place, why);
}

bool viewpoint_choose(const world *w, const lw_terrain *terrain, const view_options *o,
                      townscape *towns, viewpoint *chosen, report *why)
{
    scout s = {.terrain = terrain, .eye_height = o->height};
    lw_terrain_get_info(terrain, &s.shape, sizeof s.shape);
    /* Where there is no land, it is enough to stand over the sea. */
    vec place = {lesser(s.shape.width / 2, FURTHEST_PLACE), 0,
                 lesser(s.shape.depth / 2, FURTHEST_PLACE) + s.shape.radius};
    if (o->choice == VIEW_AT_PLACE)
        find_place(w, o, &place, &(report){NULL, 0});
    *chosen = (viewpoint){.eye = eye_over(&s, place), .heading = o->heading};
    look_round(&s, chosen, o->heading_given);
    if (o->choice == VIEW_AT_PLACE)
        return plan_nearest_town(&s, towns, place, why);
    if (!plan_best_town(&s, towns, why))
        return false;
    world region;
    bool has_region = region_as_world(w, &region);
    if (towns->plan)
        face_town(&s, towns, chosen);
    else
        search(&s, has_region ? &region : w, has_region, chosen);
    return true;
}

void viewpoint_describe(const world *w, const viewpoint *v, view_options *where)
{
    *where = (view_options){
        .choice = VIEW_AT_PLACE, .place = {v->eye.x, v->eye.z}, .heading = v->heading};
    if (world_is_round(w)) {
        where->place[0] = atan2(v->eye.y, hypot(v->eye.x, v->eye.z)) / DEGREE;
        where->place[1] = atan2(v->eye.x, v->eye.z) / DEGREE;
    }
}
