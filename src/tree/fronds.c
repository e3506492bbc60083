/* Fronds and blades: a folded strip along a midrib, or close up a row of leaflets on each side. */
#include "tree/sketch.h"

#define STALK 0.14 /* the share of a frond that has no leaflets */

typedef struct detail {
    uint32_t most_fronds;
    uint32_t stations; /* Between a strip's two points. */
    uint32_t leaflets; /* To a side; 0 for a plain strip. */
} detail;

static const detail frond_details[LW_TREE_LEVELS] = {
    {99, 7, 32}, {99, 3, 11}, {99, 3, 0}, {13, 1, 0}};
static const detail blade_details[LW_TREE_LEVELS] = {
    {99, 4, 0}, {44, 2, 0}, {24, 1, 0}, {12, 1, 0}};

typedef struct frond {
    const lwi_joint *joints;
    lwi_vec3 side; /* Level, to its right. */
    double width, shade;
    double fold; /* How far its edges hang, as a share of the width. */
} frond;

typedef struct station {
    lwi_vec3 at, ahead, face;
    lwi_finish finish;
} station;

static station station_at(const frond *f, double t)
{
    double place = t * (LWI_FROND_JOINTS - 1);
    uint32_t joint = (uint32_t)lwi_clamp(place, 0, LWI_FROND_JOINTS - 2);
    lwi_vec3 step = lwi_sub(f->joints[joint + 1].at, f->joints[joint].at);
    station s = {.at = lwi_along(f->joints[joint].at, step, place - joint),
                 .ahead = lwi_unit(step)};
    s.face = lwi_cross(f->side, s.ahead);
    lwi_vec3 out = lwi_cross(LWI_TREE_UP, f->side);
    lwi_vec3 normal = lwi_along(lwi_along(LWI_TREE_UP, s.face, 0.4), out, 0.45);
    s.finish = (lwi_finish){normal, f->shade + 0.6 * (1 - t) * (1 - t), LW_TREE_CROWN};
    return s;
}

/* Widest a third of the way along, and pointed. */
static double outline(double t)
{
    return 1.9 * sqrt(t * (1 - t)) * (1.25 - 0.5 * t);
}

static lwi_vec3 wing_at(const frond *f, const station *s, double hand)
{
    return lwi_unit(lwi_along(lwi_scale(f->side, hand), s->face, -f->fold));
}

static void add_strip(lwi_sketch *sketch, const frond *f, uint32_t stations, double width)
{
    station s = station_at(f, 0);
    uint32_t foot = lwi_sketch_vertex(sketch, s.at, s.finish), row = foot + 1;
    for (uint32_t i = 0; i < stations; i++) {
        double t = (i + 1.1) / (stations + 1);
        s = station_at(f, t);
        for (int hand = -1; hand <= 1; hand++) {
            lwi_finish finish = s.finish;
            finish.normal = lwi_along(finish.normal, f->side, 0.5 * hand);
            row = lwi_sketch_vertex(
                sketch, lwi_along(s.at, wing_at(f, &s, hand), hand ? width * outline(t) : 0),
                finish);
        }
        row -= 2;
        if (i > 0)
            lwi_sketch_band(sketch, row - 3, row, 3, false);
    }
    s = station_at(f, 1);
    uint32_t tip = lwi_sketch_vertex(sketch, s.at, s.finish);
    for (uint32_t i = 0; i < 2; i++) {
        lwi_sketch_triangle(sketch, foot, foot + 2 + i, foot + 1 + i);
        lwi_sketch_triangle(sketch, tip, row + i, row + i + 1);
    }
}

static void add_leaflets(lwi_sketch *sketch, const frond *f, uint32_t count, uint64_t key)
{
    double length = lwi_length(lwi_sub(f->joints[1].at, f->joints[0].at)) * (LWI_FROND_JOINTS - 1);
    for (uint32_t i = 0; i < 2 * count; i++) {
        double t = (i + 0.5) / (2 * count), hand = i % 2 ? 1 : -1;
        station s = station_at(f, lwi_lerp(STALK, 1, t));
        lwi_vec3 way = lwi_along(wing_at(f, &s, hand), s.ahead, 0.25 + 0.7 * t * t);
        way = lwi_unit(lwi_along(way, lwi_jitter(key, i), 0.12));
        s.finish.normal = lwi_along(s.finish.normal, f->side, 0.5 * hand);
        lwi_sketch_leaf(sketch, s.at, lwi_scale(way, f->width * outline(0.05 + 0.9 * t)),
                        lwi_scale(s.ahead, -hand * 0.55 * length / count), s.finish);
    }
}

void lwi_sketch_fronds(lwi_sketch *sketch)
{
    const lw_tree *tree = sketch->tree;
    bool blades = tree->form == LW_TREE_GRASS;
    const detail *d = &(blades ? blade_details : frond_details)[sketch->level];
    uint32_t all = (tree->joint_count - tree->stem_count) / LWI_FROND_JOINTS;
    uint32_t leafy = (uint32_t)(all * LWI_MIN(tree->foliage, 1));
    uint32_t count = LWI_MIN(leafy, d->most_fronds);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = (2 * i + 1) * all / (2 * count);
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_LEAVES, index);
        frond f = {.joints = tree->joints + tree->stem_count + (size_t)index * LWI_FROND_JOINTS};
        lwi_vec3 out = lwi_sub(f.joints[LWI_FROND_JOINTS - 1].at, f.joints[0].at);
        f.side = lwi_unit(lwi_cross(out, LWI_TREE_UP));
        f.fold = blades ? -0.7 : tree->form == LW_TREE_PALM ? 0.7 : 0.2;
        f.shade = 0.35 * index / all + lwi_between(key, 0, -0.1, 0.15);
        /* Those that are drawn widen to stand for those that are not. */
        f.width = tree->frond_width * sqrt(LWI_MAX(tree->foliage, 1)) * leafy / count;
        if (d->leaflets)
            add_leaflets(sketch, &f, d->leaflets, key);
        add_strip(sketch, &f, d->stations, f.width * (d->leaflets ? 0.05 : blades ? 1 : 0.62));
    }
}
