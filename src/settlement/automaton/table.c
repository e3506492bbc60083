/* Compiling rules like Life's into tables by state.
 *
 * Such rules keep most cells busy, so nothing is gained by sieving. Instead every cell looks up its
 * state's first rule, then its second, and so on, a vector of cells at a time. */
#include "settlement/automaton/internal.h"

#define NEIGHBOURS 8
#define NO_STATE LW_AUTOMATON_MAX_STATES

static bool is_like_life(const lwi_book_rule *rule)
{
    const lwi_book_condition *only = &rule->conditions[0];
    if (rule->chance != 1 || rule->condition_count > 1)
        return false;
    return rule->condition_count == 0 ||
           (only->measure == LW_AUTOMATON_COUNT && only->use == LW_AUTOMATON_WITHIN &&
            only->radius == 1 && only->shape != LW_AUTOMATON_DIAMOND);
}

/* False if the set is too scattered. */
static bool enter_runs(lwi_slot *slot, size_t state, const lwi_members *set)
{
    uint32_t runs = 0;
    for (size_t member = 0; member < NO_STATE; member++) {
        if (!lwi_is_member(set, member))
            continue;
        if (member > 0 && lwi_is_member(set, member - 1))
            slot->span[runs - 1][state]++;
        else if (runs < LWI_MAX_RUNS)
            slot->first[runs++][state] = (uint8_t)member;
        else
            return false;
    }
    slot->runs = LWI_MAX(slot->runs, runs);
    return true;
}

static bool enter_rule(const lwi_book *book, uint32_t index, lwi_slot *slots, uint8_t *filled)
{
    const lwi_book_rule *rule = lwi_book_item(book, LWI_SHELF_RULES, index);
    lwi_members from = lwi_book_resolve_set(book, &rule->from), counted = {{0}};
    double low = 0, high = NEIGHBOURS;
    if (rule->condition_count > 0) {
        counted = lwi_book_resolve_set(book, &rule->conditions[0].set);
        low = -floor(-LWI_MAX(rule->conditions[0].low, low));
        high = floor(LWI_MIN(rule->conditions[0].high, high));
    }
    for (size_t state = 0; state < NO_STATE && low <= high; state++) {
        if (!lwi_is_member(&from, state))
            continue;
        if (filled[state] == LWI_MAX_SLOTS)
            return false;
        lwi_slot *slot = &slots[filled[state]++];
        slot->low[state] = (uint8_t)low;
        slot->range[state] = (uint8_t)(high - low);
        slot->to[state] = (uint8_t)rule->to;
        slot->rule[state] = (uint8_t)index;
        if (!enter_runs(slot, state, &counted))
            return false;
    }
    return true;
}

bool lwi_automaton_tabulate(const lw_automaton *automaton, lwi_plan *plan)
{
    const lwi_book *book = &automaton->book;
    /* Rules are never removed, so the high bytes of the causes are then all still 0. */
    if (automaton->surface->kind != LW_SURFACE_GRID || lwi_book_count(book, LWI_SHELF_RULES) > 256)
        return false;
    for (size_t i = 0; i < plan->rule_count; i++) {
        if (!is_like_life(lwi_book_item(book, LWI_SHELF_RULES, plan->rules[i].index)))
            return false;
    }
    lwi_slot *slots = lwi_scratch_zero(&plan->memory, LWI_MAX_SLOTS, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < LWI_MAX_SLOTS; i++) {
        memset(slots[i].first, NO_STATE, sizeof slots[i].first);
        memset(slots[i].low, NEIGHBOURS + 1, sizeof slots[i].low);
    }
    uint8_t filled[NO_STATE] = {0};
    for (size_t i = 0; i < plan->rule_count; i++) {
        if (!enter_rule(book, plan->rules[i].index, slots, filled))
            return false;
    }
    plan->slots = slots;
    for (size_t state = 0; state < NO_STATE; state++)
        plan->slot_count = LWI_MAX(plan->slot_count, filled[state]);
    return true;
}
