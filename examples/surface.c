/* Puts a layer on a sphere, asks about one place, and prints the layer as a map. */
#include <math.h>
#include <stdio.h>
#include <world/surface.h>

enum {
    CELLS = 5000,
    COLUMNS = 72,
    ROWS = 18
};

static lw_status make_globe(lw_surface **globe, lw_error *error)
{
    static double positions[3 * CELLS];
    static float heights[CELLS];
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = CELLS;
    desc.radius = 1000;
    lw_status status = lw_surface_create(NULL, &desc, globe, error);
    if (status != LW_OK)
        return status;

    lw_surface_positions(*globe, 0, CELLS, positions);
    for (size_t cell = 0; cell < CELLS; cell++) {
        const double *at = positions + 3 * cell;
        heights[cell] = (float)(50 * sin(at[0] / 300) + 50 * cos((at[1] + at[2]) / 250));
    }
    return lw_surface_set_layer(*globe, "height", LW_LAYER_F32, heights, CELLS, error);
}

static lw_status describe_place(const lw_surface *globe, lw_error *error)
{
    const double lat_lon[2] = {0.8, -0.3};
    double position[3];
    uint32_t cell = 0;
    float height = 0;
    size_t neighbours = 0;
    lw_status status = lw_surface_from_lat_lon(globe, lat_lon, 1, position, error);
    if (status == LW_OK)
        status = lw_surface_locate(globe, position, 1, &cell, error);
    if (status == LW_OK)
        status = lw_surface_sample(globe, "height", position, 1, &height, error);
    if (status != LW_OK)
        return status;
    lw_surface_list_neighbours(globe, cell, 1, NULL, NULL, 0, &neighbours);
    printf("The place is %.1f m high, in cell %u, which has %u neighbours.\n", height,
           (unsigned)cell, (unsigned)neighbours);
    return LW_OK;
}

static lw_status print_map(const lw_surface *globe, lw_error *error)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = LW_SURFACE_GRID;
    desc.columns = COLUMNS;
    desc.rows = ROWS;
    lw_surface *map = NULL;
    float heights[COLUMNS * ROWS];
    lw_status status = lw_surface_create(NULL, &desc, &map, error);
    if (status == LW_OK)
        status = lw_surface_resample(globe, "height", map, NULL, LW_RESAMPLE_SMOOTH, error);
    if (status == LW_OK)
        status = lw_surface_list_values(map, "height", LW_LAYER_F32, heights, COLUMNS * ROWS, NULL,
                                        error);
    for (int cell = 0; status == LW_OK && cell < COLUMNS * ROWS; cell++) {
        putchar(heights[cell] > 60 ? '^' : heights[cell] > 0 ? '#' : '.');
        if (cell % COLUMNS == COLUMNS - 1)
            putchar('\n');
    }
    lw_surface_destroy(map);
    return status;
}

int main(void)
{
    lw_error error;
    lw_surface *globe = NULL;
    lw_status status = make_globe(&globe, &error);
    if (status == LW_OK)
        status = describe_place(globe, &error);
    if (status == LW_OK)
        status = print_map(globe, &error);
    if (status != LW_OK)
        fprintf(stderr, "%s\n", error.message);
    lw_surface_destroy(globe);
    return status != LW_OK;
}
