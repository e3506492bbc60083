/* Land is coloured as a satellite sees it in summer: soil, then grass, trees, marsh, rock and snow,
 * each laid over the last by the share that it covers. Shares vary smoothly where a biome's name
 * would jump, so there is no patchwork. */
#include "colours.h"

#include <math.h>
#include <world/core.h>

#include "formats/report.h"

const colour LAKE_COLOUR = {44, 98, 144};
const colour RIVER_COLOUR = {62, 124, 176};
const colour ICE_COLOUR = {208, 222, 236};
const colour SHORE_COLOUR = {96, 140, 140};
const colour SPACE_COLOUR = {9, 13, 24};
const colour AIR_COLOUR = {140, 186, 240};

const colour PAPER = {250, 245, 228};
const colour BLACK_INK = {34, 28, 26};
const colour ROAD_INK = {164, 44, 30};
const colour TRACK_INK = {108, 58, 32};
const colour PATH_INK = {76, 52, 34};
const colour SEA_LANE_INK = {206, 230, 244};
const colour MARKET_INK = {226, 52, 40};
const colour PORT_INK = {20, 58, 120};
const colour RUIN_INK = {84, 50, 88};

/* Each cover at -8, 3, 14 and 25 degrees. */
#define COLDEST (-8.0f)
#define WARMEST 25.0f
static const colour DESERT[] = {{156, 148, 136}, {184, 166, 136}, {214, 188, 144}, {232, 198, 142}};
static const colour STEPPE[] = {{140, 132, 108}, {160, 148, 106}, {180, 156, 106}, {188, 148, 96}};
static const colour GRASS[] = {{122, 124, 92}, {118, 136, 80}, {126, 148, 76}, {132, 144, 68}};
static const colour FOREST[] = {{72, 98, 70}, {62, 102, 62}, {66, 114, 56}, {46, 102, 46}};

static const colour MARSH = {72, 106, 82};
static const colour UPLAND = {142, 126, 100};
static const colour ROCK = {138, 130, 122};
static const colour SNOW = {236, 240, 246};

static const colour SEA[] = {{66, 138, 158}, {44, 106, 148}, {34, 84, 134},
                             {28, 70, 122},  {24, 61, 112},  {20, 52, 102}};

static const colour SUNLIGHT = {255, 252, 236};
/* What full shade leaves of each primary: the sky's light is blue. */
static const colour SHADE = {0.16f, 0.21f, 0.33f};

/* Rises steadily in brightness, so that it also reads in grey. */
static const colour SCALE[] = {{24, 22, 64},    {44, 78, 138},   {44, 138, 148},
                               {112, 186, 120}, {222, 212, 104}, {254, 248, 220}};

/* The colour at `share`, from 0 to 1, along evenly spaced stops. */
static colour ramp(const colour *stops, size_t count, float share)
{
    float place = clamp(share, 0, 1) * (float)(count - 1);
    size_t below = (size_t)clamp(place, 0, (float)(count - 2));
    return colour_mix(stops[below], stops[below + 1], place - (float)below);
}

float frost_at(float temperature)
{
    return ease(-10, -18, temperature);
}

colour land_colour(const land_cell *cell)
{
    float warmth = (cell->temperature - COLDEST) / (WARMEST - COLDEST);
    colour ground =
        colour_mix(ramp(DESERT, COUNT_OF(DESERT), warmth), ramp(STEPPE, COUNT_OF(STEPPE), warmth),
                   ease(0.02f, 0.28f, cell->moisture));
    ground =
        colour_mix(ground, ramp(GRASS, COUNT_OF(GRASS), warmth), ease(0.18f, 0.7f, cell->moisture));
    /* A forest is darker the wetter it is, so that a wide one is not all one green. */
    float canopy = cell->forest * lerp(0.62f, 1, ease(0.6f, 2, cell->moisture));
    ground = colour_mix(ground, ramp(FOREST, COUNT_OF(FOREST), warmth), canopy);
    ground = colour_mix(ground, MARSH, 0.6f * cell->marsh);
    ground = colour_mix(ground, UPLAND, 0.5f * ease(0.1f, 1, cell->altitude));
    ground = colour_mix(ground, ROCK, 0.8f * cell->rock);
    return colour_mix(ground, SNOW, cell->snow);
}

/* The rules' colour is laid on by what people have changed, so that wild land keeps the tints of
 * its climate. Open ground shows it only where it was forest before. */
colour used_land_colour(colour natural, const lw_settlement_state *state, float forest, float tone)
{
    static const struct {
        float opacity, variety;
    } KINDS[] = {[LW_LAND_WILD] = {0.6f, 0.02f},     [LW_LAND_WATER] = {0, 0},
                 [LW_LAND_FOREST] = {0.5f, 0.04f},   [LW_LAND_PASTURE] = {0.75f, 0.04f},
                 [LW_LAND_FIELD] = {0.85f, 0.07f},   [LW_LAND_DWELLING] = {0.6f, 0.06f},
                 [LW_LAND_BUILDING] = {0.8f, 0.06f}, [LW_LAND_RUIN] = {0.6f, 0.06f}};
    uint32_t kind = state->land < COUNT_OF(KINDS) ? state->land : LW_LAND_WILD;
    colour own = {(float)(state->colour >> 16 & 255), (float)(state->colour >> 8 & 255),
                  (float)(state->colour & 255)};
    float share = kind == LW_LAND_WILD ? forest : 1;
    return colour_times(colour_mix(natural, own, share * KINDS[kind].opacity),
                        1 + share * tone * KINDS[kind].variety);
}

/* The root gives the shelf, which is a small part of the depth, a colour of its own. */
colour sea_colour(float depth)
{
    return ramp(SEA, COUNT_OF(SEA), sqrtf(larger(depth, 0)));
}

colour lit_colour(colour ground, float light)
{
    if (light > 1)
        return colour_mix(colour_times(ground, lerp(1, light, 0.5f)), SUNLIGHT,
                          clamp(0.22f * (light - 1), 0, 0.3f));
    colour shaded = {ground.red * SHADE.red, ground.green * SHADE.green, ground.blue * SHADE.blue};
    return colour_mix(ground, shaded, clamp(0.85f * (1 - light), 0, 0.8f));
}

colour scale_colour(float share)
{
    return ramp(SCALE, COUNT_OF(SCALE), share);
}

colour category_colour(int64_t code)
{
    if (code < 0)
        return SCALE[0];
    uint64_t bits = lw_random(0, 0, (uint64_t)code);
    return (colour){(float)(64 + bits % 176), (float)(64 + (bits >> 16) % 176),
                    (float)(64 + (bits >> 32) % 176)};
}
