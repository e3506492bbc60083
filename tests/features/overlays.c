/* Roads and fields. */
#include "worlds.h"

#include <stdio.h>

static const char *material_name(const world *w, uint32_t id)
{
    lw_material *materials = test_alloc(LW_TERRAIN_MAX_MATERIALS, sizeof *materials);
    size_t count;
    EXPECT(lw_terrain_list_materials(w->terrain, materials, sizeof *materials,
                                     LW_TERRAIN_MAX_MATERIALS, &count) == LW_OK);
    EXPECT(id < count);
    return materials[id].name;
}

static lw_overlay_desc overlay(const world *w, const char *name, const lwi_vec3 *points,
                               uint32_t count)
{
    lw_overlay_desc desc;
    lw_overlay_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.material = material_name(w, 1);
    desc.points = &points->x;
    desc.point_count = count;
    return desc;
}

static void set(world *w, const lw_overlay_desc *desc, lw_box *change)
{
    EXPECT_OK(lw_terrain_set_overlays(w->terrain, desc, 1, change, &test_error));
}

static lw_material_mix mix_at(const world *w, lwi_vec3 at)
{
    lw_material_mix mix;
    at = lwi_datum_lift(w->datum, at, height_at(w, at, 0));
    EXPECT(lw_terrain_mixes(w->terrain, &at.x, NULL, 1, 0, &mix) == LW_OK);
    return mix;
}

static bool is_painted(const world *w, lwi_vec3 at, uint32_t material)
{
    lw_material_mix mix = mix_at(w, at);
    return mix.material[0] == material && mix.weight[0] == 255;
}

/* Land with no river or lake within 150 m. */
static lwi_vec3 dry_land(const world *w)
{
    for (uint32_t i = 0;; i++) {
        double size;
        lwi_vec3 at = scattered(w, by_the_water(w, i, &size), 2000, i);
        lwi_pull least, most;
        if (height_at(w, at, 0) > 5 && !lwi_features_bounds(w->features, at, 150, 0, &least, &most))
            return at;
    }
}

static bool holds(const lw_box *change, lwi_vec3 at)
{
    lwi_extent box = {lwi_vec3_at(change->least), lwi_vec3_at(change->most)};
    return lwi_extents_touch(&box, &(lwi_extent){at, at});
}

TEST(a_road_takes_its_altitudes_and_leaves_no_trace)
{
    for (world_kind kind = ISLAND; kind <= SMALL_PLANET; kind += SMALL_PLANET) {
        world w = make_world(kind, 1, 1);
        lwi_vec3 site = dry_land(&w), places[300];
        double base = height_at(&w, site, 0), before[300];
        for (uint32_t i = 0; i < 300; i++)
            before[i] = height_at(&w, places[i] = scattered(&w, site, 70, i), 0);
        uint64_t bare = lw_terrain_hash(w.terrain);
        lwi_vec3 ends[2] = {lwi_datum_lift(w.datum, moved(&w, site, -50, 0), base - 6),
                            lwi_datum_lift(w.datum, moved(&w, site, 50, 0), base + 4)};
        lw_overlay_desc road = overlay(&w, "road", ends, 2);
        road.flags |= LW_OVERLAY_OWN_ALTITUDES;
        road.width = 6;
        lw_box change;
        set(&w, &road, &change);
        for (int x = -50; x <= 50; x += 5) {
            lwi_vec3 at = moved(&w, site, x, x % 2 ? 2.9 : -2.9);
            EXPECT(fabs(height_at(&w, at, 0) - (base - 1 + 0.1 * x)) < 0.03, "%s: %d", w.name, x);
            EXPECT(is_painted(&w, at, 1));
        }
        uint32_t moved_count = 0;
        for (uint32_t i = 0; i < 300; i++) {
            double now = height_at(&w, places[i], 0);
            moved_count += now != before[i];
            EXPECT(now == before[i] ||
                   (holds(&change, lwi_datum_lift(w.datum, places[i], now)) &&
                    holds(&change, lwi_datum_lift(w.datum, places[i], before[i]))));
        }
        EXPECT(moved_count > 10 && moved_count < 50, "%u", moved_count);
        set(&w, &road, &change);
        EXPECT(change.least[0] > change.most[0]);
        EXPECT_OK(lw_terrain_remove_overlays(w.terrain, &road.name, 1, &change, &test_error));
        EXPECT(holds(&change, ends[0]) && lw_terrain_hash(w.terrain) == bare);
        for (uint32_t i = 0; i < 300; i++)
            EXPECT(height_at(&w, places[i], 0) == before[i]);
        free_world(&w);
    }
}

TEST(a_field_is_a_plane_within_its_outline_and_may_only_paint)
{
    world w = make_world(ISLAND, 1, 1);
    lwi_vec3 site = dry_land(&w), corners[6];
    static const double outline[6][2] = {{0, 0}, {60, 0}, {60, 20}, {20, 20}, {20, 60}, {0, 60}};
    for (int i = 0; i < 6; i++)
        corners[i] = moved(&w, site, outline[i][0], outline[i][1]);
    lwi_vec3 arm = moved(&w, site, 50, 10), notch = moved(&w, site, 40, 40);
    double arm_height = height_at(&w, arm, 0), notch_height = height_at(&w, notch, 0);
    lw_overlay_desc field = overlay(&w, "field", corners, 6);
    field.shape = LW_OVERLAY_AREA;
    field.flags = LW_OVERLAY_PAINT;
    set(&w, &field, NULL);
    EXPECT(is_painted(&w, arm, 1) && !is_painted(&w, notch, 1));
    EXPECT(height_at(&w, arm, 0) == arm_height);

    field.flags = LW_OVERLAY_LEVEL;
    field.material = NULL;
    set(&w, &field, NULL);
    EXPECT(!is_painted(&w, arm, 1) && height_at(&w, notch, 0) == notch_height);
    double ends =
        height_at(&w, moved(&w, site, 2, 10), 0) + height_at(&w, moved(&w, site, 58, 4), 0);
    EXPECT(fabs(ends / 2 - height_at(&w, moved(&w, site, 30, 7), 0)) < 0.01);
    EXPECT(fabs(height_at(&w, arm, 0) - arm_height) < 10);

    lw_overlay_desc both[2] = {overlay(&w, "b", corners, 3), overlay(&w, "a", corners, 3)};
    both[1].material = material_name(&w, 2);
    EXPECT_OK(lw_terrain_set_overlays(w.terrain, both, 2, NULL, &test_error));
    EXPECT(is_painted(&w, corners[1], 1));
    both[1].priority = 1;
    set(&w, &both[1], NULL);
    EXPECT(is_painted(&w, corners[1], 2));
    free_world(&w);
}

TEST(a_road_does_not_dam_a_river)
{
    world w = make_world(HEXAGONS, 1, 1);
    const lwi_reach *reach = &w.features->rivers.reaches[3];
    lwi_vec3 ends[2] = {moved(&w, reach->from, -500, 0), moved(&w, reach->from, 500, 0)};
    ends[0].y = ends[1].y = reach->level[0] + 10;
    double bed = height_at(&w, reach->from, 0);
    lw_overlay_desc road = overlay(&w, "road", ends, 2);
    road.flags |= LW_OVERLAY_OWN_ALTITUDES;
    set(&w, &road, NULL);
    EXPECT(height_at(&w, reach->from, 0) == bed && bed < reach->level[0]);
    EXPECT(fabs(height_at(&w, ends[0], 0) - ends[0].y) < 0.02);
    free_world(&w);
}

static world reloaded(const world *w)
{
    lw_archive *archive = NULL;
    world copy = {.name = w->name};
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_terrain_save(w->terrain, archive, "terrain", &test_error));
    EXPECT_OK(lw_terrain_load(NULL, archive, "terrain", &copy.terrain, &test_error));
    lw_archive_destroy(archive);
    copy.features = copy.terrain->features;
    copy.datum = &copy.features->datum;
    return copy;
}

/* A loaded terrain has indexed its overlays all at once, and knows nothing of their history. */
TEST(overlays_after_many_changes_equal_a_loaded_copy)
{
    enum {
        NAMES = 150
    };
    world w = make_world(HEIGHTMAP, 1, 1);
    lwi_vec3 site = {3000, 0, 2000};
    bool present[NAMES] = {false};
    lw_overlay_desc desc = overlay(&w, "", &site, 3);
    for (uint32_t i = 0; i < 700; i++) {
        uint32_t index = lwi_below(8, i, NAMES);
        char name[16];
        snprintf(name, sizeof name, "%u", index);
        lwi_vec3 points[3] = {scattered(&w, site, 300, i)};
        points[1] = scattered(&w, points[0], 60, i + 1000);
        points[2] = scattered(&w, points[1], 60, i + 2000);
        desc.name = name;
        desc.points = &points->x;
        desc.shape = i % 2;
        bool removes = present[index] && i % 3 == 0;
        if (removes)
            EXPECT_OK(lw_terrain_remove_overlays(w.terrain, &desc.name, 1, NULL, &test_error));
        else
            set(&w, &desc, NULL);
        present[index] = !removes;
    }
    lw_overlay infos[NAMES];
    size_t count, wanted = 0;
    EXPECT(lw_terrain_list_overlays(w.terrain, infos, sizeof *infos, NAMES, &count) == LW_OK);
    for (uint32_t i = 0; i < NAMES; i++)
        wanted += present[i];
    EXPECT(count == wanted);
    for (size_t i = 0; i < count; i++)
        EXPECT(present[strtol(infos[i].name, NULL, 10)] &&
               (i == 0 || strcmp(infos[i - 1].name, infos[i].name) < 0));
    world copy = reloaded(&w);
    EXPECT(lw_terrain_hash(copy.terrain) == lw_terrain_hash(w.terrain));
    for (uint32_t i = 0; i < 2000; i++) {
        double size;
        lwi_vec3 at = i % 2 ? scattered(&w, site, 350, i) : by_the_water(&w, i, &size);
        EXPECT(height_at(&w, at, 0) == height_at(&copy, at, 0));
        EXPECT(water_at(&w, at, 0).level == water_at(&copy, at, 0).level);
    }
    free_world(&copy);
    free_world(&w);
}

TEST(a_refused_call_names_its_cause_and_changes_nothing)
{
    world w = make_world(ISLAND, 1, 1);
    lwi_vec3 points[2] = {{4000, 0, 4000}, {4100, 0, 4000}}, bad[2] = {{0, 0, 0}, {NAN, 0, 0}};
    lw_overlay_desc good = overlay(&w, "road", points, 2), pair[2] = {good, good};
    set(&w, &good, NULL);
    uint64_t hash = lw_terrain_hash(w.terrain);
    pair[0].width = 9;
#define REFUSED(field, value, status, words)                                                       \
    pair[1] = good;                                                                                \
    pair[1].name = "lane";                                                                         \
    pair[1].field = value;                                                                         \
    EXPECT_ERROR(lw_terrain_set_overlays(w.terrain, pair, 2, NULL, &test_error), status, words)
    REFUSED(name, "road", LW_ERROR_ARGUMENT, "comes twice");
    REFUSED(name, NULL, LW_ERROR_ARGUMENT, "overlay 1: name");
    REFUSED(material, "cheese", LW_ERROR_NOT_FOUND, "cheese");
    REFUSED(width, -1, LW_ERROR_ARGUMENT, "width is -1");
    REFUSED(shoulder, NAN, LW_ERROR_ARGUMENT, "shoulder");
    REFUSED(flags, 0, LW_ERROR_ARGUMENT, "neither");
    REFUSED(shape, LW_OVERLAY_AREA, LW_ERROR_ARGUMENT, "point_count is 2");
    REFUSED(points, &bad->x, LW_ERROR_ARGUMENT, "point 1");
    bad[1].x = 1e12;
    REFUSED(points, &bad->x, LW_ERROR_ARGUMENT, "steps");
    const char *names[] = {"road", "lane"};
    EXPECT_ERROR(lw_terrain_remove_overlays(w.terrain, names, 2, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "lane");
    EXPECT(lw_terrain_hash(w.terrain) == hash);
    free_world(&w);
}

/* An endless plain at 30 m, with a pit 10 m deep whose side runs from x = 10 to 50. */
static lw_terrain *pitted_plain(const char *shapes)
{
    char json[400];
    int size = snprintf(json, sizeof json,
                        "{\"types\": [{\"name\": \"slab\", \"occurs\": \"1\", \"shapes\": [%s], "
                        "\"paint\": [{\"material\": \"gravel\"}]}]}",
                        shapes);
    lw_terrain *terrain = NULL;
    EXPECT_OK(lw_terrain_create(NULL, NULL, &terrain, &test_error));
    EXPECT_OK(lw_terrain_read_json(terrain, json, (size_t)size, &test_error));
    EXPECT_OK(lw_terrain_set_only_type(terrain, "slab", &test_error));
    lw_overlay_desc pit;
    lw_overlay_desc_init(&pit, sizeof pit);
    pit.name = "pit";
    pit.flags = LW_OVERLAY_LEVEL | LW_OVERLAY_OWN_ALTITUDES;
    pit.points = (const double[]){0, 20, -100, 0, 20, 100};
    pit.point_count = 2;
    pit.width = 20;
    pit.shoulder = 40;
    EXPECT_OK(lw_terrain_set_overlays(terrain, &pit, 1, NULL, &test_error));
    return terrain;
}

TEST(a_cave_leaves_no_scar_where_the_ground_is_lowered_toward_it)
{
    lw_terrain *solid = pitted_plain("");
    lw_terrain *hollow = pitted_plain(
        "{\"removes\": 30, \"extent\": 8, \"density\": \"max(density, 3 - abs(altitude - 19))\"}");
    for (int x = 0; x < 60; x++) {
        const double at[] = {x, 19, 0};
        double heights[2];
        float density, low, high;
        EXPECT_OK(lw_terrain_heights(solid, at, 1, 0, &heights[0]));
        EXPECT_OK(lw_terrain_heights(hollow, at, 1, 0, &heights[1]));
        EXPECT(fabs(heights[0] - heights[1]) < 0.02, "at %d: %g, not %g", x, heights[1],
               heights[0]);
        EXPECT_OK(lw_terrain_density(hollow, at, 1, 0, &density));
        EXPECT_OK(lw_terrain_bounds(hollow, &(lw_box){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}},
                                    0, &low, &high));
        EXPECT(low <= density && density <= high && (x < 50 || density > 2), "at %d", x);
    }
    lw_terrain_destroy(solid);
    lw_terrain_destroy(hollow);
}

TEST(a_path_is_painted_on_carved_ground_but_not_in_the_cave_under_it)
{
    lw_terrain *terrain =
        pitted_plain("{\"removes\": 30, \"extent\": 8, \"density\": \"max(density, "
                     "max(altitude - 26, 2 - abs(altitude - 18)))\"}");
    lw_overlay_desc path;
    lw_overlay_desc_init(&path, sizeof path);
    path.name = "path";
    path.material = "road";
    path.flags = LW_OVERLAY_PAINT;
    path.points = (const double[]){200, 0, -50, 200, 0, 50};
    path.point_count = 2;
    EXPECT_OK(lw_terrain_set_overlays(terrain, &path, 1, NULL, &test_error));
    /* On the carved ground, under it, on the cave's floor, and off the path. */
    const double at[4][3] = {{200, 26, 0}, {200, 24, 0}, {200, 16, 0}, {210, 26, 0}};
    uint32_t road;
    lw_material_mix mixes[4], alone;
    EXPECT_OK(lw_terrain_find_material(terrain, "road", &road, &test_error));
    EXPECT_OK(lw_terrain_mixes(terrain, at[0], NULL, 4, 0, mixes));
    for (size_t i = 0; i < 4; i++) {
        EXPECT((mixes[i].material[0] == road) == (i == 0) && mixes[i].weight[0] == 255, "%zu", i);
        EXPECT_OK(lw_terrain_mixes(terrain, at[i], NULL, 1, 0, &alone));
        EXPECT(memcmp(&alone, &mixes[i], sizeof alone) == 0, "%zu", i);
    }
    lw_terrain_destroy(terrain);
}
