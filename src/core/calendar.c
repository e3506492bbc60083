/* Dates from times, in whole numbers so that nothing drifts. */
#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"

#define SECOND INT64_C(1000000)

static int64_t floor_divide(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static int64_t first_day_of(const lw_calendar_desc *calendar, int64_t year)
{
    return floor_divide(year * calendar->year_length, calendar->day_length);
}

static int64_t days_in(const lw_calendar_desc *calendar, int64_t year)
{
    return first_day_of(calendar, year + 1) - first_day_of(calendar, year);
}

static int64_t month_start(const lw_calendar_desc *calendar, int64_t days, int64_t month)
{
    return month * days / calendar->months;
}

static double fraction_of(int64_t time, int64_t period)
{
    double fraction = (double)(time - floor_divide(time, period) * period) / (double)period;
    return LWI_MIN(fraction, 1 - 0x1p-53);
}

static lw_status read_calendar(const lw_calendar_desc *desc, lw_calendar_desc *calendar,
                               lw_error *error)
{
    lw_calendar_desc_init(calendar, sizeof *calendar);
    LWI_TRY(lwi_desc_read(calendar, sizeof *calendar, desc, "lw_calendar_desc", error));
    double day = (double)calendar->day_length;
    LWI_TRY(lwi_check_range("day_length", day, SECOND, 0x1p56, error));
    LWI_TRY(lwi_check_range("year_length", (double)calendar->year_length, day,
                            LWI_MIN(day * 0x1p31, 0x1p60), error));
    int64_t days = calendar->year_length / calendar->day_length;
    return lwi_check_range("months", calendar->months, 1, (double)LWI_MIN(days, 1000), error);
}

static lw_status check_time(int64_t time, lw_error *error)
{
    if (time < -LW_MAX_TIME || time > LW_MAX_TIME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "time is %lld; it must be within 2^62 of 0",
                        (long long)time);
    return LW_OK;
}

void lw_calendar_desc_init(lw_calendar_desc *desc, size_t size)
{
    const lw_calendar_desc defaults = {
        .months = 12, .day_length = 86400 * SECOND, .year_length = INT64_C(31556926080000)};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_calendar_date(const lw_calendar_desc *calendar, int64_t time, lw_date *date,
                           lw_error *error)
{
    LWI_REQUIRE(date, error);
    lw_calendar_desc used;
    LWI_TRY(read_calendar(calendar, &used, error));
    LWI_TRY(check_time(time, error));

    int64_t day = floor_divide(time, used.day_length);
    /* A day belongs to the year that its last microsecond is in. */
    int64_t year = floor_divide((day + 1) * used.day_length - 1, used.year_length);
    int64_t day_of_year = day - first_day_of(&used, year), days = days_in(&used, year);
    int64_t month = ((day_of_year + 1) * used.months - 1) / days;
    int64_t start = month_start(&used, days, month);
    *date = (lw_date){
        .year = year,
        .time_of_day = time - day * used.day_length,
        .month = (uint32_t)month,
        .day = (uint32_t)(day_of_year - start),
        .day_of_year = (uint32_t)day_of_year,
        .days_in_month = (uint32_t)(month_start(&used, days, month + 1) - start),
        .year_fraction = fraction_of(time, used.year_length),
        .day_fraction = fraction_of(time, used.day_length),
    };
    return LW_OK;
}

lw_status lw_calendar_time(const lw_calendar_desc *calendar, const lw_date *date, int64_t *time,
                           lw_error *error)
{
    LWI_REQUIRE(date, error);
    LWI_REQUIRE(time, error);
    lw_calendar_desc used;
    LWI_TRY(read_calendar(calendar, &used, error));
    int64_t years = LW_MAX_TIME / used.year_length + 1;
    LWI_TRY(lwi_check_range("year", (double)date->year, (double)-years, (double)years, error));
    LWI_TRY(lwi_check_range("month", date->month, 0, used.months - 1, error));
    int64_t days = days_in(&used, date->year), start = month_start(&used, days, date->month);
    int64_t days_in_month = month_start(&used, days, date->month + 1) - start;
    LWI_TRY(lwi_check_range("day", date->day, 0, (double)(days_in_month - 1), error));
    LWI_TRY(lwi_check_range("time_of_day", (double)date->time_of_day, 0,
                            (double)(used.day_length - 1), error));

    int64_t day = first_day_of(&used, date->year) + start + date->day;
    int64_t result = day * used.day_length + date->time_of_day;
    LWI_TRY(check_time(result, error));
    *time = result;
    return LW_OK;
}
