/* The sheet on which a town is drawn, and the ground under it. */
#include "core/memory.h"
#include "structure/town.h"

lwi_vec3 lwi_town_position(const lwi_planner *plan, lwi_flat at, double altitude)
{
    lwi_vec3 position = lwi_add(plan->origin, lwi_add(lwi_scale(plan->compass.east, at.x),
                                                      lwi_scale(plan->compass.north, at.y)));
    if (plan->planet_radius > 0)
        return lwi_scale(lwi_unit(position), plan->planet_radius + altitude);
    return (lwi_vec3){position.x, altitude, position.z};
}

bool lwi_town_survey(const lwi_planner *plan, const lwi_flat *points, size_t count,
                     double *altitudes)
{
    double positions[3 * LWI_SURVEY_POINTS];
    lw_water_sample waters[LWI_SURVEY_POINTS];
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_town_position(plan, points[i], 0);
        memcpy(positions + 3 * i, &at, sizeof at);
        altitudes[i] = plan->origin.y;
        good &= lwi_flat_length(points[i]) < plan->extent;
    }
    if (!plan->desc.terrain)
        return good;
    if (lw_terrain_heights(plan->desc.terrain, positions, count, 0, altitudes) ||
        lw_terrain_water(plan->desc.terrain, positions, count, 0, waters))
        return false;
    for (size_t i = 0; i < count; i++)
        good &= waters[i].level < altitudes[i];
    return good;
}

static int32_t line_of(const lwi_planner *plan, double x)
{
    return (int32_t)lwi_clamp((x + plan->extent) / LWI_TOWN_CELL, 0, plan->side - 1);
}

lwi_town_cell *lwi_town_cell_at(const lwi_planner *plan, lwi_flat at)
{
    return &plan->cells[line_of(plan, at.y) * plan->side + line_of(plan, at.x)];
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
