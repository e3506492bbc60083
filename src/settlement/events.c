/* The history: events in the order in which they happened, and a sentence for each. */
#include "settlement/settlement.h"

#include "core/desc.h"

#include <stdio.h>

static const char *const rank_names[] = {"ruin", "camp", "hamlet", "village", "town", "city"};

static const struct {
    const char *built, *lost;
} feature_words[LWI_FEATURES] = {
    {"opened a market", "lost its market"},  {"raised a temple", "lost its temple"},
    {"built a quay", "lost its quay"},       {"built a mill", "lost its mill"},
    {"sank a mine", "closed its last mine"}, {"opened a quarry", "closed its quarry"},
    {"built its walls", "lost its walls"},   {"opened an inn", "lost its inn"},
};

static const char *const disaster_words[] = {"Famine struck", "Plague came to",
                                             "Fire swept through", "The river flooded"};

lw_settlement_event *lwi_event_add(lw_settlement *s, uint32_t kind, uint32_t town, uint32_t detail)
{
    lw_settlement_event *event = &s->events[s->event_count++];
    *event = (lw_settlement_event){.town = lwi_town_id(town),
                                   .year = s->year,
                                   .kind = kind,
                                   .cell = LW_NO_CELL,
                                   .detail = detail};
    if (town != LWI_NO_TOWN) {
        event->cell = s->towns[town].cell;
        event->population = lwi_headcount_of(s->towns[town].people);
        event->rank = s->towns[town].rank;
    }
    return event;
}

static size_t events_before(const lw_settlement *s, uint64_t year)
{
    size_t low = 0, high = s->event_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (s->events[middle].year < year)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

lw_status lw_settlement_list_events(const lw_settlement *settlement, uint32_t first_year,
                                    uint32_t last_year, lw_settlement_event *events, size_t size,
                                    size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    size_t first = events_before(settlement, first_year);
    size_t end = events_before(settlement, (uint64_t)last_year + 1);
    return lwi_list_write(events, size, capacity, count, settlement->events + first, sizeof *events,
                          end > first ? end - first : 0);
}

lw_status lw_settlement_list_history(const lw_settlement *settlement, uint64_t id,
                                     lw_settlement_event *events, size_t size, size_t capacity,
                                     size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    const lw_settlement *s = settlement;
    uint32_t town = lwi_town_index(s, id);
    if (town == LWI_NO_TOWN)
        return LW_ERROR_NOT_FOUND;
    size_t first = events_before(s, s->towns[town].founded), needed = 0;
    for (size_t i = first; i < s->event_count; i++)
        needed += s->events[i].town == id;
    if (count)
        *count = needed;
    if (events && capacity < needed)
        return LW_ERROR_CAPACITY;
    for (size_t i = first, at = 0; events && i < s->event_count; i++)
        if (s->events[i].town == id)
            LWI_TRY(lwi_record_write((char *)events + size * at++, size, &s->events[i],
                                     sizeof *events));
    return LW_OK;
}

static const char *site_words(uint32_t site)
{
    return site & LW_SITE_HARBOUR      ? " on a sheltered bay"
           : site & LW_SITE_CONFLUENCE ? " where two rivers meet"
           : site & LW_SITE_FORD       ? " at a ford"
           : site & LW_SITE_PASS       ? " on a pass"
           : site & LW_SITE_LAKE       ? " by a lake"
           : site & LW_SITE_RIVER      ? " by the river"
                                       : "";
}

#define TELL(...) snprintf(text, LW_SETTLEMENT_SENTENCE_SIZE, __VA_ARGS__)

static int tell_feature(const lw_settlement_event *event, const char *name, char *text)
{
    for (uint32_t i = 0; i < LWI_FEATURES; i++)
        if (event->detail == 1u << i)
            return TELL("%s %s.", name,
                        event->kind == LW_SETTLEMENT_EVENT_BUILT ? feature_words[i].built
                                                                 : feature_words[i].lost);
    return 0;
}

/* Gives the sentence's length, or 0 for an event that cannot have happened. */
static int tell_of_town(const lw_settlement *s, const lw_settlement_event *event, uint32_t town,
                        char *text)
{
    uint32_t second = lwi_town_index(s, event->other);
    const char *name = s->towns[town].name,
               *other = second == LWI_NO_TOWN ? "" : s->towns[second].name;
    unsigned detail = event->detail, people = event->population;
    switch (event->kind) {
    case LW_SETTLEMENT_EVENT_FOUNDED:
        return TELL("%s%s founded %s%s.", *other ? "Settlers from " : "Newcomers", other, name,
                    site_words(s->site[s->towns[town].cell]));
    case LW_SETTLEMENT_EVENT_GREW:
    case LW_SETTLEMENT_EVENT_SHRANK:
        if (detail > LW_RANK_CITY)
            return 0;
        return TELL("%s %s a %s of %u people.", name,
                    event->kind == LW_SETTLEMENT_EVENT_GREW ? "grew into" : "dwindled to",
                    rank_names[detail], people);
    case LW_SETTLEMENT_EVENT_BUILT:
    case LW_SETTLEMENT_EVENT_LOST:
        return tell_feature(event, name, text);
    case LW_SETTLEMENT_EVENT_FAMINE:
    case LW_SETTLEMENT_EVENT_PLAGUE:
    case LW_SETTLEMENT_EVENT_FIRE:
    case LW_SETTLEMENT_EVENT_FLOOD:
        return TELL("%s %s, and %u of its %u people died.",
                    disaster_words[event->kind - LW_SETTLEMENT_EVENT_FAMINE], name, detail, people);
    case LW_SETTLEMENT_EVENT_ABANDONED:
        return TELL("%s, once home to %u, was abandoned.", name, detail);
    case LW_SETTLEMENT_EVENT_RAZED:
        return TELL("%s, once home to %u, was razed.", name, detail);
    case LW_SETTLEMENT_EVENT_OVERGROWN:
        return TELL("The forest closed over the ruins of %s.", name);
    case LW_SETTLEMENT_EVENT_BRIDGE:
        return TELL("A bridge replaced the ford near %s.", name);
    case LW_SETTLEMENT_EVENT_SEA_LANE:
        return *other ? TELL("Ships began to sail from %s to %s.", name, other) : 0;
    default:
        return 0;
    }
}

lw_status lw_settlement_describe(const lw_settlement *settlement, const lw_settlement_event *event,
                                 size_t size, char *text, size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    LWI_REQUIRE(event, NULL);
    lw_settlement_event known = {0};
    memcpy(&known, event, LWI_MIN(size, sizeof known));
    event = &known;
    char sentence[LW_SETTLEMENT_SENTENCE_SIZE];
    uint32_t town = lwi_town_index(settlement, event->town);
    const char *told = sentence;
    if (event->kind == LW_SETTLEMENT_EVENT_WAVE)
        told = event->detail == 1 ? "The first people came into the land."
                                  : "A new people came, with a speech and ways of their own.";
    else if (event->kind == LW_SETTLEMENT_EVENT_BRIDGE && !event->town)
        told = "A bridge replaced a ford in the wilds.";
    else if (town == LWI_NO_TOWN)
        return LW_ERROR_NOT_FOUND;
    else if (tell_of_town(settlement, event, town, sentence) <= 0)
        return LW_ERROR_ARGUMENT;
    return lwi_list_write(text, 1, capacity, count, told, 1, strlen(told) + 1);
}
