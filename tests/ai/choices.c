/* How souls choose, and how they explain it. */
#include "fixtures.h"

static int count_switches(lw_ai *ai, uint64_t soul)
{
    int switches = 0;
    for (uint64_t i = 0; i < 200; i++) {
        bool was_left = follows(ai, soul, "left");
        set_input(ai, "x", soul, (float)(0.48 + 0.04 * test_chance(1, i)));
        pass(ai, SECOND);
        switches += i > 0 && was_left != follows(ai, soul, "left");
    }
    return switches;
}

TEST(nearly_equal_desires_do_not_flicker_and_an_urgent_one_interrupts)
{
    lw_ai *ai = make_ai(
        "{'inputs': [{'name': 'x'}, {'name': 'fire'}], 'kinds': [{'name': 'ass'}], 'desires': ["
        " {'name': 'left', 'kinds': ['ass'], 'considerations': [{'input': 'x'}]},"
        " {'name': 'right', 'kinds': ['ass'], 'considerations': [{'input': 'x', 'low': 1, 'high': "
        "0}]},"
        " {'name': 'flee', 'kinds': ['ass'], 'considerations': [{'input': 'fire'}]}]}");
    uint64_t soul = add_soul(ai, "ass");
    EXPECT(count_switches(ai, soul) == 0);
    set_input(ai, "fire", soul, 0.9f);
    pass(ai, SECOND);
    EXPECT(follows(ai, soul, "flee"));

    set_input(ai, "fire", soul, 0);
    EXPECT_OK(read_content(ai,
                           "{'desires': [{'name': 'left', 'kinds': ['ass'], 'momentum': 0,"
                           " 'considerations': [{'input': 'x'}]},"
                           " {'name': 'right', 'kinds': ['ass'], 'momentum': 0, 'weight': 0.5}]}"));
    EXPECT(count_switches(ai, soul) > 50);
    lw_ai_destroy(ai);
}

TEST(a_nan_input_scores_0_and_shows_in_the_explanation)
{
    lw_ai *ai = make_ai(
        "{'inputs': [{'name': 'peace', 'drift': 1}], 'kinds': [{'name': 'deer'}], 'desires': ["
        " {'name': 'graze', 'kinds': ['deer'], 'weight': 0.1},"
        " {'name': 'flee', 'kinds': ['deer'], 'considerations': [{'input': 'peace', 'low': 1, "
        "'high': 0.5}]}]}");
    uint64_t deer = add_soul(ai, "deer");
    pass(ai, SECOND);
    EXPECT(follows(ai, deer, "flee") && !strstr(explanation(ai, deer), "NaN"));
    set_input(ai, "peace", deer, NAN);
    pass(ai, MINUTE);
    lw_ai_score score = score_of(ai, deer, "flee");
    lw_ai_reason reason;
    EXPECT_OK(lw_ai_list_reasons(ai, deer, &reason, sizeof reason, 1, NULL, &test_error));
    EXPECT(score.score == 0 && score.flags == LW_AI_SCORE_NAN);
    EXPECT(isnan(reason.value) && reason.response == 0 && strcmp(reason.input, "peace") == 0);
    ck_assert_str_eq(explanation(ai, deer), "deer #0, on day 0, 00:01: graze\n"
                                            "* graze: 0.125, from 1 x weight 0.1 x momentum 1.25\n"
                                            "  flee: 0, from 0 x weight 1; an input is NaN\n"
                                            "      peace NaN, linear: 0\n"
                                            "day 0, 00:00: chose flee at 1; cancelled, outscored\n"
                                            "day 0, 00:00: chose graze at 0.1; running\n");
    lw_ai_destroy(ai);
}

TEST(a_window_spans_midnight_on_any_calendar)
{
    lw_ai_desc desc = brisk_desc();
    desc.day_length = 24 * MINUTE;
    desc.time = -3 * desc.day_length;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(
        read_content(ai, "{'inputs': [{'name': 'late', 'initial': 1}], 'kinds': [{'name': 'owl'}],"
                         " 'desires': [{'name': 'hunt', 'kinds': ['owl'], 'momentum': 0,"
                         "  'considerations': [{'input': 'hour', 'offset': 'late',"
                         "   'curve': 'window', 'from': 21, 'to': 3, 'width': 2}]}]}"));
    uint64_t owl = add_soul(ai, "owl");
    for (int hour = 0; hour < 24; hour++, pass(ai, MINUTE)) {
        double wanted = hour <= 4 || hour >= 22 ? 1 : hour == 5 || hour == 21 ? 0.5 : 0;
        EXPECT(score_of(ai, owl, "hunt").score == wanted, "%d", hour);
    }
    lw_ai_destroy(ai);
}

TEST(a_desire_cools_after_it_is_done)
{
    lw_ai *ai =
        make_ai("{'kinds': [{'name': 'cock'}], 'desires': [{'name': 'crow', 'kinds': ['cock'],"
                " 'cooldown': 60, 'actions': [{'type': 'wait', 'seconds': 5}]}]}");
    uint64_t cock = add_soul(ai, "cock");
    pass(ai, 30 * SECOND);
    lw_ai_score score = score_of(ai, cock, "crow");
    EXPECT(score.flags == LW_AI_SCORE_COOLING && score.score == 0 && score.ready == 66 * SECOND);
    pass(ai, 36 * SECOND);
    EXPECT(follows(ai, cock, NULL));
    pass(ai, SECOND);
    EXPECT(follows(ai, cock, "crow"));
    lw_ai_destroy(ai);
}

TEST(a_need_drifts_at_its_rate_however_short_the_tick)
{
    lw_ai_desc desc = brisk_desc();
    desc.tick = 1000; /* A step is then less than a float can add to 0.5. */
    desc.period = 3;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(
        read_content(ai, "{'inputs': [{'name': 'thirst', 'initial': 0.5, 'drift': 0.03},"
                         " {'name': 'wit', 'initial': 5, 'drift': -900, 'least': 2, 'most': 9}]}"));
    uint64_t soul = add_soul(ai, NULL);
    pass(ai, MINUTE);
    EXPECT(fabs(input_of(ai, "thirst", soul) - 0.5005) < 1e-6 && input_of(ai, "wit", soul) == 2);
    lw_ai_destroy(ai);
}

TEST(chance_picks_among_the_best_few_by_score_and_then_holds)
{
    lw_ai *ai = make_ai("{'kinds': [{'name': 'a', 'choices': 2, 'cutoff': 0},"
                        "           {'name': 'b', 'choices': 8, 'cutoff': 0.2}], 'desires': ["
                        " {'name': '0', 'kinds': ['a', 'b'], 'weight': 99},"
                        " {'name': '1', 'kinds': ['a', 'b'], 'tier': 1, 'weight': 1},"
                        " {'name': '2', 'kinds': ['a', 'b'], 'tier': 1, 'weight': 3},"
                        " {'name': '3', 'kinds': ['a', 'b'], 'tier': 1, 'weight': 6},"
                        " {'name': '4', 'kinds': ['a', 'b'], 'weight': 99}]}");
    uint64_t souls[2000];
    int counts[2][5] = {{0}};
    for (int i = 0; i < 2000; i++)
        souls[i] = add_soul(ai, i % 2 ? "a" : "b");
    pass(ai, 20 * SECOND);
    for (int i = 0; i < 2000; i++) {
        size_t choices;
        EXPECT_OK(lw_ai_list_choices(ai, souls[i], NULL, 0, 0, &choices, &test_error));
        EXPECT(choices == 1);
        counts[i % 2][*soul_of(ai, souls[i]).desire - '0']++;
    }
    for (int kind = 0; kind < 2; kind++)
        EXPECT(counts[kind][2] + counts[kind][3] == 1000 && fabs(counts[kind][2] - 333.0) < 50);
    lw_ai_destroy(ai);
}

TEST(souls_take_turns_and_each_has_one_a_period)
{
    lw_ai_desc desc = brisk_desc();
    desc.period = 4;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(read_content(ai, "{'inputs': [{'name': 'n', 'most': 99}], 'kinds': [{'name': 'a'}],"
                               " 'desires': [{'name': 'count', 'kinds': ['a'],"
                               "  'actions': [{'type': 'change', 'input': 'n'}]}]}"));
    uint64_t souls[1000];
    for (int i = 0; i < 1000; i++)
        souls[i] = add_soul(ai, "a");
    for (int tick = 0; tick < 12; tick++) {
        size_t count;
        pass(ai, SECOND);
        events_of(ai, &count);
        EXPECT(count > 200 && count < 300);
    }
    for (int i = 0; i < 1000; i++)
        EXPECT(input_of(ai, "n", souls[i]) == 3);
    lw_ai_destroy(ai);
}

TEST(a_soul_shuns_only_those_that_it_fears_and_only_when_near)
{
    lw_ai *ai = make_ai(
        "{'inputs': [{'name': 'fear', 'type': 'pair'}], 'kinds': [{'name': 'man'}],"
        " 'desires': [{'name': 'shun', 'kinds': ['man'], 'among': 'fear',"
        "  'considerations': [{'input': 'fear'}, {'input': 'distance', 'from': 50, 'to': 0}]}]}");
    uint64_t men[3] = {add_soul(ai, "man"), add_soul(ai, "man"), add_soul(ai, "man")};
    EXPECT_OK(lw_ai_set_positions(ai, &men[2], (double[]){0, 60, 80}, 1, &test_error));
    EXPECT_OK(lw_ai_set_pairs(ai, "fear", &men[0], &men[2], (float[]){1}, 1, &test_error));
    pass(ai, SECOND);
    EXPECT(follows(ai, men[0], NULL));
    EXPECT_OK(lw_ai_set_positions(ai, &men[2], (double[]){0, 6, 8}, 1, &test_error));
    pass(ai, SECOND);
    EXPECT(soul_of(ai, men[0]).target == men[2] && follows(ai, men[1], NULL));
    EXPECT(score_of(ai, men[1], "shun").flags == LW_AI_SCORE_NO_TARGET);

    EXPECT_OK(lw_ai_set_pairs(ai, "fear", &men[0], &men[1], (float[]){1}, 1, &test_error));
    EXPECT_OK(lw_ai_set_pairs(ai, "fear", &men[0], &men[2], NULL, 1, &test_error));
    pass(ai, SECOND);
    EXPECT(soul_of(ai, men[0]).target == men[1]);
    EXPECT_OK(lw_ai_remove_souls(ai, &men[1], 1, &test_error));
    uint64_t heir = add_soul(ai, "man");
    float fear;
    EXPECT_OK(lw_ai_get_pairs(ai, "fear", &men[0], &heir, 1, &fear, &test_error));
    pass(ai, SECOND);
    EXPECT((uint32_t)heir == (uint32_t)men[1] && fear == 0 && follows(ai, men[0], NULL));
    lw_ai_destroy(ai);
}

/* Odd souls want the soul that `user` points to; without one it fails. */
static int32_t court(void *user, const lw_ai *ai, const uint64_t *souls, size_t count,
                     float *scores, uint64_t *targets)
{
    (void)ai;
    for (size_t i = 0; user && i < count; i++) {
        scores[i] = souls[i] % 2 ? 3 : NAN;
        targets[i] = *(const uint64_t *)user;
    }
    return !user;
}

TEST(a_callback_scores_a_desire_and_names_its_target)
{
    lw_ai_desc desc = brisk_desc();
    desc.period = 2;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
    EXPECT_OK(
        read_content(ai, "{'kinds': [{'name': 'a'}], 'desires': [{'name': 'idle', 'kinds': ['a']},"
                         " {'name': 'sigh', 'kinds': ['a'], 'callback': 'love', 'weight': 0.1},"
                         " {'name': 'woo', 'kinds': ['a'], 'callback': 'love'}]}"));
    uint64_t souls[300];
    for (int i = 0; i < 300; i++)
        souls[i] = add_soul(ai, "a");
    uint64_t hash = lw_ai_hash(ai);
    EXPECT_ERROR(lw_ai_advance(ai, SECOND, &test_error), LW_ERROR_NOT_FOUND, "\"love\"");
    EXPECT_ERROR(lw_ai_bind(ai, "hate", court, NULL, &test_error), LW_ERROR_NOT_FOUND, "hate");
    EXPECT_OK(lw_ai_bind(ai, "love", court, NULL, &test_error));
    EXPECT_ERROR(lw_ai_advance(ai, SECOND, &test_error), LW_ERROR_CALLBACK, "\"love\" failed");
    EXPECT(lw_ai_hash(ai) == hash);
    EXPECT_OK(lw_ai_bind(ai, "love", court, souls, &test_error));
    pass(ai, 2 * SECOND);
    for (int i = 0; i < 300; i++)
        EXPECT(i % 2 ? follows(ai, souls[i], "woo") && soul_of(ai, souls[i]).target == souls[0]
                     : follows(ai, souls[i], "idle"));
    EXPECT(score_of(ai, souls[1], "woo").answer == 3);
    EXPECT(score_of(ai, souls[2], "woo").flags & LW_AI_SCORE_NAN);
    lw_ai_destroy(ai);
}

static uint64_t run_crowd(uint32_t threads, int64_t stride)
{
    lw_context *context = test_context(threads, LW_SIMD_BEST);
    lw_ai_desc desc = brisk_desc();
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(context, &desc, &ai, &test_error));
    EXPECT_OK(read_content(ai,
                           "{'inputs': [{'name': 'x', 'spread': 1, 'drift': 200}],"
                           " 'kinds': [{'name': 'a', 'choices': 2}], 'desires': ["
                           " {'name': 'rest', 'kinds': ['a'], 'weight': 0.6},"
                           " {'name': 'vent', 'kinds': ['a'], 'considerations': [{'input': 'x'}],"
                           "  'actions': [{'type': 'change', 'input': 'x', 'amount': -0.5}]}]}"));
    for (int i = 0; i < 7000; i++)
        add_soul(ai, "a");
    uint64_t hash = 0;
    for (int64_t time = stride; time <= 6 * SECOND; time += stride) {
        size_t count;
        EXPECT_OK(lw_ai_advance(ai, time, &test_error));
        const lw_ai_event *events = events_of(ai, &count);
        for (size_t i = 0; i < count; i++)
            hash = lw_random(hash, events[i].soul, (uint64_t)events[i].time);
    }
    EXPECT(hash != 0);
    hash ^= lw_ai_hash(ai);
    lw_ai_destroy(ai);
    lw_context_destroy(context);
    return hash;
}

THREAD_TEST(events_come_in_one_order_for_any_threads_and_any_cuts)
{
    EXPECT(run_crowd(1, 6 * SECOND) == run_crowd(3, 400000));
}

TEST(time_is_counted_by_system_only_on_request)
{
    lw_ai *ai = make_ai("{'kinds': [{'name': 'a'}], 'desires': [{'name': 'be', 'kinds': ['a']}]}");
    add_soul(ai, "a");
    lw_ai_timings timings;
    pass(ai, MINUTE);
    EXPECT_OK(lw_ai_get_timings(ai, &timings, sizeof timings));
    EXPECT(timings.ticks == 0 && timings.scoring == 0);
    EXPECT_OK(lw_ai_set_timing(ai, 1));
    pass(ai, HOUR);
    EXPECT_OK(lw_ai_get_timings(ai, &timings, sizeof timings));
    EXPECT(timings.ticks == 3600 && timings.scoring > 0 && timings.actions > 0);
    lw_ai_destroy(ai);
}

TEST(distance_goes_the_shorter_way_round_a_map_that_wraps)
{
    lw_roads *roads;
    lw_traffic *traffic;
    lw_roads_desc map = {sizeof map, 0, 1000, 500};
    EXPECT_OK(lw_roads_create(NULL, &map, &roads, &test_error));
    lw_traffic_desc rules;
    lw_traffic_desc_init(&rules, sizeof rules);
    rules.roads = roads;
    EXPECT_OK(lw_traffic_create(NULL, &rules, &traffic, &test_error));
    for (int own = 0; own < 2; own++) {
        lw_ai_desc desc = brisk_desc();
        desc.traffic = own ? NULL : traffic;
        desc.wrap_x = own * map.wrap_x;
        desc.wrap_z = own * map.wrap_z;
        lw_ai *ai;
        EXPECT_OK(lw_ai_create(NULL, &desc, &ai, &test_error));
        EXPECT_OK(read_content(ai, "{'kinds': [{'name': 'man'}], 'desires': [{'name': 'greet',"
                                   " 'kinds': ['man'], 'targets': 'man',"
                                   " 'considerations': [{'input': 'distance'}]}]}"));
        lw_ai_soul_desc men[2] = {{sizeof *men, .position = {10, 0, 490}, .kind = "man"},
                                  {sizeof *men, .position = {980, 0, 30}, .kind = "man"}};
        uint64_t ids[2];
        lw_ai_reason reason;
        EXPECT_OK(lw_ai_add_souls(ai, men, 2, ids, &test_error));
        EXPECT_OK(lw_ai_list_reasons(ai, ids[0], &reason, sizeof reason, 1, NULL, &test_error));
        EXPECT(reason.value == 50);
        lw_ai_destroy(ai);
    }
    lw_traffic_destroy(traffic);
    lw_roads_destroy(roads);
}
