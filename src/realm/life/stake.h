/* What folk takes out of the economy and puts back. Whatever leaves the circuit here counts in its
 * balance as taken, and whatever returns as added, so the two sides can be held against each other.
 *
 * Each call does all that it says, or nothing. */
#ifndef LWI_LIFE_STAKE_H
#define LWI_LIFE_STAKE_H

#include "realm/realm.h"

/* In the circuit's millionths. */
typedef struct lwi_stake {
    int64_t money, bread;
} lwi_stake;

/* Takes one whole person from a town's homes, with their share of its savings.
 * LW_ERROR_NOT_FOUND if less than one is left. */
lw_status lwi_life_take_person(lw_realm *realm, uint32_t town, int64_t *savings, lw_error *error);

/* While people are out, the town still has their labour, and sets their wages aside. */
lw_status lwi_life_return_person(lw_realm *realm, uint32_t town, lwi_stake held, lw_error *error);

/* Adds one to a town's fluid people, or takes one if there is one. It needs no memory. */
void lwi_life_change_people(lw_realm *realm, uint32_t town, bool gain);

/* Takes what has been set aside for all of a town's people who are out. */
lw_status lwi_life_draw_wages(lw_realm *realm, uint32_t town, int64_t *money, lw_error *error);

/* The price of a whole loaf, which is a person's food for a day, at a town's market. */
int64_t lwi_life_bread_price(const lw_realm *realm, uint32_t town);

/* Buys up to `wanted` of bread there with the stake's money, as far as that and the stock go. */
lw_status lwi_life_buy_bread(lw_realm *realm, uint32_t town, int64_t wanted, lwi_stake *stake,
                             lw_error *error);

/* Puts a shop's takings and stock back. */
lw_status lwi_life_return_stake(lw_realm *realm, uint32_t town, lwi_stake held, lw_error *error);

/* Bread as a subject of the news. */
uint64_t lwi_life_bread(const lw_realm *realm);

/* A name for a person of that LW_NEWS_ gender, which follows from the key alone. */
void lwi_life_name(uint64_t key, uint32_t gender, char name[LW_MAX_NAME + 1]);

#endif
