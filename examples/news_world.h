/* The country of example_news, and its film. */
#ifndef NEWS_WORLD_H
#define NEWS_WORLD_H

#include <stdbool.h>
#include <world/news.h>

#define COLUMNS 10
#define ROWS 5
#define MARKETS 50
#define SPACING 30000.0 /* Metres between markets: most of a day's road. */
#define SCENE 22        /* The market of the killing, on the highway. */
#define GOODS 3
#define MERCHANTS 125
#define RESIDENTS_EACH 40
#define RESIDENTS 2000

typedef struct country {
    lw_roads *roads;
    lw_news *news;
    uint64_t markets[MARKETS], keepers[MARKETS], goods[GOODS];
    uint64_t merchants[MERCHANTS], residents[RESIDENTS];
    uint64_t killer, victim, player;
    uint64_t killing;
    uint64_t draws;
} country;

/* Any failure ends the example, with this error's message. */
extern lw_error last_error;
_Noreturn void fail(const char *why);
void check(lw_status status);

void country_found(country *c);
void country_live_a_day(country *c);

/* Zeros and an empty name if there is no such subject. */
lw_news_subject subject_of(const country *c, uint64_t id);

typedef struct film film;

/* Those who have heard of the killing. */
typedef struct tally {
    int inns, residents;
} tally;

film *film_begin(uint32_t frames);
tally film_add_day(film *f, const country *c, int day);

/* Writes it and frees it. */
void film_finish(film *f, const char *path);

#endif
