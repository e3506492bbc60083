/* Sowing the species that grow in rings round their hosts. */
#include "flora/sowing.h"

#include "core/random.h"

lwi_vec3 lwi_ring_point(const lwi_datum *datum, lwi_vec3 host, double host_scale,
                        const lw_flora_spacing *rule, uint64_t draw)
{
    lwi_level_frame frame = lwi_level_frame_at(datum, host);
    double t = lwi_small_tangent(LWI_PI / 4 * (2 * lwi_third_of(draw, 0) - 1));
    double c = (1 - t * t) / (1 + t * t), s = 2 * t / (1 + t * t);
    double radius = host_scale * lwi_lerp(rule->least, rule->most, lwi_third_of(draw, 1));
    lwi_vec3 way =
        lwi_add(lwi_scale(frame.across, c * c - s * s), lwi_scale(frame.along, 2 * c * s));
    return lwi_datum_foot(datum, lwi_add(host, lwi_scale(way, radius)));
}

static bool ring_host(const lwi_sower *sow, const lw_flora_spacing *rule, uint32_t index,
                      double vigour)
{
    const lw_flora *flora = sow->search->flora;
    lwi_survey_room *room = &sow->search->list->room;
    lwi_seed host = sow->search->list->seeds.at[index];
    uint64_t key = lwi_draw(lwi_draw(host.id, LWI_DRAW_GUESTS), sow->species->key);
    size_t count = (size_t)(sow->species->desc.density * vigour + lwi_uniform(key, 0));
    double scale = lwi_plant_scale(&flora->content->species[host.species], host.id);
    for (size_t i = 1; i <= count; i++) {
        uint64_t draw = lwi_draw(key, i), place = lwi_mix(draw);
        lwi_spot spot = lwi_spot_of(&flora->datum,
                                    lwi_ring_point(&flora->datum, host.foot, scale, rule, place));
        room->candidates[room->candidate_count++] =
            (lwi_candidate){spot, draw, 1, 1 - lwi_third_of(place, 2), index};
        if (room->candidate_count == LWI_SITES && !lwi_sift(sow))
            return false;
    }
    return true;
}

bool lwi_sow_guests(const lwi_sower *sow, size_t seeds)
{
    const lwi_species *species = sow->species;
    const lw_terrain *terrain = sow->search->flora->terrain;
    lw_flora_stand *list = sow->search->list;
    const lw_flora_spacing *rings[LW_FLORA_MAX_SPECIES] = {0};
    for (uint32_t i = 0; i < species->desc.spacing_count; i++)
        rings[species->others[i]] =
            species->desc.spacings[i].most > 0 ? &species->desc.spacings[i] : NULL;
    if (!LWI_LIST_ROOM(list->context, list->chosen, seeds) ||
        !LWI_LIST_ROOM(list->context, list->nodes, seeds) ||
        !LWI_LIST_ROOM(list->context, list->climates, seeds))
        return false;
    size_t count = 0;
    for (uint32_t i = 0; i < seeds; i++) {
        if (rings[list->seeds.at[i].species]) {
            list->chosen.at[count] = i;
            list->nodes.at[count++] = list->seeds.at[i].foot;
        }
    }
    terrain->kernels->climate(terrain, (const double *)list->nodes.at, count, list->climates.at);
    for (size_t i = 0; i < count; i++) {
        uint32_t host = list->chosen.at[i];
        if (!ring_host(sow, rings[list->seeds.at[host].species], host,
                       lwi_vigour_in(&species->desc, &list->climates.at[i])))
            return false;
    }
    return lwi_sift(sow);
}
