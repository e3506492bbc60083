/* world.lw: the planet, and in a section of worldgen's own, where it lies. */
#ifndef WORLDGEN_SAVE_H
#define WORLDGEN_SAVE_H

#include "outputs.h"
#include "world.h"

bool save_load(world *w, const options *o, report *why);
bool save_write(world *w, outputs *out, report *why);

#endif
