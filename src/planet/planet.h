/* A planet's fields, and what its stages share. */
#ifndef LWI_PLANET_H
#define LWI_PLANET_H

#include "core/error.h"
#include "core/memory.h"
#include "surface/surface.h"

#include <world/planet.h>

#define LWI_EARTH_RADIUS 6371000.0

/* Turns mm a year on a square metre into m^3/s. */
#define LWI_MM_A_YEAR (1e-3 / 31556926.08)

/* Cells in a piece of a parallel loop. */
#define LWI_CELL_GRAIN 8192

/* What each random draw is for. */
enum {
    LWI_PURPOSE_LAND = 0x100,
    LWI_PURPOSE_EROSION = 0x200,
    LWI_PURPOSE_REGION = 0x900,
    LWI_PURPOSE_FLATS = 0x300,
    LWI_PURPOSE_GEOLOGY = 0x380
};

/* Each array is a block from lwi_alloc(), or NULL when it is empty. */
typedef struct lwi_waters {
    lw_lake *lakes;
    lw_river *rivers;
    uint32_t *river_cells;
    lw_river_point *river_points;
    uint32_t lake_count, river_count, river_cell_count, river_point_count;
} lwi_waters;

struct lw_planet {
    lw_context *context;
    lw_planet_desc desc; /* With its pointers NULL. */
    lw_surface *surface;
    lw_planet_info info; /* But for the counts, which are in `waters`. */
    lwi_waters waters;
    struct lwi_region *region; /* Where it lies, if it is a region; otherwise NULL. */
    lw_planet **regions;
    uint32_t region_count;
    size_t region_capacity;
};

/* Frees a planet with its regions, or a region. NULL is fine. */
void lwi_planet_free(lw_planet *planet);

void lwi_waters_free(lwi_waters *waters);

lw_status lwi_planet_check_desc(const lw_planet_desc *desc, const lw_surface *surface,
                                lw_error *error);

#endif
