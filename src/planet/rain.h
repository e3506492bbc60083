/* A year's rain from the prevailing wind, the distance from the sea and the mountains upwind. */
#ifndef LWI_RAIN_H
#define LWI_RAIN_H

#include "planet/stage.h"

/* Fills `rainfall`, in mm a year. */
lw_status lwi_estimate_rain(lwi_stage *stage, const float *height, float *rainfall);

#endif
