/* Every module's scenario, under each kind of context. */
#define _POSIX_C_SOURCE 200809L
#include "scenario.h"
#include "test.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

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

/* At each allocation the process forks, and the child is refused it. Starting again for each would
 * take time as the square of their number. */
typedef struct heap {
    const char *scenario;
    long count;
    size_t held;
    bool refused; /* This is a child. */
} heap;

/* Its blocks are misaligned on purpose. */
static void *allocate_or_fail(void *user, size_t size)
{
    heap *memory = user;
    if (!memory->refused) {
        pid_t child = fork();
        memory->refused = child == 0;
        if (child == 0)
            return NULL;
        int status;
        EXPECT(child > 0 && waitpid(child, &status, 0) == child);
        EXPECT(status == 0, "%s %s after allocation %ld fails", memory->scenario,
               !WIFEXITED(status)         ? "crashes"
               : WEXITSTATUS(status) == 2 ? "leaks"
                                          : "gives no LW_ERROR_MEMORY",
               memory->count);
        memory->count++;
    }
    char *block = malloc(size + 1);
    EXPECT(block);
    memory->held += size;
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
        heap memory = {.scenario = which->name};
        lw_context_desc desc = {.size = sizeof desc,
                                .threads = 1,
                                .allocate = allocate_or_fail,
                                .release = release,
                                .allocator_user = &memory};
        lw_context *context = NULL;
        lw_error error = {0};
        uint64_t hash = 0;
        lw_status status = lw_context_create(&desc, &context, &error);
        if (status == LW_OK)
            status = which->run(context, &hash, &error);
        lw_context_destroy(context);
        if (memory.refused)
            _exit(memory.held ? 2 : status != LW_ERROR_MEMORY || error.status != status);
        EXPECT(status == LW_OK && memory.held == 0 && memory.count > 1, "%s", which->name);
        EXPECT(hash == hash_in(which, NULL), "%s", which->name);
    }
}
