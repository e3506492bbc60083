/* The land stage: continents on plates, cut at the level that leaves the ocean its share.
 *
 * A survey of fixed places finds the levels of the coast and the tablelands, whatever the cells.
 * Each cell is then shaped alone, and the sea moves the few metres that make its share exact. */
#include "planet/land.h"

#include "core/jobs.h"
#include "core/random.h"
#include "core/sort.h"
#include "planet/erosion.h"

#define SURVEY_PLACES 8192

/* The share of the ocean that volcanoes turn into islands. */
#define VOLCANIC_ISLANDS 0.006

/* The share of the land that stands above this many metres. Erosion brings it down to about
 * Earth's 0.26. */
#define HIGHLAND 1000.0
#define LEAST_HIGHLAND 0.33
#define MOST_HIGHLAND 0.4

/* A flat world has plates if the root of its area is this many metres or more. */
#define LEAST_PLATED_SIDE 500e3

/* Without borders the old ranges are the only ones, and are this many times as high. */
#define SOLE_RANGES 1.9

/* Cells between reports of progress. */
#define ROUND ((size_t)32 * LWI_CELL_GRAIN)

typedef struct land {
    const lw_surface *surface;
    lwi_land_layers layers;
    lwi_land_space space;
    lwi_land_fields fields;
    lwi_plates plates;
    lwi_hotspot hotspots[LWI_HOTSPOTS];
    uint64_t *survey;
    lwi_setting *surveyed;
    uint32_t survey_count;
    size_t first_cell; /* Of this round. */
    lwi_land_levels levels;
    double height_scale;
    float sea_level;
} land;

static lwi_land_space space_of(const lw_surface *surface)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return (lwi_land_space){.round = true, .radius = surface->radius};
    double radius = sqrt(surface->area / (4 * LWI_PI));
    return (lwi_land_space){false, surface->wrap, radius, surface->width / radius,
                            surface->depth / radius};
}

/* Finds the settings of a batch's places, and hands each to `use`. */
static inline void visit_batch(const land *job, lwi_land_batch *batch, size_t first,
                               void (*use)(const land *, const lwi_setting *, size_t))
{
    lwi_plume plumes[LWI_LAND_BATCH];
    double crust[LWI_LAND_BATCH];
    lwi_land_sample(&job->fields, batch);
    job->plates.kernels->find_tectonics(&job->plates, batch);
    lwi_find_plumes(&job->space, job->hotspots, batch, plumes);
    lwi_find_crust(batch, crust);
    lwi_land_sample_continents(&job->fields, batch, crust, job->levels.coast - LWI_OPEN_OCEAN);
    for (uint32_t i = 0; i < batch->count; i++) {
        lwi_setting setting;
        setting.crust = crust[i];
        setting.plume = plumes[i];
        lwi_read_setting(batch, i, &setting);
        use(job, &setting, first + i);
    }
}

static void record_place(const land *job, const lwi_setting *setting, size_t index)
{
    job->surveyed[index] = *setting;
    job->survey[index] = lwi_sort_item((float)setting->crust, (uint32_t)index);
}

/* The places are a Fibonacci lattice. */
static void survey_places(void *data, size_t begin, size_t end)
{
    const land *job = data;
    lwi_land_batch batch;
    for (size_t first = begin; first < end; first += LWI_LAND_BATCH) {
        batch.count = (uint32_t)LWI_MIN(LWI_LAND_BATCH, end - first);
        for (uint32_t i = 0; i < batch.count; i++) {
            double index = (double)(first + i) + 0.5, turns = index * 0.6180339887498949;
            batch.place[i] =
                lwi_land_place(&job->space, turns - floor(turns), index / job->survey_count);
        }
        visit_batch(job, &batch, first, record_place);
    }
}

/* Tablelands make up what highland the ranges leave wanting. The land is the sorted survey from
 * `coast` on. */
static void find_tableland_level(land *job, uint32_t coast, double highland_share)
{
    job->levels.tableland = 0.15;
    for (int halvings = 2; halvings <= 8; halvings++) {
        double step = 1.0 / (1 << halvings);
        uint32_t high = 0;
        for (uint32_t rank = coast + 1; rank < job->survey_count; rank++) {
            const lwi_setting *at = &job->surveyed[(uint32_t)job->survey[rank]];
            high += lwi_land_height(at, &job->levels) > HIGHLAND;
        }
        job->levels.tableland += high > highland_share * (job->survey_count - coast) ? step : -step;
    }
}

static lw_status find_levels(land *job, lwi_stage *stage)
{
    uint32_t count = job->survey_count = LWI_MIN(job->surface->count, SURVEY_PLACES);
    job->survey = lwi_scratch_alloc(&stage->scratch, 2 * count, sizeof *job->survey);
    job->surveyed = lwi_scratch_alloc(&stage->scratch, count, sizeof *job->surveyed);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    job->levels.coast = -INFINITY; /* Any place may yet be land. */
    lwi_parallel(job->surface->context, count, LWI_LAND_BATCH, survey_places, job);
    lwi_sort(job->survey, job->survey + count, count);
    double ocean = stage->desc->ocean_fraction;
    uint32_t coast = (uint32_t)lwi_clamp(ocean * (1 + VOLCANIC_ISLANDS) * count, 0, count - 1);
    /* With no sea at all, the hollows that the survey missed must be land too. */
    job->levels.coast =
        job->surveyed[(uint32_t)job->survey[coast]].crust - lwi_smoothstep(0.002, 0, ocean);
    job->levels.old_ranges = job->plates.count > 1 ? 1 : SOLE_RANGES;
    find_tableland_level(
        job, coast, lwi_lerp(LEAST_HIGHLAND, MOST_HIGHLAND, lwi_uniform(~job->plates.key, ~0u)));
    return LW_OK;
}

static void shape_cell(const land *job, const lwi_setting *setting, size_t cell)
{
    lwi_ground ground = lwi_ground_at(setting, &job->levels);
    job->layers.relief[cell] = lwi_tidy(ground.height);
    job->layers.uplift[cell] = lwi_tidy(LWI_SUSTAINING_UPLIFT * ground.rising);
    job->layers.hardness[cell] = (float)ground.hardness;
    job->layers.rock_age[cell] = lwi_tidy(ground.rock_age);
    job->layers.volcanism[cell] = lwi_tidy(ground.volcanism);
    job->layers.plate[cell] = job->plates.plate[setting->image].index;
}

static void shape_batch(const land *job, uint32_t first, uint32_t count)
{
    lwi_land_batch batch;
    batch.count = count;
    for (uint32_t i = 0; i < count; i++)
        batch.place[i] =
            lwi_scale(lwi_surface_position(job->surface, first + i), 1 / job->space.radius);
    visit_batch(job, &batch, first, shape_cell);
}

static void shape_cells(void *data, size_t begin, size_t end)
{
    const land *job = data;
    for (size_t at = begin; at < end; at += LWI_LAND_BATCH)
        shape_batch(job, (uint32_t)(job->first_cell + at),
                    (uint32_t)LWI_MIN(LWI_LAND_BATCH, end - at));
}

/* Until now the uplift has been a share of the height. */
static void flood_cells(void *data, size_t begin, size_t end)
{
    const land *job = data;
    for (size_t cell = begin; cell < end; cell++) {
        double height = ((double)job->layers.relief[cell] - job->sea_level) * job->height_scale;
        job->layers.relief[cell] = lwi_tidy(height);
        job->layers.uplift[cell] = lwi_tidy(job->layers.uplift[cell] * LWI_MAX(height, 0));
    }
}

static lw_status make_continents(land *job, lwi_stage *stage)
{
    const lw_surface *surface = stage->surface;
    const float *guide;
    LWI_TRY(lwi_stage_optional(stage, "guide", -1, 1, &guide));
    job->space = space_of(surface);
    job->height_scale = stage->desc->height_scale * lwi_smallness(job->space.radius);
    bool plated = job->space.round || sqrt(surface->area) >= LEAST_PLATED_SIDE;
    LWI_TRY(lwi_land_fields_init(&job->fields, stage, &job->space, guide));
    LWI_TRY(lwi_lay_plates(&job->plates, stage, &job->fields, plated ? stage->desc->plates : 1));
    lwi_lay_hotspots(&job->plates, &job->fields, job->hotspots);
    LWI_TRY(find_levels(job, stage));
    for (; job->first_cell < surface->count; job->first_cell += ROUND) {
        double done = 0.05 + 0.9 * (double)job->first_cell / surface->count;
        LWI_TRY(lwi_progress_report(&stage->progress, done, stage->error));
        lwi_parallel(surface->context, LWI_MIN(ROUND, surface->count - job->first_cell),
                     LWI_CELL_GRAIN / 4, shape_cells, job);
    }
    LWI_TRY(lwi_find_sea_level(stage, job->layers.relief, &job->sea_level));
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, flood_cells, job);
    return LW_OK;
}

lw_status lwi_land_stage(lwi_stage *stage)
{
    land job = {.surface = stage->surface};
    job.layers.relief = lwi_stage_output(stage, "relief", LW_LAYER_F32);
    job.layers.uplift = lwi_stage_output(stage, "uplift", LW_LAYER_F32);
    job.layers.hardness = lwi_stage_output(stage, "hardness", LW_LAYER_F32);
    job.layers.rock_age = lwi_stage_output(stage, "rock_age", LW_LAYER_F32);
    job.layers.volcanism = lwi_stage_output(stage, "volcanism", LW_LAYER_F32);
    job.layers.plate = lwi_stage_output(stage, "plate", LW_LAYER_U32);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    if (stage->desc->shape == LW_PLANET_SHAPE_ISLAND)
        return lwi_make_island(stage, &job.layers);
    lw_status status = make_continents(&job, stage);
    lwi_land_fields_free(&job.fields);
    return status;
}
