/* One step: every block decides, and then every block changes. */
#include "core/jobs.h"
#include "core/random.h"
#include "settlement/automaton/internal.h"

/* Steps for which an order of sieves stays good enough, while a map fills up. */
#define REORDER_STEPS 16

static const lwi_automaton_kernels *kernels(const lw_automaton *automaton)
{
    return automaton->plan.slots ? LWI_PICK_KERNELS(lwi_automaton_table, automaton->simd)
                                 : LWI_PICK_KERNELS(lwi_automaton_sieve, automaton->simd);
}

/* The most that a test can multiply the chance by in this step. */
static double best_factor(const lw_automaton *automaton, const lwi_test *test)
{
    if (test->measure == LW_AUTOMATON_GLOBAL)
        return lwi_test_factor(test, lwi_automaton_global(automaton, test->source));
    return test->use == LW_AUTOMATON_TIMES ? lwi_clamp(test->high, 0, test->reach) : 1;
}

/* Rounding is monotonic, so with the factors in the same order no cell's chance exceeds `best`. */
static void wake_rule(const lw_automaton *automaton, lwi_plan_rule *rule)
{
    double best = rule->chance;
    for (uint32_t i = 0; i < rule->test_count; i++)
        best *= best_factor(automaton, &rule->tests[i]);
    rule->asleep = best < LWI_LEAST_CHANCE;
    if (rule->asleep)
        return;
    rule->coins = 0;
    while (best < 0.5) {
        best *= 2;
        rule->coins++;
    }
    uint64_t key = lw_random(automaton->seed, rule->index, automaton->steps);
    rule->coin_key = lwi_key(key, 0);
    rule->rest_key = lwi_key(key, 1);
    for (uint32_t i = 0; i < rule->test_count; i++) {
        if (rule->tests[i].within_reach)
            lwi_rings_dilate(&automaton->rings, automaton->words, &rule->tests[i]);
    }
    if (automaton->steps >= rule->reorder_step) {
        kernels(automaton)->order_sieves(automaton, rule);
        rule->reorder_step = automaton->steps + REORDER_STEPS;
    }
}

static void decide(void *automaton, size_t first, size_t end)
{
    kernels(automaton)->decide(automaton, first, end);
}

static void apply(void *automaton, size_t first, size_t end)
{
    kernels(automaton)->apply(automaton, first, end);
}

lw_status lw_automaton_step(lw_automaton *automaton, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_TRY(lwi_automaton_prepare(automaton, error));
    for (size_t i = 0; !automaton->plan.slots && i < automaton->plan.rule_count; i++)
        wake_rule(automaton, &automaton->plan.rules[i]);
    lwi_parallel(automaton->context, automaton->words, LWI_BLOCK_WORDS, decide, automaton);
    automaton->steps++;
    lwi_parallel(automaton->context, automaton->words, LWI_BLOCK_WORDS, apply, automaton);
    return LW_OK;
}
