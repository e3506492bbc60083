/* What souls have about each other. Each keeps a short sorted list. Pairs whose target is gone are
 * never read, and are dropped when the list is full. */
#include "ai/population.h"

uint32_t lwi_ai_seek_pair(const lwi_ai_ties *ties, uint32_t input, uint64_t target)
{
    uint32_t low = 0, high = ties->pair_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const lwi_ai_pair *pair = &ties->pairs.at[middle];
        if (pair->input < input || (pair->input == input && pair->target < target))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const lwi_ai_ties *ties, uint32_t at, uint32_t input, uint64_t target)
{
    return at < ties->pair_count && ties->pairs.at[at].input == input &&
           ties->pairs.at[at].target == target;
}

float lwi_ai_pair_value(const lw_ai *ai, uint32_t input, uint32_t soul, uint32_t target)
{
    const lwi_ai_ties *ties = &ai->ties.at[soul];
    uint64_t id = lwi_ai_id(ai, target);
    uint32_t at = lwi_ai_seek_pair(ties, input, id);
    return is_at(ties, at, input, id) ? ties->pairs.at[at].value
                                      : lwi_ai_input_at(&ai->content, input)->initial;
}

static void drop_stale(const lw_ai *ai, lwi_ai_ties *ties)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ties->pair_count; i++) {
        if (lwi_ids_find(&ai->ids, ties->pairs.at[i].target) != LWI_NO_INDEX)
            ties->pairs.at[kept++] = ties->pairs.at[i];
    }
    ties->pair_count = kept;
}

static bool reserve_pairs(lw_ai *ai, const uint64_t *souls, size_t count)
{
    bool fits = true;
    for (size_t i = 0; i < count; i++)
        ai->ties.at[(uint32_t)souls[i]].tally++;
    for (size_t i = 0; i < count; i++) {
        lwi_ai_ties *ties = &ai->ties.at[(uint32_t)souls[i]];
        if (ties->tally > ties->pairs.capacity - ties->pair_count)
            drop_stale(ai, ties);
        fits = fits && ties->tally <= UINT32_MAX - ties->pair_count &&
               LWI_AI_FIT(ai, ties->pairs, ties->pair_count + ties->tally);
        ties->tally = 0;
    }
    return fits;
}

/* A NULL `value` unsets it. */
static void set_pair(lwi_ai_ties *ties, uint32_t input, uint64_t target, const float *value)
{
    uint32_t at = lwi_ai_seek_pair(ties, input, target);
    uint32_t had = is_at(ties, at, input, target), has = value != NULL;
    lwi_ai_pair *pairs = ties->pairs.at;
    if (had != has) {
        memmove(pairs + at + has, pairs + at + had, (ties->pair_count - at - had) * sizeof *pairs);
        ties->pair_count += has - had;
    }
    if (value)
        pairs[at] = (lwi_ai_pair){target, input, lwi_tidy(*value)};
}

lw_status lw_ai_set_pairs(lw_ai *ai, const char *input, const uint64_t *souls,
                          const uint64_t *targets, const float *values, size_t count,
                          lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_check_range("count", (double)count, 0, UINT32_MAX, error));
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_PAIR, souls, count, &index, error));
    LWI_TRY(lwi_ai_check_souls(ai, targets, count, error));
    if (values && !reserve_pairs(ai, souls, count))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        set_pair(&ai->ties.at[(uint32_t)souls[i]], index, targets[i], values ? values + i : NULL);
    return LW_OK;
}

lw_status lw_ai_get_pairs(const lw_ai *ai, const char *input, const uint64_t *souls,
                          const uint64_t *targets, size_t count, float *values, lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_PAIR, souls, count, &index, error));
    LWI_TRY(lwi_ai_check_souls(ai, targets, count, error));
    if (count > 0)
        LWI_REQUIRE(values, error);
    for (size_t i = 0; i < count; i++)
        values[i] = lwi_ai_pair_value(ai, index, (uint32_t)souls[i], (uint32_t)targets[i]);
    return LW_OK;
}
