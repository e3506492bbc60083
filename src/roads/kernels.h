/* Sums and minima over rows of times. Rows are padded with infinity to a multiple of `lanes`. */
#ifndef LWI_ROADS_KERNELS_H
#define LWI_ROADS_KERNELS_H

#include "core/dispatch.h"

#define LWI_MOST_DOUBLE_LANES 8

typedef struct lwi_roads_kernels {
    uint32_t lanes;

    /* Lowers the first `own` rows to the least times by way of the first `own` nodes. */
    void (*close)(double *rows, size_t own, size_t stride);

    /* Lowers the times in `ticks` by way of the first `own` nodes, whose rows are closed. Ways
     * that take longer than `limit` to get to those are left out. `spare` is two rows long. */
    void (*cross)(const double *rows, size_t own, size_t stride, double limit, double *ticks,
                  double *spare);

    /* ticks = min(ticks, start + row), up to the whole vector that covers `count`. */
    void (*lower)(double *ticks, double start, const double *row, size_t count);

    /* The least a[i] + b[i]. These need no padding. */
    double (*meet)(const double *a, const double *b, size_t count);
} lwi_roads_kernels;

LWI_DECLARE_KERNELS(lwi_roads_kernels, lwi_roads_rows);

#endif
