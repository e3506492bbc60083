#include "pen.h"

#include <math.h>

#include "scalar.h"

/* Pixels. A longer piece is halved, since near a pole a straight one is a curve on the map. */
#define LONGEST_PIECE 12.0f
#define MAX_HALVINGS 8

/* Columns run on past the edges of a picture that wraps. */
typedef struct pixel_range {
    int32_t left, top, right, bottom;
} pixel_range;

static pixel_range range_of(const view *v, float left, float top, float right, float bottom)
{
    float width = (float)v->size.width, last_row = (float)v->size.height - 1;
    float first = v->wraps ? -width : 0, last = v->wraps ? 2 * width - 1 : width - 1;
    return (pixel_range){
        (int32_t)floorf(clamp(left, first, last)), (int32_t)clamp(top, 0, last_row),
        (int32_t)floorf(clamp(right, first, last)), (int32_t)clamp(bottom, 0, last_row)};
}

static inline void cover(const pen *p, int32_t x, int32_t y, float share)
{
    int32_t width = (int32_t)p->view->size.width;
    int32_t column = x < 0 ? x + width : x < width ? x : x - width;
    float *pixel = p->coverage + (size_t)y * (size_t)width + column;
    *pixel = larger(*pixel, share);
}

/* A line under a pixel wide is drawn a pixel wide, and fainter. */
static void draw_piece(const pen *p, const float from[2], float dx, float dy, float first_width,
                       float last_width)
{
    float squared = larger(dx * dx + dy * dy, 1e-12f);
    float reach = larger(larger(first_width, last_width), 1) / 2 + 0.5f;
    pixel_range r =
        range_of(p->view, from[0] - larger(-dx, 0) - reach, from[1] - larger(-dy, 0) - reach,
                 from[0] + larger(dx, 0) + reach, from[1] + larger(dy, 0) + reach);
    for (int32_t y = r.top; y <= r.bottom; y++) {
        for (int32_t x = r.left; x <= r.right; x++) {
            float px = (float)x + 0.5f - from[0], py = (float)y + 0.5f - from[1];
            float along = clamp((px * dx + py * dy) / squared, 0, 1);
            float off_x = px - along * dx, off_y = py - along * dy;
            float drawn = lerp(first_width, last_width, along);
            float inside = larger(drawn, 1) / 2 + 0.5f - sqrtf(off_x * off_x + off_y * off_y);
            cover(p, x, y, clamp(inside, 0, 1) * clamp(drawn, 0, 1));
        }
    }
}

static void draw_dashes(pen *p, const pen_point *a, float dx, float dy)
{
    float length = sqrtf(dx * dx + dy * dy), period = p->dash + p->gap;
    for (int i = 0; (float)i * period - p->travelled < length; i++) {
        float start = (float)i * period - p->travelled;
        float first = larger(start, 0), last = fminf(start + p->dash, length);
        if (last <= first)
            continue;
        float from[2] = {a->pixel[0] + dx * first / length, a->pixel[1] + dy * first / length};
        float share = (last - first) / length;
        draw_piece(p, from, dx * share, dy * share, a->width, a->width);
    }
    p->travelled = fmodf(p->travelled + length, period);
}

static void join(pen *p, const pen_point *a, const pen_point *b, int halvings)
{
    if (!a->visible || !b->visible)
        return;
    float dx = b->pixel[0] - a->pixel[0], dy = b->pixel[1] - a->pixel[1];
    float period = (float)p->view->size.width;
    if (p->view->wraps)
        dx -= period * floorf(dx / period + 0.5f);
    if (p->view->projection != VIEW_FLAT && fabsf(dx) + fabsf(dy) > LONGEST_PIECE &&
        halvings < MAX_HALVINGS) {
        double between[3];
        for (int k = 0; k < 3; k++)
            between[k] = (a->position[k] + b->position[k]) / 2;
        pen_point middle = pen_point_at(p, between, (a->width + b->width) / 2);
        join(p, a, &middle, halvings + 1);
        join(p, &middle, b, halvings + 1);
    } else if (p->gap > 0) {
        draw_dashes(p, a, dx, dy);
    } else {
        draw_piece(p, a->pixel, dx, dy, a->width, b->width);
    }
}

pen_point pen_point_at(const pen *p, const double position[3], float width)
{
    pen_point point = {.position = {position[0], position[1], position[2]}, .width = width};
    point.visible = view_project(p->view, position, point.pixel);
    return point;
}

void pen_join(pen *p, const pen_point *a, const pen_point *b)
{
    join(p, a, b, 0);
}

void pen_stroke(const pen *p, const float from[2], const float to[2], float width)
{
    draw_piece(p, from, to[0] - from[0], to[1] - from[1], width, width);
}

void pen_spot(const pen *p, const float centre[2], float radius, bool square)
{
    if (square)
        pen_box(p, centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius);
    else
        pen_stroke(p, centre, centre, 2 * radius);
}

void pen_box(const pen *p, float left, float top, float right, float bottom)
{
    pixel_range r = range_of(p->view, left, top, right, bottom);
    for (int32_t y = r.top; y <= r.bottom; y++) {
        float high = clamp(fminf((float)y + 1, bottom) - larger((float)y, top), 0, 1);
        for (int32_t x = r.left; x <= r.right; x++)
            cover(p, x, y, high * clamp(fminf((float)x + 1, right) - larger((float)x, left), 0, 1));
    }
}
