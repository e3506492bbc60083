/* What each kind of edit makes of the ground. */
#include "core/maths.h"
#include "site.h"

static const lwi_vec3 ORIGIN = {0, 0, 0};

TEST(edits_equal_their_shapes_taken_one_by_one)
{
    enum {
        COUNT = 300
    };
    lw_voxel *voxel = plain();
    lw_edit_desc *edits = test_alloc(COUNT, sizeof *edits);
    for (uint64_t i = 0; i < COUNT; i++)
        make(voxel, edits[i] = random_edit(i, 40, i % 50 ? 4 : 50));
    size_t near = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        lwi_vec3 at = random_place(seed, 44);
        double truth = true_density(edits, COUNT, at), got = density_at(voxel, at);
        EXPECT(fabs(truth) < 0.7 ? fabs(got - truth) < 1e-5 : got * truth > 0, "%g for %g", got,
               truth);
        near += fabs(truth) < 0.7;
        int material = at.y > -2 ? 1 : 2;
        for (size_t i = 0; i < COUNT && truth < 0; i++) {
            double distance = brush_distance(&edits[i], at);
            if (distance < 0.5)
                material = distance > -0.5 || edits[i].action == LW_EDIT_REMOVE
                               ? -1
                               : (int)edits[i].material;
        }
        EXPECT(truth >= 0 || material < 0 || material_at(voxel, at) == material);
    }
    EXPECT(near > 50);
    lw_voxel_destroy(voxel);
}

TEST(removing_never_adds_solid)
{
    lw_voxel *voxel = plain();
    float before[400];
    for (uint64_t step = 0; step < 30; step++) {
        lw_edit_desc edit = random_edit(step, 8, step % 7 ? 3 : 9);
        edit.action = step % 3 ? LW_EDIT_REMOVE : LW_EDIT_ADD;
        for (uint64_t i = 0; i < 400; i++)
            before[i] = density_at(voxel, random_place(i, 10));
        make(voxel, edit);
        for (uint64_t i = 0; i < 400 && edit.action == LW_EDIT_REMOVE; i++)
            EXPECT(before[i] < 0 || density_at(voxel, random_place(i, 10)) >= 0);
    }
    lw_voxel_destroy(voxel);
}

static soup mesh_round(const lw_voxel *voxel, lwi_vec3 eye, double distance, uint32_t level)
{
    lw_voxel_view_desc view = {sizeof view, level, LW_CHUNK_MAX_LEVEL, 0, {eye.x, eye.y, eye.z},
                               distance,    1};
    lw_chunk_layout *layout;
    EXPECT_OK(lw_chunk_layout_choose(voxel, &view, 1, &layout, &test_error));
    soup all = soup_of_layout(voxel, layout, NULL, 0);
    lw_chunk_layout_destroy(layout);
    return all;
}

static lw_voxel *empty_field(bool as_array, lw_formula **formula)
{
    static const float AIR[8] = {9, 9, 9, 9, 9, 9, 9, 9};
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = "9"};
    EXPECT_OK(lw_formula_create(NULL, &source, formula, &test_error));
    lw_voxel_desc desc = {.size = sizeof desc,
                          .voxel_size = 1,
                          .sample_count = {2, 2, 2},
                          .formula = as_array ? NULL : *formula,
                          .samples = as_array ? AIR : NULL};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    return voxel;
}

TEST(a_box_in_empty_air_is_sharp_at_every_level)
{
    for (int round = 0; round < 6; round++) {
        lw_formula *formula;
        lw_voxel *voxel = empty_field(round % 2, &formula);
        double scale = 1 << round / 2 * 3;
        lw_edit_desc box = random_edit(3, 1, 1);
        box.action = LW_EDIT_ADD;
        box.brush = LW_BRUSH_BOX;
        box.half_size[0] = box.half_size[1] = box.half_size[2] = 6 * scale;
        make(voxel, box);
        soup all = mesh_round(voxel, ORIGIN, 100 * scale, (uint32_t)round / 2 * 3);
        double volume = soup_volume(&all) / pow(12 * scale, 3);
        EXPECT(soup_bad_edges(&all) == 0 && all.count < 20000 && fabs(volume - 1) < 0.004, "%d: %g",
               round, volume);
        for (size_t i = 0; i < all.count; i++)
            EXPECT(all.vertices[i].material[0] == box.material && all.vertices[i].weight[0] == 255);
        soup_free(&all);
        lw_voxel_destroy(voxel);
        lw_formula_destroy(formula);
    }
}

static void check_closed(uint64_t seed, uint64_t count)
{
    lw_formula *formula;
    lw_voxel *voxel = empty_field(seed % 2, &formula);
    make(voxel, edit_at(LW_EDIT_ADD, ORIGIN, 12));
    for (uint64_t i = 0; i < count; i++) {
        lw_edit_desc edit = random_edit(1000 * seed + i, i % 2 ? 3 : 14, 2);
        edit.action = i % 20 == 7 ? LW_EDIT_SMOOTH + (uint32_t)(i / 20 % 4) : edit.action;
        make(voxel, edit);
    }
    soup all = mesh_round(voxel, (lwi_vec3){70, 3, 3}, 200, 0);
    EXPECT(all.count > 3000 && soup_bad_edges(&all) == 0, "seed %d", (int)seed);
    soup_free(&all);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
}

TEST(edited_ground_is_closed_in_mixed_levels)
{
    check_closed(0, 90);
    check_closed(1, 50);
}

LONG_TEST(much_edited_ground_is_closed_in_mixed_levels)
{
    for (uint64_t seed = 2; seed < 20; seed++)
        check_closed(seed, 600);
}

TEST(a_path_and_a_formula_cut_their_shapes)
{
    lw_voxel *voxel = plain();
    lw_edit_desc tunnel = edit_at(LW_EDIT_REMOVE, ORIGIN, 1.5),
                 ring = edit_at(LW_EDIT_ADD, (lwi_vec3){0, 20, 0}, 1);
    const double points[] = {0, 0, 0, 0, -10, 0, 0, -10, 0, 300, -10, 400};
    tunnel.brush = LW_BRUSH_PATH;
    tunnel.points = points;
    tunnel.point_count = 4;
    ring.brush = LW_BRUSH_FORMULA;
    ring.formula = "let out = sqrt(x * x + z * z) - 5; sqrt(out * out + y * y) - 1";
    ring.half_size[0] = 5.5;
    ring.half_size[1] = ring.half_size[2] = 7;
    EXPECT_OK(lw_voxel_edit(voxel, (lw_edit_desc[]){tunnel, ring}, 2, NULL, 0, &test_error));
    EXPECT(fabs(density_at(voxel, (lwi_vec3){1, -5, 0}) - 0.5) < 1e-6);
    EXPECT(fabs(density_at(voxel, (lwi_vec3){150, -12, 200}) + 0.5) < 1e-6);
    EXPECT(fabs(density_at(voxel, (lwi_vec3){0, 20.5, 5}) + 0.5) < 1e-6 &&
           density_at(voxel, (lwi_vec3){0, 20, 0}) > 1);
    EXPECT(fabs(density_at(voxel, (lwi_vec3){5.75, 20, 0}) - 0.25) < 1e-6); /* Cut to its box. */
    lw_voxel_destroy(voxel);
}

/* The top of the ground, by bisection from the first solid on the way down. */
static double height_at(const lw_voxel *voxel, double x, double z)
{
    double y = 40;
    while (density_at(voxel, (lwi_vec3){x, y, z}) >= 0)
        y -= 0.25;
    for (int halving = 3; halving < 12; halving++)
        y += density_at(voxel, (lwi_vec3){x, y + ldexp(1, -halving), z}) < 0 ? ldexp(1, -halving)
                                                                             : 0;
    return y;
}

TEST(flattening_cuts_and_fills_to_one_level)
{
    lw_voxel *voxel = plain();
    make(voxel, edit_at(LW_EDIT_ADD, (lwi_vec3){4, 0, 0}, 3.5));
    make(voxel, edit_at(LW_EDIT_REMOVE, (lwi_vec3){-4, 0, 0}, 2));
    lw_edit_desc flatten = edit_at(LW_EDIT_FLATTEN, (lwi_vec3){0, 1, 0}, 8);
    flatten.height = 4;
    make(voxel, flatten);
    for (int x = -12; x <= 12; x++)
        EXPECT(fabs(height_at(voxel, x * 0.9, 0.1) - lwi_clamp(9 - hypot(x * 0.9, 0.1), 0, 1)) <
                   0.01,
               "at %d", x);
    lw_voxel_destroy(voxel);
}

TEST(smoothing_rounds_a_step_and_keeps_its_material)
{
    lw_voxel *voxel = plain();
    lw_edit_desc step = edit_at(LW_EDIT_ADD, (lwi_vec3){20, 0, 0}, 1);
    step.brush = LW_BRUSH_BOX;
    step.material = 9;
    step.half_size[0] = step.half_size[2] = 20;
    step.half_size[1] = 2;
    make(voxel, step);
    for (int i = 0; i < 3; i++)
        make(voxel, edit_at(LW_EDIT_SMOOTH, (lwi_vec3){0, 1, 0}, 5));
    double last = 0;
    for (int i = -28; i <= 28; i++) {
        double height = height_at(voxel, i / 4.0, 0);
        EXPECT(height > last - 0.03 && height < last + 0.35, "%g after %g at %d", height, last, i);
        last = height;
    }
    EXPECT(fabs(last - 2) < 0.01 && fabs(height_at(voxel, -0.1, 6)) < 0.01 &&
           fabs(height_at(voxel, 0.1, 6) - 2) < 0.01);
    EXPECT(material_at(voxel, (lwi_vec3){2, height_at(voxel, 2, 0), 0}) == 9);
    lw_voxel_destroy(voxel);
}

TEST(an_explosion_leaves_a_crater_with_a_rim_on_the_ground_alone)
{
    lw_voxel *voxel = plain();
    make(voxel, edit_at(LW_EDIT_EXPLODE, ORIGIN, 8));
    EXPECT(fabs(height_at(voxel, 0, 0) + 8) < 0.01);
    EXPECT(height_at(voxel, 8.2, 0) > 1.5 && height_at(voxel, 0, -8.2) < 2.1);
    for (int i = 0; i < 30; i++)
        EXPECT(height_at(voxel, 8.5 + i / 3.0, 0) <= height_at(voxel, 8.2 + i / 3.0, 0));
    EXPECT(fabs(height_at(voxel, 15, 0)) < 0.01);
    uint64_t before = look_of(voxel, 20);
    make(voxel, edit_at(LW_EDIT_EXPLODE, (lwi_vec3){0, 100, 0}, 8));
    for (uint64_t i = 0; i < 1000; i++)
        EXPECT(density_at(voxel, lwi_add(random_place(i, 18), (lwi_vec3){0, 100, 0})) > 0);
    EXPECT(look_of(voxel, 20) == before);
    lw_voxel_destroy(voxel);
}

TEST(an_eruption_builds_a_cone_with_a_crater)
{
    lw_voxel *voxel = plain();
    lw_edit_desc cone = edit_at(LW_EDIT_ERUPT, ORIGIN, 60);
    cone.height = 30;
    cone.material = 7;
    make(voxel, cone);
    for (int turn = 0; turn < 6; turn++) {
        double x = cos(turn), z = sin(turn), lip = height_at(voxel, 9.6 * x, 9.6 * z);
        EXPECT(lip > 29 && lip < 31.5 && height_at(voxel, 0, 0) < lip - 3, "%g", lip);
        double flank = height_at(voxel, 35 * x, 35 * z);
        EXPECT(flank > 8 && flank < 15 &&
                   material_at(voxel, (lwi_vec3){35 * x, flank, 35 * z}) == 7,
               "%g", flank);
        EXPECT(fabs(height_at(voxel, 70 * x, 70 * z)) < 0.01);
    }
    lw_voxel_destroy(voxel);
}

TEST(a_paste_is_the_copy_moved_and_turned)
{
    lw_voxel *voxel = plain();
    for (uint64_t i = 0; i < 12; i++)
        make(voxel, random_edit(i, 4, 3));
    lw_edit_desc box = edit_at(LW_EDIT_PASTE, ORIGIN, 1);
    box.half_size[0] = box.half_size[1] = box.half_size[2] = 7;
    lw_clip *clip;
    EXPECT_OK(lw_voxel_copy(voxel, &box, &clip, &test_error));
    box.clip = clip;
    box.position[1] = -50;
    box.rotation[1] = box.rotation[3] = 1; /* A quarter turn about y, which takes z to x. */
    make(voxel, box);
    box.action = LW_EDIT_PASTE_SOLID;
    box.position[1] = -80;
    make(voxel, box);
    lw_clip_destroy(clip);
    size_t solid = 0, same = 0;
    for (uint64_t i = 0; i < 2000; i++) {
        lwi_vec3 at = random_place(i, 6.5), there = {at.z, at.y - 50, -at.x};
        double density = density_at(voxel, at);
        EXPECT(fabs(density) < 0.3 || density * density_at(voxel, there) > 0);
        EXPECT(density_at(voxel, (lwi_vec3){at.z, at.y - 80, -at.x}) < 0);
        solid += density < -0.3;
        same += density < -0.3 && material_at(voxel, at) == material_at(voxel, there);
    }
    EXPECT(solid > 400 && same > 0.9 * (double)solid, "%zu of %zu", same, solid);
    lw_voxel_destroy(voxel);
}

TEST(brushes_stand_upright_on_a_round_world)
{
    lw_voxel_desc desc = plain_desc();
    desc.flags |= LW_VOXEL_ROUND;
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    const lwi_vec3 ups[] = {{0.5, -sqrt(0.5), 0.5}, {0, -1, 0}, {1e-10, -1, 0}};
    for (int i = 0; i < 3; i++) {
        double radius = 6371000 + 100 * i;
        lw_edit_desc shaft = edit_at(LW_EDIT_REMOVE, lwi_scale(ups[i], radius), 1);
        shaft.brush = LW_BRUSH_CYLINDER;
        shaft.height = 40;
        make(voxel, shaft);
        EXPECT(fabs(density_at(voxel, lwi_scale(ups[i], radius + 19.5)) - 0.5) < 1e-6);
    }
    lw_voxel_destroy(voxel);
}

TEST(a_bad_edit_changes_nothing)
{
    lw_voxel *voxel = plain();
    uint64_t hash = lw_voxel_hash(voxel);
    lw_edit_desc pair[2] = {edit_at(LW_EDIT_ADD, ORIGIN, 3)}, *bad = &pair[1];
#define EXPECT_REFUSED(change, words)                                                              \
    *bad = pair[0];                                                                                \
    change;                                                                                        \
    EXPECT_ERROR(lw_voxel_edit(voxel, pair, 2, NULL, 0, &test_error), LW_ERROR_ARGUMENT, words)
    EXPECT_REFUSED(bad->radius = NAN, "radius");
    EXPECT_REFUSED(bad->radius = 1e7, "radius");
    EXPECT_REFUSED(bad->position[2] = INFINITY, "position");
    EXPECT_REFUSED(bad->rotation[0] = NAN, "rotation");
    EXPECT_REFUSED(bad->material = 257, "material");
    EXPECT_REFUSED(bad->action = 99, "action");
    EXPECT_REFUSED(bad->action = LW_EDIT_PASTE, "clip");
    EXPECT_REFUSED(bad->brush = LW_BRUSH_PATH, "points");
    EXPECT_REFUSED((bad->brush = LW_BRUSH_BOX, bad->half_size[1] = 0), "half_size");
    EXPECT_REFUSED((bad->brush = LW_BRUSH_FORMULA, bad->formula = "x +"), "line 1");
    EXPECT_ERROR(lw_voxel_edit(voxel, pair, 0, NULL, 0, &test_error), LW_ERROR_ARGUMENT, "count");
    EXPECT(lw_voxel_hash(voxel) == hash && info_of(voxel).revision == 0 &&
           info_of(voxel).undo_count == 0);
    lw_voxel_destroy(voxel);
}
