/* What a cell cannot see for itself, as layers for the rules: the tastes of the present wave, the
 * nearest town's wants, and how each town fares. */
#include "settlement/settlement.h"

/* Years from one wave to the next, and for which each keeps arriving. */
#define WAVE_YEARS 110
#define ARRIVAL_YEARS 12

/* A wave sends a band for each so many square kilometres fit to live on, and never fewer than
 * FEWEST_BANDS. The rules turn many of them away. */
#define SQUARE_KM_A_BAND 150.0
#define FEWEST_BANDS 16.0

/* The square kilometres of a cell on which `settlers` can reach 1. */
#define SETTLERS_AREA 2.6

/* People at which a place sends out settlers at the full rate, and the metres of effort from it
 * that halve their number. */
#define CROWDED 110.0f
#define SETTLERS_REACH 7000.0f

/* People to a square kilometre of streets. */
#define STREET_DENSITY 4000.0f

/* Trips a year that give half of all the advantage that a road can. */
#define BUSY_ROAD 4000.0f

/* The most effort that a metre of the straight line to a market counts as. */
#define CHARTER 0.85f

#define NOWHERE_NEAR 1e6f /* Metres. */

enum {
    SOIL,
    HEIGHTS,
    WOODS,
    OPEN_COUNTRY,
    RIVERSIDE,
    SHORE,
    TASTES
};

uint32_t lwi_wave_of(uint32_t year)
{
    return (year + WAVE_YEARS - 1) / WAVE_YEARS;
}

static double fitness(const lw_settlement *s, uint32_t cell)
{
    const lwi_ground *ground = &s->ground;
    /* A town can straddle a brook, but only a coarse cell has room for one beside a river. */
    bool in_river = ground->water[cell] == LWI_RIVER && (s->site[cell] & LW_SITE_RIVER);
    if (lwi_is_open_water(s, cell) || (in_river && s->cell_size <= LWI_WIDE_CELL))
        return 0;
    return lwi_smoothstep(-6, 2, ground->temperature[cell]) *
           lwi_smoothstep(0.85, 0.55, ground->snow[cell]) *
           lwi_smoothstep(0.3, 0.05, s->layers[LWI_SLOPE][cell]);
}

/* From 0 to 1. */
static double appeal_of(const lw_settlement *s, uint32_t cell, const double *tastes)
{
    const lwi_ground *ground = &s->ground;
    double offers[TASTES] = {
        [SOIL] = ground->fertility[cell],
        [HEIGHTS] = lwi_smoothstep(0, 0.08, s->layers[LWI_SLOPE][cell]),
        [WOODS] = ground->forest[cell],
        [OPEN_COUNTRY] = 1 - ground->forest[cell],
        [RIVERSIDE] = (s->site[cell] & LW_SITE_RIVER) != 0,
        [SHORE] = (s->site[cell] & (LW_SITE_HARBOUR | LW_SITE_LAKE)) != 0,
    };
    double liking = 0;
    for (uint32_t taste = 0; taste < TASTES; taste++)
        liking += tastes[taste] * offers[taste];
    return fitness(s, cell) * (0.08 + 0.42 * liking + 0.5 * lwi_site_worth(s->site[cell]));
}

static void begin_wave(lw_settlement *s, uint32_t wave)
{
    uint64_t key = lwi_draw(lwi_key(s->seed, LWI_FOR_TASTES), wave);
    double tastes[TASTES], sum = 0;
    for (uint32_t taste = 0; taste < TASTES; taste++) {
        double draw = lwi_uniform(key, taste);
        sum += tastes[taste] = 0.02 + draw * draw;
    }
    for (uint32_t taste = 0; taste < TASTES; taste++)
        tastes[taste] /= sum;
    float *appeal = s->layers[LWI_APPEAL], *newcomers = s->layers[LWI_NEWCOMERS];
    double room = 0, total = 0;
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        appeal[cell] = lwi_tidy(appeal_of(s, cell, tastes));
        total += (double)appeal[cell] * appeal[cell];
        room += fitness(s, cell) * lwi_cell_square_km(s, cell);
    }
    double bands = s->newcomers * LWI_MAX(room / SQUARE_KM_A_BAND, FEWEST_BANDS);
    double each = bands / (ARRIVAL_YEARS * LWI_MAX(total, 1));
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        newcomers[cell] = lwi_tidy(each * appeal[cell] * appeal[cell]);
    if (total > 0 && bands > 0)
        lwi_event_add(s, LW_SETTLEMENT_EVENT_WAVE, LWI_NO_TOWN, wave);
}

void lwi_outlook_begin_year(lw_settlement *s)
{
    uint32_t wave = lwi_wave_of(s->year), age = (s->year - 1) % WAVE_YEARS;
    if (age == 0)
        begin_wave(s, wave);
    /* These exist, so setting them cannot fail. */
    (void)lw_automaton_set_global(s->automaton, "year", s->year, NULL);
    (void)lw_automaton_set_global(s->automaton, "wave", wave, NULL);
    (void)lw_automaton_set_global(s->automaton, "arriving", age < ARRIVAL_YEARS, NULL);
}

static float crow_flight(const lw_settlement *s, uint32_t town, uint32_t cell)
{
    lwi_vec3 home = lwi_surface_position(s->surface, s->towns[town].cell);
    lwi_vec3 here = lwi_surface_position(s->surface, cell);
    return (float)(lwi_length(lwi_surface_offset(s->surface, home, here)) / s->stretch);
}

void lwi_outlook_at(lw_settlement *s, uint32_t cell)
{
    lwi_reach reach = s->lands[cell];
    float distance = NOWHERE_NEAR, tillage = -NOWHERE_NEAR, sprawl = -NOWHERE_NEAR, settlers = 0;
    if (lwi_town_lives(s, reach.town)) {
        const lwi_town *town = &s->towns[reach.town];

        float effort = (float)(reach.effort * s->effort_metres), far = effort / SETTLERS_REACH;
        distance = crow_flight(s, reach.town, cell);
        /* Fields follow the easy ground, but only part of the way, and the next cell is near. */
        tillage = town->field_reach * (1 + s->farming[cell]) + 1.3f * (float)s->cell_size -
                  0.5f * (effort + distance);
        sprawl = sqrtf(town->people * (1e6f / (STREET_DENSITY * (float)LWI_PI))) - distance;
        settlers = lwi_tidy(s->layers[LWI_APPEAL][cell] * LWI_MIN(town->people / CROWDED, 1) *
                            lwi_cell_square_km(s, cell) / (SETTLERS_AREA * (1 + far * far)));
    }
    s->layers[LWI_TOWN_DISTANCE][cell] = distance;
    s->layers[LWI_TILLAGE][cell] = tillage;
    s->layers[LWI_SPRAWL][cell] = sprawl;
    s->layers[LWI_SETTLERS][cell] = settlers;
}

void lwi_outlook_market_at(lw_settlement *s, uint32_t cell, uint32_t loser)
{
    (void)loser;
    lwi_reach reach = s->catchments[cell];
    float *distance = &s->layers[LWI_MARKET_DISTANCE][cell];
    *distance = NOWHERE_NEAR;
    /* A market's charter forbids a rival nearby, however bad the way between them. */
    if (reach.town != LWI_NO_TOWN)
        *distance = LWI_MIN((float)(reach.effort * s->effort_metres),
                            CHARTER * crow_flight(s, reach.town, cell));
}

static bool has_plague(const lw_settlement *s, uint32_t town)
{
    return lwi_town_lives(s, town) &&
           s->meanings[s->states[s->towns[town].cell]].disaster == LW_SETTLEMENT_EVENT_PLAGUE;
}

void lwi_outlook_of_town(lw_settlement *s, uint32_t town)
{
    const lwi_town *place = &s->towns[town];
    uint32_t cell = place->cell, market = s->catchments[cell].town;
    float traffic = lwi_clampf(s->layers[LWI_TRAFFIC][cell], 0, 1e9f);
    s->layers[LWI_POPULATION][cell] = place->people;
    s->layers[LWI_RANK][cell] = (float)place->rank;
    s->layers[LWI_HAS_MARKET][cell] = lwi_has_market(s, town);
    s->layers[LWI_CUSTOMERS][cell] = place->customers;
    s->layers[LWI_CONTAGION][cell] = has_plague(s, market == town ? place->partner : market);
    /* The cells next to it share the advantage, since that is where it builds. */
    float advantage = 0.5f * (lwi_site_worth(s->site[cell]) + traffic / (traffic + BUSY_ROAD));
    if (advantage == s->layers[LWI_ADVANTAGE][cell])
        return;
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    s->layers[LWI_ADVANTAGE][cell] = advantage;
    for (uint32_t k = 0; k < ring.count; k++)
        s->layers[LWI_ADVANTAGE][cell + (uint32_t)ring.step[k]] = advantage;
}
