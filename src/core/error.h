/* Reporting errors and checking arguments. */
#ifndef LWI_ERROR_H
#define LWI_ERROR_H

#include <world/core.h>

#if defined(__MINGW32__)
#define LWI_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define LWI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define LWI_PRINTF(at)
#endif

/* Returns from the calling function unless `call` gives LW_OK. */
#define LWI_TRY(call)                                                                              \
    do {                                                                                           \
        lw_status lwi_tried = (call);                                                              \
        if (lwi_tried != LW_OK)                                                                    \
            return lwi_tried;                                                                      \
    } while (0)

/* Fills `error`, if there is one. The format takes %s, %.*s, %c, %d, %u, %lld, %llu, %zu and %g,
 * and ignores the C locale. */
void lwi_report(lw_error *error, lw_status status, const char *format, ...) LWI_PRINTF(3);

/* Reports and yields `status`, which must be a constant. A macro, so that compilers and analysers
 * can see that the result is not LW_OK. */
#define lwi_fail(error, status, ...) (lwi_report(error, status, __VA_ARGS__), (lw_status)(status))

#define lwi_fail_memory(error) lwi_fail(error, LW_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if an argument is NULL. */
#define LWI_REQUIRE(pointer, error)                                                                \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", #pointer);                     \
    } while (0)

/* Begins a call that makes something, so that the caller has NULL if it fails. */
#define LWI_REQUIRE_OUT(handle, error)                                                             \
    do {                                                                                           \
        LWI_REQUIRE(handle, error);                                                                \
        *(handle) = NULL;                                                                          \
    } while (0)

/* "name is 1.4; it must be from 0 to 1". NaN is in no range. */
lw_status lwi_check_range(const char *name, double value, double least, double most,
                          lw_error *error);

/* Refuses a time that is before `least`, or beyond LW_MAX_TIME. */
lw_status lwi_check_time(int64_t time, int64_t least, lw_error *error);

/* Refuses a name that is NULL, empty or longer than LW_MAX_NAME. */
lw_status lwi_check_name(const char *what, const char *name, lw_error *error);

/* A host's progress callback, for one task. */
typedef struct lwi_progress {
    lw_progress_fn callback; /* May be NULL. */
    void *user;
    const char *task;
} lwi_progress;

/* Gives LW_ERROR_CANCELLED if the host asks to stop. `progress` may be NULL. */
lw_status lwi_progress_report(const lwi_progress *progress, double fraction, lw_error *error);

#endif
