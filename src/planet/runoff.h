/* How rain divides between the air and the rivers. */
#ifndef LWI_RUNOFF_H
#define LWI_RUNOFF_H

#include "core/maths.h"

/* The most that a layer of rain or evaporation may hold, in mm a year. */
#define LWI_MAX_RAIN 1e6f

/* The most that may flow into a cell from beyond the map, in m^3/s. */
#define LWI_MAX_INFLOW 1e15f

/* What land evaporates in a year, which is limited by the rain where that is scarce and by the
 * sun's energy where it is not (Turc 1954, Pike 1964). All are in mm. */
static inline float lwi_land_evaporation(double rain, double potential)
{
    double both = sqrt(rain * rain + potential * potential);
    return both > 1e-6 ? lwi_tidy(rain * potential / both) : 0;
}

#endif
