/* Reading and setting cells between steps. */
#include "core/desc.h"
#include "settlement/automaton/internal.h"

void lwi_automaton_set_cell(lw_automaton *automaton, uint32_t cell, uint32_t state)
{
    if (automaton->states[cell] == state)
        return;
    if (automaton->plan.current && !automaton->plan.slots)
        lwi_plan_move(&automaton->plan, cell, automaton->states[cell], state);
    automaton->states[cell] = (uint8_t)state;
    automaton->since[cell] = automaton->steps;
}

uint32_t lwi_automaton_age(const lw_automaton *automaton, uint32_t cell)
{
    return automaton->steps - automaton->since[cell];
}

static lw_automaton_change change_at(const lw_automaton *automaton, size_t cell)
{
    return (lw_automaton_change){
        (uint32_t)cell, (uint16_t)(automaton->cause[0][cell] | automaton->cause[1][cell] << 8),
        automaton->before[cell], automaton->after[cell]};
}

bool lwi_automaton_next_change(const lw_automaton *automaton, uint32_t first,
                               lw_automaton_change *change)
{
    uint64_t ahead = UINT64_MAX << first % 64;
    for (size_t word = first / 64; word < automaton->words; word++, ahead = UINT64_MAX) {
        uint64_t cells = automaton->changed[word] & ahead;
        if (cells) {
            *change = change_at(automaton, word * 64 + lwi_lowest_bit(cells));
            return true;
        }
    }
    return false;
}

lw_status lw_automaton_list_changes(const lw_automaton *automaton, lw_automaton_change *changes,
                                    size_t capacity, size_t *count)
{
    LWI_REQUIRE(automaton, NULL);
    size_t needed = 0;
    for (size_t word = 0; word < automaton->words; word++)
        needed += lwi_count_bits(automaton->changed[word]);
    if (count)
        *count = needed;
    if (!changes)
        return LW_OK;
    if (capacity < needed)
        return LW_ERROR_CAPACITY;
    for (size_t word = 0; word < automaton->words; word++) {
        for (uint64_t cells = automaton->changed[word]; cells; cells &= cells - 1)
            *changes++ = change_at(automaton, word * 64 + lwi_lowest_bit(cells));
    }
    return LW_OK;
}

lw_status lw_automaton_set_cells(lw_automaton *automaton, const uint32_t *cells,
                                 const uint8_t *states, size_t count, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    if (count > 0)
        LWI_REQUIRE(states, error);
    uint32_t known = lwi_book_count(&automaton->book, LWI_SHELF_STATES);
    for (size_t i = 0; i < count; i++) {
        size_t cell = cells ? cells[i] : i;
        if (cell >= automaton->surface->count)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "there is no cell %zu; there are %u", cell,
                            automaton->surface->count);
        if (states[i] >= known)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "there is no state %d; there are %u",
                            states[i], known);
    }
    for (size_t i = 0; i < count; i++)
        lwi_automaton_set_cell(automaton, cells ? cells[i] : (uint32_t)i, states[i]);
    return LW_OK;
}

const uint8_t *lw_automaton_cells(const lw_automaton *automaton)
{
    return automaton ? automaton->states : NULL;
}

lw_status lw_automaton_ages(const lw_automaton *automaton, uint32_t first, uint32_t count,
                            uint32_t *ages)
{
    LWI_REQUIRE(automaton, NULL);
    if ((uint64_t)first + count > automaton->surface->count || (count > 0 && !ages))
        return LW_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < count; i++)
        ages[i] = lwi_automaton_age(automaton, first + i);
    return LW_OK;
}

lw_status lw_automaton_list_census(const lw_automaton *automaton, uint32_t *cells, size_t capacity,
                                   size_t *count)
{
    LWI_REQUIRE(automaton, NULL);
    /* Runs of one state are usual, and with one tally each cell would wait for the last. */
    uint32_t tallies[4][LW_AUTOMATON_MAX_STATES] = {{0}};
    for (uint32_t cell = 0; cells && cell < automaton->surface->count; cell++)
        tallies[cell % 4][automaton->states[cell]]++;
    for (size_t state = 0; state < LW_AUTOMATON_MAX_STATES; state++)
        tallies[0][state] += tallies[1][state] + tallies[2][state] + tallies[3][state];
    return lwi_list_write(cells, sizeof *cells, capacity, count, tallies[0], sizeof *cells,
                          lwi_book_count(&automaton->book, LWI_SHELF_STATES));
}
