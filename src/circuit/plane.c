/* A plane's modifiers and integrators as they come and go, and its save. */
#include "circuit/plane_state.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

/* Smaller heights count as 0, which keeps every product far from denormal. */
#define LEAST_HEIGHT 1e-30

lw_status lwi_plane_check_disc(const lwi_disc *disc, lw_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("position", disc->centre[axis], -LWI_PLANE_MAX_COORDINATE,
                                LWI_PLANE_MAX_COORDINATE, error));
    }
    return lwi_check_range("radius", disc->radius, LWI_PLANE_MIN_RADIUS, LWI_PLANE_MAX_RADIUS,
                           error);
}

lwi_plane *lwi_plane_create(lw_context *context, double wrap_x, double wrap_z)
{
    lwi_plane *plane = lwi_alloc(context, 1, sizeof *plane);
    if (!plane)
        return NULL;
    uint32_t level = lwi_simd_level(context);
    *plane = (lwi_plane){.context = context,
                         .kernels = LWI_PICK_KERNELS(lwi_plane_sums, level),
                         .wrap = {wrap_x, 0, wrap_z},
                         .refresh = 1};
    return plane;
}

void lwi_plane_destroy(lwi_plane *plane)
{
    if (!plane)
        return;
    lwi_free(plane->modifier_ids.slots);
    lwi_free(plane->integrator_ids.slots);
    lwi_free(plane->modifiers);
    lwi_free(plane->integrators);
    lwi_free(plane->schedules);
    lwi_free(plane->integrals);
    lwi_free(plane->due);
    lwi_plane_index_free(&plane->index);
    lwi_free(plane);
}

bool lwi_plane_reserve(lwi_plane *plane, size_t modifiers, size_t integrators)
{
    lw_context *context = plane->context;
    if (modifiers > LWI_PLANE_MAX_COUNT - plane->modifier_ids.living ||
        integrators > LWI_PLANE_MAX_COUNT - plane->integrator_ids.living)
        return false;
    size_t room = lwi_ids_room(&plane->integrator_ids, integrators);
    return lwi_ids_reserve(context, &plane->modifier_ids, modifiers) &&
           lwi_ids_reserve(context, &plane->integrator_ids, integrators) &&
           lwi_grow(context, &plane->modifiers, &plane->modifier_capacity,
                    lwi_ids_room(&plane->modifier_ids, modifiers), sizeof *plane->modifiers) &&
           lwi_plane_index_reserve(context, &plane->index,
                                   plane->modifier_ids.living + modifiers) &&
           lwi_grow(context, &plane->integrators, &plane->integrator_capacity, room,
                    sizeof *plane->integrators) &&
           lwi_grow(context, &plane->schedules, &plane->schedule_capacity, room,
                    sizeof *plane->schedules) &&
           lwi_grow(context, &plane->due, &plane->due_capacity, 2 * room, sizeof *plane->due) &&
           lwi_grow(context, &plane->integrals, &plane->integral_capacity, room,
                    sizeof *plane->integrals);
}

lwi_disc lwi_plane_fold(const lwi_plane *plane, const lwi_disc *disc)
{
    lwi_disc folded = *disc;
    for (int axis = 0; axis < 3; axis++) {
        double wrap = plane->wrap[axis], at = folded.centre[axis];
        if (wrap > 0 && !(at >= 0 && at <= wrap))
            folded.centre[axis] = lwi_clamp(at - wrap * floor(at / wrap), 0, wrap);
    }
    return folded;
}

static double held_height(double height)
{
    return fabs(height) >= LEAST_HEIGHT
               ? lwi_clamp(height, -LWI_PLANE_MAX_HEIGHT, LWI_PLANE_MAX_HEIGHT)
               : 0;
}

uint32_t lwi_plane_add_modifier(lwi_plane *plane, const lwi_disc *disc, uint32_t profile,
                                double height)
{
    uint32_t index = lwi_ids_take(&plane->modifier_ids, 0);
    plane->modifiers[index] =
        (lwi_modifier){lwi_plane_fold(plane, disc), held_height(height), profile, plane->refresh};
    plane->index_is_stale = true;
    return index;
}

void lwi_plane_remove_modifier(lwi_plane *plane, uint32_t modifier)
{
    if (plane->vacated_count < LWI_PLANE_VACATED)
        plane->vacated[plane->vacated_count] = plane->modifiers[modifier].disc;
    plane->vacated_count += plane->vacated_count <= LWI_PLANE_VACATED;
    plane->modifiers[modifier] = (lwi_modifier){0};
    lwi_ids_release(&plane->modifier_ids, modifier);
    plane->index_is_stale = true;
}

void lwi_plane_set_height(lwi_plane *plane, uint32_t modifier, double height)
{
    lwi_modifier *kept = &plane->modifiers[modifier];
    height = held_height(height);
    if (height != kept->height) {
        kept->height = height;
        kept->changed = plane->refresh;
    }
}

double lwi_plane_height(const lwi_plane *plane, uint32_t modifier)
{
    return plane->modifiers[modifier].height;
}

uint32_t lwi_plane_add_integrator(lwi_plane *plane, const lwi_disc *disc, uint32_t period,
                                  uint32_t phase)
{
    uint32_t index = lwi_ids_take(&plane->integrator_ids, 0);
    period = LWI_MAX(period, 1);
    plane->integrators[index] = (lwi_integrator){lwi_plane_fold(plane, disc), 0};
    plane->schedules[index] = (lwi_schedule){0, period, phase % period};
    plane->integrals[index] = 0;
    return index;
}

static void clear_integrator(lwi_plane *plane, uint32_t index)
{
    plane->integrators[index] = (lwi_integrator){0};
    plane->schedules[index] = (lwi_schedule){.next = UINT64_MAX};
    plane->integrals[index] = 0;
}

void lwi_plane_remove_integrator(lwi_plane *plane, uint32_t integrator)
{
    clear_integrator(plane, integrator);
    lwi_ids_release(&plane->integrator_ids, integrator);
}

const double *lwi_plane_integrals(const lwi_plane *plane)
{
    return plane->integrals;
}

const lwi_disc *lwi_plane_modifier_disc(const lwi_plane *plane, uint32_t modifier)
{
    return lwi_ids_lives(&plane->modifier_ids, modifier) ? &plane->modifiers[modifier].disc : NULL;
}

const lwi_disc *lwi_plane_integrator_disc(const lwi_plane *plane, uint32_t integrator)
{
    return lwi_ids_lives(&plane->integrator_ids, integrator) ? &plane->integrators[integrator].disc
                                                             : NULL;
}

void lwi_plane_write(lwi_writer *writer, const lwi_plane *plane)
{
    lwi_ids_write(writer, &plane->modifier_ids);
    lwi_ids_write(writer, &plane->integrator_ids);
    for (uint32_t i = 0; i < plane->modifier_ids.used; i++) {
        if (!lwi_ids_lives(&plane->modifier_ids, i))
            continue;
        lwi_write(writer, &plane->modifiers[i].disc, sizeof(lwi_disc));
        lwi_write_f64(writer, plane->modifiers[i].height);
        lwi_write_u32(writer, (uint32_t)plane->modifiers[i].profile);
    }
    for (uint32_t i = 0; i < plane->integrator_ids.used; i++) {
        if (!lwi_ids_lives(&plane->integrator_ids, i))
            continue;
        lwi_write(writer, &plane->integrators[i].disc, sizeof(lwi_disc));
        lwi_write(writer, &plane->schedules[i], sizeof(lwi_schedule));
        lwi_write_f64(writer, plane->integrals[i]);
    }
}

static bool read_disc(lwi_reader *reader, const lwi_plane *plane, lwi_disc *disc)
{
    lwi_read(reader, disc, sizeof *disc);
    if (lwi_plane_check_disc(disc, NULL) != LW_OK)
        return false;
    *disc = lwi_plane_fold(plane, disc);
    return true;
}

static bool read_modifier(lwi_reader *reader, lwi_plane *plane, uint32_t index)
{
    lwi_modifier *modifier = &plane->modifiers[index];
    *modifier = (lwi_modifier){0};
    if (!lwi_ids_lives(&plane->modifier_ids, index))
        return true;
    bool sound = read_disc(reader, plane, &modifier->disc);
    modifier->height = lwi_read_f64(reader);
    modifier->profile = lwi_read_u32(reader);
    return sound && modifier->height == held_height(modifier->height) &&
           modifier->profile < LWI_PROFILE_COUNT;
}

static bool read_integrator(lwi_reader *reader, lwi_plane *plane, uint32_t index)
{
    clear_integrator(plane, index);
    if (!lwi_ids_lives(&plane->integrator_ids, index))
        return true;
    lwi_schedule *schedule = &plane->schedules[index];
    bool sound = read_disc(reader, plane, &plane->integrators[index].disc);
    lwi_read(reader, schedule, sizeof *schedule);
    plane->integrals[index] = lwi_read_f64(reader);
    return sound && schedule->phase < schedule->period && isfinite(plane->integrals[index]);
}

lw_status lwi_plane_read(lwi_reader *reader, lwi_plane *plane, lw_error *error)
{
    LWI_TRY(lwi_ids_read(plane->context, reader, &plane->modifier_ids, LWI_PLANE_MAX_COUNT, error));
    LWI_TRY(
        lwi_ids_read(plane->context, reader, &plane->integrator_ids, LWI_PLANE_MAX_COUNT, error));
    if (!lwi_plane_reserve(plane, 0, 0))
        return lwi_fail_memory(error);
    for (uint32_t i = 0; i < plane->modifier_ids.used; i++) {
        if (!read_modifier(reader, plane, i))
            return lwi_fail_damaged(reader, "a modifier is out of range", error);
    }
    for (uint32_t i = 0; i < plane->integrator_ids.used; i++) {
        if (!read_integrator(reader, plane, i))
            return lwi_fail_damaged(reader, "an integrator is out of range", error);
    }
    lwi_plane_index_build(plane, &plane->index);
    return LW_OK;
}
