/* Steady advection and diffusion on the atlas: upwind differences, relaxed by Gauss-Seidel sweeps.
 *
 * Every weight is positive, so no value overshoots, whatever the wind. Odd and even rows take
 * turns, which lets the rows of a turn run in parallel. */
#include "core/jobs.h"
#include "planet/atlas.h"

#define FEWEST_SWEEPS 4

typedef struct solver {
    const lwi_atlas *atlas;
    lwi_year *field;
    lwi_transport_fn *describe;
    uint32_t parity, first_column;
} solver;

/* The pull of each neighbour along an axis. Upwind differences smear as diffusion does, and more
 * on a coarser atlas, so the true diffusion gives way to them. */
static inline float diffusion(float spread, float speed, float per_step)
{
    float pull = spread * per_step * per_step;
    return pull * pull / (pull + 0.5f * fabsf(speed) * per_step);
}

static lwi_balance weigh(const lwi_transport *terms, float per_column, float per_row)
{
    lwi_balance out;
    LWI_EACH_MONTH(m) {
        float east = terms->east.in[m], north = terms->north.in[m];
        float along = diffusion(terms->spread.in[m], east, per_column);
        float across = diffusion(terms->spread.in[m], north, per_row);
        float share = 1 / (terms->loss.in[m] + 2 * (along + across) + fabsf(east) * per_column +
                           fabsf(north) * per_row);
        out.west.in[m] = share * (along + LWI_MAX(east, 0) * per_column);
        out.east.in[m] = share * (along + LWI_MAX(-east, 0) * per_column);
        out.south.in[m] = share * (across + LWI_MAX(north, 0) * per_row);
        out.north.in[m] = share * (across + LWI_MAX(-north, 0) * per_row);
        out.constant.in[m] = share * terms->gain.in[m];
    }
    return out;
}

static void weigh_rows(void *data, size_t begin, size_t end)
{
    const solver *job = data;
    const lwi_atlas *atlas = job->atlas;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        for (uint32_t column = 0; column < atlas->columns; column++) {
            lwi_node node = lwi_atlas_node(atlas, row, column);
            lwi_transport terms;
            job->describe(atlas, &node, &terms);
            atlas->balances[node.at] = weigh(&terms, 1 / node.zone->width, 1 / atlas->row_step);
        }
    }
}

static inline void relax(const lwi_balance *balance, const lwi_year *west, const lwi_year *east,
                         const lwi_year *north, const lwi_year *south, lwi_year *restrict out)
{
    LWI_EACH_MONTH(m)
        out->in[m] = (balance->constant.in[m] + balance->north.in[m] * north->in[m] +
                      balance->south.in[m] * south->in[m]) +
                     (balance->west.in[m] * west->in[m] + balance->east.in[m] * east->in[m]);
}

/* Goes once round the row eastwards, and once back. */
static void sweep_rows(void *data, size_t begin, size_t end)
{
    const solver *job = data;
    uint32_t columns = job->atlas->columns;
    for (size_t i = begin; i < end; i++) {
        lwi_node first = lwi_atlas_node(job->atlas, 2 * (uint32_t)i + job->parity, 0);
        const lwi_balance *balances = job->atlas->balances + first.at;
        const lwi_year *north = job->field + first.north, *south = job->field + first.south;
        lwi_year *line = job->field + first.at;
        uint32_t at = job->first_column;
        for (uint32_t step = 0; step < 2 * columns; step++) {
            uint32_t west = at ? at - 1 : columns - 1, east = at + 1 < columns ? at + 1 : 0;
            lwi_year value;
            relax(&balances[at], &line[west], &line[east], &north[at], &south[at], &value);
            line[at] = value;
            at = step < columns ? east : west;
        }
    }
}

void lwi_atlas_carry(const lwi_atlas *atlas, lwi_year *field, lwi_transport_fn *describe,
                     uint32_t rows_a_sweep)
{
    solver job = {.atlas = atlas, .field = field, .describe = describe};
    size_t grain = lwi_atlas_grain(atlas);
    lwi_parallel(atlas->context, atlas->rows, grain, weigh_rows, &job);
    uint32_t sweeps = LWI_MAX(atlas->rows / rows_a_sweep, FEWEST_SWEEPS);
    for (uint32_t sweep = 0; sweep < sweeps; sweep++) {
        /* Each starts somewhere else, so that no meridian shows as a seam. */
        job.first_column = (job.first_column + atlas->columns * 3 / 8 + 1) % atlas->columns;
        for (job.parity = 0; job.parity < 2; job.parity++)
            lwi_parallel(atlas->context, (atlas->rows + 1 - job.parity) / 2, grain, sweep_rows,
                         &job);
    }
}
