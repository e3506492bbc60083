/* The geometry of the circuit's planes, against quadrature and against every pair. */
#include "circuit/plane.h"
#include "test.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846

static double profile_at(uint32_t profile, double t)
{
    return t < 1 ? pow(1 - t * t, profile) : 0;
}

/* Rings about the modifier's centre, each weighted by how much of it the integrator holds. */
static double by_rings(uint32_t profile, double radius, double r, double d)
{
    const int steps = 2000;
    double sum = 0, edges[] = {0, fmin(fabs(d - r), radius), fmin(d + r, radius)};
    for (int part = 0; part < 2; part++) {
        double width = edges[part + 1] - edges[part];
        for (int i = 0; i < steps && width > 0; i++) {
            double turn = PI * (i + 0.5) / steps;
            double ring = edges[part] + width * (1 - cos(turn)) / 2;
            double versine = (r - d + ring) * (r + d - ring) / (2 * d * ring);
            double angle = part ? 2 * asin(sqrt(fmin(fmax(versine / 2, 0), 1))) : (d < r) * PI;
            sum += profile_at(profile, ring / radius) * 2 * angle * ring * width / 2 * sin(turn);
        }
    }
    return sum * PI / steps;
}

TEST(an_overlap_equals_numerical_integration_at_any_ratio_of_sizes)
{
    for (uint64_t i = 0; i < 600; i++) {
        double radius = pow(10, 4 * test_chance(1, i)), spread = i % 2 ? 1 : 5;
        double r = radius * pow(10, spread * (2 * test_chance(2, i) - 1));
        double small = fmin(r, radius);
        double d = i % 5 ? fabs(fmax(r, radius) + small * (2.4 * test_chance(3, i) - 1.2))
                         : (r + radius) * test_chance(3, i);
        double got = lwi_profile_overlap(i % 3, radius, r, d);
        double wanted = by_rings(i % 3, radius, r, d);
        EXPECT(fabs(got - wanted) < 5e-6 * small * small, "%g in %g at %g: %.9g, not %.9g", radius,
               r, d, got, wanted);
    }
}

TEST(discs_that_coincide_nest_or_touch_have_their_exact_volumes)
{
    for (uint32_t profile = 0; profile < LWI_PROFILE_COUNT; profile++) {
        double whole = lwi_profile_volume(profile, 30);
        EXPECT(fabs(whole / by_rings(profile, 30, 40, 1) - 1) < 1e-6);
        EXPECT(fabs(lwi_profile_overlap(profile, 30, 30, 0) / whole - 1) < 1e-10);
        EXPECT(fabs(lwi_profile_overlap(profile, 30, 1e7, 0) / whole - 1) < 1e-12);
        EXPECT(fabs(lwi_profile_overlap(profile, 30, 60, 30) / whole - 1) < 1e-7);
        EXPECT(lwi_profile_overlap(profile, 30, 60, 90) == 0);
        EXPECT(lwi_profile_overlap(profile, 0.01, 0.01, 1e12) == 0);
        EXPECT(fabs(lwi_profile_overlap(profile, 1e7, 0.01, 0) / (PI * 1e-4) - 1) < 1e-9);
    }
}

#define MODIFIERS 700
#define INTEGRATORS 40
#define SIDE 3000.0

typedef struct model {
    lwi_plane *plane;
    double offset, wrap;
    uint64_t draws;
    uint32_t modifiers[MODIFIERS], profiles[MODIFIERS];
    lwi_disc discs[MODIFIERS], areas[INTEGRATORS];
} model;

static double draw(model *m)
{
    return test_chance(7, m->draws++);
}

static lwi_disc some_disc(model *m)
{
    lwi_disc disc = {{0, m->offset, 0}, 5 * pow(280, pow(draw(m), 3))};
    disc.centre[0] = m->offset + SIDE * (draw(m) - 0.5);
    disc.centre[2] = SIDE * (draw(m) - 0.5);
    return disc;
}

static void place(model *m, size_t i)
{
    m->discs[i] = some_disc(m);
    m->profiles[i] = (uint32_t)(3 * draw(m));
    EXPECT(lwi_plane_reserve(m->plane, 1, 0));
    m->modifiers[i] = lwi_plane_add_modifier(m->plane, &m->discs[i], m->profiles[i], draw(m) - 0.3);
}

static model *some_model(lw_context *context, double offset, double wrap)
{
    model *m = test_alloc(1, sizeof *m);
    *m = (model){.plane = lwi_plane_create(context, wrap, wrap), .offset = offset, .wrap = wrap};
    for (size_t i = 0; i < MODIFIERS; i++)
        place(m, i);
    EXPECT(lwi_plane_reserve(m->plane, 0, INTEGRATORS));
    for (uint32_t i = 0; i < INTEGRATORS; i++) {
        m->areas[i] = some_disc(m);
        m->areas[i].radius = i ? m->areas[i].radius : 1400; /* More than one batch. */
        EXPECT(lwi_plane_add_integrator(m->plane, &m->areas[i], 1 + i % 3, i) == i);
    }
    return m;
}

/* The integral over a disc, or the value at its centre. */
static double by_pairs(const model *m, const lwi_disc *area, bool point)
{
    double sum = 0;
    for (size_t i = 0; i < MODIFIERS; i++) {
        const lwi_disc *disc = &m->discs[i];
        for (int image = 0; image<9; image += m->wrap> 0 ? 1 : 9) {
            int across = image % 3 - 1, down = image / 3 - 1;
            double x = disc->centre[0] - area->centre[0] + across * m->wrap;
            double z = disc->centre[2] - area->centre[2] + down * m->wrap;
            double d = sqrt(x * x + z * z);
            if (d < disc->radius + area->radius) {
                sum += lwi_plane_height(m->plane, m->modifiers[i]) *
                       (point ? profile_at(m->profiles[i], d / disc->radius)
                              : lwi_profile_overlap(m->profiles[i], disc->radius, area->radius, d));
            }
        }
    }
    return sum;
}

static void change_some(model *m, uint64_t beat)
{
    for (int n = beat == 9 ? 80 : 2; n > 0; n--) {
        size_t i = (size_t)(MODIFIERS * draw(m));
        if (beat % 3 == 0) {
            lwi_plane_remove_modifier(m->plane, m->modifiers[i]);
            place(m, i);
        } else {
            lwi_plane_set_height(m->plane, m->modifiers[i], draw(m));
        }
    }
}

static void follow_changes(model *m)
{
    double last[INTEGRATORS] = {0};
    for (uint64_t beat = 0; beat < 16; beat++) {
        change_some(m, beat);
        double value = 0, now = 0;
        EXPECT(lwi_plane_sample(m->plane, m->areas[beat].centre, 1, &value));
        EXPECT(fabs(value - by_pairs(m, &m->areas[beat], true)) < 1e-9);
        lwi_plane_refresh(m->plane, beat);
        const double *sums = lwi_plane_integrals(m->plane);
        for (uint32_t i = 0; i < INTEGRATORS; i++) {
            if (beat == 0 || (beat + i) % (1 + i % 3) == 0) {
                EXPECT(lwi_plane_integrate(m->plane, &m->areas[i], &now) && now == sums[i]);
                EXPECT(fabs(now - by_pairs(m, &m->areas[i], false)) <
                       1e-7 * m->areas[i].radius * m->areas[i].radius);
                last[i] = now;
            }
            EXPECT(sums[i] == last[i]);
        }
    }
    lwi_plane_destroy(m->plane);
}

TEST(integrators_follow_every_change_at_their_own_rates)
{
    follow_changes(some_model(NULL, 0, 0));
    follow_changes(some_model(NULL, -4.5e6, 0));
    follow_changes(some_model(NULL, 0, SIDE));
}

TEST(only_integrators_under_a_change_are_summed_again)
{
    lwi_plane *plane = lwi_plane_create(NULL, 0, 0);
    EXPECT(lwi_plane_reserve(plane, 100, 100));
    for (int i = 0; i < 100; i++) {
        lwi_disc disc = {{100.0 * i, 0, 0}, 60};
        lwi_plane_add_modifier(plane, &disc, LWI_PROFILE_DOME, 1);
        lwi_plane_add_integrator(plane, &disc, 1, 0);
    }
    EXPECT(lwi_plane_refresh(plane, 0) == 100);
    lwi_plane_set_height(plane, 20, 1);
    EXPECT(lwi_plane_refresh(plane, 1) == 0);
    lwi_plane_set_height(plane, 20, NAN);
    EXPECT(lwi_plane_height(plane, 20) == 0 && lwi_plane_refresh(plane, 2) == 3);
    lwi_plane_remove_modifier(plane, 50);
    lwi_plane_remove_integrator(plane, 51);
    EXPECT(lwi_plane_refresh(plane, 3) == 2);
    lwi_plane_destroy(plane);
}

static void write_plane(lwi_writer *writer, const void *plane)
{
    lwi_plane_write(writer, plane);
}

static void save_and_load(model *m, lw_context *context)
{
    lw_archive *archive = NULL;
    lwi_reader reader;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lwi_archive_store(archive, "plane", "TEST", 1, write_plane, m->plane, &test_error));
    lwi_plane_destroy(m->plane);
    m->plane = lwi_plane_create(context, m->wrap, m->wrap);
    EXPECT_OK(lwi_archive_open(archive, "plane", "TEST", 1, &reader, &test_error));
    EXPECT_OK(lwi_plane_read(&reader, m->plane, &test_error));
    EXPECT_OK(lwi_reader_finish(&reader, &test_error));
    lw_archive_destroy(archive);
}

static uint64_t hash_after_changes(lw_context *context, bool saving)
{
    model *m = some_model(context, 0, SIDE);
    for (uint64_t beat = 0; beat < 12; beat++) {
        change_some(m, beat);
        if (saving && beat % 4 == 3)
            save_and_load(m, context);
        lwi_plane_refresh(m->plane, beat);
    }
    uint64_t hash = lwi_hash_object(write_plane, m->plane);
    lwi_plane_destroy(m->plane);
    return hash;
}

THREAD_TEST(a_plane_has_the_same_bits_at_every_level_and_after_a_save)
{
    uint64_t wanted = hash_after_changes(NULL, false);
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(2, level);
        EXPECT(!context || hash_after_changes(context, true) == wanted);
        lw_context_destroy(context);
    }
}
