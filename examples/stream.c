/* Runs over hills for a kilometre, and digs a pit at the end. */
#include <stdio.h>
#include <world/stream.h>

typedef struct scene {
    uint32_t meshes, batches;
} scene;

/* A game would call lw_stream_update() here, and go on with its frame while the threads work. */
static lw_status catch_up(lw_stream *stream, scene *shown, lw_error *error)
{
    for (lw_stream_batch batch;; shown->batches++) {
        lw_status status = lw_stream_wait(stream, error);
        if (status != LW_OK || lw_stream_poll(stream, &batch, sizeof batch) != LW_OK)
            return status;
        /* An engine would drop each removed[i].id, and upload each added[i].mesh under its id. */
        shown->meshes += batch.added_count - batch.removed_count;
    }
}

static lw_status play(lw_voxel *voxel, lw_stream *stream, lw_error *error)
{
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    view.distance = 300;
    uint64_t viewer;
    scene shown = {0};
    lw_status status = lw_stream_add_viewer(stream, &view, &viewer, error);
    for (int metres = 0; metres <= 1000 && status == LW_OK; metres += 250) {
        double position[3] = {metres, 0, 0}, velocity[3] = {8, 0, 0};
        status = lw_stream_move_viewer(stream, viewer, position, velocity, error);
        status = status ? status : catch_up(stream, &shown, error);
        printf("at %d m: %u meshes, after %u batches\n", metres, shown.meshes, shown.batches);
    }
    lw_edit_desc pit;
    lw_edit_desc_init(&pit, sizeof pit);
    pit.action = LW_EDIT_REMOVE;
    pit.position[0] = 1000;
    pit.radius = 20;
    status = status ? status : lw_voxel_edit(voxel, &pit, 1, NULL, 0, error);
    status = status ? status : catch_up(stream, &shown, error);
    printf("with a pit: %u meshes, after %u batches\n", shown.meshes, shown.batches);
    return status;
}

int main(void)
{
    lw_formula_desc source;
    lw_formula_desc_init(&source, sizeof source);
    source.text = "y - 16 - 12 * fbm(octaves=3, scale=90)";
    lw_voxel_desc field;
    lw_voxel_desc_init(&field, sizeof field);
    field.voxel_size = 2;
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);

    lw_error error;
    lw_context *context = NULL;
    lw_formula *formula = NULL;
    lw_voxel *voxel = NULL;
    lw_stream *stream = NULL;
    int failed = lw_context_create(NULL, &context, &error) ||
                 lw_formula_create(context, &source, &formula, &error);
    field.formula = formula;
    failed = failed || lw_voxel_create(context, &field, &voxel, &error);
    desc.voxel = voxel;
    failed =
        failed || lw_stream_create(context, &desc, &stream, &error) || play(voxel, stream, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_stream_destroy(stream);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
    lw_context_destroy(context);
    return failed;
}
