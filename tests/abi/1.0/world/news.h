/* libworld news: who knows what, who told them, and how they say it.
 *
 * A subject is a person, a place or a thing. An item is something that happened: a kind, up to
 * three actors, a place and a time. Witnesses know it first, and it spreads only when people meet.
 * Each knower's account of it has a count of hands and a teller, and may change what they think of
 * the actors.
 *
 *     lw_news_add_subjects()      places, innkeepers, merchants, residents, players
 *     lw_news_report()   a deed, and who saw it
 *     lw_news_advance()  merchants travel, residents go to market, people near a player gossip
 *     lw_news_ask()      what someone has heard; lw_news_say() puts it in words
 *     lw_news_attitudes()  what they now think of the doer
 *
 * Subjects and items have ids, which survive a save; 0 is none. An item lasts while anyone knows
 * it, and a removed subject while anyone's memory mentions it. After that its id gives
 * LW_ERROR_NOT_FOUND. An id's low 32 bits are a small index, for arrays of the host's.
 *
 * Times are game microseconds. Text that is handed out belongs to the lw_news, and lasts until the
 * next call that changes it. Each call does all that it is asked, or nothing. */
#ifndef LW_NEWS_H
#define LW_NEWS_H

#include "roads.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_news lw_news;

#define LW_NEWS_MAX_COUNT 16777215 /**< Subjects, and items. */
#define LW_NEWS_MAX_KINDS 1024
#define LW_NEWS_MAX_ACTORS 3
#define LW_NEWS_MAX_EFFECTS 4   /**< Of one kind. */
#define LW_NEWS_MAX_MEMORY 4096 /**< Items, and attitudes, of one person; goods of one market. */
#define LW_NEWS_MAX_STOPS 1024  /**< Of one merchant's route. */
#define LW_NEWS_MAX_HANDS 1023  /**< What has come through so many is not passed on. */
#define LW_NEWS_MAX_TEXT 1023   /**< Bytes in a subject's name, or in an item's text. */
#define LW_NEWS_MAX_AMOUNT 1e15 /**< Amounts, prices and coordinates, either way. */
#define LW_NEWS_STEPS_A_DAY 1440

/* ---- The world of news ---- */

/** Bits for `logs`. A log grows until it is polled. */
enum {
    LW_NEWS_LOG_JOURNEYS = 1,
    LW_NEWS_LOG_MEETINGS = 2
};

/** Chances and shares run from 0 to 1. Spans in days run from 0.01 to 10^6. */
typedef struct lw_news_desc {
    uint32_t size;
    uint32_t logs;       /**< LW_NEWS_LOG_ bits; default 0. */
    uint64_t seed;       /**< Default 0. */
    int64_t time;        /**< At the start; default 0. */
    int64_t day_length;  /**< As in lw_calendar_desc; default 24 hours. */
    uint32_t items_told; /**< The most that each brings up at a meeting, up to 64; default 3. */
    /** Further prices that a merchant and an innkeeper give each other, up to LW_NEWS_MAX_MEMORY;
     * default 24. */
    uint32_t prices_told;
    double talkativeness; /**< The chance of telling a fresh thing that one saw; default 0.9. */
    /** The share of that chance for a thing that one heard; default 0.7. It falls a little further
     * with each hand. */
    double hearsay;
    double half_life; /**< Days in which an item loses half its interest; default 10. */
    double curiosity; /**< The chance of asking who a stranger in a story is; default 0.1. */
    /** The chance that a teller drops a story for good on finding that the listener knows it;
     * default 0. */
    double stifling;
    /** The share of the way to `max_notoriety` that an actor goes with each person who learns of
     * them; default 0.001. */
    double notoriety_gain;
    double max_notoriety;       /**< From 0 to 1000; default 9. */
    double notoriety_half_life; /**< Days; default 30. */
    double blur; /**< The chance that a telling loses or shifts a detail; default 0. */
    /** The chance that a listener weighs an account against a different one that they hold, and
     * keeps the nearer or more trusted. Default 0: the first stays. */
    double scrutiny;
    double trust; /**< Hands that a dear friend's word is then worth, up to 1000; default 3. */
    double bubble_radius; /**< Metres round a player, up to 10^15; default 100. */
    /** That each person there starts in a day, up to LW_NEWS_STEPS_A_DAY; default 48. */
    double bubble_meetings;
    double wrap_x, wrap_z; /**< As in lw_roads_desc; default 0. */
    /** The share by which a trader's load raises the price where it is bought and lowers it where
     * it is sold; default 0.03. A host with an economy of its own sets this to 0, and prices then
     * change only by lw_news_set_prices(). */
    double price_impact;
    /** The share of the way back to the price that was set, which a price goes in a day; default
     * 0.02. */
    double price_recovery;
    /** What merchants travel on; the default, NULL, is for a world with none. It is borrowed: it
     * must outlive the news, and may change between calls. */
    const lw_roads *roads;
    const void *reserved_pointer; /**< NULL. */
} lw_news_desc;

typedef struct lw_news_info {
    int64_t time;
    uint64_t meetings;      /**< Since the start. */
    uint64_t tellings;      /**< Likewise: the times that someone learnt something from another. */
    uint32_t subject_count; /**< Without those removed. */
    uint32_t removed_count; /**< Removed subjects that are still mentioned. */
    uint32_t item_count;    /**< Each blurred or false account counts as one more. */
    uint32_t kind_count;
} lw_news_info;

LW_API void lw_news_desc_init(lw_news_desc *desc, size_t size);

/** Makes a world with the built-in kinds, and nobody in it. */
LW_API lw_status lw_news_create(lw_context *context, const lw_news_desc *desc, lw_news **news,
                                lw_error *error);

LW_API void lw_news_destroy(lw_news *news);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_news_get_info(const lw_news *news, lw_news_info *info, size_t size);

/** Goes on to `time`, which is not before the last. Each person and market has its own minute of
 * the day, so the work is spread evenly. How a span is cut into calls changes nothing. If memory
 * runs out it stops early, and another call goes on as if it had not. */
LW_API lw_status lw_news_advance(lw_news *news, int64_t time, lw_error *error);

/** The save holds the kinds and the unpolled logs, but not the roads. */
LW_API lw_status lw_news_save(const lw_news *news, lw_archive *archive, const char *name,
                              lw_error *error);

/** `roads` is as in lw_news_desc. */
LW_API lw_status lw_news_load(lw_context *context, const lw_roads *roads, const lw_archive *archive,
                              const char *name, lw_news **news, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_news_hash(const lw_news *news);

/* ---- Kinds ----
 *
 *     built in    actors                  amount
 *     "price"     the good                its price
 *     "death"     who died
 *     "killing"   the killer, the victim
 *     "marriage"  the two who married
 *     "ruler"     who now rules the place
 *     "plot"      any; the item's text says what happened
 *     "theft"     the thief, the victim
 *     "rescue"    the rescuer, the rescued
 */

/** What a newer item of a kind replaces in a person's memory. */
enum {
    LW_NEWS_REPLACES_NOTHING = 0,
    LW_NEWS_REPLACES_BY_PLACE = 1, /**< An older one of the same place, as a ruler does. */
    LW_NEWS_REPLACES_BY_ACTOR = 2, /**< An older one with the same first actor. */
    LW_NEWS_REPLACES_BY_BOTH = 3   /**< One with the same place and first actor, as a price does. */
};

/** How learning of a deed changes the attitude to one actor, given the attitude to another. Between
 * the three cases the change is interpolated. This record is final. */
typedef struct lw_news_effect {
    uint32_t toward, because_of;             /**< Places among the actors, from 0. */
    double if_friend, if_stranger, if_enemy; /**< From -2 to 2, at attitudes of 1, 0 and -1. */
} lw_news_effect;

typedef struct lw_news_kind_desc {
    uint32_t size;
    uint32_t replaces; /**< An LW_NEWS_REPLACES_ value; default nothing. */
    double weight;     /**< A factor of significance, from 10^-6 to 10^6; default 1, a price's. */
    /** Days over which the chance of telling it falls to nothing, up to 10^6; default 90. With 0
     * it is never too old. */
    double lifetime;
    /** How good it is for each actor, from -1 to 1; default 0. A speaker's feeling comes of it. */
    double fortunes[LW_NEWS_MAX_ACTORS];
    uint32_t effect_count;         /**< Up to LW_NEWS_MAX_EFFECTS; default 0. */
    uint32_t reserved;             /**< 0. */
    const char *name;              /**< Required: up to LW_MAX_NAME bytes. */
    const lw_news_effect *effects; /**< Default NULL. */
} lw_news_kind_desc;

LW_API void lw_news_kind_desc_init(lw_news_kind_desc *desc, size_t size);

/** Adds a kind, or replaces the one of that name. Items keep the significance that they have. */
LW_API lw_status lw_news_define_kind(lw_news *news, const lw_news_kind_desc *desc, lw_error *error);

/** Likewise for each kind in a JSON text of `size` bytes, laid out as the built-in one is. */
LW_API lw_status lw_news_read_json(lw_news *news, const char *text, size_t size, lw_error *error);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. They are
 * static. */
LW_API const char *lw_news_built_in(uint32_t index);

/* ---- Subjects ---- */

/** Roles. All but the last two are people. */
enum {
    LW_NEWS_PERSON = 0,    /**< Visits the innkeeper of their home, if they have one. */
    LW_NEWS_INNKEEPER = 1, /**< Sees what happens at their home, and talks to all who come. */
    LW_NEWS_MERCHANT = 2,  /**< Starts at home, and goes round a fixed route. */
    /** A merchant who goes where the prices that they have heard promise a profit. With none in
     * sight they follow their route, or else wait at home. */
    LW_NEWS_TRADER = 3,
    LW_NEWS_PLAYER = 4, /**< Everyone near gossips. A player talks only when the host says so. */
    LW_NEWS_PLACE = 5,  /**< An inn, a market or any other spot. It has one innkeeper at most. */
    LW_NEWS_THING = 6   /**< A good, or anything else that can be talked about. */
};

/** Genders, for sentences. A phrase table can give a name others. */
enum {
    LW_NEWS_UNGENDERED = 0,
    LW_NEWS_MASCULINE = 1,
    LW_NEWS_FEMININE = 2,
    LW_NEWS_NEUTER = 3
};

/** Bits for a subject's `flags`. */
enum {
    LW_NEWS_COMMON_NOUN = 1, /**< The name takes an article: "a miller", "the old mill". */
    LW_NEWS_PLURAL = 2,      /**< The name is a plural: "apples", "bandits". */
    LW_NEWS_SILENT = 4,      /**< Listens, but tells only when asked. */
    LW_NEWS_LOCATED = 8,     /**< Handed out only: `position` means something. */
    LW_NEWS_REMOVED = 16     /**< Handed out only. */
};

typedef struct lw_news_subject_desc {
    uint32_t size;
    uint32_t role;       /**< Default LW_NEWS_PERSON. */
    uint64_t key;        /**< The host's own; default 0. */
    uint64_t home;       /**< A person's place. Innkeepers and merchants need one; default 0. */
    uint64_t node;       /**< A place's node of the roads, which no other has; default 0, none. */
    double significance; /**< From 10^-6 to 10^6; default 1, a commoner's. */
    double lying;        /**< The chance that a telling of theirs is a lie; default 0. */
    /** Of a day, that a merchant spends on the road: from 0.001 to 1; default 1/3. */
    double day_share;
    /** What a day's road costs a trader for each unit of a good, in the money of prices;
     * default 1. */
    double carriage;
    uint32_t gender; /**< Default LW_NEWS_UNGENDERED. */
    uint32_t flags;  /**< Default 0. */
    uint32_t groups; /**< A bit for each group whose secrets they may be told; default 0. */
    /** Between a person's visits to market, up to 65535; default 3. With 0 they never go. */
    uint32_t visit_days;
    /** Items that they can hold. The default, 0, is 128 for innkeepers, merchants and players, and
     * 32 for others. An innkeeper or trader needs one for each price that they are to know. */
    uint32_t memory;
    uint32_t attitudes;  /**< Attitudes that they can hold, at least 1; default 12. */
    uint32_t stop_count; /**< Default 0. */
    uint32_t reserved;   /**< 0. */
    const char *name;    /**< UTF-8, copied; default NULL, for none. */
    /** The places that a merchant visits in turn, and then home; default NULL. */
    const uint64_t *stops;
} lw_news_subject_desc;

typedef struct lw_news_subject {
    uint64_t id, key;
    uint64_t home;
    uint64_t innkeeper;   /**< Of a place, or 0. */
    uint64_t at;          /**< The place where a merchant is, or that they last set out from. */
    uint64_t destination; /**< A merchant's, or 0 while they stay. */
    double position[3];
    double significance; /**< Now: what was given, times one more than the notoriety. */
    double notoriety;
    uint32_t role, gender, flags, groups;
    uint32_t item_count; /**< That they know. */
    uint32_t visit_days;
    const char *name;
    const void *reserved_pointer;
} lw_news_subject;

/** What can change about a subject; each field replaces the old. This record is final. */
typedef struct lw_news_change {
    uint64_t subject;
    uint64_t home; /**< An innkeeper's cannot change. */
    double significance;
    uint32_t groups, visit_days;
} lw_news_change;

LW_API void lw_news_subject_desc_init(lw_news_subject_desc *desc, size_t size);

/** Adds an array of subjects, whose stride is the first one's `size`. A place starts at its node's
 * position and a person at their home's. `ids` may be NULL. */
LW_API lw_status lw_news_add_subjects(lw_news *news, const lw_news_subject_desc *subjects,
                                      size_t count, uint64_t *ids, lw_error *error);

/** Removes subjects. What they knew is lost, but they can still be talked about. */
LW_API lw_status lw_news_remove_subjects(lw_news *news, const uint64_t *ids, size_t count,
                                         lw_error *error);

/** Makes the changes in order. */
LW_API lw_status lw_news_change_subjects(lw_news *news, const lw_news_change *changes, size_t count,
                                         lw_error *error);

/** Moves subjects, for bubbles and witnesses. `positions` has x, y, z for each; with NULL they are
 * nowhere. A merchant's is set again by their next day's road. */
LW_API lw_status lw_news_set_positions(lw_news *news, const uint64_t *ids, const double *positions,
                                       size_t count, lw_error *error);

/** Fills `subject`, which is `size` bytes long. */
LW_API lw_status lw_news_get_subject(const lw_news *news, uint64_t id, lw_news_subject *subject,
                                     size_t size);

/** Copies out the record of every subject that is not removed, `size` bytes each. */
LW_API lw_status lw_news_list_subjects(const lw_news *news, lw_news_subject *subjects, size_t size,
                                       size_t capacity, size_t *count);

/* ---- Events ---- */

/** Bits for the `flags` of an event or an account. */
enum {
    /** Never too old, kept though nobody knows it, and lost only to a newer item that
     * replaces it. */
    LW_NEWS_PINNED = 1,
    LW_NEWS_UNSEEN = 2,  /**< For an event: the place's innkeeper is no witness. */
    LW_NEWS_BLURRED = 4, /**< For an account: a detail has been lost or has shifted. */
    LW_NEWS_FALSE = 8,   /**< For an account: someone lied, though the knower cannot tell. */
    LW_NEWS_TOO_OLD = 16 /**< For an account: it is remembered, but no longer told. */
};

typedef struct lw_news_event_desc {
    uint32_t size;
    uint32_t flags;                      /**< Default 0. */
    uint64_t key;                        /**< The host's own; default 0. */
    uint64_t actors[LW_NEWS_MAX_ACTORS]; /**< Subjects; default 0, for nobody known. */
    uint64_t place;                      /**< Default 0. */
    int64_t age;                         /**< How long ago it happened; default 0. */
    double amount;                       /**< A price or a count; default 0. */
    double weight; /**< A further factor of significance, from 10^-6 to 10^6; default 1. */
    /** Everyone but the actors within so many metres sees it: of the first actor who has a
     * position, or else of the place. Default 0, for nobody. */
    double radius;
    uint32_t secret;        /**< Bits of the groups that may be told; default 0, for anyone. */
    uint32_t witness_count; /**< Default 0. */
    /** People who see it besides; default NULL. An actor knows only if listed, or as the place's
     * innkeeper. */
    const uint64_t *witnesses;
    const char *kind;             /**< Default "plot". */
    const char *text;             /**< For sentences: "the dam has burst". Copied; default NULL. */
    const void *reserved_pointer; /**< NULL. */
} lw_news_event_desc;

LW_API void lw_news_event_desc_init(lw_news_event_desc *desc, size_t size);

/** Makes an item, whose significance is the product of its actors' and the two weights.
 *
 * @param item  Gets its id, or 0 if nobody saw it and it is not pinned. May be NULL.
 */
LW_API lw_status lw_news_report(lw_news *news, const lw_news_event_desc *event, uint64_t *item,
                                lw_error *error);

/** Makes more people witnesses of an item. */
LW_API lw_status lw_news_witness(lw_news *news, uint64_t item, const uint64_t *people, size_t count,
                                 lw_error *error);

/** Pins an item or lets it go, by `flags` of LW_NEWS_PINNED or 0, and replaces its `secret`. */
LW_API lw_status lw_news_mark(lw_news *news, uint64_t item, uint32_t flags, uint32_t secret,
                              lw_error *error);

/* ---- Meetings ---- */

/** How the first of a pair talks to the second. */
enum {
    LW_NEWS_SWAP = 0, /**< Each tells the other a few items, by chance. */
    LW_NEWS_TELL = 1, /**< Only the first does. */
    LW_NEWS_BRIEF = 2 /**< The first tells all that the second may hear and has room for. */
};

/** This record is final. */
typedef struct lw_news_meeting {
    int64_t time;
    uint64_t first, second; /**< `second` is 0 for a passer-by who asked. */
    uint32_t manner;        /**< LW_NEWS_TELL for a question that the first answered. */
    uint32_t learnt;        /**< Items that were new to either. */
} lw_news_meeting;

/** Has first[i] meet second[i], for each pair in turn, wherever they are. Many pairs in one call
 * are faster than a call for each. */
LW_API lw_status lw_news_meet(lw_news *news, const uint64_t *first, const uint64_t *second,
                              size_t count, uint32_t manner, lw_error *error);

/** Has each person briefed by the innkeeper of their home, if there is one, so that a newcomer
 * knows what their market does. */
LW_API lw_status lw_news_catch_up(lw_news *news, const uint64_t *people, size_t count,
                                  lw_error *error);

/** Takes up to `capacity` of the oldest meetings out of their log, and gives how many it took. With
 * a NULL buffer it counts those that wait. */
LW_API lw_status lw_news_poll_meetings(lw_news *news, lw_news_meeting *meetings, size_t capacity,
                                       size_t *count);

/* ---- Asking ---- */

/** What one person holds of one item: all the parts of a sentence. */
typedef struct lw_news_account {
    uint64_t item, key;
    uint64_t knower;
    uint64_t teller;                     /**< 0 for a witness. */
    uint64_t actors[LW_NEWS_MAX_ACTORS]; /**< As the knower believes; 0 for nobody known. */
    uint64_t place;
    int64_t time, age;
    double amount;
    double significance;
    double feeling; /**< The knower's, from -1 for grief to 1 for joy. */
    uint32_t hands; /**< 0 for a witness, 1 for one whom a witness told. */
    uint32_t flags, secret;
    uint32_t reserved;
    const char *kind;
    const char *text; /**< Empty if it has none. */
} lw_news_account;

/** An account must fit every field that is set. A NULL query takes all. */
typedef struct lw_news_query_desc {
    uint32_t size;
    uint32_t limit;               /**< The most accounts to give; default 0, for no limit. */
    uint64_t subject;             /**< Among the actors, or the place; default 0. */
    uint64_t place;               /**< Default 0. */
    uint64_t item;                /**< Default 0. */
    int64_t since, until;         /**< Both included; by default all time. */
    const char *kind;             /**< Default NULL. */
    const void *reserved_pointer; /**< NULL. */
} lw_news_query_desc;

LW_API void lw_news_query_desc_init(lw_news_query_desc *desc, size_t size);

/** Copies out what a person knows, secrets included, the most interesting first, as records of
 * `size` bytes each. Nobody learns anything. */
LW_API lw_status lw_news_recall(const lw_news *news, uint64_t person,
                                const lw_news_query_desc *query, lw_news_account *accounts,
                                size_t size, size_t capacity, size_t *count, lw_error *error);

/** Has `listener` put a question to `speaker`, and learn from the answer: up to `capacity` of the
 * speaker's accounts as they are told, lies included, without what is too old or is kept secret.
 * `listener` may be 0, for a passer-by. `count` gets the number told. */
LW_API lw_status lw_news_ask(lw_news *news, uint64_t speaker, uint64_t listener,
                             const lw_news_query_desc *query, lw_news_account *accounts,
                             size_t size, size_t capacity, size_t *count, lw_error *error);

/** Copies out a person's account of an item, then their teller's, and so on. The last is a
 * witness's, or else names a teller who has forgotten it or been removed. There are none if the
 * person does not know the item. */
LW_API lw_status lw_news_trace(const lw_news *news, uint64_t person, uint64_t item,
                               lw_news_account *accounts, size_t size, size_t capacity,
                               size_t *count);

/* ---- Attitudes, from -1 for an enemy through 0 for a stranger to 1 for a friend ---- */

/** Sets what people[i] thinks of subjects[i]. With no room left, the faintest attitude goes. */
LW_API lw_status lw_news_set_attitudes(lw_news *news, const uint64_t *people,
                                       const uint64_t *subjects, const float *attitudes,
                                       size_t count, lw_error *error);

/** What each of `count` people thinks of one subject. People think 1 of themselves. */
LW_API lw_status lw_news_attitudes(const lw_news *news, const uint64_t *people, size_t count,
                                   uint64_t subject, float *attitudes);

/** Whom each of `count` people thinks worst of, or 0 for no enemy. `attitudes` may be NULL. */
LW_API lw_status lw_news_worst_enemies(const lw_news *news, const uint64_t *people, size_t count,
                                       uint64_t *enemies, float *attitudes);

/* ---- Markets and merchants ---- */

/** This record is final. */
typedef struct lw_news_price {
    uint64_t place, good;
    double price; /**< For a unit, from 10^-9 up; 0 where the good is not sold. */
    int64_t time; /**< When it was seen. Unread by lw_news_set_prices(). */
} lw_news_price;

/** Sets true prices. The innkeeper sees them, as does each merchant who comes. That a good is no
 * longer sold is news too: a price whose amount is 0. */
LW_API lw_status lw_news_set_prices(lw_news *news, const lw_news_price *prices, size_t count,
                                    lw_error *error);

/** Copies out the true prices of what is sold at a place. */
LW_API lw_status lw_news_list_prices(const lw_news *news, uint64_t place, lw_news_price *prices,
                                     size_t capacity, size_t *count);

/** The lowest price of a good that each of `count` people knows and that is not too old, or a
 * record of zeros. */
LW_API lw_status lw_news_cheapest(const lw_news *news, const uint64_t *people, size_t count,
                                  uint64_t good, lw_news_price *prices);

/** Stages of a journey. Each departure is followed by one arrival, unless the merchant is removed
 * or stays cut off from both ends. */
enum {
    LW_NEWS_DEPARTED = 0,
    LW_NEWS_ARRIVED = 1,
    LW_NEWS_HALTED = 2, /**< No road leads on. */
    LW_NEWS_RESUMED = 3 /**< One does again; or, after ten days, they turn back. */
};

/** Reasons for a journey. */
enum {
    LW_NEWS_ON_ROUTE = 0,    /**< It is the next stop. They carry nothing. */
    LW_NEWS_TO_SELL = 1,     /**< They carry `good`, which is said to be dearer there. */
    LW_NEWS_TO_BUY = 2,      /**< They go empty for `good`, which is said to be cheaper there. */
    LW_NEWS_GOING_HOME = 3,  /**< Nothing promises a profit. */
    LW_NEWS_TURNING_BACK = 4 /**< `to` is now `from`; `good` is what they still carry, or 0. */
};

typedef struct lw_news_journey {
    int64_t time;
    uint64_t merchant, from, to, good;
    uint64_t merchant_key, from_key, to_key, good_key;
    double price;       /**< Of `good` at `from`, on setting out. */
    double heard_price; /**< At `to`, as they then believed. */
    int64_t heard_time; /**< When that price was seen. */
    double profit;      /**< Expected for a unit, after carriage. */
    uint32_t stage, reason;
} lw_news_journey;

/** As lw_news_poll_meetings(), with records of `size` bytes each. */
LW_API lw_status lw_news_poll_journeys(lw_news *news, lw_news_journey *journeys, size_t size,
                                       size_t capacity, size_t *count);

/* ---- Sentences ---- */

/** A language's phrase table. It is no part of any world or save, so each player can have
 * theirs. */
typedef struct lw_news_phrases lw_news_phrases;

/** Static JSON texts for the English table, in order; NULL beyond the last. */
LW_API const char *lw_news_phrases_built_in(uint32_t index);

/** Makes a table from a JSON text of `size` bytes, or the English one from NULL. */
LW_API lw_status lw_news_phrases_create(lw_context *context, const char *text, size_t size,
                                        lw_news_phrases **phrases, lw_error *error);

LW_API void lw_news_phrases_destroy(lw_news_phrases *phrases);

/** Adds the phrases and words of another text, in place of any with the same names. */
LW_API lw_status lw_news_phrases_read_json(lw_news_phrases *phrases, const char *text, size_t size,
                                           lw_error *error);

/** Copies out an account as its knower would say it. `count` gets the bytes, with the terminator.
 *
 * @param account    A record of `size` bytes, whose parts the host may have changed.
 * @param listener   Who is called "you", or 0.
 * @param variation  Any number. It picks among the wordings, with the knower and the item.
 */
LW_API lw_status lw_news_say(const lw_news *news, const lw_news_phrases *phrases,
                             const lw_news_account *account, size_t size, uint64_t listener,
                             uint64_t variation, char *text, size_t capacity, size_t *count,
                             lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
