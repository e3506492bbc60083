/* What is built near a viewer, and what is left alone. */
#include "lands.h"

#include "voxel/fluids/bricks.h"

typedef struct village {
    lw_realm *realm;
    uint64_t town;
    lwi_vec3 square;
    const lw_structure_plot *plots;
    size_t count;
} village;

static village make_village(uint32_t without)
{
    village made = {.realm = valley(NULL, without, 45)};
    made.town = add_town(made.realm, town_at("Barnby", 150, 3000, VALLEY_AXIS + 900));
    lw_realm_town town = town_of(made.realm, made.town);
    made.square = vec(town.position);
    made.plots = plots_in(made.realm, made.town, &made.count);
    return made;
}

static uint32_t nth_plot(const village *v, uint32_t use, int skipped)
{
    uint32_t plot = 0;
    for (; v->plots[plot].use != use || skipped-- > 0; plot++)
        EXPECT(plot < v->count);
    return plot;
}

static uint64_t revision_of(lw_realm *realm)
{
    lw_voxel_info info;
    EXPECT_OK(lw_voxel_get_info(modules_of(realm).voxel, &info, sizeof info));
    return info.revision;
}

static void add_viewer(const village *v, double reach)
{
    EXPECT_OK(lw_realm_add_viewer(v->realm, (const double *)&v->square, reach, NULL, &test_error));
}

TEST(a_viewer_has_the_nearest_plots_built_a_few_a_tick_and_once_only)
{
    village v = make_village(LW_REALM_SOULS);
    add_viewer(&v, 60);
    size_t built = 0, within = 0;
    for (int tick = 0; tick < 80; tick++) {
        pass(v.realm, TICK);
        double farthest = 0, nearest = INFINITY;
        size_t before = built;
        built = within = 0;
        for (size_t i = 0; i < v.count; i++) {
            double distance = apart(vec(v.plots[i].position), v.square);
            bool stands = is_built_on(v.realm, vec(v.plots[i].position));
            farthest = stands ? fmax(farthest, distance) : farthest;
            nearest = stands ? nearest : fmin(nearest, distance);
            built += stands;
            within += distance < 60;
        }
        EXPECT(farthest <= nearest && built <= before + 5);
    }
    EXPECT(built == within && within > 10 && within < v.count, "%zu of %zu", built, within);
    uint64_t revision = revision_of(v.realm);
    build_near(v.realm, v.square, 60);
    pass(v.realm, 8 * TICK);
    EXPECT(revision_of(v.realm) == revision);
    lw_realm_destroy(v.realm);
}

TEST(a_building_leaves_the_fluids_no_shores_to_survey_but_a_players_cellar_does)
{
    village v = make_village(LW_REALM_SOULS);
    const lw_voxel *voxel = modules_of(v.realm).voxel;
    pass(v.realm, HOUR);
    uint64_t before = revision_of(v.realm);
    build_near(v.realm, v.square, 60);
    EXPECT(revision_of(v.realm) > before && voxel->fluids->agenda.unsurveyed_count == 0);
    edit_ball(v.realm, LW_EDIT_REMOVE, v.square, 2);
    EXPECT(voxel->fluids->agenda.unsurveyed_count > 0);
    lw_realm_destroy(v.realm);
}

TEST(without_its_wiring_nothing_is_built)
{
    village v = make_village(LW_REALM_BUILDINGS);
    uint64_t revision = revision_of(v.realm);
    size_t lights = 1;
    add_viewer(&v, 100);
    pass(v.realm, 8 * TICK);
    build_near(v.realm, v.square, 100);
    EXPECT_OK(lw_realm_list_lights(v.realm, (const double *)&v.square, 100, NULL, 0, 0, &lights));
    EXPECT(revision_of(v.realm) == revision && lights == 0);
    lw_realm_destroy(v.realm);
}

static size_t spots_of(const lw_realm *realm, uint64_t town, uint32_t plot,
                       lw_structure_spot spots[64], uint32_t *altered)
{
    lw_structure *structure = NULL;
    size_t count = 0;
    EXPECT_OK(lw_realm_design_plot(realm, town, plot, &structure, altered, &test_error));
    EXPECT_OK(lw_structure_list_spots(structure, spots, 64, &count));
    lw_structure_destroy(structure);
    return count;
}

static void expect_homes_to_be_entered(lw_realm *realm, uint64_t town, size_t wanted)
{
    size_t count, entered = 0;
    const lw_structure_plot *plots = plots_in(realm, town, &count);
    for (uint32_t i = 0; i < count && entered < wanted; i++) {
        if (plots[i].use != LW_STRUCTURE_USE_HOME)
            continue;
        lw_structure_spot spots[64];
        size_t steps = spots_of(realm, town, i, spots, NULL), step = 0;
        build_near(realm, vec(plots[i].position), 20);
        lw_character who = {0};
        memcpy(who.position, spots[0].position, sizeof who.position);
        do
            EXPECT(++step < steps && walk_to(realm, &who, vec(spots[step].position)), "plot %u", i);
        while (spots[step].kind != LW_STRUCTURE_SPOT_FLOOR);
        EXPECT(is_built_on(realm, vec(who.position)));
        entered++;
    }
    EXPECT(entered == wanted);
}

TEST(a_character_walks_into_the_homes_on_flat_ground_and_on_a_planet)
{
    village v = make_village(0);
    expect_homes_to_be_entered(v.realm, v.town, 4);
    lw_realm_destroy(v.realm);
    size_t count;
    lw_realm *planet = small_planet(1500, 5000);
    expect_homes_to_be_entered(planet, markets_of(planet, &count)[0].id, 4);
    lw_realm_destroy(planet);
}

TEST(nothing_is_built_over_what_a_player_has_dug_or_built)
{
    village v = make_village(0);
    uint32_t homes[4];
    lwi_vec3 at[4];
    for (int i = 0; i < 4; i++)
        at[i] = vec(v.plots[homes[i] = nth_plot(&v, LW_STRUCTURE_USE_HOME, 3 * i)].position);
    edit_ball(v.realm, LW_EDIT_REMOVE, at[0], 1.5);
    edit_ball(v.realm, LW_EDIT_ADD, at[1], 0.8);
    edit_ball(v.realm, LW_EDIT_REMOVE, at[2], 1.5);
    EXPECT_OK(lw_voxel_undo(modules_of(v.realm).voxel, &test_error));
    lw_realm *realm = copy_of(v.realm);
    build_near(realm, v.square, 1000);
    EXPECT(!is_solid(realm, above(realm, at[0], -1)) && !is_built_on(realm, at[0]));
    EXPECT(is_solid(realm, above(realm, at[1], 0.5)) && !is_built_on(realm, at[1]));
    EXPECT(is_built_on(realm, at[2]) && is_built_on(realm, at[3]));
    lw_structure *structure = NULL;
    EXPECT_ERROR(lw_realm_design_plot(realm, v.town, homes[0], &structure, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "stays empty");

    /* Undo takes back the player's last edit, and leaves what the realm built after it. */
    build_near(v.realm, at[3], 1);
    EXPECT_OK(lw_voxel_undo(modules_of(v.realm).voxel, &test_error));
    EXPECT(!is_solid(v.realm, above(realm, at[1], 0.5)) && is_built_on(v.realm, at[3]));

    lw_structure_spot spots[64];
    uint32_t altered[2];
    edit_ball(realm, LW_EDIT_REMOVE, above(realm, at[3], 3), 1);
    for (int i = 0; i < 2; i++)
        spots_of(realm, v.town, homes[2 + i], spots, &altered[i]);
    EXPECT(altered[0] == 0 && altered[1] == 1);
    lw_realm_destroy(realm);
    lw_realm_destroy(v.realm);
}

TEST(a_blast_on_a_half_built_hall_is_not_built_over)
{
    village v = make_village(LW_REALM_SOULS);
    lwi_vec3 hall = v.square = vec(v.plots[nth_plot(&v, LW_STRUCTURE_USE_TEMPLE, 0)].position);
    uint64_t revision = revision_of(v.realm);
    add_viewer(&v, 1);
    while (revision_of(v.realm) == revision)
        pass(v.realm, TICK);
    edit_ball(v.realm, LW_EDIT_REMOVE, above(v.realm, hall, 7), 6.9);
    revision = revision_of(v.realm);
    pass(v.realm, 16 * TICK);
    EXPECT(revision_of(v.realm) == revision && !is_built_on(v.realm, hall));
    lw_realm_destroy(v.realm);
}

TEST(lights_are_where_the_designs_have_them_nearest_first_until_knocked_down)
{
    village v = make_village(0);
    lw_realm_light lights[256];
    size_t count = 0, left = 0, lamp = 0;
    const double *eye = (const double *)&v.square;
    EXPECT_OK(lw_realm_list_lights(v.realm, eye, 1000, lights, sizeof *lights, 256, &count));
    EXPECT(count == v.count);
    for (size_t i = 0; i < count; i++) {
        lw_structure_spot spots[64];
        size_t spot = spots_of(v.realm, lights[i].town, lights[i].plot, spots, NULL);
        while (spots[--spot].kind != LW_STRUCTURE_SPOT_LIGHT)
            EXPECT(spot > 0);
        bool is_lamp = lights[i].use == LW_STRUCTURE_USE_LAMP;
        double miss = apart(vec(spots[spot].position), vec(lights[i].position));
        EXPECT(miss < (is_lamp ? 0.02 : 2), "%g m", miss);
        EXPECT(i == 0 || apart(vec(lights[i - 1].position), v.square) <=
                             apart(vec(lights[i].position), v.square) + 1e-4);
        lamp = is_lamp ? i : lamp;
    }
    build_near(v.realm, vec(lights[lamp].position), 5);
    edit_ball(v.realm, LW_EDIT_REMOVE, vec(lights[lamp].position), 0.9);
    EXPECT_OK(lw_realm_list_lights(v.realm, eye, 1000, NULL, 0, 0, &left));
    EXPECT(left == count - 1);
    EXPECT(lw_realm_list_lights(v.realm, eye, 1000, lights, sizeof *lights, 1, NULL) ==
           LW_ERROR_CAPACITY);
    EXPECT(lw_realm_list_lights(v.realm, eye, NAN, NULL, 0, 0, &left) == LW_ERROR_ARGUMENT);
    lw_realm_destroy(v.realm);
}

TEST(bad_calls_are_refused_and_an_empty_realm_builds_nothing)
{
    village v = make_village(0);
    row empty = three_towns(NULL, 0);
    lw_structure *structure = NULL;
    const double *at = (const double *)&v.square;
    size_t count = 1;
    EXPECT_ERROR(lw_realm_build_near(v.realm, at, -1, &test_error), LW_ERROR_ARGUMENT, "reach");
    EXPECT_ERROR(lw_realm_build_near(v.realm, NULL, 1, &test_error), LW_ERROR_ARGUMENT, "position");
    EXPECT_ERROR(
        lw_realm_design_plot(v.realm, v.town, (uint32_t)v.count, &structure, NULL, &test_error),
        LW_ERROR_NOT_FOUND, "plot");
    EXPECT_ERROR(
        lw_realm_design_plot(empty.realm, empty.towns[0], 0, &structure, NULL, &test_error),
        LW_ERROR_NOT_FOUND, "no ground");
    EXPECT_OK(lw_realm_build_near(empty.realm, at, 1e6, &test_error));
    EXPECT_OK(lw_realm_list_bridges(empty.realm, NULL, 0, 0, &count));
    EXPECT(count == 0);
    lw_realm_destroy(empty.realm);
    lw_realm_destroy(v.realm);
}
