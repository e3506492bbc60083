/* Drainage and erosion against RichDEM, and how a whole planet's cost grows.
 *
 * Takes the path of an SRTM tile, then RichDEM's seconds and its largest basin in cells. Without
 * them it gives only the planet's figures. */
#include "bench.h"

#include "formats/heightmap.h"

#include <math.h>
#include <stdlib.h>

#define EROSION_STEPS 20

typedef struct tile {
    heightmap map;
    lw_surface *surface;
    lw_planet *planet;
    float *filled, *area;
    uint32_t *receiver;
} tile;

static void drain(void *data)
{
    tile *dem = data;
    bench_require(lw_planet_drain(dem->surface, dem->map.samples, dem->filled, dem->receiver,
                                  dem->area, NULL) == LW_OK,
                  "drainage");
}

static void erode(void *data)
{
    tile *dem = data;
    bench_require(
        lw_planet_run(dem->planet, LW_STAGE_EROSION, LW_STAGE_EROSION, NULL, NULL, NULL) == LW_OK,
        "erosion");
}

static void open_tile(lw_context *context, const char *path, tile *dem)
{
    bench_require(heightmap_read(path, &dem->map, NULL, 0), "cannot read the tile");
    size_t cells = (size_t)dem->map.columns * dem->map.rows;
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = dem->map.columns;
    grid.rows = dem->map.rows;
    grid.cell_size_x = dem->map.cell_x;
    grid.cell_size_z = dem->map.cell_z;
    bench_require(lw_surface_create(context, &grid, &dem->surface, NULL) == LW_OK &&
                      lw_surface_set_layer(dem->surface, "relief", LW_LAYER_F32, dem->map.samples,
                                           cells, NULL) == LW_OK,
                  "no surface");
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.surface = dem->surface;
    /* The first steps of a default run, which have the most pits to route through. */
    desc.erosion = (double)EROSION_STEPS / desc.erosion_steps;
    desc.erosion_steps = EROSION_STEPS;
    bench_require(lw_planet_create(context, &desc, &dem->planet, NULL) == LW_OK, "no planet");
    dem->filled = bench_alloc(cells, sizeof *dem->filled);
    dem->area = bench_alloc(cells, sizeof *dem->area);
    dem->receiver = bench_alloc(cells, sizeof *dem->receiver);
}

static void against_richdem(const char *path, double peer_seconds, double peer_basin)
{
    lw_context *context = bench_context(1);
    tile dem;
    open_tile(context, path, &dem);
    double cells = (double)dem.map.columns * dem.map.rows, basin = 0;

    double seconds = bench_best(7, drain, &dem);
    for (size_t cell = 0; cell < (size_t)cells; cell++)
        basin = fmax(basin, dem.area[cell] / (dem.map.cell_x * dem.map.cell_z));
    bench_require(fabs(basin / peer_basin - 1) < 0.02, "the largest basins differ");
    bench_report("water.drainage_vs_richdem", peer_seconds / seconds,
                 "fill, directions and accumulation: %.1f ns a cell against %.0f",
                 1e9 * seconds / cells, 1e9 * peer_seconds / cells);

    seconds = bench_best(3, erode, &dem) / EROSION_STEPS;
    lw_planet_info info;
    lw_planet_get_info(dem.planet, &info, sizeof info);
    bench_require(info.eroded > 0 &&
                      fabs((info.deposited + info.exported) / info.eroded - 1) < 1e-4,
                  "sediment is not conserved");
    bench_report("water.erosion_step_vs_richdem", peer_seconds / seconds,
                 "a step with rerouting and its share of the setup: %.1f ns a cell",
                 1e9 * seconds / cells);

    free(dem.filled);
    free(dem.area);
    free(dem.receiver);
    heightmap_free(&dem.map);
    lw_planet_destroy(dem.planet);
    lw_surface_destroy(dem.surface);
    lw_context_destroy(context);
}

int main(int argc, char **argv)
{
    if (argc == 4)
        against_richdem(argv[1], strtod(argv[2], NULL), strtod(argv[3], NULL));
    bench_planet small = bench_make_planet(200000, LW_STAGE_WATER, 1, 5);
    bench_planet large = bench_make_planet(2000000, LW_STAGE_WATER, 1, 2);
    bench_report("water.growth", large.cpu_seconds / small.cpu_seconds,
                 "as --until water: %.2f s for 2 million cells, %.2f s for 200,000",
                 large.cpu_seconds, small.cpu_seconds);
    bench_report("water.bytes_per_cell", large.peak_bytes / 2e6,
                 "peak at 2 million cells, as --until water: seed to rivers, with no months");
    return 0;
}
