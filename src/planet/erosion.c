/* The erosion stage. A sphere's landmasses are eroded each alone, and a flat surface whole. */
#include "planet/erosion.h"

#include "core/jobs.h"
#include "core/random.h"
#include "planet/climate.h"
#include "planet/landmasses.h"
#include "planet/runoff.h"
#include "planet/seasons.h"

/* The rain, in mm a year, at which a cell counts for its own area, and the limits of that weight.
 * Floods do the work, and they vary only as the root of the mean rain. */
#define ORDINARY_RAIN 900.0f
#define LEAST_WETNESS 0.3f
#define MOST_WETNESS 2.0f

/* What runs off from that rain, in mm a year, by which a river from beyond the map is an area. */
#define ORDINARY_RUNOFF 300.0

/* Winds shift over the ages, so only on a map much wider than this, in m, does one side stay
 * wet. */
#define LASTING_RAIN_SHADOW 3e5

/* Steps between reports of progress, during which a part keeps the cache to itself. */
#define STEPS_AT_ONCE 4

typedef struct part {
    lwi_erosion erosion;
    const uint32_t *cells; /* Each one's number on the whole surface; NULL if it is the whole. */
    bool failed;
} part;

typedef struct job {
    lwi_stage *stage;
    const float *relief, *uplift, *hardness, *rain, *temperature, *inflow;
    float *elevation, *sediment;
    uint8_t *outlet;
    float lowest; /* m: the sea, or the lowest ground if that is higher. */
    part *parts;
    uint32_t part_count, step;
} job;

static void even_out_rain(const lw_surface *surface, float *rain)
{
    double mean = 0,
           kept = surface->area / (surface->area + LASTING_RAIN_SHADOW * LASTING_RAIN_SHADOW);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        mean += (double)rain[cell] / surface->count;
    for (uint32_t cell = 0; cell < surface->count; cell++)
        rain[cell] = lwi_tidy(lwi_lerp(mean, rain[cell], kept));
}

static lw_status find_past_climate(job *work)
{
    lwi_stage *stage = work->stage;
    if (work->rain && work->temperature)
        return LW_OK;
    float *rain = lwi_stage_array(stage, sizeof *rain);
    float *temperature = lwi_stage_array(stage, sizeof *temperature);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    LWI_TRY(lwi_estimate_climate(stage, work->relief, rain, temperature));
    if (stage->surface->kind != LW_SURFACE_SPHERE)
        even_out_rain(stage->surface, rain);
    work->rain = work->rain ? work->rain : rain;
    work->temperature = work->temperature ? work->temperature : temperature;
    return LW_OK;
}

static void make_room(const job *work, part *piece, const lw_surface *surface)
{
    lwi_scratch *scratch = &work->stage->scratch;
    const lw_planet_desc *desc = work->stage->desc;
    lwi_erosion *erosion = &piece->erosion;
    float **arrays[] = {&erosion->height,   &erosion->sediment,    &erosion->uplift,
                        &erosion->softness, &erosion->temperature, &erosion->runoff,
                        &erosion->lowering, &erosion->change,      &erosion->plain};
    /* The padding keeps the arrays off each other's lines of the cache. */
    size_t stride = (size_t)(surface->count | 15) + 81;
    float *block = lwi_scratch_alloc(scratch, stride, LWI_COUNT(arrays) * sizeof *block);
    for (size_t i = 0; block && i < LWI_COUNT(arrays); i++)
        *arrays[i] = block + i * stride;
    erosion->surface = surface;
    erosion->share = lwi_tidy_height((float)(desc->erosion / desc->erosion_steps));
    erosion->stream = lwi_scratch_alloc(scratch, surface->count, sizeof *erosion->stream);
    erosion->troughs = lwi_scratch_alloc(scratch, surface->count, sizeof *erosion->troughs);
    lwi_drainage_init(&erosion->drainage, surface, NULL, NULL, scratch);
    if (work->part_count > 1)
        erosion->drainage.jobs = NULL;
}

static lw_status divide(job *work)
{
    lwi_stage *stage = work->stage;
    const lw_surface *surface = stage->surface;
    uint32_t lowest = lwi_lowest_cell(work->elevation, surface->count);
    work->lowest = LWI_MAX(work->elevation[lowest], 0);
    work->outlet = lwi_stage_array(stage, 1);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    /* The sediment serves as working room until its turn comes. */
    bool drains = lwi_find_outlets(surface, work->elevation, work->outlet, (void *)work->sediment);
    memset(work->sediment, 0, surface->count * sizeof *work->sediment);
    if (!drains)
        work->outlet[lowest] = LWI_OUTLET_SINK;

    uint32_t count = 1;
    const lwi_landmass *masses =
        drains && surface->kind == LW_SURFACE_SPHERE
            ? lwi_split_land(surface, work->outlet, &count, &stage->scratch)
            : NULL;
    work->parts = lwi_scratch_zero(&stage->scratch, count, sizeof *work->parts);
    work->part_count = work->parts ? count : 0;
    for (uint32_t i = 0; i < work->part_count; i++) {
        work->parts[i].cells = masses ? masses[i].cells : NULL;
        make_room(work, &work->parts[i], masses ? &masses[i].surface : surface);
    }
    return stage->scratch.failed ? lwi_fail_memory(stage->error) : LW_OK;
}

static void fill_part(const job *work, part *piece)
{
    lwi_erosion *erosion = &piece->erosion;
    for (uint32_t at = 0; at < erosion->surface->count; at++) {
        uint32_t cell = piece->cells ? piece->cells[at] : at;
        float wetness =
            lwi_clampf(sqrtf(work->rain[cell] / ORDINARY_RAIN), LEAST_WETNESS, MOST_WETNESS);
        erosion->runoff[at] = wetness * (float)lwi_surface_area(erosion->surface, at);
        if (work->inflow)
            erosion->runoff[at] += lwi_tidy(work->inflow[cell] / (ORDINARY_RUNOFF * LWI_MM_A_YEAR));
        erosion->height[at] = work->elevation[cell];
        erosion->temperature[at] = work->temperature[cell];
        erosion->softness[at] = work->hardness ? 1 / work->hardness[cell] : 1;
        erosion->sediment[at] = erosion->lowering[at] = 0;
        erosion->drainage.outlet[at] = work->outlet[cell];
        /* A heightmap that comes with no uplift gets as much as keeps its ranges standing. */
        erosion->uplift[at] =
            work->uplift
                ? work->uplift[cell]
                : lwi_tidy(LWI_SUSTAINING_UPLIFT * LWI_MAX(work->relief[cell] - work->lowest, 0));
    }
}

static void finish_part(const job *work, part *piece)
{
    lwi_erosion *erosion = &piece->erosion;
    lwi_carve_ice(erosion, (float)work->stage->desc->erosion);
    for (uint32_t at = 0; at < erosion->surface->count; at++) {
        uint32_t cell = piece->cells ? piece->cells[at] : at;
        work->elevation[cell] = erosion->height[at];
        work->sediment[cell] = erosion->sediment[at];
    }
}

static void advance_part(void *data, size_t index, size_t end)
{
    (void)end;
    const job *work = data;
    const lw_planet_desc *desc = work->stage->desc;
    part *piece = &work->parts[index];
    uint64_t key = lwi_key(desc->seed, LWI_PURPOSE_EROSION);
    uint32_t last = LWI_MIN(work->step + STEPS_AT_ONCE, desc->erosion_steps);
    if (work->step == 0)
        fill_part(work, piece);
    for (uint32_t step = work->step; step < last && !piece->failed; step++)
        piece->failed = !lwi_erosion_step(&piece->erosion, lwi_draw(key, step));
    if (last == desc->erosion_steps && !piece->failed)
        finish_part(work, piece);
}

static lw_status erode(job *work)
{
    lwi_stage *stage = work->stage;
    uint32_t steps = stage->desc->erosion_steps;
    LWI_TRY(find_past_climate(work));
    LWI_TRY(divide(work));
    for (; work->step < steps; work->step += STEPS_AT_ONCE) {
        LWI_TRY(lwi_progress_report(&stage->progress, (double)work->step / steps, stage->error));
        /* A part that is alone has the threads for its own loops. */
        if (work->part_count == 1)
            advance_part(work, 0, 1);
        else
            lwi_parallel(stage->surface->context, work->part_count, 1, advance_part, work);
        for (uint32_t i = 0; i < work->part_count; i++) {
            if (work->parts[i].failed)
                return lwi_fail_memory(stage->error);
        }
    }
    for (uint32_t i = 0; i < work->part_count; i++) {
        const struct lwi_moved *moved = &work->parts[i].erosion.moved;
        stage->info.uplifted += moved->uplifted;
        stage->info.eroded += moved->eroded;
        stage->info.deposited += moved->deposited;
        stage->info.exported += moved->exported;
    }
    /* Later stages must be able to read the result. */
    return lwi_check_values("the eroded elevation", work->elevation, stage->surface->count,
                            -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT, stage->error);
}

lw_status lwi_erosion_stage(lwi_stage *stage)
{
    job work = {.stage = stage};
    LWI_TRY(lwi_stage_input(stage, "relief", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                            &work.relief));
    LWI_TRY(lwi_stage_optional(stage, "uplift", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                               &work.uplift));
    LWI_TRY(lwi_stage_optional(stage, "hardness", 0.01f, 100, &work.hardness));
    LWI_TRY(lwi_stage_optional(stage, "inflow", 0, LWI_MAX_INFLOW, &work.inflow));
    LWI_TRY(lwi_stage_optional(stage, "past_rainfall", 0, LWI_MAX_RAIN, &work.rain));
    LWI_TRY(lwi_stage_optional(stage, "past_temperature", -LWI_MAX_TEMPERATURE, LWI_MAX_TEMPERATURE,
                               &work.temperature));

    work.elevation = lwi_stage_output(stage, "elevation", LW_LAYER_F32);
    work.sediment = lwi_stage_output(stage, "sediment", LW_LAYER_F32);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    for (uint32_t cell = 0; cell < stage->surface->count; cell++) {
        work.elevation[cell] = lwi_tidy_height(work.relief[cell]);
        work.sediment[cell] = 0;
    }
    stage->info.uplifted = stage->info.eroded = stage->info.deposited = stage->info.exported = 0;
    if (lwi_tidy_height((float)(stage->desc->erosion / stage->desc->erosion_steps)) == 0)
        return LW_OK;
    lw_status status = erode(&work);
    for (uint32_t i = 0; i < work.part_count; i++)
        lwi_drainage_free(&work.parts[i].erosion.drainage);
    return status;
}
