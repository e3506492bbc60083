/* Rays and the mover on the default ground, from many places within 2 km of the region's middle. */
#include "bench.h"

#include <math.h>
#include <string.h>

enum {
    RAYS = 1000,
    WALKERS = 100,
    FRAMES = 30,
    ROUNDS = 9
};

#define EYE_HEIGHT 1.7
#define LENGTH 100

typedef struct work {
    lw_terrain *terrain;
    lw_voxel *voxel;
    double middle[3];
    uint64_t drawn;
    lw_ray rays[RAYS];
    lw_voxel_hit hits[RAYS];
    lw_character starts[WALKERS], walkers[WALKERS];
} work;

static double length_of(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static void draw_direction(work *w, double out[3])
{
    do {
        for (int axis = 0; axis < 3; axis++)
            out[axis] = (double)(lw_random(1, 1, w->drawn++) >> 11) * 0x1p-52 - 1;
    } while (length_of(out) > 1);
    double length = length_of(out);
    for (int axis = 0; axis < 3; axis++)
        out[axis] /= length;
}

/* A point so far from another in any direction, and then put at a height above the ground. */
static void draw_place(work *w, const double *from, double apart, double height, double out[3])
{
    draw_direction(w, out);
    for (int axis = 0; axis < 3; axis++)
        out[axis] = from[axis] + apart * out[axis];
    lw_terrain_info info;
    lw_terrain_get_info(w->terrain, &info, sizeof info);
    double altitude, length = length_of(out);
    bench_require(lw_terrain_heights(w->terrain, out, 1, 1, &altitude) == LW_OK, "no height");
    for (int axis = 0; axis < 3; axis++)
        out[axis] *= (info.radius + altitude + height) / length;
}

/* From one eye toward another, which it sees; and on to the full length without a hit. */
static void draw_grazing(work *w, lw_ray *ray)
{
    lw_voxel_hit hit;
    do {
        draw_place(w, w->middle, 2000, EYE_HEIGHT, ray->origin);
        draw_place(w, ray->origin, LENGTH, EYE_HEIGHT, ray->direction);
        for (int axis = 0; axis < 3; axis++)
            ray->direction[axis] -= ray->origin[axis];
        bench_require(lw_voxel_cast_rays(w->voxel, ray, 1, 0, &hit, NULL) == LW_OK, "no ray");
    } while (hit.kind != LW_HIT_NOTHING || length_of(ray->direction) < 0.9 * LENGTH);
}

static void cast(void *data)
{
    work *w = data;
    for (int i = 0; i < RAYS; i++)
        bench_require(lw_voxel_cast_rays(w->voxel, &w->rays[i], 1, 0, &w->hits[i], NULL) == LW_OK,
                      "no ray");
}

static void walk(void *data)
{
    work *w = data;
    memcpy(w->walkers, w->starts, sizeof w->walkers);
    for (int frame = 0; frame < FRAMES; frame++)
        bench_require(lw_voxel_move(w->voxel, NULL, NULL, 0, 1.0 / 60, w->walkers,
                                    sizeof *w->walkers, WALKERS, NULL) == LW_OK,
                      "no step");
}

static void measure_rays(work *w)
{
    for (int i = 0; i < RAYS; i++) {
        draw_place(w, w->middle, 2000, EYE_HEIGHT, w->rays[i].origin);
        draw_direction(w, w->rays[i].direction);
        w->rays[i].length = LENGTH;
    }
    double seconds = bench_best(ROUNDS, cast, w), hits = 0;
    for (int i = 0; i < RAYS; i++) {
        float density = 0;
        if (w->hits[i].kind == LW_HIT_SURFACE && ++hits)
            lw_voxel_sample(w->voxel, w->hits[i].position, 1, &density, NULL, NULL);
        bench_require(density >= 0 && density < 0.02, "a hit is off the ground");
    }
    bench_require(hits > 0.4 * RAYS, "too few hits");
    bench_report("edit.ray_us", 1e6 * seconds / RAYS,
                 "100 m from eye height in all directions, of which %.0f%% hit", 100 * hits / RAYS);
    for (int i = 0; i < RAYS; i++)
        draw_grazing(w, &w->rays[i]);
    bench_report("edit.grazing_ray_us", 1e6 * bench_best(ROUNDS, cast, w) / RAYS,
                 "100 m from one eye to another, with no hit");
}

static void measure_steps(work *w)
{
    for (int i = 0; i < WALKERS; i++) {
        draw_place(w, w->middle, 2000, 0, w->starts[i].position);
        draw_direction(w, w->starts[i].walk);
        for (int axis = 0; axis < 3; axis++)
            w->starts[i].walk[axis] *= 5;
    }
    double seconds = bench_best(ROUNDS / 3, walk, w), grounded = 0;
    for (int i = 0; i < WALKERS; i++)
        grounded += w->walkers[i].state & LW_CHARACTER_GROUNDED;
    bench_report("edit.step_us", 1e6 * seconds / (WALKERS * FRAMES),
                 "a character at up to 5 m/s for 1/60 s; %.0f%% end on the ground",
                 100 * grounded / WALKERS);
}

int main(void)
{
    static work w;
    lw_context *context = bench_context(1);
    w.terrain = bench_default_ground(context, w.middle);
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 1, .terrain = w.terrain};
    bench_require(lw_voxel_create(context, &desc, &w.voxel, NULL) == LW_OK, "no field");
    measure_rays(&w);
    measure_steps(&w);
    lw_voxel_destroy(w.voxel);
    lw_terrain_destroy(w.terrain);
    lw_context_destroy(context);
    return 0;
}
