/* Cities of the built-in economy, for the tests and the benchmark. */
#ifndef TOWNS_H
#define TOWNS_H

#include <world/circuit.h>

typedef struct town_plan {
    uint64_t seed, world;
    double x, z, width; /* Its middle, and the side of its square, in metres. */
    double people;
    uint32_t homes, copies; /* Of each type of home, and of each other type. */
    double roughness;       /* Each type's size is wrong by up to this factor, either way. */
} town_plan;

/* Adds a city with its facilities, but no links. */
lw_status town_found(lw_circuit *circuit, const town_plan *plan, uint64_t *city, lw_error *error);

#endif
