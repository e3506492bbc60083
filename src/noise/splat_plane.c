/* Splats on the endless plane. Each cell of a grid seeds its own, so they are drawn when a search
 * needs them, and any two windows agree. Only faults, which have no end, are stored. */
#include "core/memory.h"
#include "noise/splat_flat.h"
#include "noise/splat_law.h"

/* The mean number of splats, or of clusters, in a cell. Their number is Poisson, so no trace of the
 * grid remains. Under even placement a cell holds exactly one. */
#define MEAN_IN_CELL 4

/* Quanta. A class whose splats would lie a million times `extent` apart is left out. */
#define WIDEST_CELL 0x1p44

static void tabulate_poisson(uint32_t at_most[LWI_CELL_ROOM])
{
    double chance = lwi_exp(-MEAN_IN_CELL), sum = 0;
    for (int count = 0; count < LWI_CELL_ROOM; count++) {
        sum += chance;
        at_most[count] = (uint32_t)LWI_MIN(sum * 0x1p32, UINT32_MAX);
        chance *= (double)MEAN_IN_CELL / (count + 1);
    }
    at_most[LWI_CELL_ROOM - 1] = UINT32_MAX;
}

static double cell_side(const lw_splat_desc *desc, double share)
{
    double members = desc->placement == LW_PLACEMENT_EVEN ? 1 : MEAN_IN_CELL;
    if (desc->placement == LW_PLACEMENT_CLUSTERED)
        members *= desc->cluster_size * share;
    return LWI_SPLAT_QUANTA * sqrt(members / (desc->count * share));
}

/* The class of the splats whose rank by size lies between two shares. */
static void add_class(lw_splat *splat, double from, double to)
{
    const lw_splat_desc *desc = &splat->desc;
    lwi_splat_flat *flat = &splat->flat;
    double share = to - from;
    if (share <= 0 || cell_side(desc, share) > WIDEST_CELL)
        return;
    lwi_size_class *sizes = &flat->classes[flat->class_count];
    sizes->key = lwi_splat_key(desc, flat->class_count++);
    /* Clusters are shared by all classes, so their grid must be the very same. */
    sizes->cell = (int64_t)cell_side(desc, desc->placement == LW_PLACEMENT_CLUSTERED ? 1 : share);
    sizes->per_cluster = desc->cluster_size * share;
    for (int i = 0; i <= LWI_RADIUS_STEPS; i++) {
        double rank = lwi_lerp(from, to, (double)i / LWI_RADIUS_STEPS);
        sizes->radii[i] = lwi_splat_radius(desc, rank) * flat->quanta_per_metre;
        sizes->reach = LWI_MAX(sizes->reach, (int32_t)sizes->radii[i] + 1);
    }
    for (int i = 0; i < LWI_RADIUS_STEPS; i++) {
        double a = sizes->radii[i], b = sizes->radii[i + 1], weight = share / LWI_RADIUS_STEPS;
        flat->radius_mean += weight * (a + b) / 2;
        flat->radius_mean_square += weight * (a * a + a * b + b * b) / 3;
    }
}

static void plan_classes(lw_splat *splat)
{
    const lw_splat_desc *desc = &splat->desc;
    lwi_splat_flat *flat = &splat->flat;
    double radius = desc->max_radius, to = 1;
    for (int i = 0; i < LWI_SPLAT_CLASSES; i++) {
        radius /= 2;
        double from = lwi_splat_share_below(desc, radius);
        add_class(splat, from, to);
        to = from;
    }
    tabulate_poisson(flat->at_most);
    flat->cluster_key = lwi_cluster_key(desc, 0);
    if (desc->placement == LW_PLACEMENT_CLUSTERED)
        flat->cluster_radius =
            floor(desc->cluster_spread * cell_side(desc, 1) / sqrt(MEAN_IN_CELL));

    lwi_splat_tally tally = lwi_splat_tally_start(splat);
    double cover = desc->count * lwi_patch_area(splat, flat->radius_mean_square);
    tally.variance = cover * tally.profile_mean_square;
    tally.bulk = cover * tally.profile_mean;
    lwi_splat_normalise(splat, &tally);
}

/* Faults cross the disc through the corners of the square of `extent`, and are measured over it. */
static bool draw_faults(lw_splat *splat)
{
    const lw_splat_desc *desc = &splat->desc;
    lwi_fault *faults = splat->flat.faults = lwi_alloc(splat->context, desc->count, sizeof *faults);
    if (!faults)
        return false;
    lwi_splat_tally tally = {0};
    for (uint32_t i = 0; i < desc->count; i++) {
        uint64_t key = lwi_splat_key(desc, i);
        double angle = 2 * LWI_PI * lwi_uniform(key, LWI_DRAW_X);
        double away = (2 * lwi_uniform(key, LWI_DRAW_Y) - 1) * desc->fault_offset;
        double x = lwi_cos(angle), y = lwi_sin(angle);
        faults[i] = (lwi_fault){{x, y}, (x + y + away * sqrt(2)) * LWI_SPLAT_QUANTA / 2};
        double mean = -2 / LWI_PI * (lwi_asin(away) + away * sqrt(1 - away * away));
        tally.mean += mean;
        tally.variance += 1 - mean * mean;
    }
    lwi_splat_normalise(splat, &tally);
    return true;
}

bool lwi_splat_make_plane(lw_splat *splat)
{
    if (splat->profile == LW_PROFILE_FAULT)
        return draw_faults(splat);
    plan_classes(splat);
    return true;
}

/* `key` is the splat's own. */
static inline void offer(lwi_search *search, const lwi_size_class *sizes, int64_t x, int64_t y,
                         uint64_t key)
{
    if (!lwi_search_reaches(search, x, y, sizes->reach))
        return;
    uint64_t bits = lwi_draw(key, LWI_DRAW_TRAITS);
    uint32_t traits = (uint32_t)(bits >> 32), step = (uint32_t)(bits >> 24) % LWI_RADIUS_STEPS;
    double radius =
        lwi_lerp(sizes->radii[step], sizes->radii[step + 1], (uint32_t)(bits & 0xffffff) * 0x1p-24);
    if (search->splat->guide)
        traits = lwi_splat_steer(search->splat, (double)x / LWI_SPLAT_QUANTA,
                                 (double)y / LWI_SPLAT_QUANTA, traits);
    lwi_search_offer(search, x, y, (int32_t)(radius + 0.5), traits);
}

static void offer_cluster(lwi_search *search, const lwi_size_class *sizes, int64_t x, int64_t y,
                          uint64_t cluster)
{
    double radius = search->splat->flat.cluster_radius;
    if (!lwi_search_reaches(search, x, y, sizes->reach + (int64_t)radius))
        return;
    uint64_t key = lwi_mix(cluster ^ sizes->key);
    uint32_t count = (uint32_t)(sizes->per_cluster + lwi_uniform(key, 0));
    for (uint32_t i = 1; i <= count; i++) {
        uint64_t own = lwi_draw(key, i);
        double offset[2];
        lwi_splat_scatter(own, offset);
        offer(search, sizes, x + (int64_t)(offset[0] * radius), y + (int64_t)(offset[1] * radius),
              own);
    }
}

static uint32_t count_in_cell(const lw_splat *splat, uint64_t key)
{
    if (splat->desc.placement == LW_PLACEMENT_EVEN)
        return 1;
    uint32_t count = 0;
    for (int i = 0; i < LWI_CELL_ROOM; i++)
        count += (uint32_t)key > splat->flat.at_most[i];
    return count;
}

void lwi_search_plane_row(lwi_search *search, const lwi_size_class *sizes, int64_t first,
                          int64_t last, int64_t row)
{
    const lw_splat *splat = search->splat;
    bool clustered = splat->desc.placement == LW_PLACEMENT_CLUSTERED;
    uint64_t row_key = lwi_draw(clustered ? splat->flat.cluster_key : sizes->key, (uint64_t)row);
    double step = (double)sizes->cell * 0x1p-32;
    for (int64_t column = first; column <= last; column++) {
        uint64_t key = lwi_draw(row_key, (uint64_t)column);
        for (uint32_t i = count_in_cell(splat, key); i > 0; i--) {
            uint64_t own = lwi_draw(key, i);
            int64_t x = column * sizes->cell + (int64_t)((uint32_t)own * step);
            int64_t y = row * sizes->cell + (int64_t)((uint32_t)(own >> 32) * step);
            if (clustered)
                offer_cluster(search, sizes, x, y, own);
            else
                offer(search, sizes, x, y, own);
        }
    }
}
