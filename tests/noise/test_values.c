/* Fractal noise against its definition, and the properties that the manual promises. */
#include "core/maths.h"
#include "fields.h"
#include "noise/noise.h"

#include <float.h>

static double fade(double t)
{
    return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

/* The ramp of gradient `choice`, from 0 to 15, at an offset from its lattice point. */
static double ramp(uint32_t dimensions, uint32_t choice, const double offset[3])
{
    double sign = choice & 8 ? -1 : 1, step = (choice & 7) + 0.5;
    if (dimensions == 2) {
        double angle = sign * step * LWI_PI / 8;
        return (cos(angle) * offset[0] + sin(angle) * offset[1]) / 0.6954;
    }
    double angle = step * LWI_PI / 4;
    return (sqrt(2) * (cos(angle) * offset[0] + sin(angle) * offset[2]) + sign * offset[1]) /
           1.4346;
}

/* A corner's weight, and the sample's offset from it. */
static double corner_weight(uint32_t dimensions, uint32_t corner, const double fraction[3],
                            double offset[3])
{
    double weight = 1;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        offset[axis] = fraction[axis] - (corner >> axis & 1);
        weight *= fade(1 - fabs(offset[axis]));
    }
    return weight;
}

/* The textbook form, in doubles: a weighted sum of one ramp a corner. */
static double plain_octave(const lwi_octave *octave, uint32_t dimensions, const double *position)
{
    static const uint32_t multipliers[3] = {0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du};
    double fraction[3] = {0}, offset[3] = {0}, sum = 0;
    uint32_t cell[3] = {0};
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        double coordinate = position[axis] * octave->frequency[axis] + octave->shift[axis] + 0.5;
        fraction[axis] = coordinate - floor(coordinate);
        cell[axis] = (uint32_t)(int64_t)floor(coordinate) + octave->first_cell[axis];
    }
    for (uint32_t corner = 0; corner < 1u << dimensions; corner++) {
        uint32_t key[3] = {0};
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            key[axis] = (cell[axis] + (corner >> axis & 1)) * multipliers[axis];
            int64_t low = (int16_t)key[axis], high = (int16_t)(key[axis] >> 16);
            key[axis] ^= (uint32_t)(low * low + high * high);
        }
        double weight = corner_weight(dimensions, corner, fraction, offset);
        sum += weight * ramp(dimensions, (key[0] * (key[1] ^ key[2])) >> 28, offset);
    }
    return sum;
}

static double plain_fractal(const lw_noise *noise, const double *position)
{
    const lw_noise_desc *desc = &noise->desc;
    double total = 0, amplitudes = 0, detail = 1;
    for (uint32_t i = 0; i < desc->octaves; i++) {
        lwi_octave octave = noise->octaves[i];
        EXPECT(fabs(octave.frequency[0] * desc->scale / pow(desc->lacunarity, i) - 1) < 1e-14);
        double value = plain_octave(&octave, desc->dimensions, position);
        if (desc->fractal == LW_FRACTAL_RIDGED) {
            value = pow(fmax(1 - fabs(value) / desc->ridge_offset, 0), 2) * detail;
            detail = fmin(value * desc->ridge_gain, 1);
            value = 2 * value - 1;
        }
        total += value * pow(desc->gain, i);
        amplitudes += pow(desc->gain, i);
    }
    return total / amplitudes;
}

TEST(noise_equals_the_textbook_sum_near_and_far)
{
    enum {
        COUNT = 1000
    };
    static const double centres[] = {0, 1e7, -1e7, 1e12};
    for (int trial = 0; trial < 4 * FIELD_KINDS; trial++) {
        lw_noise_desc desc = field_desc(trial % FIELD_KINDS, trial, 1 + trial % 5);
        desc.scale = 0.37;
        desc.lacunarity = 2.1;
        desc.gain = 0.6;
        desc.ridge_offset = 0.8;
        desc.ridge_gain = 1.7;
        lw_noise *noise = NULL;
        EXPECT_OK(lw_noise_create(NULL, &desc, &noise, &test_error));
        double *positions = random_numbers(trial, 3 * COUNT, centres[trial / FIELD_KINDS], 50);
        float *values = field_points(NULL, &desc, positions, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            double wanted = plain_fractal(noise, positions + i * desc.dimensions);
            EXPECT(fabs(values[i] - wanted) < 2e-5, "%g for %g", values[i], wanted);
        }
        lw_noise_destroy(noise);
    }
}

/* The most that any choice of gradients gives at a place in the cell. */
static double best_case(uint32_t dimensions, const double fraction[3])
{
    double sum = 0, offset[3] = {0};
    for (uint32_t corner = 0; corner < 1u << dimensions; corner++) {
        double weight = corner_weight(dimensions, corner, fraction, offset), most = 0;
        for (uint32_t choice = 0; choice < 16; choice++)
            most = fmax(most, ramp(dimensions, choice, offset));
        sum += weight * most;
    }
    return sum;
}

TEST(the_best_gradients_reach_one_and_no_more)
{
    /* The gradients are symmetric about each axis, so a corner of the cell stands for all of it. */
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        int steps = dimensions == 2 ? 151 : 28, places = (int)pow(steps, dimensions);
        double most = 0;
        for (int i = 0; i < places; i++) {
            double fraction[3];
            for (int axis = 0, rest = i; axis < 3; axis++, rest /= steps)
                fraction[axis] = 0.5 - 0.5 * (rest % steps) / (steps - 1);
            most = fmax(most, best_case(dimensions, fraction));
        }
        EXPECT(most > 0.9998 && most < 1, "%.7f", most);
    }
}

TEST(one_octave_fills_its_range)
{
    enum {
        COUNT = 1000000
    };
    double *positions = random_numbers(1, 3 * COUNT, 0, 1000);
    for (int kind = 0; kind < 2; kind++) {
        lw_noise_desc desc = field_desc(kind, 5, 1);
        float *values = field_points(NULL, &desc, positions, COUNT), least = 0, most = 0;
        for (size_t i = 0; i < COUNT; i++) {
            least = LWI_MIN(least, values[i]);
            most = LWI_MAX(most, values[i]);
        }
        EXPECT(least > -1 && least < -0.8 && most > 0.8 && most < 1, "%g to %g", least, most);
        EXPECT(fabs(mean_of(values, COUNT)) < 0.002);
        double deviation = deviation_of(values, COUNT);
        EXPECT(fabs(deviation - (kind ? 0.235 : 0.31)) < 0.005, "%g", deviation);
    }
}

TEST(sixty_four_octaves_stay_in_range_without_the_clamp)
{
    enum {
        COUNT = 4000
    };
    static const double gains[] = {0, 0.5, 0.9, 1}, lacunarities[] = {1, 2, 16};
    for (int trial = 0; trial < 12 * FIELD_KINDS; trial++) {
        lw_noise_desc desc = field_desc(trial % FIELD_KINDS, trial, LW_NOISE_MAX_OCTAVES);
        desc.gain = gains[trial / FIELD_KINDS % 4];
        desc.lacunarity = lacunarities[trial / FIELD_KINDS / 4];
        float *values = field_points(NULL, &desc, random_numbers(trial, 3 * COUNT, 0, 1e4), COUNT);
        int at_the_ends = 0;
        for (size_t i = 0; i < COUNT; i++) {
            EXPECT(values[i] >= -1 && values[i] <= 1);
            at_the_ends += values[i] == -1 || values[i] == 1;
        }
        EXPECT(at_the_ends <= 1 && deviation_of(values, COUNT) > 0.002, "trial %d", trial);
    }
}

/* Samples along a slanting line, `step` metres apart on x. */
static float *walk(const lw_noise_desc *desc, double start, double step, size_t count)
{
    double *positions = test_alloc(3 * count, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        for (size_t axis = 0; axis < desc->dimensions; axis++)
            positions[i * desc->dimensions + axis] =
                start + (double)i * step * (1 - 0.29 * (double)axis);
    return field_points(NULL, desc, positions, count);
}

TEST(millimetre_cells_are_as_smooth_ten_thousand_kilometres_out)
{
    enum {
        COUNT = 200000
    };
    static const double starts[] = {-1, 1e7, -1e7};
    for (int trial = 0; trial < 6; trial++) {
        lw_noise_desc desc = field_desc(trial % 2, 9, 1);
        desc.scale = 0.001;
        float *values = walk(&desc, starts[trial / 2], desc.scale / 100, COUNT);
        int repeats = 0;
        for (size_t i = 2; i < COUNT; i++) {
            /* A step or a crease, at a cell's border or anywhere, would show as a large bend. */
            EXPECT(fabs(values[i] - 2.0 * values[i - 1] + values[i - 2]) < 0.004);
            repeats += values[i] == values[i - 1];
        }
        EXPECT(repeats < 20 && deviation_of(values, COUNT) > 0.2);
    }
}

TEST(the_origin_is_no_special_place)
{
    enum {
        SEEDS = 2000
    };
    static const double origin[3] = {0};
    float values[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
        lw_noise_desc desc = field_desc(1, seed, 1);
        values[seed] = *field_points(NULL, &desc, origin, 1);
    }
    EXPECT(fabs(deviation_of(values, SEEDS) - 0.235) < 0.02);
}

TEST(a_position_that_is_not_finite_gives_zero_and_a_huge_one_stays_in_range)
{
    static const double odd[] = {NAN, -NAN, INFINITY, -INFINITY, DBL_MAX, -1e300, 0x1p52, 5e-324};
    for (int kind = 0; kind < FIELD_KINDS; kind++) {
        lw_noise_desc desc = field_desc(kind, 3, 4);
        for (size_t i = 0; i < LWI_COUNT(odd) * desc.dimensions; i++) {
            double position[3] = {0.3, 0.4, 0.5};
            position[i % desc.dimensions] = odd[i / desc.dimensions];
            float value = *field_points(NULL, &desc, position, 1);
            EXPECT(isfinite(odd[i / desc.dimensions]) ? value >= -1 && value <= 1
                                                      : lwi_float_bits(value) == 0);
        }
    }
}
