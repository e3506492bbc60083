/* Which flats a viewer needs, and in what order. The six of one cell share a site, and so an eye.
 */
#include "core/compass.h"
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"

#include <stdbool.h>
#include <world/stream.h>

#define SIDES 6
#define MOST_WANTED 16    /* Sites: a cell, its neighbours, a few ahead, and their metacells. */
#define INNER_NEAREST 1.5 /* Cells: the far side of a neighbour. */
#define INNER_FARTHEST 5.0
/* A cell's centre is up to one cell from its metacell's, and no gap may show between the two. */
#define OUTER_NEAREST (INNER_FARTHEST - 1)
#define AHEAD_SECONDS 60.0
#define AHEAD_CELLS 2.5
#define AHEAD_STEPS 20
#define JUMP_CELLS 12 /* On a planet, a move so long starts a new grid. */
#define ROW_HEIGHT 0.86602540378443865

typedef struct hexagon {
    int64_t q, r;
} hexagon;

typedef struct site {
    hexagon cell;
    lwi_vec3 eye;
    lwi_compass compass;
    uint64_t first_id; /* 0 while it is free. */
    uint64_t wanted;   /* The last move at which it was. */
    int64_t painted[SIDES];
    uint8_t outer, is_painted[SIDES], expired[SIDES];
} site;

typedef struct want {
    hexagon cell;
    uint32_t outer, urgency;
    site *found; /* NULL until a flat of it is asked for. */
} want;

struct lw_flats {
    lw_flats_desc desc;
    /* The grid is drawn on a level chart. On a planet the chart rolls along under the viewer. */
    hexagon anchor;
    lwi_vec3 origin;
    lwi_compass compass;
    lwi_vec3 velocity;
    double height;
    int64_t time;
    uint64_t moves, next_id;
    want wants[MOST_WANTED];
    uint32_t want_count, site_count;
    site sites[];
};

static const hexagon steps[SIDES] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

static const lw_flats_desc defaults = {.size = sizeof defaults,
                                       .slots = 120,
                                       .cell_size = 100,
                                       .distance = 20000,
                                       .lifetime = 300000000};

void lw_flats_desc_init(lw_flats_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_flats_create(lw_context *context, const lw_flats_desc *desc, lw_flats **flats,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(flats, error);
    lw_flats_desc own = defaults;
    LWI_TRY(lwi_desc_read(&own, sizeof own, desc, "lw_flats_desc", error));
    LWI_TRY(lwi_check_range("slots", own.slots, SIDES * MOST_WANTED, 4096, error));
    LWI_TRY(lwi_check_range("cell_size", own.cell_size, 1, 1e5, error));
    LWI_TRY(lwi_check_range("distance", own.distance, 6 * own.cell_size, 1e10, error));
    if (own.radius != 0)
        LWI_TRY(lwi_check_range("radius", own.radius, 50 * own.cell_size, 1e12, error));
    LWI_TRY(lwi_check_range("lifetime", (double)own.lifetime, 1, (double)LW_MAX_TIME, error));
    lw_flats *made = lwi_alloc_zero(context, 1, sizeof *made + own.slots / SIDES * sizeof(site));
    if (!made)
        return lwi_fail_memory(error);
    made->desc = own;
    made->compass = lwi_compass_of((lwi_vec3){0, 1, 0});
    made->site_count = own.slots / SIDES;
    made->next_id = 1;
    *flats = made;
    return LW_OK;
}

void lw_flats_destroy(lw_flats *flats)
{
    lwi_free(flats);
}

/* ---- The grid ---- */

static bool is_round(const lw_flats *flats)
{
    return flats->desc.radius > 0;
}

static lwi_vec3 up_at(const lw_flats *flats, lwi_vec3 position)
{
    return is_round(flats) && lwi_length(position) > 1e-30 ? lwi_unit(position)
                                                           : (lwi_vec3){0, 1, 0};
}

static lwi_vec3 at_height(const lw_flats *flats, lwi_vec3 position, double height)
{
    return is_round(flats) ? lwi_scale(up_at(flats, position), flats->desc.radius + height)
                           : (lwi_vec3){position.x, height, position.z};
}

static lwi_vec3 centre_of(const lw_flats *flats, hexagon cell)
{
    double q = (double)(cell.q - flats->anchor.q), r = (double)(cell.r - flats->anchor.r);
    lwi_vec3 way = lwi_add(lwi_scale(flats->compass.east, q + r / 2),
                           lwi_scale(flats->compass.north, r * ROW_HEIGHT));
    return at_height(flats, lwi_add(flats->origin, lwi_scale(way, flats->desc.cell_size)), 0);
}

static hexagon cell_at(const lw_flats *flats, lwi_vec3 position)
{
    lwi_vec3 way =
        lwi_scale(lwi_sub(at_height(flats, position, 0), flats->origin), 1 / flats->desc.cell_size);
    double r = lwi_dot(way, flats->compass.north) / ROW_HEIGHT;
    double q = lwi_dot(way, flats->compass.east) - r / 2, s = -q - r;
    double whole_q = floor(q + 0.5), whole_r = floor(r + 0.5), whole_s = floor(s + 0.5);
    if (fabs(whole_q - q) > fabs(whole_r - r) && fabs(whole_q - q) > fabs(whole_s - s))
        whole_q = -whole_r - whole_s;
    else if (fabs(whole_r - r) > fabs(whole_s - s))
        whole_r = -whole_q - whole_s;
    return (hexagon){flats->anchor.q + (int64_t)whole_q, flats->anchor.r + (int64_t)whole_r};
}

static hexagon beside(hexagon cell, int side)
{
    return (hexagon){cell.q + steps[side].q, cell.r + steps[side].r};
}

/* Of any cell and its six neighbours, exactly one is the middle of a metacell. */
static hexagon metacell_of(hexagon cell)
{
    hexagon middle = cell;
    for (int side = 0; (middle.q + 3 * middle.r) % 7 != 0; side++)
        middle = beside(cell, side);
    return middle;
}

static lwi_compass carried(const lwi_compass *compass, lwi_vec3 up)
{
    lwi_vec3 east = lwi_unit(lwi_cross(compass->north, up));
    return (lwi_compass){east, lwi_cross(up, east), up};
}

static void roll_chart(lw_flats *flats, lwi_vec3 position)
{
    lwi_vec3 foot = at_height(flats, position, 0);
    if (lwi_length(lwi_sub(foot, flats->origin)) > JUMP_CELLS * flats->desc.cell_size) {
        flats->origin = foot;
        flats->compass = lwi_compass_of(up_at(flats, foot));
    }
    hexagon cell = cell_at(flats, foot);
    flats->origin = centre_of(flats, cell);
    flats->anchor = cell;
    flats->compass = carried(&flats->compass, up_at(flats, flats->origin));
}

/* ---- What is wanted ---- */

/* A site no longer serves if the viewer has flown far above or below it, or if a journey round a
 * planet has brought the grid back askew. */
static site *find_site(lw_flats *flats, hexagon cell, uint32_t outer)
{
    for (uint32_t i = 0; i < flats->site_count; i++) {
        site *known = &flats->sites[i];
        if (!known->first_id || known->outer != outer || known->cell.q != cell.q ||
            known->cell.r != cell.r)
            continue;
        lwi_vec3 foot = centre_of(flats, cell);
        double size = flats->desc.cell_size;
        if (lwi_length(lwi_sub(at_height(flats, known->eye, 0), foot)) < size / 16 &&
            lwi_length(lwi_sub(known->eye, at_height(flats, foot, flats->height))) <
                (outer ? OUTER_NEAREST : INNER_NEAREST) * size)
            return known;
        *known = (site){0};
    }
    return NULL;
}

static void add_want(lw_flats *flats, hexagon cell, uint32_t outer, uint32_t urgency)
{
    for (uint32_t i = 0; i < flats->want_count; i++) {
        const want *other = &flats->wants[i];
        if (other->outer == outer && other->cell.q == cell.q && other->cell.r == cell.r)
            return;
    }
    if (flats->want_count == MOST_WANTED)
        return;
    site *found = find_site(flats, cell, outer);
    flats->wants[flats->want_count++] = (want){cell, outer, urgency, found};
    if (found)
        found->wanted = flats->moves;
}

static void want_cell(lw_flats *flats, hexagon cell, uint32_t urgency)
{
    add_want(flats, cell, 0, urgency);
    add_want(flats, metacell_of(cell), 1, urgency);
}

static void want_ahead(lw_flats *flats, lwi_vec3 position)
{
    lwi_vec3 up = up_at(flats, position);
    lwi_vec3 way = lwi_sub(flats->velocity, lwi_scale(up, lwi_dot(flats->velocity, up)));
    double reach = LWI_MIN(lwi_length(way) * AHEAD_SECONDS, AHEAD_CELLS * flats->desc.cell_size);
    lwi_vec3 foot = at_height(flats, position, 0);
    for (int i = 1; i <= AHEAD_STEPS; i++) {
        lwi_vec3 there = lwi_add(foot, lwi_scale(lwi_unit(way), reach * i / AHEAD_STEPS));
        want_cell(flats, cell_at(flats, there), LW_FLATS_AHEAD);
    }
}

/* The nearest first. */
static void want_beside(lw_flats *flats, hexagon cell, lwi_vec3 position)
{
    double gaps[SIDES];
    for (int side = 0; side < SIDES; side++)
        gaps[side] = lwi_length(lwi_sub(centre_of(flats, beside(cell, side)), position));
    for (int turn = 0; turn < SIDES; turn++) {
        int nearest = 0;
        for (int side = 1; side < SIDES; side++)
            nearest = gaps[side] < gaps[nearest] ? side : nearest;
        gaps[nearest] = INFINITY;
        want_cell(flats, beside(cell, nearest), LW_FLATS_BESIDE);
    }
}

lw_status lw_flats_move(lw_flats *flats, const double *position, const double *velocity,
                        int64_t time, lw_error *error)
{
    LWI_REQUIRE(flats, error);
    LWI_REQUIRE(position, error);
    for (int axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("position", position[axis], -1e12, 1e12, error));
        LWI_TRY(lwi_check_range("velocity", velocity ? velocity[axis] : 0, -1e12, 1e12, error));
    }
    LWI_TRY(
        lwi_check_range("time", (double)time, -(double)LW_MAX_TIME, (double)LW_MAX_TIME, error));
    lwi_vec3 at = {position[0], position[1], position[2]};
    flats->velocity = velocity ? (lwi_vec3){velocity[0], velocity[1], velocity[2]} : (lwi_vec3){0};
    flats->height = is_round(flats) ? lwi_length(at) - flats->desc.radius : at.y;
    flats->time = time;
    flats->moves++;
    if (is_round(flats))
        roll_chart(flats, at);
    hexagon cell = cell_at(flats, at);
    flats->want_count = 0;
    want_cell(flats, cell, LW_FLATS_HERE);
    want_ahead(flats, at);
    want_beside(flats, cell, at_height(flats, at, 0));
    return LW_OK;
}

/* ---- Painting ---- */

static site *open_site(lw_flats *flats, const want *wanted)
{
    site *oldest = flats->sites;
    for (uint32_t i = 1; i < flats->site_count; i++)
        oldest = flats->sites[i].wanted < oldest->wanted ? &flats->sites[i] : oldest;
    lwi_vec3 eye = at_height(flats, centre_of(flats, wanted->cell), flats->height);
    *oldest =
        (site){.cell = wanted->cell,
               .eye = eye,
               .compass = carried(&flats->compass, up_at(flats, centre_of(flats, wanted->cell))),
               .first_id = flats->next_id,
               .wanted = flats->moves,
               .outer = (uint8_t)wanted->outer};
    flats->next_id += SIDES;
    return oldest;
}

static lwi_vec3 forward_of(const site *place, int side)
{
    return lwi_compass_way(&place->compass, (side + 0.5) * LWI_PI / 3);
}

static lw_flat describe(const lw_flats *flats, const site *place, int side, uint32_t urgency)
{
    double size = flats->desc.cell_size;
    lwi_vec3 eye = place->eye, way = forward_of(place, side), up = place->compass.up;
    return (lw_flat){.eye = {eye.x, eye.y, eye.z},
                     .forward = {way.x, way.y, way.z},
                     .up = {up.x, up.y, up.z},
                     .nearest = size * (place->outer ? OUTER_NEAREST : INNER_NEAREST),
                     .farthest = place->outer ? flats->desc.distance : size * INNER_FARTHEST,
                     .painted = place->painted[side],
                     .id = place->first_id + (uint64_t)side,
                     .slot = (uint32_t)((place - flats->sites) * SIDES + side),
                     .outer = place->outer,
                     .is_painted = place->is_painted[side],
                     .urgency = urgency};
}

/* The one that most nearly faces the way that the viewer goes, or -1. */
static int missing_side(const lw_flats *flats, const site *place)
{
    int best = -1;
    double most = -INFINITY;
    for (int side = 0; side < SIDES; side++) {
        if (place->is_painted[side])
            continue;
        double facing = lwi_dot(forward_of(place, side), flats->velocity);
        best = facing > most ? side : best;
        most = LWI_MAX(most, facing);
    }
    return best;
}

static bool is_old(const lw_flats *flats, const site *place, int side)
{
    return place->expired[side] ||
           fabs((double)flats->time - (double)place->painted[side]) > (double)flats->desc.lifetime;
}

lw_status lw_flats_next(lw_flats *flats, lw_flat *flat, size_t size)
{
    if (!flats || !flat || !size)
        return LW_ERROR_ARGUMENT;
    lw_flat next = {0};
    for (uint32_t i = 0; i < flats->want_count && !next.id; i++) {
        want *wanted = &flats->wants[i];
        wanted->found = wanted->found ? wanted->found : open_site(flats, wanted);
        int side = missing_side(flats, wanted->found);
        if (side >= 0)
            next = describe(flats, wanted->found, side, wanted->urgency);
    }
    for (uint32_t i = 0; i < SIDES * flats->want_count && !next.id; i++) {
        const site *place = flats->wants[i / SIDES].found;
        if (is_old(flats, place, (int)(i % SIDES)))
            next = describe(flats, place, (int)(i % SIDES), LW_FLATS_OLD);
    }
    return next.id ? lwi_record_write(flat, size, &next, sizeof next) : LW_ERROR_NOT_FOUND;
}

lw_status lw_flats_painted(lw_flats *flats, uint64_t id)
{
    if (!flats)
        return LW_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < flats->site_count; i++) {
        site *place = &flats->sites[i];
        uint64_t side = id - place->first_id;
        if (place->first_id && side < SIDES) {
            place->painted[side] = flats->time;
            place->is_painted[side] = 1;
            place->expired[side] = 0;
            return LW_OK;
        }
    }
    return LW_ERROR_NOT_FOUND;
}

lw_status lw_flats_expire(lw_flats *flats)
{
    if (!flats)
        return LW_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < flats->site_count; i++)
        memset(flats->sites[i].expired, 1, SIDES);
    return LW_OK;
}

lw_status lw_flats_list_shown(const lw_flats *flats, lw_flat *shown, size_t size, size_t capacity,
                              size_t *count)
{
    if (!flats)
        return LW_ERROR_ARGUMENT;
    lw_flat found[LW_FLATS_SHOWN];
    size_t total = 0;
    /* The first two wants are the viewer's cell and its metacell. */
    for (uint32_t i = LWI_MIN(flats->want_count, 2); i-- > 0;) {
        const site *place = flats->wants[i].found;
        for (int side = 0; place && side < SIDES; side++) {
            if (place->is_painted[side])
                found[total++] = describe(flats, place, side, LW_FLATS_HERE);
        }
    }
    return lwi_list_write(shown, size, capacity, count, found, sizeof *found, total);
}
