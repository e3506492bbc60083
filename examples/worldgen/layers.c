/* A layer as a grid of numbers, and the three files that can be made of one. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "colours.h"
#include "exports.h"
#include "place.h"
#include "view.h"

/* The value that GIS programs expect for no data, unless the layer reaches down to it. */
#define USUAL_NO_DATA (-9999.0f)
/* A layer whose greatest value is this many times its mean is drawn on a logarithmic scale. */
#define SKEWED 30

typedef struct grid {
    extent size;
    lw_layer layer; /* with a value a pixel */
    void *owned;
    double lowest, highest, mean; /* of the finite values */
} grid;

/* Floats are interpolated. Integers are codes and indices, and take the nearest cell's. */
static bool sample_planet(const world *w, grid *g, report *why)
{
    lw_layer source = g->layer;
    view v = view_of_map(w, g->size);
    size_t width = g->size.width;
    double *positions = calloc(width, 3 * sizeof *positions);
    g->owned = calloc(width * g->size.height, sizeof(uint32_t));
    g->layer.values = g->owned;
    g->layer.type = source.type == LW_LAYER_F32 ? LW_LAYER_F32 : LW_LAYER_U32;
    bool ok = (positions && g->owned) || FAIL(why, "out of memory for the layer %s", source.name);
    for (uint32_t y = 0; ok && y < g->size.height; y++) {
        lw_error error;
        view_row_positions(&v, y, positions);
        if (source.type == LW_LAYER_F32) {
            float *row = (float *)g->owned + y * width;
            ok =
                succeeded(lw_surface_sample(w->surface, source.name, positions, width, row, &error),
                          &error, why);
            continue;
        }
        uint32_t *row = (uint32_t *)g->owned + y * width;
        ok = succeeded(lw_surface_locate(w->surface, positions, width, row, &error), &error, why);
        for (size_t x = 0; ok && x < width; x++)
            row[x] = (uint32_t)(int64_t)layer_value(&source, row[x]);
    }
    free(positions);
    return ok;
}

static size_t pixel_count(const grid *g)
{
    return (size_t)g->size.width * g->size.height;
}

/* The caller frees `owned` whether or not this succeeds. */
static bool read_grid(const world *w, const char *name, extent map_size, grid *g, report *why)
{
    *g = (grid){.size = {w->shape.columns, w->shape.rows}, .lowest = DBL_MAX, .highest = -DBL_MAX};
    if (lw_surface_find_layer(w->surface, name, &g->layer, sizeof g->layer) != LW_OK)
        return FAIL(why, "the world has no layer \"%s\"", name);
    if (world_is_round(w)) {
        g->size = map_size;
        if (!sample_planet(w, g, why))
            return false;
    }
    for (size_t i = 0; i < pixel_count(g); i++) {
        double value = layer_value(&g->layer, i);
        if (isfinite(value)) {
            g->lowest = value < g->lowest ? value : g->lowest;
            g->highest = value > g->highest ? value : g->highest;
            g->mean += value / (double)pixel_count(g);
        }
    }
    return true;
}

static bool write_esri_ascii(const world *w, const grid *g, outputs *out, report *why)
{
    map_frame frame = place_frame(w);
    double step_x = frame.width / g->size.width, step_y = frame.height / g->size.height;
    float no_data = g->lowest > USUAL_NO_DATA ? USUAL_NO_DATA : -FLT_MAX;
    if (!output_begin(out, g->layer.name, ".asc", why))
        return false;
    output_format(out, "ncols %u\nnrows %u\nxllcorner %.15g\nyllcorner %.15g\n", g->size.width,
                  g->size.height, frame.west, frame.south);
    if (fabs(step_x - step_y) <= 1e-12 * step_x)
        output_format(out, "cellsize %.15g\n", step_x);
    else
        output_format(out, "dx %.15g\ndy %.15g\n", step_x, step_y);
    output_text(out, "NODATA_value");
    output_float(out, ' ', no_data);
    for (size_t y = 0; y < g->size.height && output_is_sound(out); y++) {
        for (size_t x = 0; x < g->size.width; x++) {
            double value = layer_value(&g->layer, y * g->size.width + x);
            output_layer_value(out, x > 0 ? ' ' : '\n', g->layer.type,
                               isfinite(value) ? value : no_data);
        }
    }
    output_text(out, "\n");
    if (!output_end(out, why) || !output_begin(out, g->layer.name, ".prj", why))
        return false;
    /* A .prj file cannot hold a bare code, so that becomes a name. */
    if (strncmp(frame.projection, "EPSG:", 5) == 0)
        output_format(out, "LOCAL_CS[\"%.20s\"]", frame.projection);
    else
        output_text(out, frame.projection);
    return output_end(out, why);
}

static colour colour_of_value(const grid *g, double value)
{
    if (!isfinite(value))
        return (colour){0, 0, 0};
    if (g->layer.type != LW_LAYER_F32)
        return category_colour((int64_t)value);
    double above = value - g->lowest, range = g->highest - g->lowest;
    double typical = (g->mean - g->lowest) / SKEWED;
    if (typical > 0 && range > SKEWED * SKEWED * typical)
        return scale_colour((float)(log1p(above / typical) / log1p(range / typical)));
    return scale_colour(range > 0 ? (float)(above / range) : 0);
}

static bool write_picture(const grid *g, outputs *out, report *why)
{
    uint8_t *pixels = calloc(pixel_count(g) + 1, 3);
    if (!pixels)
        return FAIL(why, "out of memory for %s.png", g->layer.name);
    for (size_t i = 0; i < pixel_count(g); i++)
        colour_store(colour_of_value(g, layer_value(&g->layer, i)), pixels + 3 * i);
    bool ok = output_png(out, g->layer.name, pixels, PNG_PIXELS_RGB8, g->size, why);
    free(pixels);
    return ok;
}

bool export_layer(const world *w, const char *name, extent map_size, outputs *out, report *why)
{
    grid g;
    bool ok = read_grid(w, name, map_size, &g, why) && write_picture(&g, out, why) &&
              write_esri_ascii(w, &g, out, why);
    free(g.owned);
    return ok;
}

/* Whole metres are kept as they are, and anything else is spread over all 16 bits. */
static height_code choose_code(const grid *g)
{
    double range = g->highest - g->lowest;
    bool whole = range <= UINT16_MAX;
    for (size_t i = 0; whole && i < pixel_count(g); i++)
        whole = layer_value(&g->layer, i) == floor(layer_value(&g->layer, i));
    if (whole)
        return (height_code){1, g->lowest >= 0 && g->highest <= UINT16_MAX ? 0 : g->lowest};
    return (height_code){range > 0 ? range / UINT16_MAX : 1, g->lowest};
}

bool export_heightmap(const world *w, extent map_size, outputs *out, height_code *code, report *why)
{
    grid g;
    bool ok = read_grid(w, "elevation", map_size, &g, why);
    uint16_t *samples = ok ? calloc(pixel_count(&g) + 1, sizeof *samples) : NULL;
    ok = ok && (samples || FAIL(why, "out of memory for heightmap.png"));
    if (ok) {
        *code = choose_code(&g);
        for (size_t i = 0; i < pixel_count(&g); i++) {
            double sample = (layer_value(&g.layer, i) - code->offset) / code->scale;
            samples[i] = (uint16_t)fmin(fmax(sample + 0.5, 0), UINT16_MAX);
        }
        ok = output_png(out, "heightmap", samples, PNG_PIXELS_GREY16, g.size, why);
    }
    free(samples);
    free(g.owned);
    return ok;
}
