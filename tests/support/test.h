/* Check tests that register themselves.
 *
 *     TEST(rivers_never_run_uphill) { ck_assert(...); }
 *
 * A suite's program takes parts of test names to run only those, --long to add the long tests,
 * --light to leave out the heavy ones, and --threaded to run only the threaded ones. */
#ifndef TEST_H
#define TEST_H

#include <check.h>
#include <stdbool.h>
#include <world/news.h>
#include <world/voxel.h>

enum {
    TEST_THREADED = 1,   /* Also run under ThreadSanitizer. */
    TEST_NEEDS_DATA = 2, /* Skipped without LW_REFERENCE_DATA. */
    TEST_LONG = 4,       /* Run only with --long. */
    TEST_HEAVY = 8       /* Slow under a sanitizer, on code that lighter tests also run. */
};

void test_register(const TTest *test, unsigned flags);

/* Frees what a test left with the helpers below. */
void test_clean_up(void);

#define TEST_WITH(name, flags)                                                                     \
    static void name##_body(int test_round);                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                        \
        test_register(&test, flags);                                                               \
    }                                                                                              \
    static void name##_body(int test_round __attribute__((unused)))

#define TEST(name) TEST_WITH(name, 0)
#define THREAD_TEST(name) TEST_WITH(name, TEST_THREADED)
#define DATA_TEST(name) TEST_WITH(name, TEST_NEEDS_DATA)
#define HEAVY_TEST(name) TEST_WITH(name, TEST_HEAVY)
#define LONG_TEST(name) TEST_WITH(name, TEST_LONG)

/* EXPECT(condition) or EXPECT(condition, format, ...). Check's own assertions write to a pipe even
 * when they hold; this one is free in a loop. */
#define EXPECT(...) EXPECT_SPLIT(__VA_ARGS__, "", 0)
#define EXPECT_SPLIT(condition, ...)                                                               \
    do {                                                                                           \
        if (!(condition))                                                                          \
            test_fail(__FILE__, __LINE__, #condition, __VA_ARGS__);                                \
    } while (0)

_Noreturn void test_fail(const char *file, int line, const char *condition, const char *format,
                         ...);

/* Where a call under EXPECT_OK or EXPECT_ERROR should put its error. */
extern lw_error test_error;

#define EXPECT_OK(call) test_expect_status(__FILE__, __LINE__, #call, call, LW_OK, "")

/* The call gives `status`, and the message in test_error contains `words`. */
#define EXPECT_ERROR(call, status, words)                                                          \
    test_expect_status(__FILE__, __LINE__, #call, call, status, words)

void test_expect_status(const char *file, int line, const char *call, lw_status got,
                        lw_status wanted, const char *words);

/* From 0 up to 1. */
double test_chance(uint64_t seed, uint64_t index);

/* Zeroed memory that lasts until the test ends. */
void *test_alloc(size_t count, size_t size);

/* Paths last until the test ends: in the reference data, and in a folder that starts empty. */
const char *test_data_path(const char *name);
const char *test_scratch_path(const char *name);

/* A whole file, with a zero after it, until the test ends. `size` may be NULL. */
void *test_read_file(const char *path, size_t *size);

/* A grid or hexagons. The caller destroys it. */
lw_surface *test_flat_surface(uint32_t kind, uint32_t columns, uint32_t rows, double cell_size,
                              uint32_t wrap);

/* Advance by so much from where they are. */
lw_status test_pass_news(lw_news *news, int64_t span, lw_error *error);
lw_status test_pass_fluids(lw_voxel *voxel, int64_t span, lw_error *error);

/* NULL if this machine lacks the SIMD level. The caller destroys it. */
lw_context *test_context(uint32_t threads, uint32_t simd);

#endif
