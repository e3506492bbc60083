/* The long run of the weather, against the climates that it was given. */
#include "fixtures.h"

#include "formats/png.h"

#include <stdio.h>

typedef struct misses {
    double kelvins, rain; /* The worst month's; for rain, as a share of what is allowed. */
    double yearly_rain;   /* The mean year's over the climate's. */
} misses;

/* Over the calendar's own months, looking at one day in `stride`. */
static misses expect_climate(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                             int years, int stride)
{
    misses worst = {0};
    double all = 0, all_wanted = 0;
    for (uint32_t month = 0; month < LW_SKY_MONTHS; month++) {
        double warmth = 0, rain = 0, squares = 0;
        for (int year = 0; year < years; year++) {
            lw_date date = {.year = year, .month = month};
            int64_t time;
            EXPECT_OK(lw_calendar_time(NULL, &date, &time, &test_error));
            EXPECT_OK(lw_calendar_date(NULL, time, &date, &test_error));
            double fell = 0, degrees = 0, days = 0;
            for (int day = year % stride; day < (int)date.days_in_month; day += stride) {
                lw_sky_weather_day total = day_at(weather, place, time / DAY + day);
                fell += total.rain * (365.2422 / 12);
                degrees += total.temperature;
                days++;
            }
            warmth += degrees / days / years;
            rain += fell / days / years;
            squares += fell * fell / (days * days) / years;
        }
        double wanted = place->rainfall[month], error = sqrt((squares - rain * rain) / (years - 1));
        worst.kelvins = fmax(worst.kelvins, fabs(warmth - place->temperature[month]));
        double allowed = fmax(0.1 * wanted, 3 * error);
        worst.rain = fmax(worst.rain, rain == wanted ? 0 : fabs(rain - wanted) / allowed);
        EXPECT(worst.kelvins < 1 && worst.rain <= 1, "month %u: %g C for %g, %g mm for %g", month,
               warmth, place->temperature[month], rain, wanted);
        all += rain;
        all_wanted += wanted;
    }
    worst.yearly_rain = all_wanted > 0 ? all / all_wanted : 1;
    return worst;
}

TEST(the_weather_averages_to_a_harsh_monsoon_climate)
{
    lw_sky_climate_desc place = {.size = sizeof place,
                                 .temperature = {-20, -15, -4, 8, 17, 24, 27, 25, 16, 5, -8, -17},
                                 .rainfall = {0, 0, 2, 10, 40, 300, 600, 350, 60, 100, 8, 1},
                                 .wind_north = 4};
    lw_sky_weather *weather = make_weather(NULL);
    EXPECT_NEAR(expect_climate(weather, &place, 200, 5).yearly_rain, 1, 0.06);
    lw_sky_weather_destroy(weather);
}

static png_image read_months(const char *name)
{
    size_t size;
    const uint8_t *bytes = test_read_file(test_data_path(name), &size);
    png_image image;
    EXPECT(png_decode(bytes, size, &image, &(report){0}));
    return image;
}

/* The first land cell of each Koppen class, on a walk that wanders over the whole map. */
static misses expect_earths_climates(int class_step, int years, int stride)
{
    enum {
        COLUMNS = 720,
        CELLS = COLUMNS * 360
    };
    png_image warmth = read_months("earth/temp_monthly.png"),
              rain = read_months("earth/precip_monthly.png");
    const uint8_t *koppen = test_read_file(test_data_path("earth/koppen.u8"), NULL);
    lw_sky_weather_desc desc = weather_desc();
    desc.round = 1;
    lw_sky_weather *weather = make_weather(&desc);
    misses worst = {0};
    int tried = 0;
    for (int kind = 1; kind <= 31; kind += class_step) {
        int cell = 0, steps = 0;
        for (;
             steps < CELLS && !(koppen[cell] == kind && warmth.samples[cell] && rain.samples[cell]);
             steps++)
            cell = (cell + 100003) % CELLS;
        if (steps == CELLS)
            continue;
        int row = cell / COLUMNS;
        double latitude = (89.75 - row / 2.0) * DEGREE,
               longitude = (cell % COLUMNS / 2.0 - 179.75) * DEGREE;
        lw_sky_climate_desc place = {.size = sizeof place,
                                     .wind_east = fabs(latitude) < 0.5 ? -4 : 4,
                                     .position = {cos(latitude) * sin(longitude), sin(latitude),
                                                  cos(latitude) * cos(longitude)}};
        for (int month = 0; month < LW_SKY_MONTHS; month++) {
            place.temperature[month] = (float)(warmth.samples[month * CELLS + cell] - 1000) / 10;
            place.rainfall[month] = (float)(rain.samples[month * CELLS + cell] - 1);
        }
        misses here = expect_climate(weather, &place, years, stride);
        worst = (misses){fmax(worst.kelvins, here.kelvins), fmax(worst.rain, here.rain),
                         worst.yearly_rain + here.yearly_rain};
        tried++;
    }
    EXPECT(tried >= 27 / class_step);
    worst.yearly_rain /= tried;
    lw_sky_weather_destroy(weather);
    png_free(&warmth);
    png_free(&rain);
    return worst;
}

DATA_TEST(the_weather_averages_to_real_climates)
{
    EXPECT_NEAR(expect_earths_climates(7, 200, 6).yearly_rain, 1, 0.05);
}

TEST_WITH(the_weather_averages_to_a_real_climate_of_every_class, TEST_LONG | TEST_NEEDS_DATA)
{
    misses worst = expect_earths_climates(1, 600, 1);
    printf(
        "worst month: %.2f K, and %.2f of the rain's margin; all rain is %.3f of the climates'\n",
        worst.kelvins, worst.rain, worst.yearly_rain);
    EXPECT_NEAR(worst.yearly_rain, 1, 0.015);
}

TEST(years_differ_and_some_are_droughts_over_a_whole_region)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc places[3] = {even_climate(18, 40), even_climate(18, 40),
                                     even_climate(18, 40)};
    places[1].position[2] = 200e3;
    places[2].position[2] = 8000e3;
    pairs near = {0}, far = {0}, told = {0};
    int droughts = 0;
    for (int year = 0; year < 60; year++) {
        double rain[3] = {0}, wetness = 0;
        for (int day = 0; day < 365; day += 2) {
            lw_sky_weather_day totals[3];
            EXPECT_OK(lw_sky_weather_days(weather, places, 3, year * YEAR + day * DAY, totals,
                                          sizeof *totals, &test_error));
            for (int i = 0; i < 3; i++)
                rain[i] += 2 * totals[i].rain / 480;
            wetness += totals[0].wetness;
        }
        droughts += rain[0] < 0.65;
        add_pair(&near, rain[0], rain[1]);
        add_pair(&far, rain[0], rain[2]);
        add_pair(&told, rain[0], wetness);
    }
    EXPECT(droughts >= 2 && droughts <= 15, "%d", droughts);
    EXPECT(correlation(&near) > 0.5 && fabs(correlation(&far)) < 0.35, "%g, %g", correlation(&near),
           correlation(&far));
    EXPECT(correlation(&told) > 0.4);
    lw_sky_weather_destroy(weather);
}

TEST(wet_and_dry_days_come_in_spells)
{
    /* London has about 110 days a year with a millimetre or more. */
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc place = even_climate(11, 50);
    double wet = 0, wet_again = 0, days = 3650;
    int dry_run = 0, longest = 0;
    for (int day = 0; day < days; day++) {
        bool rained = day_at(weather, &place, day).rain >= 1;
        wet += rained;
        wet_again += rained && dry_run == 0;
        dry_run = rained ? 0 : dry_run + 1;
        longest = dry_run > longest ? dry_run : longest;
    }
    EXPECT_NEAR(wet / 10, 110, 25);
    EXPECT(wet_again / wet > 1.5 * wet / days && longest > 20 && longest < 90, "%g, %d",
           wet_again / wet, longest);
    lw_sky_weather_destroy(weather);
}
