/* A scenario is a small run of one module whose results fold into a hash. Each is run on every
 * platform, SIMD level and thread count, and with each of its allocations failed in turn. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <world/world.h>

/* Passes on the first failure, having freed all that it made. */
typedef lw_status scenario_fn(lw_context *context, uint64_t *hash, lw_error *error);

scenario_fn scenario_core;
scenario_fn scenario_noise;
scenario_fn scenario_splat;
scenario_fn scenario_formula;
scenario_fn scenario_surface;
scenario_fn scenario_planet;
scenario_fn scenario_land;
scenario_fn scenario_terrain;
scenario_fn scenario_features;
scenario_fn scenario_voxel;
scenario_fn scenario_tiles;
scenario_fn scenario_tree;
scenario_fn scenario_edits;
scenario_fn scenario_fluids;
scenario_fn scenario_queries;
scenario_fn scenario_flora;
scenario_fn scenario_stream;
scenario_fn scenario_realm;
scenario_fn scenario_structure;
scenario_fn scenario_roads;
scenario_fn scenario_circuit;
scenario_fn scenario_ai;
scenario_fn scenario_traffic;
scenario_fn scenario_flock;
scenario_fn scenario_automaton;
scenario_fn scenario_settlement;
scenario_fn scenario_sky;
scenario_fn scenario_news;

typedef struct scenario {
    const char *name;
    scenario_fn *run;
} scenario;

/* Ends with a NULL name. */
extern const scenario scenarios[];

void scenario_fold(uint64_t *hash, const void *bytes, size_t size);

/* Sets flush-to-zero for this thread and those that it starts; gives 0 where there is none. */
int scenario_flush_to_zero(void);

#endif
