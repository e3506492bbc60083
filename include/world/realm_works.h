/* libworld realm: what people have built. */
#ifndef LW_REALM_WORKS_H
#define LW_REALM_WORKS_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Buildings ----
 *
 * What stands on a town's plots, and each bridge, is built as edits of the realm's field once it is
 * within a viewer's reach. Undo leaves those edits in place. A plot stays empty if the host has
 * edited it first, or if a way runs over it. A realm with no terrain builds nothing. */

/** Builds at once all that is to stand within `reach` metres of a position, as a viewer there would
 * have it built over some seconds. If it fails, another call goes on from where it stopped. */
LW_API lw_status lw_realm_build_near(lw_realm *realm, const double *position, double reach,
                                     lw_error *error);

/** Designs what stands on a plot of a town's plan, whether or not it has been built, for the host
 * to destroy. Its mesh can stand in for the voxels from afar. LW_ERROR_NOT_FOUND if there is no
 * such plot, or it stays empty.
 *
 * @param altered  NULL, or where to put 1 if it has been built and an edit has touched it since.
 */
LW_API lw_status lw_realm_design(const lw_realm *realm, uint64_t town, uint32_t plot,
                                 lw_structure **structure, uint32_t *altered, lw_error *error);

/** A street's lantern, or the light in a building's lowest room. */
typedef struct lw_realm_light {
    double position[3];
    uint64_t town;
    uint32_t plot;
    uint32_t use; /**< The plot's LW_STRUCTURE_USE_. */
} lw_realm_light;

/** Copies out the lights within `reach` metres of a position, nearest first, as records of `size`
 * bytes each. They shine whether or not their plots have been built yet. Ruins have none, and a
 * lamp that has been knocked down has none. */
LW_API lw_status lw_realm_list_lights(const lw_realm *realm, const double *position, double reach,
                                      lw_realm_light *lights, size_t size, size_t capacity,
                                      size_t *count);

/* ---- Bridges ----
 *
 * Each is one line of the realm's roads, of kind LW_WAY_BRIDGE. A bridge is built just before any
 * edit that touches it, so it can be broken with no viewer near. At the realm's next tick or hour,
 * a gap of a metre right across its deck removes the line, and a deck made whole brings it back
 * with a new id. */

typedef struct lw_realm_bridge {
    uint64_t line;     /**< In the roads, or 0 while it is broken. */
    double ends[2][3]; /**< Of its deck. */
    uint64_t nodes[2]; /**< At those ends. */
    double width;      /**< Metres. */
    uint32_t built;    /**< 1 once it is in the field. */
    uint32_t reserved;
} lw_realm_bridge;

/** Bits for the `flags` of lw_realm_add_bridge(). */
enum {
    LW_REALM_WHOLE_LINE = 1 /**< It runs straight between the line's nodes, 4 to 500 m apart. */
};

/** Bridges a line of the realm's roads wherever it crosses a river of the terrain. The line is
 * replaced by its spans and the stretches between, which keep its key and share its time.
 * LW_ERROR_NOT_FOUND if it crosses none in less than 500 m. */
LW_API lw_status lw_realm_add_bridge(lw_realm *realm, uint64_t line, uint32_t flags,
                                     lw_error *error);

/** Copies out the bridges, oldest first, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_bridges(const lw_realm *realm, lw_realm_bridge *bridges, size_t size,
                                       size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
