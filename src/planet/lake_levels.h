/* How high the water stands in each depression, when evaporation may keep it from spilling. */
#ifndef LWI_LAKE_LEVELS_H
#define LWI_LAKE_LEVELS_H

#include "planet/drainage.h"

/* Gives each cell's water level, or its height where it is dry, and marks the bottom of each closed
 * lake as a sink among the drainage's outlets. There need be no outlet beforehand.
 *
 * `runoff` is what a cell yields as land, and `thirst` how much less it yields under water, both
 * in m^3/s. Gives false if memory is short. */
bool lwi_find_lake_levels(lwi_drainage *drainage, const float *height, const float *runoff,
                          const float *thirst, float *level);

#endif
