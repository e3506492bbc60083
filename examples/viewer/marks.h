/* Places worth a visit. */
#ifndef VIEWER_MARKS_H
#define VIEWER_MARKS_H

#include "realm.h"

/** The living town of that rank by population, from 0, or NULL. */
const lw_realm_town *town_of_rank(const realm *r, size_t rank);

/** The largest town, or in a world that has none, the middle of the map. */
vec first_mark(const realm *r);

/** Moves `mark` to the nearest "forest", "river", "shore", "bridge" or "ruin", or to the town of
 * that name. False if there is none. */
bool find_mark(const realm *r, const char *what, vec *mark);

#endif
