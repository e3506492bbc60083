/* Listing a population's state, in the order in which load.c reads it.
 *
 * Only living souls are listed, and nothing that can be worked out again. */
#include "ai/save.h"
#include "ai/scoring.h"

static void write_table(lwi_writer *writer, const lwi_ai_table *table, uint32_t skip, size_t size)
{
    lwi_write_u32(writer, table->count - skip);
    if (table->count > skip)
        lwi_write(writer, (const char *)table->at + skip * size, (table->count - skip) * size);
}

static void write_content(lwi_writer *writer, const lwi_ai_content *content)
{
    write_table(writer, &content->inputs, LWI_AI_BUILT_IN_INPUTS, sizeof(lwi_ai_input));
    write_table(writer, &content->kinds, 0, sizeof(lwi_ai_kind));
    write_table(writer, &content->words, 0, sizeof(lwi_ai_name));
    lwi_write_u32(writer, content->desires.count);
    for (uint32_t i = 0; i < content->desires.count; i++) {
        const lwi_ai_desire *desire = lwi_ai_desire_at(content, i);
        lwi_write(writer, desire, offsetof(lwi_ai_desire, considerations));
        lwi_write(writer, desire->considerations,
                  desire->consideration_count * sizeof *desire->considerations);
        lwi_write(writer, desire->actions, desire->action_count * sizeof *desire->actions);
    }
}

/* A column's items for each run of living souls. */
static void write_living(lwi_writer *writer, const lw_ai *ai, const void *column, size_t size)
{
    bool all_live = ai->ids.living == ai->ids.used;
    for (uint32_t first = 0, end; first < ai->ids.used; first = end + 1) {
        for (end = all_live ? ai->ids.used : first; lwi_ids_lives(&ai->ids, end);)
            end++;
        lwi_write(writer, (const char *)column + first * size, (end - first) * size);
    }
}

static void write_store(lwi_writer *writer, const lw_ai *ai, uint32_t input)
{
    const lwi_ai_store *store = &ai->stores.at[input];
    uint32_t type = lwi_ai_input_at(&ai->content, input)->type;
    if (type == LW_AI_INPUT_SOUL)
        write_living(writer, ai, store->numbers.at, sizeof *store->numbers.at);
    if (type == LW_AI_INPUT_WORLD)
        lwi_write_f32(writer, store->world);
    if (type == LW_AI_INPUT_LINK)
        write_living(writer, ai, store->links.at, sizeof *store->links.at);
    if (type == LW_AI_INPUT_GOOD) {
        write_living(writer, ai, store->held.at, sizeof *store->held.at);
        lwi_write_u64(writer, store->ledger.added);
        lwi_write_u64(writer, store->ledger.taken);
        lwi_write_u64(writer, store->ledger.made);
        lwi_write_u64(writer, store->ledger.consumed);
    }
}

/* For each block, who has the desire and who is cooling, and until when. */
static void write_holders(lwi_writer *writer, const lw_ai *ai, uint32_t desire)
{
    const lwi_ai_holders *holders = &ai->holders.at[desire];
    for (uint32_t block = 0; block < lwi_ai_block_count(ai); block++) {
        uint64_t cooling = lwi_ai_cooling(ai, desire, block);
        lwi_write_u64(writer, holders->has.at[block]);
        lwi_write_u64(writer, cooling);
        LWI_AI_EACH(lane, cooling)
            lwi_write_u64(writer, holders->ready.at[(size_t)block * LWI_AI_BLOCK + lane]);
    }
}

static bool lasts(const lw_ai *ai, const lwi_ai_pair *pair)
{
    return lwi_ids_find(&ai->ids, pair->target) != LWI_NO_INDEX;
}

static void write_soul(lwi_writer *writer, const lw_ai *ai, uint32_t soul)
{
    const lwi_ai_ties *ties = &ai->ties.at[soul];
    size_t choices = (size_t)LWI_MIN(ai->souls.at[soul].choice_count, ai->desc.history);
    uint32_t pairs = 0;
    lwi_write(writer, &ai->souls.at[soul], sizeof *ai->souls.at);
    lwi_write_u32(writer, (uint32_t)ai->following.at[soul]);
    lwi_write_u64(writer, lwi_ai_is_in(ai->timed.at, soul) ? ai->due.at[soul] : 0);
    if (choices > 0)
        lwi_write(writer, &ai->choices.at[(size_t)soul * ai->desc.history],
                  choices * sizeof *ai->choices.at);
    for (uint32_t i = 0; i < ties->pair_count; i++)
        pairs += lasts(ai, &ties->pairs.at[i]);
    lwi_write_u32(writer, pairs);
    for (uint32_t i = 0; i < ties->pair_count; i++) {
        if (lasts(ai, &ties->pairs.at[i]))
            lwi_write(writer, &ties->pairs.at[i], sizeof *ties->pairs.at);
    }
}

static void write_population(lwi_writer *writer, const void *object)
{
    const lw_ai *ai = object;
    const lw_ai_desc *desc = &ai->desc;
    lwi_ai_heading heading = {desc->seed,       ai->ticks,    desc->time,           desc->tick,
                              desc->day_length, desc->wrap_x, desc->wrap_z,         desc->period,
                              desc->history,    desc->quiet,  desc->traffic != NULL};
    lwi_write(writer, &heading, sizeof heading);
    write_content(writer, &ai->content);
    lwi_ids_write(writer, &ai->ids);
    for (uint32_t i = LWI_AI_BUILT_IN_INPUTS; i < ai->content.inputs.count; i++)
        write_store(writer, ai, i);
    for (uint32_t i = 0; i < ai->content.desires.count; i++)
        write_holders(writer, ai, i);
    for (uint32_t soul = 0; soul < ai->ids.used; soul++) {
        if (lwi_ids_lives(&ai->ids, soul))
            write_soul(writer, ai, soul);
    }
    /* Those that the next advance keeps. */
    size_t unseen = ai->event_count - ai->events_seen;
    lwi_write_u64(writer, unseen);
    if (unseen > 0)
        lwi_write(writer, ai->events.at + ai->events_seen, unseen * sizeof *ai->events.at);
}

lw_status lw_ai_save(const lw_ai *ai, lw_archive *archive, const char *name, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    return lwi_archive_store(archive, name, LWI_AI_SAVE_TAG, LWI_AI_SAVE_VERSION, write_population,
                             ai, error);
}

uint64_t lw_ai_hash(const lw_ai *ai)
{
    return ai ? lwi_hash_object(write_population, ai) : 0;
}
