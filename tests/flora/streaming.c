/* Plants that come with a stream's ground. */
#include "../stream/host.h"
#include "woods.h"

static host stream_of(const wood *place, int32_t threads, double distance)
{
    lw_stream_desc desc = host_desc(place->voxel, threads);
    desc.flora = place->flora;
    host game = host_start(NULL, place->voxel, &desc);
    host_add_viewer(&game, MIDDLE, LEVEL + 2, MIDDLE, distance);
    return game;
}

static const lw_stream_item *plants_with(const host *game, const lw_chunk *chunk)
{
    for (const lw_stream_item *item = game->shown; item < game->shown + game->count; item++) {
        if (item->part == LW_STREAM_PART_PLANTS && !memcmp(&item->chunk, chunk, sizeof *chunk))
            return item;
    }
    return NULL;
}

static const lw_flora_plant *shown_plant(const host *game, uint64_t id)
{
    const lw_flora_plant *found = NULL;
    for (size_t i = 0; i < game->count && !found; i++)
        found = plant_with((plants){game->shown[i].plants, game->shown[i].plant_count}, id);
    return found;
}

/* Each chunk of ground has the plants that a search gives now; gives the coarsest's level. */
static uint32_t expect_fresh_plants(const host *game, const wood *place)
{
    uint32_t coarsest = 0;
    for (const lw_stream_item *item = game->shown; item < game->shown + game->count; item++) {
        EXPECT(!item->mesh != !item->plants && !item->plants == !item->plant_count);
        if (item->part != LW_STREAM_PART_GROUND)
            continue;
        double side = ldexp(LW_CHUNK_SIDE, item->chunk.level), coarse = item->chunk.level > 0;
        const int32_t *index = item->chunk.index;
        lw_box box = box_at(
            lwi_scale((lwi_vec3){index[0] + 0.5, index[1] + 0.5, index[2] + 0.5}, side), side / 2);
        lw_flora_query_desc query = {sizeof query, 0, coarse * 1.5 * side,
                                     coarse * side / LW_CHUNK_SIDE};
        EXPECT_OK(lw_flora_in_box(place->flora, &box, &query, place->list, &test_error));
        plants fresh = plants_listed(place->list);
        const lw_stream_item *shown = plants_with(game, &item->chunk);
        EXPECT(sum_of(fresh) == (shown ? sum_of((plants){shown->plants, shown->plant_count}) : 0));
        coarsest = shown ? LWI_MAX(coarsest, item->chunk.level) : coarsest;
    }
    return coarsest;
}

static void end(host *game, wood *place)
{
    lw_stream_destroy(game->stream);
    wood_end(place);
}

TEST(plants_come_and_go_with_the_ground)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    host game = stream_of(&place, 0, 100);
    host_finish(&game);
    EXPECT(expect_fresh_plants(&game, &place) >= 1);
    plants near = plants_in(&place, box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 20));
    const lw_flora_plant *tree = first_of(&place, near, "ramon"),
                         *other = first_of(&place, near, "cacao");
    EXPECT(shown_plant(&game, tree->id) && shown_plant(&game, other->id));

    /* Digging takes the plant in the batch that shows the pit. */
    EXPECT_OK(lw_flora_remove(place.flora, tree, 1, &test_error));
    host_finish(&game);
    EXPECT(!shown_plant(&game, tree->id));
    edit_ball(&place, LW_EDIT_REMOVE, root_of(other), 2, LW_SOURCE_MATERIAL);
    EXPECT_OK(lw_stream_wait(game.stream, &test_error));
    EXPECT(host_take(&game) && game.revision == 1 && !shown_plant(&game, other->id));

    /* What waits in the stock while the viewer is away is renewed too. */
    host_move(&game, 0, MIDDLE, 1e5, MIDDLE);
    host_finish(&game);
    EXPECT(game.count == 0);
    lw_flora_clearing road = {1, {{MIDDLE - 20, 0, MIDDLE}, {MIDDLE + 20, 0, MIDDLE}}, 3, 0, 0};
    EXPECT_OK(lw_flora_set_clearings(place.flora, &road, 1, &test_error));
    host_move(&game, 0, MIDDLE, LEVEL + 2, MIDDLE);
    host_finish(&game);
    expect_fresh_plants(&game, &place);

    EXPECT(lw_stream_hold(game.stream) == LW_OK);
    EXPECT_OK(lw_flora_define_soil(place.flora, "forest_floor", 0.4, &test_error));
    EXPECT_OK(lw_stream_resume(game.stream, &test_error));
    host_finish(&game);
    expect_fresh_plants(&game, &place);
    end(&game, &place);
}

TEST(a_roof_in_the_chunk_above_takes_a_streamed_tree)
{
    wood coarse = wood_on(hot_ground(0, 0), "{}"), place = {0};
    lw_voxel_desc field = {sizeof field, .voxel_size = 0.25, .terrain = coarse.terrain};
    EXPECT_OK(lw_voxel_create(NULL, &field, &place.voxel, &test_error));
    EXPECT_OK(lw_flora_create(NULL, &(lw_flora_desc){sizeof(lw_flora_desc), .voxel = place.voxel},
                              &place.flora, &test_error));
    EXPECT_OK(lw_flora_stand_create(NULL, &place.list, &test_error));
    const lw_flora_plant *tree =
        first_of(&place, plants_in(&place, box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 20)), "ramon");
    host game = stream_of(&place, 0, 3);
    host_move(&game, 0, tree->position[0], LEVEL, tree->position[2]);
    host_finish(&game);
    EXPECT(shown_plant(&game, tree->id));
    edit_ball(&place, LW_EDIT_ADD, lwi_add(root_of(tree), (lwi_vec3){0, 7.9, 0}), 0.4, 3);
    host_finish(&game);
    EXPECT(!shown_plant(&game, tree->id));
    end(&game, &place);
    wood_end(&coarse);
}

THREAD_TEST(the_host_changes_plants_while_threads_stream_them)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    plants near = plants_seen(&place, box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 30), 1000);
    host game = stream_of(&place, 2, 40);
    for (size_t i = 0; i < near.count; i++) {
        lw_flora_plant sapling = {.position = {MIDDLE + (double)i, LEVEL, MIDDLE}};
        lw_flora_clearing glade = {
            i % 3, {{MIDDLE, 0, MIDDLE + (double)i}, {MIDDLE, 0, MIDDLE}}, 1, 0, 0};
        EXPECT_OK(lw_stream_update(game.stream, &test_error));
        EXPECT_OK(lw_flora_remove(place.flora, &near.at[i], 1, &test_error));
        EXPECT_OK(lw_flora_place(place.flora, &sapling, 1, NULL, &test_error));
        EXPECT_OK(lw_flora_set_clearings(place.flora, &glade, 1, &test_error));
        host_take(&game);
    }
    host_finish(&game);
    EXPECT(near.count > 10 && !shown_plant(&game, near.at->id));
    expect_fresh_plants(&game, &place);
    end(&game, &place);
}
