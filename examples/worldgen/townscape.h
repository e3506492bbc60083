/* Towns on the ground: a realm's, or before there is life, one that is laid out here. */
#ifndef WORLDGEN_TOWNSCAPE_H
#define WORLDGEN_TOWNSCAPE_H

#include <world/flora.h>
#include <world/structure.h>

#include "people.h"
#include "render/render.h"

/** Starts as all zeros. */
typedef struct townscape {
    const world *world;
    people people;                  /**< It has no towns if the world is not settled. */
    vec *places;                    /**< Of each of those towns, in the world. */
    const lw_settlement_town *town; /**< The one that is planned, or NULL. */
    const lw_structure_plan *plan;
    lw_structure_plan *own_plan; /**< NULL where the plan is the realm's. */
    vec centre;
    double radius;    /**< Metres. */
    buffer buildings; /**< Of pointers to lw_structure. */
} townscape;

/** Free it whether or not this succeeds. */
bool townscape_read(const world *w, townscape *t, report *why);

/** Plans the town of that index. One that finds no ground to build on is left without a plan. */
bool townscape_plan(townscape *t, size_t town, const lw_terrain *terrain, report *why);

/** Designs the buildings: a realm's that are nearest to `eye` and its bridges there, or else the
 * plan's, whose streets it lays on the terrain. */
bool townscape_build(townscape *t, lw_terrain *terrain, vec eye, report *why);

/** Keeps plants off the plots, and trees off the fields and pastures about `eye`. */
bool townscape_clear(const townscape *t, vec eye, lw_flora *flora, report *why);

/** Adds up to `most`: a realm's bridges, and then the nearest. */
bool townscape_add_to_scene(const townscape *t, size_t most, scene *out, report *why);

void townscape_free(townscape *t);

#endif
