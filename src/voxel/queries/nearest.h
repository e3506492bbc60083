/* From samples near the surface to the points of it that are nearest to a capsule. */
#ifndef LWI_NEAREST_H
#define LWI_NEAREST_H

#include "voxel/queries/queries.h"

#define LWI_MOST_SEEDS 12

/* One search. Positions are from the capsule's base. */
typedef struct lwi_seed {
    lwi_vec3 point;
    lwi_plane planes[4]; /* The solid is taken to be where they all allow. */
    lwi_vec3 taken_at[4];
    uint32_t plane_count, rounds, descents;
    bool projected; /* The point is the nearest that the planes allow. */
} lwi_seed;

typedef struct lwi_search {
    const lw_voxel *voxel;
    lwi_vec3 origin;
    lwi_capsule capsule; /* With its base at 0. */
    double reach, spacing, tolerance, difference;
    lwi_seed seeds[LWI_MOST_SEEDS];
    uint32_t seed_count;
    lwi_contacts *contacts;
    /* The nearest solid samples, which stand in where the gradient leads nowhere. */
    lwi_contacts witnesses;
    lw_error *error;
} lwi_search;

/* Starts a search from a sample. */
lw_status lwi_search_from(lwi_search *search, lwi_vec3 point, float density);

/* Runs all the searches to their ends. */
lw_status lwi_search_finish(lwi_search *search);

#endif
