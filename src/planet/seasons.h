/* The climate's months, as the stages after it read them. */
#ifndef LWI_SEASONS_H
#define LWI_SEASONS_H

#include "planet/stage.h"

/* Degrees either side of freezing that a layer of temperature may hold. */
#define LWI_MAX_TEMPERATURE 1000

typedef struct lwi_seasons {
    const float *temperature[LW_MONTHS], *rain[LW_MONTHS];
    const float *year_temperature, *year_rain;
} lwi_seasons;

/* Any of the layers may be missing but `rainfall`. */
lw_status lwi_seasons_read(const lwi_stage *stage, lwi_seasons *seasons);

/* A cell's months in deg C and mm, for which `temperature` must be there. The year's layers rule,
 * and the months only spread them, so a host may replace the year's alone. */
void lwi_seasons_of(const lwi_seasons *seasons, uint32_t cell, float temperature[LW_MONTHS],
                    float rain[LW_MONTHS]);

#endif
