/* libworld realm: the economy and the news. */
#ifndef LW_REALM_LIFE_H
#define LW_REALM_LIFE_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Life ---- */

/** The realm's fluids, planes and types of facility, as JSON for lw_circuit_read_json(). The text
 * is static. */
LW_API const char *lw_realm_built_in_economy(void);

typedef struct lw_realm_facility_desc {
    uint32_t size;
    uint32_t built;     /**< 1 works at once; the default, 0, takes its type's days to build. */
    uint64_t town;      /**< Required. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t owner;     /**< As in lw_circuit_block_desc. */
    double position[3]; /**< The default, all 0, is the town's. */
    double scale;       /**< As in lw_circuit_block_desc; default 1. */
    const char *type;   /**< One of the circuit's. Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_realm_facility_desc;

LW_API void lw_realm_facility_desc_init(lw_realm_facility_desc *desc, size_t size);

/** Builds a facility and links it. `block`, which may be NULL, gets its id in the circuit. */
LW_API lw_status lw_realm_add_facility(lw_realm *realm, const lw_realm_facility_desc *desc,
                                       uint64_t *block, lw_error *error);

/** How a town is faring. */
typedef struct lw_realm_fortune {
    double grain_price, bread_price; /**< At its market. */
    double harvest;            /**< What the weather has made of its farms' yield; 1 is ordinary. */
    double fed;                /**< As in lw_circuit_census. */
    double employment;         /**< Likewise. */
    uint64_t ruler, innkeeper; /**< Subjects in the news, or 0. */
} lw_realm_fortune;

/** Fills `fortune`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_fortune(const lw_realm *realm, uint64_t town,
                                      lw_realm_fortune *fortune, size_t size);

/** Copies out, as sentences a line each, up to `most` things that a subject of the news has to
 * tell. `count` includes the terminator.
 *
 * @param listener  A subject who learns them, or 0.
 * @param phrases   NULL for English.
 */
LW_API lw_status lw_realm_ask(lw_realm *realm, uint64_t speaker, uint64_t listener, uint32_t most,
                              const lw_news_phrases *phrases, char *text, size_t capacity,
                              size_t *count, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
