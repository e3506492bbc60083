/* The water stage's working state, which its lakes and its rivers share. */
#ifndef LWI_WATER_H
#define LWI_WATER_H

#include "planet/drainage.h"
#include "planet/seasons.h"

typedef struct lwi_water {
    lwi_stage *stage;
    lwi_drainage drainage;
    const float *elevation, *rainfall, *potential_evaporation;
    const float *inflow; /* May be NULL. */
    lwi_seasons seasons;

    /* The layers. */
    uint8_t *kind;
    uint32_t *lake;
    float *level, *drained_area, *discharge, *evaporation;

    lwi_waters *waters;
} lwi_water;

/* Groups the cells under water into lakes. These four give false if memory is short. */
bool lwi_find_lakes(lwi_water *water);

/* Follows the flows that are large enough into chains of cells. */
bool lwi_trace_rivers(lwi_water *water);

/* Gives each chain its smooth line and its channel's size. */
bool lwi_draw_rivers(lwi_water *water);

/* Writes the months of the discharge. */
bool lwi_spread_discharge(lwi_water *water);

#endif
