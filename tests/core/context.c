/* The context: its memory and its threads. */
#include "test.h"

#include "core/jobs.h"
#include "core/memory.h"
#include "core/thread.h"

#include <stdio.h>

static lw_context_info info_of(const lw_context *context)
{
    lw_context_info info;
    EXPECT_OK(lw_context_get_info(context, &info, sizeof info));
    return info;
}

TEST(the_header_and_the_library_agree_on_the_version)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", LW_VERSION_MAJOR, LW_VERSION_MINOR,
             LW_VERSION_PATCH);
    ck_assert_str_eq(lw_version(), version);
}

TEST(the_memory_limit_holds_and_bytes_are_counted)
{
    lw_context_desc desc = {.size = sizeof desc, .threads = 1, .memory_limit = 10000};
    lw_context *context;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    void *first = lwi_alloc(context, 6000, 1);
    EXPECT(first && (uintptr_t)first % 64 == 0 && info_of(context).bytes >= 6000);
    EXPECT(!lwi_alloc(context, 6000, 1) && !lwi_alloc(NULL, SIZE_MAX / 2, 4));
    lwi_free(first);
    EXPECT(info_of(context).bytes == 0 && info_of(context).peak_bytes < 6200);
    lw_context_destroy(context);
}

TEST(a_bad_context_is_refused)
{
    lw_context *context;
    lw_context_desc desc = {.size = sizeof desc, .threads = 5000};
    EXPECT_ERROR(lw_context_create(&desc, &context, &test_error), LW_ERROR_ARGUMENT,
                 "threads is 5000");
    desc = (lw_context_desc){.size = sizeof desc, .simd = 9};
    EXPECT_ERROR(lw_context_create(&desc, &context, &test_error), LW_ERROR_ARGUMENT, "simd is 9");
    EXPECT(!context);
}

enum {
    ITEMS = 1000,
    GRAIN = 7
};

static void visit(void *data, size_t begin, size_t end)
{
    int *visits = data;
    for (size_t i = begin; i < end; i++)
        visits[i] += begin % GRAIN == 0 && end - begin <= GRAIN ? 1 : 100;
}

typedef struct caller {
    lw_context *context;
    lwi_thread thread;
    int visits[ITEMS];
} caller;

static void call_repeatedly(void *data)
{
    caller *self = data;
    for (int i = 0; i < 200; i++) {
        lwi_parallel(self->context, ITEMS, GRAIN, visit, self->visits);
        lwi_free(lwi_alloc(self->context, 100, 1));
    }
}

THREAD_TEST(several_callers_share_a_pool_and_each_item_runs_once)
{
    lw_context *context = test_context(4, LW_SIMD_BEST);
    EXPECT(info_of(context).thread_count == 4);
    uint64_t idle_bytes = info_of(context).bytes;
    caller *callers = test_alloc(3, sizeof *callers);
    for (int i = 0; i < 3; i++) {
        callers[i].context = context;
        EXPECT(lwi_thread_start(&callers[i].thread, call_repeatedly, &callers[i]));
    }
    for (int i = 0; i < 3; i++) {
        lwi_thread_join(&callers[i].thread);
        for (int item = 0; item < ITEMS; item++)
            EXPECT(callers[i].visits[item] == 200);
    }
    EXPECT(info_of(context).bytes == idle_bytes);
    lw_context_destroy(context);
}
