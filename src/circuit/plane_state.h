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

/* For each child, a box round the centres below it, and how far any disc reaches beyond that. */
typedef struct lwi_plane_node {
    float least[3][LWI_PLANE_FAN], most[3][LWI_PLANE_FAN], reach[LWI_PLANE_FAN];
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

/* A walk through the index, which can be taken up again where it stopped. */
typedef struct lwi_plane_search {
    const lwi_plane_index *index;
    float centre[3], reach;
    uint32_t level; /* The index's `levels` when it is over. */
    uint32_t node[LWI_PLANE_LEVELS], waiting[LWI_PLANE_LEVELS];
} lwi_plane_search;

#define LWI_PLANE_BATCH 256

typedef struct lwi_plane_kernels {
    void (*start)(lwi_plane_search *search);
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

/* A radius as a float, grown to cover the rounding of the disc's centre. */
float lwi_disc_reach(const lwi_disc *disc);

/* The same disc, with its centre brought onto a map that repeats. */
lwi_disc lwi_plane_fold(const lwi_plane *plane, const lwi_disc *disc);

#endif
