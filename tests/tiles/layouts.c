/* Choosing tiles, and refusing bad ones. */
#include "ground.h"

static lwi_vec3 on_the_ground(const ground *g, lwi_vec3 place)
{
    double height;
    EXPECT_OK(lw_terrain_heights(g->terrain, &place.x, 1, 0, &height));
    return g->radius > 0 ? lwi_scale(lwi_unit(place), g->radius + height)
                         : (lwi_vec3){place.x, height, place.z};
}

static bool find_tile(const ground *g, const lw_tile_layout *layout, lwi_vec3 place, lw_tile *tile)
{
    for (uint32_t level = 0; level < g->info.level_count; level++) {
        EXPECT_OK(lw_tiling_locate(g->tiling, &place.x, level, tile, &test_error));
        if (lw_tile_layout_seams(layout, tile))
            return true;
    }
    return false;
}

static lw_status choose(const ground *g, lwi_vec3 eye, double distance, lw_tile_layout **layout)
{
    lw_voxel_view_desc view = {sizeof view, 0, LW_CHUNK_MAX_LEVEL, 0, {eye.x, eye.y, eye.z},
                               distance,    1};
    return lw_tile_layout_choose(g->tiling, &view, 1, layout, &test_error);
}

TEST(each_view_has_its_own_reach_and_levels)
{
    ground g = ground_make(0, 0, 1, 1, 2);
    lwi_vec3 far = on_the_ground(&g, (lwi_vec3){100000, 0, 0}),
             near = on_the_ground(&g, (lwi_vec3){0});
    lw_voxel_view_desc views[] = {{sizeof *views, 0, 1, 0, {near.x, near.y, near.z}, 2000, 1},
                                  {sizeof *views, 3, 7, 0, {far.x, far.y, far.z}, 9000, 1}};
    lw_tile_layout *layout;
    lw_tile tile;
    EXPECT_OK(lw_tile_layout_choose(g.tiling, views, 2, &layout, &test_error));
    EXPECT(find_tile(&g, layout, near, &tile) && tile.level == 0);
    EXPECT(find_tile(&g, layout, (lwi_vec3){1900, 0, 0}, &tile) && tile.level == 1);
    EXPECT(!find_tile(&g, layout, (lwi_vec3){8000, 0, 0}, &tile));
    EXPECT(find_tile(&g, layout, far, &tile) && tile.level == 3);
    EXPECT(find_tile(&g, layout, (lwi_vec3){108000, 0, 0}, &tile));
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}

TEST(chosen_tiles_cover_the_view_and_are_finer_near_the_eye)
{
    for (int round = 0; round < 2; round++) {
        ground g = ground_make(round * 6371000.0, 0, 1, 1, 2);
        lwi_vec3 eye = on_the_ground(&g, (lwi_vec3){-3678000, 3678100, 3678900});
        lw_tile_layout *layout;
        EXPECT_OK(choose(&g, eye, 30000, &layout));
        size_t count;
        lw_tile *tiles = ground_tiles(layout, &count), tile;
        EXPECT(count < 500 && tiles[0].level == 0 && tiles[count - 1].level == 7, "%zu", count);
        for (int i = 0; i < 500; i++) {
            double far = 29000 * pow(0.985, i);
            lwi_vec3 way = lwi_cross(ground_up(&g, eye), (lwi_vec3){cos(i), 0.1, sin(i)});
            EXPECT(find_tile(&g, layout, lwi_add(eye, lwi_scale(lwi_unit(way), far)), &tile));
            double narrowing = round ? 0.47 : 1; /* The eye is at a corner of the cube. */
            EXPECT(tile.level == 0 ||
                   narrowing * g.info.cell_size * (LW_TILE_SIDE << tile.level) <= far);
        }
        EXPECT(!find_tile(&g, layout, lwi_add(eye, (lwi_vec3){60000, 0, 60000}), &tile));
        lw_tile_layout_destroy(layout);
        ground_free(&g);
    }
}

TEST(from_far_above_a_small_planet_is_six_tiles)
{
    ground g = ground_make(500, 0, 1, 1, 2);
    lw_tile_layout *layout;
    size_t count;
    EXPECT_OK(choose(&g, (lwi_vec3){0, 1e5, 0}, 1000, &layout));
    ground_tiles(layout, &count);
    EXPECT(count == 6 && g.info.level_count == 4 && g.info.face_tiles == 8);
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}

TEST(bad_tiles_are_refused_and_leave_the_mesh_alone)
{
    ground g = ground_make(7700, 300, 1, 1, 2);
    lw_tile_layout *layout = NULL;
    lw_tile nested[] = {{{5, 2}, 0, 1}, {{1, 0}, 2, 1}}, twice[] = {nested[0], nested[0]};
    EXPECT_ERROR(lw_tile_layout_create(g.tiling, nested, 2, &layout, &test_error),
                 LW_ERROR_ARGUMENT, "tile 0 lies inside");
    EXPECT_ERROR(lw_tile_layout_create(g.tiling, twice, 2, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "0 and 1 are the same");
    EXPECT_ERROR(choose(&g, (lwi_vec3){0, NAN, 0}, 1, &layout), LW_ERROR_ARGUMENT, "coordinate");
    EXPECT(!layout);
    EXPECT_OK(lw_tile_layout_create(g.tiling, nested, 1, &layout, &test_error));
    ground_mesh(&g, layout, nested[0], NULL);
    uint64_t hash = lw_mesh_hash(g.mesh);
    EXPECT_ERROR(lw_tiling_mesh(g.tiling, layout, &nested[1], g.mesh, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "lacks");
    lw_tile bad[] = {{{0, 0}, 8, 0}, {{0, 0}, 0, 6}, {{-1, 0}, 0, 0}, {{0, 2}, 6, 0}};
    const char *words[] = {"level", "face", "index", "index"};
    for (int i = 0; i < 4; i++)
        EXPECT_ERROR(lw_tiling_mesh(g.tiling, NULL, &bad[i], g.mesh, NULL, &test_error),
                     LW_ERROR_ARGUMENT, words[i]);
    EXPECT(lw_mesh_hash(g.mesh) == hash);

    lw_tiling *refused;
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    EXPECT_ERROR(lw_tiling_create(NULL, &desc, &refused, &test_error), LW_ERROR_ARGUMENT,
                 "terrain");
    desc.terrain = g.terrain;
    desc.max_error = -1;
    EXPECT_ERROR(lw_tiling_create(NULL, &desc, &refused, &test_error), LW_ERROR_ARGUMENT,
                 "max_error");
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}
