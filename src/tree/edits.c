/* A tree as voxel edits: cylinders for wood, slabs for buttresses and balls for foliage. */
#include "tree/tree.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"

#define THINNEST 0.9  /* voxels of radius: a thinner rod can slip between samples and come apart */
#define CLUMP 0.025   /* a ball of leaves' radius, over the root of the lobes' area */
#define FARTHEST 1e12 /* metres */

typedef struct quaternion {
    lwi_vec3 axis;
    double w;
} quaternion;

typedef struct carving {
    const lw_tree *tree;
    lw_tree_edits_desc desc;
    quaternion rotation;
    double metres, thinnest;
    bool *is_kept;    /* By joint. */
    uint32_t *clumps; /* The joints that bear a ball of leaves. */
    uint32_t clump_count;
    double clump_radius;
    char *edits; /* NULL while they are only counted. */
    size_t size, count;
} carving;

static const lw_tree_edits_desc defaults = {.size = sizeof defaults,
                                            .wood = LW_SOURCE_MATERIAL,
                                            .leaves = LW_SOURCE_MATERIAL,
                                            .scale = 1,
                                            .voxel_size = 1};
static const quaternion no_turn = {{0, 0, 0}, 1};

static lwi_vec3 rotate(quaternion q, lwi_vec3 v)
{
    lwi_vec3 twice = lwi_scale(lwi_cross(q.axis, v), 2);
    return lwi_add(lwi_along(v, twice, q.w), lwi_cross(q.axis, twice));
}

/* The shortest turn from an axis to a line, either way along it. It is not of length 1. */
static quaternion turn_onto(lwi_vec3 axis, lwi_vec3 line)
{
    line = lwi_scale(lwi_unit(line), lwi_dot(axis, line) < 0 ? -1 : 1);
    return (quaternion){lwi_cross(axis, line), 1 + lwi_dot(axis, line)};
}

/* `half` is half the brush's size along each of its own axes. */
static void put(carving *c, uint32_t brush, uint32_t material, lwi_vec3 centre, quaternion turn,
                lwi_vec3 half)
{
    size_t index = c->count++;
    if (!c->edits)
        return;
    quaternion q = c->rotation;
    lwi_vec3 at = rotate(q, lwi_scale(centre, c->metres));
    lwi_vec3 axis =
        lwi_along(lwi_along(lwi_cross(q.axis, turn.axis), q.axis, turn.w), turn.axis, q.w);
    const double halves[3] = {half.x, half.y, half.z}, offset[3] = {at.x, at.y, at.z};
    const double rotation[4] = {axis.x, axis.y, axis.z, q.w * turn.w - lwi_dot(q.axis, turn.axis)};
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.size = (uint32_t)c->size;
    edit.brush = brush;
    edit.material = material;
    memcpy(edit.rotation, rotation, sizeof rotation);
    for (int i = 0; i < 3; i++) {
        edit.position[i] = c->desc.position[i] + offset[i];
        edit.half_size[i] = LWI_MAX(halves[i] * c->metres, 0.02 * c->desc.voxel_size);
    }
    edit.radius = edit.half_size[0];
    edit.height = 2 * edit.half_size[1];
    lwi_record_write(c->edits + index * c->size, c->size, &edit, sizeof edit);
}

static void put_ball(carving *c, uint32_t material, lwi_vec3 centre, double radius)
{
    put(c, LW_BRUSH_SPHERE, material, centre, no_turn, (lwi_vec3){radius, radius, radius});
}

/* From a joint's parent to the joint, with a round end. */
static void put_limb(carving *c, const lwi_joint *joint)
{
    const lw_tree *tree = c->tree;
    bool green = joint->part == LW_TREE_CROWN;
    uint32_t material = green ? c->desc.leaves : c->desc.wood;
    double radius = LWI_MAX(green ? 0.35 * tree->frond_width : 0, joint->radius);
    radius = LWI_MAX(radius, c->thinnest);
    lwi_vec3 from = tree->joints[joint->parent].at, line = lwi_sub(joint->at, from);
    double length = lwi_length(line);
    if (length > 0.5 * radius)
        put(c, LW_BRUSH_CYLINDER, material, lwi_along(from, line, 0.5),
            turn_onto(LWI_TREE_UP, line), (lwi_vec3){radius, length / 2, radius});
    put_ball(c, material, joint->at, radius);
}

/* The wall under one length of a buttress's ridge. */
static void put_slab(carving *c, const lwi_joint *joint)
{
    lwi_vec3 from = c->tree->joints[joint->parent].at, line = lwi_sub(joint->at, from);
    lwi_vec3 centre = lwi_along(from, line, 0.5);
    double thickness = LWI_MAX(joint->radius, c->thinnest);
    line.y = 0;
    centre.y = (joint->at.y - LWI_TREE_FOOTING) / 2;
    lwi_vec3 half = {lwi_length(line) / 2 + thickness / 2, centre.y + LWI_TREE_FOOTING, thickness};
    if (half.y > 0)
        put(c, LW_BRUSH_BOX, c->desc.wood, centre, turn_onto((lwi_vec3){1, 0, 0}, line), half);
}

static bool is_near_a_clump(const carving *c, lwi_vec3 at)
{
    for (uint32_t i = c->clump_count; i-- > 0;) {
        lwi_vec3 to = lwi_sub(c->tree->joints[c->clumps[i]].at, at);
        if (lwi_dot(to, to) < 1.2 * c->clump_radius * c->clump_radius)
            return true;
    }
    return false;
}

/* Keeps what is thick enough to show, what bears a clump, and all that lies under those. */
static void choose_joints(carving *c)
{
    const lw_tree *tree = c->tree;
    double usual = (tree->form == LW_TREE_EVERGREEN ? 0.6 : 1) * CLUMP * sqrt(tree->leaf_area);
    c->clump_radius = LWI_MAX(usual, 1.3 * c->thinnest);
    uint32_t leafy = (uint32_t)(tree->twig_count * LWI_MIN(tree->foliage, 1));
    for (uint32_t i = 0; i < leafy; i++) {
        uint32_t twig = tree->twigs[(uint64_t)i * tree->twig_count / leafy];
        if (!is_near_a_clump(c, tree->joints[twig].at)) {
            c->clumps[c->clump_count++] = twig;
            c->is_kept[twig] = true;
        }
    }
    for (uint32_t i = tree->joint_count - 1; i > 0; i--) {
        const lwi_joint *joint = &tree->joints[i];
        bool is_frond = i >= tree->stem_count && tree->frond_width > 0;
        double least = LWI_MIN(0.3 * c->thinnest, 0.4 * tree->trunk_radius);
        c->is_kept[i] |= is_frond ? tree->foliage > 0 : joint->radius >= least;
        c->is_kept[joint->parent] |= c->is_kept[i];
    }
}

/* A later edit's material covers an earlier's, so thickened twigs go under the leaves, and true
 * wood over them. */
static void carve(carving *c)
{
    const lw_tree *tree = c->tree;
    double stout = LWI_MIN(c->thinnest, 0.6 * tree->trunk_radius);
    c->count = 0;
    for (uint32_t i = 1; i < tree->joint_count; i++) {
        if (c->is_kept[i] && tree->joints[i].radius < stout)
            put_limb(c, &tree->joints[i]);
        if (c->is_kept[i] && tree->points && i >= tree->stem_count)
            put_slab(c, &tree->joints[i]);
    }
    for (uint32_t i = 0; i < c->clump_count; i++)
        put_ball(c, c->desc.leaves, tree->joints[c->clumps[i]].at, c->clump_radius);
    for (uint32_t i = 1; i < tree->joint_count; i++)
        if (c->is_kept[i] && tree->joints[i].radius >= stout)
            put_limb(c, &tree->joints[i]);
}

static lw_status read_desc(carving *c, const lw_tree_edits_desc *desc, lw_error *error)
{
    lw_tree_edits_desc *d = &c->desc;
    LWI_TRY(lwi_desc_read(d, sizeof *d, desc, "lw_tree_edits_desc", error));
    LWI_TRY(lwi_check_range("wood", d->wood, 0, LW_SOURCE_MATERIAL, error));
    LWI_TRY(lwi_check_range("leaves", d->leaves, 0, LW_SOURCE_MATERIAL, error));
    LWI_TRY(lwi_check_range("reserved", d->reserved, 0, 0, error));
    LWI_TRY(lwi_check_range("scale", d->scale, 0.01, 100, error));
    LWI_TRY(lwi_check_range("voxel_size", d->voxel_size, 0.001, 1000, error));
    for (int i = 0; i < 3; i++)
        LWI_TRY(lwi_check_range("position", d->position[i], -FARTHEST, FARTHEST, error));
    for (int i = 0; i < 4; i++)
        LWI_TRY(lwi_check_range("rotation", d->rotation[i], -FARTHEST, FARTHEST, error));
    quaternion q = {{d->rotation[0], d->rotation[1], d->rotation[2]}, d->rotation[3]};
    double length = sqrt(lwi_dot(q.axis, q.axis) + q.w * q.w);
    c->rotation =
        length > 1e-100 ? (quaternion){lwi_scale(q.axis, 1 / length), q.w / length} : no_turn;
    c->metres = c->tree->metres * d->scale;
    c->thinnest = THINNEST * d->voxel_size / c->metres;
    return LW_OK;
}

static lw_status hand_out(carving *c, lw_edit_desc *edits, size_t capacity, size_t *count,
                          lw_error *error)
{
    choose_joints(c);
    carve(c);
    if (count)
        *count = c->count;
    if (edits && capacity < c->count)
        return lwi_fail(error, LW_ERROR_CAPACITY, "the tree takes %zu edits; there is room for %zu",
                        c->count, capacity);
    c->edits = (char *)edits;
    if (edits)
        carve(c);
    return LW_OK;
}

void lw_tree_edits_desc_init(lw_tree_edits_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_tree_list_edits(const lw_tree *tree, const lw_tree_edits_desc *desc,
                             lw_edit_desc *edits, size_t size, size_t capacity, size_t *count,
                             lw_error *error)
{
    LWI_REQUIRE(tree, error);
    if (edits)
        LWI_TRY(
            lwi_check_range("size", (double)size, offsetof(lw_edit_desc, strength), 65536, error));
    carving c = {.tree = tree, .desc = defaults, .size = size};
    LWI_TRY(read_desc(&c, desc, error));
    lwi_scratch scratch = {.context = tree->context};
    c.is_kept = lwi_scratch_zero(&scratch, tree->joint_count, sizeof *c.is_kept);
    c.clumps = lwi_scratch_alloc(&scratch, tree->twig_count, sizeof *c.clumps);
    lw_status status =
        scratch.failed ? lwi_fail_memory(error) : hand_out(&c, edits, capacity, count, error);
    lwi_scratch_free(&scratch);
    return status;
}
