/* The row kernels. All sums are exact, so their order does not matter. */
#include "roads/kernels.h"

#include "core/simd_doubles.h"

#define LANES LWI_DOUBLE_LANES
#define NEVER ((double)INFINITY)

/* One bit for each lane in which the two are equal, the first lane lowest. */
LWI_INLINE uint32_t vd_equal_bits(vd a, vd b)
{
#if LWI_X86_LANES == 16
    return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ);
#elif LWI_X86_LANES == 8
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_EQ_OQ));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LWI_DOUBLE_LANES; lane++)
        bits |= (uint32_t)(LWI_LANE(a, lane) == LWI_LANE(b, lane)) << lane;
    return bits;
#endif
}

LWI_INLINE void lower(double *ticks, double start, const double *row, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        vd_store(ticks + i, vd_min(vd_load(ticks + i), start + vd_load(row + i)));
}

LWI_INLINE double least_lane(vd x)
{
    double least = LWI_LANE(x, 0);
    for (int lane = 1; lane < LANES; lane++)
        least = LWI_LANE(x, lane) < least ? LWI_LANE(x, lane) : least;
    return least;
}

static void lower_row(double *ticks, double start, const double *row, size_t count)
{
    lower(ticks, start, row, count);
}

/* Floyd and Warshall's. */
static void close_rows(double *rows, size_t own, size_t stride)
{
    for (size_t via = 0; via < own; via++) {
        for (size_t i = 0; i < own; i++) {
            double start = rows[i * stride + via];
            if (start < NEVER)
                lower(rows + i * stride, start, rows + via * stride, stride);
        }
    }
}

/* Strikes out the nodes that have been reached as soon another way, and gives the least time left.
 * Two minima are kept, so that neither waits for the other. */
LWI_INLINE double earliest(double *open, const double *reached, size_t own)
{
    vd never = NEVER - (vd){0}, least = never, other = never;
    for (size_t i = 0; i < own; i += LANES) {
        vd entry = vd_load(open + i);
        entry = vd_if_less(entry, vd_load(reached + i), entry, never);
        vd_store(open + i, entry);
        vd lowered = vd_min(least, entry);
        least = other;
        other = lowered;
    }
    return least_lane(vd_min(least, other));
}

/* Nodes are taken earliest first. One that an earlier node reaches as soon has nothing to add, as
 * the rows are closed. That spares most rows: traffic crosses a cut at a few fast roads. */
static void cross(const double *rows, size_t own, size_t stride, double limit, double *ticks,
                  double *spare)
{
    double *open = spare, *reached = spare + stride;
    vd never = NEVER - (vd){0};
    for (size_t i = 0; i < stride; i += LANES) {
        vd_store(open + i, vd_load(ticks + i));
        vd_store(reached + i, never);
    }
    for (size_t i = own; i % LANES; i++)
        open[i] = NEVER;
    for (double start; (start = earliest(open, reached, own)) < NEVER && start <= limit;) {
        size_t via = 0;
        uint32_t found;
        while (!(found = vd_equal_bits(vd_load(open + via), start - (vd){0})))
            via += LANES;
        via += lwi_lowest_bit(found);
        lower(reached, start, rows + via * stride, stride);
    }
    lower(ticks, 0, reached, stride);
}

static double meet(const double *a, const double *b, size_t count)
{
    vd lanes = NEVER - (vd){0}, other = lanes;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        vd lowered = vd_min(lanes, vd_load(a + i) + vd_load(b + i));
        lanes = other;
        other = lowered;
    }
    double least = least_lane(vd_min(lanes, other));
    for (; i < count; i++)
        least = a[i] + b[i] < least ? a[i] + b[i] : least;
    return least;
}

const lwi_roads_kernels LWI_KERNEL(lwi_roads_rows) = {LANES, close_rows, cross, lower_row, meet};
