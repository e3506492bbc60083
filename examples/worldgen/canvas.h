/* A picture in the making, and the steps that work on one. */
#ifndef WORLDGEN_CANVAS_H
#define WORLDGEN_CANVAS_H

#include "colours.h"
#include "paint.h"
#include "people.h"
#include "raster.h"

/** Each array is a raster of the view. */
typedef struct canvas {
    const world *world;
    const painted_cell *painted;
    const people *people; /**< NULL unless these cells are settled. */
    view view;
    /** The painted cells at each pixel. Sea and lake end up as the share that they cover. */
    float *channels[CHANNEL_COUNT];
    float *light; /**< On the ground, where level ground gets 1. */
    float *river; /**< The share that rivers cover. */
    float *spare;
    double *positions; /**< Room for two rows. */
} canvas;

/** Sets `channels`. False if the user interrupts. */
bool sampler_fill(canvas *c, report *why);

/** Sets `light` from the height and the depth. It uses `river` as a second spare. */
void shading_light(canvas *c);

/** Sets `river`. */
void rivers_draw(canvas *c, const river_lines *lines);

/** Gives each hexagon one colour and one kind of water, and outlines it in `light`. */
bool hexagons_draw(canvas *c, report *why);

/** Lays fields, pasture and forest over the land's colour. */
bool parcels_draw(canvas *c, report *why);

/** The view of a planet that shows the most land. */
view globe_best_view(const world *w, uint32_t side);

/** A pixel's colour once the sun, the air and space are added. `sea` is the share that glints. */
colour globe_finish(const view *v, uint32_t x, uint32_t y, colour ground, float sea);

#endif
