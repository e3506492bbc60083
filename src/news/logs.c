/* Queues of records that wait for the host. */
#include "news/news.h"

#include "core/desc.h"

bool lwi_news_log_reserve(lw_context *context, lwi_news_log *log, uint64_t count, size_t size)
{
    if (count <= log->room - log->end)
        return true;
    if (log->first > 0) {
        log->end -= log->first;
        memmove(log->records, log->records + log->first * size, log->end * size);
        log->first = 0;
    }
    return count <= SIZE_MAX - log->end &&
           lwi_grow(context, &log->records, &log->room, log->end + (size_t)count, size);
}

void lwi_news_log_add(lwi_news_log *log, const void *record, size_t size)
{
    memcpy(log->records + size * log->end++, record, size);
}

static lw_status poll_log(lwi_news_log *log, size_t record_size, void *out, size_t size,
                          size_t capacity, size_t *count)
{
    LWI_REQUIRE(count, NULL);
    size_t waiting = log->end - log->first;
    *count = out ? LWI_MIN(waiting, capacity) : waiting;
    if (!out || *count == 0)
        return LW_OK;
    LWI_TRY(lwi_list_write(out, size, capacity, NULL, log->records + log->first * record_size,
                           record_size, *count));
    log->first += *count;
    return LW_OK;
}

lw_status lw_news_poll_meetings(lw_news *news, lw_news_meeting *meetings, size_t capacity,
                                size_t *count)
{
    LWI_REQUIRE(news, NULL);
    return poll_log(&news->meeting_log, sizeof *meetings, meetings, sizeof *meetings, capacity,
                    count);
}

lw_status lw_news_poll_journeys(lw_news *news, lw_news_journey *journeys, size_t size,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(news, NULL);
    return poll_log(&news->journey_log, sizeof *journeys, journeys, size, capacity, count);
}
