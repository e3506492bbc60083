/* Stems as tubes, and buttresses as fins. A tube follows a joint's heirs, and passes over joints
 * that lie close to its line. */
#include "tree/sketch.h"

#define RIB_DEPTH 0.16 /* of a cactus's radius */
#define COARSER 1.3    /* by which the limits rise when the wood has too many triangles */

enum {
    MOST_SIDES = 28,
    LONGEST_RUN = 64, /* joints that one length of tube may pass over */
    MOST_TRIES = 40
};

typedef struct detail {
    double tolerance; /* By which a tube may miss a joint's surface. */
    double thinnest;  /* That is drawn, as a share of the trunk's radius. */
    uint32_t sides;   /* Of the trunk; thinner wood has fewer. */
    uint32_t ribbed_sides;
    uint32_t root_stride; /* Joints to a length of fin; 0 for no fins. */
} detail;

static const detail details[LW_TREE_LEVELS] = {
    {0.0015, 0.035, 12, 28, 1},
    {0.005, 0.1, 7, 16, 2},
    {0.014, 0.2, 5, 6, 4},
    {0.04, 0.4, 3, 3, 0},
};

typedef struct tube {
    uint32_t sides, ring; /* The first vertex of the last ring. */
    bool ribbed;
    uint64_t key;
    lwi_vec3 across; /* Carried from ring to ring, so that the tube does not twist. */
    double cosines[MOST_SIDES], sines[MOST_SIDES];
} tube;

static uint32_t next_joint(const lw_tree *tree, const detail *d, uint32_t joint)
{
    uint32_t heir = tree->joints[joint].heir;
    bool whole = !tree->points || (tree->form == LW_TREE_EVERGREEN && heir == joint + 1);
    return whole || tree->joints[heir].radius >= 0.7 * d->thinnest * tree->trunk_radius ? heir : 0;
}

static bool tube_fits(const lw_tree *tree, const detail *d, const lwi_joint *from, uint32_t first,
                      uint32_t last)
{
    const lwi_joint *to = &tree->joints[last];
    lwi_vec3 line = lwi_sub(to->at, from->at);
    double square = lwi_dot(line, line) + 1e-18;
    for (uint32_t i = first; i != last; i = tree->joints[i].heir) {
        lwi_vec3 at = lwi_sub(tree->joints[i].at, from->at);
        double t = lwi_dot(at, line) / square;
        double swell = fabs(tree->joints[i].radius - lwi_lerp(from->radius, to->radius, t));
        if (lwi_length(lwi_along(at, line, -t)) + swell > d->tolerance)
            return false;
    }
    return true;
}

static void add_ring(lwi_sketch *sketch, tube *t, const lwi_joint *joint, lwi_vec3 way,
                     double taper, double shade)
{
    lwi_vec3 second = lwi_unit(lwi_cross(way, t->across));
    t->across = lwi_cross(second, way);
    /* A polygon of few sides is narrower than its circle. */
    double radius = joint->radius * (1 + 1.6 / (t->sides * t->sides));
    t->ring = sketch->draft->vertex_count;
    for (uint32_t i = 0; i < t->sides; i++) {
        lwi_vec3 out = lwi_along(lwi_scale(t->across, t->cosines[i]), second, t->sines[i]);
        double furrow = t->ribbed ? i % 2 : 0.35 * lwi_uniform(t->key, i);
        lwi_finish finish = {lwi_along(out, way, taper), shade + 0.8 * furrow, joint->part};
        lwi_sketch_vertex(sketch, lwi_along(joint->at, out, radius * (1 - RIB_DEPTH * furrow)),
                          finish);
    }
}

static void begin_tube(const lwi_sketch *sketch, const detail *d, uint32_t first, tube *t)
{
    const lw_tree *tree = sketch->tree;
    double girth = lwi_clamp(tree->joints[first].radius / tree->trunk_radius, 0, 1);
    bool cactus = tree->form == LW_TREE_CACTUS, thread = tree->trunk_radius < 0.005;
    t->sides = cactus ? d->ribbed_sides : 3 + (uint32_t)(girth * (d->sides - 3) / (1 + 2 * thread));
    t->ribbed = cactus && sketch->level < 2;
    t->key = lwi_tree_key(tree, LWI_DRAW_BARK, first);
    t->across = lwi_jitter(t->key, MOST_SIDES);
    double cosine = lwi_cos(2 * LWI_PI / t->sides), sine = lwi_sin(2 * LWI_PI / t->sides);
    t->cosines[0] = 1;
    t->sines[0] = 0;
    for (uint32_t i = 1; i < t->sides; i++) {
        t->cosines[i] = t->cosines[i - 1] * cosine - t->sines[i - 1] * sine;
        t->sines[i] = t->sines[i - 1] * cosine + t->cosines[i - 1] * sine;
    }
}

/* The branch that starts with `first`, from the middle of its parent. */
static void add_tube(lwi_sketch *sketch, const detail *d, uint32_t first)
{
    const lw_tree *tree = sketch->tree;
    bool scarred = tree->form == LW_TREE_PALM && sketch->level == 0; /* By its fallen fronds. */
    tube t;
    begin_tube(sketch, d, first, &t);
    lwi_joint from = tree->joints[tree->joints[first].parent];
    from.radius = tree->joints[first].radius;
    from.part = tree->joints[first].part;
    if (from.part == LW_TREE_ROOTS && sketch->level >= 2) /* Or its colour would run far up. */
        from.part = LW_TREE_TRUNK;
    for (uint32_t next = first; next;) {
        uint32_t last = next, after = next_joint(tree, d, last);
        for (int run = 0;
             after && !scarred && run < LONGEST_RUN && tube_fits(tree, d, &from, next, after);
             run++) {
            last = after;
            after = next_joint(tree, d, last);
        }
        const lwi_joint *to = &tree->joints[last];
        lwi_vec3 line = lwi_sub(to->at, from.at), way = lwi_unit(line);
        double taper = (from.radius - to->radius) / (lwi_length(line) + 1e-9);
        double shade = tree->points ? 0.6 * lwi_smoothstep(tree->trunk_height, 1, to->at.y) : 0;
        if (next == first)
            add_ring(sketch, &t, &from, way, 0, shade);
        if (after)
            way = lwi_unit(lwi_along(way, lwi_unit(lwi_sub(tree->joints[after].at, to->at)), 0.9));
        uint32_t lower = t.ring;
        add_ring(sketch, &t, to, way, taper, scarred && last % 2 ? 0.55 : shade);
        lwi_sketch_band(sketch, lower, t.ring, t.sides, true);
        from = *to;
        next = after;
    }
}

/* All the wood under a crown that is one solid: a straight trunk that ends inside it. */
static void add_post(lwi_sketch *sketch, const detail *d)
{
    const lw_tree *tree = sketch->tree;
    lwi_joint end = {
        .at = tree->joints[0].at, .radius = 1.2 * tree->trunk_radius, .part = LW_TREE_TRUNK};
    tube t;
    begin_tube(sketch, d, 0, &t);
    add_ring(sketch, &t, &end, LWI_TREE_UP, 0, 0);
    uint32_t lower = t.ring;
    end.at.y = lwi_lerp(tree->trunk_height, 1, 0.6);
    end.radius = (tree->form == LW_TREE_EVERGREEN ? 0.2 : 0.7) * tree->trunk_radius;
    add_ring(sketch, &t, &end, LWI_TREE_UP, 0, 0.4);
    lwi_sketch_band(sketch, lower, t.ring, t.sides, true);
}

static void add_fin(lwi_sketch *sketch, const lwi_joint *ridge, uint32_t stride)
{
    for (uint32_t i = 0; i < LWI_ROOT_JOINTS; i += stride) {
        lwi_vec3 ahead =
            lwi_sub(ridge[LWI_MIN(i + 1, LWI_ROOT_JOINTS - 1)].at, ridge[i ? i - 1 : 0].at);
        lwi_vec3 side = lwi_unit(lwi_cross(ahead, LWI_TREE_UP));
        lwi_vec3 crest = lwi_unit(lwi_cross(side, ahead)), top = ridge[i].at;
        lwi_vec3 foot = {top.x, LWI_MIN(-LWI_TREE_FOOTING, top.y), top.z};
        double radius = ridge[i].radius;
        uint32_t row = sketch->draft->vertex_count;
        for (int k = 0; k < 4; k++) {
            double hand = k < 2 ? -1 : 1;
            bool low = k == 0 || k == 3;
            lwi_finish finish = {lwi_along(lwi_scale(side, hand), crest, low ? 0.15 : 0.7),
                                 low ? 0.6 : 0.1, LW_TREE_ROOTS};
            lwi_sketch_vertex(sketch,
                              lwi_along(low ? foot : top, side, hand * radius * (low ? 2.6 : 0.7)),
                              finish);
        }
        if (i > 0)
            lwi_sketch_band(sketch, row - 4, row, 4, false);
    }
}

static void add_wood(lwi_sketch *sketch, const detail *d)
{
    const lw_tree *tree = sketch->tree;
    for (uint32_t i = 1; i < tree->stem_count; i++) {
        const lwi_joint *joint = &tree->joints[i], *parent = &tree->joints[joint->parent];
        bool is_trunk = i == tree->joints[0].heir;
        if (is_trunk || (parent->heir != i && joint->radius >= d->thinnest * tree->trunk_radius))
            add_tube(sketch, d, i);
    }
    if (!tree->points || !d->root_stride || (sketch->level > 1 && tree->form != LW_TREE_GIANT))
        return;

    for (uint32_t i = tree->stem_count; i < tree->joint_count; i += LWI_ROOT_JOINTS)
        add_fin(sketch, &tree->joints[i], d->root_stride);
}

void lwi_sketch_wood(lwi_sketch *sketch, uint32_t most_triangles)
{
    const lw_tree *tree = sketch->tree;
    if (tree->form == LW_TREE_FERN || tree->form == LW_TREE_GRASS)
        return;
    lwi_draft *draft = sketch->draft;
    uint32_t vertices = draft->vertex_count, indices = draft->index_count;
    detail d = details[sketch->level];
    if (sketch->level == LW_TREE_LEVELS - 1 && lwi_sketch_is_solid(sketch)) {
        add_post(sketch, &d);
        return;
    }
    if (tree->form == LW_TREE_CACTUS) /* Its stems are all its outline. */
        d.tolerance *= 0.4;
    if (tree->foliage < 0.5) /* It shows, and there are triangles to spare. */
        d.thinnest *= 0.4;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        draft->vertex_count = vertices;
        draft->index_count = indices;
        add_wood(sketch, &d);
        if (draft->index_count <= 3 * most_triangles)
            return;
        d.tolerance *= COARSER;
        d.thinnest *= tree->points ? COARSER : 1.08;
    }
}
