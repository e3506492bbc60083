/* Splats of each profile, across the domains and placements, guided, warped, saved and bounded. */
#include "scenario.h"

enum {
    SIDE = 12
};

static lw_splat_desc splat_desc(uint32_t kind)
{
    static const float table[] = {-0.5f, 1, 0.25f}, guide[] = {1, -1, 0, 0.5f};
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.seed = kind;
    desc.count = 150;
    desc.profile = kind < LW_PROFILE_FAULT ? kind : LW_PROFILE_FAULT;
    desc.domain = (kind + 2) % 3;
    desc.placement = (kind + kind / 3) % 3;
    desc.cluster_size = 10;
    desc.size_exponent = 1;
    desc.extent = 3;
    desc.table = table;
    desc.table_count = 3;
    desc.guide = kind < 3 ? guide : NULL;
    desc.guide_width = desc.guide_height = 2;
    desc.warp = kind == LW_PROFILE_CONE ? 0.1 : 0;
    desc.warp_radius = 1;
    return desc;
}

static lw_status sample(const lw_splat *splat, uint64_t *hash, lw_error *error)
{
    static const lw_noise_grid_desc box = {
        sizeof box, {SIDE, SIDE, 1}, {-4, -7, 0}, {0.1, 0.2, 0.6}, {0.23, -0.17, 1}};
    static const double least[3] = {0.1, 0.2, 0.6}, most[3] = {0.15, 0.3, 0.7};
    float values[SIDE * SIDE + 3];
    lw_status status = lw_splat_grid(splat, &box, values + 3, error);
    if (status == LW_OK)
        status = lw_splat_bounds(splat, least, most, &values[0], &values[1]);
    values[2] = lw_splat_point(splat, 1e7, -2e7, 3e7);
    if (status == LW_OK)
        scenario_fold(hash, values, sizeof values);
    return status;
}

static lw_status reload(lw_context *context, lw_splat **splat, lw_error *error)
{
    lw_archive *archive = NULL;
    lw_splat *loaded = NULL;
    lw_status status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_splat_save(*splat, archive, "splats", error);
    if (status == LW_OK)
        status = lw_splat_load(context, archive, "splats", &loaded, error);
    lw_archive_destroy(archive);
    lw_splat_destroy(*splat);
    *splat = loaded;
    return status;
}

lw_status scenario_splat(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_status status = LW_OK;
    /* Faults differ on each domain, so they come three times. */
    for (uint32_t kind = 0; kind < LW_PROFILE_FAULT + 3 && status == LW_OK; kind++) {
        lw_splat_desc desc = splat_desc(kind);
        lw_splat *splat = NULL;
        status = lw_splat_create(context, &desc, &splat, error);
        if (status == LW_OK && kind % 4 == 0)
            status = reload(context, &splat, error);
        if (status == LW_OK)
            status = sample(splat, hash, error);
        lw_splat_destroy(splat);
    }
    return status;
}
