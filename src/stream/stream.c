/* Making and ending a stream, with its threads. */
#include "stream/stream.h"

#include "core/clock.h"
#include "core/desc.h"
#include "flora/flora.h"
#include "voxel/edits/ledger.h"
#include "voxel/mesher.h"

#define BATCH_MESHES 12
#define BATCH_MESHES_A_THREAD 4 /* So that few threads stand idle at the end of a step. */

static const lw_stream_desc defaults = {.size = sizeof defaults,
                                        .threads = -1,
                                        .memory = (uint64_t)512 << 20,
                                        .stock = (uint64_t)16 << 20,
                                        .update_seconds = 0.002,
                                        .flush_seconds = 5};

static lw_status check(const lw_stream_desc *desc, lw_error *error)
{
    const lw_voxel *voxel = desc->voxel;
    LWI_REQUIRE(voxel, error);
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_STREAM_WATER | LW_STREAM_FLUIDS, error));
    if ((desc->flags & LW_STREAM_WATER) && !voxel->desc.terrain)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "LW_STREAM_WATER needs a field of a terrain");
    if (desc->flora && desc->flora->voxel != voxel)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "flora was not made with this voxel");
    if (desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved_pointer must be NULL");
    LWI_TRY(lwi_check_range("threads", desc->threads, -1, LW_MAX_THREADS, error));
    LWI_TRY(lwi_check_range("batch_meshes", desc->batch_meshes, 0, LWI_MOST_BATCH_MESHES, error));
    LWI_TRY(lwi_check_range("update_seconds", desc->update_seconds, 0, INFINITY, error));
    LWI_TRY(lwi_check_range("flush_seconds", desc->flush_seconds, 0, INFINITY, error));
    return lwi_check_max_error(desc->max_error, error);
}

static lw_status read_form(lw_context *context, const lw_mesh_desc *given, lw_mesh_desc *form,
                           lw_error *error)
{
    lw_mesh *mesh;
    LWI_TRY(lw_mesh_create(context, given, &mesh, error));
    *form = mesh->desc;
    form->size = sizeof *form;
    lw_mesh_destroy(mesh);
    return LW_OK;
}

static uint32_t threads_wanted(const lw_context *context, const lw_stream_desc *desc)
{
    lw_context_info info = {0};
    lw_context_get_info(context, &info, sizeof info);
    if (!desc->voxel->thread_safe)
        return 0;
    return desc->threads >= 0 ? (uint32_t)desc->threads : LWI_MAX(info.thread_count, 1) - 1;
}

static bool start_thread(lw_stream *stream, void (*run)(void *data))
{
    bool started = lwi_thread_start(&stream->threads[stream->thread_count], run, stream);
    stream->thread_count += started;
    return started;
}

/* Where the system starts fewer, the stream works with those. */
static void start_threads(lw_stream *stream, uint32_t count)
{
    lwi_mutex_lock(&stream->lock);
    while (stream->thread_count < count && start_thread(stream, lwi_stream_serve))
        continue;
    stream->info.thread_count = stream->thread_count;
    if (stream->thread_count && stream->voxel->ledger->store)
        stream->has_flusher = start_thread(stream, lwi_stream_serve_flushes);
    lwi_mutex_unlock(&stream->lock);
}

void lw_stream_desc_init(lw_stream_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_stream_create(lw_context *context, const lw_stream_desc *desc, lw_stream **stream,
                           lw_error *error)
{
    LWI_REQUIRE_OUT(stream, error);
    lw_stream_desc read = defaults;
    lw_mesh_desc form;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_stream_desc", error));
    LWI_TRY(check(&read, error));
    LWI_TRY(read_form(context, read.mesh, &form, error));
    uint32_t threads = threads_wanted(context, &read);
    if (read.batch_meshes == 0)
        read.batch_meshes =
            LWI_MIN(BATCH_MESHES + BATCH_MESHES_A_THREAD * threads, LWI_MOST_BATCH_MESHES);
    lw_stream *made = lwi_alloc_zero(context, 1, sizeof *made + (threads + 1) * sizeof(lwi_thread));
    if (!made)
        return lwi_fail_memory(error);
    made->context = made->scene.context = context;
    made->voxel = read.voxel;
    made->limits = (lw_voxel){.desc = read.voxel->desc, .thread_safe = read.voxel->thread_safe};
    made->threads = (lwi_thread *)(made + 1);
    made->cursor = read.voxel->ledger->logged;
    made->flora_cursor = read.flora ? read.flora->logged : 0;
    made->flushed_at = lwi_clock_seconds();
    made->settled = true;
    made->scene.desc = read;
    made->scene.form = form;
    made->scene.field = lwi_voxel_snapshot(read.voxel);
    lwi_scene_plant(&made->scene);
    lwi_mutex_init(&made->lock);
    lwi_condition_init(&made->stirred);
    lwi_condition_init(&made->flush_due);
    start_threads(made, threads);
    *stream = made;
    return LW_OK;
}

void lw_stream_destroy(lw_stream *stream)
{
    if (!stream)
        return;
    lwi_mutex_lock(&stream->lock);
    stream->stopping = true;
    lwi_mutex_unlock(&stream->lock);
    lwi_condition_wake_all(&stream->stirred);
    lwi_condition_wake_all(&stream->flush_due);
    for (uint32_t i = 0; i < stream->thread_count; i++)
        lwi_thread_join(&stream->threads[i]);
    lwi_batches_free(stream->lent);
    lwi_batches_free(stream->ready);
    lwi_batches_free(stream->spent);
    lwi_scene_free(&stream->scene);
    while (stream->workshops) {
        lwi_workshop *shop = stream->workshops;
        stream->workshops = shop->next;
        lwi_workshop_destroy(shop);
    }
    lwi_checkpoint_free(stream->checkpoint);
    lwi_voxel_release(&stream->posted_field);
    lwi_free(stream->posted_changes.at);
    lwi_free(stream->posted_regrowth.at);
    lwi_free(stream->posted_fluids.bytes.at);
    lwi_free(stream->posted_viewers.at);
    lwi_free(stream->viewers.at);
    lwi_condition_destroy(&stream->flush_due);
    lwi_condition_destroy(&stream->stirred);
    lwi_mutex_destroy(&stream->lock);
    lwi_free(stream);
}
