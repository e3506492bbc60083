/* One species' sowing in a block. */
#ifndef LWI_FLORA_SOWING_H
#define LWI_FLORA_SOWING_H

#include "flora/search.h"

typedef struct lwi_sower {
    lwi_search *search;
    const lwi_rect *block;
    lwi_rect rect; /* Beyond which no seed is kept. */
    uint32_t index;
    const lwi_species *species;
} lwi_sower;

static inline double lwi_vigour_in(const lw_flora_species_desc *desc,
                                   const lwi_local_climate *climate)
{
    double vigour = lwi_thriving(desc->temperature, climate->temperature);
    if (vigour > 0)
        vigour *= lwi_thriving(desc->rainfall, climate->rainfall) *
                  lwi_thriving(desc->forest, climate->forest);
    return vigour;
}

/* Makes seeds of the candidates that do not fall between the clumps. False if memory is short. */
bool lwi_sift(const lwi_sower *sow);

/* Round the first so many seeds, by the climate at each. */
bool lwi_sow_guests(const lwi_sower *sow, size_t seeds);

/* Fills the list's `crops` for its nodes, or leaves it empty if no farm is near any. */
bool lwi_sample_crops(const lwi_search *search, size_t count);

/* Low plants find farmland open. Tall ones are sown as in the wild, and so stand in its hedges. */
double lwi_vigour_at(const lwi_sower *sow, size_t node);

/* Keeps those of the room's `seeds` that suit the crop where they fell; gives their count. */
size_t lwi_weed(const lwi_sower *sow, size_t count);

#endif
