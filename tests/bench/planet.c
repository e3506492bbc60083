/* A whole planet, from plates to biomes. */
#include "qhull.h"

#define MILLION 1000000

int main(void)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = QHULL_CELLS;
    desc.radius = 1;
    lw_surface *sphere;
    bench_require(lw_surface_create(NULL, &desc, &sphere, NULL) == LW_OK, "the sphere");
    double theirs = qhull_seconds(sphere);
    lw_surface_destroy(sphere);

    bench_planet one = bench_make_planet(MILLION, LW_STAGE_BIOMES, 1, 3);
    bench_report("planet.whole_vs_qhull", theirs / one.cpu_seconds,
                 "a million cells from plates to biomes in %.2f s; qconvex Qt %.2f s",
                 one.cpu_seconds, theirs);
    bench_planet small = bench_make_planet(MILLION / 5, LW_STAGE_BIOMES, 1, 3);
    bench_planet large = bench_make_planet(2 * MILLION, LW_STAGE_BIOMES, 1, 2);
    bench_report("planet.growth", large.cpu_seconds / small.cpu_seconds,
                 "%.2f s for 2 million cells, %.2f s for 200,000", large.cpu_seconds,
                 small.cpu_seconds);
    bench_planet two = bench_make_planet(MILLION, LW_STAGE_BIOMES, 2, 3);
    bench_report("planet.two_threads", one.wall_seconds / two.wall_seconds,
                 "a million cells in %.2f s of wall time, and %.2f s on one thread",
                 two.wall_seconds, one.wall_seconds);
    bench_report("planet.bytes_per_cell", large.peak_bytes / (2 * MILLION),
                 "peak, at 2 million cells");
    return 0;
}
