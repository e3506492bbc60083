/* How a realm gets its towns. */
#ifndef LWI_REALM_TOWNS_H
#define LWI_REALM_TOWNS_H

#include "realm/realm.h"

/* Copies the settlement's ways into the realm's roads, and takes in its towns and ruins. */
lw_status lwi_realm_take_settlement(lw_realm *realm, const lwi_progress *progress, lw_error *error);

/* Plans a town's streets, and moves its position to its square. */
lw_status lwi_realm_plan_town(const lw_realm *realm, uint32_t index, lwi_realm_town *town,
                              lw_error *error);

/* Hands the towns from `first` on to each part. If one fails, none keeps them. */
lw_status lwi_realm_wire_towns(lw_realm *realm, uint32_t first, lw_error *error);

bool lwi_realm_reserve_towns(lw_realm *realm, size_t extra);

#endif
