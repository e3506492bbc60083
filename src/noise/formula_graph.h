/* A formula as a graph. Equal parts are one node, and operands come before their users. */
#ifndef LWI_FORMULA_GRAPH_H
#define LWI_FORMULA_GRAPH_H

#include "noise/formula.h"

/* A node's index. After a failure every call gives node 0, which is the constant 0. */
typedef uint16_t lwi_ref;

/* The first nodes of every graph. */
enum {
    LWI_REF_ZERO,
    LWI_REF_X,
    LWI_REF_Y,
    LWI_REF_Z
};

typedef struct lwi_node {
    double value;
    lwi_ref operand[3];
    uint16_t op, index;
} lwi_node;

#define LWI_GRAPH_BUCKETS (2 * LW_FORMULA_MAX_STEPS)

typedef struct lwi_graph {
    lw_formula *formula;
    bool full; /* A node did not fit. */
    uint32_t count;
    lwi_node nodes[LW_FORMULA_MAX_STEPS];
    uint16_t buckets[LWI_GRAPH_BUCKETS]; /* A node's index plus one. */
    lwi_ref marks[LW_FORMULA_MAX_STEPS]; /* Working room. */
} lwi_graph;

/* The graph must be zeroed. */
void lwi_graph_init(lwi_graph *graph, lw_formula *formula);

lwi_ref lwi_graph_constant(lwi_graph *graph, double value);

/* Operands that the operation does not have are LWI_REF_ZERO. Constants are folded. */
lwi_ref lwi_graph_add(lwi_graph *graph, uint32_t op, uint32_t index, lwi_ref a, lwi_ref b,
                      lwi_ref c);

/* What `root` is at another position. */
lwi_ref lwi_graph_move(lwi_graph *graph, lwi_ref root, const lwi_ref position[3]);

/* Sets `marks` to 1 for `root` and all that it uses, and to 0 for the other nodes up to it. */
void lwi_graph_mark(lwi_graph *graph, lwi_ref root);

/* Gives the formula its steps. */
lw_status lwi_graph_lower(lwi_graph *graph, lwi_ref root, lw_error *error);

#endif
