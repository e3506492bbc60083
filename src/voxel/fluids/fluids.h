/* What the rest of the voxel module asks of the fluids. A field's `fluids` may be NULL. */
#ifndef LWI_FLUIDS_H
#define LWI_FLUIDS_H

#include "core/serial.h"
#include "voxel/field.h"

typedef struct lwi_fluids lwi_fluids;

/* Lava that an eruption lets out. */
typedef struct lwi_spring {
    double position[3];
    double volume; /* m^3 */
} lwi_spring;

void lwi_fluids_destroy(lwi_fluids *fluids);

/* The ground is about to change within the boxes, and the revision to rise by 1. Nothing fails
 * after this call, which must not sample the ground; when it fails itself, it changes nothing. */
lw_status lwi_fluids_disturb(lw_voxel *voxel, const lw_box *boxes, size_t box_count,
                             const lwi_spring *springs, size_t spring_count, lw_error *error);

/* The same for copies that hold the same fluid. */
uint64_t lwi_fluids_hash(const lw_voxel *voxel);

/* What has changed in a region after revision `since`; with 0, all that is there. When the region
 * is LWI_EVERYWHERE it holds all that stepping depends on. A save is such a snapshot. */
void lwi_fluids_write(const lw_voxel *voxel, const lw_box *region, uint64_t since, lwi_bytes *out);

/* Applies the rest of `reader`, which lwi_fluids_write() wrote with the same region and `since`, or
 * changes nothing. The copy has had all up to `since`, perhaps more, and nothing newer than this.
 * The ground's own changes follow without a call of lwi_fluids_disturb(), and `revision` then
 * becomes the field's. */
lw_status lwi_fluids_read(lw_voxel *voxel, const lw_box *region, uint64_t since, uint64_t revision,
                          lwi_reader *reader, lw_error *error);

#endif
