/* A tile is a cube of the octree, and its file depends on the save and the voxels' size alone. Its
 * place says whose it is, so shards need no contact. */
#include "bake.h"

#include <stdlib.h>

#include "ground.h"
#include "platform.h"
#include "render/gather.h"
#include "render/gltf.h"

#define FINEST_VOXEL 0.25  /* Metres, as a realm's. */
#define VOXELS_ACROSS 2048 /* At most, unless the user gives their size. */
#define EDITS_REACH 256.0  /* Metres from the terrain's own surface. */
#define BAKE_ERROR 0.15    /* Voxels by which the ground is simplified. */
#define PURPOSE_SHARDS 0x62616b65

enum {
    TILE_LEVELS = 2,
    TILE_CHUNKS = 1 << TILE_LEVELS, /* Along a side. */
    MOST_TILES = 1 << 24
};

typedef struct oven {
    const options *options;
    lw_terrain *terrain;
    lw_voxel *field;
    lw_mesh *mesh;
    lw_terrain_info shape;
    lw_box bounds;
    double deepest_lake;
    double voxel_size, tile_side;
    uint16_t level; /* Of the chunks. */
    buffer tiles;   /* Of lw_chunk, with indices in tiles. */
    size_t candidates;
    lw_error error;
} oven;

static void take_in(lw_box *box, const double *position, double reach)
{
    for (int axis = 0; axis < 3; axis++) {
        box->least[axis] = lesser(box->least[axis], position[axis] - reach);
        box->most[axis] = greater(box->most[axis], position[axis] + reach);
    }
}

/* A region's square is sampled, since it curves with its planet. */
static void bound_region(const lw_planet *region, oven *v)
{
    enum {
        STEPS = 32
    };
    lw_surface_info grid;
    lw_surface_get_info(lw_planet_surface(region), &grid, sizeof grid);
    v->bounds = (lw_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            double at[3] = {grid.width * column / STEPS, 0, grid.depth * row / STEPS};
            lw_region_to_parent(region, at, 1, at, NULL);
            take_in(&v->bounds, at, 0);
            for (int end = 0; end < 2; end++) {
                double altitude = end ? v->shape.highest : v->shape.lowest,
                       radius = v->shape.radius;
                double stretch = radius > 0 ? 1 + altitude / radius : 1;
                take_in(&v->bounds,
                        (double[]){at[0] * stretch, radius > 0 ? at[1] * stretch : altitude,
                                   at[2] * stretch},
                        0);
            }
        }
    }
}

static double deepest_lake(const lw_planet *planet)
{
    size_t count = 0;
    lw_planet_list_lakes(planet, NULL, 0, 0, &count);
    lw_lake *lakes = calloc(count + 1, sizeof *lakes);
    double depth = lakes ? 0 : INFINITY;
    lw_planet_list_lakes(planet, lakes, sizeof *lakes, count, NULL);
    for (size_t i = 0; lakes && i < count; i++)
        depth = greater(depth, lakes[i].depth);
    free(lakes);
    return depth;
}

/* Gives the metres across what is to be baked. */
static double choose_bounds(const world *w, oven *v)
{
    const lw_planet *region = lw_planet_region(w->planet, lw_planet_region_count(w->planet) - 1);
    lw_surface_info grid = w->shape;
    double top = greater(v->shape.highest, 0) + EDITS_REACH;
    v->deepest_lake = greater(deepest_lake(w->planet), region ? deepest_lake(region) : 0);
    if (region) {
        bound_region(region, v);
        lw_surface_get_info(lw_planet_surface(region), &grid, sizeof grid);
    } else if (world_is_round(w)) {
        take_in(&v->bounds, (double[3]){0}, v->shape.radius + top);
    } else {
        v->bounds = (lw_box){{0, v->shape.lowest - EDITS_REACH, 0}, {grid.width, top, grid.depth}};
    }
    return greater(2 * grid.radius, greater(grid.width, grid.depth));
}

static lw_box box_of(const lw_chunk *cube, double side)
{
    lw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.least[axis] = cube->index[axis] * side;
        box.most[axis] = box.least[axis] + side;
    }
    return box;
}

static bool may_hold_a_surface(const oven *v, const lw_chunk *cube)
{
    double side = ldexp(v->tile_side, cube->level);
    lw_box box = box_of(cube, side);
    for (int axis = 0; axis < 3; axis++)
        if (box.most[axis] <= v->bounds.least[axis] || box.least[axis] >= v->bounds.most[axis])
            return false;
    float low = 0, high = 0;
    lw_terrain_bounds(v->terrain, &box, v->voxel_size, &low, &high);
    vec middle =
        vec_step((vec){box.least[0], box.least[1], box.least[2]}, (vec){1, 1, 1}, side / 2);
    double reach = EDITS_REACH + 2 * v->voxel_size;
    return high > -reach &&
           (low < reach + v->deepest_lake || fabs(altitude_of(v->shape.radius, middle)) < side);
}

static bool is_own(const oven *v, const lw_chunk *tile)
{
    uint64_t luck = 0;
    for (int axis = 0; axis < 3; axis++)
        luck = lw_random(luck, PURPOSE_SHARDS, (uint32_t)tile->index[axis]);
    return luck % v->options->bake.shards == v->options->bake.shard - 1;
}

/* A cube's level here counts from a tile's. */
static bool find_tiles(oven *v, report *why)
{
    lw_chunk pending[8 * (LW_CHUNK_MAX_LEVEL + 1)];
    size_t count = 0;
    for (int i = 0; i < 8; i++)
        pending[count++] = (lw_chunk){
            {-(i & 1), -(i >> 1 & 1), -(i >> 2)}, LW_CHUNK_MAX_LEVEL - TILE_LEVELS - v->level, 0};
    while (count > 0) {
        lw_chunk cube = pending[--count];
        if (!may_hold_a_surface(v, &cube))
            continue;
        if (cube.level == 0 && ++v->candidates > MOST_TILES)
            return FAIL(why, "voxels of %g m would give over %d tiles; raise --bake-voxel",
                        v->voxel_size, MOST_TILES);
        if (cube.level == 0 && is_own(v, &cube))
            buffer_append(&v->tiles, &cube, sizeof cube);
        for (int i = 0; cube.level > 0 && i < 8; i++)
            pending[count++] =
                (lw_chunk){{2 * cube.index[0] + (i & 1), 2 * cube.index[1] + (i >> 1 & 1),
                            2 * cube.index[2] + (i >> 2)},
                           cube.level - 1,
                           0};
    }
    return !v->tiles.failed || FAIL(why, "out of memory for the list of tiles");
}

static bool keep(const oven *v, lw_status status, part_kind kind, scene *out, report *why)
{
    lw_mesh_data data;
    lw_mesh_get_data(v->mesh, &data, sizeof data);
    return succeeded(status, &v->error, why) &&
           (scene_add(out, &data, kind) || FAIL(why, "out of memory for a tile"));
}

static bool mesh_tile(oven *v, const lw_chunk *tile, scene *out, report *why)
{
    bool ok = gather_colours(v->terrain, out) || FAIL(why, "out of memory for a tile");
    for (int i = 0; ok && i < TILE_CHUNKS * TILE_CHUNKS * TILE_CHUNKS; i++) {
        lw_chunk chunk = {.level = v->level};
        for (int axis = 0; axis < 3; axis++)
            chunk.index[axis] =
                tile->index[axis] * TILE_CHUNKS + (i >> axis * TILE_LEVELS) % TILE_CHUNKS;
        ok = keep(v, lw_voxel_mesh(v->field, NULL, &chunk, BAKE_ERROR, v->mesh, &v->error),
                  PART_GROUND, out, why);
    }
    lw_box box = box_of(tile, v->tile_side);
    return ok && keep(v, lw_terrain_water_mesh(v->terrain, &box, v->voxel_size, v->mesh, &v->error),
                      PART_WATER, out, why);
}

/* Each file takes its name by itself, once it is whole. */
static bool write_file(const oven *v, const char *name, const void *bytes, size_t size, report *why)
{
    outputs *out = calloc(1, sizeof *out);
    if (!out)
        return FAIL(why, "out of memory for %s", name);
    bool ok = outputs_open(out, v->options->out, why) && output_begin(out, name, "", why);
    if (ok)
        output_bytes(out, bytes, size);
    ok = ok && output_end(out, why) && outputs_commit(out, why);
    outputs_close(out);
    free(out);
    return ok;
}

static bool bake_tile(oven *v, const lw_chunk *tile, size_t *written, report *why)
{
    scene meshes = {.radius = v->shape.radius};
    buffer file = {0};
    char name[MAX_OUTPUT_NAME];
    snprintf(name, sizeof name, "tile_%d_%d_%d.glb", tile->index[0], tile->index[1],
             tile->index[2]);
    bool ok = mesh_tile(v, tile, &meshes, why);
    if (ok && scene_part_count(&meshes) > 0) {
        ok = gltf_encode(&meshes, &file, why) && write_file(v, name, file.bytes, file.size, why);
        ++*written;
    }
    scene_free(&meshes);
    buffer_free(&file);
    return ok && (!platform_interrupted() || FAIL(why, "interrupted"));
}

static bool write_description(const oven *v, report *why)
{
    char text[128];
    int size = snprintf(text, sizeof text, "{\"voxel_size\": %.17g, \"tile_size\": %.17g}\n",
                        v->voxel_size, v->tile_side);
    return write_file(v, "bake.json", text, (size_t)size, why);
}

static bool open_field(const world *w, oven *v, report *why)
{
    lw_realm_modules modules;
    lw_realm_info info;
    if (!ground_terrain(w, &v->terrain, why))
        return false;
    lw_terrain_get_info(v->terrain, &v->shape, sizeof v->shape);
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.terrain = v->terrain;
    desc.voxel_size = v->voxel_size = FINEST_VOXEL;
    if (!w->realm)
        return succeeded(lw_voxel_create(w->context, &desc, &v->field, &v->error), &v->error, why);
    lw_realm_get_modules(w->realm, &modules, sizeof modules);
    lw_realm_get_info(w->realm, &info, sizeof info);
    v->field = modules.voxel;
    v->voxel_size = info.voxel_size;
    return true;
}

static bool bake_field(const world *w, oven *v, progress *p, size_t *written, report *why)
{
    double across = choose_bounds(w, v), wanted = v->options->bake.voxel_size;
    for (wanted = wanted > 0 ? wanted : across / VOXELS_ACROSS;
         v->voxel_size < wanted && v->level < LW_CHUNK_MAX_LEVEL - TILE_LEVELS; v->level++)
        v->voxel_size *= 2;
    v->tile_side = v->voxel_size * LW_CHUNK_SIDE * TILE_CHUNKS;
    bool ok = succeeded(lw_mesh_create(w->context, NULL, &v->mesh, &v->error), &v->error, why) &&
              find_tiles(v, why) && write_description(v, why);
    size_t count = v->tiles.size / sizeof(lw_chunk);
    for (size_t i = 0; ok && i < count; i++) {
        progress_report(p, "bake", (float)i / (float)count);
        ok = bake_tile(v, (const lw_chunk *)v->tiles.bytes + i, written, why);
    }
    return ok;
}

bool bake(const world *w, const options *o, progress *p, size_t *written, report *why)
{
    oven v = {.options = o};
    progress_begin(p, "bake");
    bool ok = open_field(w, &v, why) && bake_field(w, &v, p, written, why);
    progress_end(p);
    buffer_free(&v.tiles);
    lw_mesh_destroy(v.mesh);
    if (!w->realm) {
        lw_voxel_destroy(v.field);
        lw_terrain_destroy(v.terrain);
    }
    return ok;
}
