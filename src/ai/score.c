/* Scoring a desire: across the souls of a block, or across the targets of one soul. The two go
 * through the same kernel in the same order, so an explanation has the bits that decided. */
#include "ai/acting.h"
#include "ai/scoring.h"
#include "roads/shape.h"

#define ONES_4 1, 1, 1, 1
#define ONES_16 ONES_4, ONES_4, ONES_4, ONES_4

static const float zeros[LWI_AI_BLOCK], ones[LWI_AI_BLOCK] = {ONES_16, ONES_16, ONES_16, ONES_16};

/* The targets of one soul that are scored together. */
typedef struct batch {
    const lw_ai *ai;
    const lwi_ai_desire *desire;
    uint32_t soul;
    bool followed;
    float answer;
    uint32_t count;
    uint32_t targets[LWI_AI_BLOCK]; /* A lone LWI_NO_INDEX where it needs none. */
    lwi_ai_rating best;
} batch;

static const float *nothing_yet(const lwi_ai_desire *desire)
{
    bool from_zero =
        desire->combine == LW_AI_COMBINE_SUM || desire->combine == LW_AI_COMBINE_GREATEST;
    return from_zero && desire->consideration_count > 0 ? zeros : ones;
}

/* Dave Mark's compensation factor. */
static float compensation(const lwi_ai_desire *desire)
{
    return 1 - 1 / (float)LWI_MAX(desire->consideration_count, 1);
}

static void read_distances(const lw_ai *ai, uint32_t soul, const uint32_t *targets, size_t count,
                           float *values)
{
    double here[3], there[3];
    lwi_ai_position(ai, soul, here);
    for (size_t i = 0; i < count; i++) {
        lwi_ai_position(ai, targets[i], there);
        double x = lwi_shorter_way(there[0] - here[0], ai->desc.wrap_x), y = there[1] - here[1];
        double z = lwi_shorter_way(there[2] - here[2], ai->desc.wrap_z);
        values[i] = lwi_tidy(sqrt(x * x + y * y + z * z));
    }
}

/* The input of `holder`, as `soul` sees it. */
static float read_input(const lw_ai *ai, uint32_t input, uint32_t holder, uint32_t soul)
{
    switch (lwi_ai_input_at(&ai->content, input)->type) {
    case LW_AI_INPUT_SOUL:
        return ai->stores.at[input].numbers.at[holder];
    case LW_AI_INPUT_WORLD:
        return ai->stores.at[input].world;
    case LW_AI_INPUT_GOOD:
        return (float)lwi_ai_available(ai, input, holder, soul);
    case LW_AI_INPUT_LINK:
        return lwi_ai_link(ai, input, holder) ? 1.0f : 0.0f;
    default:
        return lwi_ai_pair_value(ai, input, holder, soul);
    }
}

static void fill(float *values, size_t count, float value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

/* A consideration's input for each target, and zeros up to a whole vector. */
static void read_targets(const lw_ai *ai, const lwi_ai_consideration *c, uint32_t soul,
                         const uint32_t *targets, size_t count, float *values)
{
    fill(values + (count - 1) / LWI_AI_WIDEST * LWI_AI_WIDEST, LWI_AI_WIDEST, 0);
    if (!lwi_ai_needs_target(&ai->content, c)) {
        fill(values, count, read_input(ai, c->input, soul, soul));
    } else if (targets[0] == LWI_NO_INDEX) {
        fill(values, count, NAN);
    } else if (c->input == LWI_AI_DISTANCE) {
        read_distances(ai, soul, targets, count, values);
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] = c->of_target ? read_input(ai, c->input, targets[i], soul)
                                     : lwi_ai_pair_value(ai, c->input, soul, targets[i]);
    }
    for (size_t i = 0; c->offset != LWI_NO_INDEX && i < count; i++)
        values[i] -= ai->stores.at[c->offset].numbers.at[soul];
}

/* The column itself where that will do, or else `room`, filled. */
static const float *read_block(const lw_ai *ai, const lwi_ai_consideration *c, uint32_t first,
                               float *room)
{
    const lwi_ai_store *store = &ai->stores.at[c->input];
    uint32_t type = lwi_ai_input_at(&ai->content, c->input)->type;
    const float *values = room;
    if (type == LW_AI_INPUT_SOUL) {
        values = store->numbers.at + first;
    } else if (type == LW_AI_INPUT_WORLD) {
        fill(room, LWI_AI_BLOCK, store->world);
    } else if (type == LW_AI_INPUT_GOOD) {
        for (uint32_t i = 0; i < LWI_AI_BLOCK; i++)
            room[i] = (float)(store->held.at[first + i] - store->reserved.at[first + i]);
    } else {
        for (uint32_t i = 0; i < LWI_AI_BLOCK; i++)
            room[i] = lwi_ai_link(ai, c->input, first + i) ? 1.0f : 0.0f;
    }
    if (c->offset == LWI_NO_INDEX)
        return values;
    const float *offsets = ai->stores.at[c->offset].numbers.at + first;
    for (uint32_t i = 0; i < LWI_AI_BLOCK; i++)
        room[i] = values[i] - offsets[i];
    return room;
}

void lwi_ai_consider_block(const lw_ai *ai, const lwi_ai_desire *desire, uint32_t block,
                           float sums[LWI_AI_BLOCK])
{
    const float *before = nothing_yet(desire), factor = compensation(desire);
    bool aimed = lwi_ai_is_aimed(desire);
    float room[LWI_AI_BLOCK];
    for (uint32_t i = 0; i < desire->consideration_count; i++) {
        const lwi_ai_consideration *c = &desire->considerations[i];
        if (aimed && lwi_ai_needs_target(&ai->content, c))
            continue;
        const float *values = read_block(ai, c, block * LWI_AI_BLOCK, room);
        ai->kernels->consider(&c->curve, desire->combine, factor, values, before, sums,
                              LWI_AI_BLOCK);
        before = sums;
    }
    if (before != sums)
        memcpy(sums, before, sizeof room);
}

static void rate_batch(batch *b)
{
    const lwi_ai_desire *desire = b->desire;
    const float *combined = nothing_yet(desire), factor = compensation(desire);
    float values[LWI_AI_BLOCK], sums[LWI_AI_BLOCK];
    for (uint32_t i = 0; i < desire->consideration_count; i++) {
        const lwi_ai_consideration *c = &desire->considerations[i];
        read_targets(b->ai, c, b->soul, b->targets, b->count, values);
        b->ai->kernels->consider(&c->curve, desire->combine, factor, values, combined, sums,
                                 b->count);
        combined = sums;
    }
    for (uint32_t i = 0; i < b->count; i++) {
        uint32_t target = b->targets[i];
        float score = combined[i] * b->answer * desire->weight;
        if (score < lwi_ai_threshold(desire))
            score = 0;
        if (b->followed && b->ai->souls.at[b->soul].target == lwi_ai_id(b->ai, target))
            score *= 1 + desire->momentum;
        if (!b->best.scored || score > b->best.score ||
            (score == b->best.score && target < b->best.target))
            b->best = (lwi_ai_rating){lwi_tidy(combined[i]), score, target, true};
    }
    b->count = 0;
}

static void offer(batch *b, uint32_t target)
{
    uint32_t kind = b->desire->targets;
    if (target == LWI_NO_INDEX || target == b->soul ||
        (kind != LWI_NO_INDEX && b->ai->souls.at[target].kind != kind))
        return;
    b->targets[b->count++] = target;
    if (b->count == LWI_AI_BLOCK)
        rate_batch(b);
}

static void offer_targets(batch *b)
{
    const lw_ai *ai = b->ai;
    uint32_t among = b->desire->among;
    if (among == LWI_NO_INDEX) {
        const lwi_ai_members *members = &ai->members.at[b->desire->targets];
        for (uint32_t i = 0; i < members->count; i++)
            offer(b, members->souls.at[i]);
    } else if (lwi_ai_input_at(&ai->content, among)->type == LW_AI_INPUT_LINK) {
        offer(b, lwi_ids_find(&ai->ids, ai->stores.at[among].links.at[b->soul]));
    } else {
        const lwi_ai_ties *ties = &ai->ties.at[b->soul];
        for (uint32_t i = lwi_ai_seek_pair(ties, among, 0);
             i < ties->pair_count && ties->pairs.at[i].input == among; i++)
            offer(b, lwi_ids_find(&ai->ids, ties->pairs.at[i].target));
    }
}

lwi_ai_rating lwi_ai_rate(const lw_ai *ai, uint32_t desire, uint32_t soul, lwi_ai_answer answer)
{
    batch b; /* Not zeroed: this runs for each soul, and the list of targets is long. */
    b.ai = ai;
    b.desire = lwi_ai_desire_at(&ai->content, desire);
    b.soul = soul;
    b.followed = ai->following.at[soul] == (int32_t)desire + 1;
    b.answer = answer.score;
    b.count = 0;
    b.best = (lwi_ai_rating){.target = LWI_NO_INDEX};
    if (answer.target != LWI_NO_INDEX)
        offer(&b, answer.target);
    else if (b.desire->targets != LWI_NO_INDEX || b.desire->among != LWI_NO_INDEX)
        offer_targets(&b);
    else
        b.targets[b.count++] = LWI_NO_INDEX;
    if (b.count > 0)
        rate_batch(&b);
    return b.best;
}

void lwi_ai_reason(const lw_ai *ai, const lwi_ai_consideration *consideration, uint32_t soul,
                   uint32_t target, float *value, float *response)
{
    float values[LWI_AI_WIDEST], sums[LWI_AI_WIDEST];
    read_targets(ai, consideration, soul, &target, 1, values);
    ai->kernels->consider(&consideration->curve, LW_AI_COMBINE_SUM, 0, values, zeros, sums, 1);
    *value = lwi_tidy(values[0]);
    *response = lwi_tidy(sums[0]);
}
