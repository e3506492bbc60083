/* Generated worlds live for twenty years without dying out or running away. */
#include "country.h"

#include "formats/heightmap.h"

#define YEARS 20
#define LOOKS_A_YEAR 6

static double people_of(lw_realm *realm, const lw_realm_town *market)
{
    lw_circuit_census census;
    EXPECT_OK(lw_circuit_get_census(modules_of(realm).circuit, market->city, NULL, &census,
                                    sizeof census));
    return (double)census.people / LW_CIRCUIT_UNIT;
}

/* It destroys the realm. */
static void expect_it_to_last(lw_realm *realm, const char *name)
{
    size_t count = 0;
    lw_realm_town *markets = markets_of(realm, &count);
    double *at_first = test_alloc(count, sizeof *at_first), total = 0, people = 0;
    double cheapest = INFINITY, dearest = 0, least = INFINITY, most = 0, fed = 0, work = 0;
    for (size_t m = 0; m < count; m++)
        total += at_first[m] = people_of(realm, &markets[m]);
    EXPECT(total > 0, "nobody lives in %s", name);
    uint64_t money = balance_of(realm, "money").held[0];
    for (int look = 0; look < YEARS * LOOKS_A_YEAR; look++) {
        pass(realm, YEAR / LOOKS_A_YEAR);
        people = 0;
        for (size_t m = 0; m < count; m++) {
            lw_realm_fortune fortune = fortune_of(realm, markets[m].id);
            double here = people_of(realm, &markets[m]);
            people += here;
            least = fmin(least, here / at_first[m]);
            most = fmax(most, here / at_first[m]);
            cheapest = fmin(cheapest, fortune.bread_price);
            dearest = fmax(dearest, fortune.bread_price);
            fed += fortune.fed * at_first[m] / total / (YEARS * LOOKS_A_YEAR);
            work += fortune.employment * at_first[m] / total / (YEARS * LOOKS_A_YEAR);
        }
    }
    printf("%s: %zu markets, %.0f people became %.0f; a market had %.2f to %.2f of its own; bread "
           "%.1f to %.1f; fed %.3f, in work %.3f\n",
           name, count, total, people, least, most, cheapest, dearest, fed, work);
    fflush(stdout);
    EXPECT(people > 0.8 * total && people < 1.25 * total && least > 0.6 && most < 1.5);
    EXPECT(cheapest > 1 && dearest < 60 && fed > 0.97 && work > 0.9);
    EXPECT(balance_of(realm, "money").held[0] == money);
    lw_realm_destroy(realm);
}

static lw_planet_desc planet_of(uint32_t cells)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = cells;
    return planet;
}

LONG_TEST(ten_seeds_live_for_twenty_years)
{
    lw_planet_desc planet = planet_of(10000);
    for (unsigned seed = 1; seed <= 10; seed++) {
        char name[16];
        snprintf(name, sizeof name, "seed %u", seed);
        expect_it_to_last(generated_realm(&planet, seed, 500), name);
    }
}

LONG_TEST(an_island_lives_for_twenty_years)
{
    lw_planet_desc planet = planet_of(100);
    lw_surface *grid = test_flat_surface(LW_SURFACE_GRID, 128, 128, 400, 0);
    planet.surface = grid;
    planet.shape = LW_PLANET_SHAPE_ISLAND;
    planet.ocean_fraction = 0.5;
    expect_it_to_last(generated_realm(&planet, 1, 500), "the island");
    lw_surface_destroy(grid);
}

LONG_TEST(a_tiny_planet_lives_for_twenty_years)
{
    lw_planet_desc planet = planet_of(20000);
    planet.radius = 7700;
    expect_it_to_last(generated_realm(&planet, 1, 500), "the 7.7 km planet");
}

TEST_WITH(the_white_mountains_live_for_twenty_years, TEST_LONG | TEST_NEEDS_DATA)
{
    heightmap map;
    char message[512];
    EXPECT(heightmap_read(test_data_path("dem/N44W072.hgt"), &map, message, sizeof message), "%s",
           message);
    lw_surface *grid = test_flat_surface(LW_SURFACE_GRID, map.columns, map.rows, 78, 0);
    EXPECT_OK(lw_surface_set_layer(grid, "relief", LW_LAYER_F32, map.samples,
                                   (size_t)map.columns * map.rows, &test_error));
    heightmap_free(&map);
    lw_planet_desc planet = planet_of(100);
    planet.surface = grid;
    planet.erosion = 0;
    planet.north_latitude = 0.7854;
    planet.south_latitude = 0.7679;
    expect_it_to_last(generated_realm(&planet, 0, 500), "the White Mountains");
    lw_surface_destroy(grid);
}
