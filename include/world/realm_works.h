/* libworld realm: what people have built. */
#ifndef LW_REALM_WORKS_H
#define LW_REALM_WORKS_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Buildings ---- */

/** Builds at once all that is to stand within `reach` metres of a position, as a viewer there would
 * have it built over some seconds. */
LW_API lw_status lw_realm_build_near(lw_realm *realm, const double *position, double reach,
                                     lw_error *error);

/** Designs what stands on a plot of a town's plan, whether or not it has been built, for the host
 * to destroy. Its mesh can stand in for the voxels from afar.
 *
 * @param altered  NULL, or where to put 1 if it has been built and an edit has touched it since.
 */
LW_API lw_status lw_realm_design(const lw_realm *realm, uint64_t town, uint32_t plot,
                                 lw_structure **structure, uint32_t *altered, lw_error *error);

typedef struct lw_realm_bridge {
    uint64_t line;     /**< In the roads, or 0 while it is broken. */
    double ends[2][3]; /**< Of its deck. */
} lw_realm_bridge;

/** Copies out the bridges, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_bridges(const lw_realm *realm, lw_realm_bridge *bridges, size_t size,
                                       size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
