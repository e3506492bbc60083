#include "host.h"

#include <math.h>
#include <string.h>

static int32_t ball_density(void *user, const double *positions, size_t count, float *out)
{
    ball *world = user;
    if (world->calls_left >= 0 && world->calls_left-- == 0)
        return 1;
    for (size_t i = 0; i < count; i++) {
        const double *at = positions + 3 * i, *centre = world->centre;
        lwi_vec3 from = {at[0] - centre[0], at[1] - centre[1], at[2] - centre[2]};
        out[i] = (float)(sqrt(lwi_dot(from, from)) - world->radius);
    }
    return 0;
}

lw_voxel_desc ball_desc(ball *world, uint32_t flags)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.flags = flags;
    desc.density = ball_density;
    desc.max_slope = 1;
    desc.user = world;
    return desc;
}

lw_stream_desc host_desc(const lw_voxel *voxel, int32_t threads)
{
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);
    desc.voxel = voxel;
    desc.threads = threads;
    desc.update_seconds = 1e-12; /* One piece of work an update, so that a run can be repeated. */
    return desc;
}

host host_start(lw_context *context, lw_voxel *voxel, const lw_stream_desc *desc)
{
    host game = {.voxel = voxel, .shown = test_alloc(HOST_MESHES, sizeof *game.shown)};
    EXPECT_OK(lw_stream_create(context, desc, &game.stream, &test_error));
    return game;
}

host host_on_ball(ball *world, lw_stream_desc desc)
{
    lw_voxel_desc source = ball_desc(world, LW_VOXEL_THREAD_SAFE);
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &source, &voxel, &test_error));
    desc.voxel = voxel;
    return host_start(NULL, voxel, &desc);
}

void host_end(host *game)
{
    lw_stream_destroy(game->stream);
    lw_voxel_destroy(game->voxel);
}

void host_add_viewer(host *game, double x, double y, double z, double distance)
{
    lw_voxel_view_desc *view = &game->views[game->viewer_count];
    *view = (lw_voxel_view_desc){sizeof *view, 0, LW_CHUNK_MAX_LEVEL, 0, {x, y, z}, distance, 1};
    EXPECT_OK(lw_stream_add_viewer(game->stream, view, &game->viewers[game->viewer_count++],
                                   &test_error));
}

void host_move(host *game, size_t viewer, double x, double y, double z)
{
    memcpy(game->views[viewer].position, (double[3]){x, y, z}, sizeof(double[3]));
    EXPECT_OK(lw_stream_move_viewer(game->stream, game->viewers[viewer],
                                    game->views[viewer].position, NULL, &test_error));
}

void host_edit(host *game, uint32_t action, double x, double y, double z, double radius)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = action;
    edit.radius = radius;
    memcpy(edit.position, (double[3]){x, y, z}, sizeof edit.position);
    EXPECT_OK(lw_voxel_edit(game->voxel, &edit, 1, NULL, 0, &test_error));
}

static bool overlap(const lw_chunk *a, const lw_chunk *b)
{
    if (a->level > b->level)
        return overlap(b, a);
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= floor(ldexp(a->index[axis], a->level - b->level)) == b->index[axis];
    return inside;
}

static void expect_closed(const host *game)
{
    soup all = {0};
    for (size_t i = 0; i < game->count; i++) {
        if (game->shown[i].part == LW_STREAM_PART_GROUND)
            soup_add(&all, game->shown[i].mesh);
    }
    size_t bad = all.count ? soup_bad_edges(&all) : 0;
    soup_free(&all);
    EXPECT(bad == 0, "%zu open edges after batch %zu", bad, game->batches);
}

bool host_take(host *game)
{
    lw_stream_batch batch;
    if (lw_stream_poll(game->stream, &batch, sizeof batch) != LW_OK)
        return false;
    EXPECT(batch.revision >= game->revision && batch.added_count + batch.removed_count > 0);
    game->revision = batch.revision;
    game->batches++;
    if (batch.added_count > game->largest_batch)
        game->largest_batch = batch.added_count;
    for (uint32_t i = 0; i < batch.removed_count; i++) {
        size_t at = 0;
        while (at < game->count && game->shown[at].id != batch.removed[i].id)
            at++;
        EXPECT(at < game->count && game->shown[at].mesh == batch.removed[i].mesh);
        game->shown[at] = game->shown[--game->count];
    }
    for (const lw_stream_item *item = batch.added; item < batch.added + batch.added_count; item++) {
        for (const lw_stream_item *old = game->shown; old < game->shown + game->count; old++)
            EXPECT(old->id != item->id &&
                   (old->part != item->part || !overlap(&old->chunk, &item->chunk)));
        EXPECT(game->count < HOST_MESHES);
        game->shown[game->count++] = *item;
    }
    if (game->welds)
        expect_closed(game);
    return true;
}

lw_stream_info host_info(const host *game)
{
    lw_stream_info info;
    EXPECT(lw_stream_get_info(game->stream, &info, sizeof info) == LW_OK);
    return info;
}

void host_finish(host *game)
{
    do
        EXPECT_OK(lw_stream_wait(game->stream, &test_error));
    while (host_take(game));
    EXPECT(host_info(game).idle);
}

typedef struct comparison {
    const host *game;
    size_t matched;
} comparison;

static int32_t compare(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    comparison *with = user;
    const lw_stream_item *item = with->game->shown, *end = item + with->game->count;
    while (item < end &&
           (item->part != LW_STREAM_PART_GROUND || memcmp(&item->chunk, chunk, sizeof *chunk) != 0))
        item++;
    EXPECT(item < end && lw_mesh_hash(item->mesh) == lw_mesh_hash(mesh),
           "chunk %d, %d, %d of level %d %s", chunk->index[0], chunk->index[1], chunk->index[2],
           chunk->level, item < end ? "differs" : "is missing");
    with->matched++;
    return 0;
}

void host_expect_fresh(const host *game)
{
    lw_chunk_layout *layout;
    comparison with = {game, 0};
    EXPECT_OK(
        lw_chunk_layout_choose(game->voxel, game->views, game->viewer_count, &layout, &test_error));
    EXPECT_OK(lw_voxel_mesh_layout(game->voxel, layout, NULL, 0, compare, &with, &test_error));
    lw_chunk_layout_destroy(layout);
    size_t ground = 0;
    for (size_t i = 0; i < game->count; i++)
        ground += game->shown[i].part == LW_STREAM_PART_GROUND;
    EXPECT(with.matched == ground, "%zu shown, %zu fresh", ground, with.matched);
}
