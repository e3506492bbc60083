/* One stride, by successive linear programs over the contacts.
 *
 * On the ground, floors push straight up, so nothing creeps downhill, and walls push level, so none
 * can be climbed. In the air each contact pushes along its normal. */
#include "voxel/queries/mover.h"

#define MOST_TRIES 6

/* The least rise of a ledge's normal: a walker takes even an overhanging nosing. */
#define WALKERS_LEDGE (-0.3)

/* Radii that one try may move beyond the stride's own length. */
#define MOST_STRAY 0.25

/* A ceiling that leans less than this does not hinder steering. */
#define FLAT_CEILING 0.05

typedef struct stride {
    lwi_vec3 start, walk, flight, highest;
    bool walking;
    double ledge_rise;
    lwi_vec3 brink; /* Downhill, if the floor has turned too steep ahead; otherwise 0. */
} stride;

/* How far a touch wants the move from the stride's start to go along its normal. */
static double demand(const lwi_mover *m, const stride *s, const lwi_stance *at, const lwi_touch *t)
{
    return m->skin - t->contact.gap + lwi_dot(t->contact.normal, lwi_sub(at->sole, s->start));
}

/* Nothing is pushed merely to regain its skin, or it would tremble in a tight place. */
static double softened(const lwi_mover *m, double least)
{
    return least <= 0 ? least : LWI_MAX(least - m->skin / 2, 0);
}

/* The height above the start at which the character rests on a touch after a level move. */
static double lift_onto(const lwi_mover *m, const stride *s, const lwi_stance *at,
                        const lwi_touch *t, lwi_vec3 level)
{
    double rise = lwi_rise(m, t), radius = m->desc.radius + m->skin;
    double by_plane =
        rise > 0.01 ? (demand(m, s, at, t) - lwi_dot(t->contact.normal, level)) / rise : LWI_FAR;
    if (t->role != LWI_LEDGE)
        return by_plane;
    /* An edge's plane is far too high a guess while the edge is at the character's side. */
    lwi_vec3 to_edge = lwi_sub(t->contact.point, lwi_add(s->start, level));
    lwi_vec3 outward = lwi_unit(lwi_across(t->contact.normal, m->up));
    double aside = LWI_MAX(-lwi_dot(to_edge, outward), 0), edge = lwi_dot(to_edge, m->up);
    if (aside >= radius)
        return -LWI_FAR;
    if (rise < LWI_FLIERS_LEDGE)
        edge = LWI_MAX(edge, lwi_dot(lwi_sub(t->top, s->start), m->up));
    return LWI_MIN(by_plane, edge - m->desc.radius + sqrt(radius * radius - aside * aside));
}

static const lwi_touch *highest_floor(const lwi_mover *m, const stride *s, const lwi_stance *at,
                                      lwi_vec3 level, double *lift)
{
    const lwi_touch *highest = NULL;
    *lift = -LWI_FAR;
    for (const lwi_touch *t = at->touches; t < at->touches + at->count; t++) {
        double own = t->role == LWI_WALL ? -LWI_FAR : lift_onto(m, s, at, t, level);
        if (own > *lift) {
            *lift = own;
            highest = t;
        }
    }
    return highest;
}

/* The level move nearest to `wish` that the walls allow, if it lifts by `lift` plus `grade` of it.
 */
static lwi_vec3 clear_of_walls(const lwi_mover *m, const stride *s, const lwi_stance *at,
                               lwi_vec3 wish, double lift, lwi_vec3 grade)
{
    lwi_plane planes[LWI_MOST_CONTACTS + 2];
    uint32_t count = 0;
    for (const lwi_touch *t = at->touches; t < at->touches + at->count; t++) {
        double rise = lwi_rise(m, t);
        lwi_vec3 normal = lwi_along(lwi_across(t->contact.normal, m->up), grade, rise);
        double length = lwi_length(normal);
        double least = softened(m, demand(m, s, at, t) - rise * lift);
        if (t->role == LWI_WALL && length > 1e-3)
            planes[count++] = (lwi_plane){lwi_unit(normal), least / length};
    }
    planes[count++] = (lwi_plane){s->brink, 0};
    lwi_projection found;
    return lwi_project(planes, count, wish, &found) ? found.point : (lwi_vec3){0, 0, 0};
}

static lwi_vec3 solve_on_ground(const lwi_mover *m, const stride *s, const lwi_stance *at,
                                lwi_vec3 wish)
{
    lwi_vec3 level = wish;
    double lift;
    const lwi_touch *floor = highest_floor(m, s, at, level, &lift), *tried = NULL;
    for (int round = 0; round == 0 || (round < 3 && floor != tried); round++) {
        lwi_vec3 grade = {0, 0, 0};
        if (floor && floor->role != LWI_LEDGE)
            grade = lwi_scale(lwi_across(floor->contact.normal, m->up), -1 / lwi_rise(m, floor));
        level = clear_of_walls(m, s, at, wish, floor ? lift - lwi_dot(grade, level) : 0, grade);
        tried = floor;
        floor = highest_floor(m, s, at, level, &lift);
    }
    return lwi_along(level, m->up, floor ? LWI_MAX(lift, -m->desc.step_height - m->reach) : 0);
}

static lwi_vec3 solve_in_air(const lwi_mover *m, const stride *s, const lwi_stance *at)
{
    lwi_plane planes[LWI_MOST_CONTACTS + 1];
    uint32_t count = 0;
    /* Steering gives way first, so that it can neither climb a steep face nor cling to it. */
    for (const lwi_touch *t = at->touches; t < at->touches + at->count; t++) {
        lwi_vec3 normal = lwi_across(t->contact.normal, m->up);
        if (t->role == LWI_WALL && lwi_length(normal) > FLAT_CEILING)
            planes[count++] =
                (lwi_plane){lwi_unit(normal), LWI_MIN(demand(m, s, at, t), 0) / lwi_length(normal)};
    }
    lwi_projection found;
    lwi_vec3 wish = s->flight;
    if (lwi_project(planes, count, s->walk, &found))
        wish = lwi_add(wish, found.point);
    lwi_vec3 level = lwi_across(wish, m->up);
    double lift;
    if (highest_floor(m, s, at, level, &lift) && lift > lwi_dot(wish, m->up)) {
        lwi_vec3 landing = solve_on_ground(m, s, at, level);
        if (lwi_dot(lwi_sub(landing, wish), m->up) >= 0)
            return landing;
    }
    count = 0;
    for (const lwi_touch *t = at->touches; t < at->touches + at->count; t++)
        planes[count++] = (lwi_plane){t->contact.normal, softened(m, demand(m, s, at, t))};
    return lwi_project(planes, count, wish, &found) ? found.point : (lwi_vec3){0, 0, 0};
}

/* Whether the walk has led up a floor that steepens, and onto a wall. */
static bool meets_brink(const lwi_mover *m, stride *s, const lwi_stance *at)
{
    const lwi_touch *t = at->touches;
    lwi_vec3 move = lwi_sub(at->sole, s->start);
    if (!s->walking || lwi_length(s->brink) > 0 || at->count == 0 ||
        lwi_dot(move, m->up) <= m->skin / 2)
        return false;
    bool climbs_wall = t->role == LWI_WALL && lwi_is_touching(m, t) &&
                       lwi_rise(m, t) >= FLAT_CEILING && lwi_dot(t->contact.normal, s->walk) < 0;
    double lift;
    highest_floor(m, s, at, lwi_across(move, m->up), &lift);
    if (!climbs_wall || lift > 0)
        return false;
    s->brink = lwi_unit(lwi_across(t->contact.normal, m->up));
    return true;
}

/* Sets `moved` if it finds a free place. */
static lw_status try_stride(lwi_mover *m, stride *s, bool *moved)
{
    s->brink = (lwi_vec3){0, 0, 0};
    double length = lwi_length(s->walk) + lwi_length(s->flight);
    double least_move = lwi_length(s->walking ? s->walk : s->flight) / 16;
    lwi_stance at = m->stance;
    *moved = false;
    for (int i = 0; i < MOST_TRIES; i++) {
        lwi_vec3 move = s->walking ? solve_on_ground(m, s, &at, s->walk) : solve_in_air(m, s, &at);
        double change = lwi_length(lwi_sub(lwi_add(s->start, move), at.sole));
        /* At first, that leaves one who pushes into a corner exactly where it is. */
        if (change <= (i ? m->skin / 2 : LWI_MIN(m->skin / 8, least_move)) &&
            lwi_stance_is_free(m, &at)) {
            *moved = true;
            break;
        }
        if (lwi_length(lwi_across(move, m->up)) > length + MOST_STRAY * m->desc.radius ||
            lwi_dot(move, m->up) > m->desc.step_height + 3 * m->desc.radius)
            break;
        LWI_TRY(lwi_feel(m, lwi_add(s->start, move), &at));
        if (at.buried || (at.count && at.touches[0].contact.gap < -0.9 * m->desc.radius))
            break;
        LWI_TRY(lwi_find_footholds(m, &at, s->highest, s->ledge_rise));
        if (meets_brink(m, s, &at)) {
            m->balked = true;
            at = m->stance;
        } else if (lwi_stance_is_free(m, &at)) {
            m->stance = at;
            *moved = true;
        }
    }
    return LW_OK;
}

/* If there is no room above a ledge, it is a wall; and if the way is too tangled to solve, a
 * shorter one is tried, at last without steering. */
static lw_status take_stride(lwi_mover *m, stride *s)
{
    bool moved;
    LWI_TRY(try_stride(m, s, &moved));
    if (moved)
        return LW_OK;
    lwi_stance before = m->stance;
    s->ledge_rise = 1;
    LWI_TRY(lwi_find_footholds(m, &m->stance, s->highest, s->ledge_rise));
    LWI_TRY(try_stride(m, s, &moved));
    for (int i = 0; i < 2 && !moved; i++) {
        m->stance = before;
        s->walk = lwi_scale(s->walk, s->walking ? 0.25 : 0);
        s->flight = lwi_scale(s->flight, i ? 0.25 : 1);
        LWI_TRY(try_stride(m, s, &moved));
    }
    m->balked |= !moved;
    if (lwi_length(lwi_sub(m->stance.sole, before.sole)) == 0)
        m->stance = before;
    return LW_OK;
}

lw_status lwi_stride_in_air(lwi_mover *m, lwi_vec3 walk, lwi_vec3 flight)
{
    lwi_vec3 highest = lwi_along(m->stance.sole, m->up, m->desc.radius);
    stride s = {m->stance.sole, walk, flight, highest, .ledge_rise = LWI_FLIERS_LEDGE};
    return take_stride(m, &s);
}

/* Lowers the character onto ground that is within a step, or else leaves it to fall. */
static lw_status step_down(lwi_mover *m, lwi_vec3 lowest)
{
    lwi_stance before = m->stance;
    double radius = m->desc.radius;
    for (double left = m->desc.step_height + m->skin; left > 0;) {
        double drop = LWI_MIN(left, radius / 2);
        left -= drop;
        LWI_TRY(lwi_stride_in_air(m, (lwi_vec3){0, 0, 0}, lwi_scale(m->up, -drop)));
        const lwi_touch *support = lwi_support(m, &m->stance);
        if (lwi_length(lwi_across(lwi_sub(m->stance.sole, before.sole), m->up)) > radius / 2)
            break;
        if (support && lwi_dot(lwi_sub(support->top, lowest), m->up) >= 0)
            return LW_OK;
    }
    m->stance = before;
    return LW_OK;
}

lw_status lwi_stride_on_ground(lwi_mover *m, lwi_vec3 walk)
{
    lwi_vec3 ground = lwi_support(m, &m->stance)->top;
    double step = m->desc.step_height;
    stride s = {m->stance.sole, walk,
                {0, 0, 0},      lwi_along(ground, m->up, step),
                true,           .ledge_rise = WALKERS_LEDGE};
    LWI_TRY(lwi_find_footholds(m, &m->stance, s.highest, s.ledge_rise));
    LWI_TRY(take_stride(m, &s));
    if (!lwi_support(m, &m->stance))
        LWI_TRY(step_down(m, lwi_along(ground, m->up, -step - m->reach)));
    return LW_OK;
}
