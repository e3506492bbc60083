/* Where tiles and their samples lie.
 *
 * A planet's faces are projected from its centre with no evening out. A straight line on a face is
 * then a great circle, so a triangulation of the face is one of the planet too, and its error can
 * be measured exactly. */
#include "voxel/tiles/tiling.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

/* A float holds 24 bits. One is kept for ground that is later built up or dug out. */
#define PRECISE_STEPS 0x1p23
/* With ten bits in a cell's size, a float holds any of the 2^14 multiples of it in a tile. */
#define CELL_STEPS 1024.0
/* Steps of the precision in a planet's cell, below which rounding could turn a triangle over. */
#define LEAST_CELL_STEPS 16

static const lw_tiling_desc defaults = {
    .size = sizeof defaults, .cell_size = 1, .max_error = 0.1, .error_growth = 2};

/* The axes along which a face's indices run, such that first x second points into the ground. */
static uint32_t face_axis(uint32_t face, uint32_t which)
{
    return (face / 2 + 2 - (which ^ (face % 2))) % 3;
}

static uint32_t face_toward(uint32_t axis, bool negative)
{
    return 2 * axis + negative;
}

lwi_grid_node lwi_face_node(uint32_t face_tiles, uint32_t face, int64_t u, int64_t v)
{
    if (face_tiles == 0)
        return (lwi_grid_node){{u, 0, v}};
    int64_t half = (int64_t)face_tiles * (LW_TILE_SIDE / 2);
    lwi_grid_node node;
    node.at[face / 2] = face % 2 ? -half : half;
    node.at[face_axis(face, 0)] = u - half;
    node.at[face_axis(face, 1)] = v - half;
    return node;
}

lwi_grid_node lwi_tile_node(const lw_tiling *tiling, const lw_tile *tile, int32_t u, int32_t v)
{
    int64_t side = (int64_t)LW_TILE_SIDE << tile->level;
    return lwi_face_node(tiling->info.face_tiles, tile->face, tile->index[0] * side + u,
                         tile->index[1] * side + v);
}

bool lwi_tile_wrap(uint32_t face_tiles, lw_tile *tile)
{
    bool over[2] = {(uint32_t)tile->index[0] >= face_tiles, (uint32_t)tile->index[1] >= face_tiles};
    if (face_tiles == 0 || over[0] == over[1])
        return face_tiles == 0 || !over[0];
    uint32_t leaves = over[1];
    int32_t along[3] = {0};
    along[tile->face / 2] = tile->face % 2 ? 0 : (int32_t)face_tiles - 1;
    along[face_axis(tile->face, !leaves)] = tile->index[!leaves];
    uint32_t face = face_toward(face_axis(tile->face, leaves), tile->index[leaves] < 0);
    *tile = (lw_tile){{along[face_axis(face, 0)], along[face_axis(face, 1)]}, 0, (uint16_t)face};
    return true;
}

static lwi_vec3 node_vector(lwi_grid_node node)
{
    return (lwi_vec3){(double)node.at[0], (double)node.at[1], (double)node.at[2]};
}

lwi_vec3 lwi_position_foot(const lw_tiling *tiling, lwi_vec3 position)
{
    return tiling->radius > 0 ? lwi_scale(lwi_unit(position), tiling->radius)
                              : (lwi_vec3){position.x, 0, position.z};
}

lwi_vec3 lwi_node_foot(const lw_tiling *tiling, lwi_grid_node node)
{
    return lwi_position_foot(tiling, lwi_scale(node_vector(node), tiling->info.cell_size));
}

static double snap(double value, double step)
{
    return floor(value / step + 0.5) * step;
}

static lwi_ground ground_at(const lw_tiling *tiling, lwi_grid_node node, lwi_vec3 foot,
                            double altitude)
{
    double step = tiling->info.precision, radius = tiling->radius;
    altitude = snap(altitude, step);
    if (radius == 0)
        return (lwi_ground){{foot.x, altitude, foot.z}, altitude, altitude};
    /* A sea deeper than a small planet's radius must not turn it inside out. */
    altitude = altitude > snap(-0.9 * radius, step) ? altitude : snap(-0.9 * radius, step);
    lwi_vec3 at = lwi_scale(foot, (radius + altitude) / radius);
    return (lwi_ground){{snap(at.x, step), snap(at.y, step), snap(at.z, step)},
                        altitude,
                        lwi_length(node_vector(node)) / (radius + altitude)};
}

lw_status lwi_ground_line(const lw_tiling *tiling, lwi_grid_node first, lwi_grid_node second,
                          uint32_t count, lwi_ground *ground, lw_error *error)
{
    lwi_grid_node nodes[LWI_TILE_ROW];
    lwi_vec3 feet[LWI_TILE_ROW] = {{0}};
    double altitudes[LWI_TILE_ROW];
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++)
            nodes[i].at[axis] = first.at[axis] + i * (second.at[axis] - first.at[axis]);
        feet[i] = lwi_node_foot(tiling, nodes[i]);
    }
    /* One resolution at every level, so that tiles agree on the samples that they share. */
    if (lw_terrain_heights(tiling->terrain, (const double *)feet, count, tiling->info.cell_size,
                           altitudes) != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the tile lies beyond the terrain's reach");
    for (uint32_t i = 0; i < count; i++)
        ground[i] = ground_at(tiling, nodes[i], feet[i], altitudes[i]);
    return LW_OK;
}

lw_status lwi_tile_check(const lw_tiling *tiling, const lw_tile *tile, lw_error *error)
{
    LWI_REQUIRE(tiling, error);
    LWI_REQUIRE(tile, error);
    const lw_tiling_info *info = &tiling->info;
    LWI_TRY(lwi_check_range("a tile's level", tile->level, 0, info->level_count - 1, error));
    LWI_TRY(lwi_check_range("a tile's face", tile->face, 0, info->face_tiles ? 5 : 0, error));
    double end = (info->face_tiles ? info->face_tiles : LW_TILE_MAX_INDEX) >> tile->level;
    for (int i = 0; i < 2; i++)
        LWI_TRY(lwi_check_range("a tile's index", tile->index[i], info->face_tiles ? 0 : -end,
                                end - 1, error));
    return LW_OK;
}

static double power_of_two_from(double least)
{
    double power = 0x1p-40;
    while (power < least)
        power *= 2;
    return power;
}

static lw_status fit_to_planet(lw_tiling_info *info, double radius, lw_error *error)
{
    double wanted = 2 * radius / (LW_TILE_SIDE * info->cell_size);
    if (wanted > LW_TILE_MAX_INDEX)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "cell_size is %g; on this planet it must be at least %g", info->cell_size,
                        2 * radius / LW_TILE_SIDE / LW_TILE_MAX_INDEX);
    uint32_t top = 1;
    for (info->level_count = 1; info->level_count < LW_TILE_LEVELS && top < wanted;
         info->level_count++)
        top *= 2;
    info->face_tiles = top * (uint32_t)ceil(wanted / top);
    info->cell_size = 2 * radius / LW_TILE_SIDE / info->face_tiles;
    return LW_OK;
}

/* Every vertex is a whole number of steps from its tile's middle, and few enough for a float. So
 * origin + position is exact, and the same from any tile. */
static lw_status measure(const lw_terrain_info *terrain, lw_tiling_info *info, lw_error *error)
{
    double asked = info->cell_size, widening = 1;
    if (terrain->radius > 0) {
        LWI_TRY(fit_to_planet(info, terrain->radius, error));
        widening += fabs(terrain->highest) / terrain->radius;
    } else {
        info->cell_size = snap(asked, power_of_two_from(asked) / CELL_STEPS);
    }
    double side = info->cell_size * (LW_TILE_SIDE << (info->level_count - 1));
    double reach = widening * side * 0.75 + terrain->highest - terrain->lowest;
    info->precision = power_of_two_from(reach / PRECISE_STEPS);
    if (terrain->radius > 0 && info->cell_size < LEAST_CELL_STEPS * info->precision)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "cell_size is %g; with this planet's relief it must be at least %g", asked,
                        2 * LEAST_CELL_STEPS * info->precision);
    return LW_OK;
}

void lw_tiling_desc_init(lw_tiling_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_tiling_create(lw_context *context, const lw_tiling_desc *desc, lw_tiling **tiling,
                           lw_error *error)
{
    LWI_REQUIRE_OUT(tiling, error);
    lw_tiling_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_tiling_desc", error));
    const lw_terrain *terrain = read.terrain;
    LWI_REQUIRE(terrain, error);
    LWI_TRY(lwi_check_range("flags", read.flags, 0, 0, error));
    LWI_TRY(lwi_check_range("cell_size", read.cell_size, 0.01, 1e6, error));
    LWI_TRY(lwi_check_range("max_error", read.max_error, 0, 1e6, error));
    LWI_TRY(lwi_check_range("error_growth", read.error_growth, 1, 4, error));
    if (read.reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved_pointer must be NULL");

    lw_terrain_info shape;
    LWI_TRY(lw_terrain_get_info(terrain, &shape, sizeof shape));
    lw_tiling value = {.context = context,
                       .terrain = terrain,
                       .info = {.cell_size = read.cell_size, .level_count = LW_TILE_LEVELS},
                       .radius = shape.radius,
                       .max_error = {read.max_error}};
    LWI_TRY(measure(&shape, &value.info, error));
    for (int level = 1; level < LW_TILE_LEVELS; level++)
        value.max_error[level] = value.max_error[level - 1] * read.error_growth;
    lw_tiling *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    *made = value;
    *tiling = made;
    return LW_OK;
}

void lw_tiling_destroy(lw_tiling *tiling)
{
    lwi_free(tiling);
}

lw_status lw_tiling_get_info(const lw_tiling *tiling, lw_tiling_info *info, size_t size)
{
    LWI_REQUIRE(tiling, NULL);
    return lwi_record_write(info, size, &tiling->info, sizeof tiling->info);
}

lw_status lw_tiling_locate(const lw_tiling *tiling, const double *position, uint32_t level,
                           lw_tile *tile, lw_error *error)
{
    LWI_REQUIRE(tiling, error);
    LWI_REQUIRE(position, error);
    LWI_REQUIRE(tile, error);
    LWI_TRY(lwi_check_range("level", level, 0, tiling->info.level_count - 1, error));
    uint32_t main = 0, across = tiling->info.face_tiles >> level;
    double side = tiling->info.cell_size * LW_TILE_SIDE;
    double reach = across ? 1e15 : side * (LW_TILE_MAX_INDEX - 1);
    for (uint32_t axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("a coordinate", position[axis], -reach, reach, error));
        main = fabs(position[axis]) > fabs(position[main]) ? axis : main;
    }
    lw_tile found = {.level = (uint16_t)level};
    found.face = across ? (uint16_t)face_toward(main, position[main] < 0) : 0;
    for (uint32_t i = 0; i < 2; i++) {
        double along = position[face_axis(across ? found.face : 2, i)];
        double index = across ? lwi_clamp((along / (fabs(position[main]) + 1e-30) + 1) * across / 2,
                                          0, across - 1)
                              : along / (side * (1 << level));
        found.index[i] = (int32_t)floor(index);
    }
    *tile = found;
    return LW_OK;
}

lw_status lw_tiling_heights(const lw_tiling *tiling, const lw_tile *tile, float *altitudes,
                            double *positions, lw_error *error)
{
    LWI_TRY(lwi_tile_check(tiling, tile, error));
    int32_t step = 1 << tile->level;
    for (int32_t row = 0; row < LWI_TILE_ROW; row++) {
        lwi_ground line[LWI_TILE_ROW];
        LWI_TRY(lwi_ground_line(tiling, lwi_tile_node(tiling, tile, 0, row * step),
                                lwi_tile_node(tiling, tile, step, row * step), LWI_TILE_ROW, line,
                                error));
        for (size_t i = 0, at = (size_t)row * LWI_TILE_ROW; i < LWI_TILE_ROW; i++, at++) {
            if (altitudes)
                altitudes[at] = (float)line[i].altitude;
            if (positions)
                memcpy(positions + 3 * at, &line[i].position, sizeof line[i].position);
        }
    }
    return LW_OK;
}
