/* The life stage: the settled world becomes a realm, and lives for some days. */
#ifndef WORLDGEN_LIFE_H
#define WORLDGEN_LIFE_H

#include "settle.h"

#define STAGE_LIFE (STAGE_SETTLEMENT + 1)

#define USUAL_DAYS 30
#define MAX_DAYS 3650000

/** The realm's section of a save, and the start of its modules' names. */
#define REALM_SECTION "realm"

/** Takes up the realm of the world's archive, if it has one. Where the options remake its land or
 * its history, it takes only those, and life will start again. */
bool life_load(world *w, const options *o, report *why);

/** Makes the realm if the options ask for one, and runs its days. */
bool life_run(world *w, const options *o, progress *p, report *why);

/** The days that a realm has lived. */
double life_days(const lw_realm *realm);

/** Every town and ruin, for the caller to free; NULL if memory ran out. */
lw_realm_town *life_towns(const lw_realm *realm, size_t *count, report *why);

#endif
