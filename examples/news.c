/* Fifty markets, a killing, a film of the news spreading, and a prompt at which to question any
 * innkeeper.
 *
 *     example_news [FILM.png [PHRASES.json]]
 *
 * The prompt appears on a terminal. With `--ask` first, questions are read from any input. */
#define _POSIX_C_SOURCE 200809L
#include "news_world.h"

#include "formats/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#define FILM_DAYS 20
#define ANSWERS 4
#define LONGEST_CHAIN 64

static const char help[] =
    "  TOWN           what is the news there?\n"
    "  TOWN TOPIC     ask about a person, a town, a good, or a kind such as marriage\n"
    "  TOWN trace     how did they hear of the killing?\n"
    "  wait [DAYS]    let time pass\n"
    "  towns, help, quit\n";

static bool same_word(const char *a, const char *b)
{
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b))
        a++, b++;
    return !*a && !*b;
}

/* A town, a good, an innkeeper or one of the two in the story; 0 if there is none. */
static uint64_t find_subject(const country *c, const char *name)
{
    const uint64_t *lists[] = {c->markets, c->keepers, c->goods, &c->killer, &c->victim};
    const size_t counts[] = {MARKETS, MARKETS, GOODS, 1, 1};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < counts[list]; i++) {
            if (same_word(subject_of(c, lists[list][i]).name, name))
                return lists[list][i];
        }
    }
    for (size_t i = 0; i < RESIDENTS; i++) {
        if (same_word(subject_of(c, c->residents[i]).name, name))
            return c->residents[i];
    }
    return 0;
}

static void ask(const country *c, const lw_news_phrases *phrases, uint64_t keeper,
                const char *topic)
{
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.subject = *topic ? find_subject(c, topic) : 0;
    query.kind = *topic && !query.subject ? topic : NULL;
    lw_news_account told[ANSWERS];
    size_t count;
    lw_error error;
    if (lw_news_ask(c->news, keeper, c->player, &query, told, sizeof *told, ANSWERS, &count,
                    &error)) {
        printf("  Nobody has that name (%s).\n", error.message);
        return;
    }
    lw_news_info info;
    lw_news_get_info(c->news, &info, sizeof info);
    printf("  %s says:%s\n", subject_of(c, keeper).name, count ? "" : " \"I have heard nothing.\"");
    for (size_t i = 0; i < count; i++) {
        char text[1024];
        lw_status status = lw_news_say(c->news, phrases, &told[i], sizeof *told, c->player,
                                       info.meetings, text, sizeof text, NULL, &error);
        printf("    \"%s\"\n", status == LW_OK ? text : error.message);
    }
}

static void trace(const country *c, uint64_t keeper)
{
    lw_news_account chain[LONGEST_CHAIN];
    size_t count;
    if (lw_news_trace(c->news, keeper, c->killing, chain, sizeof *chain, LONGEST_CHAIN, &count) ||
        count == 0) {
        printf("  %s knows nothing of it.\n", subject_of(c, keeper).name);
        return;
    }
    for (size_t i = 0; i < count; i++)
        printf("%s%s", i ? " < " : "  ", subject_of(c, chain[i].knower).name);
    if (chain[count - 1].teller)
        printf(" < %s, who has forgotten", subject_of(c, chain[count - 1].teller).name);
    float attitude = 0;
    lw_news_attitudes(c->news, &keeper, 1, c->killer, &attitude);
    printf("%s. Attitude to Fred: %.2f\n", chain[count - 1].teller ? "" : ", who saw it", attitude);
}

/* False to leave. */
static bool obey(country *c, const lw_news_phrases *phrases, const char *line)
{
    char first[64] = "", rest[64] = "";
    if (sscanf(line, "%63s %63[^\r\n]", first, rest) < 1)
        return true;
    uint64_t keeper = subject_of(c, find_subject(c, first)).innkeeper;
    if (keeper && same_word(rest, "trace")) {
        trace(c, keeper);
    } else if (keeper) {
        ask(c, phrases, keeper, rest);
    } else if (same_word(first, "wait")) {
        long days = *rest ? strtol(rest, NULL, 10) : 1;
        if (days < 1 || days > 365)
            printf("  Wait from 1 to 365 days.\n");
        for (long day = 0; day < days && days <= 365; day++)
            country_live_a_day(c);
    } else if (same_word(first, "towns")) {
        for (int i = 0; i < MARKETS; i++)
            printf("  %-10s%s", subject_of(c, c->markets[i]).name, i % 5 == 4 ? "\n" : "");
    } else if (!same_word(first, "quit")) {
        printf("%s", help);
    }
    return !same_word(first, "quit");
}

static void question_innkeepers(country *c, const lw_news_phrases *phrases)
{
    char line[256];
    printf("\n%s", help);
    do {
        printf("> ");
        fflush(stdout);
    } while (fgets(line, sizeof line, stdin) && obey(c, phrases, line));
    printf("\n");
}

static lw_news_phrases *read_phrases(const char *path)
{
    char message[512];
    buffer text = {0};
    if (path && !file_read_all(path, LW_MAX_JSON_BYTES, &text, &(report){message, sizeof message}))
        fail(message);
    lw_news_phrases *phrases;
    const char *source = !path ? NULL : text.bytes ? (const char *)text.bytes : "";
    check(lw_news_phrases_create(NULL, source, text.size, &phrases, &last_error));
    buffer_free(&text);
    return phrases;
}

static void commit_murder(country *c)
{
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = "killing";
    event.actors[0] = c->killer;
    event.actors[1] = c->victim;
    event.place = c->markets[SCENE];
    check(lw_news_report(c->news, &event, &c->killing, &last_error));
    check(lw_news_remove_subjects(c->news, &c->victim, 1, &last_error));
    printf("Fred kills Joe at %s.\n", subject_of(c, event.place).name);
}

int main(int count, char **words)
{
    bool asks = count > 1 && strcmp(words[1], "--ask") == 0;
    count -= asks;
    words += asks;
    if (count > 3 || (count > 1 && words[1][0] == '-'))
        fail("usage: example_news [--ask] [FILM.png [PHRASES.json]]");
    const char *path = count > 1 ? words[1] : "news.png";
    lw_news_phrases *phrases = read_phrases(count > 2 ? words[2] : NULL);
    static country c;
    country_found(&c);
    for (int day = 0; day < 7; day++)
        country_live_a_day(&c);
    commit_murder(&c);

    film *f = film_begin(FILM_DAYS + 1);
    for (int day = 0; day <= FILM_DAYS; day++) {
        if (day > 0)
            country_live_a_day(&c);
        tally heard = film_add_day(f, &c, day);
        if (day % 4 == 0)
            printf("day %2d: known in %2d inns, and to %4d of %d residents\n", day, heard.inns,
                   heard.residents, RESIDENTS);
    }
    film_finish(f, path);
    printf("wrote %s\n\n", path);

    static const char *const questions[] = {"Elmford Joe", "Yewwick Fred", "Yewwick trace",
                                            "Oakford salt", "Yewby"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        printf("> %s\n", questions[i]);
        obey(&c, phrases, questions[i]);
    }
    /* tests/run keeps the output in a file, and must not be asked. */
    if (asks || (isatty(0) && isatty(1)))
        question_innkeepers(&c, phrases);
    lw_news_phrases_destroy(phrases);
    lw_news_destroy(c.news);
    lw_roads_destroy(c.roads);
    return 0;
}
