/* A terrain's fields, and its kernels. */
#ifndef LWI_TERRAIN_H
#define LWI_TERRAIN_H

#include "core/dispatch.h"
#include "terrain/features/features.h"
#include "terrain/sheet.h"

#define LWI_EVERY_TYPE UINT32_MAX

/* A type has a share where its strength is above this part of the greatest. */
#define LWI_RIVAL 0.8

/* The first type is at least so strong, so that some type always is. */
#define LWI_LEAST_STRENGTH 1e-6
#define LWI_MOST_STRENGTH 1e6

/* The level direction in which `downwind` grows; on a sphere, its part along the ground. */
static const double lwi_wind[3] = {0.8, 0.36, 0.48};

/* The year's means at a place: degrees Celsius, millimetres, and the share that trees cover. */
typedef struct lwi_local_climate {
    float temperature, rainfall, forest;
} lwi_local_climate;

typedef struct lwi_terrain_kernels {
    void (*density)(const lw_terrain *terrain, const double *positions, size_t count,
                    double resolution, float *densities);
    void (*heights)(const lw_terrain *terrain, const double *positions, size_t count,
                    double resolution, double *altitudes);
    void (*mixes)(const lw_terrain *terrain, const double *positions, const float *normals,
                  size_t count, double resolution, lw_material_mix *mixes);
    void (*shares)(const lw_terrain *terrain, uint32_t type, const double *positions, size_t count,
                   float *shares);
    void (*climate)(const lw_terrain *terrain, const double *positions, size_t count,
                    lwi_local_climate *out);
} lwi_terrain_kernels;

LWI_DECLARE_KERNELS(lwi_terrain_kernels, lwi_terrain);

struct lw_terrain {
    lw_context *context;
    lwi_features *features;
    const lwi_terrain_kernels *kernels;
    uint64_t seed;
    double detail;
    double radius, extent[2]; /* Of a sphere; of a flat surface along x and z. */
    uint32_t wrap;
    uint32_t only_type; /* Or LWI_EVERY_TYPE. */
    lwi_sheet *sheets;
    uint32_t sheet_count;
    lwi_content content;
};

static inline lwi_setting lwi_terrain_setting(const lw_terrain *terrain, const lwi_content *content,
                                              lw_error *error)
{
    return (lwi_setting){
        .context = terrain->context, .content = content, .seed = terrain->seed, .error = error};
}

/* Whether the type can have a share in the ground. */
static inline bool lwi_type_competes(const lw_terrain *terrain, uint32_t type)
{
    return !(terrain->content.types[type]->flags & LW_TERRAIN_TYPE_COVER) &&
           (terrain->only_type == LWI_EVERY_TYPE || terrain->only_type == type);
}

/* The period of a flat surface along x or z, or 0. */
static inline double lwi_terrain_period(const lw_terrain *terrain, int axis)
{
    return terrain->wrap & (axis ? LW_WRAP_Z : LW_WRAP_X) ? terrain->extent[axis] : 0;
}

/* With nothing in it; NULL if memory is short. */
lw_terrain *lwi_terrain_allocate(lw_context *context);

/* Altitudes between which all of the ground's surface lies. */
void lwi_terrain_range(const lw_terrain *terrain, double *lowest, double *highest);

#define LWI_USUAL_SHAPE_EXTENT 10

/* Changes to content are made to a draft, which shares the types that it has not replaced. */
lw_status lwi_draft_material(lwi_content *draft, const lw_material *material, uint32_t *id,
                             lw_error *error);
/* Lists a type that must be set before the draft is adopted. */
lw_status lwi_draft_name(lwi_content *draft, const char *name, uint32_t *index, lw_error *error);
lw_status lwi_draft_type(const lw_terrain *terrain, lwi_content *draft, lwi_setting *setting,
                         const lw_terrain_type_desc *desc);
lw_status lwi_draft_begin(const lw_terrain *terrain, lwi_content **draft, lw_error *error);
/* Frees the draft, having adopted it if `status` is LW_OK; gives `status` back. */
lw_status lwi_draft_end(lw_terrain *terrain, lwi_content *draft, lw_status status);

#endif
