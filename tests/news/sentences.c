/* The news in words. */
#include "shire.h"

static lw_news_phrases *phrases;

static void open_language(const char *path)
{
    open_shire(NULL, usual_rules(), 0);
    size_t size = 0;
    const char *text = path ? test_read_file(path, &size) : NULL;
    EXPECT_OK(lw_news_phrases_create(NULL, text, size, &phrases, &test_error));
}

static void close_language(void)
{
    lw_news_phrases_destroy(phrases);
    close_shire();
}

static uint64_t named(uint32_t role, const char *name, uint32_t gender, uint32_t flags)
{
    lw_news_subject_desc desc = subject_of(role, name, 0);
    desc.gender = gender;
    desc.flags = flags;
    return add(desc);
}

static uint64_t man(const char *name)
{
    return named(LW_NEWS_PERSON, name, LW_NEWS_MASCULINE, 0);
}

static uint64_t woman(const char *name)
{
    return named(LW_NEWS_PERSON, name, LW_NEWS_FEMININE, 0);
}

static lw_news_account tale(const char *kind, uint64_t a, uint64_t b, int days, uint32_t hands)
{
    return (lw_news_account){.kind = kind, .actors = {a, b}, .age = days * DAY, .hands = hands};
}

static const char *say(lw_news_account account, uint64_t listener, uint64_t variation)
{
    static char text[512];
    EXPECT_OK(lw_news_say(s.news, phrases, &account, sizeof account, listener, variation, text,
                          sizeof text, NULL, &test_error));
    return text;
}

static bool may_say(lw_news_account account, uint64_t listener, const char *words)
{
    for (uint64_t variation = 0; variation < 200; variation++) {
        if (strstr(say(account, listener, variation), words))
            return true;
    }
    return false;
}

#define SAYS(account, words) EXPECT(may_say(account, 0, words), "%s", say(account, 0, 0))

TEST(sentences_convey_the_hands_the_age_and_the_feeling)
{
    open_language(NULL);
    uint64_t fred = man("Fred"), joe = man("Joe"), ann = woman("Ann"), bill = man("Bill");
    SAYS(tale("killing", fred, joe, 0, 0), "I saw it myself: Fred killed Joe today.");
    SAYS(tale("killing", fred, joe, 54, 2),
         "spoken to a witness, and it seems that Fred killed Joe 7 weeks ago.");
    SAYS(tale("death", joe, 0, 400, 9), "Rumour has it that Joe died a year ago.");
    SAYS(tale("killing", 0, joe, 800, 3), "I hear that Joe was killed 2 years ago.");

    uint64_t item = report(event_of("killing", fred, joe, 0), ann);
    EXPECT_OK(test_pass_news(s.news, DAY + 1, &test_error));
    meet(ann, bill, LW_NEWS_BRIEF);
    SAYS(account_of(bill, item), "Ann saw it, and she told me that Fred killed Joe yesterday.");
    set_attitude(bill, joe, 1);
    SAYS(account_of(bill, item), "yesterday. I shall miss Joe.");
    set_attitude(bill, joe, -1);
    SAYS(account_of(bill, item), "yesterday. Good riddance.");

    uint64_t seen[100];
    size_t wordings = 0;
    for (uint64_t variation = 0; variation < 100; variation++) {
        uint64_t hash = 0;
        for (const char *at = say(account_of(bill, item), 0, variation); *at; at++)
            hash = hash * 31 + (unsigned char)*at;
        size_t known = 0;
        while (known < wordings && seen[known] != hash)
            known++;
        seen[known] = hash;
        wordings += known == wordings;
    }
    EXPECT(wordings >= 20, "%zu", wordings);
    close_language();
}

TEST(articles_plurals_and_pronouns_are_right)
{
    open_language(NULL);
    uint64_t heir = named(LW_NEWS_PERSON, "heir", LW_NEWS_MASCULINE, LW_NEWS_COMMON_NOUN);
    uint64_t unicorn = named(LW_NEWS_THING, "unicorn", 0, LW_NEWS_COMMON_NOUN);
    uint64_t bandits = named(LW_NEWS_PERSON, "bandits", 0, LW_NEWS_COMMON_NOUN | LW_NEWS_PLURAL);
    uint64_t fred = man("Fred"), ann = woman("Ann");
    SAYS(tale("killing", heir, unicorn, 3, 3), "that an heir killed a unicorn 3 days ago.");
    SAYS(tale("killing", ann, bandits, 0, 3), "that some bandits were killed by Ann");
    SAYS(tale("killing", ann, ann, 0, 3), "Ann killed herself");

    lw_news_account a = tale("killing", fred, ann, 0, 3);
    a.feeling = -1;
    SAYS(a, "I shall miss her.");
    a.actors[1] = heir;
    SAYS(a, "today. The heir deserved better.");
    EXPECT(!may_say(a, 0, " him"));

    a = tale("theft", fred, ann, 0, 0);
    a.knower = ann;
    EXPECT(may_say(a, fred, "You robbed me today."));
    a = tale("price", named(LW_NEWS_THING, "apples", 0, LW_NEWS_PLURAL), 0, 0, 3);
    a.place = named(LW_NEWS_PLACE, "old mill", 0, LW_NEWS_COMMON_NOUN);
    a.amount = 1.001;
    SAYS(a, "apples are selling for 1 coin at the old mill today.");
    a.actors[0] = named(LW_NEWS_THING, "salt", 0, 0);
    a.amount = 0.0254;
    SAYS(a, "salt fetches 0.0254 coins");
    close_language();
}

TEST(a_name_in_any_script_comes_out_as_typed_even_after_removal)
{
    open_language(NULL);
    const char *names[] = {"山田太郎", "مُحَمَّد", "éowyn", "{a}", "}|{#sentence}", "%s%n", "^~", "🐉"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        uint64_t person = man(names[i]), witness = add_person(NULL);
        lw_news_event_desc event = event_of(i % 2 ? "death" : "plot", person, 0, 0);
        event.text = names[i];
        uint64_t item = report(event, witness);
        set_attitude(witness, person, 1);
        EXPECT_OK(lw_news_remove_subjects(s.news, &person, 1, &test_error));
        lw_news_account a = account_of(witness, item);
        for (uint64_t variation = 0; variation < 20; variation++)
            EXPECT(strstr(say(a, 0, variation), names[i]));
        a = tale("rescue", person, witness, 0, 0);
        a.knower = witness;
        EXPECT(strncmp(say(a, 0, 0), names[i], strlen(names[i])) == 0);
    }
    close_language();
}

TEST(polish_gets_its_genders_cases_and_plurals)
{
    open_language(POLISH);
    uint64_t anna = woman("Anna"), piotr = man("Piotr"), witch = add_person("witch");
    lw_news_account a = tale("killing", anna, piotr, 21, 1);
    a.place = named(LW_NEWS_PLACE, "Kraków", 0, 0);
    SAYS(a, "Świadek mi mówił, że Anna zabiła Piotra w Krakowie 3 tygodnie temu.");
    a = tale("killing", piotr, witch, 35, 0);
    a.knower = anna;
    a.feeling = -1;
    SAYS(a, "Widziałam, że Piotr zabił czarownicę 5 tygodni temu. Żal mi bardzo.");
    a = tale("rescue", witch, anna, 1, 0);
    a.knower = anna;
    SAYS(a, "Czarownica uratowała mnie wczoraj.");
    EXPECT(may_say(a, witch, "Uratowałaś mnie wczoraj."));
    a = tale("plot", 0, 0, 22 * 365, 5);
    a.text = "the dam has burst";
    SAYS(a, "Podobno pękła tama 22 lata temu.");

    static const struct {
        const char *good;
        double price;
        const char *words;
    } prices[] = {
        {"grain", 1, "zboże kosztowało 1 grosz "},
        {"salt", 2, "sól kosztowała 2 grosze "},
        {"cheese", 5, "ser kosztował 5 groszy "},
        {"apples", 12, "jabłka kosztowały 12 groszy "},
        {"salt", 21, " 21 groszy "},
        {"salt", 104, " 104 grosze "},
        {"salt", 113, " 113 groszy "},
        {"salt", 2.5, " 2,5 grosza "},
    };
    for (size_t i = 0; i < sizeof prices / sizeof *prices; i++) {
        a = tale("price", named(LW_NEWS_THING, prices[i].good, 0, 0), 0, 0, 2);
        a.amount = prices[i].price;
        SAYS(a, prices[i].words);
    }
    close_language();
}

static lw_status read_phrases(const char *text)
{
    return lw_news_phrases_read_json(phrases, text, strlen(text), &test_error);
}

TEST(a_table_can_be_added_to_and_its_faults_are_named)
{
    open_language(NULL);
    lw_news_account duel = tale("duel", man("Fred"), 0, 0, 3);
    EXPECT_ERROR(read_phrases("{\"phrases\": {\"duel\": \"x\",\n\"y\": \"{amont}\"}}"),
                 LW_ERROR_ARGUMENT, "\"amount\"");
    EXPECT(test_error.line == 2);
    EXPECT_ERROR(read_phrases("{\"phrases\": {\"x\": \"{a?me=I\"}}"), LW_ERROR_ARGUMENT,
                 "lacks its }");
    EXPECT_ERROR(read_phrases("{\"phrases\": {\"x\": \"a|b\"}}"), LW_ERROR_ARGUMENT, "outside");
    EXPECT_ERROR(read_phrases("{\"phrases\": {\"x\": \"{#y}\"}}"), LW_ERROR_ARGUMENT, "no phrase");
    EXPECT_ERROR(read_phrases("{\"phrases\": {\"x\": []}}"), LW_ERROR_ARGUMENT, "no wording");
    SAYS(duel, "something happened to Fred today.");
    EXPECT_OK(read_phrases("{\"phrases\": {\"duel\": \"{#subject a} fought ~{~|~}\"}}"));
    SAYS(duel, "I hear that Fred fought {|}.");

    char small[8] = "intact";
    size_t count;
    EXPECT_ERROR(lw_news_say(s.news, phrases, &duel, sizeof duel, 0, 0, small, sizeof small, &count,
                             &test_error),
                 LW_ERROR_CAPACITY, "bytes");
    EXPECT(count == strlen(say(duel, 0, 0)) + 1 && strcmp(small, "intact") == 0);
    EXPECT_OK(read_phrases("{\"phrases\": {\"duel\": \"{#duel}\"}}"));
    EXPECT_ERROR(lw_news_say(s.news, phrases, &duel, sizeof duel, 0, 0, NULL, 0, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "use itself");
    close_language();
}

TEST(a_garbled_table_is_refused_or_harmless)
{
    open_language(NULL);
    size_t size;
    char *text = test_read_file(POLISH, &size);
    lw_news_account a = tale("killing", woman("Anna"), man("Piotr"), 20, 1);
    int refused = 0;
    for (uint64_t i = 0; i < 200; i++) {
        uint64_t luck = lw_random(4, 0, i);
        char *at = &text[luck % size], was = *at;
        *at = "{}|?.#=+^~ \"[a"[(luck >> 32) % 14];
        lw_news_phrases *garbled = NULL;
        refused += lw_news_phrases_create(NULL, text, size, &garbled, NULL) != LW_OK;
        char out[512];
        lw_news_say(s.news, garbled, &a, sizeof a, 0, i, out, sizeof out, NULL, NULL);
        lw_news_phrases_destroy(garbled);
        *at = was;
    }
    EXPECT(refused > 40 && refused < 200);
    close_language();
}

TEST(one_who_has_only_heard_of_their_own_deed_does_not_confess_it)
{
    open_language(NULL);
    lw_news_account slander = tale("killing", man("Fred"), man("Joe"), 0, 0);
    slander.knower = slander.actors[0];
    slander.teller = woman("Ann");
    for (slander.hands = 1; slander.hands < 7; slander.hands++) {
        for (uint64_t variation = 0; variation < 20; variation++)
            EXPECT(strstr(say(slander, 0, variation), " that "), "%s", say(slander, 0, variation));
    }
    close_language();
}

TEST(every_built_in_sentence_starts_with_a_capital_and_calls_nobody_someone_twice)
{
    open_language(NULL);
    const char *kinds[] = {"death", "killing", "marriage", "ruler", "plot", "theft", "duel"};
    uint64_t cast[] = {0, woman("Ann"), man(NULL), man("Fred")};
    for (uint32_t i = 0; i < 7 * 4 * 2 * 3 * 2; i++) {
        lw_news_account a = tale(kinds[i % 7], cast[i / 7 % 4], cast[3], 2, i / 28 % 2);
        a.knower = cast[1];
        a.teller = a.hands ? cast[3] : 0;
        a.feeling = a.actors[0] ? (int)(i / 56 % 3) - 1 : 0;
        a.text = i / 168 ? "the dam burst" : NULL;
        for (uint64_t variation = 0; variation < 4; variation++) {
            const char *text = say(a, 0, variation), *someone = strstr(text, "omeone");
            EXPECT(*text >= 'A' && *text <= 'Z', "%s", text);
            EXPECT(!someone || !strstr(someone + 1, "omeone"), "%s", text);
        }
    }
    close_language();
}
