/* A terrain that follows a surface's elevation, with one layer of noise. */
#include "terrain/terrain.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "surface/surface.h"

#define DETAIL 12.0

static const lw_material all[] = {
    {"rock", {0.5f, 0.48f, 0.45f}, 0.9f}, {"grass", {0.3f, 0.5f, 0.2f}, 0.9f},
    {"sand", {0.85f, 0.75f, 0.5f}, 0.9f}, {"road", {0.5f, 0.4f, 0.3f}, 0.9f},
    {"field", {0.6f, 0.55f, 0.2f}, 0.9f}, {"gravel", {0.5f, 0.5f, 0.5f}, 0.9f}};
static const lw_terrain_desc defaults = {.size = sizeof defaults, .detail = 1};

void lw_terrain_desc_init(lw_terrain_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

void lw_terrain_destroy(lw_terrain *terrain)
{
    if (!terrain)
        return;
    lw_surface_destroy(terrain->surface);
    lw_noise_destroy(terrain->noise);
    lwi_free(terrain);
}

lw_status lw_terrain_create(lw_context *context, const lw_terrain_desc *desc, lw_terrain **terrain,
                            lw_error *error)
{
    lw_terrain_desc d = defaults;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_terrain_desc", error));
    lw_terrain *t = lwi_alloc_zero(context, 1, sizeof *t);
    if (!t)
        return lwi_fail_memory(error);
    t->context = context;
    t->info.materials = t->material_count = LWI_COUNT(all);
    lw_noise_desc noise;
    lw_noise_desc_init(&noise, sizeof noise);
    noise.scale = 120, noise.octaves = 5, noise.dimensions = 3, noise.seed = d.seed;
    lw_status status = lw_noise_create(context, &noise, &t->noise, error);
    const lw_surface *surface = d.planet ? lw_planet_surface(d.planet) : d.surface;
    if (status == LW_OK && surface)
        status = lw_surface_copy(surface, &t->surface, error);
    if (status != LW_OK) {
        lw_terrain_destroy(t);
        return status;
    }
    if (surface) {
        t->info.radius = t->radius = surface->radius;
        t->info.width = surface->width, t->info.depth = surface->depth;
        t->elevation = lwi_surface_layer(t->surface, "elevation", LW_LAYER_F32);
        for (uint32_t i = 0; t->elevation && i < surface->count; i++) {
            t->info.lowest = LWI_MIN(t->info.lowest, t->elevation[i]);
            t->info.highest = LWI_MAX(t->info.highest, t->elevation[i]);
        }
    }
    t->info.lowest -= 2 * DETAIL, t->info.highest += 2 * DETAIL;
    *terrain = t;
    return LW_OK;
}

lw_status lw_terrain_get_info(const lw_terrain *terrain, lw_terrain_info *info, size_t size)
{
    return lwi_record_write(info, size, &terrain->info, sizeof terrain->info);
}

lw_status lw_terrain_materials(const lw_terrain *terrain, lw_material *materials, size_t size,
                               size_t capacity, size_t *count)
{
    return lwi_list_write(materials, size, capacity, count, all, sizeof *all,
                          terrain->material_count);
}

lw_status lw_terrain_find_material(const lw_terrain *terrain, const char *name, uint32_t *id,
                                   lw_error *error)
{
    for (*id = 0; *id < terrain->material_count; ++*id)
        if (strcmp(all[*id].name, name) == 0)
            return LW_OK;
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "unknown material \"%s\"", name);
}

static double height_at(const lw_terrain *t, const double *p, double *altitude)
{
    lwi_vec3 at = {p[0], p[1], p[2]};
    *altitude = t->radius > 0 ? lwi_length(at) - t->radius : at.y;
    at = t->radius > 0 ? lwi_scale(lwi_unit(at), t->radius) : (lwi_vec3){at.x, 0, at.z};
    float detail;
    lw_noise_points(t->noise, (const double[]){at.x, at.y, at.z}, 1, &detail);
    lwi_stencil stencil;
    if (t->elevation)
        lwi_surface_stencil(t->surface, at, NULL, &stencil);
    return DETAIL * detail + (t->elevation ? lwi_stencil_apply(&stencil, t->elevation) : 0);
}

lw_status lw_terrain_density(const lw_terrain *terrain, const double *positions, size_t count,
                             double resolution, float *densities)
{
    (void)resolution;
    for (size_t i = 0; i < count; i++) {
        double altitude, height = height_at(terrain, positions + 3 * i, &altitude);
        densities[i] = (float)(altitude - height);
    }
    return LW_OK;
}

lw_status lw_terrain_heights(const lw_terrain *terrain, const double *positions, size_t count,
                             double resolution, double *altitudes)
{
    double altitude = resolution;
    for (size_t i = 0; i < count; i++)
        altitudes[i] = height_at(terrain, positions + 3 * i, &altitude);
    return LW_OK;
}

lw_status lw_terrain_mixes(const lw_terrain *terrain, const double *positions, const float *normals,
                           size_t count, double resolution, lw_material_mix *mixes)
{
    (void)normals;
    double altitude = resolution;
    for (size_t i = 0; i < count; i++)
        mixes[i] = (lw_material_mix){{height_at(terrain, positions + 3 * i, &altitude) > 2 ? 1 : 2},
                                     {255}};
    return LW_OK;
}

lw_status lw_terrain_bounds(const lw_terrain *terrain, const double *least, const double *most,
                            double resolution, float *low, float *high)
{
    lwi_vec3 half = {(most[0] - least[0]) / 2, (most[1] - least[1]) / 2, (most[2] - least[2]) / 2};
    double middle[3] = {least[0] + half.x, least[1] + half.y, least[2] + half.z};
    float density;
    lw_terrain_density(terrain, middle, 1, resolution, &density);
    *low = density - (float)(2 * lwi_length(half));
    *high = density + (float)(2 * lwi_length(half));
    return LW_OK;
}
