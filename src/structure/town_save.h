/* A town's plan inside a section of another module's. */
#ifndef LWI_TOWN_SAVE_H
#define LWI_TOWN_SAVE_H

#include "core/serial.h"

#include <world/structure.h>

void lwi_town_plan_write(lwi_writer *writer, const void *object);

/* The caller destroys the plan even on failure. */
lw_status lwi_town_plan_read(lw_context *context, lwi_reader *reader, lw_structure_plan **town,
                             lw_error *error);

#endif
