/* The flock object. */
#include "traffic/flock.h"

#include "core/desc.h"

#define TAG "FLOK"
#define VERSION 1

static const lw_flock_desc defaults = {
    .size = sizeof defaults,
    .step = LWI_SECOND / 20,
    .sight = 6,
    .spacing = 3,
    .separation = 8,
    .alignment = 1,
    .cohesion = 0.3,
    .min_speed = 6,
    .max_speed = 14,
    .acceleration = 20,
    .clearance = 10,
    .ground_interval = 4,
};

void lw_flock_desc_init(lw_flock_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_desc(const lw_flock_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("round", desc->round, 0, 1, error));
    LWI_TRY(lwi_check_time(desc->time, -LW_MAX_TIME, error));
    LWI_TRY(lwi_check_range("step", (double)desc->step, 1e3, 1e6, error));
    LWI_TRY(lwi_check_range("sight", desc->sight, 0.01, 1e4, error));
    LWI_TRY(lwi_check_range("spacing", desc->spacing, 0.01, desc->sight, error));
    LWI_TRY(lwi_check_range("separation", desc->separation, 0, 1000, error));
    LWI_TRY(lwi_check_range("alignment", desc->alignment, 0, 1000, error));
    LWI_TRY(lwi_check_range("cohesion", desc->cohesion, 0, 1000, error));
    LWI_TRY(lwi_check_range("max_speed", desc->max_speed, 0.01, LWI_FLOCK_FASTEST, error));
    LWI_TRY(lwi_check_range("min_speed", desc->min_speed, 0, desc->max_speed, error));
    LWI_TRY(lwi_check_range("acceleration", desc->acceleration, 0.01, 1e4, error));
    LWI_TRY(lwi_check_range("clearance", desc->clearance, 0.01, 1e4, error));
    LWI_TRY(lwi_check_range("ground_interval", desc->ground_interval, 1, 1000, error));
    return lwi_check_range("reserved", desc->reserved, 0, 0, error);
}

lw_status lw_flock_create(lw_context *context, const lw_flock_desc *desc, lw_flock **flock,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(flock, error);
    lw_flock_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_flock_desc", error));
    LWI_TRY(check_desc(&read, error));
    lw_flock *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    *made = (lw_flock){.context = context,
                       .kernels = LWI_PICK_KERNELS(lwi_flock_sums, level),
                       .desc = read,
                       .time = read.time,
                       .ids.kind = LWI_ID_FLOCK_BIRD};
    *flock = made;
    return LW_OK;
}

void lw_flock_destroy(lw_flock *flock)
{
    if (!flock)
        return;
    lwi_scratch_free(&flock->room);
    lwi_free(flock->ids.slots);
    lwi_free(flock->birds);
    lwi_free(flock);
}

lw_status lw_flock_get_info(const lw_flock *flock, lw_flock_info *info, size_t size)
{
    if (!flock)
        return LW_ERROR_ARGUMENT;
    lw_flock_info record = {.time = flock->time, .bird_count = flock->ids.living};
    return lwi_record_write(info, size, &record, sizeof record);
}

static lwi_vec3 vector(const double *xyz)
{
    return (lwi_vec3){xyz[0], xyz[1], xyz[2]};
}

static bool is_within(lwi_vec3 v, double most)
{
    return fabs(v.x) <= most && fabs(v.y) <= most && fabs(v.z) <= most;
}

static lw_status reserve(lw_flock *flock, size_t extra, lw_error *error)
{
    if (extra > LW_FLOCK_MAX_BIRDS - flock->ids.living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "that makes more than LW_FLOCK_MAX_BIRDS");
    if (!lwi_ids_reserve(flock->context, &flock->ids, extra) ||
        !lwi_grow(flock->context, &flock->birds, &flock->capacity, lwi_ids_room(&flock->ids, extra),
                  sizeof *flock->birds))
        return lwi_fail_memory(error);
    return LW_OK;
}

static double seconds_to_next_tick(const lw_flock *flock)
{
    int64_t step = flock->desc.step;
    return (double)(step - (flock->time - lwi_tick_at(flock->time, step) * step)) / LWI_SECOND;
}

lw_status lw_flock_add_birds(lw_flock *flock, const lw_flock_bird *birds, size_t count,
                             uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(flock, error);
    if (count)
        LWI_REQUIRE(birds, error);
    LWI_TRY(reserve(flock, count, error));
    for (size_t i = 0; i < count; i++) {
        if (!is_within(vector(birds[i].position), LWI_FLOCK_FARTHEST) ||
            !is_within(vector(birds[i].velocity), LWI_FLOCK_FASTEST))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "birds[%zu] is too far, too fast, or not a number", i);
    }
    double seconds = seconds_to_next_tick(flock);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = lwi_ids_take(&flock->ids, birds[i].key);
        lwi_vec3 velocity = vector(birds[i].velocity);
        flock->birds[index] =
            (lwi_bird){lwi_add(vector(birds[i].position), lwi_scale(velocity, seconds)), velocity,
                       LWI_NO_GROUND};
        if (ids)
            ids[i] = lwi_id_at(&flock->ids, index);
    }
    return LW_OK;
}

lw_status lw_flock_remove_birds(lw_flock *flock, const uint64_t *ids, size_t count, lw_error *error)
{
    LWI_REQUIRE(flock, error);
    if (count)
        LWI_REQUIRE(ids, error);
    for (size_t i = 0; i < count; i++) {
        if (lwi_ids_find(&flock->ids, ids[i]) == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "ids[%zu] is not a bird of this flock", i);
    }
    for (size_t i = 0; i < count; i++) {
        if (lwi_ids_lives(&flock->ids, (uint32_t)ids[i]))
            lwi_ids_release(&flock->ids, (uint32_t)ids[i]);
    }
    return LW_OK;
}

static lw_status take_goal(lw_flock *flock, lwi_flock_goal goal, lw_error *error)
{
    if (!is_within(goal.position, LWI_FLOCK_FARTHEST))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "position is too far, or not a number");
    LWI_TRY(lwi_check_range("radius", goal.radius, 0, LWI_FLOCK_FARTHEST, error));
    LWI_TRY(lwi_check_range("pull", goal.pull, -1000, 1000, error));
    flock->goal = goal;
    return LW_OK;
}

lw_status lw_flock_set_goal(lw_flock *flock, const double *position, double radius, double pull,
                            lw_error *error)
{
    LWI_REQUIRE(flock, error);
    LWI_REQUIRE(position, error);
    return take_goal(flock, (lwi_flock_goal){vector(position), radius, pull}, error);
}

lw_status lw_flock_advance(lw_flock *flock, int64_t time, lw_flock_ground_fn ground, void *user,
                           lw_error *error)
{
    LWI_REQUIRE(flock, error);
    LWI_TRY(lwi_check_time(time, flock->time, error));
    int64_t step = flock->desc.step, tick = lwi_tick_at(flock->time, step);
    while (flock->ids.living && tick++ < lwi_tick_at(time, step)) {
        LWI_TRY(lwi_flock_step(flock, tick, ground, user, error));
        flock->time = tick * step;
    }
    flock->time = time;
    return LW_OK;
}

lw_status lw_flock_list_birds(const lw_flock *flock, lw_flock_bird *birds, size_t capacity,
                              size_t *count)
{
    if (!flock)
        return LW_ERROR_ARGUMENT;
    if (count)
        *count = flock->ids.living;
    if (!birds)
        return LW_OK;
    if (capacity < flock->ids.living)
        return LW_ERROR_CAPACITY;
    double seconds = seconds_to_next_tick(flock);
    for (uint32_t i = 0; i < flock->ids.used; i++) {
        if (!lwi_ids_lives(&flock->ids, i))
            continue;
        lwi_vec3 v = flock->birds[i].velocity;
        lwi_vec3 at = lwi_sub(flock->birds[i].position, lwi_scale(v, seconds));
        *birds++ = (lw_flock_bird){lwi_id_at(&flock->ids, i),
                                   flock->ids.slots[i].key,
                                   {at.x, at.y, at.z},
                                   {v.x, v.y, v.z}};
    }
    return LW_OK;
}

static void write_flock(lwi_writer *writer, const void *object)
{
    const lw_flock *flock = object;
    lw_flock_desc desc = flock->desc;
    desc.time = flock->time;
    lwi_write(writer, &desc, sizeof desc);
    lwi_write(writer, &flock->goal, sizeof flock->goal);
    lwi_ids_write(writer, &flock->ids);
    for (uint32_t i = 0; i < flock->ids.used; i++) {
        if (lwi_ids_lives(&flock->ids, i))
            lwi_write(writer, &flock->birds[i], sizeof *flock->birds);
    }
}

lw_status lw_flock_save(const lw_flock *flock, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(flock, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_flock, flock, error);
}

uint64_t lw_flock_hash(const lw_flock *flock)
{
    return flock ? lwi_hash_object(write_flock, flock) : 0;
}

static lw_status read_flock(lwi_reader *reader, lw_flock *flock, lw_error *error)
{
    lwi_flock_goal goal;
    lwi_read(reader, &goal, sizeof goal);
    if (take_goal(flock, goal, NULL) != LW_OK)
        return lwi_fail_damaged(reader, "its goal is not valid", error);
    LWI_TRY(lwi_ids_read(flock->context, reader, &flock->ids, LW_FLOCK_MAX_BIRDS, error));
    LWI_TRY(reserve(flock, 0, error));
    for (uint32_t i = 0; i < flock->ids.used; i++) {
        lwi_bird *bird = &flock->birds[i];
        if (!lwi_ids_lives(&flock->ids, i))
            continue;
        lwi_read(reader, bird, sizeof *bird);
        if (!is_within(bird->position, 2 * LWI_FLOCK_FARTHEST) ||
            !is_within(bird->velocity, 2 * LWI_FLOCK_FASTEST) ||
            !(bird->ground >= LWI_NO_GROUND && bird->ground <= LWI_FLOCK_FARTHEST))
            return lwi_fail_damaged(reader, "a bird is not valid", error);
    }
    return lwi_reader_finish(reader, error);
}

lw_status lw_flock_load(lw_context *context, const lw_archive *archive, const char *name,
                        lw_flock **flock, lw_error *error)
{
    LWI_REQUIRE_OUT(flock, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_flock_desc desc;
    lwi_read(&reader, &desc, sizeof desc);
    if (desc.size != sizeof desc || check_desc(&desc, NULL) != LW_OK)
        return lwi_fail_damaged(&reader, "its rules are not valid", error);
    lw_flock *loaded;
    LWI_TRY(lw_flock_create(context, &desc, &loaded, error));
    lw_status status = read_flock(&reader, loaded, error);
    if (status == LW_OK)
        *flock = loaded;
    else
        lw_flock_destroy(loaded);
    return status;
}
