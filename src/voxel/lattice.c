/* Sampling a lattice, sparsely where the field's slope is known.
 *
 * Every eighth corner is sampled, and then the spacing is halved three times. A new corner lies
 * midway between two, four or eight parents. If they are all far from the surface on one side, it
 * takes the value of the nearest. Parents never leave a chunk's face or edge, so a value depends on
 * its level and position alone, and chunks that touch agree. */
#include "voxel/edits/edits.h"

#define FIRST_STRIDE 8

typedef struct sampling {
    const lw_voxel *voxel;
    const lwi_lattice *lattice;
    lwi_probes *probes;
    float *out;
    double places[3][LWI_CORNERS];
    size_t waiting;
    lw_error *error;
} sampling;

static lw_status flush(sampling *job)
{
    lwi_probes *probes = job->probes;
    LWI_TRY(lwi_source_densities(job->voxel, probes->positions, job->waiting, job->lattice->level,
                                 probes->values, job->error));
    for (size_t i = 0; i < job->waiting; i++)
        job->out[probes->owners[i]] = probes->values[i];
    job->waiting = 0;
    return LW_OK;
}

static uint32_t row_start(const sampling *job, uint32_t y, uint32_t z)
{
    return (z * job->lattice->count[1] + y) * job->lattice->count[0];
}

static void ask(sampling *job, uint32_t row, uint32_t x, uint32_t y, uint32_t z)
{
    double *position = job->probes->positions + 3 * job->waiting;
    position[0] = job->places[0][x];
    position[1] = job->places[1][y];
    position[2] = job->places[2][z];
    job->probes->owners[job->waiting++] = row + x;
}

/* `far` holds the least distance from 0 at which a corner is skipped, by its count of odd axes. */
static void refine_row(sampling *job, uint32_t y, uint32_t z, uint32_t stride, const float far[4])
{
    uint32_t dy = y & stride, dz = z & stride, odd = !!dy + !!dz, row = row_start(job, y, z);
    const float *a = job->out + row_start(job, y - dy, z - dz);
    const float *b = job->out + row_start(job, y + dy, z - dz);
    const float *c = job->out + row_start(job, y - dy, z + dz);
    const float *d = job->out + row_start(job, y + dy, z + dz);
    float *out = job->out + row, last_low = 0, last_high = 0;
    for (uint32_t x = 0; x < job->lattice->count[0]; x += 2 * stride) {
        float low = LWI_MIN(LWI_MIN(a[x], b[x]), LWI_MIN(c[x], d[x]));
        float high = LWI_MAX(LWI_MAX(a[x], b[x]), LWI_MAX(c[x], d[x]));
        float both_low = LWI_MIN(low, last_low), both_high = LWI_MAX(high, last_high);
        if (x && both_low > far[odd + 1])
            out[x - stride] = both_low;
        else if (x && both_high < -far[odd + 1])
            out[x - stride] = both_high;
        else if (x)
            ask(job, row, x - stride, y, z);
        if (low > far[odd])
            out[x] = low;
        else if (high < -far[odd])
            out[x] = high;
        else if (odd)
            ask(job, row, x, y, z);
        last_low = low;
        last_high = high;
    }
}

static lw_status sample_at_stride(sampling *job, uint32_t stride, bool refining)
{
    const uint32_t *count = job->lattice->count;
    double reach = job->voxel->skipping_slope * lwi_voxel_size(job->voxel, job->lattice->level);
    float far[4];
    for (int odd = 0; odd < 4; odd++)
        far[odd] = lwi_tidy(reach * stride * sqrt(odd));
    for (uint32_t z = 0; z < count[2]; z += stride) {
        for (uint32_t y = 0; y < count[1]; y += stride) {
            if (job->waiting > LWI_PROBES - LWI_CORNERS)
                LWI_TRY(flush(job));
            if (refining)
                refine_row(job, y, z, stride, far);
            for (uint32_t x = 0; !refining && x < count[0]; x += stride)
                ask(job, row_start(job, y, z), x, y, z);
        }
    }
    return flush(job);
}

static lw_status sample_formula(const lw_voxel *voxel, const lwi_lattice *lattice, float *out,
                                lw_error *error)
{
    lw_noise_grid_desc box = {.size = sizeof box};
    for (int axis = 0; axis < 3; axis++) {
        box.count[axis] = lattice->count[axis];
        box.first[axis] = lattice->first[axis];
        box.step[axis] = lwi_voxel_size(voxel, lattice->level);
    }
    return lw_formula_grid(voxel->desc.formula, &box, out, error);
}

static lw_status sample_source(const lw_voxel *voxel, const lwi_lattice *lattice,
                               lwi_probes *probes, float *out, lw_error *error)
{
    if (voxel->desc.samples) {
        lwi_volume_copy(&voxel->desc, lattice, out);
        return LW_OK;
    }
    if (voxel->desc.formula)
        return sample_formula(voxel, lattice, out, error);
    sampling job = {voxel, lattice, probes, out, .error = error};
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < lattice->count[axis]; i++)
            job.places[axis][i] =
                (double)(lattice->first[axis] + i) * lwi_voxel_size(voxel, lattice->level);
    }
    uint32_t stride = voxel->skipping_slope > 0 ? FIRST_STRIDE : 1;
    LWI_TRY(sample_at_stride(&job, stride, false));
    while (stride /= 2)
        LWI_TRY(sample_at_stride(&job, stride, true));
    return LW_OK;
}

lw_status lwi_sample_lattice(const lw_voxel *voxel, const lwi_lattice *lattice, lwi_probes *probes,
                             float *out, lw_error *error)
{
    LWI_TRY(sample_source(voxel, lattice, probes, out, error));
    return lwi_edit_lattice(voxel, lattice, out, error);
}
