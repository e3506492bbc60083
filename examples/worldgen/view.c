#include "view.h"

#include <math.h>

#include "scalar.h"

/* Of the picture's side; the rest leaves room for the air's glow. */
#define GLOBE_DIAMETER 0.92

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

view view_of_map(const world *w, extent size)
{
    bool round = world_is_round(w);
    return (view){.projection = round ? VIEW_EQUIRECTANGULAR : VIEW_FLAT,
                  .size = size,
                  .wraps = round || (w->shape.wrap & LW_WRAP_X),
                  .pixel_x = (round ? 2 * PI * w->shape.radius : w->shape.width) / size.width,
                  .pixel_y = (round ? PI * w->shape.radius : w->shape.depth) / size.height,
                  .radius = w->shape.radius};
}

view view_of_globe(const world *w, uint32_t side, double latitude, double longitude)
{
    double disc = GLOBE_DIAMETER * side / 2;
    double north = sin(latitude), out = cos(latitude), x = sin(longitude), z = cos(longitude);
    return (view){.projection = VIEW_GLOBE,
                  .size = {side, side},
                  .pixel_x = w->shape.radius / disc,
                  .pixel_y = w->shape.radius / disc,
                  .radius = w->shape.radius,
                  .disc = disc,
                  .right = {z, 0, -x},
                  .up = {-north * x, out, -north * z},
                  .front = {out * x, north, out * z}};
}

static double row_latitude(const view *v, uint32_t y)
{
    return PI / 2 - PI * (y + 0.5) / v->size.height;
}

float view_row_stretch(const view *v, uint32_t y)
{
    return v->projection == VIEW_EQUIRECTANGULAR ? (float)(1 / cos(row_latitude(v, y))) : 1;
}

float view_globe_normal(const view *v, uint32_t x, uint32_t y, float normal[3])
{
    float right = (float)((x + 0.5 - v->size.width / 2.0) / v->disc);
    float up = (float)((v->size.height / 2.0 - y - 0.5) / v->disc);
    float distance = sqrtf(right * right + up * up);
    normal[0] = right / larger(distance, 1);
    normal[1] = up / larger(distance, 1);
    normal[2] = sqrtf(larger(1 - distance * distance, 0));
    return distance;
}

/* Each pixel's direction is the last one's, turned by a step. */
static void parallel_positions(const view *v, uint32_t y, double *positions)
{
    double latitude = row_latitude(v, y), step = 2 * PI / v->size.width;
    double height = v->radius * sin(latitude), reach = v->radius * cos(latitude);
    double x = reach * sin(step / 2 - PI), z = reach * cos(step / 2 - PI);
    double step_sine = sin(step), step_cosine = cos(step);
    for (uint32_t i = 0; i < v->size.width; i++, positions += 3) {
        positions[0] = x;
        positions[1] = height;
        positions[2] = z;
        x = positions[0] * step_cosine + z * step_sine;
        z = z * step_cosine - positions[0] * step_sine;
    }
}

static void globe_position(const view *v, uint32_t x, uint32_t y, double position[3])
{
    float n[3];
    view_globe_normal(v, x, y, n);
    for (int k = 0; k < 3; k++)
        position[k] = v->radius * (n[0] * v->right[k] + n[1] * v->up[k] + n[2] * v->front[k]);
}

void view_row_positions(const view *v, uint32_t y, double *positions)
{
    if (v->projection == VIEW_EQUIRECTANGULAR) {
        parallel_positions(v, y, positions);
        return;
    }
    for (uint32_t x = 0; x < v->size.width; x++, positions += 3) {
        if (v->projection == VIEW_FLAT) {
            positions[0] = (x + 0.5) * v->pixel_x;
            positions[1] = 0;
            positions[2] = (y + 0.5) * v->pixel_y;
        } else {
            globe_position(v, x, y, positions);
        }
    }
}

void view_position(const view *v, float x, float y, double position[3])
{
    if (v->projection == VIEW_FLAT) {
        position[0] = x * v->pixel_x;
        position[1] = 0;
        position[2] = y * v->pixel_y;
    } else if (v->projection == VIEW_GLOBE) {
        globe_position(v, (uint32_t)x, (uint32_t)y, position);
    } else {
        double latitude = PI / 2 - PI * y / v->size.height,
               longitude = 2 * PI * x / v->size.width - PI;
        position[0] = v->radius * cos(latitude) * sin(longitude);
        position[1] = v->radius * sin(latitude);
        position[2] = v->radius * cos(latitude) * cos(longitude);
    }
}

bool view_project(const view *v, const double position[3], float pixel[2])
{
    if (v->projection == VIEW_GLOBE) {
        pixel[0] = (float)(v->size.width / 2.0 + dot(position, v->right) / v->pixel_x);
        pixel[1] = (float)(v->size.height / 2.0 - dot(position, v->up) / v->pixel_y);
        return dot(position, v->front) > 0;
    }
    if (v->projection == VIEW_FLAT) {
        pixel[0] = (float)(position[0] / v->pixel_x);
        pixel[1] = (float)(position[2] / v->pixel_y);
        return true;
    }
    double reach = sqrt(position[0] * position[0] + position[2] * position[2]);
    pixel[0] = (float)((0.5 + atan2(position[0], position[2]) / (2 * PI)) * v->size.width);
    pixel[1] = (float)((0.5 - atan2(position[1], reach) / PI) * v->size.height);
    return true;
}
