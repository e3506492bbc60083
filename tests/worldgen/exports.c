/* The exported numbers, held against each other and against the ground. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <world/world.h>

#include "program.h"

TEST(a_planet_s_cells_cover_it_and_drain_what_their_rows_say)
{
    run(SMALL_PLANET " --radius 1000000 --export cells");
    EXPECT(strncmp(read_text("out/cells.csv"), "cell,area,latitude,longitude,receiver,", 38) == 0);
    size_t rows;
    double *cell = read_column("cell", &rows), *area = read_column("area", &rows);
    double *receiver = read_column("receiver", &rows);
    double *drained = read_column("drained_area", &rows);
    double *gathered = test_alloc(rows, sizeof *gathered), total = 0;
    EXPECT(rows == 3000);
    for (size_t i = 0; i < rows; i++) {
        EXPECT(cell[i] == (double)i);
        total += area[i];
        gathered[i] += area[i];
        if (receiver[i] != cell[i])
            gathered[(size_t)receiver[i]] += drained[i];
    }
    EXPECT(fabs(total / (4e12 * acos(-1)) - 1) < 1e-6);
    for (size_t i = 0; i < rows; i++)
        EXPECT(fabs(gathered[i] / drained[i] - 1) < 1e-5, "cell %zu", i);
}

TEST(a_host_s_names_for_its_layers_stay_text_in_the_table)
{
    static const float values[8 * 8];
    lw_archive *archive;
    lw_planet *planet;
    run("--island 8x8 --until water --map-size 8x8");
    const char *path = test_scratch_path("out/world.lw");
    EXPECT_OK(lw_archive_read_file(NULL, path, &archive, &test_error));
    EXPECT_OK(lw_planet_load(NULL, archive, "planet", &planet, &test_error));
    const char *names[] = {"=1+2", "a \"b\", c"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        EXPECT_OK(lw_surface_set_layer(lw_planet_edit_surface(planet), names[i], LW_LAYER_F32,
                                       values, COUNT_OF(values), &test_error));
    EXPECT_OK(lw_planet_save(planet, archive, "planet", &test_error));
    EXPECT_OK(lw_archive_write_file(archive, path, &test_error));
    lw_planet_destroy(planet);
    lw_archive_destroy(archive);
    run("--load out/world.lw --until water --map-size 8x8 --export cells");
    EXPECT(strstr(read_text("out/cells.csv"), ",receiver,'=1+2,\"a \"\"b\"\", c\","));
}

TEST(a_flat_world_s_grid_table_and_heightmap_agree)
{
    run("--island 48x40 --cell-size 200,300 --map-size 8x8 --layers elevation,water "
        "--export cells,heightmap");
    size_t rows;
    double *elevation = read_column("elevation", &rows), *water = read_column("water", &rows);
    double *x = read_column("x", &rows), *z = read_column("z", &rows);
    heightmap grid = read_grid("out/elevation.asc"), kinds = read_grid("out/water.asc");
    png_image image = read_png("out/heightmap.png");
    double scale = summary_number("out", "height_scale");
    double offset = summary_number("out", "height_offset");
    EXPECT(grid.columns == 48 && grid.rows == 40 && grid.cell_x == 200 && grid.cell_z == 300);
    EXPECT(image.bit_depth == 16 && image.width == 48 && read_png("out/water.png").height == 40);
    for (size_t i = 0; i < rows; i++) {
        size_t column = i % 48, row = i / 48;
        EXPECT(x[i] == 200 * ((double)column + 0.5) && z[i] == 300 * ((double)row + 0.5));
        EXPECT(grid.samples[i] == (float)elevation[i] && kinds.samples[i] == water[i]);
        EXPECT(fabs(image.samples[i] * scale + offset - grid.samples[i]) <= 0.501 * scale);
    }
}

typedef struct line_check {
    double west, east, south, north;
    size_t points, cuts;
} line_check;

/* Every point is inside the bounds, no line jumps across the map, and a line that is cut at one
 * edge goes on from the other at the same height. */
static void check_lines(line_check *c)
{
    double last[2] = {0, 0};
    for (char *at = read_text("out/rivers.geojson"); (at = strchr(at, '[')); at++) {
        if (!strchr("-0123456789", at[1]))
            continue;
        bool continues = at[-1] == ',', cut = at[-1] == '[' && at[-2] == ',';
        double x = strtod(at + 1, &at), y = strtod(at + 1, &at), width = c->east - c->west;
        EXPECT(*at == ']' && x >= c->west && x <= c->east && y >= c->south && y <= c->north,
               "%g, %g", x, y);
        EXPECT(!continues || fabs(x - last[0]) <= width / 2);
        EXPECT(!cut || (fabs(x - last[0]) == width && y == last[1]));
        c->points++;
        c->cuts += cut;
        last[0] = x;
        last[1] = y;
    }
}

/* Land that falls eastward across the date line, to a sea beyond it. */
static void write_ramp_planet(void)
{
    enum {
        COLUMNS = 72,
        ROWS = 36
    };
    float *heights = test_alloc(COLUMNS * ROWS, sizeof *heights);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        heights[i] = (float)(2500 - 50 * ((i + COLUMNS / 2) % COLUMNS));
    write_bytes("ramp.r32", heights, sizeof *heights * COLUMNS * ROWS);
}

TEST(rivers_are_cut_at_the_date_line)
{
    write_ramp_planet();
    run("--heightmap ramp.r32 --raw-size 72x36 --raw-order little --globe " SMALL_PLANET
        " --wetness 5 --export geojson");
    line_check c = {-180, 180, -90, 90, 0, 0};
    check_lines(&c);
    EXPECT(c.points > 100 && c.cuts > 0, "%zu points, %zu cuts", c.points, c.cuts);
    EXPECT(!strstr(read_text("out/rivers.geojson"), "\"crs\""));
}

TEST(rivers_stay_inside_a_wrapped_hex_map)
{
    run("--hex 40x30 --wrap --cell-size 1000 --ocean 0.1 --wetness 5 --map-size 8x8 "
        "--export geojson");
    line_check c = {0, 40000, 0, 30000, 0, 0};
    check_lines(&c);
    EXPECT(c.points > 100, "%zu points", c.points);
}

TEST(a_tile_s_river_lies_in_its_valley_in_degrees)
{
    /* A valley runs north along 71.75 degrees west. */
    enum {
        SIDE = 61,
        VALLEY = 15
    };
    uint8_t *bytes = test_alloc(SIDE * SIDE, 2);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int height = 100 + 2 * (i / SIDE) + 20 * abs(i % SIDE - VALLEY);
        bytes[2 * i] = (uint8_t)(height >> 8);
        bytes[2 * i + 1] = (uint8_t)height;
    }
    write_bytes("N44W072.hgt", bytes, 2 * SIDE * SIDE);
    run("--heightmap N44W072.hgt --export geojson --map-size 8x8");
    line_check c = {-72.01, -70.99, 43.99, 45.01, 0, 0};
    check_lines(&c);
    EXPECT(c.points > 10);
    const char *mouth = strstr(read_text("out/rivers.geojson"), "\"mouth\":\"border\"");
    EXPECT(mouth);
    char *end = strstr(mouth, "]]}");
    while (*end != '[')
        end--;
    double east = strtod(end + 1, &end), north = strtod(end + 1, NULL);
    EXPECT(fabs(east + 71.75) < 0.01 && fabs(north - 45) < 0.01, "%g, %g", east, north);
}
