/* Saving, loading, and what a loader must refuse. */
#include "fixtures.h"
#include "surface/sphere.h"

/* A sphere's section begins with its version, kind, count and radius. */
#define POINTS_AT 20

typedef struct section {
    unsigned char *bytes;
    size_t size;
} section;

static section section_of(const lw_surface *surface)
{
    lw_archive *archive;
    lw_archive_section found;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_surface_save(surface, archive, "s", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "s", &found, sizeof found));
    section copy = {test_alloc((size_t)found.size, 1), (size_t)found.size};
    memcpy(copy.bytes, found.bytes, copy.size);
    lw_archive_destroy(archive);
    return copy;
}

/* Whatever loads must be a sound surface. */
static lw_status try_reading(section saved)
{
    lwi_reader reader = {.at = saved.bytes, .left = saved.size, .name = "s", .version = 1};
    lw_surface *surface = NULL;
    lw_status status = lwi_surface_read(NULL, &reader, &surface, &test_error);
    EXPECT((status == LW_OK) == (surface != NULL));
    if (surface && surface->count < 10000)
        expect_mutual_rings(surface);
    lw_surface_destroy(surface);
    return status;
}

static void check_round_trip(lw_surface *surface)
{
    set_noise(surface);
    EXPECT_OK(lw_surface_set_layer(surface, "a", LW_LAYER_U8, NULL, surface->count, &test_error));
    lw_archive *archive;
    lw_surface *loaded;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_surface_save(surface, archive, "s", &test_error));
    EXPECT_OK(lw_surface_load(NULL, archive, "s", &loaded, &test_error));
    EXPECT(lw_surface_hash(loaded) == lw_surface_hash(surface));
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        lwi_ring a = lwi_surface_ring(surface, cell), b = lwi_surface_ring(loaded, cell);
        EXPECT(a.count == b.count);
        for (uint32_t k = 0; k < a.count; k++)
            EXPECT(a.step[k] == b.step[k] && a.reach[k] == b.reach[k] &&
                   a.border[k] == b.border[k]);
        EXPECT(lwi_surface_area(surface, cell) == lwi_surface_area(loaded, cell));
        EXPECT(lwi_surface_locate(loaded, lwi_surface_position(surface, cell), LW_NO_CELL) == cell);
    }
    lw_surface_destroy(loaded);
    lw_archive_destroy(archive);
}

TEST(a_loaded_surface_is_the_one_that_was_saved)
{
    for_small_grids(check_round_trip);
    for (uint32_t cells = 100; cells <= 100000; cells *= 10) {
        lw_surface *sphere = make(sphere_desc(cells, 6));
        check_round_trip(sphere);
        lw_surface_destroy(sphere);
    }
}

TEST(a_cut_section_is_refused_and_a_changed_one_never_loads_unsound)
{
    for (uint32_t kind = LW_SURFACE_SPHERE; kind <= LW_SURFACE_HEX_POINTY; kind++) {
        lw_surface *surface = make(kind ? grid_desc(kind, 4, 4, 3) : sphere_desc(100, 1));
        set_noise(surface);
        section saved = section_of(surface);
        for (size_t at = 0; at < saved.size; at++) {
            EXPECT(try_reading((section){saved.bytes, at}) == LW_ERROR_DAMAGED);
            unsigned char flip = (unsigned char)(1 + lwi_below(kind, at, 255));
            saved.bytes[at] ^= flip;
            lw_status status = try_reading(saved);
            EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED || at < 4);
            saved.bytes[at] ^= flip;
        }
        saved.bytes[0] = 2;
        EXPECT_ERROR(try_reading(saved), LW_ERROR_UNSUPPORTED, "version 2");
        lw_surface_destroy(surface);
    }
}

TEST(saved_points_must_be_on_the_sphere_in_order_and_apart)
{
    lw_surface *sphere = make(sphere_desc(1000, 1));
    section saved = section_of(sphere);
    const lwi_vec3 *points = sphere->directions;
    lwi_vec3 wrong[] = {{NAN, 0, 0}, lwi_scale(points[500], 0.5), points[0], points[499]};
    static const char *const words[] = {"not on the sphere", "not on the sphere", "out of order",
                                        "uneven"};
    for (int i = 0; i < 4; i++) {
        memcpy(saved.bytes + POINTS_AT + 500 * sizeof *points, &wrong[i], sizeof *points);
        EXPECT_ERROR(try_reading(saved), LW_ERROR_DAMAGED, words[i]);
    }
    for (size_t cell = 0; cell < 1000; cell++)
        memcpy(saved.bytes + POINTS_AT + cell * sizeof *points, &points[cell / 250],
               sizeof *points);
    EXPECT_ERROR(try_reading(saved), LW_ERROR_DAMAGED, "uneven");
    lw_surface_destroy(sphere);
}

TEST(saved_points_that_nearly_coincide_are_still_triangulated)
{
    lw_surface *sphere = make(sphere_desc(2000, 1));
    section saved = section_of(sphere);
    uint32_t loaded = 0;
    for (size_t cell = 1; cell < 2000; cell += 20) {
        unsigned char *at = saved.bytes + POINTS_AT + cell * sizeof(lwi_vec3);
        lwi_vec3 before = sphere->directions[cell - 1], point = sphere->directions[cell];
        lwi_vec3 moved = lwi_snap(lwi_unit(lwi_add(before, lwi_scale(point, 0.001))));
        memcpy(at, &moved, sizeof moved);
        if (try_reading(saved) == LW_OK)
            loaded++;
        else
            memcpy(at, &point, sizeof point); /* It left its bin, and so its place in the order. */
    }
    ck_assert_uint_gt(loaded, 90);
    lw_surface_destroy(sphere);
}
