/* Places on the unit sphere or on a flat world of the same area. */
#include "planet/land.h"

#include "core/random.h"

lwi_vec3 lwi_land_place(const lwi_land_space *space, double east, double south)
{
    if (!space->round)
        return (lwi_vec3){east * space->width, 0, south * space->depth};
    double y = 1 - 2 * south, ring = sqrt(1 - y * y), longitude = 2 * LWI_PI * east;
    return (lwi_vec3){ring * lwi_sin(longitude), y, ring * lwi_cos(longitude)};
}

lwi_vec3 lwi_land_offset(const lwi_land_space *space, lwi_vec3 from, lwi_vec3 to)
{
    lwi_vec3 offset = lwi_sub(to, from);
    if (space->wrap & LW_WRAP_X)
        offset.x -= space->width * floor(offset.x / space->width + 0.5);
    if (space->wrap & LW_WRAP_Z)
        offset.z -= space->depth * floor(offset.z / space->depth + 0.5);
    return offset;
}

lwi_vec3 lwi_land_heading(const lwi_land_space *space, lwi_vec3 place, uint64_t key)
{
    const lwi_land_space sphere = {.round = true};
    lwi_vec3 any = lwi_land_place(&sphere, lwi_uniform(key, 0), lwi_uniform(key, 1));
    return lwi_unit(lwi_cross(any, lwi_land_up(space, place)));
}

double lwi_land_spread(const lwi_vec3 *places, uint32_t count)
{
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 offset = lwi_sub(places[i], places[count / 2]);
        most = LWI_MAX(most, lwi_dot(offset, offset));
    }
    return sqrt(most);
}
