/* Threads that are lent, held or missing; the terrain's water; and the store. */
#include "core/clock.h"
#include "core/thread.h"
#include "host.h"

#include <math.h>

typedef struct lender {
    lw_stream *stream;
    lwi_atomic stop;
} lender;

static void lend(void *data)
{
    lender *jobs = data;
    while (!lwi_atomic_load(&jobs->stop) && lw_stream_work(jobs->stream, 0.001, NULL) == LW_OK)
        continue;
}

THREAD_TEST(lent_threads_do_all_the_work_while_the_host_edits_and_samples)
{
    ball world = {{3, 3, 3}, 10, -1};
    lw_stream_desc desc = host_desc(NULL, 0);
    desc.update_seconds = 0;
    host game = host_on_ball(&world, desc);
    host_add_viewer(&game, 0, 20, 0, 100);
    EXPECT_OK(lw_stream_update(game.stream, &test_error));
    EXPECT(host_info(&game).made == 0 && !host_info(&game).idle);
    lender jobs = {.stream = game.stream};
    lwi_thread threads[2];
    for (int i = 0; i < 2; i++)
        EXPECT(lwi_thread_start(&threads[i], lend, &jobs));
    for (int digs = 0; digs < 5 || !host_info(&game).idle; host_take(&game)) {
        float density;
        EXPECT_OK(lw_voxel_sample(game.voxel, world.centre, 1, &density, NULL, &test_error));
        if (digs < 5 && host_info(&game).made >= (uint64_t)digs)
            host_edit(&game, LW_EDIT_REMOVE, 2 * digs++, 11, 0, 3);
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
    }
    lwi_atomic_add(&jobs.stop, 1);
    for (int i = 0; i < 2; i++)
        lwi_thread_join(&threads[i]);
    host_expect_fresh(&game);
    host_end(&game);
}

TEST(a_field_that_is_not_thread_safe_is_meshed_in_the_updates_a_little_at_a_time)
{
    ball world = {{3, 3, 3}, 10, -1};
    lw_voxel_desc field = ball_desc(&world, 0);
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
    lw_stream_desc desc = host_desc(voxel, 4);
    host game = host_start(NULL, voxel, &desc);
    EXPECT(host_info(&game).thread_count == 0);
    EXPECT_ERROR(lw_stream_work(game.stream, 1, &test_error), LW_ERROR_UNSUPPORTED, "THREAD_SAFE");
    host_add_viewer(&game, 0, 20, 0, 100);
    do {
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
        host_take(&game);
    } while (!host_info(&game).idle);
    host_expect_fresh(&game);
    host_end(&game);
}

static double water_area(const host *game, double reach)
{
    double area = 0;
    for (const lw_stream_item *item = game->shown; item < game->shown + game->count; item++) {
        lw_mesh_data data;
        lw_mesh_get_data(item->mesh, &data, sizeof data);
        const uint32_t *index = data.indices;
        double side = ldexp(4 * LW_CHUNK_SIDE, item->chunk.level);
        if (item->part != LW_STREAM_PART_WATER ||
            fabs((item->chunk.index[0] + 0.5) * side) > reach ||
            fabs((item->chunk.index[2] + 0.5) * side) > reach)
            continue;
        for (uint32_t i = 0; i < data.index_count; i += 3) {
            const float *a = data.vertices[index[i]].position,
                        *b = data.vertices[index[i + 1]].position,
                        *c = data.vertices[index[i + 2]].position;
            area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
        }
    }
    return area;
}

/* A flat bed so far below or above the sea, in voxels of 4 m. */
static host host_on_bed(float elevation, int32_t threads, lw_terrain **terrain)
{
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = 4;
    grid.cell_size_x = 1000;
    lw_surface *surface;
    float heights[16];
    for (int i = 0; i < 16; i++)
        heights[i] = elevation;
    EXPECT_OK(lw_surface_create(NULL, &grid, &surface, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights, 16, &test_error));
    lw_terrain_desc ground = {.size = sizeof ground, .surface = surface};
    EXPECT_OK(lw_terrain_create(NULL, &ground, terrain, &test_error));
    lw_surface_destroy(surface);
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = 4, .terrain = *terrain};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
    lw_stream_desc desc = host_desc(voxel, threads);
    desc.flags = LW_STREAM_WATER;
    return host_start(NULL, voxel, &desc);
}

TEST(the_sea_is_shown_once_after_every_batch_even_in_chunks_with_no_ground)
{
    lw_terrain *terrain;
    host game = host_on_bed(-200, 0, &terrain);
    host_add_viewer(&game, 0, 5, 0, 370);
    do {
        EXPECT_OK(lw_stream_wait(game.stream, &test_error));
        double area = water_area(&game, 256 + 1);
        EXPECT(game.count == 0 || fabs(area / (1024 * 1024) - 1) < 1e-4, "%g m^2", area);
    } while (host_take(&game));
    EXPECT(game.count > 0);
    host_end(&game);
    lw_terrain_destroy(terrain);
}

THREAD_TEST(an_overlay_that_is_set_during_a_hold_is_shown)
{
    lw_terrain *terrain;
    host game = host_on_bed(50, 2, &terrain);
    host_add_viewer(&game, 64, 55, 64, 70);
    lw_overlay_desc road;
    lw_overlay_desc_init(&road, sizeof road);
    road.name = "causeway";
    road.flags = LW_OVERLAY_LEVEL | LW_OVERLAY_OWN_ALTITUDES;
    road.width = 20;
    road.point_count = 2;
    for (int height = 60; height <= 70; height += 10) {
        EXPECT_OK(lw_stream_wait(game.stream, &test_error));
        road.points = (const double[6]){0, height, 64, 200, height, 64};
        lw_box change;
        EXPECT(lw_stream_hold(game.stream) == LW_OK);
        EXPECT_OK(lw_terrain_set_overlays(terrain, &road, 1, &change, &test_error));
        lw_box box = {{change.least[0], change.least[1], change.least[2]},
                      {change.most[0], change.most[1], change.most[2]}};
        EXPECT_OK(lw_voxel_source_changed(game.voxel, &box, &test_error));
        EXPECT_OK(lw_stream_resume(game.stream, &test_error));
    }
    host_finish(&game);
    host_expect_fresh(&game);
    host_end(&game);
    lw_terrain_destroy(terrain);
}

static lw_voxel *open_field(lw_context *context, ball *world)
{
    lw_voxel_desc field = ball_desc(world, LW_VOXEL_THREAD_SAFE);
    field.undo_depth = 0;
    lw_store_desc store = {.size = sizeof store, .memory = 4096};
    store.folder = test_scratch_path("store");
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_open(context, &field, &store, &voxel, &test_error));
    return voxel;
}

/* Digs every 300 m, and gives the bytes that the field gains at a stop of the second half. */
static double journey(int32_t threads, int stops, int digs, bool flushes)
{
    ball world = {{0, -1e7, 0}, 1e7 + 16, -1};
    lw_context *context = test_context(1, LW_SIMD_BEST);
    lw_voxel *voxel = open_field(context, &world);
    lw_stream_desc desc = host_desc(voxel, threads);
    desc.flush_seconds = flushes ? 0 : INFINITY;
    host game = host_start(NULL, voxel, &desc);
    host_add_viewer(&game, 0, 0, 0, 10);
    lw_context_info held[2];
    for (int stop = 0; stop < stops; stop++) {
        host_move(&game, 0, 16 + 300.0 * stop, 16, 16);
        for (int dig = 0; dig < digs; dig++)
            host_edit(&game, LW_EDIT_REMOVE, 16 + 300.0 * stop + dig % 7, 14, 10 + dig / 7.0, 2);
        host_finish(&game);
        lw_voxel_info info;
        for (double until = lwi_clock_seconds() + 60; flushes; host_finish(&game)) {
            lw_voxel_get_info(voxel, &info, sizeof info);
            EXPECT(lwi_clock_seconds() < until, "it was never flushed");
            if (info.saved_revision == info.revision)
                break;
        }
        lw_context_get_info(context, &held[2 * stop >= stops], sizeof *held);
    }
    host_expect_fresh(&game);
    uint64_t hash = lw_voxel_hash(voxel);
    host_end(&game);
    voxel = open_field(context, &world);
    EXPECT((lw_voxel_hash(voxel) == hash) == flushes);
    lw_voxel_destroy(voxel);
    lw_context_destroy(context);
    return ((double)held[1].bytes - (double)held[0].bytes) / (stops / 2.0);
}

THREAD_TEST(edits_reach_the_store_without_the_host_flushing)
{
    journey(1, 2, 2, true);
}

/* Only the index of the pages stays. */
LONG_TEST(a_journey_with_digging_leaves_its_edits_in_the_store_and_not_in_memory)
{
    double unpaged = journey(0, 30, 40, false), paged = journey(0, 30, 40, true);
    EXPECT(paged < unpaged / 8, "%g bytes a stop against %g", paged, unpaged);
}
