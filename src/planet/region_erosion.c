/* A region's erosion: stream power, solved implicitly (Braun and Willett 2013), under an uplift
 * that answers to the ground.
 *
 * A planet's erosion is free to wear ranges down, but a region must keep its parent's heights. So
 * the rock rises faster where it lies below `relief` and slower above it, and the valleys settle
 * about `ruggedness` deep around that mean. The border, the sea and the parent's lakes and rivers
 * stand still. Each cell ends above the one that it drains to, which leaves no pits. */
#include "planet/region_patch.h"

#include "core/jobs.h"
#include "core/random.h"
#include "planet/drainage.h"
#include "planet/runoff.h"

/* A cell with nothing upstream closes all but e^-this of the gap to its steady slope, at strength
 * 1. Less leaves more of the hills' own shapes. */
#define CUTTING 7.0

/* The steady slope of a stream that drains a square as wide as the largest forms, in ruggednesses
 * over that width. */
#define STEEPNESS 0.9f

/* Limits of the uplift, beside that of ground at the mean height. */
#define LEAST_UPLIFT 0.15f
#define MOST_UPLIFT 8.0f

/* Ridges stand further above their streams than valleys can sink, so the uplift aims this many
 * ruggednesses below `relief` to leave the mean near it. */
#define AIM_BELOW 0.6f

/* No valley is deeper than this many ruggednesses. Within this many cells of the border they grow
 * shallow, or a ditch would run along it. */
#define DEEPEST 2.5f
#define VERGE 10.0f

/* The steepest slope that rock holds, and the gentlest on which water runs. */
#define TALUS_SLOPE 0.9f
#define LEAST_SLOPE 2e-5f

/* Water gathers from this area, in m^2, before it cuts a channel, which rounds the hilltops. */
#define HILLSIDE 8e3f

/* The share of the way to its neighbours' mean that soil creeps in the whole span. */
#define CREEP 2.5

/* A flood plain reaches this far to each side, in m for each m of the root of the area drained,
 * which is reckoned from this runoff in mm a year for a river from beyond the border. It has this
 * share of the hills' slopes, and this many m of silt. */
#define MEANDER_BELT 0.008f
#define ORDINARY_RUNOFF 300.0
#define PLAIN_SLOPE 0.08f
#define PLAIN_SILT 4.0f

/* Of the ruggedness: the random bumps that keep streams from running straight over level ground. */
#define BUMPS 0.03f

typedef struct carving {
    lwi_stage *stage;
    lwi_drainage drainage;
    const float *relief, *ruggedness, *held_level, *inflow;
    float *height, *sediment;
    float *floor; /* m: the lowest that a cell may get. */
    float *area;  /* Cells drained. */
    float *plain; /* m that a flood plain still reaches beyond the cell. */
    float *level; /* m: the ground, or the water that covers it. */
    float creep, bumps;
    uint64_t key;
} carving;

float lwi_bank_height(const lw_surface *grid, const float *held_level, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(grid, cell);
    float highest = LWI_NOT_HELD;
    for (uint32_t k = 0; k < ring.count; k++)
        highest = LWI_MAX(highest, held_level[cell + (uint32_t)ring.step[k]]);
    return highest == LWI_NOT_HELD ? highest
                                   : LWI_MIN(highest + 2 * LWI_BANK, LW_PLANET_MAX_HEIGHT);
}

/* Gives a number of cells to the power 3/8, which is a little under real rivers' concavity and so
 * leaves more of the relief to the large valleys. */
static inline float vigour(float area)
{
    float root = sqrtf(sqrtf(area));
    return root * sqrtf(root);
}

static void own_areas(const carving *job)
{
    const lw_surface *grid = job->stage->surface;
    double cells_a_flow = 1 / (ORDINARY_RUNOFF * LWI_MM_A_YEAR * lwi_surface_area(grid, 0));
    for (uint32_t cell = 0; cell < grid->count; cell++)
        job->area[cell] = (float)(1 + (job->inflow ? job->inflow[cell] * cells_a_flow : 0));
}

static void gather(const carving *job)
{
    const lwi_drainage *drainage = &job->drainage;
    own_areas(job);
    for (uint32_t i = 0; i < drainage->order_count; i++)
        job->area[drainage->receiver[drainage->order[i]]] += job->area[drainage->order[i]];
}

static float deepest_at(const lw_surface *grid, uint32_t cell)
{
    uint32_t column = cell % grid->columns, row = cell / grid->columns;
    uint32_t across = LWI_MIN(column, grid->columns - 1 - column);
    uint32_t down = LWI_MIN(row, grid->rows - 1 - row);
    float inside = LWI_MIN((float)LWI_MIN(across, down) / VERGE, 1);
    return DEEPEST * inside * inside;
}

/* One routing with the courses left free shows how much water each carries. */
static bool fix_outlets(carving *job)
{
    const lw_surface *grid = job->stage->surface;
    uint8_t *outlet = job->drainage.outlet;
    lwi_drainage_find_outlets(&job->drainage, job->height);
    if (!lwi_drainage_route(&job->drainage, job->height))
        return false;
    gather(job);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        float held = job->held_level[cell], height = job->height[cell];
        bool river = held == height && !outlet[cell];
        job->level[cell] = held != LWI_NOT_HELD             ? LWI_MAX(held, height)
                           : outlet[cell] == LWI_OUTLET_SEA ? 0
                                                            : height;
        job->plain[cell] = river ? MEANDER_BELT * sqrtf(job->area[cell]) * (float)grid->spacing : 0;
        job->sediment[cell] = river ? PLAIN_SILT : 0;
        if (held != LWI_NOT_HELD)
            outlet[cell] = LWI_OUTLET_BORDER;
        float bank = lwi_bank_height(grid, job->held_level, cell);
        job->floor[cell] = LWI_MAX(height - deepest_at(grid, cell) * job->ruggedness[cell], bank);
    }
    return true;
}

/* Sets `height` from `level`. Cells that are no outlet have all their neighbours. */
static void creep_cells(void *data, size_t begin, size_t end)
{
    const carving *job = data;
    const float *level = job->level;
    size_t columns = job->stage->surface->columns;
    for (size_t cell = begin; cell < end; cell++) {
        job->height[cell] = level[cell];
        if (job->drainage.outlet[cell])
            continue;
        float mean = 0.25f * (level[cell - 1] + level[cell + 1] + level[cell - columns] +
                              level[cell + columns]);
        float bump = (float)lwi_uniform(job->key, cell) - 0.5f;
        job->height[cell] = lwi_drop_trace(level[cell] + job->creep * (mean - level[cell]) +
                                           job->bumps * bump * job->ruggedness[cell]);
    }
}

static inline float uplift_at(float depth)
{
    return depth < 0 ? LWI_MAX(1 + 0.6f * depth, LEAST_UPLIFT)
                     : LWI_MIN(1 + depth * (0.6f + depth), MOST_UPLIFT);
}

static void cut(const carving *job, float cutting)
{
    const lwi_drainage *drainage = &job->drainage;
    const lw_surface *grid = job->stage->surface;
    float spacing = (float)grid->spacing, hillside = HILLSIDE / (spacing * spacing);
    float grain = (float)lwi_region_grain(job->stage->region, grid) / spacing;
    float steepness = STEEPNESS * vigour(grain * grain) / grain;
    for (uint32_t i = drainage->order_count; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->receiver[cell];
        float below = job->level[next], distance = 1 / drainage->reach[cell];
        float ruggedness = job->ruggedness[cell] + 1e-3f, area = job->area[cell];
        float belt = job->plain[next] - distance, own = MEANDER_BELT * sqrtf(area) * spacing;
        bool on_plain = belt > 2 * own;
        float depth = (job->relief[cell] - below) / ruggedness - AIM_BELOW;
        float uplift = on_plain ? PLAIN_SLOPE : uplift_at(depth);
        float power = cutting * vigour(area + hillside) * spacing * drainage->reach[cell];
        float rise = LWI_MAX(job->height[cell] - below, 0);
        rise = (rise + cutting * steepness * ruggedness * uplift) / (1 + power);
        rise = lwi_clampf(rise, LEAST_SLOPE * distance, TALUS_SLOPE * distance);
        job->level[cell] = lwi_clampf(below + rise, job->floor[cell], LW_PLANET_MAX_HEIGHT);
        job->plain[cell] = LWI_MAX(belt, own);
        job->sediment[cell] = on_plain || own > 0.5f * spacing ? PLAIN_SILT : 0;
    }
}

static lw_status carve(carving *job)
{
    lwi_stage *stage = job->stage;
    const lw_surface *grid = stage->surface;
    uint32_t steps = stage->desc->erosion_steps;
    double share = stage->desc->erosion / steps;
    if (!fix_outlets(job))
        return lwi_fail_memory(stage->error);
    job->creep = (float)LWI_MIN(CREEP * share, 0.5);
    for (uint32_t step = 0; step < steps; step++) {
        LWI_TRY(lwi_progress_report(&stage->progress, (double)step / steps, stage->error));
        job->key = lwi_draw(~lwi_region_key(stage), step);
        job->bumps = BUMPS * (float)LWI_MAX(1 - 1.4 * step / steps, 0);
        job->drainage.wander = (uint32_t)job->key | 1;
        lwi_parallel(grid->context, grid->count, 4 * LWI_CELL_GRAIN, creep_cells, job);
        if (!lwi_drainage_route(&job->drainage, job->height))
            return lwi_fail_memory(stage->error);
        gather(job);
        cut(job, (float)(CUTTING * share));
    }
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        float height = job->drainage.outlet[cell] ? job->relief[cell] : job->level[cell];
        job->height[cell] = lwi_tidy_height(height);
        double change = ((double)height - job->relief[cell]) * lwi_surface_area(grid, cell);
        stage->info.uplifted += LWI_MAX(change, 0);
        stage->info.exported = stage->info.eroded += LWI_MAX(-change, 0);
    }
    return LW_OK;
}

lw_status lwi_region_erosion_stage(lwi_stage *stage)
{
    const float top = LW_PLANET_MAX_HEIGHT;
    carving job = {.stage = stage};
    LWI_TRY(lwi_stage_input(stage, "relief", -top, top, &job.relief));
    LWI_TRY(lwi_stage_input(stage, "ruggedness", 0, top, &job.ruggedness));
    LWI_TRY(lwi_stage_input(stage, "held_level", -top, top, &job.held_level));
    LWI_TRY(lwi_stage_optional(stage, "inflow", 0, LWI_MAX_INFLOW, &job.inflow));
    job.height = lwi_stage_output(stage, "elevation", LW_LAYER_F32);
    job.sediment = lwi_stage_output(stage, "sediment", LW_LAYER_F32);
    job.floor = lwi_stage_array(stage, sizeof(float));
    job.area = lwi_stage_array(stage, sizeof(float));
    job.plain = lwi_stage_array(stage, sizeof(float));
    job.level = lwi_stage_array(stage, sizeof(float));
    lwi_drainage_init(&job.drainage, stage->surface, NULL, NULL, &stage->scratch);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    for (uint32_t cell = 0; cell < stage->surface->count; cell++) {
        job.height[cell] = lwi_tidy_height(job.relief[cell]);
        job.sediment[cell] = 0;
    }
    stage->info.uplifted = stage->info.eroded = stage->info.deposited = stage->info.exported = 0;
    lw_status status = stage->desc->erosion > 1e-6 ? carve(&job) : LW_OK;
    lwi_drainage_free(&job.drainage);
    return status;
}
