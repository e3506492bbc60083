/* Parallel loops. The pieces depend on the count and the grain, never on the threads. */
#ifndef LWI_JOBS_H
#define LWI_JOBS_H

#include <world/core.h>

/* Handles the items from `begin` up to `end`. Its piece is number begin / grain. A job must not
 * start a parallel loop of its own, which could deadlock a host's job system. */
typedef void (*lwi_range_fn)(void *data, size_t begin, size_t end);

/* Runs `job` over `count` items, `grain` at a time, and returns when all are done. */
void lwi_parallel(lw_context *context, size_t count, size_t grain, lwi_range_fn job, void *data);

static inline size_t lwi_piece_count(size_t count, size_t grain)
{
    return count / grain + (count % grain != 0);
}

#endif
