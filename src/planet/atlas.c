/* The atlas's layout, and its filters in space and time. */
#include "planet/atlas.h"

#include "core/jobs.h"

#define NODES_A_PIECE 720
#define COLUMNS_A_PIECE 12
#define NARROWEST_COSINE 0.2

void lwi_atlas_init(lwi_atlas *atlas, const lwi_stage *stage, uint32_t rows, uint32_t columns,
                    double girth, lwi_scratch *scratch)
{
    *atlas = (lwi_atlas){.context = stage->surface->context,
                         .desc = stage->desc,
                         .rows = rows,
                         .columns = columns,
                         .row_step = (float)(LWI_PI / rows),
                         .column_step = (float)(girth / columns)};
    lwi_year **fields[] = {&atlas->air,    &atlas->sea,     &atlas->pressure,
                           &atlas->east,   &atlas->north,   &atlas->ascent,
                           &atlas->storms, &atlas->gyre,    &atlas->vapour,
                           &atlas->rain,   &atlas->summary, &atlas->thermal_equator};
    float **maps[] = {&atlas->land, &atlas->water, &atlas->height, &atlas->current_east,
                      &atlas->current_north};
    size_t count = (size_t)rows * columns;
    lwi_year *years =
        lwi_scratch_zero(scratch, (LWI_COUNT(fields) - 1) * count + columns + 1, sizeof *years);
    float *values = lwi_scratch_zero(scratch, LWI_COUNT(maps) * count, sizeof *values);
    atlas->balances = lwi_scratch_alloc(scratch, count, sizeof *atlas->balances);
    atlas->zones = lwi_scratch_zero(scratch, rows, sizeof *atlas->zones);
    if (scratch->failed)
        return;
    for (size_t i = 0; i < LWI_COUNT(fields); i++)
        *fields[i] = years + i * count;
    for (size_t i = 0; i < LWI_COUNT(maps); i++)
        *maps[i] = values + i * count;
    for (uint32_t row = 0; row < rows; row++) {
        double latitude = LWI_PI * (0.5 - (row + 0.5) / rows);
        lwi_zone *zone = &atlas->zones[row];
        zone->latitude = (float)(latitude / LWI_DEGREE);
        zone->sine = (float)lwi_sin(latitude);
        zone->cosine = (float)lwi_cos(latitude);
        zone->coriolis = zone->sine * (float)stage->desc->spin;
        zone->width = atlas->column_step * (float)LWI_MAX(zone->cosine, NARROWEST_COSINE);
    }
}

lwi_node lwi_atlas_node(const lwi_atlas *atlas, uint32_t row, uint32_t column)
{
    uint32_t columns = atlas->columns, at = row * columns + column;
    return (lwi_node){.at = at,
                      .west = column ? at - 1 : at + columns - 1,
                      .east = column + 1 < columns ? at + 1 : at - column,
                      .north = row ? at - columns : at,
                      .south = row + 1 < atlas->rows ? at + columns : at,
                      .column = column,
                      .zone = &atlas->zones[row]};
}

size_t lwi_atlas_grain(const lwi_atlas *atlas)
{
    return NODES_A_PIECE / atlas->columns + 1;
}

typedef struct tour {
    const lwi_atlas *atlas;
    lwi_node_fn *visit;
} tour;

static void visit_rows(void *data, size_t begin, size_t end)
{
    const tour *job = data;
    for (uint32_t row = (uint32_t)begin; row < end; row++) {
        for (uint32_t column = 0; column < job->atlas->columns; column++) {
            lwi_node node = lwi_atlas_node(job->atlas, row, column);
            job->visit(job->atlas, &node);
        }
    }
}

void lwi_atlas_visit(const lwi_atlas *atlas, lwi_node_fn *visit)
{
    tour job = {atlas, visit};
    lwi_parallel(atlas->context, atlas->rows, lwi_atlas_grain(atlas), visit_rows, &job);
}

/* ---- Blurring: a running mean, forwards and backwards, twice ---- */

typedef struct blur {
    const lwi_atlas *atlas;
    lwi_year *field;
    double east_west, north_south; /* Radians. */
} blur;

/* The share of the running mean that each step keeps, for a deviation in nodes. */
static float retention(double deviation)
{
    double variance = deviation * deviation / 2;
    return (float)(variance / (variance + 1 + sqrt(2 * variance + 1)));
}

static lwi_year run_mean(lwi_year *line, ptrdiff_t stride, uint32_t count, float kept,
                         lwi_year mean, bool store)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        lwi_year value = line[i * stride];
        LWI_EACH_MONTH(m)
            mean.in[m] = value.in[m] + kept * (mean.in[m] - value.in[m]);
        if (store)
            line[i * stride] = mean;
    }
    return mean;
}

static void blur_rows(void *data, size_t begin, size_t end)
{
    const blur *job = data;
    uint32_t count = job->atlas->columns;
    for (size_t row = begin; row < end; row++) {
        float width = job->atlas->column_step * job->atlas->zones[row].cosine;
        float kept = retention(LWI_MIN(job->east_west / width, count));
        float closure = (float)(1 / (1 - lwi_pow(kept, count)));
        for (int pass = 0; pass < 4; pass++) {
            lwi_year *line = job->field + row * count + (pass % 2 ? count - 1 : 0);
            ptrdiff_t stride = pass % 2 ? -1 : 1;
            /* A first lap finds the mean with which the ring closes on itself. */
            lwi_year mean = run_mean(line, stride, count, kept, (lwi_year){{0}}, false);
            LWI_EACH_MONTH(m)
                mean.in[m] *= closure;
            run_mean(line, stride, count, kept, mean, true);
        }
    }
}

static void blur_columns(void *data, size_t begin, size_t end)
{
    const blur *job = data;
    uint32_t count = job->atlas->rows;
    ptrdiff_t stride = (ptrdiff_t)job->atlas->columns;
    float kept = retention(job->north_south / job->atlas->row_step);
    for (size_t column = begin; column < end; column++) {
        lwi_year *top = job->field + column, *bottom = top + (ptrdiff_t)(count - 1) * stride;
        run_mean(top, stride, count, kept, *top, true);
        run_mean(bottom, -stride, count, kept, *bottom, true);
        run_mean(bottom, -stride, count, kept, *bottom, true);
        run_mean(top, stride, count, kept, *top, true);
    }
}

void lwi_atlas_blur(const lwi_atlas *atlas, lwi_year *field, float east_west, float north_south)
{
    blur job = {atlas, field, east_west * LWI_DEGREE, north_south * LWI_DEGREE};
    if (north_south > 0)
        lwi_parallel(atlas->context, atlas->columns, COLUMNS_A_PIECE, blur_columns, &job);
    lwi_parallel(atlas->context, atlas->rows, lwi_atlas_grain(atlas), blur_rows, &job);
}

/* ---- Lag: days * dy/dt = x - y, solved exactly for an x that is straight between months ---- */

lwi_lag lwi_lag_of(const lwi_atlas *atlas, double days)
{
    double month = atlas->desc->year_days / LW_MONTHS / days;
    double kept = month < 12 ? lwi_exp(-month) : 0, mean_kept = (1 - kept) / month;
    return (lwi_lag){(float)kept, (float)(mean_kept - kept), (float)(1 - mean_kept),
                     (float)(1 / (1 - lwi_pow(kept, LW_MONTHS)))};
}

lwi_year lwi_lagged(const lwi_lag *lag, const lwi_year *cycle)
{
    lwi_year out;
    float state = 0;
    LWI_EACH_MONTH(m) {
        out.in[m] =
            lag->of_last * cycle->in[m ? m - 1 : LW_MONTHS - 1] + lag->of_this * cycle->in[m];
        state = lag->kept * state + out.in[m];
    }
    state *= lag->closure;
    LWI_EACH_MONTH(m) {
        state = lag->kept * state + out.in[m];
        out.in[m] = state;
    }
    return out;
}
