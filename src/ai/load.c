/* Reading a population from a save, and trusting none of it. */
#include "ai/acting.h"
#include "ai/save.h"

#define MAX_TICKS ((uint64_t)1 << 63)

/* A reader of one part gives LW_OK, LW_ERROR_MEMORY, or any other status for damage. */
#define SOUND(condition)                                                                           \
    do {                                                                                           \
        if (!(condition) || reader->failed)                                                        \
            return LW_ERROR_DAMAGED;                                                               \
    } while (0)

/* Appends a record whose name must be sound and new. */
static lw_status append(lw_ai *ai, lwi_reader *reader, lwi_ai_table *table, const void *record,
                        size_t size, uint32_t most)
{
    const lwi_ai_name *name = record;
    uint32_t count = table->count, index;
    SOUND(name->text[0] && !name->text[LW_MAX_NAME]);
    LWI_TRY(lwi_ai_put(ai->context, table, record, size, most, &index, NULL));
    SOUND(index == count);
    return LW_OK;
}

static lw_status read_desire(lw_ai *ai, lwi_reader *reader)
{
    lwi_ai_content *content = &ai->content;
    lwi_ai_desire desire = {.fresh = 0};
    lwi_read(reader, &desire, offsetof(lwi_ai_desire, considerations));
    SOUND(desire.consideration_count <= LW_AI_MAX_CONSIDERATIONS &&
          desire.action_count <= LW_AI_MAX_ACTIONS && !desire.fresh);
    for (uint32_t kind = content->kinds.count; kind < LW_AI_MAX_KINDS; kind++)
        SOUND(!lwi_ai_kind_has(&desire, kind));
    lwi_read(reader, desire.considerations,
             desire.consideration_count * sizeof *desire.considerations);
    lwi_read(reader, desire.actions, desire.action_count * sizeof *desire.actions);
    LWI_TRY(lwi_ai_check_desire(content, &desire, NULL));
    for (uint32_t i = 0; i < desire.consideration_count; i++)
        LWI_TRY(lwi_ai_check_consideration(content, &desire, i, NULL));
    for (uint32_t i = 0; i < desire.action_count; i++)
        LWI_TRY(lwi_ai_check_action(content, &desire, i, NULL));
    return append(ai, reader, &content->desires, &desire, sizeof desire, LW_AI_MAX_DESIRES);
}

static lw_status read_content(lw_ai *ai, lwi_reader *reader)
{
    lwi_ai_content *content = &ai->content;
    for (uint32_t left = lwi_read_u32(reader); left > 0; left--) {
        lwi_ai_input input;
        lwi_read(reader, &input, sizeof input);
        LWI_TRY(lwi_ai_check_input(&input, NULL));
        LWI_TRY(append(ai, reader, &content->inputs, &input, sizeof input, LW_AI_MAX_INPUTS));
    }
    for (uint32_t left = lwi_read_u32(reader); left > 0; left--) {
        lwi_ai_kind kind;
        lwi_read(reader, &kind, sizeof kind);
        LWI_TRY(lwi_ai_check_kind(&kind, NULL));
        LWI_TRY(append(ai, reader, &content->kinds, &kind, sizeof kind, LW_AI_MAX_KINDS));
    }
    for (uint32_t left = lwi_read_u32(reader); left > 0; left--) {
        lwi_ai_name word;
        lwi_read(reader, &word, sizeof word);
        LWI_TRY(append(ai, reader, &content->words, &word, sizeof word, LWI_AI_MAX_WORDS));
    }
    for (uint32_t left = lwi_read_u32(reader); left > 0; left--)
        LWI_TRY(read_desire(ai, reader));
    if (!lwi_ai_fit_content(ai, content, 0))
        return LW_ERROR_MEMORY;
    lwi_ai_survey_content(ai);
    return LW_OK;
}

static lw_status read_ids(lw_ai *ai, lwi_reader *reader)
{
    LWI_TRY(lwi_ids_read(ai->context, reader, &ai->ids, LW_AI_MAX_SOULS, NULL));
    SOUND(lwi_reader_has(reader, ai->ids.living, sizeof(lwi_ai_soul)));
    return lwi_ai_make_room(ai, ai->ids.used) ? LW_OK : LW_ERROR_MEMORY;
}

static void read_living(const lw_ai *ai, lwi_reader *reader, void *column, size_t size)
{
    for (uint32_t soul = 0; soul < ai->ids.used; soul++) {
        if (lwi_ids_lives(&ai->ids, soul))
            lwi_read(reader, (char *)column + soul * size, size);
    }
}

static lw_status read_goods(const lw_ai *ai, lwi_reader *reader, lwi_ai_store *store)
{
    lw_ai_balance *ledger = &store->ledger;
    read_living(ai, reader, store->held.at, sizeof *store->held.at);
    ledger->added = lwi_read_u64(reader);
    ledger->taken = lwi_read_u64(reader);
    ledger->made = lwi_read_u64(reader);
    ledger->consumed = lwi_read_u64(reader);
    for (uint32_t soul = 0; soul < ai->ids.used; soul++) {
        SOUND((uint64_t)store->held.at[soul] <= LW_AI_MAX_GOODS - ledger->held);
        ledger->held += (uint64_t)store->held.at[soul];
    }
    SOUND(ledger->held == ledger->added - ledger->taken + ledger->made - ledger->consumed);
    return LW_OK;
}

static lw_status read_stores(lw_ai *ai, lwi_reader *reader)
{
    for (uint32_t i = LWI_AI_BUILT_IN_INPUTS; i < ai->content.inputs.count; i++) {
        lwi_ai_store *store = &ai->stores.at[i];
        uint32_t type = lwi_ai_input_at(&ai->content, i)->type;
        if (type == LW_AI_INPUT_SOUL)
            read_living(ai, reader, store->numbers.at, sizeof *store->numbers.at);
        if (type == LW_AI_INPUT_WORLD)
            store->world = lwi_read_f32(reader);
        if (type == LW_AI_INPUT_LINK)
            read_living(ai, reader, store->links.at, sizeof *store->links.at);
        if (type == LW_AI_INPUT_GOOD)
            LWI_TRY(read_goods(ai, reader, store));
        SOUND(true);
    }
    return LW_OK;
}

static lw_status read_holders(lw_ai *ai, lwi_reader *reader)
{
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        lwi_ai_holders *holders = &ai->holders.at[i];
        for (uint32_t block = 0; block < lwi_ai_block_count(ai); block++) {
            uint64_t has = holders->has.at[block] = lwi_read_u64(reader);
            uint64_t cooling = holders->cooling.at[block] = lwi_read_u64(reader);
            LWI_AI_EACH(lane, has | cooling)
                SOUND(lwi_ids_lives(&ai->ids, block * LWI_AI_BLOCK + (uint32_t)lane));
            /* A desire that was replaced may have lost its cooldown. */
            if (cooling && !LWI_AI_FIT(ai, holders->ready, ai->block_room * LWI_AI_BLOCK))
                return LW_ERROR_MEMORY;
            LWI_AI_EACH(lane, cooling)
                holders->ready.at[(size_t)block * LWI_AI_BLOCK + lane] = lwi_read_u64(reader);
        }
    }
    return LW_OK;
}

static bool is_none_or_living(const lw_ai *ai, uint64_t id)
{
    return id == 0 || lwi_ids_find(&ai->ids, id) != LWI_NO_INDEX;
}

/* Whether a soul's phase is one that its desire and action can be in. */
static bool is_in_step(const lw_ai *ai, uint32_t soul, bool timed)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    const lwi_ai_desire *desire = lwi_ai_followed(ai, soul);
    if (s->order > LWI_AI_HALT || ((s->order || s->traveller) && !lwi_ai_travels(ai, s)) ||
        (s->order == LWI_AI_SEND && s->phase != LWI_AI_TRAVELLING) || (!desire && s->target) ||
        s->defied > 1 || s->outcome > LW_AI_CANCELLED || s->cause > LW_AI_CAUSE_FULL)
        return false;
    if (s->phase == LWI_AI_IDLE)
        return !timed && !s->party && !s->action && (!desire || desire->action_count == 0);
    if (!desire || s->action >= desire->action_count)
        return false;
    if (s->phase == LWI_AI_RESTING)
        return timed && !s->party;
    uint32_t type = desire->actions[s->action].type;
    uint32_t going = lwi_ai_travels(ai, s) ? LWI_AI_TRAVELLING : LWI_AI_HOSTED;
    uint32_t phase = type == LW_AI_ACTION_GO     ? going
                     : type == LW_AI_ACTION_WAIT ? LWI_AI_WAITING
                                                 : LWI_AI_HOSTED;
    return type <= LW_AI_ACTION_GO && s->phase == phase && timed == (s->outcome != 0);
}

static lw_status renew_claims(lw_ai *ai, lwi_reader *reader, const lwi_ai_soul *s)
{
    for (int i = 0; i < LW_AI_MAX_RESERVATIONS; i++) {
        lwi_ai_claim claim = s->claims[i];
        if (claim.amount == 0)
            continue;
        LWI_TRY(lwi_ai_check_type(&ai->content, claim.good, LW_AI_INPUT_GOOD, NULL));
        lwi_ai_store *store = &ai->stores.at[claim.good];
        uint32_t holder = (uint32_t)s->target;
        SOUND(s->target && store->reserved.at[holder] + claim.amount <= store->held.at[holder]);
        store->reserved.at[holder] += claim.amount;
        store->ledger.reserved += claim.amount;
    }
    return LW_OK;
}

static lw_status read_choices(lw_ai *ai, lwi_reader *reader, uint32_t soul)
{
    uint64_t count = ai->souls.at[soul].choice_count;
    SOUND(count <= ai->ticks && (count > 0 || !ai->following.at[soul]));
    for (uint32_t i = 0; i < LWI_MIN(count, ai->desc.history); i++) {
        lwi_ai_choice *choice = &ai->choices.at[(size_t)soul * ai->desc.history + i];
        lwi_read(reader, choice, sizeof *choice);
        SOUND(choice->desire < ai->content.desires.count && choice->state <= LW_AI_CANCELLED &&
              choice->cause <= LW_AI_CAUSE_FULL);
    }
    return LW_OK;
}

static lw_status read_pairs(lw_ai *ai, lwi_reader *reader, lwi_ai_ties *ties)
{
    uint32_t count = lwi_read_u32(reader);
    SOUND(lwi_reader_has(reader, count, sizeof(lwi_ai_pair)));
    if (!LWI_AI_FIT(ai, ties->pairs, count))
        return LW_ERROR_MEMORY;
    for (; ties->pair_count < count; ties->pair_count++) {
        lwi_ai_pair *pair = &ties->pairs.at[ties->pair_count];
        lwi_read(reader, pair, sizeof *pair);
        LWI_TRY(lwi_ai_check_type(&ai->content, pair->input, LW_AI_INPUT_PAIR, NULL));
        SOUND(pair->target && is_none_or_living(ai, pair->target) &&
              lwi_ai_seek_pair(ties, pair->input, pair->target) == ties->pair_count);
    }
    return LW_OK;
}

static lw_status read_soul(lw_ai *ai, lwi_reader *reader, uint32_t soul)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    lwi_read(reader, s, sizeof *s);
    uint32_t following = lwi_read_u32(reader);
    uint64_t due = lwi_read_u64(reader);
    SOUND(following <= ai->content.desires.count && (due == 0 || due > ai->ticks));
    ai->following.at[soul] = (int32_t)following;
    SOUND(s->kind == LWI_NO_INDEX || s->kind < ai->content.kinds.count);
    SOUND(is_none_or_living(ai, s->target) && is_none_or_living(ai, s->party));
    LWI_TRY(lwi_ai_check_body(s->position, s->speed, NULL));
    SOUND(is_in_step(ai, soul, due != 0) && s->target != lwi_ai_id(ai, soul));
    if (s->kind != LWI_NO_INDEX &&
        !LWI_AI_FIT(ai, ai->members.at[s->kind].souls, ai->members.at[s->kind].count + 1))
        return LW_ERROR_MEMORY;
    lwi_ai_enlist(ai, soul);
    lwi_ai_set_building(ai, soul, s->building);
    lwi_ai_order(ai, soul, s->order);
    if (due)
        lwi_ai_set_due(ai, soul, due);
    ai->ties.at[(uint32_t)s->target].suitors += s->target != 0;
    ai->ties.at[(uint32_t)s->party].suitors += s->party != 0;
    LWI_TRY(renew_claims(ai, reader, s));
    LWI_TRY(read_choices(ai, reader, soul));
    return read_pairs(ai, reader, &ai->ties.at[soul]);
}

static lw_status read_souls(lw_ai *ai, lwi_reader *reader)
{
    for (uint32_t soul = 0; soul < ai->ids.used; soul++) {
        if (lwi_ids_lives(&ai->ids, soul))
            LWI_TRY(read_soul(ai, reader, soul));
    }
    return LW_OK;
}

static lw_status read_events(lw_ai *ai, lwi_reader *reader)
{
    uint64_t count = lwi_read_u64(reader);
    SOUND(lwi_reader_has(reader, count, sizeof(lwi_ai_event)));
    if (!lwi_ai_reserve_events(ai, (size_t)count, 1))
        return LW_ERROR_MEMORY;
    while (ai->event_count < count) {
        lwi_ai_event *event = &ai->events.at[ai->event_count++];
        lwi_read(reader, event, sizeof *event);
        SOUND(event->desire < ai->content.desires.count && event->word < ai->content.words.count &&
              event->type <= LW_AI_ACTION_USE && event->state <= LW_AI_CANCELLED &&
              event->cause <= LW_AI_CAUSE_FULL);
    }
    return LW_OK;
}

static lw_status read_parts(lw_ai *ai, lwi_reader *reader, lw_error *error)
{
    static const struct {
        lw_status (*read)(lw_ai *ai, lwi_reader *reader);
        const char *fault;
    } parts[] = {
        {read_content, "its content is unsound"},  {read_ids, "its ids are inconsistent"},
        {read_stores, "its inputs do not add up"}, {read_holders, "a desire is held by no soul"},
        {read_souls, "a soul is inconsistent"},    {read_events, "an event is unsound"},
    };
    for (size_t i = 0; i < LWI_COUNT(parts); i++) {
        lw_status status = parts[i].read(ai, reader);
        if (status == LW_ERROR_MEMORY)
            return lwi_fail_memory(error);
        if (status != LW_OK)
            return lwi_fail_damaged(reader, parts[i].fault, error);
    }
    return lwi_reader_finish(reader, error);
}

lw_status lw_ai_load(lw_context *context, lw_traffic *traffic, const lw_archive *archive,
                     const char *name, lw_ai **ai, lw_error *error)
{
    LWI_REQUIRE_OUT(ai, error);
    lwi_reader reader;
    lwi_ai_heading h;
    LWI_TRY(lwi_archive_open(archive, name, LWI_AI_SAVE_TAG, LWI_AI_SAVE_VERSION, &reader, error));
    lwi_read(&reader, &h, sizeof h);
    if (reader.failed || h.travels > 1 || h.ticks > MAX_TICKS)
        return lwi_fail_damaged(&reader, "its heading is unsound", error);
    if (h.travels != (traffic != NULL))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "section \"%s\" was saved %s traffic", name,
                        h.travels ? "with" : "without");
    lw_ai_desc desc = {sizeof desc, h.period, h.seed,   h.time,   h.tick,  h.day_length,
                       h.history,   h.quiet,  h.wrap_x, h.wrap_z, traffic, NULL};
    lw_ai *made;
    lw_status status = lw_ai_create(context, &desc, &made, error);
    if (status != LW_OK)
        return status == LW_ERROR_MEMORY
                   ? status
                   : lwi_fail_damaged(&reader, "its heading is unsound", error);
    made->ticks = h.ticks;
    status = read_parts(made, &reader, error);
    if (status == LW_OK)
        *ai = made;
    else
        lw_ai_destroy(made);
    return status;
}
