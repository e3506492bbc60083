/* The erosion stage: uplift, rivers and creep, step by step, with the drainage found anew in each.
 */
#include "planet/erosion.h"

#include "core/random.h"
#include "planet/rain.h"
#include "planet/runoff.h"

/* The rain, in mm a year, at which a cell counts for its own area, and the limits of that weight.
 * Floods do the work, and they vary only as the root of the mean rain. */
#define ORDINARY_RAIN 900.0f
#define LEAST_WETNESS 0.3f
#define MOST_WETNESS 2.0f

/* What runs off from that rain, in mm a year, by which a river from beyond the map is an area. */
#define ORDINARY_RUNOFF 300.0

typedef struct inputs {
    const float *relief, *uplift, *hardness, *rain, *inflow;
} inputs;

/* Winds shift over the ages, so only on a map much wider than this, in m, does one side stay wet.
 */
#define LASTING_RAIN_SHADOW 3e5

static void even_out_rain(const lw_surface *surface, float *rain)
{
    double mean = 0,
           kept = surface->area / (surface->area + LASTING_RAIN_SHADOW * LASTING_RAIN_SHADOW);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        mean += (double)rain[cell] / surface->count;
    for (uint32_t cell = 0; cell < surface->count; cell++)
        rain[cell] = lwi_tidy(lwi_lerp(mean, rain[cell], kept));
}

static void prepare(lwi_erosion *erosion, const inputs *given)
{
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++) {
        float wetness =
            lwi_clampf(sqrtf(given->rain[cell] / ORDINARY_RAIN), LEAST_WETNESS, MOST_WETNESS);
        erosion->runoff[cell] = wetness * (float)lwi_surface_area(erosion->surface, cell);
        if (given->inflow)
            erosion->runoff[cell] +=
                lwi_tidy(given->inflow[cell] / (ORDINARY_RUNOFF * LWI_MM_A_YEAR));
        erosion->softness[cell] = given->hardness ? 1 / given->hardness[cell] : 1;
        erosion->lowering[cell] = 0;
    }
}

/* A heightmap that comes with no uplift gets as much as keeps its ranges standing. */
static void sustain_relief(const lwi_erosion *erosion, const float *relief, float *uplift)
{
    uint32_t cells = erosion->surface->count;
    float base = LWI_MAX(relief[lwi_lowest_cell(relief, cells)], 0);
    for (uint32_t cell = 0; cell < cells; cell++)
        uplift[cell] = lwi_tidy(LWI_SUSTAINING_UPLIFT * LWI_MAX(relief[cell] - base, 0));
}

/* Raises the land, among which are now the deltas that the last step built. */
static void raise_land(lwi_erosion *erosion, const float *uplift)
{
    uint8_t *outlet = erosion->drainage.outlet;
    double raised = 0;
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++) {
        float old = erosion->height[cell];
        if (outlet[cell] == LWI_OUTLET_SEA && old >= 0)
            outlet[cell] = LWI_OUTLET_NONE;
        if (outlet[cell])
            continue;
        erosion->height[cell] = lwi_tidy_height(old + uplift[cell] * erosion->share);
        raised += (erosion->height[cell] - old) * lwi_surface_area(erosion->surface, cell);
    }
    erosion->info->uplifted += raised;
}

static lw_status erode(lwi_stage *stage, lwi_erosion *erosion, const float *uplift)
{
    lwi_drainage *drainage = &erosion->drainage;
    uint32_t steps = stage->desc->erosion_steps, cells = stage->surface->count;
    uint64_t key = lwi_key(stage->desc->seed, LWI_PURPOSE_EROSION);
    lwi_drainage_find_outlets(drainage, erosion->height);
    for (uint32_t step = 0; step < steps; step++) {
        LWI_TRY(lwi_progress_report(&stage->progress, (double)step / steps, stage->error));
        erosion->key = lwi_draw(key, step);
        drainage->wander = (uint32_t)erosion->key | 1;
        raise_land(erosion, uplift);
        /* Deltas can silt up the last of a small sea. */
        if (!memchr(drainage->outlet, LWI_OUTLET_SEA, cells))
            lwi_drainage_find_outlets(drainage, erosion->height);
        lwi_creep(erosion);
        if (!lwi_drainage_route(drainage, erosion->height))
            return lwi_fail_memory(stage->error);
        lwi_erode_rivers(erosion);
    }
    return LW_OK;
}

static lw_status run(lwi_stage *stage, lwi_erosion *erosion, inputs *given)
{
    erosion->softness = lwi_stage_array(stage, sizeof(float));
    erosion->runoff = lwi_stage_array(stage, sizeof(float));
    erosion->lowering = lwi_stage_array(stage, sizeof(float));
    erosion->stream = lwi_stage_array(stage, sizeof *erosion->stream);
    erosion->change = lwi_stage_array(stage, sizeof(float));
    erosion->plain = lwi_stage_array(stage, sizeof(float));
    float *uplift = lwi_stage_array(stage, sizeof(float));
    lwi_drainage_init(&erosion->drainage, stage->surface, NULL, NULL, &stage->scratch);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);

    if (given->uplift)
        memcpy(uplift, given->uplift, stage->surface->count * sizeof *uplift);
    else
        sustain_relief(erosion, given->relief, uplift);
    if (!given->rain) {
        LWI_TRY(lwi_estimate_rain(stage, given->relief, erosion->change));
        if (stage->surface->kind != LW_SURFACE_SPHERE)
            even_out_rain(stage->surface, erosion->change);
        given->rain = erosion->change;
    }
    prepare(erosion, given);
    lw_status status = erode(stage, erosion, uplift);
    lwi_drainage_free(&erosion->drainage);
    /* Later stages must be able to read the result. */
    return status != LW_OK
               ? status
               : lwi_check_values("the eroded elevation", erosion->height, stage->surface->count,
                                  -LW_MAX_HEIGHT, LW_MAX_HEIGHT, stage->error);
}

lw_status lwi_erosion_stage(lwi_stage *stage)
{
    inputs given;
    LWI_TRY(lwi_stage_input(stage, "relief", -LW_MAX_HEIGHT, LW_MAX_HEIGHT, &given.relief));
    LWI_TRY(lwi_stage_optional(stage, "uplift", -LW_MAX_HEIGHT, LW_MAX_HEIGHT, &given.uplift));
    LWI_TRY(lwi_stage_optional(stage, "hardness", 0.01f, 100, &given.hardness));
    LWI_TRY(lwi_stage_optional(stage, "inflow", 0, LWI_MAX_INFLOW, &given.inflow));
    LWI_TRY(lwi_stage_optional(stage, "past_rainfall", 0, LWI_MAX_RAIN, &given.rain));

    uint32_t cells = stage->surface->count;
    lwi_erosion erosion = {
        .surface = stage->surface,
        .info = &stage->info,
        .share = lwi_tidy_height((float)(stage->desc->erosion / stage->desc->erosion_steps)),
        .height = lwi_stage_output(stage, "elevation", LW_LAYER_F32),
        .sediment = lwi_stage_output(stage, "sediment", LW_LAYER_F32),
    };
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    for (uint32_t cell = 0; cell < cells; cell++) {
        erosion.height[cell] = lwi_tidy_height(given.relief[cell]);
        erosion.sediment[cell] = 0;
    }
    stage->info.uplifted = stage->info.eroded = stage->info.deposited = stage->info.exported = 0;
    if (erosion.share > 0)
        LWI_TRY(run(stage, &erosion, &given));
    return LW_OK;
}
