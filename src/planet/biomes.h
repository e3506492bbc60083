/* The biomes stage's layers, which its living cover and its geology share. */
#ifndef LWI_BIOMES_H
#define LWI_BIOMES_H

#include "planet/seasons.h"

typedef struct lwi_biomes {
    lwi_stage *stage;
    lwi_seasons seasons;
    const float *elevation, *potential_evaporation, *level, *discharge;
    const uint8_t *water;
    const float *sediment, *volcanism, *rock_age, *uplift, *sea_ice; /* Each may be NULL. */

    uint8_t *koppen, *biome, *stone, *ore;
    float *snow, *soil_depth, *fertility, *marsh, *forest;
} lwi_biomes;

/* Fills every layer of some cells but `stone` and `ore`, as a job of lwi_parallel(). */
void lwi_cover_cells(void *data, size_t begin, size_t end);

/* Fills `stone` and `ore`, once the other layers are there. */
lw_status lwi_lay_rock(lwi_biomes *biomes);

#endif
