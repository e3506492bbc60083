/* The part of a large world that is refined. */
#ifndef WORLDGEN_REGION_H
#define WORLDGEN_REGION_H

#include "progress.h"
#include "world.h"

/** Adds the region that the options ask for, and brings any from a save up to date. */
bool region_make(world *w, const options *o, progress *p, report *why);

/** The world's last region, as a world of its own that needs no closing. False if it has none. */
bool region_as_world(const world *w, world *region);

/** True if the world will have a region once its stages have run. */
bool region_is_expected(const world *w, const options *o);

#endif
