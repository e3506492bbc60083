/* The log of notable happenings. */
#include "core/desc.h"
#include "realm/life/life.h"

/* Such news outlasts a wedding's, but not a plot of the host's. */
#define NEWS_WEIGHT 0.75

static uint64_t id_of_market(const lw_realm *realm, uint32_t market)
{
    return market == LWI_NO_INDEX ? 0
                                  : lwi_id_at(&realm->town_ids, realm->life->markets[market].town);
}

lw_status lwi_life_note(lw_realm *realm, const lwi_life_entry *entry, lw_error *error)
{
    lwi_life *life = realm->life;
    size_t at = (size_t)(life->happening_count % LW_REALM_MAX_HAPPENINGS);
    if (!lwi_grow(realm->context, &life->happenings, &life->happening_room, at + 1,
                  sizeof *life->happenings))
        return lwi_fail_memory(error);
    lw_realm_happening happening = {.number = life->happening_count + 1,
                                    .time = realm->facts.time,
                                    .town = id_of_market(realm, entry->market),
                                    .other = id_of_market(realm, entry->other),
                                    .item = entry->item,
                                    .amount = entry->amount,
                                    .kind = entry->kind};
    memcpy(happening.sentence, entry->sentence, strlen(entry->sentence));
    if (entry->news && lwi_realm_wired(realm, LW_REALM_LIFE_NEWS)) {
        lw_news_event_desc event;
        lw_news_event_desc_init(&event, sizeof event);
        event.place = lwi_life_seat(realm, entry->market)->place;
        event.weight = NEWS_WEIGHT;
        event.text = entry->news;
        LWI_TRY(lw_news_report(realm->news, &event, &happening.item, error));
    }
    life->happenings[at] = happening;
    life->happening_count++;
    return LW_OK;
}

lw_status lw_realm_list_happenings(const lw_realm *realm, uint64_t after,
                                   lw_realm_happening *happenings, size_t size, size_t capacity,
                                   size_t *count)
{
    if (!realm || (happenings && !size))
        return LW_ERROR_ARGUMENT;
    const lwi_life *life = realm->life;
    uint64_t last = life->happening_count;
    size_t needed = after < last ? (size_t)LWI_MIN(last - after, LW_REALM_MAX_HAPPENINGS) : 0;
    if (count)
        *count = needed;
    if (happenings && capacity < needed)
        return LW_ERROR_CAPACITY;
    for (size_t i = 0; happenings && i < needed; i++) {
        size_t at = (size_t)((last - needed + i) % LW_REALM_MAX_HAPPENINGS);
        lwi_record_write((char *)happenings + i * size, size, &life->happenings[at],
                         sizeof *life->happenings);
    }
    return LW_OK;
}
