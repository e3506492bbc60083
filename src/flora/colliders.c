/* Trunks as colliders for the character mover. */
#include "flora/search.h"

/* Metres above a sole to which a trunk that bears no weight is drawn up: beyond a step or a jump.
 */
#define OUT_OF_REACH 4.0

/* Metres that a trunk reaches below its origin, for the slope beside it. */
#define BURIED 1.0

/* A flat top is a box that is rounded by this share of its radius. */
#define ROUNDING 0.25

/* False if it has none within reach. */
static bool collider_of(const lw_flora *flora, const lw_flora_plant *plant, lwi_vec3 sole,
                        double reach, lw_collider *out)
{
    const lw_flora_species_desc *desc = &flora->content->species[plant->species].desc;
    if (desc->collision_radius == 0)
        return false;
    double radius = desc->collision_radius * plant->scale, top = desc->height * plant->scale;
    lwi_vec3 foot = lwi_vec3_at(plant->position),
             axis = lwi_plant_turn(plant->rotation, (lwi_vec3){0, 1, 0});
    double level = lwi_dot(lwi_sub(sole, foot), axis);
    lwi_vec3 nearest = lwi_add(foot, lwi_scale(axis, lwi_clamp(level, 0, top)));
    bool bears = desc->flags & LW_FLORA_BEARS_WEIGHT;
    if (!(lwi_length(lwi_sub(sole, nearest)) <= reach + radius) || (!bears && level > top))
        return false;
    top = bears ? top : LWI_MAX(top, level + OUT_OF_REACH);
    double bottom = plant->repeat ? 0 : -BURIED, half = (top - bottom) / 2;
    double rounding = ROUNDING * LWI_MIN(radius, half);
    *out = bears
               ? (lw_collider){LW_COLLIDER_BOX, .radius = rounding,
                               .half_size = {radius - rounding, half - rounding, radius - rounding}}
               : (lw_collider){LW_COLLIDER_CAPSULE, .half_size = {0, half, 0}, .radius = radius};
    lwi_vec3 centre = lwi_add(foot, lwi_scale(axis, bottom + half));
    memcpy(out->position, &centre, sizeof centre);
    for (int i = 0; i < 4; i++)
        out->rotation[i] = plant->rotation[i];
    return true;
}

lw_status lw_flora_list_colliders(const lw_flora *flora, const lw_flora_plant *plants,
                                  size_t plant_count, const double *sole, double reach,
                                  lw_collider *colliders, uint32_t *owners, size_t capacity,
                                  size_t *count, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(sole, error);
    LWI_TRY(lwi_flora_check_position("sole", sole, error));
    LWI_TRY(lwi_check_range("reach", reach, 0, INFINITY, error));
    LWI_TRY(lwi_check_range("plant_count", (double)plant_count, 0, UINT32_MAX, error));
    LWI_TRY(lwi_check_plants(flora, plants, plant_count, error));
    lw_collider one;
    size_t needed = 0;
    for (size_t i = 0; i < plant_count; i++)
        needed += collider_of(flora, &plants[i], lwi_vec3_at(sole), reach, &one);
    if (count)
        *count = needed;
    if (colliders && needed > capacity)
        return lwi_fail(error, LW_ERROR_CAPACITY, "there are %zu colliders, and room for %zu",
                        needed, capacity);
    for (size_t i = 0, written = 0; colliders && written < needed; i++) {
        if (!collider_of(flora, &plants[i], lwi_vec3_at(sole), reach, &colliders[written]))
            continue;
        if (owners)
            owners[written] = (uint32_t)i;
        written++;
    }
    return LW_OK;
}
