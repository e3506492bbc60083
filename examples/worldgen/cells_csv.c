/* cells.csv: a row a cell, with its geometry and every layer. */
#include <stdlib.h>
#include <string.h>

#include "exports.h"
#include "place.h"

/* Decimals are enough that rounding shows in no sum or distance. */
enum {
    BATCH = 256,
    DECIMALS = 9
};

/* Lists every layer, with `receiver` first. */
static size_t gather_layers(const world *w, lw_layer *layers, size_t capacity)
{
    size_t count = 0;
    while (count < capacity && lw_surface_get_layer(w->surface, (uint32_t)count, &layers[count],
                                                    sizeof *layers) == LW_OK) {
        lw_layer layer = layers[count];
        if (strcmp(layer.name, "receiver") == 0) {
            memmove(layers + 1, layers, count * sizeof *layers);
            layers[0] = layer;
        }
        count++;
    }
    return count;
}

static void write_heading(outputs *out, const char *name)
{
    const char *quote = strpbrk(name, ",\"\r\n") ? "\"" : "";
    /* A spreadsheet would run a name that starts as a formula does. */
    output_format(out, ",%s%s", quote, strspn(name, "=+-@\t\r") ? "'" : "");
    for (const char *c = name; *c; c++)
        output_format(out, *c == '"' ? "\"%c" : "%c", *c);
    output_text(out, quote);
}

static void write_rows(const world *w, uint32_t first, const lw_layer *layers, size_t layer_count,
                       outputs *out)
{
    double positions[3 * BATCH], areas[BATCH];
    uint32_t count = w->shape.cell_count - first < BATCH ? w->shape.cell_count - first : BATCH;
    map_frame frame = place_frame(w);
    lw_surface_positions(w->surface, first, count, positions);
    lw_surface_areas(w->surface, first, count, areas);
    for (uint32_t i = 0; i < count; i++) {
        const double *position = positions + 3 * i;
        double where[2] = {position[2], position[0]};
        if (world_is_round(w))
            place_locate(w, &frame, position, where);
        output_integer(out, 0, first + i);
        output_fixed(out, ',', areas[i], areas[i] > 1e4 ? 3 : DECIMALS);
        output_fixed(out, ',', where[1], world_is_round(w) ? DECIMALS : 6);
        output_fixed(out, ',', where[0], world_is_round(w) ? DECIMALS : 6);
        for (size_t k = 0; k < layer_count; k++)
            output_layer_value(out, ',', layers[k].type, layer_value(&layers[k], first + i));
        output_text(out, "\n");
    }
}

bool export_cells(const world *w, outputs *out, report *why)
{
    lw_layer *layers = calloc(LW_SURFACE_MAX_LAYERS, sizeof *layers);
    bool ok = (layers || FAIL(why, "out of memory")) && output_begin(out, "cells", ".csv", why);
    if (ok) {
        size_t count = gather_layers(w, layers, LW_SURFACE_MAX_LAYERS);
        output_text(out, world_is_round(w) ? "cell,area,latitude,longitude" : "cell,area,x,z");
        for (size_t k = 0; k < count; k++)
            write_heading(out, layers[k].name);
        output_text(out, "\n");
        for (uint32_t first = 0; first < w->shape.cell_count && output_is_sound(out);
             first += BATCH)
            write_rows(w, first, layers, count, out);
        ok = output_end(out, why);
    }
    free(layers);
    return ok;
}
