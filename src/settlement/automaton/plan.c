/* Compiling the book into a plan: rules in order, and a plane for each set that they name. */
#include "core/jobs.h"
#include "core/random.h"
#include "settlement/automaton/internal.h"

#include <float.h>

/* The distinct sets, found through an open hash table of their numbers plus 1. */
typedef struct set_list {
    lwi_members *sets;
    uint32_t *slots;
    size_t count, slot_count;
} set_list;

static size_t set_number(set_list *list, const lwi_book *book, const lwi_state_set *set)
{
    lwi_members members = lwi_book_resolve_set(book, set);
    uint64_t hash = 0;
    for (size_t i = 0; i < LWI_COUNT(members.bits); i++)
        hash = lwi_mix(hash + members.bits[i]);
    size_t slot = (size_t)(hash % list->slot_count);
    while (list->slots[slot] &&
           memcmp(&list->sets[list->slots[slot] - 1], &members, sizeof members) != 0)
        slot = (slot + 1) % list->slot_count;
    if (!list->slots[slot]) {
        list->sets[list->count++] = members;
        list->slots[slot] = (uint32_t)list->count;
    }
    return list->slots[slot] - 1;
}

static const lwi_book_rule *rule_at(const lw_automaton *automaton, uint32_t index)
{
    return lwi_book_item(&automaton->book, LWI_SHELF_RULES, index);
}

/* Lists the rules that can fire, in the order of trial, and gives the number of their tests. */
static size_t order_rules(const lw_automaton *automaton, lwi_plan *plan)
{
    size_t tests = 0;
    for (uint32_t index = 0; index < lwi_book_count(&automaton->book, LWI_SHELF_RULES); index++) {
        const lwi_book_rule *rule = rule_at(automaton, index);
        if (rule->chance == 0)
            continue;
        size_t at = plan->rule_count++;
        for (; at && rule_at(automaton, plan->rules[at - 1].index)->priority < rule->priority; at--)
            plan->rules[at] = plan->rules[at - 1];
        plan->rules[at] = (lwi_plan_rule){.test_count = rule->condition_count,
                                          .index = index,
                                          .to = rule->to,
                                          .chance = rule->chance};
        tests += rule->condition_count;
    }
    return tests;
}

static double round_to_float(double value)
{
    return fabs(value) > FLT_MAX ? copysign(INFINITY, value) : (float)value;
}

/* Sets `least` and `most`, leaving out the foot of a ramp where the factor is exactly 0. */
static void bound_test(lwi_test *test)
{
    test->least = test->low;
    test->most = test->high;
    if (test->use == LW_AUTOMATON_TIMES)
        test->least = LWI_MAX(test->low, 1);
    if (test->use != LW_AUTOMATON_RAMP)
        return;
    bool rises = test->low < test->high;
    double foot = test->low;
    if (test->measure != LW_AUTOMATON_LAYER)
        foot = rises ? floor(foot) + 1 : -floor(-foot) - 1;
    else if (foot == 0)
        foot = rises ? FLT_MIN : -FLT_MIN;
    test->least = rises ? foot : -INFINITY;
    test->most = rises ? INFINITY : foot;
}

static lwi_test make_test(const lw_automaton *automaton, const lwi_book_condition *condition)
{
    lwi_test test = {.measure = condition->measure,
                     .use = condition->use,
                     .radius = condition->radius,
                     .source = condition->source,
                     .low = condition->low,
                     .high = condition->high};
    if (test.measure == LW_AUTOMATON_LAYER) {
        lwi_book_layer *layer = lwi_book_item(&automaton->book, LWI_SHELF_LAYERS, test.source);
        test.values = layer->values;
        if (test.use == LW_AUTOMATON_WITHIN) {
            test.low = round_to_float(test.low);
            test.high = round_to_float(test.high);
        }
    } else if (test.measure == LW_AUTOMATON_COUNT) {
        for (uint32_t parity = 0; parity < 2; parity++)
            test.pattern[parity] =
                lwi_automaton_pattern(automaton->surface, test.radius, condition->shape, parity);
        test.reach = automaton->surface->kind == LW_SURFACE_SPHERE
                         ? automaton->rings.most[test.radius - 1]
                         : lwi_count_bits(test.pattern[0]);
    }
    bound_test(&test);
    return test;
}

/* Numbers the rules' sets; once there are planes, it also points the rules and tests at them. */
static void link_rules(const lw_automaton *automaton, lwi_plan *plan, lwi_test *tests,
                       set_list *list)
{
    for (size_t i = 0; i < plan->rule_count; i++) {
        const lwi_book_rule *rule = rule_at(automaton, plan->rules[i].index);
        size_t set = set_number(list, &automaton->book, &rule->from);
        plan->rules[i].from = plan->planes ? plan->planes + set * plan->pitch : NULL;
        plan->rules[i].tests = tests;
        for (uint32_t k = 0; k < rule->condition_count; k++, tests++) {
            *tests = make_test(automaton, &rule->conditions[k]);
            if (tests->measure != LW_AUTOMATON_COUNT)
                continue;
            set = set_number(list, &automaton->book, &rule->conditions[k].set);
            tests->plane = plan->planes ? plan->planes + set * plan->pitch : NULL;
        }
    }
}

static void list_sieves(const lw_automaton *automaton, lwi_plan *plan, lwi_plan_rule *rule)
{
    rule->sieves[rule->sieve_count++] = LWI_COIN_SIEVE;
    for (uint32_t i = 0; i < rule->test_count; i++) {
        lwi_test *test = &rule->tests[i];
        bool counts = test->measure == LW_AUTOMATON_COUNT;
        if (counts ? test->least <= 0 : test->measure == LW_AUTOMATON_GLOBAL)
            continue;
        rule->sieves[rule->sieve_count++] = (uint8_t)i;
        if (counts && automaton->surface->kind == LW_SURFACE_SPHERE)
            test->within_reach =
                lwi_scratch_alloc(&plan->memory, automaton->words, sizeof(uint64_t));
    }
}

static uint32_t widest_count(const lw_automaton *automaton)
{
    uint32_t radius = 0;
    for (uint32_t index = 0; index < lwi_book_count(&automaton->book, LWI_SHELF_RULES); index++) {
        const lwi_book_rule *rule = rule_at(automaton, index);
        for (uint32_t i = 0; i < rule->condition_count; i++) {
            if (rule->conditions[i].measure == LW_AUTOMATON_COUNT)
                radius = LWI_MAX(radius, rule->conditions[i].radius);
        }
    }
    return radius;
}

/* A state beyond the last is in no set, so to move a cell from it is to enter the cell. */
static void enter_cells(void *data, size_t first, size_t end)
{
    const lw_automaton *automaton = data;
    for (size_t cell = first; cell < end; cell++)
        lwi_plan_move(&automaton->plan, (uint32_t)cell, LW_AUTOMATON_MAX_STATES,
                      automaton->states[cell]);
}

static void mark_seam(const lw_surface *surface, uint32_t radius, uint64_t *seam)
{
    for (uint32_t row = 0, cell = 0; row < surface->rows; row++) {
        bool whole = (surface->wrap & LW_WRAP_Z) && (row < radius || row + radius >= surface->rows);
        for (uint32_t column = 0; column < surface->columns; column++, cell++) {
            bool side = column < radius || column + radius >= surface->columns;
            if (whole || (side && (surface->wrap & LW_WRAP_X)))
                seam[cell / 64] |= (uint64_t)1 << cell % 64;
        }
    }
}

static bool make_planes(const lw_automaton *automaton, lwi_plan *plan, const set_list *list)
{
    const lw_surface *surface = automaton->surface;
    /* Counts read whole words, beyond the cells that they need. */
    size_t rows = surface->rows ? LWI_MIN(surface->rows - 1, LW_AUTOMATON_MAX_RADIUS) : 0;
    size_t margin = rows * surface->columns / 64 + LWI_PLANE_MARGIN;
    plan->pitch = automaton->words + margin;
    plan->set_words = (list->count + 63) / 64;
    uint64_t *planes =
        lwi_scratch_zero(&plan->memory, list->count + 1, plan->pitch * sizeof *planes);
    plan->sets_of = lwi_scratch_zero(&plan->memory, (LW_AUTOMATON_MAX_STATES + 1) * plan->set_words,
                                     sizeof *plan->sets_of);
    uint64_t *seams = lwi_scratch_zero(&plan->memory, surface->wrap ? automaton->words : 0,
                                       LW_AUTOMATON_MAX_RADIUS * sizeof *seams);
    if (plan->memory.failed)
        return false;
    plan->planes = planes + margin;
    for (size_t set = 0; set < list->count; set++) {
        for (size_t state = 0; state < LW_AUTOMATON_MAX_STATES; state++)
            plan->sets_of[state * plan->set_words + set / 64] |=
                (uint64_t)lwi_is_member(&list->sets[set], state) << set % 64;
    }
    for (uint32_t i = 0; surface->wrap && i < LW_AUTOMATON_MAX_RADIUS; i++) {
        mark_seam(surface, i + 1, seams + i * automaton->words);
        plan->seams[i] = seams + i * automaton->words;
    }
    return true;
}

static bool make_plan(const lw_automaton *automaton, lwi_plan *plan)
{
    plan->rules = lwi_scratch_alloc(
        &plan->memory, lwi_book_count(&automaton->book, LWI_SHELF_RULES), sizeof *plan->rules);
    if (plan->memory.failed)
        return false;
    size_t test_count = order_rules(automaton, plan), most_sets = plan->rule_count + test_count;
    if (lwi_automaton_tabulate(automaton, plan))
        return true;
    lwi_test *tests = lwi_scratch_alloc(&plan->memory, test_count, sizeof *tests);
    set_list list = {.slot_count = 2 * most_sets + 1};
    list.sets = lwi_scratch_alloc(&plan->memory, most_sets, sizeof *list.sets);
    list.slots = lwi_scratch_zero(&plan->memory, list.slot_count, sizeof *list.slots);
    if (plan->memory.failed)
        return false;
    link_rules(automaton, plan, tests, &list);
    if (!make_planes(automaton, plan, &list))
        return false;
    link_rules(automaton, plan, tests, &list);
    for (size_t i = 0; i < plan->rule_count; i++)
        list_sieves(automaton, plan, &plan->rules[i]);
    return !plan->memory.failed;
}

lw_status lwi_automaton_prepare(lw_automaton *automaton, lw_error *error)
{
    if (automaton->steps == LW_AUTOMATON_MAX_STEPS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an automaton takes at most %d steps",
                        LW_AUTOMATON_MAX_STEPS);
    if (automaton->plan.current)
        return LW_OK;
    lwi_scratch_free(&automaton->plan.memory);
    automaton->plan = (lwi_plan){.memory.context = automaton->context};
    if (!lwi_rings_widen(&automaton->rings, automaton->surface, widest_count(automaton)) ||
        !make_plan(automaton, &automaton->plan)) {
        lwi_scratch_free(&automaton->plan.memory);
        return lwi_fail_memory(error);
    }
    if (!automaton->plan.slots)
        lwi_parallel(automaton->context, automaton->surface->count, (size_t)LWI_BLOCK_WORDS * 64,
                     enter_cells, automaton);
    automaton->plan.current = true;
    return LW_OK;
}
