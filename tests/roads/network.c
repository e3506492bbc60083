/* Ids, changes, legs, refusals and saves. */
#include "model.h"

/* 100 m east, 50 m south and 50 m east again, at 10 m/s. */
static uint64_t add_dogleg(lw_roads *roads, uint32_t cell_count)
{
    static const double bends[] = {100, 0, 0, 100, 0, 50};
    static const uint32_t cells[] = {10, 11, 12, 13, 14};
    uint64_t from = add_node(roads, 0, 0, 0);
    lw_roads_line_desc desc = line_between(from, add_node(roads, 150, 0, 50));
    desc.speed = 10;
    desc.key = 77;
    desc.kind = 3;
    desc.bends = bends;
    desc.bend_count = 2;
    desc.cells = cells;
    desc.cell_count = cell_count;
    return add_line(roads, desc);
}

static void expect_cells(const lw_roads *roads, lw_roads_place from, lw_roads_place to,
                         uint32_t first, uint32_t last)
{
    lw_roads_leg legs[4];
    uint32_t cells[5];
    size_t count;
    EXPECT_OK(lw_roads_route(roads, &from, &to, legs, 4, &count, NULL, &test_error));
    EXPECT_OK(lw_roads_list_route_cells(roads, legs, count, cells, 5, &count));
    EXPECT(count == (size_t)abs((int)last - (int)first) + 1, "%zu", count);
    for (uint32_t i = 0; i < count; i++)
        EXPECT(cells[i] == (first < last ? first + i : first - i));
}

TEST(a_split_keeps_length_time_key_and_cells)
{
    for (uint32_t i = 0; i < 38; i++) {
        lw_roads *roads = make_roads(NULL);
        uint32_t cell_count = 4 + i % 2, step = i / 2 + 1;
        lw_roads_line old = get_line(roads, add_dogleg(roads, cell_count));
        lw_roads_junction made;
        EXPECT_OK(lw_roads_split(roads, &(lw_roads_place){old.id, step / 20.0}, (uint64_t[]){5}, 1,
                                 &made, &test_error));
        lw_roads_line before = get_line(roads, made.before), after = get_line(roads, made.after);
        EXPECT(fabs(before.length - 10 * step) + fabs(after.length - (200 - 10 * step)) < 1e-9);
        EXPECT(before.time == step * SECOND && after.time == 20 * SECOND - before.time);
        EXPECT(before.key == 77 && after.key == 77 && after.kind == 3 && after.from == made.node);
        EXPECT(before.bend_count + after.bend_count == (step == 10 || step == 15 ? 1 : 2));
        EXPECT(before.cells[before.cell_count - 1] == after.cells[0]);
        expect_cells(roads, (lw_roads_place){old.to, 0}, (lw_roads_place){old.from, 0},
                     9 + cell_count, 10);
        lw_roads_node node;
        EXPECT_OK(lw_roads_get_node(roads, made.node, &node, sizeof node));
        EXPECT(node.key == 5 && node.degree == 2);
        EXPECT(lw_roads_get_line(roads, old.id, &old, sizeof old) == LW_ERROR_NOT_FOUND);
        lw_roads_destroy(roads);
    }
}

TEST(cells_lie_at_their_points_or_else_evenly)
{
    lw_roads *roads = make_roads(NULL);
    uint64_t at_points = add_dogleg(roads, 4), even = add_dogleg(roads, 5);
    expect_cells(roads, (lw_roads_place){at_points, 0.2}, (lw_roads_place){at_points, 0.6}, 10, 11);
    expect_cells(roads, (lw_roads_place){even, 0.7}, (lw_roads_place){even, 0.2}, 13, 11);
    lw_roads_destroy(roads);
}

TEST(a_traveller_turns_corners_and_stops_at_a_cut)
{
    lw_roads *roads = make_roads(NULL);
    lw_roads_line dogleg = get_line(roads, add_dogleg(roads, 0));
    lw_roads_line_desc slow = line_between(dogleg.to, add_node(roads, 150, 0, 80));
    slow.speed = 1;
    add_line(roads, slow);
    lw_roads_leg legs[2];
    EXPECT_OK(lw_roads_route(roads, &(lw_roads_place){slow.to, 0},
                             &(lw_roads_place){dogleg.id, 0.25}, legs, 2, NULL, NULL, &test_error));
    /* Seconds, metres, x, z, and the heading's x and z. */
    static const double expected[][6] = {{-5, 0, 150, 80, 0, -1},
                                         {10, 10, 150, 70, 0, -1},
                                         {30, 30, 150, 50, -1, 0},
                                         {37, 100, 100, 30, 0, -1},
                                         {99, 180, 50, 0, -1, 0}};
    for (int i = 0; i < 10; i++) {
        const double *row = expected[i / 2];
        lw_roads_pose pose;
        EXPECT_OK(i % 2 ? lw_roads_pose_at_time(roads, legs, 2, (int64_t)row[0] * SECOND, &pose)
                        : lw_roads_pose_at_distance(roads, legs, 2, row[1], &pose));
        EXPECT(gap(pose.position, (double[]){row[2], 0, row[3]}) < 1e-9, "row %d", i / 2);
        EXPECT(gap(pose.heading, (double[]){row[4], 0, row[5]}) < 1e-9, "row %d", i / 2);
        EXPECT(fabs(pose.distance - row[1]) < 1e-9);
        EXPECT(pose.time == (int64_t)fmin(fmax(row[0], 0), 45) * SECOND);
    }
    EXPECT(lw_roads_open_legs(roads, legs, 2) == 2);
    lw_roads_change one_way = {dogleg.id, 10, 0, 0, LW_ROADS_ONE_WAY};
    EXPECT_OK(lw_roads_change_lines(roads, &one_way, 1, &test_error));
    EXPECT(lw_roads_open_legs(roads, legs, 2) == 1);
    EXPECT_OK(lw_roads_remove(roads, &dogleg.id, 1, &test_error));
    lw_roads_leg two[] = {legs[0], legs[1], legs[0], legs[1]};
    lw_roads_pose poses[3];
    EXPECT_OK(lw_roads_poses(roads, two, (size_t[]){0, 2, 4, 4},
                             (int64_t[]){SECOND, 40 * SECOND, 0}, 3, poses));
    EXPECT(fabs(poses[0].position[2] - 79) < 1e-9 && !poses[1].place.id && !poses[2].place.id);
    lw_roads_destroy(roads);
}

TEST(an_id_is_stale_for_ever_and_revisions_tell_layout_from_pace)
{
    lw_roads *roads = make_roads(NULL);
    lw_roads_line old = get_line(roads, add_dogleg(roads, 0));
    lw_roads_info info[3];
    EXPECT_OK(lw_roads_get_info(roads, &info[0], sizeof *info));
    EXPECT_OK(lw_roads_change_lines(roads, &(lw_roads_change){old.id, 20, 0, 0, 0}, 1, NULL));
    EXPECT_OK(lw_roads_get_info(roads, &info[1], sizeof *info));
    EXPECT(get_line(roads, old.id).time == 10 * SECOND);
    EXPECT_OK(lw_roads_remove(roads, (uint64_t[]){old.to, old.id}, 2, &test_error));
    EXPECT_OK(lw_roads_get_info(roads, &info[2], sizeof *info));
    EXPECT(info[1].revision > info[0].revision && info[2].revision > info[1].revision);
    EXPECT(info[1].layout_revision == info[0].layout_revision);
    EXPECT(info[2].layout_revision > info[1].layout_revision && info[2].line_count == 0);

    uint64_t loop = add_line(roads, line_between(old.from, old.from)), lines[2];
    EXPECT((uint32_t)loop == (uint32_t)old.id && get_line(roads, loop).time == 1000);
    EXPECT_ERROR(lw_roads_remove(roads, &old.id, 1, &test_error), LW_ERROR_NOT_FOUND, "ids[0]");
    EXPECT(lw_roads_get_line(roads, old.from, &old, sizeof old) == LW_ERROR_NOT_FOUND);
    EXPECT(lw_roads_list_lines_at(roads, old.from, lines, 1, NULL) == LW_ERROR_CAPACITY);
    EXPECT_OK(lw_roads_list_lines_at(roads, old.from, lines, 2, NULL));
    EXPECT(lines[0] == loop && lines[1] == loop);
    lw_roads_destroy(roads);
}

#define EXPECT_REFUSED(field, value, status, words)                                                \
    do {                                                                                           \
        lw_roads_line_desc pair[2] = {good, good};                                                 \
        pair[1].field = value;                                                                     \
        EXPECT_ERROR(lw_roads_add_lines(roads, pair, 2, NULL, &test_error), status, words);        \
    } while (0)

TEST(a_refused_change_names_its_cause_and_changes_nothing)
{
    lw_roads *roads = make_roads(NULL);
    lw_roads_line line = get_line(roads, add_dogleg(roads, 4));
    uint64_t hash = lw_roads_hash(roads);
    lw_roads_line_desc good = line_between(line.from, line.to);
    const double lost[] = {1, 2, 3, 0, NAN, 0};
    good.bends = lost;
    good.bend_count = 1;
    EXPECT_REFUSED(to, line.id, LW_ERROR_NOT_FOUND, "`to` of line 1");
    EXPECT_REFUSED(speed, 0, LW_ERROR_ARGUMENT, "speed of 0");
    EXPECT_REFUSED(speed, 1e-300, LW_ERROR_ARGUMENT, "time");
    EXPECT_REFUSED(time, -1, LW_ERROR_ARGUMENT, "time");
    EXPECT_REFUSED(flags, 4, LW_ERROR_ARGUMENT, "flags");
    EXPECT_REFUSED(bend_count, 2, LW_ERROR_ARGUMENT, "bend 1 of line 1");
    EXPECT_REFUSED(cell_count, 2, LW_ERROR_ARGUMENT, "NULL");
    EXPECT_REFUSED(size, 8, LW_ERROR_ARGUMENT, "size");
    lw_roads_line_desc *ages = test_alloc(2001, sizeof *ages);
    good.time = LW_ROADS_MAX_LINE_TIME;
    for (int i = 0; i < 2001; i++)
        ages[i] = good;
    EXPECT_ERROR(lw_roads_add_lines(roads, ages, 2001, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "TOTAL");
    EXPECT_ERROR(lw_roads_add_nodes(roads, lost, NULL, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "position 1");
    lw_roads_place places[] = {{line.id, 0.2}, {line.id, 0.4}, {line.id, 1}, {line.id, NAN}};
    EXPECT_ERROR(lw_roads_split(roads, places, NULL, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "second time");
    EXPECT_ERROR(lw_roads_split(roads, places + 1, NULL, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "between the ends");
    EXPECT_ERROR(lw_roads_times(roads, places, places + 2, 2, (int64_t[2]){0}, &test_error),
                 LW_ERROR_ARGUMENT, "to[1].fraction");
    lw_roads_change changes[] = {{line.id, 5, 0, 0, 0}, {line.to, 5, 0, 0, 0}};
    EXPECT_ERROR(lw_roads_change_lines(roads, changes, 2, &test_error), LW_ERROR_NOT_FOUND,
                 "changes[1]");
    EXPECT(lw_roads_nearest(roads, lost + 3, 1, 5, &(lw_roads_hit){0}) == LW_ERROR_ARGUMENT);
    EXPECT(lw_roads_hash(roads) == hash);
    lw_roads_destroy(roads);
}

TEST(saving_loading_and_changing_equals_changing)
{
    model kept = model_make(NULL, 3, 6, BENT | ONE_WAYS);
    model saved = model_make(NULL, 3, 6, BENT | ONE_WAYS);
    for (int i = 0; i < 100; i++) {
        uint64_t before = lw_roads_hash(kept.roads);
        lw_roads *copy = reloaded(saved.roads);
        lw_roads_destroy(saved.roads);
        saved.roads = copy;
        model_look(&saved);
        model_change(&kept);
        model_change(&saved);
        uint64_t after = lw_roads_hash(kept.roads);
        EXPECT(after != before && after == lw_roads_hash(saved.roads));
        for (size_t j = 0; j < kept.line_count; j++)
            EXPECT(kept.lines[j].length == saved.lines[j].length);
    }
    model_free(&kept);
    model_free(&saved);
}
