/* The thread pool behind parallel loops.
 *
 * Several threads may each have a loop open at once. A caller works on its own loop, and idle
 * workers join the newest one that has pieces left. */
#include "core/jobs.h"

#include "core/context.h"
#include "core/maths.h"
#include "core/memory.h"

typedef struct loop {
    lwi_range_fn job;
    void *data;
    size_t count, grain, pieces;
    lwi_atomic taken;
    uint32_t helpers; /* Workers inside it; guarded by the pool's mutex, as is `next`. */
    struct loop *next;
} loop;

struct lwi_pool {
    lwi_mutex mutex;
    lwi_condition work_came, helper_left;
    loop *open;
    bool stopping;
    uint32_t workers;
    lwi_thread threads[];
};

static void run_piece(const loop *work, size_t piece)
{
    size_t begin = piece * work->grain;
    work->job(work->data, begin, begin + LWI_MIN(work->grain, work->count - begin));
}

static void run_host_job(void *data, uint32_t index)
{
    run_piece(data, index);
}

static void take_pieces(loop *work)
{
    for (;;) {
        size_t piece = (size_t)lwi_atomic_add(&work->taken, 1) - 1;
        if (piece >= work->pieces)
            return;
        run_piece(work, piece);
    }
}

static void close_loop(lwi_pool *pool, const loop *work)
{
    for (loop **link = &pool->open; *link; link = &(*link)->next) {
        if (*link == work) {
            *link = work->next;
            return;
        }
    }
}

static void serve(void *data)
{
    lwi_pool *pool = data;
    lwi_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        loop *work = pool->open;
        if (!work) {
            lwi_condition_wait(&pool->work_came, &pool->mutex);
            continue;
        }
        work->helpers++;
        lwi_mutex_unlock(&pool->mutex);
        take_pieces(work);
        lwi_mutex_lock(&pool->mutex);
        close_loop(pool, work);
        if (--work->helpers == 0)
            lwi_condition_wake_all(&pool->helper_left);
    }
    lwi_mutex_unlock(&pool->mutex);
}

static void share_loop(lwi_pool *pool, loop *work)
{
    lwi_mutex_lock(&pool->mutex);
    work->next = pool->open;
    pool->open = work;
    lwi_mutex_unlock(&pool->mutex);
    lwi_condition_wake_all(&pool->work_came);

    take_pieces(work);

    lwi_mutex_lock(&pool->mutex);
    close_loop(pool, work);
    while (work->helpers > 0)
        lwi_condition_wait(&pool->helper_left, &pool->mutex);
    lwi_mutex_unlock(&pool->mutex);
}

lwi_pool *lwi_pool_create(lw_context *context, uint32_t workers)
{
    lwi_pool *pool = lwi_alloc_zero(context, 1, sizeof *pool + workers * sizeof(lwi_thread));
    if (!pool)
        return NULL;
    lwi_mutex_init(&pool->mutex);
    lwi_condition_init(&pool->work_came);
    lwi_condition_init(&pool->helper_left);
    while (pool->workers < workers && lwi_thread_start(&pool->threads[pool->workers], serve, pool))
        pool->workers++;
    return pool;
}

uint32_t lwi_pool_workers(const lwi_pool *pool)
{
    return pool ? pool->workers : 0;
}

void lwi_pool_destroy(lwi_pool *pool)
{
    if (!pool)
        return;
    lwi_mutex_lock(&pool->mutex);
    pool->stopping = true;
    lwi_mutex_unlock(&pool->mutex);
    lwi_condition_wake_all(&pool->work_came);
    for (uint32_t i = 0; i < pool->workers; i++)
        lwi_thread_join(&pool->threads[i]);
    lwi_condition_destroy(&pool->helper_left);
    lwi_condition_destroy(&pool->work_came);
    lwi_mutex_destroy(&pool->mutex);
    lwi_free(pool);
}

void lwi_parallel(lw_context *context, size_t count, size_t grain, lwi_range_fn job, void *data)
{
    loop work = {.job = job, .data = data, .count = count, .grain = grain};
    work.pieces = lwi_piece_count(count, grain);
    bool worth_sharing = context && work.pieces > 1 && work.pieces < INT32_MAX;
    if (worth_sharing && context->desc.run_jobs) {
        context->desc.run_jobs(context->desc.jobs_user, run_host_job, &work, (uint32_t)work.pieces);
    } else if (worth_sharing && context->pool) {
        share_loop(context->pool, &work);
    } else {
        for (size_t piece = 0; piece < work.pieces; piece++)
            run_piece(&work, piece);
    }
}
