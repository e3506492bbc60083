/* Allocation with a count of the bytes held. A header before each block says how to free it. */
#define _DEFAULT_SOURCE
#include "core/memory.h"

#include "core/context.h"
#include "core/maths.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)0)
#endif

#define ALIGNMENT 64

typedef struct lwi_block {
    lw_context *context;
    void *allocation;
    size_t bytes;           /* Of the whole allocation. */
    struct lwi_block *next; /* In a scratch. */
} lwi_block;

#define OVERHEAD (sizeof(lwi_block) + ALIGNMENT)

static lwi_block *header(void *block)
{
    return (lwi_block *)block - 1;
}

static void *allocate_counted(lw_context *context, size_t bytes)
{
    uint64_t limit = context->desc.memory_limit;
    int64_t held = lwi_atomic_add(&context->bytes, (int64_t)bytes);
    void *allocation = NULL;
    if (limit == 0 || (uint64_t)held <= limit)
        allocation = context->desc.allocate(context->desc.allocator_user, bytes);
    if (!allocation) {
        lwi_atomic_add(&context->bytes, -(int64_t)bytes);
        return NULL;
    }
    int64_t peak;
    do
        peak = lwi_atomic_load(&context->peak_bytes);
    while (held > peak && !lwi_atomic_swap_if(&context->peak_bytes, peak, held));
    return allocation;
}

void *lwi_default_allocate(void *user, size_t size)
{
    (void)user;
    char *block = malloc(size);
#ifdef MADV_HUGEPAGE
    /* Faulting in small pages would take a fifth of the time that a sphere takes to build. */
    const size_t huge = (size_t)2 << 20, skip = (0 - (uintptr_t)block) % huge;
    if (block && size >= skip + huge)
        madvise(block + skip, (size - skip) / huge * huge, MADV_HUGEPAGE);
#endif
    return block;
}

void lwi_default_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

void *lwi_alloc(lw_context *context, size_t count, size_t size)
{
    /* Far enough below the counter's range that many threads' requests cannot overflow it. */
    const uint64_t most = LWI_MIN((uint64_t)PTRDIFF_MAX, (uint64_t)1 << 48) - OVERHEAD;
    if (size != 0 && count > most / size)
        return NULL;
    size_t bytes = count * size + OVERHEAD;
    char *allocation =
        context ? allocate_counted(context, bytes) : lwi_default_allocate(NULL, bytes);
    if (!allocation)
        return NULL;
    char *block = allocation + sizeof(lwi_block);
    block += -(uintptr_t)block % ALIGNMENT;
    *header(block) = (lwi_block){context, allocation, bytes, NULL};
    /* Without this the slack for alignment would hide a short overrun from the sanitizer. */
    ASAN_POISON_MEMORY_REGION(block + count * size,
                              (size_t)(allocation + bytes - block) - count * size);
    return block;
}

void *lwi_alloc_zero(lw_context *context, size_t count, size_t size)
{
    void *block = lwi_alloc(context, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void lwi_free(void *block)
{
    if (!block)
        return;
    lwi_block freed = *header(block);
    ASAN_UNPOISON_MEMORY_REGION(freed.allocation, freed.bytes);
    if (!freed.context) {
        free(freed.allocation);
        return;
    }
    freed.context->desc.release(freed.context->desc.allocator_user, freed.allocation, freed.bytes);
    lwi_atomic_add(&freed.context->bytes, -(int64_t)freed.bytes);
}

bool lwi_grow(lw_context *context, void *array, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return true;
    size_t room = LWI_MAX(needed, *capacity + *capacity / 2 + 8);
    void *old, *grown = lwi_alloc(context, room, size);
    if (!grown)
        return false;
    memcpy(&old, array, sizeof old);
    if (old)
        memcpy(grown, old, *capacity * size);
    lwi_free(old);
    memcpy(array, &grown, sizeof grown);
    *capacity = room;
    return true;
}

void *lwi_scratch_alloc(lwi_scratch *scratch, size_t count, size_t size)
{
    void *block = scratch->failed ? NULL : lwi_alloc(scratch->context, count, size);
    if (!block) {
        scratch->failed = true;
        return NULL;
    }
    header(block)->next = scratch->blocks;
    scratch->blocks = header(block);
    return block;
}

void *lwi_scratch_zero(lwi_scratch *scratch, size_t count, size_t size)
{
    void *block = lwi_scratch_alloc(scratch, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *lwi_scratch_keep(lwi_scratch *scratch, void *block)
{
    for (lwi_block **link = &scratch->blocks; *link; link = &(*link)->next) {
        if (*link + 1 == block) {
            *link = (*link)->next;
            break;
        }
    }
    return block;
}

void lwi_scratch_free(lwi_scratch *scratch)
{
    while (scratch->blocks) {
        lwi_block *block = scratch->blocks;
        scratch->blocks = block->next;
        lwi_free(block + 1);
    }
    scratch->failed = false;
}
