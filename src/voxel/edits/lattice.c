/* Applying the edits to a lattice, which is cut into ranges and needs no sorting. */
#include "voxel/edits/walk.h"

typedef struct grid {
    lwi_walk job;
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
    lw_box reach = lwi_leaf_reach(leaf), box = LWI_NOWHERE;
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
                lwi_pad_strip(&strip);
                lwi_apply_densities(&all->job, &(lwi_visit){leaf, cube, &strip, box, owners});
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
    grid all = {{voxel, NULL, NULL, densities, error}, .lattice = lattice};
    range whole = {{0}, {lattice->count[0], lattice->count[1], lattice->count[2]}};
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < lattice->count[axis]; i++)
            all.places[axis][i] =
                (double)(lattice->first[axis] + i) * lwi_voxel_size(voxel, lattice->level);
    }
    return visit_range(&all, voxel->edits, LWI_ROOT_CUBE, whole);
}
