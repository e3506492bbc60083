/* Types and materials as data, and saves. */
#include "grounds.h"

#include "core/archive.h"

static lw_status read_text(lw_terrain *terrain, const char *text)
{
    return lw_terrain_read_json(terrain, text, strlen(text), &test_error);
}

static lw_status set_height(lw_terrain *terrain, const char *formula)
{
    lw_terrain_part_desc part = {
        .size = sizeof part, .kind = LW_TERRAIN_PART_HEIGHT, .formula = formula};
    lw_terrain_type_desc desc;
    lw_terrain_type_desc_init(&desc, sizeof desc);
    desc.name = "plains";
    desc.parts = &part;
    desc.part_count = 1;
    return lw_terrain_define_type(terrain, &desc, &test_error);
}

/* The map is 24 km wide and 100 m high, and one layer runs from `west` to `east`. */
static lw_terrain *make_gradient(const char *name, float west, float east, float rainfall)
{
    lw_surface *map = make_map(LW_SURFACE_GRID, 0, 1000);
    const char *names[] = {"elevation", "rainfall", name};
    const float ends[][2] = {{100, 100}, {rainfall, rainfall}, {west, east}};
    for (int layer = 0; layer < 3; layer++) {
        float values[24 * 24];
        for (int i = 0; i < 24 * 24; i++)
            values[i] = (float)lwi_lerp(ends[layer][0], ends[layer][1], i % 24 / 23.0);
        EXPECT_OK(lw_surface_set_layer(map, names[layer], LW_LAYER_F32, values, LWI_COUNT(values),
                                       &test_error));
    }
    lw_terrain *terrain = make_terrain(NULL, map, NULL);
    lw_surface_destroy(map);
    return terrain;
}

static double mean_weight(const lw_terrain *terrain, double x, const char *material)
{
    double sum = 0;
    for (int i = 0; i < 200; i++) {
        lwi_vec3 at = {x, 0, 120.0 * i};
        sum += weight_at(terrain, at_altitude(0, at, height_at(terrain, at, 0)), material);
    }
    return sum / 200;
}

TEST(formulas_give_what_arithmetic_does)
{
    /* On the plain, ground is 30 and rainfall is 800. */
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"1 - 2 * -ground / 4 - 3", 13},
                 {"ground * (rainfall - 790) / (ruggedness * 0 + 3)", 100},
                 {"mix(ground, rainfall, 0.5)", 415},
                 {"clamp(rainfall, 0, ground) + min(ground, 2)", 32},
                 {"length(ground, rainfall / 20)", 50},
                 {"smoothstep(40, 0, ground)", 0.15625},
                 {"terrace(ground, 4, 28) + terrace(30, 4, 28)", 56},
                 {"wave(ground, 80)", -0.5},
                 {"volcanism * (fbm() + 3) + is(ground, 30) # none", 1},
                 {"sqrt(abs(5 - ground)) + sqrt(-ground)", 5},
                 {"rainfall / max(ground, 1)", 80.0 / 3}};
    lw_terrain *terrain = make_terrain(NULL, NULL, "plains");
    for (size_t i = 0; i < LWI_COUNT(cases); i++) {
        EXPECT_OK(set_height(terrain, cases[i].text));
        double added = height_at(terrain, (lwi_vec3){5, 0, 7}, 0) - 30;
        EXPECT(fabs(added - cases[i].value) < 1e-9, "%s is %g", cases[i].text, added);
    }
    lw_terrain_destroy(terrain);
}

TEST(a_bad_formula_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"1 +", "column 4: expected a value"},
        {"grond", "the nearest is \"ground\""},
        {"fbn(scale=3)", "the nearest is \"fbm\""},
        {"fbm(scale=ground)", "scale must be a number"},
        {"fbm(octaves=2.5)", "whole"},
        {"slope", "known only to paint"},
        {"altitude", "a shape's density"},
        {"1 / ground", "may be 0"},
        {"1 / 0", "may be 0"},
        {"1e300 * 1e300", "may grow"},
        {"wave(ground, ground)", "period of wave"},
        {"min(1)", "expected \",\""},
        {"2 3", "an operator"},
        {"((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))", "deep"}};
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    uint64_t hash = lw_terrain_hash(terrain);
    for (size_t i = 0; i < LWI_COUNT(cases); i++)
        EXPECT_ERROR(set_height(terrain, cases[i][0]), LW_ERROR_ARGUMENT, cases[i][1]);
    EXPECT(lw_terrain_hash(terrain) == hash);
    lw_terrain_destroy(terrain);
}

TEST(bad_json_is_located_and_changes_nothing)
{
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    uint64_t hash = lw_terrain_hash(terrain);
    EXPECT_ERROR(
        read_text(
            terrain,
            "{\"materials\": [{\"name\": \"new\", \"colour\": [0, 0, 0]}],\n"
            "\"types\": [{\"name\": \"ice\"}, {\"name\": \"b\",\n\"height\": \"2 * grond\"}]}"),
        LW_ERROR_ARGUMENT, "line 3, column 16: unknown name \"grond\"");
    EXPECT_ERROR(read_text(terrain, "{\"types\": [{\"name\": \"a\", \"hieght\": \"1\"}]}"),
                 LW_ERROR_ARGUMENT, "\"hieght\"");
    EXPECT_ERROR(
        read_text(terrain,
                  "{\"types\": [{\"name\": \"a\", \"paint\": [\n{\"material\": \"gras\"}]}]}"),
        LW_ERROR_NOT_FOUND, "line 2, column 14: unknown material \"gras\"");
    EXPECT_ERROR(
        read_text(terrain, "{\"types\": [{\"name\": \"a\", \"let\": {\"slope\": \"1\"}}]}"),
        LW_ERROR_ARGUMENT, "is taken");
    EXPECT_ERROR(
        read_text(terrain, "{\"materials\": [{\"name\": \"a\", \"colour\": [255, 0, 0]}]}"),
        LW_ERROR_ARGUMENT, "colour is 255");
    EXPECT(lw_terrain_hash(terrain) == hash);
    lw_terrain_destroy(terrain);
}

TEST(a_type_can_be_near_one_that_comes_later_in_its_text)
{
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    EXPECT_OK(read_text(
        terrain,
        "{\"types\": [{\"name\": \"a\", \"occurs\": \"20\", \"paint\": [{\"material\": \"coal\"}, "
        "{\"material\": \"salt\", \"where\": \"near(b)\"}]}, {\"name\": \"b\", \"occurs\": "
        "\"8\"}]}"));
    EXPECT(fabs(weight_at(terrain, (lwi_vec3){0, 30, 0}, "salt") - 0.4) < 0.005);
    lw_terrain_destroy(terrain);
}

TEST(lets_may_come_in_any_order_but_not_in_a_circle)
{
    lw_terrain *terrain = make_terrain(NULL, NULL, "ice");
    EXPECT_OK(read_text(terrain, "{\"types\": [{\"name\": \"ice\", \"height\": \"a\", \"let\": "
                                 "{\"a\": \"b + c\", \"b\": \"2 * c\", \"c\": \"5\"}}]}"));
    EXPECT(fabs(height_at(terrain, (lwi_vec3){0, 0, 0}, 0) - 45) < 1e-9);
    EXPECT_ERROR(
        read_text(terrain,
                  "{\"types\": [{\"name\": \"ice\", \"let\": {\"a\": \"b\", \"b\": \"a\"}}]}"),
        LW_ERROR_ARGUMENT, "unknown name \"b\"");
    lw_terrain_destroy(terrain);
}

TEST(the_built_in_texts_make_the_built_in_terrain)
{
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.flags = LW_TERRAIN_EMPTY;
    lw_terrain *empty, *usual = make_terrain(NULL, NULL, NULL);
    EXPECT_OK(lw_terrain_create(NULL, &desc, &empty, &test_error));
    EXPECT(info_of(empty).type_count == 0 && info_of(empty).material_count == 0);
    EXPECT(density_at(empty, (lwi_vec3){99, 31, 5}, 0) == 1);
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; lw_terrain_built_in(i); i++)
            EXPECT_OK(read_text(empty, lw_terrain_built_in(i)));
    EXPECT(lw_terrain_hash(empty) == lw_terrain_hash(usual));
    lw_terrain_destroy(empty);
    lw_terrain_destroy(usual);
}

TEST(a_terrain_needs_heights_and_known_names)
{
    lw_surface *map = make_map(LW_SURFACE_GRID, 0, 1);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    lw_terrain *terrain;
    desc.only_type = "dessert";
    EXPECT_ERROR(lw_terrain_create(NULL, &desc, &terrain, &test_error), LW_ERROR_NOT_FOUND,
                 "\"desert\"");
    desc.only_type = NULL;
    desc.surface = map;
    EXPECT_OK(lw_surface_remove_layer(map, "elevation", &test_error));
    EXPECT_ERROR(lw_terrain_create(NULL, &desc, &terrain, &test_error), LW_ERROR_NOT_FOUND,
                 "elevation");
    lw_surface_destroy(map);
}

TEST(grass_dries_before_the_desert_has_any_share)
{
    lw_terrain *terrain = make_gradient("rainfall", 1200, 50, 0);
    float share;
    EXPECT_OK(lw_terrain_shares(terrain, 0, (double[]){16000, 0, 9000}, 1, &share));
    EXPECT(share == 0);
    EXPECT(mean_weight(terrain, 2000, "dry_grass") < 0.05);
    EXPECT(mean_weight(terrain, 16000, "dry_grass") > 0.5);
    EXPECT(mean_weight(terrain, 23000, "dune_sand") > 0.5);
    lw_terrain_destroy(terrain);
}

TEST(volcanic_rock_comes_up_in_a_desert_near_a_volcano)
{
    lw_terrain *terrain = make_gradient("volcanism", 0, 1, 50);
    double rock[2] = {0, 0};
    for (int i = 0; i < 10; i++)
        for (int side = 0; side < 2; side++)
            rock[side] += mean_weight(terrain, side ? 24000 + 3000 * i : -3000 * i, "basalt");
    EXPECT(rock[0] == 0 && rock[1] > 0.2, "%g and %g", rock[0], rock[1]);
    EXPECT(mean_weight(terrain, 24000, "dune_sand") > 0.1);
    lw_terrain_destroy(terrain);
}

TEST(of_two_equal_types_the_higher_shows)
{
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    EXPECT_OK(read_text(
        terrain,
        "{\"types\": [{\"name\": \"a\", \"occurs\": \"9\", \"paint\": [{\"material\": \"sand\"}]}, "
        "{\"name\": \"b\", \"occurs\": \"9\", \"height\": \"20 * wave(downwind, 160)\", \"paint\": "
        "[{\"material\": \"basalt\"}]}]}"));
    lwi_vec3 crest = {0, 40, 0}, trough = {100, 20, 0};
    EXPECT(fabs(density_at(terrain, crest, 0)) < 1e-6 &&
           fabs(density_at(terrain, trough, 0)) < 1e-6);
    EXPECT(weight_at(terrain, crest, "basalt") > 0.99 && weight_at(terrain, trough, "sand") > 0.99);
    lw_terrain_destroy(terrain);
}

TEST(a_save_opens_on_the_same_ground_and_can_be_patched)
{
    lw_planet *planet = make_planet(1000, 200000, 1);
    lw_terrain *terrain = make_terrain(planet, NULL, NULL), *loaded;
    EXPECT_OK(read_text(terrain, "{\"types\": [{\"name\": \"desert\", \"paint\": [{\"material\": "
                                 "\"salt\", \"where\": \"near(ice)\"}]}]}"));
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_terrain_save(terrain, archive, "terrain", &test_error));
    EXPECT_OK(lw_terrain_load(NULL, archive, "terrain", &loaded, &test_error));
    EXPECT(lw_terrain_hash(loaded) == lw_terrain_hash(terrain));
    for (uint64_t i = 0; i < 300; i++) {
        lwi_vec3 at = random_ground(terrain, 200000, i);
        EXPECT(density_at(loaded, at, 1) == density_at(terrain, at, 1));
        EXPECT(weight_at(loaded, at, "sand") == weight_at(terrain, at, "sand"));
    }
    EXPECT_OK(set_height(loaded, "5"));
    EXPECT(lw_terrain_hash(loaded) != lw_terrain_hash(terrain));
    lw_archive_destroy(archive);
    lw_terrain_destroy(loaded);
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
}

/* Each loads soundly or is refused; the sanitizers judge the first. */
static int count_refusals(size_t stride)
{
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_terrain_save(terrain, archive, "terrain", &test_error));
    lw_terrain_destroy(terrain);
    lwi_section *section = &archive->sections[0];
    size_t size = section->size;
    int refused = 0;
    for (size_t at = 0; at < size; at += at < 60 || at + 900 > size ? 1 + stride / 40 : stride) {
        section->size = at;
        EXPECT(lw_terrain_load(NULL, archive, "terrain", &terrain, NULL) == LW_ERROR_DAMAGED);
        section->size = size;
        section->bytes[at] ^= 0x7f;
        lw_status status = lw_terrain_load(NULL, archive, "terrain", &terrain, NULL);
        EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED);
        if (status == LW_OK)
            EXPECT(isfinite(density_at(terrain, (lwi_vec3){1, 30, 1}, 0)) &&
                   info_of(terrain).type_count > 0);
        refused += status != LW_OK;
        section->bytes[at] ^= 0x7f;
        lw_terrain_destroy(terrain);
    }
    lw_archive_destroy(archive);
    return refused;
}

TEST(a_damaged_save_is_refused)
{
    EXPECT(count_refusals(199) > 100);
}

LONG_TEST(a_save_damaged_at_any_byte_is_refused_or_sound)
{
    EXPECT(count_refusals(1) > 5000);
}
