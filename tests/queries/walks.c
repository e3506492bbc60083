#include "places.h"

#define GROUNDED(who) (((who).state & LW_CHARACTER_GROUNDED) != 0)
#define EXPECT_AT(p, who, x_, y_, z_, within)                                                      \
    do {                                                                                           \
        lwi_vec3 at = to_own(p, (who).position);                                                   \
        EXPECT(lwi_length(lwi_sub(at, V(x_, y_, z_))) < (within), "at %g %g %g", at.x, at.y,       \
               at.z);                                                                              \
    } while (0)

static void expect_still(place *p, lw_character *who, lwi_vec3 push)
{
    lw_character before = *who;
    walk(p, who, push, 5);
    EXPECT(GROUNDED(*who) &&
           lwi_length(lwi_sub(lwi_vec3_read(before.position), lwi_vec3_read(who->position))) == 0);
}

static void walk_grounded(place *p, lw_character *who, lwi_vec3 velocity, int frames)
{
    for (int i = 0; i < frames; i++) {
        walk(p, who, velocity, 1);
        lwi_vec3 at = to_own(p, who->position);
        EXPECT(GROUNDED(*who), "in the air at %g %g %g", at.x, at.y, at.z);
    }
}

TEST(a_jump_follows_its_parabola_unless_a_ceiling_is_in_the_way)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        lw_character who = stand(p, V(0, 0, 0));
        who.jump = 4.905;
        EXPECT(walk(p, &who, V(2, 0, 0), 30) == 0);
        EXPECT_AT(p, who, 1, 1.226, 0, 0.01);
        walk(p, &who, V(-2, 0, 0), 31);
        expect_still(p, &who, V(0, 0, 0));
        put_box(p, LW_EDIT_ADD, V(-2, 2.2, -2), V(2, 2.7, 2));
        who.jump = 100;
        EXPECT(walk(p, &who, V(0, 0, 0), 20) & LW_CHARACTER_AT_CEILING);
        EXPECT(GROUNDED(who) && to_own(p, who.position).y < 0.01);
        leave(p);
    }
}

TEST(slopes_are_climbed_and_held_up_to_the_limit_and_no_steeper)
{
    for (int k = 0; k < 6; k++) {
        place *p = level_place(WORLDS[k % 3], 1);
        double grade = tan((k < 3 ? 48 : 53) * LWI_DEGREE);
        put_slab(p, V(1, 0, 0), V(-grade, 1, 0));
        lw_character who = stand(p, V(0, 0, 0));
        walk_grounded(p, &who, V(6, 0, 2), 30);
        if (k < 3) {
            EXPECT_AT(p, who, 3, 2 * grade + 0.18, 1, 0.02);
            expect_still(p, &who, V(0, 0, 0));
            walk_grounded(p, &who, V(-18, 0, -6), 10);
            EXPECT_AT(p, who, 0, 0, 0, 0.02);
        } else {
            EXPECT_AT(p, who, 0.82, 0, 1, 0.02);
            who = stand(p, V(2, 2, 0));
            walk(p, &who, V(6, 0, 0), 60);
            EXPECT(to_own(p, who.position).y < 0.01);
        }
        leave(p);
    }
}

TEST(a_walker_slides_along_ground_that_steepens_past_the_limit)
{
    place *p = formula_place("y - 0.25 * x * x", 1);
    lw_character who = stand(p, V(0, 0, 0));
    walk_grounded(p, &who, V(6, 0, 3), 60);
    lwi_vec3 at = to_own(p, who.position);
    EXPECT(fabs(at.x - (2 * tan(50 * LWI_DEGREE) - 0.27)) < 0.15 && fabs(at.z - 3) < 0.1, "%g %g",
           at.x, at.z);
    EXPECT(who.state & LW_CHARACTER_AT_WALL);
    leave(p);
}

TEST(a_step_is_taken_at_any_speed_if_it_is_low_enough_and_has_headroom)
{
    const double heights[] = {0.1, 0.3, 0.53, 0.6, 0.4}, speeds[] = {0.5, 5, 100};
    for (int k = 0; k < 15; k++) {
        place *p = level_place(WORLDS[(k + k / 3) % 3], 1);
        double height = heights[k / 3], speed = speeds[k % 3];
        put_box(p, LW_EDIT_ADD, V(0.4, -1, -3), V(9, height, 3));
        if (k / 3 == 4)
            put_box(p, LW_EDIT_ADD, V(-3, 1.85, -3), V(9, 3, 3));
        int frames = (int)fmax(30 / speed, 1);
        lw_character who = stand(p, V(0, 0, 0));
        walk_grounded(p, &who, V(speed, 0, 0), frames);
        if (k / 3 < 3) {
            EXPECT_AT(p, who, speed * frames * FRAME, height, 0, 0.02);
            walk_grounded(p, &who, V(-speed, 0, 0), frames);
        }
        EXPECT_AT(p, who, 0, 0, 0, 0.09);
        leave(p);
    }
}

TEST(a_sharp_corner_holds_a_character_still_and_a_crease_bears_it)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        put_slab(p, V(9, 0, 0), V(-0.1, 0, 1));
        put_slab(p, V(9, 0, 0), V(-0.1, 0, -1));
        lw_character who = stand(p, V(0, 0, 0));
        walk_grounded(p, &who, V(100, 0, 20), 8);
        EXPECT_AT(p, who, 9 - 3.55, 0, 0, 0.06);
        expect_still(p, &who, V(5, 0, 0.2));
        leave(p);

        p = level_place(WORLDS[k], 1);
        put_slab(p, V(0, 5, 0), V(-0.1, 0.3, 1));
        put_slab(p, V(0, 5, 0), V(-0.1, 0.3, -1));
        who = stand(p, V(0, 7, 0.2));
        walk(p, &who, V(0, 0, 0), 50);
        expect_still(p, &who, V(0, 0, 0));
        lwi_vec3 rest = to_own(p, who.position);
        walk_grounded(p, &who, V(6, 0, 3), 20);
        EXPECT_AT(p, who, rest.x + 2, rest.y + 2 / 3.0, 0, 0.05);
        leave(p);
    }
}

/* Stairs of 45 degrees go up the west face, and a door opens into a room at each level. */
HEAVY_TEST(a_pyramid_is_climbed_and_entered_on_each_floor)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], k == 1 ? 0.5 : 1);
        for (int i = 0; i < 15; i++)
            put_box(p, LW_EDIT_ADD, V(0.4 * i, 0.4 * i, -4), V(14, 0.4 * (i + 1), 4));
        for (int floor = 0; floor < 2; floor++) {
            double y = 2.8 * floor, z = 3 * floor - 1.5;
            put_box(p, LW_EDIT_REMOVE, V(8, y, -3), V(13, y + 2.3, 3));
            put_box(p, LW_EDIT_REMOVE, V(-1, y, z - 0.5), V(8, y + 2.1, z + 0.5));
        }
        for (int floor = 0; floor < 3; floor++) {
            double z = floor < 2 ? 3 * floor - 1.5 : 0;
            lw_character who = stand(p, V(-1, 0, z));
            walk_grounded(p, &who, V(12, 0, 0), 55);
            EXPECT_AT(p, who, 10, floor < 2 ? 2.8 * floor : 6, z, 0.03);
            expect_still(p, &who, V(0, 0, 0));
            walk_grounded(p, &who, V(-12, 0, 0), 55);
            EXPECT_AT(p, who, -1, 0, z, 0.03);
        }
        leave(p);
    }
}

TEST(a_character_falls_into_a_pit_and_is_lifted_out_of_ground_put_round_it)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        lw_character who = stand(p, V(0, 0, 0));
        put_box(p, LW_EDIT_REMOVE, V(-2, -2, -2), V(2, 1, 2));
        walk(p, &who, V(0, 0, 0), 42);
        EXPECT_AT(p, who, 0, -2, 0, 0.01);
        put_box(p, LW_EDIT_ADD, V(-3, -3, -3), V(3, -1.8, 3));
        EXPECT(walk(p, &who, V(0, 0, 0), 1) == (LW_CHARACTER_FREED | LW_CHARACTER_GROUNDED));
        EXPECT_AT(p, who, 0, -1.8, 0, 0.01);
        put_box(p, LW_EDIT_ADD, V(-50, -3, -50), V(50, 20, 50));
        EXPECT(walk(p, &who, V(0, 0, 0), 20) & LW_CHARACTER_FREED);
        EXPECT_AT(p, who, 0, 20, 0, 0.01);
        leave(p);
    }
    place *p = formula_place("-1", 1);
    lw_character who = {.position = {1, 2, 3}};
    EXPECT_OK(lw_voxel_move(p->voxel, NULL, NULL, 0, FRAME, &who, sizeof who, 1, &test_error));
    EXPECT(who.state == LW_CHARACTER_STUCK && who.position[1] == 2);
    leave(p);
}

TEST(the_hosts_colliders_stop_bear_and_push_a_character_and_are_named)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        lw_collider things[80] = {{LW_COLLIDER_CAPSULE, .half_size = {0, 5, 0}, .radius = 0.05},
                                  {LW_COLLIDER_BOX, .half_size = {1, 0.4, 1}},
                                  {LW_COLLIDER_SPHERE, .radius = 1}};
        const lwi_vec3 centres[] = {{3, 4, 0}, {-3, 0, 0}, {0, 1, 3}, {0, -0.5, 0}};
        for (int i = 0; i < 80; i++)
            lwi_vec3_write(things[i].position, to_world(p, centres[LWI_MIN(i, 3)]));
        p->colliders = things, p->collider_count = k ? 3 : 80;
        lw_character who = stand(p, V(0, 0, 0));
        walk_grounded(p, &who, V(100, 0, 0), 2);
        EXPECT_AT(p, who, 2.6, 0, 0, 0.01);
        EXPECT(who.touched_count == 1 && who.touched[0] == 0 && who.ground_collider == -1);
        walk_grounded(p, &who, V(-16.8, 0, 0), 20);
        EXPECT_AT(p, who, -3, 0.4, 0, 0.02);
        EXPECT(who.ground_collider == 1);
        who = stand(p, V(0, 0, 1.9));
        EXPECT_AT(p, who, 0, 0, 1.65, 0.02);
        EXPECT(who.touched_count == 1 && who.touched[0] == 2);

        /* A wall turned by 45 degrees sends it off along its face. */
        things[1] = (lw_collider){LW_COLLIDER_BOX, 0, {-3, 0, 0}, {0, tan(LWI_PI / 8), 0, 1},
                                  {0.01, 3, 9},    0};
        who = stand(p, V(0, 0, 0));
        walk_grounded(p, &who, V(-30, 0, 0), 9);
        if (k == 0)
            EXPECT_AT(p, who, -3.49, 0, -1.01, 0.02);
        leave(p);
    }
}
