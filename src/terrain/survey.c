/* From a surface's layers to the channels of its cells. */
#include "planet/planet.h"
#include "planet/stage.h"
#include "terrain/sheet.h"

#include "core/jobs.h"

/* What is assumed of a layer that is missing: a mild, damp country of middle age. */
#define USUAL_TEMPERATURE 13.0
#define USUAL_RAINFALL 800.0
#define USUAL_ROCK_AGE 500.0
#define USUAL_FOREST 0.4
#define PLAIN_ALTITUDE 30.0f
#define PLAIN_RUGGEDNESS 0.1

/* The mean slope of high mountains, between points 100 m apart. It falls with their distance. */
#define RUGGED_SLOPE 0.5
#define SLOPE_FALL 0.47

/* A coarse cell hides the valleys of a high plateau; at this altitude they count as fully rugged.
 */
#define RUGGED_ALTITUDE 9000.0

/* Types are drawn for cells of this many metres or more. Finer cells say more themselves. */
#define ROOMY_CELL 400.0

/* The share of its room that detail keeps in a lake, and beside a river. */
#define LAKE_ROOM 0.08
#define RIVER_ROOM 0.45

enum {
    ELEVATION,
    TEMPERATURE,
    RAINFALL,
    VOLCANISM,
    ROCK_AGE,
    SNOW,
    FOREST,
    LAYERS
};

typedef struct survey {
    const lw_surface *surface;
    const float *layers[LAYERS];
    const uint8_t *water, *stone, *ore;
    double room, rugged_slope, coarseness;
    float *slopes;
    lwi_texel *cells;
} survey;

static void store(lwi_texel *texel, int channel, double value)
{
    double number = (value - lwi_codings[channel].least) / lwi_codings[channel].step + 0.5;
    if (channel == LWI_RUGGEDNESS)
        texel->ruggedness = (uint16_t)lwi_clamp(number, 0, UINT16_MAX);
    else
        texel->bytes[channel - LWI_ROOM] = (uint8_t)lwi_clamp(number, 0, UINT8_MAX);
}

static double layer_at(const survey *s, int layer, size_t cell, double usual)
{
    return s->layers[layer] ? s->layers[layer][cell] : usual;
}

static lwi_texel climate_of(const survey *s, size_t cell, float ground)
{
    lwi_texel texel = {.ground = ground};
    double cooling = LWI_LAPSE * LWI_MAX(ground, 0);
    double temperature = layer_at(s, TEMPERATURE, cell, USUAL_TEMPERATURE - cooling);
    store(&texel, LWI_TEMPERATURE, temperature + cooling);
    store(&texel, LWI_RAINFALL, layer_at(s, RAINFALL, cell, USUAL_RAINFALL));
    store(&texel, LWI_VOLCANISM, layer_at(s, VOLCANISM, cell, 0));
    store(&texel, LWI_ROCK_AGE, layer_at(s, ROCK_AGE, cell, USUAL_ROCK_AGE));
    /* The layer has no snow on water, which must not thaw the shore beside it. */
    uint8_t water = s->water ? s->water[cell] : LW_WATER_NONE;
    bool flooded = water == LW_WATER_SEA || water == LW_WATER_LAKE;
    double snow = lwi_smoothstep(8, -8, temperature);
    store(&texel, LWI_SNOW, flooded ? snow : layer_at(s, SNOW, cell, snow));
    store(&texel, LWI_FOREST, layer_at(s, FOREST, cell, USUAL_FOREST));
    store(&texel, LWI_STONE, s->stone ? s->stone[cell] : LW_STONE_GRANITE);
    store(&texel, LWI_ORE, s->ore ? s->ore[cell] : LW_ORE_NONE);
    return texel;
}

lwi_texel lwi_plain_texel(void)
{
    lwi_texel texel = climate_of(&(survey){0}, 0, PLAIN_ALTITUDE);
    store(&texel, LWI_RUGGEDNESS, PLAIN_RUGGEDNESS);
    store(&texel, LWI_ROOM, 1);
    return texel;
}

/* The drop into the deep sea does not make a coast mountainous. */
static double felt_height(float elevation)
{
    const double sea_share = 0.1;
    return elevation > 0 ? elevation : sea_share * elevation;
}

static void find_slopes(void *data, size_t begin, size_t end)
{
    const survey *s = data;
    const float *elevation = s->layers[ELEVATION];
    for (size_t cell = begin; cell < end; cell++) {
        lwi_ring ring = lwi_surface_ring(s->surface, (uint32_t)cell);
        double here = felt_height(elevation[cell]), sum = 0;
        for (uint32_t k = 0; k < ring.count; k++) {
            double slope = (felt_height((elevation + cell)[ring.step[k]]) - here) * ring.reach[k];
            sum += slope * slope;
        }
        s->slopes[cell] = lwi_tidy(sqrt(2 * sum / LWI_MAX(ring.count, 1)));
    }
}

static void describe_cells(void *data, size_t begin, size_t end)
{
    const survey *s = data;
    for (size_t cell = begin; cell < end; cell++) {
        lwi_ring ring = lwi_surface_ring(s->surface, (uint32_t)cell);
        double slope = s->slopes[cell];
        for (uint32_t k = 0; k < ring.count; k++)
            slope += (s->slopes + cell)[ring.step[k]];
        slope /= ring.count + 1;
        float ground = s->layers[ELEVATION][cell];
        uint8_t water = s->water ? s->water[cell] : LW_WATER_NONE;
        lwi_texel *texel = &s->cells[cell];
        *texel = climate_of(s, cell, ground);
        store(texel, LWI_RUGGEDNESS,
              slope / s->rugged_slope + s->coarseness * LWI_MAX(ground, 0) / RUGGED_ALTITUDE);
        store(texel, LWI_INCLINE, s->slopes[cell]);
        store(texel, LWI_ROOM,
              s->room * (water == LW_WATER_LAKE    ? LAKE_ROOM
                         : water == LW_WATER_RIVER ? RIVER_ROOM
                                                   : 1));
    }
}

static lw_status read_layers(survey *s, lw_error *error)
{
    static const char *const names[LAYERS] = {"elevation", "temperature", "rainfall", "volcanism",
                                              "rock_age",  "snow",        "forest"};
    const lwi_stage view = {.surface = s->surface, .error = error};
    if (!lwi_surface_layer(s->surface, "elevation", LW_LAYER_F32))
        return lwi_fail(
            error, LW_ERROR_NOT_FOUND,
            "a terrain needs a float layer \"elevation\": set it, or run the erosion stage");
    for (int layer = 0; layer < LAYERS; layer++) {
        float limit = layer == ELEVATION ? LW_PLANET_MAX_HEIGHT : 1e30f;
        LWI_TRY(lwi_stage_optional(&view, names[layer], -limit, limit, &s->layers[layer]));
    }
    s->water = lwi_surface_layer(s->surface, "water", LW_LAYER_U8);
    s->stone = lwi_surface_layer(s->surface, "stone", LW_LAYER_U8);
    s->ore = lwi_surface_layer(s->surface, "ore", LW_LAYER_U8);
    return LW_OK;
}

lw_status lwi_survey(lw_context *context, const lw_surface *surface, lwi_texel **cells,
                     lw_error *error)
{
    double cell = surface->spacing;
    survey s = {.surface = surface,
                .room = lwi_pow(LWI_MIN(cell / ROOMY_CELL, 1), 0.7),
                .rugged_slope = RUGGED_SLOPE * lwi_pow(LWI_MAX(cell / 100, 1), -SLOPE_FALL),
                .coarseness = lwi_smoothstep(1000, 20000, cell)};
    LWI_TRY(read_layers(&s, error));
    s.slopes = lwi_alloc(context, surface->count, sizeof *s.slopes);
    s.cells = s.slopes ? lwi_alloc(context, surface->count, sizeof *s.cells) : NULL;
    if (s.cells) {
        lwi_parallel(context, surface->count, LWI_CELL_GRAIN, find_slopes, &s);
        lwi_parallel(context, surface->count, LWI_CELL_GRAIN, describe_cells, &s);
    }
    lwi_free(s.slopes);
    *cells = s.cells;
    return s.cells ? LW_OK : lwi_fail_memory(error);
}
