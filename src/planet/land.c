/* The land stage: a coast from a smooth field cut at the sea's level, with ridged mountains on it.
 *
 * Fields are sampled in a space in which the world has radius 1. A flat map of continents is laid
 * on the sphere as Mercator's is, which keeps shapes true. */
#include "planet/erosion.h"

#include "core/jobs.h"
#include "core/random.h"
#include "core/sort.h"

#include <world/noise.h>

#define BLOCK 256

/* Cells that are sampled to find the sea's level. */
#define SEA_SAMPLES 65536

/* Heights on a world of Earth's size, in m. */
#define PLAINS_HEIGHT 700.0
#define MOUNTAIN_HEIGHT 5200.0
#define SHELF_DEPTH 150.0
#define OCEAN_DEPTH 4300.0

enum {
    WARP_X,
    WARP_Y,
    WARP_Z,
    COAST,
    RANGES,
    RIDGES,
    HILLS,
    ROCK,
    FIELDS
};

typedef struct land {
    const lwi_stage *stage;
    lw_splat *continents; /* NULL for an island. */
    lw_noise *noise[FIELDS];
    double height_scale, plains_height;
    float sea_level;
    float *relief, *uplift, *hardness;
} land;

/* Metres to one unit of the sampled space. */
static double world_radius(const lwi_stage *stage)
{
    const lw_surface *surface = stage->surface;
    if (surface->kind == LW_SURFACE_SPHERE)
        return surface->radius;
    return stage->desc->shape == LW_SHAPE_ISLAND ? 1.3 * sqrt(surface->area)
                                                 : surface->width / (2 * LWI_PI);
}

/* `lap` moves a flat map's cell by its whole depth, for blending across a seam. */
static lwi_vec3 place_of(const land *job, uint32_t cell, int lap)
{
    const lw_surface *surface = job->stage->surface;
    if (surface->kind == LW_SURFACE_SPHERE)
        return surface->directions[cell];
    lwi_vec3 at = lwi_scale(lwi_surface_position(surface, cell), 1 / world_radius(job->stage));
    if (!job->continents)
        return at;
    double north = (0.5 - lap) * surface->depth / world_radius(job->stage) - at.z;
    return lwi_direction(lwi_asin(lwi_tanh(north)), at.x);
}

/* What an island's field loses with the distance from its centre. The later terms keep the coast
 * off the map's edge. */
static double falloff(const lw_surface *surface, uint32_t cell)
{
    lwi_vec3 at = lwi_surface_position(surface, cell);
    double x = 2 * at.x / surface->width - 1, z = 2 * at.z / surface->depth - 1;
    double square = x * x + z * z;
    return 2.2 * square + 3 * square * square * square + 5 * lwi_smoothstep(0.85, 1, square);
}

typedef struct block {
    double places[3 * BLOCK];
    float value[FIELDS][BLOCK];
} block;

static void sample(const land *job, uint32_t first, uint32_t count, int lap, int from, int to,
                   block *out)
{
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 at = place_of(job, first + i, lap);
        memcpy(out->places + 3 * i, &at, sizeof at);
    }
    for (int axis = 0; axis < 3; axis++)
        lw_noise_points(job->noise[WARP_X + axis], out->places, count, out->value[axis]);
    for (uint32_t i = 0; i < 3 * count; i++)
        out->places[i] += 0.16 * out->value[i % 3][i / 3];
    for (int field = from; field <= to; field++)
        lw_noise_points(job->noise[field], out->places, count, out->value[field]);
    if (from != COAST)
        return;
    float *coast = out->value[COAST], *splats = out->value[WARP_X];
    if (job->continents)
        lw_splat_points(job->continents, out->places, count, splats);
    for (uint32_t i = 0; i < count; i++)
        coast[i] = job->continents
                       ? splats[i] + 3.4f * coast[i]
                       : (float)(3.6 * coast[i] - falloff(job->stage->surface, first + i));
}

/* Where a map wraps from north to south, its last rows fade into what lies before its first. */
static void sample_seamless(const land *job, uint32_t first, uint32_t count, int from, int to,
                            block *out)
{
    const lw_surface *surface = job->stage->surface;
    sample(job, first, count, 0, from, to, out);
    if (!(surface->wrap & LW_WRAP_Z) || !job->continents)
        return;
    block other;
    sample(job, first, count, -1, from, to, &other);
    for (uint32_t i = 0; i < count; i++) {
        double fade =
            lwi_smoothstep(0.7, 1, lwi_surface_position(surface, first + i).z / surface->depth);
        for (int field = from; field <= to; field++)
            out->value[field][i] =
                (float)lwi_lerp(out->value[field][i], other.value[field][i], fade);
    }
}

static void draw_coast_field(void *data, size_t begin, size_t end)
{
    const land *job = data;
    block fields;
    for (size_t first = begin; first < end; first += BLOCK) {
        uint32_t count = (uint32_t)LWI_MIN(BLOCK, end - first);
        sample_seamless(job, (uint32_t)first, count, COAST, COAST, &fields);
        memcpy(job->relief + first, fields.value[COAST], count * sizeof(float));
    }
}

static float find_sea_level(const land *job, uint64_t *samples)
{
    const lw_surface *surface = job->stage->surface;
    uint32_t count = LWI_MIN(surface->count, SEA_SAMPLES);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell =
            count == surface->count ? i : lwi_below(LWI_PURPOSE_LAND, i, surface->count);
        samples[i] = lwi_sort_item(job->relief[cell], cell);
        total += lwi_surface_area(surface, cell);
    }
    lwi_sort(samples, samples + count, count);
    double fraction = job->stage->desc->ocean_fraction, left = fraction * total;
    uint32_t at = 0;
    while (at + 1 < count && (left -= lwi_surface_area(surface, (uint32_t)samples[at])) > 0)
        at++;
    return job->relief[(uint32_t)samples[at]] + (fraction == 0   ? -0.5f
                                                 : fraction == 1 ? 0.5f
                                                                 : 0.0f);
}

static void shape_cells(void *data, size_t begin, size_t end)
{
    const land *job = data;
    block fields;
    for (size_t first = begin; first < end; first += BLOCK) {
        uint32_t count = (uint32_t)LWI_MIN(BLOCK, end - first);
        sample_seamless(job, (uint32_t)first, count, RANGES, ROCK, &fields);
        for (uint32_t i = 0; i < count; i++) {
            double inland = job->relief[first + i] - job->sea_level, height, rising = 0;
            double ridge = 0.5 + 0.5 * fields.value[RIDGES][i], hills = fields.value[HILLS][i];
            if (inland >= 0) {
                double belt = job->continents
                                  ? lwi_smoothstep(0.2, 0, fabs((double)fields.value[RANGES][i]))
                                  : lwi_smoothstep(-0.2, 0.35, fields.value[RANGES][i]);
                double ashore = inland / (inland + 0.5);
                double mountains = MOUNTAIN_HEIGHT * ashore * belt * (0.25 + ridge * ridge);
                height = job->plains_height * ashore * (1 + 1.5 * hills) + mountains;
                height = LWI_MAX(height, 0);
                rising = LWI_SUSTAINING_UPLIFT * height;
            } else {
                height = -SHELF_DEPTH * lwi_clamp(-inland / 0.15, 0.001, 1) -
                         OCEAN_DEPTH * lwi_smoothstep(0.1, 0.8, -inland) *
                             (1.15 + 0.5 * hills - 0.35 * ridge);
            }
            job->relief[first + i] = lwi_tidy(height * job->height_scale);
            job->uplift[first + i] = lwi_tidy(rising * job->height_scale);
            job->hardness[first + i] = (float)lwi_exp(1.8 * fields.value[ROCK][i]);
        }
    }
}

static lw_status make_fields(land *job)
{
    static const struct {
        double scale, gain;
        uint32_t fractal, octaves;
    } fields[FIELDS] = {
        [WARP_X] = {0.45, 0.5, LW_FRACTAL_FBM, 4},  [WARP_Y] = {0.45, 0.5, LW_FRACTAL_FBM, 4},
        [WARP_Z] = {0.45, 0.5, LW_FRACTAL_FBM, 4},  [COAST] = {0.25, 0.62, LW_FRACTAL_FBM, 9},
        [RANGES] = {0.55, 0.45, LW_FRACTAL_FBM, 3}, [RIDGES] = {0.14, 0.5, LW_FRACTAL_RIDGED, 6},
        [HILLS] = {0.12, 0.65, LW_FRACTAL_FBM, 8},  [ROCK] = {0.1, 0.85, LW_FRACTAL_FBM, 7},
    };
    const lwi_stage *stage = job->stage;
    uint64_t key = lwi_key(stage->desc->seed, LWI_PURPOSE_LAND);
    for (int field = 0; field < FIELDS; field++) {
        lw_noise_desc desc;
        lw_noise_desc_init(&desc, sizeof desc);
        desc.seed = lwi_draw(key, (uint64_t)field);
        desc.scale = fields[field].scale;
        desc.gain = fields[field].gain;
        desc.fractal = fields[field].fractal;
        desc.octaves = fields[field].octaves;
        LWI_TRY(lw_noise_create(stage->surface->context, &desc, &job->noise[field], stage->error));
    }
    if (stage->desc->shape == LW_SHAPE_ISLAND)
        return LW_OK;
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.seed = lwi_draw(key, FIELDS);
    desc.profile = LW_PROFILE_SMOOTH;
    desc.count = 2000;
    desc.min_radius = 0.15;
    desc.max_radius = 0.9;
    return lw_splat_create(stage->surface->context, &desc, &job->continents, stage->error);
}

lw_status lwi_land_stage(lwi_stage *stage)
{
    land job = {
        .stage = stage,
        .relief = lwi_stage_output(stage, "relief", LW_LAYER_F32),
        .uplift = lwi_stage_output(stage, "uplift", LW_LAYER_F32),
        .hardness = lwi_stage_output(stage, "hardness", LW_LAYER_F32),
    };
    uint64_t *samples = lwi_scratch_alloc(
        &stage->scratch, 2 * LWI_MIN(stage->surface->count, SEA_SAMPLES), sizeof *samples);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    /* A small world's mountains are lower than Earth's, but not in proportion. */
    double radius = world_radius(stage);
    double smallness = radius / (radius + 90000);
    job.height_scale = stage->desc->height_scale * smallness;
    job.plains_height = PLAINS_HEIGHT * sqrt(smallness);

    lw_status status = make_fields(&job);
    if (status == LW_OK) {
        lw_context *context = stage->surface->context;
        lwi_parallel(context, stage->surface->count, LWI_CELL_GRAIN, draw_coast_field, &job);
        job.sea_level = find_sea_level(&job, samples);
        lwi_parallel(context, stage->surface->count, LWI_CELL_GRAIN, shape_cells, &job);
    }
    for (int field = 0; field < FIELDS; field++)
        lw_noise_destroy(job.noise[field]);
    lw_splat_destroy(job.continents);
    return status;
}
