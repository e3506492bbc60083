/* The fewest nodes that part a graph's first nodes from its last. */
#ifndef LWI_ROADS_CUT_H
#define LWI_ROADS_CUT_H

#include "core/ids.h"

enum {
    LWI_LOW_SIDE,
    LWI_HIGH_SIDE,
    LWI_IN_CUT
};

typedef struct lwi_cut_node {
    uint32_t first, last; /* Its range of `neighbours`, which come highest first. */
    uint32_t fed_by;      /* The rest is the search's own. */
    uint32_t entered, left;
} lwi_cut_node;

typedef struct lwi_cut_step {
    uint32_t entered, at, next;
} lwi_cut_step;

typedef struct lwi_cut {
    uint32_t count;
    uint32_t margin; /* So many nodes at each end are to be parted. They may be in the cut. */
    lwi_cut_node *nodes;
    uint32_t *neighbours;
    lwi_cut_step *path; /* Room for `count`. */
    uint32_t round;
} lwi_cut;

/* False if it takes more than `most` nodes. */
bool lwi_cut_find(lwi_cut *cut, uint32_t most);

static inline uint32_t lwi_cut_side(const lwi_cut *cut, uint32_t node)
{
    if (cut->nodes[node].left == cut->round)
        return LWI_LOW_SIDE;
    return node < cut->margin || cut->nodes[node].entered == cut->round ? LWI_IN_CUT
                                                                        : LWI_HIGH_SIDE;
}

#endif
