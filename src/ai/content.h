/* Inputs, kinds and desires as they are kept: with indexes for names, and no pointers or padding,
 * so that a save holds them as they are. Indexes never change. */
#ifndef LWI_AI_CONTENT_H
#define LWI_AI_CONTENT_H

#include "ai/kernels.h"
#include "core/ids.h"

#define LWI_AI_MAX_NUMBER 1e9
#define LWI_AI_MAX_SCORE 1e6
#define LWI_AI_MAX_WORDS 16384 /* Names of actions and callbacks, replaced ones included. */

/* The inputs that always exist. */
enum {
    LWI_AI_HOUR,
    LWI_AI_INDOORS,
    LWI_AI_DISTANCE,
    LWI_AI_BUILT_IN_INPUTS
};

typedef struct lwi_ai_name {
    char text[LW_MAX_NAME + 1]; /* Padded with zeros. */
} lwi_ai_name;

typedef struct lwi_ai_input {
    lwi_ai_name name;
    uint32_t type;
    float initial, spread, drift, least, most;
} lwi_ai_input;

typedef struct lwi_ai_kind {
    lwi_ai_name name;
    uint32_t choices;
    float cutoff;
} lwi_ai_kind;

/* Here and below, an index that is absent is LWI_NO_INDEX. */
typedef struct lwi_ai_consideration {
    uint32_t input, offset, of_target;
    lwi_ai_curve curve;
} lwi_ai_consideration;

typedef struct lwi_ai_action {
    double seconds, amount;
    uint32_t type, flags;
    uint32_t word; /* Its name. */
    uint32_t input, link, vehicle, price, money;
} lwi_ai_action;

typedef struct lwi_ai_desire {
    lwi_ai_name name;
    uint64_t kinds[LW_AI_MAX_KINDS / 64];
    double cooldown, retry;
    float weight, threshold, momentum;
    uint32_t combine, tier, repeat;
    uint32_t targets, among, callback; /* A kind, an input and a word. */
    uint32_t consideration_count, action_count;
    uint32_t fresh; /* In a draft: whether it differs from the population's. */
    lwi_ai_consideration considerations[LW_AI_MAX_CONSIDERATIONS];
    lwi_ai_action actions[LW_AI_MAX_ACTIONS];
} lwi_ai_desire;

/* Records that each begin with a name. */
typedef struct lwi_ai_table {
    void *at;
    size_t capacity;
    uint32_t count;
} lwi_ai_table;

typedef struct lwi_ai_content {
    lw_context *context;
    lwi_ai_table inputs, kinds, desires, words;
} lwi_ai_content;

static inline const lwi_ai_input *lwi_ai_input_at(const lwi_ai_content *content, uint32_t index)
{
    return (const lwi_ai_input *)content->inputs.at + index;
}

static inline const lwi_ai_kind *lwi_ai_kind_at(const lwi_ai_content *content, uint32_t index)
{
    return (const lwi_ai_kind *)content->kinds.at + index;
}

static inline const lwi_ai_desire *lwi_ai_desire_at(const lwi_ai_content *content, uint32_t index)
{
    return (const lwi_ai_desire *)content->desires.at + index;
}

static inline const char *lwi_ai_word_at(const lwi_ai_content *content, uint32_t index)
{
    return ((const lwi_ai_name *)content->words.at)[index].text;
}

static inline bool lwi_ai_kind_has(const lwi_ai_desire *desire, uint32_t kind)
{
    return kind != LWI_NO_INDEX && desire->kinds[kind / 64] >> kind % 64 & 1;
}

/* Whether it is scored for one target after another. */
static inline bool lwi_ai_is_aimed(const lwi_ai_desire *desire)
{
    return (desire->targets & desire->among & desire->callback) != LWI_NO_INDEX;
}

static inline bool lwi_ai_needs_target(const lwi_ai_content *content,
                                       const lwi_ai_consideration *consideration)
{
    return consideration->of_target ||
           lwi_ai_input_at(content, consideration->input)->type == LW_AI_INPUT_PAIR;
}

/* The words for the public constants, in JSON and in messages. Each list ends with NULL. */
extern const char *const lwi_ai_input_types[], *const lwi_ai_curve_types[];
extern const char *const lwi_ai_action_types[], *const lwi_ai_combinations[];

/* content.c. The caller frees content even when filling it fails. */
lw_status lwi_ai_start_content(lwi_ai_content *content, lw_error *error);
lw_status lwi_ai_copy_content(const lwi_ai_content *content, lwi_ai_content *copy, lw_error *error);
void lwi_ai_free_content(lwi_ai_content *content);

/* The index of the record with that name, among records of `size` bytes. */
lw_status lwi_ai_find(const lwi_ai_table *table, size_t size, const char *what, const char *name,
                      uint32_t *index, lw_error *error);
lw_status lwi_ai_find_input(const lwi_ai_content *content, const char *name, uint32_t *index,
                            lw_error *error);

/* Puts a record in place of the one with its name, or at the end. `index` may be NULL. */
lw_status lwi_ai_put(lw_context *context, lwi_ai_table *table, const void *record, size_t size,
                     uint32_t most, uint32_t *index, lw_error *error);
lw_status lwi_ai_make_name(const char *what, const char *text, lwi_ai_name *name, lw_error *error);

lw_status lwi_ai_draft_input(lwi_ai_content *draft, const void *desc, lw_error *error);
lw_status lwi_ai_draft_kind(lwi_ai_content *draft, const void *desc, lw_error *error);

/* desires.c. A desire is begun, given its parts, and ended. */
lw_status lwi_ai_begin_desire(lwi_ai_content *draft, const lw_ai_desire_desc *desc,
                              lwi_ai_desire *desire, lw_error *error);
lw_status lwi_ai_draft_owner(const lwi_ai_content *draft, const char *kind, lwi_ai_desire *desire,
                             lw_error *error);
lw_status lwi_ai_draft_consideration(const lwi_ai_content *draft, const void *desc,
                                     lwi_ai_desire *desire, lw_error *error);
lw_status lwi_ai_draft_action(lwi_ai_content *draft, const void *desc, lwi_ai_desire *desire,
                              lw_error *error);
lw_status lwi_ai_end_desire(lwi_ai_content *draft, const lwi_ai_desire *desire, lw_error *error);
lw_status lwi_ai_draft_desire(lwi_ai_content *draft, const void *desc, lw_error *error);

/* checks.c. They serve both definitions and saves. */
lw_status lwi_ai_check_input(const lwi_ai_input *input, lw_error *error);
lw_status lwi_ai_check_kind(const lwi_ai_kind *kind, lw_error *error);
lw_status lwi_ai_check_type(const lwi_ai_content *content, uint32_t input, uint32_t type,
                            lw_error *error);
/* What to multiply by, to divide by the span from `from` to `to`. */
float lwi_ai_scale_of(const lwi_ai_curve *curve);
/* Its own fields alone. */
lw_status lwi_ai_check_desire(const lwi_ai_content *content, const lwi_ai_desire *desire,
                              lw_error *error);
lw_status lwi_ai_check_consideration(const lwi_ai_content *content, const lwi_ai_desire *desire,
                                     uint32_t index, lw_error *error);
lw_status lwi_ai_check_action(const lwi_ai_content *content, const lwi_ai_desire *desire,
                              uint32_t index, lw_error *error);

#endif
