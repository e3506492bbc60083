/* A context with a memory limit, a date, and a save of the game's own. */
#include <stdio.h>
#include <world/core.h>

int main(void)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 2;
    desc.memory_limit = 64 << 20;

    int64_t now = (int64_t)(lw_random(42, 0, 0) >> 10); /* Game microseconds. */
    lw_error error;
    lw_date date;
    lw_context *context = NULL;
    lw_archive *archive = NULL;
    int failed = lw_context_create(&desc, &context, &error) ||
                 lw_calendar_date(NULL, now, &date, &error) ||
                 lw_archive_create(context, &archive, &error) ||
                 lw_archive_put(archive, "clock", 1, &now, sizeof now, &error) ||
                 lw_archive_write_file(archive, "clock.lw", &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("saved on day %u of month %u in the year %lld\n", date.day + 1, date.month + 1,
               (long long)date.year);

    lw_archive_destroy(archive);
    lw_context_destroy(context);
    return failed;
}
