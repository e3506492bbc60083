/* What an edit says that it did. */
#include "core/maths.h"
#include "site.h"

static const lw_edit_report *report_of(lw_voxel *voxel, lw_edit_desc edit)
{
    lw_edit_report *report = test_alloc(1, sizeof *report);
    EXPECT_OK(lw_voxel_edit(voxel, &edit, 1, report, sizeof *report, &test_error));
    return report;
}

static double total(const double *volumes)
{
    double sum = 0;
    for (int i = 0; i < LW_TERRAIN_MAX_MATERIALS; i++)
        sum += volumes[i];
    return sum;
}

static lw_edit_desc block(uint32_t action, lwi_vec3 centre, lwi_vec3 half)
{
    lw_edit_desc edit = edit_at(action, centre, 1);
    edit.brush = LW_BRUSH_BOX;
    edit.half_size[0] = half.x;
    edit.half_size[1] = half.y;
    edit.half_size[2] = half.z;
    return edit;
}

#define EXPECT_ABOUT(value, truth)                                                                 \
    EXPECT(fabs((value) / (truth)-1) < 0.03, "%g for %g", value, (double)(truth))

TEST(a_dig_reports_the_volume_of_each_material)
{
    static const double RADII[] = {0.3, 1.5, 3, 6, 40, 500};
    for (int i = 0; i < 6; i++) {
        lw_voxel *voxel = plain();
        double radius = RADII[i], below = fmax(radius - 2, 0),
               cap = LWI_PI * below * below * (3 * radius - below) / 3;
        lw_edit_desc dig = edit_at(LW_EDIT_REMOVE, (lwi_vec3){0.37, 0, 0.11}, radius);
        const lw_edit_report *report = report_of(voxel, dig);
        EXPECT_ABOUT(total(report->removed), 2 * LWI_PI * radius * radius * radius / 3);
        if (radius > 5 && radius < 100)
            EXPECT_ABOUT(report->removed[2], cap);
        EXPECT(total(report->added) == 0 && report->piece_count == 0 && report->revision == 1);
        EXPECT(fabs(report->box.most[1] - radius) < 1e-9 &&
               fabs(report->box.least[0] - (0.37 - radius)) < 1e-9);
        EXPECT(total(report_of(voxel, dig)->removed) == 0);
        lw_voxel_destroy(voxel);
    }
}

TEST(building_reports_only_what_was_air_and_digging_gives_it_back)
{
    lw_voxel *voxel = plain();
    lw_edit_desc wall = block(LW_EDIT_ADD, (lwi_vec3){0.3, 1, 0.2}, (lwi_vec3){5, 3, 1.1});
    wall.material = 40;
    const lw_edit_report *built = report_of(voxel, wall);
    EXPECT_ABOUT(built->added[40], 10 * 4 * 2.2);
    EXPECT(total(built->added) == built->added[40] && total(built->removed) == 0);
    const lw_edit_report *razed =
        report_of(voxel, block(LW_EDIT_REMOVE, (lwi_vec3){0, 6, 0}, (lwi_vec3){8, 5, 3}));
    EXPECT_ABOUT(razed->removed[40], 10 * 3 * 2.2);
    wall.action = LW_EDIT_PAINT;
    EXPECT(total(report_of(voxel, wall)->added) == 0);
    lw_voxel_destroy(voxel);
}

TEST(a_piece_is_loose_when_its_last_support_is_cut)
{
    lw_voxel *voxel = plain();
    make(voxel, block(LW_EDIT_ADD, (lwi_vec3){0, 10, 0}, (lwi_vec3){8.5, 1.5, 2.5}));
    make(voxel, block(LW_EDIT_ADD, (lwi_vec3){-6, 4, 0}, (lwi_vec3){1.5, 5, 1.5}));
    make(voxel, block(LW_EDIT_ADD, (lwi_vec3){6, 4, 0}, (lwi_vec3){1.5, 5, 1.5}));
    EXPECT(report_of(voxel, block(LW_EDIT_REMOVE, (lwi_vec3){-6, 4, 0}, (lwi_vec3){3, 1.5, 3}))
               ->piece_count == 0);
    const lw_edit_report *report =
        report_of(voxel, block(LW_EDIT_REMOVE, (lwi_vec3){6, 4, 0}, (lwi_vec3){3, 1.5, 3}));
    EXPECT(report->piece_count == 1);
    const lw_edit_piece *lintel = &report->pieces[0];
    EXPECT_ABOUT(lintel->volume, 17 * 3 * 5 + 2 * 27);
    EXPECT(fabs(lintel->centre[0]) < 0.01 &&
           fabs(lintel->centre[1] - (255 * 10 + 54 * 7) / 309.0) < 0.1);
    EXPECT(lintel->box.least[1] <= 5.5 && lintel->box.least[1] > 4 && lintel->box.most[0] >= 8.5);

    report = report_of(voxel, block(LW_EDIT_REMOVE, (lwi_vec3){2, 10, 0}, (lwi_vec3){0.5, 4, 4}));
    EXPECT(report->piece_count == 2 && report->pieces[0].centre[0] < 0 &&
           report->pieces[1].centre[0] > 0);
    lw_voxel_destroy(voxel);
}

TEST(a_path_cuts_a_wide_disc_loose)
{
    lw_voxel *voxel = plain();
    make(voxel, block(LW_EDIT_ADD, (lwi_vec3){0, 10, 0}, (lwi_vec3){70, 1.5, 70}));
    double points[25][3];
    for (int i = 0; i < 25; i++) {
        points[i][0] = 30 * cos(i * LWI_PI / 12);
        points[i][1] = 10;
        points[i][2] = 30 * sin(i * LWI_PI / 12);
    }
    lw_edit_desc saw = edit_at(LW_EDIT_REMOVE, (lwi_vec3){0, 0, 0}, 3);
    saw.brush = LW_BRUSH_PATH;
    saw.points = points[0];
    saw.point_count = 25;
    const lw_edit_report *report = report_of(voxel, saw);
    EXPECT(report->piece_count == 1);
    EXPECT_ABOUT(report->pieces[0].volume, 3 * LWI_PI * 27 * 27);
    lw_voxel_destroy(voxel);
}
