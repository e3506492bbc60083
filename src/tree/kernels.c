/* New buds offer themselves to the points in the cells about them. */
#include "core/simd.h"
#include "tree/tree.h"

/* Whole vectors are visited. A point outside the run is one out of reach, or else it is visited
 * twice, and neither changes it. */
LWI_INLINE void visit_run(const lwi_attractors *points, uint32_t first, uint32_t end,
                          const vf at[3], vi joint)
{
    for (uint32_t i = first & ~(uint32_t)(LWI_LANES - 1); i < end; i += LWI_LANES) {
        vf x = vf_load(points->at[0] + i) - at[0], y = vf_load(points->at[1] + i) - at[1];
        vf z = vf_load(points->at[2] + i) - at[2];
        vf square = x * x + y * y + z * z, least = vf_load(points->square + i);
        vi nearer = vf_less(square, least);
        vi_store(points->nearest + i, vi_select(nearer, joint, vi_load(points->nearest + i)));
        vf_store(points->square + i, vf_min(square, least));
    }
}

static void visit_points(const lwi_colony *c, uint32_t first_new)
{
    const lwi_attractors points = c->points;
    double reach = c->reach * 1.001; /* For the rounding of floats. */
    for (uint32_t joint = first_new; joint < c->tree->joint_count; joint++) {
        lwi_vec3 place = c->tree->joints[joint].at;
        const double along[3] = {place.x, place.y, place.z};
        const vf at[3] = {vf_set((float)place.x), vf_set((float)place.y), vf_set((float)place.z)};
        uint32_t first[3], last[3];
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = lwi_colony_cell(c, axis, along[axis] - reach);
            last[axis] = lwi_colony_cell(c, axis, along[axis] + reach);
        }
        for (uint32_t z = first[2]; z <= last[2]; z++) {
            for (uint32_t y = first[1]; y <= last[1]; y++) {
                const uint32_t *row = c->cell_starts + (size_t)(z * c->cells[1] + y) * c->cells[0];
                visit_run(&points, row[first[0]], row[last[0] + 1], at, vi_set((int32_t)joint));
            }
        }
    }
}

const lwi_tree_kernels LWI_KERNEL(lwi_tree_search) = {visit_points};
