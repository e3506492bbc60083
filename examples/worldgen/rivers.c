/* Draws rivers along their smooth lines.
 *
 * A river is drawn at its true width where that shows. Most are far narrower than a pixel, so all
 * are widened in proportion until the largest is a bold line; the smallest then fade out. */
#include <math.h>
#include <string.h>

#include "canvas.h"
#include "pen.h"

/* Pixels: the widest river, in a picture 2000 across. */
#define BOLD_WIDTH 3.7f
/* Of a hexagon's width, on a map where that is more. */
#define TILE_SHARE 0.2
/* Under 1, so that brooks stay in sight beside a great river. */
#define WIDTH_POWER 0.65f
/* The same on a square grid, whose brooks are smaller beside a river from beyond its border. */
#define GRID_WIDTH_POWER 0.5f
/* And on settled land, where a brook explains a village or a bridge. */
#define SETTLED_WIDTH_POWER 0.33f
/* Of the narrowest river's width. Taking it off every width makes springs taper. */
#define UNSEEN_SHARE 0.8f

typedef struct river_scale {
    const view *view;
    float unseen, widest; /* metres: the widths that are drawn as nothing, and as bold */
    float bold;           /* pixels */
    float power;
} river_scale;

static float width_in_pixels(const river_scale *p, float metres)
{
    float true_width = metres / (float)p->view->pixel_y;
    float share = larger(metres - p->unseen, 0) / (p->widest - p->unseen);
    float drawn = larger(true_width, p->bold * powf(share, p->power));
    return clamp(drawn, 0, (float)p->view->size.height / 8);
}

void rivers_draw(canvas *c, const river_lines *lines)
{
    const view *v = &c->view;
    float side = larger((float)v->size.width, (float)v->size.height);
    if (v->projection == VIEW_GLOBE)
        side = (float)(4 * v->disc);
    pen line = {.view = v, .coverage = c->river};
    river_scale p = {.view = v, .bold = BOLD_WIDTH * sqrtf(side / 2000)};
    p.power = c->world->shape.kind == LW_SURFACE_GRID ? GRID_WIDTH_POWER : WIDTH_POWER;
    if (c->people && c->people->town_count > 0)
        p.power = SETTLED_WIDTH_POWER;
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
        pen_point ends[2];
        for (uint32_t i = 0; i < lines->rivers[r].point_count; i++) {
            ends[i % 2] =
                pen_point_at(&line, points[i].position, width_in_pixels(&p, points[i].width));
            if (i > 0)
                pen_join(&line, &ends[(i + 1) % 2], &ends[i % 2]);
        }
    }
}
