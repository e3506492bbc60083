/* Sums over many blocks: a city's people, and the balance. */
#include "circuit/functions.h"

typedef struct head_count {
    lw_circuit_census census;
    double weight; /* Of the means so far. */
} head_count;

static int64_t people_in(const lw_circuit *circuit, uint32_t block, uint32_t ports)
{
    int64_t people = 0;
    for (uint32_t p = 0; p < ports; p++)
        people += lwi_port_at(circuit, block, p)->stock;
    return people;
}

static void count_home(const lw_circuit *circuit, uint32_t home, lw_circuit_census *census)
{
    const lwi_circuit_block *block = &circuit->blocks[home];
    double places = lwi_type_of(circuit, home)->ports[0].rate * block->scale * LWI_UNIT;
    lwi_add_record(&census->people, people_in(circuit, home, LWI_HOME_LEAVERS + 1));
    if (block->state == LW_CIRCUIT_WORKING)
        lwi_add_record(&census->places, lwi_amount(places, LW_CIRCUIT_MAX_AMOUNT));
}

static void count_households(const lw_circuit *circuit, uint32_t block, head_count *count)
{
    const lwi_affairs *affairs = &circuit->affairs[block];
    lw_circuit_census *census = &count->census;
    int64_t homeless = people_in(circuit, block, LWI_CLASS_LABOUR);
    lwi_add_record(&census->people, homeless);
    lwi_add_record(&census->homeless, homeless);
    int64_t *sums[LWI_RECORDS] = {&census->births, &census->deaths, &census->arrivals,
                                  &census->departures};
    for (uint32_t i = 0; i < LWI_RECORDS; i++)
        *sums[i] += LWI_MIN(affairs->records[i], LW_CIRCUIT_MAX_MONEY - *sums[i]);
    census->savings += circuit->money[block];
    double workers = (double)lwi_port_at(circuit, block, LWI_CLASS_LABOUR)->limit + 1e-9;
    count->weight += workers;
    census->employment += workers * affairs->books.employment;
    census->fed += workers * affairs->books.fed;
}

lw_status lw_circuit_get_census(const lw_circuit *circuit, uint64_t city, const char *people,
                                lw_circuit_census *census, size_t size)
{
    LWI_REQUIRE(circuit, NULL);
    uint32_t index, fluid = 0;
    LWI_TRY(lwi_find_city(circuit, city, &index, NULL));
    if (!city)
        return LW_ERROR_NOT_FOUND;
    if (people)
        LWI_TRY(lwi_find_fluid(&circuit->content, people, &fluid, NULL));
    head_count count = {.census.wage = circuit->affairs[index].books.wage};
    LWI_EACH_MEMBER(circuit, index, member) {
        const lwi_block_type *type = lwi_type_of(circuit, member);
        if (people && type->ports[0].fluid != fluid)
            continue;
        if (type->function == LW_CIRCUIT_HOME)
            count_home(circuit, member, &count.census);
        else if (type->function == LW_CIRCUIT_HOUSEHOLDS)
            count_households(circuit, member, &count);
    }
    if (count.weight > 0) {
        count.census.employment = lwi_bounded(count.census.employment / count.weight);
        count.census.fed = lwi_bounded(count.census.fed / count.weight);
    }
    return lwi_record_write(census, size, &count.census, sizeof count.census);
}

void lwi_count_holdings(const lw_circuit *circuit, uint64_t (*held)[2])
{
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        const lwi_block_type *type = lwi_type_of(circuit, b);
        lwi_tally_add(held[0], circuit->money[b]);
        for (uint32_t p = 0; p < type->port_count; p++)
            lwi_tally_add(held[type->ports[p].fluid + 1], lwi_port_at(circuit, b, p)->stock);
    }
}

lw_status lw_circuit_list_balances(const lw_circuit *circuit, lw_circuit_balance *balances,
                                   size_t size, size_t capacity, size_t *count)
{
    LWI_REQUIRE(circuit, NULL);
    size_t needed = (size_t)circuit->content.fluid_count + 1;
    if (count)
        *count = needed;
    if (!balances || capacity < needed)
        return balances ? LW_ERROR_CAPACITY : LW_OK;
    uint64_t held[LW_CIRCUIT_MAX_NAMES + 1][2];
    memset(held, 0, needed * sizeof *held);
    lwi_count_holdings(circuit, held);
    for (size_t i = 0; i < needed; i++) {
        const lwi_circuit_fluid *fluid = i ? &circuit->content.fluids[i - 1] : NULL;
        const lwi_tally *t = fluid ? &fluid->tally : &circuit->money_tally;
        lw_circuit_balance record = {.held = {held[i][0], held[i][1]},
                                     .made = {t->made[0], t->made[1]},
                                     .consumed = {t->consumed[0], t->consumed[1]},
                                     .added = {t->added[0], t->added[1]},
                                     .taken = {t->taken[0], t->taken[1]},
                                     .name = fluid ? fluid->name : "money"};
        LWI_TRY(lwi_record_write((char *)balances + i * size, size, &record, sizeof record));
    }
    return LW_OK;
}
