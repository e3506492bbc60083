/* Draws triangles' names into grids of four samples a pixel, and then shades each pixel once for
 * each surface that shows in it. */
#include <stdlib.h>

#include "frame.h"

#define SAME_SURFACE 0.02 /* the most by which two samples' depths differ, as a share */
#define WIRE_WIDTH 0.9    /* pixels */
#define EXPOSURE 1.15
#define NO_BED 1e4 /* metres of water, where nothing lies under it */

enum {
    TONES = 4096
};

static double pixels_to_edge(const frame *f, vec ray, const vec corners[3])
{
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec across = vec_unit(vec_cross(corners[i], corners[(i + 1) % 3]));
        least = lesser(least, fabs(vec_dot(ray, across)));
    }
    return least * f->focal_length;
}

static hit hit_at(const frame *f, const sample_grid *grid, size_t sample, vec ray)
{
    pose where;
    uint32_t thing = grid->triangles[sample].thing;
    const part *p = scene_thing(f->world, thing, &where);
    const uint32_t *indices = part_indices(f->world, p) + grid->triangles[sample].first_index;
    double length = vec_length(ray), total = 1e-300;
    hit h = {.part = p,
             .thing = thing,
             .depth = 1.0 / grid->nearness[sample],
             .ray = vec_scale(ray, 1 / length)};
    h.position = vec_scale(ray, h.depth);
    h.distance = h.depth * length;
    vec corners[3], origin = vec_sub(where.origin, f->camera->eye);
    for (int i = 0; i < 3; i++) {
        h.corners[i] = part_vertices(f->world, p) + indices[i];
        corners[i] = vec_add(origin, pose_turn(&where, vec_of(h.corners[i]->position)));
    }
    for (int i = 0; i < 3; i++) {
        vec across = vec_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        h.shares[i] = fabs(vec_dot(ray, across));
        total += h.shares[i];
    }
    for (int i = 0; i < 3; i++) {
        h.shares[i] /= total;
        h.normal = vec_step(h.normal, vec_of(h.corners[i]->normal), h.shares[i]);
    }
    h.normal = vec_unit(pose_turn(&where, h.normal));
    h.edge_distance = f->camera->wireframe ? pixels_to_edge(f, h.ray, corners) : WIRE_WIDTH;
    return h;
}

static vec shade_sample(const frame *f, size_t sample, vec ray, double openness)
{
    float ground = f->ground.nearness[sample], water = f->water.nearness[sample];
    if (ground == 0 && water == 0)
        return sky_colour(f, vec_unit(ray));
    vec colour = {0, 0, 0};
    hit h = {.distance = INFINITY};
    if (ground > 0) {
        h = hit_at(f, &f->ground, sample, ray);
        colour = (h.part->kind == PART_PLANT ? shade_plant : shade_ground)(f, &h, openness);
    }
    if (water > ground) {
        double bed = h.distance;
        h = hit_at(f, &f->water, sample, ray);
        colour = shade_water(f, &h, colour, lesser(bed - h.distance, NO_BED));
    }
    return sky_haze(f, &h,
                    vec_scale(colour, 0.15 + 0.85 * smooth_step(0, WIRE_WIDTH, h.edge_distance)));
}

static bool look_alike(const frame *f, size_t a, size_t b)
{
    const float *ground = f->ground.nearness, *water = f->water.nearness;
    if ((water[a] > ground[a]) != (water[b] > ground[b]))
        return false;
    /* A plant is told from its neighbours and the ground, however far off it is. */
    uint32_t one = f->ground.triangles[a].thing, other = f->ground.triangles[b].thing;
    if (one != other && (one > other ? one : other) >= scene_part_count(f->world))
        return false;
    const float *top = water[a] > ground[a] ? water : ground;
    return fabsf(top[a] - top[b]) <= SAME_SURFACE * top[a];
}

/* Bright light rolls off, and does not clip. */
static double expose(double light)
{
    double x = greater(EXPOSURE * light, 0);
    return x / sqrt(1 + x * x);
}

static vec shade_pixel(const frame *f, uint32_t x, uint32_t y)
{
    size_t samples[SAMPLES * SAMPLES];
    vec colours[SAMPLES * SAMPLES], sum = {0, 0, 0};
    for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        uint32_t column = x * SAMPLES + i % SAMPLES, row = y * SAMPLES + i / SAMPLES;
        uint32_t like = f->camera->wireframe ? i : 0;
        samples[i] = (size_t)row * f->ground.width + column;
        while (like < i && !look_alike(f, samples[like], samples[i]))
            like++;
        if (like == i) {
            vec ray = frame_ray(f, (column + 0.5) / SAMPLES, (row + 0.5) / SAMPLES);
            vec c = shade_sample(f, samples[i], ray, f->openness[(size_t)y * f->camera->width + x]);
            colours[i] = (vec){expose(c.x), expose(c.y), expose(c.z)};
        } else {
            colours[i] = colours[like];
        }
        sum = vec_add(sum, colours[i]);
    }
    return vec_scale(sum, 1.0 / (SAMPLES * SAMPLES));
}

static void develop(const frame *f, uint8_t *pixels)
{
    uint8_t srgb[TONES + 1];
    for (int i = 0; i <= TONES; i++) {
        double v = (double)i / TONES;
        srgb[i] =
            (uint8_t)lround(255 * (v < 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1 / 2.4) - 0.055));
    }
    for (uint32_t y = 0; y < f->camera->height; y++) {
        for (uint32_t x = 0; x < f->camera->width; x++) {
            vec c = vec_scale(shade_pixel(f, x, y), TONES);
            *pixels++ = srgb[(int)c.x];
            *pixels++ = srgb[(int)c.y];
            *pixels++ = srgb[(int)c.z];
        }
    }
}

static bool draw(frame *f, bool water, sample_grid *grid)
{
    const shot *s = f->camera;
    projection view = {.eye = s->eye,
                       .x = {vec_scale(s->right, SAMPLES * f->focal_length), 0},
                       .y = {vec_scale(s->up, -SAMPLES * f->focal_length), 0},
                       .z = {{0, 0, 0}, 1},
                       .w = {s->forward, 0}};
    return sample_grid_create(grid, s->width * SAMPLES, s->height * SAMPLES, true) &&
           rasterise(f->world, water, &view, grid);
}

uint8_t *render(const scene *world, const shot *camera)
{
    frame f = {.world = world,
               .camera = camera,
               .focal_length = shot_focal_length(camera),
               .zenith = compass_at(world->radius, camera->eye).up,
               .altitude = altitude_of(world->radius, camera->eye)};
    f.sunlight = sky_sunlight(&f);
    bool ok = draw(&f, false, &f.ground) && draw(&f, true, &f.water) && shadows_cast(&f) &&
              occlusion_find(&f);
    uint8_t *pixels = ok ? malloc((size_t)camera->width * camera->height * 3) : NULL;
    if (pixels)
        develop(&f, pixels);
    sample_grid_free(&f.ground);
    sample_grid_free(&f.water);
    for (int i = 0; i < CASCADES; i++)
        sample_grid_free(&f.cascades[i].grid);
    free(f.openness);
    return pixels;
}
