/* Lakes, and the hollows below sea level that the sea does not reach.
 *
 * Each of their cells is a soft disc. The discs of one level sum to a `fill`, which is 1 about at
 * the centres of the cells round the shore. Water stands wherever the fill is above 1 and the
 * ground is low enough, and along that line a floor keeps the ground above the water. */
#ifndef LWI_LAKES_H
#define LWI_LAKES_H

#include "terrain/features/features.h"
#include "terrain/features/plots.h"

#define LWI_MOST_DISCS 128

enum {
    LWI_DISC_HOLLOW = 1, /* It keeps the sea out, and holds no water. */
    LWI_DISC_PARENT = 2  /* It gives way to regions. */
};

/* It is saved whole. */
typedef struct lwi_disc {
    lwi_vec3 centre;
    float radius, spacing; /* m: of the disc, and of its surface's cells. */
    float level, bed;      /* m of altitude. */
    uint32_t flags, spare;
} lwi_disc;

typedef struct lwi_lakes {
    lwi_disc *discs;
    uint32_t count;
    size_t capacity;
    lwi_box_tree tree;
    lwi_span levels, beds; /* Of all discs. */
    double highest_rim;
} lwi_lakes;

typedef struct lwi_lake_sample {
    lwi_pull pull;
    float level; /* Of the highest lake that covers the point, or else the nearest. */
    float fill;  /* Of that lake; 0 if there is none. */
    bool hollow;
} lwi_lake_sample;

typedef struct lwi_lake_bounds {
    lwi_pull_span pull;
    lwi_span floor, level;
} lwi_lake_bounds;

/* Adds the lakes of the planet's surface or of its region number `source` - 1. `planet` is NULL
 * for a bare surface. These two give false if memory is short. */
bool lwi_lakes_add(lwi_features *features, const lw_surface *surface, const lw_planet *planet,
                   uint32_t source);
bool lwi_lakes_index(lw_context *context, lwi_lakes *lakes);

/* False if none of the discs reaches any point; `out` then means nothing. */
bool lwi_lakes_sample(const lwi_features *features, const lwi_hit *hits, uint32_t hit_count,
                      const lwi_vec3 *points, size_t count, double resolution,
                      lwi_lake_sample *out);

lwi_lake_bounds lwi_lakes_bounds(const lwi_features *features, lwi_vec3 point, double radius,
                                 double resolution);

#endif
