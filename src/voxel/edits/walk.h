/* Taking positions to their leaves, a strip at a time. */
#ifndef LWI_WALK_H
#define LWI_WALK_H

#include "voxel/edits/tree.h"

typedef struct lwi_visit {
    const lwi_node *leaf;
    lwi_cube cube;
    const lwi_strip *strip;
    lw_box box;             /* Holds the strip. */
    const uint16_t *owners; /* Which of the walk's positions each is. */
} lwi_visit;

typedef struct lwi_walk {
    const lw_voxel *voxel;
    const double *positions;
    void (*apply)(const struct lwi_walk *job, const lwi_visit *at);
    void *data;
    lw_error *error;
} lwi_walk;

/* For up to LWI_PROBES positions. Those that no edit reaches may be left out. */
lw_status lwi_walk_edits(const lwi_walk *job, size_t count);

/* The source is asked about those positions that still need it, so many at a time. */
#define LWI_GATHERED 256

/* The part of a leaf's cube in which it does anything. */
static inline lw_box lwi_leaf_reach(const lwi_node *leaf)
{
    lw_box box = leaf->baked ? LWI_EVERYWHERE : LWI_NOWHERE;
    for (size_t k = 0; k < leaf->count && !leaf->baked; k++)
        lwi_box_include(&box, leaf->items[k].shape->box.least, leaf->items[k].shape->box.most);
    return box;
}

/* Densities in `job->data`, as the edits leave them. */
void lwi_apply_densities(const lwi_walk *job, const lwi_visit *at);

#endif
