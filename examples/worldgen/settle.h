/* The settlement stage: on the newest region if the world has one, and otherwise on all of it. */
#ifndef WORLDGEN_SETTLE_H
#define WORLDGEN_SETTLE_H

#include "progress.h"
#include "world.h"

/** It follows the library's LW_STAGE_ numbers. */
#define STAGE_SETTLEMENT (LW_STAGE_BIOMES + 1)

#define USUAL_YEARS 500

/** An empty land on that surface, under the options' rules. */
bool settle_create(const world *w, const lw_surface *surface, const options *o,
                   lw_settlement **settlement, report *why);

/** Takes up the save's settlement or starts one, and runs its years. */
bool settle_run(world *w, const options *o, progress *p, report *why);

/** Adds the settlement, if there is one, to an archive. */
bool settle_save(const world *w, lw_archive *archive, report *why);

/** True for a section of a loaded save that must not be kept: one of a settlement that has been
 * replaced, or whose land has. */
bool settle_outdates(const world *w, const char *section);

/** True if the settlement adds a layer of that name for --layers and cells.csv. */
bool settle_has_layer(const char *name);

/** Puts those layers on a world that is wholly settled, beside any of its own, and gives a bit for
 * each. They are no part of the world, so take them off before it is saved or hashed. */
bool settle_add_layers(world *w, uint32_t *added, report *why);
void settle_remove_layers(world *w, uint32_t added);

#endif
