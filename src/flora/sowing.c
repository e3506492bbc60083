/* Sowing a block's seeds, as densely as the climate lets each species.
 *
 * The climate is taken at the corners of a species' cells and blended between them. */
#include "flora/sowing.h"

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
    lw_flora_stand *list = search->list;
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
    if (!lwi_sample_crops(search, count))
        return false;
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

/* Sets the list's `vigour` to the share of its seeds that a species sows at each node; false if it
 * sows none. */
static bool find_vigour(const lwi_sower *sow, const lattice *grid)
{
    lw_flora_stand *list = sow->search->list;
    bool any = false;
    for (size_t row = 0, i = 0; row < grid->count[1]; row++) {
        for (size_t column = 0; column < grid->count[0]; column++, i++) {
            double vigour = lwi_vigour_at(sow, i);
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

bool lwi_sift(const lwi_sower *sow)
{
    const lw_flora_species_desc *desc = &sow->species->desc;
    const lwi_search *search = sow->search;
    lw_flora_stand *list = search->list;
    lwi_survey_room *room = &list->room;
    size_t count = room->candidate_count, kept = 0;
    room->candidate_count = 0;
    if (!LWI_LIST_ROOM(list->context, list->seeds, list->seeds.count + count))
        return false;
    uint64_t key = sow->species->key;
    lwi_vec3 shift = lwi_scale(
        (lwi_vec3){lwi_third_of(key, 0), lwi_third_of(key, 1), lwi_third_of(key, 2)}, CLUMP_SPREAD);
    double per_clump = 1 / desc->clump_size;
    for (size_t i = 0; i < count; i++) {
        room->feet[i] = lwi_spot_foot(&search->flora->datum, room->candidates[i].spot);
        room->probes[i] = lwi_add(lwi_scale(room->feet[i], per_clump), shift);
        room->values[i] = 0;
    }
    if (desc->clumping > 0)
        lw_noise_points(search->flora->patches, (const double *)room->probes, count, room->values);
    for (uint32_t i = 0; i < count; i++) {
        /* Only from 0 to 1 does this count, since no candidate has less than 0 to spare. */
        double gap = (CLUMP_CORE - room->values[i]) * (1 / (CLUMP_CORE - CLUMP_EDGE));
        const lwi_candidate *one = &room->candidates[i];
        room->seeds[kept] = i;
        kept += (one->spare > one->vigour * desc->clumping) |
                (one->spare > one->vigour * desc->clumping * gap);
    }
    kept = lwi_weed(sow, kept);
    for (size_t i = 0; i < kept; i++) {
        const lwi_candidate *one = &room->candidates[room->seeds[i]];
        bool wanted = search->wanted[sow->index] & lwi_rect_holds(sow->block, one->spot);
        list->seeds.at[list->seeds.count++] = (lwi_seed){
            .foot = room->feet[room->seeds[i]],
            .id = wild_id(one->draw),
            .host = one->host,
            .sounding = wanted ? lwi_sounding_near(&search->lattice, one->spot, one->draw) : 0,
            .species = (uint16_t)sow->index,
            .wanted = wanted,
            .is_cover = sow->species->is_cover};
    }
    return true;
}

static bool sow_cell(const lwi_sower *sow, const lattice *grid, size_t column, size_t row)
{
    lwi_survey_room *room = &sow->search->list->room;
    const float *near = sow->search->list->vigour.at + row * grid->count[0] + column,
                *far = near + grid->count[0];
    const double corners[4] = {near[0], near[1], far[0], far[1]};
    double peak = LWI_MAX(LWI_MAX(corners[0], corners[1]), LWI_MAX(corners[2], corners[3])),
           side = grid->side;
    if (peak == 0)
        return true;
    uint64_t key = lwi_draw(sow->species->key, grid->face);
    key =
        lwi_draw(lwi_draw(key, (uint64_t)grid->first[0] + column), (uint64_t)grid->first[1] + row);
    size_t count = (size_t)(sow->species->seeds * side * side * peak + lwi_uniform(key, 0));
    const lwi_spot corner = node_spot(grid, column, row);
    const lwi_rect rect = sow->rect;
    for (size_t i = 1; i <= count; i++) {
        uint64_t draw = lwi_draw(key, i), place = lwi_mix(draw);
        double u = lwi_third_of(place, 0), v = lwi_third_of(place, 1);
        lwi_spot spot = {rect.face, {corner.at[0] + u * side, corner.at[1] + v * side}};
        if (!lwi_rect_holds(&rect, spot))
            continue;
        double vigour =
            lwi_lerp(lwi_lerp(corners[0], corners[1], u), lwi_lerp(corners[2], corners[3], u), v);
        double spare = vigour - peak * lwi_third_of(place, 2);
        room->candidates[room->candidate_count] =
            (lwi_candidate){spot, draw, vigour, spare, LWI_NO_HOST};
        room->candidate_count += spare > 0;
        if (room->candidate_count == LWI_SITES && !lwi_sift(sow))
            return false;
    }
    return true;
}

static bool sow_species(const lwi_sower *sow, const lattice *grid)
{
    size_t from[2], to[2];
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
    return lwi_sift(sow);
}

static bool sows_at(const lwi_search *search, uint32_t index, uint32_t level)
{
    const lwi_species *species = &search->content->species[index];
    return search->sown[index] && !species->has_hosts && species->level == level &&
           species->seeds > 0;
}

/* The part of `rect` that is within a species' own halo; false if there is none. */
static bool narrow(lwi_sower *sow, const lwi_rect *rect)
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
        lwi_sower sow = {search, block, .index = i, .species = &search->content->species[i]};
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

lw_status lwi_sow(lwi_search *search, const lwi_rect *block)
{
    search->list->seeds.count = search->list->room.candidate_count = 0;
    search->lattice = lwi_lay_soundings(&search->flora->datum, block);
    for (uint32_t level = 0; level < LWI_SOWING_LEVELS; level++) {
        if (!sow_level(search, block, level))
            return lwi_fail_memory(search->error);
    }
    size_t hosts = search->list->seeds.count;
    for (uint32_t i = 0; i < search->content->species_count; i++) {
        lwi_sower sow = {search, block, .index = i, .species = &search->content->species[i]};
        if (search->sown[i] && sow.species->has_hosts && !lwi_sow_guests(&sow, hosts))
            return lwi_fail_memory(search->error);
    }
    return LW_OK;
}
