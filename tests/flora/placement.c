/* Where wild plants stand among each other. */
#include "woods.h"

#include <complex.h>

static const lwi_vec3 middle = {MIDDLE, LEVEL, MIDDLE};

/* Asks for a box as 27 uneven parts, in a shuffled order, and holds them against the whole. */
static void expect_parts_agree(const wood *place, lwi_vec3 centre, double reach, double distance)
{
    lw_box whole = box_at(centre, reach);
    plants all = plants_seen(place, whole, distance);
    EXPECT(all.count > 200, "%zu plants", all.count);
    const double cuts[4] = {0, 0.23, 0.5, 1};
    uint64_t sum = 0;
    size_t count = 0;
    for (int i = 0; i < 27; i++) {
        lw_box part;
        for (int axis = 0, which = i * 10 % 27; axis < 3; axis++, which /= 3) {
            part.least[axis] = whole.least[axis] + 2 * reach * cuts[which % 3];
            part.most[axis] = whole.least[axis] + 2 * reach * cuts[which % 3 + 1];
        }
        plants some = plants_seen(place, part, distance);
        sum += sum_of(some);
        count += some.count;
    }
    EXPECT(count == all.count && sum == sum_of(all), "%zu in parts, %zu whole", count, all.count);
    EXPECT(expect_spaced(place, all) > 10);
}

TEST(places_in_any_order_agree_and_keep_their_spacing)
{
    wood place = wood_on(hot_ground(0, 1), NULL);
    lwi_vec3 centres[] = {middle, {-7e8, 0, 3e8}};
    for (size_t i = 0; i < LWI_COUNT(centres); i++) {
        lw_terrain_heights(place.terrain, (const double *)&centres[i], 1, 0, &centres[i].y);
        expect_parts_agree(&place, centres[i], 32, 0);
    }
    wood_end(&place);
}

TEST(spacing_holds_over_the_edges_and_corners_of_a_planets_faces)
{
    const lwi_vec3 ways[] = {{1, 1, 1}, {-1, 0.3, 1}, {0, -1, 0}};
    const double radii[] = {400, 6371000};
    for (size_t k = 0; k < LWI_COUNT(radii); k++) {
        wood place = wood_on(hot_ground(radii[k], 0), NULL);
        for (size_t i = 0; i < LWI_COUNT(ways); i++) {
            lwi_vec3 way = lwi_unit(ways[i]);
            double altitude;
            lw_terrain_heights(place.terrain, (const double *)&way, 1, 0, &altitude);
            lwi_vec3 centre = lwi_scale(way, radii[k] + altitude);
            expect_parts_agree(&place, centre, 20, 0);
            if (i == 0)
                expect_parts_agree(&place, centre, 90, 1000);
        }
        wood_end(&place);
    }
}

TEST(tiles_cover_a_small_planet_once_and_evenly)
{
    wood place = wood_on(hot_ground(100, 0),
                         "{\"species\": [{\"name\": \"a\", \"density\": 400, \"spacing\": 2}]}");
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    desc.terrain = place.terrain;
    lw_tiling *tiling;
    EXPECT_OK(lw_tiling_create(NULL, &desc, &tiling, &test_error));
    uint64_t sum = 0;
    for (int i = 0; i < 24; i++) {
        lw_tile tile = {{i & 1, i >> 1 & 1}, 0, (uint16_t)(i / 4)}, at;
        EXPECT_OK(lw_flora_in_tile(place.flora, tiling, &tile, NULL, place.list, &test_error));
        plants some = plants_listed(place.list);
        sum += sum_of(some);
        for (size_t k = 0; k < some.count; k++)
            EXPECT(!lw_tiling_locate(tiling, some.at[k].position, 0, &at, NULL) &&
                   !memcmp(&at, &tile, sizeof at));
    }
    plants all = plants_in(&place, box_at((lwi_vec3){0, 0, 0}, 1000));
    EXPECT(sum == sum_of(all));
    expect_spaced(&place, all);

    /* Matérn's law, on the whole sphere and in the caps round the cube's corners. */
    double area = 4 * LWI_PI * 100 * 100, disc = LWI_PI * 2 * 2,
           expected = area * (1 - exp(-0.04 * disc)) / disc;
    double cornered = 0, cap = 0.94;
    for (size_t i = 0; i < all.count; i++) {
        lwi_vec3 up = lwi_unit(root_of(&all.at[i]));
        cornered += (fabs(up.x) + fabs(up.y) + fabs(up.z)) / sqrt(3) > cap;
    }
    EXPECT(fabs((double)all.count / expected - 1) < 0.04, "%zu, not %g", all.count, expected);
    EXPECT(fabs(cornered / (expected * 4 * (1 - cap)) - 1) < 0.08, "%g at the corners", cornered);
    lw_tiling_destroy(tiling);
    wood_end(&place);
}

TEST(a_tile_of_flat_ground_has_the_plants_of_its_box)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    desc.terrain = place.terrain;
    desc.cell_size = 0.25;
    lw_tiling *tiling;
    EXPECT_OK(lw_tiling_create(NULL, &desc, &tiling, &test_error));
    EXPECT_OK(lw_flora_in_tile(place.flora, tiling, &(lw_tile){{-2, 3}, 1, 0}, NULL, place.list,
                               &test_error));
    plants tiled = plants_listed(place.list);
    EXPECT(tiled.count > 500 &&
           sum_of(tiled) == sum_of(plants_in(&place, (lw_box){{-128, 0, 192}, {-64, 99, 256}})));
    for (size_t i = 1; i < tiled.count; i++)
        EXPECT(tiled.at[i - 1].species <= tiled.at[i].species);
    lw_tiling_destroy(tiling);
    wood_end(&place);
}

/* A lattice would show as a peak at its own frequency, far above the mean power of 1. */
TEST(no_cell_of_the_sowing_shows_in_the_spectrum)
{
    wood place = wood_on(hot_ground(0, 0),
                         "{\"species\": [{\"name\": \"a\", \"density\": 200, \"spacing\": 2}]}");
    plants all = plants_in(&place, box_at(middle, 256));
    EXPECT(all.count > 4000);
    for (int period = 2; period <= 256; period *= 2) {
        for (int way = 1; way < 4; way++) {
            double complex sum = 0;
            for (size_t i = 0; i < all.count; i++)
                sum +=
                    cexp(2 * LWI_PI * I *
                         ((way & 1) * all.at[i].position[0] + (way >> 1) * all.at[i].position[2]) /
                         period);
            EXPECT(cabs(sum) * cabs(sum) < 8 * (double)all.count, "a peak at %d m", period);
        }
    }
    wood_end(&place);
}

TEST(what_is_seen_from_afar_is_what_stands_there)
{
    wood place = wood_on(hot_ground(0, 1), NULL);
    lw_box box = {{MIDDLE, -999, MIDDLE}, {MIDDLE + 70, 999, MIDDLE + 70}};
    plants all = plants_in(&place, box);
    for (int distance = 100; distance < 2000; distance *= 3) {
        uint64_t sum = 0;
        for (size_t i = 0; i < all.count; i++)
            sum += species_of(&place, &all.at[i]).visible_distance >= distance
                       ? sum_of((plants){&all.at[i], 1})
                       : 0;
        plants far = plants_seen(&place, box, distance);
        EXPECT(far.count > 0 && far.count < all.count && sum_of(far) == sum);
    }
    lw_flora_query_desc query = {sizeof query, LW_FLORA_SOLID_ONLY, .resolution = 64};
    EXPECT_OK(lw_flora_in_box(place.flora, &box, &query, place.list, &test_error));
    plants solid = plants_listed(place.list);
    size_t expected = 0;
    for (size_t i = 0; i < all.count; i++)
        expected += species_of(&place, &all.at[i]).collision_radius > 0;
    EXPECT(solid.count == expected);
    const lw_flora_plant *tree = first_of(&place, solid, "ramon"),
                         *near = plant_with(all, tree->id);
    double coarse, fine;
    lw_terrain_heights(place.terrain, tree->position, 1, 64, &coarse);
    lw_terrain_heights(place.terrain, tree->position, 1, 0, &fine);
    EXPECT(fabs(coarse - fine) > 0.01 &&
           fabs(tree->position[1] - near->position[1] - (coarse - fine)) < 1e-3);
    wood_end(&place);
}

TEST(vines_ring_a_trunk_and_face_away_from_it)
{
    wood place = wood_on(hot_ground(5000, 0), NULL);
    lwi_vec3 centre = lwi_scale(lwi_unit((lwi_vec3){1, -0.99, 0.4}), 5000 + LEVEL);
    plants vines = plants_in(&place, box_at(centre, 40)),
           trees = plants_seen(&place, box_at(centre, 45), 1000);
    size_t seen = 0, copies = 0;
    for (const lw_flora_plant *vine = vines.at; vine < vines.at + vines.count; vine++) {
        lw_flora_species_desc desc = species_of(&place, vine);
        if (desc.form != LW_TREE_VINE)
            continue;
        bool ringed = false;
        for (const lw_flora_plant *tree = trees.at; tree < trees.at + trees.count; tree++) {
            for (const lw_flora_spacing *rule = desc.spacings;
                 rule < desc.spacings + desc.spacing_count; rule++) {
                double gap = apart(&place, vine, tree) / tree->scale;
                lwi_vec3 away = lwi_unit(lwi_sub(root_of(vine), root_of(tree)));
                ringed |= gap > rule->least - 1e-3 && gap < rule->most + 1e-3 &&
                          tree->species == species_named(&place, rule->other) &&
                          lwi_dot(turned(vine->rotation, (lwi_vec3){0, 0, 1}), away) >
                              cos(desc.turn + 0.05);
            }
        }
        EXPECT(ringed);
        seen++;
        copies += vine->repeat > 0;
    }
    EXPECT(seen > 30 && copies > 10);
    wood_end(&place);
}

TEST(a_plant_is_scaled_tilted_moved_and_repeated_within_its_species_limits)
{
    wood place = wood_on(
        hot_ground(0, 0),
        "{\"species\": [{\"name\": \"a\", \"density\": 500, \"scale\": [0.5, 2], \"tilt\": 0.3,"
        " \"min_offset\": [0, -2, 1], \"max_offset\": [0, 0, 1], \"repeats\": 2,"
        " \"repeat_step\": [0, 3, 0], \"variants\": [0, 3, 5]}]}");
    plants all = plants_in(&place, box_at(middle, 50));
    double most_tilt = 0, lowest = 0, largest = 0;
    lwi_vec3 facing = {0, 0, 0};
    uint32_t combinations = 0, repeats = 0;
    for (const lw_flora_plant *plant = all.at; plant < all.at + all.count; plant++) {
        lwi_vec3 axis = turned(plant->rotation, (lwi_vec3){0, 1, 0}),
                 front = turned(plant->rotation, (lwi_vec3){0, 0, 1});
        lwi_vec3 moved = lwi_scale(
            (lwi_vec3){plant->to_root[0], plant->to_root[1], plant->to_root[2]}, -1 / plant->scale);
        double rise = lwi_dot(moved, axis) - 3 * plant->repeat;
        EXPECT(plant->scale >= 0.5 && plant->scale <= 2 && acos(axis.y) <= 0.3);
        EXPECT(rise > -2.001 && rise < 0.001 && fabs(lwi_dot(moved, front) - 1) < 1e-3);
        EXPECT(fabs(root_of(plant).y - LEVEL) < 1e-3 && plant->variant[0] == plant->variant[1]);
        combinations |= 1u << (plant->variant[1] * 5 + plant->variant[2]);
        repeats |= 1u << plant->repeat;
        most_tilt = fmax(most_tilt, acos(axis.y));
        lowest = fmin(lowest, rise);
        largest = fmax(largest, plant->scale);
        facing = lwi_add(facing, front);
    }
    EXPECT(combinations == 0x7fff && repeats == 7 && most_tilt > 0.25 && lowest < -1.9 &&
           largest > 1.9);
    EXPECT(lwi_length(facing) < 0.15 * (double)all.count);
    wood_end(&place);
}

TEST(a_new_species_moves_none_of_the_old)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    plants before = plants_in(&place, box_at(middle, 25));
    const char json[] = "{\"species\": [{\"name\": \"moss\", \"density\": 5000, \"spacing\": 0.3, "
                        "\"visible_distance\": 20}]}";
    EXPECT_OK(lw_flora_read_json(place.flora, json, strlen(json), &test_error));
    plants after = plants_in(&place, box_at(middle, 25));
    EXPECT(after.count > before.count + 500 &&
           sum_of((plants){after.at, before.count}) == sum_of(before));
    wood_end(&place);
}
