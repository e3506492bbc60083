/* Baking a tile's shapes into samples. */
#include "core/memory.h"
#include "voxel/edits/tree.h"

#define FINEST_SAMPLES ((LWI_FINEST_CUTS + 1) * (LWI_FINEST_CUTS + 1) * (LWI_FINEST_CUTS + 1))

/* Coarser samples do if they are off by no more than TOLERANCE wherever either they or the truth
 * are within NEAR of 0, and have the right sign elsewhere. Both are in a sample's units. */
#define TOLERANCE (0.03f * LWI_BAKED_UNIT)
#define NEAR (0.1f * LWI_BAKED_UNIT)

/* Voxels from a cube of paint's centre within which an added shape gives it its material. */
#define PAINT_BLUR 0.3

typedef struct oven {
    const lw_voxel *voxel;
    const int64_t *corner;
    const lwi_baked *before;
    lwi_shape *shapes[LWI_MOST_SHAPES + 1]; /* Those that matter in the voxel in hand. */
    size_t count;
    lwi_baked_form form;
    size_t sample_count;
    float bounds[2][FINEST_SAMPLES + LWI_STRIP_BLOCK]; /* Metres, and then samples' units. */
    int16_t samples[2 * LWI_TILE_VOXELS * FINEST_SAMPLES];
} oven;

/* Fills a strip with the places from `first` of a cube of `side` cubed, `step` voxels apart. */
static void lay_out(const oven *job, const double start[3], double step, size_t side, size_t first,
                    lwi_strip *strip)
{
    double places[3][LWI_FINEST_CUTS + 1];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i <= LWI_FINEST_CUTS; i++)
            places[axis][i] = ((double)job->corner[axis] + start[axis] + step * (double)i) *
                              job->voxel->desc.voxel_size;
    }
    strip->count = LWI_MIN(side * side * side - first, LWI_STRIP_POINTS);
    size_t x = first % side, y = first / side % side, z = first / side / side;
    for (size_t i = 0; i < strip->count; i++) {
        strip->at[0][i] = places[0][x];
        strip->at[1][i] = places[1][y];
        strip->at[2][i] = places[2][z];
        x = x + 1 < side ? x + 1 : 0;
        y = x ? y : y + 1 < side ? y + 1 : 0;
        z += !x && !y;
    }
    lwi_pad_strip(strip);
}

/* Spreads a voxel's samples over a lattice of `wanted` cuts, one axis at a time. */
static void spread(const int16_t *samples, size_t cuts, size_t wanted, float *out)
{
    size_t row = wanted + 1, slice = row * row;
    size_t skip = cuts > wanted ? cuts / wanted : 1, step = cuts > wanted ? 1 : wanted / cuts;
    for (size_t z = 0; z < row; z += step) {
        for (size_t y = 0; y < row; y += step) {
            const int16_t *from =
                samples + (z / step * skip * (cuts + 1) + y / step * skip) * (cuts + 1);
            for (size_t x = 0, i = 0; x < row; x += step, i += skip)
                out[z * slice + y * row + x] = from[i];
        }
    }
    for (; step > 1; step /= 2) {
        size_t half = step / 2;
        for (size_t z = 0; z < row; z += step) {
            for (size_t y = 0; y < row; y += step) {
                for (float *at = out + z * slice + y * row + half;
                     at < out + z * slice + (y + 1) * row; at += step)
                    *at = (*(at - half) + at[half]) / 2;
            }
            for (size_t y = half; y < row; y += step) {
                for (float *at = out + z * slice + y * row; at < out + z * slice + (y + 1) * row;
                     at += half)
                    *at = (*(at - half * row) + at[half * row]) / 2;
            }
        }
        for (size_t z = half; z < row; z += step) {
            for (size_t y = 0; y < row; y += half) {
                for (float *at = out + z * slice + y * row; at < out + z * slice + (y + 1) * row;
                     at += half)
                    *at = (*(at - half * slice) + at[half * slice]) / 2;
            }
        }
    }
}

static void find_bounds(oven *job, int which, const double start[3], uint32_t cuts)
{
    const lwi_shape_table *kernels = lwi_shape_kernels(job->voxel);
    float metres = (float)(job->voxel->desc.voxel_size / LWI_BAKED_UNIT);
    size_t total = lwi_samples_for(cuts);
    for (int k = 0; k < 2; k++) {
        const lwi_baked *before = job->before;
        if (before)
            spread(before->samples + before->first[k][which],
                   lwi_baked_cuts(&before->form, k, which), cuts, job->bounds[k]);
        for (size_t i = 0; i < total; i++)
            job->bounds[k][i] = (before ? job->bounds[k][i]
                                 : k    ? LWI_UNBOUND
                                        : -LWI_UNBOUND) *
                                metres;
    }
    for (size_t first = 0; first < total && job->count; first += LWI_STRIP_POINTS) {
        lwi_strip strip;
        lay_out(job, start, 1.0 / cuts, cuts + 1, first, &strip);
        for (size_t i = 0; i < job->count; i++)
            kernels->apply(job->shapes[i], &strip, job->bounds[0] + first, job->bounds[1] + first);
    }
    for (int k = 0; k < 2; k++) {
        for (size_t i = 0; i < total; i++)
            job->bounds[k][i] =
                (lwi_clampf(job->bounds[k][i] / metres, -LWI_UNBOUND, LWI_UNBOUND) + 0x1.8p23f) -
                0x1.8p23f;
    }
}

/* Takes every `skip`th of a lattice of `cuts`. */
static void thin_out(const float *bounds, size_t cuts, size_t skip, int16_t *out)
{
    for (size_t z = 0; z <= cuts; z += skip) {
        for (size_t y = 0; y <= cuts; y += skip) {
            for (size_t x = 0; x <= cuts; x += skip)
                *out++ = (int16_t)bounds[(z * (cuts + 1) + y) * (cuts + 1) + x];
        }
    }
}

static bool is_faithful(const float *truth, const int16_t *samples, uint32_t cuts)
{
    float guess[FINEST_SAMPLES];
    spread(samples, cuts, LWI_FINEST_CUTS, guess);
    int wrong = 0;
    for (size_t i = 0; i < FINEST_SAMPLES; i++) {
        int clear =
            ((truth[i] > NEAR) & (guess[i] > NEAR)) | ((truth[i] < -NEAR) & (guess[i] < -NEAR));
        wrong |= !clear & (fabsf(truth[i] - guess[i]) > TOLERANCE);
    }
    return !wrong;
}

/* Whether a surface may pass between a lattice's samples. */
static bool nears_zero(const float *bounds, uint32_t cuts)
{
    float margin = NEAR + 0.87f * LWI_BAKED_UNIT / (float)cuts;
    int above = 1, below = 1;
    for (size_t i = 0; i < lwi_samples_for(cuts); i++) {
        above &= bounds[i] > margin;
        below &= bounds[i] < -margin;
    }
    return !above && !below;
}

static void keep(oven *job, int k, int which, uint32_t cuts)
{
    int16_t *out = job->samples + job->sample_count;
    uint32_t kept = 1;
    /* Samples never get coarser about a surface, so that errors do not add up from bake to bake. */
    bool near = cuts == LWI_FINEST_CUTS && nears_zero(job->bounds[k], cuts);
    if (near && job->before)
        kept = lwi_baked_cuts(&job->before->form, k, which);
    for (;; kept *= 2) {
        thin_out(job->bounds[k], cuts, cuts / kept, out);
        if (!near || kept == cuts || is_faithful(job->bounds[k], out, kept))
            break;
    }
    size_t count = lwi_samples_for(kept);
    bool same = k == 1 && kept == job->form.cuts[0][which] &&
                !memcmp(out, out - count, count * sizeof *out);
    job->form.cuts[k][which] = same ? 0 : (uint8_t)kept;
    job->sample_count += same ? 0 : count;
}

static void bake_voxel(oven *job, int which, lwi_shape *const *shapes, size_t count)
{
    double start[3];
    lwi_cube cube = {.scale = 0};
    for (int axis = 0; axis < 3; axis++) {
        int place = which >> LWI_TILE_SCALE * axis & (LWI_TILE_SIDE - 1);
        start[axis] = place;
        cube.corner[axis] = job->corner[axis] + place;
    }
    lw_box box = lwi_cube_box(job->voxel, cube);
    bool sampled = false; /* Such a shape's values are no distances, and promise nothing between. */
    job->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (shapes[i]->figure.action == LWI_PAINTS ||
            lwi_shape_reach(job->voxel, shapes[i], &box) == LWI_MISSES)
            continue;
        job->shapes[job->count++] = shapes[i];
        sampled |= shapes[i]->figure.kind >= LWI_FORMULA;
    }
    uint32_t cuts = 2;
    find_bounds(job, which, start, cuts);
    if (sampled || nears_zero(job->bounds[0], cuts) || nears_zero(job->bounds[1], cuts)) {
        cuts = LWI_FINEST_CUTS;
        find_bounds(job, which, start, cuts);
    }
    for (int k = 0; k < 2; k++)
        keep(job, k, which, cuts);
}

static void bake_materials(oven *job, lwi_shape *const *shapes, size_t count)
{
    uint16_t *materials = job->form.materials;
    for (size_t i = 0; i < LWI_PAINT_CELLS; i++)
        materials[i] = job->before ? job->before->form.materials[i] : LW_SOURCE_MATERIAL;
    float blur = (float)(PAINT_BLUR * job->voxel->desc.voxel_size);
    for (size_t first = 0; first < LWI_PAINT_CELLS; first += LWI_STRIP_POINTS) {
        lwi_strip strip;
        float distances[LWI_STRIP_POINTS];
        lay_out(job, (double[3]){0.25, 0.25, 0.25}, 0.5, LWI_PAINT_SIDE, first, &strip);
        for (size_t k = 0; k < count; k++) {
            lwi_shape_kernels(job->voxel)->distances(shapes[k], &strip, distances);
            for (size_t i = 0; i < strip.count; i++) {
                if (lwi_shape_cover(shapes[k], distances[i], blur) >= 0.5f)
                    materials[first + i] = lwi_shape_material(shapes[k], &strip, i);
            }
        }
    }
}

lwi_baked *lwi_bake(const lw_voxel *voxel, const int64_t corner[3], const lwi_baked *before,
                    lwi_shape *const *shapes, size_t count)
{
    oven *job = lwi_alloc(voxel->context, 1, sizeof *job);
    if (!job)
        return NULL;
    job->voxel = voxel;
    job->corner = corner;
    job->before = before;
    job->sample_count = 0;
    memset(job->bounds, 0, sizeof job->bounds);
    for (int which = 0; which < LWI_TILE_VOXELS; which++)
        bake_voxel(job, which, shapes, count);
    bake_materials(job, shapes, count);
    lwi_baked *baked = lwi_baked_create(voxel->context, &job->form, job->samples);
    lwi_free(job);
    return baked;
}
