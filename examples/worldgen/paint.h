/* What the maps show of each cell, as numbers that can be interpolated. */
#ifndef WORLDGEN_PAINT_H
#define WORLDGEN_PAINT_H

#include "world.h"

typedef enum channel {
    CHANNEL_SEA,    /**< Positive at sea, negative elsewhere. */
    CHANNEL_DEPTH,  /**< Of the sea, from 0 to about 1. */
    CHANNEL_LAKE,   /**< Positive in a lake, negative elsewhere. */
    CHANNEL_HEIGHT, /**< Metres: the ground, or the water that covers it. */
    CHANNEL_RED,    /**< The colour of the land, carried on under water. */
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_FROST, /**< From 0 to 1, as water is frozen. */
    CHANNEL_COUNT
} channel;

typedef struct painted_cell {
    float values[CHANNEL_COUNT];
} painted_cell;

/** One for each cell, for the caller to free; or NULL. */
painted_cell *paint_cells(const world *w, report *why);

#endif
