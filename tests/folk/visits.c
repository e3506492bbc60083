/* Who wakes as viewers come and go, and that nothing is lost on the way. */
#include "borough.h"

static const char *const fluids[] = {"money", "people", "food", "grain", "cloth"};
#define FLUIDS (sizeof fluids / sizeof *fluids)

/* Visits are of any length, so many are broken off while people are still waking or leaving. */
static void come_and_go(uint32_t population, int visits, int64_t longest)
{
    borough b = make_borough(NULL, population, HOUR / 4);
    uint64_t neighbour = add_town(b.realm, "Byford", 3 * population, 9000), added[FLUIDS];
    lw_realm_town other;
    EXPECT_OK(lw_realm_get_town(b.realm, neighbour, &other, sizeof other));
    lw_roads_line_desc road;
    lw_roads_line_desc_init(&road, sizeof road);
    road.from = b.town.node;
    road.to = other.node;
    road.speed = 100;
    EXPECT_OK(lw_roads_add_lines(b.modules.roads, &road, 1, NULL, &test_error));
    for (size_t i = 0; i < FLUIDS; i++)
        added[i] = balance_of(&b, fluids[i]).added;

    size_t most = 0;
    for (int round = 0; round < 2 * visits; round++) {
        uint64_t key = (uint64_t)round;
        if (!b.viewer)
            EXPECT_OK(lw_realm_add_viewer(b.realm, far_away, 150, &b.viewer, &test_error));
        move_to(&b, round % 2 ? far_away : round % 6 ? b.town.position : other.position);
        if (round % 14 == 13) {
            EXPECT_OK(lw_realm_remove_viewer(b.realm, b.viewer, &test_error));
            b.viewer = 0;
        }
        pass(&b, (int64_t)(pow(test_chance(1, key), 3) * (double)longest));
        for (size_t i = 0; i < FLUIDS; i++)
            EXPECT(balance_of(&b, fluids[i]).added == added[i], "%s, round %d", fluids[i], round);
        size_t souls = count_people(&b);
        EXPECT(balance_of(&b, "people").souls == souls * LW_CIRCUIT_UNIT);
        most = souls > most ? souls : most;
    }
    pass(&b, 10 * SECOND);
    EXPECT(most >= population && is_deserted(&b) && count_people(&b) == 0);
    EXPECT(fabs(population_of(&b) / (double)population - 1) < 0.1, "%u", population_of(&b));
    lw_realm_destroy(b.realm);
}

TEST(people_goods_and_money_balance_while_a_viewer_comes_and_goes)
{
    come_and_go(60, 25, 60 * SECOND);
}

LONG_TEST(people_goods_and_money_balance_over_a_thousand_visits)
{
    come_and_go(400, 1000, 120 * SECOND);
}

TEST(waking_leaves_a_town_its_population_and_its_wealth)
{
    borough b = make_borough(NULL, 300, DAY);
    pass(&b, MINUTE);
    lw_realm_balance money = balance_of(&b, "money");
    uint32_t population = population_of(&b);
    visit(&b, 1000);
    EXPECT(count_people(&b) == population && population_of(&b) == population);
    lw_realm_balance shared = balance_of(&b, "money");
    EXPECT(shared.souls > 0 && shared.souls + shared.circuit == money.circuit);
    move_to(&b, far_away);
    settle(&b);
    EXPECT(population_of(&b) == population && balance_of(&b, "money").circuit == money.circuit);
    lw_realm_destroy(b.realm);
}

static lw_structure_plot *plots_of(const borough *b, size_t *count)
{
    const lw_structure_plan *plan = lw_realm_town_plan(b->realm, b->town.id);
    EXPECT_OK(lw_structure_plan_list_plots(plan, NULL, 0, 0, count));
    lw_structure_plot *plots = test_alloc(*count, sizeof *plots);
    EXPECT_OK(lw_structure_plan_list_plots(plan, plots, sizeof *plots, *count, NULL));
    return plots;
}

/* The farthest home that has souls, and the nearest that has none. */
static void find_edge(const borough *b, const double *eye, double *farthest, double *nearest)
{
    size_t count;
    const lw_structure_plot *plots = plots_of(b, &count);
    bool *awake = test_alloc(count, sizeof *awake);
    crowd all = people_of(b);
    for (size_t i = 0; i < all.count; i++)
        awake[all.at[i].home] = true;
    *farthest = 0;
    *nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (awake[i])
            *farthest = fmax(*farthest, distance(plots[i].door, eye));
        else if (plots[i].people > 1)
            *nearest = fmin(*nearest, distance(plots[i].door, eye));
    }
}

static void expect_no_flicker(const borough *b, const double *eye)
{
    const double aside[3] = {eye[0] + 4, eye[1], eye[2]};
    for (int i = 0; i < 2; i++) {
        move_to(b, i ? eye : aside);
        settle(b);
    }
    crowd before = people_of(b);
    for (int i = 0; i < 10; i++) {
        move_to(b, i % 2 ? eye : aside);
        pass(b, 3 * TICK);
    }
    EXPECT(count_people(b) == before.count);
    for (size_t i = 0; i < before.count; i++)
        EXPECT(person_of(b, before.at[i].id).soul == before.at[i].soul);
}

TEST(a_city_wakes_only_the_homes_within_reach_and_a_few_dozen_people_in_a_tick)
{
    borough b = make_borough(NULL, 56000, DAY);
    const double eye[3] = {300, 0, 100};
    EXPECT_OK(lw_realm_add_viewer(b.realm, eye, 70, &b.viewer, &test_error));
    for (int tick = 0; tick < 60; tick++) {
        size_t before = count_people(&b);
        pass(&b, TICK);
        EXPECT(count_people(&b) <= before + 32);
    }
    double farthest, nearest;
    find_edge(&b, eye, &farthest, &nearest);
    EXPECT(count_people(&b) > 200 && farthest <= 70 && nearest > 70);
    expect_no_flicker(&b, eye);
    lw_realm_destroy(b.realm);
}

TEST(at_the_bound_the_nearest_homes_are_awake_wherever_the_viewer_walks)
{
    borough b = make_borough(NULL, 6000, DAY);
    EXPECT_OK(lw_realm_set_max_souls(b.realm, 300, &test_error));
    visit(&b, 5000);
    double eye[3] = {0}, farthest, nearest;
    for (; eye[0] < 200; eye[0] += 4) {
        move_to(&b, eye);
        pass(&b, 4 * TICK);
        EXPECT(count_people(&b) <= 300);
    }
    settle(&b);
    find_edge(&b, viewer_of(&b).position, &farthest, &nearest);
    EXPECT(count_people(&b) > 270 && farthest <= 1.25 * nearest, "%g, %g", farthest, nearest);
    expect_no_flicker(&b, eye);
    EXPECT_OK(lw_realm_set_max_souls(b.realm, 5, &test_error));
    settle(&b);
    EXPECT(count_people(&b) > 0 && count_people(&b) <= 5);
    lw_realm_destroy(b.realm);
}

TEST(two_viewers_share_the_people_near_both)
{
    borough b = make_borough(NULL, 100, DAY);
    visit(&b, 500);
    crowd before = people_of(&b);
    uint64_t second;
    EXPECT_OK(lw_realm_add_viewer(b.realm, b.town.position, 500, &second, &test_error));
    settle(&b);
    EXPECT_OK(lw_realm_remove_viewer(b.realm, b.viewer, &test_error));
    settle(&b);
    EXPECT(count_people(&b) == before.count);
    EXPECT(person_of(&b, before.at[0].id).soul == before.at[0].soul);
    lw_realm_destroy(b.realm);
}

TEST(someone_whom_a_viewer_follows_from_home_does_not_vanish)
{
    borough b = make_borough(NULL, 3000, DAY);
    wait_for(&b, 12);
    visit(&b, 50);
    crowd all = people_of(&b);
    const lw_realm_person *afield = all.at;
    for (size_t i = 0; i < all.count; i++) {
        if (distance(all.at[i].position, b.town.position) >
            distance(afield->position, b.town.position))
            afield = &all.at[i];
    }
    EXPECT(distance(afield->position, b.town.position) > 130);
    move_to(&b, afield->position);
    settle(&b);
    EXPECT(person_of(&b, afield->id).soul == afield->soul);
    lw_realm_destroy(b.realm);
}

TEST(without_souls_wired_nobody_wakes_and_those_awake_are_fluid_again)
{
    borough b = make_borough(NULL, 100, DAY);
    EXPECT_OK(lw_realm_set_wiring(b.realm, LW_REALM_SOULS, &test_error));
    visit(&b, 500);
    EXPECT(is_deserted(&b));
    EXPECT_OK(lw_realm_set_wiring(b.realm, 0, &test_error));
    settle(&b);
    EXPECT(count_people(&b) >= 99);
    EXPECT_OK(lw_realm_set_wiring(b.realm, LW_REALM_SOULS, &test_error));
    settle(&b);
    EXPECT(is_deserted(&b) && count_people(&b) == 0);
    lw_realm_destroy(b.realm);
}
