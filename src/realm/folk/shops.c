/* The shops where souls buy bread. Each is a soul in the AI and a place in the news. */
#include "core/desc.h"
#include "realm/folk/folk.h"

#define SHOP_ROUND 64 /* Ticks between a shop's turns. */
#define FULL_STOCK 36 /* Meals. It orders more at half of this. */
#define LEAST_MARKUP 0.85
#define MOST_MARKUP 1.3
#define MARKUP_DAYS 6   /* For which a shop keeps its margin. */
#define NOTICEABLE 0.03 /* It leaves its price until that is out by such a share. */

/* Each shop has a margin of its own, and changes it on a day of its own. */
static lw_status set_price(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    lwi_shop *shop = &quarter->shops[index];
    uint64_t key = quarter->shop_keys[index];
    uint64_t day = (uint64_t)(realm->facts.time / realm->facts.day_length) + key % MARKUP_DAYS;
    double markup = lwi_lerp(LEAST_MARKUP, MOST_MARKUP, lwi_uniform(key, day / MARKUP_DAYS));
    double due = markup * (double)lwi_folk_meal_price(realm, quarter->facts.town);
    float price = (float)floor(lwi_clamp(due, 1, LW_AI_MAX_AMOUNT));
    if (fabs(price - (double)shop->price) <= NOTICEABLE * (double)shop->price)
        return LW_OK;
    LWI_TRY(lw_ai_set_inputs(realm->ai, "price", &shop->soul, &price, 1, error));
    shop->price = (int64_t)price;
    shop->item = 0;
    return LW_OK;
}

static lw_status keep_shop(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    uint64_t soul = quarter->shops[index].soul;
    lwi_stake *purse = &quarter->facts.purse, held = lwi_folk_holding(realm, soul);
    LWI_TRY(lwi_folk_hand(realm, soul, -held.money, 0, purse, error));
    LWI_TRY(set_price(realm, quarter, index, error));
    int64_t lacking = FULL_STOCK - held.bread / LWI_MEAL;
    if (2 * lacking < FULL_STOCK)
        return LW_OK;
    if (lacking * LWI_MEAL > purse->bread)
        LWI_TRY(lwi_folk_buy(realm, quarter->facts.town, lacking * LWI_MEAL - purse->bread, purse,
                             error));
    return lwi_folk_hand(realm, soul, 0, LWI_MIN(lacking, purse->bread / LWI_MEAL), purse, error);
}

static lw_status put_up_sign(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    static const char trade[] = "'s bakery";
    char name[LW_MAX_NAME + sizeof trade];
    uint64_t key = quarter->shop_keys[index];
    lwi_life_name(key, key >> 63 ? LW_NEWS_FEMININE : LW_NEWS_MASCULINE, name);
    memcpy(name + strlen(name), trade, sizeof trade);
    lw_news_subject_desc place;
    lw_news_subject_desc_init(&place, sizeof place);
    place.role = LW_NEWS_PLACE;
    place.key = key;
    place.name = name;
    uint64_t *id = &quarter->shops[index].place;
    LWI_TRY(lw_news_add_subjects(realm->news, &place, 1, id, error));
    return lw_news_set_positions(realm->news, id, quarter->plots[quarter->shop_plots[index]].door,
                                 1, error);
}

lw_status lwi_shop_open(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    lwi_shop *shop = &quarter->shops[index];
    uint32_t plot = quarter->shop_plots[index];
    if (shop->soul)
        return LW_OK;
    LWI_TRY(lwi_quarter_build(realm, quarter, plot, error));
    if (!shop->place)
        LWI_TRY(put_up_sign(realm, quarter, index, error));
    lw_ai_soul_desc soul;
    lw_ai_soul_desc_init(&soul, sizeof soul);
    soul.key = quarter->shop_keys[index];
    soul.building = quarter->buildings[plot];
    soul.kind = "shop";
    LWI_TRY(lw_ai_add_souls(realm->ai, &soul, 1, &shop->soul, error));
    return set_price(realm, quarter, index, error);
}

lw_status lwi_shop_close(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    lwi_shop *shop = &quarter->shops[index];
    LWI_TRY(lwi_folk_end_soul(realm, &shop->soul, &quarter->facts.purse, error));
    if (shop->place)
        LWI_TRY(lw_news_remove_subjects(realm->news, &shop->place, 1, error));
    *shop = (lwi_shop){0};
    return LW_OK;
}

lw_status lwi_folk_tend_shops(lw_realm *realm, lw_error *error)
{
    lwi_folk_facts *facts = &realm->folk->facts;
    for (; facts->cursor < realm->folk->quarter_count; facts->cursor++, facts->spent = 0) {
        lwi_quarter *quarter = &realm->folk->quarters[facts->cursor];
        uint64_t first = (lwi_folk_ticks(realm) + quarter->facts.town) % SHOP_ROUND, index;
        for (; (index = first + (uint64_t)facts->spent * SHOP_ROUND) < quarter->shop_count;
             facts->spent++) {
            if (quarter->out && quarter->shops[index].soul)
                LWI_TRY(keep_shop(realm, quarter, (uint32_t)index, error));
        }
    }
    return LW_OK;
}

static lw_realm_shop describe(const lw_realm *realm, const lwi_quarter *quarter, uint32_t index)
{
    const lwi_shop *shop = &quarter->shops[index];
    lw_realm_shop record = {.town = lwi_id_at(&realm->town_ids, quarter->facts.town),
                            .soul = shop->soul,
                            .place = shop->place,
                            .good = lwi_life_bread(realm),
                            .price = (double)shop->price / LWI_MEAL,
                            .stock = lwi_folk_holding(realm, shop->soul).bread,
                            .plot = quarter->shop_plots[index]};
    memcpy(record.door, quarter->plots[record.plot].door, sizeof record.door);
    return record;
}

/* With NULL for `shops` it only counts. */
static size_t write_shops(const lw_realm *realm, lw_realm_shop *shops, size_t size)
{
    size_t count = 0;
    for (uint32_t i = 0; i < realm->folk->quarter_count; i++) {
        const lwi_quarter *quarter = &realm->folk->quarters[i];
        for (uint32_t j = 0; j < quarter->shop_count; j++) {
            if (shops && quarter->shops[j].soul) {
                lw_realm_shop record = describe(realm, quarter, j);
                lwi_record_write((char *)shops + size * count, size, &record, sizeof record);
            }
            count += quarter->shops[j].soul != 0;
        }
    }
    return count;
}

lw_status lw_realm_list_shops(const lw_realm *realm, lw_realm_shop *shops, size_t size,
                              size_t capacity, size_t *count)
{
    LWI_REQUIRE(realm, NULL);
    LWI_TRY(lwi_list_open(shops, size, capacity, count, write_shops(realm, NULL, 0)));
    write_shops(realm, shops, size);
    return LW_OK;
}
