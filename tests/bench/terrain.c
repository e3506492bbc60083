/* Sampling the ground of the default planet and its region, at a resolution of 1 m. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define SITES 200
#define SIDE 16
#define POINTS (SIDE * SIDE * SIDE)
#define RAY_POINTS 8
#define BOXES 8

typedef struct work {
    lw_planet *planet;
    lw_terrain *terrain;
    lw_context *context;
    double (*blocks)[POINTS][3]; /* Cubes of samples round the ground. */
    double (*sheets)[POINTS][3]; /* Squares of samples on it. */
    float normals[POINTS][3], densities[POINTS];
    double heights[POINTS];
    lw_material_mix mixes[POINTS];
    double width; /* Of all bounds. */
} work;

static void make_terrain(void *data)
{
    work *w = data;
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = w->planet;
    lw_terrain_destroy(w->terrain);
    bench_require(lw_terrain_create(w->context, &desc, &w->terrain, NULL) == LW_OK, "the terrain");
}

static void density(void *data)
{
    work *w = data;
    for (int site = 0; site < SITES; site++)
        lw_terrain_density(w->terrain, *w->blocks[site], POINTS, 1, w->densities);
}

static void rays(void *data)
{
    work *w = data;
    for (int site = 0; site < SITES; site++)
        for (int i = 0; i < POINTS; i += SIDE * RAY_POINTS)
            lw_terrain_density(w->terrain, w->blocks[site][i], RAY_POINTS, 1, w->densities);
}

static void heights(void *data)
{
    work *w = data;
    for (int site = 0; site < SITES; site++)
        lw_terrain_heights(w->terrain, *w->sheets[site], POINTS, 1, w->heights);
}

static void mixes(void *data)
{
    work *w = data;
    for (int site = 0; site < SITES; site++)
        lw_terrain_mixes(w->terrain, *w->sheets[site], NULL, POINTS, 1, w->mixes);
}

static void mixes_with_normals(void *data)
{
    work *w = data;
    for (int site = 0; site < SITES; site++) {
        for (int i = 0; i < POINTS * 3; i++)
            w->normals[i / 3][i % 3] = (float)w->sheets[site][0][i % 3];
        lw_terrain_mixes(w->terrain, *w->sheets[site], *w->normals, POINTS, 1, w->mixes);
    }
}

static void bounds(void *data)
{
    work *w = data;
    w->width = 0;
    for (int i = 0; i < SITES * BOXES; i++) {
        const double *at = w->sheets[i / BOXES][i % BOXES * (POINTS / BOXES)];
        double least[3] = {at[0] - 16, at[1] - 16, at[2] - 16},
               most[3] = {at[0] + 16, at[1] + 16, at[2] + 16};
        float low, high;
        lw_terrain_bounds(w->terrain,
                          &(lw_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}}, 1,
                          &low, &high);
        bench_require(low < 0 && high > 0, "bounds round the ground");
        w->width += high - low;
    }
}

static double length(const double *p)
{
    return sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
}

static void drop(work *w, double radius, double (*points)[3], size_t count)
{
    lw_terrain_heights(w->terrain, *points, count, 1, w->heights);
    for (size_t i = 0; i < count; i++) {
        double scale = (radius + w->heights[i]) / length(points[i]);
        for (int k = 0; k < 3; k++)
            points[i][k] *= scale;
    }
}

static void surround(work *w, double radius, int site, const double *at)
{
    double east[3] = {at[2], 0, -at[0]};
    double north[3] = {at[1] * east[2], at[2] * east[0] - at[0] * east[2], -at[1] * east[0]};
    for (int i = 0; i < POINTS; i++) {
        int cube[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE}, x = i % 64, z = i / 64;
        for (int k = 0; k < 3; k++) {
            w->blocks[site][i][k] = at[k] + cube[k] - SIDE / 2.0;
            w->sheets[site][i][k] =
                at[k] + x * east[k] / length(east) + z * north[k] / length(north);
        }
    }
    drop(w, radius, w->sheets[site], POINTS);
}

/* Every other site is in the region. All are on land. */
static void choose_sites(work *w, const lw_planet *region)
{
    lw_terrain_info info;
    lw_terrain_get_info(w->terrain, &info, sizeof info);
    for (int site = 0, draw = 1; site < SITES; draw++) {
        double u = fmod(draw * 0.7548776662, 1), v = fmod(draw * 0.5698402910, 1);
        double at[3] = {u * 204800, 0, v * 204800}, angles[2] = {asin(2 * u - 1), 6.283 * v};
        if (site % 2)
            lw_region_to_parent(region, at, 1, at, NULL);
        else
            lw_surface_from_lat_lon(lw_planet_surface(w->planet), angles, 1, at, NULL);
        drop(w, info.radius, &at, 1);
        if (w->heights[0] > 0)
            surround(w, info.radius, site++, at);
    }
}

int main(void)
{
    work *w = bench_alloc(1, sizeof *w);
    w->blocks = bench_alloc(SITES, sizeof *w->blocks);
    w->sheets = bench_alloc(SITES, sizeof *w->sheets);
    w->context = bench_context(1);
    lw_region_desc place;
    lw_region_desc_init(&place, sizeof place);
    lw_planet *region = NULL;
    bench_require(lw_planet_create(w->context, NULL, &w->planet, NULL) == LW_OK &&
                      lw_planet_run(w->planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, NULL) ==
                          LW_OK &&
                      lw_planet_suggest_region(w->planet, &place, place.centre, NULL) == LW_OK &&
                      lw_planet_add_region(w->planet, &place, NULL, NULL, &region, NULL) == LW_OK,
                  "the planet");
    bench_report("terrain.create_ms", 1e3 * bench_best(2, make_terrain, w),
                 "from the default planet and its region");
    choose_sites(w, region);
    double each = 1e9 / (SITES * POINTS);
    bench_report("terrain.density_ns", each * bench_best(5, density, w),
                 "a point, in cubes of 16 m round the ground at %d places on land", SITES);
    bench_report("terrain.eight_points_us", each * bench_best(9, rays, w) * SIDE * RAY_POINTS / 1e3,
                 "a call for the density at 8 points");
    bench_report("terrain.heights_ns", each * bench_best(3, heights, w),
                 "a point, in squares of 64 m");
    bench_report("terrain.mixes_ns", each * bench_best(3, mixes_with_normals, w),
                 "a point, with normals");
    bench_report("terrain.mixes_alone_ns", each * bench_best(3, mixes, w),
                 "a point, without normals");
    double seconds = bench_best(9, bounds, w);
    bench_report("terrain.bounds_us", 1e6 * seconds / (SITES * BOXES),
                 "a box of 32 m; its bounds are %.0f m apart", w->width / (SITES * BOXES));
    lw_terrain_destroy(w->terrain);
    lw_planet_destroy(w->planet);
    lw_context_destroy(w->context);
    free(w->blocks);
    free(w->sheets);
    free(w);
    return 0;
}
