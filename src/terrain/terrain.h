/* A terrain's fields. */
#ifndef LWI_TERRAIN_H
#define LWI_TERRAIN_H

#include "terrain/features/features.h"

struct lw_terrain {
    lw_context *context;
    lwi_features *features;
    uint32_t material_count; /* lw_terrain_find_material() looks one up by name. */
    double radius;
    lw_surface *surface;
    const float *elevation;
    lw_noise *noise;
    lw_terrain_info info;
};

#endif
