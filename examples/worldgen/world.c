#include "world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import.h"
#include "save.h"
#include "scalar.h"

/* A game wants rivers on continents a few tiles wide, so on a hex map one starts where the flow is
 * that of this many tiles, each shedding this many metres of water a second (300 mm a year). */
#define RIVER_TILES 2.0
#define TILE_RUNOFF 9.5e-9

bool world_create_planet(world *w, const lw_planet_desc *desc, report *why)
{
    lw_error error;
    return succeeded(lw_planet_create(w->context, desc, &w->planet, &error), &error, why);
}

static bool create_flat(world *w, const options *o, report *why)
{
    lw_planet_desc planet = o->planet;
    lw_surface_desc cells;
    lw_surface_desc_init(&cells, sizeof cells);
    cells.columns = o->grid.width;
    cells.rows = o->grid.height;
    if (o->source == SOURCE_ISLAND) {
        cells.kind = LW_SURFACE_GRID;
        cells.cell_size_x = DEFAULT_CELL_SIZE;
        planet.shape = LW_PLANET_SHAPE_ISLAND;
    } else {
        cells.kind = LW_SURFACE_HEX_POINTY;
        cells.wrap = o->wrap ? LW_WRAP_X : 0;
        cells.cell_size_x = 2 * PI * planet.radius / cells.columns;
        if (!o->latitude_given) {
            planet.north_latitude = PI / 2;
            planet.south_latitude = -PI / 2;
        }
        if (o->cell_size[0] != o->cell_size[1])
            return FAIL(why, "--cell-size takes one number with --hex: hexagons are regular");
    }
    if (o->cell_size[0] > 0) {
        cells.cell_size_x = o->cell_size[0];
        cells.cell_size_z = o->source == SOURCE_ISLAND ? o->cell_size[1] : 0;
    }

    if (o->source == SOURCE_HEX)
        planet.river_discharge = RIVER_TILES * TILE_RUNOFF * cells.cell_size_x * cells.cell_size_x;

    lw_error error;
    lw_surface *surface = NULL;
    bool ok = succeeded(lw_surface_create(w->context, &cells, &surface, &error), &error, why);
    planet.surface = surface;
    ok = ok && world_create_planet(w, &planet, why);
    lw_surface_destroy(surface);
    return ok;
}

static bool open_source(world *w, const options *o, report *why)
{
    switch (o->source) {
    case SOURCE_PLANET:
        return world_create_planet(w, &o->planet, why);
    case SOURCE_ISLAND:
    case SOURCE_HEX:
        return create_flat(w, o, why);
    case SOURCE_SAVE:
        return save_load(w, o, why);
    default:
        return import_heightmap(w, o, why);
    }
}

bool world_open(world *w, const options *o, report *why)
{
    lw_error error;
    if (!succeeded(lw_context_create(&o->context, &w->context, &error), &error, why) ||
        !open_source(w, o, why))
        return false;
    w->surface = lw_planet_surface(w->planet);
    lw_surface_get_info(w->surface, &w->shape, sizeof w->shape);
    return !o->guide || import_guide(w, o->guide, why);
}

world world_of_planet(lw_context *context, lw_planet *planet)
{
    world w = {.context = context, .planet = planet, .surface = lw_planet_surface(planet)};
    lw_surface_get_info(w.surface, &w.shape, sizeof w.shape);
    return w;
}

void world_close(world *w)
{
    lw_archive_destroy(w->archive);
    if (w->realm) {
        lw_realm_destroy(w->realm);
    } else {
        lw_settlement_destroy(w->settlement);
        lw_planet_destroy(w->planet);
    }
    lw_context_destroy(w->context);
    buffer_free(&w->notes);
}

void world_note(world *w, const char *format, ...)
{
    static const char PREFIX[] = "worldgen: ";
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(line, sizeof line, format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    buffer_append(&w->notes, PREFIX, strlen(PREFIX));
    buffer_append(&w->notes, line, strlen(line));
    buffer_append(&w->notes, "\n", 1);
}

const void *world_layer(const world *w, const char *name, uint32_t type)
{
    return surface_layer(w->surface, name, type);
}

const void *surface_layer(const lw_surface *surface, const char *name, uint32_t type)
{
    lw_layer layer;
    bool found = lw_surface_find_layer(surface, name, &layer, sizeof layer) == LW_OK;
    return found && layer.type == type ? layer.values : NULL;
}

bool river_lines_read(const world *w, river_lines *lines, report *why)
{
    lw_planet_info info = {0};
    lw_planet_get_info(w->planet, &info, sizeof info);
    *lines =
        (river_lines){.rivers = calloc((size_t)info.river_count + 1, sizeof *lines->rivers),
                      .points = calloc((size_t)info.river_point_count + 1, sizeof *lines->points)};
    if (!lines->rivers || !lines->points)
        return FAIL(why, "out of memory for the rivers");
    lw_status status = lw_planet_list_rivers(w->planet, lines->rivers, sizeof *lines->rivers,
                                             info.river_count, &lines->river_count);
    if (status == LW_OK)
        status = lw_planet_list_river_points(w->planet, lines->points, sizeof *lines->points,
                                             info.river_point_count, &lines->point_count);
    return status == LW_OK || FAIL(why, "cannot read the rivers: %s", lw_status_name(status));
}

void river_lines_free(river_lines *lines)
{
    free(lines->rivers);
    free(lines->points);
}
