/* From the seeds that kept their distance to the plants that the ground bears. */
#include "flora/search.h"

#include "core/random.h"
#include "terrain/features/internal.h"

/* Keeps in `chosen` only the seeds that are wanted and not lost, and their hosts. */
static void choose(lw_flora_stand *list)
{
    lwi_seed *seeds = list->seeds.at;
    uint32_t *chosen = list->chosen.at;
    size_t count = list->chosen.count, first = count;
    /* Backward, since hosts come before their guests. */
    for (size_t i = count; i-- > 0;) {
        lwi_seed *seed = &seeds[chosen[i]];
        bool stands = seed->wanted & !seed->lost;
        if (seed->host != LWI_NO_HOST) {
            stands &= !seeds[seed->host].lost;
            seeds[seed->host].hosts |= stands;
        }
        chosen[first - 1] = chosen[i];
        first -= stands | seed->hosts;
        seed->hosts = false;
    }
    list->chosen.count = count - first;
    memmove(chosen, chosen + first, list->chosen.count * sizeof *chosen);
}

/* Fills the room with the next of the chosen seeds, all ground cover or none; gives their count. */
static size_t take_batch(const lwi_search *search, size_t first)
{
    lw_flora_stand *list = search->list;
    const uint32_t *chosen = list->chosen.at + first;
    const lwi_seed *seeds = list->seeds.at;
    bool cover = seeds[*chosen].is_cover;
    size_t count = LWI_MIN(list->chosen.count - first, LWI_SITES);
    for (size_t i = 0; i < count; i++) {
        const lwi_seed *seed = &seeds[chosen[i]];
        if (seed->is_cover != cover)
            return i;
        list->room.seeds[i] = chosen[i];
        list->room.feet[i] = seed->foot;
        list->room.altitudes[i] = seed->altitude;
    }
    return count;
}

static lw_status heed_marks(const lwi_search *search, const lwi_rect *block)
{
    const lw_flora *flora = search->flora;
    lw_flora_stand *list = search->list;
    lwi_vec3 centre;
    double radius = lwi_rect_ball(&flora->datum, block, &centre) + search->content->widest_ring +
                    2 * search->content->widest_berth;
    list->marks.count = 0;
    lwi_mutex_lock(lwi_flora_lock(flora));
    bool fits =
        search->ignores_clearings ||
        lwi_marks_near(list->context, &flora->marks, LWI_ID_CLEARING, centre, radius, &list->marks);
    for (size_t i = 0; lwi_marks_living(&flora->marks, LWI_ID_WILD_PLANT) && i < list->chosen.count;
         i++) {
        lwi_seed *seed = &list->seeds.at[list->chosen.at[i]];
        seed->lost = lwi_marks_find(&flora->marks, seed->id) != NULL;
    }
    lwi_mutex_unlock(lwi_flora_lock(flora));
    for (size_t i = 0; list->marks.count && i < list->chosen.count; i++) {
        lwi_seed *seed = &list->seeds.at[list->chosen.at[i]];
        seed->lost |= lwi_is_cleared(&flora->datum, &list->marks,
                                     &search->content->species[seed->species], seed->foot);
    }
    return fits ? LW_OK : lwi_fail_memory(search->error);
}

static void find_altitudes(const lwi_search *search, size_t count)
{
    const lw_flora *flora = search->flora;
    lwi_survey_room *room = &search->list->room;
    flora->terrain->kernels->heights(flora->terrain, (const double *)room->feet, count, 0,
                                     room->altitudes);
    for (size_t i = 0; i < count; i++) {
        lwi_seed *seed = &search->list->seeds.at[room->seeds[i]];
        seed->altitude = room->altitudes[i];
        seed->wanted &=
            lwi_search_holds(search, lwi_datum_lift(&flora->datum, seed->foot, seed->altitude));
    }
}

/* Decides the fate of the room's seed at `place`. */
static lw_status judge(const lwi_search *search, size_t place)
{
    const lwi_survey_room *room = &search->list->room;
    lwi_seed *seeds = search->list->seeds.at, *seed = &seeds[room->seeds[place]];
    const lwi_species *species = &search->content->species[seed->species];
    double chance = lwi_site_suits(species, &room->sites[place]) *
                    lwi_thriving(species->desc.altitude, seed->altitude) *
                    lwi_thriving(species->desc.soil, room->fertility[place]);
    seed->lost = !(lwi_uniform(seed->id, LWI_DRAW_GROUND) < chance) ||
                 room->gaps[place] < species->berth ||
                 (seed->host != LWI_NO_HOST && seeds[seed->host].lost);
    if (seed->lost || !search->field || !search->field->edits)
        return LW_OK;
    return lwi_is_uprooted(search->field, species, room->sites[place].root, &seed->lost,
                           search->error);
}

/* `shown` is the altitude of the ground at the search's resolution. */
static bool hand_out(const lwi_search *search, const lwi_seed *seed, const lwi_site *site,
                     double shown)
{
    const lwi_species *species = &search->content->species[seed->species];
    lwi_vec3 away = {0, 0, 0};
    if (seed->host != LWI_NO_HOST)
        away = lwi_sub(seed->foot, search->list->seeds.at[seed->host].foot);
    lw_flora_plant plant = {.id = seed->id, .species = seed->species};
    lwi_pose_plant(search->flora, site, away, &plant);
    return lwi_list_add(search->flora, search->list, &plant,
                        lwi_plant_lift(species, site, plant.scale, shown - seed->altitude));
}

static lw_status root_batch(const lwi_search *search, size_t count)
{
    const lw_flora *flora = search->flora;
    const lwi_features *features = flora->terrain->features;
    lwi_survey_room *room = &search->list->room;
    if (search->list->seeds.at[room->seeds[0]].is_cover) {
        lwi_sound_sites(search, count);
    } else {
        lwi_survey_sites(flora, room, count);
        lwi_survey_soil(search, count);
    }
    lwi_overlays_gaps(&features->overlays, &features->datum, room->feet, count, room->gaps);
    if (search->resolution > 0)
        flora->terrain->kernels->heights(flora->terrain, (const double *)room->feet, count,
                                         search->resolution, room->altitudes);
    for (size_t i = 0; i < count; i++) {
        const lwi_seed *seed = &search->list->seeds.at[room->seeds[i]];
        LWI_TRY(judge(search, i));
        if (seed->wanted && !seed->lost &&
            !hand_out(search, seed, &room->sites[i], room->altitudes[i]))
            return lwi_fail_memory(search->error);
    }
    return LW_OK;
}

lw_status lwi_take_root(lwi_search *search, const lwi_rect *block)
{
    lw_flora_stand *list = search->list;
    if (list->seeds.count == 0)
        return LW_OK;
    for (list->chosen.count = 0; list->chosen.count < list->seeds.count; list->chosen.count++)
        list->chosen.at[list->chosen.count] = (uint32_t)list->chosen.count;
    choose(list);
    LWI_TRY(heed_marks(search, block));
    choose(list);
    for (size_t first = 0, count; first < list->chosen.count; first += count) {
        count = take_batch(search, first);
        find_altitudes(search, count);
    }
    choose(list);
    if (!lwi_take_soundings(search, block))
        return lwi_fail_memory(search->error);
    for (size_t first = 0, count; first < list->chosen.count; first += count) {
        count = take_batch(search, first);
        LWI_TRY(root_batch(search, count));
    }
    return LW_OK;
}
