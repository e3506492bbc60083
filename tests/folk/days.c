/* How souls live: their hours, their feet and their livelihood. */
#include "borough.h"

static double share_following(const borough *b, const char *desire)
{
    crowd all = people_of(b);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        count += follows(b, all.at[i].soul, desire);
    return (double)count / (double)all.count;
}

static double share_at_home(const borough *b)
{
    crowd all = people_of(b);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        uint64_t home;
        EXPECT_OK(lw_ai_get_links(b->modules.ai, "home", &all.at[i].soul, 1, &home, NULL));
        count += soul_of(b, all.at[i].soul).building == home;
    }
    return (double)count / (double)all.count;
}

static void expect_night_and_day(borough *b, double midnight)
{
    wait_for(b, midnight + 1);
    visit(b, 150);
    EXPECT(share_at_home(b) == 1 && share_following(b, "sleep") == 1);
    EXPECT_OK(lw_realm_remove_viewer(b->realm, b->viewer, &test_error));
    wait_for(b, midnight + 11);
    visit(b, 150);
    EXPECT(share_at_home(b) < 0.5 && share_following(b, "work") > 0.3);
}

TEST(people_start_where_they_would_be_at_that_hour)
{
    borough b = make_borough(NULL, 200, DAY);
    expect_night_and_day(&b, 0);
    lw_realm_destroy(b.realm);
}

static double distance_to_street(const double *at, const lw_structure_street *street)
{
    const double *a = street->ends[0], *b = street->ends[1];
    double along = 0, length = distance(a, b), nearest[3];
    for (int i = 0; i < 3; i++)
        along += (at[i] - a[i]) * (b[i] - a[i]) / (length * length);
    for (int i = 0; i < 3; i++)
        nearest[i] = a[i] + (b[i] - a[i]) * fmin(fmax(along, 0), 1);
    return distance(at, nearest);
}

TEST(people_walk_along_the_streets_at_a_walking_pace)
{
    borough b = make_borough(NULL, 300, DAY);
    lw_structure_street streets[256];
    size_t street_count, walking = 0;
    EXPECT_OK(lw_structure_plan_list_streets(lw_realm_town_plan(b.realm, b.town.id), streets, 256,
                                             &street_count));
    wait_for(&b, 10);
    visit(&b, 500);
    for (int look = 0; look < 10; look++) {
        pass(&b, MINUTE);
        crowd all = people_of(&b);
        pass(&b, SECOND / 4);
        for (const lw_realm_person *p = all.at; p < all.at + all.count; p++) {
            double outside = INFINITY;
            for (size_t i = 0; i < street_count; i++)
                outside = fmin(outside,
                               distance_to_street(p->position, &streets[i]) - streets[i].width / 2);
            EXPECT(outside < 2, "%g m", outside); /* Doors are 1.8 m back. */
            EXPECT(distance(p->position, person_of(&b, p->id).position) < 1);
            walking += p->flags & LW_REALM_OUTDOORS && p->speed > 1;
        }
    }
    EXPECT(walking > 150, "%zu", walking);
    lw_realm_destroy(b.realm);
}

static borough make_small_planet(int32_t spin)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = 20000;
    planet.radius = 7700;
    planet.spin = spin;
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.planet_desc = &planet;
    desc.years = 300;
    borough b = {0};
    EXPECT_OK(lw_realm_create(NULL, &desc, &b.realm, &test_error));
    EXPECT_OK(lw_realm_get_modules(b.realm, &b.modules, sizeof b.modules));
    size_t count;
    lw_realm_town *towns = test_alloc(2000, sizeof *towns);
    EXPECT_OK(lw_realm_list_towns(b.realm, towns, sizeof *towns, 2000, &count));
    for (size_t i = 0; i < count; i++) {
        bool off_meridian = fabs(towns[i].position[0]) > 0.8 * fabs(towns[i].position[2]);
        if (off_meridian && towns[i].radius > 0 && towns[i].population > b.town.population)
            b.town = towns[i];
    }
    EXPECT(b.town.population > 30);
    return b;
}

static double darkest_hour(const borough *b)
{
    lw_sky_view_desc view;
    EXPECT_OK(lw_realm_get_sky_view(b->realm, b->town.position, &view, sizeof view, &test_error));
    double darkest = 0, lowest = INFINITY;
    for (int hour = 0; hour < 24; hour++, view.time += HOUR) {
        lw_sky_body bodies[16];
        EXPECT_OK(lw_sky_list_bodies(b->modules.sky, &view, bodies, sizeof *bodies, 16, NULL,
                                     &test_error));
        lw_sky_body sun = bodies[0];
        darkest = sun.altitude < lowest ? hour : darkest;
        lowest = fmin(lowest, sun.altitude);
    }
    return darkest;
}

LONG_TEST(on_a_planet_people_keep_the_local_suns_hours_and_their_feet_on_the_ground)
{
    for (int32_t spin = -1; spin <= 1; spin += 2) {
        borough b = make_small_planet(spin);
        expect_night_and_day(&b, darkest_hour(&b));
        size_t outdoors = 0;
        for (int look = 0; look < 20; look++) {
            pass(&b, MINUTE);
            crowd all = people_of(&b);
            for (const lw_realm_person *p = all.at; p < all.at + all.count; p++) {
                lw_realm_place place;
                EXPECT_OK(lw_realm_places(b.realm, p->position, 1, &place, sizeof place, NULL));
                EXPECT(!(p->flags & LW_REALM_OUTDOORS) ||
                       distance(place.ground, p->position) < 0.05);
                outdoors += p->flags & LW_REALM_OUTDOORS;
            }
        }
        EXPECT(outdoors > 10);
        lw_realm_destroy(b.realm);
    }
}

static lw_realm_fortune fortune_of(const borough *b)
{
    lw_realm_fortune fortune;
    EXPECT_OK(lw_realm_get_fortune(b->realm, b->town.id, &fortune, sizeof fortune));
    return fortune;
}

static uint64_t meals_eaten(const borough *b)
{
    lw_ai_balance ledger;
    EXPECT_OK(lw_ai_get_balance(b->modules.ai, "bread", &ledger, sizeof ledger, &test_error));
    return ledger.consumed;
}

static bool is_near(double value, double reference, double share)
{
    return fabs(value - reference) <= share * reference;
}

/* The same town with no viewer is the measure. */
static void live_as_souls(uint32_t population, int days, int64_t day)
{
    borough b = make_borough(NULL, population, day), fluid = copy_borough(NULL, &b);
    visit(&b, 2000);
    double souls = (double)count_people(&b), money = (double)balance_of(&b, "money").souls;
    EXPECT(souls >= population - 1);
    wait_for(&b, 0);
    for (int i = 1; i < days; i++) {
        uint64_t before = meals_eaten(&b);
        pass(&b, day);
        double meals = (double)(meals_eaten(&b) - before) / souls;
        EXPECT(is_near(meals, 2, 0.15), "%g meals each on day %d", meals, i);
    }
    EXPECT(is_near((double)balance_of(&b, "money").souls, money, 0.5));
    EXPECT_OK(lw_realm_remove_viewer(b.realm, b.viewer, &test_error));
    for (int64_t span = day; span <= 30 * day; span += 29 * day) {
        pass(&b, span);
        pass(&fluid, now(&b) - now(&fluid));
        lw_realm_fortune got = fortune_of(&b), wanted = fortune_of(&fluid);
        EXPECT(is_near(population_of(&b), population_of(&fluid), 0.02));
        EXPECT(is_near(got.fed, wanted.fed, 0.05), "%g, not %g", got.fed, wanted.fed);
        EXPECT(is_near(got.employment, wanted.employment, 0.15), "%g, not %g", got.employment,
               wanted.employment);
        EXPECT(is_near(got.bread_price, wanted.bread_price, 0.25), "%g, not %g", got.bread_price,
               wanted.bread_price);
    }
    lw_realm_destroy(b.realm);
    lw_realm_destroy(fluid.realm);
}

TEST(a_hamlet_that_is_wholly_souls_feeds_itself)
{
    live_as_souls(40, 3, HOUR);
}

LONG_TEST(a_town_that_is_wholly_souls_for_a_month_neither_starves_nor_loses_its_economy)
{
    live_as_souls(400, 30, 3 * HOUR);
}
