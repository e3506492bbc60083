/* The erosion stage's working state, which its processes share. */
#ifndef LWI_EROSION_H
#define LWI_EROSION_H

#include "planet/drainage.h"
#include "planet/stage.h"

/* Stream power's constant times the whole span, at strength 1. It has no unit, so the same value
 * suits every size of cell: a cell with nothing upstream loses 1 - e^-this of its height above its
 * receiver. */
#define LWI_CUTTING 7.0

/* The uplift, as a share of a range's height, that holds the range up against that cutting. */
#define LWI_SUSTAINING_UPLIFT (0.14 * LWI_CUTTING)

typedef struct lwi_erosion {
    const lw_surface *surface;
    lwi_drainage drainage;
    struct lwi_moved {
        double uplifted, eroded, deposited, exported; /* m^3, as in lw_planet_info. */
    } moved;
    uint64_t key; /* For this step's draws. */
    float share;  /* Of the span at strength 1 that one step takes. */

    float *height;
    float *sediment;    /* m of loose cover. */
    float *uplift;      /* m in the whole span. */
    float *temperature; /* deg C; the year's mean. */
    float *softness;    /* 1 / hardness. */
    float *runoff;      /* m^2: the cell's area, weighted by how wet it is. */
    float *lowering;    /* m^3 that the cell lost in the last step. */

    /* Summed downstream: `runoff`, and `lowering`, which foretells this step's load. */
    struct lwi_stream {
        float flow, load;
    } * stream;
    float *change; /* m; working room. */
    float *plain;  /* m that a flood plain still reaches beyond the cell; working room. */
    /* The cross-section that reaches a cell from a glacier's middle, in m; working room. */
    struct lwi_trough {
        float floor, depth, half_width, distance;
    } * troughs;
} lwi_erosion;

/* Gives false if memory is short. */
bool lwi_erosion_step(lwi_erosion *erosion, uint64_t key);

/* Rivers cut, and lay down what they cannot carry. The drainage has been routed. */
void lwi_erode_rivers(lwi_erosion *erosion);

/* Soil creeps downhill. */
void lwi_creep(lwi_erosion *erosion);

/* Ice carves, along the drainage of the last step. */
void lwi_carve_ice(lwi_erosion *erosion, float strength);

#endif
