/* The climate stage: solves twelve months on the atlas, and brings them down to the cells by
 * their height and their exposure to the wind. */
#include "planet/climate.h"

#include "core/jobs.h"
#include "planet/chart.h"
#include "planet/weather.h"

#define ROUNDS 5
#define ESTIMATE_DETAIL 0.45 /* The estimate's rows beside the stage's. */
#define SOLVING_SHARE 0.6    /* Of the progress. */
#define FINAL_BLUR 1.26f     /* Degrees: a month's weather is never in quite the same place. */
#define CLOUD_WESTERLY 3.88f /* m/s more from the west aloft, in the storm track. */
#define DESERT_THIRST 0.5    /* The share by which dry air adds to evaporation from open water. */
#define LEAST_EVAPORATION 50 /* mm a year: even ice sublimes. */

typedef struct climate {
    lwi_atlas atlas;
    lwi_chart chart;
    const float *height;
    float wetness;
    float *temperature, *rainfall, *temperatures[LW_MONTHS], *rainfalls[LW_MONTHS];
    float *evaporation, *wind_east, *wind_north, *current_east, *current_north, *sea_ice;
} climate;

/* A cell as the atlas sees it. */
typedef struct site {
    lwi_spline x, z;
    float cooling; /* K, by its height. */
    float wetting; /* Turns the atlas's mm a day into its mm a month. */
} site;

static void sum_up_node(const lwi_atlas *atlas, const lwi_node *node)
{
    uint32_t at = node->at;
    lwi_year east, north, ice;
    LWI_EACH_MONTH(m) {
        float aloft = CLOUD_WESTERLY * (float)atlas->desc->spin * atlas->storms[at].in[m];
        east.in[m] = (atlas->east[at].in[m] + aloft) * atlas->rain[at].in[m];
        north.in[m] = atlas->north[at].in[m] * atlas->rain[at].in[m];
        ice.in[m] = lwi_ice_cover(atlas->sea[at].in[m]);
    }
    float rain = lwi_year_mean(&atlas->rain[at]);
    atlas->summary[at] = (lwi_year){{
        [LWI_MEAN_AIR] = lwi_year_mean(&atlas->air[at]),
        [LWI_MEAN_RAIN] = rain,
        [LWI_MEAN_EAST] = lwi_year_mean(&atlas->east[at]),
        [LWI_MEAN_NORTH] = lwi_year_mean(&atlas->north[at]),
        [LWI_CURRENT_EAST] = atlas->current_east[at],
        [LWI_CURRENT_NORTH] = atlas->current_north[at],
        [LWI_FROZEN] = lwi_year_mean(&ice),
        [LWI_RAINY_EAST] = lwi_year_mean(&east) / rain,
        [LWI_RAINY_NORTH] = lwi_year_mean(&north) / rain,
    }};
}

/* `progress` may be NULL. */
static lw_status solve(climate *job, const lwi_stage *stage, double detail,
                       const lwi_progress *progress, lwi_scratch *scratch)
{
    lwi_atlas *atlas = &job->atlas;
    job->wetness = lwi_tidy(stage->desc->wetness < 1e-9 ? 0 : stage->desc->wetness);
    lwi_chart_surface(&job->chart, atlas, stage, job->height, detail, scratch);
    if (scratch->failed)
        return lwi_fail_memory(stage->error);
    lwi_balance_sunshine(atlas);
    lwi_start_heat(atlas);
    lwi_start_moisture(atlas);
    lwi_start_currents(atlas);
    for (int round = 0; round < ROUNDS; round++) {
        lwi_carry_heat(atlas);
        lwi_blow_winds(atlas);
        if (round + 1 < ROUNDS)
            lwi_drive_currents(atlas);
        lwi_carry_moisture(atlas);
        LWI_TRY(lwi_progress_report(progress, SOLVING_SHARE * (round + 1) / ROUNDS, stage->error));
    }
    lwi_carry_moisture(atlas);
    lwi_atlas_blur(atlas, atlas->air, FINAL_BLUR, 0);
    lwi_atlas_blur(atlas, atlas->rain, FINAL_BLUR, FINAL_BLUR);
    lwi_atlas_visit(atlas, sum_up_node);
    lwi_expose_slopes(&job->chart, atlas);
    return LW_OK;
}

static site find_site(const climate *job, size_t cell, lwi_spot spot)
{
    const lwi_chart *chart = &job->chart;
    lwi_spline x = lwi_spline_at(spot.x * chart->columns, chart->columns, chart->wraps_x);
    lwi_spline z = lwi_spline_at(spot.z * chart->rows, chart->rows, chart->wraps_z);
    site out;
    lwi_atlas_splines(chart, &job->atlas, spot, &out.x, &out.z);
    float km = job->height[cell] > 1e-6f ? job->height[cell] * chart->km_a_metre : 0;
    out.cooling = LWI_EARTH_LAPSE_RATE * LWI_MIN(km, LWI_HIGHEST_GROUND);
    out.wetting =
        LWI_MONTH_DAYS * job->wetness * lwi_spline_apply(&x, &z, chart->exposure, chart->columns);
    return out;
}

static inline lwi_year year_at(const climate *job, const site *place, const lwi_year *field)
{
    return lwi_spline_year(&place->x, &place->z, field, job->atlas.columns);
}

/* mm a year from open water. */
static float evaporation(const climate *job, const site *place, const lwi_year *air, float rainfall)
{
    const lwi_zone *zones = job->atlas.zones;
    const lwi_spline *z = &place->z;
    lwi_year demand;
    LWI_EACH_MONTH(m) {
        float sun = z->weight[0] * zones[z->index[0]].sun.in[m] +
                    z->weight[1] * zones[z->index[1]].sun.in[m] +
                    z->weight[2] * zones[z->index[2]].sun.in[m];
        demand.in[m] = lwi_evaporative_demand(sun, air->in[m]);
    }
    float total = lwi_year_mean(&demand) * (LW_MONTHS * LWI_MONTH_DAYS);
    float dryness = total * total / (total * total + 4 * rainfall * rainfall);
    return LWI_MAX(total * (1 + (float)DESERT_THIRST * dryness), LEAST_EVAPORATION);
}

/* Writes the cell's yearly layers, and gives its months. */
static void bring_down(const climate *job, size_t cell, const site *place, lwi_year *air,
                       lwi_year *rain)
{
    const lwi_atlas *atlas = &job->atlas;
    lwi_year summary = year_at(job, place, atlas->summary);
    lwi_year warmth = year_at(job, place, atlas->air), fall = year_at(job, place, atlas->rain);
    LWI_EACH_MONTH(m) {
        warmth.in[m] -= place->cooling;
        fall.in[m] *= place->wetting;
    }
    *air = warmth;
    *rain = fall;
    job->temperature[cell] = summary.in[LWI_MEAN_AIR] - place->cooling;
    job->rainfall[cell] = summary.in[LWI_MEAN_RAIN] * place->wetting * LW_MONTHS;
    job->evaporation[cell] = evaporation(job, place, &warmth, job->rainfall[cell]);
    job->wind_east[cell] = lwi_tidy(summary.in[LWI_MEAN_EAST]);
    job->wind_north[cell] = lwi_tidy(summary.in[LWI_MEAN_NORTH]);
    bool sea = job->height[cell] < -1e-30f;
    job->current_east[cell] = sea ? lwi_tidy(summary.in[LWI_CURRENT_EAST]) : 0;
    job->current_north[cell] = sea ? lwi_tidy(summary.in[LWI_CURRENT_NORTH]) : 0;
    job->sea_ice[cell] = sea ? lwi_clampf(summary.in[LWI_FROZEN], 0, 1) : 0;
}

static size_t find_sites(const climate *job, size_t first, size_t end, site sites[LWI_BATCH])
{
    size_t count = LWI_MIN(end - first, LWI_BATCH);
    lwi_spot spots[LWI_BATCH];
    lwi_chart_spots(&job->chart, first, count, spots);
    for (size_t i = 0; i < count; i++)
        sites[i] = find_site(job, first + i, spots[i]);
    return count;
}

/* A batch's months are gathered, so that each layer is written in runs. */
static void fill_cells(void *data, size_t begin, size_t end)
{
    const climate *job = data;
    for (size_t first = begin; first < end; first += LWI_BATCH) {
        site sites[LWI_BATCH];
        size_t count = find_sites(job, first, end, sites);
        lwi_year air[LWI_BATCH], rain[LWI_BATCH];
        for (size_t i = 0; i < count; i++)
            bring_down(job, first + i, &sites[i], &air[i], &rain[i]);
        if (!job->temperatures[0])
            continue;
        LWI_EACH_MONTH(m) {
            for (size_t i = 0; i < count; i++) {
                job->temperatures[m][first + i] = air[i].in[m];
                job->rainfalls[m][first + i] = rain[i].in[m];
            }
        }
    }
}

static void estimate_cells(void *data, size_t begin, size_t end)
{
    const climate *job = data;
    for (size_t first = begin; first < end; first += LWI_BATCH) {
        site sites[LWI_BATCH];
        size_t count = find_sites(job, first, end, sites);
        for (size_t i = 0; i < count; i++) {
            lwi_year summary = year_at(job, &sites[i], job->atlas.summary);
            if (job->temperature)
                job->temperature[first + i] = summary.in[LWI_MEAN_AIR] - sites[i].cooling;
            if (job->rainfall)
                job->rainfall[first + i] = summary.in[LWI_MEAN_RAIN] * sites[i].wetting * LW_MONTHS;
        }
    }
}

static lw_status run(climate *job, const lwi_stage *stage, double detail,
                     const lwi_progress *progress, lwi_range_fn fill)
{
    lwi_scratch scratch = {.context = stage->surface->context};
    lw_status status = solve(job, stage, detail, progress, &scratch);
    if (status == LW_OK)
        lwi_parallel(scratch.context, stage->surface->count, LWI_CELL_GRAIN, fill, job);
    lwi_scratch_free(&scratch);
    return status;
}

lw_status lwi_estimate_climate(lwi_stage *stage, const float *height, float *rainfall,
                               float *temperature)
{
    climate job = {.height = height};
    job.rainfall = rainfall;
    job.temperature = temperature;
    return run(&job, stage, ESTIMATE_DETAIL, NULL, estimate_cells);
}

lw_status lwi_climate_stage(lwi_stage *stage)
{
    climate job = {0};
    LWI_TRY(lwi_stage_input(stage, "elevation", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                            &job.height));
    job.temperature = lwi_stage_output(stage, "temperature", LW_LAYER_F32);
    job.rainfall = lwi_stage_output(stage, "rainfall", LW_LAYER_F32);
    if (lwi_stage_keeps_months(stage)) {
        lwi_stage_output_months(stage, "temperature", job.temperatures);
        lwi_stage_output_months(stage, "rainfall", job.rainfalls);
    } else {
        lwi_stage_drop_months(stage, "temperature");
        lwi_stage_drop_months(stage, "rainfall");
    }
    job.evaporation = lwi_stage_output(stage, "potential_evaporation", LW_LAYER_F32);
    job.wind_east = lwi_stage_output(stage, "wind_east", LW_LAYER_F32);
    job.wind_north = lwi_stage_output(stage, "wind_north", LW_LAYER_F32);
    job.current_east = lwi_stage_output(stage, "current_east", LW_LAYER_F32);
    job.current_north = lwi_stage_output(stage, "current_north", LW_LAYER_F32);
    job.sea_ice = lwi_stage_output(stage, "sea_ice", LW_LAYER_F32);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    return run(&job, stage, 1, &stage->progress, fill_cells);
}
