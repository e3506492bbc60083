/* A plant's mesh in the making. */
#ifndef LWI_TREE_SKETCH_H
#define LWI_TREE_SKETCH_H

#include "core/mesh.h"
#include "tree/tree.h"

typedef struct lwi_sketch {
    const lw_tree *tree;
    uint32_t level;
    lwi_draft *draft;
    bool failed; /* Memory ran out, and nothing more is added. */
} lwi_sketch;

/* How a vertex is lit. */
typedef struct lwi_finish {
    lwi_vec3 normal; /* Of any length. */
    double shade;    /* From 0, in the open, to 1. */
    uint8_t part;
} lwi_finish;

/* Gives its index; those of a run of calls follow one another. */
uint32_t lwi_sketch_vertex(lwi_sketch *sketch, lwi_vec3 at, lwi_finish finish);
void lwi_sketch_triangle(lwi_sketch *sketch, uint32_t a, uint32_t b, uint32_t c);

/* Joins two rows of `count` vertices, and if `closed` their ends too. It faces the side from which
 * the rows run to the right with `upper` above. */
void lwi_sketch_band(lwi_sketch *sketch, uint32_t lower, uint32_t upper, uint32_t count,
                     bool closed);

/* A pointed leaf, `wing` to each side of its midrib. */
void lwi_sketch_leaf(lwi_sketch *sketch, lwi_vec3 stalk, lwi_vec3 midrib, lwi_vec3 wing,
                     lwi_finish finish);

/* The light on foliage at a place in a lobe, which may be NULL. All levels share it, so that a tree
 * keeps its look from one to the next. */
lwi_finish lwi_crown_finish(const lw_tree *tree, const lwi_lobe *lobe, lwi_vec3 at);

/* Whether the crown is drawn as masses, and not as leaves. */
bool lwi_sketch_is_solid(const lwi_sketch *sketch);

void lwi_sketch_leaves(lwi_sketch *sketch);
void lwi_sketch_masses(lwi_sketch *sketch);
void lwi_sketch_fronds(lwi_sketch *sketch);

/* As much as keeps the whole mesh within so many triangles. */
void lwi_sketch_wood(lwi_sketch *sketch, uint32_t most_triangles);

#endif
