/* Two markets across a river, their fields and their road, through a save. */
#include "scenario.h"

#define COLUMNS 12
#define CELLS (COLUMNS * 8)

static const char rules[] =
    "{\"states\": [{\"name\": \"wild\"}, {\"name\": \"rubble\", \"groups\": \"ruin\"},"
    " {\"name\": \"burgh\", \"groups\": [\"dwelling\", \"market\"], \"traits\": {\"rank\": 4}},"
    " {\"name\": \"corn\", \"groups\": \"field\", \"traits\": {\"yield\": 300}}],"
    " \"rules\": [{\"name\": \"plough\", \"from\": \"wild\", \"to\": \"corn\","
    "  \"when\": [{\"layer\": \"tillage\", \"ramp\": [0, 2000]}]}]}";

static lw_status make_valley(lw_context *context, lw_surface **surface, lw_error *error)
{
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = COLUMNS;
    grid.rows = CELLS / COLUMNS;
    grid.cell_size_x = 800;
    uint8_t water[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        water[cell] = cell % COLUMNS == 6 ? LW_WATER_RIVER : LW_WATER_NONE;
    lw_status status = lw_surface_create(context, &grid, surface, error);
    return status == LW_OK
               ? lw_surface_set_layer(*surface, "water", LW_LAYER_U8, water, CELLS, error)
               : status;
}

lw_status scenario_settlement(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_surface *surface = NULL;
    lw_settlement *settlement = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_settlement_desc desc;
    lw_settlement_desc_init(&desc, sizeof desc);
    desc.rules = rules;
    lw_status status = make_valley(context, &surface, error);
    desc.surface = surface;
    if (status == LW_OK)
        status = lw_settlement_create(context, &desc, &settlement, error);
    for (uint32_t cell = 2 * COLUMNS + 2; status == LW_OK && cell < CELLS; cell += 3 * COLUMNS + 7)
        status = lw_settlement_found(settlement, cell, NULL, 900, 0, NULL, error);
    if (status == LW_OK)
        status = lw_settlement_run(settlement, 30, NULL, NULL, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_settlement_save(settlement, archive, "people", error);
    if (status == LW_OK)
        status = lw_settlement_load(context, archive, "people", &loaded, error);
    uint64_t state[2] = {lw_settlement_hash(loaded), lw_roads_hash(lw_settlement_roads(loaded))};
    scenario_fold(hash, state, sizeof state);
    lw_settlement_destroy(loaded);
    lw_archive_destroy(archive);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
    return status;
}
