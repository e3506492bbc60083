/* Realms to test the economy and the news on, and ways to read them. */
#ifndef LIFE_COUNTRY_H
#define LIFE_COUNTRY_H

#include "test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <world/realm.h>

#define HOUR INT64_C(3600000000)
#define DAY (24 * HOUR)
#define YEAR (365 * DAY)

/* What is built on the ground takes time, and plays no part here. */
#define NO_WORKS (LW_REALM_GROUND | LW_REALM_BUILDINGS | LW_REALM_BRIDGES)

/* Three markets of 2,000 people in a row, 60 km apart, with a road from each to the next. */
typedef struct row {
    lw_realm *realm;
    uint64_t towns[3], roads[2];
} row;

row three_towns(lw_context *context, uint32_t without);
lw_realm *empty_realm(lw_context *context, uint32_t without);
lw_realm *generated_realm(const lw_planet_desc *planet, uint64_t seed, uint32_t years);

lw_realm_town_desc town_at(const char *name, uint32_t population, double x, double z);
uint64_t add_town(lw_realm *realm, lw_realm_town_desc desc);
uint64_t join(lw_realm *realm, uint64_t from, uint64_t to);
uint64_t build(lw_realm *realm, uint64_t town, const char *type, double scale);

/* From now on, for so long. */
void parch(lw_realm *realm, uint64_t town, double radius, int64_t span);

void pass(lw_realm *realm, int64_t span);
lw_realm *copy_of(lw_realm *realm);

int64_t now(const lw_realm *realm);
lw_realm_modules modules_of(lw_realm *realm);
lw_realm_town town_of(const lw_realm *realm, uint64_t id);
lw_realm_fortune fortune_of(const lw_realm *realm, uint64_t town);
int64_t road_time(lw_realm *realm, uint64_t from, uint64_t to);

/* Until the test ends. */
lw_realm_town *markets_of(const lw_realm *realm, size_t *count);

/* The first block of that type in a town's city, or a record of zeros. */
lw_circuit_block block_in(lw_realm *realm, uint64_t town, const char *type);

/* What a town's innkeeper knows of one price, or of one item; a record of zeros for nothing. */
lw_news_account price_known_at(lw_realm *realm, uint64_t town, uint64_t market, const char *fluid);
lw_news_account item_known_at(lw_realm *realm, uint64_t town, uint64_t item);
size_t count_known_at(lw_realm *realm, uint64_t town, const char *kind);

/* Flags an event that is never forgotten, and gives its item. */
uint64_t flag_event(lw_realm *realm, uint64_t town);

/* The newest, or a record of zeros. With a `town` of 0, anywhere. */
lw_realm_happening happening_at(const lw_realm *realm, uint32_t kind, uint64_t town);

lw_circuit_balance balance_of(lw_realm *realm, const char *name);
int64_t carried(const lw_realm *realm, const char *fluid);

#endif
