/* The ground to settle: the host's layers on cells that are not too fine, with guesses for those
 * that it lacks. */
#include "settlement/settlement.h"
#include "surface/internal.h"

/* Coarser cells see gentler slopes on the same ground, by about this power of their size. Slopes
 * are given as cells of this many metres show them. */
#define SLOPE_SCALING 0.4
#define SLOPE_CELL 400.0

/* A brook is kept on merged cells if it drains twelve of them at 0.3 m a year; in m/s. */
#define BROOK_RUNOFF (12 * 0.3 / 31556952)

enum {
    ELEVATION,
    DISCHARGE,
    TEMPERATURE,
    RAINFALL,
    SNOW,
    SOIL,
    FERTILITY,
    MARSH,
    FOREST,
    KNOWN
};

/* Each guess may use those before it. */
static const struct {
    const char *name;
    float least, most;
} known[KNOWN] = {
    {"elevation", -1e6f, 1e6f}, {"discharge", 0, 1e12f}, {"temperature", -300, 1e4f},
    {"rainfall", 0, 1e7f},      {"snow", 0, 1},          {"soil_depth", 0, 1e6f},
    {"fertility", 0, 1},        {"marsh", 0, 1},         {"forest", 0, 1},
};

typedef struct merger {
    lw_settlement *s;
    const lw_surface *source;
    uint32_t *home;    /* The settled cell of each of the source's. */
    uint32_t *members; /* How many of those each settled cell has. */
    double *sum;
    float *values;
    uint8_t *bytes;
} merger;

double lwi_slope_scale(const lw_surface *surface)
{
    return lwi_pow(LWI_MAX(surface->spacing / SLOPE_CELL, 1), SLOPE_SCALING);
}

float lwi_slope_at(const lw_surface *surface, const float *elevation, uint32_t cell, double scale)
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    double sum = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        /* The sea's floor makes no cliff of a beach. */
        float there = elevation[cell + (uint32_t)ring.step[k]];
        there = elevation[cell] >= 0 ? LWI_MAX(there, 0) : there;
        sum += fabs((double)there - elevation[cell]) * ring.reach[k];
    }
    /* The mean over all directions on a plane is 2 / pi of its slope. */
    return ring.count ? lwi_tidy(scale * (LWI_PI / 2) * sum / ring.count) : 0;
}

static uint32_t merged_count(uint32_t count, double factor, bool wraps, bool even)
{
    uint32_t merged = (uint32_t)LWI_MAX(floor(count / factor), wraps ? 4 : 1);
    return LWI_MIN(count, merged + (wraps && even && merged % 2));
}

static void describe_flat(const lw_surface *source, double least, lw_surface_desc *desc)
{
    bool square = source->kind == LW_SURFACE_GRID, merge = source->spacing < least;
    double along_x = merge ? least / (square ? source->pitch_x : source->spacing) : 1;
    double along_z = merge && square ? least / source->pitch_z : along_x;
    desc->wrap = source->wrap;
    desc->columns =
        merged_count(source->columns, along_x, source->wrap & LW_WRAP_X, source->odd_columns);
    desc->rows = merged_count(source->rows, along_z, source->wrap & LW_WRAP_Z, source->odd_rows);
    desc->cell_size_x = source->cell_size_x * ((double)source->columns / desc->columns);
    desc->cell_size_z = square ? source->cell_size_z * ((double)source->rows / desc->rows) : 0;
}

lw_status lwi_ground_make_cells(lw_settlement *s, const lw_surface *source, double min_cell_size,
                                lw_error *error)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = source->kind;
    if (source->kind != LW_SURFACE_SPHERE) {
        describe_flat(source, min_cell_size, &desc);
        LWI_TRY(lwi_check_range("the number of cells to settle", (double)desc.columns * desc.rows,
                                1, LW_SETTLEMENT_MAX_CELLS, error));
        return lw_surface_create(s->context, &desc, &s->surface, error);
    }
    desc.radius = source->radius;
    desc.cells = source->count;
    if (source->spacing < min_cell_size)
        desc.cells = (uint32_t)lwi_clamp(source->area / (min_cell_size * min_cell_size),
                                         LW_SURFACE_MIN_SPHERE_CELLS, source->count);
    if (desc.cells < source->count)
        return lw_surface_create(s->context, &desc, &s->surface, error);
    /* A plain copy would live in the source's context. */
    lwi_reader points = {.at = (const unsigned char *)source->directions,
                         .left = source->count * sizeof *source->directions,
                         .name = "surface"};
    return lwi_surface_build(s->context, &desc, &points, &s->surface, error);
}

static bool find_source(const merger *m, const char *name, lw_layer *layer)
{
    return lw_surface_find_layer(m->source, name, layer, sizeof *layer) == LW_OK;
}

static double value_of(const lw_layer *layer, uint32_t cell)
{
    if (layer->type == LW_LAYER_F32)
        return ((const float *)layer->values)[cell];
    if (layer->type == LW_LAYER_U32)
        return ((const uint32_t *)layer->values)[cell];
    return ((const uint8_t *)layer->values)[cell];
}

static double nearest_value(const merger *m, const lw_layer *layer, uint32_t cell)
{
    lwi_vec3 centre = lwi_surface_position(m->s->surface, cell);
    return value_of(layer, lwi_surface_locate(m->source, centre, LW_NO_CELL));
}

/* Into `values`: the mean over each settled cell, or the greatest. */
static lw_status merge(merger *m, const lw_layer *layer, bool greatest, lw_error *error)
{
    uint32_t count = m->s->surface->count;
    memset(m->sum, 0, count * sizeof *m->sum);
    for (uint32_t cell = 0; cell < m->source->count; cell++) {
        double value = value_of(layer, cell), *sum = &m->sum[m->home[cell]];
        if (!isfinite(value))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "layer \"%s\" is not finite at cell %u",
                            layer->name, cell);
        *sum = greatest ? LWI_MAX(*sum, value) : *sum + value;
    }
    for (uint32_t cell = 0; cell < count; cell++)
        m->values[cell] = lwi_tidy(!m->members[cell] ? nearest_value(m, layer, cell)
                                   : greatest        ? m->sum[cell]
                                                     : m->sum[cell] / m->members[cell]);
    return LW_OK;
}

static const float *floats(const lw_settlement *s, uint32_t which)
{
    return lwi_surface_layer(s->surface, known[which].name, LW_LAYER_F32);
}

/* A mild, wooded country, as far as the layers that are there allow. */
static void guess(merger *m, uint32_t which)
{
    const lw_surface *surface = m->s->surface;
    const float *height = floats(m->s, ELEVATION), *warmth = floats(m->s, TEMPERATURE);
    const float *rain = floats(m->s, RAINFALL), *soil = floats(m->s, SOIL);
    double scale = lwi_slope_scale(surface);
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        double value = 0;
        if (which == TEMPERATURE)
            value = 11 - 0.0065 * LWI_MAX(height[cell], 0);
        else if (which == RAINFALL)
            value = 800;
        else if (which == SNOW)
            value = lwi_smoothstep(8, -14, warmth[cell]);
        else if (which == SOIL)
            value = 1.5 * lwi_smoothstep(0.5, 0, lwi_slope_at(surface, height, cell, scale));
        else if (which == FERTILITY || which == FOREST)
            value = 0.7 * lwi_smoothstep(-4, 6, warmth[cell]) *
                    lwi_smoothstep(100, 600, rain[cell]) *
                    lwi_smoothstep(0, which == FOREST ? 0.3 : 1.4, soil[cell]);
        m->values[cell] = lwi_tidy(value);
    }
}

static lw_status copy_known(merger *m, uint32_t which, lw_error *error)
{
    lw_surface *surface = m->s->surface;
    lw_layer layer;
    if (find_source(m, known[which].name, &layer))
        LWI_TRY(merge(m, &layer, which == DISCHARGE, error));
    else
        guess(m, which);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        m->values[cell] = lwi_clampf(m->values[cell], known[which].least, known[which].most);
    return lw_surface_set_layer(surface, known[which].name, LW_LAYER_F32, m->values, surface->count,
                                error);
}

/* Into `sum`: how many of each settled cell's members hold that kind of water. */
static void count_water(merger *m, const lw_layer *layer, uint32_t kind)
{
    memset(m->sum, 0, m->s->surface->count * sizeof *m->sum);
    for (uint32_t cell = 0; cell < m->source->count; cell++)
        m->sum[m->home[cell]] += value_of(layer, cell) == kind;
}

static void merge_water(merger *m, const lw_layer *layer)
{
    const lw_surface *surface = m->s->surface;
    const float *discharge = floats(m->s, DISCHARGE);
    lw_layer flow;
    bool thin_out = surface->count < m->source->count && find_source(m, "discharge", &flow);
    double least = thin_out ? BROOK_RUNOFF * surface->spacing * surface->spacing : 0;
    for (uint32_t kind = LWI_RIVER; kind > LWI_DRY; kind--) {
        count_water(m, layer, kind);
        for (uint32_t cell = 0; cell < surface->count; cell++)
            if (!m->members[cell]   ? nearest_value(m, layer, cell) == kind
                : kind == LWI_RIVER ? m->sum[cell] > 0 && discharge[cell] >= least
                                    : 2 * m->sum[cell] >= m->members[cell])
                m->bytes[cell] = (uint8_t)kind;
    }
}

static lw_status copy_water_and_ore(merger *m, lw_error *error)
{
    lw_surface *surface = m->s->surface;
    const float *elevation = floats(m->s, ELEVATION);
    lw_layer layer;
    if (find_source(m, "water", &layer))
        merge_water(m, &layer);
    else
        for (uint32_t cell = 0; cell < surface->count; cell++)
            m->bytes[cell] = elevation[cell] < 0 ? LWI_SEA : LWI_DRY;
    LWI_TRY(lw_surface_set_layer(surface, "water", LW_LAYER_U8, m->bytes, surface->count, error));
    bool has_ore = find_source(m, "ore", &layer);
    if (has_ore)
        LWI_TRY(merge(m, &layer, true, error));
    for (uint32_t cell = 0; cell < surface->count; cell++)
        m->bytes[cell] = has_ore ? (uint8_t)lwi_clampf(m->values[cell], 0, UINT8_MAX) : 0;
    return lw_surface_set_layer(surface, "ore", LW_LAYER_U8, m->bytes, surface->count, error);
}

/* Gives the rules each layer that they have declared. */
static lw_status copy_declared(merger *m, lw_error *error)
{
    lw_settlement *s = m->s;
    lw_layer layer;
    for (uint32_t i = 0; lw_surface_get_layer(m->source, i, &layer, sizeof layer) == LW_OK; i++) {
        float *values = lwi_automaton_layer(s->automaton, layer.name);
        bool is_ours = false;
        for (uint32_t k = 0; k < LWI_RULE_LAYERS; k++)
            is_ours |= values == s->layers[k];
        if (!values || is_ours)
            continue;
        LWI_TRY(merge(m, &layer, false, error));
        for (uint32_t cell = 0; layer.type != LW_LAYER_F32 && cell < s->surface->count; cell++)
            m->values[cell] = (float)nearest_value(m, &layer, cell);
        memcpy(values, m->values, s->surface->count * sizeof *values);
    }
    for (uint32_t i = 0; lw_surface_get_layer(s->surface, i, &layer, sizeof layer) == LW_OK; i++)
        if (lwi_automaton_layer(s->automaton, layer.name))
            LWI_TRY(lwi_automaton_import_layer(s->automaton, s->surface, layer.name, error));
    return LW_OK;
}

static lw_status copy_all(merger *m, lw_error *error)
{
    const lw_surface *surface = m->s->surface;
    uint32_t home = LW_NO_CELL;
    for (uint32_t cell = 0; cell < m->source->count; cell++) {
        home = surface->count == m->source->count
                   ? cell
                   : lwi_surface_locate(surface, lwi_surface_position(m->source, cell), home);
        m->home[cell] = home;
        m->members[home]++;
    }
    for (uint32_t which = 0; which < KNOWN; which++)
        LWI_TRY(copy_known(m, which, error));
    LWI_TRY(copy_water_and_ore(m, error));
    return copy_declared(m, error);
}

lw_status lwi_ground_copy_layers(lw_settlement *s, const lw_surface *source, lw_error *error)
{
    lwi_scratch scratch = {.context = s->context};
    uint32_t count = s->surface->count;
    merger m = {.s = s, .source = source};
    m.home = lwi_scratch_alloc(&scratch, source->count, sizeof *m.home);
    m.members = lwi_scratch_zero(&scratch, count, sizeof *m.members);
    m.sum = lwi_scratch_alloc(&scratch, count, sizeof *m.sum);
    m.values = lwi_scratch_alloc(&scratch, count, sizeof *m.values);
    m.bytes = lwi_scratch_zero(&scratch, count, sizeof *m.bytes);
    lw_status status = scratch.failed ? lwi_fail_memory(error) : copy_all(&m, error);
    lwi_scratch_free(&scratch);
    return status;
}

bool lwi_ground_bind(lw_settlement *s)
{
    for (uint32_t which = 0; which < KNOWN; which++) {
        const float *values = floats(s, which);
        for (uint32_t cell = 0; cell < s->surface->count; cell++)
            if (!values || !(values[cell] >= known[which].least) ||
                values[cell] > known[which].most)
                return false;
    }
    s->ground = (lwi_ground){.water = lwi_surface_layer(s->surface, "water", LW_LAYER_U8),
                             .ore = lwi_surface_layer(s->surface, "ore", LW_LAYER_U8),
                             .elevation = floats(s, ELEVATION),
                             .discharge = floats(s, DISCHARGE),
                             .temperature = floats(s, TEMPERATURE),
                             .rainfall = floats(s, RAINFALL),
                             .snow = floats(s, SNOW),
                             .soil_depth = floats(s, SOIL),
                             .fertility = floats(s, FERTILITY),
                             .marsh = floats(s, MARSH),
                             .forest = floats(s, FOREST)};
    return s->ground.water && s->ground.ore;
}
