/* What making a realm and loading one share. */
#ifndef LWI_REALM_CREATE_H
#define LWI_REALM_CREATE_H

#include "realm/realm.h"

/* NULL if memory is short. lw_realm_destroy() takes it at any stage. */
lw_realm *lwi_realm_new(lw_context *context);

lw_voxel_desc lwi_realm_field(const lw_realm *realm);

/* Runs the planet, its region and its settlement, as far as the host has not. */
lw_status lwi_realm_make_land(lw_realm *realm, const lw_realm_desc *desc, lw_error *error);

#endif
