/* What follows from the species together: who yields to whom, and from how far. */
#include "flora/content.h"
#include "flora/thinning.h"

/* A cell is made wide enough to hold about so many seeds. */
#define SEEDS_A_CELL 4

/* The most seeds of the sparser of two species in a square of their spacing. More would be sown
 * only to crowd each other out, at a cost that grows with their square. */
#define MOST_CROWDING 64

/* Metres that a ring or two feet may span once they are scaled. */
#define WIDEST 200

/* A plant keeps this share of its crown, up to so many metres, from overhanging a road's edge. */
#define BERTH_SHARE 0.5
#define MOST_BERTH 1.5

/* Metres by which the thinning widens a spacing, since it rounds each foot to quanta. */
#define ROUNDING (4 / LWI_QUANTA)

/* So that neither that nor a planet's curve puts a plant too near the host that it rings. */
#define RING_SLACK 0.99

static void describe(lwi_species *species)
{
    const lw_flora_species_desc *desc = &species->desc;
    for (uint32_t i = 0; i < desc->spacing_count; i++)
        species->has_hosts |= desc->spacings[i].most > 0;
    species->visible = desc->visible_distance;
    species->seeds = species->has_hosts ? 0 : desc->density / LWI_HECTARE;
    species->lean = lwi_sin(desc->tilt) / lwi_cos(desc->tilt);
    species->footing = LWI_MAX(desc->collision_radius, desc->trunk_radius);
    species->berth =
        desc->scale[1] * species->footing + LWI_MIN(BERTH_SHARE * desc->crown_radius, MOST_BERTH);
    for (double side = LWI_SOWING_CELL;
         species->level + 1 < LWI_SOWING_LEVELS && species->seeds * side * side < SEEDS_A_CELL;
         side *= 2)
        species->level++;
}

static lw_status join_hosts(lwi_flora_content *content, lwi_species *guest, lw_error *error)
{
    for (uint32_t i = 0; i < guest->desc.spacing_count; i++) {
        lwi_species *host = &content->species[guest->others[i]];
        double ring = guest->desc.spacings[i].most * host->desc.scale[1];
        if (ring == 0)
            continue;
        if (host->has_hosts)
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "species \"%s\" grows round \"%s\", which has hosts of its own",
                            guest->name, host->name);
        LWI_TRY(lwi_check_range("a spacing's most times its host's scale", ring, 0, WIDEST, error));
        guest->visible = LWI_MIN(guest->visible, host->visible);
        guest->seeds += guest->desc.density * host->seeds;
        host->ring = LWI_MAX(host->ring, ring);
        content->widest_ring = LWI_MAX(content->widest_ring, ring);
    }
    return LW_OK;
}

static double usual_spacing(const lw_flora_species_desc *a, const lw_flora_species_desc *b)
{
    double feet = a->collision_radius * a->scale[1] + b->collision_radius * b->scale[1];
    return LWI_MAX(LWI_MIN(a->spacing, b->spacing), LWI_MIN(feet, WIDEST));
}

static void fill_spacings(lwi_flora_content *content)
{
    size_t count = content->species_count;
    for (size_t i = 0; i < count * count; i++)
        content->least[i] = -1;
    for (size_t a = 0; a < count; a++) {
        const lwi_species *species = &content->species[a];
        for (uint32_t i = 0; i < species->desc.spacing_count; i++) {
            size_t b = species->others[i];
            double least = species->desc.spacings[i].least;
            if (species->desc.spacings[i].most > 0)
                least = LWI_MAX(
                    RING_SLACK * least * content->species[b].desc.scale[0] - 2 * ROUNDING, 0);
            least = LWI_MAX(least, content->least[a * count + b]);
            content->least[a * count + b] = content->least[b * count + a] = least;
        }
    }
    for (size_t i = 0; i < count * count; i++) {
        if (content->least[i] < 0)
            content->least[i] =
                usual_spacing(&content->species[i / count].desc, &content->species[i % count].desc);
        double quanta = content->least[i] > 0 ? (content->least[i] + ROUNDING) * LWI_QUANTA : 0;
        content->squares[i] = (float)(quanta * quanta);
    }
}

/* A seed bears on those that it can crowd out, and through them on the plants that ring them. */
static lw_status find_halo(lwi_flora_content *content, uint32_t index, lw_error *error)
{
    lwi_species *species = &content->species[index];
    for (uint32_t i = 0; i < content->species_count; i++) {
        const lwi_species *other = &content->species[i];
        double least = lwi_least_spacing(content, index, i);
        if (LWI_MIN(species->seeds, other->seeds) * least * least > MOST_CROWDING)
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "species \"%s\" is too dense for its spacing of %g m from \"%s\"",
                            species->name, least, other->name);
        species->rank += other->visible < species->visible;
        if (other->visible <= species->visible)
            species->halo = LWI_MAX(species->halo, other->ring + least + 2 * ROUNDING);
    }
    species->is_cover = (species->level == 0 || species->has_hosts) && species->ring == 0 &&
                        species->desc.collision_radius == 0;
    content->widest_berth = LWI_MAX(content->widest_berth, species->berth);
    return LW_OK;
}

static void widen_hosts(lwi_flora_content *content, const lwi_species *guest)
{
    for (uint32_t i = 0; i < guest->desc.spacing_count; i++) {
        lwi_species *host = &content->species[guest->others[i]];
        if (guest->desc.spacings[i].most > 0)
            host->halo = LWI_MAX(host->halo, guest->halo + host->ring);
    }
}

lw_status lwi_relate_species(lwi_flora_content *content, uint32_t *fault, lw_error *error)
{
    uint32_t count = content->species_count;
    for (uint32_t i = 0; i < count; i++)
        describe(&content->species[i]);
    for (*fault = 0; *fault < count; ++*fault)
        LWI_TRY(join_hosts(content, &content->species[*fault], error));
    fill_spacings(content);
    for (*fault = 0; *fault < count; ++*fault)
        LWI_TRY(find_halo(content, *fault, error));
    for (uint32_t i = 0; i < count; i++)
        widen_hosts(content, &content->species[i]);
    return LW_OK;
}
