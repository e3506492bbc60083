/* A town of the settlement, laid out on the ground. */
#ifndef WORLDGEN_TOWNSCAPE_H
#define WORLDGEN_TOWNSCAPE_H

#include <world/flora.h>
#include <world/structure.h>

#include "people.h"
#include "render/render.h"

/** Starts as all zeros. */
typedef struct townscape {
    const world *world;
    people people;       /**< It has no towns if the world is not settled. */
    vec *places;         /**< Of each of those towns, in the world. */
    const lw_town *town; /**< The one that is planned, or NULL. */
    lw_structure_town *plan;
    vec centre;
    double radius;    /**< Metres. */
    buffer buildings; /**< Of pointers to lw_structure. */
} townscape;

/** Free it whether or not this succeeds. */
bool townscape_read(const world *w, townscape *t, report *why);

/** Plans the town of that index. One that finds no ground to build on is left without a plan. */
bool townscape_plan(townscape *t, size_t town, const lw_terrain *terrain, report *why);

/** Lays the plan's streets on the terrain, and designs its buildings. */
bool townscape_build(townscape *t, lw_terrain *terrain, report *why);

/** Keeps plants off the plots, and trees off the fields and pastures about `eye`. */
bool townscape_clear(const townscape *t, vec eye, lw_flora *flora, report *why);

bool townscape_add_to_scene(const townscape *t, scene *out, report *why);

void townscape_free(townscape *t);

#endif
