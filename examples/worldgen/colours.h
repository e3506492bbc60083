/* Every colour of the maps. */
#ifndef WORLDGEN_COLOURS_H
#define WORLDGEN_COLOURS_H

#include <world/settlement.h>

#include "scalar.h"

/** sRGB, from 0 to 255. */
typedef struct colour {
    float red, green, blue;
} colour;

/** What decides the colour of a cell of land. */
typedef struct land_cell {
    float altitude;    /**< From 0 in the world's lowlands to 1 on its highest ground. */
    float temperature; /**< Degrees Celsius, the year's mean. */
    float moisture;    /**< Rain over what the air could evaporate. */
    float forest, marsh, rock, snow; /**< Shares of the ground. */
} land_cell;

extern const colour LAKE_COLOUR, RIVER_COLOUR, ICE_COLOUR, SHORE_COLOUR, SPACE_COLOUR, AIR_COLOUR;

/** Settled land on a flat map is paled by this much, and its shadows too, so that ink shows. */
#define WASH 0.22f

/** What is printed over the relief. */
extern const colour PAPER, BLACK_INK, ROAD_INK, TRACK_INK, PATH_INK, SEA_LANE_INK, MARKET_INK,
    PORT_INK, RUIN_INK;

/** From 0 to 1, as snow and ice last through a year of that mean temperature. */
float frost_at(float temperature);

colour land_colour(const land_cell *cell);

/** Land in a state of the settlement's rules. `forest` is the share of `natural` that is trees, and
 * `tone`, from -1 to 1, tells one parcel from the next. */
colour used_land_colour(colour natural, const lw_settlement_state *state, float forest, float tone);

/** `depth` runs from 0 at the shore to 1 in the world's deep sea. */
colour sea_colour(float depth);

/** A colour on a slope that gets `light` times what level ground does. */
colour lit_colour(colour ground, float light);

/** For a layer's picture: a quantity from 0 to 1, or a code. */
colour scale_colour(float share);
colour category_colour(int64_t code);

static inline colour colour_mix(colour from, colour to, float share)
{
    return (colour){lerp(from.red, to.red, share), lerp(from.green, to.green, share),
                    lerp(from.blue, to.blue, share)};
}

static inline colour colour_times(colour c, float factor)
{
    return (colour){c.red * factor, c.green * factor, c.blue * factor};
}

static inline void colour_store(colour c, uint8_t bytes[3])
{
    bytes[0] = (uint8_t)clamp(c.red + 0.5f, 0, 255);
    bytes[1] = (uint8_t)clamp(c.green + 0.5f, 0, 255);
    bytes[2] = (uint8_t)clamp(c.blue + 0.5f, 0, 255);
}

#endif
