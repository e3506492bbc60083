#include "gossip.h"

#include <stdlib.h>
#include <string.h>

#include "life.h"

enum {
    MOST_HAPPENINGS = 40,
    MOST_A_KIND = 8, /* when there are too many */
    MOST_INNS = 200, /* The largest markets are listened to, */
    INNS_QUOTED = 6, /* and the largest of those are quoted. */
    STORIES = 3,
    TELLINGS = 4, /* of one story */
    REMARKS = 3,  /* at one inn */
    MOST_ACCOUNTS = 64
};

typedef struct inn {
    lw_realm_town town;
    lw_realm_fortune fortune;
    lw_news_account accounts[MOST_ACCOUNTS]; /* The most interesting first. */
    size_t account_count;
} inn;

typedef struct listener {
    page *page;
    const lw_realm *realm;
    const lw_news *news;
    lw_news_phrases *phrases;
    inn *inns;
    size_t inn_count;
    uint64_t told[STORIES + INNS_QUOTED * REMARKS];
    size_t told_count;
} listener;

static void say_date(page *p, const lw_realm *realm, int64_t time)
{
    lw_realm_info info;
    lw_realm_get_info(realm, &info, sizeof info);
    lw_calendar_desc calendar = {sizeof calendar, 1, info.day_length, info.year_length};
    lw_date date = {0};
    lw_calendar_date(&calendar, time, &date, NULL);
    say(p, "%6lld, day %-3u  ", (long long)date.year + 1, date.day_of_year + 1);
}

/* Where there are too many, each kind is thinned evenly over the years. */
static bool tell_happenings(page *p, const lw_realm *realm, report *why)
{
    size_t count = 0, totals[LW_REALM_GREAT_TRADE + 1] = {0}, seen[COUNT_OF(totals)] = {0};
    lw_realm_list_happenings(realm, 0, NULL, 0, 0, &count);
    lw_realm_happening *all = calloc(count + 1, sizeof *all);
    if (!all)
        return FAIL(why, "out of memory for the chronicle");
    lw_realm_list_happenings(realm, 0, all, sizeof *all, count, &count);
    for (size_t i = 0; i < count; i++)
        totals[all[i].kind % COUNT_OF(totals)]++;
    output_text(p->out, count ? "\n" : "");
    for (size_t i = 0; i < count; i++) {
        size_t kind = all[i].kind % COUNT_OF(totals);
        if (seen[kind]++ * MOST_A_KIND % totals[kind] >= MOST_A_KIND && count > MOST_HAPPENINGS)
            continue;
        say_date(p, realm, all[i].time);
        say(p, "%s", all[i].sentence);
        end_paragraph(p, 17);
    }
    free(all);
    return true;
}

static bool is_price(const lw_news_account *account)
{
    return strcmp(account->kind, "price") == 0;
}

static void listen_at(listener *l, inn *at)
{
    size_t count = 0;
    lw_news_recall(l->news, at->fortune.innkeeper, NULL, NULL, 0, 0, &count, NULL);
    lw_news_account *all = calloc(count + 1, sizeof *all);
    if (!all ||
        lw_news_recall(l->news, at->fortune.innkeeper, NULL, all, sizeof *all, count, &count, NULL))
        count = 0;
    size_t prices = 0;
    for (size_t i = 0; i < count && at->account_count < MOST_ACCOUNTS; i++) {
        bool wanted = !is_price(&all[i]) || (all[i].hands > 0 && prices++ == 0);
        if (wanted && !all[i].secret && !(all[i].flags & LW_NEWS_TOO_OLD))
            at->accounts[at->account_count++] = all[i];
    }
    free(all);
}

static int by_size(const void *a, const void *b)
{
    const lw_realm_town *one = a, *other = b;
    if (one->population != other->population)
        return one->population > other->population ? -1 : 1;
    return one->id < other->id ? -1 : 1;
}

static void find_inns(listener *l, lw_realm_town *towns, size_t count)
{
    qsort(towns, count, sizeof *towns, by_size);
    for (size_t i = 0; i < count && l->inn_count < MOST_INNS; i++) {
        inn *at = &l->inns[l->inn_count];
        at->town = towns[i];
        lw_realm_get_fortune(l->realm, towns[i].id, &at->fortune, sizeof at->fortune);
        if (towns[i].market != towns[i].id || !at->fortune.innkeeper)
            continue;
        listen_at(l, at);
        l->inn_count++;
    }
}

static const lw_news_account *account_of(const inn *at, uint64_t item)
{
    for (size_t i = 0; i < at->account_count; i++) {
        if (at->accounts[i].item == item)
            return &at->accounts[i];
    }
    return NULL;
}

static bool was_told(const listener *l, uint64_t item)
{
    for (size_t i = 0; i < l->told_count; i++) {
        if (l->told[i] == item)
            return true;
    }
    return false;
}

static size_t inns_that_know(const listener *l, uint64_t item)
{
    size_t count = 0;
    for (size_t i = 0; i < l->inn_count; i++)
        count += account_of(&l->inns[i], item) != NULL;
    return count;
}

/* The untold story that has spread farthest from an inn that saw it, and is not of the last
 * one's kind; or NULL. */
static const lw_news_account *widest_story(const listener *l, const lw_news_account *last)
{
    const lw_news_account *widest = NULL;
    size_t most = 1;
    for (size_t i = 0; i < l->inn_count * MOST_ACCOUNTS; i++) {
        const inn *at = &l->inns[i / MOST_ACCOUNTS];
        const lw_news_account *account = &at->accounts[i % MOST_ACCOUNTS];
        if (i % MOST_ACCOUNTS >= at->account_count || account->hands > 0 ||
            was_told(l, account->item) || (last && strcmp(account->kind, last->kind) == 0))
            continue;
        size_t count = inns_that_know(l, account->item);
        widest = count > most ? account : widest;
        most = count > most ? count : most;
    }
    return widest;
}

static void quote(const listener *l, const lw_news_account *account)
{
    char text[1024];
    if (lw_news_say(l->news, l->phrases, account, sizeof *account, 0, 0, text, sizeof text, NULL,
                    NULL) == LW_OK)
        say(l->page, "\"%s\"", text);
}

static const char *name_of(const listener *l, uint64_t subject)
{
    lw_news_subject record = {.name = "nobody"};
    lw_news_get_subject(l->news, subject, &record, sizeof record);
    return record.name;
}

/* From those who saw it to those who had it through the most hands. */
static void tell_story(listener *l, uint64_t item)
{
    page *p = l->page;
    l->told[l->told_count++] = item;
    output_text(p->out, "\n");
    say(p, "%s story is known at %zu of the %zu chief inns.", l->told_count > 1 ? "Another" : "One",
        inns_that_know(l, item), l->inn_count);
    end_paragraph(p, 0);
    for (uint32_t least = 0, count = 0; count < TELLINGS; count++) {
        const lw_news_account *next = NULL;
        const inn *where = NULL;
        for (size_t i = 0; i < l->inn_count; i++) {
            const lw_news_account *account = account_of(&l->inns[i], item);
            if (account && account->hands >= least &&
                (!next || (count + 1 < TELLINGS ? account->hands < next->hands
                                                : account->hands > next->hands))) {
                next = account;
                where = &l->inns[i];
            }
        }
        if (!next)
            break;
        least = next->hands + 1;
        say(p, "  In %s: ", where->town.name);
        quote(l, next);
        end_paragraph(p, 4);
    }
}

static void tell_inn(listener *l, const inn *at)
{
    page *p = l->page;
    char count[COUNT_TEXT_SIZE];
    output_text(p->out, "\n");
    say(p, "%s has %s people, and %s rules it. ", at->town.name,
        count_text(at->town.population, count), name_of(l, at->fortune.ruler));
    if (at->fortune.bread_price > 0)
        say(p, "A day's bread costs %.2f. ", at->fortune.bread_price);
    say(p, "%s keeps the inn", name_of(l, at->fortune.innkeeper));
    size_t remarks = 0;
    for (size_t i = 0; i < at->account_count && remarks < REMARKS; i++) {
        /* The last remark is on trade. */
        if (was_told(l, at->accounts[i].item) ||
            (remarks + 1 == REMARKS && !is_price(&at->accounts[i])))
            continue;
        say(p, "%s", remarks++ ? "" : ", and says:");
        end_paragraph(p, remarks > 1 ? 4 : 0);
        l->told[l->told_count++] = at->accounts[i].item;
        say(p, "  ");
        quote(l, &at->accounts[i]);
    }
    say(p, "%s", remarks ? "" : ", and has no other news.");
    end_paragraph(p, remarks ? 4 : 0);
}

static void tell_gossip(listener *l)
{
    output_text(l->page->out, l->inn_count ? "\n\nWHAT PEOPLE SAY\n" : "");
    for (const lw_news_account *story = NULL;
         l->told_count < STORIES && (story = widest_story(l, story));)
        tell_story(l, story->item);
    for (size_t i = 0; i < l->inn_count && i < INNS_QUOTED; i++)
        tell_inn(l, &l->inns[i]);
}

bool tell_life(page *p, lw_realm *realm, report *why)
{
    lw_realm_modules modules;
    lw_realm_get_modules(realm, &modules, sizeof modules);
    listener l = {p, realm, modules.news, .inns = calloc(MOST_INNS, sizeof *l.inns)};
    size_t count = 0;
    lw_realm_town *towns = life_towns(realm, &count, why);
    bool ok = (towns && l.inns && !lw_news_phrases_create(NULL, NULL, 0, &l.phrases, NULL)) ||
              FAIL(why, "out of memory for the chronicle");
    if (ok) {
        uint64_t living = 0;
        for (size_t i = 0; i < count; i++)
            living += towns[i].population;
        output_text(p->out, "\n\nTHE DAYS SINCE\n\n");
        say(p, "After ");
        say_count(p, (uint64_t)life_days(realm), "more day", "more days");
        say(p, " of sowing, trade and talk, the land holds ");
        say_count(p, living, "person.", "people.");
        end_paragraph(p, 0);
        ok = tell_happenings(p, realm, why);
        find_inns(&l, towns, count);
        tell_gossip(&l);
    }
    lw_news_phrases_destroy(l.phrases);
    free(l.inns);
    free(towns);
    return ok;
}
