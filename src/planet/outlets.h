/* Where water leaves the land. */
#ifndef LWI_OUTLETS_H
#define LWI_OUTLETS_H

#include "planet/planet.h"

enum {
    LWI_OUTLET_NONE = 0,
    LWI_OUTLET_SEA,
    LWI_OUTLET_BORDER,
    LWI_OUTLET_SINK /* The bottom of a closed lake. */
};

/* Marks the sea and the border, and says whether there is any. `queue` has room for every cell. */
bool lwi_find_outlets(const lw_surface *surface, const float *height, uint8_t *outlet,
                      uint32_t *queue);

/* The same, with the cells that can be no sea, or NULL, in place of the layer `landlocked`. */
bool lwi_find_outlets_around(const lw_surface *surface, const float *height,
                             const uint8_t *landlocked, uint8_t *outlet, uint32_t *queue);

/* The first of the lowest cells. */
uint32_t lwi_lowest_cell(const float *height, uint32_t count);

#endif
