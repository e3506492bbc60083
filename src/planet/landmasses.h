/* A sphere's land, cut into surfaces of its own that no river crosses between.
 *
 * Each holds whole landmasses and a fringe of sea, in the sphere's order. Work on them skips the
 * ocean, stays in the cache, and can run side by side. */
#ifndef LWI_LANDMASSES_H
#define LWI_LANDMASSES_H

#include "planet/outlets.h"

typedef struct lwi_landmass {
    lw_surface surface; /* Rings and areas alone. A fringe cell's ring lacks the open sea. */
    uint32_t *cells;    /* Each one's number on the sphere. */
} lwi_landmass;

/* Gives them largest first, or none if `scratch` fails. `outlet` marks the sea. */
lwi_landmass *lwi_split_land(const lw_surface *sphere, const uint8_t *outlet, uint32_t *count,
                             lwi_scratch *scratch);

#endif
