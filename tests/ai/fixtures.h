/* What the tests of souls share. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "test.h"

#include <math.h>
#include <string.h>
#include <world/ai.h>

#define SECOND ((int64_t)1000000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Reads JSON in which ' stands for ". */
lw_status read_content(lw_ai *ai, const char *text);

/* A tick is a second, and every soul decides at each. */
lw_ai_desc brisk_desc(void);
lw_ai *make_ai(const char *content);

uint64_t add_soul(lw_ai *ai, const char *kind);
void set_input(lw_ai *ai, const char *input, uint64_t soul, float value);
float input_of(const lw_ai *ai, const char *input, uint64_t soul);
void set_link(lw_ai *ai, const char *input, uint64_t soul, uint64_t link);
void give(lw_ai *ai, const char *good, uint64_t soul, int64_t amount);
int64_t held(const lw_ai *ai, const char *good, uint64_t soul);
lw_ai_balance ledger_of(const lw_ai *ai, const char *good);
lw_ai_soul soul_of(const lw_ai *ai, uint64_t soul);
bool follows(const lw_ai *ai, uint64_t soul, const char *desire);
lw_ai_score score_of(const lw_ai *ai, uint64_t soul, const char *desire);
int64_t time_of(const lw_ai *ai);
void pass(lw_ai *ai, int64_t span);

/* They last until the test ends. */
const char *explanation(const lw_ai *ai, uint64_t soul);
lw_ai_event *events_of(const lw_ai *ai, size_t *count);

/* A soul's latest event, which must exist. */
lw_ai_event last_event(const lw_ai *ai, uint64_t soul);

/* A grid of streets with homes, four workplaces, two shops and a bakery. Every other person drives.
 */
enum {
    TOWN_WORKPLACES = 4,
    TOWN_SHOPS = 2
};

typedef struct town {
    lw_roads *roads;
    lw_traffic *traffic;
    lw_ai *ai;
    size_t count;
    uint64_t *people, *homes, *workplaces, *vehicles; /* One of each for a person. */
    uint64_t shops[TOWN_SHOPS], bakery;
} town;

town make_town(lw_context *context, size_t people, int64_t start, int64_t tick, bool on_planet);
/* By way of a save. */
town copy_town(const town *t);
void free_town(town *t);

#endif
