/* What people think of one another. */
#include "news/news.h"

static lwi_attitude *find_attitude(const lwi_subject *person, uint32_t subject)
{
    lwi_attitude *attitudes = lwi_attitudes(person);
    for (uint32_t i = 0; i < person->traits.attitude_count; i++) {
        if (attitudes[i].subject == subject)
            return &attitudes[i];
    }
    return NULL;
}

float lwi_attitude_to(const lw_news *news, uint32_t person, uint32_t subject)
{
    if (person == subject)
        return 1;
    const lwi_attitude *attitude = find_attitude(&news->subjects[person], subject);
    return attitude ? attitude->value : 0;
}

static lwi_attitude *faintest_attitude(const lwi_subject *person)
{
    lwi_attitude *attitudes = lwi_attitudes(person);
    /* Without its sign, a float's bits are in the order of its size. */
    uint64_t faintest = UINT64_MAX;
    for (uint32_t i = 0; i < person->traits.attitude_count; i++) {
        uint64_t key = (uint64_t)lwi_float_bits(attitudes[i].value) << 33 | i;
        faintest = LWI_MIN(faintest, key);
    }
    return &attitudes[(uint32_t)faintest];
}

/* `held` is the person's attitude to the subject so far, or NULL. */
static void store_attitude(lw_news *news, lwi_subject *person, lwi_attitude *held, uint32_t subject,
                           double value)
{
    lwi_attitude attitude = {subject, lwi_tidy(lwi_clamp(value, -1, 1))};
    if (held && attitude.value == 0) {
        *held = lwi_attitudes(person)[--person->traits.attitude_count];
        lwi_unmention(news, subject);
    } else if (held) {
        *held = attitude;
    } else if (attitude.value != 0) {
        lwi_mention(news, subject);
        if (person->traits.attitude_count < person->traits.attitude_room) {
            held = &lwi_attitudes(person)[person->traits.attitude_count++];
        } else {
            held = faintest_attitude(person);
            lwi_unmention(news, held->subject);
        }
        *held = attitude;
    }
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
        lwi_attitude *held = find_attitude(judge, doer);
        store_attitude(news, judge, held, doer, (held ? held->value : 0) + change);
    }
}

const lwi_attitude *lwi_strongest_attitude(const lwi_subject *person, float sign)
{
    const lwi_attitude *attitudes = lwi_attitudes(person), *strongest = NULL;
    for (uint32_t i = 0; i < person->traits.attitude_count; i++) {
        if (sign * attitudes[i].value > (strongest ? sign * strongest->value : 0))
            strongest = &attitudes[i];
    }
    return strongest;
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
        const lwi_attitude *worst =
            lwi_strongest_attitude(&news->subjects[(uint32_t)people[i]], -1);
        enemies[i] = worst ? lwi_subject_id(news, worst->subject) : 0;
        if (attitudes)
            attitudes[i] = worst ? worst->value : 0;
    }
    return LW_OK;
}
