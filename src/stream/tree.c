/* The scene's octree, and changes to it that can be taken back. */
#include "core/random.h"
#include "stream/scene.h"
#include "voxel/fluids/fluids.h"

static lwi_twig hidden_leaf(lw_chunk chunk)
{
    chunk.content = LWI_HIDDEN;
    return (lwi_twig){.chunk = chunk, .bare = LWI_UNKNOWN};
}

void lwi_scene_plant(lwi_scene *scene)
{
    for (int which = 0; which < 8; which++)
        scene->roots[which] = hidden_leaf(lwi_root_chunk(which));
    scene->snapshot = 1;
    scene->refused_need = INFINITY;
}

static void empty_twigs(lwi_twig twigs[8])
{
    for (lwi_twig *twig = twigs; twig < twigs + 8; twig++) {
        for (int part = 0; part < LWI_PARTS; part++)
            lwi_piece_release(twig->pieces[part]);
        lwi_twigs_free(twig->children);
    }
}

void lwi_twigs_free(lwi_twig *twigs)
{
    if (twigs)
        empty_twigs(twigs);
    lwi_free(twigs);
}

void lwi_scene_free(lwi_scene *scene)
{
    lwi_take_back_step(scene);
    empty_twigs(scene->roots);
    lwi_stock_trim(scene, 0, NULL, 0);
    lwi_fluids_destroy(scene->field.fluids);
    lwi_voxel_release(&scene->field);
    lwi_free(scene->message.bytes.at);
    lwi_free(scene->floods.at);
    lwi_free(scene->regrowth.at);
    lwi_free(scene->step.grafts.at);
    lwi_free(scene->step.jobs.at);
    lwi_free(scene->changes.at);
    lwi_free(scene->viewers.at);
}

int64_t lwi_chunk_gap(const lw_chunk *a, const lw_chunk *b)
{
    int64_t a_side = (int64_t)1 << a->level, b_side = (int64_t)1 << b->level, widest = INT64_MIN;
    for (int axis = 0; axis < 3; axis++) {
        int64_t apart = a->index[axis] * a_side - b->index[axis] * b_side;
        widest = LWI_MAX(widest, LWI_MAX(apart - b_side, -apart - a_side));
    }
    return widest;
}

static lw_status each_leaf(lwi_twig twigs[8], const lw_chunk *chunk, lwi_leaf_fn visit, void *data)
{
    for (lwi_twig *twig = twigs; twig < twigs + 8; twig++) {
        if (lwi_chunk_gap(&twig->chunk, chunk) <= 0)
            LWI_TRY(twig->children ? each_leaf(twig->children, chunk, visit, data)
                                   : visit(data, twig));
    }
    return LW_OK;
}

lw_status lwi_each_leaf_at(lwi_scene *scene, const lw_chunk *chunk, lwi_leaf_fn visit, void *data)
{
    return each_leaf(scene->roots, chunk, visit, data);
}

typedef struct seam_search {
    const lw_chunk *chunk;
    lwi_seams found;
} seam_search;

static lw_status fold_seam(void *data, lwi_twig *leaf)
{
    seam_search *search = data;
    const lw_chunk *other = &leaf->chunk;
    if (other->level >= search->chunk->level || lwi_chunk_gap(other, search->chunk) < 0)
        return LW_OK;
    lwi_seams *found = &search->found;
    found->depth = LWI_MAX(found->depth, (uint32_t)(search->chunk->level - other->level));
    found->hash = lwi_draw(found->hash, other->level);
    for (int axis = 0; axis < 3; axis++)
        found->hash = lwi_draw(found->hash, (uint32_t)other->index[axis]);
    return LW_OK;
}

lwi_seams lwi_seams_of(lwi_scene *scene, const lw_chunk *chunk)
{
    seam_search search = {.chunk = chunk};
    if (chunk->level > 0)
        lwi_each_leaf_at(scene, chunk, fold_seam, &search);
    return search.found;
}

/* The source's bounds are dear, and are kept until a change reaches them. What the edits may do is
 * cheap, and is asked again of each snapshot: it can differ where the ground does not. */
lw_status lwi_twig_content(lwi_scene *scene, lwi_twig *twig, uint16_t *content, lw_error *error)
{
    if (twig->bare == LWI_UNKNOWN) {
        lw_voxel source = scene->field;
        source.edits = NULL;
        LWI_TRY(lwi_voxel_content(&source, &twig->chunk, &twig->bare, error));
        twig->snapshot = 0;
    }
    if (twig->snapshot != scene->snapshot)
        twig->edited = lwi_edited_content(&scene->field, &twig->chunk, twig->bare);
    twig->snapshot = scene->snapshot;
    *content = twig->edited;
    return LW_OK;
}

static bool note_graft(lwi_scene *scene, lwi_twig *twig)
{
    lwi_step *step = &scene->step;
    if (!LWI_ROOM_FOR_ONE(scene->context, step->grafts))
        return false;
    step->grafts.at[step->grafts.count++] = (lwi_graft){twig, twig->children, twig->chunk.content};
    return true;
}

lw_status lwi_graft_leaf(lwi_scene *scene, lwi_twig *twig, uint16_t content, lw_error *error)
{
    if (!twig->children && twig->chunk.content == content)
        return LW_OK;
    if (!note_graft(scene, twig))
        return lwi_fail_memory(error);
    twig->children = NULL;
    twig->chunk.content = content;
    return LW_OK;
}

lw_status lwi_graft_children(lwi_scene *scene, lwi_twig *leaf, lw_error *error)
{
    lwi_twig *children = lwi_alloc(scene->context, 8, sizeof *children);
    if (!children || !note_graft(scene, leaf)) {
        lwi_free(children);
        return lwi_fail_memory(error);
    }
    for (int which = 0; which < 8; which++)
        children[which] = hidden_leaf(lwi_chunk_child(&leaf->chunk, which));
    leaf->children = children;
    return LW_OK;
}

void lwi_undo_grafts(lwi_scene *scene)
{
    lwi_step *step = &scene->step;
    while (step->grafts.count > 0) {
        const lwi_graft *graft = &step->grafts.at[--step->grafts.count];
        lwi_twigs_free(graft->twig->children);
        graft->twig->children = graft->children;
        graft->twig->chunk.content = graft->content;
    }
}
