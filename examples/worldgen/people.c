#include "people.h"

#include <stdlib.h>

static int larger_first(const void *first, const void *second)
{
    const lw_settlement_town *a = first, *b = second;
    if (a->population != b->population)
        return a->population > b->population ? -1 : 1;
    if (a->peak_population != b->peak_population)
        return a->peak_population > b->peak_population ? -1 : 1;
    return a->id < b->id ? -1 : a->id > b->id;
}

static int lower_id_first(const void *first, const void *second)
{
    const town_number *a = first, *b = second;
    return a->id < b->id ? -1 : a->id > b->id;
}

static bool copy_out(people *p)
{
    const lw_settlement *s = p->settlement;
    return !lw_settlement_list_states(s, p->states, sizeof *p->states, MAX_LAND_STATES, NULL) &&
           !lw_settlement_list_cells(s, p->cells, p->shape.cell_count, NULL) &&
           !lw_settlement_list_towns(s, p->towns, sizeof *p->towns, p->town_count, NULL) &&
           !lw_settlement_list_ways(s, p->ways, sizeof *p->ways, p->way_count, NULL) &&
           !lw_settlement_list_way_cells(s, p->way_cells, p->way_cell_count, NULL);
}

bool people_read(const lw_settlement *settlement, people *p, report *why)
{
    *p = (people){.settlement = settlement, .surface = lw_settlement_surface(settlement)};
    lw_settlement_get_info(settlement, &p->info, sizeof p->info);
    lw_surface_get_info(p->surface, &p->shape, sizeof p->shape);
    p->town_count = p->info.town_count;
    lw_settlement_list_ways(settlement, NULL, sizeof *p->ways, 0, &p->way_count);
    lw_settlement_list_way_cells(settlement, NULL, 0, &p->way_cell_count);
    p->states = calloc(MAX_LAND_STATES, sizeof *p->states);
    p->cells = calloc(p->shape.cell_count, 1);
    p->towns = calloc(p->town_count + 1, sizeof *p->towns);
    p->numbers = calloc(p->town_count + 1, sizeof *p->numbers);
    p->ways = calloc(p->way_count + 1, sizeof *p->ways);
    p->way_cells = calloc(p->way_cell_count + 1, sizeof *p->way_cells);
    p->way_places = calloc(p->way_cell_count + 1, sizeof *p->way_places);
    if (!p->states || !p->cells || !p->towns || !p->numbers || !p->ways || !p->way_cells ||
        !p->way_places)
        return FAIL(why, "out of memory for the towns and roads");
    if (!copy_out(p))
        return FAIL(why, "cannot read the towns and roads");
    for (uint32_t i = 0; i < p->town_count; i++)
        p->numbers[i] = (town_number){p->towns[i].id, i + 1};
    qsort(p->numbers, p->town_count, sizeof *p->numbers, lower_id_first);
    qsort(p->towns, p->town_count, sizeof *p->towns, larger_first);
    return ways_smooth(p) || FAIL(why, "out of memory for the roads");
}

void people_free(people *p)
{
    free(p->states);
    free(p->cells);
    free(p->towns);
    free(p->numbers);
    free(p->ways);
    free(p->way_cells);
    free(p->way_places);
}

uint32_t people_town_number(const people *p, uint64_t id)
{
    const town_number key = {id, 0};
    const town_number *found = bsearch(&key, p->numbers, p->town_count, sizeof key, lower_id_first);
    return found ? found->number : 0;
}

const char *rank_name(uint32_t rank)
{
    static const char *const NAMES[] = {"ruin", "camp", "hamlet", "village", "town", "city"};
    return rank < COUNT_OF(NAMES) ? NAMES[rank] : "place";
}

const char *way_name(uint32_t kind)
{
    static const char *const NAMES[] = {"way",      "path", "track",  "road",
                                        "causeway", "ford", "bridge", "sea_lane"};
    return NAMES[kind < COUNT_OF(NAMES) ? kind : 0];
}

const char *feature_name(uint32_t bit)
{
    static const char *const NAMES[] = {"market", "temple", "port",  "mill",
                                        "mine",   "quarry", "walls", "inn"};
    return bit < COUNT_OF(NAMES) ? NAMES[bit] : NULL;
}

const char *site_name(uint32_t bit)
{
    static const char *const NAMES[] = {"river", "ford", "confluence", "harbour", "pass", "lake"};
    return bit < COUNT_OF(NAMES) ? NAMES[bit] : NULL;
}

const char *count_text(uint64_t count, char text[COUNT_TEXT_SIZE])
{
    char *at = text + COUNT_TEXT_SIZE;
    *--at = 0;
    for (int digits = 0; count > 0 || digits == 0; digits++, count /= 10) {
        if (digits > 0 && digits % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + count % 10);
    }
    return at;
}
