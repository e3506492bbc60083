/* Small blocks cut from large ones. Minds are read in no order, and packed like this they share
 * pages, and a person comes and goes without a call to the allocator. */
#ifndef LWI_NEWS_POOL_H
#define LWI_NEWS_POOL_H

#include "core/memory.h"

/* Sizes are rounded up to one of eight steps in each doubling, from 8 bytes to 128 KB. */
#define LWI_POOL_CLASSES 96

/* Starts zeroed but for the context of `chunks`, and lwi_scratch_free() takes those. */
typedef struct lwi_news_pool {
    lwi_scratch chunks;
    unsigned char *next;
    size_t left, total;
    void *spare[LWI_POOL_CLASSES]; /* Lists of blocks that were given back. */
} lwi_news_pool;

/* What a block of `size` bytes takes from a reservation. */
size_t lwi_news_pool_cost(size_t size);

bool lwi_news_pool_reserve(lwi_news_pool *pool, uint64_t cost);

/* A zeroed block, for which room has been reserved. */
void *lwi_news_pool_take(lwi_news_pool *pool, size_t size);
void lwi_news_pool_give(lwi_news_pool *pool, void *block, size_t size);

#endif
