/* Checks that the heavens and the weather share. */
#include "sky/common.h"

#include "core/serial.h"

lw_status lwi_sky_check_list(const void *out, size_t size, size_t capacity, size_t *count,
                             size_t needed, lw_error *error)
{
    if (out)
        LWI_TRY(lwi_sky_check_record(out, size, error));
    if (count)
        *count = needed;
    if (out && capacity < needed)
        return lwi_fail(error, LW_ERROR_CAPACITY, "capacity is %zu; it must be %zu or more",
                        capacity, needed);
    return LW_OK;
}

lw_status lwi_sky_check_turning(int64_t day_length, int64_t year_length, int32_t spin,
                                lw_error *error)
{
    if (spin != 1 && spin != -1)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "spin is %d; it must be 1 or -1", spin);
    lw_calendar_desc calendar = {sizeof calendar, 1, day_length, year_length};
    lw_date date;
    return lw_calendar_date(&calendar, 0, &date, error);
}

lw_status lwi_sky_blame_save(const lwi_reader *reader, lw_status status, lw_error *error)
{
    if (status != LW_ERROR_ARGUMENT)
        return status;
    return lwi_fail_damaged(reader, error ? error->message : "", error);
}
