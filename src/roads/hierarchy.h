/* A customisable contraction hierarchy (Dibbelt, Strasser and Wagner 2016), in dense blocks as in a
 * multifrontal solver.
 *
 * The network is a tree of districts. A district owns the few nodes that part its two children, or
 * in a leaf all that are left, so a line always joins a district to itself or to an ancestor. Its
 * front is its own nodes and then its border: the ancestors' nodes that lines from within it reach.
 * It keeps the least time between each two nodes of its front, by ways that stay within it. */
#ifndef LWI_ROADS_HIERARCHY_H
#define LWI_ROADS_HIERARCHY_H

#include "roads/kernels.h"
#include "roads/network.h"

#define LWI_ROOT 0
#define LWI_MOST_DEPTH 128
#define LWI_BELOW UINT16_MAX /* An arc leads into a descendant. */

/* The most nodes in a new leaf. Larger leaves mean fewer districts to visit but more memory. */
#define LWI_LEAF_NODES 20

typedef struct lwi_district {
    uint32_t parent, depth;
    uint32_t own, width; /* Nodes of its own, and of its whole front. */
    uint32_t stride;     /* The width, padded to whole vectors with LWI_NEVER. */
    uint32_t height;     /* The most own nodes on any way from here down to a leaf. */
    /* Row i has the times from node i of the front, and then to it. Where no line is one-way they
     * are one matrix. The first is a block that holds the other arrays too. */
    double *ticks[2];
    uint32_t *in_parent; /* Where each node of the border is in the parent's front. */
    uint32_t *first_arc; /* For each own node, and one more. */
    lwi_arc *arcs;       /* Copies, so that tracing a route stays in one piece of memory. */
    uint32_t *front;

    uint32_t child[2];              /* LWI_NO_INDEX in a leaf. */
    uint32_t first_member, members; /* The list of its own nodes, which `front` catches up with. */
    uint32_t population;            /* Its members and all its descendants'. */
    uint32_t members_when_cut;
    bool stale, stale_below;
    lwi_vec3 normal; /* A plane near the cut, by which a new node picks a child. */
    double offset;
} lwi_district;

typedef struct lwi_address {
    uint32_t district; /* LWI_NO_INDEX for a node that has no lines. */
    uint32_t in_front;
} lwi_address;

typedef struct lwi_member {
    uint32_t next, previous;
    uint32_t generation; /* Of the node that was placed. */
    uint32_t mark;       /* For one step's own use; LWI_NO_INDEX between steps. */
} lwi_member;

typedef struct lwi_hierarchy {
    const lw_roads *roads;
    const lwi_roads_kernels *kernels;
    lwi_district *districts; /* A free one names the next in `parent`. */
    size_t district_capacity;
    uint32_t district_count, free_district;
    lwi_address *addresses;
    lwi_member *members;
    size_t address_capacity, member_capacity;
    uint32_t node_count; /* Those that the two arrays know. */
    uint32_t widest;     /* No stride is larger. */
    size_t all_widths;
    uint64_t all_entries;
} lwi_hierarchy;

/* hierarchy.c. Makes the hierarchy, or brings it up to date with the touched nodes. It gives
 * LW_ERROR_CAPACITY for a network that has no small cuts. After any failure there is none. */
lw_status lwi_hierarchy_repair(const lw_roads *roads, lwi_hierarchy **hierarchy);
void lwi_hierarchy_destroy(lwi_hierarchy *tree);
uint32_t lwi_common_district(const lwi_hierarchy *tree, uint32_t a, uint32_t b);
/* A new leaf, or LWI_NO_INDEX if memory is short. Pointers to districts do not outlast this. */
uint32_t lwi_district_add(lwi_hierarchy *tree, uint32_t parent);
/* Puts a node on a district's list. It leaves the populations to the caller. */
void lwi_district_enrol(lwi_hierarchy *tree, uint32_t district, uint32_t node);

/* dissection.c. Cuts a leaf up until its parts are small. */
lw_status lwi_district_dissect(lwi_hierarchy *tree, uint32_t district);

/* fronts.c */
lw_status lwi_fronts_refresh(lwi_hierarchy *tree);
void lwi_front_free(lwi_hierarchy *tree, lwi_district *district);

#endif
