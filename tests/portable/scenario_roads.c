/* A lattice of roads on a planet: prepared, split, repaired, saved, and travelled. */
#include "scenario.h"

enum {
    SIDE = 5,
    NODES = SIDE * SIDE,
    LINES = 2 * SIDE * (SIDE - 1)
};

static lw_status lay_out(lw_roads *roads, uint64_t nodes[NODES], lw_error *error)
{
    static const double bend[3] = {300, 9000, -100};
    static const uint32_t cells[3] = {4, 5, 6};
    double positions[3 * NODES];
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        size_t step = i % 3 == 0 ? i / 3 % SIDE : i % 3 == 1 ? 18 : i / 3 / SIDE;
        positions[i] = 500 * (double)step + (double)(lw_random(1, 0, i) % 100);
    }
    lw_status status = lw_roads_add_nodes(roads, positions, NULL, NODES, nodes, error);
    if (status != LW_OK)
        return status;
    lw_roads_line_desc lines[LINES];
    for (uint32_t i = 0; i < LINES; i++) {
        uint32_t link = i / 2, from = i % 2 ? link : link + link / (SIDE - 1);
        lines[i] = (lw_roads_line_desc){.size = sizeof *lines,
                                        .from = nodes[from],
                                        .to = nodes[from + (i % 2 ? SIDE : 1)],
                                        .speed = 1 + i % 7,
                                        .flags = i % 9 == 8 ? LW_ROADS_ONE_WAY : 0,
                                        .bend_count = i == 0,
                                        .cell_count = i == 0 ? 3 : 0,
                                        .bends = bend,
                                        .cells = cells};
    }
    return lw_roads_add_lines(roads, lines, LINES, NULL, error);
}

static lw_status travel(const lw_roads *roads, const lw_roads_place places[3], uint64_t *hash,
                        lw_error *error)
{
    lw_roads_leg legs[2 * NODES];
    size_t starts[3];
    int64_t times[9];
    lw_roads_pose poses[2];
    lw_status status = lw_roads_time_table(roads, places, 3, places, 3, times, error);
    if (status == LW_OK)
        status = lw_roads_routes(roads, places, places + 1, 2, legs, sizeof legs / sizeof *legs,
                                 starts, NULL, error);
    if (status == LW_OK)
        status = lw_roads_poses(roads, legs, starts, (int64_t[]){9000000, 70000000}, 2, poses);
    if (status == LW_OK) {
        scenario_fold(hash, times, sizeof times);
        scenario_fold(hash, legs, starts[2] * sizeof *legs);
        scenario_fold(hash, poses, sizeof poses);
    }
    return status;
}

static lw_status split_nearest(lw_roads *roads, lw_roads_place *place, lw_error *error)
{
    lw_roads_hit hit;
    lw_roads_junction junction;
    lw_status status = lw_roads_nearest(roads, (double[]){200, 9000, -90}, 1, 500, &hit);
    if (status == LW_OK)
        status = lw_roads_split(roads, &hit.place, NULL, 1, &junction, error);
    if (status == LW_OK)
        *place = (lw_roads_place){junction.after, 0.3};
    return status;
}

lw_status scenario_roads(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_roads *roads = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    uint64_t nodes[NODES] = {0};
    lw_roads_desc desc = {.size = sizeof desc, .round = 1};
    lw_status status = lw_roads_create(context, &desc, &roads, error);
    if (status == LW_OK)
        status = lay_out(roads, nodes, error);
    lw_roads_place places[3] = {{0, 0}, {nodes[NODES - 1], 0}, {nodes[SIDE], 0}};
    if (status == LW_OK)
        status = lw_roads_prepare(roads, error);
    if (status == LW_OK)
        status = split_nearest(roads, &places[0], error);
    if (status == LW_OK)
        status = lw_roads_prepare(roads, error);
    if (status == LW_OK)
        status = travel(roads, places, hash, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_roads_save(roads, archive, "roads", error);
    if (status == LW_OK)
        status = lw_roads_load(context, archive, "roads", &loaded, error);
    if (status == LW_OK)
        status = travel(loaded, places, hash, error);
    uint64_t state[2] = {lw_roads_hash(loaded), lw_roads_circuit(loaded, places[0].id)};
    scenario_fold(hash, state, sizeof state);
    lw_archive_destroy(archive);
    lw_roads_destroy(loaded);
    lw_roads_destroy(roads);
    return status;
}
