/* The stages of making a world, and the goals at which --until can stop. */
#ifndef WORLDGEN_STAGES_H
#define WORLDGEN_STAGES_H

#include "progress.h"
#include "world.h"

/** The LW_STAGE_ at which the goal named by --until is reached. */
bool stages_find_goal(argument a, uint32_t *last_stage);

/** Checks, before any long work, that each layer asked for will exist and the rules are sound. */
bool stages_rehearse(const world *w, const options *o, report *why);

/** Runs those that the world still needs, then its region, its settlement and its life. */
bool stages_run(world *w, const options *o, progress *p, report *why);

#endif
