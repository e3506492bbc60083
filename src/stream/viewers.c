/* The host's own list of viewers, which an update passes on. */
#include "stream/stream.h"

#define VIEWER_KIND ((uint64_t)'V' << 56)
#define FASTEST 1e15 /* m/s */

bool lwi_copy_viewers(lw_context *context, lwi_viewers *to, const lwi_viewers *from)
{
    if (!lwi_grow(context, &to->at, &to->capacity, from->count, sizeof *to->at))
        return false;
    for (to->count = 0; to->count < from->count; to->count++)
        to->at[to->count] = from->at[to->count];
    return true;
}

/* They are in the order of their ids. */
static lw_status find(lw_stream *stream, uint64_t id, lwi_viewer **viewer, lw_error *error)
{
    LWI_REQUIRE(stream, error);
    size_t low = 0, high = stream->viewers.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        *viewer = &stream->viewers.at[middle];
        if ((*viewer)->id == id)
            return LW_OK;
        if ((*viewer)->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "the stream has no viewer %llu",
                    (unsigned long long)id);
}

/* A host that sets the same values each frame leaves the stream idle. */
static void replace(lw_stream *stream, lwi_viewer *viewer, const lwi_viewer *with)
{
    const lw_voxel_view_desc *old = &viewer->view, *view = &with->view;
    bool same = old->finest_level == view->finest_level &&
                old->coarsest_level == view->coarsest_level && old->distance == view->distance &&
                old->split == view->split;
    for (int axis = 0; axis < 3; axis++)
        same &= old->position[axis] == view->position[axis] &&
                viewer->velocity[axis] == with->velocity[axis];
    stream->viewers_changed |= !same;
    *viewer = *with;
}

lw_status lw_stream_add_viewer(lw_stream *stream, const lw_voxel_view_desc *view, uint64_t *viewer,
                               lw_error *error)
{
    LWI_REQUIRE(stream, error);
    LWI_REQUIRE(viewer, error);
    lwi_viewer made = {0};
    LWI_TRY(lwi_read_view(&stream->limits, view, &made.view, error));
    LWI_TRY(lwi_check_range("the number of viewers", (double)stream->viewers.count + 1, 1,
                            LW_STREAM_MAX_VIEWERS, error));
    if (!LWI_ROOM_FOR_ONE(stream->context, stream->viewers))
        return lwi_fail_memory(error);
    *viewer = made.id = VIEWER_KIND | ++stream->last_viewer;
    stream->viewers.at[stream->viewers.count++] = made;
    stream->viewers_changed = true;
    return LW_OK;
}

lw_status lw_stream_set_viewer(lw_stream *stream, uint64_t viewer, const lw_voxel_view_desc *view,
                               lw_error *error)
{
    lwi_viewer *found;
    LWI_TRY(find(stream, viewer, &found, error));
    lwi_viewer changed = *found;
    LWI_TRY(lwi_read_view(&stream->limits, view, &changed.view, error));
    replace(stream, found, &changed);
    return LW_OK;
}

lw_status lw_stream_move_viewer(lw_stream *stream, uint64_t viewer, const double *position,
                                const double *velocity, lw_error *error)
{
    lwi_viewer *found;
    LWI_TRY(find(stream, viewer, &found, error));
    LWI_REQUIRE(position, error);
    LWI_TRY(lwi_check_position(&stream->limits, "position", position, error));
    lwi_viewer moved = *found;
    for (int axis = 0; axis < 3; axis++) {
        moved.view.position[axis] = position[axis];
        moved.velocity[axis] = velocity ? velocity[axis] : 0;
        LWI_TRY(lwi_check_range("velocity", moved.velocity[axis], -FASTEST, FASTEST, error));
    }
    replace(stream, found, &moved);
    return LW_OK;
}

lw_status lw_stream_remove_viewer(lw_stream *stream, uint64_t viewer, lw_error *error)
{
    lwi_viewer *found;
    LWI_TRY(find(stream, viewer, &found, error));
    const lwi_viewer *last = &stream->viewers.at[--stream->viewers.count];
    memmove(found, found + 1, (size_t)(last - found) * sizeof *found);
    stream->viewers_changed = true;
    return LW_OK;
}
