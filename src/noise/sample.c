/* Sampling a fractal field in blocks that fit on the stack: runs of points, or tiles of a grid. */
#include "core/maths.h"
#include "noise/family.h"

/* Stores the first `count` lanes, or all of them if there are fewer. */
LWI_INLINE void store_some(float *out, vf values, size_t count)
{
    if (count >= LWI_LANES) {
        vf_store(out, values);
        return;
    }
    for (size_t lane = 0; lane < count; lane++)
        out[lane] = LWI_LANE(values, lane);
}

/* ---- Points ---- */

/* Samples a field apart from its warp. */
static void sum_run(const lw_noise *noise, const lwi_run *run, size_t count, float *out)
{
    const lwi_family *family = lwi_family_of(noise);
    uint32_t fractal = noise->desc.fractal;
    size_t vectors = run->vectors;
    lwi_sum sums[LWI_RUN_SAMPLES / LWI_LANES];
    for (size_t i = 0; i < vectors; i++)
        sums[i] = lwi_fractal_start();
    if (fractal == LW_FRACTAL_DAMPED)
        LWI_KERNEL(lwi_noise_sum_damped)(noise, run, sums);
    else
        for (uint32_t i = 0; i < noise->octave_count; i++)
            family->add_run(noise, &noise->octaves[i], run, sums);
    for (size_t i = 0; i < vectors; i++)
        store_some(out + i * LWI_LANES, lwi_fractal_finish(fractal, &sums[i]),
                   count - i * LWI_LANES);
}

/* The same for positions that a period or a warp moves first. */
static void sum_moved_run(const lw_noise *noise, const lwi_run *run, size_t count, float *out)
{
    size_t dimensions = noise->desc.dimensions == 2 ? 2 : 3;
    size_t padded = (size_t)run->vectors * LWI_LANES;
    double axes[3][LWI_RUN_SAMPLES];
    lwi_run moved = {{axes[0], axes[1], axes[dimensions - 1]}, run->vectors};
    for (size_t axis = 0; axis < dimensions; axis++) {
        memcpy(axes[axis], run->axes[axis], padded * sizeof(double));
        lwi_into_period(noise->desc.period[axis], axes[axis], padded);
    }
    if (noise->warp[0]) {
        float pushes[3][LWI_RUN_SAMPLES];
        for (size_t axis = 0; axis < dimensions; axis++)
            sum_run(noise->warp[axis], &moved, padded, pushes[axis]);
        for (size_t axis = 0; axis < dimensions; axis++)
            for (size_t i = 0; i < padded; i++)
                axes[axis][i] += noise->desc.warp * pushes[axis][i];
    }
    sum_run(noise, &moved, count, out);
}

/* The axes hold `count` coordinates, and any numbers after them up to a whole vector. */
static void sample_run(const lw_noise *noise, const double *x, const double *y, const double *z,
                       size_t count, float *out)
{
    const double *period = noise->desc.period;
    lwi_run run = {{x, y, z}, (uint32_t)((count + LWI_LANES - 1) / LWI_LANES)};
    if (noise->warp[0] || period[0] + period[1] + period[2] > 0)
        sum_moved_run(noise, &run, count, out);
    else
        sum_run(noise, &run, count, out);
}

static void sample_planar(const lw_noise *noise, const double *const axes[3], size_t count,
                          float *out)
{
    const double *x = axes[0], *y = axes[1], *z = axes[noise->desc.dimensions - 1];
    size_t whole = count - count % LWI_LANES;
    for (size_t at = 0; at < whole; at += LWI_RUN_SAMPLES)
        sample_run(noise, x + at, y + at, z + at, LWI_MIN(whole - at, LWI_RUN_SAMPLES), out + at);
    if (whole == count)
        return;
    double rest[3][LWI_LANES];
    for (size_t lane = 0; lane < LWI_LANES; lane++) {
        size_t at = LWI_MIN(whole + lane, count - 1);
        rest[0][lane] = x[at];
        rest[1][lane] = y[at];
        rest[2][lane] = z[at];
    }
    sample_run(noise, rest[0], rest[1], rest[2], count - whole, out + whole);
}

LWI_INLINE void separate_axes(const double *positions, size_t count, size_t dimensions,
                              double axes[3][LWI_RUN_SAMPLES])
{
    size_t done = 0;
    for (; dimensions == 3 && done + LWI_DOUBLE_LANES <= count; done += LWI_DOUBLE_LANES) {
        vd members[3];
        vd_load_triples(positions + 3 * done, members);
        for (size_t axis = 0; axis < 3; axis++)
            vd_store(&axes[axis][done], members[axis]);
    }
    for (size_t i = done; i < count; i++)
        for (size_t axis = 0; axis < dimensions; axis++)
            axes[axis][i] = positions[i * dimensions + axis];
    for (size_t i = count; i % LWI_LANES; i++)
        for (size_t axis = 0; axis < dimensions; axis++)
            axes[axis][i] = 0;
}

static void sample_points(const lw_noise *noise, const double *positions, size_t count, float *out)
{
    _Alignas(64) double axes[3][LWI_RUN_SAMPLES];
    for (size_t at = 0; at < count; at += LWI_RUN_SAMPLES) {
        size_t length = LWI_MIN(count - at, LWI_RUN_SAMPLES);
        if (noise->desc.dimensions == 2)
            separate_axes(positions + 2 * at, length, 2, axes);
        else
            separate_axes(positions + 3 * at, length, 3, axes);
        sample_run(noise, axes[0], axes[1], axes[2], length, out + at);
    }
}

/* ---- Grids ---- */

LWI_INLINE void grid_coordinates(const lw_noise *noise, const lw_noise_grid_desc *box, int axis,
                                 size_t start, int count, double *out)
{
    double first = (double)(box->first[axis] + (int64_t)start);
    for (int i = 0; i < count; i++)
        out[i] = box->origin[axis] + (first + i) * box->step[axis];
    lwi_into_period(noise->desc.period[axis], out, (size_t)count);
}

/* `out` is the tile's first sample, and `columns` are left in its row from there on. */
static void sample_tile(const lw_noise *noise, const lw_noise_grid_desc *box, const lwi_tile *tile,
                        size_t columns, float *out)
{
    const lwi_family *family = lwi_family_of(noise);
    size_t rows = tile->rows, slices = tile->slices;
    lwi_sum sums[LWI_TILE_SLICES * LWI_TILE_ROWS];
    for (size_t slice = 0; slice < slices; slice++)
        for (size_t row = 0; row < rows; row++)
            sums[slice * rows + row] = lwi_fractal_start();
    for (uint32_t i = 0; i < noise->octave_count; i++)
        family->add_tile(noise, &noise->octaves[i], tile, sums);
    uint32_t fractal = noise->desc.fractal;
    size_t width = box->count[0], height = box->count[1];
    for (size_t slice = 0; slice < slices; slice++)
        for (size_t row = 0; row < rows; row++)
            store_some(out + (slice * height + row) * width,
                       lwi_fractal_finish(fractal, &sums[slice * rows + row]), columns);
}

/* A warp leaves no rows for a tile to share, and a tile has no room for slopes. */
static void sample_grid_as_points(const lw_noise *noise, const lw_noise_grid_desc *box, float *out)
{
    size_t count = (size_t)box->count[0] * box->count[1] * box->count[2];
    uint32_t index[3] = {0, 0, 0};
    double axes[3][LWI_RUN_SAMPLES] = {{0}};
    for (size_t at = 0; at < count; at += LWI_RUN_SAMPLES) {
        size_t length = LWI_MIN(count - at, LWI_RUN_SAMPLES);
        for (size_t i = 0; i < length; i++) {
            for (int axis = 0; axis < 3; axis++)
                axes[axis][i] =
                    box->origin[axis] + (double)(box->first[axis] + index[axis]) * box->step[axis];
            for (int axis = 0; axis < 3 && ++index[axis] == box->count[axis]; axis++)
                index[axis] = 0;
        }
        sample_run(noise, axes[0], axes[1], axes[2], length, out + at);
    }
}

static void sample_grid(const lw_noise *noise, const lw_noise_grid_desc *box, float *out)
{
    if (noise->warp[0] || noise->desc.fractal == LW_FRACTAL_DAMPED) {
        sample_grid_as_points(noise, box, out);
        return;
    }
    size_t width = box->count[0], height = box->count[1], depth = box->count[2];
    lwi_tile tile;
    for (size_t z = 0; z < depth; z += LWI_TILE_SLICES) {
        tile.slices = (uint32_t)LWI_MIN(depth - z, LWI_TILE_SLICES);
        grid_coordinates(noise, box, 2, z, LWI_TILE_ROWS, tile.z);
        for (size_t y = 0; y < height; y += LWI_TILE_ROWS) {
            tile.rows = (uint32_t)LWI_MIN(height - y, LWI_TILE_ROWS);
            grid_coordinates(noise, box, 1, y, LWI_TILE_ROWS, tile.y);
            for (size_t x = 0; x < width; x += LWI_LANES) {
                grid_coordinates(noise, box, 0, x, LWI_LANES, tile.x);
                sample_tile(noise, box, &tile, width - x, out + (z * height + y) * width + x);
            }
        }
    }
}

const lwi_sampler LWI_KERNEL(lwi_sample) = {sample_planar, sample_points, sample_grid,
                                            LWI_KERNEL(lwi_noise_gradients),
                                            LWI_KERNEL(lwi_noise_probe)};
