/* What the surface module's files share. */
#ifndef LWI_SURFACE_INTERNAL_H
#define LWI_SURFACE_INTERNAL_H

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/thread.h"
#include "surface/bins.h"
#include "surface/surface.h"

/* The arrays that copies of a surface share. */
typedef struct lwi_geometry {
    lwi_atomic references;
    lwi_scratch blocks;
    lwi_bins bins; /* A sphere's. */
} lwi_geometry;

/* ---- surface.c ---- */

lw_status lwi_surface_check_desc(const lw_surface_desc *desc, lw_error *error);

/* Builds from a checked descriptor. With a reader, a sphere's points come from there. */
lw_status lwi_surface_build(lw_context *context, const lw_surface_desc *desc, lwi_reader *reader,
                            lw_surface **surface, lw_error *error);

/* Hands a new surface to the caller if its last step went well, and otherwise destroys it. */
static inline lw_status lwi_surface_deliver(lw_status status, lw_surface *made, lw_surface **out)
{
    if (status == LW_OK)
        *out = made;
    else
        lw_surface_destroy(made);
    return status;
}

/* ---- sphere.c ---- */

lw_status lwi_sphere_build(lw_surface *surface, const lw_surface_desc *desc, lwi_reader *reader,
                           lw_error *error);

/* ---- grid.c ---- */

lw_status lwi_grid_build(lw_surface *surface, const lw_surface_desc *desc, lw_error *error);
void lwi_grid_to_axial(const lw_surface *surface, uint32_t cell, int32_t axial[2]);
uint32_t lwi_grid_from_axial(const lw_surface *surface, int64_t q, int64_t r);

/* The neighbour in a direction, counted counter-clockwise, or LW_NO_CELL beyond an open edge. */
uint32_t lwi_grid_neighbour(const lw_surface *surface, uint32_t cell, uint32_t direction);

/* ---- geometry.c ---- */

/* Fills in a cell's corners, in m, and returns their number. */
uint32_t lwi_surface_polygon(const lw_surface *surface, uint32_t cell,
                             lwi_vec3 corners[LWI_MAX_RING]);

/* The position, in m, at a latitude and longitude. */
lwi_vec3 lwi_surface_place(const lw_surface *surface, double latitude, double longitude);

/* Refuses a NULL array, and any coordinate that is not finite or is absurdly far. */
lw_status lwi_check_positions(const double *positions, size_t count, lw_error *error);

static inline lwi_vec3 lwi_position_at(const double *positions, size_t index)
{
    return (lwi_vec3){positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]};
}

/* ---- search.c ---- */

#define LWI_LOOK_AHEAD 32

/* If the next positions on a sphere are scattered, gives each a hint and starts to fetch what its
 * search will read, so that their cache misses overlap. Otherwise returns false. */
bool lwi_surface_look_ahead(const lw_surface *surface, const double *positions, size_t count,
                            uint32_t hints[LWI_LOOK_AHEAD]);

/* ---- layers.c ---- */

/* Bytes in one value, or 0 for an unknown type. */
size_t lwi_layer_value_size(uint32_t type);

/* Finds a layer of any type, or reports that there is none. */
lw_status lwi_layer_require(const lw_surface *surface, const char *name, const lwi_layer **layer,
                            lw_error *error);

/* Checks the name, makes room for it in the list, and allocates values to fill and adopt. */
lw_status lwi_layer_prepare(lw_surface *surface, const char *name, uint32_t type, void **values,
                            lw_error *error);

/* Turns denormals and minus zero into 0, and every NaN into the one NaN. */
void lwi_layer_tidy(float *values, size_t count);

#endif
