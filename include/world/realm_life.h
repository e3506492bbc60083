/* libworld realm: the economy and the news. */
#ifndef LW_REALM_LIFE_H
#define LW_REALM_LIFE_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Life ----
 *
 * A market town and the villages that trade at it are one city of the circuit. Goods pass between
 * cities only with merchants. A deed or a flagged event is lw_news_report() on the realm's news, at
 * a town's `place`. The realm polls the news's journeys itself. */

/** The realm's fluids and types of facility, as JSON for lw_circuit_read_json(). The text is
 * static. */
LW_API const char *lw_realm_built_in_economy(void);

typedef struct lw_realm_facility_desc {
    uint32_t size;
    uint32_t built;     /**< 1 works at once; the default, 0, takes its type's days to build. */
    uint64_t town;      /**< Required: one that is no ruin. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t owner;     /**< As in lw_circuit_block_desc. */
    double position[3]; /**< Metres, within 10^12. The default, all 0, is the town's. */
    double scale;       /**< As in lw_circuit_block_desc; default 1. */
    double filled;      /**< Likewise; default 0. */
    /** The share of its yield that follows its town's harvest, from 0 to 1. The default, -1, is 1
     * for a "farm", 0.5 for a "pasture" and 0 for the rest. */
    double exposure;
    const char *type;             /**< One of the circuit's. Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_realm_facility_desc;

LW_API void lw_realm_facility_desc_init(lw_realm_facility_desc *desc, size_t size);

/** Builds a facility, with its town's seasons, and links it. `block`, which may be NULL, gets its
 * id in the circuit, where the host may change or remove it. */
LW_API lw_status lw_realm_add_facility(lw_realm *realm, const lw_realm_facility_desc *desc,
                                       uint64_t *block, lw_error *error);

/** How a town is faring. All is 0 for a ruin. */
typedef struct lw_realm_fortune {
    /** Coins for a person's food for a day, at its market when that last opened; 0 if not sold. */
    double grain_price, bread_price;
    double harvest;            /**< What the weather has made of its farms' yield; 1 is ordinary. */
    double fed;                /**< As in lw_circuit_census, for its city. */
    double employment;         /**< Likewise. */
    uint64_t ruler, innkeeper; /**< Subjects in the news, or 0. A village has its market's ruler. */
} lw_realm_fortune;

/** Fills `fortune`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_fortune(const lw_realm *realm, uint64_t town,
                                      lw_realm_fortune *fortune, size_t size);

/** The subject in the news that stands for a fluid whose price is told: "grain", "food", which
 * people call bread, "cloth", "tools" or "wares". 0 for any other. */
LW_API uint64_t lw_realm_good(const lw_realm *realm, const char *fluid);

/** One good that one merchant carries. It left the circuit as taken, and will return as added. */
typedef struct lw_realm_cargo {
    uint64_t merchant; /**< A subject in the news. */
    uint64_t account;  /**< Their purse, which is a block of the circuit. */
    uint64_t town;     /**< Their home. */
    int64_t amount;    /**< Above 0. */
    const char *fluid; /**< Static. */
    const void *reserved_pointer;
} lw_realm_cargo;

/** Copies out all that is on the road, as records of `size` bytes each. Trade leaves unchanged the
 * sum of a fluid's cargoes and its balance's `added`, less its `taken`. */
LW_API lw_status lw_realm_list_cargoes(const lw_realm *realm, lw_realm_cargo *cargoes, size_t size,
                                       size_t capacity, size_t *count);

#define LW_REALM_MAX_ANSWERS 32

/** Copies out, as sentences a line each, up to `most` things that a subject of the news has to
 * tell. `count`, which may be NULL, includes the terminator. A call that only counts, or finds too
 * little room, teaches the listener nothing.
 *
 * @param listener  A subject who learns them, or 0.
 * @param most      More than LW_REALM_MAX_ANSWERS counts as that.
 * @param phrases   NULL for English.
 */
LW_API lw_status lw_realm_ask(lw_realm *realm, uint64_t speaker, uint64_t listener, uint32_t most,
                              const lw_news_phrases *phrases, char *text, size_t capacity,
                              size_t *count, lw_error *error);

/* ---- The annals ---- */

#define LW_REALM_MAX_HAPPENINGS 4096 /**< The newest so many are kept. */
#define LW_REALM_SENTENCE_SIZE 256   /**< Bytes, with the terminator. */

/** Kinds of happening, and what each one's `amount` is. */
enum {
    LW_REALM_DROUGHT = 0,   /**< The season's rain over the climate's. */
    LW_REALM_DEARTH = 1,    /**< The price of grain over its usual price. */
    LW_REALM_FAMINE = 2,    /**< The share of their needs that people meet. */
    LW_REALM_RELIEF = 3,    /**< A famine ends. People who died of it. */
    LW_REALM_NEW_RULER = 4, /**< Years that the last one ruled. */
    LW_REALM_ROAD_CUT = 5,  /**< To `other`; 0 if no way is left, or else how many times longer. */
    LW_REALM_ROAD_MENDED = 6, /**< To `other`; days that it was cut. */
    LW_REALM_GREAT_TRADE = 7  /**< From `other`, in a dearth; days' food for one person. */
};

typedef struct lw_realm_happening {
    uint64_t number; /**< From 1, with no gaps, so that a host can tell what is new. */
    int64_t time;
    uint64_t town, other; /**< Market towns; `other` may be 0. */
    uint64_t item;        /**< In the news, for as long as anyone knows it; or 0. */
    double amount;
    uint32_t kind;
    uint32_t reserved;
    char sentence[LW_REALM_SENTENCE_SIZE]; /**< English, in the past tense, with no date. */
} lw_realm_happening;

/** Copies out the happenings whose numbers are above `after`, oldest first, as records of `size`
 * bytes each. */
LW_API lw_status lw_realm_list_happenings(const lw_realm *realm, uint64_t after,
                                          lw_realm_happening *happenings, size_t size,
                                          size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
