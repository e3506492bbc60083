/* What the host calls each frame. With threads, nothing here samples the field or frees a mesh. */
#include "core/clock.h"
#include "core/desc.h"
#include "stream/stream.h"

/* Changes that wait while the host takes no batch become one box beyond so many. */
#define MOST_POSTED_CHANGES 4096

static void bound_boxes(lwi_box_list *posted)
{
    if (posted->count <= MOST_POSTED_CHANGES)
        return;
    for (; posted->count > 1; posted->count--) {
        const lw_box *last = &posted->at[posted->count - 1];
        lwi_box_include(posted->at, last->least, last->most);
    }
}

static lw_status post_regrowth(lw_stream *stream, lw_error *error)
{
    const lw_flora *flora = stream->scene.desc.flora;
    lwi_box_list *posted = &stream->posted_regrowth;
    size_t count = 0;
    lw_flora_list_changes(flora, &stream->flora_cursor, NULL, 0, &count);
    if (count == 0)
        return LW_OK;
    if (!lwi_box_list_room(stream->context, posted, count))
        return lwi_fail_memory(error);
    lw_flora_list_changes(flora, &stream->flora_cursor, posted->at + posted->count, count, &count);
    posted->count += count;
    bound_boxes(posted);
    return LW_OK;
}

static lw_status post_changes(lw_stream *stream, lw_error *error)
{
    LWI_TRY(post_regrowth(stream, error));
    lwi_box_list *posted = &stream->posted_changes;
    size_t count = 0;
    lw_voxel_list_changes(stream->voxel, &stream->cursor, NULL, 0, &count);
    if (count == 0)
        return LW_OK;
    if (!lwi_box_list_room(stream->context, posted, count))
        return lwi_fail_memory(error);
    lw_voxel_list_changes(stream->voxel, &stream->cursor, posted->at + posted->count, count,
                          &count);
    posted->count += count;
    bound_boxes(posted);
    lwi_voxel_release(&stream->posted_field);
    stream->posted_field = lwi_voxel_snapshot(stream->voxel);
    return LW_OK;
}

static lw_status post_viewers(lw_stream *stream, lw_error *error)
{
    if (!stream->viewers_changed)
        return LW_OK;
    if (!lwi_copy_viewers(stream->context, &stream->posted_viewers, &stream->viewers))
        return lwi_fail_memory(error);
    stream->viewers_changed = false;
    stream->viewers_posted = stream->step_in_doubt = true;
    return LW_OK;
}

static lw_status post_checkpoint(lw_stream *stream, lw_error *error)
{
    double now = lwi_clock_seconds();
    if (stream->checkpoint || now - stream->flushed_at < stream->scene.desc.flush_seconds)
        return LW_OK;
    stream->flushed_at = now;
    LWI_TRY(lwi_checkpoint_take(stream->voxel, &stream->checkpoint, error));
    if (stream->checkpoint)
        lwi_condition_wake_all(&stream->flush_due);
    return LW_OK;
}

static lw_status post(lw_stream *stream, lw_error *error)
{
    LWI_TRY(post_changes(stream, error));
    LWI_TRY(post_viewers(stream, error));
    LWI_TRY(lwi_post_fluids(stream, error));
    return post_checkpoint(stream, error);
}

/* Lets go of the lock, wakes the threads if there is work, and gives the first failure. */
static lw_status leave(lw_stream *stream, lw_status status, lw_error *error)
{
    if (status == LW_OK && stream->failure.status != LW_OK) {
        status = stream->failure.status;
        if (error)
            *error = stream->failure;
        stream->failure.status = LW_OK;
    }
    bool has_work = !lwi_stream_is_done(stream) || stream->spent || stream->checkpoint;
    lwi_mutex_unlock(&stream->lock);
    if (has_work)
        lwi_condition_wake_all(&stream->stirred);
    return status;
}

lw_status lw_stream_update(lw_stream *stream, lw_error *error)
{
    LWI_REQUIRE(stream, error);
    lwi_mutex_lock(&stream->lock);
    lw_status status = post(stream, error);
    double seconds = stream->scene.desc.update_seconds;
    if (status == LW_OK && stream->thread_count == 0 && seconds > 0)
        lwi_stream_work_for(stream, seconds);
    return leave(stream, status, error);
}

lw_status lw_stream_wait(lw_stream *stream, lw_error *error)
{
    LWI_REQUIRE(stream, error);
    lwi_mutex_lock(&stream->lock);
    lw_status status = stream->held ? lwi_fail(error, LW_ERROR_ARGUMENT, "the stream is held")
                                    : post(stream, error);
    while (status == LW_OK && !stream->ready) {
        if (lwi_stream_turn(stream))
            continue;
        if (stream->fluids_astray)
            status = lwi_post_fluids(stream, error);
        else if (lwi_stream_is_done(stream) || stream->failure.status != LW_OK)
            break;
        else
            lwi_condition_wait(&stream->stirred, &stream->lock);
    }
    return leave(stream, status, error);
}

lw_status lw_stream_poll(lw_stream *stream, lw_stream_batch *batch, size_t size)
{
    LWI_REQUIRE(stream, NULL);
    if (!batch || size == 0)
        return LW_ERROR_ARGUMENT;
    lwi_mutex_lock(&stream->lock);
    lwi_batch *spent = stream->lent, *next = stream->ready;
    if (spent) {
        spent->next = stream->spent;
        stream->spent = spent;
    }
    if (next) {
        stream->ready = next->next;
        stream->info.batch_count--;
        next->next = NULL;
    }
    stream->lent = next;
    bool resting = stream->phase == LWI_RESTING;
    lwi_mutex_unlock(&stream->lock);
    if (resting && (spent || next))
        lwi_condition_wake_all(&stream->stirred);
    return next ? lwi_record_write(batch, size, &next->shown, sizeof next->shown)
                : LW_ERROR_NOT_FOUND;
}

lw_status lw_stream_get_info(const lw_stream *stream, lw_stream_info *info, size_t size)
{
    LWI_REQUIRE(stream, NULL);
    lwi_mutex *lock = (lwi_mutex *)&stream->lock;
    lwi_mutex_lock(lock);
    lw_stream_info record = stream->info;
    record.idle = lwi_stream_is_done(stream) && !stream->ready && !stream->fluids_astray;
    lwi_mutex_unlock(lock);
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_stream_work(lw_stream *stream, double seconds, lw_error *error)
{
    LWI_REQUIRE(stream, error);
    LWI_TRY(lwi_check_range("seconds", seconds, 0, INFINITY, error));
    if (!stream->limits.thread_safe)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "the field's callbacks are not marked LW_VOXEL_THREAD_SAFE");
    lwi_mutex_lock(&stream->lock);
    lwi_stream_work_for(stream, seconds);
    lwi_mutex_unlock(&stream->lock);
    return LW_OK;
}

lw_status lw_stream_hold(lw_stream *stream)
{
    LWI_REQUIRE(stream, NULL);
    lwi_mutex_lock(&stream->lock);
    stream->held = true;
    while (stream->phase == LWI_RESERVED || stream->running)
        lwi_condition_wait(&stream->stirred, &stream->lock);
    /* Its other meshes would be of another source. */
    stream->abandoned |= stream->next_job < stream->scene.step.jobs.count;
    lwi_mutex_unlock(&stream->lock);
    return LW_OK;
}

lw_status lw_stream_resume(lw_stream *stream, lw_error *error)
{
    LWI_REQUIRE(stream, error);
    lwi_mutex_lock(&stream->lock);
    lw_status status = post_changes(stream, error);
    stream->held &= status != LW_OK;
    lwi_mutex_unlock(&stream->lock);
    lwi_condition_wake_all(&stream->stirred);
    return status;
}
