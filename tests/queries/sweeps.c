#include "places.h"

/* From a segment to a box at the origin. */
static double distance_to_box(lwi_vec3 a, lwi_vec3 b, lwi_vec3 half)
{
    double low = 0, high = 1, at[2] = {0};
    for (int i = 0; i < 40; i++) {
        for (int k = 0; k < 2; k++) {
            lwi_vec3 q = lwi_along(a, lwi_sub(b, a), lwi_lerp(low, high, (k + 1) / 3.0));
            at[k] = lwi_length(V(fmax(fabs(q.x) - half.x, 0), fmax(fabs(q.y) - half.y, 0),
                                 fmax(fabs(q.z) - half.z, 0)));
        }
        if (at[0] < at[1])
            high = lwi_lerp(low, high, 2 / 3.0);
        else
            low = lwi_lerp(low, high, 1 / 3.0);
    }
    return at[0];
}

/* The box is added, or is what is left of a larger one: then its density is no true distance. */
static void sweep_at_boxes(int boxes)
{
    for (uint64_t k = 0, state = 0; k < (uint64_t)boxes; k++) {
        place *p = level_place(WORLDS[k % 3], 1);
        double turn[4];
        draw_turn(&state, turn);
        lwi_vec3 centre = V(0, 40, 0), half = lwi_add(draw_point(&state, 1), V(1.3, 1.3, 1.3));
        put(p, LW_EDIT_ADD, LW_BRUSH_BOX, centre, V(half.x + (double)(k % 2), half.y, half.z),
            turn);
        for (int side = -1; side <= 1 && k % 2; side += 2)
            put(p, LW_EDIT_REMOVE, LW_BRUSH_BOX,
                lwi_add(centre, turned(turn, V(side * (half.x + 5), 0, 0))), V(5, 5, 5), turn);
        for (int i = 0; i < 12; i++) {
            double radius = draw(&state, 0.1, 1.5);
            lwi_vec3 a = lwi_scale(lwi_unit(draw_point(&state, 1)), 9);
            lwi_vec3 b = lwi_along(a, draw_point(&state, 1.5), i % 2);
            lwi_vec3 way = lwi_unit(lwi_sub(draw_point(&state, 2.5), a));
            lw_voxel_hit hit = sweep(p, to_world(p, lwi_add(centre, turned(turn, a))),
                                     to_world(p, lwi_add(centre, turned(turn, b))), radius,
                                     turned(p->turn, turned(turn, way)), 18);
            double gap = 0;
            for (int step = 0; step <= 60; step++) {
                double gone = hit.distance * step / 60;
                gap = distance_to_box(lwi_along(a, way, gone), lwi_along(b, way, gone), half) -
                      radius;
                EXPECT(gap > -0.01, "box %d, sweep %d: %g", (int)k, i, gap);
            }
            EXPECT(hit.kind == LW_HIT_NOTHING || (gap < 0.01 && hit.mix.material[0] == 7), "%g",
                   gap);
        }
        leave(p);
    }
}

TEST(sweeps_stop_at_a_boxs_faces_edges_and_corners)
{
    sweep_at_boxes(6);
}

LONG_TEST(many_sweeps_stop_at_a_boxs_faces_edges_and_corners)
{
    sweep_at_boxes(400);
}

TEST(sweeps_meet_a_ball_from_without_and_within)
{
    const char *texts[] = {"50 * (x*x + y*y + z*z - 25)", "0.01 * (25 - x*x - y*y - z*z)"};
    for (uint64_t k = 0, state = 0; k < 2; k++) {
        place *p = formula_place(texts[k], k ? 0.5 : 1);
        for (int i = 0; i < 20; i++) {
            double radius = draw(&state, 0.05, 2), sign = k ? -1 : 1;
            lwi_vec3 from = lwi_scale(lwi_unit(draw_point(&state, 1)), k ? 2.5 : 100);
            lwi_vec3 way = lwi_unit(lwi_sub(draw_point(&state, 2), from));
            lw_voxel_hit hit = sweep(p, from, from, radius, way, 200);
            lwi_vec3 centre = lwi_along(from, way, hit.distance);
            EXPECT(hit.kind == LW_HIT_SURFACE);
            EXPECT(fabs(lwi_length(centre) - 5 - sign * radius) < 0.003, "%g", lwi_length(centre));
            EXPECT(sign * lwi_dot(lwi_vec3_read(hit.normal), lwi_unit(centre)) > 0.999);
            EXPECT(fabs(lwi_length(lwi_vec3_read(hit.position)) - 5) < 0.003);
        }
        leave(p);
    }
}

TEST(a_sweep_that_begins_in_solid_says_how_deep_and_one_that_touches_may_leave)
{
    place *p = level_place(0, 1);
    lw_voxel_hit hit = sweep(p, V(0, 0.3, 0), V(0, 2, 0), 0.5, V(1, 0, 0), 5);
    EXPECT(hit.kind == LW_HIT_INSIDE && hit.distance == 0 && fabs(hit.depth - 0.2) < 1e-3);
    hit = sweep(p, V(0, -9, 0), V(0, -9, 0), 0.5, V(1, 0, 0), 0);
    EXPECT(hit.kind == LW_HIT_INSIDE && hit.depth == 0.5 && hit.normal[1] > 0.999);
    EXPECT(sweep(p, V(0, 0.5, 0), V(0, 2, 0), 0.5, V(1, 0, 0), 5).kind == LW_HIT_NOTHING);
    EXPECT(sweep(p, V(0, 0.5, 0), V(0, 2, 0), 0.5, V(0, 1, 0), 1e6).kind == LW_HIT_NOTHING);
    hit = sweep(p, V(0, 0.5, 0), V(0, 2, 0), 0.5, V(1, -1, 0), 5);
    EXPECT(hit.kind == LW_HIT_SURFACE && hit.distance == 0);
    EXPECT(fabs(sweep(p, V(0, 90, 0), V(0, 90, 0), 30, V(0, -1, 0), 99).distance - 60) < 0.002);
    leave(p);
}

static void sweep_among_edits(int places)
{
    for (uint64_t k = 0, state = 0; k < (uint64_t)places; k++) {
        place *p = k % 2 ? terrain_place("alpine") : level_place(WORLDS[k % 3], 1);
        for (int i = 0; i < 12; i++)
            put_random(p, &state, V(0, 0, 0), 6);
        for (int i = 0; i < 8; i++) {
            lwi_vec3 a = to_world(p, lwi_add(draw_point(&state, 4), V(0, 6, 0)));
            lwi_vec3 b = lwi_add(a, draw_point(&state, 1));
            lwi_vec3 way = lwi_unit(lwi_sub(to_world(p, draw_point(&state, 3)), a));
            double radius = draw(&state, 0.2, 0.8);
            lw_voxel_hit hit = sweep(p, a, b, radius, way, 15);
            for (int step = 0; step <= 10 && hit.kind != LW_HIT_INSIDE; step++) {
                double gone = hit.distance * step / 10;
                EXPECT(!capsule_is_solid(p, lwi_along(a, way, gone), lwi_along(b, way, gone),
                                         radius - 0.02, 512),
                       "place %d, sweep %d, step %d", (int)k, i, step);
            }
            lwi_vec3 at = lwi_vec3_read(hit.position);
            EXPECT(hit.kind == LW_HIT_NOTHING || capsule_is_solid(p, at, at, 0.02, 256));
        }
        leave(p);
    }
}

TEST(sweeps_among_edits_agree_with_brute_force)
{
    sweep_among_edits(4);
}

LONG_TEST(many_sweeps_among_edits_agree_with_brute_force)
{
    sweep_among_edits(300);
}
