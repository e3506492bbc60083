/* The working state of a region's land stage. */
#ifndef LWI_REGION_LAND_H
#define LWI_REGION_LAND_H

#include "planet/region_patch.h"

/* The parent's layers, whose values have been checked. */
typedef struct lwi_parent_land {
    const lw_surface *surface;
    const lwi_waters *waters;
    const float *elevation, *level, *discharge, *drained_area, *rainfall, *evaporation;
    const float *uplift, *hardness; /* May be NULL. */
    const uint32_t *receiver, *lake;
    const uint8_t *water;
} lwi_parent_land;

typedef struct lwi_refining {
    lwi_stage *stage;
    lwi_parent_land parent;
    float *relief, *ruggedness, *held_level, *inflow;
    float *shift[2];     /* Cells east and south by which the parent's forms are moved. */
    uint32_t *lake;      /* The parent's lake that covers a cell, or LW_NO_INDEX. */
    float *fade;         /* From 0 on the border to 1 a little way in. */
    uint8_t *landlocked; /* Whether the parent has a lake here, or no sea nearby. */
    uint8_t *outlet;     /* An LWI_OUTLET_ kind. */
} lwi_refining;

/* Sets every array but `outlet`, with the lakes but without the rivers. */
lw_status lwi_shape_ground(const lwi_refining *land, const lwi_patch *patch);

/* Sets `held_level` along the parent's rivers, and `inflow` where they enter. Gives false if
 * memory is short. */
bool lwi_lay_courses(const lwi_refining *land);

#endif
