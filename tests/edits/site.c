#include "site.h"

#include <string.h>

static int32_t level_ground(void *user, const double *positions, size_t count, float *values)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)positions[3 * i + 1];
    return 0;
}

static int32_t strata(void *user, const double *positions, size_t count, lw_material_mix *mixes)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        mixes[i] = (lw_material_mix){{positions[3 * i + 1] > -2 ? 1 : 2}, {255}};
    return 0;
}

lw_voxel_desc plain_desc(void)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.flags = LW_VOXEL_THREAD_SAFE;
    desc.density = level_ground;
    desc.mixes = strata;
    desc.max_slope = 1;
    return desc;
}

lw_voxel *plain(void)
{
    lw_voxel_desc desc = plain_desc();
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    return voxel;
}

lwi_vec3 random_place(uint64_t seed, double reach)
{
    return lwi_scale((lwi_vec3){test_chance(seed, 20) - 0.5, test_chance(seed, 21) - 0.5,
                                test_chance(seed, 22) - 0.5},
                     2 * reach);
}

lw_edit_desc edit_at(uint32_t action, lwi_vec3 position, double radius)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = action;
    memcpy(edit.position, &position, sizeof edit.position);
    edit.radius = radius;
    return edit;
}

void make(lw_voxel *voxel, lw_edit_desc edit)
{
    EXPECT_OK(lw_voxel_edit(voxel, &edit, 1, NULL, 0, &test_error));
}

lw_edit_desc random_edit(uint64_t seed, double reach, double size)
{
    static const uint32_t ACTIONS[] = {LW_EDIT_ADD, LW_EDIT_ADD, LW_EDIT_REMOVE, LW_EDIT_REMOVE,
                                       LW_EDIT_PAINT};
    lw_edit_desc edit =
        edit_at(ACTIONS[(int)(5 * test_chance(seed, 0))], random_place(seed + 0x5eed0000, reach),
                size * (0.2 + test_chance(seed, 1)));
    edit.brush = (uint32_t)(3 * test_chance(seed, 2));
    edit.material = 10 + (uint32_t)(5 * test_chance(seed, 3));
    edit.height = size * (0.4 + 2 * test_chance(seed, 4));
    for (uint64_t i = 0; i < 4; i++) {
        edit.half_size[i % 3] = size * (0.2 + test_chance(seed, 5 + i));
        edit.rotation[i] = test_chance(seed, 10 + i) - 0.5;
    }
    return edit;
}

double brush_distance(const lw_edit_desc *edit, lwi_vec3 at)
{
    lwi_vec3 own = lwi_sub(at, (lwi_vec3){edit->position[0], edit->position[1], edit->position[2]});
    if (edit->brush == LW_BRUSH_SPHERE)
        return lwi_length(own) - edit->radius;
    lwi_vec3 back = {-edit->rotation[0], -edit->rotation[1], -edit->rotation[2]};
    double w = edit->rotation[3], square = lwi_dot(back, back) + w * w;
    if (square > 0)
        own = lwi_add(own,
                      lwi_scale(lwi_cross(back, lwi_add(lwi_cross(back, own), lwi_scale(own, w))),
                                2 / square));
    lwi_vec3 out = {fabs(own.x) - edit->half_size[0], fabs(own.y) - edit->half_size[1],
                    fabs(own.z) - edit->half_size[2]};
    if (edit->brush == LW_BRUSH_CYLINDER)
        out = (lwi_vec3){sqrt(own.x * own.x + own.z * own.z) - edit->radius,
                         fabs(own.y) - edit->height / 2, -INFINITY};
    double most = fmax(fmax(out.x, out.y), out.z);
    return most < 0 ? most : lwi_length((lwi_vec3){fmax(out.x, 0), fmax(out.y, 0), fmax(out.z, 0)});
}

double true_density(const lw_edit_desc *edits, size_t count, lwi_vec3 at)
{
    double density = at.y;
    for (const lw_edit_desc *edit = edits; edit < edits + count; edit++) {
        if (edit->action == LW_EDIT_ADD)
            density = fmin(density, brush_distance(edit, at));
        else if (edit->action == LW_EDIT_REMOVE)
            density = fmax(density, -brush_distance(edit, at));
    }
    return density;
}

float density_at(const lw_voxel *voxel, lwi_vec3 at)
{
    float density = 0;
    EXPECT_OK(
        lw_voxel_sample(voxel, (double[3]){at.x, at.y, at.z}, 1, &density, NULL, &test_error));
    return density;
}

uint8_t material_at(const lw_voxel *voxel, lwi_vec3 at)
{
    lw_material_mix mix = {{0}, {0}};
    EXPECT_OK(lw_voxel_sample(voxel, (double[3]){at.x, at.y, at.z}, 1, NULL, &mix, &test_error));
    return mix.material[0];
}

lw_voxel_info info_of(const lw_voxel *voxel)
{
    lw_voxel_info info;
    EXPECT_OK(lw_voxel_get_info(voxel, &info, sizeof info));
    return info;
}

uint64_t look_of(const lw_voxel *voxel, double reach)
{
    enum {
        COUNT = 1000
    };
    double positions[3 * COUNT];
    float densities[COUNT];
    lw_material_mix mixes[COUNT];
    for (uint64_t i = 0; i < 3 * COUNT; i++)
        positions[i] = 2 * reach * (test_chance(7, i) - 0.5);
    EXPECT_OK(lw_voxel_sample(voxel, positions, COUNT, densities, mixes, &test_error));
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t words[2] = {0, 0};
        memcpy(&words[0], &densities[i], sizeof *densities);
        memcpy(&words[1], &mixes[i], sizeof *mixes);
        hash = lw_random(hash, words[0], words[1]);
    }
    return hash;
}

static int32_t keep_message(void *user, const void *bytes, size_t size)
{
    *(message *)user = (message){memcpy(test_alloc(size, 1), bytes, size), size};
    return 0;
}

message differences(const lw_voxel *voxel, const lw_box *region, uint64_t since)
{
    message out = {0};
    EXPECT_OK(lw_voxel_write_differences(voxel, region, since, keep_message, &out, &test_error));
    return out;
}

lw_status deliver(lw_voxel *voxel, message sent)
{
    return lw_voxel_apply_differences(voxel, sent.bytes, sent.size, NULL, &test_error);
}
