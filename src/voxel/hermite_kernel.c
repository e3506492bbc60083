/* Hermite data: where on its edge each crossing lies, and the surface's normal there. */
#include "core/simd.h"
#include "voxel/mesher.h"

#define BATCH (LWI_PROBES / 4)

/* A root is near enough when the density there is this share of the change along the edge. One step
 * of Newton's method follows, which moves it by no more than LAST_STEP of the edge. */
#define TOLERANCE 0.03f
#define LAST_STEP 0.1f
#define MOST_ROUNDS 10

/* The gradient comes from a tetrahedron of samples, this share of an edge from the crossing along
 * each axis. If their mean is off by more than CREASE of their spread, they straddle a crease and
 * their normal is that of neither side; then a smaller tetrahedron is tried. */
#define REACH 0x1p-7
#define SMALLER_REACH 0x1p-11
#define CREASE 0.01f

LWI_INLINE vf sound(vf density)
{
    vf bounded = vf_max(vf_min(density, vf_set(LWI_DENSEST)), vf_set(-LWI_DENSEST));
    return vf_from_bits(vf_bits(bounded) & vf_less(vf_set(LWI_FAINTEST), vf_abs(bounded)));
}

LWI_INLINE vf keep_off_ends(vf share)
{
    return vf_min(vf_max(share, vf_set(LWI_EDGE_MARGIN)), vf_set(1 - LWI_EDGE_MARGIN));
}

/* Makes the ends sound, and puts each crossing where a straight line between them is 0. */
static void interpolate(const lwi_crossings *all)
{
    for (uint32_t i = 0; i < all->count; i += LWI_LANES) {
        vf low = sound(vf_load(all->ends[0] + i)), high = sound(vf_load(all->ends[1] + i));
        vf_store(all->ends[0] + i, low);
        vf_store(all->ends[1] + i, high);
        vf span = vf_max(vf_abs(low - high), vf_set(LWI_FAINTEST));
        vf_store(all->share + i, keep_off_ends(vf_abs(low) / span));
    }
}

/* Scales a gradient to length 1. It is rounded on the way, so that no part is denormal. Where there
 * is none, the normal follows the edge. Gives the gradient's largest part. */
LWI_INLINE vf normalise(vf gradient[3], vi edge_axis, vf rise)
{
    vf largest = vf_max(vf_max(vf_abs(gradient[0]), vf_abs(gradient[1])), vf_abs(gradient[2]));
    vi flat = vf_equal(largest, vf_set(0));
    vf scale = 1 / vf_max(largest, vf_set(0x1p-125f)),
       along = vf_flip_sign(vf_set(1), (vu)vf_bits(rise));
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] = vf_select(flat & vi_equal(edge_axis, vi_set(axis)), along,
                                   (gradient[axis] * scale + 768) - 768);
    vf square = gradient[0] * gradient[0] + gradient[1] * gradient[1] + gradient[2] * gradient[2];
    for (int axis = 0; axis < 3; axis++)
        gradient[axis] *= 1 / vf_sqrt(square);
    return largest;
}

/* ---- From an array: central differences across the edge, at both its ends ---- */

/* The samples to either side of each end, and the share of their difference that is the slope. */
typedef struct flanks {
    float sample[2][4][LWI_SPARE]; /* By the axis after the edge's, and the one after that. */
    float scale[2][LWI_SPARE];
} flanks;

static void read_flanks(const lwi_mesher *mesher, uint32_t crossing, flanks *out, size_t lane)
{
    const lw_voxel_desc *desc = &mesher->voxel->desc;
    const lwi_crossings *all = &mesher->crossings;
    int64_t voxel = (int64_t)1 << mesher->chunk.level;
    int64_t step = voxel >> lwi_crossing_depth(mesher, crossing);
    size_t at[3], before[3], after[3], stride = 1;
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner =
            mesher->lattice.first[axis] * voxel + all->corner[axis][crossing] * voxel / LWI_STEPS;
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

/* ---- From a field: regula falsi, and then the gradient ---- */

typedef struct bracket {
    float share[2], density[2];
} bracket;

/* Crossings of one depth. */
typedef struct batch {
    lwi_mesher *mesher;
    uint32_t first, count, level;
    float steps; /* Along an edge. */
    float residual[BATCH + LWI_SPARE];
    float mismatch[BATCH + LWI_SPARE];
    bracket brackets[BATCH];
} batch;

LWI_INLINE void locate(const batch *job, uint32_t crossing, double position[3])
{
    const lwi_crossings *all = &job->mesher->crossings;
    int along = all->axis[crossing];
    for (int axis = 0; axis < 3; axis++)
        position[axis] = lwi_world_place(job->mesher, axis, all->corner[axis][crossing],
                                         axis == along ? all->share[crossing] * job->steps : 0);
}

static lw_status probe(const batch *job, size_t count)
{
    lwi_mesher *mesher = job->mesher;
    return lwi_voxel_densities(mesher->voxel, mesher->probes.positions, count, job->level,
                               mesher->probes.values, mesher->error);
}

/* The end that stays counts for half each time (the Illinois rule), or it might stay for ever. */
static float narrow(bracket *ends, float share, float density, int round)
{
    int moved = (density < 0) != (ends->density[0] < 0);
    ends->share[moved] = share;
    ends->density[moved] = density;
    ends->density[!moved] *= round ? 0.5f : 1;
    float weight = ends->density[0] / (ends->density[0] - ends->density[1]);
    return lwi_clampf(ends->share[0] +
                          (ends->share[1] - ends->share[0]) * lwi_clampf(weight, 0.01f, 0.99f),
                      LWI_EDGE_MARGIN, 1 - LWI_EDGE_MARGIN);
}

static lw_status find_roots(batch *job)
{
    const lwi_crossings *all = &job->mesher->crossings;
    lwi_probes *probes = &job->mesher->probes;
    uint32_t open = job->count;
    for (uint32_t i = 0; i < open; i++)
        probes->owners[i] = i;
    for (int round = 0; open; round++) {
        for (size_t i = 0; i < open; i++)
            locate(job, job->first + probes->owners[i], probes->positions + 3 * i);
        LWI_TRY(probe(job, open));
        uint32_t probed = open;
        open = 0;
        for (uint32_t i = 0; i < probed; i++) {
            uint32_t which = probes->owners[i], crossing = job->first + which;
            job->residual[which] = probes->values[i];
            probes->owners[open] = which;
            open += fabsf(probes->values[i]) >
                    TOLERANCE * fabsf(all->ends[1][crossing] - all->ends[0][crossing]);
        }
        open = round + 1 < MOST_ROUNDS ? open : 0;
        for (uint32_t i = 0; i < open; i++) {
            uint32_t which = probes->owners[i], crossing = job->first + which;
            if (round == 0)
                job->brackets[which] =
                    (bracket){{0, 1}, {all->ends[0][crossing], all->ends[1][crossing]}};
            all->share[crossing] =
                narrow(&job->brackets[which], all->share[crossing], job->residual[which], round);
        }
    }
    return LW_OK;
}

/* Writes the four corners of a crossing's tetrahedron, `count` positions apart. */
LWI_INLINE void surround(const batch *job, uint32_t crossing, double reach, double *out,
                         size_t count)
{
    double centre[3];
    locate(job, crossing, centre);
    for (size_t k = 0; k < 4; k++) {
        for (size_t axis = 0; axis < 3; axis++)
            out[3 * k * count + axis] =
                k == 0 || k == axis + 1 ? centre[axis] + reach : centre[axis] - reach;
    }
}

/* What a tetrahedron says of a crossing. */
typedef struct reading {
    vf normal[3], share, mismatch;
} reading;

LWI_INLINE reading read_tetrahedra(const float *values, size_t count, vf residual, vf share,
                                   vi along, vf rise, float reach)
{
    vf a = vf_load(values), b = vf_load(values + count), c = vf_load(values + 2 * count),
       d = vf_load(values + 3 * count);
    reading out = {{(a - c) + (b - d), (a - b) + (c - d), (a - b) + (d - c)}, share, share};
    vf slope = vf_select(vi_equal(along, vi_set(0)), out.normal[0],
                         vf_select(vi_equal(along, vi_set(1)), out.normal[1], out.normal[2]));
    vf spread = normalise(out.normal, along, rise);
    vf off = vf_abs(((a - residual) + (b - residual)) + ((c - residual) + (d - residual)));
    out.mismatch = vf_max(off / vf_max(spread, vf_set(0x1p-125f)), vf_set(0x1p-20f));
    vf step = residual / vf_max(vf_abs(slope), vf_set(0x1p-125f)) * (4 * reach);
    step = vf_max(vf_min(vf_flip_sign(step, (vu)vf_bits(rise)), vf_set(LAST_STEP)),
                  vf_set(-LAST_STEP));
    vi agrees = ~vi_less(vf_bits(slope) ^ vf_bits(rise), vi_set(0)) & ~vf_equal(slope, vf_set(0));
    out.share = keep_off_ends(vf_select(agrees, share - step, share));
    return out;
}

static lw_status probe_tetrahedra(batch *job, const uint32_t *which, size_t count, double reach)
{
    lwi_probes *probes = &job->mesher->probes;
    double metres = reach * lwi_voxel_size(job->mesher->voxel, job->level);
    for (size_t i = 0; i < count; i++)
        surround(job, job->first + (which ? which[i] : (uint32_t)i), metres,
                 probes->positions + 3 * i, count);
    memset(probes->values + 4 * count, 0, LWI_SPARE * sizeof *probes->values);
    return probe(job, 4 * count);
}

static lw_status retry_creases(batch *job, const float *first_shares)
{
    const lwi_crossings *all = &job->mesher->crossings;
    lwi_probes *probes = &job->mesher->probes;
    uint32_t count = 0;
    float settled[BATCH];
    for (uint32_t i = 0; i < job->count; i++) {
        if (job->mismatch[i] > 4 * CREASE) {
            settled[count] = all->share[job->first + i];
            all->share[job->first + i] = first_shares[i];
            probes->owners[count++] = i;
        }
    }
    LWI_TRY(probe_tetrahedra(job, probes->owners, count, SMALLER_REACH));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t which = probes->owners[i], crossing = job->first + which;
        reading again =
            read_tetrahedra(probes->values + i, count, vf_set(job->residual[which]),
                            vf_set(all->share[crossing]), vi_set(all->axis[crossing]),
                            vf_set(all->ends[1][crossing] - all->ends[0][crossing]), SMALLER_REACH);
        bool better = LWI_LANE(again.mismatch, 0) < job->mismatch[which];
        all->share[crossing] = better ? LWI_LANE(again.share, 0) : settled[i];
        for (int axis = 0; axis < 3 && better; axis++)
            all->normal[axis][crossing] = LWI_LANE(again.normal[axis], 0);
    }
    return LW_OK;
}

static lw_status find_normals(batch *job)
{
    const lwi_crossings *all = &job->mesher->crossings;
    float first_shares[BATCH + LWI_SPARE];
    LWI_TRY(probe_tetrahedra(job, NULL, job->count, REACH));
    memset(job->residual + job->count, 0, LWI_SPARE * sizeof *job->residual);
    for (uint32_t i = 0; i < job->count; i += LWI_LANES) {
        uint32_t at = job->first + i;
        vf share = vf_load(all->share + at);
        reading read =
            read_tetrahedra(job->mesher->probes.values + i, job->count, vf_load(job->residual + i),
                            share, vi_load(all->axis + at),
                            vf_load(all->ends[1] + at) - vf_load(all->ends[0] + at), REACH);
        vi mine = vi_less(vi_lanes(), vi_set((int32_t)(job->count - i)));
        vf_store(first_shares + i, share);
        vf_store(all->share + at, vf_select(mine, read.share, share));
        vf_store(job->mismatch + i, read.mismatch);
        for (int axis = 0; axis < 3; axis++)
            vf_store(all->normal[axis] + at, read.normal[axis]);
    }
    return retry_creases(job, first_shares);
}

static lw_status from_field(lwi_mesher *mesher)
{
    const lwi_crossings *all = &mesher->crossings;
    interpolate(all);
    batch job;
    job.mesher = mesher;
    for (job.first = 0; job.first < all->count; job.first += job.count) {
        uint32_t depth = lwi_crossing_depth(mesher, job.first),
                 most = LWI_MIN(all->count - job.first, BATCH);
        job.count = job.first < all->own ? LWI_MIN(all->own - job.first, most) : 1;
        while (job.count < most && lwi_crossing_depth(mesher, job.first + job.count) == depth)
            job.count++;
        job.level = mesher->chunk.level - depth;
        job.steps = (float)(LWI_STEPS >> depth);
        LWI_TRY(find_roots(&job));
        LWI_TRY(find_normals(&job));
    }
    return LW_OK;
}

const lwi_hermite_table LWI_KERNEL(lwi_hermite) = {from_samples, from_field};
