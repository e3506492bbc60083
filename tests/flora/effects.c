/* Sway, canopy light and trunks. */
#include "woods.h"

#define LONE_SPECIES                                                                               \
    "{\"species\": [{\"name\": \"tree\", \"density\": 0, \"height\": 20, \"trunk_height\": 10,"    \
    " \"crown_radius\": 4, \"shade\": 0.75, \"tilt\": 0, \"collision_radius\": 0.5},"              \
    " {\"name\": \"post\", \"density\": 0, \"height\": 0.4, \"crown_radius\": 1, \"tilt\": 0, "    \
    "\"collision_radius\": 1},"                                                                    \
    " {\"name\": \"stump\", \"density\": 0, \"height\": 0.4, \"crown_radius\": 1, \"tilt\": 0, "   \
    "\"turn\": 0, \"collision_radius\": 1,"                                                        \
    " \"bears_weight\": true}]}"

static const lwi_vec3 middle = {MIDDLE, LEVEL, MIDDLE};

static plants plant_one(const wood *place, const char *name, double z)
{
    lw_flora_plant plant = {.position = {MIDDLE, LEVEL, MIDDLE + z},
                            .scale = 1,
                            .species = (uint16_t)species_named(place, name)};
    EXPECT_OK(lw_flora_place(place->flora, &plant, 1, NULL, &test_error));
    return plants_in(place, box_at(middle, 50));
}

/* Where the tip of a part that is 1 m high goes. */
static lwi_vec3 tip(const wood *place, plants one, size_t part, double wind, int64_t time)
{
    float rotations[4 * LW_FLORA_PARTS];
    EXPECT_OK(lw_flora_sway(place->flora, one.at, 1, (double[3]){wind, 0, 0}, time, rotations,
                            &test_error));
    return turned(rotations + 4 * part, (lwi_vec3){0, 1, 0});
}

TEST(a_plant_leans_downwind_and_circles_in_an_ellipse)
{
    wood place = wood_on(hot_ground(0, 0), LONE_SPECIES);
    plants one = plant_one(&place, "tree", 0);
    const int64_t frame = 20000,
                  starts[] = {-500 * frame, 1024000000 - 500 * frame, LW_MAX_TIME - 1000 * frame};
    for (size_t k = 0; k < LWI_COUNT(starts); k++) {
        double least[2] = {9, 9}, most[2] = {-9, -9};
        for (int64_t time = starts[k]; time < starts[k] + 1000 * frame; time += frame) {
            lwi_vec3 crown = tip(&place, one, LW_TREE_CROWN, 10, time);
            EXPECT(crown.x > tip(&place, one, LW_TREE_TRUNK, 10, time).x &&
                   crown.x > tip(&place, one, LW_TREE_CROWN, 5, time).x);
            EXPECT(tip(&place, one, LW_TREE_ROOTS, 10, time).y == 1 &&
                   tip(&place, one, LW_TREE_CROWN, 0, time).y == 1);
            EXPECT(lwi_length(lwi_sub(crown, tip(&place, one, LW_TREE_CROWN, 10, time - frame))) <
                   0.002);
            least[0] = fmin(least[0], crown.x);
            most[0] = fmax(most[0], crown.x);
            least[1] = fmin(least[1], crown.z);
            most[1] = fmax(most[1], crown.z);
        }
        EXPECT(least[0] > 0 && most[0] - least[0] > most[1] - least[1] && least[1] < -0.01 &&
               most[1] > 0.01);
    }
    wood_end(&place);
}

static double light_at(const wood *place, double x, double y, const double *toward)
{
    float light;
    EXPECT_OK(lw_flora_light(place->flora, (double[3]){MIDDLE + x, LEVEL + y, MIDDLE}, 1, toward,
                             &light, &test_error));
    return light;
}

TEST(a_crown_dims_a_ray_by_the_length_of_its_chord)
{
    wood place = wood_on(hot_ground(0, 0), LONE_SPECIES);
    plant_one(&place, "tree", 0);
    EXPECT(fabs(light_at(&place, 0, 0, NULL) - 0.25) < 1e-6 &&
           fabs(light_at(&place, 0, 15, NULL) - 0.5) < 1e-6);
    EXPECT(fabs(light_at(&place, 2.4, 0, NULL) - pow(0.25, 0.8)) < 1e-6);
    EXPECT(light_at(&place, 4.1, 0, NULL) == 1 && light_at(&place, 0, 21, NULL) == 1);
    const double low_sun[3] = {4, 1, 0};
    EXPECT(fabs(light_at(&place, -60, 0, low_sun) - 0.25) < 1e-6 &&
           light_at(&place, 0, 0, low_sun) == 1);
    wood_end(&place);
}

TEST(a_rainforests_floor_is_dappled_whatever_the_grouping)
{
    wood place = wood_on(hot_ground(3000, 0), NULL);
    enum {
        POINTS = 200
    };
    lwi_vec3 points[POINTS];
    float light[POINTS], alone;
    for (int i = 0; i < POINTS; i++)
        points[i] = lwi_scale(lwi_unit((lwi_vec3){2000 + i, 2100, 500}), 3001 + LEVEL);
    EXPECT_OK(
        lw_flora_light(place.flora, (const double *)points, POINTS, NULL, light, &test_error));
    double sum = 0, brightest = 0;
    for (int i = 0; i < POINTS; i++) {
        sum += light[i];
        brightest = fmax(brightest, light[i]);
        if (i % 20 == 0)
            EXPECT(
                !lw_flora_light(place.flora, (const double *)&points[i], 1, NULL, &alone, NULL) &&
                alone == light[i]);
    }
    EXPECT(sum / POINTS < 0.45 && brightest > 0.7, "%g, %g", sum / POINTS, brightest);
    wood_end(&place);
}

/* Walks toward +x from 3 m away; gives the last x and the greatest height, from the middle. */
static lwi_vec3 walk_at(const wood *place, plants all, double z)
{
    lw_character walker = {.position = {MIDDLE - 3, LEVEL + 0.01, MIDDLE + z}, .walk = {2, 0, 0}};
    double highest = 0;
    for (int step = 0; step < 60; step++) {
        lw_collider trunks[4];
        uint32_t owners[4];
        size_t count;
        EXPECT_OK(lw_flora_list_colliders(place->flora, all.at, all.count, walker.position, 1,
                                          trunks, owners, 4, &count, &test_error));
        EXPECT(count == 0 || (count == 1 && all.at[owners[0]].position[2] == MIDDLE + z));
        EXPECT_OK(lw_voxel_move(place->voxel, NULL, trunks, count, 0.05, &walker, sizeof walker, 1,
                                &test_error));
        highest = fmax(highest, walker.position[1] - LEVEL);
    }
    return (lwi_vec3){walker.position[0] - MIDDLE, highest, 0};
}

TEST(trunks_stop_the_mover_and_only_some_bear_it)
{
    wood place = wood_on(hot_ground(0, 0), LONE_SPECIES);
    plant_one(&place, "tree", 0);
    plant_one(&place, "post", 10);
    plants all = plant_one(&place, "stump", 20);
    lwi_vec3 tree = walk_at(&place, all, 0), post = walk_at(&place, all, 10),
             stump = walk_at(&place, all, 20);
    EXPECT(fabs(tree.x + 0.85) < 0.05 && fabs(post.x + 1.35) < 0.05 && post.y < 0.05, "%g, %g",
           tree.x, post.x);
    EXPECT(stump.x > 2 && fabs(stump.y - 0.4) < 0.05, "%g, %g", stump.x, stump.y);
    EXPECT(walk_at(&place, all, 30).x > 2.9);
    wood_end(&place);
}
