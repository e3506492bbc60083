/* The calendar, against counting days one by one. */
#include "test.h"

#define HOUR INT64_C(3600000000)

static void expect_days_follow_each_other(const lw_calendar_desc *calendar, int64_t day_length,
                                          uint32_t months)
{
    lw_date last, date;
    EXPECT_OK(lw_calendar_date(calendar, -3001 * day_length, &last, &test_error));
    for (int64_t day = -3000; day < 3000; day++, last = date) {
        int64_t time = day * day_length +
                       (int64_t)(lw_random(0, 0, (uint64_t)day) % (uint64_t)day_length),
                back;
        EXPECT_OK(lw_calendar_date(calendar, time, &date, &test_error));
        bool new_month = last.day + 1 == last.days_in_month,
             new_year = new_month && last.month + 1 == months;
        EXPECT(date.day == (new_month ? 0 : last.day + 1));
        EXPECT(date.month == (new_year ? 0 : last.month + new_month));
        EXPECT(date.year == last.year + new_year &&
               date.day_of_year == (new_year ? 0 : last.day_of_year + 1));
        EXPECT_OK(lw_calendar_time(calendar, &date, &back, &test_error));
        EXPECT(back == time);
    }
}

TEST(days_follow_each_other_on_any_calendar)
{
    expect_days_follow_each_other(NULL, 24 * HOUR, 12);
    lw_calendar_desc calendar;
    lw_calendar_desc_init(&calendar, sizeof calendar);
    for (uint32_t i = 1; i < 20; i++) {
        calendar.months = i;
        calendar.day_length = i * HOUR + 7;
        calendar.year_length = calendar.day_length * (i * i) + (i % 3) * HOUR / 3;
        expect_days_follow_each_other(&calendar, calendar.day_length, i);
    }
}

TEST(four_centuries_have_the_leap_days_of_the_tropical_year)
{
    int64_t time;
    EXPECT_OK(lw_calendar_time(NULL, &(lw_date){.year = 400}, &time, &test_error));
    EXPECT(time == (400 * 365 + 96) * 24 * HOUR);
}

TEST(the_calendar_holds_to_its_limits_and_refuses_what_is_beyond)
{
    lw_date date;
    int64_t time;
    const int64_t ends[] = {-LW_MAX_TIME, LW_MAX_TIME};
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(lw_calendar_date(NULL, ends[i], &date, &test_error));
        EXPECT_OK(lw_calendar_time(NULL, &date, &time, &test_error));
        EXPECT(time == ends[i]);
    }
    EXPECT_ERROR(lw_calendar_date(NULL, INT64_MIN, &date, &test_error), LW_ERROR_ARGUMENT,
                 "time is");
    EXPECT_ERROR(lw_calendar_time(NULL, &(lw_date){.day = 31}, &time, &test_error),
                 LW_ERROR_ARGUMENT, "day is 31");
    EXPECT_ERROR(lw_calendar_time(NULL, &(lw_date){.year = INT64_MAX}, &time, &test_error),
                 LW_ERROR_ARGUMENT, "year is");
    lw_calendar_desc calendar = {.size = sizeof calendar};
    EXPECT_ERROR(lw_calendar_date(&calendar, 0, &date, &test_error), LW_ERROR_ARGUMENT,
                 "day_length is 0");
}
