/* Species as data, and bad input. */
#include "woods.h"

#include <stdio.h>

static lw_status read_json(const wood *place, const char *json)
{
    return lw_flora_read_json(place->flora, json, strlen(json), &test_error);
}

TEST(every_built_in_species_has_a_shape_that_grows)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_flora_info info;
    lw_flora_get_info(place.flora, &info, sizeof info);
    EXPECT(info.species_count >= 24);
    uint32_t forms = 0;
    for (uint32_t species = 0; species < info.species_count; species++) {
        lw_tree_desc shape, other;
        lw_tree *tree;
        EXPECT(!lw_flora_get_shape(place.flora, species, 0, &shape, sizeof shape) &&
               !lw_flora_get_shape(place.flora, species, 1, &other, sizeof other) &&
               shape.seed != other.seed);
        shape.points = 50;
        EXPECT_OK(lw_tree_create(NULL, &shape, &tree, &test_error));
        lw_tree_destroy(tree);
        forms |= 1u << shape.form;
    }
    EXPECT(forms == (2u << LW_TREE_CACTUS) - 1);
    wood_end(&place);
}

TEST(species_set_by_calls_equal_those_read_from_json)
{
    wood place = wood_on(hot_ground(0, 0), NULL),
         other = wood_on(hot_ground(0, 0), lw_flora_built_in(0));
    lw_flora_species_desc *descs = test_alloc(LW_FLORA_MAX_SPECIES, sizeof *descs);
    uint32_t count = 0;
    while (lw_flora_get_species(place.flora, count, &descs[count], sizeof *descs) == LW_OK)
        count++;
    EXPECT(lw_flora_hash(other.flora) != lw_flora_hash(place.flora));
    EXPECT_OK(lw_flora_define_species(other.flora, descs, count, &test_error));
    EXPECT(lw_flora_hash(other.flora) == lw_flora_hash(place.flora));

    /* One of its own, whose pointers the call outlives. */
    descs[14].density = 3;
    EXPECT_OK(lw_flora_define_species(place.flora, &descs[14], 1, &test_error));
    EXPECT(lw_flora_get_species(place.flora, 14, descs, sizeof *descs) == LW_OK &&
           descs->density == 3);
    EXPECT(!strcmp(descs->name, "liana") && descs->spacing_count == 3);
    wood_end(&other);
    wood_end(&place);
}

TEST(a_bad_species_is_refused_with_its_place_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"\"densty\": 3", "densty"},
        {"\"density\": -1", "density is -1"},
        {"\"density\": 100000, \"spacing\": 50", "too dense"},
        {"\"rainfall\": [1, 3, 2, 4]", "must not fall"},
        {"\"variants\": [0, 1.5, 0]", "whole"},
        {"\"form\": \"moss\"", "unknown form"},
        {"\"trunk_radius\": 9", "trunk_radius"},
        {"\"spacings\": {\"elm\": 3}", "no species"},
        {"\"spacings\": {\"oak\": [3]}", "[least, most]"},
        {"\"density\": 1, \"spacings\": {\"oak\": [3, 2]}", "most is 2"},
        {"\"density\": 1, \"spacings\": {\"ivy\": [1, 2]}", "hosts of its own"}};
    wood place = wood_on(hot_ground(0, 0), NULL);
    uint64_t hash = lw_flora_hash(place.flora);
    for (size_t i = 0; i < LWI_COUNT(cases); i++) {
        char json[200];
        snprintf(json, sizeof json,
                 "{\"species\": [{\"name\": \"good\"},\n{\"name\": \"bad\", %s}]}", cases[i][0]);
        EXPECT(read_json(&place, json) != LW_OK && strstr(test_error.message, cases[i][1]) &&
                   test_error.line == 2,
               "%s: %s", json, test_error.message);
    }
    EXPECT_ERROR(read_json(&place, "{\"soils\": {\"sand\": 2}}"), LW_ERROR_ARGUMENT, "fertility");
    EXPECT(lw_flora_hash(place.flora) == hash);
    wood_end(&place);
}

TEST(bad_arguments_are_refused)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_flora *flora;
    float out[4 * LW_FLORA_PARTS];
    const double zero[3] = {0}, nan[3] = {NAN};
    lw_box box = box_at((lwi_vec3){0, LEVEL, 0}, 9);
    EXPECT_ERROR(lw_flora_create(NULL, NULL, &flora, &test_error), LW_ERROR_ARGUMENT,
                 "needs a terrain");
    EXPECT(plants_in(&place, box).count > 0);
    box.most[0] = NAN;
    EXPECT_ERROR(lw_flora_in_box(place.flora, &box, NULL, place.list, &test_error),
                 LW_ERROR_ARGUMENT, "NaN");
    EXPECT(plants_listed(place.list).count == 0);
    box = box_at((lwi_vec3){0, 0, 0}, INFINITY);
    EXPECT_ERROR(lw_flora_in_box(place.flora, &box, NULL, place.list, &test_error),
                 LW_ERROR_ARGUMENT, "too many at once");
    EXPECT(plants_seen(&place, box, 1e6).count == 0 &&
           plants_in(&place, box_at((lwi_vec3){1e200, 0, 0}, 9)).count == 0);
    lw_flora_plant plant = {.species = 999, .scale = 1};
    EXPECT_ERROR(lw_flora_place(place.flora, &plant, 1, NULL, &test_error), LW_ERROR_NOT_FOUND,
                 "species 999");
    EXPECT_ERROR(lw_flora_sway(place.flora, &plant, 1, zero, 0, out, &test_error),
                 LW_ERROR_ARGUMENT, "plant 0");
    EXPECT_ERROR(lw_flora_sway(place.flora, NULL, 0, nan, 0, out, &test_error), LW_ERROR_ARGUMENT,
                 "wind");
    EXPECT_ERROR(lw_flora_light(place.flora, zero, 1, zero, out, &test_error), LW_ERROR_ARGUMENT,
                 "toward");
    EXPECT_ERROR(lw_flora_light(place.flora, nan, 1, NULL, out, &test_error), LW_ERROR_ARGUMENT,
                 "position");
    EXPECT_ERROR(lw_flora_scatter(place.flora, NULL, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "species_count");
    EXPECT_ERROR(lw_flora_set_clearings(place.flora,
                                        &(lw_flora_clearing){.flags = LW_FLORA_SQUARE_ENDS}, 1,
                                        &test_error),
                 LW_ERROR_ARGUMENT, "length");
    EXPECT_ERROR(lw_flora_write_differences(place.flora, 1, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "write");
    wood_end(&place);
}
