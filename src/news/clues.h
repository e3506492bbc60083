/* The loops over one person's memory that every telling runs. Each memory has a clue: its item's
 * tag in the low half, and the bits of its actors in the high half. */
#ifndef LWI_NEWS_CLUES_H
#define LWI_NEWS_CLUES_H

#include "core/dispatch.h"

/* Clues are searched this many at a time, so their room is a multiple of it. */
#define LWI_CLUE_RUN 32u

#define LWI_CLUE_TAG 0xffffu

typedef struct lwi_clue_kernels {
    /* The first place from `from` on where `clue & mask` is `wanted`, which is not 0; or `count`.
     * Clues beyond the count must be 0. */
    uint32_t (*next_match)(const uint32_t *clues, uint32_t from, uint32_t count, uint32_t mask,
                           uint32_t wanted);
    /* Moves the entries from `at` up by one, into `gap`. It rewrites whole runs of both arrays,
     * and reads the entry before each. */
    void (*open_gap)(uint32_t *clues, uint64_t *memories, uint32_t at, uint32_t gap);
} lwi_clue_kernels;

LWI_DECLARE_KERNELS(lwi_clue_kernels, lwi_news_clues);

#endif
