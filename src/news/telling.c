/* Telling: what one person brings up, and what the other takes away. */
#include "news/news.h"

#include "core/bits.h"

static bool may_hear(const lw_news *news, lwi_memory memory, uint32_t groups)
{
    uint32_t secret = news->items[lwi_item_of(memory)].tale.secret;
    return (!secret || secret & groups) && lwi_hands_of(memory) < LW_NEWS_MAX_HANDS;
}

bool lwi_may_tell(const lw_news *news, lwi_memory memory, uint32_t groups)
{
    return may_hear(news, memory, groups) &&
           lwi_freshness(news, &news->items[lwi_item_of(memory)].tale) > 0;
}

lwi_hearing lwi_pass_on(lw_news *news, uint32_t teller, uint32_t listener, lwi_memory memory,
                        uint32_t told, uint64_t luck)
{
    lwi_prefetch_actors(news, &news->items[told].tale);
    lwi_hearing hearing =
        lwi_hear(news, listener, lwi_memory_of(told, teller, lwi_hands_of(memory) + 1), luck);
    if (hearing == LWI_LEARNT)
        lwi_spread_fame(news, &news->items[told].tale);
    return hearing;
}

/* One person talking to another. */
typedef struct talk {
    lw_news *news;
    uint32_t teller, listener;
    lwi_memory *memories; /* The teller's, which stay in place while they talk. */
    uint32_t count;
    uint32_t groups; /* The listener's. */
    uint64_t key, draws;
    uint32_t learnt;
} talk;

static talk begin_talk(lw_news *news, uint32_t teller, uint32_t listener, uint64_t key)
{
    const lwi_subject *speaker = &news->subjects[teller];
    return (talk){.news = news,
                  .teller = teller,
                  .listener = listener,
                  .memories = lwi_memories(speaker),
                  .count = speaker->traits.item_count,
                  .groups = news->subjects[listener].traits.groups,
                  .key = key};
}

static uint64_t next_luck(talk *t)
{
    return lwi_draw(t->key, t->draws++);
}

/* One of the four chances in a draw, from 0 up to 1. */
static double quarter(uint64_t luck, int which)
{
    return ((double)(int32_t)(luck >> 16 * which & 0xffff) + 0.5) * 0x1p-16;
}

static lwi_hearing tell_distorted(const talk *t, lwi_memory memory, uint64_t luck)
{
    uint32_t told = lwi_distort(t->news, t->teller, lwi_item_of(memory), luck);
    lwi_hearing hearing = lwi_pass_on(t->news, t->teller, t->listener, memory, told, luck);
    lwi_release_item(t->news, told);
    return hearing;
}

static inline lwi_hearing tell(talk *t, lwi_memory memory, uint64_t luck)
{
    lwi_hearing hearing =
        lwi_news_distorts(t->news)
            ? tell_distorted(t, memory, luck)
            : lwi_pass_on(t->news, t->teller, t->listener, memory, lwi_item_of(memory), luck);
    t->learnt += hearing == LWI_LEARNT;
    return hearing;
}

/* The first memory from `at` on that is about an actor and is of another topic, or the count. */
static uint32_t next_about(const lw_news *news, const lwi_subject *person, uint32_t at,
                           uint32_t actor, uint64_t other_than)
{
    const uint32_t count = person->traits.item_count, bits = lwi_actor_bits(actor);
    for (; (at = news->kernels->next_match(lwi_clues(person), at, count, bits, bits)) < count;
         at++) {
        const lwi_item *item = &news->items[lwi_item_of(lwi_memories(person)[at])];
        if (item->topic != other_than && lwi_tale_is_about(&item->tale, actor))
            break;
    }
    return at;
}

/* "Who is Joe?" The listener asks about the first actor of whom they know nothing else. */
static void ask_who(talk *t, const lwi_item *story)
{
    const lw_news *news = t->news;
    const lwi_subject *teller = &news->subjects[t->teller];
    const lwi_subject *listener = &news->subjects[t->listener];
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        uint32_t actor = story->tale.actors[i];
        if (actor == LWI_NOBODY || actor == t->listener || !lwi_is_person(&news->subjects[actor]) ||
            next_about(news, listener, 0, actor, story->topic) < listener->traits.item_count)
            continue;
        uint32_t at = next_about(news, teller, 0, actor, story->topic);
        while (at < t->count && !lwi_may_tell(news, t->memories[at], t->groups))
            at = next_about(news, teller, at + 1, actor, story->topic);
        if (at < t->count) {
            tell(t, t->memories[at], next_luck(t));
            return;
        }
    }
}

void lwi_derive_eagerness(lw_news *news)
{
    for (uint32_t hands = 0; hands <= LWI_HANDS_THAT_MATTER; hands++) {
        /* 0 for a witness, 1 at first hand, and toward 1.5 beyond. */
        double remove = 1.5 * hands / (hands + 0.5);
        double faith = 1 - (1 - news->rules.hearsay) * remove;
        news->eagerness[hands] = news->rules.talkativeness * LWI_MAX(faith, 0);
    }
}

/* The chance that a memory which comes to mind is told. */
static double eagerness(const talk *t, lwi_memory memory)
{
    const lw_news *news = t->news;
    return news->eagerness[LWI_MIN(lwi_hands_of(memory), LWI_HANDS_THAT_MATTER)] *
           lwi_freshness(news, &news->items[lwi_item_of(memory)].tale);
}

/* One of a stratified sample of `count` memories, cubed so that it crowds toward the most
 * interesting. It is `least` or more. */
static uint32_t pick_memory(uint32_t count, uint32_t pick, uint32_t picks, uint32_t least,
                            uint64_t luck)
{
    uint64_t depth = (pick << 16 | (uint32_t)(luck & 0xffff)) / picks;
    uint32_t at = (uint32_t)(depth * depth * depth * count >> 48);
    return LWI_MIN(LWI_MAX(at, least), count - (picks - pick));
}

void lwi_foresee_chat(const lw_news *news, uint32_t teller, uint64_t key,
                      uint32_t items[LWI_FORESEEN])
{
    const lwi_subject *speaker = &news->subjects[teller];
    const lwi_memory *memories = lwi_memories(speaker);
    uint32_t count = speaker->traits.item_count, picks = LWI_MIN(news->rules.items_told, count);
    uint32_t pick = 0;
    for (uint32_t least = 0; pick < LWI_MIN(picks, LWI_FORESEEN); pick++) {
        least = pick_memory(count, pick, picks, least, lwi_draw(key, pick)) + 1;
        items[pick] = lwi_item_of(memories[least - 1]);
        LWI_PREFETCH(&news->items[items[pick]]);
        /* The dullest are about to be forgotten. */
        LWI_PREFETCH(&news->items[lwi_item_of(memories[count - 1 - pick])]);
    }
    if (pick < LWI_FORESEEN)
        items[pick] = LWI_NOBODY;
}

/* Each pick is a draw, with the memory's place in its lowest quarter. */
static uint32_t call_to_mind(talk *t, uint64_t picked[LWI_MOST_ITEMS_TOLD])
{
    uint32_t picks = LWI_MIN(t->news->rules.items_told, t->count);
    for (uint32_t pick = 0, least = 0; pick < picks; pick++) {
        uint64_t luck = lwi_draw(t->key, pick);
        least = pick_memory(t->count, pick, picks, least, luck) + 1;
        picked[pick] = luck >> 16 << 16 | (least - 1);
    }
    t->draws = picks;
    return picks;
}

/* A bit for each pick that the teller means to tell. This is settled before anything is said, and
 * without a branch, so that the items are fetched together. */
static uint64_t choose_among(const talk *t, const uint64_t *picked, uint32_t picks)
{
    uint64_t chosen = 0;
    for (uint32_t pick = picks; pick-- > 0;) {
        lwi_memory memory = t->memories[picked[pick] & 0xffff];
        int worth = !(memory & LWI_STIFLED) & (lwi_teller_of(memory) != t->listener);
        int eager = quarter(picked[pick], 1) < eagerness(t, memory);
        chosen = 2 * chosen + (uint64_t)(worth & eager);
    }
    return chosen;
}

static void gossip(talk *t)
{
    const lw_news *news = t->news;
    uint64_t picked[LWI_MOST_ITEMS_TOLD];
    uint32_t picks = call_to_mind(t, picked);
    for (uint64_t left = choose_among(t, picked, picks); left; left &= left - 1) {
        uint64_t luck = picked[lwi_lowest_bit(left)];
        lwi_memory *memory = &t->memories[luck & 0xffff];
        if (!may_hear(news, *memory, t->groups))
            continue;
        lwi_hearing hearing = tell(t, *memory, luck);
        if (news->rules.stifling > 0 && hearing == LWI_KNEW &&
            quarter(luck, 2) < news->rules.stifling)
            *memory |= LWI_STIFLED;
        if (quarter(luck, 3) < news->rules.curiosity && hearing == LWI_LEARNT)
            ask_who(t, &news->items[lwi_item_of(*memory)]);
    }
}

/* The freshest prices of other places: the local ones are there for both to see. */
static void talk_shop(talk *t, uint32_t most, uint32_t here)
{
    for (uint32_t at = 0; at < t->count && most > 0; at++) {
        lwi_memory memory = t->memories[at];
        const lwi_tale *tale = &t->news->items[lwi_item_of(memory)].tale;
        if (tale->kind != LWI_PRICE_KIND || tale->place == here ||
            lwi_teller_of(memory) == t->listener || !may_hear(t->news, memory, t->groups) ||
            lwi_freshness(t->news, tale) <= 0)
            continue;
        tell(t, memory, next_luck(t));
        most--;
    }
}

uint32_t lwi_chat(lw_news *news, uint32_t teller, uint32_t listener, uint32_t prices, uint32_t here,
                  uint64_t key)
{
    if (news->subjects[teller].traits.flags & LW_NEWS_SILENT)
        return 0;
    talk t = begin_talk(news, teller, listener, key);
    gossip(&t);
    if (prices > 0)
        talk_shop(&t, prices, here);
    return t.learnt;
}

uint32_t lwi_brief(lw_news *news, uint32_t teller, uint32_t listener, uint64_t key)
{
    talk t = begin_talk(news, teller, listener, key);
    /* No more than fits can be new, and the best come first. */
    uint32_t room = news->subjects[listener].traits.item_room;
    for (uint32_t at = 0; at < t.count && t.learnt < room; at++) {
        if (lwi_may_tell(news, t.memories[at], t.groups))
            tell(&t, t.memories[at], next_luck(&t));
    }
    return t.learnt;
}
