/* Getting a character out of solid that was put round it. */
#include "voxel/queries/mover.h"

#define MOST_PUSHES 8
#define GROWTH 1.2 /* From one ring of places to the next. */

/* Up is tried at every ring, and then the four sides and the four between them. A way aside must be
 * this much shorter to win, since it may lead into a cave. */
#define ASIDE_SHARE 0.5
static const double SIDES[8][2] = {{1, 0},     {-1, 0},      {0, 1},      {0, -1},
                                   {0.7, 0.7}, {-0.7, -0.7}, {0.7, -0.7}, {-0.7, 0.7}};

/* Pushes out of shallow overlaps; a floor pushes straight up where it can. */
static lw_status push_out(lwi_mover *m, lwi_stance *at)
{
    for (int i = 0; i < MOST_PUSHES && !at->buried && !lwi_stance_is_free(m, at); i++) {
        lwi_plane planes[LWI_MOST_CONTACTS];
        double lift = 0;
        for (uint32_t k = 0; k < at->count; k++) {
            const lwi_touch *t = &at->touches[k];
            planes[k] = (lwi_plane){t->contact.normal, m->skin - t->contact.gap};
            if (t->role == LWI_FLOOR)
                lift = LWI_MAX(lift, planes[k].least / LWI_MAX(lwi_rise(m, t), m->least_rise));
        }
        lwi_projection found;
        if (!lwi_project(planes, at->count, lwi_scale(m->up, lift), &found))
            break;
        double share = m->desc.radius / LWI_MAX(lwi_length(found.point), m->desc.radius);
        LWI_TRY(lwi_feel(m, lwi_along(at->sole, found.point, share), at));
    }
    return LW_OK;
}

/* Takes a place if it is free, or can be made so. */
static lw_status try_place(lwi_mover *m, lwi_vec3 sole, bool *found)
{
    lwi_stance at;
    LWI_TRY(lwi_feel(m, sole, &at));
    LWI_TRY(push_out(m, &at));
    *found = lwi_stance_is_free(m, &at);
    if (*found)
        m->stance = at;
    return LW_OK;
}

/* Rings are far apart when they are wide, so the way is halved back to where the solid ends. */
static lw_status try_way(lwi_mover *m, lwi_vec3 start, lwi_vec3 way, double near, double far,
                         bool *found)
{
    LWI_TRY(try_place(m, lwi_along(start, way, far), found));
    while (*found && far - near > m->desc.radius) {
        double middle = (near + far) / 2;
        bool nearer;
        LWI_TRY(try_place(m, lwi_along(start, way, middle), &nearer));
        *(nearer ? &far : &near) = middle;
    }
    return LW_OK;
}

lw_status lwi_rescue(lwi_mover *m, bool *far)
{
    lwi_vec3 start = m->stance.sole, east = lwi_any_across(m->up), north = lwi_cross(m->up, east);
    bool found;
    LWI_TRY(try_place(m, start, &found));
    *far = !found;
    double inner = 0, farthest = LW_QUERY_MAX_LENGTH / 16.0 * m->voxel->desc.voxel_size;
    while (!found && inner < farthest) {
        double outer = LWI_MAX(inner * GROWTH, inner + m->desc.radius);
        LWI_TRY(try_way(m, start, m->up, inner, outer, &found));
        for (size_t i = 0; i < LWI_COUNT(SIDES) && !found; i++) {
            lwi_vec3 way = lwi_along(lwi_scale(east, SIDES[i][0]), north, SIDES[i][1]);
            LWI_TRY(try_way(m, start, way, ASIDE_SHARE * inner, ASIDE_SHARE * outer, &found));
        }
        inner = outer;
    }
    return LW_OK;
}
