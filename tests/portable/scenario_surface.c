/* A sphere's layer through every kind of grid and back, then a copy, a save and a load. */
#include "scenario.h"

#define CELLS 1500

static lw_status fold_geometry(const lw_surface *sphere, uint64_t *hash, lw_error *error)
{
    lw_status status = LW_OK;
    for (uint32_t cell = 0; cell < CELLS && status == LW_OK; cell += 7) {
        double corners[3 * LW_SURFACE_MAX_NEIGHBOURS] = {0}, area = 0, lat_lon[2] = {0};
        float value = 0;
        lw_surface_list_corners(sphere, cell, corners, LW_SURFACE_MAX_NEIGHBOURS, NULL);
        lw_surface_areas(sphere, cell, 1, &area);
        status = lw_surface_to_lat_lon(sphere, corners, 1, lat_lon, error);
        if (status == LW_OK)
            status = lw_surface_sample(sphere, "v", corners, 1, &value, error);
        scenario_fold(hash, corners, sizeof corners);
        scenario_fold(hash, &area, sizeof area);
        scenario_fold(hash, lat_lon, sizeof lat_lon);
        scenario_fold(hash, &value, sizeof value);
    }
    return status;
}

static lw_status through_grid(lw_context *context, lw_surface *sphere, uint32_t kind,
                              lw_error *error)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.columns = 24;
    desc.rows = 12;
    desc.wrap = LW_WRAP_X;
    lw_surface *grid = NULL;
    lw_status status = lw_surface_create(context, &desc, &grid, error);
    if (status == LW_OK)
        status = lw_surface_resample(sphere, "v", grid, NULL, kind % 3, error);
    if (status == LW_OK)
        status = lw_surface_resample(grid, "v", sphere, NULL, LW_RESAMPLE_SMOOTH, error);
    lw_surface_destroy(grid);
    return status;
}

lw_status scenario_surface(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.seed = 5;
    desc.cells = CELLS;
    float values[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++)
        values[cell] = (float)(lw_random(5, 1, cell) >> 48);

    lw_surface *sphere = NULL, *copy = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_status status = lw_surface_create(context, &desc, &sphere, error);
    if (status == LW_OK)
        status = lw_surface_set_layer(sphere, "v", LW_LAYER_F32, values, CELLS, error);
    for (uint32_t kind = LW_SURFACE_GRID; kind <= LW_SURFACE_HEX_FLAT && status == LW_OK; kind++)
        status = through_grid(context, sphere, kind, error);
    if (status == LW_OK)
        status = lw_surface_copy(sphere, &copy, error);
    lw_surface_destroy(sphere);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_surface_save(copy, archive, "surface", error);
    if (status == LW_OK)
        status = lw_surface_load(context, archive, "surface", &loaded, error);
    if (status == LW_OK) {
        uint64_t state = lw_surface_hash(loaded);
        scenario_fold(hash, &state, sizeof state);
        status = fold_geometry(loaded, hash, error);
    }
    lw_surface_destroy(copy);
    lw_surface_destroy(loaded);
    lw_archive_destroy(archive);
    return status;
}
