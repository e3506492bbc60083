/* Random numbers, dates, and an archive through memory and back. */
#include "scenario.h"

static lw_status fold_dates(uint64_t *hash, lw_error *error)
{
    for (uint64_t i = 0; i < 100; i++) {
        lw_date date;
        int64_t time = (int64_t)(lw_random(1, 2, i) >> 2) - LW_MAX_TIME / 2;
        lw_status status = lw_calendar_date(NULL, time, &date, error);
        if (status != LW_OK)
            return status;
        scenario_fold(hash, &date, sizeof date);
    }
    return LW_OK;
}

lw_status scenario_core(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_archive *first = NULL, *second = NULL;
    unsigned char bytes[512];
    size_t size = 0;
    lw_status status = fold_dates(hash, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &first, error);
    if (status == LW_OK)
        status = lw_archive_put(first, "hash", 7, hash, sizeof *hash, error);
    if (status == LW_OK)
        status = lw_archive_put(first, "empty", 1, NULL, 0, error);
    if (status == LW_OK)
        status = lw_archive_write_memory(first, bytes, sizeof bytes, &size);
    if (status == LW_OK)
        status = lw_archive_read_memory(context, bytes, size, &second, error);
    if (status == LW_OK)
        status = lw_archive_write_memory(second, bytes, sizeof bytes, &size);
    if (status == LW_OK)
        scenario_fold(hash, bytes, size);
    lw_archive_destroy(first);
    lw_archive_destroy(second);
    return status;
}
