/* A square of the water's lattice, and its triangles. */
#ifndef LWI_WATER_PATCH_H
#define LWI_WATER_PATCH_H

#include "terrain/features/internal.h"
#include "terrain/features/water_clip.h"

/* Cells along a patch's side. It has a ring of corners more, which only tell where water shows. */
#define LWI_PATCH 36
#define LWI_PATCH_CORNERS ((LWI_PATCH + 3) * (LWI_PATCH + 3))

/* How water shows at a corner. */
enum {
    LWI_CORNER_DRY,
    LWI_CORNER_NEARLY,
    LWI_CORNER_WET
};

typedef struct lwi_water_patch {
    lwi_vec3 feet[LWI_PATCH_CORNERS], asked[LWI_PATCH_CORNERS];
    lwi_cover covers[LWI_PATCH_CORNERS];
    lwi_water_vertex vertices[LWI_PATCH_CORNERS];
    float densities[LWI_PATCH_CORNERS];
    uint16_t asker[LWI_PATCH_CORNERS];
    uint8_t wet[LWI_PATCH_CORNERS];
    uint32_t columns, rows, asked_count;
} lwi_water_patch;

/* Adds each cell at a corner of which water shows. `mirrored` is for a lattice whose columns and
 * rows turn clockwise, seen from above. */
void lwi_add_water_patch(lwi_water_clip *clip, lwi_water_patch *patch, bool mirrored);

#endif
