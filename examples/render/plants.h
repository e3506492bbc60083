/* Fills a scene with a flora's plants. */
#ifndef RENDER_PLANTS_H
#define RENDER_PLANTS_H

#include <world/flora.h>

#include "gather.h"

typedef struct planting {
    const lw_flora *flora;
    /** Pixels that a plant of 1 m fills from 1 m away. A plant's size in pixels picks its level of
     * detail. */
    double focal_length;
    double least_pixels;  /**< Smaller plants are left out. */
    uint32_t most_plants; /**< Beyond this, those that look largest are kept. */
    uint32_t finest_level;
} planting;

/** Adds the plants about the survey's eye, standing on its ground. */
bool gather_plants(const survey *ground, const planting *wanted, scene *out, report *why);

#endif
