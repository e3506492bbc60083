/* map.png, globe.png and region.png. */
#ifndef WORLDGEN_MAP_H
#define WORLDGEN_MAP_H

#include "outputs.h"
#include "world.h"

/** A size that shows the world's cells well, in the ground's own proportions. */
extent map_usual_size(const world *w);

/** Draws the whole of a world: red, green and blue for each pixel. */
bool map_draw(const world *w, extent size, uint8_t *pixels, report *why);

/** Writes map.png at `size`, and for a planet globe.png, as high as that, and any region.png. */
bool map_write_all(const world *w, extent size, outputs *out, report *why);

#endif
