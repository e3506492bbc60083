#include "splat_fields.h"

#include "core/maths.h"
#include "core/random.h"

lw_splat_desc splats_on(uint32_t domain, uint32_t profile, uint64_t seed)
{
    static const float crater[] = {-0.6f, -0.5f, 0.1f, 1, 0.4f, 0.2f};
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.domain = domain;
    desc.profile = profile;
    desc.seed = seed;
    desc.table = crater;
    desc.table_count = LWI_COUNT(crater);
    return desc;
}

lw_splat_desc varied_splats(uint32_t kind, uint64_t seed)
{
    lw_splat_desc desc = splats_on(kind % 3, kind / 3 % 6, seed);
    uint64_t key = lwi_key(seed, kind);
    desc.placement = kind / 18;
    desc.count = 1 + lwi_below(key, 0, 600);
    desc.extent = lwi_below(key, 1, 2) ? 1024 : pow(10, 12 * lwi_uniform(key, 2) - 4);
    desc.max_radius = span_of(&desc) * (lwi_below(key, 3, 3) ? 0.2 : 0.5);
    desc.min_radius = desc.max_radius / pow(10, lwi_below(key, 4, 4));
    desc.size_exponent = 1.5 * lwi_uniform(key, 5);
    desc.cone_top = 0.999 * lwi_uniform(key, 6);
    desc.fault_offset = lwi_uniform(key, 7);
    desc.cluster_size = 1 + lwi_below(key, 8, 40);
    desc.cluster_spread = 0.1 + 0.9 * lwi_uniform(key, 9);
    return desc;
}

lw_splat *make_splats(lw_context *context, const lw_splat_desc *desc)
{
    lw_splat *splat = NULL;
    EXPECT_OK(lw_splat_create(context, desc, &splat, &test_error));
    return splat;
}

double *spread_over(const lw_splat_desc *desc, size_t count)
{
    double *positions = test_alloc(3 * count, sizeof *positions), *p = positions;
    for (size_t i = 0; i < count; i++) {
        double u = fmod((double)i * 0.6180339887498949, 1), v = ((double)i + 0.5) / (double)count;
        if (desc->domain == LW_SPLAT_SPHERE) {
            double y = 1 - 2 * v, ring = sqrt(1 - y * y);
            *p++ = ring * sin(2 * LWI_PI * u);
            *p++ = y;
            *p++ = ring * cos(2 * LWI_PI * u);
        } else {
            *p++ = u * desc->extent;
            *p++ = v * desc->extent;
        }
    }
    return positions;
}

float *splat_values(const lw_splat_desc *desc, const double *positions, size_t count)
{
    lw_splat *splat = make_splats(NULL, desc);
    float *values = test_alloc(count, sizeof *values);
    EXPECT_OK(lw_splat_points(splat, positions, count, values));
    lw_splat_destroy(splat);
    return values;
}
