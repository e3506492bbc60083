/* The life of actions, and the goods that they move. */
#include "fixtures.h"

static const char market[] =
    "{'inputs': [{'name': 'bread', 'type': 'good'}, {'name': 'money', 'type': 'good'},"
    "            {'name': 'price', 'initial': 3}, {'name': 'fire', 'type': 'world'}],"
    " 'kinds': [{'name': 'buyer'}, {'name': 'stall'}], 'desires': ["
    " {'name': 'buy', 'kinds': ['buyer'], 'targets': 'stall', 'retry': 99, 'cooldown': 99,"
    "  'considerations': [{'input': 'bread', 'of_target': true}],"
    "  'actions': [{'type': 'reserve', 'input': 'bread', 'amount': 4, 'partial': true},"
    "              {'type': 'host', 'name': 'haggle'},"
    "              {'type': 'wait', 'seconds': 10, 'firm': true},"
    "              {'type': 'buy', 'input': 'bread', 'amount': 4, 'partial': true}]},"
    " {'name': 'flee', 'kinds': ['buyer'], 'tier': 1, 'considerations': [{'input': 'fire'}]}]}";

typedef struct fair {
    lw_ai *ai;
    uint64_t buyer, stall;
} fair;

/* The buyer has reserved the only loaf, and is haggling. */
static fair open_fair(void)
{
    fair f = {.ai = make_ai(market)};
    f.buyer = add_soul(f.ai, "buyer");
    f.stall = add_soul(f.ai, "stall");
    give(f.ai, "money", f.buyer, 10);
    give(f.ai, "bread", f.stall, 1);
    pass(f.ai, SECOND);
    EXPECT(ledger_of(f.ai, "bread").reserved == 1);
    return f;
}

static void report(lw_ai *ai, uint64_t soul, uint32_t state)
{
    lw_ai_outcome outcome = {soul, soul_of(ai, soul).ticket, state};
    EXPECT_OK(lw_ai_report(ai, &outcome, 1, &test_error));
}

static void expect_ended(fair f, uint32_t state, uint32_t cause)
{
    lw_ai_event event = last_event(f.ai, f.buyer);
    EXPECT(event.state == state && event.cause == cause, "%u %u", event.state, event.cause);
    EXPECT(ledger_of(f.ai, "bread").reserved == 0);
    lw_ai_destroy(f.ai);
}

TEST(of_two_who_want_the_last_loaf_one_gets_it_and_the_other_is_told)
{
    lw_ai *ai = make_ai(market);
    uint64_t first = add_soul(ai, "buyer"), second = add_soul(ai, "buyer");
    uint64_t stall = add_soul(ai, "stall");
    give(ai, "money", first, 10);
    give(ai, "bread", stall, 1);
    pass(ai, SECOND);
    lw_ai_event told = last_event(ai, second);
    EXPECT(told.state == LW_AI_FAILED && told.cause == LW_AI_CAUSE_TAKEN && told.target == stall);
    EXPECT_ERROR(lw_ai_add_goods(ai, "bread", &stall, (int64_t[]){-1}, 1, &test_error),
                 LW_ERROR_ARGUMENT, "has 0 \"bread\" free");
    pass(ai, MINUTE); /* Its own reservation does not put the first off. */
    report(ai, first, LW_AI_DONE);
    pass(ai, 11 * SECOND);
    EXPECT(last_event(ai, first).type == LW_AI_ACTION_BUY && last_event(ai, first).amount == 1);
    EXPECT(held(ai, "bread", first) == 1 && held(ai, "bread", stall) == 0);
    EXPECT(held(ai, "money", first) == 7 && held(ai, "money", stall) == 3);
    expect_ended((fair){ai, first, stall}, LW_AI_DONE, LW_AI_CAUSE_NONE);
}

TEST(an_interrupted_sequence_gives_back_what_it_reserved)
{
    fair f = open_fair();
    lw_ai_event started = last_event(f.ai, f.buyer);
    EXPECT(started.state == LW_AI_RUNNING && started.ticket && !strcmp(started.action, "haggle"));
    set_input(f.ai, "fire", 0, 0.01f);
    pass(f.ai, SECOND);
    EXPECT(follows(f.ai, f.buyer, "flee") && last_event(f.ai, f.buyer).ticket == started.ticket);
    expect_ended(f, LW_AI_CANCELLED, LW_AI_CAUSE_OUTSCORED);
}

TEST(a_firm_action_refuses_every_interruption_but_the_hosts)
{
    fair f = open_fair();
    report(f.ai, f.buyer, LW_AI_DONE);
    set_input(f.ai, "fire", 0, 1);
    pass(f.ai, 9 * SECOND);
    EXPECT(follows(f.ai, f.buyer, "buy") &&
           strstr(explanation(f.ai, f.buyer), "nothing interrupts"));
    EXPECT_OK(lw_ai_cancel(f.ai, &f.buyer, 1, &test_error));
    expect_ended(f, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
}

TEST(the_host_can_fail_its_action_and_a_late_report_is_ignored)
{
    fair f = open_fair();
    lw_ai_outcome late = {f.buyer, soul_of(f.ai, f.buyer).ticket, LW_AI_DONE};
    EXPECT_OK(lw_ai_cancel(f.ai, &f.buyer, 1, &test_error));
    pass(f.ai, 2 * MINUTE);
    EXPECT_OK(lw_ai_report(f.ai, &late, 1, &test_error));
    pass(f.ai, MINUTE);
    EXPECT(strcmp(soul_of(f.ai, f.buyer).action, "haggle") == 0);
    report(f.ai, f.buyer, LW_AI_FAILED);
    pass(f.ai, SECOND);
    expect_ended(f, LW_AI_FAILED, LW_AI_CAUSE_HOST);
}

TEST(removing_a_soul_fails_its_action_and_leaves_nothing_reserved)
{
    fair f = open_fair();
    EXPECT_OK(lw_ai_remove_souls(f.ai, (uint64_t[]){f.buyer, f.buyer}, 2, &test_error));
    EXPECT_ERROR(lw_ai_cancel(f.ai, &f.buyer, 1, &test_error), LW_ERROR_NOT_FOUND,
                 "no living soul");
    EXPECT(ledger_of(f.ai, "money").taken == 10 && ledger_of(f.ai, "money").held == 0);
    EXPECT(held(f.ai, "money", add_soul(f.ai, NULL)) == 0);
    give(f.ai, "bread", f.stall, -1);
    pass(f.ai, SECOND); /* The event outlasts one advance. */
    expect_ended(f, LW_AI_FAILED, LW_AI_CAUSE_GONE);
}

TEST(removing_a_target_fails_the_action_and_leaves_nothing_reserved)
{
    fair f = open_fair();
    EXPECT_OK(lw_ai_remove_souls(f.ai, &f.stall, 1, &test_error));
    EXPECT(follows(f.ai, f.buyer, NULL) && soul_of(f.ai, f.buyer).target == 0);
    expect_ended(f, LW_AI_FAILED, LW_AI_CAUSE_GONE);
}

TEST(replacing_or_taking_away_a_desire_cancels_it)
{
    fair f = open_fair();
    EXPECT_OK(read_content(f.ai, "{'desires': [{'name': 'buy', 'kinds': ['stall']}]}"));
    pass(f.ai, SECOND);
    EXPECT(follows(f.ai, f.stall, "buy") &&
           strcmp(last_event(f.ai, f.buyer).action, "haggle") == 0);
    expect_ended(f, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);

    f = open_fair();
    EXPECT_OK(lw_ai_set_desire(f.ai, "buy", &f.buyer, 1, 0, &test_error));
    EXPECT_OK(lw_ai_set_desire(f.ai, "flee", &f.stall, 1, 1, &test_error));
    pass(f.ai, 5 * MINUTE);
    EXPECT(follows(f.ai, f.buyer, NULL) && score_of(f.ai, f.stall, "flee").tier == 1);
    expect_ended(f, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
}

TEST(a_purchase_fails_whole_without_money_or_a_price)
{
    for (int priced = 0; priced < 2; priced++) {
        fair f = open_fair();
        set_input(f.ai, "price", f.stall, priced ? 10.5f : NAN);
        report(f.ai, f.buyer, LW_AI_DONE);
        pass(f.ai, 20 * SECOND);
        EXPECT(held(f.ai, "money", f.buyer) == 10 && held(f.ai, "bread", f.stall) == 1);
        expect_ended(f, LW_AI_FAILED, priced ? LW_AI_CAUSE_LACKING : LW_AI_CAUSE_UNSET);
    }
}

TEST(a_sequence_repeats_and_passes_over_an_optional_failure)
{
    lw_ai_desc desc = brisk_desc();
    desc.quiet = 1;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(read_content(
        ai, "{'inputs': [{'name': 'corn', 'type': 'good'}, {'name': 'lord', 'type': 'link'}],"
            " 'kinds': [{'name': 'serf'}], 'desires': [{'name': 'toil', 'kinds': ['serf'], "
            "'repeat': true,"
            "  'actions': [{'type': 'make', 'input': 'corn', 'amount': 5},"
            "   {'type': 'give', 'input': 'corn', 'amount': 3, 'link': 'lord', 'optional': true},"
            "   {'type': 'use', 'input': 'corn'}]}]}"));
    uint64_t serf = add_soul(ai, "serf"), lord = add_soul(ai, NULL);
    size_t count;
    pass(ai, 10 * SECOND);
    EXPECT(events_of(ai, &count)->cause == LW_AI_CAUSE_UNSET && count == 10);
    set_link(ai, "lord", serf, lord);
    pass(ai, 10 * SECOND);
    lw_ai_balance corn = ledger_of(ai, "corn");
    EXPECT(held(ai, "corn", serf) == 50 && held(ai, "corn", lord) == 30);
    EXPECT(corn.made == 100 && corn.consumed == 20 && corn.held == 80);
    give(ai, "corn", lord, LW_AI_MAX_GOODS - 80);
    pass(ai, SECOND);
    EXPECT(last_event(ai, serf).cause == LW_AI_CAUSE_FULL);
    lw_ai_destroy(ai);
}

TEST(a_host_that_moves_its_souls_is_asked_to_take_them_to_work)
{
    lw_ai *ai = make_ai("{}");
    const char *content = lw_ai_built_in(0);
    EXPECT_OK(lw_ai_read_json(ai, content, strlen(content), &test_error));
    uint64_t person = add_soul(ai, "townsperson");
    set_link(ai, "home", person, 11);
    set_link(ai, "workplace", person, 22);
    EXPECT_OK(lw_ai_place_souls(ai, &person, 1, &test_error));
    EXPECT(soul_of(ai, person).building == 11);
    pass(ai, 9 * HOUR);
    lw_ai_event go = last_event(ai, person);
    EXPECT(go.type == LW_AI_ACTION_GO && go.state == LW_AI_RUNNING && go.building == 22 &&
           go.ticket);
    EXPECT(fabs((double)go.time / HOUR - 8 - input_of(ai, "offset", person)) < 0.1);
    EXPECT(input_of(ai, "indoors", person) == 0);
    report(ai, person, LW_AI_DONE);
    pass(ai, SECOND);
    EXPECT(soul_of(ai, person).building == 22 && strcmp(soul_of(ai, person).action, "work") == 0);

    EXPECT_OK(lw_ai_remove_buildings(ai, (uint64_t[]){22}, 1, &test_error));
    EXPECT(last_event(ai, person).cause == LW_AI_CAUSE_GONE && soul_of(ai, person).building == 0);
    pass(ai, HOUR);
    EXPECT(soul_of(ai, person).destination == 11);
    lw_ai_destroy(ai);
}

/* A round of 3 ticks and its rest of 1 keep step with the turns, which can always find it firm. */
TEST(an_urgent_desire_gets_in_between_the_rounds_of_a_firm_one)
{
    for (int start = 0; start < 16; start++) {
        lw_ai_desc desc = brisk_desc();
        desc.period = 8;
        lw_ai *ai;
        EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
        EXPECT_OK(read_content(
            ai,
            "{'inputs': [{'name': 'fire', 'type': 'world'}, {'name': 'logs', 'type': 'good'}],"
            " 'kinds': [{'name': 'man'}], 'desires': ["
            "  {'name': 'chop', 'kinds': ['man'], 'repeat': true, 'actions': ["
            "   {'type': 'wait', 'seconds': 3, 'firm': true}, {'type': 'make', 'input': 'logs'}]},"
            "  {'name': 'flee', 'kinds': ['man'], 'tier': 1,"
            "   'considerations': [{'input': 'fire'}]}]}"));
        uint64_t man = add_soul(ai, "man");
        pass(ai, (40 + start) * SECOND);
        EXPECT(held(ai, "logs", man) == (40 + start) / 4, "it chops without a pause");
        set_input(ai, "fire", 0, 1);
        pass(ai, 16 * SECOND);
        EXPECT(follows(ai, man, "flee"));
        lw_ai_destroy(ai);
    }
}

TEST(a_link_to_a_removed_soul_is_refused)
{
    lw_ai *ai = make_ai("{'inputs': [{'name': 'friend', 'type': 'link'}]}");
    uint64_t souls[3] = {add_soul(ai, NULL), add_soul(ai, NULL), add_soul(ai, NULL)};
    EXPECT_OK(lw_ai_remove_souls(ai, &souls[2], 1, &test_error));
    uint64_t hash = lw_ai_hash(ai);
    EXPECT_ERROR(lw_ai_set_links(ai, "friend", souls, &souls[1], 2, &test_error),
                 LW_ERROR_NOT_FOUND, "no living soul");
    EXPECT(lw_ai_hash(ai) == hash);
    lw_ai_destroy(ai);
}
