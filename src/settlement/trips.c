/* Trips between neighbours. Two towns are linked where their territories touch, by the easiest
 * step over that border (Mehlhorn 1988), so no pair needs a search of its own. */
#include "settlement/settlement.h"

#include "core/bits.h"

/* People go by way of a third town unless that is more than this many times as hard. */
#define DETOUR 1.3

/* Visits a year for each person, and the metres of effort that halve them. */
#define VISITS 0.6
#define VISIT_REACH 6000.0

/* Even the smallest places keep a path between them. */
#define FEWEST_VISITS 16.0

/* A hub that is full keeps its easiest links. */
static void offer(lwi_hub *hub, lwi_link link)
{
    uint32_t at = 0, hardest = 0;
    for (; at < hub->link_count && hub->links[at].town != link.town; at++)
        if (hub->links[at].effort > hub->links[hardest].effort)
            hardest = at;
    if (at == hub->link_count && at < LWI_MAX_LINKS) {
        hub->links[hub->link_count++] = link;
        return;
    }
    at = at == LWI_MAX_LINKS ? hardest : at;
    if (link.effort < hub->links[at].effort)
        hub->links[at] = link;
}

static bool has_detour(const lw_settlement *s, const lwi_hub *hub, const lwi_link *direct)
{
    for (uint32_t i = 0; i < hub->link_count; i++) {
        const lwi_link *first = &hub->links[i];
        const lwi_hub *third = &s->hubs[first->town];
        if (!lwi_town_lives(s, first->town))
            continue;
        for (uint32_t k = 0; first->effort < direct->effort && k < third->link_count; k++) {
            const lwi_link *second = &third->links[k];
            if (second->town == direct->town && second->effort < direct->effort &&
                (double)first->effort + second->effort < DETOUR * direct->effort)
                return true;
        }
    }
    return false;
}

static void drop_needless_links(lw_settlement *s)
{
    /* All are judged before any goes, so that both ends of a link agree. */
    for (uint32_t town = 0; town < s->town_count; town++) {
        lwi_hub *hub = &s->hubs[town];
        for (uint32_t i = 0; i < hub->link_count; i++)
            hub->links[i].trips = has_detour(s, hub, &hub->links[i]) ? -1 : 0;
    }
    for (uint32_t town = 0; town < s->town_count; town++) {
        lwi_hub *hub = &s->hubs[town];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < hub->link_count; i++)
            if (hub->links[i].trips == 0)
                hub->links[kept++] = hub->links[i];
        hub->link_count = kept;
    }
}

void lwi_links_find(lw_settlement *s, const lwi_reach *reach)
{
    for (uint32_t town = 0; town < s->town_count; town++)
        s->hubs[town].link_count = 0;
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        lwi_reach here = reach[cell];
        if (here.town == LWI_NO_TOWN)
            continue;
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        const uint16_t *steps = s->step_effort + (size_t)cell * s->slots;
        uint32_t borders = 0;
        for (uint32_t k = ring.count; k-- > 0;)
            borders = 2 * borders + (reach[cell + (uint32_t)ring.step[k]].town < here.town);
        for (; borders; borders &= borders - 1) {
            uint32_t k = lwi_lowest_bit(borders);
            lwi_reach there = reach[cell + (uint32_t)ring.step[k]];
            if (steps[k] == LWI_NO_STEP)
                continue;
            uint32_t effort = here.effort + steps[k] + there.effort;
            offer(&s->hubs[here.town], (lwi_link){there.town, effort, cell, k, 0});
            offer(&s->hubs[there.town], (lwi_link){here.town, effort, cell, k, 0});
        }
    }
    drop_needless_links(s);
}

static void tread_link(lw_settlement *s, const lwi_reach *reach, uint32_t town,
                       const lwi_link *link)
{
    lwi_ring ring = lwi_surface_ring(s->surface, link->cell);
    uint32_t beyond = link->cell + (uint32_t)ring.step[link->slot];
    lwi_ways_tread(s, link->cell, link->slot, link->trips);
    bool sails = lwi_ways_tread_home(s, reach, link->cell, link->trips);
    sails |= lwi_ways_tread_home(s, reach, beyond, link->trips);
    if (sails && !s->towns[town].has_sailed) {
        s->towns[town].has_sailed = 1;
        lwi_event_add(s, LW_SETTLEMENT_EVENT_SEA_LANE, town, 0)->other = lwi_town_id(link->town);
    }
}

void lwi_links_tread(lw_settlement *s, const lwi_reach *reach)
{
    for (uint32_t town = 0; town < s->town_count; town++)
        for (uint32_t i = 0; i < s->hubs[town].link_count; i++)
            if (s->hubs[town].links[i].trips >= 1)
                tread_link(s, reach, town, &s->hubs[town].links[i]);
}

void lwi_visit_neighbours(lw_settlement *s)
{
    lwi_links_find(s, s->lands);
    for (uint32_t town = 0; town < s->town_count; town++)
        for (uint32_t i = 0; i < s->hubs[town].link_count; i++) {
            lwi_link *link = &s->hubs[town].links[i];
            double people = sqrt((double)s->towns[town].people * s->towns[link->town].people);
            double far = link->effort * s->effort_metres / VISIT_REACH;
            if (link->town < town && people > 0)
                link->trips = (float)(FEWEST_VISITS + VISITS * people / (1 + far * far));
        }
    lwi_links_tread(s, s->lands);
}
