/* The hour of the economy and the news. */
#include "realm/life/life.h"

#define HOURS 24

/* A village's node may lie some way from the lines that serve it. */
#define ROAD_REACH 1000

/* Metres within which a town's facilities need no road. */
#define STREET_REACH 2500

enum {
    DEALINGS,
    BEAT,
    TOWNS,
    MARKETS
};

const char *const lwi_life_fluids[] = {"grain", "cloth", "tools", "wares", "food"};

static lwi_life_chore *const town_chores[] = {lwi_life_grow_crops, lwi_life_keep_inn, lwi_life_bury,
                                              lwi_life_marry};

static lwi_life_chore *const market_chores[] = {
    lwi_life_open_market,  lwi_life_tell_prices,    lwi_life_watch_drought, lwi_life_watch_dearth,
    lwi_life_watch_famine, lwi_life_invest,         lwi_life_keep_ruler,    lwi_life_wed_ruler,
    lwi_life_survey,       lwi_life_hire_merchants, lwi_life_hire_pedlars};

static lw_status make_circuit(lw_realm *realm, lw_error *error)
{
    const lwi_realm_facts *facts = &realm->facts;
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.flags = LW_CIRCUIT_EMPTY;
    desc.beat_length = lwi_realm_hour(realm);
    desc.day_length = facts->day_length;
    desc.year_length = facts->year_length;
    desc.time = facts->start;
    desc.wrap_x = facts->wrap_x;
    desc.wrap_z = facts->wrap_z;
    desc.road_reach = ROAD_REACH;
    desc.street_reach = STREET_REACH;
    LWI_TRY(lw_circuit_create(realm->context, &desc, &realm->circuit, error));
    const char *content = lw_realm_built_in_economy(0);
    return lw_circuit_read_json(realm->circuit, content, strlen(content), error);
}

static lw_status make_news(lw_realm *realm, lw_error *error)
{
    static const char *const names[] = {"grain", "cloth", "tools", "wares", "bread"};
    lw_news_desc desc;
    lw_news_desc_init(&desc, sizeof desc);
    desc.logs = LW_NEWS_LOG_JOURNEYS;
    desc.seed = realm->facts.seed;
    desc.time = realm->facts.start;
    desc.day_length = realm->facts.day_length;
    desc.wrap_x = realm->facts.wrap_x;
    desc.wrap_z = realm->facts.wrap_z;
    desc.price_impact = 0;
    desc.roads = realm->roads;
    LWI_TRY(lw_news_create(realm->context, &desc, &realm->news, error));
    lw_news_subject_desc goods[LWI_LIFE_GOODS];
    for (uint32_t i = 0; i < LWI_LIFE_GOODS; i++) {
        lw_news_subject_desc_init(&goods[i], sizeof *goods);
        goods[i].role = LW_NEWS_THING;
        goods[i].name = names[i];
        goods[i].flags = i == LWI_TOOLS || i == LWI_WARES ? LW_NEWS_PLURAL : 0;
    }
    return lw_news_add_subjects(realm->news, goods, LWI_LIFE_GOODS, realm->life->goods, error);
}

lw_status lwi_life_create(lw_realm *realm, lw_error *error)
{
    realm->life = lwi_alloc_zero(realm->context, 1, sizeof *realm->life);
    if (!realm->life)
        return lwi_fail_memory(error);
    LWI_TRY(make_circuit(realm, error));
    lwi_life_rewire(realm);
    return make_news(realm, error);
}

void lwi_life_destroy(lw_realm *realm)
{
    lwi_life *life = realm->life;
    if (!life)
        return;
    lw_news_phrases_destroy(life->english);
    lwi_free(life->towns);
    lwi_free(life->markets);
    lwi_free(life->holdings);
    lwi_free(life->merchants);
    lwi_free(life->happenings);
    lwi_free(life);
}

/* The chores look at the other bits as they come to them. */
void lwi_life_rewire(lw_realm *realm)
{
    lw_circuit_set_roads(realm->circuit,
                         lwi_realm_wired(realm, LW_REALM_ROADS) ? realm->roads : NULL);
}

lw_status lwi_life_prepare(lw_realm *realm, lw_error *error)
{
    LWI_TRY(lw_roads_prepare(realm->roads, error));
    return lw_circuit_prepare(realm->circuit, error);
}

static void end_chore(lwi_life_clock *clock)
{
    clock->step = 0;
    memset(clock->held, 0, sizeof clock->held);
}

static lw_status do_dealings(lw_realm *realm, lw_error *error)
{
    lwi_life_clock *clock = &realm->life->clock;
    for (size_t count = 1;; clock->journey = (lw_news_journey){0}) {
        if (!clock->journey.merchant)
            LWI_TRY(lw_news_poll_journeys(realm->news, &clock->journey, sizeof clock->journey, 1,
                                          &count));
        if (!count)
            return LW_OK;
        LWI_TRY(lwi_life_deal(realm, &clock->journey, error));
        end_chore(clock);
    }
}

/* For each of `count` whose hour of the day this is. */
static lw_status do_chores(lw_realm *realm, lwi_life_chore *const *chores, size_t chore_count,
                           uint32_t count, lw_error *error)
{
    lwi_life_clock *clock = &realm->life->clock;
    uint64_t hour = (uint64_t)((realm->facts.time - realm->facts.start) / lwi_realm_hour(realm));
    for (uint64_t index; (index = (uint64_t)clock->turn * HOURS + (hour - 1) % HOURS) < count;) {
        for (; clock->chore < chore_count; clock->chore++) {
            LWI_TRY(chores[clock->chore](realm, (uint32_t)index, error));
            end_chore(clock);
        }
        clock->chore = 0;
        clock->turn++;
    }
    clock->turn = 0;
    return LW_OK;
}

lw_status lwi_life_open(lw_realm *realm, lw_error *error)
{
    static lwi_life_chore *const chores[] = {lwi_life_open_market,    lwi_life_tell_prices,
                                             lwi_life_keep_ruler,     lwi_life_survey,
                                             lwi_life_hire_merchants, lwi_life_hire_pedlars};
    for (uint32_t m = 0; m < realm->life->market_count; m++) {
        for (size_t i = 0; i < LWI_COUNT(chores); i++) {
            LWI_TRY(chores[i](realm, m, error));
            end_chore(&realm->life->clock);
        }
    }
    return lwi_life_prepare(realm, error);
}

static lw_status do_phase(lw_realm *realm, lw_error *error)
{
    const lwi_life *life = realm->life;
    switch (life->clock.phase) {
    case DEALINGS:
        return do_dealings(realm, error);
    case BEAT:
        return lw_circuit_advance(realm->circuit, realm->facts.time, NULL, NULL, error);
    case TOWNS:
        return do_chores(realm, town_chores, LWI_COUNT(town_chores), life->town_count, error);
    default:
        return do_chores(realm, market_chores, LWI_COUNT(market_chores), life->market_count, error);
    }
}

lw_status lwi_life_hour(lw_realm *realm, lw_error *error)
{
    lwi_life_clock *clock = &realm->life->clock;
    for (; clock->phase <= MARKETS; clock->phase++)
        LWI_TRY(do_phase(realm, error));
    clock->phase = DEALINGS;
    return LW_OK;
}
