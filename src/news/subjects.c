/* Finding, reading and changing subjects. */
#include "news/news.h"

#include "core/desc.h"

lw_status lwi_find_subject(const lw_news *news, uint64_t id, lwi_wanted wanted, const char *what,
                           uint32_t *subject, lw_error *error)
{
    *subject = lwi_ids_find(&news->subject_ids, id);
    if (*subject == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s is %llu, which is no subject's id", what,
                        (unsigned long long)id);
    const lwi_subject *found = &news->subjects[*subject];
    if (wanted != LWI_WANT_MENTIONED && lwi_is_removed(found))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s, \"%s\", has been removed", what,
                        found->name);
    if (wanted == LWI_WANT_PERSON && !lwi_is_person(found))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s, \"%s\", is not a person", what, found->name);
    if (wanted == LWI_WANT_PLACE && found->traits.role != LW_NEWS_PLACE)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s, \"%s\", is not a place", what, found->name);
    return LW_OK;
}

lw_status lwi_find_subject_or_none(const lw_news *news, uint64_t id, lwi_wanted wanted,
                                   const char *what, uint32_t *subject, lw_error *error)
{
    *subject = LWI_NOBODY;
    return id ? lwi_find_subject(news, id, wanted, what, subject, error) : LW_OK;
}

lw_status lwi_check_subjects(const lw_news *news, const uint64_t *ids, size_t count,
                             lwi_wanted wanted, const char *what, lw_error *error)
{
    LWI_REQUIRE(news, error);
    if (count > 0 && !ids)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the array for %s is NULL", what);
    for (size_t i = 0; i < count; i++) {
        uint32_t subject;
        LWI_TRY(lwi_find_subject(news, ids[i], wanted, what, &subject, error));
    }
    return LW_OK;
}

void lwi_drop_subject(lw_news *news, uint32_t subject)
{
    char *name = news->subjects[subject].name;
    lwi_news_pool_give(&news->names, name, strlen(name) + 1);
    lwi_ids_release(&news->subject_ids, subject);
    news->removed_count--;
}

static double shorter_way(double offset, double period)
{
    return period > 0 ? offset - period * floor(offset / period + 0.5) : offset;
}

double lwi_news_distance_squared(const lw_news *news, const lwi_subject *a, const lwi_subject *b)
{
    if (!(a->traits.flags & b->traits.flags & LW_NEWS_LOCATED))
        return INFINITY;
    const double *from = a->traits.position, *to = b->traits.position;
    double x = shorter_way(to[0] - from[0], news->rules.wrap_x), y = to[1] - from[1];
    double z = shorter_way(to[2] - from[2], news->rules.wrap_z);
    return x * x + y * y + z * z;
}

static lw_status check_change(const lw_news *news, const lw_news_change *change, lw_error *error)
{
    uint32_t subject, home;
    LWI_TRY(lwi_find_subject(news, change->subject, LWI_WANT_PRESENT, "subject", &subject, error));
    const lwi_traits *traits = &news->subjects[subject].traits;
    if (change->home != lwi_subject_id(news, traits->home)) {
        LWI_TRY(lwi_find_subject_or_none(news, change->home, LWI_WANT_PLACE, "home", &home, error));
        if (traits->role == LW_NEWS_INNKEEPER || traits->role >= LW_NEWS_PLACE)
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "the home of an innkeeper, a place or a thing cannot change");
    }
    LWI_TRY(lwi_check_range("visit_days", change->visit_days, 0, UINT16_MAX, error));
    return lwi_check_range("significance", change->significance, LWI_LEAST_WEIGHT, LWI_MOST_WEIGHT,
                           error);
}

lw_status lw_news_change_subjects(lw_news *news, const lw_news_change *changes, size_t count,
                                  lw_error *error)
{
    LWI_REQUIRE(news, error);
    if (count > 0)
        LWI_REQUIRE(changes, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(check_change(news, &changes[i], error));
    /* A removed place that one change leaves may be the home that a later one keeps. */
    for (size_t i = 0; i < count; i++)
        lwi_mention(news, changes[i].home ? (uint32_t)changes[i].home : LWI_NOBODY);
    for (size_t i = 0; i < count; i++) {
        lwi_traits *traits = &news->subjects[(uint32_t)changes[i].subject].traits;
        lwi_unmention(news, traits->home);
        traits->home = changes[i].home ? (uint32_t)changes[i].home : LWI_NOBODY;
        traits->significance = (float)changes[i].significance;
        traits->groups = changes[i].groups;
        traits->visit_days = (uint16_t)changes[i].visit_days;
    }
    return LW_OK;
}

lw_status lw_news_set_positions(lw_news *news, const uint64_t *ids, const double *positions,
                                size_t count, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, ids, count, LWI_WANT_PRESENT, "a subject", error));
    for (size_t i = 0; positions && i < 3 * count; i++)
        LWI_TRY(lwi_check_range("a coordinate", positions[i], -LW_NEWS_MAX_AMOUNT,
                                LW_NEWS_MAX_AMOUNT, error));
    for (size_t i = 0; i < count; i++) {
        lwi_traits *traits = &news->subjects[(uint32_t)ids[i]].traits;
        traits->flags &= ~(uint32_t)LW_NEWS_LOCATED;
        traits->flags |= positions ? LW_NEWS_LOCATED : 0;
        for (size_t axis = 0; axis < 3; axis++)
            traits->position[axis] = positions ? lwi_news_tidy(positions[3 * i + axis]) : 0;
    }
    return LW_OK;
}

static lw_news_subject subject_record(const lw_news *news, uint32_t index)
{
    const lwi_subject *subject = &news->subjects[index];
    const lwi_traits *traits = &subject->traits;
    lw_news_subject record = {.id = lwi_subject_id(news, index),
                              .key = news->subject_ids.slots[index].key,
                              .home = lwi_subject_id(news, traits->home),
                              .significance = lwi_significance(news, traits),
                              .notoriety = lwi_notoriety(news, traits),
                              .role = traits->role,
                              .gender = traits->gender,
                              .flags = traits->flags,
                              .groups = traits->groups,
                              .item_count = traits->item_count,
                              .visit_days = traits->visit_days,
                              .name = subject->name};
    memcpy(record.position, traits->position, sizeof record.position);
    if (traits->role == LW_NEWS_PLACE) {
        record.innkeeper = lwi_subject_id(news, lwi_innkeeper_at(news, index));
    } else if (subject->extra) {
        const lwi_merchant *merchant = subject->extra;
        record.at = lwi_subject_id(news, merchant->at);
        record.destination = lwi_subject_id(news, merchant->destination);
    }
    return record;
}

lw_status lw_news_get_subject(const lw_news *news, uint64_t id, lw_news_subject *subject,
                              size_t size)
{
    LWI_TRY(lwi_check_subjects(news, &id, 1, LWI_WANT_MENTIONED, "id", NULL));
    lw_news_subject record = subject_record(news, (uint32_t)id);
    return lwi_record_write(subject, size, &record, sizeof record);
}

lw_status lw_news_list_subjects(const lw_news *news, lw_news_subject *subjects, size_t size,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(news, NULL);
    size_t needed = news->subject_ids.living - news->removed_count, written = 0;
    if (count)
        *count = needed;
    if (subjects && capacity < needed)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0; subjects && i < news->subject_ids.used; i++) {
        if (!lwi_ids_lives(&news->subject_ids, i) || lwi_is_removed(&news->subjects[i]))
            continue;
        lw_news_subject record = subject_record(news, i);
        LWI_TRY(
            lwi_record_write((char *)subjects + size * written++, size, &record, sizeof record));
    }
    return LW_OK;
}
