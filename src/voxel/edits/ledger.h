/* What a field keeps besides its tree: undo, predictions, recent changes, and what it has been
 * sent. */
#ifndef LWI_LEDGER_H
#define LWI_LEDGER_H

#include "voxel/edits/edits.h"
#include "voxel/edits/tree.h"
#include "voxel/fluids/fluids.h"

#define LWI_LOGGED_BOXES 1024

/* A call that can be undone: the tree before it, and what nature has added since. */
typedef struct lwi_undo {
    lwi_node *before;
    lwi_shapes deposits;
} lwi_undo;

typedef struct lwi_prediction {
    uint64_t id;
    lwi_shapes shapes;
} lwi_prediction;

/* A region for which a copy has all up to a revision. */
typedef struct lwi_holding {
    lw_box region;
    uint64_t revision;
} lwi_holding;

/* A run of revisions that one field made. Another begins whenever a field that was loaded, or had
 * been following, changes itself: its revisions may have been used already for something else. */
typedef struct lwi_line {
    uint64_t id, parent;
    uint64_t fork; /* The last revision that it shares with its parent. */
} lwi_line;

typedef struct lwi_ledger {
    lwi_node *confirmed; /* The tree without the predictions. */
    struct lwi_store *store;
    lwi_edit_watcher watcher;

    lwi_undo *undo; /* A ring of `undo_depth`. */
    uint32_t undo_depth, undo_first, undo_count;

    lwi_prediction *predictions;
    size_t prediction_count, prediction_capacity;
    uint64_t last_prediction;

    uint64_t whole_revision; /* Up to which it has the whole world. */
    lwi_holding *holdings;   /* Each is newer than that. */
    size_t holding_count, holding_capacity;
    bool follows; /* Its last change came in a message. */
    bool leads;   /* It began its line itself, since it was made or loaded. */
    lwi_line line;

    uint64_t stamp; /* Rises with all that a store should keep, which the revision need not. */

    uint64_t logged;
    lw_box log[LWI_LOGGED_BOXES]; /* A ring. */
} lwi_ledger;

lwi_ledger *lwi_ledger_create(lw_context *context, uint32_t undo_depth);
void lwi_ledger_destroy(lwi_ledger *ledger);
void lwi_forget_undo(lwi_ledger *ledger);

static inline lwi_change lwi_begin_change(const lw_voxel *voxel, uint64_t revision, lw_error *error)
{
    return (lwi_change){voxel, voxel->ledger->store, revision, LW_OK, error};
}

/* A new share of `confirmed` with all the predictions on top, but for the one numbered `without`.
 */
lwi_node *lwi_with_predictions(lwi_change *change, lwi_node *confirmed, uint64_t without);

/* Puts both trees in place, with the caller's shares, and logs where what is shown has changed. */
void lwi_show(lw_voxel *voxel, lwi_node *confirmed, lwi_node *shown);

/* What a call's edits come to. */
typedef struct lwi_plan {
    lwi_change change;
    lw_voxel field; /* A snapshot, with the shapes so far. */
    lwi_shapes shapes;
    lwi_spring *springs;
    size_t spring_count, spring_capacity;
} lwi_plan;

/* Turns edits into shapes, and those into a tree on top of `root`. Free the plan in any case. */
lw_status lwi_plan_edits(const lw_voxel *voxel, lwi_node *root, const lw_edit_desc *edits,
                         size_t count, lwi_plan *plan, lw_error *error);
void lwi_plan_free(lwi_plan *plan);
lw_status lwi_plan_shape(lwi_plan *plan, const lwi_figure *figure, const void *data,
                         size_t data_size);

/* Reads and checks an edit, and gives a figure with its place, axes and material. */
lw_status lwi_read_edit(const lw_voxel *voxel, const void *given, lw_edit_desc *edit,
                        lwi_figure *figure, lw_error *error);

/* The edits that are made of samples. */
lw_status lwi_plan_smoothing(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure);
lw_status lwi_plan_rim(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure);
lw_status lwi_plan_paste(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure);

/* These fill their parts of a report on the change from one snapshot to another. */
lw_status lwi_measure_volumes(const lw_voxel *before, const lw_voxel *after,
                              const lwi_shapes *shapes, lw_edit_report *report, lw_error *error);
lw_status lwi_find_pieces(const lw_voxel *before, const lw_voxel *after, const lwi_shapes *shapes,
                          lw_edit_report *report, lw_error *error);

#endif
