/* A sphere, and an island that spans the equator, from seed to biomes by way of a save. */
#include "scenario.h"

static lw_status add_region(lw_planet *planet, lw_error *error)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.columns = 26;
    desc.rows = 21;
    desc.cell_size = 90000;
    desc.erosion_steps = 3;
    lw_status status = lw_planet_suggest_region(planet, &desc, desc.centre, error);
    return status == LW_OK ? lw_planet_add_region(planet, &desc, NULL, NULL, NULL, error) : status;
}

static lw_status fold_world(lw_context *context, const lw_planet_desc *desc, uint64_t *hash,
                            lw_error *error)
{
    lw_planet *planet = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_status status = lw_planet_create(context, desc, &planet, error);
    if (status == LW_OK)
        status = lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, error);
    if (status == LW_OK && !desc->surface)
        status = add_region(planet, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_planet_save(planet, archive, "planet", error);
    if (status == LW_OK)
        status = lw_planet_load(context, archive, "planet", &loaded, error);
    uint64_t state = lw_planet_hash(loaded);
    scenario_fold(hash, &state, sizeof state);
    lw_planet_destroy(planet);
    lw_planet_destroy(loaded);
    lw_archive_destroy(archive);
    return status;
}

lw_status scenario_planet(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.seed = 11;
    desc.cells = 1200;
    desc.ocean_fraction = 0.5;
    desc.erosion_steps = 4;
    lw_status status = fold_world(context, &desc, hash, error);

    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = 37;
    grid.rows = 30;
    grid.cell_size_x = 150;
    lw_surface *surface = NULL;
    if (status == LW_OK)
        status = lw_surface_create(context, &grid, &surface, error);
    desc.surface = surface;
    desc.shape = LW_PLANET_SHAPE_ISLAND;
    desc.north_latitude = 1.1;
    desc.south_latitude = -0.3;
    if (status == LW_OK)
        status = fold_world(context, &desc, hash, error);
    lw_surface_destroy(surface);
    return status;
}
