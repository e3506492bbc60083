/* The statistics of the lattice: no seed, shift or direction is special. */
#include "core/maths.h"
#include "fields.h"
#include "noise/lattice.h"

/* The correlation of so many independent samples has a deviation of 0.007. */
enum {
    SAMPLES = 20000
};
#define UNRELATED 0.035

TEST(nearby_seeds_give_unrelated_fields)
{
    double *positions = random_numbers(1, 3 * SAMPLES, 0, 5000);
    for (int kind = 0; kind < FIELD_KINDS; kind++) {
        lw_noise_desc desc = field_desc(kind, 0, 3);
        /* Every lattice point is on a crest, so two ridged fields of one scale agree a little
         * whatever their gradients. Samples whole cells apart leave that out. */
        for (size_t i = 0; i < 3 * SAMPLES && desc.fractal == LW_FRACTAL_RIDGED; i++)
            positions[i] = floor(positions[i]);
        float *first = field_points(NULL, &desc, positions, SAMPLES);
        for (int other = 0; other < 80; other++) {
            desc.seed = other < 64 ? (uint64_t)1 << other : (uint64_t)(2 * other - 125);
            float *second = field_points(NULL, &desc, positions, SAMPLES);
            EXPECT(fabs(correlation_of(first, second, SAMPLES)) < UNRELATED);
        }
    }
}

TEST(no_power_of_two_below_the_period_repeats_the_field)
{
    double *positions = random_numbers(2, 3 * SAMPLES, 0, 3000);
    double *moved = test_alloc(3 * SAMPLES, sizeof *moved);
    for (int kind = 0; kind < 2; kind++) {
        lw_noise_desc desc = field_desc(kind, 7, 1);
        float *here = field_points(NULL, &desc, positions, SAMPLES);
        for (uint32_t axis = 0; axis < desc.dimensions; axis++) {
            for (int power = 1; power < 32; power++) {
                for (size_t i = 0; i < 3 * SAMPLES; i++)
                    moved[i] = positions[i] + (i % desc.dimensions == axis ? ldexp(1, power) : 0);
                float *there = field_points(NULL, &desc, moved, SAMPLES);
                double correlation = correlation_of(here, there, SAMPLES);
                EXPECT(fabs(correlation) < UNRELATED, "%g at 2^%d on axis %u of %u", correlation,
                       power, axis, desc.dimensions);
            }
        }
    }
}

enum {
    SIDE = 64,
    POINTS = SIDE * SIDE * SIDE
};

/* The gradient of each lattice point, from 0 to 15, in a box with sides of 2^bits[axis]. */
static uint8_t *choices_in(uint64_t seed, uint32_t dimensions, const int bits[3])
{
    uint32_t first[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (uint32_t)lw_random(seed, 0, axis);
    uint8_t *choices = test_alloc(POINTS, 1);
    for (uint32_t i = 0; i < POINTS; i++) {
        vu keys[3][2] = {{0}};
        for (uint32_t axis = 0, rest = i; axis < dimensions; rest >>= bits[axis++])
            lwi_lattice_keys(&(lwi_octave){.weight = 1}, (int)axis,
                             first[axis] + rest % (1u << bits[axis]), keys[axis]);
        choices[i] = (uint8_t)(lwi_lattice_hash(keys[0][0], keys[1][0] ^ keys[2][0]) >> 28);
    }
    return choices;
}

/* Chi-square of the pairs of gradients that lie `lag` apart; it has 255 degrees of freedom. */
static double pair_chi_square(const uint8_t *choices, size_t lag)
{
    uint32_t counts[256] = {0};
    for (size_t i = 0; i + lag < POINTS; i++)
        counts[choices[i] * 16 + choices[i + lag]]++;
    double expected = (double)(POINTS - lag) / 256, sum = 0;
    for (int i = 0; i < 256; i++)
        sum += (counts[i] - expected) * (counts[i] - expected) / expected;
    return sum;
}

HEAVY_TEST(neighbouring_gradients_are_independent)
{
    /* A square, a cube, the three flat slices of space, and its three lines. */
    static const int shapes[][3] = {{9, 9, 0}, {6, 6, 6},  {9, 9, 0},  {9, 0, 9},
                                    {0, 9, 9}, {18, 0, 0}, {0, 18, 0}, {0, 0, 18}};
    for (uint64_t trial = 0; trial < 5 * LWI_COUNT(shapes); trial++) {
        size_t shape = trial % LWI_COUNT(shapes);
        const uint8_t *choices = choices_in(trial, shape ? 3 : 2, shapes[shape]);
        static const size_t strides[] = {4, 64, 128, 512, 1024, 4096, 4096 + 64};
        for (size_t i = 0; i < 7 * LWI_COUNT(strides); i++) {
            size_t lag = strides[i / 7] + i % 7 - 3;
            double chi_square = pair_chi_square(choices, lag);
            EXPECT(chi_square < 400, "%g in shape %zu at lag %zu", chi_square, shape, lag);
        }
    }
}

TEST(slopes_are_alike_in_every_direction)
{
    enum {
        COUNT = 100000
    };
    double *positions = random_numbers(3, 3 * COUNT, 0, 1000);
    double *moved = test_alloc(3 * COUNT, sizeof *moved);
    static const double directions[][3] = {{1, 0, 0},      {0, 1, 0},        {0.6, 0.8, 0},
                                           {0.8, -0.6, 0}, {0, 0, 1},        {0.6, 0, 0.8},
                                           {0, -0.6, 0.8}, {0.6, 0.64, 0.48}};
    for (int kind = 0; kind < 2; kind++) {
        lw_noise_desc desc = field_desc(kind, 11, 1);
        float *here = field_points(NULL, &desc, positions, COUNT);
        double along_x = 0;
        for (size_t d = 0; d < (kind ? LWI_COUNT(directions) : 4); d++) {
            for (size_t i = 0; i < 3 * COUNT; i++)
                moved[i] = positions[i] + 0.02 * directions[d][i % desc.dimensions];
            float *rise = field_points(NULL, &desc, moved, COUNT);
            for (size_t i = 0; i < COUNT; i++)
                rise[i] -= here[i];
            along_x = d ? along_x : deviation_of(rise, COUNT);
            EXPECT(fabs(deviation_of(rise, COUNT) / along_x - 1) < 0.015);
        }
    }
}
