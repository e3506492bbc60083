/* What the tests of folk share: a realm with one town, and short ways to ask about it. */
#ifndef BOROUGH_H
#define BOROUGH_H

#include "test.h"

#include <math.h>
#include <string.h>
#include <world/realm.h>

#define SECOND ((int64_t)1000000)
#define TICK (SECOND / 16)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

extern const double far_away[3];

typedef struct borough {
    lw_realm *realm;
    lw_realm_modules modules;
    lw_realm_town town;
    uint64_t viewer; /* 0 until visit(). */
} borough;

/* At the origin of an empty realm, at midnight. */
borough make_borough(lw_context *context, uint32_t population, int64_t day_length);
/* By way of a save. */
borough copy_borough(lw_context *context, const borough *original);
uint64_t add_town(lw_realm *realm, const char *name, uint32_t population, double x);

int64_t now(const borough *b);
void pass(const borough *b, int64_t span);
/* Until that hour of longitude 0 next comes. */
void wait_for(const borough *b, double hour);
void move_to(const borough *b, const double *position);
/* Adds the viewer in the square, and lets people wake. */
void visit(borough *b, double reach);
/* Until nobody else wakes or sleeps. */
void settle(const borough *b);

typedef struct crowd {
    lw_realm_person *at; /* Lasts until the test ends. */
    size_t count;
} crowd;

crowd people_of(const borough *b);
size_t count_people(const borough *b);
lw_realm_person person_of(const borough *b, uint64_t id);
lw_realm_viewer viewer_of(const borough *b);
lw_ai_soul soul_of(const borough *b, uint64_t soul);
bool follows(const borough *b, uint64_t soul, const char *desire);
bool explanation_has(const borough *b, uint64_t soul, const char *words);
size_t list_shops(const borough *b, lw_realm_shop *shops, size_t capacity);
uint32_t population_of(const borough *b);
/* It also holds every fluid's balance to its law. */
lw_realm_balance balance_of(const borough *b, const char *name);
/* Whether the AI, the traffic and the shops hold nothing but the viewer. */
bool is_deserted(const borough *b);

double distance(const double *a, const double *b);

#endif
