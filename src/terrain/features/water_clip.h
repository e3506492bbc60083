/* Cutting the triangles of a water surface to a box, and putting them in a mesh. */
#ifndef LWI_WATER_CLIP_H
#define LWI_WATER_CLIP_H

#include "core/mesh.h"
#include "terrain/features/datum.h"

typedef struct lwi_water_vertex {
    double at[3];
    float level, normal[3], flow[3];
    uint32_t kind;
    uint32_t index; /* In the mesh, or LWI_NO_CORNER. */
} lwi_water_vertex;

typedef struct lwi_water_clip {
    lwi_draft *draft;
    double radius; /* Of the datum. */
    double least[3], most[3];
    double resolution;
    bool failed; /* Memory was short. */
} lwi_water_clip;

/* The corners run counter-clockwise seen from above. */
void lwi_add_water_triangle(lwi_water_clip *clip, lwi_water_vertex *a, lwi_water_vertex *b,
                            lwi_water_vertex *c);

#endif
