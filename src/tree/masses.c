/* A distant crown as solids: one for each lobe, or at the last level one for all. */
#include "tree/sketch.h"

#define MOTTLE 0.3  /* by which one corner's shade differs from the next */
#define DEPTHS 0.45 /* shade that stands for the gaps between leaves */

enum {
    MOST_SIDES = 7,
    HULL_RINGS = 4
};

typedef struct solid {
    const lwi_lobe *lobe;
    uint64_t key;
    uint32_t rings, sides;
    lwi_vec3 bottom, top, corners[HULL_RINGS][MOST_SIDES];
} solid;

static uint32_t add_corner(lwi_sketch *sketch, const lwi_lobe *lobe, uint64_t key, lwi_vec3 at)
{
    lwi_finish finish = lwi_crown_finish(sketch->tree, lobe, at);
    finish.shade = DEPTHS + 0.7 * LWI_MAX(finish.shade, 0) +
                   lwi_between(key, sketch->draft->vertex_count, -MOTTLE, MOTTLE);
    return lwi_sketch_vertex(sketch, at, finish);
}

/* Each ring is turned half a side back from the one below, so that the bands are of even triangles.
 */
static lwi_vec3 corner_bearing(const solid *s, uint32_t ring, uint32_t side, double rise)
{
    double turn = lwi_uniform(s->key, 0) * s->sides - side + 0.5 * ring;
    return lwi_bearing(turn * 2 * LWI_PI / s->sides, rise);
}

static void add_solid(lwi_sketch *sketch, const solid *s)
{
    uint32_t bottom = add_corner(sketch, s->lobe, s->key, s->bottom);
    uint32_t top = add_corner(sketch, s->lobe, s->key, s->top), first = top + 1;
    for (uint32_t ring = 0; ring < s->rings; ring++) {
        for (uint32_t side = 0; side < s->sides; side++)
            add_corner(sketch, s->lobe, s->key, s->corners[ring][side]);
        if (ring > 0)
            lwi_sketch_band(sketch, first + (ring - 1) * s->sides, first + ring * s->sides,
                            s->sides, true);
    }
    uint32_t last = first + (s->rings - 1) * s->sides;
    for (uint32_t side = 0; side < s->sides; side++) {
        uint32_t next = (side + 1) % s->sides;
        lwi_sketch_triangle(sketch, bottom, first + next, first + side);
        lwi_sketch_triangle(sketch, top, last + side, last + next);
    }
}

/* A rough icosahedron, whose corners stand out so that it covers as much as the ellipsoid. */
static void add_clump(lwi_sketch *sketch, const lwi_lobe *lobe, uint64_t key)
{
    solid s = {.lobe = lobe, .key = key, .rings = 2, .sides = 5};
    s.bottom = lwi_lobe_point(lobe, (lwi_vec3){0, -1, 0});
    s.top = lwi_lobe_point(lobe, LWI_TREE_UP);
    for (uint32_t i = 0; i < s.rings * s.sides; i++) {
        uint32_t ring = i / s.sides, side = i % s.sides;
        lwi_vec3 way = corner_bearing(&s, ring, side, ring ? 0.5 : -0.45);
        way = lwi_along(lwi_scale(way, 1.06), lwi_jitter(key, 1 + i), 0.16);
        s.corners[ring][side] = lwi_lobe_point(lobe, way);
    }
    add_solid(sketch, &s);
}

/* A tent, whose ridge runs from the stem to the bough's tip. */
static void add_bough(lwi_sketch *sketch, const lwi_lobe *lobe, uint64_t key)
{
    static const lwi_vec3 corners[] = {
        {-0.95, 2.6, 0}, {1.15, -0.4, 0}, {0.15, -1.5, -1.15}, {0.15, -1.5, 1.15}};
    uint32_t first = sketch->draft->vertex_count;
    for (size_t i = 0; i < LWI_COUNT(corners); i++)
        add_corner(sketch, lobe, key, lwi_lobe_point(lobe, corners[i]));
    lwi_sketch_triangle(sketch, first, first + 1, first + 2);
    lwi_sketch_triangle(sketch, first, first + 3, first + 1);
    lwi_sketch_triangle(sketch, first, first + 2, first + 3);
}

/* How far the lobes reach in a level direction, between two heights. */
static double reach_of_lobes(const lw_tree *tree, lwi_vec3 way, double height, double slack)
{
    double most = 0.02 * tree->crown_radius;
    for (uint32_t i = 0; i < tree->lobe_count; i++) {
        const lwi_lobe *lobe = &tree->lobes[i];
        double above = (height - lobe->centre.y) / (lobe->axes[1].y + slack);
        double a = lwi_dot(lobe->axes[0], way), b = lwi_dot(lobe->axes[2], way);
        if (fabs(above) < 1) {
            double reach = lwi_dot(lobe->centre, way) + sqrt((a * a + b * b) * (1 - above * above));
            most = LWI_MAX(most, reach);
        }
    }
    return most;
}

static void add_hull(lwi_sketch *sketch)
{
    static const double dome[HULL_RINGS] = {0.1, 0.36, 0.64, 0.88};
    static const double cone[HULL_RINGS] = {0.05, 0.3, 0.31, 0.62};
    const lw_tree *tree = sketch->tree;
    bool spire = tree->form == LW_TREE_EVERGREEN;
    double base = 1;
    for (uint32_t i = 0; i < tree->lobe_count; i++)
        base = LWI_MIN(base, tree->lobes[i].centre.y - tree->lobes[i].axes[1].y);
    solid s = {.key = lwi_tree_key(tree, LWI_DRAW_LEAVES, 0), .rings = HULL_RINGS};
    s.sides = MOST_SIDES;
    s.bottom = (lwi_vec3){0, lwi_lerp(base, 1, 0.04), 0};
    s.top = (lwi_vec3){0, 1, 0};
    for (uint32_t i = 0; i < s.rings * s.sides; i++) {
        uint32_t ring = i / s.sides, side = i % s.sides;
        lwi_vec3 way = corner_bearing(&s, ring, side, 0);
        double share = (spire ? cone : dome)[ring] + lwi_between(s.key, 1 + i, -0.03, 0.03);
        double y = lwi_lerp(base, 1, share),
               reach = reach_of_lobes(tree, way, y, 0.05 * (1 - base));
        /* A notch in a cone stands for its tiers. */
        reach *= spire && ring == 1 ? 0.8 : 0.94;
        s.corners[ring][side] = lwi_along((lwi_vec3){0, y, 0}, way, reach);
    }
    add_solid(sketch, &s);
}

void lwi_sketch_masses(lwi_sketch *sketch)
{
    const lw_tree *tree = sketch->tree;
    if (sketch->level == LW_TREE_LEVELS - 1) {
        add_hull(sketch);
        return;
    }
    for (uint32_t i = 0; i < tree->lobe_count; i++)
        (tree->form == LW_TREE_EVERGREEN ? add_bough : add_clump)(
            sketch, &tree->lobes[i], lwi_tree_key(tree, LWI_DRAW_LEAVES, i));
}
