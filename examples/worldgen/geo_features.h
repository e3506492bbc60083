/* Writes a GeoJSON file: for each feature, its properties and then its geometry. */
#ifndef WORLDGEN_GEO_FEATURES_H
#define WORLDGEN_GEO_FEATURES_H

#include "outputs.h"
#include "place.h"

typedef struct features {
    outputs *out;
    const world *world;
    const lw_planet *region; /**< That the positions are on; NULL for the world itself. */
    map_frame frame;
    size_t count;
} features;

/** Gives a line's points. */
typedef void point_fn(const void *line, uint32_t index, double position[3]);

/** `out`, `world` and `region` must be set. */
bool features_begin(features *f, const char *name, report *why);
bool features_end(features *f, report *why);

/** Starts a feature with its first property, `id`. Each further one is written after a comma. */
void feature_begin(features *f, uint64_t id);
void feature_number(features *f, const char *name, float value);
void feature_text(features *f, const char *name, const char *text);

/** Each ends the feature. */
void feature_point(features *f, const double position[3]);
void feature_line(features *f, point_fn *point, const void *line, uint32_t count);

#endif
