/* The built-in types on a small sphere whose layers call up all of them, saved and sampled. */
#include "scenario.h"

#define CELLS 100
#define POINTS 75
#define RADIUS 3e5

static lw_status set_layers(lw_surface *sphere, lw_error *error)
{
    static const struct {
        const char *name;
        float least, step;
        int period;
    } layers[] = {{"elevation", -400, 150, 11},
                  {"rainfall", 0, 200, 7},
                  {"temperature", -40, 15, 5},
                  {"volcanism", -1, 0.7f, 3}};
    lw_status status = LW_OK;
    for (int i = 0; i < 4 && status == LW_OK; i++) {
        float values[CELLS];
        for (int cell = 0; cell < CELLS; cell++)
            values[cell] = layers[i].least + layers[i].step * (float)(cell % layers[i].period);
        status = lw_surface_set_layer(sphere, layers[i].name, LW_LAYER_F32, values, CELLS, error);
    }
    return status;
}

static void sample(const lw_terrain *terrain, const lw_surface *sphere, uint64_t *hash)
{
    double points[POINTS][3], heights[POINTS];
    float densities[POINTS], bounds[2];
    lw_material_mix mixes[POINTS];
    lw_surface_positions(sphere, 0, POINTS, (double *)points);
    lw_terrain_heights(terrain, (double *)points, POINTS, 0, heights);
    for (int i = 0; i < POINTS; i++) {
        double most[3];
        for (int k = 0; k < 3; k++) {
            points[i][k] *= 1 + (heights[i] - i % 3 * 5) / RADIUS;
            most[k] = points[i][k] + 30;
        }
        lw_terrain_bounds(
            terrain,
            &(lw_box){{points[i][0], points[i][1], points[i][2]}, {most[0], most[1], most[2]}}, 1,
            &bounds[0], &bounds[1]);
        scenario_fold(hash, bounds, sizeof bounds);
    }
    lw_terrain_density(terrain, (double *)points, POINTS, 2, densities);
    lw_terrain_mixes(terrain, (double *)points, NULL, POINTS, 1, mixes);
    scenario_fold(hash, heights, sizeof heights);
    scenario_fold(hash, densities, sizeof densities);
    scenario_fold(hash, mixes, sizeof mixes);
}

lw_status scenario_terrain(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_surface_desc cells;
    lw_surface_desc_init(&cells, sizeof cells);
    cells.cells = CELLS;
    cells.radius = RADIUS;
    lw_surface *sphere = NULL;
    lw_terrain *terrain = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_status status = lw_surface_create(context, &cells, &sphere, error);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.surface = sphere;
    if (status == LW_OK)
        status = set_layers(sphere, error);
    if (status == LW_OK)
        status = lw_terrain_create(context, &desc, &terrain, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_terrain_save(terrain, archive, "terrain", error);
    if (status == LW_OK)
        status = lw_terrain_load(context, archive, "terrain", &loaded, error);
    if (status == LW_OK)
        sample(loaded, sphere, hash);
    uint64_t state = lw_terrain_hash(loaded);
    scenario_fold(hash, &state, sizeof state);
    lw_terrain_destroy(loaded);
    lw_terrain_destroy(terrain);
    lw_archive_destroy(archive);
    lw_surface_destroy(sphere);
    return status;
}
