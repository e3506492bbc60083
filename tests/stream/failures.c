/* Bad arguments, and work that fails. */
#include "host.h"

#include <math.h>
#include <stdlib.h>

#define PEBBLE ((ball){{32, 16, 16}, 3, -1})

/* Gives the number of failures, each of which must be `expected`. */
static int finish_despite(host *game, lw_status expected)
{
    int failures = 0;
    do {
        lw_status status = lw_stream_update(game->stream, &test_error);
        EXPECT(status == LW_OK || (status == expected && test_error.status == expected));
        failures += status != LW_OK;
        host_take(game);
        if (status != LW_OK)
            EXPECT_OK(lw_stream_update(game->stream, &test_error));
    } while (!host_info(game).idle);
    return failures;
}

TEST(a_failed_callback_is_reported_once_and_the_work_is_done_again)
{
    for (int calls = 0; calls < 120; calls += 1 + calls / 2) {
        ball world = PEBBLE;
        host game = host_on_ball(&world, host_desc(NULL, 0));
        game.welds = true;
        world.calls_left = calls;
        host_add_viewer(&game, 20, 20, 20, 80);
        EXPECT(finish_despite(&game, LW_ERROR_CALLBACK) == 1, "call %d", calls);
        host_expect_fresh(&game);
        host_end(&game);
    }
}

static void *allocate_or_fail(void *until_failure, size_t size)
{
    return (*(long *)until_failure)-- == 0 ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user, (void)size;
    free(block);
}

static void fail_allocations(long stride)
{
    for (long failing = 0, left = -1; left < 0; failing += stride) {
        left = -1;
        lw_context_desc heap = {.size = sizeof heap,
                                .threads = 1,
                                .allocate = allocate_or_fail,
                                .release = release,
                                .allocator_user = &left};
        lw_context *context;
        EXPECT_OK(lw_context_create(&heap, &context, &test_error));
        ball world = PEBBLE;
        lw_voxel_desc field = ball_desc(&world, 0);
        lw_voxel *voxel;
        EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
        lw_stream_desc desc = host_desc(voxel, 0);
        host game = host_start(context, voxel, &desc);
        game.welds = true;
        host_add_viewer(&game, 70, 20, 20, 80);
        left = failing;
        int failures = finish_despite(&game, LW_ERROR_MEMORY);
        host_edit(&game, LW_EDIT_ADD, 100, 20, 20, 2);
        host_move(&game, 0, 105, 20, 20);
        failures += finish_despite(&game, LW_ERROR_MEMORY);
        EXPECT(failures == (left < 0), "allocation %ld", failing);
        host_expect_fresh(&game);
        host_end(&game);
        lw_context_info info;
        EXPECT(lw_context_get_info(context, &info, sizeof info) == LW_OK && info.bytes == 0);
        lw_context_destroy(context);
    }
}

TEST(a_failed_allocation_is_reported_once_and_leaves_the_stream_usable)
{
    fail_allocations(17);
}

LONG_TEST(so_is_every_failed_allocation)
{
    fail_allocations(1);
}

#define EXPECT_REFUSED(field, value, words)                                                        \
    do {                                                                                           \
        lw_stream_desc bad = host_desc(voxel, 0);                                                  \
        bad.field = value;                                                                         \
        EXPECT_ERROR(lw_stream_create(NULL, &bad, &stream, &test_error), LW_ERROR_ARGUMENT,        \
                     words);                                                                       \
    } while (0)

TEST(bad_arguments_are_refused_by_name_and_change_nothing)
{
    ball world = PEBBLE;
    host game = host_on_ball(&world, host_desc(NULL, 0));
    const lw_voxel *voxel = game.voxel;
    lw_stream *stream = game.stream;
    lw_mesh_desc form = {.size = sizeof form, .index_size = 3};
    EXPECT_ERROR(lw_stream_create(NULL, NULL, &stream, &test_error), LW_ERROR_ARGUMENT, "voxel");
    EXPECT_REFUSED(flags, 64, "flags");
    EXPECT_REFUSED(flags, LW_STREAM_WATER, "terrain");
    EXPECT_REFUSED(threads, -2, "threads");
    EXPECT_REFUSED(batch_meshes, 257, "batch_meshes");
    EXPECT_REFUSED(update_seconds, NAN, "update_seconds");
    EXPECT_REFUSED(flush_seconds, -1, "flush_seconds");
    EXPECT_REFUSED(max_error, -1, "max_error");
    EXPECT_REFUSED(mesh, &form, "index_size");

    EXPECT(!stream);

    stream = game.stream;
    host_add_viewer(&game, 20, 20, 20, 80);
    uint64_t viewer = game.viewers[0], gone;
    lw_voxel_view_desc view = game.views[0];
    EXPECT_OK(lw_stream_add_viewer(stream, NULL, &gone, &test_error));
    EXPECT_OK(lw_stream_remove_viewer(stream, gone, &test_error));
    EXPECT_ERROR(lw_stream_set_viewer(stream, gone, &view, &test_error), LW_ERROR_NOT_FOUND,
                 "no viewer");
    view.split = 0;
    EXPECT_ERROR(lw_stream_set_viewer(stream, viewer, &view, &test_error), LW_ERROR_ARGUMENT,
                 "split");
    const double far[3] = {900, 0, 0}, nowhere[3] = {0, NAN, 0};
    EXPECT_ERROR(lw_stream_move_viewer(stream, viewer, nowhere, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "position");
    EXPECT_ERROR(lw_stream_move_viewer(stream, viewer, far, nowhere, &test_error),
                 LW_ERROR_ARGUMENT, "velocity");
    EXPECT(lw_stream_hold(stream) == LW_OK);
    EXPECT_ERROR(lw_stream_wait(stream, &test_error), LW_ERROR_ARGUMENT, "held");
    EXPECT_OK(lw_stream_resume(stream, &test_error));
    EXPECT_OK(lw_stream_wait(stream, &test_error));
    EXPECT(lw_stream_poll(stream, &(lw_stream_batch){0}, 0) == LW_ERROR_ARGUMENT);
    host_finish(&game);
    host_expect_fresh(&game);
    game.views[0].finest_level = 1;
    EXPECT_OK(lw_stream_set_viewer(stream, viewer, game.views, &test_error));
    host_finish(&game);
    host_expect_fresh(&game);
    host_end(&game);
}
