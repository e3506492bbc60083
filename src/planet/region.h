/* A region: a planet on a square grid, which refines a part of its parent. */
#ifndef LWI_REGION_H
#define LWI_REGION_H

#include "core/maths.h"
#include "core/random.h"
#include "planet/stage.h"

/* The value of `held_level` away from the parent's lakes and rivers. */
#define LWI_NOT_HELD (-(float)LW_PLANET_MAX_HEIGHT)

/* Metres by which a bank stands above the water that it holds in. */
#define LWI_BANK 0.05f

/* Where a region lies. On a sphere the projection is stereographic about `centre`. */
typedef struct lwi_region {
    const lw_planet *parent;
    lwi_vec3 centre;          /* On the parent's surface. */
    lwi_vec3 east, south, up; /* Unit vectors there. */
    double radius;            /* The parent's; 0 if it is flat. */
    double half_width, half_depth;
} lwi_region;

/* From the region's plane to the parent's surface, on which the result may lie beyond a seam. */
static inline lwi_vec3 lwi_region_to_parent(const lwi_region *region, double x, double z)
{
    x -= region->half_width;
    z -= region->half_depth;
    lwi_vec3 along = lwi_add(lwi_scale(region->east, x), lwi_scale(region->south, z));
    if (region->radius == 0)
        return lwi_add(region->centre, along);
    double spread = (x * x + z * z) / (4 * region->radius * region->radius);
    return lwi_scale(lwi_add(along, lwi_scale(region->centre, 1 - spread)), 1 / (1 + spread));
}

/* The reverse, with y = 0. The far side of a sphere lands far outside the region. */
static inline lwi_vec3 lwi_region_from_parent(const lwi_region *region, lwi_vec3 position)
{
    double scale = 1;
    if (region->radius == 0) {
        position = lwi_surface_offset(region->parent->surface, region->centre, position);
    } else {
        double sum = lwi_length(position) + lwi_dot(position, region->up);
        if (!(sum > 1e-12 * lwi_length(position)))
            return (lwi_vec3){region->half_width, 0, 4e6 * region->radius};
        scale = 2 * region->radius / sum;
    }
    return (lwi_vec3){region->half_width + scale * lwi_dot(position, region->east), 0,
                      region->half_depth + scale * lwi_dot(position, region->south)};
}

/* Metres across the largest forms that a region adds: the parent has the larger ones. */
static inline double lwi_region_grain(const lwi_region *region, const lw_surface *grid)
{
    return LWI_MIN(region->parent->surface->spacing, LWI_MIN(grid->width, grid->depth) / 2);
}

/* Each place on a planet has draws of its own. */
static inline uint64_t lwi_region_key(const lwi_stage *stage)
{
    uint64_t key = lwi_key(stage->desc->seed, LWI_PURPOSE_REGION), bits[3];
    memcpy(bits, &stage->region->centre, sizeof bits);
    return lwi_draw(lwi_draw(lwi_draw(key, bits[0]), bits[1]), bits[2]);
}

/* The least height at which a cell holds in the lakes and rivers beside it. */
float lwi_bank_height(const lw_surface *grid, const float *held_level, uint32_t cell);

/* These take the place of the first three stages. */
lwi_stage_fn lwi_region_land_stage, lwi_region_erosion_stage, lwi_region_climate_stage;

/* A stage through which to read the parent's layers. */
static inline void lwi_region_view_parent(const lwi_stage *stage, lwi_stage *view)
{
    const lw_planet *parent = stage->region->parent;
    *view = (lwi_stage){.desc = &parent->desc,
                        .surface = parent->surface,
                        .progress = stage->progress,
                        .error = stage->error};
}

/* Fills in the defaults of a caller's descriptor, and checks all but its centre. */
lw_status lwi_region_read_desc(const lw_planet *parent, const lw_region_desc *desc,
                               lw_region_desc *out, lw_error *error);

/* Moves a position to where a region of that size can have its centre. */
lwi_vec3 lwi_region_fit(const lw_surface *surface, const lw_region_desc *desc, lwi_vec3 centre);

lwi_region lwi_region_place(const lw_planet *parent, lwi_vec3 centre, double width, double depth);

/* Makes a planet on a grid a region of `parent`, which does not yet list it. */
lw_status lwi_region_attach(lw_planet *region, const lw_planet *parent, lwi_vec3 centre,
                            lw_error *error);

#endif
