/* Finding the seeds that are too near one of higher order.
 *
 * They are sorted into square bins, a row of which lies together in memory. Of each pair it is the
 * seed of the rarer species that looks for the other, so the many small plants look only nearby. */
#include "flora/search.h"

#define SEEDS_A_BIN 1.5
#define MOST_BINS_ACROSS 2048

/* Metres. Bins are laid out by each block in its own way, so they must not decide a close case. */
#define SLACK 1e-4

typedef struct bins {
    lwi_vec3 origin, axes[2];
    double least[2], per_metre;
    uint32_t count[2];
} bins;

/* Never farther apart than the feet themselves are. */
static double flattened(const bins *grid, lwi_vec3 foot, int axis)
{
    return lwi_dot(lwi_sub(foot, grid->origin), grid->axes[axis]);
}

static uint32_t bin_along(const bins *grid, double coordinate, int axis)
{
    return (uint32_t)(int32_t)lwi_clamp((coordinate - grid->least[axis]) * grid->per_metre, 0,
                                        grid->count[axis] - 1);
}

/* They cover the block, and the sparse seeds beyond it fall in the outermost. */
static bins lay_bins(const lwi_datum *datum, const lwi_rect *block, const lwi_seed *seeds,
                     size_t count)
{
    bins grid;
    lwi_rect_ball(datum, block, &grid.origin);
    lwi_level_frame frame = lwi_level_frame_at(datum, grid.origin);
    grid.axes[0] = frame.across;
    grid.axes[1] = frame.along;
    double mean[2] = {0, 0}, square[2] = {0, 0}, span[2];
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            double along = flattened(&grid, seeds[i].foot, axis);
            mean[axis] += along;
            square[axis] += along * along;
        }
    }
    /* Seeds that are spread evenly span sqrt(12) times their standard deviation. */
    for (int axis = 0; axis < 2; axis++) {
        mean[axis] /= (double)count;
        span[axis] =
            1 + sqrt(12 * LWI_MAX(square[axis] / (double)count - mean[axis] * mean[axis], 0));
        grid.least[axis] = mean[axis] - span[axis] / 2;
    }
    grid.per_metre = sqrt((double)count / (SEEDS_A_BIN * span[0] * span[1]));
    for (int axis = 0; axis < 2; axis++)
        grid.count[axis] =
            (uint32_t)lwi_clamp(span[axis] * grid.per_metre + 1, 1, MOST_BINS_ACROSS);
    return grid;
}

/* Leaves in the list's `bins` the first rival of each, and one beyond. */
static void sort_rivals(const lwi_search *search, const bins *grid)
{
    lw_flora_list *list = search->list;
    uint32_t *starts = list->bins.at, *own = list->chosen.at,
             count = grid->count[0] * grid->count[1];
    memset(starts, 0, ((size_t)count + 2) * sizeof *starts);
    for (size_t i = 0; i < list->seeds.count; i++) {
        lwi_vec3 foot = list->seeds.at[i].foot;
        own[i] = bin_along(grid, flattened(grid, foot, 1), 1) * grid->count[0] +
                 bin_along(grid, flattened(grid, foot, 0), 0);
        starts[own[i] + 2]++;
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 2] += starts[i + 1];
    for (uint32_t i = 0; i < list->seeds.count; i++) {
        const lwi_seed *seed = &list->seeds.at[i];
        uint64_t order =
            lwi_mark_id(search->content->species[seed->species].rank, seed->id & LWI_MARK_MASK);
        list->rivals.at[starts[own[i] + 1]++] = (lwi_rival){seed->foot, order, i, seed->species, 0};
    }
}

/* Metres out to which a seed of each species looks. */
static void find_sights(const lwi_search *search, double *sights)
{
    const lw_flora_list *list = search->list;
    uint32_t counts[LW_FLORA_MAX_SPECIES] = {0}, species = search->content->species_count;
    for (size_t i = 0; i < list->seeds.count; i++)
        counts[list->seeds.at[i].species]++;
    for (uint32_t a = 0; a < species; a++) {
        sights[a] = 0;
        for (uint32_t b = 0; counts[a] && b < species; b++) {
            if (counts[b] >= counts[a])
                sights[a] = LWI_MAX(sights[a], lwi_least_spacing(search->content, a, b) + SLACK);
        }
    }
}

static void contend(const lwi_search *search, const bins *grid, lwi_rival *one, double sight)
{
    const double *spacings =
        search->content->least + (size_t)one->species * search->content->species_count;
    lwi_rival *rivals = search->list->rivals.at, self = *one;
    double u = flattened(grid, self.foot, 0), v = flattened(grid, self.foot, 1);
    uint32_t left = bin_along(grid, u - sight, 0), right = bin_along(grid, u + sight, 0);
    uint32_t last = bin_along(grid, v + sight, 1), lost = 0;
    for (uint32_t row = bin_along(grid, v - sight, 1); row <= last; row++) {
        const uint32_t *starts = search->list->bins.at + (size_t)row * grid->count[0];
        for (lwi_rival *other = rivals + starts[left], *end = rivals + starts[right + 1];
             other < end; other++) {
            lwi_vec3 gap = lwi_sub(other->foot, self.foot);
            double least = spacings[other->species];
            uint32_t near = lwi_dot(gap, gap) < least * least;
            lost |= near & (other->order > self.order);
            other->lost |= (uint16_t)(near & (other->order < self.order));
        }
    }
    one->lost |= (uint16_t)lost;
}

lw_status lwi_thin(lwi_search *search, const lwi_rect *block)
{
    lw_flora_list *list = search->list;
    size_t count = list->seeds.count;
    if (count == 0)
        return LW_OK;
    bins grid = lay_bins(&search->flora->datum, block, list->seeds.at, count);
    if (!LWI_LIST_ROOM(list->context, list->rivals, count) ||
        !LWI_LIST_ROOM(list->context, list->chosen, count) ||
        !LWI_LIST_ROOM(list->context, list->bins, (size_t)grid.count[0] * grid.count[1] + 2))
        return lwi_fail_memory(search->error);
    double sights[LW_FLORA_MAX_SPECIES];
    find_sights(search, sights);
    sort_rivals(search, &grid);
    for (lwi_rival *rival = list->rivals.at; rival < list->rivals.at + count; rival++)
        contend(search, &grid, rival, sights[rival->species]);
    for (const lwi_rival *rival = list->rivals.at; rival < list->rivals.at + count; rival++)
        list->seeds.at[rival->seed].lost = rival->lost;
    return LW_OK;
}
