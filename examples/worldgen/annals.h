/* Chooses what a chronicle remembers of an age. */
#ifndef WORLDGEN_ANNALS_H
#define WORLDGEN_ANNALS_H

#include "people.h"

#define ANNALS_AN_AGE 14

/** An event, or a disaster that struck many places. Then `event` is its worst, with its first year.
 */
typedef struct annal {
    lw_settlement_event event;
    uint32_t places, last_year;
    uint64_t dead;
    bool is_first; /**< Nothing of its kind had been built or reached before. */
    double weight;
} annal;

typedef struct age {
    annal entries[ANNALS_AN_AGE]; /**< In the order of their years. */
    size_t entry_count;
    uint32_t founded, abandoned, bridges;
    uint64_t population, largest; /**< At its end; the second is a town's id. */
    uint32_t largest_population;
    uint32_t firsts; /**< A bit for each thing that has happened by now. */
} age;

/** `before` is the age that came before, or all zeros. False if memory ran out. */
bool annals_select(const people *p, uint32_t first_year, uint32_t last_year, const age *before,
                   age *now);

#endif
