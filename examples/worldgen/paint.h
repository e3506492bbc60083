/* What the maps show of each cell, as layers that can be sampled at any pixel. */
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
    CHANNEL_COUNT
} channel;

/** A layer's name for each channel. */
extern const char *const CHANNEL_LAYERS[CHANNEL_COUNT];

/** Makes a surface with the world's cells and those layers. The caller destroys it, whether or not
 * this succeeds. */
bool paint_cells(const world *w, lw_surface **painted, report *why);

#endif
