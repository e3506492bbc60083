/* Structures, held against the character mover, rays, and the field's own reports. */
#include "ground.h"

#include "core/vec3.h"

#include <string.h>

#define HILLSIDE "y - 0.12 * x - 0.07 * z - 1.2 * fbm(octaves=2, scale=40, dimensions=2)"
#define VALLEY "y - min(0.04 * (x * x + z * z) - 3, 2)"

static lwi_vec3 vec(const double *at)
{
    return (lwi_vec3){at[0], at[1], at[2]};
}

static lw_structure *build(const ground *land, const lw_structure_desc *desc)
{
    lw_structure *structure = NULL;
    EXPECT_OK(lw_structure_design(land->voxel, desc, &structure, &test_error));
    EXPECT_OK(lw_structure_build(land->voxel, &structure, 1, &test_error));
    return structure;
}

/* Walks, and never jumps. */
static void walk_to(const ground *land, lw_character *who, lwi_vec3 goal, lwi_vec3 up)
{
    for (int frame = 0; frame < 3000; frame++) {
        lwi_vec3 way = lwi_sub(goal, vec(who->position));
        double rise = lwi_dot(way, up);
        way = lwi_sub(way, lwi_scale(up, rise));
        if (lwi_length(way) < 0.12 && who->state & LW_CHARACTER_GROUNDED) {
            EXPECT(fabs(rise) < 0.35, "%g m below its goal", rise);
            return;
        }
        way = lwi_scale(lwi_unit(way), fmin(3, 20 * lwi_length(way)));
        memcpy(who->walk, &way, sizeof way);
        EXPECT_OK(
            lw_voxel_move(land->voxel, NULL, NULL, 0, 0.05, who, sizeof *who, 1, &test_error));
    }
    EXPECT(false, "stuck at %g %g %g on the way to %g %g %g", who->position[0], who->position[1],
           who->position[2], goal.x, goal.y, goal.z);
}

/* There and back. Gives the floors stood on; each lies straight over or under the last. */
static int tour(const char *formula, double voxel_size, const lw_structure_desc *desc)
{
    bool round = desc->position[0] != 0;
    ground land = ground_of(formula, voxel_size, round ? LW_VOXEL_ROUND : 0);
    lw_structure *structure = build(&land, desc);
    lwi_vec3 up = round ? lwi_unit(vec(desc->position)) : (lwi_vec3){0, 1, 0};
    size_t count = 0, steps = 0;
    lw_structure_spot *spots = spots_of(structure, &count), *last = NULL;
    while (steps < count && spots[steps].kind <= LW_STRUCTURE_SPOT_FLOOR)
        steps++;
    lw_character who = {0};
    memcpy(who.position, spots[0].position, sizeof who.position);
    int floors = 0;
    for (size_t i = 1; i < steps; i++) {
        walk_to(&land, &who, vec(spots[i].position), up);
        if (spots[i].kind != LW_STRUCTURE_SPOT_FLOOR)
            continue;
        lwi_vec3 apart = lwi_sub(vec(spots[i].position), vec((last ? last : spots + i)->position));
        EXPECT(!last ||
               (fabs(lwi_dot(apart, up)) > 2.5 && lwi_length(lwi_cross(apart, up)) < 0.01));
        last = &spots[i];
        floors++;
    }
    while (steps-- > 0)
        walk_to(&land, &who, vec(spots[steps].position), up);
    lw_structure_destroy(structure);
    ground_free(&land);
    return floors;
}

TEST(the_mover_climbs_a_pyramid_enters_it_and_stands_on_each_floor)
{
    lw_structure_desc desc = structure_of(LW_STRUCTURE_PYRAMID, 0, 1);
    EXPECT(tour(HILLSIDE, 0.5, &desc) == 6);
}

HEAVY_TEST(a_ruined_pyramid_on_a_planet_can_still_be_walked)
{
    lw_structure_desc desc = structure_of(LW_STRUCTURE_PYRAMID, 1100, 2);
    desc.width = desc.depth = 28;
    desc.height = 12;
    memcpy(desc.position, (double[]){3000, -4000, 12000}, sizeof desc.position);
    EXPECT(tour("sphere(13000)", 1, &desc) == 4);
}

static void tour_each_kind(uint64_t seed)
{
    double voxel_size = 0.25 * (1 << seed % 3);
    lw_structure_desc house = structure_of(LW_STRUCTURE_HOUSE, 0, seed);
    house.storeys = 3;
    house.width = 7 + 8 * test_chance(seed, 1);
    house.roof = seed % 3;
    EXPECT(tour(HILLSIDE, voxel_size, &house) == 3);
    lw_structure_desc temple = structure_of(LW_STRUCTURE_TEMPLE, 0, seed);
    temple.width = 8 + 10 * test_chance(seed, 1);
    EXPECT(tour(HILLSIDE, voxel_size, &temple) == 1);
    lw_structure_desc bridge = structure_of(LW_STRUCTURE_BRIDGE, 0, seed);
    EXPECT(tour(VALLEY, voxel_size, &bridge) == 1);
    lw_structure_desc wall = structure_of(LW_STRUCTURE_WALL, 0, seed);
    wall.flags = LW_STRUCTURE_GATE;
    EXPECT(tour(HILLSIDE, voxel_size, &wall) == 0);
}

TEST(houses_temples_bridges_and_gates_can_be_walked_on_a_slope)
{
    tour_each_kind(1);
}

LONG_TEST(structures_of_many_sizes_ages_and_headings_can_be_walked)
{
    for (uint64_t seed = 2; seed < 26; seed++) {
        tour_each_kind(seed);
        lw_structure_desc desc =
            structure_of(LW_STRUCTURE_PYRAMID, seed % 2 ? 0 : 100.0 * (double)seed, seed);
        desc.width = 24 + 60 * test_chance(seed, 1);
        desc.depth = 24 + 60 * test_chance(seed, 2);
        desc.height = 7 + 30 * test_chance(seed, 3);
        EXPECT(tour(HILLSIDE, 0.25 * (1 << seed % 3), &desc) == (int)ceil(desc.height / 4.4) + 1);
    }
}

static lw_edit_report *report_of(const lw_structure_desc *desc, lw_structure_info *info,
                                 int *plants)
{
    ground land = ground_of(desc->kind == LW_STRUCTURE_BRIDGE ? VALLEY : HILLSIDE, 0.25, 0);
    lw_structure *structure = NULL;
    size_t count = 0;
    EXPECT_OK(lw_structure_design(land.voxel, desc, &structure, &test_error));
    EXPECT_OK(lw_structure_get_info(structure, info, sizeof *info));
    EXPECT_OK(lw_structure_list_edits(structure, NULL, 0, 0, &count));
    lw_edit_desc *edits = test_alloc(count, sizeof *edits);
    lw_edit_report *report = test_alloc(1, sizeof *report);
    EXPECT_OK(lw_structure_list_edits(structure, edits, sizeof *edits, count, NULL));
    EXPECT_OK(lw_voxel_edit(land.voxel, edits, count, report, sizeof *report, &test_error));
    for (uint32_t i = 0; i < report->piece_count && i < LW_EDIT_MAX_PIECES; i++) {
        EXPECT(report->pieces[i].volume < 0.1, "kind %u at %g years leaves %g m3 in the air",
               desc->kind, desc->age, report->pieces[i].volume);
    }
    lw_structure_spot *spots = spots_of(structure, &count);
    for (size_t i = 0; i < count; i++) {
        float densities[2];
        const double *at = spots[i].position;
        if (spots[i].kind != LW_STRUCTURE_SPOT_PLANT)
            continue;
        EXPECT_OK(lw_voxel_sample(land.voxel, at, 1, densities, NULL, &test_error));
        EXPECT(fabsf(densities[0]) < 0.05f, "a plant is %g m off the surface", densities[0]);
        ++*plants;
    }
    lw_structure_destroy(structure);
    ground_free(&land);
    return report;
}

TEST(with_age_a_roof_falls_the_walls_sink_and_plants_move_in)
{
    static const double ages[] = {0, 25, 90, 600};
    double roof[4], top[4];
    int plants[4] = {0};
    for (int i = 0; i < 4; i++) {
        lw_structure_desc desc = structure_of(LW_STRUCTURE_HOUSE, ages[i], 3);
        lw_structure_info info;
        const lw_edit_report *report = report_of(&desc, &info, &plants[i]);
        roof[i] = report->added[3];
        top[i] = info.box.most[1];
        EXPECT(info.roofless == (i >= 2) && (info.roofless ? report->added[1] > 30 : roof[i] > 5));
    }
    EXPECT(roof[1] < 0.97 * roof[0] && roof[2] == 0);
    EXPECT(top[3] < top[2] && top[2] < top[0]);
    EXPECT(plants[0] == 0 && plants[3] > 4 && plants[3] >= plants[2]);
}

LONG_TEST(no_part_of_any_ruin_floats)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        lw_structure_desc desc = structure_of(seed % 5, pow(4000, test_chance(seed, 5)), seed);
        desc.roof = seed % 3;
        desc.flags = seed % 4;
        desc.storeys = desc.kind == LW_STRUCTURE_HOUSE ? 1 + seed % 4 : 0;
        lw_structure_info info;
        report_of(&desc, &info, &(int){0});
    }
}

/* The distance to the first face that looks toward the ray, and its material. */
static double first_face(const lw_mesh_data *mesh, const lw_ray *ray, uint8_t *material)
{
    double nearest = INFINITY;
    lwi_vec3 from = lwi_sub(vec(ray->origin), vec(mesh->origin)), way = vec(ray->direction);
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        lwi_vec3 at[3];
        const uint32_t *indices = (const uint32_t *)mesh->indices + i;
        for (int j = 0; j < 3; j++) {
            const float *p = mesh->vertices[indices[j]].position;
            at[j] = lwi_sub((lwi_vec3){p[0], p[1], p[2]}, from);
        }
        bool within = true;
        for (int j = 0; j < 3 && within; j++)
            within = lwi_dot(lwi_cross(at[j], at[(j + 1) % 3]), way) <= 0;
        lwi_vec3 normal = lwi_cross(lwi_sub(at[1], at[0]), lwi_sub(at[2], at[0]));
        double distance = lwi_dot(at[0], normal) / lwi_dot(way, normal);
        if (within && distance > 0 && distance < nearest) {
            nearest = distance;
            *material = mesh->vertices[indices[0]].material[0];
        }
    }
    return nearest;
}

TEST(a_mesh_is_the_same_solid_as_the_edits)
{
    for (uint32_t i = 0; i < 10; i++) {
        ground land = ground_of("y", 0.125, 0), air = ground_of("10", 0.125, 0);
        lw_structure_desc desc = structure_of(i % 5, i < 5 ? 0 : 500, i);
        desc.storeys = 2;
        desc.flags = LW_STRUCTURE_GATE;
        desc.height = i % 5 == LW_STRUCTURE_PYRAMID ? 8 : 0;
        lw_structure *structure = NULL;
        lw_mesh *mesh = NULL;
        lw_mesh_data data;
        EXPECT_OK(lw_structure_design(land.voxel, &desc, &structure, &test_error));
        EXPECT_OK(lw_structure_build(air.voxel, &structure, 1, &test_error));
        EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
        EXPECT_OK(lw_structure_mesh(structure, mesh, &test_error));
        EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
        int hits = 0, misses = 0;
        for (uint64_t n = 0; n < 150; n++) {
            lwi_vec3 way = lwi_unit((lwi_vec3){test_chance(n, 1) - 0.5, test_chance(n, 2) - 0.7,
                                               test_chance(n, 3) - 0.5});
            double back = n % 3 ? 40 : 0;
            lw_ray ray = {
                {4 * test_chance(n, 4) - 2 - back * way.x, 1.3 - back * way.y, -back * way.z},
                {way.x, way.y, way.z},
                100};
            lw_voxel_hit hit;
            uint8_t material = 0;
            EXPECT_OK(
                lw_voxel_cast_rays(air.voxel, &ray, 1, LW_QUERY_MATERIALS, &hit, &test_error));
            if (hit.kind == LW_HIT_INSIDE)
                continue;
            hits += hit.kind == LW_HIT_SURFACE;
            misses += fabs(fmin(first_face(&data, &ray, &material), 100) - hit.distance) > 0.01;
        }
        /* The field's rays may pass through a corner that is thinner than half a voxel. */
        EXPECT(hits > 40 && misses <= 3, "kind %u: %d of %d rays differ", i % 5, misses, hits);
        lw_mesh_destroy(mesh);
        lw_structure_destroy(structure);
        ground_free(&land);
        ground_free(&air);
    }
}

TEST(a_loaded_structure_builds_the_same_ground)
{
    ground lands[] = {ground_of(HILLSIDE, 0.5, 0), ground_of(HILLSIDE, 0.5, 0)};
    lw_structure_desc desc = structure_of(LW_STRUCTURE_TEMPLE, 700, 4);
    lw_structure *made = build(&lands[0], &desc), *loaded = NULL;
    lw_archive *archive = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_structure_save(made, archive, "temple", &test_error));
    EXPECT_OK(lw_structure_load(NULL, archive, "temple", &loaded, &test_error));
    EXPECT(lw_structure_hash(made) == lw_structure_hash(loaded));
    EXPECT(lw_voxel_hash(lands[0].voxel) != lw_voxel_hash(lands[1].voxel));
    EXPECT_OK(lw_structure_build(lands[1].voxel, &loaded, 1, &test_error));
    EXPECT(lw_voxel_hash(lands[0].voxel) == lw_voxel_hash(lands[1].voxel));
    lw_archive_destroy(archive);
    lw_structure_destroy(made);
    lw_structure_destroy(loaded);
    ground_free(&lands[0]);
    ground_free(&lands[1]);
}

TEST(every_kind_can_be_made_at_its_limits_and_none_beyond)
{
    static const double limits[6][2][3] = {
        {{4, 4, 2.6}, {40, 40, 30}},  {{8, 10, 4}, {60, 100, 20}},   {{24, 24, 7}, {200, 200, 100}},
        {{2, 0.5, 1}, {200, 10, 30}}, {{2, 4, 0.5}, {30, 500, 100}}, {{0.1, 0.1, 1}, {1, 1, 12}}};
    ground land = ground_of("y", 4, 0);
    lw_structure *structure = NULL;
    for (uint32_t i = 0; i < 6 * 8; i++) {
        lw_structure_desc desc = structure_of(i / 8, i % 8 == 7 ? 0 : 1e3, i);
        desc.width = limits[i / 8][i & 1][0];
        desc.depth = limits[i / 8][i >> 1 & 1][1];
        desc.height = limits[i / 8][i >> 2 & 1][2];
        EXPECT_OK(lw_structure_design(land.voxel, &desc, &structure, &test_error));
        lw_structure_destroy(structure);
        desc.depth *= i & 2 ? 1.01 : 0.99;
        EXPECT_ERROR(lw_structure_design(land.voxel, &desc, &structure, &test_error),
                     LW_ERROR_ARGUMENT, "depth is");
    }
    lw_structure_desc desc = structure_of(LW_STRUCTURE_HOUSE, NAN, 0);
    EXPECT_ERROR(lw_structure_design(land.voxel, &desc, &structure, &test_error), LW_ERROR_ARGUMENT,
                 "age");
    desc.age = 0;
    desc.position[1] = -50;
    EXPECT_ERROR(lw_structure_design(land.voxel, &desc, &structure, &test_error),
                 LW_ERROR_NOT_FOUND, "deep in the ground");
    ground_free(&land);
}
