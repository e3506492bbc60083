/* A settlement's state, and what its files ask of each other.
 *
 * Lengths here are in the model's metres. Those are real ones, unless the cells are too coarse to
 * part one village from the next: then the map is shrunk by `stretch`, and a town stands for the
 * chief place of a district. Effort is the length of level, open ground that is as hard to cross.
 */
#ifndef LWI_SETTLEMENT_H
#define LWI_SETTLEMENT_H

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "settlement/automaton/automaton.h"
#include "surface/surface.h"

#include <world/roads.h>
#include <world/settlement.h>

#define LWI_NO_TOWN UINT32_MAX
#define LWI_TOWN_KIND ((uint64_t)'T' << 56)
#define LWI_FEATURES 8
#define LWI_MOST_PEOPLE 1e8
#define LWI_SURVEY_YEARS 10 /* Between two searches for everyone's easiest routes. */

/* Efforts are whole numbers, in which one cell of level, open ground is LWI_CELL_EFFORT. */
#define LWI_CELL_EFFORT 64
#define LWI_LEAST_STEP 16
#define LWI_MOST_STEP 16000
#define LWI_NO_STEP UINT16_MAX
#define LWI_UNREACHED UINT32_MAX

/* Metres of effort: the farthest that a town's land, and a market's catchment, reach. */
#define LWI_LAND_REACH 13000.0
#define LWI_MARKET_REACH 40000.0

/* Metres: a wider cell has brooks that no layer shows, and room for a town beside its river. */
#define LWI_WIDE_CELL 750.0

/* The values of the `water` layer. */
enum {
    LWI_DRY,
    LWI_SEA,
    LWI_LAKE,
    LWI_RIVER
};

/* The purposes of random keys. */
enum {
    LWI_FOR_RULES = 700,
    LWI_FOR_PATCHES,
    LWI_FOR_FOOTING,
    LWI_FOR_TASTES,
    LWI_FOR_NAMES,
    LWI_FOR_WEATHER,
    LWI_FOR_FORTUNE,
    LWI_FOR_TOLLS
};

/* The layers that are read from the host's surface, or guessed. */
typedef struct lwi_ground {
    const uint8_t *water, *ore;
    const float *elevation, *discharge, *temperature, *rainfall, *snow, *soil_depth, *fertility,
        *marsh, *forest;
} lwi_ground;

/* The automaton's layers that are kept up to date for the rules, in the order of their names in
 * meanings.c. The manual defines each. */
enum {
    LWI_SLOPE,
    LWI_FRESH_WATER,
    LWI_WOODLAND,
    LWI_FLOODPLAIN,
    LWI_WATER_POWER,
    LWI_NEWCOMERS,
    LWI_APPEAL,
    LWI_SETTLERS,
    LWI_TOWN_DISTANCE,
    LWI_TILLAGE,
    LWI_SPRAWL,
    LWI_TRAFFIC,
    LWI_MARKET_DISTANCE,
    LWI_POPULATION,
    LWI_RANK,
    LWI_HAS_MARKET,
    LWI_ADVANTAGE,
    LWI_HARVEST,
    LWI_CUSTOMERS,
    LWI_CONTAGION,
    LWI_RULE_LAYERS
};

/* What a state means to towns. */
typedef struct lwi_meaning {
    uint32_t land, rank, features;
    uint32_t disaster; /* An LW_SETTLEMENT_EVENT_ kind, or 0. */
    float yield;       /* People a square kilometre. */
    float income;      /* People whom it employs. */
    float toll;        /* The share of a town's people that a disaster kills, on average. */
} lwi_meaning;

/* It has no padding, and is saved whole. */
typedef struct lwi_town {
    uint64_t key;
    char name[LW_TOWN_NAME_SIZE];
    uint32_t cell, parent, wave, founded, ended;
    uint32_t rank;
    uint32_t features;     /* As last told in events. */
    uint32_t own_features; /* Of its dwelling, which outlast a disaster. */
    uint32_t partner;      /* The market with which this one trades most. */
    uint32_t has_sailed, is_overgrown;
    uint32_t reserved; /* 0. */
    float people, peak;
    float fortune;     /* The logarithm of its luck in trade. */
    float field_reach; /* Metres of effort within which it wants fields. */
    float trade;       /* People whom its market feeds. */
    float customers;   /* People in its market's catchment. */
} lwi_town;

/* What stands on a town's land. Whole numbers, so that counting afresh equals keeping count. */
typedef struct lwi_estate {
    int64_t food, income; /* In 1 / LWI_PORTIONS of a person's needs. */
    int32_t features[LWI_FEATURES];
} lwi_estate;

#define LWI_PORTIONS 256.0

/* The town that is easiest to reach from a cell. */
typedef struct lwi_reach {
    uint32_t effort, town;
} lwi_reach;

/* Where the lands, or the catchments, of two towns are easiest to cross between. */
typedef struct lwi_link {
    uint32_t town, effort;
    uint32_t cell, slot; /* The step over the border. */
    float trips;
} lwi_link;

#define LWI_MAX_LINKS 10

/* A town's working space during a survey. */
typedef struct lwi_hub {
    lwi_link links[LWI_MAX_LINKS];
    uint32_t link_count;
    uint32_t effort, previous, next; /* In a search from one market. */
    float surplus, draw, share;
} lwi_hub;

typedef struct lwi_headcount {
    uint32_t town, people;
} lwi_headcount;

typedef struct lwi_network {
    lw_roads *roads;
    lw_settlement_way *ways;
    uint32_t *cells;
    uint64_t *town_nodes;
    size_t way_count, cell_count, town_count;
} lwi_network;

struct lw_settlement {
    lw_context *context;
    uint64_t seed;
    uint32_t flags, year;
    double newcomers;
    lw_surface *surface;
    lw_automaton *automaton;
    lwi_scratch memory; /* Holds every array with a value for each cell. */

    /* Fixed by the ground and the rules. */
    lwi_ground ground;
    double slope_scale, stretch, cell_size, effort_metres;
    uint32_t slots; /* The most neighbours of any cell. */
    uint32_t river_cells, state_count;
    lwi_meaning meanings[LW_AUTOMATON_MAX_STATES + 1];
    const uint8_t *states;
    float *layers[LWI_RULE_LAYERS];
    uint8_t *site;  /* LW_SITE_ bits. */
    float *footing; /* Effort for each metre of untrodden ground. */
    float *farming; /* About -1 to 1: how much better than most a cell is to farm. */
    float *fording; /* Metres of effort to cross a cell's river. */

    /* For each step from a cell to a neighbour, at cell * slots + slot; the same both ways. */
    float *wear; /* Trips a year, averaged over recent surveys. */
    uint8_t *grade;
    uint16_t *step_effort;
    uint8_t *trodden; /* For each cell: whether any of its steps has wear. */
    uint8_t *bridged;

    lwi_reach *lands, *catchments;
    struct lwi_queue *queue;
    uint32_t *town_at; /* The latest town on each cell. */

    lwi_town *towns;
    lwi_estate *estates;
    lwi_hub *hubs;
    uint32_t *name_table; /* Open hashing of towns by name. */
    uint32_t town_count;
    size_t town_capacity, estate_capacity, hub_capacity, name_capacity;
    lw_settlement_event *events;
    size_t event_count, event_capacity;
    lwi_headcount *census; /* Each census in turn, in the order of the towns. */
    size_t census_count, census_capacity;

    lwi_network network;
    bool network_is_stale;
};

static inline uint64_t lwi_town_id(uint32_t town)
{
    return town == LWI_NO_TOWN ? 0 : LWI_TOWN_KIND | town;
}

/* LWI_NO_TOWN if the id is no town's. */
static inline uint32_t lwi_town_index(const lw_settlement *s, uint64_t id)
{
    return (id ^ LWI_TOWN_KIND) < s->town_count ? (uint32_t)id : LWI_NO_TOWN;
}

static inline bool lwi_town_lives(const lw_settlement *s, uint32_t town)
{
    return town != LWI_NO_TOWN && s->towns[town].rank != LW_RANK_RUIN;
}

static inline bool lwi_has_market(const lw_settlement *s, uint32_t town)
{
    return town != LWI_NO_TOWN && (s->towns[town].features & LW_TOWN_MARKET);
}

static inline bool lwi_is_open_water(const lw_settlement *s, uint32_t cell)
{
    return s->ground.water[cell] == LWI_SEA || s->ground.water[cell] == LWI_LAKE;
}

static inline bool lwi_roads_feed_back(const lw_settlement *s)
{
    return !(s->flags & LW_SETTLEMENT_NO_ROAD_FEEDBACK);
}

static inline uint32_t lwi_headcount_of(float people)
{
    return (uint32_t)(people + 0.5f);
}

/* In the model's square kilometres. */
static inline double lwi_cell_square_km(const lw_settlement *s, uint32_t cell)
{
    return lwi_surface_area(s->surface, cell) / (1e6 * s->stretch * s->stretch);
}

/* ground.c: the cells to settle, with their layers. */
lw_status lwi_ground_make_cells(lw_settlement *s, const lw_surface *source, double min_cell_size,
                                lw_error *error);
lw_status lwi_ground_copy_layers(lw_settlement *s, const lw_surface *source, lw_error *error);
/* Sets `ground`. False if a layer is missing or out of its range. */
bool lwi_ground_bind(lw_settlement *s);
/* Rise over run, as cells of a few hundred metres would show it. */
double lwi_slope_scale(const lw_surface *surface);
float lwi_slope_at(const lw_surface *surface, const float *elevation, uint32_t cell, double scale);

/* sites.c: what the lie of the land offers. */
lw_status lwi_sites_survey(lw_settlement *s, lw_error *error);
/* From 0 to 1. */
float lwi_site_worth(uint32_t site);

/* meanings.c */
lw_status lwi_rules_read(lw_settlement *s, const char *rules, lw_error *error);
lw_status lwi_rules_bind(lw_settlement *s, lw_error *error);

/* search.c */
struct lwi_queue *lwi_queue_create(lwi_scratch *memory, uint32_t cells);
/* Finds `lands` or `catchments` afresh. */
void lwi_reach_all(lw_settlement *s, lwi_reach *reach);
/* Lets one town take the cells that it is now the easiest for, and tells `taken` of each. */
typedef void lwi_taken_fn(lw_settlement *s, uint32_t cell, uint32_t loser);
void lwi_reach_from(lw_settlement *s, lwi_reach *reach, uint32_t town, lwi_taken_fn *taken);

/* ways.c */
/* The slot of `to` that leads back to its neighbour `from`. */
uint32_t lwi_slot_back(const lw_settlement *s, uint32_t from, uint32_t to);
void lwi_ways_price_all(lw_settlement *s);
void lwi_ways_price_cell(lw_settlement *s, uint32_t cell);
uint32_t lwi_way_kind(const lw_settlement *s, uint32_t from, uint32_t to, uint32_t grade);
/* Metres a second. */
double lwi_way_speed(const lw_settlement *s, uint32_t cell, uint32_t slot);
void lwi_ways_fade(lw_settlement *s);
void lwi_ways_tread(lw_settlement *s, uint32_t cell, uint32_t slot, float trips);
/* Treads the easiest route from a cell to its town. Gives whether that goes by sea. */
bool lwi_ways_tread_home(lw_settlement *s, const lwi_reach *reach, uint32_t cell, float trips);
/* Makes a path of that route at once. */
void lwi_ways_blaze(lw_settlement *s, uint32_t cell);
void lwi_ways_regrade(lw_settlement *s);

/* trips.c and trade.c */
void lwi_links_find(lw_settlement *s, const lwi_reach *reach);
void lwi_links_tread(lw_settlement *s, const lwi_reach *reach);
void lwi_visit_neighbours(lw_settlement *s);
void lwi_trade(lw_settlement *s);

/* towns.c */
/* Makes room for so many more towns, and for all that a year can bring to them and the others. */
lw_status lwi_towns_reserve(lw_settlement *s, uint32_t more, lw_error *error);
/* Takes in what the automaton's step did, with at most `room` new towns. */
void lwi_towns_follow_changes(lw_settlement *s, uint32_t room);
void lwi_towns_update_features(lw_settlement *s);
void lwi_estates_count(lw_settlement *s);

/* people.c */
void lwi_people_live(lw_settlement *s);
void lwi_people_count(lw_settlement *s);
float lwi_first_field_reach(float people);

/* outlook.c: what the rules are told. */
uint32_t lwi_wave_of(uint32_t year);
void lwi_outlook_begin_year(lw_settlement *s);
void lwi_outlook_at(lw_settlement *s, uint32_t cell);
void lwi_outlook_market_at(lw_settlement *s, uint32_t cell, uint32_t loser);
void lwi_outlook_of_town(lw_settlement *s, uint32_t town);

/* names.c */
lw_status lwi_names_reserve(lw_settlement *s, size_t towns, lw_error *error);
bool lwi_name_is_taken(const lw_settlement *s, const char *name);
void lwi_name_invent(const lw_settlement *s, uint32_t town, char *name);
void lwi_name_enter(lw_settlement *s, uint32_t town);

/* events.c. Room has been reserved. */
lw_settlement_event *lwi_event_add(lw_settlement *s, uint32_t kind, uint32_t town, uint32_t detail);

/* network.c. The cell `changing`, if there is one, is about to gain or lose its town. */
lw_status lwi_network_rebuild(lw_settlement *s, uint32_t changing, lw_error *error);
void lwi_network_free(lwi_network *network);

/* settlement.c: allocates and derives all that follows from the surface and the automaton. */
lw_status lwi_settlement_equip(lw_settlement *s, lw_error *error);

#endif
