/* Reading a layer at other places: given positions, or another surface's cells. */
#include "core/jobs.h"
#include "surface/internal.h"

/* Lookups in one parallel piece. */
#define GRAIN 16384

/* A mean cuts each triangle of a cell's fan into this many parts a side for each source cell
 * across it, which puts two samples or more in every source cell. */
#define MEAN_DENSITY 0.75
#define LEAST_PARTS 2

typedef struct resampling {
    lw_surface from; /* A shallow copy. A map of the globe wraps east to west, and no other way. */
    const lw_surface *to;
    const void *values;
    void *out;
    uint32_t type;
    bool from_map;   /* From a flat surface to a sphere. */
    double poles[2]; /* Then, the means of its first and last rows. */
    uint32_t parts;  /* For a mean. */
} resampling;

static inline double value_of(const void *values, uint32_t type, uint32_t cell)
{
    if (type == LW_LAYER_F32)
        return ((const float *)values)[cell];
    return type == LW_LAYER_U32 ? ((const uint32_t *)values)[cell]
                                : ((const uint8_t *)values)[cell];
}

/* A NaN with no weight does not spread. */
static inline double blend(const lwi_stencil *stencil, const void *values, uint32_t type)
{
    double sum = 0, total = 0;
    for (int k = 0; k < 4; k++) {
        double weight = stencil->weight[k], value = value_of(values, type, stencil->cell[k]);
        sum += weight > 0 ? weight * value : 0;
        total += weight;
    }
    return sum / total;
}

/* The position on the source that matches one on the target. */
static lwi_vec3 carry(const resampling *job, lwi_vec3 position)
{
    const lw_surface *from = &job->from, *to = job->to;
    if ((from->kind == LW_SURFACE_SPHERE) != (to->kind == LW_SURFACE_SPHERE)) {
        double latitude, longitude;
        lwi_surface_lat_lon(to, position, &latitude, &longitude);
        return lwi_surface_place(from, latitude, longitude);
    }
    if (from->kind == LW_SURFACE_SPHERE)
        return position;
    return (lwi_vec3){position.x * (from->width / to->width), 0,
                      position.z * (from->depth / to->depth)};
}

/* A map's first and last rows ring the poles. Within those rings the value tends to the row's
 * mean, so that the pole has one value from every side. */
static double close_poles(const resampling *job, double z, double value)
{
    const lw_surface *map = &job->from;
    double cap = (map->odd_columns ? 0.25 : 0.5) * map->pitch_z;
    double share = 1 - LWI_MIN(z, map->depth - z) / cap;
    return share > 0 ? lwi_lerp(value, job->poles[z > 0.5 * map->depth], share) : value;
}

static double row_mean(const lw_surface *map, const float *values, uint32_t row)
{
    double sum = 0;
    for (uint32_t column = 0; column < map->columns; column++)
        sum += values[row * map->columns + column];
    return sum / map->columns;
}

static void resample_smooth(void *data, size_t begin, size_t end)
{
    const resampling *job = data;
    uint32_t hint = LW_NO_CELL;
    for (size_t cell = begin; cell < end; cell++) {
        lwi_vec3 position = carry(job, lwi_surface_position(job->to, (uint32_t)cell));
        lwi_stencil stencil;
        lwi_surface_stencil(&job->from, position, &hint, &stencil);
        double value = blend(&stencil, job->values, LW_LAYER_F32);
        if (job->from_map)
            value = close_poles(job, position.z, value);
        ((float *)job->out)[cell] = lwi_tidy(value);
    }
}

static void resample_nearest(void *data, size_t begin, size_t end)
{
    const resampling *job = data;
    uint32_t nearest = LW_NO_CELL;
    for (size_t cell = begin; cell < end; cell++) {
        lwi_vec3 position = carry(job, lwi_surface_position(job->to, (uint32_t)cell));
        nearest = lwi_surface_locate(&job->from, position, nearest);
        if (job->type == LW_LAYER_U8)
            ((uint8_t *)job->out)[cell] = ((const uint8_t *)job->values)[nearest];
        else
            memcpy((uint32_t *)job->out + cell, (const uint32_t *)job->values + nearest, 4);
    }
}

/* How much of the source's line number `line` lies in the target's line `target`, when both divide
 * one length into `lines` * `targets` units. */
static double overlap(uint64_t line, uint64_t target, uint64_t lines, uint64_t targets)
{
    return (double)(int64_t)(LWI_MIN((line + 1) * targets, (target + 1) * lines) -
                             LWI_MAX(line * targets, target * lines));
}

/* Between two square grids the mean is exact. */
static void resample_boxes(void *data, size_t begin, size_t end)
{
    const resampling *job = data;
    const lw_surface *from = &job->from, *to = job->to;
    const float *values = job->values;
    for (size_t cell = begin; cell < end; cell++) {
        uint64_t row = lwi_surface_row(to, (uint32_t)cell), column = cell - row * to->columns;
        uint64_t west = column * from->columns / to->columns;
        double sum = 0;
        for (uint64_t z = row * from->rows / to->rows; z * to->rows < (row + 1) * from->rows; z++) {
            double line = 0;
            for (uint64_t x = west; x * to->columns < (column + 1) * from->columns; x++)
                line +=
                    overlap(x, column, from->columns, to->columns) * values[z * from->columns + x];
            sum += overlap(z, row, from->rows, to->rows) * line;
        }
        ((float *)job->out)[cell] = lwi_tidy(sum / from->count);
    }
}

typedef struct mean {
    double sum, weight;
    uint32_t hint;
} mean;

/* Adds a sample at a point of a flat triangle, which stands for `area` of it. */
static void add_sample(const resampling *job, lwi_vec3 point, double area, mean *total)
{
    lwi_vec3 source = carry(job, point);
    if (job->to->kind == LW_SURFACE_SPHERE) {
        double square = lwi_dot(point, point);
        area /= square * sqrt(square);
    } else if (job->from.kind == LW_SURFACE_SPHERE) {
        area *= sqrt(source.x * source.x + source.z * source.z);
    }
    total->hint = lwi_surface_locate(&job->from, source, total->hint);
    total->sum += area * ((const float *)job->values)[total->hint];
    total->weight += area;
}

/* Samples the middle of each of a triangle's parts * parts equal pieces. */
static void add_triangle(const resampling *job, lwi_vec3 a, lwi_vec3 b, lwi_vec3 c, mean *total)
{
    lwi_vec3 u = lwi_scale(lwi_sub(b, a), 1.0 / job->parts);
    lwi_vec3 v = lwi_scale(lwi_sub(c, a), 1.0 / job->parts);
    lwi_vec3 normal = lwi_cross(u, v);
    /* On a sphere this is the solid angle, once add_sample() has divided by the distance cubed. */
    double area = job->to->kind == LW_SURFACE_SPHERE ? lwi_dot(normal, a) : normal.y;
    for (uint32_t i = 0; i < job->parts; i++) {
        for (uint32_t k = 0; k + 1 < 2 * (job->parts - i); k++) {
            uint32_t j = k / 2;
            double third = k % 2 ? 2.0 / 3 : 1.0 / 3;
            lwi_vec3 offset = lwi_add(lwi_scale(u, i + third), lwi_scale(v, j + third));
            add_sample(job, lwi_add(a, offset), area, total);
        }
    }
}

static void resample_polygons(void *data, size_t begin, size_t end)
{
    const resampling *job = data;
    mean total = {.hint = LW_NO_CELL};
    for (size_t cell = begin; cell < end; cell++) {
        lwi_vec3 corners[LWI_MAX_RING], centre = lwi_surface_position(job->to, (uint32_t)cell);
        uint32_t count = lwi_surface_polygon(job->to, (uint32_t)cell, corners);
        total.sum = total.weight = 0;
        for (uint32_t k = 0, previous = count - 1; k < count; previous = k++)
            add_triangle(job, centre, corners[previous], corners[k], &total);
        ((float *)job->out)[cell] = lwi_tidy(total.sum / total.weight);
    }
}

static void resample(const lw_surface *from, const void *values, uint32_t type,
                     const lw_surface *to, void *out, uint32_t mode)
{
    resampling job = {.from = *from, .to = to, .values = values, .out = out, .type = type};
    job.from_map = from->kind != LW_SURFACE_SPHERE && to->kind == LW_SURFACE_SPHERE;
    if (job.from_map)
        job.from.wrap = LW_WRAP_X;

    if (mode == LW_RESAMPLE_NEAREST) {
        lwi_parallel(to->context, to->count, GRAIN, resample_nearest, &job);
    } else if (mode == LW_RESAMPLE_SMOOTH) {
        if (job.from_map) {
            job.poles[0] = row_mean(from, values, 0);
            job.poles[1] = row_mean(from, values, from->rows - 1);
        }
        lwi_parallel(to->context, to->count, GRAIN, resample_smooth, &job);
    } else {
        bool boxes = from->kind == LW_SURFACE_GRID && to->kind == LW_SURFACE_GRID;
        double parts = ceil(MEAN_DENSITY * sqrt((double)from->count / to->count));
        job.parts = (uint32_t)LWI_MAX(parts, LEAST_PARTS);
        lwi_parallel(to->context, to->count, GRAIN / 4 / job.parts / job.parts + 1,
                     boxes ? resample_boxes : resample_polygons, &job);
    }
}

void lwi_surface_resample(const lw_surface *from, const float *values, const lw_surface *to,
                          float *out, uint32_t mode)
{
    resample(from, values, LW_LAYER_F32, to, out, mode);
}

lw_status lw_surface_sample(const lw_surface *surface, const char *name, const double *positions,
                            size_t count, float *values, lw_error *error)
{
    const lwi_layer *layer;
    LWI_TRY(lwi_layer_require(surface, name, &layer, error));
    if (count)
        LWI_REQUIRE(values, error);
    LWI_TRY(lwi_check_positions(positions, count, error));
    uint32_t hint = LW_NO_CELL, hints[LWI_LOOK_AHEAD];
    bool scattered = false;
    for (size_t i = 0; i < count; i++) {
        if (i % LWI_LOOK_AHEAD == 0)
            scattered = lwi_surface_look_ahead(surface, positions + 3 * i, count - i, hints);
        if (scattered)
            hint = hints[i % LWI_LOOK_AHEAD];
        lwi_stencil stencil;
        lwi_surface_stencil(surface, lwi_position_at(positions, i), &hint, &stencil);
        values[i] = lwi_tidy(blend(&stencil, layer->values, layer->type));
    }
    return LW_OK;
}

lw_status lw_surface_resample(const lw_surface *from, const char *name, lw_surface *to,
                              const char *to_name, uint32_t mode, lw_error *error)
{
    LWI_REQUIRE(from, error);
    LWI_REQUIRE(to, error);
    const lwi_layer *found;
    LWI_TRY(lwi_layer_require(from, name, &found, error));
    if (mode > LW_RESAMPLE_MEAN)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "mode is %u; it must be an LW_RESAMPLE_ mode",
                        mode);
    if (found->type != LW_LAYER_F32 && mode != LW_RESAMPLE_NEAREST)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "layer \"%s\" holds integers, which only LW_RESAMPLE_NEAREST can resample",
                        name);
    /* A copy, since the list may move when the two surfaces are one. */
    lwi_layer layer = *found;
    to_name = to_name ? to_name : layer.name;
    void *block;
    LWI_TRY(lwi_layer_prepare(to, to_name, layer.type, &block, error));
    resample(from, layer.values, layer.type, to, block, mode);
    lwi_surface_adopt_layer(to, to_name, layer.type, block);
    return LW_OK;
}
