/* A pebble streamed to a viewer who then steps away. Only what is shown at rest is folded. */
#include "scenario.h"

/* Adds to `shown` the hashes of the meshes that come, less those that go. */
static lw_status settle(lw_stream *stream, uint64_t *shown, lw_error *error)
{
    for (lw_stream_batch batch;;) {
        lw_status status = lw_stream_wait(stream, error);
        if (status != LW_OK || lw_stream_poll(stream, &batch, sizeof batch) != LW_OK)
            return status;
        for (uint32_t i = 0; i < batch.removed_count; i++)
            *shown -= lw_mesh_hash(batch.removed[i].mesh);
        for (uint32_t i = 0; i < batch.added_count; i++)
            *shown += lw_mesh_hash(batch.added[i].mesh);
    }
}

lw_status scenario_stream(lw_context *context, uint64_t *hash, lw_error *error)
{
    const float samples[27] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -2,
                               1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    lw_voxel_desc field = {.size = sizeof field,
                           .voxel_size = 1,
                           .sample_origin = {31, 7, 7},
                           .sample_count = {3, 3, 3},
                           .samples = samples};
    lw_voxel_view_desc view = {sizeof view, 0, LW_CHUNK_MAX_LEVEL, 0, {40, 40, 40}, 38, 1};
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);
    lw_voxel *voxel = NULL;
    lw_stream *stream = NULL;
    uint64_t viewer = 0, shown = 0;
    lw_status status = lw_voxel_create(context, &field, &voxel, error);
    desc.voxel = voxel;
    if (status == LW_OK)
        status = lw_stream_create(context, &desc, &stream, error);
    if (status == LW_OK)
        status = lw_stream_add_viewer(stream, &view, &viewer, error);
    for (int visit = 0; visit < 2 && status == LW_OK; visit++) {
        status = settle(stream, &shown, error);
        scenario_fold(hash, &shown, sizeof shown);
        if (status == LW_OK)
            status = lw_stream_move_viewer(stream, viewer, (double[3]){80, 39, 39}, NULL, error);
    }
    lw_stream_destroy(stream);
    lw_voxel_destroy(voxel);
    return status;
}
