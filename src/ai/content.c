/* The tables of named content, and the definition of inputs and kinds. */
#include "ai/content.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/text.h"

const char *const lwi_ai_input_types[] = {"soul", "world", "pair", "good", "link", NULL};
const char *const lwi_ai_curve_types[] = {"linear", "power",  "logistic", "bell",
                                          "step",   "points", "window",   NULL};
const char *const lwi_ai_action_types[] = {"host", "wait", "go",   "change", "reserve", "take",
                                           "give", "buy",  "make", "use",    NULL};
const char *const lwi_ai_combinations[] = {"product", "sum", "least", "greatest", NULL};

static const lw_ai_input_desc default_input = {.most = 1};
static const lw_ai_kind_desc default_kind = {.choices = 1, .cutoff = 0.75};

static const char *name_at(const lwi_ai_table *table, size_t size, uint32_t index)
{
    return (const char *)table->at + index * size;
}

/* The table's count if there is none. */
static uint32_t search(const lwi_ai_table *table, size_t size, const char *name)
{
    uint32_t index = 0;
    while (index < table->count && strcmp(name_at(table, size, index), name) != 0)
        index++;
    return index;
}

lw_status lwi_ai_find(const lwi_ai_table *table, size_t size, const char *what, const char *name,
                      uint32_t *index, lw_error *error)
{
    if (!name)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", what);
    *index = search(table, size, name);
    if (*index < table->count)
        return LW_OK;
    lwi_suggestion nearest = {.wrong = lwi_word_of(name)};
    for (uint32_t i = 0; i < table->count; i++)
        lwi_suggest(&nearest, lwi_word_of(name_at(table, size, i)));
    lwi_report_unknown(error, what, &nearest);
    if (error)
        error->status = LW_ERROR_NOT_FOUND;
    return LW_ERROR_NOT_FOUND;
}

lw_status lwi_ai_find_input(const lwi_ai_content *content, const char *name, uint32_t *index,
                            lw_error *error)
{
    return lwi_ai_find(&content->inputs, sizeof(lwi_ai_input), "input", name, index, error);
}

lw_status lwi_ai_put(lw_context *context, lwi_ai_table *table, const void *record, size_t size,
                     uint32_t most, uint32_t *index, lw_error *error)
{
    uint32_t at = search(table, size, record);
    if (at == most)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" is one more than the limit of %u",
                        (const char *)record, most);
    if (!lwi_grow(context, &table->at, &table->capacity, (size_t)at + 1, size))
        return lwi_fail_memory(error);
    memcpy((char *)table->at + at * size, record, size);
    table->count += at == table->count;
    if (index)
        *index = at;
    return LW_OK;
}

lw_status lwi_ai_make_name(const char *what, const char *text, lwi_ai_name *name, lw_error *error)
{
    LWI_TRY(lwi_check_name(what, text, error));
    *name = (lwi_ai_name){{0}};
    memcpy(name->text, text, strlen(text) + 1);
    return LW_OK;
}

lw_status lwi_ai_start_content(lwi_ai_content *content, lw_error *error)
{
    static const lwi_ai_input built_in[LWI_AI_BUILT_IN_INPUTS] = {
        [LWI_AI_HOUR] = {.name = {"hour"}, .type = LW_AI_INPUT_WORLD},
        [LWI_AI_INDOORS] = {.name = {"indoors"}, .type = LW_AI_INPUT_SOUL},
        [LWI_AI_DISTANCE] = {.name = {"distance"}, .type = LW_AI_INPUT_PAIR},
    };
    for (size_t i = 0; i < LWI_COUNT(built_in); i++)
        LWI_TRY(lwi_ai_put(content->context, &content->inputs, &built_in[i], sizeof *built_in,
                           LW_AI_MAX_INPUTS, NULL, error));
    return LW_OK;
}

static bool copy_table(lw_context *context, const lwi_ai_table *table, size_t size,
                       lwi_ai_table *copy)
{
    if (table->count == 0)
        return true;
    if (!lwi_grow(context, &copy->at, &copy->capacity, table->count, size))
        return false;
    memcpy(copy->at, table->at, table->count * size);
    copy->count = table->count;
    return true;
}

lw_status lwi_ai_copy_content(const lwi_ai_content *content, lwi_ai_content *copy, lw_error *error)
{
    lw_context *context = content->context;
    *copy = (lwi_ai_content){.context = context};
    bool copied = copy_table(context, &content->inputs, sizeof(lwi_ai_input), &copy->inputs) &&
                  copy_table(context, &content->kinds, sizeof(lwi_ai_kind), &copy->kinds) &&
                  copy_table(context, &content->desires, sizeof(lwi_ai_desire), &copy->desires) &&
                  copy_table(context, &content->words, sizeof(lwi_ai_name), &copy->words);
    return copied ? LW_OK : lwi_fail_memory(error);
}

void lwi_ai_free_content(lwi_ai_content *content)
{
    lwi_free(content->inputs.at);
    lwi_free(content->kinds.at);
    lwi_free(content->desires.at);
    lwi_free(content->words.at);
}

lw_status lwi_ai_draft_input(lwi_ai_content *draft, const void *desc, lw_error *error)
{
    lw_ai_input_desc d = default_input;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_input_desc", error));
    lwi_ai_input input = {.type = d.type,
                          .initial = lwi_tidy(d.initial),
                          .spread = lwi_tidy(d.spread),
                          .drift = lwi_tidy(d.drift),
                          .least = lwi_tidy(d.least),
                          .most = lwi_tidy(d.most)};
    LWI_TRY(lwi_ai_make_name("the input's name", d.name, &input.name, error));
    LWI_TRY(lwi_ai_check_input(&input, error));
    uint32_t old = search(&draft->inputs, sizeof input, d.name);
    if (old < draft->inputs.count)
        LWI_TRY(lwi_ai_check_type(draft, old, input.type, error));
    return lwi_ai_put(draft->context, &draft->inputs, &input, sizeof input, LW_AI_MAX_INPUTS, NULL,
                      error);
}

lw_status lwi_ai_draft_kind(lwi_ai_content *draft, const void *desc, lw_error *error)
{
    lw_ai_kind_desc d = default_kind;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_ai_kind_desc", error));
    lwi_ai_kind kind = {.choices = d.choices, .cutoff = lwi_tidy(d.cutoff)};
    LWI_TRY(lwi_ai_make_name("the kind's name", d.name, &kind.name, error));
    LWI_TRY(lwi_ai_check_kind(&kind, error));
    return lwi_ai_put(draft->context, &draft->kinds, &kind, sizeof kind, LW_AI_MAX_KINDS, NULL,
                      error);
}

void lw_ai_input_desc_init(lw_ai_input_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_input, sizeof default_input);
}

void lw_ai_kind_desc_init(lw_ai_kind_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_kind, sizeof default_kind);
}
