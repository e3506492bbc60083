/* A scenario is a small run of one module whose results fold into a hash. Each is run on every
 * platform, SIMD level and thread count, and with each of its allocations failed in turn. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <world/world.h>

/* Passes on the first failure, having freed all that it made. */
typedef lw_status scenario_fn(lw_context *context, uint64_t *hash, lw_error *error);

scenario_fn scenario_core, scenario_noise, scenario_splat, scenario_formula, scenario_surface,
    scenario_planet, scenario_land, scenario_terrain, scenario_features, scenario_voxel,
    scenario_tiles, scenario_edits, scenario_fluids, scenario_queries, scenario_stream,
    scenario_roads, scenario_automaton, scenario_settlement;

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
