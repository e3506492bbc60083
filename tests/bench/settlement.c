/* Five centuries on the default planet's suggested region, and on ten mirrored copies of it. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#define SIDE 512
#define YEARS 500

typedef struct history {
    lw_context *context;
    const lw_surface *surface;
    lw_settlement_info info;
} history;

static void run_history(void *data)
{
    history *run = data;
    lw_settlement *settlement;
    lw_settlement_desc desc;
    lw_settlement_desc_init(&desc, sizeof desc);
    desc.surface = run->surface;
    bench_require(lw_settlement_create(run->context, &desc, &settlement, NULL) == LW_OK &&
                      lw_settlement_run(settlement, YEARS, NULL, NULL, NULL) == LW_OK &&
                      lw_settlement_get_info(settlement, &run->info, sizeof run->info) == LW_OK,
                  "the history failed");
    bench_require(run->info.market_count > 10, "the land stayed empty");
    lw_settlement_destroy(settlement);
}

static const lw_surface *add_region(lw_planet *planet)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.columns = desc.rows = SIDE;
    double centre[3];
    bench_require(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, NULL) ==
                          LW_OK &&
                      lw_planet_suggest_region(planet, &desc, centre, NULL) == LW_OK,
                  "the planet failed");
    memcpy(desc.centre, centre, sizeof centre);
    bench_require(lw_planet_add_region(planet, &desc, NULL, NULL, NULL, NULL) == LW_OK,
                  "the region failed");
    return lw_planet_surface(lw_planet_region(planet, 0));
}

static size_t mirrored(size_t at)
{
    return at / SIDE % 2 ? SIDE - 1 - at % SIDE : at % SIDE;
}

static lw_surface *ten_copies(lw_context *context, const lw_surface *region)
{
    static const char *const names[] = {"elevation", "water",  "discharge",  "temperature",
                                        "rainfall",  "snow",   "soil_depth", "fertility",
                                        "marsh",     "forest", "ore"};
    lw_surface_info info;
    lw_surface_desc desc;
    lw_surface *tiled;
    lw_surface_desc_init(&desc, sizeof desc);
    bench_require(lw_surface_get_info(region, &info, sizeof info) == LW_OK, "no region");
    desc.kind = LW_SURFACE_GRID;
    desc.columns = 2 * SIDE;
    desc.rows = 5 * SIDE;
    desc.cell_size_x = info.cell_size_x;
    bench_require(lw_surface_create(context, &desc, &tiled, NULL) == LW_OK, "no large surface");
    size_t cells = (size_t)desc.columns * desc.rows;
    char *values = bench_alloc(cells, sizeof(float));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        lw_layer layer;
        bench_require(lw_surface_find_layer(region, names[i], &layer, sizeof layer) == LW_OK,
                      "a layer is missing");
        size_t size = layer.type == LW_LAYER_U8 ? 1 : sizeof(float);
        for (size_t cell = 0; cell < cells; cell++) {
            size_t from = mirrored(cell / desc.columns) * SIDE + mirrored(cell % desc.columns);
            memcpy(values + size * cell, (const char *)layer.values + size * from, size);
        }
        bench_require(lw_surface_set_layer(tiled, names[i], layer.type, values, cells, NULL) ==
                          LW_OK,
                      "a layer was refused");
    }
    free(values);
    return tiled;
}

int main(void)
{
    lw_context *context = bench_context(1);
    lw_planet *planet;
    bench_require(lw_planet_create(context, NULL, &planet, NULL) == LW_OK, "no planet");
    history one = {.context = context, .surface = add_region(planet)};
    double seconds = bench_best(3, run_history, &one);
    bench_report("settlement.history_seconds", seconds, "%u places and %u markets on 512 x 512",
                 one.info.living_count, one.info.market_count);
    lw_surface *tiled = ten_copies(context, one.surface);
    history ten = {.context = context, .surface = tiled};
    double longer = bench_best(1, run_history, &ten);
    bench_report("settlement.growth", longer / seconds, "%.1f s for %u places", longer,
                 ten.info.living_count);
    lw_surface_destroy(tiled);
    lw_planet_destroy(planet);
    lw_context_destroy(context);
    return 0;
}
