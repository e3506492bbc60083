/* A plane's values and integrals, and the refresh of its integrators. */
#include "circuit/plane_state.h"
#include "core/jobs.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/sort.h"

#define LEAST_GRAIN 512
#define MOST_PIECES 256
#define MOST_IMAGES 9
#define INTEGRATORS_AHEAD 4 /* That memory is asked for. */

double lwi_profile_volume(uint32_t profile, double radius)
{
    return LWI_PI * radius * radius / (profile + 1);
}

double lwi_profile_overlap(uint32_t profile, double radius, double integrator_radius,
                           double distance)
{
    lwi_modifier modifier = {{{0, 0, 0}, radius}, 1, profile, 0};
    lwi_disc disc = {{distance, 0, 0}, integrator_radius};
    return LWI_PLAIN_KERNELS(lwi_plane_sums).add(&modifier, &(uint32_t){0}, 1, &disc, 0);
}

static double squared_distance(const double *a, const double *b)
{
    double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return x * x + y * y + z * z;
}

/* A disc, and on a map that repeats, its copies on the maps next door. */
static size_t images_of(const lwi_plane *plane, const lwi_disc *disc, lwi_disc *images)
{
    int across = plane->wrap[0] > 0, down = plane->wrap[2] > 0;
    size_t count = 0;
    for (int x = -across; x <= across; x++) {
        for (int z = -down; z <= down; z++, count++) {
            images[count] = *disc;
            images[count].centre[0] += x * plane->wrap[0];
            images[count].centre[2] += z * plane->wrap[2];
        }
    }
    return count;
}

/* The modifiers that may reach a disc or any of its images, a batch at a time. */
typedef struct sweep {
    const lwi_plane *plane;
    lwi_plane_search search;
    lwi_disc images[MOST_IMAGES];
    size_t images_left;
    const lwi_disc *disc; /* The image that the batch is of. */
    uint32_t found[LWI_PLANE_BATCH];
    size_t count;
} sweep;

static void begin_sweep(sweep *walk, const lwi_plane *plane, const lwi_plane_index *index,
                        const lwi_disc *disc)
{
    walk->plane = plane;
    walk->disc = disc;
    walk->count = 0;
    walk->search.index = index;
    walk->search.level = index->levels;
    walk->images_left = index->levels ? images_of(plane, disc, walk->images) : 0;
}

static bool next_batch(sweep *walk)
{
    lwi_plane_search *search = &walk->search;
    while (search->level == search->index->levels) {
        if (!walk->images_left)
            return false;
        walk->disc = &walk->images[--walk->images_left];
        search->reach = lwi_disc_reach(walk->disc);
        for (int axis = 0; axis < 3; axis++) {
            search->centre[axis] = lwi_tidy(walk->disc->centre[axis]);
            search->least[axis] = search->centre[axis] - search->reach;
            search->most[axis] = search->centre[axis] + search->reach;
        }
        walk->plane->kernels->start(search);
    }
    walk->count = walk->plane->kernels->find(search, walk->found);
    return true;
}

static bool batch_changed(const sweep *walk, uint64_t since)
{
    for (size_t i = 0; i < walk->count; i++) {
        if (walk->plane->modifiers[walk->found[i]].changed > since)
            return true;
    }
    return false;
}

static double add_batch(const sweep *walk, double sum)
{
    return walk->plane->kernels->add(walk->plane->modifiers, walk->found, walk->count, walk->disc,
                                     sum);
}

static double integral_over(const lwi_plane *plane, const lwi_plane_index *index,
                            const lwi_disc *disc)
{
    sweep walk;
    double sum = 0;
    for (begin_sweep(&walk, plane, index, disc); next_batch(&walk);)
        sum = add_batch(&walk, sum);
    return sum;
}

static double value_at(const lwi_plane *plane, const lwi_plane_index *index, const lwi_disc *point)
{
    sweep walk;
    double sum = 0;
    for (begin_sweep(&walk, plane, index, point); next_batch(&walk);) {
        for (size_t i = 0; i < walk.count; i++) {
            const lwi_modifier *modifier = &plane->modifiers[walk.found[i]];
            double dome = 1 - squared_distance(modifier->disc.centre, walk.disc->centre) /
                                  (modifier->disc.radius * modifier->disc.radius);
            const double profiles[LWI_PROFILE_COUNT] = {1, dome, dome * dome};
            if (dome > 0)
                sum += modifier->height * profiles[(int)modifier->profile];
        }
    }
    return sum;
}

/* The plane's own index, or else `spare`, made now. NULL if memory is short. */
static const lwi_plane_index *fresh_index(const lwi_plane *plane, lwi_plane_index *spare)
{
    if (!plane->index_is_stale)
        return &plane->index;
    if (!lwi_plane_index_reserve(plane->context, spare, plane->modifier_ids.living))
        return NULL;
    lwi_plane_index_build(plane, spare);
    return spare;
}

bool lwi_plane_sample(const lwi_plane *plane, const double *positions, size_t count, double *values)
{
    lwi_plane_index spare = {0};
    const lwi_plane_index *index = fresh_index(plane, &spare);
    for (size_t i = 0; index && i < count; i++) {
        lwi_disc point = {.radius = LWI_PLANE_MIN_RADIUS};
        memcpy(point.centre, positions + 3 * i, sizeof point.centre);
        point = lwi_plane_fold(plane, &point);
        values[i] = value_at(plane, index, &point);
    }
    lwi_plane_index_free(&spare);
    return index != NULL;
}

bool lwi_plane_integrate(const lwi_plane *plane, const lwi_disc *disc, double *integral)
{
    lwi_plane_index spare = {0};
    const lwi_plane_index *index = fresh_index(plane, &spare);
    lwi_disc folded = lwi_plane_fold(plane, disc);
    if (index)
        *integral = integral_over(plane, index, &folded);
    lwi_plane_index_free(&spare);
    return index != NULL;
}

/* A removed modifier leaves no mark in the index, so those that it touched are told now. */
static void forget_vacated(lwi_plane *plane)
{
    for (uint32_t i = 0; i < plane->integrator_ids.used; i++) {
        lwi_integrator *integrator = &plane->integrators[i];
        if (plane->vacated_count > LWI_PLANE_VACATED)
            integrator->summed = 0;
        lwi_disc images[MOST_IMAGES];
        size_t count = integrator->summed ? images_of(plane, &integrator->disc, images) : 0;
        for (size_t j = 0; j < count * plane->vacated_count; j++) {
            const lwi_disc *gone = &plane->vacated[j / count], *image = &images[j % count];
            double reach = (gone->radius + image->radius) * (1 + 1e-9);
            if (squared_distance(gone->centre, image->centre) < reach * reach)
                integrator->summed = 0;
        }
    }
    plane->vacated_count = 0;
}

/* Finds the first batch under an integrator, which may be empty, and asks memory for it. */
static void look_ahead(sweep *walk, const lwi_plane *plane, size_t index)
{
    begin_sweep(walk, plane, &plane->index, &plane->integrators[index].disc);
    next_batch(walk);
    for (size_t i = 0; i < walk->count; i++) {
        LWI_PREFETCH(&plane->modifiers[walk->found[i]].disc);
        LWI_PREFETCH(&plane->modifiers[walk->found[i]].changed);
    }
}

/* Sums an integrator again if anything under it has changed. One search usually serves for both. */
static bool sum_if_changed(lwi_plane *plane, size_t index, sweep *walk)
{
    const lwi_integrator *integrator = &plane->integrators[index];
    bool changed = !integrator->summed, passed_over = false;
    double sum = 0;
    do {
        changed = changed || batch_changed(walk, integrator->summed);
        if (!changed) {
            passed_over |= walk->count > 0;
        } else if (passed_over) {
            sum = integral_over(plane, &plane->index, &integrator->disc);
            break;
        } else {
            sum = add_batch(walk, sum);
        }
    } while (next_batch(walk));
    if (changed)
        plane->integrals[index] = sum;
    return changed;
}

/* Lists the integrators that are due and may have changed. Neighbours come together, since they
 * search the same nodes and read the same modifiers. */
static size_t list_due(lwi_plane *plane, uint64_t beat)
{
    uint64_t last_change = 0;
    for (uint32_t i = 0; i < plane->modifier_ids.used; i++)
        last_change = LWI_MAX(last_change, plane->modifiers[i].changed);
    size_t count = 0;
    for (uint32_t i = 0, used = plane->integrator_ids.used; i < used; i++) {
        lwi_schedule *schedule = &plane->schedules[i];
        if (schedule->next > beat)
            continue;
        schedule->next = beat + schedule->period - (beat + schedule->phase) % schedule->period;
        lwi_integrator *integrator = &plane->integrators[i];
        if (!integrator->summed || integrator->summed < last_change)
            plane->due[count++] = (uint64_t)lwi_disc_key(&integrator->disc) << 32 | i;
        else
            integrator->summed = plane->refresh;
    }
    if (count > LEAST_GRAIN)
        lwi_sort(plane->due, plane->due + count, count);
    return count;
}

typedef struct refresh_job {
    lwi_plane *plane;
    size_t grain, sums[MOST_PIECES];
} refresh_job;

static void refresh_some(void *data, size_t begin, size_t end)
{
    refresh_job *job = data;
    lwi_plane *plane = job->plane;
    size_t count = 0;
    sweep walks[2];
    look_ahead(&walks[begin % 2], plane, (uint32_t)plane->due[begin]);
    for (size_t i = begin; i < end; i++) {
        uint32_t index = (uint32_t)plane->due[i];
        uint32_t soon = (uint32_t)plane->due[LWI_MIN(i + INTEGRATORS_AHEAD, end - 1)];
        LWI_PREFETCH(&plane->integrators[soon].disc);
        LWI_PREFETCH(&plane->integrators[soon].summed);
        LWI_PREFETCH(&plane->integrals[soon]);
        if (i + 1 < end)
            look_ahead(&walks[(i + 1) % 2], plane, (uint32_t)plane->due[i + 1]);
        count += sum_if_changed(plane, index, &walks[i % 2]);
        plane->integrators[index].summed = plane->refresh;
    }
    job->sums[begin / job->grain] = count;
}

size_t lwi_plane_refresh(lwi_plane *plane, uint64_t beat)
{
    if (plane->vacated_count)
        forget_vacated(plane);
    if (plane->index_is_stale)
        lwi_plane_index_build(plane, &plane->index);
    plane->index_is_stale = false;

    size_t count = list_due(plane, beat), sums = 0;
    refresh_job job = {plane, .grain = LWI_MAX(LEAST_GRAIN, count / MOST_PIECES + 1)};
    lwi_parallel(plane->context, count, job.grain, refresh_some, &job);
    plane->refresh++;
    for (size_t piece = 0; piece < lwi_piece_count(count, job.grain); piece++)
        sums += job.sums[piece];
    return sums;
}
