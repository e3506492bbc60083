/* libworld ai: souls that score their desires, act on the best, and can say why.
 *
 * A soul is anything that chooses: a person, an animal, a shop. It has inputs, which are numbers,
 * goods and links, and it has the desires of its kind. Every few ticks it scores them and takes the
 * best, whose actions then run one after another. The library carries out most actions itself, and
 * the host the rest: it reads them from the events and reports how they ended.
 *
 * Inputs, kinds and desires are content. Each has a name, and defining a name again replaces it, at
 * any time. Content counts in the calendar's hours and seconds, which are 24ths and 86,400ths of a
 * day. All other times are game microseconds.
 *
 * Souls have ids, which survive a save; 0 is none, and the id of one removed gives
 * LW_ERROR_NOT_FOUND. An id's low 32 bits are a small index, unique among living souls, for arrays
 * of the host's. Where souls contend for something in one tick, the lowest index gets it.
 *
 * Texts and arrays that are passed in are copied. The texts in records that are handed out are the
 * library's, and last until content is next defined. */
#ifndef LW_AI_H
#define LW_AI_H

#include "traffic.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_ai lw_ai;

#define LW_AI_MAX_SOULS 67108864
#define LW_AI_MAX_INPUTS 4096
#define LW_AI_MAX_KINDS 256
#define LW_AI_MAX_DESIRES 4096
#define LW_AI_MAX_CONSIDERATIONS 32         /**< Of one desire. */
#define LW_AI_MAX_ACTIONS 32                /**< Of one desire. */
#define LW_AI_MAX_RESERVATIONS 4            /**< Of those actions. */
#define LW_AI_MAX_POINTS 16                 /**< Of one curve. */
#define LW_AI_MAX_CHOICES 8                 /**< Desires that a soul draws among. */
#define LW_AI_MAX_AMOUNT 1000000000         /**< Of a good in one action, and of a price. */
#define LW_AI_MAX_GOODS 1000000000000000000 /**< Of one good, among all souls. */

/* ---- The population ---- */

typedef struct lw_ai_desc {
    uint32_t size;
    uint32_t period; /**< Ticks between a soul's decisions, from 1 to 65536; default 8. */
    uint64_t seed;   /**< Default 0. */
    int64_t time;    /**< When it starts; default 0. */
    int64_t tick;    /**< The fixed step, from 1 to 10^12 microseconds; default 250,000. */
    /** The calendar's, from one second to 2^56 microseconds; default 24 hours. */
    int64_t day_length;
    uint32_t history; /**< Recent choices kept for each soul, from 0 to 256; default 4. */
    /** 1 keeps only the events of the host's actions, and failures. Default 0: all of them. */
    uint32_t quiet;
    /** Carries souls between its buildings. It stays the host's and must outlive the population,
     * which advances it and takes all its outcomes. The default, NULL, leaves moving to the host.
     */
    lw_traffic *traffic;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_desc;

typedef struct lw_ai_info {
    int64_t time; /**< Of the last tick. */
    uint32_t soul_count;
    uint32_t index_count; /**< Every soul's index is below this. */
} lw_ai_info;

LW_API void lw_ai_desc_init(lw_ai_desc *desc, size_t size);

/** Makes a population with no souls and no content. */
LW_API lw_status lw_ai_create(lw_context *context, const lw_ai_desc *desc, lw_ai **ai,
                              lw_error *error);

LW_API void lw_ai_destroy(lw_ai *ai);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_info(const lw_ai *ai, lw_ai_info *info, size_t size);

/** Runs every tick that ends by `time`, which must not be before the last tick, and brings the
 * traffic to `time` itself. After a failure another call goes on as if there had been none. */
LW_API lw_status lw_ai_advance(lw_ai *ai, int64_t time, lw_error *error);

/** Saves all but the traffic, which the host saves at the same moment, and the events that the next
 * advance would drop. */
LW_API lw_status lw_ai_save(const lw_ai *ai, lw_archive *archive, const char *name,
                            lw_error *error);

/** `traffic` is a loaded copy of what it was saved with, or NULL if it had none. Callbacks must be
 * bound again before the next tick. */
LW_API lw_status lw_ai_load(lw_context *context, lw_traffic *traffic, const lw_archive *archive,
                            const char *name, lw_ai **ai, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_ai_hash(const lw_ai *ai);

/* ---- Content ---- */

/** Types of input. Three inputs always exist: "hour", from 0 up to 24; "indoors", 1 for a soul in
 * a building and otherwise 0; and "distance", the metres from a soul to its target. */
enum {
    LW_AI_INPUT_SOUL = 0,  /**< A number for each soul. With a `drift` it is a need. */
    LW_AI_INPUT_WORLD = 1, /**< One number for all. */
    LW_AI_INPUT_PAIR = 2,  /**< A number that a soul has about a target. */
    /** A whole number of things that each soul holds. It reads as those that are free, or reserved
     * by the soul that is choosing. */
    LW_AI_INPUT_GOOD = 3,
    /** The id of a building, a vehicle or another soul. It reads as 1, or 0 if it is unset. */
    LW_AI_INPUT_LINK = 4
};

/** Its numbers are from -10^9 to 10^9. */
typedef struct lw_ai_input_desc {
    uint32_t size;
    uint32_t type;  /**< An LW_AI_INPUT_ type, which cannot change; default LW_AI_INPUT_SOUL. */
    double initial; /**< A number's value until it is set; default 0. */
    /** Each soul starts with up to this much more, drawn by its key, or by its id if that is 0.
     * Default 0. */
    double spread;
    double drift;       /**< A soul's number changes by this much an hour; default 0. */
    double least, most; /**< Drift and actions keep it within these; default 0 and 1. */
    const char *name;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_input_desc;

typedef struct lw_ai_kind_desc {
    uint32_t size;
    /** A soul draws by score among this many of the best desires of the winning tier, and keeps its
     * desire while that is among them. From 1, the default, to LW_AI_MAX_CHOICES. */
    uint32_t choices;
    double cutoff; /**< Those below this share of the best are left out: 0 to 1; default 0.75. */
    const char *name;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_kind_desc;

/** Curves, each from 0 to 1. In the first four, x is how far the input has come from `from` to
 * `to`, held from 0 to 1. */
enum {
    LW_AI_CURVE_LINEAR = 0,   /**< x */
    LW_AI_CURVE_POWER = 1,    /**< x ^ exponent */
    LW_AI_CURVE_LOGISTIC = 2, /**< 1 / (1 + e ^ (steepness * (middle - x))) */
    LW_AI_CURVE_BELL = 3,     /**< e ^ -((x - middle) / width)^2 */
    LW_AI_CURVE_STEP = 4,     /**< 1 where the input is `from` or more. */
    LW_AI_CURVE_POINTS = 5,   /**< Straight between `points`, and level beyond them. */
    /** 1 from the hour `from` to the hour `to`, which may be past midnight, and falling to 0 at
     * `width` hours outside them. */
    LW_AI_CURVE_WINDOW = 6
};

/** An input through a curve. An input that is NaN gives 0, whatever the curve. */
typedef struct lw_ai_consideration_desc {
    uint32_t size;
    uint32_t curve;       /**< An LW_AI_CURVE_; default LW_AI_CURVE_LINEAR. */
    uint32_t of_target;   /**< 1 reads the target's input. Default 0: the soul's own. */
    uint32_t point_count; /**< From 2 to LW_AI_MAX_POINTS for LW_AI_CURVE_POINTS; default 0. */
    double from, to;      /**< From -10^9 to 10^9, in either order; default 0 and 1. */
    double exponent;      /**< From 1/64 to 64; default 2. */
    double steepness;     /**< From -1000 to 1000; default 10. */
    double middle;        /**< From 0 to 1; default 0.5. */
    double width;         /**< From 0.0001 to 24; default 0.25. */
    double low, high; /**< What the curve's 0 and 1 become, each from 0 to 1; default 0 and 1. */
    const char *input;
    const char *offset; /**< A number of the soul's to subtract from the input; default NULL. */
    /** Pairs of an input, rising, and a response from 0 to 1; default NULL. */
    const double *points;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_consideration_desc;

/** Types of action. The other party is the soul that `link` names, or else the desire's target.
 * Only waiting, going and the host's actions take time. */
enum {
    LW_AI_ACTION_HOST = 0, /**< The host's own, which runs until lw_ai_report() ends it. */
    LW_AI_ACTION_WAIT = 1, /**< For `seconds`; if that is 0, until another desire wins. */
    /** To the building that `link` names, or to the one that the other party is in. For a soul that
     * the host moves, it runs until lw_ai_report() ends it. */
    LW_AI_ACTION_GO = 2,
    LW_AI_ACTION_CHANGE = 3, /**< Adds `amount` to the soul's number `input`. */
    /** Sets aside `amount` of the target's good `input`, until the soul takes or buys that good
     * from it or the desire ends. */
    LW_AI_ACTION_RESERVE = 4,
    LW_AI_ACTION_TAKE = 5, /**< Takes `amount` of the good `input` from the other party. */
    LW_AI_ACTION_GIVE = 6, /**< Gives it to the other party. */
    /** Takes it, and pays for each the other party's number `price`, rounded, in `money`. */
    LW_AI_ACTION_BUY = 7,
    LW_AI_ACTION_MAKE = 8, /**< Makes it from nothing. */
    LW_AI_ACTION_USE = 9   /**< Uses it up. */
};

/** Bits for an action's `flags`. */
enum {
    LW_AI_FIRM = 1,     /**< No other desire interrupts it. */
    LW_AI_OPTIONAL = 2, /**< If it fails, the next action follows all the same. */
    LW_AI_PARTIAL = 4,  /**< Less than `amount` of a good will do, down to 1. */
    LW_AI_OR_WALK =
        8 /**< It goes on foot if its vehicle is gone or in use, or has nowhere to park. */
};

typedef struct lw_ai_action_desc {
    uint32_t size;
    uint32_t type;     /**< An LW_AI_ACTION_ type; default LW_AI_ACTION_HOST. */
    uint32_t flags;    /**< Default 0. */
    uint32_t reserved; /**< 0. */
    double seconds;    /**< From 0, the default, to 10^9. */
    /** Of a good, a whole number from 1 to LW_AI_MAX_AMOUNT; or a change. Default 1. */
    double amount;
    const char *name;         /**< For events and explanations. The default, NULL, is its type's. */
    const char *input, *link; /**< Names of inputs; default NULL. */
    const char *price, *money; /**< Likewise; default "price" and "money". */
    const char *vehicle;       /**< A link to a vehicle of the traffic's to go in; default NULL. */
} lw_ai_action_desc;

/** How a desire's considerations combine. With none, they give 1. */
enum {
    /** The product, in which each of n responses r first becomes r + r (1 - r) (1 - 1/n), so that a
     * desire is not marked down for having many. */
    LW_AI_COMBINE_PRODUCT = 0,
    LW_AI_COMBINE_SUM = 1,
    LW_AI_COMBINE_LEAST = 2,
    LW_AI_COMBINE_GREATEST = 3
};

/** Its score is its combined considerations, times its callback's answer, times its weight. A
 * desire with `targets`, `among` or both scores each target and keeps the best, or the one with the
 * lowest index among equals; with no target to score, it scores 0. */
typedef struct lw_ai_desire_desc {
    uint32_t size;
    uint32_t combine; /**< An LW_AI_COMBINE_; default LW_AI_COMBINE_PRODUCT. */
    uint32_t tier;    /**< 0, the default, to 255. Any score above 0 beats all of lower tiers. */
    uint32_t repeat;  /**< 1 starts the actions again a tick after the last is done; default 0. */
    double weight;    /**< From 0 to 10^6; default 1. */
    double threshold; /**< A score below this is 0. From 0, the default, to 10^6. */
    /** While it runs, the score for its target is greater by this share: 0 to 1000; default 0.25.
     */
    double momentum;
    double
        cooldown; /**< Seconds that it scores 0 once done or cancelled: 0, the default, to 10^9. */
    double retry; /**< Likewise once it has failed. */
    uint32_t kind_count, consideration_count;
    uint32_t action_count; /**< With none, the default, it runs until another desire wins. */
    uint32_t reserved;     /**< 0. */
    const char *name;
    const char *const *kinds; /**< The names of the kinds of soul that have it. */
    const char *targets;      /**< A kind, whose souls are its targets; default NULL. */
    /** A link, or a pair input: its targets are only the souls that the soul has this set for.
     * Default NULL. */
    const char *among;
    const char *callback; /**< A name given to lw_ai_bind(); default NULL. */
    /** Arrays whose stride is their first item's `size`. */
    const lw_ai_consideration_desc *considerations;
    const lw_ai_action_desc *actions;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_desire_desc;

/** Scores a desire for `count` souls, on the thread that advances or explains. It may call the
 * const functions, except those that explain. Return non-zero to fail.
 *
 * @param scores   Zeros, to fill with numbers from 0 to 10^6. NaN counts as 0.
 * @param targets  Zeros. A soul's id put here becomes the only target.
 */
typedef int32_t (*lw_ai_score_fn)(void *user, const lw_ai *ai, const uint64_t *souls, size_t count,
                                  float *scores, uint64_t *targets);

LW_API void lw_ai_input_desc_init(lw_ai_input_desc *desc, size_t size);
LW_API void lw_ai_kind_desc_init(lw_ai_kind_desc *desc, size_t size);
LW_API void lw_ai_consideration_desc_init(lw_ai_consideration_desc *desc, size_t size);
LW_API void lw_ai_action_desc_init(lw_ai_action_desc *desc, size_t size);
LW_API void lw_ai_desire_desc_init(lw_ai_desire_desc *desc, size_t size);

/** Replacing an input keeps its values. */
LW_API lw_status lw_ai_define_input(lw_ai *ai, const lw_ai_input_desc *desc, lw_error *error);

LW_API lw_status lw_ai_define_kind(lw_ai *ai, const lw_ai_kind_desc *desc, lw_error *error);

/** Living souls of its kinds get it at once. Replacing a desire cancels it wherever it runs. Of
 * desires that score the same, the one first defined wins. */
LW_API lw_status lw_ai_define_desire(lw_ai *ai, const lw_ai_desire_desc *desc, lw_error *error);

/** Defines all that a text of `size` bytes holds, or nothing. Keys are the descriptors' fields:
 *
 *     {"inputs": [{"name": "fear", "type": "pair"}],
 *      "kinds": [{"name": "deer", "choices": 2}],
 *      "desires": [{"name": "flee", "kinds": ["deer"], "tier": 1, "among": "fear",
 *                   "considerations": [{"input": "fear", "curve": "power"},
 *                                      {"input": "distance", "from": 50, "to": 10}],
 *                   "actions": [{"type": "host", "name": "run", "firm": true}]}]}
 */
LW_API lw_status lw_ai_read_json(lw_ai *ai, const char *text, size_t size, lw_error *error);

/** The kinds "townsperson", "shop" and "bakery", as JSON for lw_ai_read_json(). The text is
 * static. */
LW_API const char *lw_ai_built_in_content(void);

/** Gives a callback's name its function, or takes it away with NULL. Some desire must have named
 * it. A tick that needs a callback without a function gives LW_ERROR_NOT_FOUND. */
LW_API lw_status lw_ai_bind(lw_ai *ai, const char *name, lw_ai_score_fn score, void *user,
                            lw_error *error);

/* ---- Souls. Each call does all that it is asked, or nothing. ---- */

typedef struct lw_ai_soul_desc {
    uint32_t size;
    uint32_t reserved;  /**< 0. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t building;  /**< The one that it starts in; default 0, none. */
    double position[3]; /**< Metres, up to LW_ROADS_MAX_COORDINATE either way; default 0. */
    /** On foot, in metres a second, from 0.01 to 1000; default 1.4. With 0, or without traffic, the
     * host moves it. In a building of the traffic's, its position is the door. */
    double speed;
    const char *kind; /**< The default, NULL, has no desires: a store, or a mere target. */
    const void *reserved_pointer; /**< NULL. */
} lw_ai_soul_desc;

typedef struct lw_ai_soul {
    uint64_t id, key;
    uint64_t building;    /**< The one that it is in, or 0. */
    uint64_t target;      /**< Of its desire, or 0. */
    uint64_t destination; /**< The building that it is going to, or 0. */
    uint64_t traveller;   /**< Its id in the traffic, for its pose; 0 until it first sets out. */
    double position[3];
    uint32_t action_type; /**< An LW_AI_ACTION_ type, if it has an action. */
    uint32_t ticket;      /**< Of an action that waits for lw_ai_report(); otherwise 0. */
    const char *kind, *desire, *action; /**< Each NULL if it has none. */
    const void *reserved_pointer;
} lw_ai_soul;

/** Where a good has come from and gone: held = added - removed + made - used, modulo 2^64. */
typedef struct lw_ai_ledger {
    uint64_t held;
    uint64_t reserved;       /**< Of those held. */
    uint64_t added, removed; /**< By the host. What a removed soul held counts as removed. */
    uint64_t made, used;     /**< By actions. */
} lw_ai_ledger;

LW_API void lw_ai_soul_desc_init(lw_ai_soul_desc *desc, size_t size);

/** Adds an array of souls, whose stride is the first one's `size`. `ids` may be NULL. */
LW_API lw_status lw_ai_add_souls(lw_ai *ai, const lw_ai_soul_desc *souls, size_t count,
                                 uint64_t *ids, lw_error *error);

/** Their actions fail, and so do the desires that have them as targets. */
LW_API lw_status lw_ai_remove_souls(lw_ai *ai, const uint64_t *souls, size_t count,
                                    lw_error *error);

/** Removes buildings: the host's own, or the traffic's, which this takes out of the traffic too.
 * Souls inside or on their way there fail in what they were doing, and links to them are unset. */
LW_API lw_status lw_ai_remove_buildings(lw_ai *ai, const uint64_t *buildings, size_t count,
                                        lw_error *error);

/** Puts souls at once where they would be at this hour: each in the building of its best desire
 * that begins by going somewhere. Call it for new souls, once their inputs are set. Whatever they
 * were doing is cancelled, and their vehicles stay where they are. */
LW_API lw_status lw_ai_place_souls(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);

/** Gives souls a desire if `has` is 1, whatever their kind, and takes it away if it is 0. */
LW_API lw_status lw_ai_set_desire(lw_ai *ai, const char *desire, const uint64_t *souls,
                                  size_t count, uint32_t has, lw_error *error);

/** Fills `soul`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_soul(const lw_ai *ai, uint64_t id, lw_ai_soul *soul, size_t size);

/** Copies out every soul's record, `size` bytes each, in the order of their indexes. */
LW_API lw_status lw_ai_list_souls(const lw_ai *ai, lw_ai_soul *souls, size_t size, size_t capacity,
                                  size_t *count);

/** Sets a number for each of `count` souls. With NULL for `souls`, value i is for the soul with
 * index i, and `count` is at most `index_count`; that is fastest. An input of the world takes NULL
 * and one value. */
LW_API lw_status lw_ai_set_inputs(lw_ai *ai, const char *input, const uint64_t *souls,
                                  const float *values, size_t count, lw_error *error);

/** Reads them likewise. An index without a soul gives 0. */
LW_API lw_status lw_ai_get_inputs(const lw_ai *ai, const char *input, const uint64_t *souls,
                                  float *values, size_t count, lw_error *error);

/** Sets what souls[i] has about targets[i] under a pair input, or unsets it if `values` is NULL.
 * It is forgotten when the target is removed. */
LW_API lw_status lw_ai_set_pairs(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *targets, const float *values, size_t count,
                                 lw_error *error);

LW_API lw_status lw_ai_get_pairs(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *targets, float *values, size_t count,
                                 lw_error *error);

/** Sets a link of each soul to an id, or 0. A building of the host's own is any number from 1 up
 * to 2^56. */
LW_API lw_status lw_ai_set_links(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *links, size_t count, lw_error *error);

LW_API lw_status lw_ai_get_links(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 uint64_t *links, size_t count, lw_error *error);

/** Puts so much of a good into each soul's hands, or takes it out where the amount is negative. It
 * refuses to take what a soul lacks or another has reserved. */
LW_API lw_status lw_ai_add_goods(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const int64_t *amounts, size_t count, lw_error *error);

/** What each soul holds, and how much of that is reserved. Either array may be NULL. */
LW_API lw_status lw_ai_get_goods(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 int64_t *held, int64_t *reserved, size_t count, lw_error *error);

/** Fills `ledger`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_ledger(const lw_ai *ai, const char *input, lw_ai_ledger *ledger,
                                  size_t size, lw_error *error);

/** Says where souls now are, as x, y, z for each. It refuses those that the traffic moves. */
LW_API lw_status lw_ai_set_positions(lw_ai *ai, const uint64_t *souls, const double *positions,
                                     size_t count, lw_error *error);

/* ---- Actions ---- */

/** The life of an action, and of a desire. */
enum {
    LW_AI_RUNNING = 0,
    LW_AI_DONE = 1,
    LW_AI_FAILED = 2,
    LW_AI_CANCELLED = 3
};

/** Why it failed or was cancelled. */
enum {
    LW_AI_CAUSE_NONE = 0,
    LW_AI_CAUSE_OUTSCORED = 1, /**< Another desire or target won, or its score fell to 0. */
    LW_AI_CAUSE_HOST = 2,      /**< The host reported it, cancelled it or replaced the desire. */
    LW_AI_CAUSE_TAKEN = 3,     /**< Someone else got the goods, the vehicle or the parking. */
    LW_AI_CAUSE_LACKING = 4,   /**< The soul itself has too little. */
    LW_AI_CAUSE_GONE = 5,      /**< The soul, its target, vehicle or building was removed. */
    LW_AI_CAUSE_UNSET = 6,     /**< It has no such link, or the other party no building or price. */
    LW_AI_CAUSE_NO_ROUTE = 7,
    LW_AI_CAUSE_FULL = 8 /**< There would be more than LW_AI_MAX_GOODS. */
};

/** An action has started or ended. One that takes no time only ends. */
typedef struct lw_ai_event {
    uint64_t soul, key;
    uint64_t target;   /**< The other party, or 0. */
    uint64_t building; /**< Where it goes, or 0. */
    int64_t time;
    int64_t amount; /**< Of the good that it moved, reserved, made or used. */
    uint32_t type;  /**< An LW_AI_ACTION_ type. */
    uint32_t state; /**< LW_AI_RUNNING, LW_AI_DONE, LW_AI_FAILED or LW_AI_CANCELLED. */
    uint32_t cause; /**< An LW_AI_CAUSE_. */
    /** Not 0 for an action that the host carries out: it starts on LW_AI_RUNNING, and stops on any
     * other state. */
    uint32_t ticket;
    const char *desire, *action;
} lw_ai_event;

/** How an action of the host's ended. This record is final. */
typedef struct lw_ai_outcome {
    uint64_t soul;
    uint32_t ticket;
    uint32_t state; /**< LW_AI_DONE, LW_AI_FAILED or LW_AI_CANCELLED. */
} lw_ai_outcome;

/** Copies out the events, `size` bytes each, oldest first. An advance drops those that were there
 * when the one before it succeeded, so reading once after each gives every event once. Their order
 * is the same for any thread count. */
LW_API lw_status lw_ai_list_events(const lw_ai *ai, lw_ai_event *events, size_t size,
                                   size_t capacity, size_t *count);

/** Ends actions of the host's, as of the next tick. An outcome for one that has already ended, or
 * whose soul is gone, is ignored. */
LW_API lw_status lw_ai_report(lw_ai *ai, const lw_ai_outcome *outcomes, size_t count,
                              lw_error *error);

/** Cancels what souls are doing, even if it is firm. */
LW_API lw_status lw_ai_cancel(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);

/* ---- Why? ---- */

/** Bits for a score's `flags`. */
enum {
    LW_AI_SCORE_RUNNING = 1,   /**< The soul is following this desire. */
    LW_AI_SCORE_BEST = 2,      /**< It scores best now. */
    LW_AI_SCORE_COOLING = 4,   /**< It scores 0 until `ready`. */
    LW_AI_SCORE_NO_TARGET = 8, /**< It has no target to score. */
    LW_AI_SCORE_NAN = 16       /**< One of its inputs, or its callback's answer, is NaN. */
};

/** How a soul rates one of its desires now. */
typedef struct lw_ai_score {
    uint64_t target; /**< The best, or 0. */
    int64_t ready;   /**< When its cooldown ends; 0 if it is not cooling. */
    float combined;  /**< Its considerations together. */
    float answer;    /**< Its callback's, or 1. */
    float weight, threshold;
    float momentum; /**< The share that was added; 0 unless it runs for this target. */
    float score;    /**< What is compared. */
    uint32_t tier;
    uint32_t flags;               /**< LW_AI_SCORE_ bits. */
    uint32_t consideration_count; /**< Its reasons. */
    uint32_t reserved;
    const char *desire;
    const void *reserved_pointer;
} lw_ai_score;

/** One consideration behind a score. */
typedef struct lw_ai_reason {
    float value;    /**< The input, less its offset. NaN if it needs a target and has none. */
    float response; /**< What the curve makes of it. */
    uint32_t curve; /**< An LW_AI_CURVE_. */
    uint32_t of_target;
    const char *desire, *input;
    const char *offset; /**< NULL if it has none. */
    const void *reserved_pointer;
} lw_ai_reason;

/** A desire that a soul took up. */
typedef struct lw_ai_choice {
    int64_t time;
    uint64_t target;
    float score;
    uint32_t state, cause; /**< What came of it. */
    uint32_t reserved;
    const char *desire;
    const void *reserved_pointer;
} lw_ai_choice;

/** Wall-clock seconds spent in each system since timing was switched on. */
typedef struct lw_ai_timings {
    uint64_t ticks;
    double callbacks, scoring, actions, needs, travel;
} lw_ai_timings;

/** Copies out a record of `size` bytes for each desire of a soul, in the order of definition. */
LW_API lw_status lw_ai_list_scores(const lw_ai *ai, uint64_t soul, lw_ai_score *scores, size_t size,
                                   size_t capacity, size_t *count, lw_error *error);

/** Likewise for each consideration of those desires, one desire after another. */
LW_API lw_status lw_ai_list_reasons(const lw_ai *ai, uint64_t soul, lw_ai_reason *reasons,
                                    size_t size, size_t capacity, size_t *count, lw_error *error);

/** Likewise for its recent choices, oldest first. */
LW_API lw_status lw_ai_list_choices(const lw_ai *ai, uint64_t soul, lw_ai_choice *choices,
                                    size_t size, size_t capacity, size_t *count, lw_error *error);

/** Copies out all three as lines of text. The count includes the terminator. */
LW_API lw_status lw_ai_explain(const lw_ai *ai, uint64_t soul, char *text, size_t capacity,
                               size_t *count, lw_error *error);

/** 1 starts timing from zero, and 0 stops it. It is off at first, and is not saved. */
LW_API lw_status lw_ai_set_timing(lw_ai *ai, uint32_t on);

/** Fills `timings`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_timings(const lw_ai *ai, lw_ai_timings *timings, size_t size);

#ifdef __cplusplus
}
#endif

#endif
