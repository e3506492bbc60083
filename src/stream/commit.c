/* The end of a step: a batch for the host, or the tree as it was. */
#include "stream/scene.h"

static lwi_batch *create_batch(lw_context *context, size_t removed, size_t added)
{
    lwi_batch *batch = lwi_alloc(context, 1,
                                 sizeof *batch + (removed + added) * sizeof(lw_stream_item) +
                                     removed * sizeof(lwi_piece *));
    if (!batch)
        return NULL;
    lw_stream_item *items = (lw_stream_item *)(batch + 1);
    *batch = (lwi_batch){.shown = {.removed = items, .added = items + removed},
                         .removed = items,
                         .added = items + removed,
                         .pieces = (lwi_piece **)(items + removed + added)};
    return batch;
}

static void list_added(lwi_batch *batch, lwi_piece *piece, uint64_t *last_id)
{
    if (!lwi_piece_shows(piece))
        return;
    piece->item.id = ++*last_id;
    batch->added[batch->shown.added_count++] = piece->item;
}

/* The batch takes a share, since the host may read the mesh until it has done with the batch. */
static void list_removed(lwi_batch *batch, lwi_piece *piece)
{
    if (!lwi_piece_shows(piece))
        return;
    piece->owners++;
    batch->pieces[batch->shown.removed_count] = piece;
    batch->removed[batch->shown.removed_count++] = piece->item;
}

void lwi_batches_free(lwi_batch *first)
{
    while (first) {
        lwi_batch *batch = first;
        first = batch->next;
        for (uint32_t i = 0; i < batch->shown.removed_count; i++)
            lwi_piece_release(batch->pieces[i]);
        lwi_free(batch);
    }
}

void lwi_take_back_step(lwi_scene *scene)
{
    lwi_step *step = &scene->step;
    for (size_t i = 0; i < step->jobs.count; i++) {
        if (step->jobs.at[i].piece)
            lwi_stock_put(scene, step->jobs.at[i].piece);
    }
    step->jobs.count = 0;
    lwi_undo_grafts(scene);
    scene->settled = false;
}

/* A walk over the pieces that a step retires. With no batch it only counts them. */
typedef struct clearance {
    lwi_scene *scene;
    lwi_batch *batch;
    size_t count;
    uint64_t bytes;
} clearance;

static void retire(clearance *walk, lwi_piece **place)
{
    lwi_piece *piece = *place;
    if (!piece || (!walk->batch && piece->counted == walk->scene->step.serial))
        return;
    piece->counted = walk->scene->step.serial;
    walk->count++;
    walk->bytes += piece->bytes;
    if (!walk->batch)
        return;
    *place = NULL;
    walk->scene->shown_bytes -= piece->bytes;
    list_removed(walk->batch, piece);
    lwi_stock_put(walk->scene, piece);
}

static void retire_all(clearance *walk, lwi_twig *twigs)
{
    for (int which = 0; twigs && which < 8; which++) {
        for (int part = 0; part < LWI_PARTS; part++)
            retire(walk, &twigs[which].pieces[part]);
        retire_all(walk, twigs[which].children);
    }
}

static void retire_grafted(clearance *walk)
{
    const lwi_step *step = &walk->scene->step;
    for (size_t i = 0; i < step->grafts.count; i++) {
        const lwi_graft *graft = &step->grafts.at[i];
        retire_all(walk, graft->children);
        for (uint32_t part = 0; part < LWI_PARTS; part++) {
            if (!lwi_twig_has_part(walk->scene, graft->twig, part))
                retire(walk, &graft->twig->pieces[part]);
        }
    }
}

/* A mesh that came out as it was is not sent again. Its twin is stocked for the old seams. */
static void install(clearance *walk, const lwi_job *job)
{
    lwi_piece **place = &job->twig->pieces[job->part];
    if (*place && (*place)->hash == job->piece->hash) {
        job->piece->seams = (*place)->seams;
        job->piece->stale = (*place)->stale;
        (*place)->seams = job->seams;
        (*place)->stale = false;
        lwi_stock_put(walk->scene, job->piece);
        return;
    }
    retire(walk, place);
    *place = job->piece;
    walk->scene->shown_bytes += job->piece->bytes;
    list_added(walk->batch, job->piece, &walk->scene->last_id);
}

static void apply(lwi_scene *scene, lwi_batch *batch)
{
    lwi_step *step = &scene->step;
    clearance walk = {.scene = scene, .batch = batch};
    retire_grafted(&walk);
    for (size_t i = 0; i < step->jobs.count; i++)
        install(&walk, &step->jobs.at[i]);
    for (size_t i = 0; i < step->grafts.count; i++)
        lwi_twigs_free(step->grafts.at[i].children);
    step->grafts.count = step->jobs.count = 0;
    scene->changes.count = scene->changes_noted = scene->regrowth.count = 0;
    scene->floods.count = step->refines ? 0 : scene->floods.count;
    scene->put_off = step->refines ? 0 : scene->put_off + 1;
    batch->shown.revision = scene->field.revision;
}

static void trim_stock(lwi_scene *scene)
{
    uint64_t spare = scene->desc.memory - LWI_MIN(scene->shown_bytes, scene->desc.memory);
    lwi_stock_trim(scene, LWI_MIN(scene->desc.stock, spare), NULL, 0);
}

lw_status lwi_commit_step(lwi_scene *scene, lwi_batch **batch, lw_error *error)
{
    const lwi_step *step = &scene->step;
    clearance leaving = {.scene = scene};
    uint64_t coming = 0;
    retire_grafted(&leaving);
    for (size_t i = 0; i < step->jobs.count; i++) {
        const lwi_job *job = &step->jobs.at[i];
        retire(&leaving, &job->twig->pieces[job->part]);
        coming += job->piece->bytes;
    }
    *batch = NULL;
    if (step->least_need < INFINITY && coming > leaving.bytes &&
        scene->shown_bytes + coming - leaving.bytes > scene->desc.memory) {
        scene->refused_need = step->least_need;
        lwi_take_back_step(scene);
        trim_stock(scene);
        return LW_OK;
    }
    lwi_batch *made = create_batch(scene->context, leaving.count, step->jobs.count);
    if (!made) {
        lwi_take_back_step(scene);
        return lwi_fail_memory(error);
    }
    apply(scene, made);
    trim_stock(scene);
    if (made->shown.removed_count || made->shown.added_count)
        *batch = made;
    else
        lwi_batches_free(made);
    return LW_OK;
}
