/* view.png and terrain.glb: the world as ground to stand on. */
#ifndef WORLDGEN_GROUND_H
#define WORLDGEN_GROUND_H

#include "outputs.h"
#include "progress.h"
#include "world.h"

/** Writes those of the two that the options ask for. `where` gets the options that name
 * the viewpoint, or stays as it is if there was no need of one. */
bool ground_write_all(const world *w, const options *o, progress *p, outputs *out,
                      view_options *where, report *why);

/** The realm's, or else a new one for the caller to destroy. */
bool ground_terrain(const world *w, lw_terrain **terrain, report *why);

#endif
