#include "sites.h"

double altitude_of(const site *s, lwi_vec3 position)
{
    return s->radius > 0 ? lwi_length(position) - s->radius : position.y;
}

static int32_t ground(void *user, const double *positions, size_t count, float *out)
{
    site *s = user;
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 p = {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]};
        out[i] = (float)(altitude_of(s, p) - GROUND - s->slope * lwi_dot(p, s->east));
    }
    return s->calls_left > 0 && --s->calls_left == 0;
}

site *make_site(int which, double slope)
{
    static const double RADII[SITES] = {0, 7700, 6371000};
    site *s = test_alloc(1, sizeof *s);
    double half = sqrt(0.5);
    *s = which ? (site){RADII[which],
                        slope,
                        {half, 0, -half},
                        {0.5, half, 0.5},
                        .north = {-0.5, half, -0.5}}
               : (site){0, slope, {1, 0, 0}, {0, 1, 0}, .north = {0, 0, -1}};
    lw_voxel_desc_init(&s->desc, sizeof s->desc);
    s->desc.flags = which ? LW_VOXEL_ROUND : 0;
    s->desc.density = ground;
    s->desc.user = s;
    EXPECT_OK(lw_voxel_create(NULL, &s->desc, &s->voxel, &test_error));
    return s;
}

const double *at(const site *s, double east, double altitude, double north)
{
    lwi_vec3 p = lwi_add(s->middle, lwi_add(lwi_scale(s->east, east), lwi_scale(s->north, north)));
    if (s->radius > 0)
        p = lwi_scale(lwi_unit(lwi_add(p, lwi_scale(s->up, s->radius))), s->radius + altitude);
    else
        p.y = altitude;
    return memcpy(test_alloc(1, sizeof p), &p, sizeof p);
}

static void put(const site *s, lw_edit_desc edit, const double *centre)
{
    edit.size = sizeof edit;
    memcpy(edit.position, centre, sizeof edit.position);
    EXPECT_OK(lw_voxel_edit(s->voxel, &edit, 1, NULL, 0, &test_error));
}

void put_ball(const site *s, uint32_t action, const double *centre, double radius)
{
    put(s, (lw_edit_desc){.action = action, .radius = radius}, centre);
}

void put_cylinder(const site *s, uint32_t action, const double *centre, double radius,
                  double height)
{
    put(s,
        (lw_edit_desc){
            .action = action, .brush = LW_BRUSH_CYLINDER, .radius = radius, .height = height},
        centre);
}

void dig_tunnel(const site *s, const double *from, const double *to, double radius)
{
    const double points[6] = {from[0], from[1], from[2], to[0], to[1], to[2]};
    put(s,
        (lw_edit_desc){.action = LW_EDIT_REMOVE,
                       .brush = LW_BRUSH_PATH,
                       .radius = radius,
                       .point_count = 2,
                       .points = points},
        from);
}

void pour(const site *s, uint32_t kind, const double *position, double cubic_metres)
{
    uint64_t amount = (uint64_t)(cubic_metres * LW_FLUID_FULL), poured = 0;
    EXPECT_OK(lw_fluid_pour(s->voxel, kind, position, amount, &poured, &test_error));
    EXPECT(poured == amount);
}

lw_fluid_info info_of(const lw_voxel *voxel)
{
    lw_fluid_info info;
    EXPECT(lw_fluid_get_info(voxel, &info, sizeof info) == LW_OK);
    for (int kind = 0; kind < 2; kind++) {
        const lw_fluid_balance *b = kind ? &info.lava : &info.water;
        EXPECT(b->held + b->drained + b->absorbed + b->cooled == b->poured + b->erupted + b->drawn);
    }
    return info;
}

void settle(lw_voxel *voxel, int seconds)
{
    int i = 0;
    for (; info_of(voxel).moving_count; i++) {
        EXPECT(i < seconds, "%u places still move", info_of(voxel).moving_count);
        EXPECT_OK(test_pass_fluids(voxel, SECOND, &test_error));
    }
}

uint64_t amount_near(const lw_voxel *voxel, const double *position, int reach)
{
    uint64_t sum = 0;
    for (int i = 0, side = 2 * reach + 1; i < side * side * side; i++) {
        const int steps[3] = {i % side - reach, i / side % side - reach, i / side / side - reach};
        const double place[3] = {position[0] + steps[0], position[1] + steps[1],
                                 position[2] + steps[2]};
        lw_fluid_cell cell;
        EXPECT(lw_fluid_sample(voxel, place, 1, &cell, NULL) == LW_OK);
        sum += cell.amount;
    }
    return sum;
}

soup fluid_near(const lw_voxel *voxel, const double *position, double reach, uint16_t level)
{
    soup all = {0};
    lw_mesh *mesh;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    int32_t least[3], most[3];
    for (int axis = 0; axis < 3; axis++) {
        least[axis] = (int32_t)floor((position[axis] - reach) / (LW_CHUNK_SIDE << level));
        most[axis] = (int32_t)floor((position[axis] + reach) / (LW_CHUNK_SIDE << level));
    }
    for (int32_t z = least[2]; z <= most[2]; z++) {
        for (int32_t y = least[1]; y <= most[1]; y++) {
            for (int32_t x = least[0]; x <= most[0]; x++) {
                EXPECT_OK(
                    lw_fluid_mesh(voxel, &(lw_chunk){{x, y, z}, level, 0}, mesh, &test_error));
                soup_add(&all, mesh);
            }
        }
    }
    lw_mesh_destroy(mesh);
    return all;
}

void visible_levels(const site *s, const soup *all, double *low, double *high)
{
    float *densities = test_alloc(all->count + 1, sizeof *densities);
    EXPECT_OK(lw_voxel_sample(s->voxel, (const double *)all->corners, all->count, densities, NULL,
                              &test_error));
    *low = INFINITY;
    *high = -INFINITY;
    for (size_t i = 0; i < all->count; i++) {
        if (densities[i] > 0.1f) {
            *low = LWI_MIN(*low, altitude_of(s, all->corners[i]));
            *high = LWI_MAX(*high, altitude_of(s, all->corners[i]));
        }
    }
}
