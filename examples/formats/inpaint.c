/* Fills holes with a stretched membrane, which makes no new peak or pit.
 *
 * Laplace's equation is relaxed on a pyramid from the coarsest level down, so a hole of any size
 * takes the same few sweeps. */
#include <math.h>
#include <stdlib.h>

#include "readers.h"

/* Each level need only smooth away what the coarser one could not see. */
enum {
    SWEEPS = 24
};

typedef struct level {
    float *values;
    size_t columns, rows;
} level;

/* A coarse cell is the mean of those of its four that are known. */
static void coarsen(const level *fine, level *coarse)
{
    for (size_t y = 0; y < coarse->rows; y++) {
        for (size_t x = 0; x < coarse->columns; x++) {
            float sum = 0, known = 0;
            for (size_t k = 0; k < 4; k++) {
                size_t fx = 2 * x + k % 2, fy = 2 * y + k / 2;
                if (fx < fine->columns && fy < fine->rows &&
                    !isnan(fine->values[fy * fine->columns + fx])) {
                    sum += fine->values[fy * fine->columns + fx];
                    known++;
                }
            }
            coarse->values[y * coarse->columns + x] = known > 0 ? sum / known : NAN;
        }
    }
}

/* The border is a mirror, so the membrane meets it level. */
static void relax(level *l, const uint32_t *holes, size_t count)
{
    uint32_t columns = (uint32_t)l->columns, last_row = (uint32_t)(l->rows - 1) * columns;
    float *v = l->values;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t k = 0; k < count; k++) {
            // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid has a column or more.
            uint32_t i = holes[sweep % 2 ? count - 1 - k : k], x = i % columns;
            float across = v[x > 0 ? i - 1 : i] + v[x + 1 < columns ? i + 1 : i];
            float down = v[i >= columns ? i - columns : i] + v[i < last_row ? i + columns : i];
            v[i] = (across + down) / 4;
        }
    }
}

bool inpaint(float *values, size_t columns, size_t rows)
{
    size_t count = 0;
    for (size_t i = 0; i < columns * rows; i++)
        count += isnan(values[i]) != 0;
    if (count == 0 || count == columns * rows)
        return true;

    level fine = {values, columns, rows}, coarse = {NULL, (columns + 1) / 2, (rows + 1) / 2};
    coarse.values = calloc(coarse.columns * coarse.rows, sizeof *coarse.values);
    uint32_t *holes = calloc(count, sizeof *holes);
    bool ok = coarse.values && holes;
    if (ok) {
        coarsen(&fine, &coarse);
        ok = inpaint(coarse.values, coarse.columns, coarse.rows);
    }
    if (ok) {
        for (size_t i = 0, listed = 0; listed < count; i++) {
            if (isnan(values[i])) {
                holes[listed++] = (uint32_t)i;
                values[i] = coarse.values[i / columns / 2 * coarse.columns + i % columns / 2];
            }
        }
        relax(&fine, holes, count);
    }
    free(coarse.values);
    free(holes);
    return ok;
}
