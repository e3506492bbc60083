/* An island: fractal noise less the distance from the map's centre, cut at the sea's level, with
 * ridged mountains on it. Its heights and hardness are tuned so that its rivers obey real laws. */
#include "planet/land.h"

#include "core/jobs.h"
#include "core/random.h"
#include "planet/erosion.h"

#define BLOCK 256

/* Heights on a world of Earth's size, in m. */
#define PLAINS_HEIGHT 700.0
#define MOUNTAIN_HEIGHT 5200.0
#define SHELF_DEPTH 150.0
#define OCEAN_DEPTH 4300.0

/* The plains go on rising far inland. If they levelled off near the coast, the ranges would ring a
 * bowl that drains half the island by one river. They have half of DOME_HEIGHT, a multiple of
 * PLAINS_HEIGHT, where the coast's field is DOME_REACH above the sea's level. */
#define DOME_HEIGHT 1.12
#define DOME_REACH 0.75

/* Millions of years: the age of its rock of ordinary hardness. */
#define BASEMENT_AGE 300.0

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

typedef struct island {
    const lw_surface *surface;
    const lwi_land_layers *layers;
    const float *guide;
    lw_noise *noise[FIELDS];
    double radius; /* Metres to one unit of the sampled space. */
    double height_scale, plains_height;
    float sea_level;
} island;

/* What the field loses with the distance from the centre. The later terms keep the coast off the
 * map's edge. */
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

static void sample(const island *job, uint32_t first, uint32_t count, int from, int to, block *out)
{
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_scale(lwi_surface_position(job->surface, first + i), 1 / job->radius);
        memcpy(out->places + 3 * i, &at, sizeof at);
    }
    for (int axis = 0; axis < 3; axis++)
        lw_noise_points(job->noise[WARP_X + axis], out->places, count, out->value[axis]);
    for (uint32_t i = 0; i < 3 * count; i++)
        out->places[i] += 0.16 * out->value[i % 3][i / 3];
    for (int field = from; field <= to; field++)
        lw_noise_points(job->noise[field], out->places, count, out->value[field]);
}

static void draw_coast_field(void *data, size_t begin, size_t end)
{
    const island *job = data;
    block fields;
    for (size_t first = begin; first < end; first += BLOCK) {
        uint32_t count = (uint32_t)LWI_MIN(BLOCK, end - first);
        sample(job, (uint32_t)first, count, COAST, COAST, &fields);
        for (uint32_t i = 0, cell = (uint32_t)first; i < count; i++, cell++) {
            double guided = job->guide ? 2.5 * job->guide[cell] : 0;
            job->layers->relief[cell] =
                (float)(3.6 * fields.value[COAST][i] - falloff(job->surface, cell) + guided);
        }
    }
}

static void shape_cell(const island *job, const block *fields, uint32_t i, size_t cell)
{
    const lwi_land_layers *layers = job->layers;
    double inland = layers->relief[cell] - job->sea_level, height, rising = 0, young = 0;
    double ridge = 0.5 + 0.5 * fields->value[RIDGES][i], hills = fields->value[HILLS][i];
    if (inland >= 0) {
        double belt = lwi_smoothstep(-0.2, 0.35, fields->value[RANGES][i]);
        double ashore = inland / (inland + 0.5);
        double mountains = MOUNTAIN_HEIGHT * ashore * belt * (0.25 + ridge * ridge);
        double dome = DOME_HEIGHT * inland / (inland + DOME_REACH);
        height = job->plains_height * dome * (1 + 1.5 * hills) + mountains;
        height = LWI_MAX(height, 0);
        rising = LWI_SUSTAINING_UPLIFT * height;
        young = ashore * belt;
    } else {
        height =
            -SHELF_DEPTH * lwi_clamp(-inland / 0.15, 0.001, 1) -
            OCEAN_DEPTH * lwi_smoothstep(0.1, 0.8, -inland) * (1.15 + 0.5 * hills - 0.35 * ridge);
    }
    layers->relief[cell] = lwi_tidy(height * job->height_scale);
    layers->uplift[cell] = lwi_tidy(rising * job->height_scale);
    layers->hardness[cell] = (float)lwi_exp(1.8 * fields->value[ROCK][i]);
    layers->rock_age[cell] = (float)(BASEMENT_AGE * layers->hardness[cell] * (1 - 0.95 * young));
    layers->volcanism[cell] = lwi_tidy(young * lwi_smoothstep(0.6, 1, ridge));
    layers->plate[cell] = 0;
}

static void shape_cells(void *data, size_t begin, size_t end)
{
    block fields;
    for (size_t first = begin; first < end; first += BLOCK) {
        uint32_t count = (uint32_t)LWI_MIN(BLOCK, end - first);
        sample(data, (uint32_t)first, count, RANGES, ROCK, &fields);
        for (uint32_t i = 0; i < count; i++)
            shape_cell(data, &fields, i, first + i);
    }
}

static lw_status make_fields(island *job, const lwi_stage *stage)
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
    return LW_OK;
}

static lw_status shape_island(island *job, lwi_stage *stage)
{
    const lw_surface *surface = stage->surface;
    LWI_TRY(lwi_stage_optional(stage, "guide", -1, 1, &job->guide));
    LWI_TRY(make_fields(job, stage));
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, draw_coast_field, job);
    LWI_TRY(lwi_progress_report(&stage->progress, 0.4, stage->error));
    LWI_TRY(lwi_find_sea_level(stage, job->layers->relief, &job->sea_level));
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, shape_cells, job);
    return LW_OK;
}

lw_status lwi_make_island(lwi_stage *stage, const lwi_land_layers *layers)
{
    double radius = 1.3 * sqrt(stage->surface->area), smallness = lwi_smallness(radius);
    island job = {
        .surface = stage->surface,
        .layers = layers,
        .radius = radius,
        .height_scale = stage->desc->height_scale * smallness,
        .plains_height = PLAINS_HEIGHT * sqrt(smallness),
    };
    lw_status status = shape_island(&job, stage);
    for (int field = 0; field < FIELDS; field++)
        lw_noise_destroy(job.noise[field]);
    return status;
}
