/* What the host is shown, and the steps that change it.
 *
 * The *scene* is an octree whose leaves are a layout, with the meshes of one snapshot of the field.
 * A *step* changes the tree in place, lists the meshes that then differ as *jobs*, and once they
 * are made becomes one batch. So every batch leads from one whole layout to another, and both are
 * closed. Only a step that remakes all that the edits touch moves on to a newer snapshot.
 *
 * There is one step at a time. One thread plans it, any number do its jobs while the tree stays
 * still, and one commits it or takes it back. What was made for a step that is taken back goes to
 * the stock, so giving way to an edit wastes nothing. */
#ifndef LWI_SCENE_H
#define LWI_SCENE_H

#include "core/memory.h"
#include "core/serial.h"
#include "voxel/field.h"
#include "voxel/layout.h"

#include <world/stream.h>

#define LWI_PARTS 4
#define LWI_MOST_BATCH_MESHES 256

/* Beside the LW_CHUNK_ kinds: a leaf that no viewer sees, and a content that was not yet asked. */
enum {
    LWI_HIDDEN = 3,
    LWI_UNKNOWN = 4
};

/* Makes room for one more in a struct of `at`, `count` and `capacity`; false if memory is short. */
#define LWI_ROOM_FOR_ONE(context, list)                                                            \
    lwi_grow(context, &(list).at, &(list).capacity, (list).count + 1, sizeof *(list).at)

/* One part of a chunk, as it was meshed. */
typedef struct lwi_piece {
    lw_stream_item item; /* It has neither mesh nor plants if there is nothing to show. */
    uint64_t seams, hash;
    uint64_t counted; /* The last step that counted it as leaving. */
    size_t bytes;
    uint32_t owners;        /* A twig, a job or the stock; and the batches that remove it. */
    bool stale;             /* The field has changed here since. */
    struct lwi_piece *next; /* In the stock. */
} lwi_piece;

static inline bool lwi_piece_shows(const lwi_piece *piece)
{
    return piece->item.mesh || piece->item.plants;
}

/* A node of the scene's octree. */
typedef struct lwi_twig {
    lw_chunk chunk;            /* A leaf's content may also be LWI_HIDDEN. */
    struct lwi_twig *children; /* Eight, or NULL. */
    lwi_piece *pieces[LWI_PARTS];
    uint64_t listed;       /* The last step that looked for jobs here. */
    uint64_t snapshot;     /* The one that `edited` is of. */
    uint16_t bare, edited; /* Its content without the edits, and with them. */
} lwi_twig;

typedef struct lwi_viewer {
    uint64_t id;
    lw_voxel_view_desc view;
    double velocity[3];
} lwi_viewer;

typedef struct lwi_viewers {
    lwi_viewer *at;
    size_t count, capacity;
} lwi_viewers;

typedef struct lwi_box_list {
    lw_box *at;
    size_t count, capacity;
} lwi_box_list;

static inline bool lwi_box_list_room(lw_context *context, lwi_box_list *list, size_t more)
{
    return lwi_grow(context, &list->at, &list->capacity, list->count + more, sizeof *list->at);
}

/* How the fluids have changed between two revisions. There is none while it has no bytes. */
typedef struct lwi_fluid_message {
    lwi_bytes bytes;
    uint64_t since, revision;
    uint64_t hash; /* That they should then have. */
} lwi_fluid_message;

/* A twig as it was before a step changed it. */
typedef struct lwi_graft {
    lwi_twig *twig, *children;
    uint16_t content;
} lwi_graft;

typedef struct lwi_job {
    lwi_twig *twig;
    uint32_t part;
    uint64_t seams;
    lwi_piece *piece; /* NULL until it is made. */
} lwi_job;

typedef enum lwi_aim {
    LWI_TO_SPLIT,
    LWI_TO_MERGE
} lwi_aim;

/* Something that the viewers want done. */
typedef struct lwi_wish {
    lwi_twig *twig;
    lwi_aim aim;
    double turn; /* The least goes first. */
} lwi_wish;

typedef struct lwi_step {
    uint64_t serial;
    struct {
        lwi_graft *at;
        size_t count, capacity;
    } grafts;
    struct {
        lwi_job *at;
        size_t count, capacity;
    } jobs;
    lwi_wish wishes[LWI_MOST_BATCH_MESHES]; /* Those that it grants. */
    size_t wish_count;
    bool edits, refines; /* It shows the field's changes; and the fluids' and the wishes. */
    double least_need;   /* Of the chunks that it splits by wish; infinite if there are none. */
} lwi_step;

typedef struct lwi_batch {
    struct lwi_batch *next;
    lw_stream_batch shown;
    lw_stream_item *removed, *added;
    lwi_piece **pieces; /* Those that it removes. */
} lwi_batch;

typedef struct lwi_scene {
    lw_context *context;
    lw_stream_desc desc; /* With the defaults resolved. */
    lw_mesh_desc form;

    lw_voxel field;       /* A snapshot, with fluids of the scene's own. */
    uint64_t snapshot;    /* Counts them, from 1. */
    lwi_box_list changes; /* Where the meshes are older than it. */
    size_t changes_noted; /* The first so many have marked what is stale. */
    lwi_viewers viewers;  /* In no order. */
    double farthest;      /* Metres: the greatest of their distances. */

    lwi_fluid_message message; /* Still to be read. */
    lwi_box_list floods;       /* Where the fluids' meshes are older than the fluids. */
    uint64_t flood_cursor;
    bool astray; /* The last message left the fluids unlike the host's. */

    lwi_box_list regrowth; /* Where the plants that are shown are out of date. */

    lwi_twig roots[8];
    lwi_step step;
    lwi_piece *stock; /* The newest first. */
    uint64_t last_id, shown_bytes, stock_bytes, reused;
    uint32_t backlog;
    uint32_t put_off; /* Steps in a row that showed edits alone. */
    bool settled;     /* The viewers have no wish left. */

    /* While memory is short, a chunk is split only if its need is above the bar. */
    double bar;
    double refused_need; /* Of a step that did not fit; otherwise infinite. */
    bool bar_may_fall;   /* Something has changed since it last rose. */
} lwi_scene;

static inline double lwi_twig_side(const lwi_scene *scene, const lwi_twig *twig)
{
    return lwi_voxel_size(&scene->field, twig->chunk.level) * LW_CHUNK_SIDE;
}

/* A change outside this box leaves the meshes of the chunk, and of any inside it, as they were. */
static inline lw_box lwi_chunk_reach(const lwi_scene *scene, const lw_chunk *chunk)
{
    return lwi_chunk_box(&scene->field, chunk, 3);
}

static inline bool lwi_twig_has_part(const lwi_scene *scene, const lwi_twig *twig, uint32_t part)
{
    uint16_t content = twig->children ? LWI_HIDDEN : twig->chunk.content;
    if (part == LW_STREAM_PART_GROUND)
        return content == LW_CHUNK_SURFACE;
    if (part == LW_STREAM_PART_PLANTS)
        return content == LW_CHUNK_SURFACE && scene->desc.flora;
    return (scene->desc.flags &
            (part == LW_STREAM_PART_WATER ? LW_STREAM_WATER : LW_STREAM_FLUIDS)) &&
           (content == LW_CHUNK_SURFACE || content == LW_CHUNK_EMPTY);
}

/* ---- tree.c ---- */

void lwi_scene_plant(lwi_scene *scene);
void lwi_scene_free(lwi_scene *scene);
/* Frees eight twigs, which may be NULL, with all that is below them. */
void lwi_twigs_free(lwi_twig *twigs);

/* The widest gap between two chunks along an axis, in chunks of level 0: 0 if they touch, and less
 * if they overlap. */
int64_t lwi_chunk_gap(const lw_chunk *a, const lw_chunk *b);

/* Visits, in a fixed order, each leaf that touches a chunk or overlaps it. It stops at a failure.
 */
typedef lw_status (*lwi_leaf_fn)(void *data, lwi_twig *leaf);
lw_status lwi_each_leaf_at(lwi_scene *scene, const lw_chunk *chunk, lwi_leaf_fn visit, void *data);

/* What a chunk's ground takes from the finer leaves that touch it from outside. */
typedef struct lwi_seams {
    uint64_t hash;  /* 0 if there are none. */
    uint32_t depth; /* Levels down to the finest. */
} lwi_seams;
lwi_seams lwi_seams_of(lwi_scene *scene, const lw_chunk *chunk);

lw_status lwi_twig_content(lwi_scene *scene, lwi_twig *twig, uint16_t *content, lw_error *error);

/* These change the tree as a part of the step. New children are hidden leaves. */
lw_status lwi_graft_leaf(lwi_scene *scene, lwi_twig *twig, uint16_t content, lw_error *error);
lw_status lwi_graft_children(lwi_scene *scene, lwi_twig *leaf, lw_error *error);
void lwi_undo_grafts(lwi_scene *scene);

/* ---- demand.c ---- */

typedef struct lwi_verdict {
    bool seen, split;
    bool passing;   /* It is split, and so vast that it is never meshed or bounded. */
    bool held_back; /* The bar alone keeps it whole. */
    double need;    /* How large it looks to those who would split it: about its side / distance. */
    size_t viewers; /* The first so many decide all that is below it. */
} lwi_verdict;

/* What the first `count` viewers ask of a twig. It reorders them. */
lwi_verdict lwi_judge(lwi_scene *scene, const lwi_twig *twig, size_t count);
double lwi_turn_to_split(const lwi_scene *scene, const lwi_twig *twig, size_t count);
double lwi_turn_to_merge(const lwi_scene *scene, const lwi_twig *twig, size_t count);
/* Whether other viewers would still see half of the step's meshes, and have half its wishes. */
bool lwi_step_is_wanted(const lwi_scene *scene, const lwi_viewers *viewers);

/* ---- survey.c and plan.c ---- */

/* Makes a leaf what the viewers want, but splits it only while it is too vast to mesh or the step
 * has fewer than `grafts`. */
lw_status lwi_settle_leaf(lwi_scene *scene, lwi_twig *leaf, size_t grafts, lw_error *error);
lw_status lwi_split_leaf(lwi_scene *scene, lwi_twig *leaf, size_t grafts, lw_error *error);

/* Adds the most pressing wishes to the step, until it has about so many meshes. */
lw_status lwi_grant_wishes(lwi_scene *scene, uint32_t meshes, lw_error *error);

/* After it, and also when it fails, the step must be committed or taken back. */
lw_status lwi_plan_step(lwi_scene *scene, lw_error *error);

/* ---- fluids.c ---- */

/* Applies the message, if there is one, and lists the floods. It may be tried again. */
lw_status lwi_read_fluid_message(lwi_scene *scene, lw_error *error);

/* ---- pieces.c ---- */

/* One thread's working memory. */
typedef struct lwi_workshop {
    struct lwi_workshop *next;
    struct lwi_mesher *mesher;
    lw_mesh *mesh;
    lw_flora_stand *plants; /* Made when it is needed. */
    struct {
        lw_chunk *at;
        size_t count, capacity;
    } chunks;
} lwi_workshop;

void lwi_workshop_destroy(lwi_workshop *shop);

/* It only reads the scene. A NULL `*shop` is made. */
lw_status lwi_do_job(lwi_scene *scene, lwi_job *job, lwi_workshop **shop, lw_error *error);

void lwi_piece_release(lwi_piece *piece);
/* These hand over an owner's share. */
void lwi_stock_put(lwi_scene *scene, lwi_piece *piece);
lwi_piece *lwi_stock_take(lwi_scene *scene, const lwi_job *job);
/* Keeps the newest that fit and that no change reaches. */
void lwi_stock_trim(lwi_scene *scene, uint64_t bytes, const lw_box *changes, size_t count);

/* ---- plants.c ---- */

lw_status lwi_do_plant_job(lwi_scene *scene, lwi_job *job, lwi_workshop *shop, lw_error *error);

/* Adds to the regrowth wherever plants may feel those changes to the ground. */
lw_status lwi_note_regrowth(lwi_scene *scene, const lw_box *changes, size_t count, lw_error *error);

/* ---- commit.c ---- */

/* Ends a step whose jobs are done. It gives no batch if the host would see nothing of it, or if it
 * does not fit in memory and is taken back, as it also is on failure. */
lw_status lwi_commit_step(lwi_scene *scene, lwi_batch **batch, lw_error *error);
void lwi_take_back_step(lwi_scene *scene);
void lwi_batches_free(lwi_batch *first);

#endif
