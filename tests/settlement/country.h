/* Lands to settle, and measures of a settled one, all through the public interface. */
#ifndef COUNTRY_H
#define COUNTRY_H

#include "test.h"

#include <string.h>
#include <world/planet.h>
#include <world/roads.h>
#include <world/settlement.h>

/* A copy of all that a settlement tells. The arrays last until the test ends. */
typedef struct country {
    const lw_settlement *settlement;
    lw_surface_info shape;
    lw_settlement_info info;
    lw_settlement_town *towns;
    lw_settlement_state *states;
    uint8_t *cells;
    const uint8_t *water;
    double *positions;
    lw_settlement_way *ways;
    uint32_t *way_cells;
    lw_settlement_event *events;
    size_t way_count, event_count;
} country;

void set_even_layer(lw_surface *surface, const char *name, float value);

/* These run every stage of a planet. The caller destroys the surface. */
lw_surface *island(uint64_t seed, uint32_t side, double cell_size);
lw_surface *planet_region(uint64_t seed, uint32_t side);
lw_surface *hexagon_world(uint64_t seed);
lw_surface *white_mountains(void);

lw_settlement_desc seeded(uint64_t seed);
lw_settlement *settle(const lw_surface *surface, lw_settlement_desc desc, uint32_t years);
country read_country(const lw_settlement *settlement);

double distance_between(const country *land, uint32_t cell, uint32_t other);
uint32_t count_events(const country *land, uint32_t kind);
uint32_t count_ways(const country *land, uint32_t kind);

/* The mean population of the `count` largest towns. */
double mean_of_largest(const country *land, uint32_t count);

/* The slope of log size against log rank, over the largest tenth of the living places. */
double rank_size_exponent(const country *land);

typedef struct thirst {
    double within_10_km; /* The share of the people. */
    double people, land; /* Mean metres to fresh water. */
} thirst;

thirst measure_thirst(const country *land);

/* The mean distance from a market to the nearest other, over that of as many random land cells. */
double clark_evans_ratio(const country *land);

/* The mean of the fastest route's length over the straight line, from each place to its three
 * nearest. `joined` gets the share of those pairs that have a route. */
double detour_ratio(const country *land, double *joined);

/* The share of all the distance travelled that the busiest tenth of the ways' length carries. */
double trunk_share(const country *land);

/* Ways are chains of neighbours, and meet water only as a ford, a bridge or a sea lane. */
void expect_sound_ways(const country *land);

#endif
