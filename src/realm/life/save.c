/* Life's part of a save. Ids of the modules need no checking, since each call checks its own. */
#include "realm/life/life.h"

#define LARGEST 1e40 /* Of any price, size or rate. */

static size_t happenings_kept(const lwi_life *life)
{
    return (size_t)LWI_MIN(life->happening_count, LW_REALM_MAX_HAPPENINGS);
}

void lwi_life_write(lwi_writer *writer, const lw_realm *realm)
{
    const lwi_life *life = realm->life;
    lwi_write(writer, &life->clock, sizeof life->clock);
    lwi_write(writer, life->goods, sizeof life->goods);
    lwi_write_u64(writer, life->happening_count);
    lwi_write_u32(writer, life->market_count);
    lwi_write_u32(writer, life->holding_count);
    lwi_write_u32(writer, life->merchant_count);
    lwi_write(writer, life->towns, life->town_count * sizeof *life->towns);
    lwi_write(writer, life->markets, life->market_count * sizeof *life->markets);
    lwi_write(writer, life->holdings, life->holding_count * sizeof *life->holdings);
    lwi_write(writer, life->merchants, life->merchant_count * sizeof *life->merchants);
    lwi_write(writer, life->happenings, happenings_kept(life) * sizeof *life->happenings);
}

/* `array` is the address of its pointer. */
static lw_status read_array(lwi_reader *reader, lw_context *context, void *array, size_t *room,
                            size_t count, size_t size, lw_error *error)
{
    if (!lwi_reader_has(reader, count, size))
        return lwi_fail_damaged(reader, "its life is cut short", error);
    void *items = lwi_alloc(context, count, size);
    if (!items)
        return lwi_fail_memory(error);
    lwi_read(reader, items, count * size);
    memcpy(array, &items, sizeof items);
    *room = count;
    return LW_OK;
}

static bool are_numbers(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(values[i] >= 0 && values[i] <= LARGEST))
            return false;
    }
    return true;
}

static bool notable_is_sound(const lw_realm *realm, const lwi_notable *notable)
{
    return notable->gender <= LW_NEWS_FEMININE && notable->since <= realm->facts.time;
}

static bool town_is_sound(const lw_realm *realm, uint32_t index)
{
    const lwi_life_town *town = &realm->life->towns[index];
    double numbers[] = {town->places, town->rain, town->usual_rain, town->harvest};
    return are_numbers(numbers, LWI_COUNT(numbers)) && town->warmth >= -LARGEST &&
           town->warmth <= 1 && notable_is_sound(realm, &town->innkeeper) &&
           (town->market == LWI_NO_INDEX) == (realm->towns[index].facts.market == LWI_NO_INDEX);
}

static bool market_is_sound(const lw_realm *realm, uint32_t index)
{
    const lwi_life *life = realm->life;
    const lwi_life_market *market = &life->markets[index];
    double numbers[] = {market->usual_price, market->people, market->mortality,
                        market->famine_dead};
    if (market->town >= life->town_count ||
        realm->towns[market->town].facts.market != market->town ||
        (index > 0 && market->town <= market[-1].town) || market->partner_count > LWI_LIFE_PARTNERS)
        return false;
    for (uint32_t i = 0; i < market->partner_count; i++) {
        const lwi_partner *partner = &market->partners[i];
        if (partner->market >= life->market_count || partner->cut < 0 || partner->time < 0)
            return false;
    }
    return are_numbers(numbers, LWI_COUNT(numbers)) &&
           are_numbers(market->sizes, LWI_LIFE_TRADES) &&
           are_numbers(market->prices, LWI_LIFE_GOODS) &&
           are_numbers(market->told, LWI_LIFE_GOODS) && notable_is_sound(realm, &market->ruler);
}

static bool merchant_is_sound(const lwi_life *life, const lwi_life_merchant *merchant)
{
    for (uint32_t good = 0; good < LWI_LIFE_CARGOES; good++) {
        if (merchant->cargo[good] < 0 || merchant->cargo[good] > LW_CIRCUIT_MAX_AMOUNT)
            return false;
    }
    return merchant->market < life->market_count && merchant->source < life->market_count &&
           are_numbers(merchant->reserve, LWI_LIFE_CARGOES);
}

/* The chains are made once the indexes that they follow are known to be good. */
static bool is_sound(lw_realm *realm)
{
    const lwi_life *life = realm->life;
    bool sound = true;
    for (uint32_t i = 0; i < life->market_count; i++)
        sound &= market_is_sound(realm, i);
    for (uint32_t i = 0; i < life->holding_count; i++) {
        const lwi_holding *holding = &life->holdings[i];
        sound &= holding->town < life->town_count && holding->exposure >= 0 &&
                 holding->exposure <= 1 && realm->towns[holding->town].facts.abandoned == 0;
    }
    for (uint32_t i = 0; i < life->merchant_count; i++)
        sound &= merchant_is_sound(life, &life->merchants[i]);
    for (size_t i = 0; i < happenings_kept(life); i++)
        sound &= life->happenings[i].kind <= LW_REALM_GREAT_TRADE &&
                 !life->happenings[i].sentence[LW_REALM_SENTENCE_SIZE - 1];
    if (sound)
        lwi_life_chain(realm);
    for (uint32_t i = 0; sound && i < life->town_count; i++)
        sound = town_is_sound(realm, i);
    return sound && life->happening_count <= INT64_MAX;
}

lw_status lwi_life_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    lw_context *context = realm->context;
    lwi_life *life = realm->life = lwi_alloc_zero(context, 1, sizeof *life);
    if (!life)
        return lwi_fail_memory(error);
    lwi_read(reader, &life->clock, sizeof life->clock);
    lwi_read(reader, life->goods, sizeof life->goods);
    life->happening_count = lwi_read_u64(reader);
    life->town_count = realm->town_ids.used;
    life->market_count = lwi_read_u32(reader);
    life->holding_count = lwi_read_u32(reader);
    life->merchant_count = lwi_read_u32(reader);
    LWI_TRY(read_array(reader, context, &life->towns, &life->town_room, life->town_count,
                       sizeof *life->towns, error));
    LWI_TRY(read_array(reader, context, &life->markets, &life->market_room, life->market_count,
                       sizeof *life->markets, error));
    LWI_TRY(read_array(reader, context, &life->holdings, &life->holding_room, life->holding_count,
                       sizeof *life->holdings, error));
    LWI_TRY(read_array(reader, context, &life->merchants, &life->merchant_room,
                       life->merchant_count, sizeof *life->merchants, error));
    LWI_TRY(read_array(reader, context, &life->happenings, &life->happening_room,
                       happenings_kept(life), sizeof *life->happenings, error));
    if (!is_sound(realm))
        return lwi_fail_damaged(reader, "its life is out of range", error);
    lwi_life_rewire(realm);
    return lwi_life_prepare(realm, error);
}
