/* What the files of this folder share. */
#ifndef LWI_FEATURES_INTERNAL_H
#define LWI_FEATURES_INTERNAL_H

#include "core/error.h"
#include "core/memory.h"
#include "terrain/features/farms.h"
#include "terrain/features/lakes.h"
#include "terrain/features/overlays.h"
#include "terrain/features/rivers.h"

/* Of each kind: far beyond any world that fits in memory, and safe to double in 32 bits. */
#define LWI_MOST_FEATURES (1u << 30)

/* What each random draw is for. */
enum {
    LWI_PURPOSE_WANDER = 0xb00,
    LWI_PURPOSE_MEANDER = 0xb01,
    LWI_PURPOSE_PARCELS = 0xb02
};

struct lwi_features {
    lw_context *context;
    lwi_datum datum;
    bool has_sea;
    lwi_plots plots;
    lwi_lakes lakes;
    lwi_rivers rivers;
    lwi_overlays overlays;
    lwi_farms farms;
};

/* Makes one pull of `pull` and another that acts after it. */
static inline void lwi_pull_over(lwi_pull *pull, float altitude, float weight)
{
    if (!(weight > 1e-6f))
        return;
    float total = pull->weight + weight * (1 - pull->weight);
    pull->altitude = pull->weight > 0 && weight < 1
                         ? altitude + (pull->altitude - altitude) * (1 - weight / total)
                         : altitude;
    pull->weight = weight < 1 ? LWI_MIN(total, 1) : 1;
}

/* The caller frees `*out`, also after a failure. */
lw_status lwi_overlay_lay(const lw_terrain *terrain, const lw_overlay_desc *desc, lwi_overlay **out,
                          lw_error *error);

void lwi_lake_at(const lwi_features *features, lwi_vec3 point, lwi_lake_sample *out);

/* The water that would cover a point if the ground there were low enough. */
typedef struct lwi_cover {
    lw_water_sample water;
    float river_level; /* Of the river whose valley the point is in, or LWI_NO_FLOOR. */
} lwi_cover;

void lwi_features_cover(const lwi_features *features, const lwi_vec3 *points, size_t count,
                        double resolution, lwi_cover *out);

/* Whether any water within `reach` of a point may have its level in a range of altitudes. */
bool lwi_features_may_hold_water(const lwi_features *features, lwi_vec3 point, double reach,
                                 double resolution, lwi_span altitudes);

#endif
