/* Prints the ways, the least first, so that a road lies over the paths that join it. */
#include <math.h>

#include "sheet.h"

/* Lengths are in the sheet's units. */
typedef struct way_style {
    uint32_t grade; /* or LW_WAY_SEA_LANE */
    float width, dash, gap;
    const colour *ink;
    float opacity;
} way_style;

static const way_style STYLES[] = {
    {LW_WAY_SEA_LANE, 1.1f, 5, 5, &SEA_LANE_INK, 0.7f},
    {LW_WAY_PATH, 0.8f, 0, 0, &PATH_INK, 0.5f},
    {LW_WAY_TRACK, 1.3f, 0, 0, &TRACK_INK, 0.9f},
    {LW_WAY_ROAD, 3.6f, 0, 0, &PAPER, 0.75f},
    {LW_WAY_ROAD, 2, 0, 0, &ROAD_INK, 1},
};

/* Half a bridge's length, and how far its parapets stand from the middle of the road. */
#define BRIDGE_REACH 2.4f
#define PARAPET 2.5f
/* Each class of bridge spans this many times less water than the last. Lesser ones get no sign. */
#define BRIDGE_CLASSES 4
#define BRIDGE_CLASS_RATIO 6
/* How wide a road is, to a name that looks for room. */
#define CLUTTER_WIDTH 4.0f

static uint32_t grade_of(const lw_settlement_way *way)
{
    return way->kind == LW_WAY_SEA_LANE ? way->kind : way->grade;
}

static pen pen_for(const sheet *s, const way_style *style)
{
    pen p = s->pen;
    p.dash = style->dash * s->unit;
    p.gap = style->gap * s->unit;
    return p;
}

static pen_point point_on(const sheet *s, const lw_settlement_way *way, uint32_t index, float width)
{
    double position[3];
    way_point(s->people, way, index, position);
    return pen_point_at(&s->pen, position, width * s->unit);
}

static void trace(const sheet *s, pen p, uint32_t grade, float width)
{
    const people *who = s->people;
    for (const lw_settlement_way *way = who->ways; way < who->ways + who->way_count; way++) {
        pen_point ends[2];
        p.travelled = 0;
        for (uint32_t i = 0; grade_of(way) == grade && i < way_points(way); i++) {
            ends[i % 2] = point_on(s, way, i, width);
            if (i > 0)
                pen_join(&p, &ends[(i + 1) % 2], &ends[i % 2]);
        }
    }
}

/* Two parapets whose ends turn outward. `along` is a unit direction. */
static void draw_bridge(const sheet *s, const float centre[2], const float along[2])
{
    static const float SHAPE[4][2] = {{-BRIDGE_REACH - 1.2f, PARAPET + 1.2f},
                                      {-BRIDGE_REACH, PARAPET},
                                      {BRIDGE_REACH, PARAPET},
                                      {BRIDGE_REACH + 1.2f, PARAPET + 1.2f}};
    for (int side = -1; side <= 1; side += 2) {
        float at[4][2];
        for (int i = 0; i < 4; i++) {
            float ahead = SHAPE[i][0] * s->unit, aside = SHAPE[i][1] * s->unit * (float)side;
            at[i][0] = centre[0] + ahead * along[0] - aside * along[1];
            at[i][1] = centre[1] + ahead * along[1] + aside * along[0];
            if (i > 0)
                pen_stroke(&s->pen, at[i - 1], at[i], 1.2f * s->unit);
        }
    }
}

/* The flow under a bridge, and the step of its line that crosses the most. */
static float flow_under(const people *p, const float *discharge, const lw_settlement_way *way,
                        uint32_t *step)
{
    float most = 0;
    *step = 1;
    for (uint32_t i = 0; way->kind == LW_WAY_BRIDGE && way->cell_count > 1 && i < way->cell_count;
         i++) {
        float flow = discharge[p->way_cells[way->first_cell + i]];
        if (flow > most) {
            most = flow;
            *step = 1 + (2 * i * (way_points(way) - 2) + way->cell_count - 1) /
                            (2 * (way->cell_count - 1));
        }
    }
    return most;
}

static void place_bridge(sheet *s, const lw_settlement_way *way, uint32_t step)
{
    pen_point a = point_on(s, way, step - 1, 0), b = point_on(s, way, step, 0);
    float dx = b.pixel[0] - a.pixel[0], dy = b.pixel[1] - a.pixel[1], length = hypotf(dx, dy);
    const float centre[2] = {a.pixel[0] + dx / 2, a.pixel[1] + dy / 2};
    float room = 3 * BRIDGE_REACH * s->unit;
    label_box box = {centre[0] - room, centre[1] - room, centre[0] + room, centre[1] + room};
    if (!a.visible || length == 0 || length > (float)s->space.size.width / 2 ||
        !labels_is_free(&s->space, box))
        return;
    labels_take(&s->space, box);
    draw_bridge(s, centre, (const float[2]){dx / length, dy / length});
}

/* Bridges that lie close together get one sign, over the greatest river. */
static void print_bridges(sheet *s)
{
    const people *who = s->people;
    const float *discharge = surface_layer(who->surface, "discharge", LW_LAYER_F32);
    float least = 0;
    uint32_t step;
    for (size_t i = 0; discharge && i < who->way_count; i++)
        least = larger(flow_under(who, discharge, &who->ways[i], &step), least);
    for (int pass = 0; discharge && pass < BRIDGE_CLASSES; pass++) {
        least /= BRIDGE_CLASS_RATIO;
        for (size_t i = 0; i < who->way_count; i++)
            if (flow_under(who, discharge, &who->ways[i], &step) > least)
                place_bridge(s, &who->ways[i], step);
    }
    labels_clear(&s->space);
    sheet_ink(s, BLACK_INK, 1);
}

void roads_print(sheet *s)
{
    for (const way_style *style = STYLES; style < STYLES + COUNT_OF(STYLES); style++) {
        trace(s, pen_for(s, style), style->grade, style->width);
        sheet_ink(s, *style->ink, style->opacity);
    }
    print_bridges(s);
    pen clutter = {.view = s->pen.view, .coverage = s->clutter};
    trace(s, clutter, LW_WAY_ROAD, CLUTTER_WIDTH);
    trace(s, clutter, LW_WAY_TRACK, CLUTTER_WIDTH / 4);
}

void roads_print_sample(sheet *s, uint32_t kind, const float centre[2], float length)
{
    label_box box = {centre[0] - length, centre[1] - length, centre[0] + length,
                     centre[1] + length};
    /* The key lies on the paper, and not on the ground. */
    view paper = {.projection = VIEW_FLAT, .size = s->pen.view->size, .pixel_x = 1, .pixel_y = 1};
    for (const way_style *style = STYLES; style < STYLES + COUNT_OF(STYLES); style++) {
        if (style->grade != (kind == LW_WAY_BRIDGE ? LW_WAY_ROAD : kind))
            continue;
        pen p = pen_for(s, style);
        p.view = &paper;
        pen_point ends[2];
        for (int i = 0; i < 2; i++) {
            const double at[3] = {centre[0] + ((float)i - 0.5f) * length, 0, centre[1]};
            ends[i] = pen_point_at(&p, at, style->width * s->unit);
        }
        pen_join(&p, &ends[0], &ends[1]);
        sheet_ink_box(s, box, *style->ink, style->opacity);
    }
    if (kind == LW_WAY_BRIDGE) {
        draw_bridge(s, centre, (const float[2]){1, 0});
        sheet_ink_box(s, box, BLACK_INK, 1);
    }
}
