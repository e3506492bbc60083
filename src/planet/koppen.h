/* The Koppen-Geiger classes. */
#ifndef LWI_KOPPEN_H
#define LWI_KOPPEN_H

#include <world/planet.h>

/* An LW_KOPPEN_ class, from each month's mean in deg C and rain in mm. */
uint8_t lwi_koppen(const float temperature[LW_MONTHS], const float rain[LW_MONTHS]);

#endif
