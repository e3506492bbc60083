/* Worlds made from the reference data's elevation models. */
#include "world.h"

#include "formats/heightmap.h"

#include <stdio.h>

/* RichDEM's largest basin on Big Tujunga is 337,868 to 343,080 cells, by the way that it resolves
 * flats. It leads a tributary across a fan of tied heights to a mouth of its own, ten cells from
 * the main one, where the steepest descent joins the two. The figure here is both its mouths
 * together. */
const real_dem real_dems[3] = {
    {"bigtujunga.png", "bigtujunga_filled.png", 30, 30, 343080 + 16883, 0.52, 5.05, 0.35},
    {"fortworth.png", "fortworth.png", 78, 92.66, 52726, 0.52, 4.14, 0.37},
    {"N44W072.hgt", "N44W072_filled.png", 66.09, 92.66, 446000, 0.50, 4.42, 0.45},
};

float *read_dem(const char *name, lw_surface_desc *grid)
{
    heightmap map;
    char message[512], path[64];
    snprintf(path, sizeof path, "dem/%s", name);
    EXPECT(heightmap_read(test_data_path(path), &map, message, sizeof message), "%s", message);
    size_t size = sizeof(float) * map.columns * map.rows;
    float *heights = memcpy(test_alloc(size, 1), map.samples, size);
    if (grid) {
        grid->columns = map.columns;
        grid->rows = map.rows;
    }
    heightmap_free(&map);
    return heights;
}

world real_ground(const real_dem *dem)
{
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.cell_size_x = dem->cell_x;
    grid.cell_size_z = dem->cell_z;
    const float *heights = read_dem(dem->name, &grid);
    lw_surface *surface;
    EXPECT_OK(lw_surface_create(NULL, &grid, &surface, &test_error));
    lw_planet_desc desc = default_desc(0, 0);
    desc.erosion = 0;
    lw_planet *planet = make_planet(desc, surface);
    set_layer(planet, "relief", heights);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_EROSION, LW_STAGE_WATER, NULL, NULL, &test_error));
    return read_world(planet);
}
