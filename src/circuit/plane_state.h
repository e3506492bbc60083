/* What a plane holds, and the index and kernels behind its sums. */
#ifndef LWI_PLANE_STATE_H
#define LWI_PLANE_STATE_H

#include "circuit/plane.h"
#include "core/dispatch.h"
#include "core/ids.h"

#define LWI_PLANE_FAN 16   /* Children of a node: one vector at the widest level. */
#define LWI_PLANE_LEVELS 7 /* Enough for LWI_PLANE_MAX_COUNT. */
/* Past this many removals between refreshes, every integrator counts as changed. */
#define LWI_PLANE_VACATED 32

/* Times here count refreshes, from 1. They say only what can be skipped, and are not saved. */
typedef struct lwi_modifier {
    lwi_disc disc;
    double height;
    double profile;
    uint64_t changed; /* The first refresh to see it as it is. */
} lwi_modifier;

typedef struct lwi_integrator {
    lwi_disc disc;
    uint64_t summed; /* The last refresh at which its sum was known to hold, or 0. */
} lwi_integrator;

typedef struct lwi_schedule {
    uint64_t next; /* The beat at which it is due. */
    uint32_t period, phase;
} lwi_schedule;

/* A leaf's children are discs. Any other node has a box round all the discs below each child. */
typedef union lwi_plane_node {
    struct {
        float centre[3][LWI_PLANE_FAN], reach[LWI_PLANE_FAN];
    } discs;
    struct {
        float least[3][LWI_PLANE_FAN], most[3][LWI_PLANE_FAN];
    } boxes;
} lwi_plane_node;

/* A full tree over the modifiers in Morton order. The order is of absolute positions, so a sum's
 * bits depend on the modifiers under it alone, and skipping an unchanged sum alters nothing. */
typedef struct lwi_plane_index {
    lwi_plane_node *nodes;
    uint32_t *order;
    uint64_t *keys; /* Room for sorting. */
    size_t node_capacity, order_capacity, key_capacity;
    uint32_t levels;                  /* 0 with no modifiers. */
    uint32_t first[LWI_PLANE_LEVELS]; /* Each level's first node, from the leaves up. */
} lwi_plane_index;

/* The nodes of one level that a search has yet to look into. */
#define LWI_PLANE_FRONT 64

typedef struct lwi_plane_front {
    uint32_t next, count;
    uint32_t nodes[LWI_PLANE_FRONT];
} lwi_plane_front;

/* A walk through the index, which can be taken up again where it stopped. */
typedef struct lwi_plane_search {
    const lwi_plane_index *index;
    float centre[3], reach, least[3], most[3];
    uint32_t level; /* The lowest with nodes in its front, or the index's `levels` at the end. */
    lwi_plane_front fronts[LWI_PLANE_LEVELS];
} lwi_plane_search;

#define LWI_PLANE_BATCH 256

typedef struct lwi_plane_kernels {
    void (*start)(lwi_plane_search *search); /* The index must not be empty. */
    /* Gives up to LWI_PLANE_BATCH more of the modifiers that may reach the disc, in order. */
    size_t (*find)(lwi_plane_search *search, uint32_t *found);
    /* Adds their volumes within the disc to `sum`, one by one. */
    double (*add)(const lwi_modifier *modifiers, const uint32_t *found, size_t count,
                  const lwi_disc *disc, double sum);
} lwi_plane_kernels;

LWI_DECLARE_KERNELS(lwi_plane_kernels, lwi_plane_sums);

struct lwi_plane {
    lw_context *context;
    const lwi_plane_kernels *kernels;
    double wrap[3];
    lwi_ids modifier_ids, integrator_ids;
    lwi_modifier *modifiers;
    lwi_integrator *integrators;
    lwi_schedule *schedules;
    double *integrals;
    uint64_t *due; /* Room for sorting the integrators that a refresh looks at. */
    size_t due_capacity;
    size_t modifier_capacity, integrator_capacity, schedule_capacity, integral_capacity;

    uint64_t refresh; /* The next one. */
    lwi_plane_index index;
    bool index_is_stale;
    uint32_t vacated_count;
    lwi_disc vacated[LWI_PLANE_VACATED];
};

bool lwi_plane_index_reserve(lw_context *context, lwi_plane_index *index, size_t modifiers);
void lwi_plane_index_build(const lwi_plane *plane, lwi_plane_index *index);
void lwi_plane_index_free(lwi_plane_index *index);

/* Discs that are close mostly have keys that are. */
uint32_t lwi_disc_key(const lwi_disc *disc);

/* A radius as a float, grown to cover the rounding of the disc's centre and of a box round it. */
float lwi_disc_reach(const lwi_disc *disc);

/* The same disc, with its centre brought onto a map that repeats. */
lwi_disc lwi_plane_fold(const lwi_plane *plane, const lwi_disc *disc);

#endif
