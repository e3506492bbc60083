/* Farmland: discs that say how land is used, and the parcels into which it is cut. */
#ifndef LWI_FARMS_H
#define LWI_FARMS_H

#include "terrain/features/box_tree.h"
#include "terrain/features/features.h"

#define LWI_CROPS (LW_CROP_YARD + 1)
#define LWI_YARDS_KEPT 48
#define LWI_PARCEL_REACH 450.0 /* Metres by which a parcel may reach beyond its farm. */

typedef struct lwi_farms {
    lw_terrain_farm *farms; /* Their centres are on the datum. */
    uint32_t count;         /* The tree may hold more, which have been dropped. */
    uint32_t materials[LWI_CROPS];
    uint64_t key;
    lwi_box_tree tree;
} lwi_farms;

/* Metres along two axes: x and z, or those of a face of the cube round a sphere. */
typedef struct lwi_chart_point {
    double u, v;
} lwi_chart_point;

/* What was worked out for the last point, which the next is likely to need. It changes no result.
 * Start it with its features alone. */
typedef struct lwi_farm_cursor {
    const lwi_features *features;
    uint64_t cell, parcel; /* Keys. */
    lwi_chart_point sites[9];
    uint64_t site_keys[9];
    uint32_t crop;
    bool has_yards;
    lwi_extent yard_box;
    uint32_t yard_count;
    lwi_hit yards[LWI_YARDS_KEPT];
} lwi_farm_cursor;

typedef struct lwi_parcel {
    uint64_t key;
    lwi_vec3 middle;  /* On the datum, and roughly. */
    double to_hedge;  /* Metres to the middle of the nearest hedge. */
    double to_border; /* Likewise to any border, hedged or not. */
} lwi_parcel;

lwi_parcel lwi_parcel_at(lwi_farm_cursor *cursor, lwi_vec3 point);

/* The LW_CROP_ at a point of the datum. */
uint32_t lwi_crop_at(lwi_farm_cursor *cursor, lwi_vec3 point);

/* Whether a farm may have a parcel within a box. */
bool lwi_farms_reach(const lwi_features *features, lwi_extent box);

typedef struct lwi_farm_paint {
    double cleared; /* The share of the forest that is gone. */
    double weights[2];
    uint32_t materials[2];
} lwi_farm_paint;

lwi_farm_paint lwi_farm_paint_at(lwi_farm_cursor *cursor, lwi_vec3 point, double resolution);

void lwi_farms_free(lwi_farms *farms);
void lwi_farms_write(lwi_writer *writer, const lwi_farms *farms);
lw_status lwi_farms_read(lwi_features *features, lwi_reader *reader, lw_error *error);

#endif
