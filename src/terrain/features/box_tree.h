/* An index of boxes that never changes: a packed R-tree. */
#ifndef LWI_BOX_TREE_H
#define LWI_BOX_TREE_H

#include "terrain/features/datum.h"

#include <world/core.h>

#define LWI_TREE_FAN 16
#define LWI_TREE_LEVELS 8

typedef struct lwi_extent {
    lwi_vec3 least, most;
} lwi_extent;

typedef struct lwi_tree_node {
    float least[3][LWI_TREE_FAN], most[3][LWI_TREE_FAN];
    float coarsest[LWI_TREE_FAN];
} lwi_tree_node;

/* All zeros is an empty tree. */
typedef struct lwi_box_tree {
    lwi_tree_node *nodes; /* One block, with `items` at its end. */
    uint32_t *items;
    uint32_t levels, first[LWI_TREE_LEVELS]; /* Each level's first node, the leaves first. */
    lwi_extent whole;
} lwi_box_tree;

/* An item, and the whole periods by which its copy is moved on a map that wraps. */
typedef struct lwi_hit {
    uint32_t item;
    float turns_x, turns_z;
} lwi_hit;

/* Gives an item's box, and the resolution from which it is no longer found. */
typedef lwi_extent lwi_item_fn(const void *data, uint32_t item, double *coarsest);

/* False if memory is short. */
bool lwi_box_tree_build(lw_context *context, lwi_box_tree *tree, uint32_t count, lwi_item_fn *item,
                        const void *data);
void lwi_box_tree_free(lwi_box_tree *tree);

/* Lists the items that touch a box, in an order that does not depend on the box. Gives their
 * count, or `capacity` + 1 if the list is full and there may be more. */
uint32_t lwi_box_tree_find(const lwi_box_tree *tree, const lwi_datum *datum, const lwi_extent *box,
                           double resolution, lwi_hit *hits, uint32_t capacity);

static inline lwi_vec3 lwi_hit_shift(const lwi_datum *datum, lwi_hit hit)
{
    return (lwi_vec3){hit.turns_x * datum->period_x, 0, hit.turns_z * datum->period_z};
}

static inline lwi_extent lwi_no_extent(void)
{
    return (lwi_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

/* A NaN adds nothing. */
static inline void lwi_extend(lwi_extent *box, lwi_vec3 least, lwi_vec3 most)
{
    box->least = (lwi_vec3){LWI_MIN(least.x, box->least.x), LWI_MIN(least.y, box->least.y),
                            LWI_MIN(least.z, box->least.z)};
    box->most = (lwi_vec3){LWI_MAX(most.x, box->most.x), LWI_MAX(most.y, box->most.y),
                           LWI_MAX(most.z, box->most.z)};
}

static inline lwi_extent lwi_extent_of(const lwi_vec3 *points, size_t count)
{
    lwi_extent box = lwi_no_extent();
    for (size_t i = 0; i < count; i++)
        lwi_extend(&box, points[i], points[i]);
    return box;
}

static inline lwi_extent lwi_widen(lwi_extent box, double margin)
{
    lwi_vec3 corner = {margin, margin, margin};
    return (lwi_extent){lwi_sub(box.least, corner), lwi_add(box.most, corner)};
}

static inline lwi_extent lwi_extent_about(lwi_vec3 centre, double reach)
{
    return lwi_widen((lwi_extent){centre, centre}, reach);
}

static inline bool lwi_extents_touch(const lwi_extent *a, const lwi_extent *b)
{
    return a->least.x <= b->most.x && b->least.x <= a->most.x && a->least.y <= b->most.y &&
           b->least.y <= a->most.y && a->least.z <= b->most.z && b->least.z <= a->most.z;
}

#endif
