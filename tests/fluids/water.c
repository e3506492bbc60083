/* Water that the host pours, and its meshes. */
#include "sites.h"

/* Within `tolerance` of `level`, and far nearer than that to flat. */
static void expect_level(const site *s, double reach, uint16_t coarseness, double level,
                         double tolerance)
{
    soup all = fluid_near(s->voxel, at(s, 0, 0, 0), reach, coarseness);
    double low, high;
    visible_levels(s, &all, &low, &high);
    EXPECT(fabs(low - level) < tolerance && high - low < 0.01 * (1 << coarseness),
           "from %g to %g, not %g, at radius %g", low, high, level, s->radius);
    soup_free(&all);
}

TEST(poured_water_rests_at_the_level_that_its_volume_gives)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, 0, 0, 0), 7, 12);
        pour(s, LW_FLUID_WATER, at(s, 1, -1, 0), 400);
        settle(s->voxel, 8);
        EXPECT(amount_near(s->voxel, at(s, 0, 0, 0), 12) == 400 * LW_FLUID_FULL);
        expect_level(s, 12, 0, -6 + 400 / (LWI_PI * 49), 0.1);
        expect_level(s, 12, 1, -6 + 400 / (LWI_PI * 49), 0.1);

        lw_voxel_info before, after;
        lw_voxel_get_info(s->voxel, &before, sizeof before);
        s->calls_left = 1;
        EXPECT_OK(test_pass_fluids(s->voxel, 1000000000 * SECOND, &test_error));
        lw_voxel_get_info(s->voxel, &after, sizeof after);
        EXPECT(after.revision == before.revision);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(water_rises_through_a_u_bend)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, -7, 0, 0), 3, 24);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, 7, 0, 0), 3, 24);
        pour(s, LW_FLUID_WATER, at(s, -7, -8, 0), 320);
        settle(s->voxel, 8);
        EXPECT(amount_near(s->voxel, at(s, 7, -9, 0), 4) == 0);
        dig_tunnel(s, at(s, -7, -10.5, 0), at(s, 7, -10.5, 0), 1.2);
        settle(s->voxel, 15);
        expect_level(s, 16, 0, -12 + (320 - 8 * LWI_PI * 1.44) / (18 * LWI_PI), 0.25);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(a_drop_falls_along_the_plumb_line_inside_a_closed_mesh)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        pour(s, LW_FLUID_WATER, at(s, 0, 64, 0), 7);
        EXPECT_OK(test_pass_fluids(s->voxel, 31 * LW_FLUID_STEP, &test_error));
        soup all = fluid_near(s->voxel, at(s, 0, 40, 0), 30, 0);
        EXPECT(soup_bad_edges(&all) == 0);
        EXPECT(soup_volume(&all) > 1 || which, "%g", soup_volume(&all));
        EXPECT(all.count > 0);
        for (size_t i = 0; i < all.count; i++) {
            lwi_vec3 p = all.corners[i];
            EXPECT(altitude_of(s, p) < 50 && all.vertices[i].material[0] == LW_FLUID_WATER);
            EXPECT(fabs(lwi_dot(p, s->east)) < 4 && fabs(lwi_dot(p, s->north)) < 4);
        }
        soup_free(&all);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(water_runs_downhill_and_leaves_the_slope_dry)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0.4);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, -22, -9, 0), 20, 20);
        pour(s, LW_FLUID_WATER, at(s, 6, 4, 0), 20);
        EXPECT_OK(test_pass_fluids(s->voxel, 6 * LW_FLUID_STEP, &test_error));
        double eastward = 0;
        for (int i = 0; i < 100; i++) {
            lw_fluid_cell c;
            lw_fluid_sample(s->voxel, at(s, 0.1 * i, GROUND + 0.04 * i + 0.2, 0), 1, &c, NULL);
            eastward += c.amount * lwi_dot((lwi_vec3){c.flow[0], c.flow[1], c.flow[2]}, s->east);
        }
        EXPECT(eastward < 0, "%g", eastward);
        settle(s->voxel, 20);
        uint64_t left = amount_near(s->voxel, at(s, 6, 3, 0), 5);
        EXPECT(left < LW_FLUID_FULL / 10, "%g", (double)left / LW_FLUID_FULL);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(ground_that_is_added_displaces_water)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, 0, 0, 0), 6, 20);
        pour(s, LW_FLUID_WATER, at(s, 0, -8, 0), 200);
        settle(s->voxel, 8);
        put_cylinder(s, LW_EDIT_ADD, at(s, 0, -5, 0), 3, 14);
        settle(s->voxel, 8);
        expect_level(s, 14, 0, -10 + 200 / (LWI_PI * 27), 0.15);
        put_cylinder(s, LW_EDIT_ADD, at(s, 0, -10, 0), 9, 12);
        settle(s->voxel, 8);
        expect_level(s, 14, 0, -4 + 200 / (LWI_PI * 27), 0.15);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(a_wall_of_one_and_a_half_voxels_holds_water)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        put_cylinder(s, LW_EDIT_ADD, at(s, 0.3, 0, 0.2), 5.5, 12);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, 0.3, 5, 0.2), 4, 8);
        pour(s, LW_FLUID_WATER, at(s, 0, 2, 0), 120);
        settle(s->voxel, 8);
        expect_level(s, 12, 0, 1 + 120 / (LWI_PI * 16), 0.2);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(a_closed_cave_takes_and_gives_only_what_it_holds)
{
    site *s = make_site(1, 0);
    const double *centre = at(s, 0, -100, 0);
    put_ball(s, LW_EDIT_REMOVE, centre, 4);
    uint64_t poured, drained, cursor = 0;
    EXPECT_OK(
        lw_fluid_pour(s->voxel, LW_FLUID_WATER, centre, LW_FLUID_MAX_POUR, &poured, &test_error));
    EXPECT(fabs((double)poured / LW_FLUID_FULL / (LWI_PI * 256 / 3) - 1) < 0.05);
    settle(s->voxel, 2);
    lw_box boxes[27];
    size_t count;
    EXPECT(lw_fluid_list_changes(s->voxel, &cursor, boxes, 27, &count) == LW_OK && count > 0);
    EXPECT(lw_fluid_list_changes(s->voxel, &cursor, boxes, 27, &count) == LW_OK && count == 0);
    EXPECT_OK(lw_fluid_drain(s->voxel, LW_FLUID_LAVA, centre, 100, &drained, &test_error));
    EXPECT(drained == 0);
    EXPECT_OK(lw_fluid_drain(s->voxel, LW_FLUID_WATER, centre, 1, &drained, &test_error));
    EXPECT(lw_fluid_list_changes(s->voxel, &cursor, boxes, 27, &count) == LW_OK && count == 1);
    EXPECT(boxes[0].least[1] <= centre[1] && centre[1] <= boxes[0].most[1]);
    EXPECT_OK(
        lw_fluid_drain(s->voxel, LW_FLUID_WATER, centre, LW_FLUID_MAX_POUR, &drained, &test_error));
    EXPECT(drained == poured - 1 && info_of(s->voxel).water.held == 0);
    lw_voxel_destroy(s->voxel);
}

TEST(predictions_do_not_move_fluid)
{
    site *s = make_site(0, 0);
    lw_edit_desc hole = {sizeof hole, LW_EDIT_REMOVE, .radius = 5};
    uint64_t id;
    EXPECT_OK(lw_voxel_predict(s->voxel, &hole, 1, &id, &test_error));
    pour(s, LW_FLUID_WATER, at(s, 0, 1, 0), 2);
    settle(s->voxel, 10);
    EXPECT(amount_near(s->voxel, at(s, 0, -4, 0), 2) == 0);
    lw_voxel_destroy(s->voxel);
}

TEST(bad_arguments_are_refused)
{
    site *s = make_site(0, 0);
    lw_voxel *voxel = s->voxel;
    const double *here = at(s, 0, 1, 0), nowhere[3] = {0, NAN, 0};
    lw_fluid_cell cell;
    lw_fluid_desc desc = {sizeof desc, .cooling_time = -1};
    EXPECT_ERROR(lw_fluid_pour(voxel, 0, here, 1, NULL, &test_error), LW_ERROR_ARGUMENT, "kind");
    EXPECT_ERROR(lw_fluid_pour(voxel, LW_FLUID_LAVA, nowhere, 1, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "position");
    EXPECT_ERROR(lw_fluid_drain(voxel, LW_FLUID_LAVA, here, UINT64_MAX, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "amount");
    EXPECT_ERROR(lw_fluid_sample(voxel, nowhere, 1, &cell, &test_error), LW_ERROR_ARGUMENT,
                 "position");
    EXPECT_ERROR(lw_fluid_advance(voxel, -1, &test_error), LW_ERROR_ARGUMENT, "time is -1");
    EXPECT_ERROR(lw_fluid_advance(voxel, INT64_MAX, &test_error), LW_ERROR_ARGUMENT, "LW_MAX_TIME");
    EXPECT_ERROR(lw_fluid_configure(voxel, &desc, &test_error), LW_ERROR_ARGUMENT, "cooling_time");
    site *fresh = make_site(0, 0);
    EXPECT(lw_voxel_hash(voxel) == lw_voxel_hash(fresh->voxel));
    lw_voxel_destroy(fresh->voxel);
    lw_voxel_destroy(voxel);
}
