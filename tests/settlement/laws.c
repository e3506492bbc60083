/* The regularities of real settlement, which no rule asks for. */
#include "country.h"

#include <math.h>
#include <stdio.h>

#define YEARS 500

static uint32_t ruins_under(const country *land, uint32_t kind_of_land)
{
    uint32_t count = 0;
    for (const lw_settlement_town *town = land->towns; town < land->towns + land->info.town_count;
         town++)
        count += town->rank == LW_RANK_RUIN && land->states[town->state].land == kind_of_land;
    return count;
}

static double largest_without_feedback(const lw_surface *surface, uint64_t seed)
{
    lw_settlement_desc desc = seeded(seed);
    desc.flags = LW_SETTLEMENT_NO_ROAD_FEEDBACK;
    lw_settlement *settlement = settle(surface, desc, YEARS);
    country land = read_country(settlement);
    lw_settlement_destroy(settlement);
    return mean_of_largest(&land, 5);
}

/* Destroys the surface. Prints the figures under any `title`. */
static void expect_laws(lw_surface *surface, uint64_t seed, const char *title)
{
    lw_settlement *settlement = settle(surface, seeded(seed), YEARS);
    country land = read_country(settlement);
    double exponent = rank_size_exponent(&land), spacing = clark_evans_ratio(&land), joined;
    double detour = detour_ratio(&land, &joined), trunks = trunk_share(&land);
    double gain = mean_of_largest(&land, 5) / largest_without_feedback(surface, seed);
    thirst water = measure_thirst(&land);
    if (title) {
        printf("%s %u: %u places, %u markets, %.0f people; rank-size %.2f; within 10 km of water "
               "%.3f, at %.0f m against %.0f; Clark-Evans %.2f; detour %.2f; on trunks %.2f; "
               "feedback %.2f; %u ruins, %u forest again\n",
               title, (unsigned)seed, land.info.living_count, land.info.market_count,
               (double)land.info.population, exponent, water.within_10_km, water.people, water.land,
               spacing, detour, trunks, gain, ruins_under(&land, LW_LAND_RUIN),
               ruins_under(&land, LW_LAND_FOREST));
        fflush(stdout);
    }
    EXPECT(exponent >= 0.8 && exponent <= 1.5, "the exponent is %.2f", exponent);
    EXPECT(water.within_10_km >= 0.9 && water.people < 0.8 * water.land, "%.0f m against %.0f",
           water.people, water.land);
    EXPECT(spacing > 1.12, "the Clark-Evans ratio is %.2f", spacing);
    EXPECT(detour >= 1.15 && detour <= 1.5 && joined > 0.97, "%.2f, of %.2f", detour, joined);
    EXPECT(trunks > 0.4, "trunks carry %.2f", trunks);
    EXPECT(gain > 1, "feedback multiplies the largest towns by %.2f", gain);
    EXPECT(ruins_under(&land, LW_LAND_RUIN) > 0 && ruins_under(&land, LW_LAND_FOREST) > 0);
    expect_sound_ways(&land);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

TEST(a_small_island_keeps_the_laws_of_settlement)
{
    expect_laws(island(1, 160, 600), 1, NULL);
}

LONG_TEST(ten_regions_keep_the_laws_of_settlement)
{
    for (uint64_t seed = 1; seed <= 10; seed++)
        expect_laws(planet_region(seed, 384), seed, "region");
}

TEST_WITH(the_white_mountains_keep_the_laws_of_settlement, TEST_LONG | TEST_NEEDS_DATA)
{
    expect_laws(white_mountains(), 0, "N44W072");
}

TEST(a_world_of_hexagons_is_fit_for_a_strategy_game)
{
    lw_surface *surface = hexagon_world(1);
    lw_settlement *settlement = settle(surface, seeded(1), YEARS);
    country land = read_country(settlement);
    uint32_t dry = 0, rivers = 0, cities = 0;
    for (uint32_t cell = 0; cell < land.shape.cell_count; cell++) {
        dry += land.water[cell] == LW_WATER_NONE;
        rivers += land.water[cell] == LW_WATER_RIVER;
    }
    for (uint32_t i = 0; i < land.info.town_count; i++)
        cities += land.towns[i].rank == LW_RANK_CITY;
    double joined, detour = detour_ratio(&land, &joined);
    EXPECT(land.shape.cell_count == 128 * 80 && rivers > 100, "%u rivers", rivers);
    EXPECT(land.info.living_count > dry / 40 && land.info.living_count < dry / 8);
    EXPECT(land.info.market_count >= 15 && cities >= 1 && clark_evans_ratio(&land) > 1.12);
    EXPECT(joined > 0.9 && detour < 1.5);
    EXPECT(count_ways(&land, LW_WAY_ROAD) && count_ways(&land, LW_WAY_BRIDGE) &&
           count_ways(&land, LW_WAY_SEA_LANE));
    expect_sound_ways(&land);
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}

/* Adds up how far things lie from the middle, near the axes and near the diagonals. */
typedef struct spread {
    double sum[2], count[2];
} spread;

static void add_to_spread(spread *all, const country *land, uint32_t middle, uint32_t cell)
{
    const double *from = land->positions + 3 * (size_t)middle;
    const double *to = land->positions + 3 * (size_t)cell;
    double x = fabs(to[0] - from[0]), z = fabs(to[2] - from[2]);
    bool diagonal = fmin(x, z) > (sqrt(2) - 1) * fmax(x, z);
    all->sum[diagonal] += sqrt(x * x + z * z);
    all->count[diagonal]++;
}

/* The farmland's reach along the diagonals over that along the axes; a square gives 1.19. */
static double squareness(uint32_t side, double cell_size, uint32_t years, uint64_t seeds)
{
    lw_surface *plain = test_flat_surface(LW_SURFACE_GRID, side, side, cell_size, 0);
    uint32_t middle = side * side / 2;
    spread all = {{0, 0}, {0, 0}};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        lw_settlement_desc desc = seeded(seed);
        desc.newcomers = 0;
        lw_settlement *settlement = settle(plain, desc, 0);
        EXPECT_OK(lw_settlement_found(settlement, middle, NULL, 100, 0, NULL, &test_error));
        EXPECT_OK(lw_settlement_run(settlement, years, NULL, NULL, &test_error));
        country land = read_country(settlement);
        for (uint32_t cell = 0; cell < land.shape.cell_count; cell++)
            if (land.states[land.cells[cell]].land == LW_LAND_FIELD)
                add_to_spread(&all, &land, middle, cell);
        lw_settlement_destroy(settlement);
    }
    lw_surface_destroy(plain);
    return all.sum[1] / all.count[1] / (all.sum[0] / all.count[0]);
}

TEST(fields_spread_in_a_circle_on_uniform_land)
{
    double ratio = squareness(21, 300, 60, 24);
    EXPECT(fabs(ratio - 1) < 0.07, "%.3f", ratio);
}

LONG_TEST(towns_spread_in_a_circle_on_uniform_land)
{
    double ratio = squareness(221, 800, 350, 40);
    printf("reach along diagonals over axes: %.3f\n", ratio);
    fflush(stdout);
    EXPECT(fabs(ratio - 1) < 0.05, "%.3f", ratio);
}

TEST(ice_worlds_and_ocean_worlds_stay_empty)
{
    const struct {
        const char *layer;
        float value;
    } worlds[] = {{"temperature", -25}, {"snow", 1}, {"elevation", -100}};
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, 24, 24, 1000, 0);
        set_even_layer(surface, worlds[i].layer, worlds[i].value);
        lw_settlement *settlement = settle(surface, seeded(i), 240);
        country land = read_country(settlement);
        EXPECT(land.info.year == 240 && !land.info.town_count && !land.way_count &&
               !land.event_count);
        lw_settlement_destroy(settlement);
        lw_surface_destroy(surface);
    }
}

TEST(a_sphere_and_cells_of_30_metres_are_settled)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = 2000;
    lw_surface *surfaces[2] = {NULL, test_flat_surface(LW_SURFACE_GRID, 400, 300, 30, 0)};
    EXPECT_OK(lw_surface_create(NULL, &desc, &surfaces[0], &test_error));
    for (int i = 0; i < 2; i++) {
        lw_settlement *settlement = settle(surfaces[i], seeded(3), 200);
        country land = read_country(settlement);
        EXPECT(land.info.living_count >= 3 && land.way_count >= 2);
        EXPECT(i ? land.shape.cell_count == 40 * 30 && land.shape.width == 12000
                 : land.shape.cell_count == 2000);
        expect_sound_ways(&land);
        lw_settlement_destroy(settlement);
        lw_surface_destroy(surfaces[i]);
    }
}

LONG_TEST(well_placed_villages_get_temples_and_markets_sooner)
{
    const uint32_t good = LW_SITE_FORD | LW_SITE_CONFLUENCE | LW_SITE_HARBOUR | LW_SITE_PASS;
    lw_surface *surface = planet_region(2, 384);
    lw_settlement *settlement = settle(surface, seeded(2), YEARS);
    country land = read_country(settlement);
    /* Each site's yearly chance: how many were built, over the years spent waiting for one. */
    for (uint32_t feature = LW_TOWN_MARKET; feature <= LW_TOWN_TEMPLE; feature *= 2) {
        double built[2] = {0, 0}, waited[2] = {0, 0};
        for (const lw_settlement_town *town = land.towns; town < land.towns + land.info.town_count;
             town++) {
            uint32_t until = town->rank ? YEARS : town->ended, placed = (town->site & good) != 0;
            for (const lw_settlement_event *e = land.events; e < land.events + land.event_count;
                 e++)
                if (e->town == town->id && e->kind == LW_SETTLEMENT_EVENT_BUILT &&
                    e->detail == feature) {
                    until = e->year;
                    built[placed]++;
                    break;
                }
            waited[placed] += until - town->founded;
        }
        EXPECT(built[1] / waited[1] > 1.5 * built[0] / waited[0]);
    }
    lw_settlement_destroy(settlement);
    lw_surface_destroy(surface);
}
