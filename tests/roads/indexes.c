/* When the hierarchy is built, refused or cut afresh. None of that may show in an answer. */
#include "model.h"

static double bytes_held(const lw_context *context)
{
    lw_context_info info;
    EXPECT_OK(lw_context_get_info(context, &info, sizeof info));
    return (double)info.bytes;
}

static void check_routes_to_one_place(model *net, int count)
{
    lw_roads_place to = {net->nodes[0].id, 0};
    for (size_t i = 0; i < net->node_count; i++) {
        if (net->nodes[i].degree > 3)
            to.id = net->nodes[i].id;
    }
    int64_t *times = model_times_to(net, to);
    for (int i = 0; i < count; i++)
        model_check_route(net, model_place(net), to, times);
    free(times);
}

TEST(the_hierarchy_is_built_only_once_it_pays_and_only_if_it_fits)
{
    lw_context_desc desc = {.size = sizeof desc, .threads = 1};
    for (int limited = 0; limited < 2; limited++) {
        lw_context *context;
        EXPECT_OK(lw_context_create(&desc, &context, &test_error));
        model net = model_make(context, 2, 30, 0);
        double bare = bytes_held(context);
        check_routes_to_one_place(&net, 5);
        EXPECT(bytes_held(context) < 1.3 * bare);
        check_routes_to_one_place(&net, 100);
        EXPECT((bytes_held(context) > 2 * bare) == !limited);
        if (limited)
            EXPECT_ERROR(lw_roads_prepare(net.roads, &test_error), LW_ERROR_MEMORY, "memory");
        desc.memory_limit = (uint64_t)(1.9 * bare);
        model_free(&net);
        lw_context_destroy(context);
    }
}

TEST(a_network_with_no_small_cuts_is_searched_plainly)
{
    lw_context *context = test_context(1, LW_SIMD_BEST);
    model net = model_make(context, 2, 50, TANGLED);
    double bare = bytes_held(context);
    EXPECT_OK(lw_roads_prepare(net.roads, &test_error));
    EXPECT(bytes_held(context) < 2 * bare);
    check_routes_to_one_place(&net, 5);
    model_free(&net);
    lw_context_destroy(context);
}

/* Every new node lands in the last leaf, or hangs on one hub, or is where all the others are. */
TEST(routes_hold_on_a_growing_trail_a_star_and_a_heap)
{
    enum {
        TRAIL,
        STAR,
        HEAP,
        COUNT = 500
    };
    for (int shape = TRAIL; shape <= HEAP; shape++) {
        lw_roads *roads = make_roads(NULL);
        uint64_t nodes[COUNT];
        for (int i = 0; i < COUNT + COUNT - 1; i++) {
            int last = i < COUNT ? i : 2 * COUNT - 2 - i;
            if (i >= COUNT) {
                EXPECT_OK(lw_roads_remove(roads, &nodes[last + 1], 1, &test_error));
            } else {
                nodes[i] = add_node(roads, shape == HEAP ? 0 : i, 0, 0);
                lw_roads_line_desc desc =
                    line_between(nodes[shape == STAR ? 0 : i - !!i], nodes[i]);
                desc.time = SECOND;
                add_line(roads, desc);
            }
            if (i % 4)
                continue;
            EXPECT_OK(lw_roads_prepare(roads, &test_error));
            size_t count;
            int64_t time, legs = shape == STAR ? last > 0 : last;
            EXPECT_OK(lw_roads_route(roads, &(lw_roads_place){nodes[last], 0},
                                     &(lw_roads_place){nodes[0], 0}, NULL, 0, &count, &time, NULL));
            EXPECT((int64_t)count == legs && time == legs * SECOND);
        }
        lw_roads_destroy(roads);
    }
}

TEST(lines_with_keys_give_one_route_in_whatever_order_they_were_laid)
{
    enum {
        SIDE = 12,
        LINKS = 2 * SIDE * SIDE,
        LEGS = 2 * SIDE - 2
    };
    uint64_t nodes[SIDE * SIDE], keys[2][LEGS];
    for (int order = 0; order < 2; order++) {
        lw_roads *roads = make_roads(NULL);
        for (int i = 0; i < SIDE * SIDE; i++)
            nodes[i] = add_node(roads, i % SIDE, 0, floor((double)i / SIDE));
        for (int i = 0; i < LINKS; i++) {
            int link = order ? i * 37 % LINKS : i, to = link / 2 + (link % 2 ? SIDE : 1);
            if (link % 2 ? to >= SIDE * SIDE : to % SIDE == 0)
                continue;
            lw_roads_line_desc desc = line_between(nodes[link / 2], nodes[to]);
            desc.key = lw_random(1, 0, (uint64_t)link);
            add_line(roads, desc);
            if (order && i % 8 == 7)
                EXPECT_OK(lw_roads_prepare(roads, &test_error));
        }
        lw_roads_leg legs[LEGS];
        if (order)
            EXPECT_OK(lw_roads_prepare(roads, &test_error));
        EXPECT_OK(lw_roads_route(roads, &(lw_roads_place){nodes[0], 0},
                                 &(lw_roads_place){nodes[SIDE * SIDE - 1], 0}, legs, LEGS, NULL,
                                 NULL, &test_error));
        for (int i = 0; i < LEGS; i++)
            keys[order][i] = get_line(roads, legs[i].line).key;
        lw_roads_destroy(roads);
    }
    EXPECT(memcmp(keys[0], keys[1], sizeof keys[0]) == 0);
}

TEST(a_network_with_no_lines_has_no_routes_and_nothing_near)
{
    lw_roads *empty = make_roads(NULL), *roads = reloaded(empty);
    EXPECT_OK(lw_roads_prepare(roads, &test_error));
    lw_roads_place places[2] = {{add_node(roads, 0, 0, 0), 0}};
    places[1].id = add_node(roads, 0, 0, 0);
    int64_t times[4];
    EXPECT_OK(lw_roads_time_table(roads, places, 2, places, 2, times, &test_error));
    EXPECT(times[0] == 0 && times[1] == LW_ROADS_NO_ROUTE && times[3] == 0);
    lw_roads_hit hit;
    EXPECT_OK(lw_roads_nearest(roads, (double[]){0, 0, 0}, 1, INFINITY, &hit));
    EXPECT(hit.place.id == 0);
    lw_roads_destroy(roads);
    lw_roads_destroy(empty);
}
