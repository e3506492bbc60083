#include "paint.h"

#include <math.h>
#include <stdlib.h>

#include "colours.h"

/* Tints span the world's own heights, but at least this many metres or this gradient across it,
 * whichever is less, so that a plain is not painted as mountains. */
#define LEAST_RELIEF 2500.0
#define LEAST_GRADIENT 0.008
/* Of the cells: the few highest and deepest do not set the scale. */
#define BULK 0.998

typedef struct terrain {
    uint32_t cells;
    const float *elevation, *water_level, *temperature, *rainfall;
    const float *evaporation, *sea_ice, *snow, *forest, *marsh, *soil_depth,
        *held_level; /* may be NULL */
    const uint8_t *water;
    float lowland, relief, deep_sea; /* metres */
} terrain;

/* The elevation below which `share` of the sea's cells lie, or of the others. */
static float elevation_quantile(const terrain *t, bool sea, double share)
{
    enum {
        BINS = 2048
    };
    float low = INFINITY, high = -INFINITY;
    uint32_t counts[BINS] = {0}, total = 0;
    for (uint32_t i = 0; i < t->cells; i++) {
        if ((t->water[i] == LW_WATER_SEA) == sea) {
            low = t->elevation[i] < low ? t->elevation[i] : low;
            high = larger(t->elevation[i], high);
            total++;
        }
    }
    if (!(high > low))
        return total > 0 ? low : 0;
    for (uint32_t i = 0; i < t->cells; i++)
        if ((t->water[i] == LW_WATER_SEA) == sea)
            counts[(int)clamp((t->elevation[i] - low) / (high - low) * BINS, 0, BINS - 1)]++;
    uint32_t bin = 0;
    for (double below = counts[0]; below < share * total && bin + 1 < BINS;)
        below += counts[++bin];
    return lerp(low, high, (float)bin / BINS);
}

static bool read_terrain(const world *w, terrain *t, report *why)
{
    *t = (terrain){.cells = w->shape.cell_count,
                   .elevation = world_layer(w, "elevation", LW_LAYER_F32),
                   .water_level = world_layer(w, "water_level", LW_LAYER_F32),
                   .temperature = world_layer(w, "temperature", LW_LAYER_F32),
                   .rainfall = world_layer(w, "rainfall", LW_LAYER_F32),
                   .evaporation = world_layer(w, "potential_evaporation", LW_LAYER_F32),
                   .sea_ice = world_layer(w, "sea_ice", LW_LAYER_F32),
                   .snow = world_layer(w, "snow", LW_LAYER_F32),
                   .forest = world_layer(w, "forest", LW_LAYER_F32),
                   .marsh = world_layer(w, "marsh", LW_LAYER_F32),
                   .soil_depth = world_layer(w, "soil_depth", LW_LAYER_F32),
                   .held_level = world_layer(w, "held_level", LW_LAYER_F32),
                   .water = world_layer(w, "water", LW_LAYER_U8)};
    if (!t->elevation || !t->water_level || !t->temperature || !t->rainfall || !t->water)
        return FAIL(why, "a map needs the layers elevation, water, water_level, temperature and "
                         "rainfall");
    float least = (float)fmin(LEAST_RELIEF, LEAST_GRADIENT * sqrt(w->shape.area));
    t->lowland = larger(elevation_quantile(t, false, 1 - BULK), 0);
    t->relief = larger(elevation_quantile(t, false, BULK) - t->lowland, least);
    t->deep_sea = larger(-elevation_quantile(t, true, 1 - BULK), least / 2);
    return true;
}

/* The coast lies nearer the cell that is nearer sea level, but never so near as to hide it. */
static float coast_weight(const terrain *t, uint32_t cell)
{
    return clamp(sqrtf(fabsf(t->elevation[cell]) / (0.05f * t->relief)), 0.25f, 1);
}

/* Under water, and before the biomes stage, the cover is guessed from the climate. */
static land_cell cover_of(const terrain *t, uint32_t cell, bool drowned)
{
    float warmth = t->temperature[cell];
    float thirst = t->evaporation ? t->evaporation[cell] : 40 * (warmth + 10);
    land_cell cover = {.temperature = warmth, .moisture = t->rainfall[cell] / larger(thirst, 100)};
    if (drowned || !t->forest || !t->snow || !t->marsh || !t->soil_depth) {
        cover.forest = ease(0.35f, 1.1f, cover.moisture) * ease(-7, 2, warmth);
        cover.snow = frost_at(warmth);
        return cover;
    }
    cover.forest = t->forest[cell];
    cover.marsh = t->marsh[cell];
    cover.rock = ease(0.5f, 0, t->soil_depth[cell]);
    cover.snow = ease(0.62f, 1, t->snow[cell]);
    return cover;
}

static void paint_cell(const terrain *t, uint32_t cell, float values[CHANNEL_COUNT])
{
    bool sea = t->water[cell] == LW_WATER_SEA, lake = t->water[cell] == LW_WATER_LAKE;
    /* Where a lake runs over a region's border, the outermost cells have its level alone. */
    lake |= t->water[cell] == LW_WATER_NONE && t->held_level &&
            t->held_level[cell] > t->elevation[cell];
    float height = sea || lake ? t->water_level[cell] : t->elevation[cell];
    land_cell cover = cover_of(t, cell, sea || lake);
    cover.altitude = (height - t->lowland) / t->relief;
    colour land = land_colour(&cover);
    values[CHANNEL_SEA] = sea ? coast_weight(t, cell) : -coast_weight(t, cell);
    values[CHANNEL_DEPTH] = sea ? -t->elevation[cell] / t->deep_sea : 0;
    values[CHANNEL_LAKE] = lake ? 1 : -0.8f;
    values[CHANNEL_HEIGHT] = height;
    values[CHANNEL_RED] = land.red;
    values[CHANNEL_GREEN] = land.green;
    values[CHANNEL_BLUE] = land.blue;
    values[CHANNEL_FROST] = sea && t->sea_ice ? t->sea_ice[cell] : frost_at(cover.temperature);
}

painted_cell *paint_cells(const world *w, report *why)
{
    terrain t;
    if (!read_terrain(w, &t, why))
        return NULL;
    painted_cell *painted = calloc(w->shape.cell_count, sizeof *painted);
    if (!painted)
        report_write(why, "out of memory for the map");
    for (uint32_t cell = 0; painted && cell < t.cells; cell++)
        paint_cell(&t, cell, painted[cell].values);
    return painted;
}
