/* Rain on slopes too small for the atlas. Looking up the wind that brings the rain, ground that
 * stands above what the air has just crossed is wet, and ground behind a barrier is dry. */
#include "core/jobs.h"
#include "planet/chart.h"

/* In the logarithm of the rain, for each km that the air has climbed. */
#define CLIMB_WETTING 0.275f
#define SHADOW_DRYING 0.35f /* The same, for each km of barrier. */
#define SHADOW_REACH 0.11   /* Radians: the length of a rain shadow, */
#define LONGEST_SHADOW 0.35 /* and its most as a share of the map. */
/* Times as much on a local map, none of whose slopes the atlas sees. */
#define LOCAL_STRENGTH 2.5
#define MOST_STEPS 40
/* m/s: a weaker mean wind blows from all sides, and casts little shadow. */
#define STEADY_WIND 1.0f

typedef struct exposing {
    const lwi_chart *chart;
    const lwi_atlas *atlas;
    uint32_t steps;
    float strength;
} exposing;

/* Between the centres of the pixels, with the sea as 0. */
static float ground_at(const lwi_chart *chart, float x, float z)
{
    /* The offset makes the cast round down. */
    int32_t column = (int32_t)(x + 1024) - 1024, row = (int32_t)(z + 1024) - 1024;
    uint32_t west = lwi_chart_line(column, chart->columns, chart->wraps_x);
    uint32_t east = lwi_chart_line(column + 1, chart->columns, chart->wraps_x);
    size_t columns = chart->columns;
    const float *top = chart->height + lwi_chart_line(row, chart->rows, chart->wraps_z) * columns;
    const float *low =
        chart->height + lwi_chart_line(row + 1, chart->rows, chart->wraps_z) * columns;
    float across = x - (float)column;
    float upper = top[west] + across * (top[east] - top[west]);
    float lower = low[west] + across * (low[east] - low[west]);
    return upper + (z - (float)row) * (lower - upper);
}

/* The logarithm of the exposure, for a wind that comes from a step away. */
static float look_upwind(const exposing *job, float x, float z, float step_x, float step_z)
{
    float here = ground_at(job->chart, x, z), crossed = 0, total = 0, barrier = 0;
    float fading = 1 / (float)job->steps;
    for (uint32_t i = 0; i < job->steps; i++) {
        float far = (float)(i + 1), nearness = 1 - (float)i * fading;
        float above = ground_at(job->chart, x + far * step_x, z + far * step_z) - here;
        crossed += nearness * nearness * above;
        total += nearness * nearness;
        barrier = LWI_MAX(barrier, above * nearness * (2 - nearness));
    }
    return CLIMB_WETTING * lwi_clampf(-crossed / total, 0, 1.5f) -
           SHADOW_DRYING * LWI_MIN(barrier, 2.5f);
}

static void expose_rows(void *data, size_t begin, size_t end)
{
    const exposing *job = data;
    const lwi_chart *chart = job->chart;
    float southward = chart->north >= chart->south ? 1 : -1;
    for (size_t row = begin; row < end; row++) {
        lwi_spot spot = {.z = ((double)row + 0.5) / chart->rows};
        double cosine = chart->surface->kind == LW_SURFACE_SPHERE ? lwi_sin(LWI_PI * spot.z) : 1;
        float stretch = (float)(1 / LWI_MAX(cosine, 0.2));
        for (uint32_t column = 0; column < chart->columns; column++) {
            size_t at = row * chart->columns + column;
            chart->exposure[at] = 1;
            if (chart->height[at] < 0)
                continue;
            lwi_spline x, z;
            spot.x = (column + 0.5) / chart->columns;
            lwi_atlas_splines(chart, job->atlas, spot, &x, &z);
            lwi_year summary = lwi_spline_year(&x, &z, job->atlas->summary, job->atlas->columns);
            float east = summary.in[LWI_RAINY_EAST], north = summary.in[LWI_RAINY_NORTH];
            float slowness = 1 / sqrtf(east * east + north * north + STEADY_WIND * STEADY_WIND);
            chart->exposure[at] =
                lwi_growth(job->strength * look_upwind(job, (float)column, (float)row,
                                                       -east * slowness * stretch,
                                                       north * slowness * southward));
        }
    }
}

void lwi_expose_slopes(const lwi_chart *chart, const lwi_atlas *atlas)
{
    double reach =
        LWI_MIN(SHADOW_REACH / chart->arc, LONGEST_SHADOW * LWI_MAX(chart->columns, chart->rows));
    exposing job = {chart, atlas, (uint32_t)lwi_clamp(reach + 0.5, 1, MOST_STEPS),
                    chart->span > 0 ? 1 : (float)LOCAL_STRENGTH};
    lwi_parallel(atlas->context, chart->rows, LWI_CELL_GRAIN / 4 / chart->columns + 1, expose_rows,
                 &job);
}
