/* view.png, and where it is seen from. */
#include <math.h>
#include <string.h>

#include "program.h"

/* The share of some rows in which blue leads, as it does in the sky and in water. */
static double blue_share(png_image view, uint32_t first_row, uint32_t rows)
{
    double blue = 0;
    const uint16_t *pixel = view.samples + (size_t)3 * first_row * view.width;
    for (uint32_t i = 0; i < rows * view.width; i++, pixel += 3)
        blue += pixel[2] >= pixel[0] && pixel[2] > 60;
    return blue / rows / view.width;
}

HEAVY_TEST(every_kind_of_world_has_a_view_with_sky_above_and_land_below)
{
    static const char *const worlds[] = {"--cells 1000", "--cells 1000 --radius 3000",
                                         "--island 48x40 --cell-size 200", "--hex 16x12"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        run("%s --map-size 64x32 --out view", worlds[i]);
        png_image view = read_png("view/view.png");
        EXPECT(view.width == 64 && view.height == 36);
        EXPECT(blue_share(view, 0, 4) > 0.8 && blue_share(view, 18, 18) < 0.9, "%s", worlds[i]);
    }
}

HEAVY_TEST(the_view_is_from_land_in_the_region)
{
    run("--cells 1000 --map-size 16x8 --view auto");
    double north =
        summary_number("out", "view_latitude") - summary_number("out", "region_latitude");
    double east =
        summary_number("out", "view_longitude") - summary_number("out", "region_longitude");
    double side =
        summary_number("out", "region_columns") * summary_number("out", "region_cell_size");
    EXPECT(fabs(north) * 111195 < 0.52 * side && fabs(east) * 111195 < side);

    run(SMALL_ISLAND " --view-size 8x8 --layers elevation");
    heightmap ground = read_grid("out/elevation.asc");
    size_t column = (size_t)(summary_number("out", "view_x") / 200);
    size_t row = (size_t)(summary_number("out", "view_z") / 200);
    EXPECT(ground.samples[row * ground.columns + column] > 0);
}

TEST(the_view_faces_the_heading_that_is_asked_for)
{
    /* Sea to the west, and a plain to the east. */
    static const char coast[] = "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 8000\n"
                                "-400 -400 400 400\n-400 -400 400 400\n";
    write_bytes("coast.asc", coast, strlen(coast));
    for (int heading = 90; heading <= 270; heading += 180) {
        run("--heightmap coast.asc --latitude 20 --view 16000,8000 --view-heading %d --view-height "
            "400 "
            "--view-size 32x18",
            heading);
        EXPECT((blue_share(read_png("out/view.png"), 14, 4) > 0.5) == (heading == 270));
        EXPECT(summary_number("out", "view_heading") == heading);
    }
}

TEST(there_is_no_view_before_the_climate_unless_it_is_asked_for)
{
    run(SMALL_ISLAND " --until water --out view");
    EXPECT(!exists("view/view.png"));
    run(SMALL_ISLAND " --until water --view-size 4x4 --ocean 1");
    EXPECT(exists("out/view.png"));
}

TEST(the_view_may_be_from_the_greatest_height)
{
    run(SMALL_ISLAND " --view-size 4x4 --view-height 100000");
    EXPECT(exists("out/view.png"));
}

TEST(a_bad_view_is_refused)
{
    expect_failure(run_limited(0, "--view here"), "auto, none");
    expect_failure(run_limited(0, "--view-heading 10"), "needs a place");
    expect_failure(run_limited(0, "--view none --view-size 9x9"), "do not apply");
    expect_failure(run_limited(0, SMALL_PLANET " --view 91,0"), "from -90 to 90");
    expect_failure(run_limited(0, SMALL_ISLAND " --view 9700,0"), "to 9600,8000");
    EXPECT(!exists("out"));
}
