/* Which markets are neighbours, and who travels between them.
 *
 * A market looks at the roads again whenever they have changed. Of the markets that it can reach it
 * takes the nearest first, and passes over any that a nearer neighbour is nearer to. That keeps
 * every edge of the relative neighbourhood graph (Toussaint 1980), so all that the roads join is
 * joined. */
#include "realm/life/life.h"
#include "realm/life/stake.h"

#include <stdio.h>

/* A road counts as cut once the way round takes so many times as long. */
#define DETOUR 1.5

/* How strongly a neighbour draws those who think of leaving, against their own city. */
#define MIGRANTS_FAVOUR 0.5

#define VILLAGES_A_PEDLAR 5
#define PEDLARS_MEMORY 48
#define PURPOSE_PEDLAR 0x7065646c

static uint64_t circuit_of(const lw_realm *realm, uint32_t market)
{
    return lw_roads_circuit(realm->roads, lwi_life_seat(realm, market)->node);
}

lw_status lwi_life_time_between(const lw_realm *realm, uint32_t from, uint32_t to, int64_t *time,
                                lw_error *error)
{
    lw_roads_place ends[2] = {{lwi_life_seat(realm, from)->node, 0},
                              {lwi_life_seat(realm, to)->node, 0}};
    *time = LW_ROADS_NO_ROUTE;
    if (!circuit_of(realm, from) || circuit_of(realm, from) != circuit_of(realm, to))
        return LW_OK;
    return lw_roads_times(realm->roads, ends, ends + 1, 1, time, error);
}

static lw_status note_road(lw_realm *realm, uint32_t index, const lwi_partner *partner,
                           int64_t time, lw_error *error)
{
    const char *here = lwi_life_seat(realm, index)->name;
    const char *there = lwi_life_seat(realm, partner->market)->name;
    char news[2 * LW_MAX_NAME];
    lwi_life_entry entry = {LW_REALM_ROAD_CUT, index, partner->market, .news = news};
    const char *what = partner->cut ? "opened again" : "cut";
    if (partner->cut) {
        entry.kind = LW_REALM_ROAD_MENDED;
        entry.amount = ((double)realm->facts.time - (double)(partner->cut - 1)) /
                       (double)realm->facts.day_length;
    } else if (time != LW_ROADS_NO_ROUTE) {
        entry.amount = (double)time / (double)LWI_MAX(partner->time, 1);
    }
    snprintf(news, sizeof news, "the road to %s was %s", there, what);
    snprintf(entry.sentence, sizeof entry.sentence, "The road between %s and %s was %s%s.", here,
             there, what, !partner->cut && entry.amount > 0 ? ", and travellers went round" : "");
    return lwi_life_note(realm, &entry, error);
}

static lw_status watch_roads(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    for (uint32_t i = 0; i < market->partner_count; i++) {
        lwi_partner *partner = &market->partners[i];
        int64_t time;
        LWI_TRY(lwi_life_time_between(realm, index, partner->market, &time, error));
        bool cut = time == LW_ROADS_NO_ROUTE || (double)time > DETOUR * (double)partner->time;
        if (cut != (partner->cut != 0)) {
            LWI_TRY(note_road(realm, index, partner, time, error));
            partner->cut = cut ? realm->facts.time + 1 : 0;
        }
        if (!cut)
            partner->time = LWI_MIN(partner->time, time);
    }
    return LW_OK;
}

static bool lists(const lwi_life_market *market, uint32_t other)
{
    for (uint32_t i = 0; i < market->partner_count; i++) {
        if (market->partners[i].market == other)
            return true;
    }
    return false;
}

static lw_status let_people_move(lw_realm *realm, uint32_t a, uint32_t b, lw_error *error)
{
    lw_circuit_link_desc links[2];
    for (uint32_t i = 0; i < 2; i++) {
        lw_circuit_link_desc_init(&links[i], sizeof *links);
        links[i].from = realm->life->markets[i ? b : a].households;
        links[i].to = realm->life->markets[i ? a : b].households;
        links[i].favour = MIGRANTS_FAVOUR;
        links[i].output = "emigrants";
        links[i].input = "immigrants";
    }
    return lw_circuit_add_links(realm->circuit, links, 2, NULL, error);
}

static double distance_between(const lw_realm *realm, uint32_t a, uint32_t b)
{
    return lwi_realm_distance(realm, lwi_life_seat(realm, a)->site, lwi_life_seat(realm, b)->site);
}

static lw_status befriend(lw_realm *realm, uint32_t index, uint32_t other, lw_error *error)
{
    lwi_life_market *markets = realm->life->markets, *market = &markets[index];
    if (market->partner_count == LWI_LIFE_PARTNERS || lists(market, other) ||
        lists(&markets[other], index))
        return LW_OK;
    int64_t time;
    LWI_TRY(lwi_life_time_between(realm, index, other, &time, error));
    if (time == LW_ROADS_NO_ROUTE)
        return LW_OK;
    LWI_TRY(let_people_move(realm, index, other, error));
    market->partners[market->partner_count++] = (lwi_partner){time, 0, other, 0};
    return LW_OK;
}

/* `distances` has room for each market's, which is infinite once it has been passed over. */
static lw_status find_partners(lw_realm *realm, uint32_t index, double *distances, lw_error *error)
{
    uint32_t count = realm->life->market_count;
    uint64_t circuit = circuit_of(realm, index);
    for (uint32_t m = 0; m < count; m++)
        distances[m] = m != index && circuit_of(realm, m) == circuit
                           ? distance_between(realm, index, m)
                           : INFINITY;
    for (;;) {
        uint32_t nearest = index;
        for (uint32_t m = 0; m < count; m++)
            nearest = distances[m] < distances[nearest] ? m : nearest;
        if (nearest == index)
            return LW_OK;
        LWI_TRY(befriend(realm, index, nearest, error));
        for (uint32_t m = 0; m < count; m++) {
            if (m == nearest || distance_between(realm, nearest, m) < distances[m])
                distances[m] = INFINITY;
        }
    }
}

/* It differs once a road has changed or a market has come. */
static uint64_t state_of_map(const lw_realm *realm)
{
    lw_roads_info info = {0};
    lw_roads_get_info(realm->roads, &info, sizeof info);
    return info.revision + realm->life->market_count;
}

lw_status lwi_life_survey(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    if (market->surveyed == state_of_map(realm))
        return LW_OK;
    LWI_TRY(watch_roads(realm, index, error));
    double *distances = lwi_alloc(realm->context, realm->life->market_count, sizeof *distances);
    if (!distances)
        return lwi_fail_memory(error);
    lw_status status = find_partners(realm, index, distances, error);
    lwi_free(distances);
    if (status == LW_OK)
        market->surveyed = state_of_map(realm);
    return status;
}

/* A merchant from each end plies each road, and a market's one trader goes where the profit is. */
lw_status lwi_life_hire_merchants(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    uint64_t stops[LWI_LIFE_PARTNERS];
    if (!lwi_realm_wired(realm, LW_REALM_MERCHANTS))
        return LW_OK;
    for (uint32_t i = 0; i < market->partner_count; i++) {
        lwi_partner *partner = &market->partners[i];
        stops[i] = lwi_life_seat(realm, partner->market)->place;
        for (; partner->merchants < 2; partner->merchants++) {
            bool ours = partner->merchants == 0;
            LWI_TRY(lwi_life_hire_merchant(realm, ours ? index : partner->market, LW_NEWS_MERCHANT,
                                           ours ? &stops[i] : &lwi_life_seat(realm, index)->place,
                                           1, error));
        }
    }
    if (!market->has_trader && market->partner_count > 0) {
        LWI_TRY(lwi_life_hire_merchant(realm, index, LW_NEWS_TRADER, stops, market->partner_count,
                                       error));
        market->has_trader = 1;
    }
    return LW_OK;
}

static uint32_t nearest_unvisited(const lw_realm *realm, const lwi_life_market *market,
                                  uint32_t from)
{
    uint32_t nearest = LWI_NO_INDEX;
    double least = INFINITY;
    LWI_EACH_TOWN_OF(realm->life, market, town) {
        if (town == market->town || realm->life->towns[town].visited)
            continue;
        double distance =
            lwi_realm_distance(realm, realm->towns[from].facts.site, realm->towns[town].facts.site);
        if (distance < least) {
            least = distance;
            nearest = town;
        }
    }
    return nearest;
}

/* A pedlar carries only news, round a few villages that lie near each other. */
static lw_status hire_pedlar(lw_realm *realm, const lwi_life_market *market, lw_error *error)
{
    uint32_t round[VILLAGES_A_PEDLAR], count = 0, at = market->town;
    uint64_t stops[VILLAGES_A_PEDLAR];
    while (count < VILLAGES_A_PEDLAR &&
           (at = nearest_unvisited(realm, market, at)) != LWI_NO_INDEX) {
        realm->life->towns[at].visited = 1;
        stops[count] = realm->towns[at].facts.place;
        round[count++] = at;
    }
    uint64_t key = lwi_life_luck(realm, PURPOSE_PEDLAR, count ? round[0] : 0);
    char name[LW_MAX_NAME + 1];
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = LW_NEWS_MERCHANT;
    desc.home = realm->towns[market->town].facts.place;
    desc.gender = LW_NEWS_MASCULINE + (key & 1);
    desc.memory = PEDLARS_MEMORY;
    lwi_life_name(key, desc.gender, name);
    desc.name = name;
    desc.stops = stops;
    desc.stop_count = count;
    lw_status status = lw_news_add_subjects(realm->news, &desc, 1, NULL, error);
    for (uint32_t i = 0; i < count; i++)
        realm->life->towns[round[i]].visited = status == LW_OK;
    return status;
}

lw_status lwi_life_hire_pedlars(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lwi_life_market *market = &realm->life->markets[index];
    while (lwi_realm_wired(realm, LW_REALM_MERCHANTS) &&
           nearest_unvisited(realm, market, market->town) != LWI_NO_INDEX)
        LWI_TRY(hire_pedlar(realm, market, error));
    return LW_OK;
}
