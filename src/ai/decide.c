/* The choice of a desire by each soul whose turn it is. It only reads the souls, so blocks run in
 * parallel, and leaves a verdict for each block. */
#include "ai/scoring.h"

#include "core/jobs.h"
#include "core/random.h"

#define BLOCKS_A_JOB 32      /* Ten microseconds or more, which pays for waking a thread. */
#define DRAWING (1ull << 32) /* A purpose for random numbers that no input's index can be. */
#define ROUNDING_ROOM 1.001f /* For a bound whose factors come in another order. */
#define TURNS_AHEAD 3        /* Blocks, whose scoring lasts longer than a read from memory. */
#define LINE_FLOATS 16       /* In a cache line. */

/* The best few desires of the highest tier so far, best first. */
typedef struct shortlist {
    uint32_t count;
    lwi_ai_option options[LW_AI_MAX_CHOICES];
} shortlist;

typedef struct ballot {
    const lw_ai *ai;
    uint32_t block, first;
    lwi_ai_ranking ranking;
    uint64_t aimed; /* The souls whose best desire has an entry in `targets`. */
    uint32_t targets[LWI_AI_BLOCK];
    uint64_t gamblers;
    shortlist shortlists[LWI_AI_BLOCK];
} ballot;

static const lwi_ai_kind *kind_of(const lw_ai *ai, uint32_t soul)
{
    return lwi_ai_kind_at(&ai->content, ai->souls.at[soul].kind);
}

static void find_gamblers(ballot *b)
{
    b->gamblers = 0;
    for (uint32_t lane = 0; b->ai->gambles && lane < LWI_AI_BLOCK; lane++) {
        uint32_t soul = b->first + lane;
        if (lwi_ids_lives(&b->ai->ids, soul) && b->ai->souls.at[soul].kind != LWI_NO_INDEX &&
            kind_of(b->ai, soul)->choices > 1)
            b->gamblers |= lwi_ai_bit(soul);
        b->shortlists[lane].count = 0;
    }
}

static void shortlist_option(const lw_ai *ai, shortlist *list, uint32_t most, lwi_ai_option entry)
{
    uint32_t tier = lwi_ai_desire_at(&ai->content, entry.desire)->tier;
    uint32_t best_tier =
        list->count ? lwi_ai_desire_at(&ai->content, list->options[0].desire)->tier : 0;
    if (entry.score == 0 || tier < best_tier)
        return;
    if (tier > best_tier)
        list->count = 0;
    uint32_t at = list->count;
    for (; at > 0 && list->options[at - 1].score < entry.score; at--) {
        if (at < most)
            list->options[at] = list->options[at - 1];
    }
    if (at < most)
        list->options[at] = entry;
    list->count += list->count < most;
}

/* Draws by score, unless the soul's desire is still among the best: drawing at every turn would
 * flicker. */
static lwi_ai_option gamble(const lw_ai *ai, uint32_t soul, const shortlist *list)
{
    const lwi_ai_option *options = list->options;
    float least = options[0].score * kind_of(ai, soul)->cutoff;
    double total = 0;
    uint32_t count = 0, drawn = 0;
    for (; count < list->count && options[count].score >= least; count++) {
        if (ai->following.at[soul] == (int32_t)options[count].desire + 1)
            return options[count];
        total += options[count].score;
    }
    uint64_t key = lwi_draw(lwi_key(ai->desc.seed, DRAWING), lwi_ai_id(ai, soul));
    double left = total * lwi_uniform(key, ai->ticks) - options[0].score;
    while (left >= 0 && drawn + 1 < count)
        left -= options[++drawn].score;
    return options[drawn];
}

/* Whether a desire could be a soul's choice if it scored `most` before its momentum. */
static bool could_win(const ballot *b, uint32_t index, uint64_t lane, float most)
{
    const lwi_ai_desire *desire = lwi_ai_desire_at(&b->ai->content, index);
    int32_t tier = (int32_t)desire->tier, best_tier = b->ranking.tier[lane];
    if (most < lwi_ai_threshold(desire) || tier < best_tier)
        return false;
    if (b->ai->following.at[b->first + lane] == (int32_t)index + 1)
        most *= 1 + desire->momentum;
    return tier > best_tier || b->gamblers >> lane & 1 || most >= b->ranking.score[lane];
}

/* Scores an aimed desire soul by soul, having first ruled out those for whom no target could help.
 * Gives the souls that it scored. */
static uint64_t rate_each(const ballot *b, uint32_t index, uint64_t souls,
                          const lwi_ai_answer *answers, float *scores, uint32_t *targets)
{
    const lwi_ai_desire *desire = lwi_ai_desire_at(&b->ai->content, index);
    bool only_falls =
        desire->combine == LW_AI_COMBINE_PRODUCT || desire->combine == LW_AI_COMBINE_LEAST;
    LWI_AI_EACH(lane, souls) {
        uint32_t soul = b->first + (uint32_t)lane;
        lwi_ai_answer answer = answers ? answers[lane] : (lwi_ai_answer){1, LWI_NO_INDEX};
        float most = only_falls ? scores[lane] : LW_AI_MAX_CONSIDERATIONS;
        if (!could_win(b, index, lane, most * answer.score * desire->weight * ROUNDING_ROOM)) {
            souls &= ~lwi_ai_bit(soul);
            continue;
        }
        lwi_ai_rating rating = lwi_ai_rate(b->ai, index, soul, answer);
        scores[lane] = rating.score;
        targets[lane] = rating.target;
    }
    return souls;
}

static void enter_desire(ballot *b, uint32_t index, const lwi_ai_answer *answers)
{
    const lw_ai *ai = b->ai;
    const lwi_ai_desire *desire = lwi_ai_desire_at(&ai->content, index);
    uint64_t souls = lwi_ai_eligible(ai, index, b->block);
    if (souls == 0)
        return;
    float scores[LWI_AI_BLOCK];
    uint32_t targets[LWI_AI_BLOCK];
    lwi_ai_consider_block(ai, desire, b->block, scores);
    lwi_ai_bid bid = {.souls = souls,
                      .desire = (int32_t)index + 1,
                      .tier = (int32_t)desire->tier,
                      .weight = desire->weight,
                      .threshold = lwi_ai_threshold(desire),
                      .boost = 1 + desire->momentum};
    bool aimed = lwi_ai_is_aimed(desire);
    if (aimed) {
        bid.souls = rate_each(b, index, souls, answers, scores, targets);
        bid.weight = bid.boost = 1;
    }
    uint64_t won = ai->kernels->rank(&bid, ai->following.at + b->first, scores, &b->ranking);
    b->aimed = aimed ? b->aimed | won : b->aimed & ~won;
    LWI_AI_EACH(lane, aimed ? won & bid.souls : 0)
        b->targets[lane] = targets[lane];
    LWI_AI_EACH(lane, b->gamblers & bid.souls) {
        lwi_ai_option entry = {scores[lane], index, aimed ? targets[lane] : LWI_NO_INDEX};
        shortlist_option(ai, &b->shortlists[lane], kind_of(ai, b->first + (uint32_t)lane)->choices,
                         entry);
    }
}

static void count_votes(ballot *b, lwi_ai_verdict *verdict)
{
    const lw_ai *ai = b->ai;
    LWI_AI_EACH(lane, b->gamblers) {
        if (b->shortlists[lane].count == 0)
            continue;
        lwi_ai_option drawn = gamble(ai, b->first + (uint32_t)lane, &b->shortlists[lane]);
        b->ranking.desire[lane] = (int32_t)drawn.desire + 1;
        b->ranking.score[lane] = drawn.score;
        b->targets[lane] = drawn.target;
        b->aimed |= (uint64_t)1 << lane;
    }
    uint64_t changes = ai->kernels->differ(b->ranking.desire, ai->following.at + b->first);
    LWI_AI_EACH(lane, b->aimed) {
        if (ai->souls.at[b->first + lane].target != lwi_ai_id(ai, b->targets[lane]))
            changes |= (uint64_t)1 << lane;
    }
    lwi_ai_option *option = verdict->options;
    LWI_AI_EACH(lane, changes) {
        *option++ = (lwi_ai_option){b->ranking.score[lane], (uint32_t)b->ranking.desire[lane] - 1,
                                    b->aimed >> lane & 1 ? b->targets[lane] : LWI_NO_INDEX};
    }
    verdict->changes = changes;
}

/* A block reads a few lines of many columns, which is more streams than a processor follows. Each
 * desire asks for a share of a later block's, since asking for all at once would stall. */
static void prefetch_share(const lw_ai *ai, uint32_t block, uint32_t desire)
{
    LWI_PREFETCH(&ai->holders.at[desire].has.at[block]);
    if (desire < LWI_AI_BLOCK / LINE_FLOATS)
        LWI_PREFETCH(ai->following.at + (size_t)block * LWI_AI_BLOCK +
                     (size_t)desire * LINE_FLOATS);
    for (uint32_t i = desire; i < ai->content.inputs.count; i += ai->content.desires.count) {
        const lwi_ai_store *store = &ai->stores.at[i];
        for (size_t line = 0; store->considered && line < LWI_AI_BLOCK; line += LINE_FLOATS)
            LWI_PREFETCH(store->numbers.at + (size_t)block * LWI_AI_BLOCK + line);
    }
}

typedef struct election {
    const lw_ai *ai;
    lwi_ai_turn turn;
} election;

static void decide_blocks(void *data, size_t begin, size_t end)
{
    const election *e = data;
    const lw_ai *ai = e->ai;
    ballot b; /* Too large to zero for each block. */
    b.ai = ai;
    for (size_t slot = begin; slot < end; slot++) {
        b.block = e->turn.first + (uint32_t)slot * ai->desc.period;
        b.first = b.block * LWI_AI_BLOCK;
        b.aimed = 0;
        memset(&b.ranking, 0, sizeof b.ranking);
        find_gamblers(&b);

        size_t answer_slot = slot;
        for (uint32_t i = 0; i < ai->content.desires.count; i++) {
            const lwi_ai_desire *desire = lwi_ai_desire_at(&ai->content, i);
            bool asked = desire->callback != LWI_NO_INDEX;

            if (slot + TURNS_AHEAD < e->turn.count)
                prefetch_share(ai, b.block + TURNS_AHEAD * ai->desc.period, i);
            enter_desire(&b, i, asked ? ai->answers.at + answer_slot * LWI_AI_BLOCK : NULL);

            answer_slot += asked ? e->turn.count : 0;
        }
        count_votes(&b, &ai->verdicts.at[slot]);
    }
}

void lwi_ai_decide(lw_ai *ai, lwi_ai_turn turn)
{
    lwi_parallel(ai->context, turn.count, BLOCKS_A_JOB, decide_blocks, &(election){ai, turn});
}
