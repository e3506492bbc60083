/* Hermite data from an array: central differences across each edge, at both its ends. */
#include "voxel/hermite.h"

/* The samples to either side of each end, and the share of their difference that is the slope. */
typedef struct flanks {
    float sample[2][4][LWI_SPARE]; /* By the axis after the edge's, and the one after that. */
    float scale[2][LWI_SPARE];
} flanks;

static void read_flanks(const lwi_mesher *mesher, uint32_t crossing, flanks *out, size_t lane)
{
    const lw_voxel_desc *desc = &mesher->voxel->desc;
    const lwi_crossings *all = &mesher->crossings;
    int64_t corners[3],
        step = (int64_t)1 << (mesher->chunk.level - lwi_crossing_depth(mesher, crossing));
    lwi_finest_corner(mesher, crossing, corners);
    size_t at[3], before[3], after[3], stride = 1;
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner = corners[axis];
        at[axis] = stride * lwi_volume_index(desc, axis, corner);
        before[axis] = stride * lwi_volume_index(desc, axis, corner - step);
        after[axis] = stride * lwi_volume_index(desc, axis, corner + step);
        scale[axis] = before[axis] == at[axis] || after[axis] == at[axis] ? 1 : 0.5f;
        stride *= desc->sample_count[axis];
    }
    int along = all->axis[crossing];
    for (int k = 0; k < 2; k++) {
        int across = (along + 1 + k) % 3;
        const float *plane = desc->samples + at[3 - along - across];
        out->sample[k][0][lane] = plane[at[along] + before[across]];
        out->sample[k][1][lane] = plane[at[along] + after[across]];
        out->sample[k][2][lane] = plane[after[along] + before[across]];
        out->sample[k][3][lane] = plane[after[along] + after[across]];
        out->scale[k][lane] = scale[across];
    }
}

/* For a chunk that lies in the host's array: the steps to the samples before and after each of its
 * corners along each axis, which are 0 at the array's ends. */
typedef struct window {
    ptrdiff_t before[3][LWI_CORNERS], after[3][LWI_CORNERS];
    float scale[3][LWI_CORNERS];
} window;

static void open_window(const lwi_mesher *mesher, window *view)
{
    const lw_voxel_desc *desc = &mesher->voxel->desc;
    for (int axis = 0; axis < 3; axis++) {
        int64_t first = mesher->lattice.first[axis] - desc->sample_origin[axis];
        for (int i = 0; i < LWI_CORNERS; i++) {
            bool start = first + i == 0, end = first + i + 1 == desc->sample_count[axis];
            view->before[axis][i] = start ? 0 : -(ptrdiff_t)mesher->stride[axis];
            view->after[axis][i] = end ? 0 : (ptrdiff_t)mesher->stride[axis];
            view->scale[axis][i] = start || end ? 1 : 0.5f;
        }
    }
}

LWI_INLINE void read_flanks_in_window(const lwi_mesher *mesher, const window *view,
                                      uint32_t crossing, flanks *out, size_t lane)
{
    static const int axes[5] = {0, 1, 2, 0, 1};
    const lwi_crossings *all = &mesher->crossings;
    size_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (uint32_t)all->corner[axis][crossing] / LWI_STEPS;
    int along = all->axis[crossing];
    const float *low =
        mesher->samples + at[0] + at[1] * mesher->stride[1] + at[2] * mesher->stride[2];
    const float *high = low + mesher->stride[along];
    for (int k = 0; k < 2; k++) {
        int across = axes[along + 1 + k];
        ptrdiff_t before = view->before[across][at[across]],
                  after = view->after[across][at[across]];
        out->sample[k][0][lane] = low[before];
        out->sample[k][1][lane] = low[after];
        out->sample[k][2][lane] = high[before];
        out->sample[k][3][lane] = high[after];
        out->scale[k][lane] = view->scale[across][at[across]];
    }
}

LWI_INLINE void normals_from_flanks(const lwi_crossings *all, uint32_t first, const flanks *read,
                                    size_t lane)
{
    vf share = vf_load(all->share + first), slopes[3], gradient[3];
    slopes[0] = vf_load(all->ends[1] + first) - vf_load(all->ends[0] + first);
    for (int k = 0; k < 2; k++) {
        vf sample[4];
        for (int i = 0; i < 4; i++)
            sample[i] = sound(vf_load(read->sample[k][i] + lane));
        /* Scaled up, so that the shares of the faintest differences are not denormal. */
        slopes[k + 1] = ((sample[1] - sample[0]) * 1024 * (1 - share) +
                         (sample[3] - sample[2]) * 1024 * share) *
                        vf_load(read->scale[k] + lane);
    }
    slopes[0] *= 1024;
    vi along = vi_load(all->axis + first);
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] =
            vf_select(vi_equal(along, vi_set(axis)), slopes[0],
                      vf_select(vi_equal(along, vi_set((axis + 2) % 3)), slopes[1], slopes[2]));
    normalise(gradient, along, slopes[0]);
    for (int axis = 0; axis < 3; axis++)
        vf_store(all->normal[axis] + first, gradient[axis]);
}

static void from_samples(lwi_mesher *mesher)
{
    const lwi_crossings *all = &mesher->crossings;
    interpolate(all);
    bool in_window = mesher->samples != mesher->room;
    window view;
    open_window(mesher, &view);
    /* The reading runs a batch ahead, since a vector cannot be loaded at once from fresh stores. */
    flanks read[2];
    for (uint32_t first = 0; first < all->count + LWI_SPARE; first += LWI_SPARE) {
        flanks *next = &read[first / LWI_SPARE % 2], *last = &read[(first / LWI_SPARE + 1) % 2];
        for (uint32_t lane = 0; lane < LWI_SPARE && first < all->count; lane++) {
            if (in_window)
                read_flanks_in_window(mesher, &view, first + lane, next, lane);
            else
                read_flanks(mesher, LWI_MIN(first + lane, all->count - 1), next, lane);
        }
        for (uint32_t lane = 0; lane < LWI_SPARE && first; lane += LWI_LANES)
            normals_from_flanks(all, first - LWI_SPARE + lane, last, lane);
    }
}

const lwi_differences_table LWI_KERNEL(lwi_differences) = {from_samples};
