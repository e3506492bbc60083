/* A settlement as it stands, copied out for the maps and the exports. */
#ifndef WORLDGEN_PEOPLE_H
#define WORLDGEN_PEOPLE_H

#include "world.h"

#define MAX_LAND_STATES 256

typedef struct town_number {
    uint64_t id;
    uint32_t number;
} town_number;

typedef struct people {
    const lw_settlement *settlement;
    lw_settlement_info info;
    const lw_surface *surface; /**< The settlement's own, whose cells may be merged ones. */
    lw_surface_info shape;
    lw_settlement_state *states; /**< MAX_LAND_STATES of them. */
    uint8_t *cells;              /**< Each cell's state. */
    lw_settlement_town *towns; /**< The most people first, then the ruins by what they once had. */
    town_number *numbers;      /**< In the order of their ids. */
    lw_settlement_way *ways;
    uint32_t *way_cells;
    double (*way_places)[3]; /**< Where a way's smooth line passes each of its cells. */
    size_t town_count, way_count, way_cell_count;
} people;

/** Free it whether or not this succeeds. */
bool people_read(const lw_settlement *settlement, people *p, report *why);

void people_free(people *p);

/** A town's place in the order of founding, from 1; 0 for none. The exports give it in place of
 * the id, which has more digits than a JSON number or a layer keeps. */
uint32_t people_town_number(const people *p, uint64_t id);

/** Sets `way_places`. False if memory ran out. */
bool ways_smooth(people *p);

/** How many points a way's smooth line has, and one of them. Ways that meet share an end. */
uint32_t way_points(const lw_settlement_way *way);
void way_point(const people *p, const lw_settlement_way *way, uint32_t index, double position[3]);

#define COUNT_TEXT_SIZE 28

/** A number with commas between its thousands. Returns a place in `text`. */
const char *count_text(uint64_t count, char text[COUNT_TEXT_SIZE]);

/** In small letters: of an LW_RANK_, an LW_WAY_, and of the bit of that number. NULL beyond the
 * last bit. */
const char *rank_name(uint32_t rank);
const char *way_name(uint32_t kind);
const char *feature_name(uint32_t bit);
const char *site_name(uint32_t bit);

#endif
