/* Telling, held against the theory of rumours. */
#include "shire.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t *start_rumour(size_t count, double stifling, uint64_t seed)
{
    lw_news_desc rules = eager_rules();
    rules.stifling = stifling;
    rules.seed = seed;
    open_shire(NULL, rules, 0);
    lw_news_subject_desc person = subject_of(LW_NEWS_PERSON, NULL, 0);
    person.memory = person.attitudes = 1;
    uint64_t *people = add_people(count, person);
    report(event_of("plot", 0, 0, 0), people[0]);
    return people;
}

static size_t someone_else(size_t teller, size_t count, uint64_t seed, uint64_t draw)
{
    return (teller + 1 + lw_random(seed, 1, draw) % (count - 1)) % count;
}

/* Maki and Thompson: a teller who meets one who knows stops telling. The test gives each two more
 * turns after that, in which a teller who had not stopped would leave far fewer ignorant. */
TEST(a_fifth_of_people_never_hear_a_maki_thompson_rumour)
{
    const size_t count = 100000;
    uint64_t *people = start_rumour(count, 1, 5);
    uint32_t *informed = test_alloc(count, sizeof *informed);
    size_t heard = 1;
    uint64_t draws = 0;
    for (size_t i = 0; i < heard; i++) {
        for (int fruitless = 0; fruitless < 3;) {
            size_t listener = someone_else(informed[i], count, 5, draws++);
            meet(people[informed[i]], people[listener], LW_NEWS_TELL);
            if (info_of().tellings == heard)
                informed[heard++] = (uint32_t)listener;
            else
                fruitless++;
        }
    }
    size_t ignorant = 0;
    for (size_t i = 0; i < count; i++)
        ignorant += record_of(people[i]).item_count == 0;
    printf("%zu of %zu never hear it\n", ignorant, count);
    EXPECT(fabs(100.0 * (double)ignorant / (double)count - 20.3) <= 0.6, "%zu", ignorant);
    close_shire();
}

static void check_push_gossip(size_t count, int runs)
{
    uint64_t *first = test_alloc(count, sizeof *first), *second = test_alloc(count, sizeof *second);
    double rounds = 0;
    for (int run = 0; run < runs; run++) {
        uint64_t *people = start_rumour(count, 0, (uint64_t)run), draws = 0;
        for (; info_of().tellings + 1 < count; rounds++) {
            size_t pairs = 0;
            for (size_t i = 0; i < count; i++) {
                if (record_of(people[i]).item_count == 0)
                    continue;
                first[pairs] = people[i];
                second[pairs++] = people[someone_else(i, count, (uint64_t)run, draws++)];
            }
            EXPECT_OK(lw_news_meet(s.news, first, second, pairs, LW_NEWS_TELL, &test_error));
            EXPECT(rounds < 100 * runs);
        }
        close_shire();
    }
    double theory = log2((double)count) + log((double)count) + 1.2;
    printf("%zu hear it in %.2f rounds; theory says %.2f\n", count, rounds / runs, theory);
    EXPECT(fabs(rounds / runs - theory) <= 1);
}

TEST(push_gossip_takes_the_rounds_that_theory_says)
{
    check_push_gossip(1000, 20);
}

LONG_TEST(push_gossip_takes_the_rounds_that_theory_says_among_100000)
{
    check_push_gossip(100000, 16);
}

/* How many of 400 strangers learn an item from one telling each. */
static int reach(uint64_t teller, uint64_t item)
{
    int count = 0;
    for (int i = 0; i < 400; i++) {
        uint64_t listener = add_person(NULL);
        meet(teller, listener, LW_NEWS_TELL);
        count += knows(listener, item);
    }
    return count;
}

TEST(seen_beats_heard_and_fresh_beats_old)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t witness = add_person(NULL), hearer = add_person(NULL);
    uint64_t item = report(event_of("death", 0, 0, 0), witness);
    meet(witness, hearer, LW_NEWS_BRIEF);
    EXPECT(abs(reach(witness, item) - 360) < 25);
    EXPECT(abs(reach(hearer, item) - 252) < 35);
    pass_days(45);
    EXPECT(abs(reach(witness, item) - 180) < 35);
    pass_days(45);
    EXPECT(reach(witness, item) == 0);
    EXPECT(account_of(witness, item).flags == LW_NEWS_TOO_OLD);
    close_shire();
}

TEST(significance_is_the_actors_product_and_the_great_are_told_most)
{
    open_shire(NULL, usual_rules(), 0);
    lw_news_subject_desc noble = subject_of(LW_NEWS_PERSON, NULL, 0);
    noble.significance = 5;
    uint64_t witness = add_person(NULL), earl = add(noble);
    noble.significance = 7;
    uint64_t great = report(event_of("marriage", earl, add(noble), 0), witness), small = 0;
    EXPECT(account_of(witness, great).significance == 3 * 5 * 7);
    for (int i = 0; i < 20; i++) {
        uint64_t item = report(event_of("marriage", add_person(NULL), 0, 0), witness);
        small = i == 10 ? item : small;
    }
    EXPECT(reach(witness, great) > 3 * reach(witness, small));
    close_shire();
}

TEST(notoriety_grows_within_bounds_and_fades)
{
    lw_news_desc rules = eager_rules();
    rules.notoriety_gain = 0.01;
    open_shire(NULL, rules, 0);
    uint64_t fred = add_person("Fred"), witness = add_person(NULL);
    uint64_t item = report(event_of("killing", fred, 0, 0), witness);
    int told = reach(witness, item);
    double notoriety = record_of(fred).notoriety;
    EXPECT(fabs(notoriety - 9 * (1 - pow(0.99, told))) < 1e-3);
    double later =
        account_of(witness, report(event_of("killing", fred, 0, 0), witness)).significance;
    EXPECT(fabs(later - 16 * (1 + notoriety)) < 1e-3);
    pass_days(60);
    EXPECT(fabs(record_of(fred).notoriety - notoriety / 4) < 1e-3);
    close_shire();
}

TEST(a_curious_listener_asks_who_joe_is)
{
    int learnt[2];
    for (int curious = 0; curious < 2; curious++) {
        lw_news_desc rules = eager_rules();
        rules.curiosity = curious;
        rules.items_told = 1;
        open_shire(NULL, rules, 0);
        uint64_t teller = add_person(NULL), joe = add_person("Joe");
        uint64_t wedding = report(event_of("marriage", joe, 0, 0), teller);
        report(event_of("killing", 0, joe, 0), teller);
        learnt[curious] = reach(teller, wedding);
        close_shire();
    }
    EXPECT(learnt[0] < 130 && learnt[1] == 400, "%d %d", learnt[0], learnt[1]);
}

TEST(everyone_near_a_player_gossips_round_a_wrapping_map)
{
    lw_news_desc rules = usual_rules();
    rules.wrap_x = 1000;
    open_shire(NULL, rules, 0);
    uint64_t *people = add_people(40, subject_of(LW_NEWS_PERSON, NULL, 0));
    for (int i = 0; i < 40; i++) {
        double position[3] = {i < 15 ? 10 + i : i < 30 ? 950 + i : 300, 0, 0};
        EXPECT_OK(lw_news_set_positions(s.news, &people[i], position, 1, &test_error));
    }
    uint64_t item = report(event_of("plot", 0, 0, 0), people[0]);
    uint64_t player = add(subject_of(LW_NEWS_PLAYER, NULL, 0));
    pass_days(1);
    EXPECT(info_of().meetings == 0);
    EXPECT_OK(lw_news_set_positions(s.news, &player, (double[3]){0}, 1, &test_error));
    pass_days(1);
    EXPECT(info_of().meetings == 30 * 48);
    for (int i = 0; i < 40; i++)
        EXPECT(knows(people[i], item) == (i < 30));

    lw_news_event_desc brawl = event_of("theft", people[0], 0, 0);
    brawl.radius = 35;
    item = report(brawl, 0);
    for (int i = 0; i < 40; i++)
        EXPECT(knows(people[i], item) == ((i > 0 && i < 15) || (i >= 25 && i < 30)), "%d", i);
    close_shire();
}
