/* From a drought to a price, a rumour and a load of grain; and what a cut road does to that. */
#include "country.h"

#define MOST_CARGOES 256
#define DROUGHT_DAYS 400

/* The hours at which each link was first seen, from 1; and sums from then on. */
typedef struct story {
    int poor, dear, heard, fed;
    double delivered;
    double calm_price, traded_price, lone_price;
} story;

typedef struct load {
    uint64_t merchant;
    int64_t grain;
} load;

static int64_t grain_of(const lw_realm_cargo *cargoes, size_t count, uint64_t merchant)
{
    for (size_t i = 0; i < count; i++) {
        if (cargoes[i].merchant == merchant && strcmp(cargoes[i].fluid, "grain") == 0)
            return cargoes[i].amount;
    }
    return 0;
}

/* Passes an hour, and gives the grain that merchants who came to `place` in it left there. */
static double pass_and_unload(lw_realm *realm, uint64_t place)
{
    lw_news *news = modules_of(realm).news;
    lw_realm_cargo cargoes[MOST_CARGOES];
    load bound[MOST_CARGOES];
    size_t count = 0, bound_count = 0;
    lw_news_subject who;
    EXPECT_OK(lw_realm_list_cargoes(realm, cargoes, sizeof *cargoes, MOST_CARGOES, &count));
    for (size_t i = 0; i < count; i++) {
        EXPECT_OK(lw_news_get_subject(news, cargoes[i].merchant, &who, sizeof who));
        if (who.destination == place && strcmp(cargoes[i].fluid, "grain") == 0)
            bound[bound_count++] = (load){who.id, cargoes[i].amount};
    }
    pass(realm, HOUR);
    EXPECT_OK(lw_realm_list_cargoes(realm, cargoes, sizeof *cargoes, MOST_CARGOES, &count));
    double left = 0;
    for (size_t i = 0; i < bound_count; i++) {
        int64_t sold = bound[i].grain - grain_of(cargoes, count, bound[i].merchant);
        EXPECT_OK(lw_news_get_subject(news, bound[i].merchant, &who, sizeof who));
        EXPECT(sold == 0 || who.at == place, "grain left a cart on the road");
        left += (double)sold / LW_CIRCUIT_UNIT;
    }
    return left;
}

static void first_at(int *first, bool holds, int hour)
{
    *first = *first || !holds ? *first : hour;
}

/* `realm` has the drought, beside one with no drought and one with no trade. It is destroyed. */
static void expect_the_chain(lw_realm *realm, uint64_t town, uint64_t next, double radius)
{
    pass(realm, 30 * DAY);
    lw_realm *calm = copy_of(realm);
    parch(realm, town, radius, DROUGHT_DAYS * DAY);
    lw_realm *lone = copy_of(realm);
    EXPECT_OK(lw_realm_set_wiring(lone, NO_WORKS | LW_REALM_TRADE, &test_error));
    int64_t journey = road_time(realm, town, next);
    uint64_t place = town_of(realm, town).place;
    story s = {0};
    double dear = INFINITY;
    for (int hour = 1; hour <= DROUGHT_DAYS * 24; hour++) {
        double left = pass_and_unload(realm, place);
        pass(calm, HOUR);
        pass(lone, HOUR);
        lw_realm_fortune fortune = fortune_of(realm, town), usual = fortune_of(calm, town);
        lw_news_account heard = price_known_at(realm, next, town, "grain");
        EXPECT(!heard.item || heard.age >= journey, "news outran the road");
        first_at(&s.poor, fortune.harvest < 0.7 * usual.harvest, hour);
        first_at(&s.dear, fortune.grain_price > 1.1 * usual.grain_price, hour);
        dear = hour == s.dear ? (double)now(realm) : dear;
        first_at(&s.heard, (double)heard.time >= dear && heard.amount > 1.1 * usual.grain_price,
                 hour);
        first_at(&s.fed, s.heard && left > 0, hour);
        s.delivered += s.heard ? left : 0;
        s.calm_price += s.fed ? usual.grain_price : 0;
        s.traded_price += s.fed ? fortune.grain_price : 0;
        s.lone_price += s.fed ? fortune_of(lone, town).grain_price : 0;
    }
    lw_circuit_census census;
    EXPECT_OK(lw_circuit_get_census(modules_of(realm).circuit, town_of(realm, town).city, NULL,
                                    &census, sizeof census));
    double days_fed = s.delivered * LW_CIRCUIT_UNIT / (double)census.people;
    printf("days: poor harvest %d, dear %d, heard %d, grain %d; %.0f days' food came; "
           "price %.2f times the usual, and %.2f with no trade\n",
           s.poor / 24, s.dear / 24, s.heard / 24, s.fed / 24, days_fed,
           s.traded_price / s.calm_price, s.lone_price / s.calm_price);
    EXPECT(happening_at(realm, LW_REALM_DROUGHT, town).number);
    EXPECT(happening_at(lone, LW_REALM_DEARTH, town).number);
    EXPECT(s.poor > 0 && s.dear > s.poor && (s.heard - s.dear) * HOUR >= journey && s.fed > 0);
    EXPECT(days_fed > 20);
    EXPECT(s.traded_price > 1.1 * s.calm_price && s.traded_price < 0.85 * s.lone_price);
    lw_realm_destroy(realm);
    lw_realm_destroy(calm);
    lw_realm_destroy(lone);
}

TEST(a_drought_becomes_a_price_a_rumour_and_a_load_of_grain)
{
    row r = three_towns(NULL, 0);
    expect_the_chain(r.realm, r.towns[0], r.towns[1], 20000);
}

/* The drought falls on the market that is farthest from its nearest neighbour. */
LONG_TEST(so_it_does_in_a_generated_world)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = 20000;
    lw_realm *realm = generated_realm(&planet, 1, 500);
    size_t count = 0;
    lw_realm_town *markets = markets_of(realm, &count);
    uint64_t town = 0, next = 0;
    int64_t farthest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t least = INT64_MAX;
        uint64_t nearest = 0;
        for (size_t j = 0; j < count; j++) {
            int64_t time = road_time(realm, markets[i].id, markets[j].id);
            nearest = time > 0 && time < least ? markets[j].id : nearest;
            least = time > 0 && time < least ? time : least;
        }
        if (nearest && least > farthest) {
            farthest = least;
            town = markets[i].id;
            next = nearest;
        }
    }
    expect_the_chain(realm, town, next, 12000);
}

static double unloaded_in(lw_realm *realm, uint64_t town, int days)
{
    double left = 0;
    for (int hour = 0; hour < 24 * days; hour++)
        left += pass_and_unload(realm, town_of(realm, town).place);
    return left;
}

TEST(a_cut_road_stops_trade_and_news_until_it_is_mended)
{
    lw_realm *realm = empty_realm(NULL, 0);
    lw_realm_town_desc city = town_at("Castle", 2000, 0, 0);
    lw_realm_town_desc country = town_at("Barnby", 2000, 50000, 0);
    city.food = 0.7;
    country.food = 1.6;
    uint64_t town = add_town(realm, city), next = add_town(realm, country);
    uint64_t road = join(realm, town, next);
    pass(realm, 260 * DAY);
    EXPECT(unloaded_in(realm, town, 30) > 2000);

    EXPECT_OK(lw_roads_remove(modules_of(realm).roads, &road, 1, &test_error));
    int64_t cut = now(realm);
    uint64_t item = flag_event(realm, town);
    /* Those who had set out from the town turn back to it. */
    pass(realm, 15 * DAY);
    EXPECT(unloaded_in(realm, town, 45) == 0);
    EXPECT(!item_known_at(realm, next, item).item);
    EXPECT(price_known_at(realm, next, town, "grain").time <= cut);
    lw_realm_happening noted = happening_at(realm, LW_REALM_ROAD_CUT, 0);
    EXPECT(noted.time > cut && noted.time <= cut + DAY && noted.amount == 0);
    EXPECT(strcmp(noted.sentence, "The road between Castle and Barnby was cut.") == 0);

    join(realm, town, next);
    EXPECT(unloaded_in(realm, town, 30) > 2000);
    EXPECT(item_known_at(realm, next, item).item);
    EXPECT(price_known_at(realm, next, town, "grain").age < 10 * DAY);
    EXPECT(fabs(happening_at(realm, LW_REALM_ROAD_MENDED, 0).amount - 60) <= 1);
    lw_realm_destroy(realm);
}

LONG_TEST(famine_kills_and_drives_families_down_the_road)
{
    row r = three_towns(NULL, LW_REALM_TRADE);
    lw_realm *calm = copy_of(r.realm);
    parch(r.realm, r.towns[0], 20000, 2 * YEAR);
    pass(r.realm, 3 * YEAR);
    pass(calm, 3 * YEAR);
    lw_realm_happening famine = happening_at(r.realm, LW_REALM_FAMINE, r.towns[0]);
    lw_realm_happening relief = happening_at(r.realm, LW_REALM_RELIEF, r.towns[0]);
    double lost = (double)town_of(calm, r.towns[0]).population -
                  (double)town_of(r.realm, r.towns[0]).population;
    EXPECT(famine.number && relief.time > famine.time &&
           !happening_at(calm, LW_REALM_FAMINE, 0).number);
    EXPECT(relief.amount > 50 && lost > relief.amount && lost < 1500, "%g dead, %g lost",
           relief.amount, lost);
    EXPECT(town_of(r.realm, r.towns[1]).population > town_of(calm, r.towns[1]).population + 10);
    lw_realm_destroy(r.realm);
    lw_realm_destroy(calm);
}

/* The month, from 0, in which a farm's barns gain most. */
static int harvest_month(float sign)
{
    lw_realm *realm = empty_realm(NULL, 0);
    lw_sky_climate_desc climate;
    lw_sky_climate_desc_init(&climate, sizeof climate);
    for (int month = 0; month < 12; month++) {
        climate.temperature[month] = 10 - sign * 9 * cosf((float)month * 0.5236f);
        climate.rainfall[month] = 60;
    }
    lw_realm_town_desc desc = town_at("Ashford", 1000, 0, 0);
    desc.climate = &climate;
    add_town(realm, desc);
    uint64_t before = 0, most = 0;
    int best = -1;
    for (int month = 0; month < 12; month++) {
        pass(realm, YEAR / 12);
        uint64_t made = balance_of(realm, "grain").made[0];
        best = made - before > most ? month : best;
        most = made - before > most ? made - before : most;
        before = made;
    }
    lw_realm_destroy(realm);
    return best;
}

TEST(the_harvest_is_in_august_in_the_north_and_february_in_the_south)
{
    EXPECT(harvest_month(1) == 7 && harvest_month(-1) == 1);
}

static double harvest_with(float warming)
{
    lw_realm *realm = empty_realm(NULL, 0);
    uint64_t town = add_town(realm, town_at("Ashford", 1000, 0, 0));
    lw_sky_forcing_desc forcing;
    lw_sky_forcing_desc_init(&forcing, sizeof forcing);
    forcing.warming = warming;
    EXPECT_OK(lw_sky_weather_add_forcing(modules_of(realm).weather, &forcing, NULL, &test_error));
    pass(realm, 220 * DAY);
    double harvest = fortune_of(realm, town).harvest;
    EXPECT(fabs(block_in(realm, town, "farm").weather - harvest) < 1e-6);
    lw_realm_destroy(realm);
    return harvest;
}

TEST(a_cold_summer_spoils_the_harvest)
{
    EXPECT(harvest_with(-5) < 0.87 * harvest_with(0));
}
