/* Handing out a surface's geometry, and converting its coordinates. */
#include "surface/internal.h"

#define FARTHEST 1e18     /* Metres. */
#define MAX_LONGITUDE 1e3 /* Radians. */

static bool has_cells(const lw_surface *surface, uint32_t first, uint32_t count)
{
    return first <= surface->count && count <= surface->count - first;
}

static void store_position(double *positions, size_t index, lwi_vec3 position)
{
    positions[3 * index] = position.x;
    positions[3 * index + 1] = position.y;
    positions[3 * index + 2] = position.z;
}

/* Reports the length of a list, and whether it fits the caller's buffer, if there is one. */
static lw_status offer(uint64_t needed, const void *buffer, size_t capacity, size_t *count)
{
    if (count)
        *count = (size_t)LWI_MIN(needed, SIZE_MAX);
    return buffer && needed > capacity ? LW_ERROR_CAPACITY : LW_OK;
}

static uint32_t sphere_polygon(const lw_surface *surface, uint32_t cell, lwi_vec3 *corners)
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    for (uint32_t k = 0; k < ring.count; k++) {
        /* Starting from a triangle's lowest cell gives all three the same bits for its corner. */
        int32_t steps[5] = {0, ring.step[k], ring.step[k + 1 < ring.count ? k + 1 : 0]};
        steps[4] = steps[1];
        const int32_t *from = steps + (steps[2] < steps[1] ? 2 * (steps[2] < 0) : steps[1] < 0);
        const lwi_vec3 *points = surface->directions + cell;
        lwi_vec3 a = points[from[0]], b = points[from[1]], c = points[from[2]];
        corners[k] = lwi_scale(lwi_unit(lwi_cross(lwi_sub(b, a), lwi_sub(c, a))), surface->radius);
    }
    return ring.count;
}

/* Corners lie on a lattice of twelfths of the pitch, where neighbours find the same bits. */
static uint32_t grid_polygon(const lw_surface *surface, uint32_t cell, lwi_vec3 *corners)
{
    static const int32_t shapes[3][6][2] = {
        {{6, -6}, {-6, -6}, {-6, 6}, {6, 6}},
        {{6, -4}, {0, -8}, {-6, -4}, {-6, 4}, {0, 8}, {6, 4}},
        {{8, 0}, {4, -6}, {-4, -6}, {-8, 0}, {-4, 6}, {4, 6}},
    };
    uint32_t row = lwi_surface_row(surface, cell), column = cell - row * surface->columns;
    uint32_t count = surface->kind == LW_SURFACE_GRID ? 4 : 6;
    double x = 12.0 * column + 6 + surface->odd_rows * (row & 1 ? 3.0 : -3.0);
    double z = 12.0 * row + 6 + surface->odd_columns * (column & 1 ? 3.0 : -3.0);
    for (uint32_t k = 0; k < count; k++) {
        const int32_t *corner = shapes[surface->kind - LW_SURFACE_GRID][k];
        corners[k] = (lwi_vec3){(x + corner[0]) / 12 * surface->pitch_x, 0,
                                (z + corner[1]) / 12 * surface->pitch_z};
    }
    return count;
}

/* Each triangle is listed by its lowest cell. */
static void sphere_triangles(const lw_surface *surface, uint32_t *cells, size_t count)
{
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        lwi_ring ring = lwi_surface_ring(surface, cell);
        for (uint32_t k = 0, previous = ring.count - 1; k < ring.count; previous = k++) {
            if (ring.step[previous] < 0 || ring.step[k] < 0 || count == 0)
                continue;
            *cells++ = cell;
            *cells++ = cell + (uint32_t)ring.step[previous];
            *cells++ = cell + (uint32_t)ring.step[k];
            count--;
        }
    }
}

/* Each cell lists the two triangles between its first three directions. */
static void grid_triangles(const lw_surface *surface, uint32_t *cells)
{
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        uint32_t middle = lwi_grid_neighbour(surface, cell, 1);
        for (uint32_t direction = 0; direction <= 2 && middle != LW_NO_CELL; direction += 2) {
            uint32_t side = lwi_grid_neighbour(surface, cell, direction);
            if (side == LW_NO_CELL)
                continue;
            *cells++ = cell;
            *cells++ = direction ? middle : side;
            *cells++ = direction ? side : middle;
        }
    }
}

static uint64_t triangle_count(const lw_surface *surface)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return 2 * (uint64_t)surface->count - 4;
    return 2 * (uint64_t)(surface->columns - !(surface->wrap & LW_WRAP_X)) *
           (surface->rows - !(surface->wrap & LW_WRAP_Z));
}

static lw_status require_grid(const lw_surface *surface, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    if (surface->kind == LW_SURFACE_SPHERE)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a sphere has no axial coordinates");
    return LW_OK;
}

uint32_t lwi_surface_polygon(const lw_surface *surface, uint32_t cell,
                             lwi_vec3 corners[LWI_MAX_RING])
{
    return surface->kind == LW_SURFACE_SPHERE ? sphere_polygon(surface, cell, corners)
                                              : grid_polygon(surface, cell, corners);
}

lwi_vec3 lwi_direction(double latitude, double longitude)
{
    double girth = lwi_cos(latitude);
    return (lwi_vec3){girth * lwi_sin(longitude), lwi_sin(latitude), girth * lwi_cos(longitude)};
}

void lwi_surface_lat_lon(const lw_surface *surface, lwi_vec3 position, double *latitude,
                         double *longitude)
{
    if (surface->kind == LW_SURFACE_SPHERE) {
        *latitude = lwi_atan2(position.y, sqrt(position.x * position.x + position.z * position.z));
        *longitude = lwi_atan2(position.x, position.z);
        return;
    }
    double east = position.x / surface->width, south = position.z / surface->depth;
    if (east < 0 || east > 1)
        east -= floor(east);
    if ((surface->wrap & LW_WRAP_Z) && (south < 0 || south > 1))
        south -= floor(south);
    *latitude = (0.5 - lwi_clamp(south, 0, 1)) * LWI_PI;
    *longitude = (east - 0.5) * (2 * LWI_PI);
}

lwi_vec3 lwi_surface_place(const lw_surface *surface, double latitude, double longitude)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return lwi_scale(lwi_direction(latitude, longitude), surface->radius);
    double east = longitude / (2 * LWI_PI) + 0.5;
    if (east < 0 || east > 1)
        east -= floor(east);
    return (lwi_vec3){east * surface->width, 0, (0.5 - latitude / LWI_PI) * surface->depth};
}

lw_status lwi_check_positions(const double *positions, size_t count, lw_error *error)
{
    if (count)
        LWI_REQUIRE(positions, error);
    if (count > SIZE_MAX / (3 * sizeof *positions))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "count is %zu; no array is so long", count);
    for (size_t i = 0; i < 3 * count; i++)
        if (!(fabs(positions[i]) <= FARTHEST))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "%c of position %zu is %g; it must be from %g to %g", "xyz"[i % 3],
                            i / 3, positions[i], -FARTHEST, FARTHEST);
    return LW_OK;
}

lw_status lw_surface_positions(const lw_surface *surface, uint32_t first, uint32_t count,
                               double *positions)
{
    if (!surface || (count && !positions))
        return LW_ERROR_ARGUMENT;
    if (!has_cells(surface, first, count))
        return LW_ERROR_NOT_FOUND;
    for (uint32_t i = 0; i < count; i++)
        store_position(positions, i, lwi_surface_position(surface, first + i));
    return LW_OK;
}

lw_status lw_surface_areas(const lw_surface *surface, uint32_t first, uint32_t count, double *areas)
{
    if (!surface || (count && !areas))
        return LW_ERROR_ARGUMENT;
    if (!has_cells(surface, first, count))
        return LW_ERROR_NOT_FOUND;
    for (uint32_t i = 0; i < count; i++)
        areas[i] = lwi_surface_area(surface, first + i);
    return LW_OK;
}

lw_status lw_surface_list_neighbours(const lw_surface *surface, uint32_t first, uint32_t cells,
                                     uint64_t *starts, uint32_t *neighbours, size_t capacity,
                                     size_t *count)
{
    if (!surface)
        return LW_ERROR_ARGUMENT;
    if (!has_cells(surface, first, cells))
        return LW_ERROR_NOT_FOUND;
    uint64_t needed = 0, at = 0;
    for (uint32_t i = 0; i < cells; i++)
        needed += lwi_surface_ring(surface, first + i).count;
    LWI_TRY(offer(needed, neighbours, capacity, count));
    for (uint32_t i = 0; i < cells && (starts || neighbours); i++) {
        lwi_ring ring = lwi_surface_ring(surface, first + i);
        if (starts)
            starts[i] = at;
        for (uint32_t k = 0; neighbours && k < ring.count; k++)
            neighbours[at + k] = first + i + (uint32_t)ring.step[k];
        at += ring.count;
    }
    if (starts)
        starts[cells] = needed;
    return LW_OK;
}

lw_status lw_surface_list_corners(const lw_surface *surface, uint32_t cell, double *corners,
                                  size_t capacity, size_t *count)
{
    if (!surface)
        return LW_ERROR_ARGUMENT;
    if (cell >= surface->count)
        return LW_ERROR_NOT_FOUND;
    lwi_vec3 polygon[LWI_MAX_RING];
    uint32_t needed = lwi_surface_polygon(surface, cell, polygon);
    LWI_TRY(offer(needed, corners, capacity, count));
    for (uint32_t k = 0; corners && k < needed; k++)
        store_position(corners, k, polygon[k]);
    return LW_OK;
}

lw_status lw_surface_list_triangles(const lw_surface *surface, uint32_t *cells, size_t capacity,
                                    size_t *count)
{
    if (!surface)
        return LW_ERROR_ARGUMENT;
    uint64_t needed = triangle_count(surface);
    LWI_TRY(offer(needed, cells, capacity, count));
    if (cells && surface->kind == LW_SURFACE_SPHERE)
        sphere_triangles(surface, cells, (size_t)needed);
    else if (cells)
        grid_triangles(surface, cells);
    return LW_OK;
}

lw_status lw_surface_to_lat_lon(const lw_surface *surface, const double *positions, size_t count,
                                double *lat_lon, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    if (count)
        LWI_REQUIRE(lat_lon, error);
    LWI_TRY(lwi_check_positions(positions, count, error));
    for (size_t i = 0; i < count; i++)
        lwi_surface_lat_lon(surface, lwi_position_at(positions, i), &lat_lon[2 * i],
                            &lat_lon[2 * i + 1]);
    return LW_OK;
}

lw_status lw_surface_from_lat_lon(const lw_surface *surface, const double *lat_lon, size_t count,
                                  double *positions, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    if (count) {
        LWI_REQUIRE(lat_lon, error);
        LWI_REQUIRE(positions, error);
    }
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(lwi_check_range("latitude", lat_lon[2 * i], -LWI_PI / 2, LWI_PI / 2, error));
        LWI_TRY(
            lwi_check_range("longitude", lat_lon[2 * i + 1], -MAX_LONGITUDE, MAX_LONGITUDE, error));
    }
    for (size_t i = 0; i < count; i++)
        store_position(positions, i,
                       lwi_surface_place(surface, lat_lon[2 * i], lat_lon[2 * i + 1]));
    return LW_OK;
}

lw_status lw_surface_to_axial(const lw_surface *surface, const uint32_t *cells, size_t count,
                              int32_t *axial, lw_error *error)
{
    LWI_TRY(require_grid(surface, error));
    if (count) {
        LWI_REQUIRE(cells, error);
        LWI_REQUIRE(axial, error);
    }
    for (size_t i = 0; i < count; i++)
        if (cells[i] >= surface->count)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no cell %u; the surface has %u",
                            cells[i], surface->count);
    for (size_t i = 0; i < count; i++)
        lwi_grid_to_axial(surface, cells[i], axial + 2 * i);
    return LW_OK;
}

lw_status lw_surface_from_axial(const lw_surface *surface, const int32_t *axial, size_t count,
                                uint32_t *cells, lw_error *error)
{
    LWI_TRY(require_grid(surface, error));
    if (count) {
        LWI_REQUIRE(axial, error);
        LWI_REQUIRE(cells, error);
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = lwi_grid_from_axial(surface, axial[2 * i], axial[2 * i + 1]);
    return LW_OK;
}
