/* Turning the cells of lakes and hollows into discs. */
#include "terrain/features/internal.h"

#include "planet/region.h"

/* A disc's radius over the distance to the cells beside it. */
#define OVERLAP 1.5

/* A near shore shrinks a disc to no less than this, so that a lake has no gaps. */
#define LEAST_SHARE 0.75

typedef struct layers {
    const lw_surface *surface;
    const float *elevation, *level;
    const uint8_t *water;
} layers;

/* The cell that has the level of the lake over this one, or LW_NO_CELL. Where a lake runs out of a
 * region, the outermost cells are a dam that stands a little above it, and have no kind. */
static uint32_t lake_cell(const layers *map, uint32_t cell)
{
    if (map->water[cell] == LW_WATER_LAKE)
        return cell;
    if (!(map->level[cell] > map->elevation[cell]) || map->water[cell] != LW_WATER_NONE ||
        !lwi_surface_on_border(map->surface, cell))
        return LW_NO_CELL;
    lwi_ring ring = lwi_surface_ring(map->surface, cell);
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        if (map->water[next] == LW_WATER_LAKE && map->level[next] > map->elevation[cell])
            return next;
    }
    return LW_NO_CELL;
}

static bool is_lake(const layers *map, uint32_t cell)
{
    return lake_cell(map, cell) != LW_NO_CELL;
}

static bool is_hollow(const layers *map, uint32_t cell)
{
    return map->water[cell] != LW_WATER_SEA && map->level[cell] < 0;
}

static double disc_radius(const layers *map, uint32_t cell, bool hollow)
{
    const lw_surface *surface = map->surface;
    if (surface->kind != LW_SURFACE_SPHERE)
        return OVERLAP * LWI_MAX(surface->cell_size_x, surface->cell_size_z);
    lwi_ring ring = lwi_surface_ring(surface, cell);
    double mean = 0, shore = INFINITY;
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        mean += 1 / ((double)ring.reach[k] * ring.count);
        if (!(hollow ? is_hollow(map, next) : is_lake(map, next)))
            shore = LWI_MIN(shore, 1 / (double)ring.reach[k]);
    }
    return OVERLAP * lwi_clamp(shore, LEAST_SHARE * mean, mean);
}

static bool add_disc(lwi_features *features, lwi_disc disc)
{
    lwi_lakes *lakes = &features->lakes;
    if (lakes->count == LWI_MOST_FEATURES ||
        !lwi_grow(features->context, &lakes->discs, &lakes->capacity, lakes->count + 1u,
                  sizeof disc))
        return false;
    lakes->discs[lakes->count++] = disc;
    return true;
}

bool lwi_lakes_add(lwi_features *features, const lw_surface *surface, const lw_planet *planet,
                   uint32_t source)
{
    layers map = {surface, lwi_surface_layer(surface, "elevation", LW_LAYER_F32),
                  lwi_surface_layer(surface, "water_level", LW_LAYER_F32),
                  lwi_surface_layer(surface, "water", LW_LAYER_U8)};
    if (!map.elevation || !map.level || !map.water)
        return true;
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        bool lake = is_lake(&map, cell), hollow = is_hollow(&map, cell);
        if (!lake && !hollow)
            continue;
        lwi_vec3 at = lwi_surface_position(surface, cell);
        if (source > 0) {
            at = lwi_region_to_parent(planet->region, at.x, at.z);
            if (lwi_plots_source(&features->plots, &features->datum, at) != source)
                continue;
        }
        float level = lwi_clampf(map.level[lake ? lake_cell(&map, cell) : cell],
                                 -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT);
        lwi_disc disc = {.centre = at,
                         .radius = (float)disc_radius(&map, cell, false),
                         .spacing = (float)surface->spacing,
                         .level = level,
                         .bed = lwi_clampf(map.elevation[cell], -LW_PLANET_MAX_HEIGHT, level),
                         .flags = source == 0 && features->plots.count > 0 ? LWI_DISC_PARENT : 0};
        if (lake && !add_disc(features, disc))
            return false;
        disc.radius = (float)disc_radius(&map, cell, true);
        disc.level = 0;
        disc.flags |= LWI_DISC_HOLLOW;
        if (hollow && !add_disc(features, disc))
            return false;
    }
    return true;
}
