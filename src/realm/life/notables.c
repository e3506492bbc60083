/* The people whom the news names. Each town has an innkeeper and each market a ruler, who age, die
 * and are succeeded. Others are named only for their wedding or their funeral, and are removed at
 * once, so they last just as long as someone remembers them. */
#include "realm/life/life.h"

#include <stdio.h>

/* Gompertz and Makeham's law, in deaths a year: an adult's risk doubles every nine years. */
#define ACCIDENTS 0.006
#define FRAILTY_AT_BIRTH 0.0005
#define AGEING 0.077

/* Years at which people take office. */
#define YOUNGEST_HEIR 16
#define HEIR_SPAN 24
#define LONGEST_TENURE 25

#define HEIR_CHANCE 0.8   /* That an office stays in its family. */
#define RULER_WEDS 0.3    /* A year, until they have. */
#define RULERS_WEIGHT 4.0 /* Against a commoner's. */

/* A year, in a town of 1,000. More people have more, but less of it is talked of, so these rise as
 * the root of their number. */
#define FUNERALS 3
#define WEDDINGS 3

/* Items in an innkeeper's memory. A market's needs room for prices. */
#define MARKET_MEMORY 128
#define VILLAGE_MEMORY 48

enum {
    PURPOSE_INNKEEPER = 0x696e6e,
    PURPOSE_RULER = 0x72756c65,
    PURPOSE_CONSORT = 0x636f6e73,
    PURPOSE_FUNERAL = 0x66756e65,
    PURPOSE_WEDDING = 0x77656464
};

/* Draws under a key. */
enum {
    HAPPENS,
    NAME,
    HOUSE,
    GENDER,
    AGE,
    TENURE,
    KIN,
    SPOUSE
};

static double years_since(const lw_realm *realm, int64_t time)
{
    return ((double)realm->facts.time - (double)time) / (double)realm->facts.year_length;
}

static int64_t years_ago(const lw_realm *realm, double years)
{
    return realm->facts.time - (int64_t)LWI_MIN(years * (double)realm->facts.year_length, 0x1p61);
}

static lwi_notable someone(const lw_realm *realm, uint64_t luck, double tenure)
{
    double age = YOUNGEST_HEIR + HEIR_SPAN * lwi_uniform(luck, AGE) + tenure;
    return (lwi_notable){.key = lwi_draw(luck, NAME),
                         .house = lwi_draw(luck, HOUSE),
                         .born = years_ago(realm, age),
                         .since = years_ago(realm, tenure),
                         .gender = LW_NEWS_MASCULINE + lwi_below(luck, GENDER, 2),
                         .wed = age > YOUNGEST_HEIR + HEIR_SPAN / 2.0};
}

static lwi_notable heir_of(const lw_realm *realm, const lwi_notable *dead, uint64_t luck)
{
    lwi_notable heir = someone(realm, luck, 0);
    heir.house = lwi_uniform(luck, KIN) < HEIR_CHANCE ? dead->house : heir.house;
    return heir;
}

static void title_of(const lwi_notable *ruler, char name[LW_MAX_NAME + 1])
{
    char plain[LW_MAX_NAME + 1];
    lwi_life_full_name(ruler->key, ruler->house, ruler->gender, plain);
    snprintf(name, LW_MAX_NAME + 1, "%s %.40s", ruler->gender == LW_NEWS_FEMININE ? "Lady" : "Lord",
             plain);
}

/* A commoner has no role but LW_NEWS_THING, and a ruler is an LW_NEWS_PERSON. */
static lw_status introduce(lw_realm *realm, uint32_t town, uint32_t role, const lwi_notable *who,
                           uint64_t *subject, lw_error *error)
{
    const lwi_town_facts *facts = &realm->towns[town].facts;
    char name[LW_MAX_NAME + 1];
    if (role == LW_NEWS_PERSON)
        title_of(who, name);
    else
        lwi_life_full_name(who->key, who->house, who->gender, name);
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = role == LW_NEWS_THING ? LW_NEWS_PERSON : role;
    desc.home = role == LW_NEWS_THING ? 0 : facts->place;
    desc.significance = role == LW_NEWS_PERSON ? RULERS_WEIGHT : 1;
    desc.gender = who->gender;
    desc.memory = role == LW_NEWS_PERSON  ? 0
                  : facts->market == town ? MARKET_MEMORY
                                          : VILLAGE_MEMORY;
    desc.name = name;
    return lw_news_add_subjects(realm->news, &desc, 1, subject, error);
}

lw_status lwi_life_appoint(lw_realm *realm, uint32_t town, uint32_t role, lwi_notable *notable,
                           lw_error *error)
{
    uint64_t purpose = role == LW_NEWS_INNKEEPER ? PURPOSE_INNKEEPER : PURPOSE_RULER;
    uint64_t luck = ~lwi_life_luck(realm, purpose, town);
    double longest = LWI_MIN(realm->towns[town].facts.age, LONGEST_TENURE);
    lwi_notable first = someone(realm, luck, longest * lwi_uniform(luck, TENURE));
    LWI_TRY(introduce(realm, town, role, &first, &first.subject, error));
    *notable = first;
    return LW_OK;
}

static lw_news_event_desc event_at(const lw_realm *realm, uint32_t town, const char *kind,
                                   uint64_t first, uint64_t second)
{
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = kind;
    event.place = realm->towns[town].facts.place;
    event.actors[0] = first;
    event.actors[1] = second;
    return event;
}

static lw_status report(lw_realm *realm, uint32_t town, const char *kind, uint64_t first,
                        uint64_t second, uint64_t *item, lw_error *error)
{
    lw_news_event_desc event = event_at(realm, town, kind, first, second);
    return lw_news_report(realm->news, &event, item, error);
}

/* Whether something that happens so often in a year does today, or has begun to. */
static bool befalls(const lw_realm *realm, uint64_t luck, double yearly)
{
    return realm->life->clock.step > 0 ||
           (lwi_realm_wired(realm, LW_REALM_LIFE_NEWS) &&
            lwi_uniform(luck, HAPPENS) * lwi_life_year_days(realm) < yearly);
}

/* Someone whom the host has removed, as it might the victim of a killing. */
static bool is_gone(const lw_realm *realm, uint64_t id)
{
    lw_news_subject subject;
    return lw_news_get_subject(realm->news, id, &subject, sizeof subject) != LW_OK ||
           subject.flags & LW_NEWS_REMOVED;
}

static bool dies(const lw_realm *realm, const lwi_notable *notable, uint32_t market, uint64_t luck)
{
    double age = years_since(realm, notable->born);
    return befalls(realm, luck,
                   ACCIDENTS * realm->life->markets[market].mortality +
                       FRAILTY_AT_BIRTH * lwi_exp(AGEING * LWI_MIN(age, 200)));
}

static lw_status brief(lw_realm *realm, uint64_t teller, uint64_t listener, lw_error *error)
{
    if (is_gone(realm, teller))
        return LW_OK;
    return lw_news_meet(realm->news, &teller, &listener, 1, LW_NEWS_BRIEF, error);
}

static lw_status mourn(lw_realm *realm, uint32_t town, uint64_t dead, lw_error *error)
{
    return is_gone(realm, dead) ? LW_OK : report(realm, town, "death", dead, 0, NULL, error);
}

static lw_status dismiss(lw_realm *realm, uint64_t subject)
{
    lw_news_remove_subjects(realm->news, &subject, 1, NULL);
    return LW_OK;
}

/* The host may have put in an innkeeper of its own, who is then the host's to bury. */
static bool has_a_stranger(lw_realm *realm, uint32_t index)
{
    lwi_notable *innkeeper = &realm->life->towns[index].innkeeper;
    lw_news_subject inn = {0};
    lw_news_get_subject(realm->news, realm->towns[index].facts.place, &inn, sizeof inn);
    if (inn.innkeeper && inn.innkeeper != innkeeper->subject && realm->life->clock.step == 0)
        *innkeeper = (lwi_notable){.subject = inn.innkeeper};
    return inn.innkeeper && innkeeper->gender == LW_NEWS_UNGENDERED;
}

/* An inn has one keeper at a time, so a servant hands on what was known there. */
lw_status lwi_life_keep_inn(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_town *town = &realm->life->towns[index];
    uint64_t luck = lwi_life_luck(realm, PURPOSE_INNKEEPER, index), old = town->innkeeper.subject;
    if (town->market == LWI_NO_INDEX ||
        !(dies(realm, &town->innkeeper, town->market, luck) || is_gone(realm, old)) ||
        (has_a_stranger(realm, index) && realm->life->clock.step == 0))
        return LW_OK;
    uint64_t *servant = &realm->life->clock.held[0], *successor = servant + 1;
    lwi_notable help = someone(realm, ~luck, 0), heir = heir_of(realm, &town->innkeeper, luck);
    LWI_LIFE_ONCE(realm, 0, introduce(realm, index, LW_NEWS_THING, &help, servant, error));
    LWI_LIFE_ONCE(realm, 1, mourn(realm, index, old, error));
    LWI_LIFE_ONCE(realm, 2, brief(realm, old, *servant, error));
    LWI_LIFE_ONCE(realm, 3, dismiss(realm, old));
    LWI_LIFE_ONCE(realm, 4, introduce(realm, index, LW_NEWS_INNKEEPER, &heir, successor, error));
    LWI_TRY(brief(realm, *servant, *successor, error));
    heir.subject = *successor;
    town->innkeeper = heir;
    return dismiss(realm, *servant);
}

static lw_status note_accession(lw_realm *realm, uint32_t index, const lwi_notable *heir,
                                uint64_t item, lw_error *error)
{
    const lwi_notable *dead = &realm->life->markets[index].ruler;
    lwi_life_entry entry = {
        LW_REALM_NEW_RULER, index, LWI_NO_INDEX, years_since(realm, dead->since), item,
        .news = NULL};
    char old_name[LW_MAX_NAME + 1], new_name[LW_MAX_NAME + 1];
    title_of(dead, old_name);
    title_of(heir, new_name);
    const char *kin = heir->gender == LW_NEWS_FEMININE ? "daughter" : "son";
    const char *whose = dead->gender == LW_NEWS_FEMININE ? "her" : "his";
    const char *town = lwi_life_seat(realm, index)->name;
    unsigned age = (unsigned)lwi_clamp(years_since(realm, dead->born), 0, 999);
    bool child = years_since(realm, dead->born) - years_since(realm, heir->born) >= YOUNGEST_HEIR;
    if (heir->house == dead->house)
        snprintf(entry.sentence, sizeof entry.sentence,
                 "%.45s of %s died aged %u, and %s %s %.45s succeeded.", old_name, town, age, whose,
                 child ? kin : "cousin", new_name);
    else
        snprintf(entry.sentence, sizeof entry.sentence,
                 "%.45s of %s died aged %u with no heir, and %.45s took the seat.", old_name, town,
                 age, new_name);
    return lwi_life_note(realm, &entry, error);
}

/* The first has long been known. */
static lw_status enthrone(lw_realm *realm, lwi_life_market *market, lw_error *error)
{
    LWI_LIFE_ONCE(realm, 0,
                  lwi_life_appoint(realm, market->town, LW_NEWS_PERSON, &market->ruler, error));
    lw_news_event_desc event = event_at(realm, market->town, "ruler", market->ruler.subject, 0);
    event.age = realm->facts.time - LWI_MAX(market->ruler.since, 0);
    LWI_TRY(lw_news_report(realm->news, &event, NULL, error));
    market->has_ruler = 1;
    return LW_OK;
}

lw_status lwi_life_keep_ruler(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    uint32_t town = market->town;
    uint64_t luck = lwi_life_luck(realm, PURPOSE_RULER, town), old = market->ruler.subject;
    bool wired = lwi_realm_wired(realm, LW_REALM_LIFE_NEWS) || realm->life->clock.step > 0;
    if (wired && !market->has_ruler)
        return enthrone(realm, market, error);
    if (!wired || !(dies(realm, &market->ruler, index, luck) || is_gone(realm, old)))
        return LW_OK;
    uint64_t *successor = &realm->life->clock.held[0], *item = successor + 1;
    lwi_notable heir = heir_of(realm, &market->ruler, luck);
    LWI_LIFE_ONCE(realm, 0, introduce(realm, town, LW_NEWS_PERSON, &heir, successor, error));
    LWI_LIFE_ONCE(realm, 1, mourn(realm, town, old, error));
    LWI_LIFE_ONCE(realm, 2, report(realm, town, "ruler", *successor, 0, item, error));
    LWI_TRY(note_accession(realm, index, &heir, *item, error));
    heir.subject = *successor;
    market->ruler = heir;
    return dismiss(realm, old);
}

/* Takes steps 1 and 2 of a chore. */
static lw_status wed(lw_realm *realm, uint32_t town, uint64_t subject, uint32_t gender,
                     uint64_t luck, lw_error *error)
{
    uint64_t *spouse = &realm->life->clock.held[1];
    lwi_notable who = someone(realm, lwi_draw(luck, SPOUSE), 0);
    who.gender = gender == LW_NEWS_FEMININE ? LW_NEWS_MASCULINE : LW_NEWS_FEMININE;
    LWI_LIFE_ONCE(realm, 1, introduce(realm, town, LW_NEWS_THING, &who, spouse, error));
    LWI_TRY(report(realm, town, "marriage", subject, *spouse, NULL, error));
    return dismiss(realm, *spouse);
}

lw_status lwi_life_wed_ruler(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    lwi_notable *ruler = &market->ruler;
    uint64_t luck = lwi_life_luck(realm, PURPOSE_CONSORT, market->town);
    if (ruler->wed || !befalls(realm, luck, RULER_WEDS) || is_gone(realm, ruler->subject))
        return LW_OK;
    LWI_TRY(wed(realm, market->town, ruler->subject, ruler->gender, luck, error));
    ruler->wed = 1;
    return LW_OK;
}

static double renown_of(const lwi_life_town *town)
{
    return sqrt(town->places * LWI_LIFE_OCCUPANCY / 1000);
}

lw_status lwi_life_bury(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lwi_life_town *town = &realm->life->towns[index];
    uint64_t luck = lwi_life_luck(realm, PURPOSE_FUNERAL, index), *dead = realm->life->clock.held;
    if (town->market == LWI_NO_INDEX ||
        !befalls(realm, luck,
                 FUNERALS * renown_of(town) * realm->life->markets[town->market].mortality))
        return LW_OK;
    lwi_notable who = someone(realm, luck, 0);
    LWI_LIFE_ONCE(realm, 0, introduce(realm, index, LW_NEWS_THING, &who, dead, error));
    LWI_TRY(mourn(realm, index, *dead, error));
    return dismiss(realm, *dead);
}

/* Weddings are put off in hard times. */
lw_status lwi_life_marry(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lwi_life_town *town = &realm->life->towns[index];
    uint64_t luck = lwi_life_luck(realm, PURPOSE_WEDDING, index), *first = realm->life->clock.held;
    if (town->market == LWI_NO_INDEX ||
        !befalls(realm, luck,
                 WEDDINGS * renown_of(town) /
                     LWI_MAX(realm->life->markets[town->market].mortality, 1)))
        return LW_OK;
    lwi_notable who = someone(realm, luck, 0);
    LWI_LIFE_ONCE(realm, 0, introduce(realm, index, LW_NEWS_THING, &who, first, error));
    LWI_TRY(wed(realm, index, *first, who.gender, luck, error));
    return dismiss(realm, *first);
}
