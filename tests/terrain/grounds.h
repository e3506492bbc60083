/* Terrains to test, and places on them. */
#ifndef GROUNDS_H
#define GROUNDS_H

#include "core/maths.h"
#include "core/random.h"
#include "core/vec3.h"
#include "test.h"

#include <world/terrain.h>

#define EARTH 6371000.0

extern const char *const built_in_types[8];

/* With every stage run, and a region of 48 by 48 cells. */
lw_planet *make_planet(uint32_t cells, double radius, uint64_t seed);

/* A flat surface whose elevation is hills and sea, from -200 to 600 m. */
lw_surface *make_map(uint32_t kind, uint32_t wrap, double cell_size);

/* Any of the three may be NULL. */
lw_terrain *make_terrain(const lw_planet *planet, const lw_surface *surface, const char *only_type);
lw_terrain *make_bare_terrain(const lw_planet *planet, const lw_surface *surface);

lw_terrain_info info_of(const lw_terrain *terrain);
double density_at(const lw_terrain *terrain, lwi_vec3 at, double resolution);
double height_at(const lw_terrain *terrain, lwi_vec3 at, double resolution);
/* From 0 to 1. */
double weight_at(const lw_terrain *terrain, lwi_vec3 at, const char *material);

/* The position straight above or below another. `radius` is 0 for flat ground. */
lwi_vec3 at_altitude(double radius, lwi_vec3 at, double altitude);

/* Within `reach` of the origin along each axis. */
lwi_vec3 random_offset(uint64_t index, double reach);

/* On the ground: anywhere on a sphere, and within 20 km of the origin on a plane. */
lwi_vec3 random_ground(const lw_terrain *terrain, double radius, uint64_t index);

#endif
