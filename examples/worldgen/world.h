/* The world in hand: a planet, where it lies, and what to tell the user about it. */
#ifndef WORLDGEN_WORLD_H
#define WORLDGEN_WORLD_H

#include "formats/buffer.h"
#include "options.h"

/** Metres: the cells of an island, and of a heightmap that does not say. */
#define DEFAULT_CELL_SIZE 30.0

/** Starts as all zeros. */
typedef struct world {
    lw_context *context;
    lw_planet *planet;
    const lw_surface *surface; /**< The planet's. */
    lw_surface_info shape;
    lw_settlement *settlement; /**< Of the newest region if there is one; or NULL. */
    lw_realm *realm; /**< NULL before there is life. It then owns the planet and the settlement. */
    bool lost_its_life;   /**< The save had a realm, whose past the options change. */
    georeference place;   /**< MAP_UNITS_NONE unless a flat heightmap had one. */
    lw_archive *archive;  /**< The save that was loaded, whose other sections are kept. */
    uint32_t first_stage; /**< The lowest LW_STAGE_ that has yet to run. */
    uint64_t peak_bytes;  /**< The library's, up to the end of the last stage. */
    buffer notes;         /**< Lines for the user, held back until the input is known to be good. */
} world;

/** Copies of the rivers and their smooth lines. */
typedef struct river_lines {
    lw_river *rivers;
    lw_river_point *points;
    size_t river_count, point_count;
} river_lines;

/** Makes or loads the world that the options describe. Close it whether or not this succeeds. */
bool world_open(world *w, const options *o, report *why);

void world_close(world *w);

/** A world that only borrows a planet, and needs no closing. */
world world_of_planet(lw_context *context, lw_planet *planet);

/** Makes the planet from a description whose surface, if it has one, is ready. */
bool world_create_planet(world *w, const lw_planet_desc *desc, report *why);

void world_note(world *w, const char *format, ...) PRINTF_LIKE(2, 3);

/** A layer's values, or NULL if the world has no layer of that name and type. */
const void *world_layer(const world *w, const char *name, uint32_t type);
const void *surface_layer(const lw_surface *surface, const char *name, uint32_t type);

/** Free the lines whether or not this succeeds. */
bool river_lines_read(const world *w, river_lines *lines, report *why);

void river_lines_free(river_lines *lines);

static inline bool world_is_round(const world *w)
{
    return w->shape.kind == LW_SURFACE_SPHERE;
}

static inline bool world_has_hexagons(const world *w)
{
    return w->shape.kind == LW_SURFACE_HEX_POINTY || w->shape.kind == LW_SURFACE_HEX_FLAT;
}

/** True if people live on the world's own cells, and not in a region of it. */
static inline bool world_is_settled(const world *w)
{
    return w->settlement && lw_planet_region_count(w->planet) == 0;
}

/** Passes on the library's message if a call failed. */
static inline bool succeeded(lw_status status, const lw_error *error, report *why)
{
    return status == LW_OK || FAIL(why, "%s", error->message);
}

#endif
