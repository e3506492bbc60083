/* What is made first, what is dropped, and what is kept. */
#include "host.h"

#include <math.h>

/* Its top is nearly a plain, at y = 10. */
#define GLOBE ((ball){{0, -2990, 0}, 3000, -1})

static void next_batch(host *game)
{
    EXPECT_OK(lw_stream_wait(game->stream, &test_error));
    EXPECT(host_take(game));
}

static uint32_t finest_level(const host *game)
{
    uint32_t finest = LW_CHUNK_MAX_LEVEL;
    for (size_t i = 0; i < game->count; i++)
        finest = game->shown[i].chunk.level < finest ? game->shown[i].chunk.level : finest;
    return finest;
}

/* Of the vertices that are shown, how far the nearest is from a sphere. */
static double nearest_to_sphere(const host *game, lwi_vec3 centre, double radius)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < game->count; i++) {
        lw_mesh_data data;
        lw_mesh_get_data(game->shown[i].mesh, &data, sizeof data);
        for (const lw_vertex *at = data.vertices; at < data.vertices + data.vertex_count; at++) {
            lwi_vec3 from = {data.origin[0] + at->position[0] - centre.x,
                             data.origin[1] + at->position[1] - centre.y,
                             data.origin[2] + at->position[2] - centre.z};
            nearest = fmin(nearest, fabs(sqrt(lwi_dot(from, from)) - radius));
        }
    }
    return nearest;
}

TEST(a_view_starts_coarse_and_refines_in_small_batches_nearest_first)
{
    ball world = GLOBE;
    host game = host_on_ball(&world, host_desc(NULL, 0));
    host_add_viewer(&game, 5, 12, 5, 200);
    next_batch(&game);
    EXPECT(finest_level(&game) == 3);
    while (finest_level(&game) > 0)
        next_batch(&game);
    size_t sharp_after = game.batches;
    for (size_t i = 0; i < game.count; i++) {
        const lw_chunk *chunk = &game.shown[i].chunk;
        EXPECT(chunk->level > 0 || hypot(chunk->index[0] + 0.5, chunk->index[2] + 0.5) < 2.2);
    }
    host_finish(&game);
    EXPECT(sharp_after < game.batches && game.largest_batch < 32, "%zu", game.largest_batch);
    host_end(&game);
}

TEST(detail_comes_first_on_the_side_that_a_viewer_moves_to)
{
    for (int way = -1; way <= 1; way += 2) {
        ball world = GLOBE;
        lw_stream_desc desc = host_desc(NULL, 0);
        desc.batch_meshes = 1;
        host game = host_on_ball(&world, desc);
        host_add_viewer(&game, -way, 12, 30, 100);
        EXPECT_OK(lw_stream_move_viewer(game.stream, game.viewers[0], game.views[0].position,
                                        (double[3]){20 * way, 0, 0}, &test_error));
        while (finest_level(&game) > 0)
            next_batch(&game);
        for (size_t i = 0; i < game.count; i++)
            EXPECT(game.shown[i].chunk.level > 0 || (game.shown[i].chunk.index[0] + 0.5) * way > 0);
        host_end(&game);
    }
}

TEST(an_edit_in_open_air_is_the_next_batch_and_is_sharp_beside_coarse_ground)
{
    lw_formula_desc source = {.size = sizeof source,
                              .dimensions = 3,
                              .text = "sqrt(x * x + (y + 5010) * (y + 5010) + z * z) - 5000"};
    lw_formula *formula;
    EXPECT_OK(lw_formula_create(NULL, &source, &formula, &test_error));
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = 1, .formula = formula};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
    lw_stream_desc desc = host_desc(voxel, 0);
    host game = host_start(NULL, voxel, &desc);
    game.welds = true;
    host_add_viewer(&game, 9, 20, 9, 20000);
    next_batch(&game);
    for (int turn = 0; turn < 4; turn++)
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
    EXPECT(finest_level(&game) == 10 && !host_take(&game));
    host_edit(&game, LW_EDIT_ADD, 9, 9, 9, 3);
    next_batch(&game);
    EXPECT(game.revision == 1 && nearest_to_sphere(&game, (lwi_vec3){9, 9, 9}, 3) < 0.05);
    EXPECT(host_info(&game).cancelled > 0);
    lw_chunk *chunks = test_alloc(game.count, sizeof *chunks);
    for (size_t i = 0; i < game.count; i++)
        chunks[i] = game.shown[i].chunk;
    lw_chunk_layout *layout; /* It would refuse levels that are too far apart. */
    EXPECT_OK(lw_chunk_layout_create(NULL, chunks, game.count, &layout, &test_error));
    lw_chunk_layout_destroy(layout);
    host_end(&game);
    lw_formula_destroy(formula);
}

TEST(digging_without_a_pause_does_not_starve_the_view)
{
    ball world = {{16, 16, 16}, 12, -1};
    host game = host_on_ball(&world, host_desc(NULL, 0));
    host_add_viewer(&game, 16, 30, 16, 100);
    for (int frame = 0; finest_level(&game) > 0; frame++) {
        EXPECT(frame < 400);
        if (frame % 2)
            EXPECT_OK(lw_voxel_undo(game.voxel, &test_error));
        else
            host_edit(&game, LW_EDIT_REMOVE, 16, 28, 16, 3);
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
        host_take(&game);
    }
    host_end(&game);
}

TEST(a_teleport_cancels_work_and_a_return_comes_from_the_stock)
{
    ball world = GLOBE;
    host game = host_on_ball(&world, host_desc(NULL, 0));
    host_add_viewer(&game, 0, -5990, 0, 40);
    for (int turn = 0; turn < 2; turn++)
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
    host_move(&game, 0, 5, 12, 5);
    next_batch(&game);
    EXPECT(host_info(&game).cancelled > 0 && nearest_to_sphere(&game, (lwi_vec3){0}, 0) < 20);
    host_finish(&game);
    uint64_t made = host_info(&game).made;
    host_move(&game, 0, 0, 9000, 0);
    host_finish(&game);
    EXPECT(game.count == 0);
    host_move(&game, 0, 5, 12, 5);
    host_finish(&game);
    EXPECT(host_info(&game).made == made && host_info(&game).reused > 0);
    host_expect_fresh(&game);
    EXPECT_OK(lw_stream_remove_viewer(game.stream, game.viewers[0], &test_error));
    host_finish(&game);
    EXPECT(game.count == 0 && host_info(&game).shown_bytes == 0);
    host_end(&game);
}

TEST(detail_gives_way_to_the_memory_budget_and_returns_when_there_is_room)
{
    ball world = {{3, 3, 3}, 30, -1};
    lw_stream_desc desc = host_desc(NULL, 0);
    desc.memory = 500000;
    host game = host_on_ball(&world, desc);
    game.welds = true;
    host_add_viewer(&game, 20, 30, 20, 200);
    do {
        EXPECT_OK(lw_stream_wait(game.stream, &test_error));
        lw_stream_info info = host_info(&game);
        EXPECT(info.shown_bytes + info.stock_bytes <= desc.memory);
    } while (host_take(&game));
    EXPECT(host_info(&game).short_of_memory && host_info(&game).shown_bytes > desc.memory / 3);
    host_move(&game, 0, 30, 140, 30);
    host_finish(&game);
    EXPECT(!host_info(&game).short_of_memory);
    host_expect_fresh(&game);
    host_end(&game);
}

TEST(a_budget_below_the_coarsest_view_still_shows_it_and_comes_to_rest)
{
    ball world = {{3, 3, 3}, 30, -1};
    lw_stream_desc desc = host_desc(NULL, 0);
    desc.memory = 1;
    host game = host_on_ball(&world, desc);
    game.welds = true;
    host_add_viewer(&game, 20, 30, 20, 200);
    host_finish(&game);
    EXPECT(finest_level(&game) == 3 && host_info(&game).short_of_memory);
    host_end(&game);
}
