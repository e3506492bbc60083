/* The numbers, links and positions that the host sets and reads in bulk. */
#include "ai/population.h"

#include "core/random.h"

/* As lwi_tidy(), in a form that compilers vectorise: hosts fill whole columns every frame. */
static float tidy(float x)
{
    float kept = fabsf(x) < 1e-30f ? 0 : x;
    return isnan(x) ? lwi_tidy(NAN) : kept;
}

float lwi_ai_initial(const lw_ai *ai, uint32_t input, uint32_t soul)
{
    const lwi_ai_input *definition = lwi_ai_input_at(&ai->content, input);
    if (definition->spread == 0)
        return definition->initial;
    uint64_t key = ai->ids.slots[soul].key ? ai->ids.slots[soul].key : lwi_ai_id(ai, soul);
    double share = lwi_uniform(lwi_key(ai->desc.seed, input), key);
    return lwi_tidy(definition->initial + definition->spread * share);
}

lw_status lwi_ai_open_input(const lw_ai *ai, const char *name, uint32_t type, const uint64_t *souls,
                            size_t count, uint32_t *input, lw_error *error)
{
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    LWI_TRY(lwi_ai_find_input(&ai->content, name, input, error));
    return lwi_ai_check_type(&ai->content, *input, type, error);
}

/* The column of a soul's number, or the one value of the world's. */
static float *numbers_of(const lw_ai *ai, uint32_t input)
{
    lwi_ai_store *store = &ai->stores.at[input];
    return lwi_ai_input_at(&ai->content, input)->type == LW_AI_INPUT_WORLD ? &store->world
                                                                           : store->numbers.at;
}

static lw_status open_numbers(const lw_ai *ai, const char *name, const uint64_t *souls,
                              size_t count, bool to_set, uint32_t *index, lw_error *error)
{
    uint32_t input;
    LWI_TRY(lwi_ai_check_souls(ai, souls, souls ? count : 0, error));
    LWI_TRY(lwi_ai_find_input(&ai->content, name, &input, error));
    bool of_world = lwi_ai_input_at(&ai->content, input)->type == LW_AI_INPUT_WORLD;
    if (to_set || input >= LWI_AI_DISTANCE)
        LWI_TRY(lwi_ai_check_type(&ai->content, input,
                                  of_world ? LW_AI_INPUT_WORLD : LW_AI_INPUT_SOUL, error));
    if (of_world && (souls || count != 1))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "input \"%s\" takes no souls and one value",
                        name);
    *index = input;
    return souls || of_world ? LW_OK
                             : lwi_check_range("count", (double)count, 0, ai->ids.used, error);
}

lw_status lw_ai_set_inputs(lw_ai *ai, const char *input, const uint64_t *souls, const float *values,
                           size_t count, lw_error *error)
{
    uint32_t index;
    LWI_TRY(open_numbers(ai, input, souls, count, true, &index, error));
    float *numbers = numbers_of(ai, index);
    if (count > 0)
        LWI_REQUIRE(values, error);
    for (size_t i = 0; !souls && i < count; i++)
        numbers[i] = tidy(values[i]);
    for (size_t i = 0; souls && i < count; i++)
        numbers[(uint32_t)souls[i]] = tidy(values[i]);
    return LW_OK;
}

lw_status lw_ai_get_inputs(const lw_ai *ai, const char *input, const uint64_t *souls, size_t count,
                           float *values, lw_error *error)
{
    uint32_t index;
    LWI_TRY(open_numbers(ai, input, souls, count, false, &index, error));
    if (count > 0)
        LWI_REQUIRE(values, error);
    bool of_world = lwi_ai_input_at(&ai->content, index)->type == LW_AI_INPUT_WORLD;
    const float *numbers = numbers_of(ai, index);
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = (uint32_t)(souls ? souls[i] : i);
        values[i] = of_world || lwi_ids_lives(&ai->ids, soul) ? numbers[soul] : 0;
    }
    return LW_OK;
}

lw_status lw_ai_set_links(lw_ai *ai, const char *input, const uint64_t *souls,
                          const uint64_t *links, size_t count, lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_LINK, souls, count, &index, error));
    if (count > 0)
        LWI_REQUIRE(links, error);
    for (size_t i = 0; i < count; i++) {
        if (lwi_ai_is_soul_id(links[i]) && lwi_ids_find(&ai->ids, links[i]) == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "link %zu is no living soul's id", i);
    }
    for (size_t i = 0; i < count; i++)
        ai->stores.at[index].links.at[(uint32_t)souls[i]] = links[i];
    return LW_OK;
}

lw_status lw_ai_get_links(const lw_ai *ai, const char *input, const uint64_t *souls, size_t count,
                          uint64_t *links, lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_LINK, souls, count, &index, error));
    if (count > 0)
        LWI_REQUIRE(links, error);
    for (size_t i = 0; i < count; i++)
        links[i] = lwi_ai_link(ai, index, (uint32_t)souls[i]);
    return LW_OK;
}

lw_status lw_ai_set_positions(lw_ai *ai, const uint64_t *souls, const double *positions,
                              size_t count, lw_error *error)
{
    LWI_TRY(lwi_ai_check_souls(ai, souls, count, error));
    if (count > 0)
        LWI_REQUIRE(positions, error);
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(lwi_ai_check_body(positions + 3 * i, 0, error));
        if (lwi_ai_travels(ai, &ai->souls.at[(uint32_t)souls[i]]))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "the traffic moves the soul at %zu", i);
    }
    for (size_t i = 0; i < count; i++)
        memcpy(ai->souls.at[(uint32_t)souls[i]].position, positions + 3 * i, 3 * sizeof(double));
    return LW_OK;
}
