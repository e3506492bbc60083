/* What a realm holds, and what its three parts do for it: life (the economy and the news), folk
 * (viewers and souls) and works (what is built on the ground).
 *
 * Wiring acts only at fixed moments, each hour and, while folk are awake, each tick. So how the
 * host cuts up a span changes nothing. Before it acts, the news and the AI have come to that
 * moment. A part whose hour or tick fails is called again at the same moment, and must go on as if
 * it had not failed. */
#ifndef LWI_REALM_H
#define LWI_REALM_H

#include "core/error.h"
#include "core/ids.h"
#include "core/vec3.h"

#include <world/realm.h>

#define LWI_REALM_TICK 62500 /* Microseconds. */
#define LWI_REALM_WIRING 4095

/* Towns are never removed, so a town's index is its place in the array. This is saved whole. */
typedef struct lwi_town_facts {
    uint64_t record, node;
    uint64_t city, place;      /* Life sets these. */
    lwi_vec3 site;             /* Where its node is: at sea level, if there is a terrain. */
    lwi_vec3 position;         /* Its square, on the ground. */
    double food, pasture, age; /* As in lw_realm_town_desc. */
    double abandoned;          /* Years ago; above 0 for a ruin, which has no node or market. */
    uint32_t market;           /* A town's index, which may be its own or a later one. */
    uint32_t population;       /* When life began; for a ruin, the most that it had. */
    uint32_t features;
    uint32_t cell; /* Of the settlement, or LW_NO_CELL. */
    lw_sky_climate_desc climate;
    char name[LW_MAX_NAME + 1];
} lwi_town_facts;

typedef struct lwi_realm_town {
    lwi_town_facts facts;
    lw_structure_plan *plan; /* NULL if it found no ground. */
} lwi_realm_town;

/* This is saved whole. */
typedef struct lwi_realm_facts {
    uint64_t seed;
    int64_t time, start, day_length, year_length;
    double radius, wrap_x, wrap_z, voxel_size;
    uint32_t without;
    uint32_t due;    /* Bits for the wiring that has yet to act at `time`. */
    uint32_t region; /* One more than the index of the settled one, or 0. */
    uint32_t has_planet;
} lwi_realm_facts;

struct lw_realm {
    lw_context *context;
    lwi_realm_facts facts;

    lw_planet *planet; /* From here to `flora`, NULL in an empty realm. */
    lw_settlement *settlement;
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_voxel *bare; /* The same field with no edits, on which buildings are designed. */
    lw_flora *flora;
    lw_sky *sky;
    lw_sky_weather *weather;
    lw_roads *roads;
    lw_circuit *circuit; /* Life makes these two, */
    lw_news *news;
    lw_roads *streets; /* and folk these three. The realm saves, loads and destroys them all. */
    lw_traffic *traffic;
    lw_ai *ai;

    lwi_ids town_ids;
    lwi_realm_town *towns;
    size_t town_capacity;

    struct lwi_life *life;
    struct lwi_folk *folk;
    struct lwi_works *works;

    bool timed;
    lw_realm_timings timings;
};

static inline bool lwi_realm_wired(const lw_realm *realm, uint32_t piece)
{
    return !(realm->facts.without & piece);
}

/* Hours start at `facts.start`. */
static inline int64_t lwi_realm_hour(const lw_realm *realm)
{
    return realm->facts.day_length / 24;
}

/* ---- places.c ---- */

lw_status lwi_realm_check_position(const char *name, const double *position, lw_error *error);

/* In a straight line, by the shorter way round a map that repeats. */
double lwi_realm_distance(const lw_realm *realm, lwi_vec3 a, lwi_vec3 b);

/* The planet, or its region, whose cells the settlement's stand for. */
const lw_planet *lwi_realm_settled(const lw_realm *realm);

/* Turns positions on the settlement's surface into the world's, at sea level, in place. */
lw_status lwi_realm_from_settled(const lw_realm *realm, double *positions, size_t count,
                                 lw_error *error);

/* The point straight above or below that has this altitude. */
lwi_vec3 lwi_realm_at_altitude(const lw_realm *realm, lwi_vec3 position, double altitude);

/* The point on the terrain straight above or below; with no terrain, the position itself. */
lwi_vec3 lwi_realm_ground(const lw_realm *realm, lwi_vec3 position);

/* The index of the nearest living town, or LWI_NO_INDEX. */
uint32_t lwi_realm_nearest_town(const lw_realm *realm, lwi_vec3 position);

/* ---- What each part has ----
 *
 * create     Makes the part and its modules. The realm has no towns yet.
 * add_towns  Takes in the towns from `first` on, which have their nodes and plans. If it fails it
 *            keeps nothing of them.
 * drop_towns Undoes that at once, when a later part has failed.
 * write, read  Its own state. At `read` every module and town has been loaded. It makes the part,
 *            checks all that it reads, and binds what the modules need bound again.
 * destroy    Frees the part alone, which may be NULL or half made. */

lw_status lwi_life_create(lw_realm *realm, lw_error *error);
lw_status lwi_life_add_towns(lw_realm *realm, uint32_t first, lw_error *error);
void lwi_life_write(lwi_writer *writer, const lw_realm *realm);
lw_status lwi_life_read(lwi_reader *reader, lw_realm *realm, lw_error *error);
void lwi_life_destroy(lw_realm *realm);

/* Runs the circuit's beat that ends now, and the wiring round it. */
lw_status lwi_life_hour(lw_realm *realm, lw_error *error);

/* Acts on a change of `without`. */
void lwi_life_rewire(lw_realm *realm);

/* A town's people who are fluid, in millionths. */
int64_t lwi_life_people(const lw_realm *realm, uint32_t town);

lw_status lwi_folk_create(lw_realm *realm, lw_error *error);
lw_status lwi_folk_add_towns(lw_realm *realm, uint32_t first, lw_error *error);
void lwi_folk_drop_towns(lw_realm *realm, uint32_t first);
void lwi_folk_write(lwi_writer *writer, const lw_realm *realm);
lw_status lwi_folk_read(lwi_reader *reader, lw_realm *realm, lw_error *error);
void lwi_folk_destroy(lw_realm *realm);

/* Whether there is any viewer or soul, and so any need of ticks. */
bool lwi_folk_are_awake(const lw_realm *realm);

/* Brings the AI to `time`, awake or not; nothing if it is there already. No tick lies before it. */
lw_status lwi_folk_advance(lw_realm *realm, int64_t time, lw_error *error);
lw_status lwi_folk_tick(lw_realm *realm, lw_error *error);

/* After life's hour, awake or not. */
lw_status lwi_folk_hour(lw_realm *realm, lw_error *error);

/* A town's people who have been taken out of the circuit. */
uint32_t lwi_folk_people(const lw_realm *realm, uint32_t town);

/* Goes through the viewers, from a cursor of 0. False after the last. */
bool lwi_folk_next_viewer(const lw_realm *realm, uint32_t *cursor, lwi_vec3 *position,
                          double *reach);

/* Without a terrain these do nothing. The first call of add_towns, with the settlement's towns,
 * also lays its ways. It comes before the other parts', since it may split lines. */
lw_status lwi_works_create(lw_realm *realm, lw_error *error);
lw_status lwi_works_add_towns(lw_realm *realm, uint32_t first, lw_error *error);
void lwi_works_drop_towns(lw_realm *realm, uint32_t first);
void lwi_works_write(lwi_writer *writer, const lw_realm *realm);
lw_status lwi_works_read(lwi_reader *reader, lw_realm *realm, lw_error *error);
void lwi_works_destroy(lw_realm *realm);

/* At each hour and each tick, before the other parts. */
lw_status lwi_works_tick(lw_realm *realm, lw_error *error);

#endif
