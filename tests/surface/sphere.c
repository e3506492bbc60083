/* The sphere's triangles, cells and spread of points. */
#include "surface/sphere.h"
#include "fixtures.h"

#include <complex.h>

static uint32_t *triangles_of(const lw_surface *sphere)
{
    size_t count = 0;
    EXPECT_OK(lw_surface_list_triangles(sphere, NULL, 0, &count));
    EXPECT(count == 2 * sphere->count - 4);
    uint32_t *cells = test_alloc(3 * count, sizeof *cells);
    EXPECT_OK(lw_surface_list_triangles(sphere, cells, count, NULL));
    return cells;
}

static double solid_angle(lwi_vec3 a, lwi_vec3 b, lwi_vec3 c)
{
    double volume = lwi_dot(a, lwi_cross(lwi_sub(b, a), lwi_sub(c, a)));
    return 2 * atan2(volume, 1 + lwi_dot(a, b) + lwi_dot(b, c) + lwi_dot(c, a));
}

static double arc(lwi_vec3 a, lwi_vec3 b)
{
    return 2 * asin(0.5 * lwi_length(lwi_sub(a, b)));
}

/* Triangles that cover the sphere once and are convex along every edge are its Delaunay ones. */
static void expect_delaunay(const lw_surface *sphere)
{
    const lwi_vec3 *points = sphere->directions;
    const uint32_t *corner = triangles_of(sphere);
    double covered = 0, area = 0;
    for (uint32_t i = 0; i < 2 * sphere->count - 4; i++, corner += 3) {
        double angle = solid_angle(points[corner[0]], points[corner[1]], points[corner[2]]);
        EXPECT(angle > 0);
        covered += angle;
    }
    EXPECT(fabs(covered / (4 * PI) - 1) < 1e-10);
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        lwi_ring ring = lwi_surface_ring(sphere, cell);
        const lwi_vec3 *at = points + cell;
        for (uint32_t k = 0; k < ring.count; k++)
            EXPECT(lwi_orient(*at, at[ring.step[k]], at[ring.step[(k + 1) % ring.count]],
                              at[ring.step[(k + 2) % ring.count]]) < 0);
        area += lwi_surface_area(sphere, cell);
    }
    EXPECT(fabs(area / (4 * PI * sphere->radius * sphere->radius) - 1) < 1e-9);
    expect_mutual_rings(sphere);
}

static void expect_even(const lw_surface *sphere)
{
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        double share = lwi_surface_area(sphere, cell) / sphere->area * sphere->count;
        EXPECT(share > 0.45 && share < 2, "an area of %g", share);
        lwi_ring ring = lwi_surface_ring(sphere, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            double length = 1 / (ring.reach[k] * sphere->spacing);
            EXPECT(length > 0.1 && length < 2.6, "an edge of %g", length);
        }
    }
}

TEST(no_point_lies_in_any_circumcircle)
{
    static const uint32_t sizes[] = {100, 101, 1153, 3000};
    for (uint32_t i = 0; i < 12; i++) {
        lw_surface_desc desc = sphere_desc(sizes[i % 4], i);
        desc.jitter = i % 3 * 0.5;
        lw_surface *sphere = make(desc);
        const lwi_vec3 *points = sphere->directions;
        const uint32_t *corner = triangles_of(sphere);
        for (uint32_t t = 0; t < 2 * sphere->count - 4; t++, corner += 3) {
            lwi_vec3 a = points[corner[0]];
            lwi_vec3 normal =
                lwi_unit(lwi_cross(lwi_sub(points[corner[1]], a), lwi_sub(points[corner[2]], a)));
            for (uint32_t cell = 0; cell < sphere->count; cell++)
                EXPECT(lwi_dot(normal, lwi_sub(points[cell], a)) < 1e-14);
        }
        lw_surface_destroy(sphere);
    }
}

TEST(spheres_of_any_size_seed_and_jitter_are_delaunay_and_even)
{
    for (uint32_t i = 0; i < 200; i++) {
        lw_surface_desc desc = sphere_desc((uint32_t)(100 * pow(100, lwi_uniform(4, i))), i);
        desc.jitter = i % 4 == 0 ? 0 : i % 4 == 1 ? lwi_uniform(5, i) : 1;
        desc.radius = pow(10, 15 * lwi_uniform(6, i) - 3);
        lw_surface *sphere = make(desc);
        expect_delaunay(sphere);
        expect_even(sphere);
        lw_surface_destroy(sphere);
    }
}

LONG_TEST(ten_million_cells_are_delaunay_and_even)
{
    for (int jitter = 0; jitter <= 1; jitter++) {
        lw_surface_desc desc = sphere_desc(LW_SURFACE_MAX_SPHERE_CELLS, 1);
        desc.jitter = jitter;
        lw_surface *sphere = make(desc);
        expect_delaunay(sphere);
        expect_even(sphere);
        lw_surface_destroy(sphere);
    }
}

TEST(areas_reaches_and_borders_are_those_of_the_polygons)
{
    static const uint32_t sizes[] = {100, 5000, LWI_FINE_CELLS};
    for (uint32_t i = 0; i < 3; i++) {
        lw_surface *sphere = make(sphere_desc(sizes[i], 3));
        double radius = sphere->radius;
        expect_delaunay(sphere);
        for (uint32_t cell = 0; cell < sphere->count; cell++) {
            double xyz[3 * LW_SURFACE_MAX_NEIGHBOURS], area = 0;
            lwi_vec3 corners[LW_SURFACE_MAX_NEIGHBOURS];
            size_t count;
            lwi_ring ring = lwi_surface_ring(sphere, cell);
            EXPECT(lw_surface_list_corners(sphere, cell, xyz, LW_SURFACE_MAX_NEIGHBOURS, &count) ==
                   LW_OK);
            EXPECT(count == ring.count);
            memcpy(corners, xyz, count * sizeof *corners);
            const lwi_vec3 *centre = sphere->directions + cell;
            for (size_t k = 0; k < count; k++) {
                lwi_vec3 a = lwi_unit(corners[(k + count - 1) % count]), b = lwi_unit(corners[k]);
                area += solid_angle(*centre, a, b) * radius * radius;
                EXPECT(fabs(arc(a, b) * radius - ring.border[k]) < 1e-6 * sphere->spacing);
                EXPECT(fabs(arc(*centre, centre[ring.step[k]]) * radius * ring.reach[k] - 1) <
                       1e-6);
            }
            EXPECT(fabs(area / lwi_surface_area(sphere, cell) - 1) < 1e-8);
        }
        lw_surface_destroy(sphere);
    }
}

TEST(the_orientation_is_exact_at_a_tie)
{
    /* The corners of a parallelogram lie in a plane, and the last is then moved by one bit. */
    for (uint64_t i = 0; i < 2000; i++) {
        lwi_vec3 p[3];
        for (uint64_t k = 0; k < 3; k++)
            p[k] = lwi_snap((lwi_vec3){0.3 * lwi_uniform(k, i), 0.3 * lwi_uniform(k + 3, i),
                                       0.3 * lwi_uniform(k + 6, i)});
        lwi_vec3 d = lwi_add(p[1], lwi_sub(p[2], p[0]));
        int side = lwi_cross(lwi_sub(p[1], p[0]), lwi_sub(p[2], p[0])).z > 0 ? 1 : -1;
        for (int bit = -1; bit <= 1; bit++)
            EXPECT(lwi_orient(p[0], p[1], p[2], (lwi_vec3){d.x, d.y, d.z + bit * 0x1p-51}) ==
                   bit * side);
    }
}

/* The strongest 2-, 4- or 6-fold order in the edges' bearings within any of 20 equal bands. */
static double bearing_order(const lw_surface *sphere)
{
    double complex sums[20][3] = {{0}};
    double counts[20] = {0}, most = 0;
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        const lwi_vec3 *at = sphere->directions + cell;
        lwi_vec3 east = lwi_unit((lwi_vec3){at->z, 0, -at->x}), north = lwi_cross(*at, east);
        lwi_ring ring = lwi_surface_ring(sphere, cell);
        int band = (int)((at->y + 1) * 9.999);
        for (uint32_t k = 0; k < ring.count; k++) {
            lwi_vec3 edge = lwi_sub(at[ring.step[k]], *at);
            double bearing = atan2(lwi_dot(edge, north), lwi_dot(edge, east));
            for (int fold = 0; fold < 3; fold++)
                sums[band][fold] += cexp(I * (2 * (fold + 1) * bearing));
            counts[band]++;
        }
    }
    for (int i = 0; i < 60; i++)
        most = fmax(most, cabs(sums[i / 3][i % 3]) / counts[i / 3]);
    return most;
}

TEST(edges_favour_no_direction_at_any_latitude)
{
    lw_surface_desc desc = sphere_desc(100000, 8);
    lw_surface *jittered = make(desc);
    desc.jitter = 0;
    lw_surface *spiral = make(desc);
    /* A band's 15,000 edges, if random, would give about 0.008 on average. */
    ck_assert_double_lt(bearing_order(jittered), 0.03);
    ck_assert_double_gt(bearing_order(spiral), 0.5);
    lw_surface_destroy(jittered);
    lw_surface_destroy(spiral);
}

TEST(most_neighbours_are_near_in_memory)
{
    lw_surface *sphere = make(sphere_desc(200000, 1));
    uint32_t edges = sphere->first[sphere->count], near = 0;
    for (uint32_t i = 0; i < edges; i++)
        near += sphere->step[i] > -64 && sphere->step[i] < 64;
    ck_assert_double_gt((double)near / edges, 0.85);
    expect_even(sphere);
    lw_surface_destroy(sphere);
}

THREAD_TEST(every_thread_count_and_simd_level_builds_the_same_sphere)
{
    for (uint32_t cells = 20000; cells <= 100000; cells += 80000) {
        lw_surface_desc desc = sphere_desc(cells, 77);
        lw_surface *first = make(desc);
        size_t edge_bytes = (6 * (size_t)cells - 12) * 4;
        for (uint32_t simd = LW_SIMD_PLAIN; simd <= LW_SIMD_AVX512; simd++) {
            lw_context *context = test_context(simd, simd);
            if (!context)
                continue;
            lw_surface *other;
            EXPECT_OK(lw_surface_create(context, &desc, &other, &test_error));
            EXPECT(lw_surface_hash(other) == lw_surface_hash(first));
            EXPECT(!memcmp(other->step, first->step, edge_bytes));
            EXPECT(!memcmp((const void *)other->reach, first->reach, edge_bytes));
            EXPECT(!memcmp((const void *)other->border, first->border, edge_bytes));
            EXPECT(!memcmp((const void *)other->areas, first->areas, cells * sizeof(double)));
            lw_context_info info;
            EXPECT_OK(lw_context_get_info(context, &info, sizeof info));
            EXPECT(info.peak_bytes < 111 * (uint64_t)cells);
            lw_surface_destroy(other);
            lw_context_destroy(context);
        }
        lw_surface_destroy(first);
    }
}

TEST(a_bad_sphere_is_refused_by_the_name_of_its_field)
{
    lw_surface *surface = NULL;
    lw_surface_desc bad[6];
    static const char *const words[] = {"cells", "cells", "radius", "radius", "jitter", "kind"};
    for (int i = 0; i < 6; i++)
        bad[i] = sphere_desc(1000, 0);
    bad[0].cells = 0;
    bad[1].cells = UINT32_MAX;
    bad[2].radius = NAN;
    bad[3].radius = -1;
    bad[4].jitter = 1.5;
    bad[5].kind = 4;
    for (int i = 0; i < 6; i++)
        EXPECT_ERROR(lw_surface_create(NULL, &bad[i], &surface, &test_error), LW_ERROR_ARGUMENT,
                     words[i]);
    EXPECT(!surface);
}
