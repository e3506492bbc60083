/* A step of a flock, by Reynolds's rules (1987), with a goal and the ground. */
#include "core/jobs.h"
#include "core/random.h"
#include "traffic/flock.h"

#define BIRDS_A_JOB 512

/* Seconds. A bird minds the ground that it will be over so soon, and how low it will then be. */
#define FORESIGHT 1.0

/* Each bird wavers by this part of its acceleration, which keeps a flock from setting like a
 * crystal. It holds to a whim for at least so long. */
#define WAVER 0.12
#define WHIM LWI_SECOND

/* A second's share of its climb or dive that a bird gives up. Flocks would otherwise be balls. */
#define LEVELLING 0.6

static bool make_room(lw_flock *flock)
{
    size_t count = flock->capacity;
    if (flock->room_for >= count)
        return true;
    lwi_scratch *room = &flock->room;
    lwi_flock_grid *grid = &flock->grid;
    lwi_scratch_free(room);
    *room = (lwi_scratch){.context = flock->context};
    grid->starts = lwi_scratch_alloc(room, lwi_flock_most_cells(count) + 1, sizeof *grid->starts);
    grid->company = lwi_scratch_alloc(room, count, sizeof *grid->company);
    flock->probes = lwi_scratch_alloc(room, count, 8 * sizeof *flock->probes);
    size_t column = count + LWI_MOST_LANES;
    uint32_t *columns = lwi_scratch_zero(room, column, 11 * sizeof *columns);
    flock->room_for = room->failed ? 0 : count;
    if (room->failed)
        return false;
    flock->heights = flock->probes + 6 * count;
    for (size_t axis = 0; axis < 3; axis++) {
        grid->positions[axis] = columns + axis * column;
        grid->lures[axis] = columns + (3 + axis) * column;
    }
    grid->birds = columns + 6 * column;
    grid->cells = columns + 7 * column;
    flock->unsorted = columns + 8 * column;
    return true;
}

static double height_of(const lw_flock *flock, lwi_vec3 position)
{
    return flock->desc.round ? lwi_length(position) : position.y;
}

static lwi_vec3 up_at(const lw_flock *flock, lwi_vec3 position)
{
    return flock->desc.round ? lwi_unit(position) : (lwi_vec3){0, 1, 0};
}

/* `heights` are under the bird and ahead of it. One that has flown into a cliff is lifted out. */
static void learn_ground(const lw_flock *flock, lwi_bird *bird, const double heights[2])
{
    double under = lwi_clamp(heights[0], LWI_NO_GROUND, LWI_FLOCK_FARTHEST);
    double ahead = lwi_clamp(heights[1], LWI_NO_GROUND, LWI_FLOCK_FARTHEST);
    double depth = under - height_of(flock, bird->position);
    if (depth > 0)
        bird->position = lwi_add(bird->position, lwi_scale(up_at(flock, bird->position), depth));
    bird->ground = LWI_MAX(under, ahead);
}

static lw_status ask_for_ground(lw_flock *flock, int64_t tick, lw_flock_ground_fn ground,
                                void *user, lw_error *error)
{
    uint32_t interval = flock->desc.ground_interval;
    uint32_t first = (uint32_t)(tick - lwi_tick_at(tick, interval) * interval);
    size_t count = 0;
    for (uint32_t i = first; i < flock->ids.used; i += interval) {
        if (!lwi_ids_lives(&flock->ids, i))
            continue;
        const lwi_bird *bird = &flock->birds[i];
        lwi_vec3 probes[2] = {bird->position,
                              lwi_add(bird->position, lwi_scale(bird->velocity, FORESIGHT))};
        memcpy(flock->probes + 3 * count, probes, sizeof probes);
        flock->heights[count++] = LWI_NO_GROUND;
        flock->heights[count++] = LWI_NO_GROUND;
    }
    if (ground && count && ground(user, flock->probes, count, flock->heights) != 0)
        return lwi_fail(error, LW_ERROR_CALLBACK, "the ground's callback failed");
    const double *heights = flock->heights;
    for (uint32_t i = first; i < flock->ids.used; i += interval) {
        if (lwi_ids_lives(&flock->ids, i)) {
            learn_ground(flock, &flock->birds[i], heights);
            heights += 2;
        }
    }
    return LW_OK;
}

/* What is the same for all birds in a step. */
typedef struct flight {
    lw_flock *flock;
    uint64_t tick;
    uint32_t whim_bits; /* A whim lasts two to this power of ticks. */
    double seconds, lure_unit, push_unit, waver_unit;
} flight;

static lwi_vec3 at_most(lwi_vec3 v, double most)
{
    double square = lwi_dot(v, v);
    return square > most * most ? lwi_scale(v, most / sqrt(square)) : v;
}

static lwi_vec3 urge(const flight *step, uint32_t index, const lwi_company *company)
{
    const lwi_flock_goal *goal = &step->flock->goal;
    double lure = step->lure_unit / LWI_MAX(company->count - 1, 1), parts[3];
    uint64_t whim = (step->tick + index) >> step->whim_bits;
    uint64_t draw = lwi_draw(whim << 32, index);
    for (uint32_t axis = 0; axis < 3; axis++, draw >>= 16)
        parts[axis] = company->lure[axis] * lure + company->push[axis] * step->push_unit +
                      ((double)(int32_t)(draw & 0xffff) - 32767.5) * step->waver_unit;
    const lwi_bird *bird = &step->flock->birds[index];
    lwi_vec3 up = up_at(step->flock, bird->position);
    lwi_vec3 wish = lwi_sub((lwi_vec3){parts[0], parts[1], parts[2]},
                            lwi_scale(up, LEVELLING * lwi_dot(bird->velocity, up)));
    lwi_vec3 to_goal = lwi_sub(goal->position, bird->position);
    double far = lwi_length(to_goal), near = LWI_MAX(goal->radius, 1e-3);
    return lwi_add(wish, lwi_scale(to_goal, goal->pull / LWI_MAX(far, near)));
}

/* The nearer the ground, the more climbing takes the place of every other urge. */
static lwi_vec3 mind_ground(const lw_flock *flock, const lwi_bird *bird, lwi_vec3 wish)
{
    const lw_flock_desc *desc = &flock->desc;
    double above = height_of(flock, bird->position) - bird->ground;
    if (above > desc->clearance + desc->max_speed * FORESIGHT)
        return wish;
    lwi_vec3 up = up_at(flock, bird->position);
    double soon = above + lwi_dot(bird->velocity, up) * FORESIGHT;
    double alarm = lwi_clamp(2 * (1 - soon / desc->clearance), 0, 1);
    return lwi_add(lwi_scale(wish, 1 - alarm), lwi_scale(up, alarm * desc->acceleration));
}

static double keep_in_world(double x)
{
    return lwi_clamp(x, -LWI_FLOCK_FARTHEST, LWI_FLOCK_FARTHEST);
}

static void fly(void *data, size_t begin, size_t end)
{
    const flight *step = data;
    const lw_flock *flock = step->flock;
    const lw_flock_desc *desc = &flock->desc;
    flock->kernels->gather(&flock->grid, (uint32_t)begin, (uint32_t)end);
    for (size_t slot = begin; slot < end; slot++) {
        uint32_t index = flock->grid.birds[slot];
        lwi_bird *bird = &flock->birds[index];
        LWI_PREFETCH(&flock->birds[flock->grid.birds[LWI_MIN(slot + 8, end - 1)]].velocity);
        lwi_vec3 wish = at_most(urge(step, index, &flock->grid.company[slot]), desc->acceleration);
        lwi_vec3 velocity =
            lwi_add(bird->velocity, lwi_scale(mind_ground(flock, bird, wish), step->seconds));
        double speed = lwi_length(velocity);
        if (speed > 1e-9)
            velocity =
                lwi_scale(velocity, lwi_clamp(speed, desc->min_speed, desc->max_speed) / speed);
        lwi_vec3 next = lwi_add(bird->position, lwi_scale(velocity, step->seconds));
        bird->velocity = velocity;
        bird->position =
            (lwi_vec3){keep_in_world(next.x), keep_in_world(next.y), keep_in_world(next.z)};
    }
}

lw_status lwi_flock_step(lw_flock *flock, int64_t tick, lw_flock_ground_fn ground, void *user,
                         lw_error *error)
{
    const lw_flock_desc *desc = &flock->desc;
    if (!make_room(flock))
        return lwi_fail_memory(error);
    LWI_TRY(ask_for_ground(flock, tick, ground, user, error));
    lwi_flock_sort(flock);
    uint32_t whim_bits = 0;
    while (desc->step << whim_bits < WHIM)
        whim_bits++;
    flight step = {flock,
                   (uint64_t)tick,
                   whim_bits,
                   (double)desc->step / LWI_SECOND,
                   lwi_lure_unit(desc),
                   desc->separation / LWI_PUSH_UNITS,
                   WAVER * desc->acceleration / 32768};
    lwi_parallel(flock->context, flock->grid.count, BIRDS_A_JOB, fly, &step);
    return LW_OK;
}
