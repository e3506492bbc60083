/* How a river's flow is spread over the months.
 *
 * Rain and meltwater run off most when the air is least thirsty, and drain from the ground with a
 * lag. The flood then takes time to travel, and lakes flatten it. Only the shape comes from here:
 * each cell's months average to its `discharge`. */
#include "planet/water.h"

#include "core/jobs.h"
#include "planet/runoff.h"
#include "planet/snowpack.h"

/* Days in which groundwater falls to 1 / e. */
#define RECESSION 45.0

/* Metres a day that a flood wave travels down a large river's plain. */
#define FLOOD_SPEED 50e3

/* Metres by which a lake rises to pass twice its mean outflow. */
#define LAKE_SWING 0.5

/* Evaporation follows the warmth above this, in deg C. */
#define LEAST_EVAPORATING (-5.0f)

/* A share of the runoff that is spread evenly, so that no month's is denormal. */
#define BASE_FLOW 1e-4f

typedef struct year {
    float month[LW_MONTHS];
} year;

typedef struct regime {
    const lwi_water *water;
    year *flow;
    float *months[LW_MONTHS];
    double month_days;
} regime;

/* Passes the months through a store that keeps `kept` of its content from each to the next. */
static void delay(year *flow, float kept)
{
    float store = 0, after_a_year = 1;
    for (int month = 0; month < LW_MONTHS; month++) {
        store = store * kept + flow->month[month] * (1 - kept);
        after_a_year *= kept;
    }
    store /= 1 - after_a_year;
    for (int month = 0; month < LW_MONTHS; month++)
        flow->month[month] = store = store * kept + flow->month[month] * (1 - kept);
}

static float kept_by(double residence_days, double month_days)
{
    return (float)lwi_clamp(residence_days / (residence_days + month_days), 0.01, 0.99);
}

static void scale_to(year *flow, float mean)
{
    float sum = 0;
    for (int month = 0; month < LW_MONTHS; month++)
        sum += flow->month[month];
    bool flows = mean > 1e-15f && sum > 1e-15f;
    float scale = flows ? mean * LW_MONTHS / sum : 0;
    for (int month = 0; month < LW_MONTHS; month++)
        flow->month[month] = flows ? flow->month[month] * scale : mean;
}

static year surplus_of(const lwi_water *water, uint32_t cell)
{
    float temperature[LW_MONTHS], rain[LW_MONTHS], released[LW_MONTHS], warmth = 0, total = 0;
    lwi_seasons_of(&water->seasons, cell, temperature, rain);
    lwi_snowpack(temperature, rain, released);
    for (int month = 0; month < LW_MONTHS; month++) {
        temperature[month] = LWI_MAX(temperature[month] - LEAST_EVAPORATING, 0.1f);
        warmth += temperature[month];
    }
    float thirst = LWI_MAX(water->potential_evaporation[cell], 1) / warmth;
    year surplus;
    for (int month = 0; month < LW_MONTHS; month++) {
        float wet = LWI_MAX(released[month], 1e-3f), potential = temperature[month] * thirst;
        surplus.month[month] = wet * wet / (wet + potential);
        total += surplus.month[month];
    }
    for (int month = 0; month < LW_MONTHS; month++)
        surplus.month[month] += BASE_FLOW * total;
    return surplus;
}

static void shed_cells(void *data, size_t begin, size_t end)
{
    const regime *job = data;
    const lwi_water *water = job->water;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        year *flow = &job->flow[cell];
        *flow = (year){{0}};
        if (water->kind[cell] == LW_WATER_SEA)
            continue;
        *flow = surplus_of(water, cell);
        delay(flow, kept_by(RECESSION, job->month_days));
        double lost = water->kind[cell] == LW_WATER_LAKE ? 0 : water->evaporation[cell];
        double area = lwi_surface_area(water->drainage.surface, cell);
        scale_to(flow, lwi_tidy((water->rainfall[cell] - lost) * area * LWI_MM_A_YEAR +
                                (water->inflow ? water->inflow[cell] : 0)));
    }
}

static void run_downstream(const regime *job)
{
    const lwi_water *water = job->water;
    const lwi_drainage *drainage = &water->drainage;
    float step = (float)(1 / (FLOOD_SPEED * job->month_days));
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i], next = drainage->receiver[cell];
        year *flow = &job->flow[cell], *below = &job->flow[next];
        if (water->lake[cell] != LW_NO_INDEX && water->lake[cell] != water->lake[next]) {
            const lw_lake *lake = &water->waters->lakes[water->lake[cell]];
            double days = LAKE_SWING * lake->area / (86400 * LWI_MAX(lake->outflow, 1e-9));
            delay(flow, kept_by(days, job->month_days));
            scale_to(flow, water->discharge[cell]);
        }
        float late = LWI_MIN(step / drainage->reach[cell], 1), before = flow->month[LW_MONTHS - 1];
        for (int month = 0; month < LW_MONTHS; month++) {
            below->month[month] += flow->month[month] * (1 - late) + before * late;
            before = flow->month[month];
        }
    }
}

static void write_cells(void *data, size_t begin, size_t end)
{
    const regime *job = data;
    for (size_t cell = begin; cell < end; cell++) {
        scale_to(&job->flow[cell], job->water->discharge[cell]);
        for (int month = 0; month < LW_MONTHS; month++)
            job->months[month][cell] = job->flow[cell].month[month];
    }
}

bool lwi_spread_discharge(lwi_water *water)
{
    lwi_stage *stage = water->stage;
    regime job = {.water = water, .month_days = stage->desc->year_days / LW_MONTHS};
    lwi_stage_output_months(stage, "discharge", job.months);
    job.flow = lwi_stage_array(stage, sizeof *job.flow);
    if (stage->scratch.failed)
        return false;
    lwi_parallel(stage->surface->context, stage->surface->count, LWI_CELL_GRAIN, shed_cells, &job);
    run_downstream(&job);
    lwi_parallel(stage->surface->context, stage->surface->count, LWI_CELL_GRAIN, write_cells, &job);
    return true;
}
