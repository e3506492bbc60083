/* Square and hexagonal grids against their plain definitions. */
#include "fixtures.h"

static bool should_touch(const lw_surface *grid, uint32_t a, uint32_t b)
{
    lwi_vec3 offset =
        lwi_surface_offset(grid, lwi_surface_position(grid, a), lwi_surface_position(grid, b));
    if (grid->kind == LW_SURFACE_GRID)
        return a != b && fabs(offset.x) < 1.01 * grid->pitch_x &&
               fabs(offset.z) < 1.01 * grid->pitch_z;
    return fabs(lwi_length(offset) - grid->cell_size_x) < 1e-9;
}

static void check_rings(lw_surface *grid)
{
    expect_mutual_rings(grid);
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        uint32_t listed[8], touching = 0, full = grid->kind == LW_SURFACE_GRID ? 8 : 6;
        size_t count;
        EXPECT_OK(lw_surface_list_neighbours(grid, cell, 1, NULL, listed, 8, &count));
        for (uint32_t other = 0; other < grid->count; other++)
            touching += should_touch(grid, cell, other);
        EXPECT(count == touching);
        EXPECT(lwi_surface_on_border(grid, cell) == (count < full));

        lwi_ring ring = lwi_surface_ring(grid, cell);
        lwi_vec3 centre = lwi_surface_position(grid, cell);
        double area = 0, bearing = -1;
        for (uint32_t k = 0; k < count; k++) {
            lwi_vec3 to = lwi_surface_offset(grid, centre, lwi_surface_position(grid, listed[k]));
            EXPECT(should_touch(grid, cell, listed[k]));
            EXPECT(fabs(lwi_length(to) * ring.reach[k] - 1) < 1e-6);
            double next = fmod(atan2(-to.z, to.x) + 2 * PI + 0.55, 2 * PI);
            EXPECT(next > bearing);
            bearing = next;
            area += 0.25 * ring.border[k] / ring.reach[k];
        }
        EXPECT(count < full || fabs(area / lwi_surface_area(grid, cell) - 1) < 1e-6);
    }
}

TEST(a_grids_neighbours_are_the_touching_cells_counter_clockwise)
{
    for_small_grids(check_rings);
}

static void check_shapes(lw_surface *grid)
{
    size_t count;
    uint32_t cells[3 * 128];
    double area;
    EXPECT_OK(lw_surface_areas(grid, 0, 1, &area));
    memset(cells, 0xff, sizeof cells);
    EXPECT_OK(lw_surface_list_triangles(grid, cells, 128, &count));
    EXPECT(count == 128 || cells[3 * count] == LW_NO_CELL);
    EXPECT(grid->wrap != 3 || count == 2 * (size_t)grid->count);
    for (size_t i = 0; i < 3 * count; i += 3) {
        lwi_vec3 a = lwi_surface_position(grid, cells[i]);
        lwi_vec3 b = lwi_surface_offset(grid, a, lwi_surface_position(grid, cells[i + 1]));
        lwi_vec3 c = lwi_surface_offset(grid, a, lwi_surface_position(grid, cells[i + 2]));
        EXPECT(fabs(lwi_cross(b, c).y / area - 1) < 1e-12);
    }
    for (uint32_t cell = 0; cell < grid->count; cell++) {
        double xyz[18], twice = 0;
        EXPECT_OK(lw_surface_list_corners(grid, cell, xyz, 6, &count));
        for (size_t k = 0; k < count; k++) {
            const double *a = xyz + 3 * k, *b = xyz + 3 * ((k + 1) % count);
            twice += a[2] * b[0] - a[0] * b[2];
            lwi_vec3 centre = lwi_surface_position(grid, cell), corner = {a[0], a[1], a[2]};
            lwi_vec3 inside = lwi_add(centre, lwi_scale(lwi_sub(corner, centre), 0.999));
            EXPECT(lwi_surface_locate(grid, inside, LW_NO_CELL) == cell);
        }
        EXPECT(fabs(twice / (2 * area) - 1) < 1e-12);
    }
}

TEST(a_grids_triangles_and_polygons_face_up_and_have_the_right_area)
{
    for_small_grids(check_shapes);
}

static void check_axial(lw_surface *grid)
{
    double shear_x = grid->kind == LW_SURFACE_HEX_POINTY ? 0.5 : 0;
    double shear_z = grid->kind == LW_SURFACE_HEX_FLAT ? 0.5 : 0;
    uint32_t seen = 0;
    for (int32_t i = 0; i < 41 * 41; i++) {
        int32_t axial[2] = {i % 41 - 20, i / 41 - 20}, back[2];
        uint32_t cell, again;
        EXPECT_OK(lw_surface_from_axial(grid, axial, 1, &cell, &test_error));
        if (cell == LW_NO_CELL)
            continue;
        seen++;
        lwi_vec3 offset = {(axial[0] + shear_x * axial[1]) * grid->pitch_x, 0,
                           (axial[1] + shear_z * axial[0]) * grid->pitch_z};
        EXPECT(distance_to(grid, cell, lwi_add(lwi_surface_position(grid, 0), offset)) < 1e-9);
        EXPECT_OK(lw_surface_to_axial(grid, &cell, 1, back, &test_error));
        EXPECT_OK(lw_surface_from_axial(grid, back, 1, &again, &test_error));
        EXPECT(again == cell);
    }
    EXPECT(grid->wrap ? seen > grid->count : seen == grid->count);
}

TEST(axial_coordinates_are_linear_in_position_and_wrap)
{
    for_small_grids(check_axial);
}

TEST(rows_are_exact_on_grids_of_a_billion_cells)
{
    for (uint32_t i = 0; i < 300; i++) {
        uint32_t columns = i <= 30 ? 1u << i : (uint32_t)pow(2, 30 * lwi_uniform(1, i));
        lw_surface *grid =
            make(grid_desc(1 + i % 3, columns, LW_SURFACE_MAX_GRID_CELLS / columns, 0));
        for (uint32_t k = 0; k < 100; k++) {
            uint32_t row = k ? lwi_below(i, k, grid->rows) : grid->rows - 1;
            uint32_t last = row * columns + columns - 1;
            EXPECT(lwi_surface_row(grid, row * columns) == row);
            EXPECT(lwi_surface_row(grid, last) == row);
            EXPECT(lwi_surface_locate(grid, lwi_surface_position(grid, last), 0) == last);
        }
        lw_surface_destroy(grid);
    }
}

TEST(a_bad_grid_is_refused_with_its_cause)
{
    struct {
        lw_surface_desc desc;
        const char *words;
    } bad[] = {
        {grid_desc(LW_SURFACE_GRID, 4, 4, 0), "cell_size_x"},
        {grid_desc(LW_SURFACE_HEX_FLAT, 4, 4, 0), "for hexagons"},
        {grid_desc(LW_SURFACE_GRID, 0, 4, 0), "columns is 0"},
        {grid_desc(LW_SURFACE_GRID, 1 << 20, 1 << 20, 0), "more than 1073741824 cells"},
        {grid_desc(LW_SURFACE_GRID, 2, 4, LW_WRAP_X), "3 or more"},
        {grid_desc(LW_SURFACE_GRID, 4, 4, 4), "wrap"},
        {grid_desc(LW_SURFACE_HEX_POINTY, 4, 5, LW_WRAP_Z), "rows is 5; it must be even"},
        {grid_desc(LW_SURFACE_HEX_FLAT, 5, 4, LW_WRAP_X), "columns is 5; it must be even"},
    };
    bad[0].desc.cell_size_x = NAN;
    bad[1].desc.cell_size_z = 7;
    lw_surface *grid = NULL;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        EXPECT_ERROR(lw_surface_create(NULL, &bad[i].desc, &grid, &test_error), LW_ERROR_ARGUMENT,
                     bad[i].words);
    EXPECT(!grid);
}

TEST(lists_report_their_length_and_respect_the_capacity)
{
    lw_surface *grid = make(grid_desc(LW_SURFACE_GRID, 3, 2, 0));
    uint32_t cells[22] = {0};
    uint64_t starts[7];
    double xyz[3];
    size_t count = 0;
    EXPECT(lw_surface_list_neighbours(grid, 0, 6, starts, cells, 21, &count) == LW_ERROR_CAPACITY);
    EXPECT(count == 22 && cells[0] == 0);
    EXPECT_OK(lw_surface_list_neighbours(grid, 0, 6, starts, cells, 22, NULL));
    EXPECT(starts[1] == 3 && starts[2] == 8 && starts[6] == 22 && cells[0] == 1);
    EXPECT(lw_surface_list_triangles(grid, cells, 3, &count) == LW_ERROR_CAPACITY && count == 4);
    EXPECT(lw_surface_list_corners(grid, 0, xyz, 1, &count) == LW_ERROR_CAPACITY && count == 4);
    EXPECT(lw_surface_positions(grid, UINT32_MAX, 2, xyz) == LW_ERROR_NOT_FOUND);
    EXPECT_OK(lw_surface_positions(grid, 5, 1, xyz));
    EXPECT(xyz[0] == 2.5 * 30 && xyz[1] == 0 && xyz[2] == 1.5 * 21.7);
    lw_surface_destroy(grid);
}
