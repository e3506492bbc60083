/* Work that is also done from another language. With "grid" or "planet" it prints its seconds and
 * its result. Given those of a native run as well, it compares the two. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 64

typedef struct work {
    lw_context *context;
    lw_noise *noise;
    uint64_t result;
} work;

static void fill_grid(void *data)
{
    static float values[SIDE * SIDE * SIDE];
    work *w = data;
    lw_noise_grid_desc grid;
    lw_noise_grid_desc_init(&grid, sizeof grid);
    grid.count[0] = grid.count[1] = grid.count[2] = SIDE;
    bench_require(!lw_noise_grid(w->noise, &grid, values, NULL), "sampling");
    uint32_t last;
    memcpy(&last, &values[SIDE * SIDE * SIDE - 1], sizeof last);
    w->result = last;
}

static void make_planet(void *data)
{
    work *w = data;
    lw_planet *planet;
    lw_planet_info info;
    bench_require(!lw_planet_create(w->context, NULL, &planet, NULL) &&
                      !lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, NULL) &&
                      !lw_planet_get_info(planet, &info, sizeof info),
                  "making a planet");
    memcpy(&w->result, &info.outflow, sizeof w->result);
    lw_planet_destroy(planet);
}

int main(int count, char **arguments)
{
    bench_require(count > 1, "being given grid or planet");
    int is_grid = strcmp(arguments[1], "grid") == 0;
    lw_context_desc baseline = {.size = sizeof baseline, .threads = 1, .simd = LW_SIMD_BASELINE};
    lw_noise_desc fractal;
    lw_noise_desc_init(&fractal, sizeof fractal);
    fractal.octaves = 6;
    fractal.scale = SIDE;
    work w = {0};
    bench_require(!lw_context_create(&baseline, &w.context, NULL) &&
                      (!is_grid || !lw_noise_create(bench_context(1), &fractal, &w.noise, NULL)),
                  "setting up");
    double seconds = is_grid ? bench_best(1000, fill_grid, &w) : bench_best(3, make_planet, &w);
    if (count == 2) {
        printf("%.9f %llu\n", seconds, (unsigned long long)w.result);
        return 0;
    }
    char *rest;
    double native = strtod(arguments[2], &rest);
    bench_require(strtoull(rest, NULL, 10) == w.result, "giving the native planet");
    bench_report("embed.wasm_slowdown", seconds / native, "%.2f s in node against %.2f s", seconds,
                 native);
    return 0;
}
