/* A world from the user's own heightmap. */
#ifndef WORLDGEN_IMPORT_H
#define WORLDGEN_IMPORT_H

#include "world.h"

/** Makes the planet with the file as its relief, and notes what the user should know. */
bool import_heightmap(world *w, const options *o, report *why);

/** Sets the planet's `guide` layer from a picture. */
bool import_guide(world *w, const char *path, report *why);

#endif
