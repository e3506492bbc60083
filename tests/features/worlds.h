/* Worlds with water in them, and ways to look at it. */
#ifndef FEATURES_WORLDS_H
#define FEATURES_WORLDS_H

#include "test.h"

#include "core/random.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

#include <stdlib.h>

typedef enum world_kind {
    ISLAND,
    HEIGHTMAP, /* Hills with lakes in them, a hollow below sea level, and a coast. */
    HEXAGONS,  /* A map that wraps. */
    SMALL_PLANET,
    PLANET, /* Earth's size, with a region. */
    WORLD_KINDS
} world_kind;

typedef struct world {
    lw_planet *planet;
    lw_terrain *terrain;
    const lwi_features *features;
    const lwi_datum *datum;
    const char *name;
} world;

/* `scale` multiplies the number of cells along a side. */
world make_world(world_kind kind, uint64_t seed, uint32_t scale);
/* The White Mountains, from the reference data, on cells that are not square. */
world make_real_world(void);

/* Makes the terrain anew from the planet. */
void add_terrain(world *w, uint64_t seed);

void free_world(world *w);

double height_at(const world *w, lwi_vec3 at, double resolution);
lw_water_sample water_at(const world *w, lwi_vec3 at, double resolution);

/* A point of the datum, so many metres from another along two level axes. */
lwi_vec3 moved(const world *w, lwi_vec3 from, double first, double second);

/* A point at random within `reach` metres along each of those axes. */
lwi_vec3 scattered(const world *w, lwi_vec3 from, double reach, uint64_t key);

/* A point by a river or a lake, at random, and the size of that feature. */
lwi_vec3 by_the_water(const world *w, uint64_t key, double *size);

#endif
