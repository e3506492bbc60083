/* Placing a surface on the atlas.
 *
 * A sphere covers it. A flat map covers its own latitudes and as much longitude as its shape asks,
 * and the rest is an ordinary world. A map too narrow for the atlas to see is local: then the atlas
 * is that ordinary world alone, and one column is enough. */
#include "planet/chart.h"

#include "core/jobs.h"
#include "planet/climate.h"
#include "planet/weather.h"

#define CELLS_A_NODE 4
#define FEWEST_ROWS 10
#define LOCAL_ROWS 45       /* Of the atlas, for a local map. */
#define LOCAL_SPAN 0.07     /* Radians of latitude: a map that covers less is local. */
#define GLOBAL_SPAN 2.6     /* A map that wraps and covers more is a whole planet. */
#define RELIEF_RADIUS 90000 /* Metres: a planet this small has hills half as high as Earth's. */
#define LOCAL_PIXELS 10000  /* Of the chart, for a local map, */
#define PIXELS_A_NODE 25    /* and otherwise. */
#define MARGIN 1.0          /* Radians of ordinary world between a map's open sides. */
#define PAINT_SAMPLES 4     /* Along each side of a node. */

/* The share of land in the world beyond a map that is all sea, and one that is all land. */
#define LAND_BEYOND_SEA 0.55
#define LAND_BEYOND_LAND 0.9

/* Beyond the map this share of sea is added for the vapour, as most land lies near a coast. */
#define WATER_BEYOND 0.35

typedef struct survey {
    lwi_chart *chart;
    const lwi_atlas *atlas;
    const float *height;
    uint32_t parts; /* Samples along each side of a pixel. */
    float land_beyond;
    const lwi_vec3 *meridians; /* A sphere's: where each column of samples meets the equator. */
} survey;

/* How many times lower than Earth's a planet's hills are. */
static double smallness(double radius)
{
    return (1 + RELIEF_RADIUS / radius) / (1 + RELIEF_RADIUS / LWI_EARTH_RADIUS);
}

double lwi_lapse_rate(const lw_surface *surface)
{
    double rate = LWI_EARTH_LAPSE_RATE / 1000.0;
    return surface->kind == LW_SURFACE_SPHERE ? rate * smallness(surface->radius) : rate;
}

/* atan2 in half turns, to 1e-5 radians (Abramowitz and Stegun 4.4.47), written to vectorise. */
static inline double half_turns(double y, double x)
{
    double rise = fabs(y), run = fabs(x);
    double t = LWI_MIN(rise, run) / (LWI_MAX(rise, run) + 1e-30), s = t * t;
    double angle =
        t * (0.999866 + s * (-0.3302995 + s * (0.180141 + s * (-0.085133 + s * 0.0208351))));
    angle *= 1 / LWI_PI;
    angle = rise > run ? 0.5 - angle : angle;
    angle = x < 0 ? 1 - angle : angle;
    return y < 0 ? -angle : angle;
}

void lwi_chart_spots(const lwi_chart *chart, size_t first, size_t count, lwi_spot *restrict spots)
{
    const lw_surface *surface = chart->surface;
    if (surface->kind == LW_SURFACE_SPHERE) {
        const lwi_vec3 *at = surface->directions + first;
        for (size_t i = 0; i < count; i++) {
            spots[i].x = 0.5 + 0.5 * half_turns(at[i].x, at[i].z);
            spots[i].z = 0.5 - half_turns(at[i].y, sqrt(at[i].x * at[i].x + at[i].z * at[i].z));
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_surface_position(surface, (uint32_t)(first + i));
        spots[i] = (lwi_spot){at.x / surface->width, at.z / surface->depth};
    }
}

lwi_year lwi_spline_year(const lwi_spline *x, const lwi_spline *z, const lwi_year *field,
                         size_t columns)
{
    lwi_year sum = {{0}};
    for (int j = 0; j < 3; j++) {
        const lwi_year *line = field + z->index[j] * columns;
        LWI_EACH_MONTH(m)
            sum.in[m] += z->weight[j] * (x->weight[0] * line[x->index[0]].in[m] +
                                         x->weight[1] * line[x->index[1]].in[m] +
                                         x->weight[2] * line[x->index[2]].in[m]);
    }
    return sum;
}

static void survey_rows(void *data, size_t begin, size_t end)
{
    const survey *job = data;
    const lwi_chart *chart = job->chart;
    const lw_surface *surface = chart->surface;
    uint32_t parts = job->parts, across = chart->columns * parts, hint = LW_NO_CELL;
    float share = 1 / (float)(parts * parts);
    for (size_t line = begin * parts; line < end * parts; line++) {
        double z = ((double)line + 0.5) / (chart->rows * parts);
        lwi_vec3 parallel = lwi_direction(LWI_PI * (0.5 - z), 0);
        float *out = chart->height + line / parts * chart->columns;
        for (uint32_t i = 0; i < across; i++) {
            lwi_vec3 at = {(i + 0.5) / across * surface->width, 0, z * surface->depth};
            if (job->meridians) {
                at = lwi_scale(job->meridians[i], parallel.z);
                at.y = parallel.y;
            }
            hint = lwi_surface_locate(surface, at, hint);
            float km = lwi_tidy((double)job->height[hint] * chart->km_a_metre);
            /* Depth does not matter, and must not outweigh the land in a pixel's mean. */
            out[i / parts] +=
                share * (km < 0 ? -0.001f : lwi_clampf(km, 0.001f, LWI_HIGHEST_GROUND));
        }
    }
}

static void paint_rows(void *data, size_t begin, size_t end)
{
    const survey *job = data;
    const lwi_chart *chart = job->chart;
    const lwi_atlas *atlas = job->atlas;
    float share = 1.0f / (PAINT_SAMPLES * PAINT_SAMPLES);
    for (size_t line = begin * PAINT_SAMPLES; line < end * PAINT_SAMPLES; line++) {
        double latitude = LWI_PI * (0.5 - ((double)line + 0.5) / (atlas->rows * PAINT_SAMPLES));
        double z = chart->span > 0 ? (latitude - chart->north) / (chart->south - chart->north) : -1;
        for (uint32_t i = 0; i < atlas->columns * PAINT_SAMPLES; i++) {
            size_t node = line / PAINT_SAMPLES * atlas->columns + i / PAINT_SAMPLES;
            double x = (i + 0.5) / PAINT_SAMPLES;
            if (z < 0 || z >= 1 || x >= chart->span) {
                atlas->land[node] += share * job->land_beyond;
                atlas->water[node] += share * (1 - job->land_beyond + (float)WATER_BEYOND);
                continue;
            }
            float km = chart->height[(size_t)(z * chart->rows) * chart->columns +
                                     (size_t)(x / chart->span * chart->columns)];
            atlas->land[node] += km >= 0 ? share : 0;
            atlas->water[node] += km >= 0 ? 0 : share;
            atlas->height[node] += share * LWI_MAX(km, 0);
        }
    }
}

static float land_beyond(const lwi_chart *chart)
{
    uint32_t count = chart->columns * chart->rows, land = 0;
    for (uint32_t i = 0; i < count; i++)
        land += chart->height[i] >= 0;
    return (float)lwi_lerp(LAND_BEYOND_SEA, LAND_BEYOND_LAND, (double)land / count);
}

/* Lays out the atlas, and returns how many pixels the chart should have. */
static double place(lwi_chart *chart, lwi_atlas *atlas, const lwi_stage *stage, double aspect,
                    double detail, lwi_scratch *scratch)
{
    double tall = fabs(chart->north - chart->south);
    if (tall < LOCAL_SPAN) {
        lwi_atlas_init(atlas, stage, LOCAL_ROWS, 1, 2 * LWI_PI, scratch);
        return LOCAL_PIXELS;
    }
    double wide = tall * aspect / lwi_cos((chart->north + chart->south) / 2);
    wide = lwi_clamp(wide, LOCAL_SPAN, 2 * LWI_PI);
    double girth = chart->wraps_x ? wide : wide + MARGIN;
    double fitting = sqrt(stage->surface->count * LWI_PI / (CELLS_A_NODE * girth));
    double rows = LWI_MAX(detail * LWI_MIN(fitting, LWI_MAX_ATLAS_ROWS), FEWEST_ROWS);
    uint32_t even_rows = 2 * (uint32_t)(rows / 2 + 0.01);
    uint32_t columns = (uint32_t)(even_rows * girth / LWI_PI + 0.5);
    lwi_atlas_init(atlas, stage, even_rows, LWI_MAX(columns, 1), girth, scratch);
    chart->span = atlas->columns * (wide / girth);
    return LWI_MAX(PIXELS_A_NODE * chart->span * even_rows * (tall / LWI_PI), LOCAL_PIXELS);
}

void lwi_chart_surface(lwi_chart *chart, lwi_atlas *atlas, const lwi_stage *stage,
                       const float *height, double detail, lwi_scratch *scratch)
{
    const lw_surface *surface = stage->surface;
    bool sphere = surface->kind == LW_SURFACE_SPHERE;
    *chart = (lwi_chart){
        .surface = surface,
        .wraps_x = sphere || (surface->wrap & LW_WRAP_X),
        .wraps_z = surface->wrap & LW_WRAP_Z,
        .north = sphere ? LWI_PI / 2 : stage->desc->north_latitude,
        .south = sphere ? -LWI_PI / 2 : stage->desc->south_latitude,
        .km_a_metre = (float)(lwi_lapse_rate(surface) / LWI_EARTH_LAPSE_RATE),
    };
    if (!sphere && chart->wraps_x && fabs(chart->north - chart->south) > GLOBAL_SPAN)
        chart->km_a_metre *= (float)smallness(surface->width / (2 * LWI_PI));
    double aspect = sphere ? 2 : surface->width / surface->depth;
    double pixels = place(chart, atlas, stage, aspect, detail, scratch);
    /* A sphere's pixels crowd at the poles, so it needs more of them than it has cells. */
    pixels = LWI_MIN(pixels, surface->count * (sphere ? 1.5 : 1));
    chart->rows = (uint32_t)lwi_clamp(sqrt(pixels / aspect) + 0.5, 1, pixels);
    chart->columns = (uint32_t)lwi_clamp(chart->rows * aspect + 0.5, 1, pixels);
    chart->arc =
        LWI_MAX(fabs(chart->north - chart->south), surface->depth / LWI_EARTH_RADIUS) / chart->rows;

    survey job = {chart, atlas, height, .parts = surface->count >= 3 * pixels && !sphere ? 3 : 1};
    size_t count = (size_t)chart->columns * chart->rows;
    chart->height = lwi_scratch_zero(scratch, 2 * count, sizeof(float));
    lwi_vec3 *meridians =
        sphere ? lwi_scratch_alloc(scratch, chart->columns, sizeof *meridians) : NULL;
    if (scratch->failed)
        return;
    chart->exposure = chart->height + count;
    size_t grain = LWI_CELL_GRAIN / chart->columns + 1;
    for (uint32_t i = 0; meridians && i < chart->columns; i++)
        meridians[i] = lwi_direction(0, 2 * LWI_PI * ((i + 0.5) / chart->columns - 0.5));
    job.meridians = meridians;
    lwi_parallel(surface->context, chart->rows, grain, survey_rows, &job);
    job.land_beyond = sphere ? 0 : land_beyond(chart);
    lwi_parallel(surface->context, atlas->rows, lwi_atlas_grain(atlas), paint_rows, &job);
}
