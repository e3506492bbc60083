/* The files of numbers. Each function writes whole files to `out`. */
#ifndef WORLDGEN_EXPORTS_H
#define WORLDGEN_EXPORTS_H

#include "outputs.h"
#include "people.h"
#include "progress.h"
#include "world.h"

/** How to turn heightmap.png's samples back into metres. A scale of 0 means there is no file. */
typedef struct height_code {
    double scale, offset;
} height_code;

/** NAME.png, NAME.asc and NAME.prj. A planet is sampled at `map_size`. */
bool export_layer(const world *w, const char *name, extent map_size, outputs *out, report *why);

/** heightmap.png, on the same grid as a layer. */
bool export_heightmap(const world *w, extent map_size, outputs *out, height_code *code,
                      report *why);

/** cells.csv. */
bool export_cells(const world *w, outputs *out, report *why);

/** rivers.geojson, and region_rivers.geojson if there is a region. */
bool export_geojson(const world *w, outputs *out, report *why);

/** roads.geojson, towns.geojson and ruins.geojson. */
bool export_people_geojson(const world *w, const people *p, outputs *out, report *why);

/** chronicle.txt. `realm` may be NULL, and is not changed. */
bool export_chronicle(const people *who, lw_realm *realm, outputs *out, report *why);

/** summary.json. */
bool export_summary(const world *w, const progress *times, height_code code,
                    const view_options *view, outputs *out, report *why);

/** A cell's value in a layer of any type. "No index" is -1. */
static inline double layer_value(const lw_layer *layer, size_t cell)
{
    if (layer->type == LW_LAYER_F32)
        return ((const float *)layer->values)[cell];
    if (layer->type == LW_LAYER_U8)
        return ((const uint8_t *)layer->values)[cell];
    uint32_t value = ((const uint32_t *)layer->values)[cell];
    return value == LW_NO_INDEX ? -1.0 : value;
}

/** Writes `before`, then such a value in a form that reads back exactly. */
static inline void output_layer_value(outputs *out, char before, uint32_t type, double value)
{
    if (type == LW_LAYER_F32)
        output_float(out, before, (float)value);
    else
        output_integer(out, before, (int64_t)value);
}

#endif
