/* The skeletons of plants that do not compete for space: palm, fern, grass, vine and cactus. */
#include "tree/tree.h"

enum {
    PALM_JOINTS = 40,
    VINE_STEMS = 4,
    VINE_JOINTS = 48,
    DOME_JOINTS = 4, /* that round off a cactus's tip */
    ELBOW_JOINTS = 6
};

/* Fronds or blades from one joint, the youngest first and most upright. Angles are in radians. */
typedef struct rosette {
    uint32_t count;
    double first_rise, last_rise;
    double droop;    /* By which one bends along its length. */
    double shortest; /* As a share of the longest. */
    double width;    /* From the midrib to the edge, as a share of the length. */
    double spread;   /* Of their feet, as a share of the crown's radius. */
} rosette;

static const rosette palm = {26, 1.35, -0.35, 1.15, 0.85, 0.2, 0};
static const rosette fern = {19, 1.3, 0.8, 1.25, 0.8, 0.15, 0.03};
static const rosette grass = {72, 1.55, 1.0, 0.95, 0.5, 0.017, 0.3};

static void add_frond(lw_tree *tree, const rosette *r, uint32_t index, uint32_t joint)
{
    uint64_t key = lwi_tree_key(tree, LWI_DRAW_FRONDS, index);
    double age = (index + 0.5) / r->count;
    double turn = index * LWI_GOLDEN_ANGLE + lwi_between(key, 0, -0.25, 0.25);
    double rise = lwi_lerp(r->first_rise, r->last_rise, age) + lwi_between(key, 1, -0.1, 0.1);
    double step = lwi_between(key, 2, r->shortest, 1) / (LWI_FROND_JOINTS - 1);
    double droop = r->droop * lwi_between(key, 3, 0.7, 1.3), veer = lwi_between(key, 4, -0.3, 0.3);
    lwi_vec3 at = lwi_scale(lwi_bearing(turn + 3 * veer, 0), r->spread * sqrt(age));
    for (uint32_t i = 0; i < LWI_FROND_JOINTS; i++) {
        double t = (i + 1.0) / (LWI_FROND_JOINTS - 1);
        joint = lwi_tree_join(tree, joint, at, LW_TREE_CROWN);
        at = lwi_along(at, lwi_bearing(turn + veer * t, rise - droop * t * sqrt(t)), step);
    }
}

/* Grows it about the origin on the last stem's joint, and fits it to the crown's radius and to
 * `height` above that joint. */
static void add_rosette(lw_tree *tree, const rosette *r, double height)
{
    tree->stem_count = tree->joint_count;
    uint32_t heart = tree->stem_count - 1;
    for (uint32_t i = 0; i < r->count; i++)
        add_frond(tree, r, i, heart);
    double widest = 0, highest = 0;
    for (uint32_t i = tree->stem_count; i < tree->joint_count; i++) {
        lwi_vec3 at = tree->joints[i].at;
        widest = LWI_MAX(widest, sqrt(at.x * at.x + at.z * at.z));
        highest = LWI_MAX(highest, at.y);
    }
    double across = tree->crown_radius / widest, up = height / highest;
    tree->frond_width = r->width * sqrt(across * up);
    for (uint32_t i = tree->stem_count; i < tree->joint_count; i++) {
        lwi_joint *joint = &tree->joints[i];
        lwi_vec3 at = {joint->at.x * across, joint->at.y * up, joint->at.z * across};
        joint->at = lwi_add(tree->joints[heart].at, at);
        joint->radius = LWI_MIN(0.06 * tree->frond_width, tree->joints[heart].radius);
    }
}

static uint32_t extend(lw_tree *tree, uint32_t from, lwi_vec3 at, double radius, uint8_t part)
{
    uint32_t joint = lwi_tree_join(tree, from, at, part);
    tree->joints[joint].radius = radius;
    return joint;
}

/* It leans at the foot and rights itself toward the light. */
static void grow_palm(lw_tree *tree)
{
    uint64_t key = lwi_tree_key(tree, LWI_DRAW_STEMS, 0);
    double crown = LWI_MIN(0.75 * tree->crown_radius, 0.85), top = 1 - crown;
    lwi_vec3 lean = lwi_scale(lwi_bearing(lwi_between(key, 0, 0, 2 * LWI_PI), 0),
                              top * lwi_between(key, 1, 0.03, 0.16));
    tree->joints[0].radius = 1.7 * tree->trunk_radius;
    for (uint32_t i = 0; i <= PALM_JOINTS; i++) {
        double t = (double)i / PALM_JOINTS;
        double girth = 1 - 0.25 * t + 0.7 * lwi_exp(-18 * t);
        extend(tree, i, lwi_along((lwi_vec3){0, top * t, 0}, lean, t * (2 - t)),
               tree->trunk_radius * girth, i ? LW_TREE_TRUNK : LW_TREE_ROOTS);
    }
    add_rosette(tree, &palm, crown);
}

/* Stems that weave up a support behind them, and wrap a little round it. */
static void grow_vine(lw_tree *tree)
{
    for (uint32_t stem = 0; stem < VINE_STEMS; stem++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_STEMS, stem);
        double top = stem ? lwi_between(key, 0, 0.5, 0.95) : 0.98;
        double pace = lwi_between(key, 1, 6, 14), phase = lwi_between(key, 2, 0, 2 * LWI_PI);
        for (uint32_t i = 0, joint = 0; i < VINE_JOINTS; i++) {
            double t = i / (VINE_JOINTS - 1.0), y = top * t;
            double side = 0.7 * lwi_sin(pace * y + phase) + 0.2 * lwi_sin(3.1 * pace * y);
            side *= 0.7 * lwi_smoothstep(-0.05, 0.2, y);
            lwi_vec3 at = {tree->crown_radius * side, y, -0.5 * tree->crown_radius * side * side};
            joint = lwi_tree_join(tree, joint, at, LW_TREE_TRUNK);
        }
    }
    tree->stem_count = tree->joint_count;
    tree->leaf_area = 3 * tree->crown_radius;
}

/* Goes straight up from a joint, swelling a little, and ends in a dome at `top`. */
static void raise_column(lw_tree *tree, uint32_t joint, double top, double radius, uint32_t joints)
{
    lwi_vec3 at = tree->joints[joint].at;
    double bottom = at.y, shoulder = LWI_MAX(top - 1.2 * radius, bottom + 0.01);
    for (uint32_t i = 1; i <= joints; i++) {
        double t = (double)i / joints;
        at.y = lwi_lerp(bottom, shoulder, t);
        joint = extend(tree, joint, at, radius * (1 + 0.4 * t * (1 - t)), LW_TREE_CROWN);
    }
    for (uint32_t i = 1; i <= DOME_JOINTS; i++) {
        double angle = 1.55 * i / DOME_JOINTS;
        at.y = shoulder + 1.2 * radius * lwi_sin(angle);
        joint = extend(tree, joint, at, radius * lwi_cos(angle), LW_TREE_CROWN);
    }
}

static void grow_cactus(lw_tree *tree)
{
    double radius = tree->trunk_radius, arm = 0.72 * radius;
    tree->joints[0].radius = 0.9 * radius;
    raise_column(tree, extend(tree, 0, (lwi_vec3){0, 0, 0}, 0.9 * radius, LW_TREE_CROWN), 1, radius,
                 20);
    /* One with no room for arms is a barrel. */
    uint32_t arms =
        tree->crown_radius > 2.5 * radius ? 2 + lwi_below(tree->key, LWI_DRAW_SHOOTS, 3) : 0;
    for (uint32_t i = 0; i < arms; i++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_STEMS, i);
        lwi_vec3 way = lwi_bearing((i + lwi_between(key, 0, -0.2, 0.2)) * 2 * LWI_PI / arms, 0);
        double out = (tree->crown_radius - arm) * lwi_between(key, 1, 0.85, 1);
        uint32_t joint = 7 + lwi_below(key, 2, 6);
        lwi_vec3 shoulder = tree->joints[joint].at;
        for (uint32_t k = 1; k <= ELBOW_JOINTS; k++) {
            double t = (double)k / ELBOW_JOINTS;
            lwi_vec3 at = lwi_along(shoulder, way, out * lwi_sin(t * LWI_PI / 2));
            at.y += LWI_MIN(0.8 * out, 0.2) * (1 - lwi_cos(t * LWI_PI / 2));
            joint = extend(tree, joint, at, arm * (0.75 + 0.25 * t), LW_TREE_CROWN);
        }
        raise_column(tree, joint, shoulder.y + lwi_between(key, 3, 0.24, 0.42), arm, 3);
    }
    tree->stem_count = tree->joint_count;
}

void lwi_grow_stems(lw_tree *tree)
{
    if (tree->form == LW_TREE_PALM) {
        grow_palm(tree);
    } else if (tree->form == LW_TREE_VINE) {
        grow_vine(tree);
    } else if (tree->form == LW_TREE_CACTUS) {
        grow_cactus(tree);
    } else {
        tree->joints[0].radius = tree->trunk_radius;
        extend(tree, 0, (lwi_vec3){0, -0.02, 0}, tree->trunk_radius, LW_TREE_ROOTS);
        add_rosette(tree, tree->form == LW_TREE_FERN ? &fern : &grass, 1.02);
    }
    lwi_tree_weigh(tree);
    if (tree->form == LW_TREE_VINE)
        lwi_tree_thicken(tree);
    /* A cactus's column goes on to the top, though an arm may carry more joints. */
    for (uint32_t i = 1; tree->form == LW_TREE_CACTUS && i < tree->stem_count; i++)
        if (tree->joints[i].parent == i - 1)
            tree->joints[i - 1].heir = i;
}
