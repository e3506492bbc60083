/* The sheet on which a town is drawn, and the ground under it. */
#include "core/memory.h"
#include "structure/town.h"

#define PATCH_POINTS ((size_t)LWI_PATCH_SIDE * LWI_PATCH_SIDE)
#define PATCH_STEP (LWI_TOWN_CELL / (LWI_PATCH_SIDE - 1.0))

lwi_vec3 lwi_town_position(const lwi_planner *plan, lwi_flat at, double altitude)
{
    lwi_vec3 position = lwi_add(plan->origin, lwi_add(lwi_scale(plan->compass.east, at.x),
                                                      lwi_scale(plan->compass.north, at.y)));
    if (plan->planet_radius > 0)
        return lwi_scale(lwi_unit(position), plan->planet_radius + altitude);
    return (lwi_vec3){position.x, altitude, position.z};
}

void lwi_town_sound(const lwi_planner *plan, const lwi_flat *points, size_t count, bool mark_wet,
                    double *altitudes)
{
    const lw_terrain *terrain = plan->desc.terrain;
    double positions[3 * PATCH_POINTS];
    lw_water_sample waters[PATCH_POINTS];
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_town_position(plan, points[i], 0);
        memcpy(positions + 3 * i, &at, sizeof at);
        altitudes[i] = plan->origin.y;
    }
    if (!terrain || !count || lw_terrain_heights(terrain, positions, count, 0, altitudes) ||
        !mark_wet || lw_terrain_water(terrain, positions, count, 0, waters))
        return;
    for (size_t i = 0; i < count; i++)
        altitudes[i] = waters[i].level < altitudes[i] ? altitudes[i] : NAN;
}

static int32_t line_of(const lwi_planner *plan, double x)
{
    return (int32_t)lwi_clamp((x + plan->extent) / LWI_TOWN_CELL, 0, plan->side - 1);
}

lwi_town_cell *lwi_town_cell_at(const lwi_planner *plan, lwi_flat at)
{
    return &plan->cells[line_of(plan, at.y) * plan->side + line_of(plan, at.x)];
}

static bool sound_patch(lwi_planner *plan, lwi_town_cell *cell, lwi_flat corner)
{
    if (!lwi_town_room(plan, &plan->patches, &plan->patch_capacity, plan->patch_count,
                       sizeof *plan->patches))
        return false;
    lwi_flat points[PATCH_POINTS];
    double altitudes[PATCH_POINTS];
    for (int row = 0, i = 0; row < LWI_PATCH_SIDE; row++) {
        for (int column = 0; column < LWI_PATCH_SIDE; column++)
            points[i++] = (lwi_flat){corner.x + column * PATCH_STEP, corner.y + row * PATCH_STEP};
    }
    lwi_town_sound(plan, points, PATCH_POINTS, true, altitudes);
    for (size_t i = 0; i < PATCH_POINTS; i++)
        plan->patches[plan->patch_count].altitudes[i] =
            lwi_tidy(altitudes[i] - plan->corners[0].altitude);
    cell->patch = (uint32_t)++plan->patch_count;
    return true;
}

static double altitude_at(lwi_planner *plan, lwi_flat at)
{
    if (!(lwi_flat_length(at) < plan->extent))
        return NAN;
    if (!plan->desc.terrain)
        return plan->origin.y;
    lwi_town_cell *cell = lwi_town_cell_at(plan, at);
    lwi_flat corner = {(double)line_of(plan, at.x) * LWI_TOWN_CELL - plan->extent,
                       (double)line_of(plan, at.y) * LWI_TOWN_CELL - plan->extent};
    if (!cell->patch && !sound_patch(plan, cell, corner))
        return NAN;
    double x = (at.x - corner.x) / PATCH_STEP, y = (at.y - corner.y) / PATCH_STEP;
    size_t column = (size_t)lwi_clamp(x, 0, LWI_PATCH_SIDE - 2);
    size_t row = (size_t)lwi_clamp(y, 0, LWI_PATCH_SIDE - 2);
    const float *south = plan->patches[cell->patch - 1].altitudes + row * LWI_PATCH_SIDE + column;
    const float *north = south + LWI_PATCH_SIDE;
    x -= (double)column;
    return plan->corners[0].altitude + lwi_lerp(lwi_lerp(south[0], south[1], x),
                                                lwi_lerp(north[0], north[1], x), y - (double)row);
}

bool lwi_town_survey(lwi_planner *plan, const lwi_flat *points, size_t count, double *altitudes)
{
    for (size_t i = 0; i < count; i++) {
        altitudes[i] = altitude_at(plan, points[i]);
        if (isnan(altitudes[i]))
            return false;
    }
    return true;
}

const lwi_town_cell *lwi_town_next_cell(const lwi_planner *plan, lwi_town_scan *scan)
{
    int32_t west = line_of(plan, scan->at.x - scan->reach);
    int32_t columns = line_of(plan, scan->at.x + scan->reach) - west + 1;
    int32_t row = line_of(plan, scan->at.y - scan->reach) + scan->count / columns;
    if (row > line_of(plan, scan->at.y + scan->reach))
        return NULL;
    return &plan->cells[row * plan->side + west + scan->count++ % columns];
}

static double point_gap(lwi_flat point, lwi_flat a, lwi_flat b)
{
    lwi_flat way = lwi_flat_step(b, a, -1), off = lwi_flat_step(point, a, -1);
    double along = lwi_clamp(lwi_flat_dot(off, way) / lwi_flat_dot(way, way), 0, 1);
    return lwi_flat_length(lwi_flat_step(off, way, -along));
}

static bool straddles(lwi_flat a, lwi_flat b, lwi_flat c, lwi_flat d)
{
    lwi_flat left = lwi_flat_left(lwi_flat_step(b, a, -1));
    return (lwi_flat_dot(left, lwi_flat_step(c, a, -1)) < 0) !=
           (lwi_flat_dot(left, lwi_flat_step(d, a, -1)) < 0);
}

double lwi_segment_gap(lwi_flat a, lwi_flat b, lwi_flat c, lwi_flat d)
{
    if (straddles(a, b, c, d) && straddles(c, d, a, b))
        return 0;
    const double gaps[] = {point_gap(a, c, d), point_gap(b, c, d), point_gap(c, a, b),
                           point_gap(d, a, b)};
    double first = LWI_MIN(gaps[0], gaps[1]), second = LWI_MIN(gaps[2], gaps[3]);
    return LWI_MIN(first, second);
}

bool lwi_town_room(lwi_planner *plan, void *array, size_t *capacity, size_t count, size_t size)
{
    if (plan->status == LW_OK &&
        !lwi_grow(plan->context, array, capacity, LWI_MAX(count + 1, 64), size))
        plan->status = LW_ERROR_MEMORY;
    return plan->status == LW_OK;
}
