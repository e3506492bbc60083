/* What folk holds: viewers, the towns that are awake, and people.
 *
 * A tick must be able to go on after any failure. So it is a row of small steps, each with one call
 * that can fail, and each leaves a mark that is saved: an id, a flag or the cursor. */
#ifndef LWI_FOLK_H
#define LWI_FOLK_H

#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "realm/life/stake.h"

#define LWI_MEAL 500000   /* Half a loaf, which is the AI's unit of bread. */
#define LWI_FLOAT_MEALS 2 /* The price of so many is each soul's share in its town's purse. */
#define LWI_MOST_SEATS 64 /* Of one home. */
#define LWI_LODGER LWI_MOST_SEATS /* The seat of a person of the host's. */
#define LWI_SLACK 1.25            /* What wakes at some distance sleeps at this many times that. */

typedef struct lwi_viewer {
    uint64_t subject, soul;
    lwi_vec3 position;
    double reach;
    uint64_t is_hosts; /* 1 if the subject is. */
} lwi_viewer;

/* Bits for a person's `state`. */
enum {
    LWI_PERSON_MET = 1,
    LWI_PERSON_CALLED = 2,  /* Their home is awake. */
    LWI_PERSON_OUT = 4,     /* Of the circuit. */
    LWI_PERSON_STOCKED = 8, /* They have bought a larder. */
    LWI_PERSON_BRIEFED = 16,
    LWI_PERSON_PLACED = 32, /* They are a soul in full. */
    LWI_PERSON_DEAD = 64,
    LWI_PERSON_STATES = 127
};

/* Someone who is a soul, is on the way to or from being one, or has been met. */
typedef struct lwi_person {
    uint32_t state;
    uint32_t town, home, seat;
    uint32_t work, gender;
    uint64_t nature; /* All that is drawn for them follows from this. */
    uint64_t subject, soul;
    uint64_t dreaded; /* The soul for which their "dread" is set, or 0. */
    int64_t means;    /* The money that they keep by them. */
    lwi_stake held;   /* While they are out, and have no soul to hold it. */
    lwi_vec3 door;    /* Of their home. */
    char name[LW_MAX_NAME + 1];
} lwi_person;

/* A seat whose holder has died, and so has another the next time. */
typedef struct lwi_grave {
    uint32_t town, home, seat;
} lwi_grave;

typedef struct lwi_shop {
    uint64_t soul, place;
    uint64_t item; /* The latest word of its price, or 0. */
    int64_t price; /* Of a meal. */
} lwi_shop;

typedef struct lwi_quarter_facts {
    uint32_t town;
    uint32_t population;     /* When it woke. */
    uint32_t corners, lines; /* How many are in the streets. */
    uint32_t closing;        /* 1 once it has begun to be taken down. */
    uint32_t reserved;
    lwi_stake purse; /* The wages and takings of all its souls, and bread in small change. */
} lwi_quarter_facts;

/* A town that is awake. */
typedef struct lwi_quarter {
    lwi_quarter_facts facts;
    uint64_t *nodes, *lines; /* For each corner, and each street. */
    uint64_t *buildings;     /* For each plot; 0 until someone needs it. */
    uint8_t *awake;          /* For each plot. */
    lwi_shop *shops;

    /* The rest is not saved. */
    lwi_scratch memory;
    uint32_t corner_count, street_count, shop_count, workplace_count;
    uint32_t plot_count; /* Without the walls and lamps. */
    uint32_t out;        /* Its people who are. */
    uint32_t inn;        /* A plot, or LWI_NO_INDEX. */
    double late;         /* Hours by which its day is. */
    lwi_vec3 *corners;
    lw_structure_street *streets;
    lw_structure_plot *plots;
    uint32_t *shop_plots, *workplaces;
    uint64_t *shop_keys;
    uint8_t *seats; /* For each plot. */
} lwi_quarter;

typedef struct lwi_folk_facts {
    uint32_t most_souls;
    uint32_t phase, cursor, spent; /* How far the tick has got. */
    uint32_t hour_cursor;
    uint32_t unsurveyed; /* 1 if other homes may have to wake or sleep. */
    uint32_t unsettled;  /* 1 if some person may have to. */
    uint32_t wired;      /* Whether LW_REALM_SOULS was, at the last tick. */
    /* Net amounts, modulo 2^64: from the circuit to folk, and from folk to the AI. */
    uint64_t money, bread, soul_money, soul_meals;
    uint64_t spoiled; /* Bread that no block could take back. */
} lwi_folk_facts;

typedef struct lwi_folk {
    lwi_folk_facts facts;
    lwi_ids viewer_ids, person_ids;
    lwi_viewer *viewers;
    lwi_person *people;
    lwi_quarter *quarters;
    lwi_grave *graves;
    uint32_t quarter_count, grave_count;
    size_t viewer_capacity, person_capacity, quarter_capacity, grave_capacity;
} lwi_folk;

static inline lwi_vec3 lwi_folk_point(const double *position)
{
    return (lwi_vec3){position[0], position[1], position[2]};
}

/* The number of the present tick. */
static inline uint64_t lwi_folk_ticks(const lw_realm *realm)
{
    return (uint64_t)(realm->facts.time - realm->facts.start) / LWI_REALM_TICK;
}

static inline bool lwi_is_soul(const lwi_person *person)
{
    return (person->state & (LWI_PERSON_PLACED | LWI_PERSON_DEAD)) == LWI_PERSON_PLACED;
}

/* ---- folk.c ---- */

/* Gives the realm a part with nothing in it. */
bool lwi_folk_new(lw_realm *realm);

/* ---- viewers.c ---- */

lw_status lwi_folk_embody_viewers(lw_realm *realm, lw_error *error);

/* The least, among viewers, of the distance less `margin`, over the reach. Infinite if there is
 * none, or souls are switched off. */
double lwi_folk_remoteness(const lw_realm *realm, lwi_vec3 position, double margin);

/* ---- quarters.c ---- */

/* NULL if the town sleeps. */
lwi_quarter *lwi_folk_quarter(const lw_realm *realm, uint32_t town);

/* Works out all that is not saved, for the `facts` that it has. Its `memory` is for the caller to
 * free, even on failure. */
lw_status lwi_quarter_survey(const lw_realm *realm, lwi_quarter *quarter, lw_error *error);

lw_status lwi_quarter_open(lw_realm *realm, uint32_t town, lw_error *error);

static inline bool lwi_quarter_is_ready(const lwi_quarter *quarter)
{
    return !quarter->facts.closing && quarter->facts.corners == quarter->corner_count &&
           quarter->facts.lines == quarter->street_count;
}

/* Lays or takes up one batch of one town's streets. */
lw_status lwi_folk_tend_streets(lw_realm *realm, lw_error *error);

/* Makes sure that a plot has its building in the traffic. */
lw_status lwi_quarter_build(lw_realm *realm, lwi_quarter *quarter, uint32_t plot, lw_error *error);

/* ---- homes.c ---- */

/* Calls the people of homes that have come near, and dismisses those of homes that are far. */
lw_status lwi_folk_survey_homes(lw_realm *realm, lw_error *error);

/* ---- lives.c ---- */

/* The plots that a person goes to; LWI_NO_INDEX where they have none. */
enum {
    LWI_HOME,
    LWI_WORKPLACE,
    LWI_FRIEND,
    LWI_ERRAND,
    LWI_HAUNT,
    LWI_ROUNDS
};

#define LWI_USUAL_SHOPS 2

typedef struct lwi_habits {
    uint32_t plots[LWI_ROUNDS];
    double offset;   /* Hours. */
    double speed;    /* Metres a second. */
    uint32_t larder; /* Meals. */
} lwi_habits;

/* The one who has that seat, since the last death there. */
lwi_person lwi_folk_native(const lw_realm *realm, const lwi_quarter *quarter, uint32_t home,
                           uint32_t seat);
uint32_t lwi_folk_draw_home(const lwi_quarter *quarter, uint64_t nature);
uint32_t lwi_folk_draw_work(const lwi_quarter *quarter, uint64_t nature, uint32_t home);
lwi_habits lwi_folk_habits(const lwi_quarter *quarter, const lwi_person *person);

/* The indexes of the shops nearest to a home. In a town with too few, one comes twice. */
void lwi_folk_usual_shops(const lwi_quarter *quarter, uint32_t home,
                          uint32_t shops[LWI_USUAL_SHOPS]);

/* ---- waking.c ---- */

bool lwi_folk_reserve_people(lw_realm *realm, size_t extra);

/* The innkeeper's place where a town's people hear their news. */
uint64_t lwi_folk_inn(const lw_realm *realm, uint32_t town);

/* Gives a person their subject in the news. */
lw_status lwi_folk_introduce(lw_realm *realm, lwi_person *person, uint64_t id, double significance,
                             lw_error *error);

/* Puts a person back into the circuit, and forgets one who is dead or has not been met. */
lw_status lwi_folk_dismiss(lw_realm *realm, uint32_t index, lw_error *error);

lw_status lwi_folk_tend_people(lw_realm *realm, lw_error *error);

/* ---- purses.c ---- */

/* Puts all of a stake's bread back into the circuit. */
lw_status lwi_folk_return_bread(lw_realm *realm, uint32_t town, lwi_stake *stake, lw_error *error);

/* What a soul of the AI holds. */
lwi_stake lwi_folk_holding(const lw_realm *realm, uint64_t soul);

/* Moves money and whole meals from `source` to a soul, or back where they are negative. */
lw_status lwi_folk_hand(lw_realm *realm, uint64_t soul, int64_t money, int64_t meals,
                        lwi_stake *source, lw_error *error);

lw_status lwi_folk_buy(lw_realm *realm, uint32_t town, int64_t wanted, lwi_stake *stake,
                       lw_error *error);

/* Removes a soul, whose goods go to `heir`. */
lw_status lwi_folk_end_soul(lw_realm *realm, uint64_t *soul, lwi_stake *heir, lw_error *error);

/* The market's price of a meal, from 1 to LW_AI_MAX_AMOUNT. */
int64_t lwi_folk_meal_price(const lw_realm *realm, uint32_t town);

lw_status lwi_folk_pay_wages(lw_realm *realm, lwi_quarter *quarter, lw_error *error);

/* ---- shops.c ---- */

lw_status lwi_shop_open(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error);
lw_status lwi_shop_close(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error);
lw_status lwi_folk_tend_shops(lw_realm *realm, lw_error *error);

/* ---- hearsay.c ---- */

/* Gives a soul the shops that it knows of, and what they are said to ask. */
lw_status lwi_folk_recall_prices(lw_realm *realm, const lwi_quarter *quarter,
                                 const lwi_person *person, lw_error *error);
lw_status lwi_folk_tend_minds(lw_realm *realm, lw_error *error);

#endif
