/* Towns become cities of the circuit and places in the news. */
#include "realm/life/life.h"

/* The most blocks and subjects that one town brings, and the most of them that are holdings. */
#define MOST_MADE (LWI_LIFE_TRADES + 8)
#define MOST_HOLDINGS 4

/* Coins that each person brings besides their savings, which the treasury and the merchants' purses
 * soon hold. With less, prices and wages would start by falling. */
#define HOARD 180

/* What has been made so far, to be removed if the rest cannot be. */
typedef struct founding {
    lw_realm *realm;
    uint32_t first;
    uint64_t *blocks, *subjects;
    size_t block_count, subject_count;
    lw_error *error;
} founding;

void lwi_life_chain(lw_realm *realm)
{
    lwi_life *life = realm->life;
    for (uint32_t t = 0; t < life->town_count; t++)
        life->towns[t].market = life->towns[t].next = life->towns[t].holding = LWI_NO_INDEX;
    for (uint32_t m = 0; m < life->market_count; m++) {
        life->markets[m].first = LWI_NO_INDEX;
        life->towns[life->markets[m].town].market = m;
    }
    for (uint32_t t = life->town_count; t-- > 0;) {
        uint32_t seat = realm->towns[t].facts.market;
        if (seat == LWI_NO_INDEX || life->towns[seat].market == LWI_NO_INDEX)
            continue;
        lwi_life_market *market = &life->markets[life->towns[seat].market];
        life->towns[t].market = life->towns[seat].market;
        life->towns[t].next = market->first;
        market->first = t;
    }
    for (uint32_t h = 0; h < life->holding_count; h++) {
        lwi_life_town *town = &life->towns[life->holdings[h].town];
        life->holdings[h].next = town->holding;
        town->holding = h;
    }
}

static lw_status add_block(founding *f, const lw_circuit_block_desc *desc, uint64_t *id)
{
    LWI_TRY(lw_circuit_add_blocks(f->realm->circuit, desc, 1, id, f->error));
    f->blocks[f->block_count++] = *id;
    return LW_OK;
}

static lw_status build(founding *f, uint32_t town, const char *type, double scale, uint64_t *id)
{
    lw_circuit_block_desc desc = lwi_life_block_at(f->realm, town, type, scale);
    return add_block(f, &desc, id);
}

static lw_status found_city(founding *f, lwi_life_market *market)
{
    lwi_town_facts *facts = &f->realm->towns[market->town].facts;
    LWI_TRY(build(f, market->town, "city", 1, &facts->city));
    LWI_TRY(build(f, market->town, "households", 1, &market->households));
    LWI_TRY(build(f, market->town, "souls", 0, &market->souls));
    /* Against this, the road to each neighbour draws those who think of leaving. */
    lw_circuit_link_desc staying;
    lw_circuit_link_desc_init(&staying, sizeof staying);
    staying.from = staying.to = market->households;
    staying.output = "emigrants";
    staying.input = "immigrants";
    return lw_circuit_add_links(f->realm->circuit, &staying, 1, NULL, f->error);
}

static lw_status work_land(founding *f, uint32_t town, const char *type, double size)
{
    uint64_t id;
    if (!(size > 0) || !lwi_realm_wired(f->realm, LW_REALM_FACILITIES))
        return LW_OK;
    LWI_TRY(build(f, town, type, size, &id));
    if (lwi_life_usual_exposure(type) > 0)
        lwi_life_hold(f->realm->life, town, id, lwi_life_usual_exposure(type), false);
    return LW_OK;
}

static lw_status settle(founding *f, uint32_t index)
{
    lw_realm *realm = f->realm;
    lwi_town_facts *facts = &realm->towns[index].facts;
    lwi_life_town *town = &realm->life->towns[index];
    facts->city = realm->towns[facts->market].facts.city;
    lw_circuit_block_desc homes = lwi_life_block_at(realm, index, "homes", town->places / 1000);
    homes.filled = LWI_LIFE_OCCUPANCY;
    LWI_TRY(add_block(f, &homes, &town->homes));
    lwi_life_hold(realm->life, index, town->homes, 0, true);
    LWI_TRY(lw_circuit_pay(realm->circuit, 0, realm->life->markets[town->market].households,
                           (int64_t)facts->population * HOARD * LW_CIRCUIT_UNIT, f->error));
    lwi_life_land land = lwi_life_land_of(facts);
    LWI_TRY(work_land(f, index, "farm", land.farm));
    LWI_TRY(work_land(f, index, "pasture", land.pasture));
    return work_land(f, index, "mine", land.mine);
}

static lw_status open_inn(founding *f, uint32_t index)
{
    lw_realm *realm = f->realm;
    lwi_town_facts *facts = &realm->towns[index].facts;
    lwi_notable *innkeeper = &realm->life->towns[index].innkeeper;
    lw_news_subject_desc place;
    lw_news_subject_desc_init(&place, sizeof place);
    place.role = LW_NEWS_PLACE;
    place.key = lwi_id_at(&realm->town_ids, index);
    place.node = facts->node;
    place.name = facts->name;
    LWI_TRY(lw_news_add_subjects(realm->news, &place, 1, &facts->place, f->error));
    f->subjects[f->subject_count++] = facts->place;
    LWI_TRY(lw_news_set_positions(realm->news, &facts->place, &facts->position.x, 1, f->error));
    LWI_TRY(lwi_life_appoint(realm, index, LW_NEWS_INNKEEPER, innkeeper, f->error));
    f->subjects[f->subject_count++] = innkeeper->subject;
    return LW_OK;
}

static lw_status open_trades(founding *f, uint32_t index)
{
    lwi_life_market *market = &f->realm->life->markets[index];
    lwi_life_plan plan = lwi_life_plan_trades(f->realm, index);
    for (uint32_t t = 0; t < LWI_LIFE_TRADES; t++) {
        if (market->trades[t] || !(plan.sizes[t] > 0) ||
            !lwi_realm_wired(f->realm, LW_REALM_FACILITIES))
            continue;
        LWI_TRY(build(f, market->town, plan.types[t], plan.sizes[t], &market->trades[t]));
        market->sizes[t] = plan.sizes[t];
        double exposure = lwi_life_usual_exposure(plan.types[t]);
        if (exposure > 0)
            lwi_life_hold(f->realm->life, market->town, market->trades[t], exposure, false);
    }
    return LW_OK;
}

/* A village that joins an old market brings its share of the stocks there. */
static void enlarge_trades(lw_realm *realm, uint32_t index)
{
    const lwi_life_market *market = &realm->life->markets[index];
    lwi_life_plan plan = lwi_life_plan_trades(realm, index);
    for (uint32_t t = 0; t < LWI_LIFE_TRADES; t++) {
        lw_circuit_port ports[LW_CIRCUIT_MAX_PORTS];
        size_t count = 0;
        lw_circuit_list_ports(realm->circuit, market->trades[t], ports, LWI_COUNT(ports), &count);
        double gain = market->sizes[t] > 0 ? plan.sizes[t] / market->sizes[t] - 1 : 0;
        for (size_t p = 0; p < count && gain > 0; p++) {
            double more = lwi_clamp((double)ports[p].stock * gain, 0, LW_CIRCUIT_MAX_AMOUNT);
            /* Without memory for this, the stocks build up over the next weeks instead. */
            if (ports[p].kind == LW_CIRCUIT_PULL_OUTPUT)
                lw_circuit_add_fluid(realm->circuit, market->trades[t], ports[p].fluid,
                                     (int64_t)more, ports[p].quality, NULL);
        }
        double money = (double)lwi_life_block(realm, market->trades[t]).money * gain;
        lw_circuit_pay(realm->circuit, 0, market->trades[t],
                       (int64_t)lwi_clamp(money, 0, LW_CIRCUIT_MAX_AMOUNT), NULL);
    }
    lwi_life_resize(realm, index, &plan);
}

static bool make_room(founding *f, lwi_scratch *scratch)
{
    lw_realm *realm = f->realm;
    lwi_life *life = realm->life;
    size_t count = realm->town_ids.used - f->first, markets = life->market_count;
    for (uint32_t t = f->first; t < realm->town_ids.used; t++)
        markets += realm->towns[t].facts.market == t;
    f->blocks = lwi_scratch_alloc(scratch, count, MOST_MADE * sizeof *f->blocks);
    f->subjects = lwi_scratch_alloc(scratch, count, 2 * sizeof *f->subjects);
    return !scratch->failed &&
           lwi_grow(realm->context, &life->towns, &life->town_room, realm->town_ids.used,
                    sizeof *life->towns) &&
           lwi_grow(realm->context, &life->markets, &life->market_room, markets,
                    sizeof *life->markets) &&
           lwi_grow(realm->context, &life->holdings, &life->holding_room,
                    life->holding_count + count * MOST_HOLDINGS, sizeof *life->holdings);
}

static void list_towns(lw_realm *realm)
{
    lwi_life *life = realm->life;
    for (; life->town_count < realm->town_ids.used; life->town_count++) {
        const lwi_town_facts *facts = &realm->towns[life->town_count].facts;
        lwi_life_town *town = &life->towns[life->town_count];
        *town = (lwi_life_town){.places = facts->population / LWI_LIFE_OCCUPANCY};
        lwi_life_sow(town, &facts->climate);
        if (facts->market == life->town_count)
            life->markets[life->market_count++] =
                (lwi_life_market){.mortality = 1, .town = life->town_count};
    }
    lwi_life_chain(realm);
}

/* The markets from `first` up to `end` are those that gain towns. */
static lw_status found_all(founding *f, uint32_t first, uint32_t end)
{
    lw_realm *realm = f->realm;
    lwi_life *life = realm->life;
    for (uint32_t m = first; m < end; m++) {
        if (life->markets[m].town < f->first)
            continue;
        if (lwi_life_seat(realm, m)->record)
            lwi_life_provision(realm, m);
        LWI_TRY(found_city(f, &life->markets[m]));
    }
    for (uint32_t m = first; m < end; m++) {
        LWI_EACH_TOWN_OF(life, &life->markets[m], town) {
            if (town < f->first)
                continue;
            LWI_TRY(settle(f, town));
            LWI_TRY(open_inn(f, town));
        }
        LWI_TRY(open_trades(f, m));
        LWI_TRY(lwi_life_quote(realm, m, LWI_GRAIN, &life->markets[m].prices[LWI_GRAIN], f->error));
        LWI_TRY(lwi_life_quote(realm, m, LWI_BREAD, &life->markets[m].prices[LWI_BREAD], f->error));
    }
    return lwi_life_connect(realm, end - first == 1 ? lwi_life_seat(realm, first)->city : 0,
                            f->error);
}

static void undo(const founding *f)
{
    for (size_t i = f->subject_count; i-- > 0;)
        lw_news_remove_subjects(f->realm->news, &f->subjects[i], 1, NULL);
    for (size_t i = f->block_count; i-- > 0;)
        lwi_life_demolish(f->realm, f->blocks[i]);
}

/* Either all of a settlement's towns come, or one of the host's. */
static lw_status take_in(founding *f)
{
    lw_realm *realm = f->realm;
    lwi_life *life = realm->life;
    uint32_t market_count = life->market_count, holding_count = life->holding_count;
    list_towns(realm);
    bool joins = life->market_count == market_count;
    uint32_t first = joins ? life->towns[f->first].market : market_count;
    if (first == LWI_NO_INDEX)
        return LW_OK;
    lwi_life_market before = life->markets[first];
    int64_t savings = lwi_life_block(realm, before.households).money;
    lw_status status = found_all(f, first, joins ? first + 1 : life->market_count);
    if (status != LW_OK) {
        undo(f);
        lw_circuit_pay(realm->circuit, before.households, 0,
                       lwi_life_block(realm, before.households).money - savings, NULL);
        life->markets[first] = before;
        life->town_count = f->first;
        life->market_count = market_count;
        life->holding_count = holding_count;
        lwi_life_chain(realm);
    } else if (joins) {
        enlarge_trades(realm, first);
    }
    return status;
}

lw_status lwi_life_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    if (first == realm->town_ids.used)
        return LW_OK;
    lwi_scratch scratch = {.context = realm->context};
    founding f = {.realm = realm, .first = first, .error = error};
    lw_status status = make_room(&f, &scratch) ? take_in(&f) : lwi_fail_memory(error);
    lwi_scratch_free(&scratch);
    return status == LW_OK && realm->towns[first].facts.record ? lwi_life_open(realm, error)
                                                               : status;
}
