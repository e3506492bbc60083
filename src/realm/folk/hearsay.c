/* Between a person's soul and their subject in the news: where they are and the prices that they
 * see go one way, and whom they dread and the prices that they have heard go the other. */
#include "realm/folk/folk.h"

#define MIND_ROUND 32   /* Ticks between a person's turns, which is as often as they decide. */
#define PRICE_ROUNDS 32 /* Turns between two thoughts of prices. */
#define MOST_QUOTES 32  /* All that a person can remember. */
#define PRICE_WEIGHT 3  /* The baker's price matters more to people than a far market's. */
#define PAIRS_A_CALL 64

typedef struct quote {
    int64_t time;
    uint32_t shop;
    float ratio;
} quote;

/* The newest account counts. */
static void note_quote(quote *quotes, uint32_t *count, quote heard)
{
    uint32_t at = 0;
    while (at < *count && quotes[at].shop != heard.shop)
        at++;
    if (at == *count || heard.time > quotes[at].time)
        quotes[at] = heard;
    *count += at == *count;
}

/* By its key, since a shop is a new place in the news each time that it opens. */
static uint32_t open_shop_at(const lw_realm *realm, const lwi_quarter *quarter, uint64_t place)
{
    lw_news_subject subject;
    if (lw_news_get_subject(realm->news, place, &subject, sizeof subject) != LW_OK)
        return LWI_NO_INDEX;
    for (uint32_t i = 0; i < quarter->shop_count; i++) {
        if (quarter->shop_keys[i] == subject.key && quarter->shops[i].soul)
            return i;
    }
    return LWI_NO_INDEX;
}

static lw_status gather_quotes(const lw_realm *realm, const lwi_quarter *quarter,
                               const lwi_person *person, quote *quotes, uint32_t *count,
                               lw_error *error)
{
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.limit = MOST_QUOTES;
    query.subject = lwi_life_bread(realm);
    query.kind = "price";
    lw_news_account accounts[MOST_QUOTES];
    size_t known = 0;
    LWI_TRY(lw_news_recall(realm->news, person->subject, &query, accounts, sizeof *accounts,
                           MOST_QUOTES, &known, error));
    double market = 0;
    for (size_t i = 0; i < known; i++) {
        uint32_t shop = open_shop_at(realm, quarter, accounts[i].place);
        if (shop == LWI_NO_INDEX || accounts[i].flags & LW_NEWS_TOO_OLD)
            continue;
        if (market == 0)
            market = (double)lwi_folk_meal_price(realm, person->town) / LWI_MEAL;
        note_quote(quotes, count,
                   (quote){accounts[i].time, shop, lwi_tidy(accounts[i].amount / market)});
    }
    return LW_OK;
}

static lw_status forget_shops(lw_realm *realm, const lwi_quarter *quarter, const uint64_t *souls,
                              lw_error *error)
{
    uint64_t shops[PAIRS_A_CALL];
    for (uint32_t i = 0; i < quarter->shop_count;) {
        size_t count = 0;
        for (; i < quarter->shop_count && count < PAIRS_A_CALL; i++) {
            shops[count] = quarter->shops[i].soul;
            count += shops[count] != 0;
        }
        LWI_TRY(lw_ai_set_pairs(realm->ai, "said price", souls, shops, NULL, count, error));
    }
    return LW_OK;
}

lw_status lwi_folk_recall_prices(lw_realm *realm, const lwi_quarter *quarter,
                                 const lwi_person *person, lw_error *error)
{
    quote quotes[LWI_USUAL_SHOPS + MOST_QUOTES];
    uint32_t usual[LWI_USUAL_SHOPS], count = 0;
    lwi_folk_usual_shops(quarter, person->home, usual);
    for (int i = 0; i < LWI_USUAL_SHOPS; i++)
        note_quote(quotes, &count, (quote){INT64_MIN, usual[i], 1});
    if (lwi_realm_wired(realm, LW_REALM_HEARSAY))
        LWI_TRY(gather_quotes(realm, quarter, person, quotes, &count, error));

    uint64_t souls[PAIRS_A_CALL], shops[LWI_COUNT(quotes)];
    float ratios[LWI_COUNT(quotes)];
    for (int i = 0; i < PAIRS_A_CALL; i++)
        souls[i] = person->soul;
    for (uint32_t i = 0; i < count; i++) {
        shops[i] = quarter->shops[quotes[i].shop].soul;
        ratios[i] = quotes[i].ratio;
    }
    LWI_TRY(forget_shops(realm, quarter, souls, error));
    return lw_ai_set_pairs(realm->ai, "said price", souls, shops, ratios, count, error);
}

/* An item lasts only while someone knows it, so a customer may have to make it news again. */
static lw_status see_price(lw_realm *realm, lwi_shop *shop, const lwi_person *person,
                           lw_error *error)
{
    if (shop->item && lw_news_witness(realm->news, shop->item, &person->subject, 1, NULL) == LW_OK)
        return LW_OK;
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = "price";
    event.actors[0] = lwi_life_bread(realm);
    event.place = shop->place;
    event.amount = (double)shop->price / LWI_MEAL;
    event.weight = PRICE_WEIGHT;
    event.secret = LW_REALM_TOWNSFOLK;
    event.witnesses = &person->subject;
    event.witness_count = 1;
    return lw_news_report(realm->news, &event, &shop->item, error);
}

static lwi_shop *shop_visited(const lwi_quarter *quarter, const lw_ai_soul *soul)
{
    for (uint32_t i = 0; soul->building && soul->target && i < quarter->shop_count; i++) {
        if (quarter->shops[i].soul == soul->target)
            return quarter->buildings[quarter->shop_plots[i]] == soul->building ? &quarter->shops[i]
                                                                                : NULL;
    }
    return NULL;
}

typedef struct enemy {
    uint64_t soul;
    float dread;
    double distance;
} enemy;

static void weigh_enemy(const lw_realm *realm, const lwi_person *person, lwi_vec3 here,
                        uint64_t subject, uint64_t soul, enemy *nearest)
{
    float attitude = 0;
    lw_ai_soul body;
    if (lw_news_attitudes(realm->news, &person->subject, 1, subject, &attitude) || attitude >= 0 ||
        lw_ai_get_soul(realm->ai, soul, &body, sizeof body))
        return;
    double distance = lwi_realm_distance(realm, here, lwi_folk_point(body.position));
    if (distance < nearest->distance)
        *nearest = (enemy){soul, -attitude, distance};
}

/* The nearest of their worst enemy and the viewers of whom they think ill. */
static enemy find_enemy(const lw_realm *realm, const lwi_person *person, lwi_vec3 here)
{
    const lwi_folk *folk = realm->folk;
    enemy nearest = {.distance = INFINITY};
    uint64_t worst = 0;
    lw_news_subject subject;
    if (!lwi_realm_wired(realm, LW_REALM_HEARSAY) ||
        lw_news_worst_enemies(realm->news, &person->subject, 1, &worst, NULL) || !worst ||
        lw_news_get_subject(realm->news, worst, &subject, sizeof subject))
        return nearest;
    uint32_t other = lwi_ids_find(&folk->person_ids, subject.key);
    if (other != LWI_NO_INDEX && folk->people[other].subject == worst)
        weigh_enemy(realm, person, here, worst, folk->people[other].soul, &nearest);
    for (uint32_t i = 0; i < folk->viewer_ids.used; i++) {
        if (lwi_ids_lives(&folk->viewer_ids, i))
            weigh_enemy(realm, person, here, folk->viewers[i].subject, folk->viewers[i].soul,
                        &nearest);
    }
    return nearest;
}

static lw_status recall_dread(lw_realm *realm, lwi_person *person, lwi_vec3 here, lw_error *error)
{
    enemy foe = find_enemy(realm, person, here);
    if (foe.soul)
        LWI_TRY(
            lw_ai_set_pairs(realm->ai, "dread", &person->soul, &foe.soul, &foe.dread, 1, error));
    /* This fails only if that soul is gone, and the pair with it. */
    if (person->dreaded && person->dreaded != foe.soul)
        lw_ai_set_pairs(realm->ai, "dread", &person->soul, &person->dreaded, NULL, 1, NULL);
    person->dreaded = foe.soul;
    return LW_OK;
}

/* Seeing a price comes last, since it alone cannot be done twice. */
static lw_status take_turn(lw_realm *realm, lwi_person *person, bool of_prices, lw_error *error)
{
    lwi_quarter *quarter = lwi_folk_quarter(realm, person->town);
    lw_ai_soul soul;
    if (lw_ai_get_soul(realm->ai, person->soul, &soul, sizeof soul) != LW_OK)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the soul of %s has been removed", person->name);
    LWI_TRY(lw_news_set_positions(realm->news, &person->subject, soul.position, 1, error));
    LWI_TRY(recall_dread(realm, person, lwi_folk_point(soul.position), error));
    if (of_prices)
        LWI_TRY(lwi_folk_recall_prices(realm, quarter, person, error));
    lwi_shop *shop = shop_visited(quarter, &soul);
    return shop ? see_price(realm, shop, person, error) : LW_OK;
}

lw_status lwi_folk_tend_minds(lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    uint64_t ticks = lwi_folk_ticks(realm), index;
    for (uint32_t *turn = &folk->facts.cursor;
         (index = ticks % MIND_ROUND + (uint64_t)*turn * MIND_ROUND) < folk->person_ids.used;
         ++*turn) {
        if (lwi_is_soul(&folk->people[index]))
            LWI_TRY(take_turn(realm, &folk->people[index],
                              (ticks / MIND_ROUND + *turn) % PRICE_ROUNDS == 0, error));
    }
    return LW_OK;
}
