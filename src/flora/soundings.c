/* Slope and soil for ground cover, from a lattice of soundings that its many plants share.
 *
 * A plant takes one of the nodes about it at random, so the lattice does not show. Its height is
 * its own, and where that is far from the node's plane it stands on a step that the lattice missed.
 */
#include "flora/search.h"

/* Metres between nodes on flat ground, and on a planet's face, which shrinks toward its edges. */
#define FLAT_STEP 4.0
#define ROUND_STEP 6.0

/* A plant that is this many metres off the plane counts as on a slope of 1. */
#define STEP_HEIGHT 1.5

enum {
    FOR_HEIGHT = 1,
    FOR_ALL = 2
};

lwi_sounding_lattice lwi_lay_soundings(const lwi_datum *datum, const lwi_rect *block)
{
    lwi_sounding_lattice lattice = {.step = datum->radius > 0 ? ROUND_STEP : FLAT_STEP};
    lattice.per_step = 1 / lattice.step;
    for (int i = 0; i < 2; i++) {
        lattice.first[i] = floor(block->least[i] * lattice.per_step);
        lattice.count[i] =
            (uint32_t)(floor(block->most[i] * lattice.per_step + 1) - lattice.first[i]) + 2;
    }
    return lattice;
}

/* Lists in the room's `seeds` the next nodes from `*at` that have a use; gives their count. */
static size_t next_nodes(lw_flora_stand *list, uint32_t *at, uint8_t use)
{
    size_t count = 0;
    for (; *at < list->uses.count && count < LWI_SITES; ++*at) {
        list->room.seeds[count] = *at;
        count += (list->uses.at[*at] & use) != 0;
    }
    return count;
}

static void find_positions(const lwi_search *search, uint32_t face, size_t count)
{
    const lw_flora *flora = search->flora;
    const lwi_sounding_lattice *lattice = &search->lattice;
    lwi_survey_room *room = &search->list->room;
    for (size_t i = 0; i < count; i++) {
        uint32_t column = room->seeds[i] % lattice->count[0],
                 row = room->seeds[i] / lattice->count[0];
        lwi_spot spot = {face,
                         {(lattice->first[0] + column) * lattice->step,
                          (lattice->first[1] + row) * lattice->step}};
        room->feet[i] = lwi_spot_foot(&flora->datum, spot);
    }
    flora->terrain->kernels->heights(flora->terrain, (const double *)room->feet, count, 0,
                                     room->altitudes);
    for (size_t i = 0; i < count; i++)
        search->list->soundings.at[room->seeds[i]].position =
            lwi_datum_lift(&flora->datum, room->feet[i], room->altitudes[i]);
}

static void find_planes(const lwi_search *search, size_t count)
{
    lwi_survey_room *room = &search->list->room;
    lwi_sounding *soundings = search->list->soundings.at;
    for (size_t i = 0; i < count; i++) {
        lwi_sounding *node = &soundings[room->seeds[i]];
        lwi_vec3 normal =
            lwi_unit(lwi_cross(lwi_sub(node[search->lattice.count[0]].position, node->position),
                               lwi_sub(node[1].position, node->position)));
        bool upward = lwi_dot(normal, lwi_datum_up(&search->flora->datum, node->position)) > 0;
        room->sites[i].normal = node->normal = lwi_scale(normal, upward ? 1 : -1);
        room->sites[i].root = node->position;
    }
    lwi_survey_soil(search, count);
    for (size_t i = 0; i < count; i++)
        soundings[room->seeds[i]].fertility = room->fertility[i];
}

bool lwi_take_soundings(const lwi_search *search, const lwi_rect *block)
{
    lw_flora_stand *list = search->list;
    size_t row = search->lattice.count[0], nodes = row * search->lattice.count[1];
    list->uses.count = 0;
    for (size_t i = 0; i < list->chosen.count; i++) {
        const lwi_seed *seed = &list->seeds.at[list->chosen.at[i]];
        if (!seed->is_cover)
            continue;
        if (list->uses.count == 0) {
            if (!LWI_LIST_ROOM(list->context, list->uses, nodes) ||
                !LWI_LIST_ROOM(list->context, list->soundings, nodes))
                return false;
            memset(list->uses.at, 0, list->uses.count = nodes);
        }
        list->uses.at[seed->sounding] = FOR_HEIGHT | FOR_ALL;
        list->uses.at[seed->sounding + 1] |= FOR_HEIGHT;
        list->uses.at[seed->sounding + row] |= FOR_HEIGHT;
    }
    for (uint32_t at = 0; at < list->uses.count;)
        find_positions(search, block->face, next_nodes(list, &at, FOR_HEIGHT));
    for (uint32_t at = 0; at < list->uses.count;)
        find_planes(search, next_nodes(list, &at, FOR_ALL));
    return true;
}

void lwi_sound_sites(const lwi_search *search, size_t count)
{
    const lwi_datum *datum = &search->flora->datum;
    lwi_survey_room *room = &search->list->room;
    for (size_t i = 0; i < count; i++) {
        const lwi_sounding *node =
            &search->list->soundings.at[search->list->seeds.at[room->seeds[i]].sounding];
        lwi_site *site = &room->sites[i];
        site->root = lwi_datum_lift(datum, room->feet[i], room->altitudes[i]);
        site->normal = node->normal;
        double rise = LWI_MAX(lwi_dot(node->normal, lwi_datum_up(datum, site->root)), 1e-3);
        double off = fabs(lwi_dot(lwi_sub(site->root, node->position), node->normal));
        site->slope = LWI_MAX(sqrt(LWI_MAX(1 - rise * rise, 0)), off / STEP_HEIGHT) / rise;
        room->fertility[i] = node->fertility;
    }
    lwi_survey_water(search->flora, room->feet, room->altitudes, count, room->sites);
}
