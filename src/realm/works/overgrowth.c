/* The plants that have taken root on a ruin, from the species that suit its climate. */
#include "core/random.h"
#include "realm/works/works.h"

/* Metres: the heights of a weed, and of the tallest tree that masonry bears. */
#define WEED 0.4
#define GROWN 7.0

/* How far chance may outweigh a poor match in height, as a factor. */
#define VARIETY 2.5

#define NOT_ON_STONE                                                                               \
    (LW_FLORA_IN_SEA | LW_FLORA_IN_LAKES | LW_FLORA_IN_RIVERS | LW_FLORA_IN_GRAIN |                \
     LW_FLORA_IN_GREENS | LW_FLORA_IN_HEDGES)

typedef struct choice {
    uint32_t count;
    uint16_t species[LW_FLORA_MAX_SPECIES];
    float heights[LW_FLORA_MAX_SPECIES];
} choice;

static bool bears(const double range[4], double value)
{
    return value > (range[0] + range[1]) / 2 && value < (range[2] + range[3]) / 2;
}

static void find_species(const lw_realm *realm, uint32_t town, choice *out)
{
    double temperature, rainfall;
    lwi_works_climate(&realm->towns[town].facts, &temperature, &rainfall);
    lw_flora_species_desc desc;
    out->count = 0;
    for (uint32_t i = 0; lw_flora_get_species(realm->flora, i, &desc, sizeof desc) == LW_OK; i++) {
        if (desc.flags & NOT_ON_STONE || desc.form == LW_TREE_VINE || desc.density == 0 ||
            desc.height > 2 * GROWN || !bears(desc.temperature, temperature) ||
            !bears(desc.rainfall, rainfall))
            continue;
        out->species[out->count] = (uint16_t)i;
        out->heights[out->count++] = (float)desc.height;
    }
}

static uint16_t choose(const choice *from, double growth, uint64_t key)
{
    double wanted = lwi_lerp(WEED, GROWN, growth * growth), least = INFINITY;
    uint16_t best = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        double ratio = from->heights[i] / wanted;
        double misfit = LWI_MAX(ratio, 1 / ratio) * lwi_lerp(1, VARIETY, lwi_uniform(key, i));
        if (misfit < least) {
            least = misfit;
            best = from->species[i];
        }
    }
    return best;
}

lw_status lwi_works_overgrow(lw_realm *realm, uint32_t town, const lw_structure *ruin,
                             lw_error *error)
{
    if (realm->towns[town].facts.abandoned == 0)
        return LW_OK;
    choice species;
    find_species(realm, town, &species);
    lw_flora_plant *plants = lwi_alloc_zero(realm->context, ruin->spot_count, sizeof *plants);
    if (!plants)
        return lwi_fail_memory(error);
    uint64_t key = lwi_draw(realm->towns[town].plan->seed, realm->works->facts.job.index);
    size_t count = 0;
    for (size_t i = 0; i < ruin->spot_count && species.count; i++) {
        const lw_structure_spot *spot = &ruin->spots[i];
        if (spot->kind != LW_STRUCTURE_SPOT_PLANT)
            continue;
        memcpy(plants[count].position, spot->position, sizeof spot->position);
        plants[count++].species = choose(&species, spot->growth, lwi_draw(key, i));
    }
    lw_status status = count ? lw_flora_place(realm->flora, plants, count, NULL, error) : LW_OK;
    lwi_free(plants);
    return status;
}
