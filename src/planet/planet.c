/* The planet's handle: its settings, and what it hands out. */
#include "planet/planet.h"

#include "core/desc.h"
#include "core/maths.h"

static lw_status read_desc(const lw_planet_desc *desc, lw_planet_desc *out, lw_error *error)
{
    lw_planet_desc_init(out, sizeof *out);
    LWI_TRY(lwi_desc_read(out, sizeof *out, desc, "lw_planet_desc", error));
    if (out->reserved_pointer)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED, "lw_planet_desc.reserved is set");
    return LW_OK;
}

static lw_status make_surface(lw_context *context, const lw_planet_desc *desc, lw_surface **surface,
                              lw_error *error)
{
    if (desc->surface) {
        /* A copy stays in its original's context, which must outlive it. */
        if (desc->surface->context != context)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "surface belongs to another context");
        return lw_surface_copy(desc->surface, surface, error);
    }
    lw_surface_desc sphere;
    lw_surface_desc_init(&sphere, sizeof sphere);
    sphere.seed = desc->seed;
    sphere.cells = desc->cells;
    sphere.radius = desc->radius;
    return lw_surface_create(context, &sphere, surface, error);
}

static void keep_desc(lw_planet *planet, const lw_planet_desc *desc)
{
    planet->desc = *desc;
    planet->desc.cells = planet->surface->count;
    planet->desc.radius = planet->surface->radius;
    planet->desc.surface = NULL;
}

void lwi_waters_free(lwi_waters *waters)
{
    lwi_free(waters->lakes);
    lwi_free(waters->rivers);
    lwi_free(waters->river_cells);
    lwi_free(waters->river_points);
    *waters = (lwi_waters){0};
}

lw_status lwi_planet_check_desc(const lw_planet_desc *desc, const lw_surface *surface,
                                lw_error *error)
{
    bool sphere = !surface || surface->kind == LW_SURFACE_SPHERE;
    if (sphere)
        LWI_TRY(
            lwi_check_range("radius", surface ? surface->radius : desc->radius, 100, 1e9, error));
#define CHECK(field, least, most) LWI_TRY(lwi_check_range(#field, desc->field, least, most, error))
    CHECK(ocean_fraction, 0, 1);
    CHECK(height_scale, 0.01, 10);
    CHECK(erosion, 0, 10);
    CHECK(wetness, 0, 10);
    CHECK(north_latitude, -LWI_PI / 2, LWI_PI / 2);
    CHECK(south_latitude, -LWI_PI / 2, LWI_PI / 2);
    CHECK(river_discharge, 0, 1e12);
    CHECK(lake_depth, 0, LW_PLANET_MAX_HEIGHT);
    CHECK(tilt, 0, LWI_PI / 2);
    CHECK(year_days, 10, 100000);
    CHECK(sunlight, 0.1, 3);
    CHECK(plates, 1, LW_PLANET_MAX_PLATES);
    CHECK(shape, LW_PLANET_SHAPE_CONTINENTS, LW_PLANET_SHAPE_ISLAND);
    CHECK(erosion_steps, 1, 10000);
#undef CHECK
    if (desc->flags & ~(uint64_t)LW_PLANET_YEARLY_ONLY)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED, "flags has a bit that is no LW_PLANET_ flag");
    if (desc->spin != 1 && desc->spin != -1)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "spin is %d; it must be 1 or -1", desc->spin);
    if (sphere && desc->shape == LW_PLANET_SHAPE_ISLAND)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "shape is an island, which needs a flat surface");
    return LW_OK;
}

void lw_planet_desc_init(lw_planet_desc *desc, size_t size)
{
    const lw_planet_desc defaults = {
        .cells = 200000,
        .radius = LWI_EARTH_RADIUS,
        .ocean_fraction = 0.71,
        .height_scale = 1,
        .erosion = 1,
        .wetness = 1,
        .north_latitude = 0.7,
        .south_latitude = 0.7,
        .lake_depth = 2,
        .tilt = 0.409,
        .year_days = 365.2422,
        .sunlight = 1,
        .spin = 1,
        .plates = 14,
        .erosion_steps = 40,
    };
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_planet_create(lw_context *context, const lw_planet_desc *desc, lw_planet **planet,
                           lw_error *error)
{
    LWI_REQUIRE_OUT(planet, error);
    lw_planet_desc wanted;
    LWI_TRY(read_desc(desc, &wanted, error));
    LWI_TRY(lwi_planet_check_desc(&wanted, wanted.surface, error));

    lw_planet *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    lw_status status = make_surface(context, &wanted, &made->surface, error);
    if (status != LW_OK) {
        lw_planet_destroy(made);
        return status;
    }
    keep_desc(made, &wanted);
    *planet = made;
    return LW_OK;
}

void lwi_planet_free(lw_planet *planet)
{
    if (!planet)
        return;
    for (uint32_t i = 0; i < planet->region_count; i++)
        lwi_planet_free(planet->regions[i]);
    lwi_free((void *)planet->regions);
    lwi_free(planet->region);
    lwi_waters_free(&planet->waters);
    lw_surface_destroy(planet->surface);
    lwi_free(planet);
}

void lw_planet_destroy(lw_planet *planet)
{
    if (planet && !planet->region)
        lwi_planet_free(planet);
}

lw_status lw_planet_get_desc(const lw_planet *planet, lw_planet_desc *desc, size_t size)
{
    if (!planet || !desc || size < sizeof desc->size)
        return LW_ERROR_ARGUMENT;
    lwi_desc_init(desc, size, &planet->desc, sizeof planet->desc);
    return LW_OK;
}

lw_status lw_planet_set_desc(lw_planet *planet, const lw_planet_desc *desc, lw_error *error)
{
    LWI_REQUIRE(planet, error);
    lw_planet_desc wanted;
    LWI_TRY(read_desc(desc, &wanted, error));
    LWI_TRY(lwi_planet_check_desc(&wanted, planet->surface, error));
    keep_desc(planet, &wanted);
    return LW_OK;
}

const lw_surface *lw_planet_surface(const lw_planet *planet)
{
    return planet ? planet->surface : NULL;
}

lw_surface *lw_planet_edit_surface(lw_planet *planet)
{
    return planet ? planet->surface : NULL;
}

lw_status lw_planet_get_info(const lw_planet *planet, lw_planet_info *info, size_t size)
{
    LWI_REQUIRE(planet, NULL);
    lw_planet_info now = planet->info;
    now.lake_count = planet->waters.lake_count;
    now.river_count = planet->waters.river_count;
    now.river_point_count = planet->waters.river_point_count;
    return lwi_record_write(info, size, &now, sizeof now);
}

lw_status lw_planet_list_lakes(const lw_planet *planet, lw_lake *lakes, size_t size,
                               size_t capacity, size_t *count)
{
    LWI_REQUIRE(planet, NULL);
    return lwi_list_write(lakes, size, capacity, count, planet->waters.lakes, sizeof *lakes,
                          planet->waters.lake_count);
}

lw_status lw_planet_list_rivers(const lw_planet *planet, lw_river *rivers, size_t size,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(planet, NULL);
    return lwi_list_write(rivers, size, capacity, count, planet->waters.rivers, sizeof *rivers,
                          planet->waters.river_count);
}

lw_status lw_planet_list_river_cells(const lw_planet *planet, uint32_t *cells, size_t capacity,
                                     size_t *count)
{
    LWI_REQUIRE(planet, NULL);
    return lwi_list_write(cells, sizeof *cells, capacity, count, planet->waters.river_cells,
                          sizeof *cells, planet->waters.river_cell_count);
}

lw_status lw_planet_list_river_points(const lw_planet *planet, lw_river_point *points, size_t size,
                                      size_t capacity, size_t *count)
{
    LWI_REQUIRE(planet, NULL);
    return lwi_list_write(points, size, capacity, count, planet->waters.river_points,
                          sizeof *points, planet->waters.river_point_count);
}
