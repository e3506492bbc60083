/* Routes, by the plain search and by the hierarchy. */
#include "model.h"

#include <pthread.h>

static const unsigned styles[] = {0, TIED, ONE_WAYS, TIED | ONE_WAYS, TANGLED | ONE_WAYS | TIED};
#define STYLES (sizeof styles / sizeof *styles)

static void check_routes(model *net, int count)
{
    lw_roads_place to = model_place(net);
    int64_t *times = model_times_to(net, to);
    model_check_route(net, (lw_roads_place){to.id, model_chance(net)}, to, times);
    for (int i = 1; i < count; i++)
        model_check_route(net, model_place(net), to, times);
    free(times);
}

/* Prepares with these odds after each change. */
static void check_history(uint64_t seed, uint32_t side, int changes, double odds)
{
    model net = model_make(NULL, seed, side, styles[seed % STYLES]);
    for (int i = 0; i < changes; i++) {
        if (model_chance(&net) < odds)
            EXPECT_OK(lw_roads_prepare(net.roads, &test_error));
        check_routes(&net, 4);
        model_change(&net);
    }
    model_free(&net);
}

TEST(routes_equal_dijkstras_as_small_networks_change)
{
    for (uint64_t seed = 0; seed < 2 * STYLES; seed++)
        check_history(seed, 2 + (uint32_t)seed / 2, 50, 0);
}

TEST(routes_equal_dijkstras_after_every_repair)
{
    for (uint64_t seed = 0; seed < 2 * STYLES; seed++)
        check_history(seed, seed < STYLES ? 3 : 13, 70, 0.7);
}

LONG_TEST(routes_equal_dijkstras_through_long_histories)
{
    for (uint64_t seed = 0; seed < 6 * STYLES; seed++)
        check_history(100 + seed, 2 + (uint32_t)seed, 600, (double)(seed % 3) / 2);
    for (uint64_t seed = 0; seed < STYLES - 1; seed++)
        check_history(seed, 120, 200, 0.5);
}

static void pick_places(model *net, lw_roads_place *places, size_t count)
{
    for (size_t i = 0; i < count; i++)
        places[i] = model_place(net);
}

static void check_table(model *net, size_t rows, size_t columns)
{
    lw_roads_place *from = test_alloc(rows + columns, sizeof *from), *to = from + rows;
    int64_t *table = test_alloc(rows * columns, sizeof *table);
    pick_places(net, from, rows + columns);
    from[0] = (lw_roads_place){net->lines[7].id, 0.3};
    to[0] = (lw_roads_place){net->lines[7].id, 0.6};
    EXPECT_OK(lw_roads_time_table(net->roads, from, rows, to, columns, table, &test_error));
    for (size_t j = 0; j < columns; j++) {
        int64_t *times = model_times_to(net, to[j]);
        for (size_t i = 0; i < rows; i++)
            EXPECT(table[i * columns + j] == model_time(net, from[i], to[j], times));
        free(times);
    }
}

THREAD_TEST(a_table_holds_dijkstras_times)
{
    lw_context *context = test_context(3, LW_SIMD_BEST);
    for (uint64_t seed = 0; seed < 4; seed++) {
        model net = model_make(context, seed, 18, styles[seed]);
        for (int prepared = 0; prepared < 2; prepared++) {
            check_table(&net, 3, 9);
            check_table(&net, 200, 1);
            check_table(&net, 140, seed == 3 ? 70 : 20);
            EXPECT_OK(lw_roads_prepare(net.roads, &test_error));
        }
        model_free(&net);
    }
    lw_context_destroy(context);
}

enum {
    PAIRS = 100,
    ROOM = 100 * PAIRS
};

typedef struct errand {
    const lw_roads *roads;
    const lw_roads_place *places;
    lw_roads_leg legs[ROOM];
    size_t starts[PAIRS + 1];
    int64_t times[PAIRS];
    uint64_t circuit;
} errand;

static void *run_errand(void *data)
{
    errand *work = data;
    EXPECT(lw_roads_circuits_near(work->roads, (double[]){500, 0, 500}, 1, INFINITY,
                                  &work->circuit) == LW_OK);
    EXPECT(lw_roads_routes(work->roads, work->places, work->places + PAIRS, PAIRS, work->legs, ROOM,
                           work->starts, work->times, NULL) == LW_OK);
    return NULL;
}

static void expect_alike(const errand *a, const errand *b)
{
    EXPECT(a->circuit == b->circuit && memcmp(a->starts, b->starts, sizeof a->starts) == 0);
    for (size_t i = 0; i < a->starts[PAIRS]; i++)
        EXPECT(a->legs[i].line == b->legs[i].line && a->legs[i].time == b->legs[i].time);
}

THREAD_TEST(threads_agree_while_one_of_them_repairs)
{
    model net = model_make(NULL, 5, 24, TIED | ONE_WAYS);
    lw_roads_place places[2 * PAIRS];
    errand *errands = test_alloc(4, sizeof *errands);
    for (int round = 0; round < 3; round++) {
        pick_places(&net, places, sizeof places / sizeof *places);
        lw_roads *fresh = reloaded(net.roads);
        pthread_t threads[4];
        for (int i = 0; i < 4; i++) {
            errands[i].roads = i ? net.roads : fresh;
            errands[i].places = places;
            EXPECT(pthread_create(&threads[i], NULL, run_errand, &errands[i]) == 0);
        }
        for (int i = 0; i < 4; i++) {
            pthread_join(threads[i], NULL);
            expect_alike(&errands[i], &errands[0]);
        }
        lw_roads_destroy(fresh);
        for (int i = 0; i < 10; i++)
            model_change(&net);
    }
    model_free(&net);
}

TEST(routes_in_bulk_equal_routes_one_by_one)
{
    model net = model_make(NULL, 6, 10, ONE_WAYS);
    lw_roads_place from[2 * PAIRS], *to = from + PAIRS;
    pick_places(&net, from, sizeof from / sizeof *from);
    errand *all = test_alloc(1, sizeof *all);
    all->roads = net.roads;
    all->places = from;
    run_errand(all);
    for (size_t i = 0; i < PAIRS; i++) {
        lw_roads_leg legs[100];
        size_t count;
        int64_t time;
        EXPECT_OK(lw_roads_route(net.roads, from + i, to + i, legs, 100, &count, &time, NULL));
        EXPECT(time == all->times[i] && count == all->starts[i + 1] - all->starts[i]);
        for (size_t j = 0; j < count; j++)
            EXPECT(legs[j].line == all->legs[all->starts[i] + j].line);
    }
    size_t starts[PAIRS + 1], needed = all->starts[PAIRS];
    EXPECT_OK(lw_roads_routes(net.roads, from, to, PAIRS, NULL, 0, starts, NULL, &test_error));
    EXPECT(starts[PAIRS] == needed);
    EXPECT_ERROR(lw_roads_routes(net.roads, from, to, PAIRS, all->legs, needed - 1, starts, NULL,
                                 &test_error),
                 LW_ERROR_CAPACITY, "legs");
    model_free(&net);
}
