/* Where to stand for view.png, and which way to look. */
#ifndef WORLDGEN_VIEWPOINT_H
#define WORLDGEN_VIEWPOINT_H

#include "render/render.h"
#include "townscape.h"

#define VIEW_DISTANCE 20000.0 /* metres */

typedef struct viewpoint {
    vec eye;
    double heading, pitch; /**< Radians. */
} viewpoint;

/** Refuses a place that is not on the world. */
bool viewpoint_check(const world *w, const view_options *o, report *why);

/** What the options leave open is chosen for the best view, which is of a town if there is one.
 * That town, or the nearest to a given place, gets its plan. */
bool viewpoint_choose(const world *w, const lw_terrain *terrain, const view_options *o,
                      townscape *towns, viewpoint *chosen, report *why);

/** Gives the place and the heading as the options would name them. */
void viewpoint_describe(const world *w, const viewpoint *v, view_options *where);

#endif
