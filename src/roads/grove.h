/* The spans of all lines, in a few trees of bounding boxes. */
#ifndef LWI_ROADS_GROVE_H
#define LWI_ROADS_GROVE_H

#include "roads/shape.h"

#define LWI_LEAF_SPANS 4
/* Each tree is more than twice the size of the next, and the first has fewer than 2^32 spans. */
#define LWI_MAX_TREES 32

typedef struct lwi_bounds {
    double low[3], high[3];
} lwi_bounds;

/* Its line may since have been removed. */
typedef struct lwi_tree_span {
    uint64_t line;
    uint32_t span;
} lwi_tree_span;

/* Box 1 holds all the spans. Box i gives the first half of its own to box 2i and the rest to box
 * 2i + 1, until a leaf's worth is left. */
typedef struct lwi_span_tree {
    lwi_tree_span *spans;
    lwi_bounds *boxes;
    size_t count;
} lwi_span_tree;

typedef struct lwi_grove {
    lwi_span_tree trees[LWI_MAX_TREES];
    uint32_t tree_count;
    size_t spans, dead_spans;
} lwi_grove;

/* Takes in the new lines, under the cache's lock. False if memory is short. */
bool lwi_grove_refresh(const lw_roads *roads);

void lwi_grove_note_removal(lw_roads *roads, const lwi_line *line);
void lwi_grove_destroy(lwi_grove *grove);

#endif
