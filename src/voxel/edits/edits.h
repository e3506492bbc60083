/* What the rest of the library asks of the edits.
 *
 * An edit changes the density only within a band of its shape's surface, and inside it. The band is
 * LWI_BAND voxels or more. Within it the density is about a distance; beyond it the field may jump,
 * but never across 0. A call here fails only when a page cannot be read. */
#ifndef LWI_EDITS_H
#define LWI_EDITS_H

#include "voxel/field.h"

#define LWI_BAND 1.5

/* What a shape does; and, as bits, what the edits in a place may do. */
enum {
    LWI_ADDS = 1,
    LWI_REMOVES = 2,
    LWI_PAINTS = 4
};

/* 0 if the edits surely leave a box as the source has it. */
uint32_t lwi_edits_in(const lw_voxel *voxel, const lw_box *box);

/* These turn the source's values into the field's. */
lw_status lwi_edit_densities(const lw_voxel *voxel, const double *positions, size_t count,
                             float *densities, lw_error *error);
lw_status lwi_edit_lattice(const lw_voxel *voxel, const lwi_lattice *lattice, float *densities,
                           lw_error *error);

/* Given the field's densities at up to LWI_PROBES positions: where an edit decides one, it writes
 * three floats for the change over `length` metres along each axis. */
lw_status lwi_edit_gradients(const lw_voxel *voxel, const double *positions, const float *densities,
                             size_t count, double length, float *gradients, lw_error *error);

/* Each position's material by the edits alone, which may be LW_SOURCE_MATERIAL. An added shape's
 * reaches over half a voxel into the air, so that a stamp's nearest sample has it. */
lw_status lwi_edit_materials(const lw_voxel *voxel, const double *positions, size_t count,
                             uint16_t *materials, lw_error *error);

/* Edits that nature makes, such as lava's rock: a revision, which undo leaves in place. It calls
 * lwi_fluids_disturb(). */
lw_status lwi_voxel_deposit(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                            lw_error *error);

/* One who builds lazily hears of the box of each shape of a host's edit: before it is made, when it
 * may deposit what should have been there, and after. */
typedef struct lwi_edit_watcher {
    lw_status (*before)(void *user, const lw_box *box, lw_error *error);
    void (*after)(void *user, const lw_box *box);
    void *user;
} lwi_edit_watcher;

/* In place of any other. It is not saved. */
void lwi_voxel_watch(lw_voxel *voxel, lwi_edit_watcher watcher);

/* Raises the revision for a change that is not of the ground, and gives it. */
uint64_t lwi_voxel_advance(lw_voxel *voxel);
/* For a change that takes no revision, but that the next flush must keep. */
void lwi_voxel_touch(lw_voxel *voxel);

/* Flushing in two steps, so that another thread can do the writing while the field changes. Taking
 * needs the field to itself, and gives NULL if there is no store or nothing new. Checkpoints may be
 * written from any thread if the field is `thread_safe`; an older one than the store's is skipped.
 */
typedef struct lwi_checkpoint lwi_checkpoint;
lw_status lwi_checkpoint_take(const lw_voxel *voxel, lwi_checkpoint **checkpoint, lw_error *error);
lw_status lwi_checkpoint_write(const lwi_checkpoint *checkpoint, lw_error *error);
void lwi_checkpoint_free(lwi_checkpoint *checkpoint);

#endif
