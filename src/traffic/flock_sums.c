/* Summing over neighbours. The birds of the 27 cells about a cell are copied into one tray, and
 * each bird of that cell then runs down the tray. */
#include "core/simd.h"
#include "traffic/flock.h"

/* So many differences of lure cannot overflow a sum. */
#define TRAY 512

/* A neighbour that is nearer than this part of the spacing pushes no harder. */
#define NEAREST 0.0625f

typedef struct tray {
    const lwi_flock_grid *grid;
    uint32_t begin, end; /* The birds that are being served. */
    uint32_t origin[3];
    uint32_t count;
    float positions[3][TRAY + LWI_MOST_LANES];
    uint32_t lures[3][TRAY + LWI_MOST_LANES];
} tray;

/* The push is spacing / distance - distance / spacing, which needs no root. It is 3/2 at half. */
LWI_INLINE void serve(const tray *near, uint32_t bird)
{
    const lwi_flock_grid *grid = near->grid;
    float spacing = grid->spacing, scale = LWI_PUSH_UNITS / 1.5f;
    vf least = vf_set(spacing * NEAREST * (spacing * NEAREST)),
       sight = vf_set(LWI_SIGHT * LWI_SIGHT);
    vf strength = vf_set(scale * spacing), at_edge = vf_set(scale / spacing);
    vf x = vf_set((float)(int32_t)(grid->positions[0][bird] - near->origin[0]));
    vf y = vf_set((float)(int32_t)(grid->positions[1][bird] - near->origin[1]));
    vf z = vf_set((float)(int32_t)(grid->positions[2][bird] - near->origin[2]));
    vu zero = vu_set(0), count = zero, lure[3] = {zero, zero, zero}, push[3] = {zero, zero, zero};
    for (uint32_t i = 0; i < near->count; i += LWI_LANES) {
        vf dx = x - vf_load(near->positions[0] + i), dy = y - vf_load(near->positions[1] + i);
        vf dz = z - vf_load(near->positions[2] + i), square = dx * dx + dy * dy + dz * dz;
        vi seen = vf_less(square, sight);
        vf force = vf_max(strength / vf_max(square, least) - at_edge, vf_set(0));
        count -= (vu)seen;
        lure[0] += (vu)(seen & vi_load(near->lures[0] + i));
        lure[1] += (vu)(seen & vi_load(near->lures[1] + i));
        lure[2] += (vu)(seen & vi_load(near->lures[2] + i));
        push[0] += (vu)vf_to_int(dx * force);
        push[1] += (vu)vf_to_int(dy * force);
        push[2] += (vu)vf_to_int(dz * force);
    }
    lwi_company *company = &grid->company[bird];
    uint32_t seen = vu_sum(count);
    company->count += seen;
    for (uint32_t axis = 0; axis < 3; axis++) {
        company->lure[axis] += (int32_t)(vu_sum(lure[axis]) - seen * grid->lures[axis][bird]);
        company->push[axis] += (int32_t)vu_sum(push[axis]);
    }
}

static void empty_tray(tray *near)
{
    /* The last vector is filled up with birds far out of sight. */
    for (uint32_t axis = 0; axis < 3; axis++) {
        vf_store(near->positions[axis] + near->count, vf_set(1e12f));
        vi_store(near->lures[axis] + near->count, vi_set(0));
    }
    for (uint32_t bird = near->begin; bird < near->end; bird++)
        serve(near, bird);
    near->count = 0;
}

LWI_INLINE void take_birds(tray *near, uint32_t begin, uint32_t end)
{
    const lwi_flock_grid *grid = near->grid;
    for (; begin < end; begin += LWI_LANES) {
        if (near->count > TRAY - LWI_LANES)
            empty_tray(near);
        uint32_t at = near->count;
        near->count += LWI_MIN(end - begin, LWI_LANES);
        for (uint32_t axis = 0; axis < 3; axis++) {
            vu off = (vu)vi_load(grid->positions[axis] + begin) - near->origin[axis];
            vf_store(near->positions[axis] + at, vf_from_int((vi)off));
            vi_store(near->lures[axis] + at, vi_load(grid->lures[axis] + begin));
        }
    }
}

static void take_neighbourhood(tray *near, uint32_t cell)
{
    const uint32_t *bits = near->grid->bits, *starts = near->grid->starts;
    uint32_t last_x = (1u << bits[0]) - 1, last_y = (1u << bits[1]) - 1;
    uint32_t last_z = (1u << bits[2]) - 1;
    uint32_t x = cell & last_x, y = cell >> bits[0], z = y >> bits[1];
    uint32_t from = x - (x > 0), to = x + (x < last_x);
    for (uint32_t dz = 0; dz < 3; dz++) {
        for (uint32_t dy = 0; dy < 3; dy++) {
            const uint32_t *row =
                starts +
                ((((z + dz - 1) & last_z) << bits[1] | ((y + dy - 1) & last_y)) << bits[0]);
            take_birds(near, row[from], row[to + 1]);
            if (to - from < 2)
                take_birds(near, row[last_x - x], row[last_x - x + 1]);
        }
    }
}

/* Birds far apart may share a cell, since the grid wraps. They are served separately, so that all
 * near positions are exact as floats. */
static bool is_in_same_place(const lwi_flock_grid *grid, uint32_t a, uint32_t b)
{
    uint32_t differs = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        differs |= grid->positions[axis][a] ^ grid->positions[axis][b];
    return differs >> 23 == 0 && grid->cells[a] == grid->cells[b];
}

static void gather(const lwi_flock_grid *grid, uint32_t begin, uint32_t end)
{
    tray near;
    near.grid = grid;
    near.count = 0;
    memset(grid->company + begin, 0, (end - begin) * sizeof *grid->company);
    for (near.begin = begin; near.begin < end; near.begin = near.end) {
        near.end = near.begin + 1;
        while (near.end < end && is_in_same_place(grid, near.begin, near.end))
            near.end++;
        for (uint32_t axis = 0; axis < 3; axis++)
            near.origin[axis] = grid->positions[axis][near.begin];
        take_neighbourhood(&near, grid->cells[near.begin]);
        empty_tray(&near);
    }
}

const lwi_flock_kernels LWI_KERNEL(lwi_flock_sums) = {gather};
