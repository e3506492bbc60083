/* A stage in progress. It writes to new arrays, which become layers only when it has succeeded. */
#ifndef LWI_STAGE_H
#define LWI_STAGE_H

#include "planet/planet.h"

#define LWI_MAX_STAGE_LAYERS 80

typedef struct lwi_stage {
    const lw_planet_desc *desc;
    const lw_surface *surface;
    const struct lwi_region *region; /* NULL unless the planet is a region. */
    lwi_progress progress;
    lw_error *error;
    lwi_scratch scratch; /* Freed when the stage ends. */

    lw_planet_info info;
    lwi_waters *waters; /* Set by a stage that replaces the lakes and rivers; in `scratch`. */
    lwi_layer outputs[LWI_MAX_STAGE_LAYERS];
    uint32_t output_count;
    const char *dropped[2]; /* Names whose months go when the stage has succeeded. */
    uint32_t dropped_count;
} lwi_stage;

typedef lw_status lwi_stage_fn(lwi_stage *stage);

lwi_stage_fn lwi_land_stage, lwi_erosion_stage, lwi_climate_stage, lwi_water_stage, lwi_biome_stage;

/* Lends a float layer whose values are all in range. */
lw_status lwi_stage_input(const lwi_stage *stage, const char *name, float least, float most,
                          const float **values);

/* The same, but a missing layer gives NULL. */
lw_status lwi_stage_optional(const lwi_stage *stage, const char *name, float least, float most,
                             const float **values);

/* Room for a layer that the stage will fill. A failure shows in `scratch.failed`. */
void *lwi_stage_output(lwi_stage *stage, const char *name, uint32_t type);

/* The twelve layers name_01 to name_12. The inputs are all NULL unless every one is there. */
lw_status lwi_stage_months(const lwi_stage *stage, const char *name, float least, float most,
                           const float *months[LW_MONTHS]);
void lwi_stage_output_months(lwi_stage *stage, const char *name, float *months[LW_MONTHS]);

/* For a stage that writes no months of `name`: those of an earlier run would be stale. */
void lwi_stage_drop_months(lwi_stage *stage, const char *name);

static inline bool lwi_stage_keeps_months(const lwi_stage *stage)
{
    return !(stage->desc->flags & LW_PLANET_YEARLY_ONLY);
}

/* Whether a surface has all twelve layers of `name`. */
bool lwi_has_months(const lw_surface *surface, const char *name);

/* Room for a working value a cell, likewise. */
void *lwi_stage_array(lwi_stage *stage, size_t size);

lw_status lwi_check_values(const char *name, const float *values, uint32_t count, float least,
                           float most, lw_error *error);

#endif
