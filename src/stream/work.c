/* Who does what next. Every thread, the stream's own or lent, takes turns here. */
#include "core/clock.h"
#include "stream/stream.h"

/* Batches that may wait for the host before wishes are put off, and before edits are too. An edit
 * is shown only after those ahead of it, so they are few. */
#define MOST_READY 4
#define MOST_READY_WITH_EDITS 8

static void note_failure(lw_stream *stream, const lw_error *error)
{
    if (stream->failure.status == LW_OK)
        stream->failure = *error;
}

static bool flush(lw_stream *stream)
{
    lwi_checkpoint *checkpoint = stream->checkpoint;
    if (!checkpoint || stream->flushing)
        return false;
    stream->flushing = true;
    lwi_mutex_unlock(&stream->lock);
    lw_error error;
    lw_status status = lwi_checkpoint_write(checkpoint, &error);
    lwi_checkpoint_free(checkpoint);
    lwi_mutex_lock(&stream->lock);
    if (status != LW_OK)
        note_failure(stream, &error);
    stream->checkpoint = NULL;
    stream->flushing = false;
    return true;
}

static void reserve_scene(lw_stream *stream)
{
    stream->phase = LWI_RESERVED;
    lwi_mutex_unlock(&stream->lock);
}

static void release_scene(lw_stream *stream, lwi_phase phase)
{
    lwi_scene *scene = &stream->scene;
    lwi_mutex_lock(&stream->lock);
    stream->fluids_astray |= scene->astray;
    scene->astray = false;
    stream->phase = phase;
    stream->settled = scene->settled && phase == LWI_RESTING;
    stream->info.shown_bytes = scene->shown_bytes;
    stream->info.stock_bytes = scene->stock_bytes;
    stream->info.reused = scene->reused;
    stream->info.backlog = scene->backlog;
    stream->info.short_of_memory = scene->bar > 0 || scene->shown_bytes > scene->desc.memory;
    lwi_condition_wake_all(&stream->stirred);
}

static void move_boxes(lwi_box_list *to, lwi_box_list *from)
{
    for (size_t i = 0; i < from->count; i++)
        to->at[to->count++] = from->at[i];
    from->count = 0;
}

/* Moves what the host has posted to the scene. `old` gets the snapshot that is to be released. */
static bool collect_post(lw_stream *stream, lw_voxel *old)
{
    lwi_scene *scene = &stream->scene;
    lwi_box_list *changes = &scene->changes, *posted = &stream->posted_changes;
    if (!lwi_box_list_room(scene->context, changes, posted->count) ||
        !lwi_box_list_room(scene->context, &scene->regrowth, stream->posted_regrowth.count) ||
        (stream->viewers_posted &&
         !lwi_copy_viewers(scene->context, &scene->viewers, &stream->posted_viewers)))
        return false;
    if (stream->viewers_posted || posted->count || stream->posted_regrowth.count) {
        scene->settled = false;
        scene->bar_may_fall = true;
    }
    stream->viewers_posted = stream->step_in_doubt = false;
    scene->farthest = 0;
    for (size_t i = 0; i < scene->viewers.count; i++)
        scene->farthest = LWI_MAX(scene->farthest, scene->viewers.at[i].view.distance);
    move_boxes(&scene->regrowth, &stream->posted_regrowth);
    if (posted->count) {
        move_boxes(changes, posted);
        *old = scene->field;
        scene->field = stream->posted_field;
        scene->field.fluids = old->fluids;
        stream->posted_field.edits = NULL;
        scene->snapshot++;
    }
    lwi_collect_fluids(stream);
    return true;
}

static void plan(lw_stream *stream)
{
    lw_error error;
    lw_voxel old = {0};
    if (!collect_post(stream, &old)) {
        (void)lwi_fail_memory(&error);
        note_failure(stream, &error);
        lwi_condition_wake_all(&stream->stirred);
        return;
    }
    reserve_scene(stream);
    lwi_voxel_release(&old);
    lw_status status = lwi_plan_step(&stream->scene, &error);
    release_scene(stream, LWI_MESHING);
    stream->next_job = 0;
    stream->abandoned = status != LW_OK;
    if (status != LW_OK)
        note_failure(stream, &error);
}

static void do_job(lw_stream *stream)
{
    lwi_job *job = &stream->scene.step.jobs.at[stream->next_job++];
    lwi_workshop *shop = stream->workshops;
    stream->workshops = shop ? shop->next : NULL;
    stream->running++;
    lwi_mutex_unlock(&stream->lock);
    lw_error error;
    lw_status status = lwi_do_job(&stream->scene, job, &shop, &error);
    lwi_mutex_lock(&stream->lock);
    if (shop) {
        shop->next = stream->workshops;
        stream->workshops = shop;
    }
    stream->info.made += status == LW_OK;
    if (status != LW_OK) {
        note_failure(stream, &error);
        stream->abandoned = true;
    }
    /* A thread that stays takes the next turn, but a lent one may leave, and a hold may wait. */
    if (--stream->running == 0)
        lwi_condition_wake_all(&stream->stirred);
}

static void end_step(lw_stream *stream)
{
    lwi_scene *scene = &stream->scene;
    bool abandoned = stream->abandoned, starved = stream->failure.status == LW_ERROR_MEMORY;
    for (size_t i = stream->next_job; i < scene->step.jobs.count; i++)
        stream->info.cancelled += !scene->step.jobs.at[i].piece;
    reserve_scene(stream);
    lw_error error;
    lwi_batch *batch = NULL;
    lw_status status = LW_OK;
    if (abandoned)
        lwi_take_back_step(scene);
    else
        status = lwi_commit_step(scene, &batch, &error);
    if (starved || status != LW_OK)
        lwi_stock_trim(scene, 0, NULL, 0);
    release_scene(stream, LWI_RESTING);
    if (status != LW_OK)
        note_failure(stream, &error);
    lwi_batch **last = &stream->ready;
    while (*last)
        last = &(*last)->next;
    *last = batch;
    stream->info.batch_count += batch != NULL;
}

/* A step of wishes gives way to an edit, and to viewers that have gone elsewhere. */
static bool should_give_way(lw_stream *stream)
{
    if (stream->scene.step.edits)
        return false;
    bool in_doubt = stream->step_in_doubt;
    stream->step_in_doubt = false;
    return stream->posted_changes.count > 0 ||
           (in_doubt && !lwi_step_is_wanted(&stream->scene, &stream->posted_viewers));
}

static bool advance_step(lw_stream *stream)
{
    const lwi_step *step = &stream->scene.step;
    while (stream->next_job < step->jobs.count && step->jobs.at[stream->next_job].piece)
        stream->next_job++;
    bool jobs_left = stream->next_job < step->jobs.count;
    stream->abandoned = stream->abandoned || (jobs_left && should_give_way(stream));
    if (jobs_left && !stream->abandoned)
        do_job(stream);
    else if (stream->running == 0)
        end_step(stream);
    else
        return false;
    return true;
}

static void free_spent(lw_stream *stream)
{
    lwi_batch *spent = stream->spent;
    stream->spent = NULL;
    reserve_scene(stream);
    lwi_batches_free(spent);
    release_scene(stream, LWI_RESTING);
}

bool lwi_stream_is_done(const lw_stream *stream)
{
    return stream->settled && !stream->viewers_posted && !stream->posted_changes.count &&
           !stream->posted_regrowth.count && !stream->posted_fluids.bytes.at;
}

bool lwi_stream_turn(lw_stream *stream)
{
    if (!stream->has_flusher && flush(stream))
        return true;
    if (stream->held || stream->phase == LWI_RESERVED)
        return false;
    if (stream->phase == LWI_MESHING)
        return advance_step(stream);
    if (stream->spent) {
        free_spent(stream);
        return true;
    }
    uint32_t most_ready = stream->posted_changes.count ? MOST_READY_WITH_EDITS : MOST_READY;
    if (lwi_stream_is_done(stream) || stream->failure.status != LW_OK ||
        stream->info.batch_count >= most_ready)
        return false;
    stream->settled = false;
    plan(stream);
    return true;
}

void lwi_stream_work_for(lw_stream *stream, double seconds)
{
    double until = lwi_clock_seconds() + seconds;
    while (lwi_stream_turn(stream) && lwi_clock_seconds() < until)
        continue;
}

void lwi_stream_serve(void *data)
{
    lw_stream *stream = data;
    lwi_mutex_lock(&stream->lock);
    while (!stream->stopping) {
        if (!lwi_stream_turn(stream))
            lwi_condition_wait(&stream->stirred, &stream->lock);
    }
    lwi_mutex_unlock(&stream->lock);
}

void lwi_stream_serve_flushes(void *data)
{
    lw_stream *stream = data;
    lwi_mutex_lock(&stream->lock);
    while (!stream->stopping) {
        if (!flush(stream))
            lwi_condition_wait(&stream->flush_due, &stream->lock);
    }
    lwi_mutex_unlock(&stream->lock);
}
