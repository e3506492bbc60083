/* Makes a planet, drowns it a little between two stages, and refines a region of it. */
#include <stdio.h>
#include <stdlib.h>
#include <world/planet.h>

#define CELLS 30000
#define DEGREES 57.29577951308232 /* in a radian */

static lw_status raise_the_sea(lw_planet *planet, float metres, lw_error *error)
{
    static float heights[CELLS];
    lw_surface *surface = lw_planet_edit_surface(planet);
    lw_status status =
        lw_surface_list_values(surface, "elevation", LW_LAYER_F32, heights, CELLS, NULL, error);
    if (status != LW_OK)
        return status;
    for (size_t cell = 0; cell < CELLS; cell++)
        heights[cell] -= metres;
    return lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights, CELLS, error);
}

static void report_greatest_river(const lw_planet *planet)
{
    size_t count = 0;
    lw_planet_list_rivers(planet, NULL, sizeof(lw_river), 0, &count);
    lw_river *rivers = calloc(count + 1, sizeof *rivers), greatest = {0};
    if (rivers && lw_planet_list_rivers(planet, rivers, sizeof *rivers, count, NULL) == LW_OK) {
        for (size_t i = 0; i < count; i++)
            greatest = rivers[i].discharge > greatest.discharge ? rivers[i] : greatest;
    }
    printf("the greatest of %zu rivers carries %.0f m3/s and is %.0f m wide\n", count,
           greatest.discharge, greatest.width);
    free(rivers);
}

static lw_status refine_a_good_place(lw_planet *planet, lw_error *error)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.columns = desc.rows = 128;
    desc.cell_size = 2000;
    lw_planet *region; /* The planet owns it. */
    double place[2];
    lw_status status = lw_planet_suggest_region(planet, &desc, desc.centre, error);
    if (status == LW_OK)
        status = lw_planet_add_region(planet, &desc, NULL, NULL, &region, error);
    if (status == LW_OK)
        status = lw_surface_to_lat_lon(lw_planet_surface(planet), desc.centre, 1, place, error);
    if (status != LW_OK)
        return status;
    printf("in the region at %.1f, %.1f ", place[0] * DEGREES, place[1] * DEGREES);
    report_greatest_river(region);
    return LW_OK;
}

int main(void)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.seed = 42;
    desc.cells = CELLS;

    lw_error error;
    lw_planet *planet;
    int failed = lw_planet_create(NULL, &desc, &planet, &error) ||
                 lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_EROSION, NULL, NULL, &error) ||
                 raise_the_sea(planet, 60, &error) ||
                 lw_planet_run(planet, LW_STAGE_CLIMATE, LW_STAGE_BIOMES, NULL, NULL, &error);
    if (!failed) {
        report_greatest_river(planet);
        failed = refine_a_good_place(planet, &error) != LW_OK;
    }
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_planet_destroy(planet);
    return failed;
}
