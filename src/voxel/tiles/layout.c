/* A layout: its tiles in a hash table, and the seams between them. */
#include "voxel/tiles/layout.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"

#include <string.h>

#define NO_LEVEL LW_TILE_LEVELS

struct lw_tile_layout {
    lw_tile *tiles;
    uint32_t *slots; /* A tile's place plus one, or 0. */
    uint32_t count, slot_mask, face_tiles;
};

/* The slot that has the tile, or the empty one where it would go. */
static uint32_t *slot_for(const lw_tile_layout *layout, const lw_tile *tile)
{
    uint64_t place = (uint64_t)(uint32_t)tile->index[0] << 32 | (uint32_t)tile->index[1];
    uint32_t slot = (uint32_t)lwi_draw(place, (uint32_t)tile->face << 16 | tile->level);
    for (;; slot++) {
        uint32_t *at = &layout->slots[slot & layout->slot_mask];
        if (!*at || memcmp(&layout->tiles[*at - 1], tile, sizeof *tile) == 0)
            return at;
    }
}

static lw_tile parent_of(lw_tile tile)
{
    for (int i = 0; i < 2; i++)
        tile.index[i] = (tile.index[i] - (tile.index[i] < 0)) / 2;
    tile.level++;
    return tile;
}

/* The level of the layout's tile that is, or holds, this one. */
static uint8_t level_over(const lw_tile_layout *layout, lw_tile tile)
{
    while (tile.level < NO_LEVEL && !*slot_for(layout, &tile))
        tile = parent_of(tile);
    return (uint8_t)tile.level;
}

/* Likewise for the tile of level 0 that is `u` and `v` of them from a tile's first corner. */
static uint8_t level_beside(const lw_tile_layout *layout, const lw_tile *tile, int32_t u, int32_t v)
{
    int32_t side = 1 << tile->level;
    lw_tile other = {{tile->index[0] * side + u, tile->index[1] * side + v}, 0, tile->face};
    return lwi_tile_wrap(layout->face_tiles, &other) ? level_over(layout, other) : NO_LEVEL;
}

static uint8_t level_across(const lw_tile_layout *layout, const lw_tile *tile, int32_t along)
{
    static const int8_t outward[4][2] = {{0, -1}, {0, 0}, {-1, 0}, {-1, -1}};
    int32_t u, v, edge = along >> tile->level;
    lwi_round_square(1 << tile->level, along, &u, &v);
    return level_beside(layout, tile, u + outward[edge][0], v + outward[edge][1]);
}

static uint8_t level_at_corner(const lw_tile_layout *layout, const lw_tile *tile, int32_t along)
{
    int32_t u, v;
    lwi_round_square(1 << tile->level, along, &u, &v);
    uint8_t least = NO_LEVEL;
    for (int32_t i = 0; i < 4; i++) {
        uint8_t level = level_beside(layout, tile, u - i % 2, v - i / 2);
        least = level < least ? level : least;
    }
    return least;
}

static bool is_one_stretch(const uint8_t *across, int32_t along, uint8_t level)
{
    for (int32_t i = 0; i < 1 << level; i++)
        if (along % (1 << level) != 0 || across[along + i] < level)
            return false;
    return true;
}

static void find_seams(const lw_tile_layout *layout, const lw_tile *tile, lwi_seams *seams)
{
    uint8_t across[LWI_MOST_STRETCHES] = {0};
    int32_t length = 4 << tile->level;
    for (int32_t along = 0; along < length; along++)
        across[along] = layout ? level_across(layout, tile, along) : NO_LEVEL;
    seams->count = 0;
    for (int32_t along = 0; along < length; seams->count++) {
        uint8_t level = (uint8_t)tile->level;
        while (level > 0 && !is_one_stretch(across, along, level))
            level--;
        seams->level[seams->count] = level;
        seams->corner_level[seams->count] = layout ? level_at_corner(layout, tile, along) : level;
        along += 1 << level;
    }
}

lw_status lwi_tile_seams(const lw_tiling *tiling, const lw_tile_layout *layout, const lw_tile *tile,
                         lwi_seams *seams, lw_error *error)
{
    if (layout && layout->face_tiles != tiling->info.face_tiles)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the layout is of another tiling");
    if (layout && !*slot_for(layout, tile))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the layout lacks tile %d, %d of level %u",
                        tile->index[0], tile->index[1], (unsigned)tile->level);
    find_seams(layout, tile, seams);
    return LW_OK;
}

static lw_status list_tiles(lw_tile_layout *layout, lw_error *error)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        uint32_t *slot = slot_for(layout, &layout->tiles[i]);
        if (*slot)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "tiles %u and %u are the same", *slot - 1, i);
        *slot = i + 1;
    }
    for (uint32_t i = 0; i < layout->count; i++)
        if (level_over(layout, parent_of(layout->tiles[i])) != NO_LEVEL)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "tile %u lies inside a larger one", i);
    return LW_OK;
}

lw_status lw_tile_layout_create(const lw_tiling *tiling, const lw_tile *tiles, size_t count,
                                lw_tile_layout **layout, lw_error *error)
{
    LWI_REQUIRE_OUT(layout, error);
    LWI_REQUIRE(tiling, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_TILE_MAX_COUNT, error));
    if (count > 0)
        LWI_REQUIRE(tiles, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_tile_check(tiling, &tiles[i], error));
    size_t slots = 2;
    while (slots < 2 * count)
        slots *= 2;
    lw_tile_layout *made = lwi_alloc_zero(
        tiling->context, 1, sizeof *made + count * sizeof *tiles + slots * sizeof(uint32_t));
    if (!made)
        return lwi_fail_memory(error);
    made->tiles = (lw_tile *)(made + 1);
    made->slots = (uint32_t *)(made->tiles + count);
    made->count = (uint32_t)count;
    made->slot_mask = (uint32_t)slots - 1;
    made->face_tiles = tiling->info.face_tiles;
    if (count > 0)
        memcpy(made->tiles, tiles, count * sizeof *tiles);
    lw_status status = list_tiles(made, error);
    if (status == LW_OK)
        *layout = made;
    else
        lwi_free(made);
    return status;
}

void lw_tile_layout_destroy(lw_tile_layout *layout)
{
    lwi_free(layout);
}

lw_status lw_tile_layout_list_tiles(const lw_tile_layout *layout, lw_tile *tiles, size_t capacity,
                                    size_t *count)
{
    LWI_REQUIRE(layout, NULL);
    return lwi_list_write(tiles, sizeof *tiles, capacity, count, layout->tiles, sizeof *tiles,
                          layout->count);
}

uint64_t lw_tile_layout_seams(const lw_tile_layout *layout, const lw_tile *tile)
{
    if (!layout || !tile || !*slot_for(layout, tile))
        return 0;
    lwi_seams seams;
    find_seams(layout, tile, &seams);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < seams.count; i++)
        hash = lwi_draw(hash, (uint32_t)seams.level[i] << 8 | seams.corner_level[i]);
    return hash | 1;
}
