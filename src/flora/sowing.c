/* Sowing a block's seeds, as densely as the climate lets each species.
 *
 * The climate is taken at the corners of a species' cells and blended between them. */
#include "flora/search.h"

#include "core/random.h"

/* Glades and groves: metres across, and the most that they change a half-open forest's cover. */
#define GLADE_SIZE 260.0
#define GLADE_DEPTH 0.7

/* A clump fades in between these values of the noise, and so covers about half of the ground. */
#define CLUMP_EDGE (-0.12)
#define CLUMP_CORE 0.18

/* Cells of the noise over which the species' clumps are spread, so that they do not coincide. */
#define CLUMP_SPREAD 4096.0

/* The corners of some cells of one level. */
typedef struct lattice {
    uint32_t face;
    double side;
    int64_t first[2];
    size_t count[2];
} lattice;

typedef struct sower {
    lwi_search *search;
    const lwi_rect *block;
    lwi_rect rect; /* Beyond which no seed is kept. */
    uint32_t index;
    const lwi_species *species;
} sower;

static int64_t cell_of(const lattice *grid, double coordinate)
{
    return (int64_t)floor(coordinate / grid->side);
}

static lwi_spot node_spot(const lattice *grid, size_t column, size_t row)
{
    return (lwi_spot){grid->face,
                      {(double)(grid->first[0] + (int64_t)column) * grid->side,
                       (double)(grid->first[1] + (int64_t)row) * grid->side}};
}

/* The list's `nodes` are spent. */
static bool sample_climate(const lwi_search *search, const lattice *grid)
{
    const lw_flora *flora = search->flora;
    lw_flora_list *list = search->list;
    size_t count = grid->count[0] * grid->count[1];
    if (!LWI_LIST_ROOM(list->context, list->nodes, count) ||
        !LWI_LIST_ROOM(list->context, list->climates, count) ||
        !LWI_LIST_ROOM(list->context, list->vigour, count))
        return false;
    lwi_vec3 *nodes = list->nodes.at;
    for (size_t row = 0, i = 0; row < grid->count[1]; row++)
        for (size_t column = 0; column < grid->count[0]; column++)
            nodes[i++] = lwi_spot_foot(&flora->datum, node_spot(grid, column, row));
    flora->terrain->kernels->climate(flora->terrain, (const double *)nodes, count,
                                     list->climates.at);
    for (size_t i = 0; i < count; i++)
        nodes[i] = lwi_scale(nodes[i], 1 / GLADE_SIZE);
    lw_noise_points(flora->patches, (const double *)nodes, count, list->vigour.at);
    for (size_t i = 0; i < count; i++) {
        double cover = lwi_clamp(list->climates.at[i].forest, 0, 1);
        cover += GLADE_DEPTH * 4 * cover * (1 - cover) * list->vigour.at[i];
        list->climates.at[i].forest = lwi_tidy(lwi_clamp(cover, 0, 1));
    }
    return true;
}

static double vigour_in(const lw_flora_species_desc *desc, const lwi_local_climate *climate)
{
    double vigour = lwi_thriving(desc->temperature, climate->temperature);
    if (vigour > 0)
        vigour *= lwi_thriving(desc->rainfall, climate->rainfall) *
                  lwi_thriving(desc->forest, climate->forest);
    return vigour;
}

/* Sets the list's `vigour` to the share of its seeds that a species sows at each node; false if it
 * sows none. */
static bool find_vigour(const sower *sow, const lattice *grid)
{
    lw_flora_list *list = sow->search->list;
    bool any = false;
    for (size_t row = 0, i = 0; row < grid->count[1]; row++) {
        for (size_t column = 0; column < grid->count[0]; column++, i++) {

            double vigour = vigour_in(&sow->species->desc, &list->climates.at[i]);
            if (vigour > 0)
                vigour *= lwi_spot_area(&sow->search->flora->datum, node_spot(grid, column, row));
            list->vigour.at[i] = lwi_tidy(vigour);
            any |= vigour > 0;
        }
    }
    return any;
}

static uint64_t wild_id(uint64_t draw)
{
    return lwi_mark_id(LWI_ID_WILD_PLANT, draw >> (64 - LWI_MARK_BITS));
}

static bool sow_cell(const sower *sow, const lattice *grid, size_t column, size_t row)
{
    lw_flora_list *list = sow->search->list;
    const float *near = list->vigour.at + row * grid->count[0] + column,
                *far = near + grid->count[0];
    double peak = LWI_MAX(LWI_MAX(near[0], near[1]), LWI_MAX(far[0], far[1]));
    if (peak == 0)
        return true;
    uint64_t key = lwi_draw(sow->species->key, grid->face);
    key =
        lwi_draw(lwi_draw(key, (uint64_t)grid->first[0] + column), (uint64_t)grid->first[1] + row);
    size_t count =
        (size_t)(sow->species->seeds * grid->side * grid->side * peak + lwi_uniform(key, 0));
    if (!LWI_LIST_ROOM(list->context, list->seeds, list->seeds.count + count))
        return false;
    lwi_spot corner = node_spot(grid, column, row);
    bool wanted = sow->search->wanted[sow->index];
    for (size_t i = 1; i <= count; i++) {
        uint64_t draw = lwi_draw(key, i), place = lwi_mix(draw);
        double u = lwi_third_of(place, 0), v = lwi_third_of(place, 1),
               need = peak * lwi_third_of(place, 2);
        lwi_spot spot = {grid->face,
                         {corner.at[0] + u * grid->side, corner.at[1] + v * grid->side}};
        double vigour = lwi_lerp(lwi_lerp(near[0], near[1], u), lwi_lerp(far[0], far[1], u), v);
        if (!((need < vigour) & lwi_rect_holds(&sow->rect, spot)))
            continue;
        list->seeds.at[list->seeds.count++] =
            (lwi_seed){.foot = lwi_spot_foot(&sow->search->flora->datum, spot),
                       .id = wild_id(draw),
                       .need = (float)(need / vigour),
                       .host = LWI_NO_HOST,
                       .species = (uint16_t)sow->index,
                       .wanted = wanted & lwi_rect_holds(sow->block, spot)};
    }
    return true;
}

/* Drops those of the seeds from `first` on that fall between the clumps. */
static void clump(const sower *sow, size_t first)
{
    const lw_flora_species_desc *desc = &sow->species->desc;
    lw_flora_list *list = sow->search->list;
    lwi_survey_room *room = &list->room;
    uint64_t key = sow->species->key;
    lwi_vec3 shift = {lwi_third_of(key, 0), lwi_third_of(key, 1), lwi_third_of(key, 2)};
    shift = lwi_scale(shift, CLUMP_SPREAD);
    size_t kept = first;
    for (; first < list->seeds.count; first += LWI_SITES) {
        const lwi_seed *seeds = list->seeds.at + first;
        size_t count = LWI_MIN(list->seeds.count - first, LWI_SITES);
        for (size_t i = 0; i < count; i++)
            room->feet[i] = lwi_add(lwi_scale(seeds[i].foot, 1 / desc->clump_size), shift);
        lw_noise_points(sow->search->flora->patches, (const double *)room->feet, count,
                        room->values);
        for (size_t i = 0; i < count; i++) {
            double gap = desc->clumping * lwi_smoothstep(CLUMP_CORE, CLUMP_EDGE, room->values[i]);
            bool stays = seeds[i].need < 1 - gap;
            list->seeds.at[kept] = seeds[i];
            kept += stays;
        }
    }
    list->seeds.count = kept;
}

static bool sow_species(const sower *sow, const lattice *grid)
{
    size_t first = sow->search->list->seeds.count, from[2], to[2];
    for (int i = 0; i < 2; i++) {
        from[i] = (size_t)(cell_of(grid, sow->rect.least[i]) - grid->first[i]);
        to[i] = (size_t)(cell_of(grid, sow->rect.most[i]) - grid->first[i]);
    }
    for (size_t row = from[1]; row <= to[1]; row++) {
        for (size_t column = from[0]; column <= to[0]; column++) {
            if (!sow_cell(sow, grid, column, row))
                return false;
        }
    }
    if (sow->species->desc.clumping > 0)
        clump(sow, first);
    return true;
}

static bool sows_at(const lwi_search *search, uint32_t index, uint32_t level)
{
    const lwi_species *species = &search->content->species[index];
    return search->sown[index] && !species->has_hosts && species->level == level &&
           species->seeds > 0;
}

/* The part of `rect` that is within a species' own halo; false if there is none. */
static bool narrow(sower *sow, const lwi_rect *rect)
{
    lwi_rect own[LWI_FACES];
    uint32_t count =
        lwi_rects_round(&sow->search->flora->datum, sow->block, sow->species->halo, own);
    for (uint32_t i = 0; i < count; i++) {
        if (own[i].face != rect->face)
            continue;
        sow->rect = own[i];
        for (int axis = 0; axis < 2; axis++) {
            sow->rect.least[axis] = LWI_MAX(own[i].least[axis], rect->least[axis]);
            sow->rect.most[axis] = LWI_MIN(own[i].most[axis], rect->most[axis]);
        }
        return true;
    }
    return false;
}

static bool sow_rect(lwi_search *search, const lwi_rect *block, const lwi_rect *rect,
                     uint32_t level)
{
    lattice grid = {.face = rect->face, .side = LWI_SOWING_CELL << level};
    for (int i = 0; i < 2; i++) {
        grid.first[i] = cell_of(&grid, rect->least[i]);
        grid.count[i] = (size_t)(cell_of(&grid, rect->most[i]) - grid.first[i]) + 2;
    }
    if (!sample_climate(search, &grid))
        return false;
    for (uint32_t i = 0; i < search->content->species_count; i++) {
        sower sow = {search, block, .index = i, .species = &search->content->species[i]};
        if (sows_at(search, i, level) && find_vigour(&sow, &grid) && narrow(&sow, rect) &&
            !sow_species(&sow, &grid))
            return false;
    }
    return true;
}

static bool sow_level(lwi_search *search, const lwi_rect *block, uint32_t level)
{
    double halo = -1;
    for (uint32_t i = 0; i < search->content->species_count; i++) {
        if (sows_at(search, i, level))
            halo = LWI_MAX(halo, search->content->species[i].halo);
    }
    lwi_rect rects[LWI_FACES];
    uint32_t count = halo < 0 ? 0 : lwi_rects_round(&search->flora->datum, block, halo, rects);
    for (uint32_t i = 0; i < count; i++) {
        if (!sow_rect(search, block, &rects[i], level))
            return false;
    }
    return true;
}

lwi_vec3 lwi_ring_point(const lwi_datum *datum, lwi_vec3 host, double host_scale,
                        const lw_flora_spacing *rule, uint64_t draw)
{
    lwi_level_frame frame = lwi_level_frame_at(datum, host);
    double angle = 2 * LWI_PI * lwi_third_of(draw, 0);
    double radius = host_scale * lwi_lerp(rule->least, rule->most, lwi_third_of(draw, 1));
    lwi_vec3 way =
        lwi_add(lwi_scale(frame.across, lwi_cos(angle)), lwi_scale(frame.along, lwi_sin(angle)));
    return lwi_datum_foot(datum, lwi_add(host, lwi_scale(way, radius)));
}

static bool ring_host(const sower *sow, const lw_flora_spacing *rule, uint32_t index)
{
    const lw_flora *flora = sow->search->flora;
    const lw_flora_species_desc *desc = &sow->species->desc;
    lw_flora_list *list = sow->search->list;
    lwi_seed host = list->seeds.at[index];
    lwi_local_climate here;
    flora->terrain->kernels->climate(flora->terrain, (const double *)&host.foot, 1, &here);

    uint64_t key = lwi_draw(lwi_draw(host.id, LWI_DRAW_GUESTS), sow->species->key);
    size_t count = (size_t)(desc->density * vigour_in(desc, &here) + lwi_uniform(key, 0));
    if (!LWI_LIST_ROOM(list->context, list->seeds, list->seeds.count + count))
        return false;
    double scale = lwi_plant_scale(&flora->content->species[host.species], host.id);
    for (size_t i = 1; i <= count; i++) {
        uint64_t draw = lwi_draw(key, i), place = lwi_mix(draw);
        lwi_vec3 foot = lwi_ring_point(&flora->datum, host.foot, scale, rule, place);
        list->seeds.at[list->seeds.count++] =
            (lwi_seed){.foot = foot,
                       .id = wild_id(draw),
                       .need = (float)lwi_third_of(place, 2),
                       .host = index,
                       .species = (uint16_t)sow->index,
                       .wanted = sow->search->wanted[sow->index] &&
                                 lwi_rect_holds(sow->block, lwi_spot_of(&flora->datum, foot))};
    }
    return true;
}

/* Round the first so many seeds. */
static bool sow_guests(const sower *sow, size_t hosts)
{
    const lwi_species *species = sow->species;
    lw_flora_list *list = sow->search->list;
    size_t first = list->seeds.count;
    const lw_flora_spacing *rings[LW_FLORA_MAX_SPECIES] = {0};
    for (uint32_t i = 0; i < species->desc.spacing_count; i++)
        rings[species->others[i]] =
            species->desc.spacings[i].most > 0 ? &species->desc.spacings[i] : NULL;
    for (uint32_t i = 0; i < hosts; i++) {
        const lw_flora_spacing *ring = rings[list->seeds.at[i].species];
        if (ring && !ring_host(sow, ring, i))
            return false;
    }
    if (species->desc.clumping > 0)
        clump(sow, first);
    return true;
}

lw_status lwi_sow(lwi_search *search, const lwi_rect *block)
{
    search->list->seeds.count = 0;
    for (uint32_t level = 0; level < LWI_SOWING_LEVELS; level++) {
        if (!sow_level(search, block, level))
            return lwi_fail_memory(search->error);
    }
    size_t hosts = search->list->seeds.count;
    for (uint32_t i = 0; i < search->content->species_count; i++) {
        sower sow = {search, block, .index = i, .species = &search->content->species[i]};
        if (search->sown[i] && sow.species->has_hosts && !sow_guests(&sow, hosts))
            return lwi_fail_memory(search->error);
    }
    return LW_OK;
}
