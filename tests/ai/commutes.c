/* The built-in town on its streets. */
#include "fixtures.h"

static lw_traffic_info traffic_of(const town *t)
{
    lw_traffic_info info;
    EXPECT_OK(lw_traffic_get_info(t->traffic, &info, sizeof info));
    return info;
}

static int64_t total_held(const town *t, const char *good)
{
    int64_t total = held(t->ai, good, t->bakery);
    for (size_t i = 0; i < TOWN_SHOPS; i++)
        total += held(t->ai, good, t->shops[i]);
    for (size_t i = 0; i < t->count; i++)
        total += held(t->ai, good, t->people[i]);
    return total;
}

typedef struct diary {
    int64_t *set_out; /* By a soul's index. */
    int64_t longest_journey, baked, eaten;
    double abroad[24]; /* Hours on the streets, by the hour of setting out. */
} diary;

static void note_events(const town *t, diary *d)
{
    size_t count;
    const lw_ai_event *events = events_of(t->ai, &count);
    for (const lw_ai_event *e = events; e < events + count; e++) {
        int64_t *set_out = &d->set_out[(uint32_t)e->soul];
        d->baked += e->type == LW_AI_ACTION_MAKE ? e->amount : 0;
        d->eaten += e->type == LW_AI_ACTION_USE ? e->amount : 0;
        if (e->type != LW_AI_ACTION_GO)
            continue;
        EXPECT(e->state != LW_AI_FAILED, "cause %u", e->cause);
        if (*set_out) {
            d->abroad[*set_out / HOUR % 24] += (double)(e->time - *set_out) / HOUR;
            if (e->time - *set_out > d->longest_journey)
                d->longest_journey = e->time - *set_out;
        }
        *set_out = e->state == LW_AI_RUNNING ? e->time : 0;
    }
}

static void expect_all_in(const town *t, const uint64_t *buildings)
{
    for (size_t i = 0; i < t->count; i++)
        EXPECT(soul_of(t->ai, t->people[i]).building == buildings[i], "%s",
               explanation(t->ai, t->people[i]));
    EXPECT(traffic_of(t).journey_count == 0 && traffic_of(t).reserved_count == 0);
}

static void live_a_week(size_t people, int64_t tick, bool on_planet)
{
    town t = make_town(NULL, people, 0, tick, on_planet);
    int64_t money = total_held(&t, "money"), bread = total_held(&t, "bread");
    diary d = {.set_out = test_alloc(people + TOWN_SHOPS + 1, sizeof *d.set_out)};
    for (int hour = 1; hour <= 7 * 24; hour++) {
        pass(t.ai, HOUR);
        note_events(&t, &d);
        if (hour % 24 == 3 || hour % 24 == 12)
            expect_all_in(&t, hour % 24 == 3 ? t.homes : t.workplaces);
        for (size_t i = 0; hour % 24 == 3 && i < people; i++)
            EXPECT(follows(t.ai, t.people[i], "sleep"));
    }
    EXPECT(total_held(&t, "money") == money);
    EXPECT(total_held(&t, "bread") == bread + d.baked - d.eaten);
    EXPECT(ledger_of(t.ai, "bread").held == (uint64_t)total_held(&t, "bread"));
    double meals = (double)d.eaten / 7 / (double)people;
    EXPECT(meals > 2.3 && meals < 3.3, "%g", meals);
    /* Across the town is 1.6 km, or 19 minutes on foot. */
    EXPECT(d.longest_journey < 35 * MINUTE, "%g", (double)d.longest_journey / MINUTE);
    double morning = d.abroad[7] + d.abroad[8], evening = d.abroad[17] + d.abroad[18];
    for (int hour = 0; hour < 24; hour++) {
        bool peak = hour == 7 || hour == 8 || hour == 17 || hour == 18;
        EXPECT(peak || fmin(morning, evening) / 2 > 2 * d.abroad[hour], "%g and %g, but %g at %d",
               morning, evening, d.abroad[hour], hour);
    }
    free_town(&t);
}

TEST(over_a_week_everyone_gets_to_work_and_home_and_the_books_balance)
{
    live_a_week(30, 4 * SECOND, false);
}

LONG_TEST(over_a_week_a_thousand_people_commute_without_gridlock)
{
    live_a_week(1000, SECOND / 4, false);
}

LONG_TEST(over_a_week_people_commute_on_a_planet)
{
    live_a_week(200, SECOND, true);
}

TEST(people_start_where_they_would_be_at_that_hour)
{
    for (int hour = 3; hour <= 12; hour += 9) {
        town t = make_town(NULL, 20, 5 * DAY + hour * HOUR, SECOND, true);
        EXPECT_OK(lw_ai_place_souls(t.ai, t.people, t.count, &test_error));
        pass(t.ai, MINUTE);
        expect_all_in(&t, hour == 3 ? t.homes : t.workplaces);
        free_town(&t);
    }
}

/* Goes on until the second person, who has a car, is driving to work. */
static town drive_to_work(void)
{
    town t = make_town(NULL, 2, 10 * HOUR, SECOND, false);
    set_input(t.ai, "hunger", t.people[1], 0);
    lw_traffic_pose pose = {0};
    while (pose.stage != LW_TRAFFIC_DRIVING) {
        EXPECT(time_of(t.ai) < 11 * HOUR);
        pass(t.ai, SECOND);
        EXPECT_OK(lw_traffic_poses(t.traffic, &t.vehicles[1], 1, &pose, sizeof pose));
    }
    lw_ai_soul driver = soul_of(t.ai, t.people[1]);
    EXPECT(hypot(driver.position[0] - pose.position[0], driver.position[2] - pose.position[2]) < 1);
    EXPECT(traffic_of(&t).reserved_count == 1);
    return t;
}

static void expect_stranded(town *t, uint32_t cause)
{
    size_t count, failures = 0;
    EXPECT(traffic_of(t).reserved_count == 0 && traffic_of(t).driving_count == 0);
    pass(t->ai, SECOND);
    const lw_ai_event *events = events_of(t->ai, &count);
    for (size_t i = 0; i < count; i++)
        failures += events[i].soul == t->people[1] && events[i].type == LW_AI_ACTION_GO &&
                    events[i].state == LW_AI_FAILED && events[i].cause == cause;
    EXPECT(failures == 1);
}

TEST(removing_a_driver_fails_the_journey_and_frees_the_parking_place)
{
    town t = drive_to_work();
    uint32_t travellers = traffic_of(&t).traveller_count;
    EXPECT_OK(lw_ai_remove_souls(t.ai, &t.people[1], 1, &test_error));
    expect_stranded(&t, LW_AI_CAUSE_GONE);
    EXPECT(traffic_of(&t).traveller_count == travellers - 1);
    free_town(&t);
}

TEST(removing_a_vehicle_fails_the_journey_and_its_driver_walks_later)
{
    town t = drive_to_work();
    EXPECT_OK(lw_traffic_remove(t.traffic, &t.vehicles[1], 1, &test_error));
    expect_stranded(&t, LW_AI_CAUSE_GONE);
    pass(t.ai, HOUR);
    expect_all_in(&t, t.workplaces);
    free_town(&t);
}

TEST(removing_a_building_fails_the_journey_there_and_people_go_home)
{
    for (int directly = 0; directly < 2; directly++) {
        town t = drive_to_work();
        EXPECT_OK(directly ? lw_traffic_remove(t.traffic, t.workplaces, 1, &test_error)
                           : lw_ai_remove_buildings(t.ai, t.workplaces, 2, &test_error));
        expect_stranded(&t, LW_AI_CAUSE_GONE);
        pass(t.ai, 15 * HOUR);
        expect_all_in(&t, t.homes);
        free_town(&t);
    }
}

TEST(of_two_who_want_the_last_parking_place_one_gets_it_and_the_other_is_told)
{
    town t = make_town(NULL, 12, 0, SECOND, false);
    EXPECT_OK(read_content(t.ai,
                           "{'desires': [{'name': 'call', 'tier': 9, 'retry': 9999, 'actions':"
                           " [{'type': 'go', 'link': 'workplace', 'vehicle': 'vehicle'}]}]}"));
    /* The second person's home has one place, once the car that stands there is gone. */
    EXPECT_OK(lw_traffic_remove(t.traffic, &t.vehicles[1], 1, &test_error));
    uint64_t callers[2] = {t.people[3], t.people[5]};
    EXPECT_OK(lw_ai_set_desire(t.ai, "call", callers, 2, 1, &test_error));
    for (int i = 0; i < 2; i++)
        set_link(t.ai, "workplace", callers[i], t.homes[1]);
    pass(t.ai, 3 * SECOND);
    EXPECT(last_event(t.ai, callers[1]).cause == LW_AI_CAUSE_TAKEN);
    pass(t.ai, 20 * MINUTE);
    EXPECT(soul_of(t.ai, callers[0]).building == t.homes[1]);
    EXPECT(soul_of(t.ai, callers[1]).building == t.homes[5]);
    free_town(&t);
}

TEST(a_save_in_mid_journey_goes_on_identically_however_time_is_cut)
{
    town t = make_town(NULL, 80, 17 * HOUR, SECOND, false);
    EXPECT_OK(lw_ai_advance(t.ai, 17 * HOUR + 70 * SECOND + 12345, &test_error));
    EXPECT(traffic_of(&t).driving_count > 5 && traffic_of(&t).journey_count > 40);
    EXPECT_OK(lw_ai_cancel(t.ai, t.people, 5, &test_error));
    town copy = copy_town(&t);
    EXPECT(lw_ai_hash(copy.ai) == lw_ai_hash(t.ai));
    EXPECT_OK(lw_ai_advance(t.ai, 19 * HOUR, &test_error));
    for (int64_t time = 17 * HOUR + 71 * SECOND; time < 19 * HOUR; time += 1700003)
        EXPECT_OK(lw_ai_advance(copy.ai, time, &test_error));
    EXPECT_OK(lw_ai_advance(copy.ai, 19 * HOUR, &test_error));
    EXPECT(lw_ai_hash(copy.ai) == lw_ai_hash(t.ai));
    EXPECT(lw_traffic_hash(copy.traffic) == lw_traffic_hash(t.traffic));
    free_town(&copy);
    free_town(&t);
}

TEST(people_buy_at_the_shop_that_they_like)
{
    town t = make_town(NULL, 10, 19 * HOUR + 30 * MINUTE, SECOND, false);
    for (size_t i = 0; i < t.count; i++) {
        give(t.ai, "bread", t.people[i], -held(t.ai, "bread", t.people[i]));
        EXPECT_OK(
            lw_ai_set_pairs(t.ai, "liking", &t.people[i], &t.shops[i % 2], (float[]){1}, 1, NULL));
        EXPECT_OK(lw_ai_set_pairs(t.ai, "liking", &t.people[i], &t.shops[1 - i % 2],
                                  (float[]){0.2f}, 1, NULL));
    }
    give(t.ai, "bread", t.shops[0], 100);
    give(t.ai, "bread", t.shops[1], 100);
    pass(t.ai, 10 * SECOND);
    for (size_t i = 0; i < t.count; i++)
        EXPECT(soul_of(t.ai, t.people[i]).target == t.shops[i % 2]);
    pass(t.ai, HOUR);
    for (size_t i = 0; i < t.count; i++)
        EXPECT(held(t.ai, "money", t.people[i]) == 200 - 6 * 30);
    free_town(&t);
}
