/* The fluids' meshes follow the field's. */
#include "host.h"

#include <string.h>
#include <world/voxel.h>

/* Gives their number. */
static size_t expect_fresh_fluid(const host *game)
{
    lw_chunk_layout *layout;
    lw_mesh *mesh;
    size_t count, fresh = 0, shown = 0;
    EXPECT_OK(
        lw_chunk_layout_choose(game->voxel, game->views, game->viewer_count, &layout, &test_error));
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    lw_chunk *chunks = test_alloc(HOST_MESHES, sizeof *chunks);
    EXPECT(lw_chunk_layout_list_chunks(layout, chunks, HOST_MESHES, &count) == LW_OK);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        lw_mesh_data data;
        EXPECT_OK(lw_fluid_mesh(game->voxel, &chunks[i], mesh, &test_error));
        lw_mesh_get_data(mesh, &data, sizeof data);
        sum += data.index_count ? lw_mesh_hash(mesh) : 0;
        fresh += data.index_count > 0;
    }
    for (const lw_stream_item *item = game->shown; item < game->shown + game->count; item++) {
        sum -= item->part == LW_STREAM_PART_FLUID ? lw_mesh_hash(item->mesh) : 0;
        shown += item->part == LW_STREAM_PART_FLUID;
    }
    EXPECT(shown == fresh && sum == 0, "%zu shown, %zu fresh", shown, fresh);
    lw_mesh_destroy(mesh);
    lw_chunk_layout_destroy(layout);
    return shown;
}

static host host_with_fluids(ball *world, int32_t threads)
{
    lw_stream_desc desc = host_desc(NULL, threads);
    desc.flags = LW_STREAM_FLUIDS;
    host game = host_on_ball(world, desc);
    host_add_viewer(&game, 32, 20, 16, 30);
    return game;
}

static void pour(host *game, double x)
{
    EXPECT_OK(lw_fluid_pour(game->voxel, LW_FLUID_WATER, (double[3]){x, 19, 16}, 40 * LW_FLUID_FULL,
                            NULL, &test_error));
}

static void flood(int32_t threads, int steps)
{
    ball world = {{32, -984, 16}, 1000, -1};
    host game = host_with_fluids(&world, threads);
    host_edit(&game, LW_EDIT_REMOVE, 32, 16, 16, 5);
    pour(&game, 32);
    for (int step = 1; step <= steps; step++) {
        EXPECT_OK(test_pass_fluids(game.voxel, LW_FLUID_STEP, &test_error));
        if (step % 5 == 0)
            host_edit(&game, LW_EDIT_REMOVE, 32 + step / 5.0, 12, 16, 3);
        if (step % 7 == 0)
            host_move(&game, 0, 32, step % 2 ? 40 : 20, 16);
        for (int turn = 0; turn < step % 4; turn++)
            EXPECT_OK(lw_stream_update(game.stream, &test_error));
        host_take(&game);
        if (step % 6 == 0) {
            host_finish(&game);
            EXPECT(expect_fresh_fluid(&game) > 0);
        }
    }
    host_expect_fresh(&game);
    host_end(&game);
}

THREAD_TEST(fluid_meshes_follow_the_flow_the_digging_and_the_viewer)
{
    flood(2, 12);
}

LONG_TEST(fluid_meshes_follow_a_long_flood_with_no_threads)
{
    flood(0, 120);
}

typedef struct packet {
    char bytes[16384];
    size_t size;
} packet;

static int32_t pack(void *user, const void *bytes, size_t size)
{
    packet *out = user;
    EXPECT(size <= sizeof out->bytes - out->size);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    return 0;
}

static void relay(const host *server, host *client, const lw_box *region, uint64_t since)
{
    packet *one = test_alloc(1, sizeof *one);
    EXPECT_OK(lw_voxel_write_differences(server->voxel, region, since, pack, one, &test_error));
    EXPECT_OK(lw_voxel_apply_differences(client->voxel, one->bytes, one->size, NULL, &test_error));
}

/* The second region is of the revision that the stream has already seen. */
TEST(a_client_shows_the_fluid_of_a_region_that_arrives_late)
{
    ball world = {{32, -984, 16}, 1000, -1};
    host server = host_with_fluids(&world, 0), client = host_with_fluids(&world, 0);
    const lw_box west = {{5, 0, 0}, {19, 32, 32}}, east = {{45, 0, 0}, {59, 32, 32}};
    pour(&server, 32);
    relay(&server, &client, NULL, 0);
    pour(&server, 12);
    pour(&server, 52);
    relay(&server, &client, &west, 1);
    host_finish(&client);
    size_t before = expect_fresh_fluid(&client);
    relay(&server, &client, &east, 1);
    pour(&server, 12);
    relay(&server, &client, &west, 3);
    host_finish(&client);
    EXPECT(before > 0 && expect_fresh_fluid(&client) >= before);
    host_end(&client);
    host_end(&server);
}
