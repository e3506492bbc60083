/* What the sampling calls promise. */
#include "grounds.h"

#define POINTS 333

TEST(a_result_does_not_depend_on_its_batch)
{
    lw_planet *planet = make_planet(2000, 300000, 1);
    lw_terrain *terrain = make_terrain(planet, NULL, NULL);
    lw_region_desc place;
    lw_region_get_desc(lw_planet_region(planet, 0), &place, sizeof place);
    lwi_vec3 points[POINTS], centre = {place.centre[0], place.centre[1], place.centre[2]};
    for (uint32_t i = 0; i < POINTS; i++) {
        lwi_vec3 at = i % 3 ? lwi_add(centre, random_offset(i, 12000)) : random_offset(i, 1);
        points[i] = at_altitude(300000, at, height_at(terrain, at, 0) - i % 4);
    }
    float densities[POINTS];
    double heights[POINTS];
    lw_material_mix mixes[POINTS], mix;
    EXPECT_OK(lw_terrain_density(terrain, (double *)points, POINTS, 1, densities));
    EXPECT_OK(lw_terrain_heights(terrain, (double *)points, POINTS, 1, heights));
    EXPECT_OK(lw_terrain_mixes(terrain, (double *)points, NULL, POINTS, 1, mixes));
    for (int i = 0; i < POINTS; i++) {
        EXPECT(density_at(terrain, points[i], 1) == densities[i]);
        EXPECT(height_at(terrain, points[i], 1) == heights[i]);
        lw_terrain_mixes(terrain, (double *)&points[i], NULL, 1, 1, &mix);
        EXPECT(memcmp(&mix, &mixes[i], sizeof mix) == 0);
        const uint8_t *w = mix.weight;
        EXPECT(w[0] + w[1] + w[2] + w[3] == 255 && w[0] >= w[1] && w[1] >= w[2] && w[2] >= w[3]);
    }
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
}

TEST(a_height_is_the_uppermost_ground)
{
    for (int type = 0; type < 8; type++) {
        lw_terrain *terrain = make_terrain(NULL, NULL, built_in_types[type]);
        int missed = 0;
        for (uint64_t i = 0; i < 400; i++) {
            lwi_vec3 at = random_ground(terrain, 0, i), column[32];
            EXPECT(fabs(density_at(terrain, at, 0)) < 0.01, "%s", built_in_types[type]);
            float densities[32];
            for (int k = 0; k < 32; k++)
                column[k] = (lwi_vec3){at.x, at.y + 0.5 + k, at.z};
            lw_terrain_density(terrain, (double *)column, 32, 0, densities);
            for (int k = 0; k < 32; k++)
                missed += densities[k] < 0;
        }
        EXPECT(missed <= 2, "%s: %d", built_in_types[type], missed);
        lw_terrain_destroy(terrain);
    }
}

TEST(density_near_the_ground_is_about_a_distance)
{
    for (int type = 0; type < 8; type++) {
        lw_terrain *terrain = make_terrain(NULL, NULL, built_in_types[type]);
        int usual = 0;
        for (uint64_t i = 0; i < 500; i++) {
            lwi_vec3 at = lwi_add(random_ground(terrain, 0, i), random_offset(i, 2));
            double here = density_at(terrain, at, 1);
            lwi_vec3 rise = {density_at(terrain, (lwi_vec3){at.x + 0.1, at.y, at.z}, 1) - here,
                             density_at(terrain, (lwi_vec3){at.x, at.y + 0.1, at.z}, 1) - here,
                             density_at(terrain, (lwi_vec3){at.x, at.y, at.z + 0.1}, 1) - here};
            usual += lwi_length(rise) > 0.05 && lwi_length(rise) < 0.2;
        }
        EXPECT(usual > 450, "%s: %d", built_in_types[type], usual);
        lw_terrain_destroy(terrain);
    }
}

TEST(detail_fades_smoothly_with_the_resolution)
{
    for (int type = 0; type < 8; type++) {
        lw_terrain *terrain = make_terrain(NULL, NULL, built_in_types[type]);
        lwi_vec3 at = random_ground(terrain, 0, 5);
        double last = 0;
        for (int i = 0; i < 6000; i++) {
            double resolution = 0.02 * pow(1.002, i), density = density_at(terrain, at, resolution);
            EXPECT(fabs(density - last) < 0.02 + 0.01 * resolution, "%s at %g",
                   built_in_types[type], resolution);
            last = density;
        }
        EXPECT(fabs(height_at(terrain, at, 5000) - height_at(terrain, (lwi_vec3){0, 0, 0}, 5000)) <
               1e-6);
        lw_terrain_destroy(terrain);
    }
}

TEST(there_is_air_under_rock_but_only_near_the_ground)
{
    static const char *const hollow[] = {"desert", "old_world", "volcanic"};
    for (int type = 0; type < 3; type++) {
        lw_terrain *terrain = make_terrain(NULL, NULL, hollow[type]);
        int shallow = 0, deep = 0;
        for (uint64_t i = 0; i < 1500; i++) {
            lwi_vec3 at = random_ground(terrain, 0, i), column[32];
            float densities[32];
            for (int k = 0; k < 32; k++)
                column[k] = (lwi_vec3){at.x, at.y - 1.5 - 2 * k, at.z};
            lw_terrain_density(terrain, (double *)column, 32, 0, densities);
            for (int k = 0; k < 32; k++)
                *(k < 20 ? &shallow : &deep) += densities[k] > 0;
        }
        EXPECT(shallow > 5 && deep == 0, "%s: %d and %d", hollow[type], shallow, deep);
        lw_terrain_destroy(terrain);
    }
}

TEST(any_position_within_the_limit_has_a_finite_density)
{
    lw_planet *planet = make_planet(2000, 7700, 1);
    const double far = LW_TERRAIN_MAX_COORDINATE;
    for (int flat = 0; flat < 2; flat++) {
        lw_terrain *terrain = make_terrain(flat ? NULL : planet, NULL, NULL);
        EXPECT(density_at(terrain, (lwi_vec3){0, 0, 0}, 0) < 0);
        EXPECT(density_at(terrain, (lwi_vec3){far, far, -far}, far) > far / 2);
        float density;
        EXPECT(lw_terrain_density(terrain, (double[]){0, NAN, 0}, 1, 0, &density) ==
               LW_ERROR_ARGUMENT);
        EXPECT(lw_terrain_density(terrain, (double[]){2 * far, 0, 0}, 1, 0, &density) ==
               LW_ERROR_ARGUMENT);
        EXPECT(lw_terrain_density(terrain, (double[]){0, 0, 0}, 1, -1, &density) ==
               LW_ERROR_ARGUMENT);
        EXPECT(lw_terrain_bounds(terrain, &(lw_box){{1, 0, 0}, {0, 0, 0}}, 0, &density, &density) ==
               LW_ERROR_ARGUMENT);
        EXPECT_OK(lw_terrain_density(terrain, NULL, 0, 0, NULL));
        lw_terrain_destroy(terrain);
    }
    lw_planet_destroy(planet);
}
