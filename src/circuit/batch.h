/* Running plain recipes many at a time. */
#ifndef LWI_CIRCUIT_BATCH_H
#define LWI_CIRCUIT_BATCH_H

#include "circuit/functions.h"
#include "core/dispatch.h"

/* A whole number of vectors at every level, and few enough to stay in the first cache. */
#define LWI_RECIPE_BATCH 32

/* A plain recipe sets no prices and has no workers, expenses, spoilage or surroundings. */
static inline bool lwi_is_plain_recipe(const lwi_block_type *type)
{
    bool plain = type->function <= LW_CIRCUIT_STORE && !type->market && !type->has_expenses &&
                 !type->spoils && type->modifier_count + type->integrator_count == 0;
    for (uint32_t p = 0; p < type->port_count; p++)
        plain = plain && type->roles[p].pay == 0;
    return plain;
}

typedef struct lwi_recipe_kernels {
    /* Does what lwi_run_block() would, to the bit, for 1 to LWI_RECIPE_BATCH working blocks of
     * the turn's type, which is a plain recipe. */
    void (*run)(const lwi_turn *turn, const uint32_t *blocks, size_t count);
} lwi_recipe_kernels;

LWI_DECLARE_KERNELS(lwi_recipe_kernels, lwi_recipe_batches);

#endif
