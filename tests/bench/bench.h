/* What the benchmark groups share. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <world/world.h>

/* Seconds of this process's CPU time, of its finished children's, and of the wall clock. */
double bench_cpu_seconds(void);
double bench_child_seconds(void);
double bench_wall_seconds(void);

/* The least CPU time that `work` takes in so many runs. */
double bench_best(int runs, void (*work)(void *data), void *data);

/* A context at AVX2, or at the best level below it. */
lw_context *bench_context(uint32_t threads);

/* Prints a figure's line. */
void bench_report(const char *name, double value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Ends the run: a figure for a wrong result means nothing. */
_Noreturn void bench_fail(const char *what);

static inline void bench_require(bool holds, const char *what)
{
    if (!holds)
        bench_fail(what);
}

/* The best times and the peak memory for a default planet, from its seed to `last_stage`. */
typedef struct bench_planet {
    double cpu_seconds, wall_seconds, peak_bytes;
} bench_planet;

/* As worldgen makes it: one that stops at the water keeps no months. */
bench_planet bench_make_planet(uint32_t cells, uint32_t last_stage, uint32_t threads, int runs);

/* The default planet with its suggested region, and an eye 2 m above the middle of that. */
lw_terrain *bench_default_ground(lw_context *context, double eye[3]);

/* Zeroed memory, for free(). */
void *bench_alloc(size_t count, size_t size);

#endif
