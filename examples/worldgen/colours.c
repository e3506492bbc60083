/* Land takes cross-blended tints (Patterson and Jenny 2011): its climate's colour in the lowlands,
 * fading to that of bare upland with height. */
#include "colours.h"

#include <math.h>
#include <world/core.h>

#include "formats/report.h"

const colour LAKE_COLOUR = {84, 148, 194};
const colour RIVER_COLOUR = {48, 112, 178};
const colour ICE_COLOUR = {186, 210, 230};
const colour SHORE_COLOUR = {44, 84, 110};
const colour SPACE_COLOUR = {9, 13, 24};
const colour AIR_COLOUR = {140, 186, 240};

enum {
    HUMIDITIES = 5
};

/* Lowland, from desert to rain forest, at -8, 3, 14 and 25 degrees. */
#define COLDEST_ROW (-8.0f)
#define DEGREES_A_ROW 11.0f
static const colour LOWLANDS[][HUMIDITIES] = {
    {{190, 186, 170}, {180, 180, 160}, {166, 174, 154}, {154, 168, 150}, {146, 164, 150}},
    {{206, 194, 164}, {184, 182, 142}, {140, 162, 122}, {104, 140, 108}, {86, 128, 104}},
    {{226, 204, 160}, {204, 194, 136}, {156, 178, 112}, {126, 164, 104}, {100, 148, 98}},
    {{238, 208, 152}, {216, 192, 124}, {166, 178, 98}, {112, 158, 88}, {76, 136, 80}},
};

static const colour DRY_UPLAND[] = {
    {214, 188, 140}, {198, 164, 122}, {174, 142, 114}, {172, 156, 144}, {220, 214, 208}};
static const colour WET_UPLAND[] = {
    {150, 174, 112}, {188, 188, 128}, {186, 166, 124}, {168, 154, 138}, {222, 218, 214}};
static const colour SNOW = {232, 238, 245};

static const colour SEA[] = {{150, 204, 212}, {104, 170, 198}, {72, 138, 180},
                             {52, 112, 162},  {40, 92, 144},   {30, 72, 122}};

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

/* From 0 in a desert to 1 in a rain forest: rain against the warmth that would dry it, after
 * de Martonne's index, which is 5 at a desert's edge and 60 where it is very wet. */
static float humidity_of(const land_cell *cell)
{
    float index = cell->rainfall / larger(cell->temperature + 10, 8);
    return clamp(logf(larger(index, 1) / 5) / logf(60.0f / 5), 0, 1);
}

float frost_at(float temperature)
{
    return ease(-10, -18, temperature);
}

colour land_colour(const land_cell *cell)
{
    float humidity = humidity_of(cell);
    colour by_warmth[COUNT_OF(LOWLANDS)];
    for (size_t row = 0; row < COUNT_OF(LOWLANDS); row++)
        by_warmth[row] = ramp(LOWLANDS[row], HUMIDITIES, humidity);
    size_t rows = COUNT_OF(LOWLANDS);
    float warmth = (cell->temperature - COLDEST_ROW) / (DEGREES_A_ROW * (float)(rows - 1));
    colour lowland = ramp(by_warmth, rows, warmth);
    colour upland = colour_mix(ramp(DRY_UPLAND, COUNT_OF(DRY_UPLAND), cell->altitude),
                               ramp(WET_UPLAND, COUNT_OF(WET_UPLAND), cell->altitude), humidity);
    colour ground = colour_mix(lowland, upland, 0.92f * ease(0, 0.62f, cell->altitude));
    return colour_mix(ground, SNOW, frost_at(cell->temperature));
}

/* The root gives the shelf, which is a small part of the depth, a colour of its own. */
colour sea_colour(float depth)
{
    return ramp(SEA, COUNT_OF(SEA), sqrtf(larger(depth, 0)));
}

colour lit_colour(colour ground, float light)
{
    if (light > 1)
        return colour_mix(ground, SUNLIGHT, clamp(0.75f * (light - 1), 0, 0.6f));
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
