/* Comparing the tree with what the viewers want, and granting the most pressing wishes. */
#include "stream/scene.h"

/* A split makes about four meshes, and a merge one. Either remakes about two beside it. */
#define SPLIT_MESHES 6
#define MERGE_MESHES 3
#define MOST_WISHES (LWI_MOST_BATCH_MESHES / MERGE_MESHES + 1)

/* The bar moves by this factor, and falls only while this share of the memory is free. */
#define BAR_STEP 1.1
#define SPARE_SHARE 0.1

/* A wish comes this much sooner for each granted one that it touches and is no finer than. */
#define NEIGHBOURLY 0.5

typedef struct survey {
    lwi_scene *scene;
    lw_error *error;
    bool merges_only;
    lwi_wish wishes[MOST_WISHES]; /* The most pressing, in order. */
    size_t count;
    uint32_t backlog;
    double least_need;    /* Of the chunks that are split and wanted so. */
    double greatest_held; /* The greatest need that the bar holds back; or 0. */
} survey;

lw_status lwi_split_leaf(lwi_scene *scene, lwi_twig *leaf, size_t grafts, lw_error *error)
{
    LWI_TRY(lwi_graft_children(scene, leaf, error));
    for (int which = 0; which < 8; which++)
        LWI_TRY(lwi_settle_leaf(scene, &leaf->children[which], grafts, error));
    return LW_OK;
}

lw_status lwi_settle_leaf(lwi_scene *scene, lwi_twig *leaf, size_t grafts, lw_error *error)
{
    lwi_verdict wanted = lwi_judge(scene, leaf, scene->viewers.count);
    uint16_t content = wanted.seen ? LW_CHUNK_SURFACE : LWI_HIDDEN;
    if (wanted.seen && !wanted.passing)
        LWI_TRY(lwi_twig_content(scene, leaf, &content, error));
    bool splits = wanted.passing || (wanted.split && scene->step.grafts.count < grafts);
    return splits && content == LW_CHUNK_SURFACE ? lwi_split_leaf(scene, leaf, grafts, error)
                                                 : lwi_graft_leaf(scene, leaf, content, error);
}

static void note_wish(survey *look, lwi_wish wish)
{
    look->backlog++;
    if (look->merges_only && wish.aim != LWI_TO_MERGE)
        return;
    size_t place = look->count;
    look->count += look->count < MOST_WISHES;
    for (; place > 0 && wish.turn < look->wishes[place - 1].turn; place--) {
        if (place < MOST_WISHES)
            look->wishes[place] = look->wishes[place - 1];
    }
    if (place < MOST_WISHES)
        look->wishes[place] = wish;
}

static bool can_merge(lwi_scene *scene, const lwi_twig *twig, uint16_t content)
{
    return content != LW_CHUNK_SURFACE || twig->chunk.level <= LW_CHUNK_MAX_LEVEL_STEP ||
           lwi_seams_of(scene, &twig->chunk).depth <= LW_CHUNK_MAX_LEVEL_STEP;
}

/* What comes into sight or leaves it is changed at once, lest a part of a world be shown. */
static lw_status inspect(survey *look, lwi_twig *twig, size_t viewers)
{
    lwi_scene *scene = look->scene;
    lwi_verdict wanted = lwi_judge(scene, twig, viewers);
    if (!wanted.seen)
        return lwi_graft_leaf(scene, twig, LWI_HIDDEN, look->error);
    uint16_t content = LW_CHUNK_SURFACE;
    if (!wanted.passing)
        LWI_TRY(lwi_twig_content(scene, twig, &content, look->error));
    if (!twig->children && twig->chunk.content != content)
        return lwi_settle_leaf(scene, twig, 0, look->error);

    bool splits = wanted.split && content == LW_CHUNK_SURFACE;
    if (wanted.held_back && content == LW_CHUNK_SURFACE)
        look->greatest_held = LWI_MAX(look->greatest_held, wanted.need);
    if (!twig->children) {
        if (splits)
            note_wish(look, (lwi_wish){twig, LWI_TO_SPLIT,
                                       lwi_turn_to_split(scene, twig, wanted.viewers)});
        return LW_OK;
    }
    if (!splits && can_merge(scene, twig, content)) {
        note_wish(look, (lwi_wish){twig, LWI_TO_MERGE, lwi_turn_to_merge(scene, twig, viewers)});
        return LW_OK;
    }
    if (splits && !wanted.passing)
        look->least_need = LWI_MIN(look->least_need, wanted.need);
    for (int which = 0; which < 8; which++)
        LWI_TRY(inspect(look, &twig->children[which], wanted.viewers));
    return LW_OK;
}

/* A chunk's seams are remade for each step that changes one beside it, so neighbours go together.
 */
static lwi_wish take_next(survey *look)
{
    size_t best = 0;
    for (size_t i = 1; i < look->count; i++)
        best = look->wishes[i].turn < look->wishes[best].turn ? i : best;
    lwi_wish taken = look->wishes[best];
    look->wishes[best] = look->wishes[--look->count];
    for (lwi_wish *wish = look->wishes; wish < look->wishes + look->count; wish++) {
        if (lwi_chunk_gap(&wish->twig->chunk, &taken.twig->chunk) == 0)
            wish->turn *= wish->twig->chunk.level >= taken.twig->chunk.level ? NEIGHBOURLY : 1;
    }
    return taken;
}

static lw_status grant(lwi_scene *scene, lwi_wish wish, lw_error *error)
{
    lwi_step *step = &scene->step;
    step->wishes[step->wish_count++] = wish;
    if (wish.aim == LWI_TO_MERGE)
        return lwi_graft_leaf(scene, wish.twig, wish.twig->edited, error);
    lwi_verdict wanted = lwi_judge(scene, wish.twig, scene->viewers.count);
    if (!wanted.passing)
        step->least_need = LWI_MIN(step->least_need, wanted.need);
    return lwi_split_leaf(scene, wish.twig, 0, error);
}

/* With no wish to grant: raises the bar if memory is short, or lowers it if there is room again.
 * False if it stays. After a rise it falls only for other viewers or edits, so it comes to rest. */
static bool move_bar(lwi_scene *scene, const survey *look)
{
    double least_need = LWI_MIN(look->least_need, scene->refused_need);
    scene->refused_need = INFINITY;
    if (look->merges_only) {
        scene->bar_may_fall = false;
        if (least_need < INFINITY)
            scene->bar = LWI_MAX(scene->bar, least_need) * BAR_STEP;
        return least_need < INFINITY;
    }
    if (look->greatest_held == 0) {
        scene->bar = 0;
        return false;
    }
    if (!scene->bar_may_fall ||
        (double)scene->shown_bytes > (1 - SPARE_SHARE) * (double)scene->desc.memory)
        return false;
    scene->bar = look->greatest_held / BAR_STEP;
    return true;
}

lw_status lwi_grant_wishes(lwi_scene *scene, uint32_t meshes, lw_error *error)
{
    survey look = {.scene = scene, .error = error, .least_need = INFINITY};
    look.merges_only = scene->shown_bytes > scene->desc.memory || scene->refused_need < INFINITY;
    size_t grafts = scene->step.grafts.count;
    for (int which = 0; which < 8; which++)
        LWI_TRY(inspect(&look, &scene->roots[which], scene->viewers.count));
    scene->backlog = look.backlog;
    if (look.count == 0 && scene->step.grafts.count == grafts) {
        scene->settled = !move_bar(scene, &look);
        return LW_OK;
    }
    scene->refused_need = INFINITY;
    for (uint32_t planned = 0; look.count > 0 && planned < meshes;) {
        lwi_wish wish = take_next(&look);
        LWI_TRY(grant(scene, wish, error));
        planned += wish.aim == LWI_TO_SPLIT ? SPLIT_MESHES : MERGE_MESHES;
    }
    return LW_OK;
}
