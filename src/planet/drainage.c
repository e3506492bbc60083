/* From basins to a whole drainage: fill them, route across what is level, and order the cells. */
#include "planet/drainage.h"

#include "planet/stage.h"

#include "core/sets.h"

/* Cells are put in order a block at a time, so that passes along the order stay in the cache. */
#define ORDER_BLOCK 4096

/* The level of a basin that has not yet found its way out. */
#define UNSPILLED INFINITY

/* Takes the passes from the lowest up (Kruskal). Basins that meet merge, and spill together at the
 * first pass to a basin that already does. */
static bool find_spill_levels(lwi_drainage *drainage)
{
    uint32_t count = drainage->basin_count, *group = drainage->order;
    if (!lwi_grow(drainage->surface->context, &drainage->spill, &drainage->spill_capacity, count,
                  sizeof(float)))
        return false;
    float *spill = drainage->spill;
    for (uint32_t basin = 0; basin < count; basin++) {
        group[basin] = basin;
        spill[basin] = UNSPILLED;
    }
    spill[0] = -INFINITY;
    for (size_t i = 0; i < drainage->pass_count; i++) {
        const lwi_pass *pass = &drainage->passes[(uint32_t)drainage->pass_order[i]];
        uint32_t a = lwi_set_root(group, pass->basin[0]), b = lwi_set_root(group, pass->basin[1]);
        bool a_holds = spill[a] == UNSPILLED, b_holds = spill[b] == UNSPILLED;
        if (a_holds && b_holds)
            group[LWI_MAX(a, b)] = LWI_MIN(a, b);
        else if (a_holds || b_holds)
            spill[a_holds ? a : b] = pass->height;
    }
    for (uint32_t basin = 0; basin < count; basin++)
        spill[basin] = spill[lwi_set_root(group, basin)];
    return true;
}

/* Finds a new receiver for each cell whose old one is now under water, and lists those that have
 * no lower neighbour left. */
static uint32_t list_flats(lwi_drainage *drainage, const float *height, uint32_t *flats)
{
    uint32_t cells = drainage->surface->count, suspects = 0, count = 0;
    uint32_t *receiver = drainage->receiver;
    const float *filled = drainage->filled;
    const uint8_t *outlet = drainage->outlet;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t next = receiver[cell];
        flats[suspects] = cell;
        suspects += (!outlet[cell]) & ((next == cell) | (filled[next] > height[next]));
    }
    for (uint32_t i = 0; i < suspects; i++) {
        uint32_t cell = flats[i];
        if (filled[cell] > height[cell])
            receiver[cell] = cell;
        else if (receiver[cell] != cell)
            lwi_descend_cell(drainage, filled, cell);
        flats[count] = cell;
        count += receiver[cell] == cell;
    }
    return count;
}

/* A cell is listed once all its donors are (Kahn), without a branch that could be mispredicted. */
static void put_in_order(lwi_drainage *drainage)
{
    uint32_t cells = drainage->surface->count, count = 0;
    uint32_t *restrict order = drainage->order;
    const uint32_t *restrict receiver = drainage->receiver;
    uint8_t *restrict donors = drainage->tally;
    /* An outlet is its own donor, and so is never listed. */
    memset(donors, 0, cells);
    for (uint32_t cell = 0; cell < cells; cell++)
        donors[receiver[cell]]++;
    for (uint32_t begin = 0; begin < cells; begin += ORDER_BLOCK) {
        uint32_t end = LWI_MIN(begin + ORDER_BLOCK, cells), at = count;
        for (uint32_t cell = begin; cell < end; cell++) {
            order[count] = cell;
            count += donors[cell] == 0;
        }
        for (; at < count; at++) {
            uint32_t next = receiver[order[at]];
            order[count] = next;
            count += (--donors[next] == 0) & (next < end);
        }
    }
    drainage->order_count = count;
}

void lwi_drainage_init(lwi_drainage *drainage, const lw_surface *surface, float *filled,
                       uint32_t *receiver, lwi_scratch *scratch)
{
    uint32_t cells = surface->count, level = lwi_simd_level(surface->context);
    *drainage = (lwi_drainage){.surface = surface, .jobs = surface->context};
    drainage->kernels = LWI_PICK_KERNELS(lwi_drainage_kernels, level);
    drainage->filled = filled ? filled : lwi_scratch_alloc(scratch, cells, sizeof(float));
    drainage->receiver = receiver ? receiver : lwi_scratch_alloc(scratch, cells, sizeof(uint32_t));
    drainage->reach = lwi_scratch_alloc(scratch, cells, sizeof(float));
    drainage->outlet = lwi_scratch_alloc(scratch, cells, 1);
    drainage->tally = lwi_scratch_alloc(scratch, cells, 1);
    /* One more than the cells: basin 0 may have no cell of its own, and lists write one ahead. */
    drainage->order = lwi_scratch_alloc(scratch, cells + 1, sizeof(uint32_t));
    drainage->basin = lwi_scratch_alloc(scratch, cells, sizeof(uint32_t));
}

void lwi_drainage_free(lwi_drainage *drainage)
{
    lwi_free(drainage->passes);
    lwi_free(drainage->pass_order);
    lwi_free(drainage->spill);
}

bool lwi_drainage_find_outlets(lwi_drainage *drainage, const float *height)
{
    if (lwi_find_outlets(drainage->surface, height, drainage->outlet, drainage->order))
        return true;
    drainage->outlet[lwi_lowest_cell(height, drainage->surface->count)] = LWI_OUTLET_SINK;
    return false;
}

bool lwi_drainage_route(lwi_drainage *drainage, const float *height)
{
    if (!lwi_drainage_basins(drainage, height) || !find_spill_levels(drainage))
        return false;
    for (uint32_t cell = 0, cells = drainage->surface->count; cell < cells; cell++) {
        float spill = drainage->spill[drainage->basin[cell]];
        drainage->filled[cell] = LWI_MAX(spill, height[cell]);
    }
    lwi_route_flats(drainage, height, drainage->order,
                    list_flats(drainage, height, drainage->order));
    put_in_order(drainage);
    return true;
}

void lwi_drainage_areas(const lwi_drainage *drainage, double *sum, float *drained_area)
{
    const lw_surface *surface = drainage->surface;
    for (uint32_t cell = 0; cell < surface->count; cell++)
        sum[cell] = lwi_surface_area(surface, cell);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i];
        sum[drainage->receiver[cell]] += sum[cell];
    }
    for (uint32_t cell = 0; cell < surface->count; cell++)
        drained_area[cell] = (float)sum[cell];
}

lw_status lw_planet_drain(const lw_surface *surface, const float *elevation, float *filled,
                          uint32_t *receiver, float *drained_area, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    LWI_REQUIRE(elevation, error);
    uint32_t cells = surface->count;
    LWI_TRY(lwi_check_values("elevation", elevation, cells, -LW_PLANET_MAX_HEIGHT,
                             LW_PLANET_MAX_HEIGHT, error));

    /* The results are made aside, so that a failure leaves the caller's arrays as they were. */
    lwi_scratch scratch = {.context = surface->context};
    lwi_drainage drainage;
    lwi_drainage_init(&drainage, surface, NULL, NULL, &scratch);
    double *sum = lwi_scratch_alloc(&scratch, cells, sizeof *sum);
    bool routed = !scratch.failed;
    if (routed) {
        float *height = (float *)sum;
        for (uint32_t cell = 0; cell < cells; cell++)
            height[cell] = lwi_tidy_height(elevation[cell]);
        lwi_drainage_find_outlets(&drainage, height);
        routed = lwi_drainage_route(&drainage, height);
    }
    if (routed && filled)
        memcpy(filled, drainage.filled, cells * sizeof *filled);
    if (routed && receiver)
        memcpy(receiver, drainage.receiver, cells * sizeof *receiver);
    if (routed && drained_area)
        lwi_drainage_areas(&drainage, sum, drained_area);
    lwi_drainage_free(&drainage);
    lwi_scratch_free(&scratch);
    return routed ? LW_OK : lwi_fail_memory(error);
}
