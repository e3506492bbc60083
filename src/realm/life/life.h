/* What the realm keeps of its economy and its news.
 *
 * An hour is a row of chores: the merchants' dealings, the circuit's beat, and the day's work of
 * one in 24 of the towns and markets. A chore that fails is done again, so it either changes
 * nothing until it is sure to succeed, or does each change under LWI_LIFE_ONCE. */
#ifndef LWI_LIFE_H
#define LWI_LIFE_H

#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "realm/realm.h"

/* The share of places that are filled when births, which need room, equal deaths. */
#define LWI_LIFE_OCCUPANCY 0.83

#define LWI_LIFE_PARTNERS 6 /* The most roads that one market keeps merchants on. */

/* The goods whose prices are told. Merchants carry all but bread. */
enum {
    LWI_GRAIN,
    LWI_CLOTH,
    LWI_TOOLS,
    LWI_WARES,
    LWI_BREAD,
    LWI_LIFE_GOODS,
    LWI_LIFE_CARGOES = LWI_BREAD
};

extern const char *const lwi_life_fluids[LWI_LIFE_GOODS];

/* The facilities that a market keeps for all who trade at it. */
enum {
    LWI_COMMON,
    LWI_GRANARY,
    LWI_MILL,
    LWI_INN,
    LWI_WORKSHOP,
    LWI_WEAVERY,
    LWI_SMITHY,
    LWI_FORGE,
    LWI_STALLS,
    LWI_TEMPLE,
    LWI_LIFE_TRADES
};

/* Bits for a market's `woes`. */
enum {
    LWI_IN_DROUGHT = 1,
    LWI_IN_DEARTH = 2,
    LWI_IN_FAMINE = 4,
    LWI_RELIEVED = 8 /* A great trade has been noted in this dearth. */
};

/* ---- These are saved whole. ---- */

typedef struct lwi_notable {
    uint64_t subject; /* Or 0. */
    uint64_t key;     /* Of their name. */
    uint64_t house;   /* Of their family's. */
    int64_t born, since;
    uint32_t gender, wed;
} lwi_notable;

typedef struct lwi_life_town {
    uint64_t homes;
    lwi_notable innkeeper;
    double places;           /* In its homes, for fluid people and souls together. */
    double rain, usual_rain; /* mm a day, over the last months of growth. */
    double warmth;           /* The logarithm of what warmth has done for the crop, likewise. */
    double harvest;
    uint32_t out;     /* People who are souls. */
    uint32_t visited; /* 1 once a pedlar has it on their round. */
    /* Chains, which a load makes again: its market, the next town there, and its first holding. */
    uint32_t market, next, holding;
    uint32_t reserved;
} lwi_life_town;

/* A facility that follows the harvest, or holds people. */
typedef struct lwi_holding {
    uint64_t block; /* 0 once the host has removed it. */
    double exposure;
    uint32_t town, is_home;
    uint32_t next, reserved;
} lwi_holding;

typedef struct lwi_partner {
    int64_t time;    /* By the best road that there has been. */
    int64_t cut;     /* One more than the time at which it was cut, or 0. */
    uint32_t market; /* An index. */
    uint32_t merchants;
} lwi_partner;

typedef struct lwi_life_market {
    uint64_t households, souls;
    uint64_t trades[LWI_LIFE_TRADES]; /* Blocks, or 0. */
    double sizes[LWI_LIFE_TRADES];    /* That the realm last wanted for them. */
    double prices[LWI_LIFE_GOODS], told[LWI_LIFE_GOODS];
    double usual_price; /* Of grain, over the last years. */
    double people;      /* Souls included. */
    double mortality;   /* Yesterday's deaths, as a multiple of an ordinary day's. */
    double famine_dead;
    int64_t deaths;
    uint64_t surveyed; /* The state of the map when it last looked at the roads. */
    lwi_notable ruler;
    lwi_partner partners[LWI_LIFE_PARTNERS];
    uint32_t town, first; /* `first` starts the chain of its towns. */
    uint32_t partner_count, has_trader;
    uint32_t woes, out;
    uint32_t has_ruler, reserved;
} lwi_life_market;

typedef struct lwi_life_merchant {
    uint64_t subject, account;
    int64_t cargo[LWI_LIFE_CARGOES];
    double reserve[LWI_LIFE_CARGOES]; /* The least that they will take for a unit. */
    uint32_t market, source;          /* Their home, and where they last bought grain. */
} lwi_life_merchant;

/* How far the hour has come. */
typedef struct lwi_life_clock {
    uint32_t phase, turn, chore, step;
    uint64_t held[4];        /* Ids that one step of a chore leaves for the next. */
    lw_news_journey journey; /* That is being dealt with, if it has a merchant. */
} lwi_life_clock;

typedef struct lwi_life {
    lwi_life_clock clock;
    uint64_t goods[LWI_LIFE_GOODS]; /* Subjects. */
    uint64_t happening_count;       /* Ever. Number n is at (n - 1) % LW_REALM_MAX_HAPPENINGS. */
    uint32_t town_count, market_count, holding_count, merchant_count;

    lwi_life_town *towns;
    lwi_life_market *markets;
    lwi_holding *holdings;
    lwi_life_merchant *merchants;
    lw_realm_happening *happenings;
    size_t town_room, market_room, holding_room, merchant_room, happening_room;
    lw_news_phrases *english; /* Made when first needed. */
} lwi_life;

/* Does `call` unless this chore has already done it. Numbers rise through a chore. */
#define LWI_LIFE_ONCE(realm, number, call)                                                         \
    do {                                                                                           \
        if ((realm)->life->clock.step <= (number)) {                                               \
            LWI_TRY(call);                                                                         \
            (realm)->life->clock.step = (number) + 1;                                              \
        }                                                                                          \
    } while (0)

#define LWI_EACH_TOWN_OF(life, market, town)                                                       \
    for (uint32_t town = (market)->first; (town) != LWI_NO_INDEX; (town) = (life)->towns[town].next)

#define LWI_EACH_HOLDING(life, town, at)                                                           \
    for (uint32_t at = (life)->towns[town].holding; (at) != LWI_NO_INDEX;                          \
         (at) = (life)->holdings[at].next)

/* A day's work for the town or the market of that index. */
typedef lw_status lwi_life_chore(lw_realm *realm, uint32_t index, lw_error *error);

/* life.c: gives every market its first prices, ruler and merchants, in a realm that is being made
 * and is given up if this fails. */
lw_status lwi_life_open(lw_realm *realm, lw_error *error);
/* Spares the next hour the making of indexes. */
lw_status lwi_life_prepare(lw_realm *realm, lw_error *error);

static inline const lwi_town_facts *lwi_life_seat(const lw_realm *realm, uint32_t market)
{
    return &realm->towns[realm->life->markets[market].town].facts;
}

static inline double lwi_life_year_days(const lw_realm *realm)
{
    return (double)realm->facts.year_length / (double)realm->facts.day_length;
}

/* A key for one purpose in one town, at this hour. */
static inline uint64_t lwi_life_luck(const lw_realm *realm, uint64_t purpose, uint32_t town)
{
    uint64_t key = lwi_draw(lwi_key(realm->facts.seed, purpose), town);
    return lwi_draw(key, (uint64_t)realm->facts.time);
}

/* The block's record, all 0 if it is gone. */
static inline lw_circuit_block lwi_life_block(const lw_realm *realm, uint64_t id)
{
    lw_circuit_block block = {0};
    lw_circuit_get_block(realm->circuit, id, &block, sizeof block);
    return block;
}

static inline lw_circuit_census lwi_life_census(const lw_realm *realm, uint32_t market)
{
    lw_circuit_census census = {0};
    lw_circuit_get_census(realm->circuit, lwi_life_seat(realm, market)->city, NULL, &census,
                          sizeof census);
    return census;
}

/* annals.c. `news` is what people say, or NULL; nothing is noted if this fails. */
typedef struct lwi_life_entry {
    uint32_t kind, market, other; /* `other` may be LWI_NO_INDEX. */
    double amount;
    uint64_t item;
    const char *news;
    char sentence[LW_REALM_SENTENCE_SIZE];
} lwi_life_entry;
lw_status lwi_life_note(lw_realm *realm, const lwi_life_entry *entry, lw_error *error);

/* facilities.c */
lw_circuit_block_desc lwi_life_block_at(const lw_realm *realm, uint32_t town, const char *type,
                                        double scale);
/* Room has been made. */
void lwi_life_hold(lwi_life *life, uint32_t town, uint64_t block, double exposure, bool is_home);
double lwi_life_usual_exposure(const char *type);
/* One city, or all for 0. */
lw_status lwi_life_connect(lw_realm *realm, uint64_t city, lw_error *error);
/* Gives a town's homes the places that its souls leave. */
void lwi_life_fit_homes(lw_realm *realm, uint32_t index);
/* Undoes the adding of a block. */
void lwi_life_demolish(lw_realm *realm, uint64_t id);
/* Those in a home; 0 if it is gone. */
int64_t lwi_life_residents(const lw_realm *realm, uint64_t home);

/* founding.c */
void lwi_life_chain(lw_realm *realm);

/* harvest.c */
lwi_life_chore lwi_life_grow_crops;
/* Years by which a climate's harvest is later than the content's. */
double lwi_life_season_shift(const lw_sky_climate_desc *climate);
void lwi_life_sow(lwi_life_town *town, const lw_sky_climate_desc *climate);

/* markets.c */
lwi_life_chore lwi_life_open_market, lwi_life_tell_prices, lwi_life_watch_drought,
    lwi_life_watch_dearth, lwi_life_watch_famine;
/* 0 if it is not sold. */
lw_status lwi_life_quote(const lw_realm *realm, uint32_t market, uint32_t good, double *price,
                         lw_error *error);

/* names.c */
void lwi_life_full_name(uint64_t key, uint64_t house, uint32_t gender, char name[LW_MAX_NAME + 1]);

/* notables.c */
lwi_life_chore lwi_life_keep_inn, lwi_life_keep_ruler, lwi_life_wed_ruler, lwi_life_bury,
    lwi_life_marry;
/* The first of a town's innkeepers or rulers. */
lw_status lwi_life_appoint(lw_realm *realm, uint32_t town, uint32_t role, lwi_notable *notable,
                           lw_error *error);

/* routes.c */
lwi_life_chore lwi_life_survey, lwi_life_hire_merchants, lwi_life_hire_pedlars;
/* By road between two markets, or LW_ROADS_NO_ROUTE. */
lw_status lwi_life_time_between(const lw_realm *realm, uint32_t from, uint32_t to, int64_t *time,
                                lw_error *error);

/* trade.c */
lw_status lwi_life_deal(lw_realm *realm, const lw_news_journey *journey, lw_error *error);
/* Uses the clock's first held id. */
lw_status lwi_life_hire_merchant(lw_realm *realm, uint32_t market, uint32_t role,
                                 const uint64_t *stops, uint32_t stop_count, lw_error *error);

/* trades.c */
typedef struct lwi_life_plan {
    const char *types[LWI_LIFE_TRADES];
    double sizes[LWI_LIFE_TRADES];
} lwi_life_plan;
typedef struct lwi_life_land {
    double farm, pasture, mine; /* Sizes. */
    double common; /* Of the herds that graze with all its market's, to keep a beat short. */
} lwi_life_land;
/* Raises the `food` of a settled market's towns to what its people need. */
void lwi_life_provision(lw_realm *realm, uint32_t index);
lwi_life_land lwi_life_land_of(const lwi_town_facts *town);
lwi_life_plan lwi_life_plan_trades(const lw_realm *realm, uint32_t index);
lwi_life_chore lwi_life_invest;
/* Brings the trades that exist to the plan's sizes. */
void lwi_life_resize(lw_realm *realm, uint32_t index, const lwi_life_plan *plan);

#endif
