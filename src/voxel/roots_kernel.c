/* Hermite data from a field: regula falsi along each edge, and then the gradient. */
#include "voxel/edits/edits.h"
#include "voxel/hermite.h"

#define BATCH LWI_PROBES

/* A root is near enough when the density there is this share of the change along the edge. One step
 * of Newton's method follows, which moves it by no more than LAST_STEP of the edge. */
#define TOLERANCE 0.03f
#define LAST_STEP 0.1f
#define MOST_ROUNDS 10

/* An edit gives its own gradient. The source's comes from a tetrahedron of samples, this share of
 * an edge from the crossing along each axis. If they are off from the sample at their centre, in
 * all, by more than CREASE of their spread, they straddle a crease and their normal is that of
 * neither side. Then the best is taken of four more tetrahedra, ASIDE from the first. A terrain has
 * no straight creases to keep, and gets three samples. */
#define REACH 0x1p-7
#define CREASE 0.04f
#define ASIDE 4
#define CREASE_BATCH (LWI_PROBES / 20)

/* Crossings of one depth. */
typedef struct batch {
    lwi_mesher *mesher;
    uint32_t first, count, level;
    float steps; /* Along an edge. */
    lwi_root_room *room;
} batch;

LWI_INLINE void locate(const batch *job, uint32_t crossing, double position[3])
{
    const lwi_crossings *all = &job->mesher->crossings;
    int along = all->axis[crossing];
    for (int axis = 0; axis < 3; axis++)
        position[axis] = lwi_world_place(job->mesher, axis, all->corner[axis][crossing],
                                         axis == along ? all->share[crossing] * job->steps : 0);
}

/* The end that stays counts for half each time (the Illinois rule), or it might stay for ever. */
static float narrow(lwi_bracket *ends, float share, float density, int round)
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
        LWI_TRY(lwi_voxel_densities(job->mesher->voxel, probes->positions, open, job->level,
                                    probes->values, job->mesher->error));
        uint32_t probed = open;
        open = 0;
        for (uint32_t i = 0; i < probed; i++) {
            uint32_t which = probes->owners[i], crossing = job->first + which;
            job->room->residual[which] = probes->values[i];
            probes->owners[open] = which;
            open += fabsf(probes->values[i]) >
                    TOLERANCE * fabsf(all->ends[1][crossing] - all->ends[0][crossing]);
        }
        open = round + 1 < MOST_ROUNDS ? open : 0;
        for (uint32_t i = 0; i < open; i++) {
            uint32_t which = probes->owners[i], crossing = job->first + which;
            if (round == 0)
                job->room->brackets[which] =
                    (lwi_bracket){{0, 1}, {all->ends[0][crossing], all->ends[1][crossing]}};
            all->share[crossing] = narrow(&job->room->brackets[which], all->share[crossing],
                                          job->room->residual[which], round);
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

static double edge_length(const batch *job)
{
    return lwi_voxel_size(job->mesher->voxel, job->level);
}

static lw_status probe_source(const batch *job, size_t count)
{
    lwi_mesher *mesher = job->mesher;
    return lwi_source_densities(mesher->voxel, mesher->probes.positions, count, job->level,
                                mesher->probes.values, mesher->error);
}

/* Gives how far the tetrahedron is from flat. */
LWI_INLINE double read_tetrahedron(const float *values, size_t count, float centre,
                                   float gradient[3])
{
    float a = values[0], b = values[count], c = values[2 * count], d = values[3 * count];
    gradient[0] = ((a - c) + (b - d)) * (float)(0.25 / REACH);
    gradient[1] = ((a - b) + (c - d)) * (float)(0.25 / REACH);
    gradient[2] = ((a - b) + (d - c)) * (float)(0.25 / REACH);
    float spread = LWI_MAX(LWI_MAX(fabsf(gradient[0]), fabsf(gradient[1])), fabsf(gradient[2]));
    float off = fabsf(((a - centre) + (b - centre)) + ((c - centre) + (d - centre)));
    return off / (4 * REACH * LWI_MAX(spread, 0x1p-125f));
}

static lw_status step_aside(const batch *job, const uint32_t *creases, size_t count)
{
    lwi_probes *probes = &job->mesher->probes;
    size_t trials = 4 * count;
    double *centres = probes->positions + 3 * 4 * trials, least[CREASE_BATCH];
    for (size_t i = 0; i < count; i++) {
        double centre[3];
        locate(job, job->first + creases[i], centre);
        surround(centre, -ASIDE * REACH * edge_length(job), centres + 3 * i, count);
    }
    for (size_t i = 0; i < trials; i++)
        surround(centres + 3 * i, REACH * edge_length(job), probes->positions + 3 * i, trials);
    LWI_TRY(probe_source(job, 5 * trials));
    for (size_t i = 0; i < trials; i++) {
        float gradient[3];
        double mismatch =
            read_tetrahedron(probes->values + i, trials, probes->values[4 * trials + i], gradient);
        if (i >= count && mismatch >= least[i % count])
            continue;
        least[i % count] = mismatch;
        memcpy(job->room->gradient[creases[i % count]], gradient, sizeof gradient);
    }
    return LW_OK;
}

/* It reuses `which` for those that lie on creases. */
static lw_status read_tetrahedra(const batch *job, uint32_t *which, size_t count)
{
    lwi_probes *probes = &job->mesher->probes;
    for (size_t i = 0; i < count; i++) {
        double centre[3];
        locate(job, job->first + which[i], centre);
        surround(centre, REACH * edge_length(job), probes->positions + 3 * i, count);
    }
    LWI_TRY(probe_source(job, 4 * count));
    size_t creases = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t at = which[creases] = which[i];
        creases += read_tetrahedron(probes->values + i, count, job->room->residual[at],
                                    job->room->gradient[at]) > CREASE;
    }
    for (size_t first = 0; first < creases; first += CREASE_BATCH)
        LWI_TRY(step_aside(job, which + first, LWI_MIN(creases - first, CREASE_BATCH)));
    return LW_OK;
}

static lw_status read_forward(const batch *job, const uint32_t *which, size_t count)
{
    lwi_probes *probes = &job->mesher->probes;
    for (size_t i = 0; i < count; i++) {
        double centre[3];
        locate(job, job->first + which[i], centre);
        for (size_t k = 0; k < 9; k++)
            probes->positions[9 * i + k] = centre[k % 3] + (k % 4 ? 0 : REACH * edge_length(job));
    }
    LWI_TRY(probe_source(job, 3 * count));
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++)
            job->room->gradient[which[i]][axis] =
                (probes->values[3 * i + axis] - job->room->residual[which[i]]) * (float)(1 / REACH);
    }
    return LW_OK;
}

/* As the change along an edge's length. */
static lw_status find_gradients(const batch *job)
{
    lwi_mesher *mesher = job->mesher;
    lwi_root_room *room = job->room;
    uint32_t *open = mesher->probes.owners, count = 0;
    memset(room->gradient, 0, (job->count + LWI_SPARE) * sizeof *room->gradient);
    for (size_t i = 0; i < job->count && mesher->voxel->edits; i++)
        locate(job, job->first + (uint32_t)i, mesher->probes.positions + 3 * i);
    LWI_TRY(lwi_edit_gradients(mesher->voxel, mesher->probes.positions, room->residual, job->count,
                               edge_length(job), room->gradient[0], mesher->error));
    for (uint32_t i = 0; i < job->count; i++) {
        open[count] = i;
        count +=
            room->gradient[i][0] == 0 && room->gradient[i][1] == 0 && room->gradient[i][2] == 0;
    }
    for (uint32_t first = 0; first < count; first += BATCH / 4) {
        size_t length = LWI_MIN(count - first, BATCH / 4);
        LWI_TRY(mesher->voxel->desc.terrain ? read_forward(job, open + first, length)
                                            : read_tetrahedra(job, open + first, length));
    }
    return LW_OK;
}

LWI_INLINE vf newton_step(vf share, vf residual, vf slope, vf rise)
{
    vf rising = vf_flip_sign(slope, (vu)vf_bits(rise));
    vf step = vf_flip_sign(residual, (vu)vf_bits(rise)) / vf_max(rising, vf_set(0x1p-125f));
    step = vf_max(vf_min(step, vf_set(LAST_STEP)), vf_set(-LAST_STEP));
    return keep_off_ends(vf_select(vf_less(vf_set(0), rising), share - step, share));
}

static void settle(const batch *job)
{
    const lwi_crossings *all = &job->mesher->crossings;
    memset(job->room->residual + job->count, 0, LWI_SPARE * sizeof(float));
    for (uint32_t i = 0; i < job->count; i += LWI_LANES) {
        uint32_t at = job->first + i;
        vf gradient[3], share = vf_load(all->share + at);
        vf rise = vf_load(all->ends[1] + at) - vf_load(all->ends[0] + at);
        vi along = vi_load(all->axis + at),
           mine = vi_less(vi_lanes(), vi_set((int32_t)(job->count - i)));
        for (int axis = 0; axis < 3; axis++) {
            float lanes[LWI_LANES];
            for (uint32_t lane = 0; lane < LWI_LANES; lane++)
                lanes[lane] = job->room->gradient[i + lane][axis];
            gradient[axis] = vf_load(lanes);
        }
        vf slope = vf_select(vi_equal(along, vi_set(0)), gradient[0],
                             vf_select(vi_equal(along, vi_set(1)), gradient[1], gradient[2]));
        vf_store(all->share + at,
                 vf_select(mine, newton_step(share, vf_load(job->room->residual + i), slope, rise),
                           share));
        normalise(gradient, along, rise);
        for (int axis = 0; axis < 3; axis++)
            vf_store(all->normal[axis] + at,
                     vf_select(mine, gradient[axis], vf_load(all->normal[axis] + at)));
    }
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
    batch job = {mesher, .room = &mesher->roots};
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
        LWI_TRY(find_gradients(&job));
        settle(&job);
    }
    return LW_OK;
}

const lwi_roots_table LWI_KERNEL(lwi_roots) = {from_field};
