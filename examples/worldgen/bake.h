/* A save's ground as glTF tiles, all of them or one shard's. */
#ifndef WORLDGEN_BAKE_H
#define WORLDGEN_BAKE_H

#include "progress.h"
#include "world.h"

/** `written` gets the number of tiles. */
bool bake(const world *w, const options *o, progress *p, size_t *written, report *why);

#endif
