/* Applying the edits at positions: they are sorted down the tree, and each leaf takes its own a
 * strip at a time. A position on a wall between cubes belongs to the upper one. */
#include "core/bits.h"
#include "voxel/edits/tree.h"

#define BATCH 2048

/* Voxels of the level in hand over which one material fades into the next. */
#define BLUR 0.2

typedef struct walk walk;

/* `owners` says where in `out` each of the strip's results goes. */
typedef void (*strip_fn)(const walk *job, const lwi_node *leaf, lwi_cube cube,
                         const lwi_strip *strip, const lw_box *box, const uint16_t *owners);

struct walk {
    const lw_voxel *voxel;
    const double *positions;
    strip_fn apply;
    void *out;
    uint32_t level;
    lw_error *error;
};

static void apply_densities(const walk *job, const lwi_node *leaf, lwi_cube cube,
                            const lwi_strip *strip, const lw_box *box, const uint16_t *owners)
{
    const lwi_shape_table *kernels = lwi_shape_kernels(job->voxel);
    float *out = job->out, densities[LWI_STRIP_POINTS], distances[LWI_STRIP_POINTS];
    for (size_t i = 0; i < strip->count; i++)
        densities[i] = lwi_sound_density(out[owners[i]]);
    if (leaf->baked)
        lwi_baked_densities(job->voxel, leaf->baked, cube.corner, strip, densities);
    for (size_t k = 0; k < leaf->count; k++) {
        const lwi_shape *shape = leaf->items[k].shape;
        if (shape->figure.action == LWI_PAINTS || !lwi_boxes_meet(&shape->box, box))
            continue;
        kernels->distances(shape, strip, distances);
        kernels->apply(shape, distances, strip->count, densities);
    }
    for (size_t i = 0; i < strip->count; i++)
        out[owners[i]] = densities[i];
}

/* What the edits lay at a position: up to two materials, either of which may be the source's. */
typedef struct coats {
    uint16_t top, under;
    float share; /* Of the top. */
} coats;

static void find_coats(const walk *job, const lwi_node *leaf, lwi_cube cube, const lwi_strip *strip,
                       const lw_box *box, coats *out)
{
    float distances[LWI_STRIP_POINTS],
        blur = (float)(BLUR * lwi_voxel_size(job->voxel, job->level));
    for (size_t i = 0; i < strip->count; i++) {
        uint16_t material = leaf->baked
                                ? lwi_baked_material(job->voxel, leaf->baked, cube.corner, strip, i)
                                : LW_SOURCE_MATERIAL;
        out[i] = (coats){material, material, 1};
    }
    for (size_t k = 0; k < leaf->count; k++) {
        const lwi_shape *shape = leaf->items[k].shape;
        if (!lwi_boxes_meet(&shape->box, box))
            continue;
        lwi_shape_kernels(job->voxel)->distances(shape, strip, distances);
        for (size_t i = 0; i < strip->count; i++) {
            float share = distances[i] < 2 * blur ? lwi_shape_cover(shape, distances[i], blur) : 0;
            if (share == 0)
                continue;
            coats *at = &out[i];
            uint16_t material = lwi_shape_material(shape, strip, i);
            *at = material == at->top
                      ? (coats){material, at->under, LWI_MAX(share, at->share)}
                      : (coats){material, at->share >= 0.5f ? at->top : at->under, share};
        }
    }
}

static lw_material_mix coat(lw_material_mix source, coats laid)
{
    uint8_t materials[6];
    float weights[6], shares[2] = {laid.share, 1 - laid.share};
    uint32_t count = 0;
    for (int layer = 0; layer < 2; layer++) {
        uint16_t material = layer ? laid.under : laid.top;
        for (int k = 0; k < (material == LW_SOURCE_MATERIAL ? 4 : 1); k++) {
            materials[count] =
                material == LW_SOURCE_MATERIAL ? source.material[k] : (uint8_t)material;
            weights[count] = 0;
            uint32_t same = 0;
            while (materials[same] != materials[count])
                same++;
            count += same == count;
            weights[same] +=
                shares[layer] * (float)(material == LW_SOURCE_MATERIAL ? source.weight[k] : 255);
        }
    }
    return lwi_heaviest_mix(materials, weights, count);
}

static void apply_mixes(const walk *job, const lwi_node *leaf, lwi_cube cube,
                        const lwi_strip *strip, const lw_box *box, const uint16_t *owners)
{
    lw_material_mix *out = job->out;
    coats laid[LWI_STRIP_POINTS];
    find_coats(job, leaf, cube, strip, box, laid);
    for (size_t i = 0; i < strip->count; i++) {
        if (laid[i].top != LW_SOURCE_MATERIAL ||
            (laid[i].under != LW_SOURCE_MATERIAL && laid[i].share < 1))
            out[owners[i]] = coat(out[owners[i]], laid[i]);
    }
}

static void apply_materials(const walk *job, const lwi_node *leaf, lwi_cube cube,
                            const lwi_strip *strip, const lw_box *box, const uint16_t *owners)
{
    coats laid[LWI_STRIP_POINTS];
    find_coats(job, leaf, cube, strip, box, laid);
    for (size_t i = 0; i < strip->count; i++)
        ((uint16_t *)job->out)[owners[i]] = laid[i].share >= 0.5f ? laid[i].top : laid[i].under;
}

/* The part of a leaf's cube in which it does anything. */
static lw_box reach_of(const lwi_node *leaf)
{
    lw_box box = leaf->baked ? LWI_EVERYWHERE : LWI_NOWHERE;
    for (size_t k = 0; k < leaf->count && !leaf->baked; k++)
        lwi_box_include(&box, leaf->items[k].shape->box.least, leaf->items[k].shape->box.most);
    return box;
}

static void visit_leaf(const walk *job, const lwi_node *leaf, lwi_cube cube, const uint16_t *points,
                       size_t count)
{
    lw_box reach = reach_of(leaf);
    for (size_t next = 0; next < count;) {
        lwi_strip strip;
        uint16_t owners[LWI_STRIP_POINTS];
        lw_box box = LWI_NOWHERE;
        for (strip.count = 0; next < count && strip.count < LWI_STRIP_POINTS; next++) {
            const double *at = job->positions + 3 * (size_t)points[next];
            if (!lwi_boxes_meet(&reach, &(lw_box){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}}))
                continue;
            lwi_box_include(&box, at, at);
            for (int axis = 0; axis < 3; axis++)
                strip.at[axis][strip.count] = at[axis];
            owners[strip.count++] = points[next];
        }
        if (strip.count)
            job->apply(job, leaf, cube, &strip, &box, owners);
    }
}

/* Sorts `points` into `sorted` by child, and gives where each child's end. */
static void sort_by_child(const walk *job, lwi_cube cube, const uint16_t *points, size_t count,
                          uint16_t *sorted, size_t ends[8])
{
    double middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = lwi_cube_middle(job->voxel, cube, axis);
    uint8_t children[BATCH];
    size_t sizes[8] = {0};
    for (size_t i = 0; i < count; i++) {
        const double *at = job->positions + 3 * (size_t)points[i];
        children[i] =
            (uint8_t)((at[0] >= middle[0]) | (at[1] >= middle[1]) << 1 | (at[2] >= middle[2]) << 2);
        sizes[children[i]]++;
    }
    for (size_t k = 0, total = 0; k < 8; total += sizes[k++])
        ends[k] = total;
    for (size_t i = 0; i < count; i++)
        sorted[ends[children[i]]++] = points[i];
}

/* `box` holds the points, and `spare` is as long as they are. */
static lw_status visit(const walk *job, const lwi_node *node, lwi_cube cube, const lw_box *box,
                       uint16_t *points, uint16_t *spare, size_t count)
{
    while (node && node->kind == LWI_BRANCH) {
        uint32_t met = lwi_children_met(job->voxel, cube, box);
        if (met & (met - 1))
            break;
        node = node->items[lwi_lowest_bit(met)].child;
        cube = lwi_child_cube(cube, (int)lwi_lowest_bit(met));
    }
    if (!node)
        return LW_OK;
    if (node->kind == LWI_PAGE) {
        lwi_node *content;
        LWI_TRY(lwi_open_page(job->voxel, node, cube, &content, job->error));
        lw_status status = visit(job, content, lwi_inside_page(cube), box, points, spare, count);
        lwi_node_release(content);
        return status;
    }
    if (node->kind == LWI_LEAF) {
        visit_leaf(job, node, cube, points, count);
        return LW_OK;
    }
    size_t ends[8];
    sort_by_child(job, cube, points, count, spare, ends);
    for (size_t k = 0, first = 0; k < 8; first = ends[k++]) {
        if (ends[k] == first || !node->items[k].child)
            continue;
        lwi_cube child = lwi_child_cube(cube, (int)k);
        lw_box whole = lwi_cube_box(job->voxel, child), part = lwi_box_overlap(box, &whole);
        LWI_TRY(visit(job, node->items[k].child, child, &part, spare + first, points + first,
                      ends[k] - first));
    }
    return LW_OK;
}

static lw_status visit_all(walk job, size_t count, size_t result_size)
{
    lw_box world = lwi_cube_box(job.voxel, LWI_ROOT_CUBE);
    while (count && job.voxel->edits) {
        size_t length = LWI_MIN(count, BATCH);
        lw_box box = LWI_NOWHERE;
        for (size_t i = 0; i < length; i++)
            lwi_box_include(&box, job.positions + 3 * i, job.positions + 3 * i);
        if (lwi_boxes_meet(&box, &world) && lwi_edits_in(job.voxel, &box)) {
            uint16_t points[BATCH], spare[BATCH];
            for (size_t i = 0; i < length; i++)
                points[i] = (uint16_t)i;
            box = lwi_box_overlap(&box, &world);
            LWI_TRY(visit(&job, job.voxel->edits, LWI_ROOT_CUBE, &box, points, spare, length));
        }
        count -= length;
        job.positions += 3 * length;
        job.out = (char *)job.out + length * result_size;
    }
    return LW_OK;
}

lw_status lwi_edit_densities(const lw_voxel *voxel, const double *positions, size_t count,
                             float *densities, lw_error *error)
{
    return visit_all((walk){voxel, positions, apply_densities, densities, 0, error}, count,
                     sizeof *densities);
}

lw_status lwi_edit_mixes(const lw_voxel *voxel, const double *positions, size_t count,
                         uint32_t level, lw_material_mix *mixes, lw_error *error)
{
    return visit_all((walk){voxel, positions, apply_mixes, mixes, level, error}, count,
                     sizeof *mixes);
}

lw_status lwi_edit_materials(const lw_voxel *voxel, const double *positions, size_t count,
                             uint16_t *materials, lw_error *error)
{
    for (size_t i = 0; i < count; i++)
        materials[i] = LW_SOURCE_MATERIAL;
    return visit_all((walk){voxel, positions, apply_materials, materials, 1, error}, count,
                     sizeof *materials);
}

/* ---- A lattice is cut into ranges, and needs no sorting. ---- */

typedef struct grid {
    walk job;
    const lwi_lattice *lattice;
    double places[3][LWI_CORNERS];
} grid;

typedef struct range {
    uint32_t first[3], end[3];
} range;

static bool is_empty(const range *part)
{
    return part->first[0] == part->end[0] || part->first[1] == part->end[1] ||
           part->first[2] == part->end[2];
}

static void visit_leaf_range(const grid *all, const lwi_node *leaf, lwi_cube cube, range part)
{
    lw_box reach = reach_of(leaf), box = LWI_NOWHERE;
    for (int axis = 0; axis < 3; axis++) {
        while (part.first[axis] < part.end[axis] &&
               all->places[axis][part.first[axis]] < reach.least[axis])
            part.first[axis]++;
        while (part.first[axis] < part.end[axis] &&
               all->places[axis][part.end[axis] - 1] > reach.most[axis])
            part.end[axis]--;
    }
    if (is_empty(&part))
        return;
    lwi_strip strip;
    uint16_t owners[LWI_STRIP_POINTS];
    strip.count = 0;
    for (uint32_t z = part.first[2]; z < part.end[2]; z++) {
        for (uint32_t y = part.first[1]; y < part.end[1]; y++) {
            for (uint32_t x = part.first[0]; x < part.end[0]; x++) {
                strip.at[0][strip.count] = all->places[0][x];
                strip.at[1][strip.count] = all->places[1][y];
                strip.at[2][strip.count] = all->places[2][z];
                owners[strip.count++] =
                    (uint16_t)((z * all->lattice->count[1] + y) * all->lattice->count[0] + x);
            }
            lwi_box_include(
                &box,
                (double[3]){all->places[0][part.first[0]], all->places[1][y], all->places[2][z]},
                (double[3]){all->places[0][part.end[0] - 1], all->places[1][y], all->places[2][z]});
            bool last = y + 1 == part.end[1] && z + 1 == part.end[2];
            if (last || strip.count + part.end[0] - part.first[0] > LWI_STRIP_POINTS) {
                apply_densities(&all->job, leaf, cube, &strip, &box, owners);
                strip.count = 0;
                box = LWI_NOWHERE;
            }
        }
    }
}

static lw_status visit_range(const grid *all, const lwi_node *node, lwi_cube cube, range part)
{
    if (!node || is_empty(&part))
        return LW_OK;
    if (node->kind == LWI_PAGE) {
        lwi_node *content;
        LWI_TRY(lwi_open_page(all->job.voxel, node, cube, &content, all->job.error));
        lw_status status = visit_range(all, content, lwi_inside_page(cube), part);
        lwi_node_release(content);
        return status;
    }
    if (node->kind == LWI_LEAF) {
        visit_leaf_range(all, node, cube, part);
        return LW_OK;
    }
    uint32_t cut[3];
    for (int axis = 0; axis < 3; axis++) {
        double middle = lwi_cube_middle(all->job.voxel, cube, axis);
        for (cut[axis] = part.first[axis];
             cut[axis] < part.end[axis] && all->places[axis][cut[axis]] < middle;)
            cut[axis]++;
    }
    for (int k = 0; k < 8; k++) {
        range child = part;
        for (int axis = 0; axis < 3; axis++)
            *(k >> axis & 1 ? &child.first[axis] : &child.end[axis]) = cut[axis];
        LWI_TRY(visit_range(all, node->items[k].child, lwi_child_cube(cube, k), child));
    }
    return LW_OK;
}

lw_status lwi_edit_lattice(const lw_voxel *voxel, const lwi_lattice *lattice, float *densities,
                           lw_error *error)
{
    if (!voxel->edits)
        return LW_OK;
    grid all = {{voxel, NULL, NULL, densities, 0, error}, .lattice = lattice};
    range whole = {{0}, {lattice->count[0], lattice->count[1], lattice->count[2]}};
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < lattice->count[axis]; i++)
            all.places[axis][i] =
                (double)(lattice->first[axis] + i) * lwi_voxel_size(voxel, lattice->level);
    }
    return visit_range(&all, voxel->edits, LWI_ROOT_CUBE, whole);
}
