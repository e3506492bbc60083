/* The context's fields, for core alone. */
#ifndef LWI_CONTEXT_H
#define LWI_CONTEXT_H

#include "core/thread.h"

#include <world/core.h>

typedef struct lwi_pool lwi_pool;

struct lw_context {
    lw_context_desc desc; /* With the defaults resolved. */
    lwi_atomic bytes, peak_bytes;
    lwi_pool *pool;   /* NULL when the caller or the host's job system does all the work. */
    void *allocation; /* The block that holds this struct, which may not have been aligned. */
};

/* Starts up to `workers` threads; NULL if memory is short. */
lwi_pool *lwi_pool_create(lw_context *context, uint32_t workers);
uint32_t lwi_pool_workers(const lwi_pool *pool);
void lwi_pool_destroy(lwi_pool *pool);

void *lwi_default_allocate(void *user, size_t size);
void lwi_default_release(void *user, void *block, size_t size);

#endif
