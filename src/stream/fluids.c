/* The scene's own copy of the fluids.
 *
 * They have no snapshot, so the host sends the scene their differences, as a server would, and the
 * meshes are made from that copy. A message is replaced until it is collected. */
#include "voxel/fluids/fluids.h"
#include "stream/stream.h"

#include <world/voxel.h>

lw_status lwi_post_fluids(lw_stream *stream, lw_error *error)
{
    const lw_voxel *voxel = stream->voxel;
    lwi_fluid_message *message = &stream->posted_fluids;
    if (!(stream->scene.desc.flags & LW_STREAM_FLUIDS))
        return LW_OK;
    uint64_t hash = lwi_fluids_hash(voxel);
    if (hash == message->hash && !stream->fluids_astray)
        return LW_OK;
    lwi_fluid_message made = {{.context = stream->context}, message->since, voxel->revision, hash};
    if (stream->fluids_astray || made.since >= made.revision)
        made.since = 0;
    lwi_fluids_write(voxel, &LWI_EVERYWHERE, made.since, &made.bytes);
    if (made.bytes.failed) {
        lwi_free(made.bytes.at);
        return lwi_fail_memory(error);
    }
    lwi_free(message->bytes.at);
    *message = made;
    stream->fluids_astray = false;
    return LW_OK;
}

void lwi_collect_fluids(lw_stream *stream)
{
    lwi_scene *scene = &stream->scene;
    lwi_fluid_message *posted = &stream->posted_fluids;
    if (!posted->bytes.at || scene->message.bytes.at || scene->floods.count)
        return;
    scene->message = *posted;
    scene->settled = false;
    posted->bytes.at = NULL;
    posted->since = posted->revision;
}

lw_status lwi_read_fluid_message(lwi_scene *scene, lw_error *error)
{
    lwi_fluid_message *message = &scene->message;
    lwi_box_list *floods = &scene->floods;
    if (!message->bytes.at)
        return LW_OK;
    lwi_reader reader = {
        .at = message->bytes.at, .left = message->bytes.size, .name = "the fluids"};
    LWI_TRY(lwi_fluids_read(&scene->field, &LWI_EVERYWHERE, message->since, message->revision,
                            &reader, error));
    size_t count = 0;
    lw_fluid_list_changes(&scene->field, &scene->flood_cursor, NULL, 0, &count);
    if (!lwi_grow(scene->context, &floods->at, &floods->capacity, count + 1, sizeof *floods->at))
        return lwi_fail_memory(error);
    lw_fluid_list_changes(&scene->field, &scene->flood_cursor, floods->at, count, &floods->count);
    /* A client may be sent a region of a revision that it has had for another. */
    scene->astray = message->since && lwi_fluids_hash(&scene->field) != message->hash;
    lwi_free(message->bytes.at);
    message->bytes.at = NULL;
    return LW_OK;
}
