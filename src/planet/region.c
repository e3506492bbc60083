/* A planet's list of regions, and where each lies. */
#include "planet/region.h"

#include "core/desc.h"

/* The default cell, in m, and as a share of the parent's if that is less. */
#define USUAL_CELL 400.0
#define USUAL_SHARE 0.25

/* Coordinates beyond this, in m, are refused, as a surface refuses them. */
#define FARTHEST 1e18

/* At the corners of a region as wide as the sphere's radius, the projection stretches by 12%. A
 * flat parent's outermost cells are left out, since its rivers end there. */
static double room_along(const lw_surface *surface, uint32_t axis)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return surface->radius;
    double length = axis == LW_WRAP_X ? surface->width : surface->depth;
    return length - 2 * (axis == LW_WRAP_X ? surface->pitch_x : surface->pitch_z);
}

static lw_status check_side(const char *name, uint32_t cells, double cell_size, double room,
                            lw_error *error)
{
    LWI_TRY(lwi_check_range(name, cells, LW_REGION_MIN_SIDE, LW_REGION_MAX_SIDE, error));
    if (cells * cell_size > room)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "%s times cell_size is %g m; this world has room for a region of %g m",
                        name, cells * cell_size, LWI_MAX(room, 0));
    return LW_OK;
}

static lw_status check_desc(const lw_surface *surface, const lw_region_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("cell_size", desc->cell_size, 0.01, surface->spacing, error));
    LWI_TRY(check_side("columns", desc->columns, desc->cell_size, room_along(surface, LW_WRAP_X),
                       error));
    return check_side("rows", desc->rows, desc->cell_size, room_along(surface, LW_WRAP_Z), error);
}

lw_status lwi_region_read_desc(const lw_planet *parent, const lw_region_desc *desc,
                               lw_region_desc *out, lw_error *error)
{
    lw_region_desc_init(out, sizeof *out);
    LWI_TRY(lwi_desc_read(out, sizeof *out, desc, "lw_region_desc", error));
    if (parent->region)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "planet is a region, which can have no regions");
    if (out->cell_size == 0)
        out->cell_size = LWI_MIN(USUAL_CELL, USUAL_SHARE * parent->surface->spacing);
    return check_desc(parent->surface, out, error);
}

static double fit_along(double centre, double side, double length, double pitch, bool wraps)
{
    return wraps ? centre - length * floor(centre / length)
                 : lwi_clamp(centre, pitch + side / 2, length - pitch - side / 2);
}

lwi_vec3 lwi_region_fit(const lw_surface *surface, const lw_region_desc *desc, lwi_vec3 centre)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return lwi_length(centre) > 1e-9 ? lwi_scale(lwi_unit(centre), surface->radius)
                                         : (lwi_vec3){0, 0, surface->radius};
    return (lwi_vec3){fit_along(centre.x, desc->columns * desc->cell_size, surface->width,
                                surface->pitch_x, surface->wrap & LW_WRAP_X),
                      0,
                      fit_along(centre.z, desc->rows * desc->cell_size, surface->depth,
                                surface->pitch_z, surface->wrap & LW_WRAP_Z)};
}

static lw_status check_positions(const char *name, const double *positions, size_t count,
                                 lw_error *error)
{
    for (size_t i = 0; i < 3 * count; i++)
        LWI_TRY(lwi_check_range(name, positions[i], -FARTHEST, FARTHEST, error));
    return LW_OK;
}

lwi_region lwi_region_place(const lw_planet *parent, lwi_vec3 centre, double width, double depth)
{
    lwi_region place = {.parent = parent,
                        .centre = centre,
                        .east = {1, 0, 0},
                        .south = {0, 0, 1},
                        .up = {0, 1, 0},
                        .radius = parent->surface->radius,
                        .half_width = width / 2,
                        .half_depth = depth / 2};
    if (place.radius > 0) {
        place.up = lwi_unit(centre);
        /* At a pole, east is that of longitude 0. */
        if (fabs(place.up.x) + fabs(place.up.z) > 1e-12)
            place.east = lwi_unit((lwi_vec3){place.up.z, 0, -place.up.x});
        place.south = lwi_cross(place.east, place.up);
    }
    return place;
}

lw_status lwi_region_attach(lw_planet *region, const lw_planet *parent, lwi_vec3 centre,
                            lw_error *error)
{
    const lw_surface *grid = region->surface;
    double radius = parent->surface->radius;
    lw_region_desc size = {
        .columns = grid->columns, .rows = grid->rows, .cell_size = grid->cell_size_x};
    if (grid->kind != LW_SURFACE_GRID || grid->wrap || grid->cell_size_x != grid->cell_size_z)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a region's cells must be a plain square grid");
    LWI_TRY(check_desc(parent->surface, &size, error));
    LWI_TRY(check_positions("centre", (double[]){centre.x, centre.y, centre.z}, 1, error));
    if (radius > 0)
        LWI_TRY(lwi_check_range("the centre's distance", lwi_length(centre), 0.999 * radius,
                                1.001 * radius, error));
    lwi_region *place = region->region = lwi_alloc(parent->context, 1, sizeof *place);
    if (!place)
        return lwi_fail_memory(error);
    *place = lwi_region_place(parent, centre, grid->width, grid->depth);
    return LW_OK;
}

static double latitude_at(const lwi_region *region, double z)
{
    const lw_planet *parent = region->parent;
    lwi_vec3 at = lwi_region_to_parent(region, region->half_width, z);
    if (region->radius > 0)
        return lwi_clamp(lwi_asin(at.y / region->radius), -LWI_PI / 2, LWI_PI / 2);
    double latitude = lwi_lerp(parent->desc.north_latitude, parent->desc.south_latitude,
                               at.z / parent->surface->depth);
    return lwi_clamp(latitude, -LWI_PI / 2, LWI_PI / 2);
}

static lw_status create(const lw_planet *parent, const lw_region_desc *desc, lw_planet **region,
                        lw_error *error)
{
    lw_surface_desc cells;
    lw_surface_desc_init(&cells, sizeof cells);
    cells.kind = LW_SURFACE_GRID;
    cells.columns = desc->columns;
    cells.rows = desc->rows;
    cells.cell_size_x = desc->cell_size;
    lw_surface *grid;
    LWI_TRY(lw_surface_create(parent->context, &cells, &grid, error));

    lw_planet_desc settings = parent->desc;
    settings.surface = grid;
    settings.erosion = desc->erosion;
    settings.erosion_steps = desc->erosion_steps;
    settings.river_discharge = 0;
    settings.flags = 0; /* It has months whenever its parent has. */
    lw_status status = lw_planet_create(parent->context, &settings, region, error);
    lw_surface_destroy(grid);
    LWI_TRY(status);

    lwi_vec3 centre = {desc->centre[0], desc->centre[1], desc->centre[2]};
    lw_planet *made = *region;
    LWI_TRY(lwi_region_attach(made, parent, lwi_region_fit(parent->surface, desc, centre), error));
    made->desc.north_latitude = latitude_at(made->region, 0);
    made->desc.south_latitude = latitude_at(made->region, made->surface->depth);
    return LW_OK;
}

void lw_region_desc_init(lw_region_desc *desc, size_t size)
{
    const lw_region_desc defaults = {
        .columns = 512, .rows = 512, .erosion_steps = 24, .erosion = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_planet_add_region(lw_planet *planet, const lw_region_desc *desc,
                               lw_progress_fn progress, void *user, lw_planet **region,
                               lw_error *error)
{
    if (region)
        *region = NULL;
    LWI_REQUIRE(planet, error);
    lw_region_desc wanted;
    LWI_TRY(lwi_region_read_desc(planet, desc, &wanted, error));
    LWI_TRY(check_positions("centre", wanted.centre, 1, error));
    LWI_TRY(lwi_check_range("the count of regions", planet->region_count + 1.0, 1,
                            LW_PLANET_MAX_REGIONS, error));
    if (!lwi_grow(planet->context, (void *)&planet->regions, &planet->region_capacity,
                  planet->region_count + 1, sizeof(lw_planet *)))
        return lwi_fail_memory(error);

    bool monthly = lwi_has_months(planet->surface, "temperature") &&
                   lwi_has_months(planet->surface, "rainfall");
    uint32_t last = monthly ? LW_STAGE_BIOMES : LW_STAGE_WATER;
    lw_planet *made = NULL;
    lw_status status = create(planet, &wanted, &made, error);
    if (status == LW_OK)
        status = lw_planet_run(made, LW_STAGE_LAND, last, progress, user, error);
    if (status != LW_OK) {
        lwi_planet_free(made);
        return status;
    }
    planet->regions[planet->region_count++] = made;
    if (region)
        *region = made;
    return LW_OK;
}

lw_status lw_planet_remove_region(lw_planet *planet, uint32_t index, lw_error *error)
{
    LWI_REQUIRE(planet, error);
    if (index >= planet->region_count)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "index is %u, and the planet has %u regions",
                        index, planet->region_count);
    lwi_planet_free(planet->regions[index]);
    for (planet->region_count--; index < planet->region_count; index++)
        planet->regions[index] = planet->regions[index + 1];
    return LW_OK;
}

uint32_t lw_planet_region_count(const lw_planet *planet)
{
    return planet ? planet->region_count : 0;
}

const lw_planet *lw_planet_region(const lw_planet *planet, uint32_t index)
{
    return index < lw_planet_region_count(planet) ? planet->regions[index] : NULL;
}

lw_planet *lw_planet_edit_region(lw_planet *planet, uint32_t index)
{
    return index < lw_planet_region_count(planet) ? planet->regions[index] : NULL;
}

lw_status lw_region_get_desc(const lw_planet *region, lw_region_desc *desc, size_t size)
{
    if (!region || !region->region || !desc || size < sizeof desc->size)
        return LW_ERROR_ARGUMENT;
    lwi_vec3 centre = region->region->centre;
    const lw_region_desc now = {.columns = region->surface->columns,
                                .rows = region->surface->rows,
                                .erosion_steps = region->desc.erosion_steps,
                                .centre = {centre.x, centre.y, centre.z},
                                .cell_size = region->surface->cell_size_x,
                                .erosion = region->desc.erosion};
    lwi_desc_init(desc, size, &now, sizeof now);
    return LW_OK;
}

static lw_status project(const lw_planet *region, bool to_parent, const double *positions,
                         size_t count, double *out, lw_error *error)
{
    LWI_REQUIRE(region, error);
    if (!region->region)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "region is a planet with no parent");
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(positions, error);
    LWI_REQUIRE(out, error);
    LWI_TRY(check_positions("a coordinate of positions", positions, count, error));
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 at = {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]};
        at = to_parent ? lwi_region_to_parent(region->region, at.x, at.z)
                       : lwi_region_from_parent(region->region, at);
        memcpy(out + 3 * i, &at, sizeof at);
    }
    return LW_OK;
}

lw_status lw_region_to_parent(const lw_planet *region, const double *positions, size_t count,
                              double *out, lw_error *error)
{
    return project(region, true, positions, count, out, error);
}

lw_status lw_region_from_parent(const lw_planet *region, const double *positions, size_t count,
                                double *out, lw_error *error)
{
    return project(region, false, positions, count, out, error);
}
