/* Finding the seeds that are too near one of higher order.
 *
 * Of each pair it is the seed of the rarer species that looks for the other, so the many small
 * plants look only nearby. */
#include "flora/search.h"

/* Bins are short along a row, so that few seeds are read for nothing, and rows are wide, so that
 * few rows are. */
#define SEEDS_A_BIN 1.0
#define ROW_WIDTH 5.0 /* Bins' lengths. */
#define MOST_BINS_ACROSS 2048

/* Seeds from whose spread the bins are laid. */
#define SAMPLES 64
#define SPAN_MARGIN 1.2

/* Each block lays its bins in its own way, so they must not decide a close case. */
#define SIGHT_SLACK 0.02 /* Metres. */

#define ORDER_BITS 22 /* Of a seed's id, below its species' rank. */

enum {
    COLUMNS = 6
};

static void quantise(lwi_vec3 foot, uint32_t out[3])
{
    out[0] = (uint32_t)(int64_t)(foot.x * LWI_QUANTA);
    out[1] = (uint32_t)(int64_t)(foot.y * LWI_QUANTA);
    out[2] = (uint32_t)(int64_t)(foot.z * LWI_QUANTA);
}

/* Seeds that are spread evenly span sqrt(12) times their standard deviation. */
static double span_along(const lw_flora_stand *list, lwi_vec3 origin, lwi_vec3 axis, double *middle)
{
    double count = 0, sum = 0, square = 0;
    for (size_t i = 0; i < list->seeds.count; i += list->seeds.count / SAMPLES + 1, count++) {
        double along = lwi_dot(lwi_sub(list->seeds.at[i].foot, origin), axis);
        sum += along;
        square += along * along;
    }
    *middle = sum / count;
    return 1 + SPAN_MARGIN * sqrt(12 * LWI_MAX(square / count - *middle * *middle, 0));
}

/* The few seeds beyond them fall in the outermost. `per_metre` gets the bins to a metre. */
static lwi_bins lay_bins(const lwi_search *search, const lwi_rect *block, double per_metre[2])
{
    lwi_bins bins;
    lwi_vec3 origin;
    lwi_rect_ball(&search->flora->datum, block, &origin);
    quantise(origin, bins.origin);
    lwi_level_frame frame = lwi_level_frame_at(&search->flora->datum, origin);
    const lwi_vec3 axes[2] = {frame.across, frame.along};
    double middle[2], span[2];
    for (int i = 0; i < 2; i++)
        span[i] = span_along(search->list, origin, axes[i], &middle[i]);
    per_metre[0] =
        sqrt((double)search->list->seeds.count * ROW_WIDTH / (SEEDS_A_BIN * span[0] * span[1]));
    per_metre[1] = per_metre[0] / ROW_WIDTH;
    for (int i = 0; i < 2; i++) {
        lwi_vec3 axis = lwi_scale(axes[i], per_metre[i] / LWI_QUANTA);
        bins.axes[i][0] = lwi_tidy(axis.x);
        bins.axes[i][1] = lwi_tidy(axis.y);
        bins.axes[i][2] = lwi_tidy(axis.z);
        bins.count[i] = (uint32_t)lwi_clamp(span[i] * per_metre[i] + 1, 1, MOST_BINS_ACROSS);
        bins.shift[i] = lwi_tidy(bins.count[i] / 2.0 - middle[i] * per_metre[i]);
    }
    return bins;
}

/* Leaves each seed's place among the rivals in the list's `chosen`. */
static void sort_rivals(const lwi_search *search, lwi_rivals *rivals)
{
    const lw_flora_stand *list = search->list;
    const lwi_bins bins = rivals->bins;
    uint32_t *starts = list->bins.at, *own = list->chosen.at,
             bin_count = bins.count[0] * bins.count[1], foot[3];
    memset(starts, 0, ((size_t)bin_count + 2) * sizeof *starts);
    for (size_t i = 0; i < list->seeds.count; i++) {
        quantise(list->seeds.at[i].foot, foot);
        own[i] = lwi_bin_at(&bins, lwi_bin_place(&bins, foot, 1), 1) * bins.count[0] +
                 lwi_bin_at(&bins, lwi_bin_place(&bins, foot, 0), 0);
        starts[own[i] + 2]++;
    }
    for (uint32_t i = 0; i < bin_count; i++)
        starts[i + 2] += starts[i + 1];
    for (size_t i = 0; i < list->seeds.count; i++) {
        const lwi_seed *seed = &list->seeds.at[i];
        uint32_t at = own[i] = starts[own[i] + 1]++;
        quantise(seed->foot, foot);
        for (int axis = 0; axis < 3; axis++)
            rivals->feet[axis][at] = foot[axis];
        rivals->species[at] = seed->species;
        rivals->order[at] = (search->content->species[seed->species].rank + 1) << ORDER_BITS |
                            (uint32_t)((seed->id & LWI_MARK_MASK) >> (LWI_MARK_BITS - ORDER_BITS));
    }
    rivals->starts = starts;
}

static void find_sights(const lwi_search *search, const double per_metre[2], float *sights)
{
    const lw_flora_stand *list = search->list;
    uint32_t counts[LW_FLORA_MAX_SPECIES] = {0}, species = search->content->species_count;
    for (size_t i = 0; i < list->seeds.count; i++)
        counts[list->seeds.at[i].species]++;
    for (uint32_t a = 0; a < species; a++) {
        double sight = 0;
        for (uint32_t b = 0; counts[a] && b < species; b++) {
            if (counts[b] >= counts[a])
                sight = LWI_MAX(sight, lwi_least_spacing(search->content, a, b));
        }
        for (size_t i = 0; i < 2; i++)
            sights[2 * a + i] = (float)((sight + SIGHT_SLACK) * per_metre[i]);
    }
}

lw_status lwi_thin(lwi_search *search, const lwi_rect *block)
{
    lw_flora_stand *list = search->list;
    size_t count = list->seeds.count, padded = (count / LWI_RIVAL_PADDING + 1) * LWI_RIVAL_PADDING;
    if (count == 0)
        return LW_OK;
    double per_metre[2];
    float sights[2 * LW_FLORA_MAX_SPECIES];
    lwi_rivals rivals = {.bins = lay_bins(search, block, per_metre),
                         .count = (uint32_t)count,
                         .species_count = search->content->species_count,
                         .squares = search->content->squares,
                         .sights = sights};
    if (!LWI_LIST_ROOM(list->context, list->rivals, COLUMNS * padded) ||
        !LWI_LIST_ROOM(list->context, list->chosen, count) ||
        !LWI_LIST_ROOM(list->context, list->bins,
                       (size_t)rivals.bins.count[0] * rivals.bins.count[1] + 2))
        return lwi_fail_memory(search->error);
    uint32_t **columns[COLUMNS] = {&rivals.feet[0], &rivals.feet[1], &rivals.feet[2],
                                   &rivals.species, &rivals.order,   &rivals.lost};
    for (size_t i = 0; i < COLUMNS; i++) {
        *columns[i] = list->rivals.at + i * padded;
        memset(*columns[i] + count, 0, (padded - count) * sizeof(uint32_t));
    }
    memset(rivals.lost, 0, count * sizeof *rivals.lost);
    find_sights(search, per_metre, sights);
    sort_rivals(search, &rivals);
    search->flora->kernels->contend(&rivals);
    for (size_t i = 0; i < count; i++)
        list->seeds.at[i].lost = rivals.lost[list->chosen.at[i]];
    return LW_OK;
}
