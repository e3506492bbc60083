/* The surface as a raster, finer than the atlas, and where on the atlas it lies. */
#ifndef LWI_CHART_H
#define LWI_CHART_H

#include "planet/atlas.h"

#define LWI_HIGHEST_GROUND 12 /* km: what is higher has the same climate. */
#define LWI_BATCH 64          /* Cells that are brought down together. */

typedef struct lwi_chart {
    const lw_surface *surface;
    uint32_t columns, rows;
    bool wraps_x, wraps_z;
    double north, south; /* The latitudes of its first and last edges. */
    double span;         /* The atlas's columns that it covers, from the first; 0 if it is local. */
    double arc;          /* The height of a row, in the atlas's radians. */
    float km_a_metre;    /* Turns the surface's heights into the atlas's. */
    float *height;       /* Negative at sea. */
    float *exposure;     /* What the slopes nearby multiply the atlas's rain by. */
} lwi_chart;

/* A place, as shares of the way across the chart and down it. */
typedef struct lwi_spot {
    double x, z;
} lwi_spot;

/* The three columns and rows round a place, with the weights of a quadratic B-spline, whose slope
 * is continuous, so that no grid shows. */
typedef struct lwi_spline {
    uint32_t index[3];
    float weight[3];
} lwi_spline;

/* Charts the surface, and lays out an atlas of its land with about `detail` times the usual rows.
 * A failure shows in `scratch`. */
void lwi_chart_surface(lwi_chart *chart, lwi_atlas *atlas, const lwi_stage *stage,
                       const float *height, double detail, lwi_scratch *scratch);

/* Fills `exposure`, once the atlas has its wind and rain. */
void lwi_expose_slopes(const lwi_chart *chart, const lwi_atlas *atlas);

/* Where up to LWI_BATCH cells from `first` lie. */
void lwi_chart_spots(const lwi_chart *chart, size_t first, size_t count, lwi_spot *spots);

/* A line of a raster: wrapped, or held at the ends. */
static inline uint32_t lwi_chart_line(int32_t line, uint32_t count, bool wraps)
{
    int32_t last = (int32_t)count - 1;
    if (line >= 0 && line <= last)
        return (uint32_t)line;
    if (wraps)
        return (uint32_t)((line % (last + 1) + last + 1) % (last + 1));
    return line < 0 ? 0 : (uint32_t)last;
}

/* `at` counts lines from the raster's edge, and is not negative. */
static inline lwi_spline lwi_spline_at(double at, uint32_t count, bool wraps)
{
    int32_t line = (int32_t)at;
    float t = (float)(int32_t)((at - line) * 65536) / 65536, s = 1 - t;
    return (lwi_spline){{lwi_chart_line(line - 1, count, wraps), lwi_chart_line(line, count, wraps),
                         lwi_chart_line(line + 1, count, wraps)},
                        {0.5f * s * s, 0.5f + s * t, 0.5f * t * t}};
}

static inline float lwi_spline_apply(const lwi_spline *x, const lwi_spline *z, const float *values,
                                     size_t columns)
{
    float sum = 0;
    for (int j = 0; j < 3; j++) {
        const float *line = values + z->index[j] * columns;
        sum += z->weight[j] * (x->weight[0] * line[x->index[0]] + x->weight[1] * line[x->index[1]] +
                               x->weight[2] * line[x->index[2]]);
    }
    return sum;
}

/* Not inline: a caller that reads only some values would make the compiler give up its vectors. */
lwi_year lwi_spline_year(const lwi_spline *x, const lwi_spline *z, const lwi_year *field,
                         size_t columns);

static inline void lwi_atlas_splines(const lwi_chart *chart, const lwi_atlas *atlas, lwi_spot spot,
                                     lwi_spline *x, lwi_spline *z)
{
    double down = 0.5 - lwi_lerp(chart->north, chart->south, spot.z) * (1 / LWI_PI);
    *x = lwi_spline_at(spot.x * chart->span, atlas->columns, true);
    *z = lwi_spline_at(lwi_clamp(down, 0, 1) * atlas->rows, atlas->rows, false);
}

#endif
