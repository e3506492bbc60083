/* Plates and guided continents on hexagons that wrap both ways. */
#include "scenario.h"

#define COLUMNS 21
#define CELLS (COLUMNS * 14)

static lw_status make_land(lw_planet *planet, lw_error *error)
{
    float guide[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        guide[cell] = cell % COLUMNS < 7 ? 0.25f : -0.25f;
    lw_status status = lw_surface_set_layer(lw_planet_edit_surface(planet), "guide", LW_LAYER_F32,
                                            guide, CELLS, error);
    return status == LW_OK ? lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_LAND, NULL, NULL, error)
                           : status;
}

lw_status scenario_land(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_surface_desc hexagons;
    lw_surface_desc_init(&hexagons, sizeof hexagons);
    hexagons.kind = LW_SURFACE_HEX_POINTY;
    hexagons.wrap = LW_WRAP_X | LW_WRAP_Z;
    hexagons.columns = COLUMNS;
    hexagons.rows = CELLS / COLUMNS;
    hexagons.cell_size_x = 3e5;
    lw_surface *surface = NULL;
    lw_planet *planet = NULL;
    lw_status status = lw_surface_create(context, &hexagons, &surface, error);
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.surface = surface;
    if (status == LW_OK)
        status = lw_planet_create(context, &desc, &planet, error);
    if (status == LW_OK)
        status = make_land(planet, error);
    uint64_t state = lw_planet_hash(planet);
    scenario_fold(hash, &state, sizeof state);
    lw_planet_destroy(planet);
    lw_surface_destroy(surface);
    return status;
}
