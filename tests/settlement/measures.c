/* Measures of a settled land, as geographers take them. */
#include "country.h"

#include <math.h>
#include <stdlib.h>

double distance_between(const country *land, uint32_t cell, uint32_t other)
{
    const double *a = land->positions + 3 * (size_t)cell, *b = land->positions + 3 * (size_t)other;
    double x = fabs(a[0] - b[0]), y = a[1] - b[1], z = a[2] - b[2];
    if ((land->shape.wrap & LW_WRAP_X) && x > land->shape.width / 2)
        x -= land->shape.width;
    return sqrt(x * x + y * y + z * z);
}

uint32_t count_events(const country *land, uint32_t kind)
{
    uint32_t count = 0;
    for (size_t i = 0; i < land->event_count; i++)
        count += land->events[i].kind == kind;
    return count;
}

uint32_t count_ways(const country *land, uint32_t kind)
{
    uint32_t count = 0;
    for (size_t i = 0; i < land->way_count; i++)
        count += land->ways[i].kind == kind;
    return count;
}

static int larger_first(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static double *ranked_sizes(const country *land)
{
    double *sizes = test_alloc(land->info.town_count + 1, sizeof *sizes);
    for (uint32_t i = 0; i < land->info.town_count; i++)
        sizes[i] = land->towns[i].population;
    qsort(sizes, land->info.town_count, sizeof *sizes, larger_first);
    return sizes;
}

double mean_of_largest(const country *land, uint32_t count)
{
    double *sizes = ranked_sizes(land), sum = 0;
    for (uint32_t i = 0; i < count && i < land->info.town_count; i++)
        sum += sizes[i];
    return sum / count;
}

double rank_size_exponent(const country *land)
{
    double *sizes = ranked_sizes(land), x = 0, y = 0, xx = 0, xy = 0;
    uint32_t count = land->info.living_count / 10;
    for (uint32_t i = 0; i < count; i++) {
        double rank = log(i + 1.0), size = log(sizes[i]);
        x += rank;
        y += size;
        xx += rank * rank;
        xy += rank * size;
    }
    return -(count * xy - x * y) / (count * xx - x * x);
}

static bool is_land(const country *land, uint32_t cell)
{
    return land->water[cell] == LW_WATER_NONE || land->water[cell] == LW_WATER_RIVER;
}

static uint32_t random_land(const country *land, uint64_t *draws)
{
    for (;;) {
        uint32_t cell = (uint32_t)(test_chance(77, ++*draws) * land->shape.cell_count);
        if (is_land(land, cell))
            return cell;
    }
}

/* Skips `cell` itself if `others` is set. */
static double nearest_of(const country *land, uint32_t cell, const uint32_t *cells, uint32_t count,
                         bool others)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double distance = distance_between(land, cell, cells[i]);
        if (distance < least && (!others || cells[i] != cell))
            least = distance;
    }
    return least;
}

thirst measure_thirst(const country *land)
{
    uint32_t *fresh = test_alloc(land->shape.cell_count, sizeof *fresh), count = 0, samples = 1000;
    for (uint32_t cell = 0; cell < land->shape.cell_count; cell++)
        if (land->water[cell] == LW_WATER_RIVER || land->water[cell] == LW_WATER_LAKE)
            fresh[count++] = cell;
    thirst found = {0, 0, 0};
    for (uint32_t i = 0; i < land->info.town_count; i++) {
        double share = land->towns[i].population / (double)land->info.population;
        double distance = nearest_of(land, land->towns[i].cell, fresh, count, false);
        found.people += share * distance;
        found.within_10_km += distance <= 10000 ? share : 0;
    }
    uint64_t draws = 0;
    for (uint32_t i = 0; i < samples; i++)
        found.land += nearest_of(land, random_land(land, &draws), fresh, count, false) / samples;
    return found;
}

static double mean_gap(const country *land, const uint32_t *cells, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += nearest_of(land, cells[i], cells, count, true);
    return sum / count;
}

double clark_evans_ratio(const country *land)
{
    uint32_t *cells = test_alloc(land->info.market_count + 1, sizeof *cells), count = 0,
             rounds = 40;
    for (uint32_t i = 0; i < land->info.town_count; i++)
        if (land->towns[i].features & LW_TOWN_MARKET)
            cells[count++] = land->towns[i].cell;
    /* Drawing the random pattern on the same land corrects for its edges and coasts. */
    double seen = mean_gap(land, cells, count), expected = 0;
    uint64_t draws = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < count; i++)
            cells[i] = random_land(land, &draws);
        expected += mean_gap(land, cells, count) / rounds;
    }
    return seen / expected;
}

static const lw_settlement_town *nearest_beyond(const country *land, const lw_settlement_town *town,
                                                double *beyond)
{
    const lw_settlement_town *nearest = NULL;
    double least = INFINITY;
    for (const lw_settlement_town *other = land->towns; other < land->towns + land->info.town_count;
         other++) {
        double distance = distance_between(land, town->cell, other->cell);
        if (other->rank != LW_RANK_RUIN && distance > *beyond && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    *beyond = least;
    return nearest;
}

double detour_ratio(const country *land, double *joined)
{
    const lw_roads *roads = lw_settlement_roads(land->settlement);
    lw_roads_leg *legs = test_alloc(land->way_count + 1, sizeof *legs);
    double sum = 0, pairs = 0, routes = 0;
    for (const lw_settlement_town *town = land->towns; town < land->towns + land->info.town_count;
         town++) {
        double straight = 0;
        for (int i = 0; town->rank != LW_RANK_RUIN && i < 3; i++) {
            const lw_settlement_town *other = nearest_beyond(land, town, &straight);
            EXPECT(other);
            lw_roads_place from = {town->road_node, 0}, to = {other->road_node, 0};
            size_t count;
            EXPECT_OK(lw_roads_route(roads, &from, &to, legs, land->way_count, &count, NULL,
                                     &test_error));
            pairs++;
            routes += count > 0;
            sum += count ? legs[count - 1].distance / straight : 0;
        }
    }
    *joined = routes / pairs;
    return sum / routes;
}

static int busier_first(const void *a, const void *b)
{
    float one = ((const lw_settlement_way *)a)->traffic,
          other = ((const lw_settlement_way *)b)->traffic;
    return (one < other) - (one > other);
}

double trunk_share(const country *land)
{
    lw_settlement_way *ways = test_alloc(land->way_count + 1, sizeof *ways);
    memcpy(ways, land->ways, land->way_count * sizeof *ways);
    qsort(ways, land->way_count, sizeof *ways, busier_first);
    double length = 0, travel = 0, so_far = 0, on_trunks = 0;
    for (size_t i = 0; i < land->way_count; i++) {
        length += ways[i].length;
        travel += (double)ways[i].length * ways[i].traffic;
    }
    for (size_t i = 0; so_far < length / 10; i++) {
        so_far += ways[i].length;
        on_trunks += (double)ways[i].length * ways[i].traffic;
    }
    return on_trunks / travel;
}

static void expect_sound_step(const country *land, const lw_settlement_way *way, uint32_t from,
                              uint32_t to)
{
    uint32_t ring[LW_SURFACE_MAX_NEIGHBOURS];
    size_t count, at = 0;
    EXPECT_OK(lw_surface_list_neighbours(lw_settlement_surface(land->settlement), from, 1, NULL,
                                         ring, LW_SURFACE_MAX_NEIGHBOURS, &count));
    while (at < count && ring[at] != to)
        at++;
    EXPECT(at < count, "a way leaps from cell %u to %u", from, to);
    uint8_t a = land->water[from], b = land->water[to];
    EXPECT(a != LW_WATER_LAKE && b != LW_WATER_LAKE);
    EXPECT((way->kind == LW_WAY_SEA_LANE) == (a == LW_WATER_SEA || b == LW_WATER_SEA));
    if (way->kind == LW_WAY_SEA_LANE)
        return;
    EXPECT((way->kind == LW_WAY_FORD || way->kind == LW_WAY_BRIDGE) ==
           (a == LW_WATER_RIVER || b == LW_WATER_RIVER));
    uint32_t columns = land->shape.columns;
    if (land->shape.kind == LW_SURFACE_GRID && a == LW_WATER_NONE && b == LW_WATER_NONE)
        EXPECT(!land->water[from - from % columns + to % columns] ||
                   !land->water[to - to % columns + from % columns],
               "a way slips through water at the corner of cell %u", from);
}

void expect_sound_ways(const country *land)
{
    for (const lw_settlement_way *way = land->ways; way < land->ways + land->way_count; way++) {
        const uint32_t *chain = land->way_cells + way->first_cell;
        EXPECT(way->cell_count >= 2);
        for (uint32_t i = 1; i < way->cell_count; i++)
            expect_sound_step(land, way, chain[i - 1], chain[i]);
    }
}
