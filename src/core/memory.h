/* Allocation through the context. Blocks are aligned to 64 bytes, and any thread may allocate. */
#ifndef LWI_MEMORY_H
#define LWI_MEMORY_H

#include <stdbool.h>
#include <world/core.h>

/* A hint that memory will soon be read. Without the asm, GCC deletes a function of hints alone. */
#ifdef __GNUC__
#define LWI_PREFETCH(address)                                                                      \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define LWI_PREFETCH(address) ((void)(address))
#endif

/* NULL on failure or overflow. A count of 0 gives a valid block. */
void *lwi_alloc(lw_context *context, size_t count, size_t size);
void *lwi_alloc_zero(lw_context *context, size_t count, size_t size);

/* A block remembers its context. NULL is fine. */
void lwi_free(void *block);

/* Makes room for `needed` items in the array whose pointer is at `array`, keeping its contents.
 * The array starts as NULL with no capacity. On failure it is as it was. */
bool lwi_grow(lw_context *context, void *array, size_t *capacity, size_t needed, size_t size);

/* Blocks that are freed together. Take all that a step needs, test `failed` once, then work:
 *
 *     lwi_scratch scratch = {.context = context};
 *     float *a = lwi_scratch_alloc(&scratch, count, sizeof *a);
 *     ...
 *     lwi_scratch_free(&scratch);
 */
typedef struct lwi_scratch {
    lw_context *context;
    struct lwi_block *blocks;
    bool failed;
} lwi_scratch;

void *lwi_scratch_alloc(lwi_scratch *scratch, size_t count, size_t size);
void *lwi_scratch_zero(lwi_scratch *scratch, size_t count, size_t size);

/* Takes a block out of the scratch's care and returns it, for lwi_free() later. */
void *lwi_scratch_keep(lwi_scratch *scratch, void *block);

void lwi_scratch_free(lwi_scratch *scratch);

#endif
