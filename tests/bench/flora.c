/* Placing the built-in rainforest, tile by tile, on one thread. */
#include "bench.h"

#include <math.h>

#define MAP_SIDE 32
#define MAP_CELL 400.0
#define TILES_ACROSS 4
#define RAINFOREST_SPECIES 16

typedef struct forest {
    lw_flora *flora;
    lw_tiling *tiling;
    lw_flora_stand *list;
    lw_tile first;
    lw_flora_query_desc query;
    size_t plants, by_species[LW_FLORA_MAX_SPECIES];
} forest;

static void set_layer(lw_surface *map, const char *name, double mean, double swing)
{
    float values[MAP_SIDE * MAP_SIDE];
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        int column = i % MAP_SIDE, row = i / MAP_SIDE;
        values[i] = (float)(mean + swing * sin(column * 0.9) * cos(row * 0.7));
    }
    bench_require(!lw_surface_set_layer(map, name, LW_LAYER_F32, values,
                                        sizeof values / sizeof *values, NULL),
                  name);
}

/* Hot, wet hills under the built-in terrain types. */
static lw_terrain *make_hills(lw_context *context)
{
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = MAP_SIDE;
    grid.cell_size_x = MAP_CELL;
    lw_surface *map;
    bench_require(!lw_surface_create(context, &grid, &map, NULL), "the map");
    set_layer(map, "elevation", 200, 60);
    set_layer(map, "temperature", 26, 0);
    set_layer(map, "rainfall", 2400, 200);
    set_layer(map, "forest", 0.95, 0.05);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.surface = map;
    lw_terrain *terrain;
    bench_require(!lw_terrain_create(context, &desc, &terrain, NULL), "the terrain");
    lw_surface_destroy(map);
    return terrain;
}

static void place_tiles(void *data)
{
    forest *wood = data;
    wood->plants = 0;
    for (int i = 0; i < TILES_ACROSS * TILES_ACROSS; i++) {
        lw_tile tile = wood->first;
        tile.index[0] += i % TILES_ACROSS;
        tile.index[1] += i / TILES_ACROSS;
        bench_require(
            !lw_flora_in_tile(wood->flora, wood->tiling, &tile, &wood->query, wood->list, NULL),
            "placing");
        size_t count;
        const lw_flora_plant *plants = lw_flora_stand_plants(wood->list, &count);
        for (size_t k = 0; k < count; k++) {
            wood->plants += plants[k].repeat == 0;
            wood->by_species[plants[k].species]++;
        }
    }
}

static void measure(lw_context *context, const lw_terrain *terrain, const char *name,
                    uint32_t level, double distance)
{
    const double middle[3] = {MAP_SIDE * MAP_CELL / 3, 0, MAP_SIDE * MAP_CELL / 3};
    forest wood = {.query = {.size = sizeof wood.query, .distance = distance}};
    lw_flora_desc desc = {.size = sizeof desc, .terrain = terrain};
    lw_tiling_desc tiles;
    lw_tiling_desc_init(&tiles, sizeof tiles);
    tiles.terrain = terrain;
    bench_require(!lw_flora_create(context, &desc, &wood.flora, NULL) &&
                      !lw_tiling_create(context, &tiles, &wood.tiling, NULL) &&
                      !lw_flora_stand_create(context, &wood.list, NULL) &&
                      !lw_tiling_locate(wood.tiling, middle, level, &wood.first, NULL),
                  "the flora");
    double seconds = bench_best(9, place_tiles, &wood);
    int species = 0, side = LW_TILE_SIDE << level;
    for (int i = 0; i < LW_FLORA_MAX_SPECIES; i++)
        species += wood.by_species[i] > 0;
    bench_require(distance > 0 || species >= RAINFOREST_SPECIES, "a rainforest of 16 species");
    bench_report(name, (double)wood.plants / seconds,
                 "%zu plants of %d species, in %d tiles of %d m", wood.plants, species,
                 TILES_ACROSS * TILES_ACROSS, side);
    lw_flora_stand_destroy(wood.list);
    lw_tiling_destroy(wood.tiling);
    lw_flora_destroy(wood.flora);
}

int main(void)
{
    lw_context *context = bench_context(1);
    lw_terrain *hills = make_hills(context);
    measure(context, hills, "flora.plants_per_second", 0, 0);
    measure(context, hills, "flora.far_trees_per_second", 2, 1000);
    lw_terrain_destroy(hills);
    lw_context_destroy(context);
    return 0;
}
