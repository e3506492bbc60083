/* Small worlds for the tests of news, and short ways to say things in them. */
#ifndef SHIRE_H
#define SHIRE_H

#include "test.h"

#include <math.h>
#include <string.h>
#include <world/news.h>

#define DAY INT64_C(86400000000)
#define DAYS_ROAD (DAY / 3)
#define MOST_TOWNS 32

/* One world at a time, with towns along a road, each a day from the last. */
typedef struct shire {
    lw_roads *roads;
    lw_news *news;
    uint32_t towns;
    uint64_t nodes[MOST_TOWNS], places[MOST_TOWNS], keepers[MOST_TOWNS];
    uint64_t lines[MOST_TOWNS]; /* From each town to the one before. */
} shire;

extern shire s;

lw_news_desc usual_rules(void);

/* Under these, all that is brought up is told. */
lw_news_desc eager_rules(void);

void open_shire(lw_context *context, lw_news_desc rules, uint32_t towns);
void close_shire(void);
uint64_t join_towns(uint32_t from, uint32_t to, int64_t time);

lw_news_subject_desc subject_of(uint32_t role, const char *name, uint64_t home);
uint64_t add(lw_news_subject_desc desc);
uint64_t add_person(const char *name);
uint64_t *add_people(size_t count, lw_news_subject_desc desc);
uint64_t add_merchant(uint32_t role, uint32_t home, uint32_t stop);

lw_news_event_desc event_of(const char *kind, uint64_t a, uint64_t b, uint64_t place);
/* `witness` may be 0. */
uint64_t report(lw_news_event_desc event, uint64_t witness);
void set_price(uint32_t town, uint64_t good, double price);
double true_price(uint32_t town);
void set_attitude(uint64_t person, uint64_t subject, float value);
float attitude(uint64_t person, uint64_t subject);
void meet(uint64_t first, uint64_t second, uint32_t manner);
void pass_days(int days);

/* All zeros if the person does not know it. */
lw_news_account account_of(uint64_t person, uint64_t item);
bool knows(uint64_t person, uint64_t item);
lw_news_subject record_of(uint64_t subject);
lw_news_info info_of(void);

#endif
