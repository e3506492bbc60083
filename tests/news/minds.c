/* What one person keeps, loses, believes and feels. */
#include "shire.h"

static uint64_t add_forgetful(uint32_t memory)
{
    lw_news_subject_desc desc = subject_of(LW_NEWS_PERSON, NULL, 0);
    desc.memory = memory;
    return add(desc);
}

TEST(memory_keeps_the_most_interesting_in_order)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t listener = add_forgetful(20), items[200];
    double interest[200];
    for (uint64_t i = 0; i < 200; i++) {
        lw_news_event_desc event = event_of("plot", 0, 0, 0);
        event.weight = 1 + 50 * test_chance(1, i);
        event.age = (int64_t)(60 * test_chance(2, i) * (double)DAY);
        interest[i] = event.weight * exp2(-(double)event.age / (10.0 * (double)DAY));
        uint64_t witness = add_person(NULL);
        items[i] = report(event, witness);
        meet(witness, listener, LW_NEWS_BRIEF);
    }
    lw_news_account kept[20];
    size_t count;
    EXPECT_OK(lw_news_recall(s.news, listener, NULL, kept, sizeof *kept, 20, &count, &test_error));
    EXPECT(count == 20);
    for (size_t i = 0; i < 200; i++) {
        size_t better = 0;
        for (size_t j = 0; j < 200; j++)
            better += interest[j] > interest[i];
        EXPECT(better < 20 ? kept[better].item == items[i] : !knows(listener, items[i]));
    }
    close_shire();
}

TEST(a_pinned_item_outlasts_everything_until_it_is_let_go)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t person = add_forgetful(3), other = add_person(NULL);
    uint64_t pinned = report(event_of("marriage", 0, 0, 0), person);
    report(event_of("killing", 0, 0, 0), person);
    EXPECT_OK(lw_news_mark(s.news, pinned, LW_NEWS_PINNED, 0, &test_error));
    pass_days(100);
    for (int i = 0; i < 10; i++)
        report(event_of("killing", 0, 0, 0), person);
    meet(person, other, LW_NEWS_BRIEF);
    EXPECT(knows(person, pinned) && knows(other, pinned));
    EXPECT_OK(lw_news_mark(s.news, pinned, 0, 0, &test_error));
    report(event_of("killing", 0, 0, 0), person);
    EXPECT(!knows(person, pinned));

    lw_news_event_desc unseen = event_of("plot", 0, 0, 0);
    EXPECT(report(unseen, 0) == 0);
    unseen.flags = LW_NEWS_PINNED;
    uint64_t kept = report(unseen, 0);
    EXPECT_OK(lw_news_witness(s.news, kept, &other, 1, &test_error));
    EXPECT(knows(other, kept));
    close_shire();
}

TEST(a_secret_stays_within_its_group)
{
    open_shire(NULL, eager_rules(), 0);
    lw_news_subject_desc member = subject_of(LW_NEWS_PERSON, NULL, 0);
    member.groups = 6;
    uint64_t witness = add(member), fellow = add(member), outsider = add_person(NULL);
    lw_news_event_desc plot = event_of("plot", 0, 0, 0);
    plot.secret = 2;
    uint64_t item = report(plot, witness);
    for (uint32_t manner = 0; manner <= LW_NEWS_BRIEF; manner++) {
        meet(witness, outsider, manner);
        meet(witness, fellow, manner);
    }
    lw_news_account said;
    size_t count;
    EXPECT_OK(lw_news_ask(s.news, fellow, outsider, NULL, &said, sizeof said, 1, &count, NULL));
    EXPECT(count == 0 && knows(fellow, item) && !knows(outsider, item));
    EXPECT_OK(lw_news_change_subjects(s.news, &(lw_news_change){outsider, 0, 1, 2, 3}, 1, NULL));
    EXPECT_OK(lw_news_ask(s.news, fellow, outsider, NULL, &said, sizeof said, 1, &count, NULL));
    EXPECT(count == 1 && said.hands == 1 && account_of(outsider, item).hands == 2);
    close_shire();
}

TEST(a_newer_price_or_ruler_replaces_the_older)
{
    open_shire(NULL, usual_rules(), 2);
    uint64_t salt = add(subject_of(LW_NEWS_THING, "salt", 0)), behind = add_person(NULL);
    uint64_t old = report(event_of("ruler", add_person("Ann"), 0, s.places[0]), 0);
    set_price(0, salt, 5);
    set_price(1, salt, 7);
    meet(s.keepers[0], behind, LW_NEWS_BRIEF);
    uint64_t crowned = report(event_of("ruler", add_person("Bea"), 0, s.places[0]), 0);
    set_price(0, salt, 9);
    meet(behind, s.keepers[1], LW_NEWS_BRIEF);
    lw_news_price cheapest[2];
    EXPECT_OK(lw_news_cheapest(s.news, s.keepers, 2, salt, cheapest));
    EXPECT(cheapest[0].price == 9 && cheapest[1].price == 5 && cheapest[1].place == s.places[0]);
    meet(s.keepers[0], s.keepers[1], LW_NEWS_BRIEF);
    meet(behind, s.keepers[1], LW_NEWS_BRIEF);
    EXPECT_OK(lw_news_cheapest(s.news, s.keepers, 2, salt, cheapest));
    EXPECT(cheapest[1].price == 7 && cheapest[1].place == s.places[1]);
    EXPECT(knows(s.keepers[1], crowned) && !knows(s.keepers[1], old) && knows(behind, old));
    close_shire();
}

TEST(a_killing_angers_friends_troubles_strangers_and_pleases_enemies)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t fred = add_person("Fred"), joe = add_person("Joe"), witness = add_person(NULL);
    report(event_of("killing", fred, joe, 0), witness);
    const float liking[] = {1, 0, -1, 0.2f}, expected[] = {-1, -0.25f, 0.5f, -0.5f};
    for (int i = 0; i < 4; i++) {
        uint64_t bill = add_person("Bill"), enemy;
        set_attitude(bill, joe, liking[i]);
        for (int again = 0; again < 10; again++)
            meet(witness, bill, LW_NEWS_BRIEF);
        EXPECT(fabsf(attitude(bill, fred) - expected[i]) < 1e-6f, "%g", attitude(bill, fred));
        EXPECT_OK(lw_news_worst_enemies(s.news, &bill, 1, &enemy, NULL));
        EXPECT(enemy == (i == 2 ? joe : fred));
    }
    close_shire();
}

TEST(a_deed_that_is_forgotten_and_heard_again_counts_once)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t fred = add_person("Fred"), witness = add_person(NULL), bill = add_forgetful(1);
    uint64_t deed = report(event_of("killing", fred, 0, 0), witness);
    for (int i = 0; i < 10; i++) {
        meet(witness, bill, LW_NEWS_BRIEF);
        EXPECT(knows(bill, deed));
        report(event_of("marriage", 0, 0, 0), bill);
        EXPECT(!knows(bill, deed));
    }
    EXPECT(attitude(bill, fred) == -0.25f);
    pass_days(1);
    report(event_of("killing", fred, 0, 0), witness);
    meet(witness, bill, LW_NEWS_BRIEF);
    EXPECT(attitude(bill, fred) == -0.5f);
    close_shire();
}

TEST(effects_are_data)
{
    open_shire(NULL, usual_rules(), 0);
    const char *kinds = "{\"kinds\": [{\"name\": \"killing\", \"effects\": [{\"toward\": 0,"
                        "\"because_of\": 1, \"if_stranger\": 0.125}]}, {\"name\": \"duel\"}]}";
    EXPECT_OK(lw_news_read_json(s.news, kinds, strlen(kinds), &test_error));
    uint64_t fred = add_person("Fred"), witness = add_person(NULL);
    report(event_of("killing", fred, 0, 0), witness);
    report(event_of("duel", fred, 0, 0), witness);
    EXPECT(attitude(witness, fred) == 0.125f && info_of().kind_count == 9);
    close_shire();
}

TEST(details_blur_with_each_hand_only_when_asked_to)
{
    for (int blurs = 0; blurs < 2; blurs++) {
        lw_news_desc rules = usual_rules();
        rules.blur = 0.2 * blurs;
        open_shire(NULL, rules, 1);
        uint64_t fred = add_person("Fred");
        lw_news_event_desc theft = event_of("theft", fred, s.keepers[0], s.places[0]);
        theft.amount = 100;
        theft.age = DAY;
        uint64_t item = report(theft, 0);
        int exact[6] = {0};
        for (int chain = 0; chain < 200; chain++) {
            uint64_t teller = s.keepers[0];
            for (int hand = 0; hand < 6; hand++) {
                uint64_t listener = add_person(NULL);
                meet(teller, listener, LW_NEWS_BRIEF);
                lw_news_account a = account_of(teller = listener, item);
                bool same =
                    a.actors[0] && a.actors[1] && a.place && a.amount == 100 && a.age == DAY;
                EXPECT(a.item == item && same == !(a.flags & LW_NEWS_BLURRED));
                exact[hand] += same;
            }
        }
        for (int hand = 0; hand < 6; hand++)
            EXPECT(fabs(exact[hand] - 200 * pow(1 - rules.blur, hand + 1)) <= 22 * blurs);
        close_shire();
    }
}

/* Whom Bill blames after a liar at first hand, and an honest friend or stranger at second. */
static bool believes_the_lie(double scrutiny, float trust, bool liar_first)
{
    lw_news_desc rules = usual_rules();
    rules.scrutiny = scrutiny;
    open_shire(NULL, rules, 0);
    lw_news_subject_desc desc = subject_of(LW_NEWS_PERSON, NULL, 0);
    desc.lying = 1;
    uint64_t liar = add(desc), fred = add_person("Fred"), rival = add_person("Rival");
    uint64_t witness = add_person(NULL), honest = add_person(NULL), bill = add_person("Bill");
    set_attitude(liar, rival, -1);
    set_attitude(bill, honest, trust);
    uint64_t item = report(event_of("killing", fred, 0, 0), witness);
    EXPECT_OK(lw_news_witness(s.news, item, &liar, 1, &test_error));
    meet(witness, honest, LW_NEWS_BRIEF);
    meet(liar, witness, LW_NEWS_BRIEF);
    EXPECT(account_of(witness, item).actors[0] == fred);
    meet(liar_first ? liar : honest, bill, LW_NEWS_BRIEF);
    meet(liar_first ? honest : liar, bill, LW_NEWS_BRIEF);
    lw_news_account belief = account_of(bill, item);
    bool fooled = belief.flags & LW_NEWS_FALSE;
    EXPECT(belief.actors[0] == (fooled ? rival : fred) && record_of(bill).item_count == 1);
    EXPECT(attitude(bill, fooled ? rival : fred) == -0.25f);
    EXPECT(attitude(bill, fooled ? fred : rival) == 0);
    close_shire();
    return fooled;
}

TEST(of_two_accounts_the_nearer_or_more_trusted_wins)
{
    for (int liar_first = 0; liar_first < 2; liar_first++) {
        EXPECT(believes_the_lie(0, 1, liar_first) == liar_first);
        EXPECT(believes_the_lie(1, 0, liar_first));
        EXPECT(!believes_the_lie(1, 1, liar_first));
    }
}

static size_t count_answers(uint64_t person, lw_news_query_desc query)
{
    size_t count;
    EXPECT_OK(lw_news_recall(s.news, person, &query, NULL, 0, 0, &count, &test_error));
    return count;
}

TEST(anyone_can_be_asked_about_a_person_place_kind_or_time)
{
    open_shire(NULL, usual_rules(), 3);
    uint64_t *cast = add_people(30, subject_of(LW_NEWS_PERSON, NULL, 0)), sage = add_forgetful(90);
    for (int i = 0; i < 90; i++) {
        lw_news_event_desc event =
            event_of(i % 2 ? "death" : "theft", cast[i % 30], 0, s.places[i % 3]);
        event.age = i * DAY;
        report(event, sage);
    }
    lw_news_query_desc all, query;
    lw_news_query_desc_init(&all, sizeof all);
    query = all;
    for (int i = 0; i < 30; i++) {
        query.subject = cast[i];
        EXPECT(count_answers(sage, query) == 3);
    }
    query = all;
    query.place = s.places[1];
    EXPECT(count_answers(sage, query) == 30);
    query.kind = "death";
    EXPECT(count_answers(sage, query) == 15);
    query.since = -13 * DAY;
    query.until = -2 * DAY;
    EXPECT(count_answers(sage, query) == 2);
    query.limit = 1;
    EXPECT(count_answers(sage, query) == 1);
    close_shire();
}

TEST(a_trace_ends_at_a_witness_or_at_one_who_has_forgotten)
{
    open_shire(NULL, usual_rules(), 1);
    uint64_t witness = add_forgetful(1), joe = add_person("Joe");
    lw_news_event_desc death = event_of("death", joe, 0, s.places[0]);
    death.flags = LW_NEWS_UNSEEN;
    uint64_t item = report(death, witness);
    meet(witness, s.keepers[0], LW_NEWS_BRIEF);
    EXPECT_OK(lw_news_remove_subjects(s.news, &joe, 1, &test_error));
    uint64_t newcomer = add(subject_of(LW_NEWS_PERSON, NULL, s.places[0]));
    EXPECT_OK(lw_news_catch_up(s.news, &newcomer, 1, &test_error));

    lw_news_account chain[3];
    size_t count;
    EXPECT_OK(lw_news_trace(s.news, newcomer, item, chain, sizeof *chain, 3, &count));
    EXPECT(count == 3 && chain[1].knower == s.keepers[0] && chain[2].knower == witness);
    EXPECT(chain[0].hands == 2 && chain[2].teller == 0 && chain[0].actors[0] == joe);
    EXPECT(record_of(joe).flags == LW_NEWS_REMOVED && strcmp(record_of(joe).name, "Joe") == 0);

    /* The witness forgets, and hears it back: that must not make a ring. */
    report(event_of("price", 0, 0, 0), witness);
    meet(newcomer, witness, LW_NEWS_BRIEF);
    EXPECT_OK(lw_news_trace(s.news, witness, item, chain, sizeof *chain, 3, &count));
    EXPECT(count == 3 && chain[2].knower == s.keepers[0] && chain[2].teller == witness);

    uint64_t knowers[] = {witness, newcomer, s.keepers[0], witness};
    EXPECT_OK(lw_news_remove_subjects(s.news, knowers, 4, &test_error));
    EXPECT(info_of().item_count == 0 && info_of().removed_count == 0);
    EXPECT(lw_news_get_subject(s.news, joe, &(lw_news_subject){0}, 8) == LW_ERROR_NOT_FOUND);
    close_shire();
}

TEST(an_old_pinned_deed_counts_for_one_who_has_forgotten_later_ones)
{
    open_shire(NULL, usual_rules(), 0);
    uint64_t fred = add_person("Fred"), witness = add_person(NULL), bill = add_forgetful(1);
    lw_news_event_desc murder = event_of("killing", fred, 0, 0);
    murder.age = 100 * DAY;
    murder.flags = LW_NEWS_PINNED;
    uint64_t deed = report(murder, witness);
    report(event_of("theft", add_person(NULL), 0, 0), bill);
    report(event_of("marriage", 0, 0, 0), bill);
    meet(witness, bill, LW_NEWS_BRIEF);
    EXPECT(attitude(bill, fred) == -0.25f);

    EXPECT_OK(lw_news_mark(s.news, deed, 0, 0, &test_error));
    report(event_of("marriage", 0, 0, 0), bill);
    EXPECT_OK(lw_news_mark(s.news, deed, LW_NEWS_PINNED, 0, &test_error));
    meet(witness, bill, LW_NEWS_BRIEF);
    EXPECT(account_of(bill, deed).flags == LW_NEWS_PINNED && attitude(bill, fred) == -0.25f);
    close_shire();
}

TEST(one_who_is_cleared_of_a_killing_does_not_become_a_friend)
{
    for (int forgets_the_grudge = 0; forgets_the_grudge < 2; forgets_the_grudge++) {
        open_shire(NULL, usual_rules(), 0);
        lw_news_subject_desc desc = subject_of(LW_NEWS_PERSON, NULL, 0);
        desc.lying = 1;
        uint64_t liar = add(desc), fred = add_person("Fred"), rival = add_person("Rival");
        uint64_t joe = add_person("Joe"), bill = add_person("Bill");
        set_attitude(liar, rival, -1);
        set_attitude(bill, joe, 1);
        uint64_t item = report(event_of("killing", fred, joe, 0), liar);
        meet(liar, bill, LW_NEWS_BRIEF);
        EXPECT(attitude(bill, rival) == -1);
        if (forgets_the_grudge)
            set_attitude(bill, rival, 0);
        EXPECT_OK(lw_news_witness(s.news, item, &bill, 1, &test_error));
        EXPECT(attitude(bill, rival) == 0 && attitude(bill, fred) == -1);
        close_shire();
    }
}
