/* Ways on lands made to pose one question each, between towns that the host founds. */
#include "country.h"

#include <math.h>
#include <stdlib.h>

#define COLUMNS 21
#define ROWS 25
#define CELLS (COLUMNS * ROWS)
#define WEST (12 * COLUMNS + 4)
#define EAST (12 * COLUMNS + 16)
#define BARRIER 10 /* A column. */

/* Towns that never change, and keep a few thousand people. */
static const char still_life[] =
    "{\"states\": [{\"name\": \"grass\"}, {\"name\": \"rubble\", \"groups\": \"ruin\"},"
    " {\"name\": \"burgh\", \"groups\": [\"dwelling\", \"market\", \"port\"],"
    "  \"traits\": {\"rank\": 4, \"income\": 3000, \"yield\": 20000}}]}";

/* Level land, with `value` in one layer from column `first` to `last`, but for any `gap` row. */
static lw_surface *divided_land(const char *layer, float value, int first, int last, int gap)
{
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, COLUMNS, ROWS, 400, 0);
    float values[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        bool barred = cell % COLUMNS >= first && cell % COLUMNS <= last && cell / COLUMNS != gap;
        values[cell] = barred ? value : 0;
    }
    EXPECT_OK(lw_surface_set_layer(surface, layer, LW_LAYER_F32, values, CELLS, &test_error));
    return surface;
}

/* Destroys the surface. */
static lw_settlement *two_towns(lw_surface *surface, uint32_t people, uint32_t years)
{
    lw_settlement_desc desc = seeded(1);
    desc.rules = still_life;
    lw_settlement *settlement = settle(surface, desc, 0);
    lw_surface_destroy(surface);
    EXPECT_OK(lw_settlement_found(settlement, WEST, "West", people, 0, NULL, &test_error));
    EXPECT_OK(lw_settlement_found(settlement, EAST, "East", people, 0, NULL, &test_error));
    EXPECT_OK(lw_settlement_run(settlement, years, NULL, NULL, &test_error));
    return settlement;
}

static country after(lw_settlement *settlement, uint32_t years)
{
    EXPECT_OK(lw_settlement_run(settlement, years, NULL, NULL, &test_error));
    country land = read_country(settlement);
    expect_sound_ways(&land);
    return land;
}

static bool joined(const country *land)
{
    const lw_roads *roads = lw_settlement_roads(land->settlement);
    uint64_t circuit = lw_roads_circuit(roads, land->towns[0].road_node);
    return circuit && circuit == lw_roads_circuit(roads, land->towns[1].road_node);
}

TEST(a_road_goes_out_of_its_way_to_take_a_pass)
{
    for (int gap = 5; gap <= 19; gap += 14) {
        lw_surface *ridge = divided_land("elevation", 500, BARRIER - 1, BARRIER + 1, gap);
        lw_settlement *settlement = two_towns(ridge, 3000, 0);
        country land = after(settlement, 60);
        EXPECT(joined(&land));
        for (const lw_settlement_way *way = land.ways; way < land.ways + land.way_count; way++)
            for (uint32_t i = 0; i < way->cell_count; i++) {
                int cell = (int)land.way_cells[way->first_cell + i];
                EXPECT(abs(cell % COLUMNS - BARRIER) > 1 || cell / COLUMNS == gap);
            }
        lw_settlement_destroy(settlement);
    }
}

TEST(use_makes_a_path_a_track_and_a_road_and_a_ford_a_bridge)
{
    lw_surface *valley = divided_land("water", LW_WATER_RIVER, BARRIER, BARRIER, -1);
    lw_settlement *settlement = two_towns(valley, 20, 0);
    uint32_t first_seen[LW_WAY_SEA_LANE + 1] = {0};
    for (uint32_t decade = 1; decade <= 30; decade++) {
        country land = after(settlement, 10);
        EXPECT(joined(&land));
        for (uint32_t kind = LW_WAY_PATH; kind <= LW_WAY_SEA_LANE; kind++)
            if (!first_seen[kind] && count_ways(&land, kind))
                first_seen[kind] = decade;
    }
    EXPECT(first_seen[LW_WAY_PATH] == 1 && first_seen[LW_WAY_TRACK] > 1 &&
           first_seen[LW_WAY_ROAD] > first_seen[LW_WAY_TRACK]);
    EXPECT(first_seen[LW_WAY_FORD] == 1 && first_seen[LW_WAY_BRIDGE] > 1);
    lw_settlement_destroy(settlement);
}

TEST(a_busy_way_over_a_bog_becomes_a_causeway)
{
    lw_settlement *settlement = two_towns(divided_land("marsh", 0.8f, 9, 11, -1), 3000, 0);
    country land = after(settlement, 40);
    EXPECT(joined(&land) && count_ways(&land, LW_WAY_CAUSEWAY));
    lw_settlement_destroy(settlement);
}

TEST(ships_join_ports_and_only_ports)
{
    for (int shore = 5; shore <= 7; shore += 2) {
        lw_surface *strait = divided_land("elevation", -20, shore, 15, -1);
        lw_settlement *settlement = two_towns(strait, 3000, 0);
        country land = after(settlement, 40);
        bool both_on_the_shore = shore == 5;
        EXPECT(joined(&land) == both_on_the_shore);
        EXPECT((count_events(&land, LW_SETTLEMENT_EVENT_SEA_LANE) > 0) == both_on_the_shore);
        lw_settlement_destroy(settlement);
    }
}

TEST(an_unused_road_fades)
{
    lw_settlement *settlement = two_towns(divided_land("marsh", 0, 0, 0, -1), 5000, 0);
    country land = after(settlement, 80);
    EXPECT(count_ways(&land, LW_WAY_ROAD));
    EXPECT_OK(lw_settlement_raze(settlement, land.towns[1].id, &test_error));
    land = after(settlement, 60);
    EXPECT(!count_ways(&land, LW_WAY_ROAD) && land.way_count > 0);
    EXPECT(after(settlement, 100).way_count == 0);
    lw_settlement_destroy(settlement);
}

TEST(each_way_is_a_line_of_the_network)
{
    lw_surface *surface =
        test_flat_surface(LW_SURFACE_HEX_FLAT, 30, 24, 1200, LW_WRAP_X | LW_WRAP_Z);
    lw_settlement *settlement = settle(surface, seeded(4), 0);
    country land = after(settlement, 200);
    const lw_roads *roads = lw_settlement_roads(settlement);
    lw_roads_info info;
    EXPECT_OK(lw_roads_get_info(roads, &info, sizeof info));
    EXPECT(info.line_count == land.way_count && land.way_count > 10);
    for (size_t i = 0; i < land.way_count; i++) {
        const lw_settlement_way *way = &land.ways[i];
        lw_roads_line line;
        EXPECT_OK(lw_roads_get_line(roads, way->line, &line, sizeof line));
        EXPECT(line.key == i && line.kind == way->kind && line.cell_count == way->cell_count);
        EXPECT(!memcmp(line.cells, land.way_cells + way->first_cell,
                       way->cell_count * sizeof(uint32_t)));
        EXPECT(fabs(line.length - 1200.0 * (way->cell_count - 1)) < 1);
    }
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}
