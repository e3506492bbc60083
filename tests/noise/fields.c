#include "fields.h"

#include "core/random.h"

#include <math.h>
#include <string.h>

lw_noise_desc field_desc(int kind, uint64_t seed, uint32_t octaves)
{
    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.dimensions = 2 + kind % 2;
    desc.fractal = kind / 2 ? LW_FRACTAL_RIDGED : LW_FRACTAL_FBM;
    desc.seed = seed;
    desc.octaves = octaves;
    return desc;
}

float *field_points(lw_context *context, const lw_noise_desc *desc, const double *positions,
                    size_t count)
{
    lw_noise *noise = NULL;
    float *values = test_alloc(count, sizeof *values);
    EXPECT_OK(lw_noise_create(context, desc, &noise, &test_error));
    EXPECT_OK(lw_noise_points(noise, positions, count, values));
    lw_noise_destroy(noise);
    return values;
}

double *random_numbers(uint64_t seed, size_t count, double centre, double reach)
{
    double *numbers = test_alloc(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = centre + reach * (2 * lwi_uniform(lwi_mix(seed), i) - 1);
    return numbers;
}

double mean_of(const float *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

static double covariance_of(const float *a, const float *b, size_t count)
{
    double mean_a = mean_of(a, count), mean_b = mean_of(b, count), sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (a[i] - mean_a) * (b[i] - mean_b);
    return sum / (double)count;
}

double deviation_of(const float *values, size_t count)
{
    return sqrt(covariance_of(values, values, count));
}

double correlation_of(const float *a, const float *b, size_t count)
{
    return covariance_of(a, b, count) / (deviation_of(a, count) * deviation_of(b, count));
}

bool same_bits(const void *a, const void *b, size_t floats)
{
    return memcmp(a, b, floats * sizeof(float)) == 0;
}
