/* What the realm has built, and what it has yet to build. */
#ifndef LWI_WORKS_H
#define LWI_WORKS_H

#include "core/memory.h"
#include "realm/realm.h"
#include "structure/town.h"
#include "terrain/features/datum.h"
#include "voxel/boxes.h"

/* Bits for the state of a plot or a bridge. */
enum {
    LWI_WORK_BUILT = 1,
    LWI_WORK_VACANT = 2, /* It will never be built. */
    LWI_WORK_TOUCHED = 4 /* By an edit of the host's. */
};

#define LWI_WORK_SETTLED (LWI_WORK_BUILT | LWI_WORK_VACANT)

/* Metres. */
#define LWI_SHORTEST_BRIDGE 4.0
#define LWI_LONGEST_BRIDGE 500.0
#define LWI_LARGEST_PLOT 70.0 /* From its middle to any part of what stands on it. */

/* This is saved whole. */
typedef struct lwi_bridge {
    uint64_t line; /* 0 while it is cut. */
    uint64_t nodes[2];
    uint64_t key; /* These three are the line's, while it is cut. */
    int64_t time;
    uint32_t flags;
    uint32_t state;
    lwi_vec3 ends[2];
    lwi_vec3 crown; /* The middle of its deck, once it has been designed. */
    double width;
} lwi_bridge;

/* In place of a town's index. */
#define LWI_WORK_BRIDGES (LWI_NO_INDEX - 1)

/* A plot of a town, or a bridge. */
typedef struct lwi_work {
    uint32_t town, index;
} lwi_work;

/* This is saved whole. */
typedef struct lwi_works_facts {
    lwi_work job;   /* What is half built; its `town` is LWI_NO_INDEX if nothing is. */
    uint32_t laid;  /* Of that one's edits. */
    uint32_t spent; /* Of this tick's allowance, if the tick failed. */
    uint32_t has_ways;
} lwi_works_facts;

typedef struct lwi_town_works {
    size_t first_plot;
    uint32_t left; /* Plots that are not settled. */
} lwi_town_works;

typedef struct lwi_works {
    lwi_works_facts facts;
    lwi_datum datum;
    lwi_town_works *towns;
    uint8_t *plots; /* Their states, town after town. */
    lwi_bridge *bridges;
    uint32_t town_count, bridge_count;
    size_t plot_count, town_capacity, plot_capacity, bridge_capacity;

    /* None of the rest is saved, or changes any result. */
    lw_structure *design; /* Of the job, or NULL. */
    uint64_t cursor;      /* In the field's changes, up to which the decks have been inspected. */
    bool inspects_all;
    uint32_t farms_before; /* The count to go back to, if the last towns are dropped. */
} lwi_works;

static inline lwi_vec3 lwi_works_foot(const lw_realm *realm, const double *position)
{
    return lwi_datum_foot(&realm->works->datum, lwi_vec3_at(position));
}

static inline uint32_t lwi_work_state(const lwi_works *works, lwi_work work)
{
    return work.town == LWI_WORK_BRIDGES
               ? works->bridges[work.index].state
               : works->plots[works->towns[work.town].first_plot + work.index];
}

static inline size_t lwi_works_plot_count(const lw_realm *realm, uint32_t town)
{
    return realm->towns[town].plan ? realm->towns[town].plan->plot_count : 0;
}

/* ---- works.c ---- */

/* Gives the towns from `first` on their places among the plots, with no state. */
bool lwi_works_list_plots(lw_realm *realm, uint32_t first);

/* ---- farmland.c, streets.c and ways.c: these change the terrain ---- */

/* With `has_ways` unset, the settlement's farmland comes too. */
lw_status lwi_works_lay_farms(lw_realm *realm, uint32_t first, lw_error *error);
lw_status lwi_works_lay_streets(lw_realm *realm, uint32_t first, lw_error *error);
void lwi_works_drop_streets(lw_realm *realm, uint32_t town);
lw_status lwi_works_lay_ways(lw_realm *realm, lw_error *error);

/* ---- plots.c ---- */

/* An upright box that holds what stands on a plot. */
typedef struct lwi_footprint {
    lwi_vec3 middle; /* On the ground. */
    lwi_vec3 across, up, front;
    double half_width, half_depth, height;
} lwi_footprint;

lwi_footprint lwi_works_footprint(const lw_realm *realm, uint32_t town, uint32_t plot);

/* The year's mean temperature and its rain at a town. */
void lwi_works_climate(const lwi_town_facts *town, double *temperature, double *rainfall);

/* Whether people still keep its streets and yards open. */
bool lwi_works_is_tended(const lwi_town_facts *town);

/* The index of the plot on which it has a pyramid, or LWI_NO_INDEX. */
uint32_t lwi_works_pyramid(const lw_realm *realm, uint32_t town);

/* Whether something else has the place of a plot. */
bool lwi_works_is_taken(const lw_realm *realm, uint32_t town, uint32_t plot);

lw_status lwi_works_design_plot(const lw_realm *realm, lwi_work work, lw_structure **structure,
                                lw_error *error);

/* ---- designs.c ---- */

lw_status lwi_works_design(const lw_realm *realm, lwi_work work, lw_structure **structure,
                           lw_error *error);

/* Whether it has not been begun, and as things are never will be. */
bool lwi_work_stays_empty(const lw_realm *realm, lwi_work work);

/* ---- building.c ---- */

/* Does one tick's share near the viewers. */
lw_status lwi_works_build_some(lw_realm *realm, lw_error *error);

/* Finishes the job, if there is one; and builds a work that is not settled. */
lw_status lwi_works_finish(lw_realm *realm, lw_error *error);
lw_status lwi_works_build(lw_realm *realm, lwi_work work, lw_error *error);

/* ---- watch.c ---- */

void lwi_works_watch(lw_realm *realm);

/* The field without its predictions, for const calls until it next changes. */
lw_voxel lwi_works_confirmed(const lw_realm *realm);

/* Holds what would be built. */
lw_box lwi_work_box(const lw_realm *realm, lwi_work work);

/* Whether the host has touched it, and not undone that. */
bool lwi_work_is_disturbed(const lw_realm *realm, lwi_work work);

/* ---- overgrowth.c ---- */

lw_status lwi_works_overgrow(lw_realm *realm, uint32_t town, const lw_structure *ruin,
                             lw_error *error);

/* ---- bridges.c and decks.c ---- */

lw_status lwi_works_design_bridge(const lw_realm *realm, uint32_t index, lw_structure **structure,
                                  lw_error *error);

/* Cuts the lines of decks that are broken, and mends those of decks that are whole again. */
lw_status lwi_works_inspect_decks(lw_realm *realm, lw_error *error);

#endif
