/* An event weighs by its kind and by the people whom it touched. The weightiest is taken, others of
 * its kind or its town then count for less, and so on, so that an age is told with some variety. */
#include "annals.h"

#include <stdlib.h>

/* What is left of an event's weight once another of its kind, or of its town, has been told. */
#define SAME_KIND 0.4
#define SAME_TOWN 0.7
/* A first outweighs anything but the coming of a people. */
#define FIRST 1e5
#define WAVE 1e7
/* A disaster in a later year than this after the last is a new one. */
#define LULL_YEARS 1
#define LONGEST_DISASTER 12

static bool spreads(uint32_t kind)
{
    return kind == LW_SETTLEMENT_EVENT_FAMINE || kind == LW_SETTLEMENT_EVENT_PLAGUE ||
           kind == LW_SETTLEMENT_EVENT_FLOOD;
}

static uint32_t first_bit(const lw_settlement_event *e)
{
    if (e->kind == LW_SETTLEMENT_EVENT_BUILT)
        return e->detail & (LW_TOWN_MARKET | LW_TOWN_TEMPLE | LW_TOWN_PORT | LW_TOWN_MINE);
    if (e->kind == LW_SETTLEMENT_EVENT_GREW && e->detail >= LW_RANK_VILLAGE &&
        e->detail <= LW_RANK_CITY)
        return 1u << (8 + e->detail);
    return e->kind == LW_SETTLEMENT_EVENT_BRIDGE ? 1u << 16 : 0;
}

/* A founding matters by what the place became. */
static double weight_of(const people *p, const annal *a)
{
    const lw_settlement_event *e = &a->event;
    lw_settlement_town town = {0};
    switch (e->kind) {
    case LW_SETTLEMENT_EVENT_WAVE:
        return WAVE;
    case LW_SETTLEMENT_EVENT_FOUNDED:
        lw_settlement_get_town(p->settlement, e->town, &town, sizeof town);
        return 0.5 * town.peak_population;
    case LW_SETTLEMENT_EVENT_GREW:
    case LW_SETTLEMENT_EVENT_SHRANK:
    case LW_SETTLEMENT_EVENT_SEA_LANE:
        return e->population;
    case LW_SETTLEMENT_EVENT_BUILT:
        return e->population *
               (e->detail == LW_TOWN_MARKET || e->detail == LW_TOWN_WALLS ? 1 : 0.5);
    case LW_SETTLEMENT_EVENT_ABANDONED:
    case LW_SETTLEMENT_EVENT_RAZED:
        return 4.0 * e->detail;
    case LW_SETTLEMENT_EVENT_OVERGROWN:
        lw_settlement_get_town(p->settlement, e->town, &town, sizeof town);
        return town.peak_population;
    default:
        return a->dead > 0 ? (double)a->dead : 0.4 * e->population;
    }
}

static void add_victims(annal *disaster, const lw_settlement_event *e)
{
    uint32_t began = disaster->event.year;
    if (e->detail > disaster->event.detail)
        disaster->event = *e;
    disaster->event.year = began;
    disaster->last_year = e->year;
    disaster->dead += e->detail;
    disaster->places++;
}

/* Returns how many annals the events make. */
static size_t gather(const lw_settlement_event *events, size_t count, annal *annals, age *now)
{
    annal *open[LW_SETTLEMENT_EVENT_FLOOD + 1] = {NULL};
    size_t used = 0;
    for (const lw_settlement_event *e = events; e < events + count; e++) {
        now->founded += e->kind == LW_SETTLEMENT_EVENT_FOUNDED;
        now->abandoned +=
            e->kind == LW_SETTLEMENT_EVENT_ABANDONED || e->kind == LW_SETTLEMENT_EVENT_RAZED;
        now->bridges += e->kind == LW_SETTLEMENT_EVENT_BRIDGE;
        /* Only plague lasts from one year to the next. */
        annal *same = spreads(e->kind) ? open[e->kind] : NULL;
        if (same &&
            e->year <= same->last_year + (e->kind == LW_SETTLEMENT_EVENT_PLAGUE ? LULL_YEARS : 0) &&
            e->year < same->event.year + LONGEST_DISASTER) {
            add_victims(same, e);
            continue;
        }
        annals[used] =
            (annal){.event = *e,
                    .places = 1,
                    .last_year = e->year,
                    .dead = spreads(e->kind) || e->kind == LW_SETTLEMENT_EVENT_FIRE ? e->detail : 0,
                    .is_first = (first_bit(e) & ~now->firsts) != 0};
        now->firsts |= first_bit(e);
        if (spreads(e->kind))
            open[e->kind] = &annals[used];
        used++;
    }
    return used;
}

/* A weight below 0 marks what has been chosen. */
static void choose(annal *annals, size_t count, age *now)
{
    for (int told = 0; told < ANNALS_AN_AGE; told++) {
        annal *best = NULL;
        for (annal *a = annals; a < annals + count; a++)
            best = a->weight > (best ? best->weight : 0) ? a : best;
        if (!best)
            break;
        best->weight = -1;
        for (annal *a = annals; a < annals + count; a++) {
            bool same_town = a->event.town == best->event.town;
            if (a->event.kind == best->event.kind)
                a->weight *=
                    same_town && a->event.detail == best->event.detail && a != best ? 0 : SAME_KIND;
            a->weight *= same_town ? SAME_TOWN : 1;
        }
    }
    for (const annal *a = annals; a < annals + count; a++)
        if (a->weight < 0)
            now->entries[now->entry_count++] = *a;
}

/* `census` has room for a whole history. The year is the last, or one in which a census is taken.
 */
static void count_people(const people *p, uint32_t year, uint32_t *census, age *now)
{
    size_t room = p->info.year / LW_SETTLEMENT_CENSUS_YEARS + 1;
    for (const lw_settlement_town *t = p->towns; t < p->towns + p->town_count; t++) {
        uint32_t heads = year == p->info.year ? t->population : 0;
        if (year < p->info.year && t->founded <= year) {
            size_t count = 0,
                   entry = year / LW_SETTLEMENT_CENSUS_YEARS -
                           (t->founded > 0 ? (t->founded - 1) / LW_SETTLEMENT_CENSUS_YEARS : 0) - 1;
            lw_settlement_list_census(p->settlement, t->id, census, room, &count);
            heads = entry < count && count <= room ? census[entry] : 0;
        }
        now->population += heads;
        if (heads > now->largest_population) {
            now->largest_population = heads;
            now->largest = t->id;
        }
    }
}

bool annals_select(const people *p, uint32_t first_year, uint32_t last_year, const age *before,
                   age *now)
{
    *now = (age){.firsts = before->firsts};
    size_t count = 0;
    lw_settlement_list_events(p->settlement, first_year, last_year, NULL,
                              sizeof(lw_settlement_event), 0, &count);
    lw_settlement_event *events = calloc(count + 1, sizeof *events);
    annal *annals = calloc(count + 1, sizeof *annals);
    uint32_t *census = calloc(p->info.year / LW_SETTLEMENT_CENSUS_YEARS + 1, sizeof *census);
    bool ok = events && annals && census &&
              lw_settlement_list_events(p->settlement, first_year, last_year, events,
                                        sizeof *events, count, NULL) == LW_OK;
    if (ok) {
        count = gather(events, count, annals, now);
        for (size_t i = 0; i < count; i++)
            annals[i].weight = weight_of(p, &annals[i]) + (annals[i].is_first ? FIRST : 0);
        choose(annals, count, now);
        count_people(p, last_year, census, now);
    }
    free(events);
    free(annals);
    free(census);
    return ok;
}
