/* Making a terrain, and the checks in front of its kernels. */
#include "terrain/terrain.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"

#define MOST_DETAIL 4

static const lw_terrain_desc defaults = {.size = sizeof defaults, .detail = 1};

void lw_terrain_desc_init(lw_terrain_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_terrain *lwi_terrain_allocate(lw_context *context)
{
    lw_terrain *terrain = lwi_alloc_zero(context, 1, sizeof *terrain);
    if (!terrain)
        return NULL;
    uint32_t level = lwi_simd_level(context);
    terrain->context = context;
    terrain->kernels = LWI_PICK_KERNELS(lwi_terrain, level);
    terrain->only_type = LWI_EVERY_TYPE;
    return terrain;
}

void lw_terrain_destroy(lw_terrain *terrain)
{
    if (!terrain)
        return;
    for (uint32_t i = 0; i < terrain->sheet_count; i++) {
        lwi_free(terrain->sheets[i].texels);
        lwi_free(terrain->sheets[i].hulls);
        lwi_type_destroy(terrain->sheets[i].relief);
    }
    for (uint32_t i = 0; i < terrain->content.type_count; i++)
        lwi_type_destroy(terrain->content.types[i]);
    lwi_features_destroy(terrain->features);
    lwi_free(terrain->sheets);
    lwi_free(terrain);
}

static lw_status fill(lw_terrain *terrain, const lw_terrain_desc *desc, lw_error *error)
{
    terrain->seed = desc->seed;
    terrain->detail = lwi_tidy(desc->detail);
    for (uint32_t i = 0; !(desc->flags & LW_TERRAIN_EMPTY) && lw_terrain_built_in(i); i++)
        LWI_TRY(lw_terrain_read_json(terrain, lw_terrain_built_in(i),
                                     strlen(lw_terrain_built_in(i)), error));
    LWI_TRY(lw_terrain_set_only_type(terrain, desc->only_type, error));
    const lw_surface *surface = desc->planet ? lw_planet_surface(desc->planet) : desc->surface;
    LWI_TRY(lwi_sheets_create(terrain, desc->planet, surface, error));
    LWI_TRY(lwi_features_create(terrain->context, desc->planet, desc->surface, &terrain->features,
                                error));
    lwi_sheets_dry_land(terrain, desc->planet, surface);
    for (uint32_t i = 0; i < terrain->sheet_count; i++)
        LWI_TRY(lwi_sheet_build_hulls(terrain->context, &terrain->sheets[i], error));
    return LW_OK;
}

lw_status lw_terrain_create(lw_context *context, const lw_terrain_desc *desc, lw_terrain **terrain,
                            lw_error *error)
{
    LWI_REQUIRE_OUT(terrain, error);
    lw_terrain_desc wanted = defaults;
    LWI_TRY(lwi_desc_read(&wanted, sizeof wanted, desc, "lw_terrain_desc", error));
    LWI_TRY(lwi_check_range("flags", wanted.flags, 0, LW_TERRAIN_EMPTY, error));
    LWI_TRY(lwi_check_range("detail", wanted.detail, 0, MOST_DETAIL, error));
    if (wanted.planet && wanted.surface)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "give a planet or a surface, not both");
    if (wanted.reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved_pointer must be NULL");
    lw_terrain *made = lwi_terrain_allocate(context);
    if (!made)
        return lwi_fail_memory(error);
    lw_status status = fill(made, &wanted, error);
    if (status == LW_OK)
        *terrain = made;
    else
        lw_terrain_destroy(made);
    return status;
}

lw_status lw_terrain_get_info(const lw_terrain *terrain, lw_terrain_info *info, size_t size)
{
    LWI_REQUIRE(terrain, NULL);
    lw_terrain_info record = {.radius = terrain->radius,
                              .width = terrain->extent[0],
                              .depth = terrain->extent[1],
                              .material_count = terrain->content.material_count,
                              .type_count = terrain->content.type_count};
    lwi_terrain_range(terrain, &record.lowest, &record.highest);
    return lwi_record_write(info, size, &record, sizeof record);
}

static bool can_sample(const lw_terrain *terrain, const double *positions, size_t count,
                       double resolution, const void *out)
{
    if (!terrain || !(resolution >= 0 && resolution <= LW_TERRAIN_MAX_COORDINATE) ||
        (count && (!positions || !out)))
        return false;
    for (size_t i = 0; i < 3 * count; i++)
        if (!(fabs(positions[i]) <= LW_TERRAIN_MAX_COORDINATE))
            return false;
    return true;
}

lw_status lw_terrain_density(const lw_terrain *terrain, const double *positions, size_t count,
                             double resolution, float *densities)
{
    if (!can_sample(terrain, positions, count, resolution, densities))
        return LW_ERROR_ARGUMENT;
    terrain->kernels->density(terrain, positions, count, resolution, densities);
    return LW_OK;
}

lw_status lw_terrain_heights(const lw_terrain *terrain, const double *positions, size_t count,
                             double resolution, double *altitudes)
{
    if (!can_sample(terrain, positions, count, resolution, altitudes))
        return LW_ERROR_ARGUMENT;
    terrain->kernels->heights(terrain, positions, count, resolution, altitudes);
    return LW_OK;
}

lw_status lw_terrain_mixes(const lw_terrain *terrain, const double *positions, const float *normals,
                           size_t count, double resolution, lw_material_mix *mixes)
{
    if (!can_sample(terrain, positions, count, resolution, mixes))
        return LW_ERROR_ARGUMENT;
    terrain->kernels->mixes(terrain, positions, normals, count, resolution, mixes);
    return LW_OK;
}

lw_status lw_terrain_shares(const lw_terrain *terrain, uint32_t type, const double *positions,
                            size_t count, float *shares)
{
    if (!can_sample(terrain, positions, count, 0, shares))
        return LW_ERROR_ARGUMENT;
    if (type >= terrain->content.type_count)
        return LW_ERROR_NOT_FOUND;
    terrain->kernels->shares(terrain, type, positions, count, shares);
    return LW_OK;
}
