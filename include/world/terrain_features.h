/* libworld terrain: its seas, lakes and rivers, and overlays for roads and fields. */
#ifndef LW_TERRAIN_FEATURES_H
#define LW_TERRAIN_FEATURES_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Water ---- */

/** The water at one place. This record is final. */
typedef struct lw_water_sample {
    uint32_t kind; /**< An LW_WATER_ kind. */
    float level;   /**< Metres: the altitude of its surface; -LW_MAX_HEIGHT if there is none. */
    float flow[3]; /**< Its velocity as x, y, z in m/s. */
} lw_water_sample;

/** The water straight above or below each position. There is none where its surface would be
 * inside the ground. A result depends on its own position alone, and this does not allocate. */
LW_API lw_status lw_terrain_water(const lw_terrain *terrain, const double *positions, size_t count,
                                  double resolution, lw_water_sample *samples);

/** A box's longest side over its resolution. */
#define LW_MAX_WATER_STEPS 1024

/** Fills a mesh with the part of the water's surface that lies in a box, with its flow. Boxes that
 * tile space give the whole surface once, whatever their sizes. Its edges lie inside the ground.
 *
 * The mesh's origin is `least`. A vertex's one material is its LW_WATER_ kind.
 *
 * @param resolution  That of the ground in the same box, such as its voxels' size; above 0.
 */
LW_API lw_status lw_terrain_water_mesh(const lw_terrain *terrain, const double *least,
                                       const double *most, double resolution, lw_mesh *mesh,
                                       lw_error *error);

/* ---- Overlays ---- */

#define LW_MAX_OVERLAYS 16777216
#define LW_MAX_LINE_POINTS 1048576 /**< Also after a line is cut into steps. */
#define LW_MAX_AREA_POINTS 4096
#define LW_MAX_OVERLAY_WIDTH 100000 /**< Metres; also of a shoulder. */

/** Shapes of overlay. */
enum {
    LW_OVERLAY_LINE = 0, /**< A strip with round ends, level from side to side. */
    LW_OVERLAY_AREA = 1  /**< A polygon, on the plane that best fits its corners. */
};

/** Bits for an overlay's `flags`. */
enum {
    LW_OVERLAY_LEVEL = 1, /**< It shapes the ground, except in a river's bed. */
    LW_OVERLAY_PAINT = 2, /**< It covers the ground with its material. */
    /** Its altitudes are those of its points, and not those of the ground without overlays. */
    LW_OVERLAY_OWN_ALTITUDES = 4
};

typedef struct lw_overlay_desc {
    uint32_t size;
    uint32_t shape; /**< An LW_OVERLAY_ shape; default LW_OVERLAY_LINE. */
    uint32_t flags; /**< Default LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT. */
    /** Where overlays cross, the highest lies on top, and then the last by name. Default 0. */
    int32_t priority;
    uint32_t point_count; /**< A line has two or more, and an area three or more. */
    uint32_t reserved;    /**< 0. */
    double width;         /**< Metres across a line, from 0.01; default 4. An area ignores it. */
    /** Metres beyond the edge over which the ground returns to itself, from 0.01; default 4. */
    double shoulder;
    /** Metres along a line over which the ground's bumps are evened out, from 0.1 to 100,000;
     * default 24. */
    double smoothing;
    const char *name;       /**< Up to LW_MAX_NAME bytes. */
    const char *material;   /**< The name of one of the terrain's, if it paints. */
    const double *points;   /**< Positions, three doubles each. */
    void *reserved_pointer; /**< NULL. */
} lw_overlay_desc;

/** A box outside which a change left the ground's surface as it was. If nothing changed, `least`
 * is above `most`. This record is final. */
typedef struct lw_terrain_change {
    double least[3];
    double most[3];
} lw_terrain_change;

typedef struct lw_overlay_info {
    char name[LW_MAX_NAME + 1];
    uint32_t shape;
    uint32_t flags;
    uint32_t material; /**< Its id. */
    int32_t priority;
} lw_overlay_info;

LW_API void lw_overlay_desc_init(lw_overlay_desc *desc, size_t size);

/** Copies in overlays, each in place of any of its name. No name may come twice. No other call may
 * use the terrain meanwhile.
 *
 * @param descs    An array, whose stride is the first one's `size`.
 * @param changes  NULL, or room for `count`: where each one, and what it replaced, had an effect.
 */
LW_API lw_status lw_terrain_set_overlays(lw_terrain *terrain, const lw_overlay_desc *descs,
                                         size_t count, lw_terrain_change *changes, lw_error *error);

/** Removes overlays, each of which must exist. `changes` is as above. */
LW_API lw_status lw_terrain_remove_overlays(lw_terrain *terrain, const char *const *names,
                                            size_t count, lw_terrain_change *changes,
                                            lw_error *error);

/** Copies out the overlays in the order of their names' bytes, as records of `size` bytes each. */
LW_API lw_status lw_terrain_overlays(const lw_terrain *terrain, lw_overlay_info *overlays,
                                     size_t size, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
