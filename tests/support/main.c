/* Runs the registered tests of one suite, and ends with a line of counts. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TESTS 1024
#define TIMEOUT_SECONDS 300
#define LONG_TIMEOUT_SECONDS 3600

static struct {
    const TTest *test;
    unsigned flags;
} tests[MAX_TESTS];
static int test_count;

void test_register(const TTest *test, unsigned flags)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count].test = test;
    tests[test_count++].flags = flags;
}

static bool has_option(char **arguments, const char *option)
{
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, option) == 0)
            return true;
    }
    return false;
}

static bool is_chosen(char **arguments, const char *name)
{
    bool any = false;
    for (; *arguments; arguments++) {
        if (**arguments == '-')
            continue;
        if (strstr(name, *arguments))
            return true;
        any = true;
    }
    return !any;
}

int main(int argc, char **argv)
{
    (void)argc;
    bool with_long = has_option(argv + 1, "--long");
    bool light = has_option(argv + 1, "--light");
    bool only_threaded = has_option(argv + 1, "--threaded");
    const char *data = getenv("LW_REFERENCE_DATA");
    const char *slash = strrchr(argv[0], '/');

    TCase *all = tcase_create("all");
    tcase_set_timeout(all, with_long ? LONG_TIMEOUT_SECONDS : TIMEOUT_SECONDS);
    tcase_add_checked_fixture(all, NULL, test_clean_up);
    int skipped = 0;
    for (int i = 0; i < test_count; i++) {
        unsigned flags = tests[i].flags;
        if (!is_chosen(argv + 1, tests[i].test->name) || ((flags & TEST_LONG) && !with_long) ||
            ((flags & TEST_HEAVY) && light) || (only_threaded && !(flags & TEST_THREADED)))
            continue;
        if ((flags & TEST_NEEDS_DATA) && !(data && *data)) {
            printf("skipped %s: LW_REFERENCE_DATA is not set\n", tests[i].test->name);
            skipped++;
            continue;
        }
        tcase_add_test(all, tests[i].test);
    }
    Suite *suite = suite_create(slash ? slash + 1 : argv[0]);
    suite_add_tcase(suite, all);
    SRunner *runner = srunner_create(suite);
    fflush(stdout);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    printf("%d passed, %d failed, %d skipped\n", srunner_ntests_run(runner) - failed, failed,
           skipped);
    srunner_free(runner);
    return failed > 0;
}
