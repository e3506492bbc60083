/* Draws rivers along their smooth lines.
 *
 * A river is drawn at its true width where that shows. Most are far narrower than a pixel, so all
 * are widened in proportion until the largest is a bold line; the smallest then fade out. */
#include <math.h>
#include <string.h>

#include "canvas.h"

/* Pixels: the widest river, in a picture 2000 across. */
#define BOLD_WIDTH 3.7f
/* Of a hexagon's width, on a map where that is more. */
#define TILE_SHARE 0.2
/* Under 1, so that brooks stay in sight beside a great river. */
#define WIDTH_POWER 0.65f
/* The same on a square grid, whose brooks are smaller beside a river from beyond its border. */
#define GRID_WIDTH_POWER 0.5f
/* Of the narrowest river's width. Taking it off every width makes springs taper. */
#define UNSEEN_SHARE 0.8f
/* Pixels. A longer piece is halved, since near a pole a straight one is a curve on the map. */
#define LONGEST_PIECE 12.0f
#define MAX_HALVINGS 8

typedef struct pen {
    const view *view;
    float *coverage;
    float unseen, widest; /* metres: the widths that are drawn as nothing, and as bold */
    float bold;           /* pixels */
    float power;
} pen;

typedef struct vertex {
    double position[3];
    float pixel[2];
    float width; /* pixels */
    bool visible;
} vertex;

static float width_in_pixels(const pen *p, float metres)
{
    float true_width = metres / (float)p->view->pixel_y;
    float share = larger(metres - p->unseen, 0) / (p->widest - p->unseen);
    float drawn = larger(true_width, p->bold * powf(share, p->power));
    return clamp(drawn, 0, (float)p->view->size.height / 8);
}

/* A line under a pixel wide is drawn a pixel wide, and fainter. */
static void draw_piece(const pen *p, const vertex *a, const vertex *b, float dx)
{
    int32_t width = (int32_t)p->view->size.width, height = (int32_t)p->view->size.height;
    float dy = b->pixel[1] - a->pixel[1], squared = larger(dx * dx + dy * dy, 1e-12f);
    float reach = larger(larger(a->width, b->width), 1) / 2 + 0.5f;
    float first = p->view->wraps ? (float)-width : 0;
    float last = (float)(p->view->wraps ? 2 * width - 1 : width - 1);
    int32_t left = (int32_t)floorf(clamp(a->pixel[0] - larger(-dx, 0) - reach, first, last));
    int32_t right = (int32_t)floorf(clamp(a->pixel[0] + larger(dx, 0) + reach, first, last));
    int32_t top = (int32_t)clamp(a->pixel[1] - larger(-dy, 0) - reach, 0, (float)height - 1);
    int32_t bottom = (int32_t)clamp(a->pixel[1] + larger(dy, 0) + reach, 0, (float)height - 1);
    for (int32_t y = top; y <= bottom; y++) {
        float *row = p->coverage + (size_t)y * (size_t)width;
        for (int32_t x = left; x <= right; x++) {
            float px = (float)x + 0.5f - a->pixel[0], py = (float)y + 0.5f - a->pixel[1];
            float along = clamp((px * dx + py * dy) / squared, 0, 1);
            float off_x = px - along * dx, off_y = py - along * dy;
            float drawn = lerp(a->width, b->width, along);
            float inside = larger(drawn, 1) / 2 + 0.5f - sqrtf(off_x * off_x + off_y * off_y);
            int32_t column = x < 0 ? x + width : x < width ? x : x - width;
            row[column] = larger(row[column], clamp(inside, 0, 1) * clamp(drawn, 0, 1));
        }
    }
}

static void draw_segment(const pen *p, const vertex *a, const vertex *b, int halvings)
{
    if (!a->visible || !b->visible)
        return;
    float dx = b->pixel[0] - a->pixel[0], period = (float)p->view->size.width;
    if (p->view->wraps)
        dx -= period * floorf(dx / period + 0.5f);
    if (fabsf(dx) + fabsf(b->pixel[1] - a->pixel[1]) <= LONGEST_PIECE || halvings == MAX_HALVINGS) {
        draw_piece(p, a, b, dx);
        return;
    }
    vertex middle = {.width = (a->width + b->width) / 2};
    for (int k = 0; k < 3; k++)
        middle.position[k] = (a->position[k] + b->position[k]) / 2;
    middle.visible = view_project(p->view, middle.position, middle.pixel);
    draw_segment(p, a, &middle, halvings + 1);
    draw_segment(p, &middle, b, halvings + 1);
}

void rivers_draw(canvas *c, const river_lines *lines)
{
    const view *v = &c->view;
    float side = larger((float)v->size.width, (float)v->size.height);
    if (v->projection == VIEW_GLOBE)
        side = (float)(4 * v->disc);
    pen p = {.view = v, .coverage = c->river, .bold = BOLD_WIDTH * sqrtf(side / 2000)};
    p.power = c->world->shape.kind == LW_SURFACE_GRID ? GRID_WIDTH_POWER : WIDTH_POWER;
    if (world_has_hexagons(c->world))
        p.bold = larger(p.bold, (float)(TILE_SHARE * c->world->shape.cell_size_x / v->pixel_x));
    memset(c->river, 0, (size_t)v->size.width * v->size.height * sizeof *c->river);
    float narrowest = INFINITY;
    for (size_t i = 0; i < lines->point_count; i++) {
        p.widest = larger(lines->points[i].width, p.widest);
        narrowest = fminf(lines->points[i].width, narrowest);
    }
    p.unseen = UNSEEN_SHARE * narrowest;

    for (size_t r = 0; r < lines->river_count && p.widest > 0; r++) {
        const lw_river_point *points = lines->points + lines->rivers[r].first_point;
        vertex ends[2];
        for (uint32_t i = 0; i < lines->rivers[r].points; i++) {
            vertex *here = &ends[i % 2];
            memcpy(here->position, points[i].position, sizeof here->position);
            here->visible = view_project(v, here->position, here->pixel);
            here->width = width_in_pixels(&p, points[i].width);
            if (i > 0)
                draw_segment(&p, &ends[(i + 1) % 2], here, 0);
        }
    }
}
