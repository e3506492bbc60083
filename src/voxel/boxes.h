/* Boxes along the world's axes. Their faces are part of them. */
#ifndef LWI_BOXES_H
#define LWI_BOXES_H

#include "core/maths.h"
#include "core/vec3.h"

#include <stdbool.h>
#include <world/voxel.h>

/* Beyond any position, yet finite. */
#define LWI_FAR 1e18
#define LWI_EVERYWHERE ((lw_box){{-LWI_FAR, -LWI_FAR, -LWI_FAR}, {LWI_FAR, LWI_FAR, LWI_FAR}})
#define LWI_NOWHERE ((lw_box){{LWI_FAR, LWI_FAR, LWI_FAR}, {-LWI_FAR, -LWI_FAR, -LWI_FAR}})

static inline bool lwi_boxes_meet(const lw_box *a, const lw_box *b)
{
    bool meet = true;
    for (int axis = 0; axis < 3; axis++)
        meet &= (a->least[axis] <= b->most[axis]) & (b->least[axis] <= a->most[axis]);
    return meet;
}

static inline bool lwi_box_holds(const lw_box *outer, const lw_box *inner)
{
    bool holds = true;
    for (int axis = 0; axis < 3; axis++)
        holds &=
            (outer->least[axis] <= inner->least[axis]) & (inner->most[axis] <= outer->most[axis]);
    return holds;
}

static inline void lwi_box_include(lw_box *box, const double least[3], const double most[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->least[axis] = LWI_MIN(box->least[axis], least[axis]);
        box->most[axis] = LWI_MAX(box->most[axis], most[axis]);
    }
}

/* Its least is above its most if they do not meet. */
static inline lw_box lwi_box_overlap(const lw_box *a, const lw_box *b)
{
    lw_box both;
    for (int axis = 0; axis < 3; axis++) {
        both.least[axis] = LWI_MAX(a->least[axis], b->least[axis]);
        both.most[axis] = LWI_MIN(a->most[axis], b->most[axis]);
    }
    return both;
}

static inline lw_box lwi_box_grown(lw_box box, double margin)
{
    for (int axis = 0; axis < 3; axis++) {
        box.least[axis] -= margin;
        box.most[axis] += margin;
    }
    return box;
}

static inline lw_box lwi_box_about(lwi_vec3 centre, double reach)
{
    return lwi_box_grown((lw_box){{centre.x, centre.y, centre.z}, {centre.x, centre.y, centre.z}},
                         reach);
}

static inline double lwi_box_longest(const lw_box *box)
{
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = LWI_MAX(longest, box->most[axis] - box->least[axis]);
    return longest;
}

static inline void lwi_box_centre(const lw_box *box, double centre[3])
{
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = (box->least[axis] + box->most[axis]) / 2;
}

/* False for NaN too. */
static inline bool lwi_box_is_sound(const lw_box *box)
{
    return lwi_boxes_meet(box, box);
}

/* The body of lw_voxel_list_changes(), for a ring of `length` boxes into which `logged` have gone.
 */
lw_status lwi_read_box_log(const lw_box *log, size_t length, uint64_t logged, uint64_t *cursor,
                           lw_box *boxes, size_t capacity, size_t *count);

#endif
