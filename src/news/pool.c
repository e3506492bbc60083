/* A pool with a list of spare blocks for each class of size. */
#include "news/pool.h"

#include "core/maths.h"

#define LEAST_CHUNK 4096
#define GROWTH_DIVISOR 8 /* A new chunk adds this part of what there is, so little lies unused. */

static size_t class_of(size_t size, size_t *cost)
{
    size_t step = 8, doublings = 0;
    for (; size > 16 * step; step *= 2)
        doublings++;
    size_t steps = (size + step - 1) / step;
    *cost = steps * step;
    return 8 * doublings + steps - 1;
}

size_t lwi_news_pool_cost(size_t size)
{
    size_t cost;
    class_of(size, &cost);
    return cost;
}

bool lwi_news_pool_reserve(lwi_news_pool *pool, uint64_t cost)
{
    if (cost <= pool->left)
        return true;
    uint64_t size = LWI_MAX(cost, pool->total / GROWTH_DIVISOR + LEAST_CHUNK);
    unsigned char *chunk =
        size < SIZE_MAX ? lwi_scratch_alloc(&pool->chunks, (size_t)size, 1) : NULL;
    pool->chunks.failed = false;
    if (!chunk)
        return false;
    pool->next = chunk;
    pool->left = (size_t)size;
    pool->total += (size_t)size;
    return true;
}

void *lwi_news_pool_take(lwi_news_pool *pool, size_t size)
{
    size_t cost;
    void **spare = &pool->spare[class_of(size, &cost)], *block = *spare;
    if (block) {
        memcpy((void *)spare, block, sizeof *spare);
    } else {
        block = pool->next;
        pool->next += cost;
        pool->left -= cost;
    }
    return memset(block, 0, size);
}

void lwi_news_pool_give(lwi_news_pool *pool, void *block, size_t size)
{
    size_t cost;
    void **spare = &pool->spare[class_of(size, &cost)];
    memcpy(block, (const void *)spare, sizeof *spare);
    *spare = block;
}
