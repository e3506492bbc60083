/* What the lie of the land offers: fresh water, footing, fords, confluences, harbours and passes.
 */
#include "settlement/settlement.h"

/* The least flow, in m^3/s, of a river that is worth a town's notice. */
#define NOTABLE_FLOW 1.0

/* Metres to fresh water: the most that is told apart, and the distance to a brook that is on no
 * map, in a desert and where the rain, in mm a year, is ample. */
#define FAR_FROM_WATER 20000.0f
#define DRY_BROOKS 2200.0
#define WET_BROOKS 820.0
#define DESERT_RAIN 100.0
#define AMPLE_RAIN 600.0

/* Metres of effort to wade a brook, for each root of a river's m^3/s, and by ferry at worst. */
#define BROOK_EFFORT 250.0
#define RIVER_EFFORT 700.0
#define FERRY_EFFORT 9000.0

/* The share of a river's cells that are shallows, and their share of the effort. */
#define SHALLOWS 0.12
#define SHALLOWS_EFFORT 0.25

/* Rounds of smoothing that turn white noise into patches some five cells wide. */
#define PATCH_ROUNDS 5

/* How much forest the most open patch takes away, and how far patches sway the choice of fields. */
#define GLADES 0.95
#define PATCHY_FARMING 1.1

/* A saddle is a pass where the country round it is this steep. */
#define PASS_SLOPE 0.06f

typedef struct survey {
    lw_settlement *s;
    float *patches; /* Smooth noise, spread evenly from 0 to 1. */
    float *height, *steepness, *spare;
    uint8_t *marks;
} survey;

float lwi_site_worth(uint32_t site)
{
    float worth = (site & LW_SITE_FORD ? 0.4f : 0) + (site & LW_SITE_CONFLUENCE ? 0.5f : 0) +
                  (site & LW_SITE_HARBOUR ? 0.5f : 0) + (site & LW_SITE_PASS ? 0.4f : 0);
    return LWI_MIN(worth, 1);
}

static void smooth(survey *v, float *values, uint32_t rounds)
{
    const lw_surface *surface = v->s->surface;
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t cell = 0; cell < surface->count; cell++) {
            lwi_ring ring = lwi_surface_ring(surface, cell);
            double sum = values[cell];
            for (uint32_t k = 0; k < ring.count; k++)
                sum += values[cell + (uint32_t)ring.step[k]];
            v->spare[cell] = lwi_tidy(sum / (ring.count + 1));
        }
        memcpy(values, v->spare, surface->count * sizeof *values);
    }
}

static void make_patches(survey *v)
{
    uint32_t count = v->s->surface->count;
    uint64_t key = lwi_key(v->s->seed, LWI_FOR_PATCHES);
    for (uint32_t cell = 0; cell < count; cell++)
        v->patches[cell] = (float)(lwi_uniform(key, cell) - 0.5);
    smooth(v, v->patches, v->s->stretch > 1 ? 1 : PATCH_ROUNDS);
    double squares = 1e-12;
    for (uint32_t cell = 0; cell < count; cell++)
        squares += (double)v->patches[cell] * v->patches[cell];
    /* Over two deviations either way, a smoothstep is near the normal distribution's integral. */
    double edge = 2.1 * sqrt(squares / count);
    for (uint32_t cell = 0; cell < count; cell++)
        v->patches[cell] = lwi_tidy(lwi_smoothstep(-edge, edge, v->patches[cell]));
}

static bool relax_water_distance(const lw_settlement *s, float *distance, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    float before = distance[cell], shrink = (float)(1 / s->stretch);
    for (uint32_t k = 0; k < ring.count; k++) {
        float through = distance[cell + (uint32_t)ring.step[k]] + shrink / ring.reach[k];
        distance[cell] = LWI_MIN(distance[cell], through);
    }
    return distance[cell] < before;
}

static void measure_fresh_water(lw_settlement *s)
{
    float *distance = s->layers[LWI_FRESH_WATER];
    uint32_t count = s->surface->count;
    bool any = false;
    for (uint32_t cell = 0; cell < count; cell++) {
        bool fresh = s->ground.water[cell] == LWI_RIVER || s->ground.water[cell] == LWI_LAKE;
        distance[cell] = fresh ? 0 : FAR_FROM_WATER;
        any |= fresh;
    }
    /* Where the map cannot show the brooks, there are as many as the rain feeds. */
    for (uint32_t cell = 0; (!any || s->cell_size > LWI_WIDE_CELL) && cell < count; cell++) {
        double wet = lwi_smoothstep(DESERT_RAIN, AMPLE_RAIN, s->ground.rainfall[cell]);
        double from_edge = LWI_MAX(distance[cell] - 0.5 * s->cell_size, 0);
        distance[cell] = (float)LWI_MIN(from_edge, lwi_lerp(DRY_BROOKS, WET_BROOKS, wet));
    }
    for (bool changed = any; changed;) {
        changed = false;
        for (uint32_t cell = 0; cell < count; cell++)
            changed |= relax_water_distance(s, distance, cell);
        for (uint32_t cell = count; cell-- > 0;)
            changed |= relax_water_distance(s, distance, cell);
    }
}

/* In the model's m^3/s; 0 off the rivers. */
static double flow_at(const lw_settlement *s, uint32_t cell)
{
    if (s->ground.water[cell] != LWI_RIVER)
        return 0;
    float discharge = s->ground.discharge[cell];
    return discharge > 0 ? discharge / (s->stretch * s->stretch) : NOTABLE_FLOW;
}

/* A tributary shows as a leap in the flow from the cell upstream. */
static bool is_confluence(const lw_settlement *s, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    double flow = flow_at(s, cell), upstream = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        double other = flow_at(s, cell + (uint32_t)ring.step[k]);
        if (other < flow)
            upstream = LWI_MAX(upstream, other);
    }
    return upstream > 0.4 * flow && upstream < 0.8 * flow;
}

static bool is_pass(const survey *v, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(v->s->surface, cell);
    uint32_t turns = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        float one = v->height[cell + (uint32_t)ring.step[k]];
        float next = v->height[cell + (uint32_t)ring.step[k + 1 < ring.count ? k + 1 : 0]];
        turns += (one > v->height[cell]) != (next > v->height[cell]);
    }
    return turns >= 4 && v->steepness[cell] > PASS_SLOPE;
}

/* Sea with land on at least three eighths of its sides gives shelter. */
static bool is_sheltered(const lw_settlement *s, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    uint32_t land = 0;
    for (uint32_t k = 0; k < ring.count; k++)
        land += s->ground.water[cell + (uint32_t)ring.step[k]] != LWI_SEA;
    return 8 * land > 3 * ring.count && land < ring.count;
}

static uint8_t mark_river(survey *v, uint32_t cell)
{
    lw_settlement *s = v->s;
    double flow = flow_at(s, cell);
    bool shallow = lwi_uniform(lwi_key(s->seed, LWI_FOR_FOOTING), ~(uint64_t)cell) < SHALLOWS;
    double effort = LWI_MIN(RIVER_EFFORT * sqrt(flow), FERRY_EFFORT);
    s->fording[cell] = (float)(BROOK_EFFORT + effort * (shallow ? SHALLOWS_EFFORT : 1));
    s->river_cells++;
    if (flow < NOTABLE_FLOW)
        return 0;
    return LW_SITE_RIVER | (shallow ? LW_SITE_FORD : 0) |
           (is_confluence(s, cell) ? LW_SITE_CONFLUENCE : 0);
}

static uint8_t mark(survey *v, uint32_t cell)
{
    switch (v->s->ground.water[cell]) {
    case LWI_SEA:
        return is_sheltered(v->s, cell) ? LW_SITE_HARBOUR : 0;
    case LWI_LAKE:
        return LW_SITE_LAKE;
    case LWI_RIVER:
        return mark_river(v, cell);
    default:
        return is_pass(v, cell) ? LW_SITE_PASS : 0;
    }
}

static void describe_cell(survey *v, uint32_t cell)
{
    lw_settlement *s = v->s;
    const lwi_ground *ground = &s->ground;
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    double flow = flow_at(s, cell), slope = s->layers[LWI_SLOPE][cell];
    s->site[cell] = v->marks[cell];
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t other = cell + (uint32_t)ring.step[k];
        s->site[cell] |= v->marks[other];
        flow = LWI_MAX(flow, flow_at(s, other));
    }
    s->layers[LWI_WATER_POWER][cell] = lwi_tidy(flow);
    s->layers[LWI_FLOODPLAIN][cell] =
        lwi_tidy(lwi_smoothstep(0, 3, sqrt(flow)) * lwi_smoothstep(0.12, 0, slope));
    s->layers[LWI_WOODLAND][cell] =
        lwi_tidy(ground->forest[cell] - 0.15 - GLADES * v->patches[cell] * v->patches[cell]);
    s->farming[cell] = (float)(PATCHY_FARMING * (v->patches[cell] - 0.5) + ground->fertility[cell] -
                               0.6 - 3 * LWI_MIN(slope, 0.3));
    /* Thickets and rough patches, too small for any layer, keep routes off the grid's axes. */
    double rough = lwi_uniform(lwi_key(s->seed, LWI_FOR_FOOTING), cell);
    s->footing[cell] = (float)(0.5 + 0.7 * rough + 0.4 * (1 - v->patches[cell]) +
                               0.2 * ground->forest[cell] + 2 * LWI_MIN(slope, 1) +
                               3 * ground->snow[cell] * ground->snow[cell] * ground->snow[cell]);
}

static void survey_all(survey *v)
{
    lw_settlement *s = v->s;
    uint32_t count = s->surface->count;
    double scale = lwi_slope_scale(s->surface);
    for (uint32_t cell = 0; cell < count; cell++) {
        v->height[cell] = s->ground.elevation[cell];
        v->steepness[cell] = s->layers[LWI_SLOPE][cell] =
            lwi_is_open_water(s, cell) ? 0
                                       : lwi_slope_at(s->surface, s->ground.elevation, cell, scale);
    }
    smooth(v, v->height, s->stretch > 1 ? 0 : 3);
    smooth(v, v->steepness, 2);
    make_patches(v);
    measure_fresh_water(s);
    for (uint32_t cell = 0; cell < count; cell++)
        v->marks[cell] = mark(v, cell);
    for (uint32_t cell = 0; cell < count; cell++)
        describe_cell(v, cell);
}

lw_status lwi_sites_survey(lw_settlement *s, lw_error *error)
{
    lwi_scratch scratch = {.context = s->context};
    uint32_t count = s->surface->count;
    survey v = {.s = s};
    v.patches = lwi_scratch_alloc(&scratch, count, sizeof *v.patches);
    v.height = lwi_scratch_alloc(&scratch, count, sizeof *v.height);
    v.steepness = lwi_scratch_alloc(&scratch, count, sizeof *v.steepness);
    v.spare = lwi_scratch_alloc(&scratch, count, sizeof *v.spare);
    v.marks = lwi_scratch_alloc(&scratch, count, sizeof *v.marks);
    bool failed = scratch.failed;
    if (!failed)
        survey_all(&v);
    lwi_scratch_free(&scratch);
    return failed ? lwi_fail_memory(error) : LW_OK;
}
