/* What other stages may ask of the climate. */
#ifndef LWI_CLIMATE_H
#define LWI_CLIMATE_H

#include "planet/stage.h"

/* How fast the air cools with height, in K/m. A small sphere's is steeper, as its hills are low. */
double lwi_lapse_rate(const lw_surface *surface);

/* The year's rain in mm and mean temperature in deg C, from a coarser run of the climate model.
 * Either may be NULL. It reports no progress. */
lw_status lwi_estimate_climate(lwi_stage *stage, const float *height, float *rainfall,
                               float *temperature);

#endif
