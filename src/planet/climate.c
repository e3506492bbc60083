/* The climate stage: a year's temperature, rain and evaporation. */
#include "core/jobs.h"
#include "core/maths.h"
#include "planet/rain.h"

#define EQUATOR_TEMPERATURE 27.0 /* deg C at sea level */
#define LAPSE_RATE 0.0060        /* K a metre */

typedef struct climate {
    const lwi_stage *stage;
    const float *elevation;
    float *temperature, *potential_evaporation;
} climate;

static double sine_of_latitude(const lwi_stage *stage, uint32_t cell)
{
    const lw_surface *surface = stage->surface;
    if (surface->kind == LW_SURFACE_SPHERE)
        return surface->directions[cell].y;
    double south = lwi_surface_position(surface, cell).z / surface->depth;
    return lwi_sin(lwi_lerp(stage->desc->north_latitude, stage->desc->south_latitude, south));
}

static void warm_cells(void *data, size_t begin, size_t end)
{
    const climate *job = data;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        double sine = sine_of_latitude(job->stage, cell), square = sine * sine;
        double t = EQUATOR_TEMPERATURE - square * (24 + 22 * square) -
                   LAPSE_RATE * lwi_clamp(job->elevation[cell], 0, 12000);
        job->temperature[cell] = lwi_tidy(t);
        /* Turc's law for the air's power to evaporate. */
        job->potential_evaporation[cell] = (float)LWI_MAX(300 + 25 * t + 0.05 * t * t * t, 50);
    }
}

lw_status lwi_climate_stage(lwi_stage *stage)
{
    climate job = {.stage = stage};
    LWI_TRY(lwi_stage_input(stage, "elevation", -LW_MAX_HEIGHT, LW_MAX_HEIGHT, &job.elevation));
    job.temperature = lwi_stage_output(stage, "temperature", LW_LAYER_F32);
    job.potential_evaporation = lwi_stage_output(stage, "potential_evaporation", LW_LAYER_F32);
    float *rainfall = lwi_stage_output(stage, "rainfall", LW_LAYER_F32);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    lwi_parallel(stage->surface->context, stage->surface->count, LWI_CELL_GRAIN, warm_cells, &job);
    return lwi_estimate_rain(stage, job.elevation, rainfall);
}
