/* libworld realm: viewers, and the people near them.
 *
 * A town's people are a fluid of the circuit. Those whose homes are within a viewer's reach are
 * taken out of it and become souls, who walk the streets, work, buy bread and gossip. When the
 * viewer has gone they are put back, with all that they hold. */
#ifndef LW_REALM_FOLK_H
#define LW_REALM_FOLK_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Viewers ---- */

#define LW_REALM_MAX_VIEWERS 4096
#define LW_REALM_MAX_REACH 1e6     /**< Metres. */
#define LW_REALM_MAX_SOULS 1048576 /**< At once. */

typedef struct lw_realm_viewer {
    uint64_t id;
    uint64_t subject; /**< A player in the news, who can be an actor in a deed. */
    uint64_t soul;    /**< In the AI, as a target for desires; 0 until the next tick. */
    double position[3];
    double reach;
} lw_realm_viewer;

/** Adds a viewer. From then on the people whose homes are within `reach` metres become souls, the
 * nearest first and a few dozen in each tick of 1/16 s. They stay until their homes are a quarter
 * farther off. `reach` is from 0 to LW_REALM_MAX_REACH, and `viewer` may be NULL. */
LW_API lw_status lw_realm_add_viewer(lw_realm *realm, const double *position, double reach,
                                     uint64_t *viewer, lw_error *error);

/** Likewise for an LW_NEWS_PLAYER of the host's that no other viewer has. It outlasts the viewer,
 * and so keeps its name and its reputation from one visit to the next. */
LW_API lw_status lw_realm_add_viewer_as(lw_realm *realm, uint64_t player, const double *position,
                                        double reach, uint64_t *viewer, lw_error *error);

LW_API lw_status lw_realm_move_viewer(lw_realm *realm, uint64_t viewer, const double *position,
                                      lw_error *error);

LW_API lw_status lw_realm_remove_viewer(lw_realm *realm, uint64_t viewer, lw_error *error);

/** Fills `viewer`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_viewer(const lw_realm *realm, uint64_t id, lw_realm_viewer *viewer,
                                     size_t size);

/** Copies out every viewer, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_viewers(const lw_realm *realm, lw_realm_viewer *viewers, size_t size,
                                       size_t capacity, size_t *count);

/** Bounds the people who are souls at once, from 0 to LW_REALM_MAX_SOULS; at first 2,048. Where
 * more live within reach, the homes nearest to a viewer are taken. */
LW_API lw_status lw_realm_set_most_souls(lw_realm *realm, uint32_t most, lw_error *error);

/* ---- People ---- */

#define LW_REALM_ANY_PLOT 0xffffffffu

/** Bits for a person's `flags`. */
enum {
    LW_REALM_OUTDOORS = 1,
    LW_REALM_MET = 2 /**< They keep their id, memories and attitudes when no viewer is near. */
};

typedef struct lw_realm_person {
    uint64_t id;
    /** The host's own; for others, a number that is the same whenever they are a soul. */
    uint64_t key;
    uint64_t town;
    uint64_t soul;      /**< In the AI, or 0 while no viewer is near. Its key is `id`. */
    uint64_t subject;   /**< In the news. Its key is `id`. */
    double position[3]; /**< Of their feet; indoors, of the door. */
    double heading[3];  /**< Of length 1. */
    double speed;       /**< Metres a second. */
    uint32_t flags;
    uint32_t gender; /**< An LW_NEWS_ gender. */
    /** Indexes of plots in their town's plan. They are the same for one who keeps house. */
    uint32_t home, work;
    char name[LW_MAX_NAME + 1];
} lw_realm_person;

/** A person of the host's own. */
typedef struct lw_realm_person_desc {
    uint32_t size;
    uint32_t gender; /**< Default LW_NEWS_UNGENDERED. */
    uint64_t town;   /**< Required: a living one that has a plan. */
    uint64_t key;    /**< The host's own; default 0. */
    /** Plots that are no wall or lamp. The default, LW_REALM_ANY_PLOT, draws one. */
    uint32_t home, work;
    double significance;          /**< As in lw_news_subject_desc; default 1. */
    const char *name;             /**< Required: up to LW_MAX_NAME bytes, which are copied. */
    const void *reserved_pointer; /**< NULL. */
} lw_realm_person_desc;

LW_API void lw_realm_person_desc_init(lw_realm_person_desc *desc, size_t size);

/** Adds one to a town's people, who counts as met. `id` may be NULL. */
LW_API lw_status lw_realm_add_person(lw_realm *realm, const lw_realm_person_desc *desc,
                                     uint64_t *id, lw_error *error);

/** Takes a person out of the world, with no word of it. The town keeps what they held. */
LW_API lw_status lw_realm_remove_person(lw_realm *realm, uint64_t person, lw_error *error);

/** Likewise, and reports a "killing", or with no killer a "death".
 *
 * @param killer  A subject of the news, such as a viewer's, or 0.
 * @param radius  The souls and viewers within so many metres of the person see it: 0 to 10^6.
 * @param item    Gets the news item, or 0 if nobody saw it. May be NULL.
 */
LW_API lw_status lw_realm_kill(lw_realm *realm, uint64_t person, uint64_t killer, double radius,
                               uint64_t *item, lw_error *error);

/** Copies out everyone who is a soul or has been met, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_people(const lw_realm *realm, lw_realm_person *people, size_t size,
                                      size_t capacity, size_t *count);

/** Fills `person`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_person(const lw_realm *realm, uint64_t id, lw_realm_person *person,
                                     size_t size);

/** Has a viewer meet a person, who is LW_REALM_MET from then on. Ask their subject for news with
 * lw_realm_ask(), and their soul why they act with lw_ai_explain(). */
LW_API lw_status lw_realm_meet(lw_realm *realm, uint64_t viewer, uint64_t person, lw_error *error);

/* ---- Shops ---- */

/** The group in the news that may be told a shop's price, so that such talk does not crowd the
 * markets' prices out of merchants' heads. People and the realm's own players are in it. */
#define LW_REALM_TOWNSFOLK 0x80000000u

/** Where souls buy bread. A shop opens with its first customer, and closes with its town. */
typedef struct lw_realm_shop {
    uint64_t town;
    uint64_t soul;  /**< In the AI. */
    uint64_t place; /**< In the news: a "price" of `good` there is word of what it asks. */
    uint64_t good;  /**< Bread, in the news. */
    double door[3];
    double price;  /**< Of a loaf, which feeds a person for a day. */
    int64_t stock; /**< An amount of loaves. */
    uint32_t plot;
    uint32_t reserved;
} lw_realm_shop;

/** Copies out the shops that are open, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_shops(const lw_realm *realm, lw_realm_shop *shops, size_t size,
                                     size_t capacity, size_t *count);

/** The inputs, kinds and desires that the realm gives its AI, as JSON. Any of the desires may be
 * defined again. The text is static. */
LW_API const char *lw_realm_built_in_souls(void);

/* ---- The balance ---- */

/** Where all of one fluid is, or all money. Always, modulo 2^64,
 *
 *     circuit + souls + cargo = added + made - consumed */
typedef struct lw_realm_balance {
    uint64_t circuit; /**< In its ports or accounts, which include the merchants' purses. */
    uint64_t souls;   /**< People who are souls, or what they and their shops hold. */
    uint64_t cargo;   /**< On merchants' carts. */
    /** What towns and facilities started with, and what the host has since put in, less what it has
     * taken out. No viewer, soul or merchant changes it. */
    uint64_t added;
    uint64_t made, consumed; /**< By blocks and by souls. People are made by being born. */
    const char *name;        /**< As in lw_circuit_balance. */
    const void *reserved_pointer;
} lw_realm_balance;

/** Copies out the balance of money, then of each fluid, as records of `size` bytes each. Everything
 * is counted afresh. */
LW_API lw_status lw_realm_list_balances(const lw_realm *realm, lw_realm_balance *balances,
                                        size_t size, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
