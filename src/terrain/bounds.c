/* Bounds of the density in a box: the kernels' steps, taken on affine forms. */
#include "terrain/estimate.h"
#include "terrain/terrain.h"

/* What rounding may add: metres, and shares of the density and of the distance from the origin. */
#define MARGIN 1e-3
#define FLOAT_MARGIN 1e-6
#define DOUBLE_MARGIN 1e-13

static lwi_affine constant(double value)
{
    return lwi_affine_range(value, value);
}

static void place_on_sphere(lwi_estimate *e, const double middle[3], const double half[3])
{
    double length = 0, reach = 0, nearest = 0, farthest = 0;
    for (int k = 0; k < 3; k++) {
        double near = LWI_MAX(fabs(middle[k]) - half[k], 0), far = fabs(middle[k]) + half[k];
        length += middle[k] * middle[k];
        reach += half[k] * half[k];
        nearest += near * near;
        farthest += far * far;
    }
    length = sqrt(length);
    nearest = sqrt(nearest);
    lwi_affine distance = lwi_affine_range(nearest, sqrt(farthest));
    for (int k = 0; k < 3; k++)
        e->up[k] = lwi_affine_range(-1, 1);
    if (nearest > 1e-6) {
        /* The second derivatives of |p| and of p / |p| are at most 1 / |p| and 1.16 / |p|^2. */
        distance.error = reach / (4 * nearest);
        distance.middle = length + distance.error;
        for (int k = 0; k < 3; k++) {
            lwi_affine up = {.middle = middle[k] / length,
                             .error = 0.6 * reach / (nearest * nearest)};
            for (int axis = 0; axis < 3; axis++)
                up.lean[axis] =
                    ((axis == k) - up.middle * middle[axis] / length) * half[axis] / length;
            distance.lean[k] = up.middle * half[k];
            e->up[k] = lwi_affine_within(up, -1, 1);
        }
    }
    e->registers[LWI_ALTITUDE] = lwi_affine_map(distance, 1, -e->radius);
    for (int k = 0; k < 3; k++)
        e->datum[k] = lwi_affine_map(e->up[k], e->radius, 0);
}

static void place_on_plane(lwi_estimate *e, const double middle[3], const double half[3])
{
    for (int k = 0; k < 3; k++) {
        e->datum[k] = (lwi_affine){
            .middle = middle[k], .low = middle[k] - half[k], .high = middle[k] + half[k]};
        e->datum[k].lean[k] = half[k];
        e->up[k] = constant(k == 1);
    }
    e->registers[LWI_ALTITUDE] = e->datum[1];
    e->datum[1] = constant(0);
}

static void place_box(const lw_terrain *terrain, const double *least, const double *most,
                      double resolution, lwi_estimate *e)
{
    double middle[3], half[3];
    for (int k = 0; k < 3; k++) {
        middle[k] = (least[k] + most[k]) / 2;
        half[k] = (most[k] - least[k]) / 2 + DOUBLE_MARGIN * (fabs(least[k]) + fabs(most[k]));
    }
    e->radius = terrain->radius;
    e->resolution = resolution;
    e->type = NULL;
    e->registers[LWI_ZERO] = e->registers[LWI_DOWNWIND] = constant(0);
    (terrain->radius > 0 ? place_on_sphere : place_on_plane)(e, middle, half);
    for (int k = 0; k < 3; k++)
        e->registers[LWI_DOWNWIND] =
            lwi_affine_add(e->registers[LWI_DOWNWIND], lwi_affine_map(e->datum[k], lwi_wind[k], 0));
    lwi_estimate_sheets(terrain, e);
}

/* The least and the most that each type claims. */
static void find_claims(const lw_terrain *terrain, lwi_estimate *e, double claims[][2])
{
    const lwi_content *content = &terrain->content;
    double least = LWI_LEAST_STRENGTH, strongest[2] = {0, 0};
    for (uint32_t t = 0; t < content->type_count; t++) {
        claims[t][0] = claims[t][1] = 0;
        if (!lwi_type_competes(terrain, t))
            continue;
        lwi_affine strength =
            terrain->only_type == t
                ? constant(0)
                : lwi_estimate_formula(e, content->types[t], &content->types[t]->occurs);
        for (int end = 0; end < 2; end++) {
            claims[t][end] =
                lwi_clamp(end ? strength.high : strength.low, least, LWI_MOST_STRENGTH);
            strongest[end] = LWI_MAX(strongest[end], claims[t][end]);
        }
        least = 0;
    }
    for (uint32_t t = 0; t < content->type_count; t++) {
        for (int end = 0; end < 2; end++) {
            double lead = LWI_MAX(claims[t][end] - LWI_RIVAL * strongest[!end], 0);
            claims[t][end] = lead * lead;
        }
    }
}

static lwi_affine estimate_height(lwi_estimate *e, const lwi_type *type)
{
    lwi_affine height = lwi_estimate_formula(e, type, &type->height);
    return lwi_affine_multiply(
        lwi_affine_clamp(height, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT),
        e->registers[LWI_ROOM]);
}

static void apply_shape(const lw_terrain *terrain, lwi_estimate *e, const lwi_type *type,
                        const lwi_part *part, bool pulled)
{
    lwi_affine density = e->registers[LWI_DENSITY], away = lwi_affine_abs(density);
    double adds = part->source.adds, removes = part->source.removes,
           detail = LWI_MIN(terrain->detail, 1);
    if (away.low >= 2 * LWI_MAX(adds, removes))
        return;
    lwi_affine where = lwi_estimate_formula(e, type, &part->where);
    if (where.high <= 0)
        return;
    e->known_lets &= ~type->upright_lets;
    lwi_affine shaped = lwi_estimate_formula(e, type, &part->formula);
    lwi_affine raise = lwi_affine_clamp(lwi_affine_map(away, -1, 2 * removes), 0, removes);
    lwi_affine lower = lwi_affine_clamp(lwi_affine_map(away, 1, -2 * adds), -adds, 0);
    raise = pulled ? lwi_affine_range(0, raise.high) : raise;
    shaped = lwi_affine_max(shaped, lwi_affine_add(density, lower));
    shaped = lwi_affine_min(shaped, lwi_affine_add(density, raise));
    double showing = lwi_showing(part->source.extent, e->resolution);
    where = lwi_affine_range(lwi_clamp(where.low, 0, 1) * detail * showing,
                             LWI_MIN(where.high, 1) * detail);
    e->registers[LWI_DENSITY] = lwi_affine_mix(density, shaped, where);
}

static lwi_affine estimate_types(const lw_terrain *terrain, lwi_estimate *e, bool pulled)
{
    double claims[LW_TERRAIN_MAX_TYPES][2], least = 0, most = 0;
    find_claims(terrain, e, claims);
    lwi_affine bare = lwi_affine_subtract(e->registers[LWI_ALTITUDE], e->registers[LWI_GROUND]),
               density = bare;
    for (uint32_t t = 0; t < terrain->content.type_count; t++) {
        const lwi_type *type = terrain->content.types[t];
        if (!(claims[t][1] > 0))
            continue;
        e->registers[LWI_DENSITY] = lwi_affine_subtract(bare, estimate_height(e, type));
        for (const lwi_part *part = type->parts; part < type->parts + type->part_count; part++)
            if (part->source.kind == LW_TERRAIN_PART_SHAPE)
                apply_shape(terrain, e, type, part, pulled);
        /* Its share among itself and the types before it. */
        lwi_affine share = lwi_affine_range(most > 0 ? claims[t][0] / (claims[t][0] + most) : 1,
                                            claims[t][1] / (claims[t][1] + least));
        density = lwi_affine_mix(density, e->registers[LWI_DENSITY], share);
        least += claims[t][0];
        most += claims[t][1];
    }
    return density;
}

static bool find_pulls(const lw_terrain *terrain, const lwi_estimate *e, lwi_pull *least,
                       lwi_pull *most)
{
    lwi_vec3 middle = {e->datum[0].middle, e->datum[1].middle, e->datum[2].middle};
    double reach = lwi_estimate_reach(e->datum) + MARGIN;
    if (terrain->radius > 0) {
        lwi_vec3 raised = lwi_length(middle) > 0 ? lwi_scale(lwi_unit(middle), terrain->radius)
                                                 : (lwi_vec3){0, terrain->radius, 0};
        reach += lwi_length(lwi_sub(raised, middle));
        middle = raised;
    }
    return lwi_features_bounds(terrain->features, middle, reach, e->resolution, least, most);
}

static lwi_affine estimate_density(const lw_terrain *terrain, lwi_estimate *e)
{
    lwi_pull least, most;
    if (!find_pulls(terrain, e, &least, &most))
        return estimate_types(terrain, e, false);
    lwi_affine density = estimate_types(terrain, e, most.weight > 0);
    lwi_affine altitude = e->registers[LWI_ALTITUDE];
    lwi_affine pulled =
        lwi_affine_subtract(altitude, lwi_affine_range(least.altitude, most.altitude));
    density = lwi_affine_mix(density, pulled, lwi_affine_range(least.weight, most.weight));
    if (most.floor > LWI_NO_FLOOR)
        density.low = LWI_MIN(density.low, altitude.low - most.floor);
    if (least.floor > LWI_NO_FLOOR)
        density.high = LWI_MIN(density.high, altitude.high - least.floor);
    return density;
}

lw_status lw_terrain_bounds(const lw_terrain *terrain, const lw_box *box, double resolution,
                            float *low, float *high)
{
    if (!terrain || !box || !low || !high ||
        !(resolution >= 0 && resolution <= LW_TERRAIN_MAX_COORDINATE))
        return LW_ERROR_ARGUMENT;
    const double *least = box->least, *most = box->most;
    for (int k = 0; k < 3; k++)
        if (!(least[k] >= -LW_TERRAIN_MAX_COORDINATE && least[k] <= most[k] &&
              most[k] <= LW_TERRAIN_MAX_COORDINATE))
            return LW_ERROR_ARGUMENT;
    lwi_estimate e;
    place_box(terrain, least, most, resolution, &e);
    lwi_affine density = estimate_density(terrain, &e);
    double margin = MARGIN + FLOAT_MARGIN * LWI_MAX(density.high, -density.low) +
                    DOUBLE_MARGIN * terrain->radius;
    *low = lwi_tidy(density.low - margin);
    *high = lwi_tidy(density.high + margin);
    return LW_OK;
}

void lwi_terrain_range(const lw_terrain *terrain, double *lowest, double *highest)
{
    const double far = LW_TERRAIN_MAX_COORDINATE;
    lwi_estimate e;
    place_box(terrain, (const double[]){-far, -far, -far}, (const double[]){far, far, far}, far,
              &e);
    double below = HUGE_VAL, above = -HUGE_VAL;
    for (uint32_t t = 0; t < terrain->content.type_count; t++) {
        const lwi_type *type = terrain->content.types[t];
        if (!lwi_type_competes(terrain, t))
            continue;
        lwi_affine height = estimate_height(&e, type);
        for (const lwi_part *part = type->parts; part < type->parts + type->part_count; part++) {
            double reach =
                part->source.kind == LW_TERRAIN_PART_SHAPE ? LWI_MIN(terrain->detail, 1) : 0;
            height.low -= reach > 0 ? reach * part->source.removes : 0;
            height.high += reach > 0 ? reach * part->source.adds : 0;
        }
        below = LWI_MIN(below, height.low);
        above = LWI_MAX(above, height.high);
    }
    *lowest = e.registers[LWI_GROUND].low + (below <= above ? below : 0);
    *highest = e.registers[LWI_GROUND].high + (below <= above ? above : 0);
    lwi_pull least, most;
    if (find_pulls(terrain, &e, &least, &most)) {
        *lowest = LWI_MIN(*lowest, most.weight > 0 ? least.altitude : *lowest);
        *highest = LWI_MAX(*highest, most.weight > 0 ? most.altitude : *highest);
        *highest = LWI_MAX(*highest, most.floor);
    }
    *lowest -= MARGIN;
    *highest += MARGIN;
}
