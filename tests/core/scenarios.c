/* Every module's scenario, under each kind of context. */
#include "scenario.h"
#include "test.h"

#include <stdlib.h>

static uint64_t hash_in(const scenario *which, lw_context *context)
{
    uint64_t hash = 0;
    EXPECT_OK(which->run(context, &hash, &test_error));
    lw_context_destroy(context);
    return hash;
}

/* A job system that runs its jobs last first, and counts how deep it has been entered. */
static void run_backwards(void *user, lw_job_fn job, void *data, uint32_t count)
{
    int *depth = user;
    EXPECT(++*depth == 1, "a job started a loop");
    while (count-- > 0)
        job(data, count);
    --*depth;
}

THREAD_TEST(scenarios_give_one_hash_for_all_threads_levels_and_job_systems)
{
    for (const scenario *which = scenarios; which->name; which++) {
        uint64_t plain = hash_in(which, NULL);
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++)
            EXPECT(hash_in(which, test_context(level, level)) == plain, "%s at level %u",
                   which->name, level);

        int depth = 0;
        lw_context_desc desc = {
            .size = sizeof desc, .run_jobs = run_backwards, .jobs_user = &depth};
        lw_context *context;
        EXPECT_OK(lw_context_create(&desc, &context, &test_error));
        EXPECT(hash_in(which, context) == plain, "%s", which->name);
    }
}

typedef struct heap {
    long until_failure;
    size_t held;
} heap;

static void *allocate_or_fail(void *user, size_t size)
{
    heap *self = user;
    if (self->until_failure-- == 0)
        return NULL;
    self->held += size;
    /* The library promises to cope with any alignment. */
    char *block = malloc(size + 1);
    return block + 1;
}

static void release(void *user, void *block, size_t size)
{
    ((heap *)user)->held -= size;
    free((char *)block - 1);
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    for (const scenario *which = scenarios; which->name; which++) {
        uint64_t whole = hash_in(which, NULL);
        for (long failing = 0;; failing++) {
            heap memory = {.until_failure = failing};
            lw_context_desc desc = {.size = sizeof desc,
                                    .threads = 1,
                                    .allocate = allocate_or_fail,
                                    .release = release,
                                    .allocator_user = &memory};
            lw_context *context;
            lw_error error = {0};
            uint64_t hash = 0;
            lw_status status = lw_context_create(&desc, &context, &error);
            if (status == LW_OK)
                status = which->run(context, &hash, &error);
            lw_context_destroy(context);
            EXPECT(memory.held == 0, "%s leaks after allocation %ld fails", which->name, failing);
            if (memory.until_failure >= 0) {
                EXPECT(status == LW_OK && hash == whole && failing > 1);
                break;
            }
            EXPECT(status == LW_ERROR_MEMORY && error.status == status, "%s, allocation %ld",
                   which->name, failing);
        }
    }
}
