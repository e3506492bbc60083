/* Routes on 100,000 nodes, against Boost's Dijkstra.
 *
 * The country is a lattice of 316 x 316 junctions 500 m apart, each moved at random. Every 32nd row
 * and column is a highway (30 m/s) and every 8th a main road (17 m/s). Of the lanes between them
 * (8 m/s), a random spanning tree is kept and 40% of the rest, for 2.8 roads a junction. It has no
 * rivers or mountains, whose few crossings would make it easier. The grid is the whole lattice,
 * with one speed and no node moved, so that nearly every route is tied with countless others. */
#include "bench.h"
#include "boost_peer.h"
#include "core/sets.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 316,
    NODES = SIDE * SIDE,
    MOST_CHANGES = 3000,
    MOST_LEGS = 4096
};
enum {
    ROUTES = 2000,
    PEER_ROUTES = 60,
    ROUTES_A_CHANGE = 100,
    TABLE_SIDE = 1000
};

#define SPACING 500.0

static const double speeds[] = {8, 17, 30};

typedef struct country {
    lw_roads *roads;
    uint64_t nodes[NODES], lines[2 * NODES + MOST_CHANGES];
    size_t line_count;
    uint64_t draws;
    lw_roads_place from[ROUTES], to[ROUTES];
    int64_t times[ROUTES];
    lw_roads_leg legs[MOST_LEGS];
    boost_peer *peer;
} country;

static uint32_t pick(country *land, size_t count)
{
    return (uint32_t)(lw_random(1, 0, land->draws++) % count);
}

static void ok(lw_status status)
{
    bench_require(status == LW_OK, lw_status_name(status));
}

static void add_road(country *land, uint32_t from, uint32_t to, double speed)
{
    lw_roads_line_desc desc = {
        .size = sizeof desc, .from = land->nodes[from], .to = land->nodes[to], .speed = speed};
    ok(lw_roads_add_lines(land->roads, &desc, 1, &land->lines[land->line_count++], NULL));
}

/* Link 2n runs east from node n, and link 2n + 1 south. The lanes are chosen last. */
static void lay_roads(country *land, bool grid)
{
    uint32_t *links = bench_alloc(NODES, 2 * sizeof *links), *sets = bench_alloc(NODES, 4);
    double *speed = bench_alloc(NODES, 2 * sizeof *speed);
    for (uint32_t i = 0; i < 2 * NODES; i++) {
        uint32_t other = pick(land, i + 1);
        links[i] = links[other];
        links[other] = i;
        sets[i / 2] = i / 2;
    }
    for (uint32_t i = 0; i < 4 * NODES; i++) {
        uint32_t link = links[i % (2 * NODES)], from = link / 2, to = from + (link & 1 ? SIDE : 1);
        uint32_t track = link & 1 ? from % SIDE : from / SIDE;
        uint32_t grade = grid ? 0 : (track % 8 == 4) + (track % 32 == 12);
        if ((link & 1 ? to >= NODES : to % SIDE == 0) || (grade > 0) != (i < 2 * NODES))
            continue;
        uint32_t a = lwi_set_root(sets, from), b = lwi_set_root(sets, to);
        sets[a] = b;
        if (grid || grade || a != b || pick(land, 100) < 40)
            speed[link] = speeds[grade];
    }
    for (uint32_t link = 0; link < 2 * NODES; link++) {
        if (speed[link] > 0)
            add_road(land, link / 2, link / 2 + (link & 1 ? SIDE : 1), speed[link]);
    }
    free(links);
    free(sets);
    free(speed);
}

static void pick_pairs(country *land, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        land->from[i].id = land->nodes[pick(land, NODES)];
        land->to[i].id = land->nodes[pick(land, NODES)];
    }
}

static country *make_country(lw_context *context, bool grid)
{
    country *land = bench_alloc(1, sizeof *land);
    ok(lw_roads_create(context, NULL, &land->roads, NULL));
    for (uint32_t i = 0; i < NODES; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        double position[3] = {SPACING * column, 0, SPACING * row};
        for (int axis = 0; axis < 3 && !grid; axis += 2)
            position[axis] += SPACING * 0.0005 * pick(land, 1000);
        ok(lw_roads_add_nodes(land->roads, position, NULL, 1, &land->nodes[i], NULL));
    }
    lay_roads(land, grid);
    pick_pairs(land, ROUTES);
    return land;
}

static void find_routes(country *land, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ok(lw_roads_route(land->roads, &land->from[i], &land->to[i], land->legs, MOST_LEGS, NULL,
                          &land->times[i], NULL));
}

static void all_routes(void *land)
{
    find_routes(land, ROUTES);
}

static void all_times(void *data)
{
    country *land = data;
    ok(lw_roads_times(land->roads, land->from, land->to, ROUTES, land->times, NULL));
}

static void peer_routes(void *data)
{
    country *land = data;
    for (size_t i = 0; i < PEER_ROUTES; i++)
        bench_require(boost_peer_route(land->peer, (uint32_t)land->from[i].id,
                                       (uint32_t)land->to[i].id) == land->times[i],
                      "a route's time is not Boost's");
}

/* For a route on the network as it stands. It checks the latest routes too. */
static double peer_seconds(country *land, int runs)
{
    boost_road *roads = bench_alloc(land->line_count, sizeof *roads);
    for (size_t i = 0; i < land->line_count; i++) {
        lw_roads_line line;
        ok(lw_roads_get_line(land->roads, land->lines[i], &line, sizeof line));
        roads[i] = (boost_road){(uint32_t)line.from, (uint32_t)line.to, line.time};
    }
    land->peer = boost_peer_create(NODES, roads, land->line_count);
    double seconds = bench_best(runs, peer_routes, land);
    boost_peer_destroy(land->peer);
    free(roads);
    return seconds / PEER_ROUTES;
}

/* A new road goes up to 5 km each way, over whatever lies between; one in 20 goes anywhere. */
static void change_a_road(country *land, int turn)
{
    uint64_t *line = &land->lines[pick(land, land->line_count)];
    double speed = speeds[pick(land, 3)];
    if (turn % 3 == 0) {
        uint32_t x = pick(land, SIDE - 20) + 10, from = (pick(land, SIDE - 20) + 10) * SIDE + x;
        uint32_t to = from - 10 * SIDE - 10 + pick(land, 21);
        to += SIDE * pick(land, 21);
        add_road(land, from, turn % 60 == 0 ? pick(land, NODES) : to, speed);
    } else if (turn % 3 == 1) {
        ok(lw_roads_remove(land->roads, line, 1, NULL));
        *line = land->lines[--land->line_count];
    } else {
        lw_roads_change change = {.line = *line, .speed = speed * 1.1};
        ok(lw_roads_change_lines(land->roads, &change, 1, NULL));
    }
}

/* Boost's time is the mean of ten samples along the way, and its changes are free. */
static void measure_changes(country *land, const char *name, int changes)
{
    double ours = 0, theirs = 0, worst = 0;
    for (int turn = 0; turn < changes; turn++) {
        pick_pairs(land, ROUTES_A_CHANGE);
        double start = bench_cpu_seconds();
        change_a_road(land, turn);
        find_routes(land, ROUTES_A_CHANGE);
        double seconds = bench_cpu_seconds() - start;
        ours += seconds / ROUTES_A_CHANGE / changes;
        worst = fmax(worst, seconds);
        if ((turn + 1) % (changes / 10) == 0)
            theirs += peer_seconds(land, 1) / 10;
    }
    bench_report(name, theirs / ours,
                 "%.0f us a route over %d changes, Boost %.0f us; the worst hundred took %.0f ms",
                 ours * 1e6, changes, theirs * 1e6, worst * 1e3);
}

static void whole_table(void *data)
{
    country *land = data;
    int64_t *times = bench_alloc(TABLE_SIDE, TABLE_SIDE * sizeof *times);
    ok(lw_roads_time_table(land->roads, land->from, TABLE_SIDE, land->to, TABLE_SIDE, times, NULL));
    for (size_t i = 0; i < TABLE_SIDE; i++)
        bench_require(times[i * (TABLE_SIDE + 1)] == land->times[i], "the table is wrong");
    free(times);
}

static void all_circuits(void *data)
{
    country *land = data;
    for (int i = 0; i < NODES; i++) {
        double position[3] = {pick(land, SIDE * (size_t)SPACING), 0, 0};
        position[2] = pick(land, SIDE * (size_t)SPACING);
        uint64_t circuit;
        ok(lw_roads_circuits_near(land->roads, position, 1, INFINITY, &circuit));
        bench_require(circuit == land->nodes[0], "the country is not one circuit");
    }
}

/* With every index built and nobody asking. */
static void relay_all(void *data)
{
    country *land = data;
    for (size_t i = 0; i < land->line_count; i++) {
        lw_roads_line old;
        ok(lw_roads_get_line(land->roads, land->lines[i], &old, sizeof old));
        ok(lw_roads_remove(land->roads, &old.id, 1, NULL));
        lw_roads_line_desc desc = {
            .size = sizeof desc, .from = old.from, .to = old.to, .time = old.time};
        ok(lw_roads_add_lines(land->roads, &desc, 1, &land->lines[i], NULL));
    }
}

static double megabytes(const lw_context *context)
{
    lw_context_info info;
    ok(lw_context_get_info(context, &info, sizeof info));
    return (double)info.bytes / 1e6;
}

static void measure(bool grid)
{
    lw_context *context = bench_context(1);
    country *land = make_country(context, grid);
    double bare = megabytes(context), start = bench_cpu_seconds();
    ok(lw_roads_prepare(land->roads, NULL));
    double seconds = bench_cpu_seconds() - start;
    bench_report(grid ? "roads.grid_prepare_seconds" : "roads.prepare_seconds", seconds,
                 "%zu lines in %.0f MB, and %.0f MB of indexes", land->line_count, bare,
                 megabytes(context) - bare);

    double time = bench_best(3, all_times, land) / ROUTES;
    double route = bench_best(3, all_routes, land) / ROUTES, peer = peer_seconds(land, 3);
    bench_report(grid ? "roads.grid_route_vs_boost" : "roads.route_vs_boost", peer / route,
                 "%.1f us with its legs, Boost %.0f us", route * 1e6, peer * 1e6);
    bench_report(grid ? "roads.grid_time_vs_boost" : "roads.time_vs_boost", peer / time,
                 "%.1f us for the time alone", time * 1e6);
    if (!grid) {
        bench_report("roads.table_ns",
                     bench_best(3, whole_table, land) * 1e9 / TABLE_SIDE / TABLE_SIDE,
                     "an entry of a table of %d x %d", TABLE_SIDE, TABLE_SIDE);
        bench_report("roads.circuit_near_ns", bench_best(3, all_circuits, land) * 1e9 / NODES,
                     "a random position's nearest road and its circuit");
    }
    measure_changes(land, grid ? "roads.grid_changing_vs_boost" : "roads.changing_vs_boost",
                    grid ? MOST_CHANGES / 30 : MOST_CHANGES);
    if (!grid)
        bench_report("roads.relay_ns",
                     bench_best(1, relay_all, land) * 1e9 / (double)land->line_count,
                     "to remove a line and add it again");
    lw_roads_destroy(land->roads);
    free(land);
    lw_context_destroy(context);
}

int main(void)
{
    measure(false);
    measure(true);
    return 0;
}
