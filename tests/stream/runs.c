/* Seeded runs of edits, moves and teleports, welded after every batch. */
#include "host.h"

typedef struct run {
    host game;
    ball world;
    uint64_t seed, draws;
} run;

static double between(run *play, double least, double most)
{
    return least +
           (most - least) * (double)(lw_random(play->seed, 0, play->draws++) >> 11) * 0x1p-53;
}

/* A place so many metres from the world's centre. */
static lwi_vec3 somewhere(run *play, double least, double most)
{
    double way[3];
    for (int axis = 0; axis < 3; axis++)
        way[axis] = between(play, -1, 1);
    lwi_vec3 unit = lwi_unit((lwi_vec3){way[0], way[1], way[2]});
    double reach = between(play, least, most);
    const double *centre = play->world.centre;
    return (lwi_vec3){centre[0] + reach * unit.x, centre[1] + reach * unit.y,
                      centre[2] + reach * unit.z};
}

static void change_source(run *play)
{
    const double *centre = play->world.centre, reach = 1e6; /* The density changes everywhere. */
    lw_box box = {{centre[0] - reach, centre[1] - reach, centre[2] - reach},
                  {centre[0] + reach, centre[1] + reach, centre[2] + reach}};
    EXPECT(lw_stream_hold(play->game.stream) == LW_OK);
    play->world.radius += between(play, -1, 1);
    EXPECT_OK(lw_voxel_source_changed(play->game.voxel, &box, &test_error));
    EXPECT_OK(lw_stream_resume(play->game.stream, &test_error));
}

static void act(run *play)
{
    host *game = &play->game;
    double choice = between(play, 0, 1), radius = play->world.radius, size = between(play, 2, 7);
    size_t viewer = (size_t)between(play, 0, (double)game->viewer_count);
    if (choice < 0.2) {
        lwi_vec3 to = somewhere(play, radius, choice < 0.05 ? 900 : radius + 60);
        host_move(game, viewer, to.x, to.y, to.z);
    } else if (choice < 0.45) {
        const double *at = game->views[viewer].position;
        host_move(game, viewer, at[0] + 3 * size, at[1] - size, at[2] + between(play, -15, 15));
    } else if (choice < 0.65) {
        lwi_vec3 at = somewhere(play, choice < 0.52 ? 0 : radius - 2, radius);
        host_edit(game, LW_EDIT_REMOVE, at.x, at.y, at.z, size);
    } else if (choice < 0.85) {
        lwi_vec3 at = somewhere(play, radius, choice < 0.75 ? radius + 150 : radius);
        host_edit(game, LW_EDIT_ADD, at.x, at.y, at.z, size);
    } else if (choice < 0.94) {
        lw_voxel_undo(game->voxel, NULL);
    } else {
        change_source(play);
    }
}

static void play_out(uint64_t seed, int32_t threads, double radius, int actions, uint64_t memory)
{
    run play = {.world = {.radius = radius, .calls_left = -1}, .seed = seed};
    lwi_vec3 centre = somewhere(&play, 0, 40);
    play.world = (ball){{centre.x, centre.y, centre.z}, radius, -1};
    lw_stream_desc desc = host_desc(NULL, threads);
    desc.memory = memory ? memory : desc.memory;
    desc.batch_meshes = seed % 2 ? 1 : 0;
    host *game = &play.game;
    *game = host_on_ball(&play.world, desc);
    game->welds = true;
    for (uint64_t i = 0; i <= seed / 2 % 2; i++)
        host_add_viewer(game, centre.x, centre.y + radius, centre.z, i ? 300 : 40000);
    for (int i = 0; i < actions; i++) {
        for (int turns = (int)between(&play, 1, threads ? 5 : 70); turns > 0; turns--) {
            bool waits = threads && turns > 1;
            EXPECT_OK((waits ? lw_stream_wait : lw_stream_update)(game->stream, &test_error));
            if (between(&play, 0, 1) < 0.7)
                host_take(game);
        }
        act(&play);
        if (i % 16 == 15 || i == actions - 1) {
            host_finish(game);
            if (!memory)
                host_expect_fresh(game);
        }
    }
    EXPECT(game->count > 0);
    host_end(game);
}

TEST(a_random_run_is_closed_after_every_batch_and_ends_as_a_fresh_build)
{
    play_out(2, 0, 14, 16, 0);
}

THREAD_TEST(so_is_a_random_run_on_threads)
{
    play_out(1, 2, 14, 12, 0);
}

LONG_TEST(many_random_runs_are_closed_and_end_as_fresh_builds)
{
    for (uint64_t seed = 10; seed < 22; seed++)
        play_out(seed, seed % 3 ? 0 : 3, seed % 5 ? 20 : 70, 48, 0);
}

LONG_TEST(random_runs_are_closed_when_memory_is_short)
{
    for (uint64_t seed = 30; seed < 36; seed++)
        play_out(seed, seed % 3 ? 0 : 2, 30, 48, 20000 << (seed - 30));
}
