/* Fills a scene with a terrain's ground and water. */
#ifndef RENDER_GATHER_H
#define RENDER_GATHER_H

#include <world/world.h>

#include "formats/report.h"
#include "render.h"

typedef struct survey {
    lw_context *context;
    const lw_terrain *terrain;
    const lw_voxel
        *voxel;      /**< NULL, or an edited field of that terrain, with voxels of `voxel_size`. */
    vec eye;         /**< Where the detail is finest. */
    double distance; /**< Metres out to which there is ground. */
    double voxel_size;     /**< Metres, at the eye. */
    double coarsest_voxel; /**< Metres; 0 for no limit. */
    double split;          /**< As in lw_voxel_view_desc. */
    double max_error;      /**< Voxels by which simplifying may move the ground. */
    bool tiles;            /**< A heightfield in place of voxels. */
    bool bounded;          /**< Leaves out chunks that lie wholly beyond a flat world's edges. */
    /** If set, what neither shows in its picture nor casts a shadow there is left out. */
    const shot *camera;
    lw_progress_fn progress; /**< May be NULL. */
    void *user;
    const char *task; /**< What `progress` is told. */
} survey;

/** Free the scene whether or not this succeeds. */
bool gather(const survey *wanted, scene *out, report *why);

/** Gives a scene the terrain's materials. False if memory ran out. */
bool gather_colours(const lw_terrain *terrain, scene *out);

#endif
