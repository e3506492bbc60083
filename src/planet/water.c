/* The water stage: where the rain goes. */
#include "planet/water.h"

#include "planet/lake_levels.h"
#include "planet/runoff.h"

/* Sets every lake's level and routes the water to the sea, the border or a closed lake. */
static bool route(lwi_water *water, float *filled, float *runoff, float *thirst)
{
    lwi_drainage *drainage = &water->drainage;
    const lw_surface *surface = drainage->surface;
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        float rain = water->rainfall[cell], potential = water->potential_evaporation[cell];
        double scale = lwi_surface_area(surface, cell) * LWI_MM_A_YEAR;
        water->evaporation[cell] = lwi_land_evaporation(rain, potential);
        runoff[cell] = lwi_tidy((rain - water->evaporation[cell]) * scale +
                                (water->inflow ? water->inflow[cell] : 0));
        thirst[cell] = lwi_tidy((potential - water->evaporation[cell]) * scale);
    }
    bool has_way_out = lwi_drainage_find_outlets(drainage, water->elevation);
    if (!lwi_drainage_route(drainage, water->elevation))
        return false;
    memcpy(filled, drainage->filled, surface->count * sizeof *filled);

    if (!has_way_out)
        memset(drainage->outlet, LWI_OUTLET_NONE, surface->count);
    if (!lwi_find_lake_levels(drainage, water->elevation, runoff, thirst, water->level))
        return false;
    /* A closed lake is now a flat around its sink. An open one is left as a depression, so that
     * routing gives it a single outlet. */
    float *ground = runoff;
    for (uint32_t cell = 0; cell < surface->count; cell++)
        ground[cell] =
            drainage->outlet[cell] == LWI_OUTLET_SINK ? water->level[cell] : water->elevation[cell];
    if (!lwi_drainage_route(drainage, ground))
        return false;
    memcpy(water->level, drainage->filled, surface->count * sizeof *water->level);
    return true;
}

static void mark_sea(lwi_water *water)
{
    const lw_surface *surface = water->drainage.surface;
    double land = 0, all = 0;
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        bool sea = water->drainage.outlet[cell] == LWI_OUTLET_SEA;
        water->kind[cell] = sea ? LW_WATER_SEA : LW_WATER_NONE;
        if (sea)
            water->level[cell] = water->evaporation[cell] = 0;
        land += sea ? 0 : lwi_surface_area(surface, cell);
        all += lwi_surface_area(surface, cell);
    }
    water->stage->info.land_fraction = land / all;
}

/* Until the water has been balanced, a lake's `outflow` holds what it could still evaporate. */
static void collect_rain(lwi_water *water, double *flow)
{
    const lw_surface *surface = water->drainage.surface;
    lw_planet_info *info = &water->stage->info;
    info->rain = info->evaporation = info->outflow = 0;
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        double scale = lwi_surface_area(surface, cell) * LWI_MM_A_YEAR;
        double gained = water->rainfall[cell] * scale + (water->inflow ? water->inflow[cell] : 0);
        flow[cell] = water->kind[cell] == LW_WATER_SEA ? 0 : gained;
        info->rain += flow[cell];
        if (water->kind[cell] == LW_WATER_LAKE) {
            water->waters->lakes[water->lake[cell]].outflow +=
                water->potential_evaporation[cell] * scale;
        } else {
            flow[cell] -= water->evaporation[cell] * scale;
            info->evaporation += water->evaporation[cell] * scale;
        }
    }
}

/* A lake's evaporation is taken where its water leaves it. Gives what goes on. */
static double leave_lake(lw_lake *lake, double flow)
{
    double lost = lake->outlet_cell == LW_NO_CELL ? flow : LWI_MIN(flow, lake->outflow);
    lake->outflow -= lost;
    lake->inflow += flow;
    lake->evaporation += lost;
    return flow - lost;
}

static void balance(lwi_water *water, double *flow)
{
    const lwi_drainage *drainage = &water->drainage;
    lw_planet_info *info = &water->stage->info;
    lw_lake *lakes = water->waters->lakes;
    collect_rain(water, flow);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i], next = drainage->receiver[cell],
                 lake = water->lake[cell];
        if (lake != LW_NO_INDEX && lake != water->lake[next])
            flow[cell] = leave_lake(&lakes[lake], flow[cell]);
        flow[next] += flow[cell];
    }
    for (uint32_t cell = 0; cell < drainage->surface->count; cell++) {
        water->discharge[cell] = lwi_tidy(flow[cell]);
        if (drainage->outlet[cell] == LWI_OUTLET_SINK)
            leave_lake(&lakes[water->lake[cell]], flow[cell]);
        else if (drainage->outlet[cell])
            info->outflow += flow[cell];
    }
    for (uint32_t i = 0; i < water->waters->lake_count; i++) {
        lakes[i].outflow = lakes[i].inflow - lakes[i].evaporation;
        info->evaporation += lakes[i].evaporation;
    }
    for (uint32_t cell = 0; cell < drainage->surface->count; cell++) {
        if (water->kind[cell] == LW_WATER_LAKE) {
            const lw_lake *lake = &lakes[water->lake[cell]];
            water->evaporation[cell] = lwi_tidy(lake->evaporation / (lake->area * LWI_MM_A_YEAR));
        }
    }
}

static lw_status run(lwi_water *water, float *filled, double *sum)
{
    lwi_stage *stage = water->stage;
    /* Two layers serve as working room until their turn comes. */
    if (!route(water, filled, water->discharge, water->drained_area))
        return lwi_fail_memory(stage->error);
    LWI_TRY(lwi_progress_report(&stage->progress, 0.7, stage->error));
    mark_sea(water);
    if (!lwi_find_lakes(water))
        return lwi_fail_memory(stage->error);
    lwi_drainage_areas(&water->drainage, sum, water->drained_area);
    balance(water, sum);
    bool monthly = lwi_stage_keeps_months(stage) && water->seasons.year_temperature &&
                   (water->seasons.rain[0] || water->seasons.temperature[0]);
    if (!monthly)
        lwi_stage_drop_months(stage, "discharge");
    if ((monthly && !lwi_spread_discharge(water)) || !lwi_trace_rivers(water) ||
        !lwi_draw_rivers(water))
        return lwi_fail_memory(stage->error);
    return LW_OK;
}

/* Water that stands beyond the border holds back what is inside, as ground of that height would. */
static lw_status dam_border(lwi_stage *stage, const float **elevation)
{
    const float *held;
    LWI_TRY(lwi_stage_optional(stage, "held_level", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                               &held));
    if (!held)
        return LW_OK;
    float *ground = lwi_stage_array(stage, sizeof *ground);
    if (!ground)
        return lwi_fail_memory(stage->error);
    for (uint32_t cell = 0; cell < stage->surface->count; cell++) {
        bool dams = held[cell] > (*elevation)[cell] && lwi_surface_on_border(stage->surface, cell);
        ground[cell] = dams ? held[cell] : (*elevation)[cell];
    }
    *elevation = ground;
    return LW_OK;
}

lw_status lwi_water_stage(lwi_stage *stage)
{
    lwi_water water = {.stage = stage};
    LWI_TRY(lwi_stage_input(stage, "elevation", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                            &water.elevation));
    LWI_TRY(dam_border(stage, &water.elevation));
    LWI_TRY(lwi_seasons_read(stage, &water.seasons));
    water.rainfall = water.seasons.year_rain;
    LWI_TRY(lwi_stage_optional(stage, "inflow", 0, LWI_MAX_INFLOW, &water.inflow));
    LWI_TRY(lwi_stage_input(stage, "potential_evaporation", 0, LWI_MAX_RAIN,
                            &water.potential_evaporation));

    float *filled = lwi_stage_output(stage, "filled", LW_LAYER_F32);
    water.level = lwi_stage_output(stage, "water_level", LW_LAYER_F32);
    water.kind = lwi_stage_output(stage, "water", LW_LAYER_U8);
    water.lake = lwi_stage_output(stage, "lake", LW_LAYER_U32);
    water.drained_area = lwi_stage_output(stage, "drained_area", LW_LAYER_F32);
    water.discharge = lwi_stage_output(stage, "discharge", LW_LAYER_F32);
    water.evaporation = lwi_stage_output(stage, "evaporation", LW_LAYER_F32);
    lwi_drainage_init(&water.drainage, stage->surface, NULL,
                      lwi_stage_output(stage, "receiver", LW_LAYER_U32), &stage->scratch);
    double *sum = lwi_stage_array(stage, sizeof *sum);
    stage->waters = water.waters = lwi_scratch_zero(&stage->scratch, 1, sizeof *water.waters);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);

    lw_status status = run(&water, filled, sum);
    lwi_drainage_free(&water.drainage);
    return status;
}
