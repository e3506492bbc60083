/* Ambient occlusion from the depth buffer, after McGuire and others (2012). Each pixel of a block
 * of four by four looks in directions of its own, and a blur of that size pools them. */
#include <stdlib.h>

#include "frame.h"

#define RADIUS 0.06       /* of the focal length: how far the furthest tap lies */
#define STRENGTH 2.2      /* so that a crease at a right angle loses about half its sky */
#define FLATNESS 0.08     /* sine of the angle below which a neighbour hides nothing */
#define SAME_SURFACE 0.06 /* the most by which two depths differ, as a share, to be blurred */
#define GOLDEN_ANGLE 2.399963229728653

enum {
    BLOCK = 4,
    TAPS = 6
};

typedef struct depth_map {
    int32_t width, height;
    double scale; /* One over the focal length. */
    float *depths;
} depth_map;

/* In the camera's axes. Off the picture and in the sky it is the eye itself. */
static inline vec point_at(const depth_map *m, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= m->width || y >= m->height)
        return (vec){0, 0, 0};
    double depth = m->depths[(size_t)y * m->width + x], step = depth * m->scale;
    return (vec){(x - m->width / 2.0) * step, (y - m->height / 2.0) * step, depth};
}

/* Toward whichever neighbour is more surely on the same surface. */
static vec tangent(const depth_map *m, vec here, int32_t x, int32_t y, int32_t dx, int32_t dy)
{
    vec on = vec_sub(point_at(m, x + dx, y + dy), here);
    vec back = vec_sub(here, point_at(m, x - dx, y - dy));
    return fabs(on.z) < fabs(back.z) ? on : back;
}

static float openness_at(const depth_map *m, int32_t x, int32_t y, const int32_t *taps)
{
    vec here = point_at(m, x, y);
    if (here.z == 0)
        return 1;
    vec normal = vec_unit(vec_cross(tangent(m, here, x, y, 0, 1), tangent(m, here, x, y, 1, 0)));
    double reach = 2 * RADIUS * here.z, hidden = 0;
    for (int i = 0; i < 2 * TAPS; i += 2) {
        vec to = vec_sub(point_at(m, x + taps[i], y + taps[i + 1]), here);
        double square = vec_dot(to, to), rise = vec_dot(to, normal);
        if (rise > 0 && square < reach * reach)
            hidden += greater(rise / sqrt(square) - FLATNESS, 0) * (1 - square / (reach * reach));
    }
    return (float)greater(1 - STRENGTH * hidden / TAPS, 0);
}

static void blur(const depth_map *m, const float *from, float *to, int32_t dx, int32_t dy)
{
    for (int32_t y = 0; y < m->height; y++) {
        for (int32_t x = 0; x < m->width; x++) {
            size_t own = (size_t)y * m->width + x;
            float sum = 0, count = 0, depth = m->depths[own];
            for (int32_t i = -BLOCK / 2; i < BLOCK / 2; i++) {
                int32_t column = x + i * dx, row = y + i * dy;
                if (column < 0 || row < 0 || column >= m->width || row >= m->height)
                    continue;
                size_t at = (size_t)row * m->width + column;
                if (fabsf(m->depths[at] - depth) <= SAME_SURFACE * depth)
                    sum += from[at], count++;
            }
            to[own] = sum / count;
        }
    }
}

static void find_openness(const depth_map *m, float *openness)
{
    int32_t taps[BLOCK * BLOCK][2 * TAPS];
    for (int i = 0; i < BLOCK * BLOCK * TAPS; i++) {
        double out = (i + 0.5) / (BLOCK * BLOCK * TAPS), radius = 2 + RADIUS / m->scale * out * out;
        int32_t *tap = &taps[i % (BLOCK * BLOCK)][i / (BLOCK * BLOCK) * (size_t)2];
        tap[0] = (int32_t)lround(radius * cos(i * GOLDEN_ANGLE));
        tap[1] = (int32_t)lround(radius * sin(i * GOLDEN_ANGLE));
    }
    for (int32_t y = 0; y < m->height; y++)
        for (int32_t x = 0; x < m->width; x++)
            *openness++ = openness_at(m, x, y, taps[y % BLOCK * BLOCK + x % BLOCK]);
}

bool occlusion_find(frame *f)
{
    size_t count = (size_t)f->camera->width * f->camera->height;
    depth_map m = {(int32_t)f->camera->width, (int32_t)f->camera->height, 1 / f->focal_length,
                   calloc(count, sizeof(float))};
    float *spare = calloc(count, sizeof(float));
    f->openness = calloc(count, sizeof(float));
    bool ok = m.depths && spare && f->openness;
    if (ok) {
        for (int32_t y = 0; y < m.height; y++) {
            for (int32_t x = 0; x < m.width; x++) {
                float nearness = f->ground.nearness[((size_t)y * f->ground.width + x) * SAMPLES];
                m.depths[(size_t)y * m.width + x] = nearness > 0 ? 1 / nearness : 0;
            }
        }
        find_openness(&m, f->openness);
        blur(&m, f->openness, spare, 1, 0);
        blur(&m, spare, f->openness, 0, 1);
    }
    free(m.depths);
    free(spare);
    return ok;
}
