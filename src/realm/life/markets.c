/* A market's day: its prices, and the hardships that its people talk of. */
#include "core/desc.h"
#include "realm/life/life.h"

#include <stdio.h>

/* A price is news once it has moved by this share. */
#define NEWSWORTHY 0.02

/* Years over which people get used to a price. */
#define USUAL_YEARS 3

/* For a person and a year, as the built-in content has it. */
#define USUAL_DEATHS 0.026

/* Each hardship begins at its first value and ends at its second, so that none flickers. */
#define DROUGHT_RAIN 0.55
#define DROUGHT_OVER 0.85
#define DEARTH_PRICE 1.4
#define DEARTH_OVER 1.1
#define FAMINE_FED 0.85
#define FAMINE_OVER 0.97

/* A want of rain is no drought while the harvest is above this, as in a desert's dry season. */
#define DROUGHT_HARVEST 0.82

lw_status lwi_life_quote(const lw_realm *realm, uint32_t market, uint32_t good, double *price,
                         lw_error *error)
{
    lw_circuit_order_desc order;
    lw_circuit_order_desc_init(&order, sizeof order);
    order.place = lwi_life_seat(realm, market)->city;
    order.fluid = lwi_life_fluids[good];
    lw_circuit_deal deal = {0};
    if (lw_circuit_quote(realm->circuit, &order, &deal, NULL) == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    *price = lwi_clamp(deal.price, 0, LW_NEWS_MAX_AMOUNT);
    return LW_OK;
}

lw_status lwi_life_open_market(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    for (uint32_t good = 0; good < LWI_LIFE_GOODS; good++)
        LWI_TRY(lwi_life_quote(realm, index, good, &market->prices[good], error));
    double grain = market->prices[LWI_GRAIN], year = lwi_life_year_days(realm);
    double usual = market->usual_price > 0 ? market->usual_price : grain;
    market->usual_price = lwi_tidy(lwi_lerp(usual, grain, 1 / (1 + USUAL_YEARS * year)));

    lw_circuit_census census = lwi_life_census(realm, index);
    double people = (double)census.people / LW_CIRCUIT_UNIT;
    double dead = LWI_MAX((double)census.deaths - (double)market->deaths, 0) / LW_CIRCUIT_UNIT;
    double expected = people * USUAL_DEATHS / year;
    market->people = people + market->out;
    market->mortality = people >= 1 && dead > 0 ? dead / expected : 1;
    market->deaths = census.deaths;
    if (market->woes & LWI_IN_FAMINE)
        market->famine_dead += LWI_MAX(dead - expected, 0);
    return LW_OK;
}

/* People tell a price to two figures or so. */
static double as_told(double price)
{
    double scale = price < 0.1 ? 1e6 : price < 1 ? 100 : 10;
    return price > 0 ? LWI_MAX(floor(price * scale + 0.5), 1) / scale : 0;
}

lw_status lwi_life_tell_prices(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    lw_news_price prices[LWI_LIFE_GOODS];
    double told[LWI_LIFE_GOODS];
    size_t count = 0;
    for (uint32_t good = 0; good < LWI_LIFE_GOODS; good++) {
        double price = lwi_realm_wired(realm, LW_REALM_PRICE_NEWS) ? market->prices[good] : 0;
        bool moved = fabs(price - market->told[good]) > NEWSWORTHY * market->told[good];
        told[good] = moved ? LWI_MIN(as_told(price), LW_NEWS_MAX_AMOUNT) : market->told[good];
        if (told[good] != market->told[good])
            prices[count++] = (lw_news_price){lwi_life_seat(realm, index)->place,
                                              realm->life->goods[good], told[good], 0};
    }
    LWI_TRY(lw_news_set_prices(realm->news, prices, count, error));
    memcpy(market->told, told, sizeof told);
    return LW_OK;
}

static lw_status begin_woe(lw_realm *realm, uint32_t woe, const lwi_life_entry *entry,
                           lw_error *error)
{
    LWI_TRY(lwi_life_note(realm, entry, error));
    realm->life->markets[entry->market].woes |= woe;
    return LW_OK;
}

static unsigned tenths(double coins)
{
    return (unsigned)lwi_clamp(10 * coins + 0.5, 0, 1e9);
}

lw_status lwi_life_watch_drought(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lwi_life *life = realm->life;
    lwi_life_market *market = &life->markets[index];
    double rain = 1e-9, usual = 1e-9, harvest = 0, towns = 0;
    LWI_EACH_TOWN_OF(life, market, town) {
        rain += life->towns[town].rain;
        usual += life->towns[town].usual_rain;
        harvest += life->towns[town].harvest;
        towns++;
    }
    if (rain > DROUGHT_OVER * usual)
        market->woes &= ~(uint32_t)LWI_IN_DROUGHT;
    if (market->woes & LWI_IN_DROUGHT || rain > DROUGHT_RAIN * usual ||
        harvest > DROUGHT_HARVEST * towns)
        return LW_OK;
    lwi_life_entry entry = {LW_REALM_DROUGHT, index, LWI_NO_INDEX, rain / usual,
                            .news = "the crops were withering for want of rain"};
    static const char *const wordings[][2] = {{"Drought came to", "and the crops withered"},
                                              {"The rains failed at", "and the fields baked"},
                                              {"The wells ran low at", "and the corn stood thin"}};
    const char *const *words =
        wordings[lwi_below(lwi_life_luck(realm, 0, market->town), 0, LWI_COUNT(wordings))];
    snprintf(entry.sentence, sizeof entry.sentence, "%s %s, %s.", words[0],
             lwi_life_seat(realm, index)->name, words[1]);
    return begin_woe(realm, LWI_IN_DROUGHT, &entry, error);
}

lw_status lwi_life_watch_dearth(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    double dearness = market->prices[LWI_GRAIN] / LWI_MAX(market->usual_price, 1e-9);
    if (dearness < DEARTH_OVER)
        market->woes &= ~(uint32_t)(LWI_IN_DEARTH | LWI_RELIEVED);
    if (market->woes & LWI_IN_DEARTH || dearness < DEARTH_PRICE)
        return LW_OK;
    lwi_life_entry entry = {LW_REALM_DEARTH, index, LWI_NO_INDEX, dearness,
                            .news = "the granaries were running low"};
    unsigned price = tenths(market->prices[LWI_GRAIN]), usual = tenths(market->usual_price);
    snprintf(entry.sentence, sizeof entry.sentence,
             "There was dearth at %s, where grain rose from %u.%u coins to %u.%u.",
             lwi_life_seat(realm, index)->name, usual / 10, usual % 10, price / 10, price % 10);
    return begin_woe(realm, LWI_IN_DEARTH, &entry, error);
}

static lw_status end_famine(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    lwi_life_entry entry = {LW_REALM_RELIEF, index, LWI_NO_INDEX, floor(market->famine_dead),
                            .news = "the famine ended"};
    unsigned dead = (unsigned)lwi_clamp(entry.amount, 0, 4e9);
    snprintf(entry.sentence, sizeof entry.sentence,
             dead > 1 ? "The famine at %s ended, when %u had died of it."
                      : "The famine at %s ended.",
             lwi_life_seat(realm, index)->name, dead);
    LWI_TRY(lwi_life_note(realm, &entry, error));
    market->woes &= ~(uint32_t)LWI_IN_FAMINE;
    market->famine_dead = 0;
    return LW_OK;
}

lw_status lwi_life_watch_famine(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lwi_life_market *market = &realm->life->markets[index];
    lw_circuit_census census = lwi_life_census(realm, index);
    if (census.people < LW_CIRCUIT_UNIT)
        return LW_OK;
    if (market->woes & LWI_IN_FAMINE)
        return census.fed > FAMINE_OVER ? end_famine(realm, index, error) : LW_OK;
    if (census.fed > FAMINE_FED)
        return LW_OK;
    lwi_life_entry entry = {LW_REALM_FAMINE, index, LWI_NO_INDEX, census.fed,
                            .news = "people were starving"};
    snprintf(entry.sentence, sizeof entry.sentence, "Famine struck %s and the country round it.",
             lwi_life_seat(realm, index)->name);
    return begin_woe(realm, LWI_IN_FAMINE, &entry, error);
}

lw_status lw_realm_get_fortune(const lw_realm *realm, uint64_t town, lw_realm_fortune *fortune,
                               size_t size)
{
    LWI_REQUIRE(realm, NULL);
    uint32_t index = lwi_ids_find(&realm->town_ids, town);
    if (index == LWI_NO_INDEX)
        return LW_ERROR_NOT_FOUND;
    const lwi_life_town *own = &realm->life->towns[index];
    lw_realm_fortune record = {0};
    if (own->market != LWI_NO_INDEX) {
        const lwi_life_market *market = &realm->life->markets[own->market];
        lw_circuit_census census = lwi_life_census(realm, own->market);
        record = (lw_realm_fortune){.grain_price = market->prices[LWI_GRAIN],
                                    .bread_price = market->prices[LWI_BREAD],
                                    .harvest = own->harvest,
                                    .fed = census.fed,
                                    .employment = census.employment,
                                    .ruler = market->ruler.subject,
                                    .innkeeper = own->innkeeper.subject};
    }
    return lwi_record_write(fortune, size, &record, sizeof record);
}

uint64_t lw_realm_good(const lw_realm *realm, const char *fluid)
{
    for (uint32_t good = 0; realm && fluid && good < LWI_LIFE_GOODS; good++) {
        if (strcmp(fluid, lwi_life_fluids[good]) == 0)
            return realm->life->goods[good];
    }
    return 0;
}
