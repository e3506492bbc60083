#include "planet/region_patch.h"

#include "core/jobs.h"

/* Nodes from one of the parent's cells to the next. The blur then reaches a third of the way. */
#define NODES_A_CELL 6

/* Nodes beyond each edge, for the blur and the spline. */
#define MARGIN 4

bool lwi_patch_init(lwi_patch *patch, lwi_stage *stage)
{
    const lw_surface *grid = stage->surface, *parent = stage->region->parent->surface;
    double pitch = LWI_MAX(parent->spacing / NODES_A_CELL, grid->spacing);
    *patch = (lwi_patch){.columns = (uint32_t)ceil(grid->width / pitch) + 2 * MARGIN + 1,
                         .rows = (uint32_t)ceil(grid->depth / pitch) + 2 * MARGIN + 1,
                         .blur = parent->spacing > 0.7 * NODES_A_CELL * pitch,
                         .per_metre = 1 / pitch};
    patch->count = patch->columns * patch->rows;
    patch->stencils = lwi_scratch_alloc(&stage->scratch, patch->count, sizeof *patch->stencils);
    patch->spare = lwi_scratch_alloc(&stage->scratch, patch->count, sizeof *patch->spare);
    patch->nodes = lwi_scratch_alloc(&stage->scratch, patch->count, sizeof *patch->nodes);
    patch->top_row = lwi_scratch_alloc(&stage->scratch, grid->columns, sizeof *patch->top_row);
    if (stage->scratch.failed)
        return false;
    for (uint32_t column = 0; column < grid->columns; column++)
        patch->top_row[column] = lwi_patch_locate(patch, (column + 0.5) * grid->pitch_x, -1e30);
    uint32_t hint = LW_NO_CELL;
    for (uint32_t row = 0, node = 0; row < patch->rows; row++) {
        for (uint32_t column = 0; column < patch->columns; column++) {
            lwi_vec3 at = lwi_region_to_parent(stage->region, ((double)column - MARGIN) * pitch,
                                               ((double)row - MARGIN) * pitch);
            lwi_surface_stencil(parent, at, &hint, &patch->stencils[node++]);
        }
    }
    return true;
}

double lwi_layer_value(const void *data, uint32_t cell)
{
    return lwi_drop_trace(((const float *)data)[cell]);
}

static void fill(const lwi_patch *patch, lwi_cell_value_fn *value, const void *data, float *nodes)
{
    for (uint32_t node = 0; node < patch->count; node++) {
        const lwi_stencil *stencil = &patch->stencils[node];
        double sum = 0;
        for (int k = 0; k < 4; k++)
            sum += stencil->weight[k] > 0 ? stencil->weight[k] * value(data, stencil->cell[k]) : 0;
        nodes[node] = lwi_drop_trace(sum);
    }
    lwi_blur_grid(nodes, patch->columns, patch->rows, patch->blur, patch->spare);
}

float *lwi_patch_of(const lwi_patch *patch, lwi_stage *stage, lwi_cell_value_fn *value,
                    const void *data)
{
    float *nodes = lwi_scratch_alloc(&stage->scratch, patch->count, sizeof *nodes);
    if (nodes)
        fill(patch, value, data, nodes);
    return nodes;
}

/* Gives the first of three nodes. */
static uint32_t weigh(double place, uint32_t nodes, float weights[3])
{
    place = lwi_clamp(place + MARGIN - 0.5, 0, nodes - 3);
    uint32_t first = (uint32_t)place;
    double t = place - first;
    weights[0] = lwi_drop_trace(0.5 * (1 - t) * (1 - t));
    weights[2] = lwi_drop_trace(0.5 * t * t);
    weights[1] = 1 - weights[0] - weights[2];
    return first;
}

lwi_patch_place lwi_patch_locate(const lwi_patch *patch, double x, double z)
{
    lwi_patch_place place;
    place.first = weigh(x * patch->per_metre, patch->columns, place.across);
    place.first += weigh(z * patch->per_metre, patch->rows, place.down) * patch->columns;
    return place;
}

/* Averages along each row, and writes it as a column. The ends count as going on. */
static void box_and_turn(const float *in, float *out, uint32_t columns, uint32_t rows,
                         uint32_t reach)
{
    double scale = 1.0 / (2 * reach + 1);
    for (uint32_t row = 0; row < rows; row++, in += columns) {
        double sum = (double)reach * in[0];
        for (uint32_t i = 0; i <= reach; i++)
            sum += in[LWI_MIN(i, columns - 1)];
        for (uint32_t i = 0; i < columns; i++) {
            out[(size_t)i * rows + row] = lwi_drop_trace(sum * scale);
            sum += (double)in[LWI_MIN(i + reach + 1, columns - 1)] - in[i > reach ? i - reach : 0];
        }
    }
}

void lwi_blur_grid(float *values, uint32_t columns, uint32_t rows, uint32_t reach, float *spare)
{
    uint32_t turned_columns = rows, turned_rows = columns;
    for (int pass = 0; pass < 2 && reach > 0; pass++) {
        box_and_turn(values, spare, columns, rows, reach);
        box_and_turn(spare, values, turned_columns, turned_rows, reach);
    }
}

typedef struct spreading {
    const lwi_patch *patch;
    const lw_surface *grid;
    const lwi_inherited *layer;
    float *out;
} spreading;

static void spread_rows(void *data, size_t begin, size_t end)
{
    const spreading *job = data;
    const lwi_patch *patch = job->patch;
    for (size_t row = begin; row < end; row++) {
        float down[3], *out = job->out + row * job->grid->columns, mixed[3] = {0};
        double z = ((double)row + 0.5) * job->grid->pitch_z * patch->per_metre;
        const float *nodes = patch->nodes + (size_t)weigh(z, patch->rows, down) * patch->columns;
        for (uint32_t column = 0, first = LW_NO_INDEX; column < job->grid->columns; column++) {
            const lwi_patch_place *place = &patch->top_row[column];
            for (uint32_t k = 0; k < 3 && place->first != first; k++) {
                const float *node = nodes + place->first + k;
                mixed[k] = down[0] * node[0] + down[1] * node[patch->columns] +
                           down[2] * node[2 * (size_t)patch->columns];
            }
            first = place->first;
            float value = place->across[0] * mixed[0] + place->across[1] * mixed[1] +
                          place->across[2] * mixed[2];
            out[column] = lwi_clampf(lwi_drop_trace(value), job->layer->least, job->layer->most);
        }
    }
}

void lwi_patch_spread(const lwi_patch *patch, lwi_stage *stage, const float *values,
                      const lwi_inherited *layer, float *out)
{
    const lw_surface *grid = stage->surface;
    fill(patch, lwi_layer_value, values, patch->nodes);
    spreading job = {patch, grid, layer, NULL};
    job.out = out;
    lwi_parallel(grid->context, grid->rows, 1 + 8 * LWI_CELL_GRAIN / grid->columns, spread_rows,
                 &job);
}

lw_status lwi_inherit_layers(lwi_stage *stage, const lwi_stage *view, const lwi_patch *patch,
                             const lwi_inherited *layers, size_t count)
{
    for (const lwi_inherited *layer = layers; layer < layers + count; layer++) {
        const float *values;
        LWI_TRY(lwi_stage_optional(view, layer->name, layer->least, layer->most, &values));
        float *out = values ? lwi_stage_output(stage, layer->name, LW_LAYER_F32) : NULL;
        if (stage->scratch.failed)
            return lwi_fail_memory(stage->error);
        if (out)
            lwi_patch_spread(patch, stage, values, layer, out);
    }
    return LW_OK;
}
