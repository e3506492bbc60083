/* Worlds for the planet's tests. A test destroys each one's `planet`. */
#ifndef WORLD_FIXTURE_H
#define WORLD_FIXTURE_H

#include "test.h"

#include <math.h>
#include <string.h>
#include <world/world.h>

/* A planet with everything read out of it. */
typedef struct world {
    lw_planet *planet;
    const lw_surface *surface;
    lw_surface_info shape;
    lw_planet_info info;
    const float *elevation, *filled, *level, *drained_area, *discharge;
    const uint32_t *receiver, *lake;
    const uint8_t *water;
    double *positions, *areas;
    lw_lake *lakes;
    lw_river *rivers;
    uint32_t *river_cells;
    lw_river_point *river_points;
} world;

lw_planet_desc default_desc(uint64_t seed, uint32_t cells);

/* These destroy the surface that they are given. */
lw_planet *make_planet(lw_planet_desc desc, lw_surface *surface);
world make_world(lw_planet_desc desc, lw_surface *surface);

world make_island(uint64_t seed, uint32_t side, double cell_size);

/* The water stage alone, under an even climate in mm a year. */
world flood(lw_surface *surface, const float *elevation, float rain, float evaporation);

/* Reads a planet whose water stage has run. */
world read_world(lw_planet *planet);

const void *layer_of(const lw_planet *planet, const char *name);
void set_layer(lw_planet *planet, const char *name, const float *values);
void set_even_layer(lw_planet *planet, const char *name, float value);

/* name_01 for month 0. */
const char *month_name(const char *name, int month);

/* Rough ground from 1 to `top` metres, in whole metres so that it has flats and ties. */
float *random_heights(uint64_t seed, uint32_t count, uint32_t top);

uint32_t neighbours_of(const lw_surface *surface, uint32_t cell, uint32_t *neighbours);

/* Real ground, with RichDEM's largest basin in cells and the laws that its rivers obey. */
typedef struct real_dem {
    const char *name, *filled;
    double cell_x, cell_z, largest_basin, hack, bifurcation, concavity;
} real_dem;

extern const real_dem real_dems[3];

/* Sets the columns and rows of `grid`, if there is one. */
float *read_dem(const char *name, lw_surface_desc *grid);

/* Not eroded. */
world real_ground(const real_dem *dem);

/* From 0 for A to 4 for E. */
int koppen_group(int class);

/* Holds a world against every law of water that needs no reference. */
void expect_sound_water(const world *made);

#endif
