/* A region's climate: its parent's, brought down to the finer ground.
 *
 * Air cools with height above the parent's ground. Rain grows with the height of the ground a
 * little way downwind, so windward slopes are wetter than the lee. */
#include "planet/region_patch.h"

#include "core/jobs.h"
#include "planet/runoff.h"
#include "planet/seasons.h"

#define LAPSE_RATE 0.006

/* Metres of height over which rain grows by a factor of e, and the limit of that factor's log. */
#define RAIN_HEIGHT 2200.0
#define MOST_RAIN_CHANGE 0.7

/* Clouds do not feel hills narrower than this, in m, and feel the ground this many seconds before
 * the wind brings them over it. */
#define CLOUD_WIDTH 1200.0
#define CLOUD_SECONDS 600.0

/* The log of evaporation's growth with each degree. */
#define THIRST 0.045

typedef struct descent {
    const lwi_stage *stage;
    lwi_patch patch;
    const float *elevation, *ground; /* The region's cells, and the parent's nodes. */
    float *above, *massif;           /* m above the parent's ground: sharp, and blurred. */
    const float *wind_east, *wind_north;
    float *evaporation, *temperature[1 + LW_MONTHS], *rain[1 + LW_MONTHS]; /* The year first. */
} descent;

static double air_height(const void *data, uint32_t cell)
{
    return LWI_MAX(lwi_layer_value(data, cell), 0);
}

static float *output_named(const lwi_stage *stage, const char *name)
{
    for (uint32_t i = 0; i < stage->output_count; i++) {
        if (strcmp(stage->outputs[i].name, name) == 0)
            return stage->outputs[i].values;
    }
    return NULL;
}

static lw_status inherit_months(lwi_stage *stage, const lwi_stage *view, const lwi_patch *patch,
                                const lwi_inherited *layer, float *months[LW_MONTHS])
{
    const float *given[LW_MONTHS];
    LWI_TRY(lwi_stage_months(view, layer->name, layer->least, layer->most, given));
    if (!given[0] || !lwi_stage_keeps_months(stage)) {
        lwi_stage_drop_months(stage, layer->name);
        return LW_OK;
    }
    lwi_stage_output_months(stage, layer->name, months);
    for (int month = 0; month < LW_MONTHS && !stage->scratch.failed; month++)
        lwi_patch_spread(patch, stage, given[month], layer, months[month]);
    return LW_OK;
}

typedef struct parent_sea {
    const float *elevation, *ice;
} parent_sea;

static double sea_share(const void *data, uint32_t cell)
{
    const parent_sea *sea = data;
    return sea->elevation[cell] < 0 || sea->ice[cell] > 0;
}

/* The parent's land has no sea ice, and would thaw the sea along every coast. */
static void freeze_to_the_coast(lwi_stage *stage, const descent *job, const parent_sea *sea)
{
    float *ice = output_named(stage, "sea_ice");
    const float *shares = ice ? lwi_patch_of(&job->patch, stage, sea_share, sea) : NULL;
    for (uint32_t cell = 0; shares && cell < stage->surface->count; cell++) {
        lwi_vec3 at = lwi_surface_position(stage->surface, cell);
        lwi_patch_place place = lwi_patch_locate(&job->patch, at.x, at.z);
        float share = LWI_MAX(lwi_patch_at(&job->patch, &place, shares), 1e-3f);
        ice[cell] = job->elevation[cell] < 0 ? LWI_MIN(ice[cell] / share, 1) : 0;
    }
}

static uint32_t downwind_of(const descent *job, uint32_t cell)
{
    const lw_surface *grid = job->stage->surface;
    if (!job->wind_east || !job->wind_north)
        return cell;
    lwi_vec3 at = lwi_surface_position(grid, cell);
    double column = (at.x + CLOUD_SECONDS * job->wind_east[cell]) / grid->pitch_x;
    double row = (at.z - CLOUD_SECONDS * job->wind_north[cell]) / grid->pitch_z;
    return (uint32_t)lwi_clamp(row, 0, grid->rows - 1) * grid->columns +
           (uint32_t)lwi_clamp(column, 0, grid->columns - 1);
}

static void bring_down(void *data, size_t begin, size_t end)
{
    const descent *job = data;
    const float hottest = LWI_MAX_TEMPERATURE;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        float cooling = (float)LAPSE_RATE * job->above[cell];
        double lift = job->massif[downwind_of(job, cell)] / RAIN_HEIGHT;
        float wetter = (float)lwi_exp(lwi_clamp(lift, -MOST_RAIN_CHANGE, MOST_RAIN_CHANGE));
        for (int i = 0; i <= LW_MONTHS; i++) {
            float *temperature = job->temperature[i], *rain = job->rain[i];
            if (temperature)
                temperature[cell] = lwi_clampf(temperature[cell] - cooling, -hottest, hottest);
            if (rain)
                rain[cell] = LWI_MIN(rain[cell] * wetter, LWI_MAX_RAIN);
        }
        double thirst = job->evaporation[cell] * lwi_exp(lwi_clamp(-THIRST * cooling, -2, 2));
        job->evaporation[cell] = lwi_tidy(LWI_MIN(thirst, LWI_MAX_RAIN));
    }
}

lw_status lwi_region_climate_stage(lwi_stage *stage)
{
    static const lwi_inherited layers[] = {
        {"temperature", -LWI_MAX_TEMPERATURE, LWI_MAX_TEMPERATURE},
        {"rainfall", 0, LWI_MAX_RAIN},
        {"potential_evaporation", 0, LWI_MAX_RAIN},
        {"wind_east", -1e4f, 1e4f},
        {"wind_north", -1e4f, 1e4f},
        {"current_east", -1e4f, 1e4f},
        {"current_north", -1e4f, 1e4f},
        {"sea_ice", 0, 1}};
    const size_t needed = 3; /* The rest may be missing. */
    const lw_surface *grid = stage->surface;
    lwi_stage view;
    lwi_region_view_parent(stage, &view);
    descent job = {.stage = stage};
    const float *given;
    for (size_t i = 0; i < needed; i++)
        LWI_TRY(lwi_stage_input(&view, layers[i].name, layers[i].least, layers[i].most, &given));
    LWI_TRY(
        lwi_stage_input(&view, "elevation", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT, &given));
    LWI_TRY(lwi_stage_input(stage, "elevation", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                            &job.elevation));
    job.above = lwi_stage_array(stage, sizeof(float));
    job.massif = lwi_stage_array(stage, sizeof(float));
    float *spare = lwi_stage_array(stage, sizeof(float));
    if (!lwi_patch_init(&job.patch, stage))
        return lwi_fail_memory(stage->error);
    job.ground = lwi_patch_of(&job.patch, stage, air_height, given);
    LWI_TRY(lwi_inherit_layers(stage, &view, &job.patch, layers, LWI_COUNT(layers)));
    parent_sea sea = {given, lwi_surface_layer(view.surface, "sea_ice", LW_LAYER_F32)};
    freeze_to_the_coast(stage, &job, &sea);
    LWI_TRY(inherit_months(stage, &view, &job.patch, &layers[0], job.temperature + 1));
    LWI_TRY(inherit_months(stage, &view, &job.patch, &layers[1], job.rain + 1));
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    LWI_TRY(lwi_progress_report(&stage->progress, 0.6, stage->error));
    job.temperature[0] = output_named(stage, "temperature");
    job.rain[0] = output_named(stage, "rainfall");
    job.evaporation = output_named(stage, "potential_evaporation");
    job.wind_east = output_named(stage, "wind_east");
    job.wind_north = output_named(stage, "wind_north");

    for (uint32_t cell = 0; cell < grid->count; cell++) {
        lwi_vec3 at = lwi_surface_position(grid, cell);
        lwi_patch_place place = lwi_patch_locate(&job.patch, at.x, at.z);
        job.above[cell] = job.massif[cell] = lwi_drop_trace(
            air_height(job.elevation, cell) - lwi_patch_at(&job.patch, &place, job.ground));
    }
    uint32_t reach = (uint32_t)LWI_MIN(CLOUD_WIDTH / grid->spacing, grid->columns);
    lwi_blur_grid(job.massif, grid->columns, grid->rows, reach, spare);
    lwi_parallel(grid->context, grid->count, LWI_CELL_GRAIN, bring_down, &job);
    return LW_OK;
}
