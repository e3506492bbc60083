/* Clocks and reporting for the benchmarks. */
#define _XOPEN_SOURCE 700
#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    bench_require(clock_gettime(clock, &now) == 0, "reading the clock");
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_cpu_seconds(void)
{
#ifdef __EMSCRIPTEN__
    return bench_wall_seconds(); /* It has no other clock. */
#else
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
#endif
}

double bench_wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double bench_child_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double bench_best(int runs, void (*work)(void *data), void *data)
{
    double best = INFINITY;
    for (int run = 0; run < runs; run++) {
        double start = bench_cpu_seconds();
        work(data);
        best = fmin(best, bench_cpu_seconds() - start);
    }
    return best;
}

lw_context *bench_context(uint32_t threads)
{
    lw_context_info machine;
    lw_context_get_info(NULL, &machine, sizeof machine);
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = threads;
    desc.simd = machine.simd < LW_SIMD_AVX2 ? machine.simd : LW_SIMD_AVX2;
    lw_context *context;
    bench_require(lw_context_create(&desc, &context, NULL) == LW_OK, "no context");
    return context;
}

bench_planet bench_make_planet(uint32_t cells, uint32_t last_stage, uint32_t threads, int runs)
{
    lw_context *context = bench_context(threads);
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.cells = cells;
    desc.flags = last_stage <= LW_STAGE_WATER ? LW_PLANET_YEARLY_ONLY : 0;
    bench_planet best = {INFINITY, INFINITY, 0};
    for (int run = 0; run < runs; run++) {
        double cpu = bench_cpu_seconds(), wall = bench_wall_seconds();
        lw_planet *planet;
        bench_require(lw_planet_create(context, &desc, &planet, NULL) == LW_OK &&
                          lw_planet_run(planet, LW_STAGE_LAND, last_stage, NULL, NULL, NULL) ==
                              LW_OK,
                      "no planet");
        best.cpu_seconds = fmin(best.cpu_seconds, bench_cpu_seconds() - cpu);
        best.wall_seconds = fmin(best.wall_seconds, bench_wall_seconds() - wall);
        lw_planet_info info;
        lw_planet_get_info(planet, &info, sizeof info);
        bench_require(info.river_count > 0 &&
                          fabs((info.outflow + info.evaporation) / info.rain - 1) < 1e-6,
                      "the planet's water does not balance");
        lw_planet_destroy(planet);
    }
    lw_context_info info;
    lw_context_get_info(context, &info, sizeof info);
    best.peak_bytes = (double)info.peak_bytes;
    lw_context_destroy(context);
    return best;
}

lw_terrain *bench_default_ground(lw_context *context, double eye[3])
{
    lw_planet *planet;
    lw_region_desc region;
    lw_region_desc_init(&region, sizeof region);
    bench_require(lw_planet_create(context, NULL, &planet, NULL) == LW_OK &&
                      lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, NULL) ==
                          LW_OK &&
                      lw_planet_suggest_region(planet, &region, region.centre, NULL) == LW_OK &&
                      lw_planet_add_region(planet, &region, NULL, NULL, NULL, NULL) == LW_OK,
                  "no planet");
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = planet;
    lw_terrain *terrain;
    double altitude, radius = hypot(hypot(region.centre[0], region.centre[1]), region.centre[2]);
    bench_require(lw_terrain_create(context, &desc, &terrain, NULL) == LW_OK &&
                      lw_terrain_heights(terrain, region.centre, 1, 1, &altitude) == LW_OK,
                  "no terrain");
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = region.centre[axis] * (1 + (altitude + 2) / radius);
    lw_planet_destroy(planet);
    return terrain;
}

void bench_report(const char *name, double value, const char *format, ...)
{
    printf("%s %.*f  ", name, value < 10 ? 2 : value < 1000, value);
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vprintf(format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void bench_fail(const char *what)
{
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}

void *bench_alloc(size_t count, size_t size)
{
    void *block = calloc(count, size);
    bench_require(block != NULL, "out of memory");
    return block;
}
