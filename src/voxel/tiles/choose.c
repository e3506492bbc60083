/* Chooses tiles for viewpoints, down a quadtree whose roots are larger than any tile. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/sort.h"
#include "voxel/tiles/tiling.h"

#define ROOT_LEVEL 26 /* One square of it spans LW_TILE_MAX_INDEX. */
#define MOST_VIEWPOINTS 65536
#define FURTHEST 1e12 /* metres */

typedef struct viewpoint {
    lwi_vec3 foot;
    double height; /* Metres from the ground. */
    lw_voxel_view_desc view;
} viewpoint;

typedef struct choice {
    const lw_tiling *tiling;
    viewpoint *viewpoints;
    size_t viewpoint_count;
    lw_tile *tiles;
    uint64_t *order;
    size_t count, tile_capacity, order_capacity;
} choice;

/* A ball that holds the part of a square that is on its face, at the sea's level. */
static double enclose(const lw_tiling *tiling, const lw_tile *square, lwi_vec3 *centre)
{
    uint32_t face_tiles = tiling->info.face_tiles;
    int64_t side = (int64_t)LW_TILE_SIDE << square->level, ends[2][2];
    int64_t edge = face_tiles ? (int64_t)face_tiles * LW_TILE_SIDE : INT64_MAX;
    for (int i = 0; i < 2; i++) {
        ends[i][0] = square->index[i] * side;
        ends[i][1] = ends[i][0] + side < edge ? ends[i][0] + side : edge;
    }
    *centre =
        lwi_node_foot(tiling, lwi_face_node(face_tiles, square->face, (ends[0][0] + ends[0][1]) / 2,
                                            (ends[1][0] + ends[1][1]) / 2));
    double radius = 0;
    for (int i = 0; i < 4; i++) {
        lwi_grid_node corner =
            lwi_face_node(face_tiles, square->face, ends[0][i % 2], ends[1][i / 2]);
        double reach = lwi_length(lwi_sub(lwi_node_foot(tiling, corner), *centre));
        radius = reach > radius ? reach : radius;
    }
    return radius;
}

/* Metres from the nearest viewpoint that has a square in range; infinite if none has. */
static double distance_to(const choice *c, lw_tile square, bool *splits)
{
    lwi_vec3 centre;
    double radius = enclose(c->tiling, &square, &centre), least = INFINITY;
    *splits = square.level >= c->tiling->info.level_count;
    for (size_t i = 0; i < c->viewpoint_count; i++) {
        const viewpoint *from = &c->viewpoints[i];
        double aside = lwi_clamp(lwi_length(lwi_sub(from->foot, centre)) - radius, 0, INFINITY);
        double distance = sqrt(aside * aside + from->height * from->height);
        if (aside > from->view.distance)
            continue;
        least = LWI_MIN(least, distance);
        *splits |= square.level > from->view.finest_level &&
                   (square.level > from->view.coarsest_level ||
                    distance < from->view.split * (radius * sqrt(2)));
    }
    return least;
}

static lw_status take(choice *c, lw_tile tile, double distance, lw_error *error)
{
    if (c->count == LW_TILE_MAX_COUNT)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the view needs more than %d tiles; lower distance or raise cell_size",
                        LW_TILE_MAX_COUNT);
    /* The second half of each is room for sorting. */
    lw_context *context = c->tiling->context;
    if (!lwi_grow(context, &c->tiles, &c->tile_capacity, 2 * c->count + 2, sizeof *c->tiles) ||
        !lwi_grow(context, &c->order, &c->order_capacity, 2 * c->count + 2, sizeof *c->order))
        return lwi_fail_memory(error);
    c->order[c->count] = lwi_sort_item((float)distance, (uint32_t)c->count);
    c->tiles[c->count++] = tile;
    return LW_OK;
}

static lw_status descend(choice *c, lw_tile root, lw_error *error)
{
    const lw_tiling_info *info = &c->tiling->info;
    lw_tile pending[3 * ROOT_LEVEL + 1] = {root};
    for (size_t count = 1; count > 0;) {
        lw_tile square = pending[--count];
        int64_t span = (int64_t)1 << square.level;
        if (info->face_tiles && (square.index[0] * span >= info->face_tiles ||
                                 square.index[1] * span >= info->face_tiles))
            continue;
        bool splits;
        double distance = distance_to(c, square, &splits);
        if (distance == INFINITY)
            continue;
        if (!splits) {
            LWI_TRY(take(c, square, distance, error));
            continue;
        }
        for (int32_t i = 0; i < 4; i++)
            pending[count++] = (lw_tile){{2 * square.index[0] + i % 2, 2 * square.index[1] + i / 2},
                                         (uint16_t)(square.level - 1),
                                         square.face};
    }
    return LW_OK;
}

static lw_status read_viewpoint(const lw_tiling *tiling, const lw_voxel_view_desc *views,
                                size_t index, viewpoint *out, lw_error *error)
{
    lw_voxel_view_desc *view = &out->view;
    lw_voxel_view_desc_init(view, sizeof *view);
    LWI_TRY(lwi_desc_read_nth(view, sizeof *view, views, index, "lw_voxel_view_desc", error));
    LWI_TRY(lwi_check_range("distance", view->distance, 0, FURTHEST, error));
    LWI_TRY(lwi_check_range("split", view->split, 0.25, 16, error));
    LWI_TRY(lwi_check_range("finest_level", view->finest_level, 0, view->coarsest_level, error));
    const double *position = view->position;
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("a coordinate", position[axis], -FURTHEST, FURTHEST, error));
    lwi_vec3 at = {position[0], position[1], position[2]};
    double ground, altitude = tiling->radius > 0 ? lwi_length(at) - tiling->radius : at.y;
    out->foot = lwi_position_foot(tiling, at);
    if (lw_terrain_heights(tiling->terrain, position, 1, tiling->info.cell_size, &ground) != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a viewpoint lies beyond the terrain's reach");
    out->height = altitude - ground;
    return LW_OK;
}

static lw_status choose(choice *c, const lw_voxel_view_desc *views, lw_tile_layout **layout,
                        lw_error *error)
{
    for (size_t i = 0; i < c->viewpoint_count; i++)
        LWI_TRY(read_viewpoint(c->tiling, views, i, &c->viewpoints[i], error));
    bool round = c->tiling->radius > 0;
    for (int32_t i = 0; i < (round ? 6 : 4); i++) {
        lw_tile face = {{0, 0}, ROOT_LEVEL, (uint16_t)i};
        lw_tile quadrant = {{-(i % 2), -(i / 2)}, ROOT_LEVEL, 0};
        LWI_TRY(descend(c, round ? face : quadrant, error));
    }
    if (c->count == 0)
        return lw_tile_layout_create(c->tiling, NULL, 0, layout, error);
    lwi_sort(c->order, c->order + c->count, c->count);
    for (size_t i = 0; i < c->count; i++)
        c->tiles[c->count + i] = c->tiles[(uint32_t)c->order[i]];
    return lw_tile_layout_create(c->tiling, c->tiles + c->count, c->count, layout, error);
}

lw_status lw_tile_layout_choose(const lw_tiling *tiling, const lw_voxel_view_desc *views,
                                size_t count, lw_tile_layout **layout, lw_error *error)
{
    LWI_REQUIRE_OUT(layout, error);
    LWI_REQUIRE(tiling, error);
    LWI_REQUIRE(views, error);
    LWI_TRY(lwi_check_range("count", (double)count, 1, MOST_VIEWPOINTS, error));
    choice c = {.tiling = tiling,
                .viewpoints = lwi_alloc(tiling->context, count, sizeof(viewpoint)),
                .viewpoint_count = count};
    lw_status status = c.viewpoints ? choose(&c, views, layout, error) : lwi_fail_memory(error);
    lwi_free(c.viewpoints);
    lwi_free(c.tiles);
    lwi_free(c.order);
    return status;
}
