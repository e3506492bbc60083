/* A valley with a lake, a river and a coast: its water, and a road and a field beside it. */
#include "scenario.h"

#define SIDE 14
#define CELL 400.0

static lw_status make_valley(lw_context *context, lw_planet **planet, lw_error *error)
{
    float elevation[SIDE * SIDE], rainfall[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int column = cell % SIDE, aside = cell / SIDE - SIDE / 2;
        int basin = column > 7 && column < 11 && aside * aside < 2;
        elevation[cell] = (float)(6 * column - 10 + 3 * aside * aside - 30 * basin);
        rainfall[cell] = 9000;
    }
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = SIDE;
    grid.cell_size_x = CELL;
    lw_surface *surface = NULL;
    lw_status status = lw_surface_create(context, &grid, &surface, error);
    const char *names[] = {"elevation", "rainfall", "potential_evaporation"};
    const float *layers[] = {elevation, rainfall, NULL};
    for (int i = 0; i < 3 && status == LW_OK; i++)
        status = lw_surface_set_layer(surface, names[i], LW_LAYER_F32, layers[i],
                                      (size_t)SIDE * SIDE, error);
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.surface = surface;
    if (status == LW_OK)
        status = lw_planet_create(context, &desc, planet, error);
    lw_surface_destroy(surface);
    return status == LW_OK
               ? lw_planet_run(*planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, error)
               : status;
}

static lw_status lay_overlays(lw_terrain *terrain, uint64_t *hash, lw_error *error)
{
    static const double points[] = {1700, 0, 2900, 1900, 0, 3100, 1750, 0, 3150};
    lw_overlay_desc descs[2];
    for (uint32_t i = 0; i < 2; i++) {
        lw_overlay_desc_init(&descs[i], sizeof descs[i]);
        descs[i].name = i ? "field" : "road";
        descs[i].shape = i;
        descs[i].flags = LW_OVERLAY_LEVEL;
        descs[i].points = points;
        descs[i].point_count = 3;
    }
    lw_box changes[2];
    lw_status status = lw_terrain_set_overlays(terrain, descs, 2, changes, error);
    double heights[3];
    if (status == LW_OK)
        status = lw_terrain_heights(terrain, points, 3, 0, heights);
    if (status != LW_OK)
        return status;
    scenario_fold(hash, changes, sizeof changes);
    scenario_fold(hash, heights, sizeof heights);
    return lw_terrain_remove_overlays(terrain, &descs[1].name, 1, NULL, error);
}

static lw_status look_at_water(lw_context *context, const lw_terrain *terrain, uint64_t *hash,
                               lw_error *error)
{
    double positions[3 * 50] = {0};
    lw_water_sample samples[50];
    for (size_t i = 0; i < 50; i++) {
        positions[3 * i] = 100.0 * (double)i;
        positions[3 * i + 2] = 7.5 * CELL;
    }
    lw_mesh *mesh = NULL;
    lw_status status = lw_terrain_water(terrain, positions, 50, 0, samples);
    if (status == LW_OK) {
        scenario_fold(hash, samples, sizeof samples);
        status = lw_mesh_create(context, NULL, &mesh, error);
    }
    static const double least[] = {1761, -40, 2960}, most[] = {1841, 40, 3040};
    if (status == LW_OK)
        status = lw_terrain_water_mesh(
            terrain, &(lw_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}}, 4,
            mesh, error);
    uint64_t states[] = {lw_mesh_hash(mesh), lw_terrain_hash(terrain)};
    scenario_fold(hash, states, sizeof states);
    lw_mesh_destroy(mesh);
    return status;
}

lw_status scenario_features(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_planet *planet = NULL;
    lw_terrain *terrain = NULL;
    lw_status status = make_valley(context, &planet, error);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = planet;
    if (status == LW_OK)
        status = lw_terrain_create(context, &desc, &terrain, error);
    if (status == LW_OK)
        status = lay_overlays(terrain, hash, error);
    if (status == LW_OK)
        status = look_at_water(context, terrain, hash, error);
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
    return status;
}
