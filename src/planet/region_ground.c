/* A region's ground before its rivers: the parent's forms, smoothed, shifted about by noise, and
 * given hills in proportion to their own relief. All of that fades out toward the border. */
#include "planet/region_land.h"

#include "core/jobs.h"
#include "core/random.h"

#include <world/noise.h>

/* Ruggedness is the depth of valleys below the mean ground. On cells of USUAL_SPACING m it is the
 * sum of a least value in m and of shares of the step to the neighbours, the uplift and the height.
 * It goes as this power of the width of the forms, as real relief does. */
#define USUAL_SPACING 50e3
#define LEAST_RUGGEDNESS 6.0
#define STEP_SHARE 0.4
#define UPLIFT_SHARE 0.04
#define HEIGHT_SHARE 0.04
#define HURST 0.6

/* Its limits: a share of the forms' width, and of the height above the sea. */
#define STEEPEST 0.08
#define DEEPEST 0.6

/* Standard deviations: of the shift, in widths of the forms; of the hills, in ruggednesses; of the
 * shore, where open sea is -1 and inland is 1; and of the ruggedness itself, as a share. */
#define SHIFT 0.075
#define HILLS 0.55
#define SHORE 0.2
#define VARIETY 0.35

/* Shares of the region's side over which the large forms, and the valleys, fade in. */
#define WIDE_BAND 0.14
#define NARROW_BAND 0.03

/* The share of the valleys' depth that comes in over the narrow band. The rest comes in over a
 * wide one of uneven width, or a ridge would run along the border like a picture's frame. */
#define EARLY_DEPTH 0.4

/* The coast lies nearer the cell that is nearer sea level, within these heights in m. */
#define LOW_SHORE 30.0
#define HIGH_SHORE 300.0

/* The sea never reaches beyond this, on the same scale as SHORE, however low the ground is. */
#define INLAND 0.98

/* Land reaches its full height, and the sea its depth, this far from the shore. */
#define COASTAL_SLOPE 0.55

/* The share of lake among the parent's cells at which the region has lake; under a half, so that a
 * lake of one cell outlasts the smoothing. */
#define LAKE_SHORE 0.4

/* Metres. */
#define LEAST_LAKE_DEPTH 0.5

enum {
    SIDE,
    SIDE_SIZE,
    LAND,
    DEEP,
    RUGGED,
    LAKE,
    LAKE_DEPTH,
    FIELDS
};

typedef struct shaping {
    const lwi_refining *land;
    lwi_patch patch;
    const float *nodes[FIELDS];
    float *hills, *shore, *variety;
    double grain;
} shaping;

static double side_size_of(const void *data, uint32_t cell)
{
    const lwi_parent_land *parent = data;
    return sqrt(lwi_clamp(fabsf(parent->elevation[cell]), LOW_SHORE, HIGH_SHORE));
}

static double side_of(const void *data, uint32_t cell)
{
    const lwi_parent_land *parent = data;
    return (parent->water[cell] == LW_WATER_SEA ? -1 : 1) * side_size_of(data, cell);
}

static double land_of(const void *data, uint32_t cell)
{
    return lwi_layer_value(((const lwi_parent_land *)data)->level, cell);
}

static double deep_of(const void *data, uint32_t cell)
{
    const lwi_parent_land *parent = data;
    return parent->water[cell] == LW_WATER_SEA ? lwi_layer_value(parent->elevation, cell) : 0;
}

static double lake_of(const void *data, uint32_t cell)
{
    return ((const lwi_parent_land *)data)->water[cell] == LW_WATER_LAKE;
}

static double lake_depth_of(const void *data, uint32_t cell)
{
    const lwi_parent_land *parent = data;
    return lake_of(data, cell) * (land_of(data, cell) - lwi_layer_value(parent->elevation, cell));
}

static double ruggedness_of(const void *data, uint32_t cell)
{
    const lwi_parent_land *parent = data;
    lwi_ring ring = lwi_surface_ring(parent->surface, cell);
    double height = land_of(data, cell), step = 0;
    for (uint32_t k = 0; k < ring.count; k++)
        step += fabs(land_of(data, cell + (uint32_t)ring.step[k]) - height) / ring.count;
    double uplift = parent->uplift && height > 0 ? LWI_MAX(parent->uplift[cell], 0) : 0;
    double unseen = LEAST_RUGGEDNESS + UPLIFT_SHARE * uplift + HEIGHT_SHARE * fabs(height);
    double hardness = parent->hardness ? lwi_clamp(parent->hardness[cell], 0.25, 4) : 1;
    double scale = sqrt(LWI_MIN(parent->surface->spacing / USUAL_SPACING, 1));
    return (1 - lake_of(data, cell)) * sqrt(hardness) * (STEP_SHARE * step + scale * unseen);
}

/* Fills `values` with fractal noise of mean 0 and the given standard deviation. */
static lw_status make_noise(const shaping *job, uint32_t purpose, double gain, double deviation,
                            float *values)
{
    const lwi_stage *stage = job->land->stage;
    const lw_surface *grid = stage->surface;
    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.dimensions = 2;
    desc.family = LW_FAMILY_SIMPLEX;
    desc.seed = lwi_draw(lwi_region_key(stage), purpose);
    desc.scale = job->grain / grid->spacing;
    desc.gain = gain;
    while (desc.scale > 3.0 * (1u << desc.octaves))
        desc.octaves++;
    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    box.count[0] = grid->columns;
    box.count[1] = grid->rows;
    lw_noise *noise;
    LWI_TRY(lw_noise_create(grid->context, &desc, &noise, stage->error));
    lw_status status = lw_noise_grid(noise, &box, values, stage->error);
    lw_noise_destroy(noise);
    LWI_TRY(status);

    double sum = 0, squares = 0;
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        sum += values[cell];
        squares += (double)values[cell] * values[cell];
    }
    double mean = sum / grid->count;
    double scale = deviation / sqrt(LWI_MAX(squares / grid->count - mean * mean, 1e-4));
    for (uint32_t cell = 0; cell < grid->count; cell++)
        values[cell] = lwi_drop_trace((values[cell] - mean) * scale);
    return LW_OK;
}

/* From 0 on the border to 1 at `band` of the region's side from it. */
static double fade_at(const lw_surface *grid, uint32_t column, uint32_t row, double band)
{
    double width = LWI_MAX(band * LWI_MIN(grid->columns, grid->rows), 2);
    double x = LWI_MIN(LWI_MIN(column, grid->columns - 1 - column) / width, 1);
    double z = LWI_MIN(LWI_MIN(row, grid->rows - 1 - row) / width, 1);
    return x * (2 - x) * z * (2 - z);
}

/* Heights are mixed by their roots, or a deep sea would drown the coast. */
static double mix_heights(double a, double b, double t)
{
    double root = lwi_lerp(a < 0 ? -sqrt(-a) : sqrt(a), b < 0 ? -sqrt(-b) : sqrt(b), t);
    return t > 0 ? root * fabs(root) : a;
}

/* `side` is from -1 at sea to 1 inland. Each field fades with the other side's share of the cells,
 * which is undone before the coast's own slope is put in. */
static double coastal_height(const float *field, double side, double moved_side)
{
    double t = LWI_MIN(fabs(moved_side) / COASTAL_SLOPE, 1), slope = t * (2 - t);
    if (moved_side < 0)
        return t * (LWI_MIN(field[DEEP], 0) * t - 3) / LWI_MAX(0.75 - 0.25 * side, 0.5);
    return slope * (field[LAND] + (1 - side) * LEAST_RUGGEDNESS) / LWI_MAX(0.75 + 0.25 * side, 0.5);
}

static uint32_t lake_near(const lwi_parent_land *parent, const lwi_stencil *stencil)
{
    uint32_t lake = LW_NO_INDEX;
    float most = 0;
    for (int k = 0; k < 4; k++) {
        uint32_t index = parent->lake[stencil->cell[k]];
        if (index < parent->waters->lake_count && stencil->weight[k] > most) {
            most = stencil->weight[k];
            lake = index;
        }
    }
    return lake;
}

static void flood(const lwi_refining *land, uint32_t cell, uint32_t lake, const float *field,
                  double coarse, double fade)
{
    double inside = (field[LAKE] - LAKE_SHORE) / (1 - LAKE_SHORE);
    if (lake == LW_NO_INDEX || inside <= 0)
        return;
    double level = lwi_clamp(land->parent.waters->lakes[lake].level, 1 - LW_PLANET_MAX_HEIGHT,
                             LW_PLANET_MAX_HEIGHT - 1);
    double depth = LEAST_LAKE_DEPTH + LWI_MIN(2 * inside, 1) * field[LAKE_DEPTH] / field[LAKE];
    double bed = lwi_lerp(coarse, level - depth, fade);
    if (bed >= level)
        return;
    land->lake[cell] = lake;
    land->relief[cell] = lwi_drop_trace(bed);
    land->held_level[cell] = lwi_tidy(level + (fade > 0 ? 0 : LWI_BANK));
}

static void shape_cell(const shaping *job, uint32_t column, uint32_t row, uint32_t *hint)
{
    const lwi_refining *land = job->land;
    const lw_surface *grid = land->stage->surface;
    uint32_t cell = row * grid->columns + column;
    double wide = fade_at(grid, column, row, WIDE_BAND);
    double narrow = fade_at(grid, column, row, NARROW_BAND);
    land->shift[0][cell] *= (float)wide;
    land->shift[1][cell] *= (float)wide;
    double x = (column + 0.5 - land->shift[0][cell]) * grid->pitch_x;
    double z = (row + 0.5 - land->shift[1][cell]) * grid->pitch_z;

    float field[FIELDS];
    lwi_patch_place place = lwi_patch_locate(&job->patch, x, z);
    for (int i = 0; i < FIELDS; i++)
        field[i] = lwi_patch_at(&job->patch, &place, job->nodes[i]);
    lwi_stencil stencil = {{0}, {0}};
    if (wide < 1 || field[LAKE] > LAKE_SHORE)
        lwi_surface_stencil(land->parent.surface, lwi_region_to_parent(land->stage->region, x, z),
                            hint, &stencil);
    double coarse = lwi_stencil_apply(&stencil, land->parent.elevation);

    double side = field[SIDE] / field[SIDE_SIZE];
    double height = coastal_height(field, side, side + job->shore[cell] * (1 - side * side));
    height = wide < 1 ? mix_heights(coarse, height, wide) : height;
    double spread = lwi_clamp(1 + job->variety[cell], 0.3, 2) * field[RUGGED];
    spread = LWI_MIN(LWI_MIN(spread, STEEPEST * job->grain), DEEPEST * fabs(height));
    double uneven = WIDE_BAND * lwi_clamp(1 + job->hills[cell], 0.4, 2);
    spread *= lwi_lerp(fade_at(grid, column, row, uneven), narrow, EARLY_DEPTH);
    height += spread * lwi_clamp(job->hills[cell], -1.3, 2);

    land->relief[cell] =
        lwi_drop_trace(lwi_clamp(height, 1 - LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT));
    land->ruggedness[cell] = lwi_drop_trace(LWI_MAX(spread, 0));
    land->held_level[cell] = LWI_NOT_HELD;
    land->lake[cell] = LW_NO_INDEX;
    land->inflow[cell] = 0;
    land->fade[cell] = (float)narrow;
    flood(land, cell, lake_near(&land->parent, &stencil), field, coarse, wide);
    land->landlocked[cell] = side > INLAND || land->lake[cell] != LW_NO_INDEX;
}

static void shape_rows(void *data, size_t begin, size_t end)
{
    const shaping *job = data;
    uint32_t hint = LW_NO_CELL;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        for (uint32_t column = 0; column < job->land->stage->surface->columns; column++)
            shape_cell(job, column, row, &hint);
    }
}

lw_status lwi_shape_ground(const lwi_refining *land, const lwi_patch *patch)
{
    static lwi_cell_value_fn *const values[FIELDS] = {
        side_of, side_size_of, land_of, deep_of, ruggedness_of, lake_of, lake_depth_of};
    lwi_stage *stage = land->stage;
    const lw_surface *grid = stage->surface;
    shaping job = {land, *patch, .grain = lwi_region_grain(stage->region, grid)};
    float *nodes[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        job.nodes[i] = nodes[i] = lwi_patch_of(patch, stage, values[i], &land->parent);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    double share = job.grain / land->parent.surface->spacing;
    float scale = (float)lwi_pow(share, HURST);
    for (uint32_t node = 0; node < patch->count; node++)
        nodes[RUGGED][node] *= scale;

    /* Three layers hold noise until each cell's own value takes its place. */
    job.hills = land->relief;
    job.shore = land->held_level;
    job.variety = land->ruggedness;
    double band = WIDE_BAND * LWI_MIN(grid->width, grid->depth);
    double shift = SHIFT * LWI_MIN(job.grain, 2 * band) / grid->spacing;
    LWI_TRY(make_noise(&job, 0, 0.56, shift, land->shift[0]));
    LWI_TRY(make_noise(&job, 1, 0.56, shift, land->shift[1]));
    LWI_TRY(make_noise(&job, 2, 0.58, HILLS, job.hills));
    LWI_TRY(make_noise(&job, 3, 0.6, SHORE * share, job.shore));
    LWI_TRY(make_noise(&job, 4, 0.4, VARIETY, job.variety));
    lwi_parallel(grid->context, grid->rows, 1 + LWI_CELL_GRAIN / grid->columns, shape_rows, &job);
    return LW_OK;
}
