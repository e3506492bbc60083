/* The options that shape a planet, and those that refine a region of it. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <world/world.h>

#include "program.h"

#define TINY_PLANET "--cells 1000 --map-size 72x36"
#define TINY_REGION "--region-size 24x16"

static lw_planet *load_planet(const char *name)
{
    lw_archive *archive;
    lw_planet *planet;
    EXPECT_OK(lw_archive_read_file(NULL, test_scratch_path(name), &archive, &test_error));
    if (lw_planet_load(NULL, archive, "realm.planet", &planet, NULL) != LW_OK)
        EXPECT_OK(lw_planet_load(NULL, archive, "planet", &planet, &test_error));
    lw_archive_destroy(archive);
    return planet;
}

TEST(a_large_planet_gets_a_region_with_land_in_it_unless_told_not_to)
{
    EXPECT(strstr(run(TINY_PLANET " --until climate").out, "region.png"));
    EXPECT(summary_number("out", "region_land_fraction") > 0.3);
    run(TINY_PLANET " --region none --out none");
    run(TINY_PLANET " --radius 7700 --out small");
    EXPECT(!exists("none/region.png") && !exists("small/region.png"));
}

HEAVY_TEST(a_region_lies_where_it_is_asked_for)
{
    static const double PLACES[][3] = {
        {90, 0, 6371000}, {-90, 45, 6371000}, {10, 180, 6371000}, {-35.5, -70.25, 7700}};
    const double degree = acos(-1) / 180;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const double *place = PLACES[i];
        run(TINY_PLANET " " TINY_REGION " --region-cell 30 --region %g,%g --radius %.0f", place[0],
            place[1], place[2]);
        png_image picture = read_png("out/region.png");
        EXPECT(picture.width * 16 == picture.height * 24);
        lw_planet *planet = load_planet("out/world.lw");
        double at[3] = {12 * 30, 0, 8 * 30}, north = place[0] * degree, east = place[1] * degree;
        EXPECT_OK(lw_region_to_parent(lw_planet_region(planet, 0), at, 1, at, &test_error));
        EXPECT(fabs(at[0] - place[2] * cos(north) * sin(east)) < 0.01 &&
               fabs(at[1] - place[2] * sin(north)) < 0.01 &&
               fabs(at[2] - place[2] * cos(north) * cos(east)) < 0.01);
        lw_planet_destroy(planet);
    }
}

TEST(regions_added_to_a_save_equal_those_made_at_once)
{
    run(TINY_PLANET " " TINY_REGION " --region 20,30 --out a");
    run(TINY_PLANET " --until water --out b");
    run("--load b/world.lw --map-size 8x4 " TINY_REGION " --region 20,30 --out b");
    ck_assert_str_eq(summary_text("a", "hash"), summary_text("b", "hash"));
    run("--load b/world.lw --map-size 8x4 " TINY_REGION " --region -5,100 --out b");
    lw_planet *planet = load_planet("b/world.lw");
    EXPECT(lw_planet_region_count(planet) == 2);
    EXPECT(fabs(summary_number("b", "region_longitude") - 100) < 1e-9);
    lw_planet_destroy(planet);
}

TEST(a_save_that_stopped_at_the_water_has_no_months_and_goes_on_to_the_same_world)
{
    static const char *const WORLDS[] = {"--cells 1000", "--island 32x24"};
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        run("%s --map-size 8x4 --until climate --out whole", WORLDS[i]);
        run("%s --map-size 8x4 --until water --out water", WORLDS[i]);
        expect_failure(run_limited(0, "--load water/world.lw --until water --layers rainfall_07"),
                       "no layer \"rainfall_07\"");
        run("--load water/world.lw --map-size 8x4 --until water --out same");
        ck_assert_str_eq(summary_text("same", "hash"), summary_text("water", "hash"));
        run("--load water/world.lw --map-size 8x4 --until climate --layers rainfall_07 --out on");
        ck_assert_str_eq(summary_text("on", "hash"), summary_text("whole", "hash"));

        /* Nor does a finished world lose anything by the way back. */
        run("--load whole/world.lw --map-size 8x4 --until water --out kept");
        ck_assert_str_eq(summary_text("kept", "hash"), summary_text("whole", "hash"));
        run("--load whole/world.lw --map-size 8x4 --until water --erosion 1 --out back");
        run("--load back/world.lw --map-size 8x4 --until climate --out on");
        ck_assert_str_eq(summary_text("on", "hash"), summary_text("whole", "hash"));
    }
}

TEST(the_orbit_and_the_plates_reach_the_library)
{
    run(TINY_PLANET " --region none --tilt 90 --year 700 --sunlight 1.5 --spin -1 --plates 3");
    lw_planet *planet = load_planet("out/world.lw");
    lw_planet_desc desc;
    EXPECT_OK(lw_planet_get_desc(planet, &desc, sizeof desc));
    EXPECT(fabs(desc.tilt - acos(0)) < 1e-12 && desc.year_days == 700 && desc.sunlight == 1.5);
    EXPECT(desc.spin == -1 && desc.plates == 3);
    lw_planet_destroy(planet);
}

TEST(a_guide_puts_the_land_where_it_is_white)
{
    static const char NORTH_EAST[] = "P2 8 4 255  0 0 0 0 255 255 255 255  0 0 0 0 255 255 255 255 "
                                     " 0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0";
    write_bytes("guide.pgm", NORTH_EAST, strlen(NORTH_EAST));
    run(TINY_PLANET " --guide guide.pgm --ocean 0.75 --until water --export cells");
    size_t rows, agree = 0;
    double *north = read_column("latitude", &rows), *east = read_column("longitude", &rows);
    double *elevation = read_column("elevation", &rows);
    for (size_t i = 0; i < rows; i++)
        agree += (elevation[i] > 0) == (north[i] > 0 && east[i] > 0);
    EXPECT(agree > 0.88 * (double)rows, "%zu agree", agree);
}

/* The share of a biome's pixels in which a primary, 0 for red or 1 for green, is the strongest. */
static double share_led_by(const png_image *map, const heightmap *biomes, int biome, int primary)
{
    double all = 0, led = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        const uint16_t *rgb = map->samples + 3 * i;
        if (biomes->samples[i] == (float)biome) {
            all++;
            led += rgb[primary] > rgb[1 - primary] && rgb[primary] > rgb[2];
        }
    }
    return led / all;
}

TEST(on_the_map_deserts_are_sandy_and_rainforests_green)
{
    run("--cells 5000 --ocean 0.5 --map-size 400x200 --region none --layers biome");
    png_image map = read_png("out/map.png");
    heightmap biomes = read_grid("out/biome.asc");
    double sandy = share_led_by(&map, &biomes, LW_BIOME_HOT_DESERT, 0);
    double green = share_led_by(&map, &biomes, LW_BIOME_RAINFOREST, 1);
    EXPECT(sandy > 0.75 && green > 0.75, "%g and %g", sandy, green);
}
