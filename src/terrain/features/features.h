/* What is laid over the terrain's types: river beds, lake shores, and the host's overlays.
 *
 * Points are on the datum: at the sphere's radius, or at y = 0. Each feature pulls the ground
 * toward an altitude of its own, so the terrain's density becomes
 *
 *     d = lerp(d, altitude - pull.altitude, pull.weight)
 *     d = min(d, altitude - pull.floor)      where that leaves a rim round still water
 */
#ifndef LWI_FEATURES_H
#define LWI_FEATURES_H

#include "core/serial.h"
#include "core/vec3.h"

#include <world/terrain.h>

typedef struct lwi_features lwi_features;

#define LWI_NO_FLOOR (-1e9f)

typedef struct lwi_pull {
    float altitude, weight, floor;
} lwi_pull;

/* What the materials' rules are told, and what an overlay paints over their result. */
typedef struct lwi_paint {
    float water_level; /* m: of the nearest lake or river; LWI_NO_FLOOR if there is none. */
    float wet;         /* 1 in a bed, and 0 beyond the bank. */
    float weight;      /* Of `material`. */
    uint32_t material;
} lwi_paint;

/* `planet` and `surface` may each be NULL, as in lw_terrain_desc. */
lw_status lwi_features_create(lw_context *context, const lw_planet *planet,
                              const lw_surface *surface, lwi_features **features, lw_error *error);
void lwi_features_destroy(lwi_features *features);

/* These are quickest for points that lie together. They give false, and write nothing, if no
 * feature reaches any of the points. */
bool lwi_features_pull(const lwi_features *features, const lwi_vec3 *points, size_t count,
                       double resolution, lwi_pull *out);
bool lwi_features_paint(const lwi_features *features, const lwi_vec3 *points, size_t count,
                        double resolution, lwi_paint *out);

/* The ranges of each field within `reach` metres of a point, at `resolution` or any finer. */
bool lwi_features_bounds(const lwi_features *features, lwi_vec3 point, double reach,
                         double resolution, lwi_pull *least, lwi_pull *most);

void lwi_features_write(lwi_writer *writer, const lwi_features *features);
lw_status lwi_features_read(lw_context *context, lwi_reader *reader, lwi_features **features,
                            lw_error *error);

#endif
