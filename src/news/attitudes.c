/* What people think of one another. */
#include "news/news.h"

/* One more than the place of a person's attitude to a subject, or 0. With no early exit, compilers
 * make vector instructions of this loop and the next. */
static inline uint32_t find_attitude(const lwi_subject *person, uint32_t subject)
{
    const uint32_t *acquaintances = lwi_acquaintances(person);
    uint32_t found = 0, count = person->traits.attitude_count;
    for (uint32_t i = 0; i < count; i++)
        found |= (0u - (acquaintances[i] == subject)) & (i + 1);
    /* A crafted save could name a subject twice. */
    return LWI_MIN(found, count);
}

/* Strengths are compared by their upper bits, which leaves room for the place below them. */
static uint32_t faintest_attitude(const lwi_subject *person)
{
    const float *attitudes = lwi_attitudes(person);
    const int32_t places = LW_NEWS_MAX_MEMORY - 1, count = person->traits.attitude_count;
    int32_t faintest = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t key = (int32_t)(lwi_float_bits(attitudes[i]) & (uint32_t)(INT32_MAX - places)) | i;
        faintest = LWI_MIN(faintest, key);
    }
    return (uint32_t)(faintest & places);
}

float lwi_attitude_to(const lw_news *news, uint32_t person, uint32_t subject)
{
    if (person == subject)
        return 1;
    uint32_t found = find_attitude(&news->subjects[person], subject);
    return found ? lwi_attitudes(&news->subjects[person])[found - 1] : 0;
}

/* `found` is what find_attitude() gives. An attitude of 0 takes no room. */
static void store_attitude(lw_news *news, lwi_subject *person, uint32_t found, uint32_t subject,
                           double value)
{
    uint32_t *acquaintances = lwi_acquaintances(person);
    float *attitudes = lwi_attitudes(person), attitude = lwi_tidy(lwi_clamp(value, -1, 1));
    if (found && attitude == 0) {
        uint32_t last = --person->traits.attitude_count;
        acquaintances[found - 1] = acquaintances[last];
        attitudes[found - 1] = attitudes[last];
        lwi_unmention(news, subject);
    } else if (found) {
        attitudes[found - 1] = attitude;
    } else if (attitude != 0) {
        bool full = person->traits.attitude_count == person->traits.attitude_room;
        uint32_t at = full ? faintest_attitude(person) : person->traits.attitude_count++;
        uint32_t displaced = full ? acquaintances[at] : LWI_NOBODY;
        acquaintances[at] = lwi_mention(news, subject);
        attitudes[at] = attitude;
        lwi_unmention(news, displaced);
    }
}

/* An attitude at its limit may have had only part of a change, and one that is gone has none of it
 * left. To undo the whole would make a friend of someone who was merely cleared. */
static double taken_back(double attitude, double change)
{
    if (attitude == 0)
        return 0;
    return attitude + (fabs(attitude) == 1 ? lwi_clamp(change, -1, 1) : change);
}

void lwi_judge_deed(lw_news *news, uint32_t person, const lwi_tale *deed, double sign)
{
    const lwi_news_kind *kind = &news->kinds[deed->kind];
    lwi_subject *judge = &news->subjects[person];
    for (uint32_t i = 0; i < kind->effect_count; i++) {
        const lw_news_effect *effect = &kind->effects[i];
        uint32_t doer = deed->actors[effect->toward];
        if (doer == LWI_NOBODY || doer == person)
            continue;
        double liking = lwi_attitude_to(news, person, deed->actors[effect->because_of]);
        double extreme = liking > 0 ? effect->if_friend : effect->if_enemy;
        double change = sign * lwi_lerp(effect->if_stranger, extreme, fabs(liking));
        uint32_t found = find_attitude(judge, doer);
        double before = found ? lwi_attitudes(judge)[found - 1] : 0;
        store_attitude(news, judge, found, doer,
                       sign > 0 ? before + change : taken_back(before, change));
    }
}

uint32_t lwi_most_felt_about(const lwi_subject *person, float sign)
{
    uint32_t subject = LWI_NOBODY;
    float strongest = 0;
    for (uint32_t i = 0; i < person->traits.attitude_count; i++) {
        if (sign * lwi_attitudes(person)[i] > strongest) {
            strongest = sign * lwi_attitudes(person)[i];
            subject = lwi_acquaintances(person)[i];
        }
    }
    return subject;
}

lw_status lw_news_set_attitudes(lw_news *news, const uint64_t *people, const uint64_t *subjects,
                                const float *attitudes, size_t count, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a person", error));
    LWI_TRY(lwi_check_subjects(news, subjects, count, LWI_WANT_MENTIONED, "a subject", error));
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(attitudes, error);
        LWI_TRY(lwi_check_range("an attitude", attitudes[i], -1, 1, error));
    }
    /* An early change may end the last mention of a removed subject that a later one names. */
    for (size_t i = 0; i < count; i++)
        lwi_mention(news, (uint32_t)subjects[i]);
    for (size_t i = 0; i < count; i++) {
        lwi_subject *person = &news->subjects[(uint32_t)people[i]];
        uint32_t subject = (uint32_t)subjects[i];
        if (people[i] != subjects[i])
            store_attitude(news, person, find_attitude(person, subject), subject, attitudes[i]);
        lwi_unmention(news, subject);
    }
    return LW_OK;
}

lw_status lw_news_attitudes(const lw_news *news, const uint64_t *people, size_t count,
                            uint64_t subject, float *attitudes)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a person", NULL));
    LWI_TRY(lwi_check_subjects(news, &subject, 1, LWI_WANT_MENTIONED, "subject", NULL));
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(attitudes, NULL);
        attitudes[i] = lwi_attitude_to(news, (uint32_t)people[i], (uint32_t)subject);
    }
    return LW_OK;
}

lw_status lw_news_worst_enemies(const lw_news *news, const uint64_t *people, size_t count,
                                uint64_t *enemies, float *attitudes)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a person", NULL));
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(enemies, NULL);
        uint32_t worst = lwi_most_felt_about(&news->subjects[(uint32_t)people[i]], -1);
        enemies[i] = lwi_subject_id(news, worst);
        if (attitudes)
            attitudes[i] = lwi_attitude_to(news, (uint32_t)people[i], worst);
    }
    return LW_OK;
}
