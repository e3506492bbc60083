/* Circuits and nearest points, against brute force. */
#include "model.h"

static void flood(const model *net, uint64_t start, uint64_t *circuits, uint32_t *stack)
{
    size_t depth = 0;
    circuits[stack[depth++] = (uint32_t)start] = start;
    while (depth) {
        for (uint32_t link = net->first[stack[--depth]]; link; link = net->next[link]) {
            const lw_roads_line *line = &net->lines[(link - 1) / 2];
            uint32_t other = (uint32_t)(link & 1 ? line->to : line->from);
            if (!circuits[other])
                circuits[stack[depth++] = other] = start;
        }
    }
}

static void check_circuits(const model *net)
{
    uint64_t *circuits = calloc(net->indexes, sizeof *circuits);
    uint32_t *stack = calloc(net->indexes, sizeof *stack);
    for (size_t i = 0; i < net->node_count; i++) {
        uint64_t id = net->nodes[i].id;
        if (!circuits[(uint32_t)id])
            flood(net, id, circuits, stack);
        EXPECT(lw_roads_circuit(net->roads, id) == circuits[(uint32_t)id]);
    }
    for (size_t i = 0; i < net->line_count; i++)
        EXPECT(lw_roads_circuit(net->roads, net->lines[i].id) ==
               circuits[(uint32_t)net->lines[i].to]);
    free(circuits);
    free(stack);
}

TEST(circuits_equal_a_flood_fill_however_seldom_they_are_asked_for)
{
    for (uint64_t seed = 0; seed < 9; seed++) {
        model net = model_make(NULL, seed, 3 + (uint32_t)seed, ONE_WAYS);
        for (int i = 0; i < 150; i++) {
            if (i % (1 + seed % 3 * 20) == 0)
                check_circuits(&net);
            model_change(&net);
        }
        while (net.line_count) {
            uint64_t id = net.lines[model_pick(&net, net.line_count)].id;
            EXPECT_OK(lw_roads_remove(net.roads, &id, 1, &test_error));
            model_look(&net);
            if (net.line_count % (1 + seed % 3 * 20) == 0)
                check_circuits(&net);
        }
        model_free(&net);
    }
}

TEST(a_cut_road_splits_its_circuit_at_once_and_a_mended_one_joins_it)
{
    lw_roads *roads = make_roads(NULL);
    uint64_t nodes[4], lines[3], near[3];
    for (int i = 0; i < 4; i++) {
        nodes[i] = add_node(roads, 100 * i, 0, 0);
        if (i)
            lines[i - 1] = add_line(roads, line_between(nodes[i - 1], nodes[i]));
    }
    const double homes[] = {20, 0, 10, 280, 0, -10, 150, 0, 40};
    EXPECT_OK(lw_roads_circuits_near(roads, homes, 3, 30, near));
    EXPECT(near[0] == nodes[0] && near[1] == nodes[0] && near[2] == 0);
    EXPECT_OK(lw_roads_remove(roads, &lines[1], 1, &test_error));
    EXPECT_OK(lw_roads_circuits_near(roads, homes, 3, 30, near));
    EXPECT(near[0] == nodes[0] && near[1] == nodes[2] && lw_roads_circuit(roads, lines[1]) == 0);
    add_line(roads, line_between(nodes[2], nodes[1]));
    EXPECT_OK(lw_roads_circuits(roads, nodes + 1, 3, near));
    EXPECT(near[0] == nodes[0] && near[2] == nodes[0]);
    lw_roads_destroy(roads);
}

static double gap_to_span(const double *p, const double *a, const double *b)
{
    double part = 0, whole = 0, foot[3];
    for (int i = 0; i < 3; i++) {
        part += (p[i] - a[i]) * (b[i] - a[i]);
        whole += (b[i] - a[i]) * (b[i] - a[i]);
    }
    for (int i = 0; i < 3; i++)
        foot[i] = a[i] + (whole > 0 ? fmin(fmax(part / whole, 0), 1) : 0) * (b[i] - a[i]);
    return gap(p, foot);
}

static double gap_to_line(const lw_roads *roads, const lw_roads_line *line, const double *p)
{
    double ends[6], best = INFINITY;
    EXPECT(lw_roads_positions(roads, (lw_roads_place[]){{line->from, 0}, {line->to, 0}}, 2, ends) ==
           LW_OK);
    for (size_t i = 0; i <= line->bend_count; i++) {
        const double *a = i ? line->bends + 3 * (i - 1) : ends;
        best = fmin(best, gap_to_span(p, a, i < line->bend_count ? line->bends + 3 * i : ends + 3));
    }
    return best;
}

TEST(the_nearest_point_equals_brute_force_as_the_network_changes)
{
    model net = model_make(NULL, 1, 7, BENT);
    for (int i = 0; i < 400; i++) {
        double p[3] = {0, 5, 0}, there[3], best = INFINITY, reach = i % 2 ? INFINITY : 25;
        p[0] = 900 * model_chance(&net) - 100;
        p[2] = 900 * model_chance(&net) - 100;
        for (size_t j = 0; j < net.line_count; j++)
            best = fmin(best, gap_to_line(net.roads, &net.lines[j], p));
        lw_roads_hit hit;
        EXPECT_OK(lw_roads_nearest(net.roads, p, 1, reach, &hit));
        EXPECT((hit.place.id != 0) == (best <= reach));
        if (hit.place.id) {
            EXPECT_OK(lw_roads_positions(net.roads, &hit.place, 1, there));
            EXPECT(fabs(hit.distance - best) < 1e-9 && fabs(gap(p, there) - best) < 1e-9);
            EXPECT(gap(there, hit.position) < 1e-9);
        }
        model_change(&net);
        for (size_t j = 0; i % 50 == 49 && j < net.line_count; j++) {
            if (j % 4)
                EXPECT_OK(lw_roads_remove(net.roads, &net.lines[j].id, 1, &test_error));
        }
        model_look(&net);
    }
    model_free(&net);
}

TEST(of_the_lines_at_a_node_the_nearest_has_the_lowest_key)
{
    lw_roads *roads = make_roads(NULL);
    uint64_t hub = add_node(roads, 0.1, 0.2, 0.3), lowest = 0;
    for (int i = 0; i < 20; i++) {
        uint64_t rim = add_node(roads, 70 * cos(i), 0, 70 * sin(i));
        lw_roads_line_desc desc = i % 2 ? line_between(rim, hub) : line_between(hub, rim);
        desc.key = (uint64_t)abs(i - 13);
        uint64_t line = add_line(roads, desc);
        lowest = desc.key ? lowest : line;
    }
    lw_roads_hit hit;
    EXPECT_OK(lw_roads_nearest(roads, (double[]){0.1, 9, 0.3}, 1, 10, &hit));
    EXPECT(hit.place.id == lowest && hit.place.fraction == 1);
    lw_roads_destroy(roads);
}

TEST(on_a_planet_lines_follow_great_circles)
{
    const double radius = 6371e3;
    lw_roads *roads = make_roads(&(lw_roads_desc){.size = sizeof(lw_roads_desc), .round = 1});
    uint64_t nodes[7], lines[6];
    for (int i = 0; i < 7; i++) {
        nodes[i] = add_node(roads, radius * cos(i), 0, radius * sin(i));
        if (i)
            lines[i - 1] = add_line(roads, line_between(nodes[i - 1], nodes[i]));
    }
    EXPECT(fabs(get_line(roads, lines[2]).length - radius) < 1e-6);
    for (int i = 0; i < 60; i++) {
        double angle = 0.1 * i + 0.05, foot[3] = {radius * cos(angle), 0, radius * sin(angle)};
        lw_roads_hit hit;
        EXPECT_OK(lw_roads_nearest(roads, (double[]){foot[0], 30, foot[2]}, 1, 31, &hit));
        EXPECT(hit.place.id == lines[i / 10] && gap(hit.position, foot) < 1e-6);
        lw_roads_leg legs[6];
        lw_roads_pose pose;
        size_t count;
        EXPECT_OK(lw_roads_route(roads, &(lw_roads_place){nodes[0], 0}, &hit.place, legs, 6, &count,
                                 NULL, &test_error));
        EXPECT_OK(lw_roads_pose_at_distance(roads, legs, count, radius * angle / 2, &pose));
        EXPECT(gap(pose.heading, (double[]){-sin(angle / 2), 0, cos(angle / 2)}) < 1e-12);
    }
    lw_roads_line_desc far = line_between(nodes[0], nodes[3]);
    EXPECT_ERROR(lw_roads_add_lines(roads, &far, 1, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "quarter turn");
    lw_roads_destroy(roads);
}

TEST(on_a_wrapping_map_a_line_crosses_the_seam)
{
    lw_roads *roads = make_roads(&(lw_roads_desc){.size = sizeof(lw_roads_desc), .wrap_x = 1000});
    uint64_t east = add_node(roads, 980, 0, 0), west = add_node(roads, 60, 0, 0);
    uint64_t line = add_line(roads, line_between(east, west));
    EXPECT(get_line(roads, line).length == 80);
    lw_roads_hit hits[3];
    EXPECT_OK(lw_roads_nearest(roads, (double[]){20, 0, 3, -10, 0, 4, 2070, 0, 0}, 3, 20, hits));
    EXPECT(hits[0].place.fraction == 0.5 && hits[0].position[0] == 20 && hits[0].distance == 3);
    EXPECT(hits[1].position[0] == 990 && hits[2].position[0] == 60 && hits[2].distance == 10);
    lw_roads_junction junction;
    EXPECT_OK(lw_roads_split(roads, &hits[0].place, NULL, 1, &junction, &test_error));
    EXPECT(get_line(roads, junction.before).length == 40);
    lw_roads_destroy(roads);
}
