/* Random walks among random edits. */
#include "places.h"

static void wander(uint64_t seed, int turns)
{
    uint64_t state = seed << 32;
    place *p = seed % 5 == 3   ? terrain_place(seed % 2 ? "alpine" : "desert")
               : seed % 5 == 4 ? formula_place("9 * (y - 4 * fbm(octaves=3, scale=9))", 0.5)
                               : level_place(WORLDS[seed % 5], 1);
    for (int i = 0; i < 20; i++)
        put_random(p, &state, V(0, 0, 0), 10);
    p->grazes_allowed = turns / 40;
    lw_character who = stand(p, V(0, 1, 0));
    for (int turn = 0; turn < turns; turn++) {
        lwi_vec3 at = to_own(p, who.position);
        bool edited = draw(&state, 0, 1) < 0.3;
        if (edited)
            put_random(p, &state, at, 3);
        lwi_vec3 way = lwi_unit(lwi_sub(draw_point(&state, 10), at));
        double speed = turn % 7 == 0 ? 100 : turn % 7 == 1 ? 0 : draw(&state, 0, 9);
        who.jump = draw(&state, 0, 1) < 0.2 ? draw(&state, 0, 8) : 0;
        for (int frame = 0; frame < (speed > 10 ? 3 : 15); frame++) {
            lw_character before = who;
            uint32_t states = walk(p, &who, lwi_scale(way, speed), 1);
            lwi_vec3 moved = lwi_sub(lwi_vec3_read(who.position), lwi_vec3_read(before.position));
            EXPECT(!(states & LW_CHARACTER_STUCK));
            if (edited && frame == 0)
                continue;
            EXPECT(!(states & LW_CHARACTER_FREED), "seed %d, turn %d", (int)seed, turn);
            if (speed == 0 && before.jump == 0 && (before.state & LW_CHARACTER_GROUNDED) &&
                frame > 1)
                EXPECT(lwi_length(moved) == 0, "seed %d, turn %d", (int)seed, turn);
        }
    }
    leave(p);
}

TEST(a_wanderer_among_edits_is_never_in_solid_and_rests_without_creeping)
{
    for (uint64_t seed = 0; seed < 5; seed++)
        wander(seed, 12);
}

LONG_TEST(a_long_wanderer_is_never_in_solid_and_rests_without_creeping)
{
    for (uint64_t seed = 5; seed < 45; seed++)
        wander(seed, 120);
}
