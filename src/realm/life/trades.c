/* The facilities that suit a market's land, people and age, and how they follow its fortunes. */
#include "realm/life/life.h"

/* People whom size 1 feeds or serves. */
#define PEOPLE_A_SIZE 1000.0

/* Jobs at size 1, as the built-in content has them. */
#define WORKERS 500
#define FARM_JOBS 200
#define PASTURE_JOBS 240
#define MINE_JOBS 100
static const double jobs[LWI_LIFE_TRADES] = {
    [LWI_COMMON] = PASTURE_JOBS, [LWI_MILL] = 35,    [LWI_INN] = 40,   [LWI_WORKSHOP] = 250,
    [LWI_WEAVERY] = 150,         [LWI_SMITHY] = 100, [LWI_FORGE] = 15, [LWI_TEMPLE] = 10};

/* Crafts take up the hands that are left, with a few places to spare. */
#define JOBS_A_WORKER 1.04
#define LEAST_CRAFTS 0.3

/* A settlement's towns are also kept by their crafts and traffic, with no account of the food. Here
 * every loaf is grown, so a market's land feeds this share of its people, and a share more of those
 * whom it fed before. Great towns then buy grain, and the country sells it. */
#define LEAST_SUFFICIENCY 0.98
#define SURPLUS_KEPT 0.2
#define GARDENS 0.01 /* What a town with no fields grows, for each person. */

/* The most people for whom one person's land can be worked, in a town of the host's. */
#define MOST_FOOD 3

/* A town that has this share of its food from herds has a pasture of its own. */
#define HERDING 0.35

/* The largest size that a seam will bear. */
#define LARGEST_MINE 2

/* Years. */
#define GUILD_AGE 150
#define MATURE_AGE 200

/* A town builds homes while a day's work buys more days' bread than this, and lets them fall down
 * while it buys fewer: Malthus's preventive check. */
#define DECENT_WAGE 4.2
#define COINS_A_DAY 20
#define BUILDING_RATE 0.03 /* A year, for each factor of e in the wage. */

#define INVESTMENT_DAYS 30

void lwi_life_provision(lw_realm *realm, uint32_t index)
{
    const lwi_life *life = realm->life;
    double people = 0, fed = 0;
    LWI_EACH_TOWN_OF(life, &life->markets[index], town) {
        const lwi_town_facts *facts = &realm->towns[town].facts;
        people += facts->population;
        fed += facts->population * (facts->food + GARDENS);
    }
    double factor = LWI_MAX(LEAST_SUFFICIENCY * people / fed + SURPLUS_KEPT, 1);
    LWI_EACH_TOWN_OF(life, &life->markets[index], town)
        realm->towns[town].facts.food = (realm->towns[town].facts.food + GARDENS) * factor;
}

lwi_life_land lwi_life_land_of(const lwi_town_facts *town)
{
    double size = town->population / PEOPLE_A_SIZE;
    double fed = size * (town->record ? town->food : LWI_MIN(town->food, MOST_FOOD));
    bool herds = town->pasture >= HERDING;
    return (lwi_life_land){.farm = fed * (1 - town->pasture),
                           .pasture = herds ? fed * town->pasture : 0,
                           .mine = town->features & LW_TOWN_MINE ? LWI_MIN(size, LARGEST_MINE) : 0,
                           .common = herds ? 0 : fed * town->pasture};
}

lwi_life_plan lwi_life_plan_trades(const lw_realm *realm, uint32_t index)
{
    const lwi_life *life = realm->life;
    lwi_life_land land = {0};
    double size = 0, devout = 0, age = lwi_life_seat(realm, index)->age;
    uint32_t features = 0;
    LWI_EACH_TOWN_OF(life, &life->markets[index], town) {
        const lwi_town_facts *facts = &realm->towns[town].facts;
        lwi_life_land own = lwi_life_land_of(facts);
        land = (lwi_life_land){land.farm + own.farm, land.pasture + own.pasture,
                               land.mine + own.mine, land.common + own.common};
        double people = life->towns[town].places * LWI_LIFE_OCCUPANCY / PEOPLE_A_SIZE;
        size += people;
        devout += facts->features & LW_TOWN_TEMPLE ? people : 0;
        features |= facts->features;
    }
    lwi_life_plan plan = {{"pasture", "granary", features & LW_TOWN_MILL ? "mill" : "querns", "inn",
                           age >= GUILD_AGE ? "guild workshop" : "workshop", "weavery", "smithy",
                           "forge", "market", "temple"},
                          {[LWI_COMMON] = land.common,
                           [LWI_GRANARY] = size * (0.5 + 0.5 * LWI_MIN(age / MATURE_AGE, 1)),
                           [LWI_MILL] = size,
                           [LWI_INN] = size,
                           [LWI_WEAVERY] = land.pasture + land.common,
                           [LWI_SMITHY] = land.mine,
                           [LWI_FORGE] = size,
                           [LWI_STALLS] = size,
                           [LWI_TEMPLE] = devout}};
    double left = size * WORKERS * JOBS_A_WORKER - land.farm * FARM_JOBS -
                  land.pasture * PASTURE_JOBS - land.mine * MINE_JOBS;
    for (uint32_t t = 0; t < LWI_LIFE_TRADES; t++)
        left -= plan.sizes[t] * jobs[t];
    plan.sizes[LWI_WORKSHOP] = LWI_MAX(left / jobs[LWI_WORKSHOP], LEAST_CRAFTS * size);
    return plan;
}

/* In proportion, so that a size which the host has set still counts. */
void lwi_life_resize(lw_realm *realm, uint32_t index, const lwi_life_plan *plan)
{
    lwi_life_market *market = &realm->life->markets[index];
    for (uint32_t t = 0; t < LWI_LIFE_TRADES; t++) {
        if (!(market->sizes[t] > 0 && plan->sizes[t] > 0))
            continue;
        double scale = lwi_life_block(realm, market->trades[t]).scale;
        scale *= plan->sizes[t] / market->sizes[t];
        lw_circuit_adjust(realm->circuit, LW_CIRCUIT_SCALE, &market->trades[t], &scale, 1, NULL);
        market->sizes[t] = plan->sizes[t];
    }
}

lw_status lwi_life_invest(lw_realm *realm, uint32_t index, lw_error *error)
{
    (void)error;
    lwi_life *life = realm->life;
    const lwi_life_market *market = &life->markets[index];
    uint64_t day = (uint64_t)(realm->facts.time / realm->facts.day_length);
    double bread = market->prices[LWI_BREAD];
    if ((day + index) % INVESTMENT_DAYS || !lwi_realm_wired(realm, LW_REALM_FACILITIES) ||
        !(bread > 0))
        return LW_OK;
    lw_circuit_census census = lwi_life_census(realm, index);
    double loaves = census.wage * census.employment * COINS_A_DAY / bread;
    /* Nobody builds twice as fast for a glut, or pulls down for a siege. */
    double keenness = lwi_tanh(lwi_log(loaves / DECENT_WAGE + 1e-9));
    double growth = lwi_exp(BUILDING_RATE * keenness * INVESTMENT_DAYS / lwi_life_year_days(realm));
    LWI_EACH_TOWN_OF(life, market, town) {
        double places = life->towns[town].places * growth;
        life->towns[town].places = lwi_clamp(places, 1, LW_CIRCUIT_MAX_NUMBER);
        lwi_life_fit_homes(realm, town);
    }
    lwi_life_plan plan = lwi_life_plan_trades(realm, index);
    lwi_life_resize(realm, index, &plan);
    return LW_OK;
}
