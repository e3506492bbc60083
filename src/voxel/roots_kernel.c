/* Hermite data from a field: regula falsi along each edge, and then the gradient. */
#include "voxel/hermite.h"

#define BATCH (LWI_PROBES / 4)

/* A root is near enough when the density there is this share of the change along the edge. One step
 * of Newton's method follows, which moves it by no more than LAST_STEP of the edge. */
#define TOLERANCE 0.03f
#define LAST_STEP 0.1f
#define MOST_ROUNDS 10

/* The gradient comes from a tetrahedron of samples, this share of an edge from the crossing along
 * each axis. If they are off from the sample at their centre, in all, by more than CREASE of their
 * spread, they straddle a crease and their normal is that of neither side. Then the best is taken
 * of four more tetrahedra, ASIDE from the first. */
#define REACH 0x1p-7
#define CREASE 0.04f
#define ASIDE 4
#define CREASE_BATCH (LWI_PROBES / 20)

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
    memset(mesher->probes.values + count, 0, LWI_SPARE * sizeof *mesher->probes.values);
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

/* Writes the four corners of a tetrahedron, `count` positions apart. */
LWI_INLINE void surround(const double centre[3], double reach, double *out, size_t count)
{
    for (size_t k = 0; k < 4; k++) {
        for (size_t axis = 0; axis < 3; axis++)
            out[3 * k * count + axis] = centre[axis] + (k == 0 || k == axis + 1 ? reach : -reach);
    }
}

typedef struct reading {
    vf normal[3];
    vf slope; /* The change over four reaches along the edge. */
    vf mismatch;
} reading;

LWI_INLINE reading read_tetrahedra(const float *values, size_t count, vf centre, vi along, vf rise)
{
    vf a = vf_load(values), b = vf_load(values + count), c = vf_load(values + 2 * count),
       d = vf_load(values + 3 * count);
    reading out = {.normal = {(a - c) + (b - d), (a - b) + (c - d), (a - b) + (d - c)}};
    out.slope = vf_select(vi_equal(along, vi_set(0)), out.normal[0],
                          vf_select(vi_equal(along, vi_set(1)), out.normal[1], out.normal[2]));
    vf spread = normalise(out.normal, along, rise);
    vf off = vf_abs(((a - centre) + (b - centre)) + ((c - centre) + (d - centre)));
    out.mismatch = vf_max(off / vf_max(spread, vf_set(0x1p-125f)), vf_set(0x1p-20f));
    return out;
}

LWI_INLINE vf newton_step(vf share, vf residual, vf slope, vf rise)
{
    vf rising = vf_flip_sign(slope, (vu)vf_bits(rise));
    vf step = vf_flip_sign(residual, (vu)vf_bits(rise)) / vf_max(rising, vf_set(0x1p-125f)) *
              (float)(4 * REACH);
    step = vf_max(vf_min(step, vf_set(LAST_STEP)), vf_set(-LAST_STEP));
    return keep_off_ends(vf_select(vf_less(vf_set(0), rising), share - step, share));
}

static double reach_of(const batch *job)
{
    return REACH * lwi_voxel_size(job->mesher->voxel, job->level);
}

static lw_status step_aside(batch *job, const uint32_t *creases, size_t count)
{
    const lwi_crossings *all = &job->mesher->crossings;
    lwi_probes *probes = &job->mesher->probes;
    size_t trials = 4 * count;
    double *centres = probes->positions + 3 * 4 * trials;
    for (size_t i = 0; i < count; i++) {
        double centre[3];
        locate(job, job->first + creases[i], centre);
        surround(centre, -ASIDE * reach_of(job), centres + 3 * i, count);
    }
    for (size_t i = 0; i < trials; i++)
        surround(centres + 3 * i, reach_of(job), probes->positions + 3 * i, trials);
    LWI_TRY(probe(job, 5 * trials));
    for (size_t i = 0; i < trials; i++) {
        uint32_t which = creases[i % count], crossing = job->first + which;
        reading read = read_tetrahedra(
            probes->values + i, trials, vf_set(probes->values[4 * trials + i]),
            vi_set(all->axis[crossing]), vf_set(all->ends[1][crossing] - all->ends[0][crossing]));
        if (LWI_LANE(read.mismatch, 0) >= job->mismatch[which])
            continue;
        job->mismatch[which] = LWI_LANE(read.mismatch, 0);
        for (int axis = 0; axis < 3; axis++)
            all->normal[axis][crossing] = LWI_LANE(read.normal[axis], 0);
    }
    return LW_OK;
}

static lw_status find_normals(batch *job)
{
    const lwi_crossings *all = &job->mesher->crossings;
    lwi_probes *probes = &job->mesher->probes;
    for (uint32_t i = 0; i < job->count; i++) {
        double centre[3];
        locate(job, job->first + i, centre);
        surround(centre, reach_of(job), probes->positions + 3 * i, job->count);
    }
    LWI_TRY(probe(job, 4 * job->count));
    memset(job->residual + job->count, 0, LWI_SPARE * sizeof *job->residual);
    for (uint32_t i = 0; i < job->count; i += LWI_LANES) {
        uint32_t at = job->first + i;
        vf share = vf_load(all->share + at), residual = vf_load(job->residual + i);
        vf rise = vf_load(all->ends[1] + at) - vf_load(all->ends[0] + at);
        reading read = read_tetrahedra(probes->values + i, job->count, residual,
                                       vi_load(all->axis + at), rise);
        vi mine = vi_less(vi_lanes(), vi_set((int32_t)(job->count - i)));
        vf_store(all->share + at,
                 vf_select(mine, newton_step(share, residual, read.slope, rise), share));
        vf_store(job->mismatch + i, read.mismatch);
        for (int axis = 0; axis < 3; axis++)
            vf_store(all->normal[axis] + at,
                     vf_select(mine, read.normal[axis], vf_load(all->normal[axis] + at)));
    }
    uint32_t creases = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        probes->owners[creases] = i;
        creases += job->mismatch[i] > CREASE;
    }
    for (uint32_t first = 0; first < creases; first += CREASE_BATCH)
        LWI_TRY(step_aside(job, probes->owners + first, LWI_MIN(creases - first, CREASE_BATCH)));
    return LW_OK;
}

/* An array's own crossings have their normals already. */
static bool is_wanted(const lwi_mesher *mesher, uint32_t crossing)
{
    const lw_voxel_desc *desc = &mesher->voxel->desc;
    if (!desc->samples)
        return true;
    const lwi_crossings *all = &mesher->crossings;
    int64_t corner[3];
    lwi_finest_corner(mesher, crossing, corner);
    float low = desc->samples[lwi_volume_place(desc, corner)];
    corner[all->axis[crossing]] += (int64_t)1
                                   << (mesher->chunk.level - lwi_crossing_depth(mesher, crossing));
    float high = desc->samples[lwi_volume_place(desc, corner)];
    return all->ends[0][crossing] != lwi_sound_density(low) ||
           all->ends[1][crossing] != lwi_sound_density(high);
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
        job.count = 1;
        if (!is_wanted(mesher, job.first))
            continue;
        while (job.count < most && lwi_crossing_depth(mesher, job.first + job.count) == depth &&
               is_wanted(mesher, job.first + job.count))
            job.count++;
        job.level = mesher->chunk.level - depth;
        job.steps = (float)(LWI_STEPS >> depth);
        LWI_TRY(find_roots(&job));
        LWI_TRY(find_normals(&job));
    }
    return LW_OK;
}

const lwi_roots_table LWI_KERNEL(lwi_roots) = {from_field};
