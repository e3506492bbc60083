/* Snow that gathers and melts through the year, by the degree-day method. */
#ifndef LWI_SNOWPACK_H
#define LWI_SNOWPACK_H

#include <world/planet.h>

/* Fills `released` with the rain and meltwater that reach the ground in each month, which sum to
 * the year's rain, and gives the share of the year for which snow lies. That is 1 only where more
 * falls than can melt. Months are in deg C and mm. */
float lwi_snowpack(const float temperature[LW_MONTHS], const float rain[LW_MONTHS],
                   float released[LW_MONTHS]);

#endif
