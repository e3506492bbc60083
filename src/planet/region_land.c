/* A region's land stage: the parent's ground with its lakes, and valleys along its rivers. */
#include "planet/region_land.h"

#include "planet/outlets.h"
#include "planet/runoff.h"

/* Ground near a river is moved toward this many ruggednesses above it, within this share of the
 * forms' width: first broadly, and then for the valley itself. */
static const struct {
    double above, reach;
} VALLEYS[] = {{0.9, 0.09}, {0.25, 0.025}};

/* The share of its height that land keeps, however low the river beside it. */
#define LEAST_KEPT 0.2f

static lw_status read_parent(const lwi_stage *view, lwi_parent_land *parent)
{
    const float top = LW_PLANET_MAX_HEIGHT;
    const lw_surface *surface = parent->surface = view->surface;
    parent->water = lwi_surface_layer(surface, "water", LW_LAYER_U8);
    parent->lake = lwi_surface_layer(surface, "lake", LW_LAYER_U32);
    parent->receiver = lwi_surface_layer(surface, "receiver", LW_LAYER_U32);
    if (!parent->water || !parent->lake || !parent->receiver)
        return lwi_fail(view->error, LW_ERROR_NOT_FOUND,
                        "a region needs its planet's layers \"water\", \"lake\" and \"receiver\": "
                        "run the water stage");
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        if (parent->receiver[cell] >= surface->count)
            return lwi_fail(view->error, LW_ERROR_ARGUMENT,
                            "receiver is %u in cell %u, which is no cell", parent->receiver[cell],
                            cell);
    }
    LWI_TRY(lwi_stage_input(view, "elevation", -top, top, &parent->elevation));
    LWI_TRY(lwi_stage_input(view, "water_level", -top, top, &parent->level));
    LWI_TRY(lwi_stage_input(view, "discharge", 0, 1e30f, &parent->discharge));
    LWI_TRY(lwi_stage_input(view, "drained_area", 0, 1e30f, &parent->drained_area));
    LWI_TRY(lwi_stage_input(view, "rainfall", 0, LWI_MAX_RAIN, &parent->rainfall));
    LWI_TRY(lwi_stage_input(view, "potential_evaporation", 0, LWI_MAX_RAIN, &parent->evaporation));
    LWI_TRY(lwi_stage_optional(view, "uplift", -top, top, &parent->uplift));
    return lwi_stage_optional(view, "hardness", 0.01f, 100, &parent->hardness);
}

static lw_status inherit_rock(lwi_stage *stage, const lwi_stage *view, const lwi_patch *patch)
{
    static const lwi_inherited layers[] = {{"uplift", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT},
                                           {"hardness", 0.01f, 100},
                                           {"rock_age", 0, 1e5f},
                                           {"volcanism", 0, 1}};
    LWI_TRY(lwi_inherit_layers(stage, view, patch, layers, LWI_COUNT(layers)));
    const uint32_t *plates = lwi_surface_layer(view->surface, "plate", LW_LAYER_U32);
    uint32_t *plate = plates ? lwi_stage_output(stage, "plate", LW_LAYER_U32) : NULL;
    for (uint32_t cell = 0, nearest = LW_NO_CELL; plate && cell < stage->surface->count; cell++) {
        lwi_vec3 at = lwi_surface_position(stage->surface, cell);
        nearest = lwi_surface_locate(view->surface, lwi_region_to_parent(stage->region, at.x, at.z),
                                     nearest);
        plate[cell] = plates[nearest];
    }
    return stage->scratch.failed ? lwi_fail_memory(stage->error) : LW_OK;
}

/* Noise leaves hollows behind the coast, which become land. The parent's own hollows stay. */
static void find_sea(const lwi_refining *land, uint32_t *queue)
{
    const lw_surface *grid = land->stage->surface;
    lwi_find_outlets_around(grid, land->relief, land->landlocked, land->outlet, queue);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        if (land->lake[cell] != LW_NO_INDEX)
            land->outlet[cell] = LWI_OUTLET_NONE;
        else if (!land->outlet[cell] && !land->landlocked[cell] && land->relief[cell] < 0)
            land->relief[cell] = 0;
    }
}

/* Spreads each course's gap to the ground over its surroundings, by normalised convolution. */
static void open_valleys(const lwi_refining *land, double above, double metres, float *spare)
{
    const lw_surface *grid = land->stage->surface;
    float *gap = land->shift[0], *weight = land->shift[1];
    uint32_t reach = (uint32_t)(metres / grid->spacing + 0.5);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        bool held = land->held_level[cell] != LWI_NOT_HELD && land->lake[cell] == LW_NO_INDEX;
        double wanted = land->held_level[cell] + above * land->ruggedness[cell];
        gap[cell] = held ? lwi_drop_trace(wanted - land->relief[cell]) : 0;
        weight[cell] = held;
    }
    lwi_blur_grid(gap, grid->columns, grid->rows, reach, spare);
    lwi_blur_grid(weight, grid->columns, grid->rows, reach, spare);
    /* On a lone straight course the weight is 1 / (2 reach + 1). */
    float faint = 0.5f / (float)(2 * reach + 1);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        float height = land->relief[cell];
        if (land->outlet[cell] || land->lake[cell] != LW_NO_INDEX)
            continue;
        float move = gap[cell] / sqrtf(weight[cell] * weight[cell] + faint * faint);
        float least = height >= 0 ? LEAST_KEPT * height : 1 - LW_PLANET_MAX_HEIGHT;
        land->relief[cell] = lwi_drop_trace(
            lwi_clampf(height + land->fade[cell] * move, least, LW_PLANET_MAX_HEIGHT));
    }
}

static void cut_channels(const lwi_refining *land)
{
    const lw_surface *grid = land->stage->surface;
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        if (land->held_level[cell] == LWI_NOT_HELD) {
            if (land->outlet[cell] != LWI_OUTLET_SEA)
                land->relief[cell] =
                    LWI_MAX(land->relief[cell], lwi_bank_height(grid, land->held_level, cell));
        } else if (land->lake[cell] == LW_NO_INDEX) {
            land->relief[cell] = land->held_level[cell];
        }
    }
}

/* A lake that reaches beyond the border is kept full from there. */
static void feed_lakes(const lwi_refining *land, uint8_t *reaches_out)
{
    const lw_surface *grid = land->stage->surface;
    const lwi_parent_land *parent = &land->parent;
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        if (land->lake[cell] != LW_NO_INDEX && lwi_surface_on_border(grid, cell))
            reaches_out[land->lake[cell]] = 1;
    }
    for (uint32_t cell = 0, near = LW_NO_CELL; cell < grid->count; cell++) {
        if (land->lake[cell] == LW_NO_INDEX || !reaches_out[land->lake[cell]])
            continue;
        lwi_vec3 at = lwi_surface_position(grid, cell);
        near = lwi_surface_locate(parent->surface,
                                  lwi_region_to_parent(land->stage->region, at.x, at.z), near);
        double lost = LWI_MAX(1.1 * parent->evaporation[near] - parent->rainfall[near], 0);
        double flow = land->inflow[cell] + lost * lwi_surface_area(grid, cell) * LWI_MM_A_YEAR;
        land->inflow[cell] = lwi_tidy(LWI_MIN(flow, LWI_MAX_INFLOW));
    }
}

lw_status lwi_region_land_stage(lwi_stage *stage)
{
    lwi_stage view;
    lwi_region_view_parent(stage, &view);
    lwi_refining land = {stage, .parent.waters = &stage->region->parent->waters};
    LWI_TRY(read_parent(&view, &land.parent));
    land.relief = lwi_stage_output(stage, "relief", LW_LAYER_F32);
    land.ruggedness = lwi_stage_output(stage, "ruggedness", LW_LAYER_F32);
    land.held_level = lwi_stage_output(stage, "held_level", LW_LAYER_F32);
    land.inflow = lwi_stage_output(stage, "inflow", LW_LAYER_F32);
    land.shift[0] = lwi_stage_array(stage, sizeof(float));
    land.shift[1] = lwi_stage_array(stage, sizeof(float));
    land.fade = lwi_stage_array(stage, sizeof *land.fade);
    land.lake = lwi_stage_array(stage, sizeof *land.lake);
    land.outlet = lwi_stage_array(stage, 1);
    land.landlocked = lwi_stage_output(stage, "landlocked", LW_LAYER_U8);
    void *spare = lwi_stage_array(stage, 4);
    uint8_t *reaches_out = lwi_scratch_zero(&stage->scratch, land.parent.waters->lake_count, 1);
    lwi_patch patch;
    if (!lwi_patch_init(&patch, stage))
        return lwi_fail_memory(stage->error);

    LWI_TRY(lwi_shape_ground(&land, &patch));
    LWI_TRY(lwi_progress_report(&stage->progress, 0.5, stage->error));
    find_sea(&land, spare);
    if (!lwi_lay_courses(&land))
        return lwi_fail_memory(stage->error);
    double grain = lwi_region_grain(stage->region, stage->surface);
    for (size_t i = 0; i < LWI_COUNT(VALLEYS); i++)
        open_valleys(&land, VALLEYS[i].above, VALLEYS[i].reach * grain, spare);
    cut_channels(&land);
    feed_lakes(&land, reaches_out);
    return inherit_rock(stage, &view, &patch);
}
