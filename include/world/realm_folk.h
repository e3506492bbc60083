/* libworld realm: viewers, and the people near them. */
#ifndef LW_REALM_FOLK_H
#define LW_REALM_FOLK_H

#include "realm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Viewers and people ---- */

#define LW_REALM_MAX_VIEWERS 4096

/** Adds a viewer. From then on the people whose homes are within `reach` metres become souls, a few
 * in each frame. `viewer` may be NULL. */
LW_API lw_status lw_realm_add_viewer(lw_realm *realm, const double *position, double reach,
                                     uint64_t *viewer, lw_error *error);

LW_API lw_status lw_realm_move_viewer(lw_realm *realm, uint64_t viewer, const double *position,
                                      lw_error *error);

LW_API lw_status lw_realm_remove_viewer(lw_realm *realm, uint64_t viewer, lw_error *error);

/** Bits for a person's `flags`. */
enum {
    LW_REALM_OUTDOORS = 1,
    LW_REALM_MET = 2 /**< They stay the same person when no viewer is near. */
};

typedef struct lw_realm_person {
    uint64_t id, key;
    uint64_t town;
    uint64_t soul;      /**< In the AI, or 0 while no viewer is near. */
    uint64_t subject;   /**< In the news. */
    double position[3]; /**< Of their feet; indoors, of the door. */
    double heading[3];  /**< Of length 1. */
    double speed;       /**< Metres a second. */
    uint32_t flags;
    uint32_t gender;     /**< An LW_NEWS_ gender. */
    uint32_t home, work; /**< Indexes of plots in their town's plan. */
    char name[LW_MAX_NAME + 1];
} lw_realm_person;

/** Copies out everyone who is a soul or has been met, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_people(const lw_realm *realm, lw_realm_person *people, size_t size,
                                      size_t capacity, size_t *count);

/** Fills `person`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_person(const lw_realm *realm, uint64_t id, lw_realm_person *person,
                                     size_t size);

/** Has a viewer meet a person. Ask their subject for news with lw_realm_ask(), and their soul why
 * they act with lw_ai_explain(). */
LW_API lw_status lw_realm_meet(lw_realm *realm, uint64_t viewer, uint64_t person, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
