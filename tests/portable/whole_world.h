/* A small world in which every module has done something. */
#ifndef WHOLE_WORLD_H
#define WHOLE_WORLD_H

#include <world/world.h>

/* Returns from the calling function unless `call` gives LW_OK. */
#define STEP(call)                                                                                 \
    do {                                                                                           \
        lw_status stepped = (call);                                                                \
        if (stepped != LW_OK)                                                                      \
            return stepped;                                                                        \
    } while (0)

/* The caller destroys the realm, even after a failure. It has a viewer in its largest town. */
lw_status whole_world_create(lw_context *context, lw_realm **realm, lw_error *error);

lw_realm_town whole_world_capital(const lw_realm *realm);

#endif
