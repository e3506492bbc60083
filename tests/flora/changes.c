/* What the host changes, and its life in saves and on replicas. */
#include "woods.h"

#include "core/checksum.h"
#include "core/memory.h"
#include "core/serial.h"

static const lwi_vec3 middle = {MIDDLE, LEVEL, MIDDLE};

static lw_flora_info info_of(const wood *place)
{
    lw_flora_info info;
    EXPECT(lw_flora_get_info(place->flora, &info, sizeof info) == LW_OK);
    return info;
}

static int32_t keep(void *user, const void *bytes, size_t size)
{
    lwi_bytes_add(user, bytes, size);
    return 0;
}

static lwi_bytes differences_of(const wood *place, uint64_t since)
{
    lwi_bytes message = {0};
    EXPECT_OK(lw_flora_write_differences(place->flora, since, keep, &message, &test_error));
    unsigned char *copy = memcpy(test_alloc(message.size, 1), message.at, message.size);
    lwi_free(message.at);
    return (lwi_bytes){.at = copy, .size = message.size};
}

static lw_status apply(const wood *place, lwi_bytes message)
{
    return lw_flora_apply_differences(place->flora, message.at, message.size, NULL, &test_error);
}

static uint64_t place_at(const wood *place, const char *name, lwi_vec3 at, uint16_t flags)
{
    lw_flora_plant plant = {.key = 99,
                            .position = {at.x, at.y, at.z},
                            .species = (uint16_t)species_named(place, name),
                            .flags = flags};
    uint64_t id;
    EXPECT_OK(lw_flora_place(place->flora, &plant, 1, &id, &test_error));
    return id;
}

/* Fells, digs, plants and clears; gives the plant that it fells and the one that it digs up. */
static void work_over(const wood *place, plants before, uint64_t gone[2])
{
    const lw_flora_plant *felled = first_of(place, before, "ramon"),
                         *dug = first_of(place, before, "cacao");
    gone[0] = felled->id;
    gone[1] = dug->id;
    EXPECT_OK(lw_flora_remove(place->flora, felled, 1, &test_error));
    edit_ball(place, LW_EDIT_REMOVE, root_of(dug), 2, LW_SOURCE_MATERIAL);
    lw_flora_plant sapling = {.id = place_at(place, "oak", middle, 0)};
    place_at(place, "oak", lwi_add(middle, (lwi_vec3){3, 9, 0}), LW_FLORA_FIXED);
    EXPECT_OK(lw_flora_remove(place->flora, &sapling, 1, &test_error));
    lw_flora_clearing glade = {5, {{MIDDLE + 9, 0, MIDDLE}, {MIDDLE + 12, 0, MIDDLE}}, 3, 0, 0};
    EXPECT_OK(lw_flora_set_clearings(place->flora, &glade, 1, &test_error));
}

TEST(felling_a_tree_takes_its_vines_and_nothing_else)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at(middle, 30), changed;
    plants before = plants_in(&place, box), trees = plants_seen(&place, box_at(middle, 40), 1000);
    const lw_flora_plant *vine = first_of(&place, before, "liana"), *host = trees.at;
    for (size_t i = 0; i < trees.count; i++)
        host = apart(&place, &trees.at[i], vine) < apart(&place, host, vine) ? &trees.at[i] : host;
    EXPECT_OK(lw_flora_remove(place.flora, host, 1, &test_error));
    uint64_t cursor = 0;
    size_t count;
    EXPECT(lw_flora_list_changes(place.flora, &cursor, &changed, 1, &count) == LW_OK && count == 1);
    plants after = plants_in(&place, box), within = plants_in(&place, changed);
    EXPECT(!plant_with(after, host->id) && !plant_with(after, vine->id) && within.count < 100);
    for (const lw_flora_plant *plant = before.at; plant < before.at + before.count; plant++) {
        bool hung_on =
            species_of(&place, plant).form == LW_TREE_VINE && apart(&place, plant, host) < 2;
        EXPECT((plant->id == host->id || hung_on) == !plant_with(after, plant->id));
    }
    EXPECT(after.count < before.count && info_of(&place).felled_count == 1);

    uint64_t hash = lw_flora_hash(place.flora);
    lw_flora_plant two[] = {*first_of(&place, after, "piper"), *host};
    EXPECT_ERROR(lw_flora_remove(place.flora, two, 2, &test_error), LW_ERROR_NOT_FOUND, "plant 1");
    two[0].id ^= 1;
    EXPECT_ERROR(lw_flora_remove(place.flora, two, 1, &test_error), LW_ERROR_NOT_FOUND, "plant 0");
    EXPECT(lw_flora_hash(place.flora) == hash && info_of(&place).revision == 1);
    wood_end(&place);
}

TEST(no_plant_stands_where_the_ground_is_dug_built_over_or_paved)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at(middle, 20);
    plants before = plants_in(&place, box);
    const uint32_t actions[] = {LW_EDIT_REMOVE, LW_EDIT_ADD, LW_EDIT_PAINT};
    for (size_t k = 0; k < LWI_COUNT(actions); k++) {
        edit_ball(&place, actions[k], middle, 10,
                  actions[k] == LW_EDIT_PAINT ? 3 : LW_SOURCE_MATERIAL);
        plants after = plants_in(&place, box);
        for (size_t i = 0; i < before.count; i++) {
            double gap = lwi_length(lwi_sub(root_of(&before.at[i]), middle));
            /* A vine goes with a host that is within the edit. */
            EXPECT(plant_with(after, before.at[i].id) ? gap > 9.9 : gap < 12, "at %g m", gap);
        }
        EXPECT_OK(lw_voxel_undo(place.voxel, &test_error));
        EXPECT(sum_of(plants_in(&place, box)) == sum_of(before));
    }
    /* A roof 5 m up is in a tree's way, and not in a fern's. */
    const lw_flora_plant *tree = first_of(&place, before, "ramon"),
                         *fern = first_of(&place, before, "sword_fern");
    edit_ball(&place, LW_EDIT_ADD, lwi_add(root_of(tree), (lwi_vec3){0, 5, 0}), 1, 3);
    edit_ball(&place, LW_EDIT_ADD, lwi_add(root_of(fern), (lwi_vec3){0, 5, 0}), 1, 3);
    plants after = plants_in(&place, box);
    EXPECT(!plant_with(after, tree->id) && plant_with(after, fern->id));
    wood_end(&place);
}

TEST(a_placed_plant_stands_while_it_has_ground)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at(middle, 5);
    lw_flora_plant given = {
        .position = {MIDDLE, LEVEL, MIDDLE}, .rotation = {0, 3, 0, 4}, .scale = 2, .key = 7};
    uint64_t id, fixed = place_at(&place, "oak", middle, LW_FLORA_FIXED);
    EXPECT_OK(lw_flora_place(place.flora, &given, 1, &id, &test_error));
    const lw_flora_plant *found = plant_with(plants_in(&place, box), id);
    EXPECT(found && found->key == 7 && found->scale == 2 && found->rotation[1] == 0.6f &&
           found->flags == LW_FLORA_PLACED);
    edit_ball(&place, LW_EDIT_REMOVE, middle, 2, LW_SOURCE_MATERIAL);
    plants after = plants_in(&place, box);
    EXPECT(!plant_with(after, id) && plant_with(after, fixed));
    EXPECT_OK(lw_flora_remove(place.flora, plant_with(after, fixed), 1, &test_error));
    EXPECT(!plant_with(plants_in(&place, box), fixed) && place_at(&place, "oak", middle, 0) > id);
    given.scale = NAN;
    EXPECT_ERROR(lw_flora_place(place.flora, &given, 1, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "scale");
    wood_end(&place);
}

TEST(many_placed_plants_are_each_found_in_their_own_box)
{
    wood place = wood_on(hot_ground(900, 0), "{\"species\": [{\"name\": \"a\", \"density\": 0}]}");
    lw_flora_plant *given = test_alloc(3000, sizeof *given);
    for (size_t i = 0; i < 3000; i++) {
        lwi_vec3 way = {test_chance(1, i) - 0.5, test_chance(2, i) - 0.5, test_chance(3, i) - 0.5};
        way = lwi_scale(lwi_unit(way), 900 + LEVEL);
        given[i] =
            (lw_flora_plant){.key = i, .position = {way.x, way.y, way.z}, .flags = LW_FLORA_FIXED};
    }
    EXPECT_OK(lw_flora_place(place.flora, given, 3000, NULL, &test_error));
    for (size_t i = 0; i < 3000; i += 50) {
        lwi_vec3 centre = root_of(&given[i]);
        size_t expected = 0;
        for (size_t k = 0; k < 3000; k++) {
            lwi_vec3 gap = lwi_sub(root_of(&given[k]), centre);
            expected += fmax(fmax(fabs(gap.x), fabs(gap.y)), fabs(gap.z)) < 60;
        }
        EXPECT(plants_in(&place, box_at(centre, 60)).count == expected);
    }
    wood_end(&place);
}

TEST(scattered_plants_are_of_the_chosen_species_and_keep_their_spacing)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    edit_ball(&place, LW_EDIT_ADD, lwi_add(middle, (lwi_vec3){0, -4, 0}), 10, 3);
    const uint32_t set[] = {species_named(&place, "piper"), species_named(&place, "sapodilla"),
                            species_named(&place, "liana")};
    lw_flora_scatter_desc desc = {sizeof desc, 120, 1,   42,  {MIDDLE, LEVEL, MIDDLE}, 20, 30,
                                  3,           0,   set, NULL};
    EXPECT_OK(lw_flora_scatter(place.flora, &desc, place.list, &test_error));
    plants scattered = plants_listed(place.list), all = plants_in(&place, box_at(middle, 30));
    EXPECT(scattered.count == 120 && info_of(&place).placed_count == 120);
    size_t on_mound = 0;
    for (const lw_flora_plant *plant = scattered.at; plant < scattered.at + scattered.count;
         plant++) {
        EXPECT(plant->species == set[0] || plant->species == set[1] || plant->species == set[2]);
        EXPECT(plant->key == 42 &&
               hypot(root_of(plant).x - MIDDLE, root_of(plant).z - MIDDLE) <= 20);
        const lw_flora_plant *found = plant_with(all, plant->id);
        EXPECT(found && sum_of((plants){found, 1}) == sum_of((plants){plant, 1}));
        on_mound += root_of(plant).y > LEVEL + 3;
    }
    EXPECT(on_mound > 5);
    first_of(&place, scattered, "liana");
    expect_spaced(&place, all);
    wood_end(&place);
}

TEST(what_was_felled_or_dug_away_stays_gone_after_a_reload)
{
    wood place = wood_on(hot_ground(0, 0), NULL), loaded = {0};
    lw_box box = box_at(middle, 30);
    uint64_t gone[2];
    const char json[] =
        "{\"species\": [{\"name\": \"piper\", \"density\": 50}], \"soils\": {\"grass\": 0.4}}";
    EXPECT_OK(lw_flora_read_json(place.flora, json, strlen(json), &test_error));
    work_over(&place, plants_in(&place, box), gone);
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_terrain_save(place.terrain, archive, "terrain", &test_error));
    EXPECT_OK(lw_voxel_save(place.voxel, archive, "voxel", &test_error));
    EXPECT_OK(lw_flora_save(place.flora, archive, "flora", &test_error));

    lw_voxel_desc field;
    lw_voxel_desc_init(&field, sizeof field);
    EXPECT_OK(lw_terrain_load(NULL, archive, "terrain", &loaded.terrain, &test_error));
    field.terrain = loaded.terrain;
    EXPECT_OK(lw_voxel_load(NULL, &field, archive, "voxel", &loaded.voxel, &test_error));
    EXPECT_OK(lw_flora_load(NULL, &(lw_flora_desc){sizeof(lw_flora_desc), .voxel = loaded.voxel},
                            archive, "flora", &loaded.flora, &test_error));
    EXPECT_OK(lw_flora_stand_create(NULL, &loaded.list, &test_error));
    plants after = plants_in(&loaded, box);
    EXPECT(!plant_with(after, gone[0]) && !plant_with(after, gone[1]));
    EXPECT(sum_of(after) == sum_of(plants_in(&place, box)));
    EXPECT(place_at(&place, "oak", middle, 0) == place_at(&loaded, "oak", middle, 0));
    EXPECT(lw_flora_hash(loaded.flora) == lw_flora_hash(place.flora));
    EXPECT(info_of(&loaded).revision == info_of(&place).revision);
    lw_archive_destroy(archive);
    wood_end(&loaded);
    wood_end(&place);
}

TEST(what_was_felled_or_dug_away_is_gone_on_a_replica)
{
    wood server = wood_on(hot_ground(0, 0), NULL), client = wood_copy(&server),
         late = wood_copy(&server);
    lw_box box = box_at(middle, 30);
    lw_flora_plant early = {.id = place_at(&server, "birch", middle, 0)};
    lwi_bytes first = differences_of(&server, 0), ground = {0};
    EXPECT_OK(apply(&client, first));
    uint64_t gone[2];
    work_over(&server, plants_in(&server, box), gone);
    EXPECT_OK(lw_flora_remove(server.flora, &early, 1, &test_error));
    lwi_bytes second = differences_of(&server, 1);
    EXPECT_OK(lw_voxel_write_differences(server.voxel, NULL, 0, keep, &ground, &test_error));
    EXPECT_ERROR(apply(&late, second), LW_ERROR_NOT_FOUND, "follows revision 1");
    EXPECT_OK(apply(&late, differences_of(&server, 0)));
    EXPECT_OK(apply(&client, second));
    EXPECT_OK(apply(&client, first));
    for (const wood *copy = &client; copy; copy = copy == &client ? &late : NULL) {
        EXPECT_OK(
            lw_voxel_apply_differences(copy->voxel, ground.at, ground.size, NULL, &test_error));
        plants seen = plants_in(copy, box);
        EXPECT(!plant_with(seen, gone[0]) && !plant_with(seen, gone[1]));
        EXPECT(sum_of(seen) == sum_of(plants_in(&server, box)));
        EXPECT(lw_flora_hash(copy->flora) == lw_flora_hash(server.flora));
    }
    EXPECT_OK(lw_flora_define_soil(client.flora, "grass", 0.1, &test_error));
    EXPECT_ERROR(apply(&client, second), LW_ERROR_ARGUMENT, "other species or soils");
    lwi_free(ground.at);
    wood_end(&late);
    wood_end(&client);
    wood_end(&server);
}

#define TWO_SPECIES                                                                                \
    "{\"soils\": {\"rock\": 0.5}, \"species\": [{\"name\": \"oak\", \"collision_radius\": 0.3},"   \
    " {\"name\": \"ivy\", \"density\": 1, \"spacings\": {\"oak\": [0.4, 0.5]}}]}"

static wood small_changed_wood(void)
{
    wood place = wood_on(hot_ground(0, 0), TWO_SPECIES);
    EXPECT_OK(
        lw_flora_remove(place.flora, plants_in(&place, box_at(middle, 20)).at, 1, &test_error));
    place_at(&place, "oak", middle, 0);
    lw_flora_clearing glade = {5, {{MIDDLE, 0, MIDDLE}, {MIDDLE + 2, 0, MIDDLE}}, 3, 0, 1};
    EXPECT_OK(lw_flora_set_clearings(place.flora, &glade, 1, &test_error));
    return place;
}

static void use(const lw_flora *flora, lw_flora_stand *list)
{
    lw_box box = box_at(middle, 4);
    lw_status status = lw_flora_in_box(flora, &box, NULL, list, &test_error);
    EXPECT(status == LW_OK || status == LW_ERROR_ARGUMENT);
}

TEST(a_damaged_message_is_refused_or_harmless)
{
    wood place = small_changed_wood();
    lwi_bytes whole = differences_of(&place, 0), message = differences_of(&place, 0);
    uint64_t hash = lw_flora_hash(place.flora);
    for (message.size = 0; message.size < whole.size; message.size++)
        EXPECT_ERROR(apply(&place, message), LW_ERROR_DAMAGED, "cut short");
    size_t refused = 0, summed = whole.size - sizeof(uint64_t);
    for (size_t i = 0; i < summed; i++) {
        memcpy(message.at, whole.at, whole.size);
        message.at[i] ^= 0x7f;
        EXPECT(apply(&place, message) != LW_OK && lw_flora_hash(place.flora) == hash);
        /* Past the heading, with a checksum to match. */
        if (i < 40)
            continue;
        uint64_t checksum = lwi_checksum_of(message.at, summed);
        memcpy(message.at + summed, &checksum, sizeof checksum);
        refused += apply(&place, message) != LW_OK;
        use(place.flora, place.list);
        EXPECT_OK(apply(&place, whole));
    }
    EXPECT(refused > 50);
    wood_end(&place);
}

TEST(a_damaged_or_newer_save_is_refused_or_harmless)
{
    wood place = small_changed_wood();
    lw_archive *archive;
    lw_archive_section section;
    lw_flora_desc desc = {sizeof desc, .terrain = place.terrain};
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_flora_save(place.flora, archive, "flora", &test_error));
    EXPECT(lw_archive_find_section(archive, "flora", &section, sizeof section) == LW_OK);
    unsigned char *bytes = (unsigned char *)section.bytes;
    size_t refused = 0;
    for (size_t i = 0; i < section.size; i++) {
        lw_flora *flora = NULL;
        bytes[i] ^= 0x7f;
        lw_status status = lw_flora_load(NULL, &desc, archive, "flora", &flora, &test_error);
        bytes[i] ^= 0x7f;
        EXPECT(i >= 4 ||
               (status == LW_ERROR_UNSUPPORTED && strstr(test_error.message, "placed by version")));
        refused += status != LW_OK;
        if (flora && i % 8 >= 6)
            use(flora, place.list);
        lw_flora_destroy(flora);
    }
    EXPECT(refused > 200, "%zu of %zu", refused, (size_t)section.size);
    lw_archive_destroy(archive);
    wood_end(&place);
}
