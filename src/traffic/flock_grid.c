/* Sorting birds into a grid of cells, by counting. */
#include "traffic/flock.h"

/* To the nearest whole number, modulo 2^32. The sum's last bit is worth 1, for |x| below 2^51. */
static uint32_t whole(double x)
{
    double shifted = x + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (uint32_t)bits;
}

/* Doubles the axis that the flock overfills most, for as long as there is room. */
static void shape_grid(lwi_flock_grid *grid, const int32_t low[3], const int32_t high[3])
{
    uint32_t *bits = grid->bits;
    bits[0] = bits[1] = bits[2] = 2;
    for (size_t cells = 128; cells <= lwi_flock_most_cells(grid->count); cells *= 2) {
        uint32_t fullest = 0, most = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            uint32_t across = (((uint32_t)high[axis] - (uint32_t)low[axis]) >> LWI_SIGHT_BITS) + 2;
            if (across >> bits[axis] > most && bits[axis] < 32 - LWI_SIGHT_BITS) {
                most = across >> bits[axis];
                fullest = axis;
            }
        }
        if (most == 0)
            return;
        bits[fullest]++;
    }
}

static void measure_birds(lw_flock *flock)
{
    int32_t low[3] = {0}, high[3] = {0};
    double scale = LWI_SIGHT / flock->desc.sight;
    uint32_t *at = flock->unsorted;
    for (uint32_t i = 0; i < flock->ids.used; i++) {
        if (!lwi_ids_lives(&flock->ids, i))
            continue;
        lwi_vec3 position = lwi_scale(flock->birds[i].position, scale);
        at[0] = whole(position.x);
        at[1] = whole(position.y);
        at[2] = whole(position.z);
        for (uint32_t axis = 0; axis < 3; axis++) {
            int32_t off = (int32_t)(at[axis] - flock->unsorted[axis]);
            low[axis] = LWI_MIN(low[axis], off);
            high[axis] = LWI_MAX(high[axis], off);
        }
        at += 3;
    }
    flock->grid.count = flock->ids.living;
    shape_grid(&flock->grid, low, high);
}

static uint32_t cell_of(const uint32_t bits[3], const uint32_t at[3])
{
    uint32_t cell = 0;
    for (uint32_t axis = 3; axis-- > 0;)
        cell = cell << bits[axis] | (at[axis] >> LWI_SIGHT_BITS & ((1u << bits[axis]) - 1));
    return cell;
}

void lwi_flock_sort(lw_flock *flock)
{
    const lw_flock_desc *desc = &flock->desc;
    measure_birds(flock);
    const lwi_flock_grid grid = flock->grid;
    uint32_t cell_count = 1u << (grid.bits[0] + grid.bits[1] + grid.bits[2]);
    const uint32_t *at = flock->unsorted;
    memset(grid.starts, 0, (cell_count + (size_t)1) * sizeof *grid.starts);
    for (uint32_t i = 0; i < grid.count; i++, at += 3)
        grid.starts[cell_of(grid.bits, at)]++;
    for (uint32_t cell = 0, sum = 0; cell <= cell_count; cell++)
        grid.starts[cell] = sum += grid.starts[cell];

    /* Whole numbers, so that a lure's part in position wraps with the position. */
    uint32_t cohesion = whole(desc->cohesion * desc->sight / LWI_SIGHT / lwi_lure_unit(desc));
    double alignment = desc->alignment / lwi_lure_unit(desc);
    for (uint32_t i = flock->ids.used; i-- > 0;) {
        if (!lwi_ids_lives(&flock->ids, i))
            continue;
        at -= 3;
        uint32_t cell = cell_of(grid.bits, at), slot = --grid.starts[cell];
        lwi_vec3 v = flock->birds[i].velocity;
        double velocity[3] = {v.x, v.y, v.z};
        grid.birds[slot] = i;
        grid.cells[slot] = cell;
        for (uint32_t axis = 0; axis < 3; axis++) {
            /* Only a bird that was just added can be faster. */
            double pace = lwi_clamp(velocity[axis], -desc->max_speed, desc->max_speed);
            grid.positions[axis][slot] = at[axis];
            grid.lures[axis][slot] = cohesion * at[axis] + whole(alignment * pace);
        }
    }
    flock->grid.spacing = (float)LWI_MAX(desc->spacing / desc->sight * LWI_SIGHT, 1);
}
